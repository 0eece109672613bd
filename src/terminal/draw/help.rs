//! The rules on one screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::{palette, square, widgets};
use crate::game::{CATCH_SETBACK, Item, Mode, RuleSet, WINNER_BONUS};
use crate::language::{Language, Text, text, tr};
use crate::terminal::{items, narrate};

const WIDTH: u16 = 78;

pub fn draw(rules: RuleSet, language: Language, area: Rect, buffer: &mut Buffer) {
    let (mode, is_tactics) = (rules.mode().word(), rules.mode() == Mode::Tactics);
    let mut lines = topic(
        text!("terminal-help-race-title"),
        text!("terminal-help-race", mode = mode),
        language,
    );
    let entry = |mark: Span<'static>, word: String, text: String| {
        let word = Span::styled(format!(" {}", widgets::padded(&word, 6)), mark.style.not_bold());
        Line::from(vec!["  ".into(), mark, word, text.into()])
    };
    lines.extend(square::special_tiles().map(|(mark, tile)| {
        entry(
            mark,
            tr!(language, "terminal-tile", tile = tile),
            tr!(language, "terminal-help-tile", tile = tile),
        )
    }));
    lines.extend(narrate::last_safe_square(rules).map(|last| {
        entry(
            square::safe_mark(),
            tr!(language, "terminal-help-safe-title"),
            tr!(language, "terminal-help-safe", last = last),
        )
    }));
    let (catch, grab) = match rules.mode() {
        Mode::Simple => (text!("terminal-help-catch-simple"), text!("terminal-help-grab-simple")),
        Mode::Tactics => (
            text!("terminal-help-catch", squares = CATCH_SETBACK),
            if rules.has_one_grab_a_round() {
                text!("terminal-help-grab-round")
            } else {
                text!("terminal-help-grab-move")
            },
        ),
    };
    lines.push(format!("  {}", language.render(&catch)).into());
    lines.extend(topic(
        text!("terminal-help-grab-title"),
        text!("terminal-help-grab").then([grab]),
        language,
    ));
    lines.extend(Item::ALL.map(|item| item_line(item, rules, language)));
    lines.extend(topic(
        text!("terminal-help-keep-title"),
        text!("terminal-help-keep", gold = WINNER_BONUS),
        language,
    ));
    let (stun, block) = (items::symbol(Item::Anvil), items::symbol(Item::Shield));
    let hits = tr!(language, "terminal-help-hits", catch = "×", stun = stun, block = block);
    lines.push(if is_tactics { hits.into() } else { Line::default() });
    lines.push(tr!(language, "terminal-help-keys").dim().into());
    Clear.render(area, buffer);
    let inside = widgets::dialog(
        &tr!(language, "title-help"),
        (WIDTH, lines.len() as u16 + 2),
        area,
        buffer,
    );
    widgets::lines(lines, inside, buffer);
}

/// A paragraph that begins with its title, and hangs from it.
fn topic(title: Text, text: Text, language: Language) -> Vec<Line<'static>> {
    let (title, text) = (language.render(&title) + " ", language.render(&text));
    let options = textwrap::Options::new(usize::from(WIDTH) - 4)
        .initial_indent(&title)
        .subsequent_indent("  ");
    let styled = |line: &str| match line.strip_prefix(&title) {
        Some(rest) => Line::from(vec![title.clone().bold(), rest.to_owned().into()]),
        None => line.to_owned().into(),
    };
    textwrap::wrap(&text, options).iter().map(|line| styled(line)).collect()
}

fn item_line(item: Item, rules: RuleSet, language: Language) -> Line<'static> {
    let (stats, name) = (rules.stats(item), tr!(language, "item-name", item = item.name()));
    let weight = tr!(language, "count-kilograms", weight = stats.weight);
    let gold = tr!(language, "count-gold", gold = format!("{:>3}", stats.value));
    let purpose =
        (rules.mode() == Mode::Tactics).then(|| tr!(language, "item-use", item = item.name()));
    Line::from(vec![
        format!("  {} {}", items::symbol(item), widgets::padded(&name, 8)).fg(palette::GOLD),
        format!("{weight} {gold}  ").dim(),
        purpose.unwrap_or_default().into(),
    ])
}
