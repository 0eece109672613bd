//! Each screen as a picture, and how keys behave, without a terminal.
//! After a deliberate change of looks, run with `INSTA_UPDATE=always` and read the difference.

mod client;
#[path = "../../../tests/support/colour.rs"]
mod colour;
mod evening;
mod keys;
mod news;
mod people;
mod pictures;
mod slips;
mod tactics;
