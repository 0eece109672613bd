//! The result of a game.

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};

use super::palette;
use super::widgets::{self, figure};
use crate::game::{Game, Mode, Seat, WINNER_BONUS};
use crate::terminal::narrate;
use crate::terminal::state::{App, GameResult, Tone};

const WIDTH: u16 = 76;

pub fn draw(app: &App, game: &Game, outcome: &GameResult, area: Rect, buffer: &mut Buffer) {
    let (setup, me) = (game.setup(), app.view.my_seat());
    let prize = match app.view.casual {
        Some(_) => String::new(),
        None => format!(", and {WINNER_BONUS} gold with it"),
    };
    let (banner, sentence) = match game.winner() {
        Some(seat) if me == Some(seat) => ("YOU WIN", format!("You won the race{prize}!")),
        Some(seat) => ("FINISH", format!("{} won the race{prize}.", setup.name(seat))),
        None => ("THE END", "Nobody won this game.".into()),
    };
    let winner = game.winner().map(|seat| widgets::face_of(app.view.room.as_ref(), game, seat));
    let colour = winner.map(widgets::face_style).unwrap_or_default();

    let mut lines: Vec<_> = widgets::large(banner).map(|line| line.style(colour)).collect();
    lines.extend([Line::styled(sentence, colour).centered(), Line::default()]);
    let header =
        Row::new(["".into(), figure("square"), figure("gold"), " tally".into(), "".into()]).dim();
    let rows = game.places().into_iter().map(|(seat, place)| row(app, game, seat, place));
    let table =
        Table::new(rows, [Length(27), Length(6), Length(5), Length(19), Fill(1)]).header(header);
    let (mark, tone) = match outcome.fair {
        Some(true) => ("✓", Tone::Good),
        Some(false) => ("✗", Tone::Bad),
        None => ("?", Tone::Plain),
    };
    let verdict = format!("{mark} {}", outcome.fairness);
    let mut notes: Vec<_> =
        widgets::wrapped(&verdict, widgets::tone(tone).not_bold(), WIDTH).collect();
    notes.extend(widgets::wrapped(&what_counts(app, game), Style::new().dim(), WIDTH));
    let latecomers = app
        .view
        .room
        .iter()
        .flat_map(|room| &room.occupants)
        .filter(|one| setup.seat_of(&one.name).is_none());
    let latecomers = latecomers
        .map(|one| format!("{}{}", one.name, if one.ready { " (ready)" } else { "" }))
        .join(", ");
    if !latecomers.is_empty() {
        notes.push(Line::from(format!("Also in the next game: {latecomers}")));
    }

    let heights = [lines.len(), setup.names.len() + 2, notes.len(), 3].map(|rows| rows as u16);
    let area = area.centered(Length(WIDTH), Length(heights.iter().sum()));
    let [top, middle, bottom, chat] =
        Layout::vertical([Length(heights[0]), Length(heights[1]), Length(heights[2]), Fill(1)])
            .areas(area);
    widgets::lines(lines, top, buffer);
    widgets::table(table, None, middle, buffer);
    widgets::lines(notes.into_iter().map(Line::centered), bottom, buffer);
    widgets::log(app.display.chat(&app.view.muted), chat, buffer);
}

/// What the game did to the player's stash, rating or record.
fn what_counts(app: &App, game: &Game) -> String {
    let view = &app.view;
    let is_solo = game.mode() == Mode::Tactics && !view.has_company();
    if let Some(reason) = view.casual {
        reason.sentence().into()
    } else if let Some(own) = view.lobby.rank.as_ref().filter(|_| view.is_rated()) {
        format!("{} Your loot is in your stash.", narrate::rank(Some(own)))
    } else if view.is_ranked(game) && view.my_seat().is_some() {
        "Your gold and loot have been added to your stash.".into()
    } else if view.is_ranked(game) {
        "This game counts for the standings.".into()
    } else if let Some(level) = view.bot_level().filter(|_| is_solo) {
        format!("The bots are {}. {}", level.word(), narrate::record(&app.preferences.record))
    } else {
        "This was a casual game, so it does not count for the standings.".into()
    }
}

fn row(app: &App, game: &Game, seat: Seat, place: usize) -> Row<'static> {
    let occupant = app.view.room.as_ref().and_then(|room| room.occupant(game.setup().name(seat)));
    let face = widgets::face_of(app.view.room.as_ref(), game, seat);
    let (score, player) = (game.score(seat), game.player(seat));
    let remark = if player.resigned {
        " (out)"
    } else if app.view.my_seat() == Some(seat) {
        " (you)"
    } else {
        ""
    };
    let name = widgets::shortened(game.setup().name(seat).as_str(), 20 - remark.len());
    let who = Line::from(vec![
        if game.winner() == Some(seat) {
            "1. ".fg(palette::GOLD).bold()
        } else {
            format!("{place}. ").into()
        },
        widgets::piece(face, true),
        Span::styled(format!(" {name}{remark}"), widgets::face_style(face)),
    ]);
    let tally = occupant.map(|one| format!(" {}", narrate::tally(one.tally))).unwrap_or_default();
    let ready = if occupant.is_some_and(|one| one.ready) { "✓ ready" } else { "" };
    Row::new([
        who.into(),
        figure(score.square),
        figure(score.gold).fg(palette::GOLD),
        tally.into(),
        ready.fg(palette::GREEN).into(),
    ])
}
