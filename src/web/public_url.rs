//! The address at which people reach a server's page.

use std::fmt;
use std::str::FromStr;

use http::Uri;

/// An `http` or `https` URL without a slash at its end. It holds nothing that a shell would obey.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    pub(crate) is_https: bool,
    /// In lower case. An IPv6 address has its brackets.
    pub(crate) host: String,
    pub(crate) port: u16,
    /// Empty, or starting with a slash.
    pub(crate) path: String,
}

impl PublicUrl {
    /// The host, and the port unless it is the usual one.
    pub(crate) fn authority(&self) -> String {
        if self.port == usual_port(self.is_https) {
            self.host.clone()
        } else {
            format!("{}:{}", self.host, self.port)
        }
    }

    pub(super) fn has_origin_of(&self, other: &Self) -> bool {
        (self.is_https, &self.host, self.port) == (other.is_https, &other.host, other.port)
    }
}

fn usual_port(is_https: bool) -> u16 {
    if is_https { 443 } else { 80 }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const FORM: &str =
            "write it as http://HOST:PORT or https://HOST, with a path if you need one";
        let typed = typed.trim();
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/[]".contains(c);
        let uri: Uri = typed.parse().ok().filter(|_| typed.chars().all(is_plain)).ok_or(FORM)?;
        let is_https = match uri.scheme_str() {
            Some("http") => false,
            Some("https") => true,
            _ => return Err(FORM),
        };
        let authority =
            uri.authority().filter(|authority| !authority.host().is_empty()).ok_or(FORM)?;
        let port = match authority.port_u16() {
            Some(port) => port,
            None if authority.as_str() == authority.host() => usual_port(is_https),
            None => return Err(FORM),
        };
        Ok(Self {
            is_https,
            host: authority.host().to_lowercase(),
            port,
            path: uri.path().trim_end_matches('/').into(),
        })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}://{}{}",
            if self.is_https { "https" } else { "http" },
            self.authority(),
            self.path
        )
    }
}
