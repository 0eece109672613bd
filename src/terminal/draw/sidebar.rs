//! Beside the track: the players, the bag, and the loot that can be claimed.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};

use super::game_view::GameView;
use super::palette;
use super::widgets::{self, figure};
use crate::game::{Game, Grade, RuleSet, Seat};
use crate::terminal::narrate;
use crate::terminal::state::LootRow;

/// Enough for every drop with a digit.
const LOOT_ROWS: u16 = 10;

pub fn draw(view: &GameView, area: Rect, buffer: &mut Buffer) {
    let seats = view.game.setup().names.len() as u16;
    let bag_rows = u16::from(view.me.is_some());
    let gap = u16::from(1 + seats + bag_rows + LOOT_ROWS + 2 <= area.height);
    let [players, bag, loot] =
        Layout::vertical([Length(1 + seats), Length(bag_rows), Fill(1)]).spacing(gap).areas(area);

    let rows =
        view.game.setup().seats().map(|seat| player(view, seat, usize::from(area.width) - 15));
    let header = Row::new(["Players".bold().into(), figure("pos").dim(), figure("gold").dim()]);
    let table = Table::new(rows, [Fill(1), Length(3), Length(4)]).header(header);
    widgets::table(table, view.game.turn().map(Seat::index), players, buffer);
    widgets::lines(view.me.map(|me| gauge(view.game, me, area.width.into())), bag, buffer);
    draw_loot(view, loot, buffer);
}

fn player(view: &GameView, seat: Seat, name_width: usize) -> Row<'static> {
    let (player, name) = (view.game.player(seat), view.game.setup().name(seat));
    let remark = match player {
        _ if player.resigned => " out",
        _ if view.room.is_some_and(|room| room.is_away(name)) => " away",
        _ if player.resting => " zzz",
        _ if view.me == Some(seat) => " (you)",
        _ => "",
    };
    let name = widgets::shortened(name.as_str(), name_width + 1 - remark.len());
    let name = Span::styled(format!(" {name}"), widgets::seat_style(seat));
    let who = Line::from(vec![widgets::piece(seat, true), name, remark.dim()]);
    let row = Row::new([
        who.into(),
        figure(player.square),
        figure(view.game.haul(seat)).fg(palette::GOLD),
    ]);
    if player.resigned { row.dim() } else { row }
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
    let panel = &view.display.loot_panel;
    let has_more = panel.rows.len() >= area.height.into();
    let title = if has_more { format!("Loot {} ↓", panel.rows.len()) } else { "Loot".into() };
    let header = Row::new([title.bold().into(), figure("kg").dim(), figure("gold").dim()]);
    let rows =
        panel.rows.iter().map(|row| drop_row(row, view.game.rules(), panel.is_fresh(row.drop.id)));
    let table = Table::new(rows, [Fill(1), Length(2), Length(4), Length(5)]).header(header);
    let cursor = panel.rows.iter().position(|row| Some(row.drop.id) == panel.picked);
    widgets::table(table, cursor, area, buffer);
    if panel.rows.is_empty() {
        let hint: &[_] = match view.me {
            Some(_) => &[
                "",
                "  Chests drop loot here.",
                "  Be the first to press",
                "  its digit to take it.",
            ],
            None => &["", "  There is none now."],
        };
        widgets::lines(hint.iter().map(|&line| Line::from(line.dim())), area, buffer);
    }
}

fn drop_row(row: &LootRow, rules: RuleSet, fresh: bool) -> Row<'static> {
    let (worth, style) = match rules.stats(row.drop.item).grade() {
        _ if !row.fits => ("heavy", Style::new().dim()),
        Grade::Great => ("★★★", Style::new().fg(palette::GOLD).bold()),
        Grade::Fair => ("★★", Style::new()),
        Grade::Poor => ("★", Style::new()),
    };
    let key = row.digit.map_or("   ".into(), |digit| format!("[{digit}]"));
    let goods = format!("{key} {}", narrate::goods(&row.drop));
    let cells =
        [goods.into(), figure(row.drop.weight(rules)), figure(row.drop.value(rules)), worth.into()];
    Row::new(cells).style(if fresh && row.fits { style.reversed() } else { style })
}
