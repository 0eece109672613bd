//! The lines above and below every screen: where you are, what just happened, which keys work.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Styled, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Clear;

use super::{palette, widgets};
use crate::client::RoomView;
use crate::terminal::narrate;
use crate::terminal::state::{App, ConnectionState, LogLine, Overlay, Prompt, Screen};

pub fn title(app: &App, area: Rect, frame: &mut Frame) {
    let game = app.replay.as_ref().map(|replay| &replay.shown).or(app.view.game());
    let game = game.filter(|_| !matches!(app.screen(), Screen::Lobby | Screen::Waiting));
    let facts = [
        app.view.room.as_ref().map(|room| format!("room {}", room.code)),
        game.map(|game| {
            format!(
                "{} game {}",
                if app.view.is_ranked(game) { "ranked" } else { "casual" },
                game.setup().id
            )
        }),
        app.view.room.as_ref().filter(|room| room.watching).map(|_| "watching".into()),
        app.view.room.as_ref().and_then(watchers),
        app.server_info
            .address
            .as_ref()
            .filter(|_| app.screen() == Screen::Lobby)
            .map(ToString::to_string),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    frame.render_widget(
        Line::from(vec![
            " lootrace ".fg(palette::GOLD).bold().reversed(),
            format!(" {facts}").dim(),
        ]),
        area,
    );
    let right = match app.connection {
        ConnectionState::Reconnecting { .. } => {
            format!(" {} ", narrate::RECONNECTING).fg(palette::RED).bold().reversed()
        }
        _ => format!(" {} ", widgets::shortened(app.view.me.as_str(), 14)).dim(),
    };
    frame.render_widget(Line::from(right).right_aligned(), area);
}

/// The players hear of those who want a seat, since they can make room.
fn watchers(room: &RoomView) -> Option<String> {
    let wishes = narrate::seat_wishes(room.watchers).filter(|_| !room.watching);
    let watching = room.watchers.watching;
    wishes.or_else(|| (watching > 0).then(|| narrate::count(watching, "watcher")))
}

/// Over the title, where no player's text ever stands.
pub fn notice(app: &App, area: Rect, frame: &mut Frame) {
    let Some(text) = app.notices.on_show() else { return };
    let style = Style::new().fg(palette::GOLD).bold().reversed();
    let text = format!("SERVER NOTICE: {text}");
    for (line, row) in widgets::wrapped(&text, style, area.width).zip(area.rows()) {
        frame.render_widget(Clear, row);
        frame.render_widget(line.centered(), row);
    }
}

/// The line being typed with the latest news above it, or else that news, or else `otherwise`.
pub fn status(app: &App, otherwise: Line, area: Rect, frame: &mut Frame) {
    let flash = app.replay.as_ref().map_or(&app.display, |replay| &replay.display).flash.as_ref();
    let line = match (&app.overlay, flash) {
        (Some(Overlay::Typing(prompt, typed)), _) => {
            if let Some((note, _)) = flash {
                draw_flash(note, Rect { y: area.y - 1, ..area }, frame);
            }
            let label = match prompt {
                Prompt::Chat => " Say: ",
                Prompt::Join | Prompt::Watch => " Room code: ",
                Prompt::Name => " New name: ",
                Prompt::Key => " Key or its link: ",
            };
            let typed = widgets::tail(typed, usize::from(area.width) - label.len() - 1);
            let line = Line::from(vec![label.fg(palette::TEAL).bold(), typed.into()]);
            frame.set_cursor_position((area.x + line.width() as u16, area.y));
            line
        }
        (_, Some((note, _))) => {
            return draw_flash(note, area, frame);
        }
        _ => otherwise,
    };
    frame.render_widget(line, area);
}

/// News that is too long for `area` grows upwards from it.
fn draw_flash(news: &LogLine, area: Rect, frame: &mut Frame) {
    let style = widgets::tone(news.tone).reversed();
    let lines: Vec<_> = widgets::wrapped(&news.text, style, area.width - 2).collect();
    for (line, y) in lines.into_iter().rev().zip((0..=area.y).rev()) {
        let row = Rect { y, ..area };
        frame.render_widget(Clear, row);
        frame.render_widget(format!(" {line} ").set_style(style), row);
    }
}

pub fn keys(app: &App, area: Rect, frame: &mut Frame) {
    let bindings = app.bindings();
    let mut hints: Vec<_> = bindings.iter().filter_map(|binding| binding.hint()).collect();
    loop {
        let spans = hints.iter().flat_map(|(key, action)| {
            [format!(" {key}").fg(palette::TEAL).bold(), format!(" {action} ").into()]
        });
        let line: Line = spans.collect();
        // The hints just before the help's are the least needed, and the help page has them.
        match hints.iter().position(|&(key, _)| key == "?") {
            Some(help @ 1..) if line.width() > usize::from(area.width) + 1 => {
                _ = hints.remove(help - 1)
            }
            _ => return frame.render_widget(line, area),
        }
    }
}
