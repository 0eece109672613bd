//! Judging a reported game again: each event must be the one that the rules decide.

use std::collections::VecDeque;
use std::num::NonZeroU8;

use super::{
    CAPACITIES, Draws, DropId, DropOrigin, Event, Game, InvalidEvent, Item, LootDrop, Mode, Move,
    Roll, Seed, Setup,
};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum AuditError {
    #[error(transparent)]
    InvalidEvent(#[from] InvalidEvent),
    #[error("{0}")]
    Rule(&'static str),
    #[error("the seed does not match the commitment")]
    Seed,
    #[error("the seed makes this roll a {0}")]
    Roll(Roll),
    #[error("this drop must be the one {} that was spilled", .0.name())]
    Spill(Item),
    #[error("the seed makes this drop {} {}", .0, .1.name())]
    Drop(NonZeroU8, Item),
    /// The rules call for this event here. Of a drop, only the source and square are meant.
    #[error("the rules call for another event here")]
    Expected(Event),
}

/// Checks a reported game against the rules, one event at a time.
pub struct Audit {
    game: Game,
    /// Of the seed behind the commitment, if the report reveals it.
    draws: Option<Draws>,
    /// What must come next: the rest of a roll or of the ending.
    due: VecDeque<Event>,
    /// What is known of each drop in `due`.
    due_drops: Vec<DropOrigin>,
}

impl Audit {
    /// `revealed` is the seed at the end of the report. One that does not match the commitment
    /// says nothing about the dice, and is found untrue when its own event is reached.
    pub fn new(setup: Setup, revealed: Option<Seed>) -> Result<Self, AuditError> {
        let seed = revealed.filter(|seed| Some(seed.commitment()) == setup.commitment);
        let game = Game::new(setup)?;
        let Setup { names, capacity, ranked, commitment, .. } = game.setup();
        let repeats =
            |at: usize| names[..at].iter().any(|other| other.eq_ignoring_case(&names[at]));
        if (0..names.len()).any(repeats) {
            Err(AuditError::Rule("two players have one name"))
        } else if !CAPACITIES.contains(capacity) {
            Err(AuditError::Rule("a bag holds 1 to 1,000 weight"))
        } else if *ranked && (names.len() < 2 || commitment.is_none()) {
            Err(AuditError::Rule("a ranked game has two players or more, and the server's dice"))
        } else if game.mode() == Mode::Tactics && commitment.is_none() {
            Err(AuditError::Rule("a game of tactics uses the server's dice"))
        } else {
            Ok(Self {
                game,
                draws: seed.map(Seed::draws),
                due: VecDeque::new(),
                due_drops: Vec::new(),
            })
        }
    }

    /// Judges a whole game as a client saw it.
    pub fn of(game: &Game) -> Result<(), AuditError> {
        let mut audit = Self::new(game.setup().clone(), game.revealed_seed())?;
        game.events().iter().try_for_each(|event| audit.check(event.clone()))
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn check(&mut self, event: Event) -> Result<(), AuditError> {
        if self.game.is_over() {
            return Err(AuditError::Rule("the game is already over"));
        }
        if self.due.is_empty() {
            self.decide(&event)?;
        }
        match (&event, self.due.front()) {
            (Event::Dropped(drop), Some(Event::Dropped(_))) => self.take_due_drop(drop)?,
            (Event::Over { seed, .. }, Some(Event::Over { .. })) if !self.is_committed(seed) => {
                return Err(AuditError::Seed);
            }
            (_, Some(due)) if *due != event => return Err(AuditError::Expected(due.clone())),
            _ => drop(self.due.pop_front()),
        }
        Ok(self.game.apply(event)?)
    }

    /// Works out what must follow from the choice that `event` reports.
    fn decide(&mut self, event: &Event) -> Result<(), AuditError> {
        // A game may be abandoned between any two turns, so an ending can always begin.
        let ends = matches!(event, Event::Scored(_) | Event::Over { .. });
        let Some(turn) = self.game.turn().filter(|_| !ends) else {
            self.due.extend(self.game.ending(self.draws.as_ref().map(Draws::seed)));
            return Ok(());
        };
        if let Some(rest) = self.game.automatic_rest() {
            self.due.push_back(rest);
            return Ok(());
        }
        let is_resting = self.game.player(turn).resting;
        let step = match *event {
            Event::Claimed { .. } | Event::Resigned(_) => return Ok(()),
            Event::Caught { .. } => return Err(AuditError::Rule("no move made this catch")),
            Event::Stunned { .. } | Event::Blocked { .. } => {
                return Err(AuditError::Rule("no move hit this player"));
            }
            Event::Dropped(_) => return Err(AuditError::Rule("no chest or catch made this drop")),
            Event::Moved(Move { seat, .. }) | Event::Rested(seat) if seat == turn && is_resting => {
                self.due.push_back(Event::Rested(turn));
                return Ok(());
            }
            Event::Moved(step) if step.seat == turn => step,
            Event::Rested(seat) if seat == turn => {
                return Err(AuditError::Rule("this player is not resting"));
            }
            _ => return Err(AuditError::Rule("it is another player's turn")),
        };
        let fair_roll =
            self.draws.as_ref().map(|draws| draws.roll(self.game.rules(), self.game.moves_made()));
        if let Some(fair) = fair_roll.filter(|&fair| fair != step.roll) {
            return Err(AuditError::Roll(fair));
        }
        let planned = self.game.position_of(turn).legal_move(step.roll, step.choice);
        let planned =
            planned.ok_or(AuditError::Rule("these dice and this bag do not allow that move"))?;
        let any_drop = |origin: DropOrigin| {
            self.due_drops.push(origin);
            origin.drop(DropId::FIRST, self.game.rules(), || 0)
        };
        let mut events = arrayvec::ArrayVec::new();
        self.game.turn_events(&planned, any_drop, &mut events);
        self.due.extend(events);
        Ok(())
    }

    /// The drops of one roll may come in any order of their squares.
    fn take_due_drop(&mut self, drop: &LootDrop) -> Result<(), AuditError> {
        let same_origin = |due: &DropOrigin| (due.source, due.square) == (drop.source, drop.square);
        let Some(index) = self.due_drops.iter().position(same_origin) else {
            return Err(AuditError::Expected(self.due[0].clone()));
        };
        self.due.remove(index);
        let (origin, rules, held) =
            (self.due_drops.remove(index), self.game.rules(), (drop.item, drop.quantity));
        let draws =
            self.draws.as_ref().filter(|_| rules.has_seeded_drops() && origin.spilled.is_none());
        let seeded = draws.map(|draws| rules.drop_contents(draws.for_drop(origin)));
        if let Some((item, quantity)) = seeded.filter(|&seeded| seeded != held) {
            Err(AuditError::Drop(quantity, item))
        } else if let Some(item) = origin.spilled.filter(|&item| (item, NonZeroU8::MIN) != held) {
            Err(AuditError::Spill(item))
        } else if drop.quantity.get() > self.game.rules().stats(drop.item).max_quantity {
            Err(AuditError::Rule("this item never drops in that quantity"))
        } else if self.game.loot().newest_id().is_some_and(|newest| newest.next() != drop.id) {
            Err(AuditError::Rule("drop ids go up one at a time"))
        } else {
            Ok(())
        }
    }

    fn is_committed(&self, seed: &Option<Box<Seed>>) -> bool {
        seed.as_deref().map(Seed::commitment) == self.game.setup().commitment
    }
}
