//! The dialogs that stand in front of a screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Row, Table, Widget};

use super::lobby_table::LobbyTable;
use super::{help, identity, lobby, palette, widgets};
use crate::client::{ReportProgress, RoomView};
use crate::game::Game;
use crate::language::{Language, Text, text, tr};
use crate::terminal::state::{App, Overlay};

pub fn draw(app: &App, area: Rect, buffer: &mut Buffer) {
    if let Some(form) = app.menu.form.as_ref().filter(|_| app.view.room.is_some()) {
        let inside =
            widgets::dialog(&tr!(app.language(), "title-change-rules"), (56, 14), area, buffer);
        lobby::draw_form(form, app.form_defaults().as_ref(), app.language(), inside, buffer);
    }
    match &app.overlay {
        Some(Overlay::Help) => {
            // A stored game may follow an earlier edition than its mode does now.
            let running = app.view.game().filter(|game| !game.is_over());
            let shown = app.replay.as_ref().map(|replay| &replay.shown).or(running);
            let mode =
                app.view.room.as_ref().and_then(RoomView::mode).unwrap_or(app.preferences.mode);
            help::draw(shown.map_or(mode.rules(), Game::rules), app.language(), area, buffer)
        }
        Some(Overlay::Key) => identity::key(app, area, buffer),
        Some(Overlay::Standings(row)) => {
            Clear.render(area, buffer);
            let area = area.centered_horizontally(Length(70));
            LobbyTable::standings(app).draw(Some(*row), area, buffer)
        }
        Some(Overlay::People(row)) => people(app, *row, area, buffer),
        Some(Overlay::Asking(_)) => app
            .question_text()
            .iter()
            .for_each(|question| ask(question, app.language(), area, buffer)),
        Some(Overlay::Sharing(text)) => share(text, app.language(), area, buffer),
        Some(Overlay::Typing(..)) | None => {}
    }
}

fn people(app: &App, cursor: usize, area: Rect, buffer: &mut Buffer) {
    let (people, language) = (app.view.met.all(), app.language());
    let size = (72, people.len() as u16 + 2);
    let inside = widgets::dialog(&tr!(language, "title-people"), size, area, buffer);
    let rows = people.iter().map(|one| {
        let remarks = [
            one.parted_at.map(|_| text!("remark-left")),
            app.view.muted.contains(&one.speaker).then(|| text!("terminal-muted")),
            (one.report == ReportProgress::Stored).then(|| text!("remark-reported")),
        ];
        let remarks = language.render(&Text::list(remarks.into_iter().flatten()));
        Row::new([one.speaker.name.as_str().to_owned(), remarks])
    });
    widgets::table(Table::new(rows, [Length(32), Fill(1)]), Some(cursor), inside, buffer);
}

/// Without a frame, so that it can also be selected by hand.
fn share(text: &str, language: Language, area: Rect, buffer: &mut Buffer) {
    Clear.render(area, buffer);
    let heading = [Line::default(), tr!(language, "daily-copied").dim().into(), Line::default()];
    widgets::lines(heading.into_iter().chain(text.lines().map(Line::from)), area, buffer);
}

fn ask(question: &Text, language: Language, area: Rect, buffer: &mut Buffer) {
    let text = language.render(question);
    let mut lines: Vec<_> = widgets::wrapped(&text, Style::new().bold(), 46).collect();
    let answers = vec![
        "y".fg(palette::TEAL).bold(),
        format!(" {}    ", tr!(language, "terminal-key-yes")).into(),
        "n".fg(palette::TEAL).bold(),
        format!(" {}", tr!(language, "terminal-key-no")).into(),
    ];
    lines.extend([Line::default(), Line::from(answers)]);
    let inside = widgets::dialog(
        &tr!(language, "terminal-ask-title"),
        (50, lines.len() as u16 + 2),
        area,
        buffer,
    );
    widgets::lines(lines.into_iter().map(Line::centered), inside, buffer);
}
