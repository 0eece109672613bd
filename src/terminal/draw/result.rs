//! The result of a game.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};
use unicode_width::UnicodeWidthStr;

use super::palette;
use super::widgets::{self, figure};
use crate::game::{Game, Mode, Seat, WINNER_BONUS};
use crate::language::{Text, text, tr};
use crate::terminal::narrate;
use crate::terminal::state::{App, GameResult, Tone};

const WIDTH: u16 = 76;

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

    let banner = Span::styled(format!("  ★  {banner}  ★  "), colour.bold().reversed());
    let lines =
        [Line::from(banner).centered(), Line::styled(sentence, colour).centered(), Line::default()];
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

    let heights = [lines.len(), setup.names.len() + 2, notes.len(), 3].map(|rows| rows as u16);
    let area = area.centered(Length(WIDTH), Length(heights.iter().sum()));
    let [top, middle, bottom, chat] =
        Layout::vertical([Length(heights[0]), Length(heights[1]), Length(heights[2]), Fill(1)])
            .areas(area);
    widgets::lines(lines, top, buffer);
    widgets::table(table, None, middle, buffer);
    widgets::lines(notes.into_iter().map(Line::centered), bottom, buffer);
    widgets::log(app.display.chat(&app.view.muted), language, chat, buffer);
}

/// What the game did to the player's stash, rating or record.
fn what_counts(app: &App, game: &Game) -> Text {
    let view = &app.view;
    let is_solo = game.mode() == Mode::Tactics && !view.has_company();
    if let Some(reason) = view.casual {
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
        String::new()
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
