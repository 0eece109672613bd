//! The client's end of the protocol, shared by the terminal and the load generator.

mod endpoint;
mod keyring;
mod link;
mod session;
mod trouble;
mod view;
mod witness;

pub use endpoint::{Dialer, Endpoint};
pub use keyring::{KeyFile, Keyring};
pub use link::Link;
pub use session::{Entrance, Handle, Session, Update};
pub use trouble::Trouble;
pub use view::{Lobby, Occupant, Removal, RoomView, Turn, View};
