//! The lobby: a menu, and beside it whatever the menu points at.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use strum::VariantArray;

use super::{palette, widgets};
use crate::client::LobbyView;
use crate::game::Name;
use crate::terminal::narrate;
use crate::terminal::state::{App, FIELDS, Form, MenuItem};

pub fn draw(app: &App, area: Rect, buffer: &mut Buffer) {
    let area = area.centered_horizontally(Max(110));
    let [logo, rest] = Layout::vertical([Length(5), Fill(1)]).areas(area);
    widgets::lines(
        [Line::default()]
            .into_iter()
            .chain(widgets::large("LOOTRACE"))
            .map(|line| line.fg(palette::GOLD)),
        logo,
        buffer,
    );
    let [menu, panel] = Layout::horizontal([Length(24), Fill(1)]).areas(rest);

    let inside = widgets::panel("Lobby", menu, buffer);
    let [choices, about] = Layout::vertical([Length(MenuItem::VARIANTS.len() as u16), Fill(1)])
        .spacing(1)
        .areas(inside);
    let has_keys = app.menu.row.is_none() && app.menu.form.is_none();
    widgets::list(
        MenuItem::VARIANTS.len(),
        Some(app.menu.choice as usize),
        choices,
        buffer,
        |index| {
            let (choice, label) = (
                MenuItem::VARIANTS[index],
                format!(" {:18}", describe(MenuItem::VARIANTS[index]).0),
            );
            Line::from(if choice == app.menu.choice && has_keys {
                label.reversed()
            } else {
                label.into()
            })
        },
    );
    widgets::lines(
        widgets::wrapped(describe(app.menu.choice).1, Style::new().dim(), about.width),
        about,
        buffer,
    );

    match &app.menu.form {
        Some(form) => draw_form(form, widgets::panel("Create a room", panel, buffer), buffer),
        None => {
            draw_listing(listing(app.menu.choice, &app.view.lobby), app.menu.row, panel, buffer)
        }
    }
}

fn describe(choice: MenuItem) -> (&'static str, &'static str) {
    match choice {
        MenuItem::QuickMatch => {
            ("Quick match", "Sit down with whoever is waiting, or start a table.")
        }
        MenuItem::Create => ("Create a room", "Your own table and rules, for friends or bots."),
        MenuItem::Join => ("Join by code", "Type the six characters that a friend gave you."),
        MenuItem::Watch => ("Watch by code", "Look on without taking a seat."),
        MenuItem::Rooms => ("Public rooms", "Pick one to join or watch."),
        MenuItem::Stash => ("Your stash", "All that you have won in ranked games."),
        MenuItem::Standings => ("Standings", "The fifty richest players here."),
        MenuItem::Games => ("Past games", "Pick one to replay it."),
    }
}

struct LobbyTable {
    title: &'static str,
    header: String,
    rows: Vec<String>,
    if_empty: &'static str,
}

fn listing(choice: MenuItem, lobby: &LobbyView) -> LobbyTable {
    const RANKED: &str = "Nothing yet. A game is ranked when two or more people play it on the server's own board and bag.";
    let name =
        |name: Option<&Name>, width| widgets::column(name.map_or("nobody", Name::as_str), width);
    let (title, header, rows, if_empty): (_, _, Vec<_>, _) = match choice {
        MenuItem::Stash => {
            let totals = lobby.totals;
            let rows = lobby
                .items
                .iter()
                .map(|(item, quantity)| format!("{:10}{quantity:>8}", item.name()));
            (
                "Your stash",
                format!("Gold {}   Wins {}   Games {}", totals.gold, totals.wins, totals.games),
                rows.collect(),
                RANKED,
            )
        }
        MenuItem::Standings => {
            let rows = lobby.standings.iter().map(|row| {
                format!(
                    "{:>2} {} {}{:>9}{:>7}{:>7}",
                    row.rank,
                    name(Some(&row.name), 20),
                    widgets::column(&row.tag, 4),
                    row.totals.gold,
                    row.totals.wins,
                    row.totals.games
                )
            });
            (
                "Standings",
                format!(" # {:20} Tag      Gold   Wins  Games", "Name"),
                rows.collect(),
                RANKED,
            )
        }
        MenuItem::Games => {
            let rows = lobby.games.iter().map(|game| {
                format!(
                    "{:>7} {} {}{:>5}",
                    game.id,
                    narrate::moment(game.ended_unix_seconds),
                    name(game.winner.as_ref(), 17),
                    game.gold
                )
            });
            (
                "Past games",
                format!("   Game {:20} {:17} Gold", "Ended", "Winner"),
                rows.collect(),
                "You have finished no game here yet.",
            )
        }
        _ => {
            let rows = lobby.rooms.iter().map(|table| {
                let state = if table.playing { "playing" } else { "waiting" };
                format!(
                    "{}  {state}  {}/{}    {}",
                    table.code,
                    table.players,
                    table.seats,
                    name(Some(&table.host), 26)
                )
            });
            (
                "Public rooms",
                "Code    State    Seats  Host".into(),
                rows.collect(),
                "None right now. Quick match starts one.",
            )
        }
    };
    LobbyTable { title, header, rows, if_empty }
}

fn draw_listing(listing: LobbyTable, cursor: Option<usize>, area: Rect, buffer: &mut Buffer) {
    let inside = widgets::panel(listing.title, area, buffer);
    let [header, rows] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
    widgets::lines([Line::from(format!(" {}", listing.header)).bold()], header, buffer);
    if listing.rows.is_empty() {
        let rows = rows.inner(ratatui::layout::Margin::new(1, 1));
        widgets::lines(
            widgets::wrapped(listing.if_empty, Style::new().dim(), rows.width),
            rows,
            buffer,
        );
    }
    widgets::list(listing.rows.len(), cursor, rows, buffer, |index| {
        Line::from(listing.rows[index].as_str())
    });
}

fn draw_form(form: &Form, area: Rect, buffer: &mut Buffer) {
    let [fields, help] =
        Layout::vertical([Length(FIELDS.len() as u16), Fill(1)]).spacing(1).areas(area);
    widgets::list(FIELDS.len(), Some(form.cursor), fields, buffer, |index| {
        let value = match form.values[index].as_str() {
            "" => FIELDS[index].unset.dim(),
            value => {
                widgets::tail(value, usize::from(area.width).saturating_sub(22)).fg(palette::GOLD)
            }
        };
        Line::from(vec![
            format!(" {:16}", FIELDS[index].label).into(),
            "‹ ".dim(),
            value,
            " ›".dim(),
        ])
    });
    widgets::lines(
        widgets::wrapped(FIELDS[form.cursor].help, Style::new().dim(), help.width),
        help,
        buffer,
    );
}
