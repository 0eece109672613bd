//! The game loop: a game with its secret seed, from one turn to the next and to its end.

use arrayvec::ArrayVec;
use rand::{Rng, RngExt};

use super::{
    ClaimTarget, ClaimVerdict, Draws, DropId, DropOrigin, Event, Game, LootDrop, Name, PlannedMove,
    Roll, Seat, Seed,
};

/// Runs one game, for a room or for the arena. Whoever drives it decides when each player acts.
#[derive(Clone, Debug)]
pub struct Referee {
    game: Game,
    /// `None` when the players bring their own dice.
    draws: Option<Draws>,
    roll: Option<Roll>,
    next_drop: DropId,
}

impl Referee {
    /// Takes over a game at any point. No drop will have an id below `first_drop`.
    pub fn new(game: Game, seed: Option<Seed>, first_drop: DropId) -> Self {
        let next_drop = game.loot().newest_id().map_or(first_drop, |id| id.next().max(first_drop));
        let mut referee = Self { game, draws: seed.map(Seed::draws), roll: None, next_drop };
        referee.roll_dice();
        referee
    }

    /// What everyone may know.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, once it needs no referee.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The dice of the next move, while a game with a seed runs.
    pub fn roll(&self) -> Option<Roll> {
        self.roll
    }

    pub(crate) fn seed(&self) -> Option<Seed> {
        self.draws.as_ref().map(Draws::seed)
    }

    pub(crate) fn next_drop(&self) -> DropId {
        self.next_drop
    }

    pub(crate) fn rename(&mut self, seat: Seat, name: &Name) {
        self.game.rename(seat, name);
    }

    /// Makes one of the legal moves of whoever's turn it is. `rng` is for drops that no seed decides.
    pub fn take_turn(&mut self, planned: &PlannedMove, rng: &mut impl Rng) {
        let rules = self.game.rules();
        let make_drop = |origin: DropOrigin| {
            let draws = self.draws.as_ref().filter(|_| rules.has_seeded_drops());
            let id = self.next_drop;
            self.next_drop = id.next();
            origin.drop(id, rules, || {
                draws.map_or_else(|| rng.random(), |draws| draws.for_drop(origin))
            })
        };
        let mut events = ArrayVec::new();
        self.game.turn_events(planned, make_drop, &mut events);
        self.apply(events.drain(..));
        self.go_on();
        self.roll_dice();
    }

    /// Judges a claim, and carries it out if it succeeds. `None` when there is nothing to judge.
    pub fn claim(&mut self, owner: Seat, target: ClaimTarget) -> Option<(LootDrop, ClaimVerdict)> {
        let id = self.game.drop_meant(owner, target)?;
        let judged @ (_, verdict) = self.game.judge_claim(owner, id)?;
        if verdict == ClaimVerdict::Claimed {
            self.apply([Event::Claimed { id, owner }]);
        }
        Some(judged)
    }

    /// With `ends_game`, nobody is left for whom it would be worth playing on.
    pub fn resign(&mut self, seat: Seat, ends_game: bool) {
        self.apply([Event::Resigned(seat)]);
        if ends_game { self.end() } else { self.go_on() }
    }

    /// Ends the game as it stands.
    pub(crate) fn end(&mut self) {
        self.apply(self.game.ending(self.seed()));
        self.roll = None;
    }

    /// Does all that nobody has to ask for: passing over those who rest, and ending.
    fn go_on(&mut self) {
        while let Some(rest) = self.game.automatic_rest() {
            self.apply([rest]);
        }
        if self.game.is_decided() {
            self.end();
        }
    }

    fn roll_dice(&mut self) {
        let draws = self.draws.as_ref().filter(|_| !self.game.is_over());
        self.roll = draws.map(|draws| draws.roll(self.game.rules(), self.game.moves_made()));
    }

    fn apply(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.game.apply(event).expect("the rules decide only possible events");
        }
    }
}
