//! The few styles and helpers that every screen shares. Nothing is told by colour alone.

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    Block, BorderType, Cell, Clear, HighlightSpacing, Padding, StatefulWidget, Table, TableState,
    Widget,
};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::palette;
use crate::client::RoomView;
use crate::game::{Game, Seat};
use crate::language::{Language, tr};
use crate::room::Face;
use crate::terminal::state::{LogLine, Tone};

pub const CURSOR: &str = "▸";

/// A replay and an older server tell no faces, so there the seat stands in.
pub fn face_of(room: Option<&RoomView>, game: &Game, seat: Seat) -> Face {
    room.and_then(|room| room.face(game.setup().name(seat))).unwrap_or(Face::nth(seat.index()))
}

pub fn face_style(face: Face) -> Style {
    Style::new().fg(palette::FACES[usize::from(face.number())]).bold()
}

pub fn letter(face: Face) -> char {
    char::from(b'A' + face.number())
}

/// A player's piece: a letter on their colour, with a margin if `wide`.
pub fn piece(face: Face, wide: bool) -> Span<'static> {
    let letter = letter(face);
    Span::styled(
        if wide { format!(" {letter} ") } else { letter.into() },
        face_style(face).reversed(),
    )
}

/// The key of a move. It has no colour, which tells it from a piece.
pub fn key_cap(text: String) -> Span<'static> {
    text.bold().reversed()
}

pub fn tone(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Quiet => Style::new().dim(),
        Tone::Loot => Style::new().fg(palette::GOLD),
        Tone::Good => Style::new().fg(palette::GREEN).bold(),
        Tone::Bad => Style::new().fg(palette::RED).bold(),
        Tone::Chat => Style::new().fg(palette::TEAL),
    }
}

/// `text` in at most `width` columns, cut with an ellipsis if need be.
pub fn shortened(text: &str, width: usize) -> String {
    let mut fitted = text.to_owned();
    if fitted.width() > width {
        while fitted.width() >= width && fitted.pop().is_some() {}
        fitted.push('…');
    }
    fitted
}

/// `text` with spaces after it, up to `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

/// A number that may be large, such as "12,345".
pub fn grouped(number: u64, language: Language) -> String {
    let digits = number.to_string();
    let mut groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.join(&tr!(language, "terminal-digit-separator"))
}

/// A cell for a number.
pub fn figure(number: impl ToString) -> Cell<'static> {
    Line::from(number.to_string()).right_aligned().into()
}

/// As much of the end of `text` as fits in `width` columns.
pub fn tail(text: &str, width: usize) -> &str {
    let mut used = 0;
    let mut backwards = text.char_indices().rev();
    let overflow = backwards.find(|(_, c)| {
        used += c.width().unwrap_or(0);
        used > width
    });
    overflow.map_or(text, |(at, c)| &text[at + c.len_utf8()..])
}

/// Draws a titled frame, and returns the room inside it.
pub fn panel(title: &str, area: Rect, buffer: &mut Buffer) -> Rect {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim());
    let block = block.title(format!(" {title} ").bold().not_dim()).padding(Padding::horizontal(1));
    let inside = block.inner(area);
    block.render(area, buffer);
    inside
}

/// A panel in the middle of `area`, over whatever is there.
pub fn dialog(title: &str, (width, height): (u16, u16), area: Rect, buffer: &mut Buffer) -> Rect {
    let area = area.centered(Constraint::Length(width), Constraint::Length(height));
    // A wide character that starts just left of the dialog would reach into its border.
    for y in area.top()..area.bottom() {
        if let Some(cell) =
            buffer.cell_mut((area.x.wrapping_sub(1), y)).filter(|cell| cell.symbol().width() > 1)
        {
            cell.set_symbol(" ");
        }
    }
    Clear.render(area, buffer);
    panel(title, area, buffer)
}

pub fn lines<'a>(lines: impl IntoIterator<Item = Line<'a>>, area: Rect, buffer: &mut Buffer) {
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

/// Draws a table that scrolls to keep the cursor in sight.
pub fn table(table: Table, cursor: Option<usize>, area: Rect, buffer: &mut Buffer) {
    let table = table.highlight_symbol(CURSOR).highlight_spacing(HighlightSpacing::Always);
    let mut state = TableState::new().with_selected(cursor);
    StatefulWidget::render(
        table.row_highlight_style(Style::new().bold()),
        area,
        buffer,
        &mut state,
    );
}

pub fn wrapped(text: &str, style: Style, width: u16) -> impl Iterator<Item = Line<'static>> {
    let options = textwrap::Options::new(width.into());
    textwrap::wrap(text, options)
        .into_iter()
        .map(move |line| Line::styled(line.into_owned(), style))
}

/// The newest notes that fit whole, oldest at the top.
pub fn log<'a>(
    notes: impl DoubleEndedIterator<Item = &'a LogLine>,
    language: Language,
    area: Rect,
    buffer: &mut Buffer,
) {
    let mut shown = Vec::new();
    for note in notes.rev() {
        let note: Vec<_> =
            wrapped(&language.render(&note.text), tone(note.tone), area.width).collect();
        if !shown.is_empty() && shown.len() + note.len() > area.height.into() {
            break;
        }
        shown.splice(..0, note);
    }
    lines(shown, area, buffer);
}
