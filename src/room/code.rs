//! The code by which friends find a room.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use rand::{Rng, RngExt};

use crate::language::{Text, text};

/// Without 0, O, 1, I and L, which are misread.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub struct RoomCode([u8; 6]);

/// The store looks a room up for every event, and an array would also hash its length.
impl Hash for RoomCode {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&self.0);
    }
}

impl RoomCode {
    pub fn draw(rng: &mut impl Rng) -> Self {
        Self(std::array::from_fn(|_| ALPHABET[rng.random_range(0..ALPHABET.len())]))
    }

    /// A code as people pass it on: with spaces in it, or at the end of a link or a sentence.
    pub fn from_typed(typed: &str) -> Result<Self, Text> {
        let path = typed.split(['?', '#']).next().unwrap_or_default();
        let path = path.trim_end_matches(|c: char| !c.is_alphanumeric());
        path.rsplit('/').next().unwrap_or_default().split_whitespace().collect::<String>().parse()
    }

    pub fn as_bytes(&self) -> [u8; 6] {
        self.0
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }
}

impl FromStr for RoomCode {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let characters = <[u8; 6]>::try_from(typed.trim().as_bytes()).ok();
        characters
            .filter(|characters| characters.iter().all(u8::is_ascii_alphanumeric))
            .map(|characters| Self(characters.map(|c| c.to_ascii_uppercase())))
            .ok_or(text!("error-bad-code"))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
