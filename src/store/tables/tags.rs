//! Tags, which tell players of one name apart, and by which the operator names a player.

use sha2::{Digest, Sha256};

use crate::game::Randomness;
use crate::room::KeyHash;
use crate::store::encoding::blob::{self, Blob};
use crate::store::error::DbError;
use crate::store::sql::{Db, params};

/// A player has their tag before they have a row to keep it in, so it is long enough that two of
/// those who are online are hardly ever equal.
const TAG_DIGITS: usize = 8;
const FORMAT_1_TAG_DIGITS: usize = 4;

/// Without it, nobody can work out which tag a key will get.
#[derive(Debug)]
pub struct TagSecret([u8; 32]);

impl TagSecret {
    pub fn create(db: &dyn Db) -> Result<(), DbError> {
        let secret: [u8; 32] = Randomness::from_os().secret();
        db.run("INSERT INTO tag_secret VALUES (?1)", params![Blob::default().of(&secret, &())])
    }

    pub fn read(db: &dyn Db) -> Result<Self, DbError> {
        let sealed: Vec<u8> = db.value("SELECT secret FROM tag_secret", &[])?;
        blob::value(&sealed, &()).map(Self).map_err(|error| error.within("the secret for tags"))
    }

    /// The tag for a key that has no row yet.
    pub fn new_tag(&self, db: &dyn Db, key: KeyHash) -> Result<String, DbError> {
        let digits = hex::encode(Sha256::new().chain_update(self.0).chain_update(key.0).finalize());
        shortest_free(db, &digits, TAG_DIGITS)
    }
}

/// The tag of a key, whether or not it has finished a game.
pub fn tag_of(db: &dyn Db, key: KeyHash) -> Result<String, DbError> {
    match db.row("SELECT tag FROM players WHERE key_hash = ?1", params![key.0], |row| row.get(0))? {
        Some(tag) => Ok(tag),
        None => TagSecret::read(db)?.new_tag(db, key),
    }
}

pub fn format1_tag(key: KeyHash) -> String {
    hex::encode(key.0)[..FORMAT_1_TAG_DIGITS].into()
}

/// The tag that a player had in format 1, with more digits if an older player has it too.
pub fn upgraded_tag(db: &dyn Db, key: KeyHash) -> Result<String, DbError> {
    shortest_free(db, &hex::encode(key.0), FORMAT_1_TAG_DIGITS)
}

fn shortest_free(db: &dyn Db, digits: &str, at_least: usize) -> Result<String, DbError> {
    for length in at_least..digits.len() {
        if !db.exists("SELECT 1 FROM players WHERE tag = ?1", params![&digits[..length]])? {
            return Ok(digits[..length].into());
        }
    }
    Ok(digits.into())
}
