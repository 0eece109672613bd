//! Beside the track: the players, the bag, and the loot on the floor.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::game::GameView;
use super::{palette, widgets};
use crate::game::{Game, Grade, RuleSet, Seat};
use crate::terminal::narrate;
use crate::terminal::state::LootRow;

/// Enough for every drop with a digit.
const LOOT_ROWS: u16 = 10;

pub fn draw(view: &GameView, area: Rect, buffer: &mut Buffer) {
    let (seats, width) = (view.game.setup().names.len() as u16, usize::from(area.width));
    let bag_rows = u16::from(view.me.is_some());
    let gap = u16::from(1 + seats + bag_rows + LOOT_ROWS + 2 <= area.height);
    let [players, bag, loot_panel] =
        Layout::vertical([Length(1 + seats), Length(bag_rows), Fill(1)]).spacing(gap).areas(area);

    let header = heading(" Players", " at haul ", width);
    widgets::lines(
        [header].into_iter().chain(view.game.setup().seats().map(|seat| player(view, seat, width))),
        players,
        buffer,
    );
    widgets::lines(view.me.map(|me| gauge(view.game, me, width)), bag, buffer);
    draw_loot(view, loot_panel, buffer);
}

fn heading(title: &str, columns: &'static str, width: usize) -> Line<'static> {
    Line::from(vec![
        widgets::column(title, width.saturating_sub(columns.len())).bold(),
        columns.dim(),
    ])
}

fn player(view: &GameView, seat: Seat, width: usize) -> Line<'static> {
    let (player, name) = (view.game.player(seat), view.game.setup().name(seat));
    let away = view.room.is_some_and(|room| room.is_away(name));
    let remarks = [
        (player.resigned, " out"),
        (away, " away"),
        (player.resting, " zzz"),
        (view.me == Some(seat), " (you)"),
    ];
    let remark = remarks.into_iter().find(|&(holds, _)| holds).map_or("", |(_, remark)| remark);
    let room_for_name = width.saturating_sub(14 + remark.len());
    let name = widgets::column(name.as_str(), room_for_name);
    let padding = " ".repeat(name.len() - name.trim_end().len());
    let line = Line::from(vec![
        if view.game.turn() == Some(seat) { "▸".bold() } else { " ".into() },
        widgets::piece(seat, true),
        Span::styled(format!(" {}", name.trim_end()), widgets::seat_style(seat)),
        format!("{remark}{padding}").dim(),
        format!("{:>3}", player.square).into(),
        format!("{:>5}", view.game.haul(seat)).fg(palette::GOLD),
    ]);
    if player.resigned { line.dim() } else { line }
}

fn gauge(game: &Game, me: Seat, width: usize) -> Line<'static> {
    let (weight, capacity) = (game.load(me) as usize, usize::from(game.setup().capacity).max(1));
    let figures = format!(" {weight:>2}/{capacity} ");
    let room = width.saturating_sub(" Bag ".len() + figures.len());
    // A whole number of cells for each unit of weight, where that is possible.
    let cells = if capacity <= room { room / capacity * capacity } else { room };
    let full = (cells * weight).div_ceil(capacity).min(cells);
    Line::from(vec![
        " Bag ".bold(),
        "█".repeat(full).fg(palette::GOLD),
        "░".repeat(cells - full).dim(),
        figures.into(),
    ])
}

fn draw_loot(view: &GameView, area: Rect, buffer: &mut Buffer) {
    let (loot_panel, width) = (&view.display.loot_panel, usize::from(area.width));
    let [top, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    let title = if loot_panel.rows.len() > rest.height.into() {
        format!(" Loot {} ↓", loot_panel.rows.len())
    } else {
        " Loot".into()
    };
    widgets::lines([heading(&title, " wt  val       ", width)], top, buffer);
    if loot_panel.rows.is_empty() {
        let hint = if view.me.is_some() {
            ["  Chests drop loot here.", "  First to press its", "  digit takes it."]
        } else {
            ["  None lying.", "", ""]
        };
        return widgets::lines(hint.map(|line| Line::from(line).dim()), rest, buffer);
    }
    let cursor = loot_panel.rows.iter().position(|row| Some(row.drop.id) == loot_panel.picked);
    widgets::list(loot_panel.rows.len(), cursor, rest, buffer, |index| {
        let row = &loot_panel.rows[index];
        drop_line(row, view.game.rules(), loot_panel.is_fresh(row.drop.id), width)
    });
}

fn drop_line(row: &LootRow, rules: RuleSet, fresh: bool, width: usize) -> Line<'static> {
    let (worth, style) = match rules.stats(row.drop.item).grade() {
        _ if !row.fits => ("heavy", Style::new().dim()),
        Grade::Great => ("★★★", Style::new().fg(palette::GOLD).bold()),
        Grade::Fair => ("★★", Style::new()),
        Grade::Poor => ("★", Style::new()),
    };
    let key = row.digit.map_or("   ".into(), |digit| format!("[{digit}]"));
    let goods = widgets::column(&narrate::goods(&row.drop), width.saturating_sub(19));
    let text = format!(
        "{key} {goods}{:>2} {:>4} {worth:<5}",
        row.drop.weight(rules),
        row.drop.value(rules)
    );
    Span::styled(text, if fresh && row.fits { style.reversed() } else { style }).into()
}
