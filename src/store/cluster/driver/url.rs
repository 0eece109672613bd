//! Where the database is, and how it is to be trusted.

use std::fmt;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, LoadBalanceHosts, SslMode, TargetSessionAttrs};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::os::tls;

const EXAMPLE: &str = "write it as postgres://USER:PASSWORD@HOST:5432/DATABASE, with any @ : / or ? in the password percent-encoded";

#[derive(Clone)]
pub struct DatabaseUrl {
    pub(super) config: Box<Config>,
    pub(super) tls: MakeRustlsConnect,
}

impl DatabaseUrl {
    /// No error quotes the URL, since any part of a mistyped one may be the password.
    pub fn parse(url: &str) -> Result<Self, String> {
        let (base, query) = url.trim().split_once('?').unwrap_or((url.trim(), ""));
        // The driver's parser knows neither `verify-full` nor `sslrootcert`.
        let (mut mode, mut authority, mut others) = (None, None, Vec::new());
        for option in query.split('&').filter(|option| !option.is_empty()) {
            match option.split_once('=') {
                Some(("sslmode", value)) => mode = Some(value),
                Some(("sslrootcert", "system")) => {}
                Some(("sslrootcert", path)) => {
                    authority = Some(PathBuf::from(&*percent_decode_str(path).decode_utf8_lossy()))
                }
                _ => others.push(option),
            }
        }
        let config = format!("{base}?{}", others.join("&")).parse::<Config>().ok();
        let is_sound = |config: &Config| {
            base.contains("://") && base.matches('@').count() < 2 && !config.get_hosts().is_empty()
        };
        let mut config =
            config.filter(is_sound).ok_or(format!("the database's URL is not valid; {EXAMPLE}"))?;
        let uses_tls = match mode {
            Some("disable") => false,
            Some("require" | "verify-ca" | "verify-full") => true,
            None | Some("allow" | "prefer") => !config.get_hosts().iter().all(is_local),
            Some(_) => return Err("sslmode is verify-full or disable".into()),
        };
        config
            .ssl_mode(if uses_tls { SslMode::Require } else { SslMode::Disable })
            .target_session_attrs(TargetSessionAttrs::ReadWrite)
            // Or a first host that hangs would use up every attempt.
            .load_balance_hosts(LoadBalanceHosts::Random)
            .application_name("lootrace");
        let trust = tls::client_config(authority.as_deref()).map_err(|error| error.to_string())?;
        Ok(Self {
            config: Box::new(config),
            tls: MakeRustlsConnect::new(Arc::unwrap_or_clone(trust)),
        })
    }

    /// For messages. It has no password.
    pub fn label(&self) -> String {
        let host = |host: &Host| match host {
            Host::Tcp(name) => name.clone(),
            #[cfg(unix)]
            Host::Unix(folder) => folder.display().to_string(),
        };
        let name = self.config.get_dbname().or(self.config.get_user()).unwrap_or_default();
        format!("the database {name} on {}", self.config.get_hosts().iter().map(host).join(","))
    }
}

fn is_local(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => {
            name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}

impl fmt::Debug for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label())
    }
}

#[test]
fn tls_is_required_beyond_this_machine_unless_it_is_turned_off() {
    let mode = |url: &str| DatabaseUrl::parse(url).unwrap().config.get_ssl_mode();
    for url in [
        "postgres://u@db/x",
        "postgres://u@localhost,db/x?sslmode=prefer",
        "postgres://u@127.0.0.1/x?sslmode=verify-full",
    ] {
        assert_eq!(mode(url), SslMode::Require, "{url}");
    }
    for url in
        [" postgres://u@localhost/x\n", "postgresql://u@db/x?connect_timeout=2&sslmode=disable"]
    {
        assert_eq!(mode(url), SslMode::Disable, "{url}");
    }
}

#[test]
fn password_is_in_no_message() {
    for url in [
        "postgres://u:secret@db/x",
        "postgres://u:a@secret@db/x",
        "postgres://u:secret/x",
        "postgres://u:a?secret@db",
        "password=secret",
    ] {
        let shown = format!("{:?}", DatabaseUrl::parse(url));
        assert!(!shown.contains("secret"), "{shown}");
    }
}
