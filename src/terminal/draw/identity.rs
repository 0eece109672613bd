//! The player's name and key.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};

use super::qr::QrPicture;
use super::widgets;
use crate::language::{Language, Text, text};
use crate::terminal::state::{App, Tone};

/// A key, and the frame around it.
const TEXT_WIDTH: u16 = 36;

pub fn panel(app: &App, area: Rect, buffer: &mut Buffer) {
    let paragraphs = [
        (text!("terminal-you-play-as", name = &app.view.me), Style::new().bold()),
        (text!("terminal-record-and-key"), Style::new()),
        (text!("terminal-other-device"), Style::new()),
        (app.identity_note.clone().unwrap_or("".into()), widgets::tone(Tone::Loot)),
    ];
    write(text!("terminal-menu-identity"), &paragraphs, app.language(), area, buffer);
}

pub fn key(app: &App, area: Rect, buffer: &mut Buffer) {
    let link = app.server_info.key_link(&app.view);
    let space = Size::new(area.width - TEXT_WIDTH, area.height);
    let code = link.as_ref().and_then(|link| QrPicture::fitting(link, space, app.language()));
    let code_width = code.as_ref().map_or(0, |code| code.size().width);
    let [picture, text] = Layout::horizontal([Length(code_width), Fill(1)]).areas(area);
    Clear.render(area, buffer);
    if let Some(code) = code {
        code.draw(picture, buffer);
    }
    let link = link.map(|link| text!("terminal-open-key-link", link = link));
    let paragraphs = [
        (text!("key-warning"), widgets::tone(Tone::Bad)),
        (app.view.key.map(|key| key.reveal()).unwrap_or_default().into(), Style::new().bold()),
        (link.unwrap_or("".into()), Style::new()),
    ];
    write(text!("title-your-key"), &paragraphs, app.language(), text, buffer);
}

fn write(
    title: Text,
    paragraphs: &[(Text, Style)],
    language: Language,
    area: Rect,
    buffer: &mut Buffer,
) {
    let area = widgets::panel(&language.render(&title), area, buffer);
    let lines = paragraphs.iter().flat_map(|(text, style)| {
        widgets::wrapped(&(language.render(text) + "\n"), *style, area.width).collect::<Vec<_>>()
    });
    widgets::lines(lines, area, buffer);
}
