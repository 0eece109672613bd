//! How each item is shown and explained.

use crate::game::Item;

pub struct ItemText {
    /// One column wide.
    pub symbol: &'static str,
    /// What it does in tactics, in at most nine columns.
    pub use_in_brief: &'static str,
    /// The same, to follow its name in a sentence.
    pub use_in_full: &'static str,
}

pub fn text(item: Item) -> ItemText {
    let (symbol, use_in_brief, use_in_full) = match item {
        Item::Coin => ("¢", "±1 step", "moves one square more or fewer"),
        Item::Pearl => ("°", "flip die", "turns a die over: 1 is 6, 2 is 5"),
        Item::Lantern => ("☼", "trap→jump", "makes a Back or Skip a Jump"),
        Item::Sword => ("†", "hit many", "catches everyone that you pass"),
        Item::Shield => ("◊", "blocks", "breaks to stop a catch or an anvil"),
        Item::Crown => ("Ш", "both dice", "moves by both dice"),
        Item::Anvil => ("π", "stuns", "makes the leading rival miss a turn"),
    };
    ItemText { symbol, use_in_brief, use_in_full }
}

/// "a crown", or "an anvil".
pub fn with_article(item: Item) -> String {
    format!("{} {}", if item == Item::Anvil { "an" } else { "a" }, item.name())
}
