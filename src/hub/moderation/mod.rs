//! What the server's operator can do, and the reports that players send them.

mod admin;
pub mod bans;
pub mod history;
pub mod notices;
mod renaming;
pub mod reports;
