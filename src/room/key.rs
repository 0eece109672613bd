//! A person's whole identity: a secret key, which the server knows only by its hash, and other
//! players by its tag.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A player's secret. Whoever has it is that player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PlayerKey(pub [u8; 16]);

/// The first half of the SHA-256 of a key's lower-case hex digits: as long as the key itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct KeyHash(pub [u8; 16]);

impl PlayerKey {
    /// The secret as text. There is no `Display`, so that a key is never printed by accident.
    pub(crate) fn reveal(&self) -> String {
        hex::encode(self.0)
    }

    /// What the server keeps in place of the key.
    pub fn hash(&self) -> KeyHash {
        let hash = Sha256::digest(self.reveal());
        KeyHash(std::array::from_fn(|index| hash[index]))
    }
}

impl FromStr for PlayerKey {
    type Err = hex::FromHexError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(digits).map(Self)
    }
}

impl fmt::Debug for PlayerKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PlayerKey({:?})", self.hash())
    }
}

/// The hex digits by which others know a player whatever their name. It is empty if there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tag([u8; 16]);

impl Tag {
    /// Only hex digits are kept. Two keys that needed more than 16 to differ are never met.
    pub fn new(digits: &str) -> Self {
        let mut digits = digits.bytes().filter(u8::is_ascii_hexdigit);
        Self(std::array::from_fn(|_| digits.next().unwrap_or(0)))
    }

    /// The digits.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}
