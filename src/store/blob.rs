//! Values as checksummed bytes. SQLite does not notice a changed byte inside a blob; this does.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::DbError;

/// One blob being written. It keeps its memory from one to the next.
#[derive(Debug, Default)]
pub(super) struct Blob(Vec<u8>);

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

    pub fn seal(&mut self) -> &[u8] {
        self.0.extend(crc32fast::hash(&self.0).to_le_bytes());
        &self.0
    }

    /// A sealed blob of just `value`.
    pub fn of(&mut self, value: &impl Serialize) -> &[u8] {
        self.clear();
        self.push(value);
        self.seal()
    }
}

/// Each value in a sealed blob. `what` names the blob if it is damaged.
pub(super) fn values<'a, T: DeserializeOwned>(
    sealed: &'a [u8],
    what: &'a str,
) -> Result<impl Iterator<Item = Result<T, DbError>> + 'a, DbError> {
    let (mut rest, _) = sealed
        .split_last_chunk()
        .filter(|(body, checksum)| crc32fast::hash(body).to_le_bytes() == **checksum)
        .ok_or_else(|| DbError::Damage(format!("{what} fails its checksum")))?;
    Ok(std::iter::from_fn(move || {
        let unread = Some(std::mem::take(&mut rest)).filter(|unread| !unread.is_empty())?;
        let taken = postcard::take_from_bytes(unread).map(|(value, after)| {
            rest = after;
            value
        });
        Some(taken.map_err(|cause| DbError::Damage(format!("{what} cannot be read: {cause}"))))
    }))
}

pub(super) fn value<T: DeserializeOwned>(sealed: &[u8], what: &str) -> Result<T, DbError> {
    values(sealed, what)?.next().unwrap_or_else(|| Err(DbError::Damage(format!("{what} is empty"))))
}

/// The blob in a column, without a copy.
pub(super) fn column<'a>(row: &'a rusqlite::Row, index: usize) -> Result<&'a [u8], DbError> {
    row.get_ref(index)?.as_blob().map_err(|_| DbError::Damage("a blob is of another type".into()))
}
