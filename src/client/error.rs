//! Why a client cannot go on, each in one sentence with the next step.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use super::Endpoint;
use crate::language::{Text, text};
use crate::os::tls::BadPem;
use crate::protocol::ErrorReply;
use crate::web::UpgradeError;

#[derive(Debug, thiserror::Error)]
#[error("{}", self.sentence())]
pub enum ClientError {
    UnknownHost(Endpoint),
    Unreachable {
        endpoint: Endpoint,
        cause: io::Error,
    },
    NotLootrace(Endpoint),
    Silent(Endpoint),
    NoWebSocket {
        endpoint: Endpoint,
        cause: UpgradeError,
    },
    Insecure {
        endpoint: Endpoint,
        advice: String,
    },
    Lost(Endpoint),
    #[error(transparent)]
    Refused(#[from] ErrorReply),
    Config {
        path: PathBuf,
        cause: io::Error,
    },
    #[error(transparent)]
    Authority(#[from] BadPem),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl ClientError {
    /// What the operating system or TLS reports is passed on in its own words.
    pub fn sentence(&self) -> Text {
        match self {
            Self::UnknownHost(endpoint) => text!("terminal-unknown-host", host = endpoint.host()),
            Self::Unreachable { endpoint, cause } => {
                text!("terminal-unreachable", address = endpoint, cause = describe(cause.kind()))
            }
            Self::NotLootrace(endpoint) => text!("terminal-not-lootrace", address = endpoint),
            Self::Silent(endpoint) => text!("terminal-silent", address = endpoint),
            Self::NoWebSocket { endpoint, cause } => {
                text!("terminal-no-websocket", address = endpoint, cause = cause.advice())
            }
            Self::Insecure { endpoint, advice } => {
                text!("terminal-insecure", address = endpoint, cause = advice.as_str())
            }
            Self::Lost(endpoint) => text!("terminal-lost", address = endpoint),
            Self::Refused(refusal) => refusal.sentence.clone(),
            Self::Config { path, cause } => text!(
                "terminal-bad-config",
                path = path.display().to_string(),
                cause = cause.to_string()
            ),
            Self::Authority(cause) => cause.to_string().into(),
            Self::Io(cause) => cause.to_string().into(),
        }
    }
}

fn describe(kind: ErrorKind) -> Text {
    match kind {
        ErrorKind::ConnectionRefused => text!("terminal-connection-refused"),
        ErrorKind::TimedOut => text!("terminal-timed-out"),
        _ => kind.to_string().into(),
    }
}

impl From<&Endpoint> for Text {
    fn from(endpoint: &Endpoint) -> Self {
        endpoint.to_string().into()
    }
}
