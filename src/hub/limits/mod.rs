//! What one connection, one address and one player may use.

pub mod addresses;
pub mod backlog;
mod costs;
pub mod ranked_limit;
