//! Tags, which tell players of one name apart, and by which the operator names a player.

use rusqlite::{Connection, OptionalExtension};
use sha2::{Digest, Sha256};

use crate::game::Randomness;
use crate::room::KeyHash;
use crate::store::encoding::blob::{self, Blob};
use crate::store::error::DbError;

/// A player has their tag before they have a row to keep it in, so it is long enough that two of
/// those who are online are hardly ever equal.
const TAG_DIGITS: usize = 8;
const FORMAT_1_TAG_DIGITS: usize = 4;

/// Without it, nobody can work out which tag a key will get.
#[derive(Debug)]
pub struct TagSecret([u8; 32]);

impl TagSecret {
    pub fn create(db: &Connection) -> Result<(), DbError> {
        let secret: [u8; 32] = Randomness::from_os().secret();
        db.execute("INSERT INTO tag_secret VALUES (?)", [Blob::default().of(&secret, &())])?;
        Ok(())
    }

    pub fn read(db: &Connection) -> Result<Self, DbError> {
        let sealed: Vec<u8> =
            db.prepare_cached("SELECT secret FROM tag_secret")?.query_row([], |row| row.get(0))?;
        blob::value(&sealed, &()).map(Self).map_err(|error| error.within("the secret for tags"))
    }

    /// The tag for a key that has no row yet.
    pub fn new_tag(&self, db: &Connection, key: KeyHash) -> Result<String, DbError> {
        let digits = hex::encode(Sha256::new().chain_update(self.0).chain_update(key.0).finalize());
        shortest_free(db, &digits, TAG_DIGITS)
    }
}

/// The tag of a key, whether or not it has finished a game.
pub fn tag_of(db: &Connection, key: KeyHash) -> Result<String, DbError> {
    let mut select = db.prepare_cached("SELECT tag FROM players WHERE key_hash = ?")?;
    match select.query_row([key.0], |row| row.get(0)).optional()? {
        Some(tag) => Ok(tag),
        None => TagSecret::read(db)?.new_tag(db, key),
    }
}

pub fn format1_tag(key: KeyHash) -> String {
    hex::encode(key.0)[..FORMAT_1_TAG_DIGITS].into()
}

/// The tag that a player had in format 1, with more digits if an older player has it too.
pub fn upgraded_tag(db: &Connection, key: KeyHash) -> Result<String, DbError> {
    shortest_free(db, &hex::encode(key.0), FORMAT_1_TAG_DIGITS)
}

fn shortest_free(db: &Connection, digits: &str, at_least: usize) -> Result<String, DbError> {
    let mut taken = db.prepare_cached("SELECT 1 FROM players WHERE tag = ?")?;
    for length in at_least..digits.len() {
        if !taken.exists([&digits[..length]])? {
            return Ok(digits[..length].into());
        }
    }
    Ok(digits.into())
}
