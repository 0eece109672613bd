//! The events of a turn: the move, whom it hits, and the loot that it drops.

use arrayvec::ArrayVec;

use super::{
    DropOrigin, DropSource, Event, Game, Item, LootDrop, MAX_DROPS_PER_CHEST, MAX_PLAYERS, Mode,
    PlannedMove, Position, Seat, Square, Tile,
};

/// A move, a hit and a drop for each player, and a jump over 24 chests.
const MAX_TURN_EVENTS: usize = 1 + 2 * MAX_PLAYERS + 24 * MAX_DROPS_PER_CHEST;

impl Position<'_> {
    /// The anvil's event, and then each catch's.
    pub(crate) fn hits(self, planned: &PlannedMove) -> impl Iterator<Item = Event> {
        let (by, rules) = (self.mover, self.setup.rules);
        let shields = move |victim: Seat| match rules.mode() {
            Mode::Simple => 0,
            Mode::Tactics => self.player(victim).bag.count(Item::Shield),
        };
        let anvil = planned.anvil_target.map(|victim| match shields(victim) {
            0 => Event::Stunned { victim, by },
            _ => Event::Blocked { victim, by },
        });
        let catches = planned.catches.iter().map(move |&victim| {
            let broken_by_anvil = u16::from(planned.anvil_target == Some(victim));
            if shields(victim) > broken_by_anvil {
                return Event::Blocked { victim, by };
            }
            let (square, mut bag) = (self.player(victim).square, self.player(victim).bag);
            bag.remove(Item::Shield);
            let (to, spilled) = (rules.square_after_catch(square), rules.spilled_from(&bag));
            Event::Caught { victim, by, square, to, spilled }
        });
        anvil.into_iter().chain(catches)
    }
}

impl Game {
    /// Decides a turn, given one of its legal moves. A resting player does not make the move.
    /// `events` starts empty, and is not returned because it is too large to copy in every turn.
    pub fn turn_events(
        &self,
        planned: &PlannedMove,
        mut make_drop: impl FnMut(DropOrigin) -> LootDrop,
        events: &mut ArrayVec<Event, MAX_TURN_EVENTS>,
    ) {
        let step = planned.step;
        if self.player(step.seat).resting {
            return events.push(Event::Rested(step.seat));
        }
        events.push(Event::Moved(step));
        events.extend(self.position_of(step.seat).hits(planned));
        if step.to == self.setup().board.finish() {
            return;
        }
        let hits = 1..events.len();
        for square in self.shut_chests_through(step.furthest()) {
            for number in 0..self.rules().drops_per_chest(self.setup().names.len()) {
                let numbers = [square.0.into(), number as u16];
                let origin =
                    DropOrigin { source: DropSource::Chest, square, spilled: None, numbers };
                events.push(Event::Dropped(make_drop(origin)));
            }
        }
        for index in hits {
            if let Event::Caught { victim, square, spilled, .. } = events[index] {
                let numbers = [self.moves_made(), victim.0.into()];
                let origin = DropOrigin { source: DropSource::Catch, square, spilled, numbers };
                events.push(Event::Dropped(make_drop(origin)));
            }
        }
    }

    /// The missed turn that comes next without anyone asking for it, if there is one.
    pub fn automatic_rest(&self) -> Option<Event> {
        let seat = self.turn().filter(|_| self.mode() == Mode::Tactics)?;
        self.player(seat).resting.then_some(Event::Rested(seat))
    }

    fn shut_chests_through(&self, last: Square) -> impl Iterator<Item = Square> {
        let squares = (self.reach().0 + 1..=last.0).map(Square);
        squares.filter(|&square| self.setup().board.tile(square) == Tile::Chest)
    }
}
