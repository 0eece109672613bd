//! Beside the track: the players, the bag, and the loot on the floor.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::game::Shot;
use super::{look, palette};
use crate::game::{Game, Grade, Seat};
use crate::terminal::narrate;
use crate::terminal::state::Row;

/// Enough for every drop with a digit.
const FLOOR_ROWS: u16 = 10;

pub fn draw(shot: &Shot, area: Rect, buffer: &mut Buffer) {
    let (seats, width) = (shot.game.setup().names.len() as u16, usize::from(area.width));
    let bag_rows = u16::from(shot.me.is_some());
    let gap = u16::from(1 + seats + bag_rows + FLOOR_ROWS + 2 <= area.height);
    let [players, bag, floor] =
        Layout::vertical([Length(1 + seats), Length(bag_rows), Fill(1)]).spacing(gap).areas(area);

    let header = heading(" Players", " at haul ", width);
    look::lines(
        [header].into_iter().chain(shot.game.setup().seats().map(|seat| player(shot, seat, width))),
        players,
        buffer,
    );
    look::lines(shot.me.map(|me| gauge(shot.game, me, width)), bag, buffer);
    draw_floor(shot, floor, buffer);
}

fn heading(title: &str, columns: &'static str, width: usize) -> Line<'static> {
    Line::from(vec![look::column(title, width.saturating_sub(columns.len())).bold(), columns.dim()])
}

fn player(shot: &Shot, seat: Seat, width: usize) -> Line<'static> {
    let (player, name) = (shot.game.player(seat), shot.game.setup().name(seat));
    let away = shot.room.is_some_and(|room| room.is_away(name));
    let remarks = [
        (player.resigned, " out"),
        (away, " away"),
        (player.resting, " zzz"),
        (shot.me == Some(seat), " (you)"),
    ];
    let remark = remarks.into_iter().find(|&(holds, _)| holds).map_or("", |(_, remark)| remark);
    let room_for_name = width.saturating_sub(14 + remark.len());
    let name = look::column(name.as_str(), room_for_name);
    let padding = " ".repeat(name.len() - name.trim_end().len());
    let line = Line::from(vec![
        if shot.game.turn() == Some(seat) { "▸".bold() } else { " ".into() },
        look::piece(seat, true),
        Span::styled(format!(" {}", name.trim_end()), look::seat_style(seat)),
        format!("{remark}{padding}").dim(),
        format!("{:>3}", player.square).into(),
        format!("{:>5}", player.bag.value()).fg(palette::GOLD),
    ]);
    if player.resigned { line.dim() } else { line }
}

fn gauge(game: &Game, me: Seat, width: usize) -> Line<'static> {
    let (weight, capacity) =
        (game.player(me).bag.weight() as usize, usize::from(game.setup().capacity).max(1));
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

fn draw_floor(shot: &Shot, area: Rect, buffer: &mut Buffer) {
    let (floor, width) = (&shot.scene.floor, usize::from(area.width));
    let [top, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    let title = if floor.rows.len() > rest.height.into() {
        format!(" Loot {} ↓", floor.rows.len())
    } else {
        " Loot".into()
    };
    look::lines([heading(&title, " wt  val       ", width)], top, buffer);
    if floor.rows.is_empty() {
        let hint = if shot.me.is_some() {
            ["  Chests drop loot here.", "  First to press its", "  digit takes it."]
        } else {
            ["  None lying.", "", ""]
        };
        return look::lines(hint.map(|line| Line::from(line).dim()), rest, buffer);
    }
    let cursor = floor.rows.iter().position(|row| Some(row.drop.id) == floor.picked);
    look::list(floor.rows.len(), cursor, rest, buffer, |index| {
        let row = &floor.rows[index];
        drop_line(row, floor.is_fresh(row.drop.id), width)
    });
}

fn drop_line(row: &Row, fresh: bool, width: usize) -> Line<'static> {
    let (worth, style) = match row.drop.item.grade() {
        _ if !row.fits => ("heavy", Style::new().dim()),
        Grade::Great => ("★★★", Style::new().fg(palette::GOLD).bold()),
        Grade::Fair => ("★★", Style::new()),
        Grade::Poor => ("★", Style::new()),
    };
    let key = row.digit.map_or("   ".into(), |digit| format!("[{digit}]"));
    let goods = look::column(&narrate::goods(&row.drop), width.saturating_sub(19));
    let text = format!("{key} {goods}{:>2} {:>4} {worth:<5}", row.drop.weight(), row.drop.value());
    Span::styled(text, if fresh && row.fits { style.reversed() } else { style }).into()
}
