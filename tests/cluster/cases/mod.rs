//! The tests, by what they put the servers through.

mod admin;
mod balancing;
mod connecting;
mod faults;
mod import;
mod outages;
mod routing;
mod same_answers;
mod settlement;
mod takeover;
mod terminal;
