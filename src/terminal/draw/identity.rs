//! The player's name and key.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};

use super::qr::QrPicture;
use super::widgets;
use crate::terminal::narrate;
use crate::terminal::state::{App, Tone};

/// A key, and the frame around it.
const TEXT_WIDTH: u16 = 36;

pub fn panel(app: &App, area: Rect, buffer: &mut Buffer) {
    let paragraphs = [
        (&*format!("You play as {}.", app.view.me), Style::new().bold()),
        ("Your record here belongs to a secret key, so a new name keeps it.", Style::new()),
        (
            "To play as yourself on another device, show your key here and enter it there.",
            Style::new(),
        ),
        (app.identity_note.as_deref().unwrap_or_default(), widgets::tone(Tone::Loot)),
    ];
    write(&paragraphs, widgets::panel("Name and key", area, buffer), buffer);
}

pub fn key(app: &App, area: Rect, buffer: &mut Buffer) {
    let link = app.server_info.key_link(&app.view);
    let space = Size::new(area.width - TEXT_WIDTH, area.height);
    let code = link.as_ref().and_then(|link| QrPicture::fitting(link, space));
    let code_width = code.as_ref().map_or(0, |code| code.size().width);
    let [picture, text] = Layout::horizontal([Length(code_width), Fill(1)]).areas(area);
    Clear.render(area, buffer);
    if let Some(code) = code {
        code.draw(picture, buffer);
    }
    let link = link.map(|link| format!("On another device, open {link}"));
    let paragraphs = [
        (narrate::KEY_WARNING, widgets::tone(Tone::Bad)),
        (&app.view.key.map(|key| key.reveal()).unwrap_or_default(), Style::new().bold()),
        (link.as_deref().unwrap_or_default(), Style::new()),
    ];
    write(&paragraphs, widgets::panel("Your key", text, buffer), buffer);
}

fn write(paragraphs: &[(&str, Style)], area: Rect, buffer: &mut Buffer) {
    let lines = paragraphs.iter().flat_map(|&(text, style)| {
        widgets::wrapped(&format!("{text}\n"), style, area.width).collect::<Vec<_>>()
    });
    widgets::lines(lines, area, buffer);
}
