//! The panel of players: where each stands, and what is in their bag.

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};
use unicode_width::UnicodeWidthStr;

use super::game_view::GameView;
use super::palette;
use super::widgets::{self, figure};
use crate::game::{Bag, Game, Mode, Seat};
use crate::language::{Language, text, tr};
use crate::terminal::{items, narrate};

pub fn draw(view: &GameView, area: Rect, buffer: &mut Buffer) {
    let seats = view.game.setup().names.len() as u16;
    let gap = u16::from(seats + 3 <= area.height);
    let [players, bag] = Layout::vertical([Length(1 + seats), Fill(1)]).spacing(gap).areas(area);
    let language = view.language;
    let (title, bag_columns) = match view.game.mode() {
        Mode::Simple => (figure(tr!(language, "terminal-column-gold")), 4),
        Mode::Tactics => (tr!(language, "terminal-column-bag").into(), area.width / 4 + 1),
    };
    let name_columns = area.width - bag_columns - 8;
    let rows = view
        .game
        .setup()
        .seats()
        .map(|seat| row(view, seat, name_columns.into(), bag_columns.into()));
    let header = Row::new([
        tr!(language, "title-players").bold().into(),
        figure(tr!(language, "terminal-column-position")).dim(),
        title.dim(),
    ]);
    let table = Table::new(rows, [Fill(1), Length(3), Length(bag_columns)]).header(header);
    widgets::table(table, view.game.turn().map(Seat::index), players, buffer);
    widgets::lines(
        view.me.map(|me| gauge(view.game, me, area.width.into(), language)),
        bag,
        buffer,
    );
}

fn row(view: &GameView, seat: Seat, name_columns: usize, bag_columns: usize) -> Row<'static> {
    let (player, name) = (view.game.player(seat), view.game.setup().name(seat));
    let remark = match player {
        _ if player.resigned => Some(text!("terminal-remark-out")),
        _ if view.room.is_some_and(|room| room.is_away(name)) => {
            Some(text!("terminal-remark-away"))
        }
        _ if player.resting => Some(text!("terminal-remark-resting")),
        _ if view.me == Some(seat) => Some(text!("remark-you")),
        _ => view.room.and_then(|room| narrate::level(room, name)),
    };
    let remark =
        remark.map(|remark| format!(" {}", view.language.render(&remark))).unwrap_or_default();
    let name = widgets::shortened(name.as_str(), name_columns.saturating_sub(remark.width()));
    let name = Span::styled(format!(" {name}"), widgets::face_style(view.face(seat)));
    let who = Line::from(vec![widgets::piece(view.face(seat), false), name, remark.dim()]);
    let bag = match view.game.mode() {
        Mode::Simple => figure(view.game.haul(seat)),
        Mode::Tactics => symbols(&player.bag, bag_columns).into(),
    };
    let row = Row::new([who.into(), figure(player.square), bag.fg(palette::GOLD)]);
    if player.resigned { row.dim() } else { row }
}

/// Such as "¢3 †". Where that is too wide it goes without the spaces, and then without the counts.
fn symbols(bag: &Bag, columns: usize) -> String {
    let stack = |(item, quantity)| match quantity {
        1 => items::symbol(item).to_owned(),
        _ => format!("{}{quantity}", items::symbol(item)),
    };
    let with_counts = [" ", ""].map(|gap| bag.stacks().map(stack).join(gap));
    let fitting = with_counts.into_iter().find(|text| text.chars().count() <= columns);
    fitting.unwrap_or_else(|| bag.stacks().map(|(item, _)| items::symbol(item)).collect())
}

fn gauge(game: &Game, me: Seat, width: usize, language: Language) -> Line<'static> {
    let (weight, capacity) = (game.load(me) as usize, usize::from(game.setup().capacity).max(1));
    let label = format!(" {} ", tr!(language, "title-bag"));
    let figures = format!(
        " {} ",
        tr!(language, "bag-load", weight = format!("{weight:>2}"), capacity = capacity)
    );
    let room = width.saturating_sub(label.width() + figures.width());
    // A whole number of cells for each unit of weight, where that is possible.
    let cells = if capacity <= room { room / capacity * capacity } else { room };
    let full = (cells * weight).div_ceil(capacity).min(cells);
    Line::from(vec![
        label.bold(),
        "█".repeat(full).fg(palette::GOLD),
        "░".repeat(cells - full).dim(),
        figures.into(),
    ])
}
