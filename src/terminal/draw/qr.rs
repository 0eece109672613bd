//! A QR code in text.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::{narrow, widgets};
use crate::language::Language;
use crate::web::qr_rows;

/// A reader needs a light margin around the code.
const MARGIN: usize = 2;
/// Whatever the terminal's theme. Without colour, it reads right on a dark one.
const WHITE_ON_BLACK: Style = Style::new().fg(Color::Indexed(231)).bg(Color::Indexed(16));

pub struct QrPicture {
    rows: Vec<Vec<bool>>,
    /// A half block is of ambiguous width. Without it, each module is two spaces.
    has_half_blocks: bool,
}

impl QrPicture {
    /// `None` if it would not fit in `space`.
    pub fn fitting(text: &str, space: Size, language: Language) -> Option<Self> {
        Some(Self { rows: qr_rows(text)?, has_half_blocks: !narrow::is_needed(language) })
            .filter(|code| code.size().width <= space.width && code.size().height <= space.height)
    }

    pub fn size(&self) -> Size {
        let side = (self.rows.len() + 2 * MARGIN) as u16;
        if self.has_half_blocks {
            Size::new(side, side.div_ceil(2))
        } else {
            Size::new(2 * side, side)
        }
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        // How many columns, and how many half lines, a module takes.
        let scale = if self.has_half_blocks { 1 } else { 2 };
        let is_dark = |x: usize, y: usize| {
            let row = self.rows.get((y / scale).wrapping_sub(MARGIN));
            row.and_then(|row| row.get((x / scale).wrapping_sub(MARGIN))) == Some(&true)
        };
        let lines = (0..usize::from(self.size().height)).map(|line| {
            let cell = |x| {
                let (top, bottom) = (is_dark(x, 2 * line), is_dark(x, 2 * line + 1));
                // Many fonts leave a gap above a block, so the top half is always the background.
                let style = if top { WHITE_ON_BLACK } else { WHITE_ON_BLACK.reversed() };
                Span::styled(if top == bottom { " " } else { "▄" }, style)
            };
            (0..usize::from(self.size().width)).map(cell).collect::<Line>()
        });
        widgets::lines(lines, area, buffer);
    }
}
