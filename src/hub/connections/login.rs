//! Greeting a client, naming it, and giving it back the seat that its key holds.

use super::keys::Login;
use crate::game::Name;
use crate::hub::{CloseReason, Hub};
use crate::language::text;
use crate::protocol::{Device, ErrorCode, ErrorReply, Reply};
use crate::records::Query;
use crate::room::{ClientId, Identity, KeyHash, PlayerKey, Tag};

pub(in crate::hub) const NO_NAME: ErrorReply =
    ErrorReply::new(ErrorCode::NoName, text!("error-no-name"));
const IN_ROOM: ErrorReply = ErrorReply::new(ErrorCode::InRoom, text!("error-in-room"));
const REPLACED: ErrorReply = ErrorReply::new(ErrorCode::Replaced, text!("error-replaced"));

impl Hub {
    pub(in crate::hub) fn say_hello(&mut self, id: ClientId) {
        let software = concat!("lootrace ", env!("CARGO_PKG_VERSION")).into();
        self.reply(id, Reply::Hello { software, public_url: self.config.public_url.clone() });
    }

    pub(in crate::hub) fn log_in(
        &mut self,
        id: ClientId,
        name: Name,
        key: Option<PlayerKey>,
        device: Option<Device>,
        resume: bool,
    ) -> Result<(), ErrorReply> {
        if self.clients[id].room.is_some() {
            return Err(IN_ROOM);
        }
        self.log_out(id);
        let key = key.unwrap_or_else(|| PlayerKey(self.randomness.secret()));
        let hash = key.hash();
        if let Some(end) = self.bans.on_key(hash, self.now) {
            self.expel(id, end.refusal(self.wall_clock), CloseReason::Banned);
            return Ok(());
        }
        let is_elsewhere = |other: Login| device.is_none() || other.device != device;
        if resume && self.keys.login(hash).is_some_and(is_elsewhere) {
            self.expel(id, REPLACED, CloseReason::Replaced);
            return Ok(());
        }
        let room = self.keys.seat(hash).map(|seat| seat.room);
        let tag = room.and_then(|room| self.rooms[room].tag_of(hash));
        let login = Login { client: id, key, device, tag: tag.unwrap_or_default() };
        if let Some(older) = self.keys.connect(hash, login) {
            // The seat changes hands without the room seeing anyone go.
            if room.is_some() {
                self.clients[older].room = None;
            }
            self.expel(older, REPLACED, CloseReason::Replaced);
        }
        let name = self
            .return_to_seat(id, hash)
            .or_else(|| self.forced_names.get(&hash).cloned())
            .unwrap_or(name);
        self.welcome(id, name, hash, key);
        if let Some(room) = room {
            self.enter(id, room);
        }
        self.send_unheard_notices(id);
        if login.tag == Tag::default() {
            self.ask(id, Query::Tag(hash));
        }
        Ok(())
    }

    /// Tells a player of a new name, if they are connected.
    pub(in crate::hub) fn welcome_again(&mut self, hash: KeyHash, name: Name) {
        if let Some(login) = self.keys.login(hash) {
            self.welcome(login.client, name, hash, login.key);
        }
    }

    fn welcome(&mut self, id: ClientId, name: Name, hash: KeyHash, key: PlayerKey) {
        let client = &mut self.clients[id];
        (client.person, client.expires) = (Some((name.clone(), Identity::Keyed(hash))), None);
        self.clients.cancel_name_timer(id);
        self.reply(id, Reply::Welcome { name, key });
    }

    /// Takes its key away from a connection.
    pub(in crate::hub) fn log_out(&mut self, id: ClientId) {
        if let Some(key) = self.clients[id].key() {
            self.keys.disconnect(key, id, self.clients[id].ip, self.clients[id].debt);
        }
    }

    pub(in crate::hub) fn key_of(&self, id: ClientId) -> Result<KeyHash, ErrorReply> {
        self.clients[id].key().ok_or(NO_NAME)
    }

    pub(in crate::hub) fn person_outside_rooms(
        &self,
        id: ClientId,
    ) -> Result<(Name, Identity), ErrorReply> {
        let client = &self.clients[id];
        if client.room.is_some() { Err(IN_ROOM) } else { client.person.clone().ok_or(NO_NAME) }
    }

    /// Gives `id` the seat that `key` holds, if any, and returns the seat's name.
    fn return_to_seat(&mut self, id: ClientId, key: KeyHash) -> Option<Name> {
        let (seat, client) = (self.keys.seat(key)?, &mut self.clients[id]);
        client.debt = client.debt.max(seat.debt);
        let address = client.address;
        let adopted = self.step_room_for(id, seat.room, |room, cx| {
            room.reconnect(key, id, cx);
            room.adopt_address(id, address)
        });
        if adopted {
            self.addresses.get_mut(address).seats += 1;
        }
        self.rooms[seat.room].member(id).map(|member| member.name.clone())
    }
}
