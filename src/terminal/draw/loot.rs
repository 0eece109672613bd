//! The panel of loot: a pile for each item, always in the same place and with the same key.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Row, Table};

use super::game_view::GameView;
use super::palette;
use super::widgets::{self, figure};
use crate::game::{ClaimTarget, Grade, Item, LootDrop, Mode, RuleSet};
use crate::language::{Language, text, tr};
use crate::terminal::{items, narrate};

pub fn draw(view: &GameView, area: Rect, buffer: &mut Buffer) {
    let [piles, notes] = Layout::vertical([Length(1 + Item::COUNT as u16), Fill(1)]).areas(area);
    let language = view.language;
    let last_column = match view.game.mode() {
        Mode::Tactics => tr!(language, "terminal-column-use"),
        Mode::Simple => tr!(language, "terminal-column-gold"),
    };
    let header = Row::new([
        tr!(language, "title-loot").bold().into(),
        "".into(),
        figure(tr!(language, "terminal-column-weight")).dim(),
        format!(" {last_column}").dim().into(),
    ]);
    let rows = (1..).zip(Item::ALL).map(|(key, item)| pile_row(view, key, item));
    let table = Table::new(rows, [Length(12), Length(3), Length(2), Fill(1)]);
    widgets::table(table.header(header).column_spacing(0), None, piles, buffer);

    let Some(me) = view.me else { return };
    let colour =
        if view.game.may_claim(me) && !view.awaits_turn() { palette::GREEN } else { palette::RED };
    let grab = narrate::grab(view.game, me)
        .map(|grab| if view.awaits_turn() { text!("daily-grab-on-turn") } else { grab })
        .map(|grab| format!(" {}", language.render(&grab)).fg(colour).bold());
    let hint = view
        .game
        .loot()
        .all()
        .is_empty()
        .then(|| format!(" {}", tr!(language, "terminal-loot-here")).dim());
    widgets::lines(grab.into_iter().chain(hint).map(Line::from), notes, buffer);
}

/// Shows the drop that the key would take, and how many drops the pile has.
fn pile_row(view: &GameView, key: u8, item: Item) -> Row<'static> {
    let (game, symbol) = (view.game, items::symbol(item));
    let pile = || game.loot().lying().filter(|drop| drop.item == item);
    let top = match view.me {
        Some(me) => {
            let meant = game.drop_meant(me, ClaimTarget::Item(item));
            pile().find(|drop| Some(drop.id) == meant)
        }
        None => pile().max_by_key(|drop| drop.quantity),
    };
    let Some(drop) = top else {
        return Row::new([format!(
            " {key} {symbol} {}",
            tr!(view.language, "item-name", item = item.name())
        )])
        .dim();
    };
    let fits = view.me.is_none_or(|me| game.fits(me, &drop));
    let is_blocked = !fits || view.me.is_some_and(|me| !game.may_claim(me) || view.awaits_turn());
    // The brackets say without colour that the key would take something.
    let key = if is_blocked || view.me.is_none() { format!(" {key} ") } else { format!("[{key}]") };
    let goods = format!(" {}", view.language.render(&narrate::goods(&drop)));
    let count = match pile().count() {
        100.. => "99+".into(),
        count => format!("×{count}"),
    };
    let row = Row::new([
        Line::from(vec![key.bold(), symbol.fg(palette::GOLD), goods.into()]).into(),
        figure(count).bold(),
        figure(drop.weight(game.rules())),
        format!(" {}", note(&drop, fits, game.rules(), view.language)).into(),
    ]);
    match (is_blocked, view.display.has_just_dropped(item)) {
        (true, _) => row.dim(),
        (false, true) => row.reversed(),
        (false, false) => row,
    }
}

/// What a drop does or is worth, or that it does not fit.
fn note(drop: &LootDrop, fits: bool, rules: RuleSet, language: Language) -> String {
    let worth = match (rules.mode(), rules.stats(drop.item).grade()) {
        (Mode::Tactics, _) if fits => {
            return tr!(language, "item-caption", item = drop.item.name());
        }
        (Mode::Tactics, _) => return tr!(language, "terminal-too-heavy"),
        _ if !fits => &tr!(language, "terminal-bag-full"),
        (_, Grade::Great) => "★★★",
        (_, Grade::Fair) => "★★",
        (_, Grade::Poor) => "★",
    };
    format!("{:>4} {worth}", drop.value(rules))
}
