//! A QR code, two rows of it to a line of text.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::widgets;
use crate::web::qr_rows;

/// A reader needs a light margin around the code.
const MARGIN: usize = 2;
/// Whatever the terminal's theme. Without colour, it reads right on a dark one.
const WHITE_ON_BLACK: Style = Style::new().fg(Color::Indexed(231)).bg(Color::Indexed(16));

pub struct QrPicture(Vec<Vec<bool>>);

impl QrPicture {
    /// `None` if it would not fit in `space`.
    pub fn fitting(text: &str, space: Size) -> Option<Self> {
        Some(Self(qr_rows(text)?))
            .filter(|code| code.size().width <= space.width && code.size().height <= space.height)
    }

    pub fn size(&self) -> Size {
        let side = (self.0.len() + 2 * MARGIN) as u16;
        Size::new(side, side.div_ceil(2))
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let is_dark = |x: usize, y: usize| {
            self.0.get(y.wrapping_sub(MARGIN)).and_then(|row| row.get(x.wrapping_sub(MARGIN)))
                == Some(&true)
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
