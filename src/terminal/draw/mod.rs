//! Drawing the full screen. It only reads the state.

mod bars;
mod game;
mod game_view;
mod help;
mod lobby;
mod palette;
mod result;
mod sidebar;
mod track;
mod waiting;
mod widgets;

use std::time::Instant;

use itertools::Itertools;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use self::game_view::GameView;
use super::narrate;
use super::state::{App, ConnectionState, Overlay, Question, Replay, Screen};

const MIN_COLUMNS: u16 = 80;
const MIN_ROWS: u16 = 24;

pub fn fits(area: Rect) -> bool {
    area.width >= MIN_COLUMNS && area.height >= MIN_ROWS
}

pub fn app(frame: &mut Frame, app: &App, now: Instant) {
    let area = frame.area();
    if !fits(area) {
        let (width, height) = (area.width, area.height);
        let plea = format!(
            "This window is too small: {width}×{height}. lootrace needs {MIN_COLUMNS}×{MIN_ROWS}. Enlarge it, or press q to quit."
        );
        return widgets::lines(
            widgets::wrapped(&plea, Style::new(), width),
            area,
            frame.buffer_mut(),
        );
    }
    let [title, body, status, keys] =
        Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]).areas(area);
    let needs_legend = draw_body(app, now, body, frame.buffer_mut());
    match &app.overlay {
        Some(Overlay::Help) => help::draw(body, frame.buffer_mut()),
        Some(Overlay::Asking(question)) => ask(app, question, body, frame.buffer_mut()),
        _ => {}
    }
    bars::title(app, title, frame);
    let caution = narrate::caution(&app.view).map(|caution| Line::from(caution).fg(palette::GOLD));
    let standing_note = caution.or_else(|| needs_legend.then(track::legend)).unwrap_or_default();
    bars::status(app, standing_note.centered(), status, frame);
    bars::keys(app, keys, frame);
}

/// Returns whether the board needs its legend.
fn draw_body(app: &App, now: Instant, area: Rect, buffer: &mut Buffer) -> bool {
    let (room, me) = (app.view.room.as_ref(), app.view.my_seat());
    match (app.screen(), room, app.view.game(), &app.outcome, &app.replay) {
        (Screen::Replay, .., Some(replay)) => {
            let view = GameView {
                game: &replay.shown,
                display: &replay.display,
                me: None,
                room,
                headline: replay_headline(replay),
            };
            return game::draw(view, area, buffer);
        }
        (Screen::Game, _, Some(game), ..) => {
            let ends = room.and_then(|room| room.turn.as_ref()?.ends);
            let seconds_left =
                ends.map(|ends| ends.saturating_duration_since(now).as_secs_f64().ceil() as u64);
            let headline = match room {
                Some(_) if app.is_away() => {
                    " You are away: Space returns ".fg(palette::RED).bold().reversed().into()
                }
                Some(room) if room.stands_still() => "Paused: everyone is away".bold().into(),
                _ => game::turn_headline(game, me, seconds_left),
            };
            return game::draw(
                GameView { game, display: &app.display, me, room, headline },
                area,
                buffer,
            );
        }
        (Screen::Result, _, Some(game), Some(outcome), _) => {
            result::draw(app, game, outcome, area, buffer)
        }
        (_, Some(room), ..) => waiting::draw(app, room, area, buffer),
        // Until the server's first words are in, it is not known that this is the lobby.
        _ if app.connection == ConnectionState::None => {}
        _ => lobby::draw(app, area, buffer),
    }
    false
}

fn replay_headline(replay: &Replay) -> Line<'static> {
    let state = if replay.has_ended() {
        "The end"
    } else if replay.is_paused() {
        "Paused"
    } else {
        "Replay"
    };
    let place = format!(
        " turn {} of {} · speed {}×",
        replay.shown.turns_taken(),
        replay.turns(),
        replay.speed()
    );
    Line::from(vec![format!(" {state} ").bold().reversed(), place.into()])
}

fn ask(app: &App, question: &Question, area: Rect, buffer: &mut Buffer) {
    let cost = match (app.would_resign(), app.would_give_up_room(), app.has_company()) {
        (true, ..) => " You resign the game.",
        (_, true, true) => " Another player becomes the host.",
        (_, true, false) => " The room closes, and its code stops working.",
        _ => "",
    };
    let stops = if app.server_info.serves_others() {
        " Your server stops, for the others on it too."
    } else {
        ""
    };
    let text = match question {
        Question::Leave => format!("Leave the room?{cost}"),
        Question::Quit if !stops.is_empty() && !app.would_resign() => format!("Quit?{stops}"),
        Question::Quit => format!("Quit?{cost}{stops}"),
        Question::Suspend => "Suspend? Your server stands still until you type fg.".into(),
        Question::StartWithoutAbsentees => match &app.absentees()[..] {
            [] => "Everyone is back. Start?".into(),
            [one] => format!("{one} is away, and would lose the seat. Start anyway?"),
            all => format!(
                "{} are away, and would lose their seats. Start anyway?",
                all.iter().join(", ")
            ),
        },
        Question::AnotherGame => format!("{} Find another game?", narrate::LEFT_ALONE),
        Question::Kick(name) => {
            format!(
                "Kick {name}? They lose their seat, but could join again as a new player with the code."
            )
        }
    };
    let mut lines: Vec<_> = widgets::wrapped(&text, Style::new().bold(), 46).collect();
    lines.extend([
        Line::default(),
        Line::from(vec![
            "y".fg(palette::TEAL).bold(),
            " yes    ".into(),
            "n".fg(palette::TEAL).bold(),
            " no".into(),
        ]),
    ]);
    let inside = widgets::dialog("Are you sure?", (50, lines.len() as u16 + 2), area, buffer);
    widgets::lines(lines.into_iter().map(Line::centered), inside, buffer);
}
