//! The client's end of the protocol, shared by the terminal and the load generator.

mod acquaintances;
mod connection;
mod daily_try;
mod dialer;
mod endpoint;
mod error;
mod fairness;
mod key_link;
mod keyring;
mod language_file;
mod mutes;
mod review;
mod room_view;
mod session;
mod solo_record;
mod transport;
mod view;

pub(crate) use acquaintances::{Acquaintance, Acquaintances, ReportProgress};
pub(crate) use connection::ServerConnection;
pub(crate) use daily_try::{DailyOutcome, DailyTry};
pub use dialer::Dialer;
pub(crate) use endpoint::{Endpoint, Link};
pub(crate) use error::ClientError;
pub(crate) use key_link::KeyLink;
pub(crate) use keyring::KeyFile;
pub use keyring::Keyring;
pub(crate) use language_file::LanguageFile;
pub(crate) use mutes::{Mutes, Speaker};
pub(crate) use review::{GameReview, JudgedMove};
pub(crate) use room_view::{Occupant, RoomView};
pub(crate) use session::{Destination, IdentityChange, Session, SessionHandle, Update};
pub(crate) use solo_record::{SoloRecord, SoloRecordFile};
pub use view::View;
