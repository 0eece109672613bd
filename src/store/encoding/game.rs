//! The parts of a game as they are stored, in every format, and their translation.
//!
//! These types are apart from the game's own, so that those can change freely. Their bytes are
//! [postcard](https://docs.rs/postcard), which names no fields. So a type here never changes,
//! except that an enum or a list of codes may grow at its end. To add a field, add a variant.

use std::num::NonZeroU8;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use crate::game::{
    Board, CatchRule, Choice, Commitment, Die, DropId, DropSource, Effect, Event, Game, GameId,
    Item, LootDrop, Mode, Move, Name, Roll, RuleSet, Score, Seat, Seed, Setup, Square, Tile,
};
use crate::store::error::DbError;

/// A value that is stored as its place in a list.
pub trait Coded: Copy + PartialEq + 'static {
    const CODES: &'static [Self];

    fn to_code(self) -> u8 {
        Self::CODES.iter().position(|&value| value == self).expect("every value has a code") as u8
    }
}

pub fn from_code<T: Coded>(code: u8) -> Result<T, DbError> {
    T::CODES.get(usize::from(code)).copied().ok_or_else(|| DbError::damage("a code is unknown"))
}

impl Coded for RuleSet {
    const CODES: &[Self] = &[Self::Simple, Self::Tactics1, Self::Tactics2];
}

impl Coded for Mode {
    const CODES: &[Self] = &[Self::Simple, Self::Tactics];
}

impl Coded for Tile {
    const CODES: &[Self] = &[Self::Go, Self::Jump, Self::Back, Self::Skip, Self::Chest];
}

impl Coded for Effect {
    const CODES: &[Self] = &[Self::Go, Self::Jump, Self::Back, Self::Skip];
}

impl Coded for CatchRule {
    const CODES: &[Self] = &[Self::Ignore, Self::Apply];
}

impl Coded for DropSource {
    const CODES: &[Self] = &[Self::Chest, Self::Catch];
}

impl Coded for Item {
    const CODES: &[Self] = &[
        Self::Coin,
        Self::Pearl,
        Self::Lantern,
        Self::Sword,
        Self::Shield,
        Self::Crown,
        Self::Anvil,
    ];
}

#[derive(Debug, Serialize, Deserialize)]
pub enum StoredGame {
    V1 { rules: u8, setup: StoredSetup, events: Vec<StoredEvent> },
}

impl StoredGame {
    /// A game from before there were rule sets.
    pub fn simple(setup: StoredSetup, events: Vec<StoredEvent>) -> Self {
        Self::V1 { rules: RuleSet::Simple.to_code(), setup, events }
    }

    pub fn of(game: &Game) -> Self {
        let setup = game.setup();
        Self::V1 {
            rules: setup.rules.to_code(),
            setup: StoredSetup {
                number: setup.id.0,
                board: store_board(&setup.board),
                catch: setup.catch.to_code(),
                capacity: setup.capacity,
                ranked: setup.ranked,
                commitment: setup.commitment.map(|commitment| commitment.0),
                names: setup.names.iter().map(|name| name.as_str().into()).collect(),
            },
            events: game.events().iter().map(StoredEvent::of).collect(),
        }
    }

    /// A finished game is stored without them, since its summary has them.
    pub fn names_mut(&mut self) -> &mut Vec<CompactString> {
        let Self::V1 { setup, .. } = self;
        &mut setup.names
    }

    pub fn number(&self) -> u64 {
        let Self::V1 { setup, .. } = self;
        setup.number
    }

    pub fn load(self) -> Result<Game, DbError> {
        let Self::V1 { rules, setup, events } = self;
        let setup = Setup {
            id: GameId(setup.number),
            rules: from_code(rules)?,
            board: load_board(&setup.board)?,
            catch: from_code(setup.catch)?,
            capacity: setup.capacity,
            ranked: setup.ranked,
            commitment: setup.commitment.map(Commitment),
            names: setup.names.iter().map(|name| Name::sanitized(name)).collect(),
        };
        let mut game = Game::new(setup).map_err(DbError::damage)?;
        events.into_iter().try_for_each(|event| event.apply_to(&mut game))?;
        Ok(game)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredSetup {
    number: u64,
    board: Vec<u8>,
    catch: u8,
    capacity: u16,
    ranked: bool,
    commitment: Option<[u8; 32]>,
    names: Vec<CompactString>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum StoredEvent {
    Moved {
        seat: u8,
        die: u8,
        from: u8,
        to: u8,
        effect: u8,
    },
    Rested {
        seat: u8,
    },
    Caught {
        victim: u8,
        by: u8,
        square: u8,
    },
    Dropped {
        id: u64,
        item: u8,
        quantity: NonZeroU8,
        source: u8,
        square: u8,
    },
    Claimed {
        id: u64,
        owner: u8,
    },
    Resigned {
        seat: u8,
    },
    Scored {
        seat: u8,
        square: u8,
        haul: u32,
        gold: u32,
    },
    Over {
        winner: Option<u8>,
        seed: Option<Box<[u8; 32]>>,
    },
    MovedByChoice {
        seat: u8,
        dice: [u8; 2],
        steps: u8,
        item: Option<u8>,
        from: u8,
        to: u8,
        effect: u8,
    },
    CaughtAndSpilled {
        victim: u8,
        by: u8,
        square: u8,
        to: u8,
        item: Option<u8>,
    },
    Stunned {
        victim: u8,
        by: u8,
    },
    Blocked {
        victim: u8,
        by: u8,
    },
}

impl StoredEvent {
    #[inline]
    pub fn of(event: &Event) -> Self {
        match *event {
            Event::Moved(Move { seat, roll, choice, from, to, fired }) => {
                let (seat, from, to, effect) = (seat.0, from.0, to.0, fired.to_code());
                match roll.second {
                    None => Self::Moved { seat, die: roll.first.pips(), from, to, effect },
                    Some(second) => {
                        let (dice, item) =
                            ([roll.first.pips(), second.pips()], choice.item.map(Item::to_code));
                        Self::MovedByChoice {
                            seat,
                            dice,
                            steps: choice.steps,
                            item,
                            from,
                            to,
                            effect,
                        }
                    }
                }
            }
            Event::Rested(seat) => Self::Rested { seat: seat.0 },
            Event::Caught { victim, by, square, to: Square::START, spilled: None } => {
                Self::Caught { victim: victim.0, by: by.0, square: square.0 }
            }
            Event::Caught { victim, by, square, to, spilled } => Self::CaughtAndSpilled {
                victim: victim.0,
                by: by.0,
                square: square.0,
                to: to.0,
                item: spilled.map(Item::to_code),
            },
            Event::Stunned { victim, by } => Self::Stunned { victim: victim.0, by: by.0 },
            Event::Blocked { victim, by } => Self::Blocked { victim: victim.0, by: by.0 },
            Event::Dropped(LootDrop { id, item, quantity, source, square }) => Self::Dropped {
                id: id.0,
                item: item.to_code(),
                quantity,
                source: source.to_code(),
                square: square.0,
            },
            Event::Claimed { id, owner } => Self::Claimed { id: id.0, owner: owner.0 },
            Event::Resigned(seat) => Self::Resigned { seat: seat.0 },
            Event::Scored(Score { seat, square, haul, gold }) => {
                Self::Scored { seat: seat.0, square: square.0, haul, gold }
            }
            Event::Over { winner, ref seed } => Self::Over {
                winner: winner.map(|seat| seat.0),
                seed: seed.as_ref().map(|seed| Box::new(seed.0)),
            },
        }
    }

    pub fn apply_to(self, game: &mut Game) -> Result<(), DbError> {
        let event = match self {
            Self::Moved { seat, die, from, to, effect } => Event::Moved(Move {
                seat: Seat(seat),
                roll: Roll::one(load_die(die)?),
                choice: Choice { steps: die, item: None },
                from: Square(from),
                to: Square(to),
                fired: from_code(effect)?,
            }),
            Self::Rested { seat } => Event::Rested(Seat(seat)),
            Self::Caught { victim, by, square } => Event::Caught {
                victim: Seat(victim),
                by: Seat(by),
                square: Square(square),
                to: Square::START,
                spilled: None,
            },
            Self::MovedByChoice { seat, dice, steps, item, from, to, effect } => {
                Event::Moved(Move {
                    seat: Seat(seat),
                    roll: Roll::two(load_die(dice[0])?, load_die(dice[1])?),
                    choice: Choice { steps, item: item.map(from_code).transpose()? },
                    from: Square(from),
                    to: Square(to),
                    fired: from_code(effect)?,
                })
            }
            Self::CaughtAndSpilled { victim, by, square, to, item } => Event::Caught {
                victim: Seat(victim),
                by: Seat(by),
                square: Square(square),
                to: Square(to),
                spilled: item.map(from_code).transpose()?,
            },
            Self::Stunned { victim, by } => Event::Stunned { victim: Seat(victim), by: Seat(by) },
            Self::Blocked { victim, by } => Event::Blocked { victim: Seat(victim), by: Seat(by) },
            Self::Dropped { id, item, quantity, source, square } => Event::Dropped(LootDrop {
                id: DropId(id),
                item: from_code(item)?,
                quantity,
                source: from_code(source)?,
                square: Square(square),
            }),
            Self::Claimed { id, owner } => Event::Claimed { id: DropId(id), owner: Seat(owner) },
            Self::Resigned { seat } => Event::Resigned(Seat(seat)),
            Self::Scored { seat, square, haul, gold } => {
                Event::Scored(Score { seat: Seat(seat), square: Square(square), haul, gold })
            }
            Self::Over { winner, seed } => Event::Over {
                winner: winner.map(Seat),
                seed: seed.map(|seed| Box::new(Seed(*seed))),
            },
        };
        game.apply(event).map_err(DbError::damage)
    }
}

fn load_die(pips: u8) -> Result<Die, DbError> {
    Die::new(pips).ok_or_else(|| DbError::damage("no die shows that number"))
}

pub fn store_board(board: &Board) -> Vec<u8> {
    board.tiles().iter().map(|tile| tile.to_code()).collect()
}

pub fn load_board(codes: &[u8]) -> Result<Board, DbError> {
    let tiles: Vec<_> = codes.iter().map(|&code| from_code(code)).collect::<Result<_, _>>()?;
    Board::new(&tiles).map_err(DbError::damage)
}
