//! What a server is started with, and what can stop it from running.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::metrics_http::MAX_METRICS_CONNECTIONS;
use crate::hub::Config;
use crate::language::{Text, text};
use crate::os::tls::{self, BadPem};
use crate::room::ServerName;
use crate::store::{ClusterDatabase, StoreError};

/// For the database, the listeners, the poll and the standard streams.
const OWN_FILES: usize = 24;
/// For five connections to PostgreSQL, each with a poll of its own.
const CLUSTER_FILES: usize = 24;
const MAX_LINGERING: usize = 256;

#[derive(Clone, Debug)]
pub struct ServerSettings {
    pub listen: SocketAddr,
    pub tls: Option<TlsSettings>,
    pub metrics: Option<SocketAddr>,
    pub data: PathBuf,
    /// In place of `data`: a database that servers share, and this one's name there.
    pub cluster: Option<(ClusterDatabase, ServerName)>,
    /// With less free space than this on the data's disk, no game starts.
    pub min_free_bytes: u64,
    /// Finished games are deleted when they are this old.
    pub keep_games_for: Option<Duration>,
    /// Told the percentage done while a database of an older format is upgraded.
    pub show_upgrade: fn(u8),
    pub hub: Config,
}

#[derive(Clone, Debug)]
pub struct TlsSettings {
    pub listen: SocketAddr,
    pub certificate: PathBuf,
    pub key: PathBuf,
}

impl TlsSettings {
    pub(super) fn load(&self) -> Result<Arc<rustls::ServerConfig>, BadPem> {
        tls::server_config(&self.certificate, &self.key)
    }
}

impl ServerSettings {
    /// Raises the limit on open files as far as it goes, and shares it out so that connections
    /// cannot take what the database needs. Returns how many sockets may linger.
    pub(super) fn share_out_files(&mut self) -> io::Result<usize> {
        let own_files = OWN_FILES + self.cluster.as_ref().map_or(0, |_| CLUSTER_FILES);
        let files = usize::try_from(rlimit::increase_nofile_limit(u64::MAX)?).unwrap_or(usize::MAX);
        let hub = &mut self.hub;
        let lingering = MAX_LINGERING.min(files / 16);
        hub.max_refused = hub.max_refused.min(files / 16);
        let metrics_connections = self.metrics.map_or(0, |_| MAX_METRICS_CONNECTIONS);
        let for_clients = files
            .saturating_sub(own_files + metrics_connections + lingering + hub.max_refused)
            .max(1);
        if for_clients < hub.max_connections {
            log::info!("the limit of {files} open files leaves room for {for_clients} connections");
            hub.max_connections = for_clients;
        }
        Ok(lingering)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("{}", self.sentence())]
    PortInUse { address: SocketAddr, flag: &'static str },
    #[error("cannot listen on {address}: {cause}; choose another address with {flag}")]
    Listen { address: SocketAddr, flag: &'static str, cause: io::Error },
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("stopped, because a commit failed: {0}. Everything that players were told is stored")]
    Commit(StoreError),
    #[error(transparent)]
    Tls(#[from] BadPem),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl ServeError {
    /// A player who hosts a room can meet the first two. The rest are in English.
    pub fn sentence(&self) -> Text {
        match self {
            Self::PortInUse { address, flag } => {
                text!("terminal-port-in-use", address = address.to_string(), flag = *flag)
            }
            Self::Store(StoreError::InUse { folder, address }) => {
                StoreError::in_use(folder, *address)
            }
            _ => self.to_string().into(),
        }
    }
}
