//! The public state of one game, and the one function that changes it.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::{
    BOARD_SIZES, ClaimVerdict, DropId, Event, Loot, MAX_PLAYERS, Mode, Name, Player, Position,
    RuleSet, Score, Seat, Seed, Setup, Square,
};

pub const MAX_TURNS: u16 = 2000;
pub const WINNER_BONUS: u32 = 50;
/// More than a game can hold: a turn gives at most a move, and a hit, a drop and a claim for each
/// player, and the chests give about a thousand events.
const MAX_EVENTS: usize = (2 + 3 * MAX_PLAYERS) * MAX_TURNS as usize;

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
    moves_made: u16,
    has_grabbed: [bool; MAX_PLAYERS],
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
            moves_made: 0,
            has_grabbed: [false; MAX_PLAYERS],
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

    /// Gives a player `name`, or a variant of it if another player has that one.
    pub(crate) fn rename(&mut self, seat: Seat, name: &Name) {
        self.setup.names.remove(seat.index());
        self.setup.names.insert(seat.index(), name.unlike(&self.setup.names));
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
        self.check(&event)?;
        event.apply_to_players(&mut self.players);
        match event {
            Event::Moved(step) => {
                if step.to == self.setup.board.finish() {
                    self.winner = Some(step.seat);
                } else {
                    self.reach = self.reach.max(step.furthest());
                }
                self.moves_made += 1;
                if self.rules().has_one_grab_a_round() {
                    self.has_grabbed[step.seat.index()] = false;
                } else {
                    self.has_grabbed.fill(false);
                }
                self.end_turn_of(step.seat);
            }
            Event::Rested(seat) => self.end_turn_of(seat),
            Event::Dropped(drop) => self.loot.add(drop),
            Event::Claimed { id, owner } => {
                if let Some(drop) = self.loot.give(id, owner) {
                    self.players[owner.index()].bag.add(drop.item, drop.quantity.get().into());
                }
                self.has_grabbed[owner.index()] = true;
            }
            Event::Resigned(seat) if self.turn == seat => self.pass_turn_from(seat),
            Event::Over { winner, .. } => (self.over, self.winner) = (true, winner),
            _ => {}
        }
        self.events.push(event);
        Ok(())
    }

    fn check(&self, event: &Event) -> Result<(), InvalidEvent> {
        require(!self.over, "the game is already over")?;
        require(self.events.len() < MAX_EVENTS, "no game is this long")?;
        let player =
            |seat: Seat| self.players.get(seat.index()).ok_or(InvalidEvent("no such player"));
        if let Some((seat, item)) = event.item_lost() {
            require(player(seat)?.bag.count(item) > 0, "that item is not in the bag")?;
        }
        let finish = self.setup.board.finish();
        match *event {
            Event::Moved(step) => {
                player(step.seat)?;
                require(step.from < finish && step.to <= finish, "the move leaves the board")
            }
            Event::Caught { victim, by, square, to, .. } => {
                player(victim).and(player(by))?;
                require(square <= finish && to < finish, "the catch is off the board")
            }
            Event::Stunned { victim, by } | Event::Blocked { victim, by } => {
                player(victim).and(player(by)).map(drop)
            }
            Event::Dropped(drop) => {
                require(self.loot.newest_id() < Some(drop.id), "drop ids only go up")
            }
            Event::Claimed { id, owner } => player(owner).and_then(|_| self.check_claim(id, owner)),
            Event::Resigned(seat) => {
                require(!player(seat)?.resigned, "that player has already resigned")
            }
            Event::Rested(seat)
            | Event::Scored(Score { seat, .. })
            | Event::Over { winner: Some(seat), .. } => player(seat).map(drop),
            Event::Over { winner: None, .. } => Ok(()),
        }
    }

    fn check_claim(&self, id: DropId, owner: Seat) -> Result<(), InvalidEvent> {
        Err(InvalidEvent(match self.judge_claim(owner, id).map(|(_, verdict)| verdict) {
            Some(ClaimVerdict::Claimed) => return Ok(()),
            Some(ClaimVerdict::AlreadyClaimed(_)) => "the drop already has an owner",
            Some(ClaimVerdict::OnePerMove) => {
                "that player has already claimed a drop, and must wait for a move"
            }
            Some(ClaimVerdict::Overweight) => "the drop does not fit in that bag",
            None => "that player has no such drop to claim",
        }))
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

    /// The board as it is, with `mover` to move.
    pub fn position_of(&self, mover: Seat) -> Position<'_> {
        Position { setup: &self.setup, players: &self.players, mover }
    }

    /// Each player and their place, from 1, the best first. The others follow the winner by square,
    /// and equals share a place. Those who resigned come last, the earliest lowest.
    pub(crate) fn places(&self) -> Vec<(Seat, usize)> {
        let merit = |seat: Seat| match self.player(seat) {
            Player { resigned: false, square, .. } => (true, usize::from(square.0)),
            _ => (
                false,
                self.events.iter().position(|event| *event == Event::Resigned(seat)).unwrap_or(0),
            ),
        };
        let mut merits: Vec<_> =
            self.setup.seats().map(|seat| (Reverse(merit(seat)), seat)).collect();
        merits.sort_unstable();
        let place = |merit| 1 + merits.partition_point(|&(other, _)| other < merit);
        merits.iter().map(|&(merit, seat)| (seat, place(merit))).collect()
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

    /// The rules that it is played by.
    pub fn rules(&self) -> RuleSet {
        self.setup.rules
    }

    /// The mode of those rules.
    pub fn mode(&self) -> Mode {
        self.setup.rules.mode()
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

    /// The turns that one player has had, missed ones too.
    pub(crate) fn turns_of(&self, seat: Seat) -> u16 {
        self.events.iter().filter(|event| event.turn_of() == Some(seat)).count() as u16
    }

    /// The number of the next move, which picks its dice. A missed turn is no move.
    pub fn moves_made(&self) -> u16 {
        self.moves_made
    }

    pub(crate) fn has_moved(&self, seat: Seat) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Moved(step) if step.seat == seat))
    }

    pub(super) fn has_grabbed(&self, seat: Seat) -> bool {
        self.has_grabbed[seat.index()]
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
