//! Drawing the full screen. It only reads the state.

mod bars;
mod game;
mod game_view;
mod help;
mod identity;
mod lobby;
mod loot;
mod overlay;
mod palette;
mod players;
mod qr;
mod result;
mod square;
mod track;
mod turn;
mod waiting;
mod widgets;

use std::time::Instant;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use self::game_view::GameView;
use super::narrate;
use super::state::{App, ConnectionState, Replay, Screen};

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
    let legend = draw_body(app, now, body, frame.buffer_mut());
    overlay::draw(app, body, frame.buffer_mut());
    bars::title(app, title, frame);
    bars::notice(app, area, frame);
    let caution = narrate::wait_for_seat(&app.view)
        .map(String::from)
        .or_else(|| narrate::countdown(&app.view, now))
        .or_else(|| narrate::caution(&app.view));
    let caution = caution.map(|caution| Line::from(caution).fg(palette::GOLD));
    let standing_note = caution.or(legend).unwrap_or_default();
    bars::status(app, standing_note.centered(), status, frame);
    bars::keys(app, keys, frame);
}

/// Returns the board's legend, if it needs one.
fn draw_body(app: &App, now: Instant, area: Rect, buffer: &mut Buffer) -> Option<Line<'static>> {
    let (room, me) = (app.view.room.as_ref(), app.view.my_seat());
    match (app.screen(), room, app.view.game(), &app.outcome, &app.replay) {
        (Screen::Replay, .., Some(replay)) => {
            let view = GameView {
                game: &replay.shown,
                display: &replay.display,
                me: None,
                room,
                muted: &app.view.muted,
                moves: Vec::new(),
                headline: replay_headline(replay),
            };
            return game::draw(&view, area, buffer);
        }
        (Screen::Game, _, Some(game), ..) => {
            let ends = room.and_then(|room| room.turn.as_ref()?.ends);
            let seconds_left =
                ends.map(|ends| ends.saturating_duration_since(now).as_secs_f64().ceil() as u64);
            let headline = match room {
                Some(_) if app.is_away() => {
                    vec![
                        "AWAY".fg(palette::RED).bold().reversed().into(),
                        "Space".into(),
                        "returns".into(),
                    ]
                }
                Some(room) if room.is_paused() => {
                    vec!["Paused:".bold().into(), "everyone".into(), "is away".into()]
                }
                _ => turn::headline(room, game, me, seconds_left),
            };
            let (display, muted, moves) = (&app.display, &app.view.muted, app.keyed_moves());
            return game::draw(
                &GameView { game, display, me, room, muted, moves, headline },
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
    None
}

fn replay_headline(replay: &Replay) -> Vec<Line<'static>> {
    let state = if replay.has_ended() {
        "The end"
    } else if replay.is_paused() {
        "Paused"
    } else {
        "Replay"
    };
    let place = format!("{} of {}", replay.shown.turns_taken(), replay.turns());
    vec![state.bold().reversed().into(), place.into(), format!("at {}×", replay.speed()).into()]
}
