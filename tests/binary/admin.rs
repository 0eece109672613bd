//! `lootrace admin`, on a running server and on a stopped one.

mod bans;
mod club;
mod forget;
mod live;
mod mistakes;
mod players;
mod prune;
mod reports;
