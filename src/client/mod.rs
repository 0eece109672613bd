//! The client's end of the protocol, shared by the terminal and the load generator.

mod connection;
mod endpoint;
mod error;
mod fairness;
mod keyring;
mod session;
mod view;

pub use connection::ServerConnection;
pub use endpoint::{Dialer, Endpoint};
pub use error::ClientError;
pub use keyring::{KeyFile, Keyring};
pub use session::{Destination, Session, SessionHandle, Update};
pub use view::{LobbyView, Occupant, Removal, RoomView, Turn, View};
