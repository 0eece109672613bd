//! The public state of one game, and the one function that changes it.

use arrayvec::ArrayVec;

use super::{
    BOARD_SIZES, Bag, ClaimVerdict, Effect, Event, Loot, MAX_PLAYERS, Move, RuleSet, Score, Seat,
    Seed, Setup, Square,
};

pub const MAX_TURNS: u16 = 2000;
pub const WINNER_BONUS: u32 = 50;
/// More than a game can hold: a turn gives at most a move and two each of catches, drops and
/// claims, and the chests less than a thousand events.
const MAX_EVENTS: usize = 8 * MAX_TURNS as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub square: Square,
    pub resting: bool,
    pub resigned: bool,
    pub bag: Bag,
}

/// An event that the game cannot take. The server decides none, but a file or a peer may hold one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidEvent(&'static str);

/// What everyone may know of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Setup,
    players: ArrayVec<Player, MAX_PLAYERS>,
    turn: Seat,
    turns_taken: u16,
    dice_used: u16,
    /// Every chest up to here is open.
    reach: Square,
    winner: Option<Seat>,
    over: bool,
    loot: Loot,
    events: Vec<Event>,
}

impl Game {
    /// A game before its first move.
    pub fn new(setup: Setup) -> Result<Self, InvalidEvent> {
        require((1..=MAX_PLAYERS).contains(&setup.names.len()), "a game has 1 to 8 players")?;
        require(BOARD_SIZES.contains(&setup.board.finish().0), "a board has 10 to 100 squares")?;
        Ok(Self {
            players: setup.seats().map(|_| Player::default()).collect(),
            setup,
            turn: Seat(0),
            turns_taken: 0,
            dice_used: 0,
            reach: Square::START,
            winner: None,
            over: false,
            loot: Loot::default(),
            events: Vec::new(),
        })
    }

    /// The game that `events` lead to.
    pub fn fold(
        setup: Setup,
        events: impl IntoIterator<Item = Event>,
    ) -> Result<Self, InvalidEvent> {
        let mut game = Self::new(setup)?;
        events.into_iter().try_for_each(|event| game.apply(event))?;
        Ok(game)
    }

    /// Lets a new game use the memory of the one before it.
    pub fn reuse_memory_of(&mut self, mut previous: Self) {
        previous.loot.clear();
        previous.events.clear();
        (self.loot, self.events) = (previous.loot, previous.events);
    }

    /// Takes one event in. It checks only what keeps the state sound; [`super::Audit`] checks
    /// the rules. A refused event changes nothing.
    pub fn apply(&mut self, event: Event) -> Result<(), InvalidEvent> {
        require(!self.over, "the game is already over")?;
        require(self.events.len() < MAX_EVENTS, "no game is this long")?;
        match event {
            Event::Moved(step) => self.apply_move(step)?,
            Event::Rested(seat) => {
                self.player_mut(seat)?.resting = false;
                self.end_turn_of(seat);
            }
            Event::Caught { victim, by, .. } => {
                self.player_mut(by)?;
                let victim = self.player_mut(victim)?;
                (victim.square, victim.resting) = (Square::START, false);
            }
            Event::Dropped(drop) => {
                require(self.loot.newest_id() < Some(drop.id), "drop ids only go up")?;
                self.loot.add(drop);
            }
            Event::Claimed { id, owner } => {
                self.player_mut(owner)?;
                let drop = match self.judge_claim(owner, id) {
                    Some((drop, ClaimVerdict::Claimed)) => Ok(drop),
                    Some((_, ClaimVerdict::AlreadyClaimed(_))) => {
                        Err("the drop already has an owner")
                    }
                    Some((_, ClaimVerdict::Overweight)) => Err("the drop does not fit in that bag"),
                    None => Err("that player has no such drop to claim"),
                };
                let drop = drop.map_err(InvalidEvent)?;
                self.loot.give(id, owner);
                self.player_mut(owner)?.bag.add(drop.item, drop.quantity.get().into());
            }
            Event::Resigned(seat) => {
                let player = self.player_mut(seat)?;
                require(!player.resigned, "that player has already resigned")?;
                player.resigned = true;
                if self.turn == seat {
                    self.pass_turn_from(seat);
                }
            }
            Event::Scored(score) => {
                self.player_mut(score.seat)?;
            }
            Event::Over { winner, .. } => {
                if let Some(seat) = winner {
                    self.player_mut(seat)?;
                }
                (self.over, self.winner) = (true, winner);
            }
        }
        self.events.push(event);
        Ok(())
    }

    fn apply_move(&mut self, step: Move) -> Result<(), InvalidEvent> {
        let finish = self.setup.board.finish();
        require(step.from < finish && step.to <= finish, "the move leaves the board")?;
        let player = self.player_mut(step.seat)?;
        (player.square, player.resting) = (step.to, step.fired == Effect::Skip);
        if step.to == finish {
            self.winner = Some(step.seat);
        } else {
            self.reach = self.reach.max(step.furthest());
        }
        self.dice_used += 1;
        self.end_turn_of(step.seat);
        Ok(())
    }

    fn end_turn_of(&mut self, seat: Seat) {
        self.turns_taken += 1;
        self.pass_turn_from(seat);
    }

    fn pass_turn_from(&mut self, seat: Seat) {
        let after = seat.index() + 1;
        let mut order = (after..self.players.len()).chain(0..after);
        let next = order.find(|&index| !self.players[index].resigned);
        self.turn = next.map_or(seat, |index| Seat(index as u8));
    }

    fn player_mut(&mut self, seat: Seat) -> Result<&mut Player, InvalidEvent> {
        self.players.get_mut(seat.index()).ok_or(InvalidEvent("no such player"))
    }

    /// Decides the last events of the game: everyone's score, then `Over`.
    pub(crate) fn ending(&self, seed: Option<Seed>) -> ArrayVec<Event, { MAX_PLAYERS + 1 }> {
        let scores = self.setup.seats().map(|seat| Event::Scored(self.score(seat)));
        scores.chain([Event::Over { winner: self.winner, seed: seed.map(Box::new) }]).collect()
    }

    /// A player's result, if the game ended now.
    pub fn score(&self, seat: Seat) -> Score {
        let player = self.player(seat);
        let haul = self.haul(seat);
        let bonus = if self.winner == Some(seat) { WINNER_BONUS } else { 0 };
        Score { seat, square: player.square, haul, gold: haul + bonus }
    }

    /// Whether the rules leave nothing to do but end the game.
    pub(crate) fn is_decided(&self) -> bool {
        self.winner.is_some() || self.turns_taken >= MAX_TURNS || self.player(self.turn).resigned
    }

    /// Whether the game's last event has been applied.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// Whose turn it is, while there are turns to take.
    pub fn turn(&self) -> Option<Seat> {
        (!self.over && !self.is_decided()).then_some(self.turn)
    }

    /// What was fixed at the start.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn rules(&self) -> RuleSet {
        self.setup.rules
    }

    /// The weight in a player's bag.
    pub fn load(&self, seat: Seat) -> u32 {
        self.player(seat).bag.weight(self.rules())
    }

    /// The value of a player's bag.
    pub(crate) fn haul(&self, seat: Seat) -> u32 {
        self.player(seat).bag.value(self.rules())
    }

    /// Panics if `seat` is not of this game.
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    /// Whoever reached the goal.
    pub fn winner(&self) -> Option<Seat> {
        self.winner
    }

    pub(crate) fn turns_taken(&self) -> u16 {
        self.turns_taken
    }

    /// The number of the next die.
    pub fn dice_used(&self) -> u16 {
        self.dice_used
    }

    /// The furthest square that any piece has touched.
    pub(crate) fn reach(&self) -> Square {
        self.reach
    }

    /// Every drop so far, and its owner.
    pub fn loot(&self) -> &Loot {
        &self.loot
    }

    /// Everything applied so far.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn revealed_seed(&self) -> Option<Seed> {
        match self.events.last()? {
            Event::Over { seed, .. } => seed.as_deref().copied(),
            _ => None,
        }
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), InvalidEvent> {
    if holds { Ok(()) } else { Err(InvalidEvent(otherwise)) }
}
