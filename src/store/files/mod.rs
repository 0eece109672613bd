//! The files of a data folder: claiming, checking, syncing and copying them.

pub mod backup;
pub mod folder;
pub mod preflight;
mod progress;
pub mod read_only;
pub mod wal;
