//! The rules on one screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::{palette, widgets};
use crate::game::{CATCH_SETBACK, Item, Mode, RuleSet, WINNER_BONUS};
use crate::terminal::items;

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
            "One grab a move. Spend it on your turn.",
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
        format!("  Land on a rival to catch them: {catch}").into(),
        topic("Grab. ", "Press a drop's digit at any moment. The fastest player gets it,".into()),
        format!("  if it fits in their bag. {claim}").into(),
    ];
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
        Line::from("In a room, s shows the standings, m mutes someone, and ↑↓→ reach any drop.")
            .dim(),
        Line::from("Ctrl-C exits at once and keeps your seat for when you return.").dim(),
    ]);
    Clear.render(area, buffer);
    let inside = widgets::dialog("How to play", (78, lines.len() as u16 + 2), area, buffer);
    widgets::lines(lines, inside, buffer);
}
