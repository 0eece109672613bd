//! The server's lists as tables: public rooms, the stash, the standings and past games.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Alignment, Layout, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Row, Table};
use unicode_width::UnicodeWidthStr;

use super::{palette, widgets};
use crate::language::{Language, Text, text};
use crate::records::Totals;
use crate::terminal::narrate;
use crate::terminal::state::{App, MenuItem};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ColumnKind {
    Words,
    Figures,
    /// It takes whatever width the others leave.
    Names,
}

use ColumnKind::{Figures, Names, Words};

pub struct LobbyTable {
    title: Text,
    columns: Vec<(Text, ColumnKind)>,
    rows: Vec<Vec<Text>>,
    if_empty: Text,
    footer: Vec<Text>,
    language: Language,
}

impl LobbyTable {
    pub fn of_menu(app: &App) -> Self {
        match app.menu.choice {
            MenuItem::Stash => Self::stash(app),
            MenuItem::Standings => Self::standings(app),
            MenuItem::Games => Self::past_games(app),
            _ => Self::public_rooms(app),
        }
    }

    fn stash(app: &App) -> Self {
        let (lobby, language) = (&app.view.lobby, app.language());
        let Totals { gold, wins, games } = lobby.totals;
        let totals = [
            (text!("label-gold"), gold),
            (text!("terminal-wins"), wins),
            (text!("terminal-games"), games),
        ];
        let items = lobby
            .items
            .iter()
            .map(|&(item, quantity)| (text!("item-name", item = item.name()), quantity));
        let rows = totals.into_iter().filter(|_| games > 0).chain(items);
        Self {
            title: text!("title-stash"),
            columns: vec![("".into(), Words), ("".into(), Figures)],
            rows: rows
                .map(|(what, count)| vec![what, widgets::grouped(count, language).into()])
                .collect(),
            if_empty: text!("nothing-ranked-yet"),
            footer: Vec::new(),
            language,
        }
    }

    pub fn standings(app: &App) -> Self {
        let (lobby, language) = (&app.view.lobby, app.language());
        let rows = lobby.standings.iter().map(|row| {
            let Totals { gold, wins, games } = row.totals;
            let [gold, wins, games] =
                [gold, wins, games].map(|count| widgets::grouped(count, language).into());
            // The space keeps the digits of all rows in line.
            let rating = format!("{}{}", row.rating, if row.provisional { '?' } else { ' ' });
            vec![
                row.rank.into(),
                (&row.name).into(),
                row.tag.as_str().into(),
                gold,
                wins,
                games,
                rating.into(),
            ]
        });
        let legend = lobby
            .standings
            .iter()
            .any(|row| row.provisional)
            .then_some(text!("terminal-provisional"));
        let own = lobby.rank.as_ref().map(|own| narrate::rank(Some(own)));
        Self {
            title: text!("title-standings"),
            columns: vec![
                ("#".into(), Figures),
                (text!("label-name"), Names),
                (text!("terminal-tag"), Words),
                (text!("label-gold"), Figures),
                (text!("terminal-wins"), Figures),
                (text!("terminal-games"), Figures),
                (text!("label-rating"), Figures),
            ],
            rows: rows.collect(),
            if_empty: text!("nothing-ranked-yet"),
            footer: legend.into_iter().chain(own).collect(),
            language,
        }
    }

    fn past_games(app: &App) -> Self {
        let rows = app.view.lobby.games.iter().map(|game| {
            let winner = match &game.winner {
                _ if game.won => text!("terminal-winner-me"),
                Some(name) => name.into(),
                None => text!("terminal-winner-nobody"),
            };
            let gold = if game.ranked { game.gold.into() } else { text!("terminal-casual") };
            vec![
                game.id.0.into(),
                app.preferences.local_time(game.ended_unix_seconds).into(),
                winner,
                gold,
            ]
        });
        Self {
            title: text!("title-past-games"),
            columns: vec![
                (text!("terminal-game"), Figures),
                (text!("terminal-ended"), Words),
                (text!("terminal-winner"), Names),
                (text!("label-gold"), Figures),
            ],
            rows: rows.collect(),
            if_empty: text!("no-past-games"),
            footer: Vec::new(),
            language: app.language(),
        }
    }

    fn public_rooms(app: &App) -> Self {
        let rows = app.view.lobby.rooms.iter().map(|room| {
            vec![
                room.code.as_str().into(),
                text!("mode-name", mode = room.mode.word()),
                text!("room-phase", phase = room.phase()),
                format!("{}/{}", room.players, room.seats).into(),
                room.turn_seconds
                    .map_or("".into(), |seconds| text!("terminal-clock", seconds = seconds)),
                (&room.host).into(),
            ]
        });
        Self {
            title: text!("title-public-rooms"),
            columns: vec![
                (text!("terminal-code"), Words),
                (text!("terminal-mode"), Words),
                (text!("terminal-state"), Words),
                (text!("label-seats"), Words),
                (text!("terminal-turn"), Words),
                (text!("terminal-host-column"), Names),
            ],
            rows: rows.collect(),
            if_empty: text!("terminal-no-rooms"),
            footer: Vec::new(),
            language: app.language(),
        }
    }

    pub fn draw(&self, cursor: Option<usize>, area: Rect, buffer: &mut Buffer) {
        let inside = widgets::panel(&self.language.render(&self.title), area, buffer);
        let notes: Vec<_> = self.footer.iter().map(|note| self.language.render(note)).collect();
        let gold = Style::new().fg(palette::GOLD);
        let notes = notes.iter().flat_map(|text| widgets::wrapped(text, gold, inside.width));
        let notes: Vec<_> = notes.map(Line::centered).collect();
        let [rows, footer] = Layout::vertical([Fill(1), Length(notes.len() as u16)]).areas(inside);
        widgets::table(self.table(), cursor, rows, buffer);
        widgets::lines(notes, footer, buffer);
        if self.rows.is_empty() {
            let (area, note) =
                (inside.inner(Margin::new(1, 2)), self.language.render(&self.if_empty));
            widgets::lines(widgets::wrapped(&note, Style::new().dim(), area.width), area, buffer);
        }
    }

    /// A column is as wide as its widest cell, since that differs between languages.
    fn table(&self) -> Table<'static> {
        let titles: Vec<_> = self.columns.iter().map(|(title, _)| title.clone()).collect();
        let render = |row: &Vec<Text>| row.iter().map(|cell| self.language.render(cell)).collect();
        let cells: Vec<Vec<_>> = [&titles].into_iter().chain(&self.rows).map(render).collect();
        let widths = self.columns.iter().enumerate().map(|(index, &(_, kind))| {
            let widest = cells.iter().map(|row| row[index].width()).max().unwrap_or(0);
            if kind == Names { Fill(1) } else { Length(widest as u16) }
        });
        let widths: Vec<_> = widths.collect();
        let mut rows = cells.into_iter().map(|row| {
            Row::new(row.into_iter().zip(&self.columns).map(|(cell, &(_, kind))| {
                Line::from(cell).alignment(if kind == Figures {
                    Alignment::Right
                } else {
                    Alignment::Left
                })
            }))
        });
        let header = rows.next().unwrap_or_default().bold();
        Table::new(rows, widths).header(header)
    }
}
