//! The rules on one screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::{palette, square, widgets};
use crate::game::{CATCH_SETBACK, Item, Mode, RuleSet, WINNER_BONUS};
use crate::terminal::{items, narrate};

pub fn draw(rules: RuleSet, area: Rect, buffer: &mut Buffer) {
    let topic = |title: &'static str, text: String| Line::from(vec![title.bold(), text.into()]);
    let (turn, catch, claim) = match rules.mode() {
        Mode::Simple => (
            "Take turns to roll.",
            "they start over, and loot drops.".into(),
            "★★★ is worth a lot for its weight.",
        ),
        Mode::Tactics => (
            "Move by one of two dice.",
            format!("they fall back {CATCH_SETBACK} and spill an item."),
            if rules.has_one_grab_a_round() {
                "Then you must move before you grab again."
            } else {
                "Then someone must move before you grab again."
            },
        ),
    };
    let mut lines = vec![
        topic("Race. ", format!("{turn} The first to the goal wins.")),
        Line::from(vec!["  ▲ jump  ".fg(palette::GREEN), "move the same distance again".into()]),
        Line::from(vec!["  ▼ back  ".fg(palette::RED), "return to where your move began".into()]),
        Line::from(vec!["  ~ skip  ".fg(palette::BLUE), "miss your next turn".into()]),
        Line::from(vec![
            "  $ chest ".fg(palette::GOLD),
            "drops loot when the first piece reaches or passes it".into(),
        ]),
    ];
    lines.extend(narrate::safe_squares(rules).map(|squares| {
        let (mark, word) = (square::safe_mark(), " safe  ".fg(palette::TEAL));
        Line::from(vec!["  ".into(), mark, word, format!("nobody is caught on {squares}").into()])
    }));
    lines.extend([
        format!("  Land on a rival to catch them: {catch}").into(),
        topic(
            "Grab. ",
            "Press 1 to 7 at any moment to take from a pile. The first gets it,".into(),
        ),
        format!("  if it fits in their bag. {claim}").into(),
    ]);
    lines.extend(Item::ALL.map(|item| {
        let (stats, text) = (rules.stats(item), items::text(item));
        let purpose = if rules.mode() == Mode::Tactics { text.use_in_full } else { "" };
        let figures = format!("{} kg {:>3} gold  ", stats.weight, stats.value);
        Line::from(vec![
            format!("  {} {:8}", text.symbol, item.name()).fg(palette::GOLD),
            figures.dim(),
            purpose.into(),
        ])
    }));
    lines.extend([
        topic(
            "Keep. ",
            format!("You get the value of your bag in gold, and {WINNER_BONUS} more for a win."),
        ),
        Line::from(if rules.mode() == Mode::Tactics {
            "Beside a move, ×B catches B, πB stuns B, and ◊B only breaks B's shield."
        } else {
            ""
        }),
        Line::from("s shows the standings, m mutes someone, Ctrl-C exits and keeps your seat.")
            .dim(),
    ]);
    Clear.render(area, buffer);
    let inside = widgets::dialog("How to play", (78, lines.len() as u16 + 2), area, buffer);
    widgets::lines(lines, inside, buffer);
}
