//! Values as the bytes that are stored.

pub mod blob;
pub mod game;
pub mod room;
