//! Deciding a turn: the move, whom it catches, and the loot that it shakes loose.

use std::num::NonZeroU8;

use arrayvec::ArrayVec;
use rand::{Rng, RngExt};

use super::{
    CatchRule, Die, DropId, DropSource, Effect, Event, Game, LootDrop, Move, RuleSet, Seat, Square,
    Tile,
};

/// A move, two catches with a drop each, and a jump over twelve chests of four drops.
const MAX_ROLL_EVENTS: usize = 1 + 2 * 2 + 12 * 4;
pub type RollEvents = ArrayVec<Event, MAX_ROLL_EVENTS>;

/// Makes a room's drops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DropGenerator {
    /// The id that the next drop gets.
    pub next_id: DropId,
}

impl DropGenerator {
    /// A drop of a random item.
    pub fn next(
        &mut self,
        rules: RuleSet,
        source: DropSource,
        square: Square,
        rng: &mut impl Rng,
    ) -> LootDrop {
        let item = rules.draw_item(rng);
        let extra = rng.random_range(0..rules.stats(item).max_quantity);
        let quantity = NonZeroU8::MIN.saturating_add(extra);
        let id = self.next_id;
        self.next_id = id.next();
        LootDrop { id, item, quantity, source, square }
    }
}

impl Game {
    /// Decides the turn of `seat`, whose turn it must be. A resting player leaves `die` unused.
    pub fn roll(
        &self,
        seat: Seat,
        die: Die,
        mut make_drop: impl FnMut(DropSource, Square) -> LootDrop,
    ) -> RollEvents {
        let mut events = RollEvents::new();
        if self.player(seat).resting {
            events.push(Event::Rested(seat));
            return events;
        }
        let step = self.step(seat, die);
        let jump_end = (step.fired == Effect::Jump).then_some(step.to);
        let catches: ArrayVec<(Seat, Square), 2> = [Some(step.landing()), jump_end]
            .into_iter()
            .flatten()
            .filter_map(|square| Some((self.piece_on(square)?, square)))
            .collect();

        events.push(Event::Moved(step));
        events.extend(catches.iter().map(|&(victim, square)| Event::Caught {
            victim,
            by: seat,
            square,
        }));
        if step.to < self.setup().board.finish() {
            let drops_per_chest = self.setup().names.len().clamp(2, 4);
            for chest in self.shut_chests_through(step.furthest()) {
                let drops = (0..drops_per_chest).map(|_| make_drop(DropSource::Chest, chest));
                events.extend(drops.map(Event::Dropped));
            }
            let drops = catches.iter().map(|&(_, square)| make_drop(DropSource::Catch, square));
            events.extend(drops.map(Event::Dropped));
        }
        events
    }

    fn step(&self, seat: Seat, die: Die) -> Move {
        let board = &self.setup().board;
        let from = self.player(seat).square;
        let landing = board.ahead(from, die.pips());
        let ends_in_catch =
            self.setup().catch == CatchRule::Ignore && self.piece_on(landing).is_some();
        let (fired, to) = match board.tile(landing) {
            _ if ends_in_catch => (Effect::Go, landing),
            Tile::Go | Tile::Chest => (Effect::Go, landing),
            Tile::Jump => (Effect::Jump, board.ahead(landing, die.pips())),
            Tile::Back => (Effect::Back, from),
            Tile::Skip => (Effect::Skip, landing),
        };
        Move { seat, die, from, to, fired }
    }

    /// A move only looks ahead of its own piece, so it never asks about the safe square 0.
    fn piece_on(&self, square: Square) -> Option<Seat> {
        self.setup().seats().find(|&seat| {
            let player = self.player(seat);
            player.square == square && !player.resigned
        })
    }

    fn shut_chests_through(&self, last: Square) -> impl Iterator<Item = Square> {
        let squares = (self.reach().0 + 1..=last.0).map(Square);
        squares.filter(|&square| self.setup().board.tile(square) == Tile::Chest)
    }
}
