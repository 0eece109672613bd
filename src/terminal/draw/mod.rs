//! Drawing the full screen. It only reads the state.

mod bars;
mod game;
mod game_view;
mod help;
mod identity;
mod lobby;
mod lobby_table;
mod loot;
mod narrow;
mod overlay;
mod palette;
mod players;
mod podium;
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
use crate::language::{Language, tr};

const MIN_COLUMNS: u16 = 80;
const MIN_ROWS: u16 = 24;

pub fn fits(area: Rect) -> bool {
    area.width >= MIN_COLUMNS && area.height >= MIN_ROWS
}

pub fn app(frame: &mut Frame, app: &App, now: Instant) {
    let (area, language) = (frame.area(), app.language());
    if fits(area) {
        draw_screen(frame, app, now);
    } else {
        let (width, height) = (area.width, area.height);
        let plea = tr!(
            language,
            "terminal-too-small",
            width = width,
            height = height,
            columns = MIN_COLUMNS,
            rows = MIN_ROWS
        );
        widgets::lines(widgets::wrapped(&plea, Style::new(), width), area, frame.buffer_mut());
    }
    if narrow::is_needed(language) {
        narrow::replace_ambiguous(frame.buffer_mut());
    }
}

fn draw_screen(frame: &mut Frame, app: &App, now: Instant) {
    let area = frame.area();
    let [title, body, status, keys] =
        Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]).areas(area);
    let legend = draw_body(app, now, body, frame.buffer_mut());
    overlay::draw(app, body, frame.buffer_mut());
    bars::title(app, title, frame);
    bars::notice(app, area, frame);
    let caution = narrate::wait_for_seat(&app.view)
        .or_else(|| narrate::countdown(&app.view, now))
        .or_else(|| narrate::caution(&app.view));
    let caution =
        caution.map(|caution| Line::from(app.language().render(&caution)).fg(palette::GOLD));
    let standing_note = caution.or(legend).unwrap_or_default();
    bars::status(app, standing_note.centered(), status, frame);
    bars::keys(app, keys, frame);
}

/// Returns the board's legend, if it needs one.
fn draw_body(app: &App, now: Instant, area: Rect, buffer: &mut Buffer) -> Option<Line<'static>> {
    let (room, me, language) = (app.view.room.as_ref(), app.view.my_seat(), app.language());
    match (app.screen(), room, app.view.game(), &app.outcome, &app.replay) {
        (Screen::Replay, .., Some(replay)) => {
            let view = GameView {
                game: &replay.shown,
                display: &replay.display,
                me: None,
                room,
                muted: &app.view.muted,
                moves: replay.choices(),
                headline: replay_headline(replay, language),
                language,
            };
            let legend = game::draw(&view, area, buffer);
            let verdict =
                replay.next_move().map(|next| language.render(&narrate::review::verdict(next)));
            return verdict.map(|verdict| verdict.fg(palette::GOLD).bold().into()).or(legend);
        }
        (Screen::Game, _, Some(game), ..) => {
            let ends = room.and_then(|room| room.turn.as_ref()?.ends);
            let seconds_left = ends.map(|ends| {
                ends.saturating_duration_since(app.view.clock(now)).as_secs_f64().ceil() as u64
            });
            let headline = match room {
                Some(_) if app.is_away() => {
                    vec![
                        tr!(language, "terminal-headline-away")
                            .fg(palette::RED)
                            .bold()
                            .reversed()
                            .into(),
                        "Space".into(),
                        tr!(language, "terminal-headline-returns").into(),
                    ]
                }
                Some(room) if room.is_paused() => {
                    let cause = tr!(language, "terminal-headline-all-away");
                    let paused = tr!(language, "terminal-headline-paused").bold().into();
                    [paused].into_iter().chain(widgets::wrapped(&cause, Style::new(), 9)).collect()
                }
                _ => turn::headline(room, game, me, seconds_left, language),
            };
            let (display, muted, moves) = (&app.display, &app.view.muted, app.keyed_moves());
            return game::draw(
                &GameView { game, display, me, room, muted, moves, headline, language },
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

fn replay_headline(replay: &Replay, language: Language) -> Vec<Line<'static>> {
    let state = if replay.has_ended() {
        tr!(language, "terminal-headline-end")
    } else if replay.is_paused() {
        tr!(language, "terminal-headline-paused")
    } else {
        tr!(language, "title-replay")
    };
    let place = tr!(
        language,
        "terminal-headline-place",
        turn = replay.shown.turns_taken(),
        turns = replay.turns()
    );
    let speed = tr!(language, "terminal-headline-speed", speed = replay.speed().to_string());
    vec![state.bold().reversed().into(), place.into(), speed.into()]
}
