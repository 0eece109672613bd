//! The lines above and below every screen: where you are, what just happened, which keys work.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Styled, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Clear;
use unicode_width::UnicodeWidthStr;

use super::{palette, widgets};
use crate::client::RoomView;
use crate::game::Seat;
use crate::language::{Language, Text, text, tr};
use crate::terminal::narrate;
use crate::terminal::state::{App, ConnectionState, LogLine, Overlay, Prompt, Screen};

pub fn title(app: &App, area: Rect, frame: &mut Frame) {
    let game = app.replay.as_ref().map(|replay| &replay.shown).or(app.view.game());
    let game = game.filter(|_| !matches!(app.screen(), Screen::Lobby | Screen::Waiting));
    let language = app.language();
    let facts = [
        app.view.room.as_ref().map(|room| match room.daily {
            Some((date, _)) => format!("{} {date}", tr!(language, "title-daily")),
            None => tr!(language, "terminal-title-room", code = room.code.as_str()),
        }),
        game.map(|game| {
            if let Some((_, par)) = app.view.room.as_ref().and_then(|room| room.daily) {
                let turn = game.turns_of(Seat(0)) + u16::from(game.turn() == Some(Seat(0)));
                return tr!(language, "daily-progress", turn = turn, par = par);
            }
            let kind = if app.view.is_ranked(game) { "ranked" } else { "casual" };
            tr!(language, "terminal-title-game", kind = kind, id = game.setup().id.0)
        }),
        app.view
            .room
            .as_ref()
            .filter(|room| room.watching)
            .map(|_| tr!(language, "terminal-title-watching")),
        app.view.room.as_ref().and_then(watchers).map(|text| language.render(&text)),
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
            format!(" {} ", tr!(language, "terminal-reconnecting"))
                .fg(palette::RED)
                .bold()
                .reversed()
        }
        _ if app.view.is_waiting() => {
            format!(" {} ", tr!(language, "room-waits-for-database")).fg(palette::GOLD).reversed()
        }
        _ => format!(" {} ", widgets::shortened(app.view.me.as_str(), 14)).dim(),
    };
    frame.render_widget(Line::from(right).right_aligned(), area);
}

/// The players hear of those who want a seat, since they can make room.
fn watchers(room: &RoomView) -> Option<Text> {
    let wishes = narrate::seat_wishes(room.watchers).filter(|_| !room.watching);
    let watching = room.watchers.watching;
    wishes.or_else(|| (watching > 0).then(|| text!("terminal-watcher-count", count = watching)))
}

/// Over the title, where no player's text ever stands.
pub fn notice(app: &App, area: Rect, frame: &mut Frame) {
    let Some(text) = app.notices.on_show() else { return };
    let style = Style::new().fg(palette::GOLD).bold().reversed();
    let text = tr!(app.language(), "terminal-notice", text = text.as_str());
    for (line, row) in widgets::wrapped(&text, style, area.width).zip(area.rows()) {
        frame.render_widget(Clear, row);
        frame.render_widget(line.centered(), row);
    }
}

/// The line being typed with the latest news above it, or else that news, or else `otherwise`.
pub fn status(app: &App, otherwise: Line, area: Rect, frame: &mut Frame) {
    let flash = app.replay.as_ref().map_or(&app.display, |replay| &replay.display).flash.as_ref();
    let language = app.language();
    let line = match (&app.overlay, flash) {
        (Some(Overlay::Typing(prompt, typed)), _) => {
            if let Some((note, _)) = flash {
                draw_flash(note, language, Rect { y: area.y - 1, ..area }, frame);
            }
            let label = match prompt {
                Prompt::Chat => tr!(language, "terminal-prompt-chat"),
                Prompt::Join | Prompt::Watch => tr!(language, "terminal-prompt-code"),
                Prompt::Name => tr!(language, "terminal-prompt-name"),
                Prompt::Key => tr!(language, "terminal-prompt-key"),
            };
            let label = format!(" {label} ");
            let typed = widgets::tail(typed, usize::from(area.width) - label.width() - 1);
            let line = Line::from(vec![label.fg(palette::TEAL).bold(), typed.into()]);
            frame.set_cursor_position((area.x + line.width() as u16, area.y));
            line
        }
        (_, Some((note, _))) => {
            return draw_flash(note, language, area, frame);
        }
        _ => otherwise,
    };
    frame.render_widget(line, area);
}

/// News that is too long for `area` grows upwards from it.
fn draw_flash(news: &LogLine, language: Language, area: Rect, frame: &mut Frame) {
    let style = widgets::tone(news.tone).reversed();
    let text = language.render(&news.text);
    let lines: Vec<_> = widgets::wrapped(&text, style, area.width - 2).collect();
    for (line, y) in lines.into_iter().rev().zip((0..=area.y).rev()) {
        let row = Rect { y, ..area };
        frame.render_widget(Clear, row);
        frame.render_widget(format!(" {line} ").set_style(style), row);
    }
}

pub fn keys(app: &App, area: Rect, frame: &mut Frame) {
    let bindings = app.bindings();
    let render =
        |(key, action): (Text, &Text)| (app.language().render(&key), app.language().render(action));
    let mut hints: Vec<_> =
        bindings.iter().filter_map(|binding| binding.hint()).map(render).collect();
    loop {
        let spans = hints.iter().flat_map(|(key, action)| {
            [format!(" {key}").fg(palette::TEAL).bold(), format!(" {action} ").into()]
        });
        let line: Line = spans.collect();
        // The hints just before the help's are the least needed, and the help page has them.
        match hints.iter().position(|(key, _)| key == "?") {
            Some(help @ 1..) if line.width() > usize::from(area.width) + 1 => {
                _ = hints.remove(help - 1)
            }
            _ => return frame.render_widget(line, area),
        }
    }
}
