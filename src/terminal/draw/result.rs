//! The result of a game.

use std::cmp::Reverse;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};

use super::palette;
use super::widgets::{self, figure};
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
        "Your gold and loot have been added to your stash."
    } else {
        "This was a casual game, so it does not count for the standings."
    };

    let mut lines: Vec<_> = widgets::large(banner).map(|line| line.style(colour)).collect();
    lines.extend([Line::styled(sentence, colour).centered(), Line::default()]);
    let header = Row::new(["".into(), figure("square"), figure("gold"), " bag".into()]).dim();
    let rows = by_gold.into_iter().map(|seat| row(game, seat, me));
    let table = Table::new(rows, [Length(28), Length(6), Length(5), Fill(1)]).header(header);
    let (mark, tone) = match outcome.fair {
        Some(true) => ("✓", Tone::Good),
        Some(false) => ("✗", Tone::Bad),
        None => ("?", Tone::Plain),
    };
    let verdict = format!("{mark} {}", outcome.fairness);
    let mut notes: Vec<_> =
        widgets::wrapped(&verdict, widgets::tone(tone).not_bold(), WIDTH).collect();
    notes.push(Line::from(kept).dim());

    let heights = [lines.len(), setup.names.len() + 2, notes.len() + 1, 3].map(|rows| rows as u16);
    let area = area.centered(Length(WIDTH), Length(heights.iter().sum()));
    let [top, middle, bottom, chat] = Layout::vertical(heights.map(Length)).areas(area);
    widgets::lines(lines, top, buffer);
    widgets::table(table, None, middle, buffer);
    widgets::lines(notes.into_iter().map(Line::centered), bottom, buffer);
    widgets::log(app.display.log.iter().filter(|note| note.tone == Tone::Chat), chat, buffer);
}

fn row(game: &Game, seat: Seat, me: Option<Seat>) -> Row<'static> {
    let (score, player) = (game.score(seat), game.player(seat));
    let remark = if player.resigned {
        " (out)"
    } else if me == Some(seat) {
        " (you)"
    } else {
        ""
    };
    let name = widgets::shortened(game.setup().name(seat).as_str(), 22 - remark.len());
    let stacks = player.bag.stacks().map(|(item, quantity)| match quantity {
        1 => item.name().into(),
        _ => format!("{}×{quantity}", item.name()),
    });
    let who = Line::from(vec![
        if game.winner() == Some(seat) { "★ ".fg(palette::GOLD) } else { "  ".into() },
        widgets::piece(seat, true),
        Span::styled(format!(" {name}{remark}"), widgets::seat_style(seat)),
    ]);
    let bag = format!(" {}", stacks.collect::<Vec<String>>().join(" "));
    Row::new([
        who.into(),
        figure(score.square),
        figure(score.gold).fg(palette::GOLD).bold(),
        bag.dim().into(),
    ])
}
