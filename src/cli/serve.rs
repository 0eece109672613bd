//! `lootrace serve`

use std::io::{self, Write};
use std::net::Ipv4Addr;

use crate::os::signals::{self, Signal};
use crate::protocol::DEFAULT_PORT;
use crate::room::ServerName;
use crate::server::{Control, Server, Service};
use anyhow::{Result, bail};

use super::server_flags::ServerFlags;
use super::store_flags::DatabaseFlag;

/// Run a server
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lootrace serve --listen 0.0.0.0:5001 --data /var/lib/lootrace")]
pub struct Serve {
    #[command(flatten)]
    server: ServerFlags,
    #[command(flatten, next_help_heading = "Several servers")]
    database: DatabaseFlag,
    /// This server's name among those that share the database, and in the balancer
    #[arg(long, value_name = "NAME", help_heading = "Several servers")]
    server_name: Option<ServerName>,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let control = Control::default();
        let signalled = control.clone();
        signals::listen(move |signal| match signal {
            Signal::Stop if signalled.is_attached() => signalled.stop(),
            // Start-up can be cut short at any moment.
            Signal::Stop => std::process::exit(0),
            Signal::HangUp => signalled.reload_certificate(),
            Signal::Continued => {}
        })?;
        super::logging::start("info");
        let cluster = match (self.database.instead_of(&self.server.data)?, self.server_name) {
            (Some(_), None) => {
                bail!("servers that share a database need names; give --server-name")
            }
            (None, Some(_)) => {
                bail!("--server-name is for servers that share a database; give --database")
            }
            (database, name) => database.zip(name),
        };
        let settings = self.server.settings((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(), cluster)?;
        let server = Server::bind(settings, control)?;
        announce(&server);
        Ok(server.run()?)
    }
}

pub fn announce(server: &Server) {
    let lines = server.addresses().map(|(service, address)| match service {
        Service::Plain if address.ip().is_loopback() => {
            let port = address.port();
            format!("listening on {address}\nonly this machine can connect; to let others in, use --listen 0.0.0.0:{port}\n")
        }
        Service::Plain => format!("listening on {address}\n"),
        Service::Tls => format!("TLS at tls://{address}\n"),
        Service::Metrics => format!("metrics at http://{address}/metrics\n"),
    });
    // A server keeps serving though nobody reads its output.
    io::stdout().write_all(lines.collect::<String>().as_bytes()).ok();
}
