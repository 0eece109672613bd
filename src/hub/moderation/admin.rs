//! Carrying out the operator's requests. The store does its own part when they are committed.

use ipnet::IpNet;

use crate::hub::connections::client::Client;
use crate::hub::{CloseReason, Hub};
use crate::language::{Text, text};
use crate::moderation::{
    AdminReply, AdminRequest, BanTarget, Moderation, OnlinePlayer, REKEY_OF_BANNED, Restriction,
};
use crate::protocol::{ErrorCode, ErrorReply, Reply};
use crate::records::Change;
use crate::room::{ClientId, Departure, Identity, KeyHash, Room, RoomContext, RoomId};

const FORGOTTEN: ErrorReply = ErrorReply::new(ErrorCode::Replaced, text!("error-forgotten"));
const REKEYED: ErrorReply = ErrorReply::new(ErrorCode::Replaced, text!("error-rekeyed"));

impl Hub {
    /// The reply must not be sent before the next commit.
    pub fn administer(&mut self, request: AdminRequest) -> AdminReply {
        let result = match request {
            // The rooms have been stored as they stand.
            _ if self.stopping => Err("the server is stopping; try again in a moment".into()),
            AdminRequest::Who => {
                return AdminReply::Who(self.online_players(), self.keys.seated().collect());
            }
            AdminRequest::Say(text) => self.say_to_all(&text),
            AdminRequest::Close(code) => self.close_room(&code),
            AdminRequest::Moderate(moderation) => self.moderate(moderation),
            AdminRequest::AwaitErasure => Ok(()),
        };
        result.map_or_else(AdminReply::Refused, |()| AdminReply::Done)
    }

    fn online_players(&self) -> Vec<OnlinePlayer> {
        let open = self.clients.iter().filter(|(_, client)| !client.is_closing());
        let player = |(_, client): (_, &Client)| {
            let (name, identity) = client.person.clone()?;
            let room = client.room.map(|room| self.rooms[room].code().to_string());
            Some(OnlinePlayer { name, key: identity.key(), address: client.ip, room, server: None })
        };
        open.filter_map(player).collect()
    }

    fn close_room(&mut self, typed: &str) -> Result<(), String> {
        let code = typed.parse().map_err(|why: Text| why.to_string())?;
        let room = self.rooms.with_code(code).ok_or(format!(
            "no room has the code {code}; `lootrace admin who` shows who is where"
        ))?;
        let notice = text!("error-room-closed", code = code.as_str());
        for id in self.rooms[room].clients().collect::<Vec<_>>() {
            self.reply(id, Reply::Notice(self.clients[id].language.render(&notice)));
        }
        self.step_room(room, Room::abandon);
        Ok(())
    }

    fn moderate(&mut self, moderation: Moderation) -> Result<(), String> {
        match &moderation {
            Moderation::Restrict(Restriction::Silence, target, duration) => {
                self.silences.add(target, *duration, self.now);
            }
            Moderation::Restrict(Restriction::Ban, target, duration) => {
                let why = self.bans.add(target, *duration, self.now).refusal(self.wall_clock);
                match *target {
                    BanTarget::Player(key, _) => self.remove_player(key, why, CloseReason::Banned),
                    BanTarget::Network(network) => self.remove_network(network, &why),
                }
            }
            Moderation::Lift(kind, target) => self.restricted(*kind).remove(target),
            Moderation::Rename(key, Some(name)) => self.force_name(*key, name.clone()),
            Moderation::Rename(key, None) => _ = self.forced_names.remove(key),
            Moderation::Forget(key) => {
                let rooms = self.replace_key_in_rooms(*key, None);
                self.remove_player(*key, FORGOTTEN, CloseReason::Replaced);
                self.forced_names.remove(key);
                self.histories.replace_key(*key, None);
                self.refresh_names_in(rooms);
            }
            Moderation::Rekey(old, _) if self.bans.on_key(*old, self.now).is_some() => {
                return Err(REKEY_OF_BANNED.into());
            }
            Moderation::Rekey(old, new) => self.rekey(*old, *new),
            Moderation::Unrank(_)
            | Moderation::Erased(_)
            | Moderation::Prune(_)
            | Moderation::Dismiss(_)
            | Moderation::ExpireReports => {}
        }
        // After the changes above, since a game that they end is settled before its player is edited.
        self.recorder.changes.push(Change::Moderated(Box::new(moderation)));
        Ok(())
    }

    fn remove_player(&mut self, key: KeyHash, why: ErrorReply, reason: CloseReason) {
        if let Some(id) = self.keys.client(key) {
            self.expel(id, why, reason);
        }
        self.step_seat_of(key, |room, cx| {
            room.remove_members(
                |member| member.identity == Identity::Keyed(key),
                Departure::Kicked,
                cx,
            )
        });
    }

    fn remove_network(&mut self, network: IpNet, why: &ErrorReply) {
        for id in self.clients_where(|client| {
            network.contains(&client.ip) && !client.awaits_address && !client.is_closing()
        }) {
            match self.clients[id].key() {
                Some(key) => self.remove_player(key, why.clone(), CloseReason::Banned),
                None => self.remove_keyless_client(id, why),
            }
        }
        for key in self.keys.left_from(network) {
            self.remove_player(key, why.clone(), CloseReason::Banned);
        }
    }

    fn remove_keyless_client(&mut self, id: ClientId, why: &ErrorReply) {
        self.refuse(id, why, CloseReason::Banned);
        if let Some(room) = self.clients[id].room {
            self.step_room(room, |room, cx| {
                room.remove_members(|member| member.client == Some(id), Departure::Kicked, cx)
            });
        }
    }

    fn rekey(&mut self, old: KeyHash, new: KeyHash) {
        if let Some(id) = self.keys.client(old) {
            self.expel(id, REKEYED, CloseReason::Replaced);
        }
        self.replace_key_in_rooms(old, Some(new));
        self.histories.replace_key(old, Some(new));
        self.silences.rekey(old, new);
        if let Some(seat) = self.keys.seat(old) {
            self.keys.free_seat(old);
            self.keys.take_seat(new, seat.room);
        }
        if let Some(name) = self.forced_names.remove(&old) {
            self.forced_names.insert(new, name);
        }
    }

    /// Returns the open rooms that held it.
    fn replace_key_in_rooms(&mut self, old: KeyHash, new: Option<KeyHash>) -> Vec<RoomId> {
        let rooms = self.rooms.knowing(old);
        for &id in &rooms {
            self.rooms[id].replace_key(old, new);
            self.recorder.room_edited(&self.rooms[id]);
        }
        for room in self.set_aside.iter_mut().filter(|room| room.knows(old)) {
            room.replace_key(old, new);
            room.anonymize_member(old);
            self.recorder.room_edited(room);
        }
        rooms
    }

    pub(in crate::hub) fn step_seat_of(
        &mut self,
        key: KeyHash,
        step: impl FnOnce(&mut Room, &mut RoomContext),
    ) {
        if let Some(seat) = self.keys.seat(key) {
            self.step_room(seat.room, step);
        }
    }

    pub(in crate::hub) fn clients_where(&self, wanted: impl Fn(&Client) -> bool) -> Vec<ClientId> {
        self.clients.iter().filter(|(_, client)| wanted(client)).map(|(id, _)| id).collect()
    }
}
