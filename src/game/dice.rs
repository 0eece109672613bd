//! Chance that anyone can check: every roll, and in tactics every drop, follows from a seed that
//! is committed to up front.

use std::fmt;
use std::str::FromStr;

use rand::rngs::StdRng;
use rand::{Rng, RngExt, SeedableRng};
use sha2::{Digest, Sha256};

use super::{DropOrigin, Mode, RuleSet};

/// The largest multiple of six that a byte holds; higher bytes would favour low faces.
const FAIR_BYTES: u8 = 252;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die(u8);

impl Die {
    pub fn new(pips: u8) -> Option<Self> {
        (1..=6).contains(&pips).then_some(Self(pips))
    }

    pub fn draw(rng: &mut impl Rng) -> Self {
        Self(rng.random_range(1..=6))
    }

    pub fn pips(self) -> u8 {
        self.0
    }
}

/// The dice of one move: one in the simple rules, and two in tactics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub(crate) first: Die,
    pub(crate) second: Option<Die>,
}

impl Roll {
    pub(crate) fn one(die: Die) -> Self {
        Self { first: die, second: None }
    }

    pub(crate) fn two(first: Die, second: Die) -> Self {
        Self { first, second: Some(second) }
    }

    /// Each roll of two dice, whatever their order, and its chance.
    pub(crate) fn pairs() -> impl Iterator<Item = (Self, f32)> {
        let pairs = (1..=6).flat_map(|high| (1..=high).map(move |low| (Die(high), Die(low))));
        pairs.map(|(high, low)| (Self::two(high, low), if high == low { 1.0 } else { 2.0 } / 36.0))
    }

    pub(crate) fn pips(self) -> impl Iterator<Item = u8> {
        std::iter::once(self.first).chain(self.second).map(Die::pips)
    }
}

/// "4", or "4 and 2".
impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.second {
            None => write!(f, "{}", self.first.0),
            Some(second) => write!(f, "{} and {}", self.first.0, second.0),
        }
    }
}

/// Secret until the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub [u8; 32]);

/// The hash of a seed, published when the game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Commitment(pub [u8; 32]);

/// All that follows from a seed.
#[derive(Clone, Debug)]
pub struct Draws {
    seed: Seed,
    /// Every hash begins with the seed's digits, which are half of its work.
    prefix: Sha256,
}

impl Seed {
    pub(crate) fn commitment(&self) -> Commitment {
        Commitment(Sha256::digest(self.hex()).into())
    }

    /// Gets ready to work out what follows from this seed.
    pub fn draws(self) -> Draws {
        Draws { seed: self, prefix: Sha256::new().chain_update(self.hex()).chain_update(":") }
    }

    pub(crate) fn hex(&self) -> [u8; 64] {
        to_hex(&self.0)
    }
}

impl Draws {
    /// What they follow from.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The dice of move `number`, counting from 0.
    pub fn roll(&self, rules: RuleSet, number: u16) -> Roll {
        match rules.mode() {
            Mode::Simple => Roll::one(self.die(number.into())),
            Mode::Tactics => {
                let first = 2 * u32::from(number);
                Roll::two(self.die(first), self.die(first + 1))
            }
        }
    }

    /// For a game whose board follows from its seed too.
    pub(crate) fn board_rng(&self) -> StdRng {
        StdRng::seed_from_u64(self.number("board", [0, 0]))
    }

    /// The number that says what a drop holds.
    pub(crate) fn for_drop(&self, origin: DropOrigin) -> u64 {
        self.number(origin.source.into(), origin.numbers)
    }

    /// The first eight bytes of the hash of `SEED:label:first:second`.
    pub(crate) fn number(&self, label: &str, numbers: [u16; 2]) -> u64 {
        let mut hasher = self.prefix.clone().chain_update(label);
        for number in numbers {
            hasher.update(":");
            hasher.update(itoa::Buffer::new().format(number));
        }
        let hash = hasher.finalize();
        u64::from_be_bytes(std::array::from_fn(|index| hash[index]))
    }

    /// Die `number` of the game, counting from 0.
    pub(super) fn die(&self, number: u32) -> Die {
        let hash = self.prefix.clone().chain_update(itoa::Buffer::new().format(number)).finalize();
        Die(hash.iter().find(|&&byte| byte < FAIR_BYTES).map_or(1, |byte| byte % 6 + 1))
    }
}

impl Commitment {
    pub fn hex(&self) -> [u8; 64] {
        to_hex(&self.0)
    }
}

impl FromStr for Seed {
    type Err = hex::FromHexError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(digits).map(Self)
    }
}

impl FromStr for Commitment {
    type Err = hex::FromHexError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(digits).map(Self)
    }
}

fn to_hex(bytes: &[u8; 32]) -> [u8; 64] {
    let mut digits = [0; 64];
    hex::encode_to_slice(bytes, &mut digits).expect("two digits a byte");
    digits
}
