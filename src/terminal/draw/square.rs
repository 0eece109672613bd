//! What is shown inside one square: its kind, its pieces, and the moves that would end there.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::game_view::GameView;
use super::{palette, widgets};
use crate::game::{Effect, Game, RuleSet, Seat, Square, Tile};
use crate::language::{Language, Text, text, tr};
use crate::terminal::state::Highlight;
use crate::terminal::{items, narrate};

/// How a square looks without pieces.
struct Look {
    word: Text,
    /// For a square that is too narrow for the word. Both have its style.
    mark: Span<'static>,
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

    let word = Span::styled(view.language.render(&look.word), look.mark.style);
    let label = |room: usize| if word.width() <= room { word.clone() } else { look.mark.clone() };
    let lines = if highlight.is_some() {
        buffer.set_style(area, look.mark.style);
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

/// The mark of each kind of square that does something, and its word in the catalogues.
pub fn special_tiles() -> [(Span<'static>, &'static str); 4] {
    [
        ("▲".fg(palette::GREEN), "jump"),
        ("▼".fg(palette::RED), "back"),
        ("~".fg(palette::BLUE), "skip"),
        ("$".fg(palette::GOLD).bold(), "chest"),
    ]
}

/// Explains the mark of a safe square, and the kinds of square if `with_tiles`.
pub fn legend(rules: RuleSet, with_tiles: bool, language: Language) -> Option<Line<'static>> {
    let tiles =
        special_tiles().map(|(mark, tile)| (mark, tr!(language, "terminal-tile", tile = tile)));
    let safe = narrate::last_safe_square(rules)
        .map(|_| (safe_mark(), tr!(language, "terminal-legend-safe")));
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
                items::symbol(item).fg(palette::GOLD).bold(),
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
        let [jump, back, skip, chest] = special_tiles();
        let (mark, tile) = match game.setup().board.tile(square) {
            _ if square == Square::START => ("".bold(), "start"),
            _ if square == game.setup().board.finish() => ("★".fg(palette::GOLD).bold(), "finish"),
            Tile::Jump => jump,
            Tile::Back => back,
            Tile::Skip => skip,
            Tile::Chest if square > game.reach() => chest,
            Tile::Chest | Tile::Go => return Self { word: "".into(), mark: Span::default() },
        };
        Self { word: text!("terminal-tile", tile = tile), mark }
    }

    fn during(highlight: Highlight) -> Self {
        let shout = |what| text!("terminal-shout", what = what);
        let (word, symbol, colour) = match highlight {
            Highlight::Effect(Effect::Jump | Effect::Go) => (shout("jump"), "▲", palette::GREEN),
            Highlight::Effect(Effect::Back) => (shout("back"), "▼", palette::RED),
            Highlight::Effect(Effect::Skip) => (shout("skip"), "~", palette::BLUE),
            Highlight::Spent(item) => {
                (text!("item-name", item = item.name()), items::symbol(item), palette::GOLD)
            }
            Highlight::Catch => (shout("catch"), "!", palette::RED),
            Highlight::Stun => (shout("stun"), "π!", palette::BLUE),
            Highlight::Block => (shout("block"), "◊!", palette::TEAL),
            Highlight::Win => (shout("win"), "★", palette::GOLD),
        };
        Self { word, mark: symbol.fg(colour).bold().reversed() }
    }
}
