//! The rules on one screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::{palette, widgets};
use crate::game::{Item, RuleSet, WINNER_BONUS};

pub fn draw(area: Rect, buffer: &mut Buffer) {
    let figures = |label: &str, figure: fn(Item) -> String| {
        Line::from(format!(
            "  {label:7}{}",
            Item::ALL.map(|item| format!("{:>8}", figure(item))).concat()
        ))
    };
    let lines = [
        Line::from(vec![
            "Race. ".bold(),
            format!("Take turns to roll. The first to the goal wins {WINNER_BONUS} gold.").into(),
        ]),
        Line::from(vec!["  ▲ jump   ".fg(palette::GREEN), "move on by the same die again".into()]),
        Line::from(vec!["  ▼ back   ".fg(palette::RED), "return to where your move began".into()]),
        Line::from(vec!["  z skip   ".fg(palette::BLUE), "miss your next turn".into()]),
        Line::from(vec![
            "  $ chest  ".fg(palette::GOLD),
            "drops loot when the first piece reaches or passes it".into(),
        ]),
        "  Land on a rival to catch them: they start over, and loot drops.".into(),
        Line::default(),
        Line::from(vec![
            "Grab. ".bold(),
            "Press a drop's digit at any moment, whoever's turn it is.".into(),
        ]),
        "  The fastest player gets it, if it fits in their bag. You cannot take".into(),
"  anything out again. ★★★ is worth a lot for its weight, and ★ is not.".into(),
        Line::default(),
        figures("", |item| item.name().into()).fg(palette::GOLD),
        figures("weight", |item| RuleSet::Simple.stats(item).weight.to_string()),
        figures("value", |item| RuleSet::Simple.stats(item).value.to_string()),
        Line::default(),
        Line::from(vec![
            "Keep. ".bold(),
            "You get the value of your bag in gold, win or lose. It counts for".into(),
        ]),
        "  the standings if two or more people play on the default board.".into(),
        Line::default(),
        Line::from("Ctrl-C exits at once and keeps your seat for when you return.").dim(),
    ];
    Clear.render(area, buffer);
    let inside = widgets::dialog("How to play", (76, lines.len() as u16 + 2), area, buffer);
    widgets::lines(lines, inside, buffer);
}
