//! The board as a grid, along which the track winds down the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::Line;
use ratatui::widgets::{Block, Widget};

use super::game_view::GameView;
use super::square;
use crate::game::{Game, Square};

/// The columns and rows from one square to the next, which share a wall. Largest first.
const PITCHES: [(u16, u16); 12] = [
    (15, 4),
    (13, 4),
    (13, 3),
    (11, 3),
    (9, 3),
    (11, 2),
    (9, 2),
    (8, 2),
    (7, 2),
    (5, 2),
    (4, 2),
    (3, 2),
];

#[derive(Clone, Copy, Debug)]
pub struct Track {
    pitch: (u16, u16),
    columns: u16,
    squares: u16,
}

impl Track {
    pub fn fitting(game: &Game, width: u16, height: u16) -> Self {
        let squares = u16::from(game.setup().board.finish().0) + 1;
        let tracks = PITCHES.map(|pitch| Self {
            pitch,
            columns: ((width - 1) / pitch.0).clamp(1, squares),
            squares,
        });
        tracks
            .into_iter()
            .find(|track| track.height() <= height)
            .unwrap_or(tracks[PITCHES.len() - 1])
    }

    pub fn height(&self) -> u16 {
        self.squares.div_ceil(self.columns) * self.pitch.1 + 1
    }

    pub fn shows_only_symbols(&self) -> bool {
        self.pitch.0 < 7
    }

    pub fn draw(&self, view: &GameView, area: Rect, buffer: &mut Buffer) {
        let margin = area.width.saturating_sub(self.columns * self.pitch.0 + 1) / 2;
        let area = Rect { x: area.x + margin, width: area.width - margin, ..area };
        let walls =
            Block::bordered().border_style(Style::new().dim()).merge_borders(MergeStrategy::Exact);
        for index in 0..self.squares {
            (&walls).render(self.cell(index, area), buffer);
        }
        for index in 0..self.squares {
            let cell = self.cell(index, area);
            let (square, number) = (Square(index as u8), index.to_string());
            if number.len() < self.pitch.0.into() {
                // In the wall, where no piece covers it.
                let mut label = Line::from(number);
                label.extend(view.game.rules().is_safe(square).then(square::safe_mark));
                label.render(Rect { x: cell.x + 1, height: 1, ..cell }, buffer);
            }
            if index > 0 {
                self.draw_entrance(index, cell, buffer);
            }
            square::draw(view, square, walls.inner(cell), buffer);
        }
    }

    /// A square with its walls.
    fn cell(&self, index: u16, area: Rect) -> Rect {
        let (row, along) = (index / self.columns, index % self.columns);
        let column = if row % 2 == 0 { along } else { self.columns - 1 - along };
        let (x, y) = (area.x + column * self.pitch.0, area.y + row * self.pitch.1);
        Rect::new(x, y, self.pitch.0 + 1, self.pitch.1 + 1).intersection(area)
    }

    /// Opens the wall between a square and the one before it.
    fn draw_entrance(&self, index: u16, cell: Rect, buffer: &mut Buffer) {
        let middle = cell.y + cell.height / 2;
        let (x, y, arrow) = if index.is_multiple_of(self.columns) {
            (cell.x + (self.pitch.0 - 1).max(3), cell.y, "▾")
        } else if (index / self.columns).is_multiple_of(2) {
            (cell.x, middle, "›")
        } else {
            (cell.right() - 1, middle, "‹")
        };
        if let Some(wall) = buffer.cell_mut((x, y)) {
            wall.set_symbol(arrow).set_style(if arrow == "▾" {
                Style::new().not_dim().bold()
            } else {
                Style::new()
            });
        }
    }
}
