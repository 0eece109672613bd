//! The result of a game.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};
use unicode_width::UnicodeWidthStr;

use super::widgets::{self, figure};
use super::{palette, podium};
use crate::client::DailyTry;
use crate::game::{Game, Mode, Seat, WINNER_BONUS};
use crate::language::{Text, text, tr};
use crate::terminal::narrate;
use crate::terminal::state::{App, GameResult, Tone};

const WIDTH: u16 = 78;
const CHAT_ROWS: u16 = 2;

pub fn draw(app: &App, game: &Game, outcome: &GameResult, area: Rect, buffer: &mut Buffer) {
    let (setup, me) = (game.setup(), app.view.my_seat());
    let language = app.language();
    let is_mine = me.is_some() && me == game.winner();
    let sentence =
        match (game.winner().map(|seat| setup.name(seat)), narrate::reader(is_mine, false)) {
            (Some(name), me) if app.view.casual.is_some() => {
                tr!(language, "terminal-won-race", name = name, me = me)
            }
            (Some(name), me) => tr!(
                language,
                "terminal-won-race-and-gold",
                name = name,
                me = me,
                gold = WINNER_BONUS
            ),
            (None, _) => tr!(language, "terminal-nobody-won"),
        };
    let banner = if is_mine {
        tr!(language, "terminal-banner-won")
    } else {
        tr!(language, "terminal-banner-lost")
    };
    let winner = game.winner().map(|seat| widgets::face_of(app.view.room.as_ref(), game, seat));
    let colour = winner.map(widgets::face_style).unwrap_or_default();

    let room = app.view.room.as_ref();
    let champion = narrate::champion(&app.view).map(|champion| language.render(&champion));
    let podium_rows = if champion.is_some() { podium::ROWS } else { 0 };
    let banner =
        Span::styled(format!("  ★  {}  ★  ", champion.unwrap_or(banner)), colour.bold().reversed());
    let lines = [Line::from(banner).centered(), Line::styled(sentence, colour).centered()];
    let header = Row::new([
        "".into(),
        figure(tr!(language, "terminal-column-square")),
        figure(tr!(language, "terminal-column-gold")),
        format!(" {}", tr!(language, "terminal-column-tally")).into(),
    ])
    .dim();
    let rows = game.places().into_iter().map(|(seat, place)| row(app, game, seat, place));
    let table =
        Table::new(rows, [Length(27), Length(6), Length(5), Length(19), Fill(1)]).header(header);
    let (mark, tone) = match outcome.fair {
        Some(true) => ("✓", Tone::Good),
        Some(false) => ("✗", Tone::Bad),
        None => ("?", Tone::Plain),
    };
    let verdict = format!("{mark} {}", language.render(&outcome.fairness));
    let mut notes: Vec<_> =
        widgets::wrapped(&verdict, widgets::tone(tone).not_bold(), WIDTH).collect();
    notes.extend(widgets::wrapped(
        &language.render(&what_counts(app, game)),
        Style::new().dim(),
        WIDTH,
    ));
    let wins = room.and_then(|room| room.rules.as_ref()?.options.wins.flatten());
    notes.extend(wins.map(|wins| match podium_rows {
        0 => tr!(language, "rule-wins", wins = wins).into(),
        _ => tr!(language, "match-next").into(),
    }));
    let latecomers = app
        .view
        .room
        .iter()
        .flat_map(|room| &room.occupants)
        .filter(|one| setup.seat_of(&one.name).is_none());
    let latecomers: Vec<_> = latecomers
        .map(|one| {
            if one.ready {
                text!("terminal-ready-name", name = &one.name)
            } else {
                Text::from(&one.name)
            }
        })
        .collect();
    if !latecomers.is_empty() {
        notes.push(tr!(language, "terminal-also-next", names = Text::List(latecomers)).into());
    }

    let review = review_lines(app);
    let heights =
        [lines.len(), podium_rows.into(), setup.names.len() + 1, review.len(), notes.len()]
            .map(|rows| rows as u16);
    let parts = heights.iter().filter(|&&rows| rows > 0).count() as u16;
    let gap = u16::from(heights.iter().sum::<u16>() + parts + CHAT_ROWS <= area.height);
    let heights = heights.map(|rows| if rows > 0 { rows + gap } else { 0 });
    let area = area.centered(Length(WIDTH), Length(heights.iter().sum::<u16>() + CHAT_ROWS));
    let [top, steps, places, why, bottom, chat] =
        Layout::vertical(heights.map(Length).into_iter().chain([Fill(1)])).areas(area);
    widgets::lines(lines, top, buffer);
    if let Some(room) = room.filter(|_| podium_rows > 0) {
        podium::draw(
            room,
            language,
            Rect { height: podium_rows.min(steps.height), ..steps },
            buffer,
        );
    }
    widgets::table(table, None, places, buffer);
    widgets::lines(review, why, buffer);
    widgets::lines(notes.into_iter().map(Line::centered), bottom, buffer);
    widgets::log(app.display.chat(&app.view.muted), language, chat, buffer);
}

/// What decided the game, each sentence with the key that shows it on the board.
fn review_lines(app: &App) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (key, (sentence, event)) in (1..).zip(app.review_summary()) {
        let mut key = event.map(|_| widgets::key_cap(format!(" {key} ")));
        for line in widgets::wrapped(&app.language().render(&sentence), Style::new(), WIDTH - 4) {
            lines.push(Line::from(vec![
                key.take().unwrap_or("   ".into()),
                format!(" {line}").into(),
            ]));
        }
    }
    lines
}

/// What the game did to the player's stash, rating or record.
fn what_counts(app: &App, game: &Game) -> Text {
    let view = &app.view;
    let is_solo = game.mode() == Mode::Tactics && !view.has_company();
    if let Some(this_try) = DailyTry::of(view) {
        narrate::daily::result(&this_try, app.preferences.record.daily.as_ref())
    } else if let Some(reason) = view.casual {
        reason.sentence()
    } else if let Some(own) = view.lobby.rank.as_ref().filter(|_| view.is_rated()) {
        narrate::rank(Some(own)).then([text!("terminal-loot-in-stash")])
    } else if view.is_ranked(game) && view.my_seat().is_some() {
        text!("terminal-all-in-stash")
    } else if view.is_ranked(game) {
        text!("result-ranked")
    } else if let Some(level) = view.bot_level().filter(|_| is_solo) {
        text!("terminal-bots-are", level = level.word())
            .then([narrate::record(&app.preferences.record)])
    } else {
        text!("casual-because", reason = "other")
    }
}

fn row(app: &App, game: &Game, seat: Seat, place: usize) -> Row<'static> {
    let occupant = app.view.room.as_ref().and_then(|room| room.occupant(game.setup().name(seat)));
    let face = widgets::face_of(app.view.room.as_ref(), game, seat);
    let (score, player) = (game.score(seat), game.player(seat));
    let language = app.language();
    let remark = if player.resigned {
        format!(" ({})", tr!(language, "terminal-remark-out"))
    } else if app.view.my_seat() == Some(seat) {
        format!(" ({})", tr!(language, "remark-you"))
    } else {
        let level =
            app.view.room.as_ref().and_then(|room| narrate::level(room, game.setup().name(seat)));
        level.map(|level| format!(" ({})", language.render(&level))).unwrap_or_default()
    };
    let name = widgets::shortened(
        game.setup().name(seat).as_str(),
        20usize.saturating_sub(remark.width()),
    );
    let who = Line::from(vec![
        if game.winner() == Some(seat) {
            "1. ".fg(palette::GOLD).bold()
        } else {
            format!("{place}. ").into()
        },
        widgets::piece(face, true),
        Span::styled(format!(" {name}{remark}"), widgets::face_style(face)),
    ]);
    let tally = occupant
        .map(|one| format!(" {}", language.render(&narrate::tally(one.tally))))
        .unwrap_or_default();
    let ready = occupant
        .filter(|one| one.ready)
        .map(|_| format!("✓ {}", tr!(language, "terminal-remark-ready")));
    Row::new([
        who.into(),
        figure(score.square),
        figure(score.gold).fg(palette::GOLD),
        tally.into(),
        ready.unwrap_or_default().fg(palette::GREEN).into(),
    ])
}
