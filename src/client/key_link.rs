//! A key on its way to another device: as digits, or as a link that also holds the name.

use std::str::FromStr;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::game::Name;
use crate::language::{Text, text};
use crate::protocol::choose_name;
use crate::room::PlayerKey;
use crate::web::PublicUrl;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyLink {
    pub key: PlayerKey,
    pub name: Option<Name>,
}

impl KeyLink {
    /// The key follows a `#`, and a browser never sends that part to a server.
    pub fn on(&self, page: &PublicUrl) -> String {
        let name = self
            .name
            .as_ref()
            .map(|name| format!("&name={}", utf8_percent_encode(name.as_str(), NON_ALPHANUMERIC)));
        format!("{page}/#key={}{}", self.key.reveal(), name.unwrap_or_default())
    }
}

impl FromStr for KeyLink {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let typed: String = typed.split_whitespace().collect();
        let fragment = typed.rsplit('#').next().unwrap_or_default();
        let field = |wanted: &str| {
            let mut fields = fragment.split('&').filter_map(|field| field.split_once('='));
            fields.find(|(field, _)| field.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
        };
        let key = field("key").unwrap_or(fragment).parse();
        Ok(Self {
            key: key.map_err(|_| text!("terminal-bad-key"))?,
            name: field("name")
                .and_then(|name| choose_name(&percent_decode_str(name).decode_utf8_lossy()).ok()),
        })
    }
}

#[test]
fn key_is_read_from_its_link_and_as_people_type_it() {
    let link = KeyLink { key: PlayerKey([0xab; 16]), name: choose_name("김 & Co").ok() };
    assert_eq!(link.on(&"https://host/fun".parse().unwrap()).parse(), Ok(link.clone()));
    assert_eq!(" ABAB abab".repeat(4).parse(), Ok(KeyLink { name: None, ..link }));
    assert!("http://host/#key=abab".parse::<KeyLink>().is_err());
}
