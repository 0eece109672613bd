//! The lines above and below every screen: where you are, what just happened, which keys work.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{palette, widgets};
use crate::terminal::narrate;
use crate::terminal::state::{App, ConnectionState, MenuItem, Overlay, Prompt, Screen};

pub fn title(app: &App, area: Rect, frame: &mut Frame) {
    let game = app.replay.as_ref().map(|replay| &replay.shown).or(app.view.game());
    let game = game.filter(|_| !matches!(app.screen(), Screen::Lobby | Screen::Waiting));
    let facts = [
        app.view.room.as_ref().map(|room| format!("room {}", room.code)),
        game.map(|game| {
            format!(
                "{} game {}",
                if game.setup().ranked { "ranked" } else { "casual" },
                game.setup().id
            )
        }),
        app.view.room.as_ref().filter(|room| room.watching).map(|_| "watching".into()),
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
        _ => format!(" {} ", app.view.me).dim(),
    };
    frame.render_widget(Line::from(right).right_aligned(), area);
}

/// The line being typed, or else the latest news, or else `otherwise`.
pub fn status(app: &App, otherwise: Line, area: Rect, frame: &mut Frame) {
    let flash = app.replay.as_ref().map_or(&app.display, |replay| &replay.display).flash.as_ref();
    let line = match (&app.overlay, flash) {
        (Some(Overlay::Typing(prompt, typed)), _) => {
            let label = if *prompt == Prompt::Chat { " Say: " } else { " Room code: " };
            let typed = widgets::tail(typed, usize::from(area.width) - label.len() - 1);
            let line = Line::from(vec![label.fg(palette::TEAL).bold(), typed.into()]);
            frame.set_cursor_position((area.x + line.width() as u16, area.y));
            line
        }
        (_, Some((note, _))) => {
            Span::styled(format!(" {} ", note.text), widgets::tone(note.tone).reversed()).into()
        }
        _ => otherwise,
    };
    frame.render_widget(line, area);
}

pub fn keys(app: &App, area: Rect, frame: &mut Frame) {
    let keys = working_keys(app).into_iter().flat_map(|(key, action)| {
        [format!(" {key}").fg(palette::TEAL).bold(), format!(" {action} ").into()]
    });
    frame.render_widget(keys.collect::<Line>(), area);
}

type Keys = Vec<(&'static str, &'static str)>;

fn working_keys(app: &App) -> Keys {
    let mut keys = match (&app.overlay, app.screen()) {
        (Some(Overlay::Help), _) => return vec![("any key", "back")],
        (Some(Overlay::Asking(_)), _) => return vec![("y", "yes"), ("n", "no")],
        (Some(Overlay::Typing(..)), _) => return vec![("Enter", "send"), ("Esc", "cancel")],
        _ if app.menu.form.is_some() => {
            return vec![("↑↓", "pick"), ("←→", "change"), ("Enter", "create"), ("Esc", "back")];
        }
        (_, Screen::Lobby) => lobby_keys(app),
        (_, Screen::Replay) => {
            let action = match &app.replay {
                Some(replay) if replay.has_ended() => "again",
                Some(replay) if replay.is_paused() => "play",
                _ => "pause",
            };
            return vec![
                ("Space", action),
                ("←→", "step"),
                ("↑↓", "speed"),
                ("?", "help"),
                ("q", "close"),
            ];
        }
        _ if app.outcome.is_some() && app.view.is_host() => {
            vec![("r", "rematch"), ("w", "waiting room")]
        }
        _ if app.outcome.is_some() => vec![("w", "wait for a rematch")],
        (_, Screen::Waiting) if app.view.is_host() => {
            vec![("Space", "start"), ("b", "add bot"), ("↑↓", "pick"), ("k", "kick")]
        }
        (_, Screen::Game) => game_keys(app),
        _ => Vec::new(),
    };
    keys.extend(app.is_seated().then_some(("t", "chat")));
    keys.push(("?", "help"));
    keys.extend(app.view.room.as_ref().map(|_| ("Esc", "leave")));
    keys.push(("q", "quit"));
    keys
}

fn lobby_keys(app: &App) -> Keys {
    match (app.menu.row, app.menu.choice) {
        (None, MenuItem::QuickMatch | MenuItem::Create | MenuItem::Join | MenuItem::Watch) => {
            vec![("↑↓", "pick"), ("Enter", "go")]
        }
        (None, _) if app.lobby_rows() == 0 => vec![("↑↓", "pick")],
        (None, _) => vec![("↑↓", "pick"), ("Enter", "browse")],
        (_, MenuItem::Rooms) => {
            vec![("↑↓", "pick"), ("Enter", "join"), ("w", "watch"), ("←", "back")]
        }
        (_, MenuItem::Games) => vec![("↑↓", "pick"), ("Enter", "replay"), ("←", "back")],
        _ => vec![("↑↓", "scroll"), ("←", "back")],
    }
}

fn game_keys(app: &App) -> Keys {
    let (me, loot_panel) = (app.view.my_seat(), &app.display.loot_panel);
    let my_turn = app.view.is_my_turn();
    let has_loot = me.is_some() && !loot_panel.rows.is_empty();
    let keys = [
        (my_turn || app.is_away(), ("Space", if my_turn { "roll" } else { "return" })),
        (has_loot, ("1-9", "take")),
        (has_loot, ("↑↓", "pick")),
        (loot_panel.picked.is_some(), ("→", "take")),
    ];
    keys.into_iter().filter_map(|(works, key)| works.then_some(key)).collect()
}
