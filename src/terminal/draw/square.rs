//! What is shown inside one square: its kind, its pieces, and the moves that would end there.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::game_view::GameView;
use super::{palette, widgets};
use crate::game::{Effect, Game, RuleSet, Seat, Square, Tile};
use crate::terminal::state::Highlight;
use crate::terminal::{items, narrate};

/// How a square looks without pieces.
struct Look {
    word: &'static str,
    symbol: &'static str,
    style: Style,
}

pub fn draw(view: &GameView, square: Square, area: Rect, buffer: &mut Buffer) {
    let (animation, width) = (&view.display.animation, usize::from(area.width));
    let is_here = |&seat: &Seat| {
        animation.squares[seat.index()] == square && !view.game.player(seat).resigned
    };
    let pieces: Vec<_> = view.game.setup().seats().filter(is_here).collect();
    // Where the costs do not fit beside a piece, they are left to the list of moves.
    let room = width - pieces.len().min(1);
    let mut marks = move_marks(view, square, true);
    if marks.width() > room {
        marks = move_marks(view, square, false);
    }
    let highlight = animation.highlights.iter().rfind(|(place, _)| *place == square);
    let look = highlight
        .map_or_else(|| Look::of(view.game, square), |&(_, highlight)| Look::during(highlight));

    let label = |room: usize| {
        Span::styled(if look.word.len() <= room { look.word } else { look.symbol }, look.style)
    };
    let lines = if highlight.is_some() {
        buffer.set_style(area, look.style);
        vec![label(width).into(), crowd(view, &pieces, width)]
    } else if area.height > 1 {
        let room = width.saturating_sub(marks.width()).max(2);
        vec![label(width).into(), beside(crowd(view, &pieces, room), marks, width)]
    } else {
        // One line has room for the pieces or the kind of square, beside the marks.
        let room = width.saturating_sub(marks.width());
        let line = match pieces[..] {
            [] if room == 0 => Line::default(),
            [] => label(room.saturating_sub(1)).into(),
            _ => crowd(view, &pieces, room.max(1)),
        };
        vec![beside(line, marks, width)]
    };
    let top = area.height.saturating_sub(lines.len() as u16) / 2;
    let area = Rect { y: area.y + top, height: area.height - top, ..area };
    widgets::lines(
        lines.into_iter().map(|line| if line.width() <= width { line.centered() } else { line }),
        area,
        buffer,
    );
}

/// With a space between the two, if there is room for one.
fn beside(mut left: Line<'static>, right: Line<'static>, width: usize) -> Line<'static> {
    if left.width() > 0 && right.width() > 0 && left.width() + right.width() < width {
        left.push_span(" ");
    }
    left.extend(right);
    left
}

pub fn safe_mark() -> Span<'static> {
    "⌂".fg(palette::TEAL).bold().not_dim()
}

/// Explains the mark of a safe square, and the kinds of square if `with_tiles`.
pub fn legend(rules: RuleSet, with_tiles: bool) -> Option<Line<'static>> {
    let looks = [Tile::Jump, Tile::Back, Tile::Skip, Tile::Chest].map(Look::of_tile);
    let tiles = looks.map(|look| (Span::styled(look.symbol, look.style), look.word));
    let safe = narrate::safe_squares(rules).map(|_| (safe_mark(), "safe from catches"));
    let entries = tiles.into_iter().filter(|_| with_tiles).chain(safe);
    let line: Line = entries.flat_map(|(mark, word)| [mark, format!(" {word}   ").dim()]).collect();
    (line.width() > 0).then_some(line)
}

/// The key of each move that ends on `square`, and the item that it spends if `with_costs`.
fn move_marks(view: &GameView, square: Square, with_costs: bool) -> Line<'static> {
    let mut marks = Line::default();
    let here: Vec<_> = view.moves.iter().filter(|(_, planned)| planned.step.to == square).collect();
    for (key, planned) in &here {
        match planned.step.choice.item.filter(|_| with_costs) {
            None if here.len() == 1 && with_costs => {
                marks.push_span(widgets::key_cap(format!(" {key} ")))
            }
            None => marks.push_span(widgets::key_cap(key.to_string())),
            Some(item) => marks.extend([
                widgets::key_cap(key.to_string()),
                items::text(item).symbol.fg(palette::GOLD).bold(),
            ]),
        }
    }
    marks
}

/// The pieces on one square, in `width` columns. A × marks those that a move would hit.
fn crowd(view: &GameView, pieces: &[Seat], width: usize) -> Line<'static> {
    let is_target = view
        .moves
        .iter()
        .any(|(_, planned)| planned.victims().any(|victim| pieces.contains(&victim)));
    let mut line = Line::default();
    if is_target && width > 1 {
        line.push_span("×".fg(palette::RED).bold());
    }
    let width = width - line.width();
    let shown = if pieces.len() <= width { pieces.len() } else { (width - 1).max(1) };
    line.extend(
        pieces[..shown]
            .iter()
            .map(|&seat| widgets::piece(view.face(seat), pieces.len() * 3 <= width)),
    );
    if shown < pieces.len() && shown < width {
        line.push_span("+".bold());
    }
    line
}

impl Look {
    fn of(game: &Game, square: Square) -> Self {
        match game.setup().board.tile(square) {
            _ if square == Square::START => {
                Self { word: "start", symbol: "", style: Style::new().bold() }
            }
            _ if square == game.setup().board.finish() => {
                Self { word: "GOAL", symbol: "★", style: Style::new().fg(palette::GOLD).bold() }
            }
            Tile::Chest if square <= game.reach() => Self::of_tile(Tile::Go),
            tile => Self::of_tile(tile),
        }
    }

    fn of_tile(tile: Tile) -> Self {
        let (word, symbol, style) = match tile {
            Tile::Go => ("", "", Style::new()),
            Tile::Jump => ("jump", "▲", Style::new().fg(palette::GREEN)),
            Tile::Back => ("back", "▼", Style::new().fg(palette::RED)),
            Tile::Skip => ("skip", "~", Style::new().fg(palette::BLUE)),
            Tile::Chest => ("chest", "$", Style::new().fg(palette::GOLD).bold()),
        };
        Self { word, symbol, style }
    }

    fn during(highlight: Highlight) -> Self {
        let (word, symbol, colour) = match highlight {
            Highlight::Effect(Effect::Jump | Effect::Go) => ("JUMP", "▲", palette::GREEN),
            Highlight::Effect(Effect::Back) => ("BACK", "▼", palette::RED),
            Highlight::Effect(Effect::Skip) => ("ZZZ", "~", palette::BLUE),
            Highlight::Spent(item) => (item.name(), items::text(item).symbol, palette::GOLD),
            Highlight::Catch => ("POW!", "!", palette::RED),
            Highlight::Stun => ("BONK!", "π!", palette::BLUE),
            Highlight::Block => ("CLANG!", "◊!", palette::TEAL),
            Highlight::Win => ("WIN!", "★", palette::GOLD),
        };
        Self { word, symbol, style: Style::new().fg(colour).bold().reversed() }
    }
}
