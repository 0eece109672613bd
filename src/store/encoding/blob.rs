//! Values as checksummed bytes. SQLite does not notice a changed byte inside a row; this does.
//!
//! A blob ends in a CRC-32. The checksum also covers `columns`, the other values of its row.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::store::error::DbError;

const USUAL_COLUMN_BYTES: usize = 128;

/// One blob being written. It keeps its memory from one to the next.
#[derive(Debug, Default)]
pub struct Blob(Vec<u8>);

impl Blob {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Appends `value`, and returns its bytes.
    pub fn push(&mut self, value: &impl Serialize) -> &[u8] {
        let start = self.0.len();
        postcard::to_io(value, &mut self.0).expect("plain data serializes into memory");
        &self.0[start..]
    }

    /// Appends bytes that [`Self::push`] returned.
    pub fn push_encoded(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    pub fn seal(&mut self, columns: &impl Serialize) -> &[u8] {
        self.0.extend(checksum(&self.0, columns));
        &self.0
    }

    /// A sealed blob of just `value`.
    pub fn of(&mut self, value: &impl Serialize, columns: &impl Serialize) -> &[u8] {
        self.clear();
        self.push(value);
        self.seal(columns)
    }
}

fn checksum(body: &[u8], columns: &impl Serialize) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(Blob(Vec::with_capacity(USUAL_COLUMN_BYTES)).push(columns));
    hasher.update(body);
    hasher.finalize().to_le_bytes()
}

/// Each value in a sealed blob.
pub fn values<T: DeserializeOwned>(
    sealed: &[u8],
    columns: &impl Serialize,
) -> Result<Vec<T>, DbError> {
    let (mut rest, _) = sealed
        .split_last_chunk()
        .filter(|(body, stored)| checksum(body, columns) == **stored)
        .ok_or_else(|| DbError::damage("it fails its checksum"))?;
    let mut values = Vec::with_capacity(1);
    while !rest.is_empty() {
        let (value, after) = postcard::take_from_bytes(rest).map_err(DbError::damage)?;
        values.push(value);
        rest = after;
    }
    Ok(values)
}

pub fn value<T: DeserializeOwned>(sealed: &[u8], columns: &impl Serialize) -> Result<T, DbError> {
    values(sealed, columns)?.pop().ok_or_else(|| DbError::damage("it is empty"))
}
