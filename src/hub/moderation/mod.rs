//! What the server's operator can do.

mod admin;
pub mod bans;
pub mod notices;
mod renaming;
