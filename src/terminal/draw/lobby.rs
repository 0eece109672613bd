//! The lobby: a menu, and beside it whatever the menu points at.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Cell, List, ListState, Row, StatefulWidget, Table};
use strum::VariantArray;

use super::widgets::{self, figure};
use super::{identity, palette};
use crate::client::LobbyView;
use crate::records::{Standing, Totals};
use crate::room::RoomOptions;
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
    let highlight = if has_keys { Style::new().bold().reversed() } else { Style::new().bold() };
    let list = List::new(MenuItem::VARIANTS.iter().map(|&item| format!(" {}", describe(item).0)));
    let mut cursor = ListState::default().with_selected(Some(app.menu.choice as usize));
    list.highlight_symbol(widgets::CURSOR).highlight_style(highlight).render(
        choices,
        buffer,
        &mut cursor,
    );
    widgets::lines(
        widgets::wrapped(describe(app.menu.choice).1, Style::new().dim(), about.width),
        about,
        buffer,
    );

    match &app.menu.form {
        Some(form) => draw_form(
            form,
            app.view.lobby.defaults.as_ref(),
            widgets::panel("Create a room", panel, buffer),
            buffer,
        ),
        None if app.menu.choice == MenuItem::Identity => identity::panel(app, panel, buffer),
        None => draw_listing(listing(app), app.menu.row, panel, buffer),
    }
}

fn describe(choice: MenuItem) -> (&'static str, &'static str) {
    match choice {
        MenuItem::QuickMatch => ("Quick match", "Play with whoever else is waiting."),
        MenuItem::Create => ("Create a room", "A room with your own rules, for friends or bots."),
        MenuItem::Join => ("Join by code", "Type the six characters that a friend gave you."),
        MenuItem::Watch => ("Watch by code", "Look on without taking a seat."),
        MenuItem::Rooms => ("Public rooms", "Pick one to join or watch."),
        MenuItem::Stash => ("Your stash", "All that you have won in ranked games."),
        MenuItem::Standings => ("Standings", "The fifty best players here."),
        MenuItem::Identity => ("Name and key", "Change your name, or play on two devices."),
        MenuItem::Games => ("Past games", "Pick one to replay it."),
    }
}

pub struct LobbyTable {
    title: &'static str,
    table: Table<'static>,
    /// Shown in place of the rows, if there are none.
    empty_note: Option<&'static str>,
    footer: Vec<String>,
}

impl LobbyTable {
    fn new<const N: usize>(
        title: &'static str,
        columns: [(Cell<'static>, Constraint); N],
        rows: impl ExactSizeIterator<Item = [Cell<'static>; N]>,
        if_empty: &'static str,
    ) -> Self {
        let empty_note = (rows.len() == 0).then_some(if_empty);
        let (header, widths): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        let table = Table::new(rows.map(Row::new), widths).header(Row::new(header).bold());
        Self { title, table, empty_note, footer: Vec::new() }
    }
}

const NOT_RANKED_YET: &str = "Nothing yet. A game counts when two or more people play it with the server's default board and bag size.";

fn listing(app: &App) -> LobbyTable {
    let lobby = &app.view.lobby;
    match app.menu.choice {
        MenuItem::Stash => stash(lobby),
        MenuItem::Standings => standings(lobby),
        MenuItem::Games => past_games(app),
        _ => public_rooms(lobby),
    }
}

fn stash(lobby: &LobbyView) -> LobbyTable {
    let Totals { gold, wins, games } = lobby.totals;
    let totals =
        [("Gold", gold), ("Wins", wins), ("Games", games)].into_iter().filter(|_| games > 0);
    let items = lobby.items.iter().map(|&(item, quantity)| (item.name(), quantity));
    let rows: Vec<_> =
        totals.chain(items).map(|(what, count)| [what.into(), figure(count)]).collect();
    let columns = [("".into(), Length(10)), ("".into(), Length(10))];
    LobbyTable::new("Your stash", columns, rows.into_iter(), NOT_RANKED_YET)
}

pub fn standings(lobby: &LobbyView) -> LobbyTable {
    let column = |title: &str, text: fn(&Standing) -> String| {
        let widest =
            lobby.standings.iter().map(|row| text(row).len()).fold(title.len(), usize::max);
        (figure(title), Length(widest as u16))
    };
    let columns = [
        column("#", |row| row.rank.to_string()),
        ("Name".into(), Fill(1)),
        ("Tag".into(), column("Tag", |row| row.tag.clone()).1),
        column("Gold", |row| row.totals.gold.to_string()),
        column("Wins", |row| row.totals.wins.to_string()),
        column("Games", |row| row.totals.games.to_string()),
        column("Rating", rating),
    ];
    let rows = lobby.standings.iter().map(|row @ Standing { rank, name, tag, totals, .. }| {
        [
            figure(rank),
            name.to_string().into(),
            tag.clone().into(),
            figure(totals.gold),
            figure(totals.wins),
            figure(totals.games),
            figure(rating(row)),
        ]
    });
    let has_mark = lobby.standings.iter().any(|row| row.provisional);
    let legend = has_mark.then(|| "A rating with ? is provisional: it has few games.".into());
    let own = lobby.rank.as_ref().map(|own| narrate::rank(Some(own)));
    let footer = legend.into_iter().chain(own).collect();
    LobbyTable { footer, ..LobbyTable::new("Standings", columns, rows, NOT_RANKED_YET) }
}

/// The space keeps the digits of all rows in line.
fn rating(row: &Standing) -> String {
    format!("{}{}", row.rating, if row.provisional { '?' } else { ' ' })
}

fn past_games(app: &App) -> LobbyTable {
    let columns = [
        (figure("Game"), Length(7)),
        ("Ended".into(), Length(21)),
        ("Winner".into(), Fill(1)),
        (figure("Gold"), Length(6)),
    ];
    let rows = app.view.lobby.games.iter().map(|game| {
        let winner = match &game.winner {
            _ if game.won => "You".into(),
            Some(name) => name.to_string(),
            None => "nobody".into(),
        };
        [
            figure(game.id),
            app.preferences.local_time(game.ended_unix_seconds).into(),
            winner.into(),
            if game.ranked { figure(game.gold) } else { figure("casual") },
        ]
    });
    LobbyTable::new("Past games", columns, rows, "You have not finished a game here yet.")
}

fn public_rooms(lobby: &LobbyView) -> LobbyTable {
    let columns = [
        ("Code".into(), Length(6)),
        ("Mode".into(), Length(7)),
        ("State".into(), Length(7)),
        ("Seats".into(), Length(5)),
        ("Turn".into(), Length(8)),
        ("Host".into(), Fill(1)),
    ];
    let rows = lobby.rooms.iter().map(|room| {
        let state = if room.playing { "playing" } else { "waiting" };
        let seats = format!("{}/{}", room.players, room.seats);
        let turn = match room.turn_seconds {
            None => String::new(),
            Some(0) => "no limit".into(),
            Some(seconds) => format!("{seconds} s"),
        };
        [
            room.code.to_string(),
            room.mode.word().into(),
            state.into(),
            seats,
            turn,
            room.host.to_string(),
        ]
        .map(Cell::from)
    });
    LobbyTable::new("Public rooms", columns, rows, "There are none now. Quick match opens one.")
}

pub fn draw_listing(listing: LobbyTable, cursor: Option<usize>, area: Rect, buffer: &mut Buffer) {
    let inside = widgets::panel(listing.title, area, buffer);
    let gold = Style::new().fg(palette::GOLD);
    let notes = listing.footer.iter().flat_map(|text| widgets::wrapped(text, gold, inside.width));
    let notes: Vec<_> = notes.map(Line::centered).collect();
    let [rows, footer] = Layout::vertical([Fill(1), Length(notes.len() as u16)]).areas(inside);
    widgets::table(listing.table, cursor, rows, buffer);
    widgets::lines(notes, footer, buffer);
    if let Some(note) = listing.empty_note {
        let area = inside.inner(Margin::new(1, 2));
        widgets::lines(widgets::wrapped(note, Style::new().dim(), area.width), area, buffer);
    }
}

fn draw_form(form: &Form, defaults: Option<&RoomOptions>, area: Rect, buffer: &mut Buffer) {
    let [fields, help] =
        Layout::vertical([Length(FIELDS.len() as u16), Fill(1)]).spacing(1).areas(area);
    let rows = FIELDS.iter().zip(&form.values).map(|(field, value)| {
        let columns = usize::from(area.width).saturating_sub(22);
        let value = match value.as_str() {
            "" => widgets::shortened(&field.default_value(defaults).unwrap_or_default(), columns)
                .into(),
            value => widgets::tail(value, columns).fg(palette::GOLD),
        };
        Row::new([Line::from(field.label), Line::from(vec!["‹ ".dim(), value, " ›".dim()])])
    });
    widgets::table(Table::new(rows, [Length(16), Fill(1)]), Some(form.cursor), fields, buffer);
    widgets::lines(
        widgets::wrapped(FIELDS[form.cursor].help, Style::new().dim(), help.width),
        help,
        buffer,
    );
}
