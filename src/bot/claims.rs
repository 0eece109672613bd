//! Which drops a bot wants.

use super::BotLevel;
use super::item_values::{AT_FIRST_SIGHT, TO_CLAIM};
use crate::game::{DropId, Game, Grade, Item, LootDrop, Seat};

/// In tactics: the most useful drop that `bot` can claim now.
pub fn choose_drop(level: BotLevel, game: &Game, bot: Seat) -> Option<DropId> {
    let values = if level == BotLevel::Hard { &TO_CLAIM } else { &AT_FIRST_SIGHT };
    let bag = game.player(bot).bag;
    let gain = |drop: &LootDrop| {
        let mut fuller = bag;
        fuller.add(drop.item, drop.quantity.get().into());
        values.of(&fuller) - values.weight * f32::from(drop.weight(game.rules()))
    };
    // A long game leaves hundreds lying, of a few kinds. Of equals, the newest is taken.
    let mut seen_quantities = [0u32; Item::COUNT];
    let is_new_kind = |drop: &LootDrop| {
        let (seen, bit) =
            (&mut seen_quantities[drop.item as usize], 1 << drop.quantity.get().min(31));
        std::mem::replace(seen, *seen | bit) & bit == 0
    };
    let scored = game.claimable(bot).rev().filter(is_new_kind).map(|drop| (gain(&drop), drop.id));
    scored.min_by(|(one, _), (other, _)| other.total_cmp(one)).map(|(_, id)| id)
}

/// In the simple rules. Bag space is saved for the best until half the chests are open.
pub fn wants_for_gold(game: &Game, bot: Seat, drop: &LootDrop) -> bool {
    let late = game.reach().0 >= game.setup().board.finish().0 / 2;
    let least = if late { Grade::Fair } else { Grade::Great };
    game.rules().stats(drop.item).grade() >= least && game.fits(bot, drop)
}
