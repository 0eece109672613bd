//! The client's end of the protocol, shared by the terminal and the load generator.

mod connection;
mod endpoint;
mod error;
mod fairness;
mod keyring;
mod room_view;
mod session;
mod solo_record;
mod view;

pub(crate) use connection::ServerConnection;
pub use endpoint::Dialer;
pub(crate) use endpoint::Endpoint;
pub(crate) use error::ClientError;
pub(crate) use keyring::KeyFile;
pub use keyring::Keyring;
pub(crate) use room_view::{Occupant, RoomView};
pub(crate) use session::{Destination, Session, SessionHandle, Update};
pub(crate) use solo_record::{SoloRecord, SoloRecordFile};
pub use view::View;
pub(crate) use view::{LobbyView, Removal};
