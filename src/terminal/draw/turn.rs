//! The panel for the turn: the dice, the moves to choose from, and what has just happened.

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table, Widget};

use super::game_view::GameView;
use super::{palette, widgets};
use crate::client::RoomView;
use crate::game::{Effect, Event, Game, Item, Mode, PlannedMove, Seat};
use crate::language::{Language, tr};
use crate::terminal::items;

const DIE_ROWS: u16 = 3;
const DIE_COLUMNS: u16 = 7;

pub fn draw(view: &GameView, area: Rect, buffer: &mut Buffer) {
    let area = Rect { x: area.x + 1, width: area.width - 1, ..area };
    let move_rows = view.moves.len() as u16;
    // With many moves, the dice give way. The first two moves show them anyway.
    let top_rows = if move_rows + DIE_ROWS <= area.height { DIE_ROWS } else { 1 };
    let gap = u16::from(move_rows + DIE_ROWS + 2 < area.height && move_rows > 0);
    let [top, moves, log] =
        Layout::vertical([Length(top_rows), Length(move_rows), Fill(1)]).spacing(gap).areas(area);

    let dice = if view.game.mode() == Mode::Tactics { 2 } else { 1 };
    let dice_columns = if top_rows == DIE_ROWS { dice * (DIE_COLUMNS + 1) } else { 0 };
    let [dice, headline] = Layout::horizontal([Length(dice_columns), Fill(1)]).areas(top);
    draw_dice(view, dice, buffer);
    widgets::lines(view.headline.iter().cloned(), headline, buffer);

    // If some do not fit, the last row names their keys.
    let fitting =
        if move_rows > moves.height { usize::from(moves.height) - 1 } else { view.moves.len() };
    let (listed, others) = view.moves.split_at(fitting);
    if let Some(last_row) = moves.rows().next_back().filter(|_| !others.is_empty()) {
        tr!(
            view.language,
            "terminal-more-moves",
            keys = others.iter().map(|(key, _)| key).join(" ")
        )
        .render(last_row, buffer);
    }
    let rows = listed.iter().map(|(key, planned)| move_row(*key, planned, view));
    Table::new(rows, [Length(3), Length(11), Length(3), Fill(1)])
        .column_spacing(0)
        .render(moves, buffer);
    widgets::log(view.display.log.iter(), view.language, log, buffer);
}

/// Whose turn it is and the time left, in lines of nine columns.
pub fn headline(
    room: Option<&RoomView>,
    game: &Game,
    me: Option<Seat>,
    seconds_left: Option<u64>,
    language: Language,
) -> Vec<Line<'static>> {
    let Some(seat) = game.turn() else {
        return vec![tr!(language, "terminal-headline-finished").bold().into()];
    };
    let style = widgets::face_style(widgets::face_of(room, game, seat));
    let (whose, what) = match (me == Some(seat), game.mode(), game.player(seat).resting) {
        (false, ..) => (
            Span::styled(widgets::shortened(game.setup().name(seat).as_str(), 9), style),
            tr!(language, "terminal-headline-to-move"),
        ),
        (true, rules, resting) => {
            let what = match (rules, resting) {
                (Mode::Tactics, _) => tr!(language, "terminal-headline-pick"),
                (Mode::Simple, false) => tr!(language, "terminal-headline-roll"),
                (Mode::Simple, true) => tr!(language, "terminal-headline-rest"),
            };
            (Span::styled(tr!(language, "terminal-headline-my-turn"), style.reversed()), what)
        }
    };
    let clock = seconds_left.map(|seconds| {
        let urgent = seconds <= 5 && me == Some(seat);
        let style = if urgent { Style::new().fg(palette::RED).bold() } else { Style::new().dim() };
        Line::styled(tr!(language, "terminal-headline-seconds", seconds = seconds), style)
    });
    [whose.into(), what.into()].into_iter().chain(clock).collect()
}

fn move_row(key: char, planned: &PlannedMove, view: &GameView) -> Row<'static> {
    let (game, choice, to) = (view.game, planned.step.choice, planned.step.to);
    let mut means = Line::from(format!("{:>2}", choice.steps).bold());
    if let Some(item) = choice.item {
        let name = tr!(view.language, "item-name", item = item.name());
        means.push_span(format!(" {}{name}", items::symbol(item)).fg(palette::GOLD));
    }
    let tile = format!(
        " {}",
        tr!(view.language, "terminal-tile", tile = <&str>::from(planned.step.fired))
    );
    let mut notes = Line::from(match planned.step.fired {
        _ if to == game.setup().board.finish() => {
            format!(" {}", tr!(view.language, "terminal-move-wins")).fg(palette::GOLD).bold()
        }
        Effect::Go => "".into(),
        Effect::Jump => tile.fg(palette::GREEN),
        Effect::Back => tile.fg(palette::RED),
        Effect::Skip => tile.fg(palette::BLUE),
    });
    let hits: Vec<_> = game
        .position_of(planned.step.seat)
        .hits(planned)
        .filter_map(|hit| hit_label(hit, view))
        .collect();
    let hits = match hits[..] {
        [(word, _, victim)] if planned.step.fired == Effect::Go => {
            tr!(view.language, "terminal-move-hit", hit = word, piece = victim.to_string())
        }
        _ => hits.iter().map(|(_, symbol, victim)| format!("{symbol}{victim}")).join(""),
    };
    notes.push_span(format!(" {hits}").fg(palette::RED).bold());
    Row::new([widgets::key_cap(format!(" {key} ")).into(), means, format!("→{to}").into(), notes])
}

/// What a hit does, as a word and as a symbol, and the letter of its victim.
fn hit_label(hit: Event, view: &GameView) -> Option<(&'static str, &'static str, char)> {
    let (word, symbol, victim) = match hit {
        Event::Caught { victim, .. } => ("catch", "×", victim),
        Event::Stunned { victim, .. } => ("stun", items::symbol(Item::Anvil), victim),
        Event::Blocked { victim, .. } => ("break", items::symbol(Item::Shield), victim),
        _ => return None,
    };
    Some((word, symbol, widgets::letter(view.face(victim))))
}

fn draw_dice(view: &GameView, area: Rect, buffer: &mut Buffer) {
    let Some(dice) = view.display.animation.dice else { return };
    let style = match dice.tumbles_left {
        0 => widgets::face_style(view.face(dice.roller)).reversed(),
        _ => Style::new().dim().reversed(),
    };
    for (index, pips) in (0..).zip(dice.faces()) {
        let rows = match pips {
            1 => ["       ", "   ●   ", "       "],
            2 => [" ●     ", "       ", "     ● "],
            3 => [" ●     ", "   ●   ", "     ● "],
            4 => [" ●   ● ", "       ", " ●   ● "],
            5 => [" ●   ● ", "   ●   ", " ●   ● "],
            _ => [" ●   ● "; 3],
        };
        let die = Rect { x: area.x + index * (DIE_COLUMNS + 1), width: DIE_COLUMNS, ..area };
        widgets::lines(rows.map(|row| Line::styled(row, style)), die.intersection(area), buffer);
    }
}
