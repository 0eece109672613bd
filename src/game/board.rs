//! The track: its squares, how it is written down and how it is drawn.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use arrayvec::ArrayVec;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::Effect;
use crate::language::{Text, text};

const MAX_SQUARES: usize = 100;
pub const BOARD_SIZES: RangeInclusive<u8> = 10..=MAX_SQUARES as u8;
/// No die gets a piece over this many Backs in a row.
const WALL_SQUARES: usize = 6;
const SQUARES_PER_CHEST: usize = 5;

/// A place on the track. The board's size is the finish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(pub u8);

impl Square {
    pub const START: Self = Self(0);
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Go,
    Jump,
    Back,
    Skip,
    Chest,
}

impl Tile {
    const ALL: [Self; 5] = [Self::Go, Self::Jump, Self::Back, Self::Skip, Self::Chest];

    pub fn letter(self) -> u8 {
        b".JBSC"[self as usize]
    }

    /// What it does to a piece that lands on it.
    pub fn effect(self) -> Effect {
        match self {
            Self::Go | Self::Chest => Effect::Go,
            Self::Jump => Effect::Jump,
            Self::Back => Effect::Back,
            Self::Skip => Effect::Skip,
        }
    }

    fn draw(rng: &mut impl Rng) -> Self {
        match rng.random_range(0..100u8) {
            0..60 => Self::Go,
            60..75 => Self::Jump,
            75..90 => Self::Back,
            _ => Self::Skip,
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.sentence())]
pub enum BadBoard {
    Size(usize),
    Letter(usize),
    Start,
    Wall(usize),
}

impl BadBoard {
    pub fn sentence(&self) -> Text {
        match *self {
            Self::Size(squares) => text!("error-board-size", squares = squares),
            Self::Letter(square) => text!("error-board-letter", square = square),
            Self::Start => text!("error-board-start"),
            Self::Wall(square) => text!("error-board-wall", square = square),
        }
    }
}

/// The squares from the start to just before the finish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(ArrayVec<Tile, MAX_SQUARES>);

impl Board {
    /// A random board. `size` must be one of [`BOARD_SIZES`].
    pub fn draw(size: u8, rng: &mut impl Rng) -> Self {
        let size = usize::from(size);
        loop {
            let mut board = Self(ArrayVec::new());
            board.0.push(Tile::Go);
            board.0.extend((1..size).map(|_| Tile::draw(rng)));
            let mut plain: ArrayVec<usize, MAX_SQUARES> =
                (1..size).filter(|&square| board.0[square] == Tile::Go).collect();
            let chests = size / SQUARES_PER_CHEST;
            if plain.len() >= chests && board.wall().is_none() {
                for &square in plain.partial_shuffle(rng, chests).0.iter() {
                    board.0[square] = Tile::Chest;
                }
                return board;
            }
        }
    }

    /// The board of these squares, if it is a valid one.
    pub fn new(tiles: &[Tile]) -> Result<Self, BadBoard> {
        let board = Self(tiles.try_into().map_err(|_| BadBoard::Size(tiles.len()))?);
        if !BOARD_SIZES.contains(&board.finish().0) {
            Err(BadBoard::Size(tiles.len()))
        } else if board.tile(Square::START) != Tile::Go {
            Err(BadBoard::Start)
        } else if let Some(square) = board.wall() {
            Err(BadBoard::Wall(square))
        } else {
            Ok(board)
        }
    }

    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.0
    }

    pub(crate) fn finish(&self) -> Square {
        Square(self.0.len() as u8)
    }

    /// What stands on `square`. The finish counts as Go.
    pub fn tile(&self, square: Square) -> Tile {
        self.0.get(usize::from(square.0)).copied().unwrap_or(Tile::Go)
    }

    pub(crate) fn letters(&self) -> impl Iterator<Item = u8> {
        self.0.iter().map(|tile| tile.letter())
    }

    /// `steps` squares on from `from`, but never past the finish.
    pub fn ahead(&self, from: Square, steps: u8) -> Square {
        Square(from.0.saturating_add(steps)).min(self.finish())
    }

    /// Where a move of `steps` ends, if `fired` acts on its landing.
    pub fn end_of_move(&self, from: Square, steps: u8, fired: Effect) -> Square {
        match fired {
            Effect::Go | Effect::Skip => self.ahead(from, steps),
            Effect::Jump => self.ahead(from, steps.saturating_mul(2)),
            Effect::Back => from,
        }
    }

    fn wall(&self) -> Option<usize> {
        self.0.windows(WALL_SQUARES).position(|run| run.iter().all(|&tile| tile == Tile::Back))
    }
}

impl FromStr for Board {
    type Err = BadBoard;

    fn from_str(letters: &str) -> Result<Self, BadBoard> {
        let tiles = letters.trim().chars().enumerate().map(|(square, letter)| {
            let written = |tile: &Tile| char::from(tile.letter()).eq_ignore_ascii_case(&letter);
            Tile::ALL.into_iter().find(written).ok_or(BadBoard::Letter(square))
        });
        Self::new(&tiles.collect::<Result<Vec<_>, _>>()?)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters().try_for_each(|letter| char::from(letter).fmt(f))
    }
}
