//! The game screen, for playing, watching and replaying.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::game_view::GameView;
use super::track::Track;
use super::{palette, sidebar, widgets};
use crate::game::{Game, Seat};
use crate::terminal::state::DieShown;

const DIE_ROWS: u16 = 5;
const DIE_COLUMNS: u16 = 11;

/// Returns whether the squares are too small to explain themselves.
pub fn draw(view: GameView, area: Rect, buffer: &mut Buffer) -> bool {
    let [left, right] =
        Layout::horizontal([Fill(1), Length((area.width / 4).clamp(27, 38))]).areas(area);
    let log_rows = DIE_ROWS.max(left.height / 4);
    let track = Track::fitting(view.game, left.width - 1, left.height - log_rows);
    let gap = u16::from(track.height() + log_rows < left.height);
    let [board, below] =
        Layout::vertical([Length(track.height()), Fill(1)]).spacing(gap).areas(left);
    track.draw(view.game, &view.display.animation, board, buffer);
    sidebar::draw(&view, right, buffer);

    let [die, story] = Layout::horizontal([Length(DIE_COLUMNS), Fill(1)])
        .spacing(1)
        .horizontal_margin(1)
        .areas(below);
    draw_die(view.display.animation.die, Rect { height: DIE_ROWS.min(die.height), ..die }, buffer);
    let [headline, log] = Layout::vertical([Length(1), Fill(1)]).areas(story);
    view.headline.render(headline, buffer);
    widgets::log(view.display.log.iter(), log, buffer);
    track.needs_legend()
}

pub fn turn_headline<'a>(game: &'a Game, me: Option<Seat>, seconds_left: Option<u64>) -> Line<'a> {
    let Some(seat) = game.turn() else { return Line::from("The race is over.").bold() };
    let clock = seconds_left.map(|seconds| {
        let urgent = seconds <= 5 && me == Some(seat);
        Span::styled(
            format!(" {seconds}s"),
            if urgent { Style::new().fg(palette::RED).bold() } else { Style::new().dim() },
        )
    });
    let whose = match (me == Some(seat), game.player(seat).resting) {
        (true, false) => {
            Span::styled(" YOUR TURN: Space rolls ", widgets::seat_style(seat).reversed())
        }
        (true, true) => Span::styled(
            " YOUR TURN is skipped: press Space ",
            widgets::seat_style(seat).reversed(),
        ),
        (false, _) => Span::styled(
            format!("{}'s turn", widgets::shortened(game.setup().name(seat).as_str(), 24)),
            widgets::seat_style(seat),
        ),
    };
    [whose].into_iter().chain(clock).collect()
}

fn draw_die(die: Option<DieShown>, area: Rect, buffer: &mut Buffer) {
    let style = die
        .filter(|die| !die.tumbling)
        .map_or(Style::new().dim(), |die| widgets::seat_style(die.roller));
    let block = Block::bordered().border_type(BorderType::Rounded).style(style);
    let inside = block.inner(area);
    block.render(area, buffer);
    let rows = match die.map(|die| die.pips) {
        Some(1) => ["", "●", ""],
        Some(2) => ["●      ", "", "      ●"],
        Some(3) => ["●      ", "●", "      ●"],
        Some(4) => ["●     ●", "", "●     ●"],
        Some(5) => ["●     ●", "●", "●     ●"],
        Some(_) => ["●     ●"; 3],
        None => ["", "?", ""],
    };
    widgets::lines(rows.map(|row| Line::from(row).centered()), inside, buffer);
}
