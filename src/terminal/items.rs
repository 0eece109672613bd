//! The symbol of each item.

use crate::game::Item;

/// One column wide.
pub fn symbol(item: Item) -> &'static str {
    match item {
        Item::Coin => "¢",
        Item::Pearl => "°",
        Item::Lantern => "☼",
        Item::Sword => "†",
        Item::Shield => "◊",
        Item::Crown => "Ш",
        Item::Anvil => "π",
    }
}
