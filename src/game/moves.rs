//! The legal moves of a position. Choosing, checking and listing a move are all built on that list.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::{CatchRule, Effect, Item, MAX_PLAYERS, Mode, Move, Player, Roll, Seat, Setup, Square};

/// A choice for each die, plain or with a pearl, lantern, sword or anvil; four coins; one crown.
const MAX_LEGAL_MOVES: usize = 2 * 5 + 4 + 1;

/// How far a player chooses to move, and what they spend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The squares to the first landing.
    pub steps: u8,
    /// One unit of this leaves the bag.
    pub item: Option<Item>,
}

/// A move that has been worked out, but not made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedMove {
    /// What the mover's own piece does.
    pub step: Move,
    pub(crate) anvil_target: Option<Seat>,
    /// In order of square, and then of seat. A shield may still save each of them.
    pub(crate) catches: ArrayVec<Seat, MAX_PLAYERS>,
}

impl PlannedMove {
    /// Everyone who is hit, once each, whether or not they have a shield.
    pub(crate) fn victims(&self) -> impl Iterator<Item = Seat> {
        let caught = self.catches.iter().copied().filter(|&seat| Some(seat) != self.anvil_target);
        self.anvil_target.into_iter().chain(caught)
    }
}

/// The pieces and bags on a board, with one player to move.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub(crate) setup: &'a Setup,
    pub(crate) players: &'a [Player],
    pub(crate) mover: Seat,
}

impl Position<'_> {
    /// Each legal move once: the plain dice first, and then by item.
    pub fn legal_moves(&self, roll: Roll) -> ArrayVec<PlannedMove, MAX_LEGAL_MOVES> {
        self.payments().flat_map(|item| self.moves_spending(item, roll)).collect()
    }

    pub(crate) fn legal_move(&self, roll: Roll, choice: Choice) -> Option<PlannedMove> {
        self.legal_moves(roll).into_iter().find(|planned| planned.step.choice == choice)
    }

    /// The move of a player who does not choose. It spends nothing, and takes the die that ends
    /// further, then the one that avoids a Skip, then the higher.
    pub fn default_move(&self, roll: Roll) -> PlannedMove {
        let rank = |PlannedMove { step, .. }: &PlannedMove| {
            (step.to, step.fired != Effect::Skip, step.choice.steps)
        };
        self.moves_spending(None, roll).max_by_key(rank).expect("a plain die is always legal")
    }

    /// Nothing, and then each kind of item that the mover could spend.
    pub(crate) fn payments(&self) -> impl Iterator<Item = Option<Item>> {
        let may_spend = self.setup.rules.mode() == Mode::Tactics;
        let items = self.player(self.mover).bag.stacks().filter(move |_| may_spend);
        std::iter::once(None).chain(items.map(|(item, _)| Some(item)))
    }

    fn moves_spending(&self, item: Option<Item>, roll: Roll) -> impl Iterator<Item = PlannedMove> {
        let steps = steps_spending(item, roll).into_iter();
        steps.filter_map(move |steps| self.plan(roll, Choice { steps, item }))
    }

    /// `None` if the item would do nothing. It does not check that the dice allow the steps.
    pub(crate) fn plan(&self, roll: Roll, choice: Choice) -> Option<PlannedMove> {
        let (board, from) = (&self.setup.board, self.player(self.mover).square);
        let landing = board.ahead(from, choice.steps);
        let ends_in_catch = self.setup.catch == CatchRule::Ignore
            && self.catchable().any(|rival| self.player(rival).square == landing);
        let mut fired = if ends_in_catch { Effect::Go } else { board.tile(landing).effect() };
        if choice.item == Some(Item::Lantern) {
            if !matches!(fired, Effect::Back | Effect::Skip) {
                return None;
            }
            fired = Effect::Jump;
        }
        let to = board.end_of_move(from, choice.steps, fired);
        let step = Move { seat: self.mover, roll, choice, from, to, fired };

        let mut planned = PlannedMove { step, anvil_target: None, catches: ArrayVec::new() };
        if to < board.finish() || self.setup.rules.winning_move_catches() {
            planned.catches = self.caught_by(&step);
        }
        match choice.item {
            Some(Item::Sword | Item::Anvil) if to == board.finish() => return None,
            Some(Item::Sword) => {
                planned.catches.first().filter(|&&first| self.player(first).square < landing)?;
            }
            Some(Item::Anvil) => planned.anvil_target = Some(self.leader_awake()?),
            _ => {}
        }
        Some(planned)
    }

    /// A move only looks ahead of its own piece, so nobody is ever caught on square 0.
    fn caught_by(&self, step: &Move) -> ArrayVec<Seat, MAX_PLAYERS> {
        let is_hit = |square: Square| {
            let is_passed = step.from < square && square < step.landing();
            square == step.landing()
                || (step.fired == Effect::Jump && square == step.to)
                || (step.choice.item == Some(Item::Sword) && is_passed)
        };
        let mut caught: ArrayVec<_, _> =
            self.catchable().filter(|&rival| is_hit(self.player(rival).square)).collect();
        caught.sort_unstable_by_key(|&seat| (self.player(seat).square, seat));
        caught
    }

    fn catchable(&self) -> impl Iterator<Item = Seat> {
        self.rivals().filter(|&rival| !self.setup.rules.is_safe(self.player(rival).square))
    }

    /// The leading rival who is not resting. A tie goes to the one who moves sooner.
    fn leader_awake(&self) -> Option<Seat> {
        let awake = self.rivals().filter(|&rival| !self.player(rival).resting);
        awake.min_by_key(|&rival| Reverse(self.player(rival).square))
    }

    /// The others who are still in the race, in the order that they move next.
    pub(crate) fn rivals(&self) -> impl Iterator<Item = Seat> {
        let others = (self.mover.0 + 1..self.players.len() as u8).chain(0..self.mover.0);
        others.map(Seat).filter(|&seat| !self.player(seat).resigned)
    }

    pub(crate) fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }
}

/// Each distance that `roll` allows when `item` is spent, once.
pub fn steps_spending(item: Option<Item>, roll: Roll) -> ArrayVec<u8, 4> {
    let mut allowed = ArrayVec::new();
    let mut allow = |steps: u8| {
        let changes_a_die = matches!(item, Some(Item::Coin | Item::Pearl));
        let is_wasted = changes_a_die && roll.pips().any(|pips| pips == steps);
        if steps > 0 && !is_wasted && !allowed.contains(&steps) {
            allowed.push(steps);
        }
    };
    for pips in roll.pips() {
        match item {
            None | Some(Item::Lantern | Item::Sword | Item::Anvil) => allow(pips),
            Some(Item::Coin) => [pips - 1, pips + 1].into_iter().for_each(&mut allow),
            Some(Item::Pearl) => allow(7 - pips),
            Some(Item::Crown) => allow(roll.pips().sum()),
            Some(Item::Shield) => {}
        }
    }
    allowed
}
