//! The result of a game.

use std::cmp::Reverse;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{palette, widgets};
use crate::game::{Game, Seat, WINNER_BONUS};
use crate::terminal::state::{App, GameResult, Tone};

const WIDTH: u16 = 76;

pub fn draw(app: &App, game: &Game, outcome: &GameResult, area: Rect, buffer: &mut Buffer) {
    let (setup, me) = (game.setup(), app.view.my_seat());
    let (banner, sentence) = match game.winner() {
        Some(seat) if me == Some(seat) => {
            ("YOU WIN", format!("You won the race, and {WINNER_BONUS} gold with it!"))
        }
        Some(seat) => (
            "FINISH",
            format!("{} won the race, and {WINNER_BONUS} gold with it.", setup.name(seat)),
        ),
        None => ("THE END", "Nobody won this game.".into()),
    };
    let colour = game.winner().map(widgets::seat_style).unwrap_or_default();
    let mut by_gold: Vec<_> = setup.seats().collect();
    by_gold.sort_by_key(|&seat| Reverse(game.score(seat).gold));
    let kept = if setup.ranked {
        "Ranked: gold and loot go to your stash."
    } else {
        "Casual game: nothing is kept."
    };

    let mut lines: Vec<_> = widgets::large(banner).map(|line| line.style(colour)).collect();
    lines.extend([Line::styled(sentence, colour).centered(), Line::default()]);
    lines.push(Line::from(format!("{:28}  at haul gold  Bag", "")).dim());
    lines.extend(by_gold.into_iter().map(|seat| row(game, seat, me)));
    lines.push(Line::default());
    let (mark, tone) = match outcome.fair {
        Some(true) => ("✓", Tone::Good),
        Some(false) => ("✗", Tone::Bad),
        None => ("?", Tone::Plain),
    };
    lines.extend(
        widgets::wrapped(
            &format!("{mark} {}", outcome.fairness),
            widgets::tone(tone).not_bold(),
            WIDTH,
        )
        .map(Line::centered),
    );
    lines.push(Line::from(kept).dim().centered());

    let height = lines.len() as u16;
    let area = area.centered(Length(WIDTH), Length(height + 4));
    let [table, chat] = Layout::vertical([Length(height), Fill(1)]).spacing(1).areas(area);
    widgets::lines(lines, table, buffer);
    widgets::log(app.display.log.iter().filter(|note| note.tone == Tone::Chat), chat, buffer);
}

fn row(game: &Game, seat: Seat, me: Option<Seat>) -> Line<'static> {
    let (score, player) = (game.score(seat), game.player(seat));
    let remark = if player.resigned {
        " (out)"
    } else if me == Some(seat) {
        " (you)"
    } else {
        ""
    };
    let name = widgets::column(game.setup().name(seat).as_str(), 22 - remark.len());
    let stacks = player.bag.stacks().map(|(item, quantity)| match quantity {
        1 => item.name().into(),
        _ => format!("{}×{quantity}", item.name()),
    });
    Line::from(vec![
        if game.winner() == Some(seat) { "★ ".fg(palette::GOLD) } else { "  ".into() },
        widgets::piece(seat, true),
        Span::styled(
            format!(" {}", widgets::column(&format!("{}{remark}", name.trim_end()), 22)),
            widgets::seat_style(seat),
        ),
        format!("{:>4}{:>5}", score.square, score.haul).into(),
        format!("{:>5}  ", score.gold).fg(palette::GOLD).bold(),
        widgets::column(&stacks.collect::<Vec<String>>().join(" "), 32).dim(),
    ])
}
