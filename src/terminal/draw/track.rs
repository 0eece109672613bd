//! The board as a track that winds down the screen, as large as there is room for.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::{palette, widgets};
use crate::game::{Effect, Game, Seat, Square, Tile};
use crate::terminal::state::{Animation, Highlight};

/// The columns and rows that one square takes, its link to the next included. Largest first.
/// Two rows leave no room for a box, and make a bead on a string instead.
const PITCHES: [(u16, u16); 8] =
    [(14, 5), (12, 4), (10, 4), (8, 4), (8, 3), (7, 3), (5, 2), (4, 2)];
const BEAD_ROWS: u16 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Track {
    pitch: (u16, u16),
    columns: u16,
    squares: u16,
}

/// How a square looks without pieces.
struct Face {
    word: &'static str,
    symbol: &'static str,
    style: Style,
}

impl Track {
    pub fn fitting(game: &Game, width: u16, height: u16) -> Self {
        let squares = u16::from(game.setup().board.finish().0) + 1;
        let tracks = PITCHES.map(|pitch| Self {
            pitch,
            columns: (width / pitch.0).clamp(1, squares),
            squares,
        });
        tracks
            .into_iter()
            .find(|track| track.height() <= height)
            .unwrap_or(tracks[PITCHES.len() - 1])
    }

    pub fn height(&self) -> u16 {
        self.squares.div_ceil(self.columns) * self.pitch.1
    }

    pub fn needs_legend(&self) -> bool {
        self.pitch.1 == BEAD_ROWS
    }

    pub fn draw(&self, game: &Game, animation: &Animation, area: Rect, buffer: &mut Buffer) {
        let margin = area.width.saturating_sub(self.columns * self.pitch.0).div_ceil(2);
        let area = Rect { x: area.x + margin, width: area.width - margin, ..area };
        for index in 0..self.squares {
            let square = Square(index as u8);
            let here = |&seat: &Seat| {
                animation.squares[seat.index()] == square && !game.player(seat).resigned
            };
            let pieces: Vec<_> = game.setup().seats().filter(here).collect();
            let highlight = animation
                .highlight
                .filter(|&(place, _)| place == square)
                .map(|(_, highlight)| highlight);
            let face = highlight.map_or_else(|| Face::of(game, square), Face::in_the);
            let cell = self.cell(index, area);
            if self.needs_legend() {
                draw_bead(square, &face, &pieces, cell, buffer);
            } else {
                draw_box(square, &face, &pieces, highlight.is_some(), cell, buffer);
            }
        }
        (1..self.squares).for_each(|index| self.link(index - 1, area, buffer));
    }

    fn cell(&self, index: u16, area: Rect) -> Rect {
        let (row, along) = (index / self.columns, index % self.columns);
        let column = if row % 2 == 0 { along } else { self.columns - 1 - along };
        Rect::new(
            area.x + column * self.pitch.0,
            area.y + row * self.pitch.1,
            self.pitch.0 - 1,
            self.pitch.1,
        )
        .intersection(area)
    }

    /// Joins square `index` to the next.
    fn link(&self, index: u16, area: Rect, buffer: &mut Buffer) {
        let (from, to) = (self.cell(index, area), self.cell(index + 1, area));
        let mut put = |x, y, symbol, style| {
            if let Some(cell) = buffer.cell_mut(Position { x, y }) {
                cell.set_symbol(symbol).set_style(style);
            }
        };
        let (dim, rightward) = (Style::new().dim(), (index / self.columns).is_multiple_of(2));
        match (self.needs_legend(), from.y == to.y) {
            (false, true) if rightward => {
                put(from.right(), from.y + (from.height - 1) / 2, "▸", dim)
            }
            (false, true) => put(to.right(), from.y + (from.height - 1) / 2, "◂", dim),
            (false, false) => {
                put(from.right() - 2, from.bottom() - 1, "┬", Style::new());
                put(to.right() - 2, to.y, "▾", Style::new());
            }
            (true, true) => put(from.x.min(to.x) + from.width, from.y, "─", dim),
            (true, false) => {
                let (x, top, bottom) = if rightward {
                    (from.right(), "╮", "╯")
                } else {
                    (from.x.saturating_sub(1), "╭", "╰")
                };
                put(x, from.y, top, dim);
                put(x, from.y + 1, "│", dim);
                put(x, to.y, bottom, dim);
            }
        }
    }
}

pub fn legend() -> Line<'static> {
    let entries = [Tile::Jump, Tile::Back, Tile::Skip, Tile::Chest].map(Face::of_tile);
    entries
        .into_iter()
        .flat_map(|face| {
            [Span::styled(face.symbol, face.style), format!(" {}   ", face.word).dim()]
        })
        .collect()
}

impl Face {
    fn of(game: &Game, square: Square) -> Self {
        match game.setup().board.tile(square) {
            _ if square == Square::START => {
                Self { word: "start", symbol: "○", style: Style::new().bold() }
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
            Tile::Go => ("", "○", Style::new().dim()),
            Tile::Jump => ("jump", "▲", Style::new().fg(palette::GREEN)),
            Tile::Back => ("back", "▼", Style::new().fg(palette::RED)),
            Tile::Skip => ("skip", "z", Style::new().fg(palette::BLUE)),
            Tile::Chest => ("chest", "$", Style::new().fg(palette::GOLD).bold()),
        };
        Self { word, symbol, style }
    }

    fn in_the(highlight: Highlight) -> Self {
        let (word, style) = match highlight {
            Highlight::Effect(Effect::Jump | Effect::Go) => {
                ("JUMP", Style::new().fg(palette::GREEN))
            }
            Highlight::Effect(Effect::Back) => ("BACK", Style::new().fg(palette::RED)),
            Highlight::Effect(Effect::Skip) => ("ZZZ", Style::new().fg(palette::BLUE)),
            Highlight::Catch => ("POW!", Style::new().fg(palette::RED)),
            Highlight::Win => ("WIN!", Style::new().fg(palette::GOLD)),
        };
        Self { word, symbol: "!", style: style.bold().reversed() }
    }
}

fn draw_box(
    square: Square,
    face: &Face,
    pieces: &[Seat],
    loud: bool,
    cell: Rect,
    buffer: &mut Buffer,
) {
    let border = match pieces {
        &[seat] if !loud => widgets::seat_style(seat),
        _ => face.style.not_reversed(),
    };
    let kind = if pieces.is_empty() && !loud { BorderType::Rounded } else { BorderType::Thick };
    let block = Block::bordered().border_type(kind).border_style(border).title(square.to_string());
    let inside = block.inner(cell);
    block.render(cell, buffer);
    let word = if face.word.len() <= inside.width.into() { face.word } else { face.symbol };
    let word = Line::from(Span::styled(word, face.style)).centered();
    let crowd = crowd(pieces, inside.width).centered();
    match inside.height {
        1 if pieces.is_empty() || loud => widgets::lines([word], inside, buffer),
        1 => widgets::lines([crowd], inside, buffer),
        _ => widgets::lines([word, crowd], inside, buffer),
    }
}

fn draw_bead(square: Square, face: &Face, pieces: &[Seat], cell: Rect, buffer: &mut Buffer) {
    let mut bead = match pieces {
        [] => Line::from(vec!["─".dim(), Span::styled(face.symbol, face.style)]),
        _ => crowd(pieces, 3),
    };
    bead.push_span("───".dim());
    let label = if face.symbol == "!" { face.word.into() } else { format!("{square:^3}") };
    widgets::lines([bead, Span::styled(label, face.style.not_bold()).into()], cell, buffer);
}

/// The pieces on one square, in `width` columns.
fn crowd(pieces: &[Seat], width: u16) -> Line<'static> {
    let width = usize::from(width);
    let shown = if pieces.len() <= width { pieces.len() } else { width.saturating_sub(2) };
    let more = (shown < pieces.len()).then(|| format!("+{}", pieces.len() - shown).bold());
    pieces[..shown]
        .iter()
        .map(|&seat| widgets::piece(seat, pieces.len() * 3 <= width))
        .chain(more)
        .collect()
}
