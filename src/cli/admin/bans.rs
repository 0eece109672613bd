//! Reading whom to ban or silence, and for how long.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Result, bail};
use ipnet::IpNet;
use jiff::{Span, SpanRelativeTo, Timestamp};

use super::folder::{AdminFolder, clean_tag};
use crate::cli::server_flags;
use crate::moderation::{BanTarget, Restriction};

/// The bits before an IPv4 address that is written as IPv6.
const MAPPED_PREFIX_BITS: u8 = 96;

pub fn target(folder: &AdminFolder, typed: &str) -> Result<BanTarget> {
    match network(typed)? {
        Some(network) => Ok(BanTarget::Network(network)),
        None => folder.find(typed).map(|player| BanTarget::Player(player.key, player.tag)),
    }
}

/// The ban or silence that `typed` names.
pub fn in_force(folder: &AdminFolder, kind: Restriction, typed: &str) -> Result<BanTarget> {
    let network = network(typed)?;
    let listed =
        network.map_or_else(|| clean_tag(typed), |one| BanTarget::Network(one).to_string());
    let mut wider = None;
    for (banned, _) in folder.restricted(kind)? {
        match banned {
            _ if banned.to_string() == listed => return Ok(banned),
            BanTarget::Network(other) if network.is_some_and(|one| other.contains(&one)) => {
                wider = Some(other)
            }
            _ => {}
        }
    }
    let (noun, adjective) = words(kind);
    match wider {
        Some(wider) => {
            bail!("{listed} has no {noun} of its own, but is under the {noun} of {wider}")
        }
        None => bail!("{listed:?} is not {adjective}; `lootrace admin {noun}s` lists the {noun}s"),
    }
}

pub fn words(kind: Restriction) -> (&'static str, &'static str) {
    match kind {
        Restriction::Ban => ("ban", "banned"),
        Restriction::Silence => ("silence", "silenced"),
    }
}

/// When a ban with this time left ends, if ever.
pub fn end_of(time_left: Option<Duration>) -> Option<String> {
    Timestamp::now().checked_add(time_left?).ok().map(|end| format!("{end:.0}"))
}

pub fn duration(typed: &str) -> Result<Duration, &'static str> {
    let span = typed
        .trim()
        .to_lowercase()
        .parse::<Span>()
        .and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    span.ok()
        .filter(|span| span.is_positive())
        .map(|span| span.unsigned_abs())
        .ok_or("write a time such as 30m, 12h or 7d")
}

/// `None` for a tag. One subscriber has a whole IPv6 /64, so an IPv6 address stands for that.
fn network(typed: &str) -> Result<Option<IpNet>> {
    if !typed.contains(['.', ':', '/']) {
        return Ok(None);
    }
    let written = server_flags::network(typed).map_err(anyhow::Error::msg)?.trunc();
    // The server knows a client by its IPv4 address, even on an IPv6 socket.
    let network = match (written, written.addr().to_canonical()) {
        (IpNet::V6(_), address @ IpAddr::V4(_)) => {
            IpNet::new(address, written.prefix_len() - MAPPED_PREFIX_BITS)?
        }
        (IpNet::V6(_), address) if !typed.contains('/') => IpNet::new(address, 64)?.trunc(),
        _ => written,
    };
    Ok(Some(network))
}
