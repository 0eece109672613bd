//! Dice that anyone can check: every roll follows from a seed that is committed to up front.

use std::str::FromStr;

use rand::{Rng, RngExt};
use sha2::{Digest, Sha256};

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

/// Secret until the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub [u8; 32]);

/// The hash of a seed, published when the game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Commitment(pub [u8; 32]);

impl Seed {
    pub(crate) fn commitment(&self) -> Commitment {
        Commitment(Sha256::digest(self.hex()).into())
    }

    /// Die `number` of the game, counting from 0.
    pub fn die(&self, number: u16) -> Die {
        let hash = Sha256::new()
            .chain_update(self.hex())
            .chain_update(":")
            .chain_update(itoa::Buffer::new().format(number))
            .finalize();
        Die(hash.iter().find(|&&byte| byte < FAIR_BYTES).map_or(1, |byte| byte % 6 + 1))
    }

    pub(crate) fn hex(&self) -> [u8; 64] {
        to_hex(&self.0)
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
