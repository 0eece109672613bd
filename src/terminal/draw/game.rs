//! The game screen, for playing, watching and replaying: the board, and three panels below it.

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Min};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::game_view::GameView;
use super::track::Track;
use super::{loot, palette, players, square, turn, widgets};
use crate::game::Mode;
use crate::language::tr;
use crate::terminal::items;

/// A header, eight players and a bag, and two lines of chat.
const PANEL_ROWS: u16 = 10;
const CHAT_ROWS: u16 = 2;
const MIN_LOOT_COLUMNS: u16 = 28;
const MAX_PANELS_WIDTH: u16 = 130;

/// Returns the legend, if the squares do not explain themselves.
pub fn draw(view: &GameView, area: Rect, buffer: &mut Buffer) -> Option<Line<'static>> {
    let track = Track::fitting(view.game, area.width, area.height - PANEL_ROWS - CHAT_ROWS);
    let gap = u16::from(track.height() + PANEL_ROWS + CHAT_ROWS < area.height);
    let [board, below] =
        Layout::vertical([Length(track.height()), Fill(1)]).spacing(gap).areas(area);
    track.draw(view, board, buffer);

    let below = below.centered_horizontally(Length(below.width.min(MAX_PANELS_WIDTH)));
    let [left, right] = Layout::horizontal([Length(below.width / 3), Fill(1)]).areas(below);
    let [panels, chat] = Layout::vertical([Length(PANEL_ROWS), Min(CHAT_ROWS)]).areas(right);
    let loot_columns = (panels.width / 2 - 1).max(MIN_LOOT_COLUMNS);
    let [players, loot] = Layout::horizontal([Fill(1), Length(loot_columns)]).areas(panels);
    turn::draw(view, left, buffer);
    players::draw(view, players, buffer);
    loot::draw(view, loot, buffer);

    let chat = Rect { x: chat.x + 1, width: chat.width - 1, ..chat };
    if view.display.chat(view.muted).next().is_some() {
        widgets::log(view.display.chat(view.muted), view.language, chat, buffer);
    } else if view.game.mode() == Mode::Tactics {
        widgets::lines(item_tips(view), chat, buffer);
    }
    square::legend(view.game.rules(), track.shows_only_symbols(), view.language)
}

/// What the items do that matter just now: those that can be spent, the rarest first, and then
/// those that lie about, the newest first.
fn item_tips(view: &GameView) -> impl Iterator<Item = Line<'static>> {
    let spendable = view.moves.iter().rev().filter_map(|(_, planned)| planned.step.choice.item);
    let lying = view.game.loot().lying().rev().map(|drop| drop.item);
    spendable.chain(lying).unique().map(|item| {
        let sentence = tr!(view.language, "item-explained", item = item.name());
        Line::from(vec![items::symbol(item).fg(palette::GOLD), " ".into(), sentence.dim()])
    })
}
