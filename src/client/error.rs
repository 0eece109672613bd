//! Why a client cannot go on, each in one sentence with the next step.

use std::io;
use std::path::PathBuf;

use super::Endpoint;
use crate::os::tls::BadPem;
use crate::protocol::ErrorReply;
use crate::web::UpgradeError;

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error("no machine is named {}; check the spelling of the address", .0.host())]
    UnknownHost(Endpoint),
    #[error("nothing answers at {endpoint} ({}); check the address, or start a server there with `lootrace serve`", .cause.kind())]
    Unreachable { endpoint: Endpoint, cause: io::Error },
    #[error(
        "{0} does not answer like a lootrace server; check the address and port, and whether it needs https://, http:// or tls:// in front"
    )]
    NotLootrace(Endpoint),
    #[error(
        "{0} takes the connection but does not answer; check the address and port, or try later"
    )]
    Silent(Endpoint),
    #[error("cannot play at {endpoint}: {cause}")]
    NoWebSocket { endpoint: Endpoint, cause: UpgradeError },
    #[error("no secure connection to {endpoint}: {advice}")]
    Insecure { endpoint: Endpoint, advice: String },
    #[error("the connection to {0} was lost; check that the server is running, and try again")]
    Lost(Endpoint),
    #[error(transparent)]
    Refused(#[from] ErrorReply),
    #[error("cannot keep your name and keys in {}: {cause}; mend that, or choose another folder with --config", .path.display())]
    Config { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Authority(#[from] BadPem),
    #[error(transparent)]
    Io(#[from] io::Error),
}
