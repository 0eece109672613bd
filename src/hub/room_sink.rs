//! Handing each thing that a room puts out to the part of the hub that deals with it.

use std::time::Instant;

use super::config::{Config, SKIP_CHAT_AT_UNSENT_BYTES};
use super::connections::clients::Clients;
use super::connections::keys::KeyIndex;
use super::limits::addresses::Addresses;
use super::limits::ranked_limit::RankedLimit;
use super::matchmaking::strangers;
use super::moderation::history::Histories;
use super::moderation::reports;
use super::recorder::Recorder;
use super::wall_clock::WallClock;
use crate::game::Name;
use crate::protocol::Outgoing;
use crate::room::{
    AddressId, ClientId, Departure, EventSink, Member, Room, RoomError, RoomEvent, RoomId,
    RoomOutput,
};

/// Borrowed from the hub for one step of one room.
pub struct RoomSink<'a> {
    pub clients: &'a mut Clients,
    pub addresses: &'a mut Addresses,
    pub keys: &'a mut KeyIndex,
    pub recorder: &'a mut Recorder,
    pub histories: &'a mut Histories,
    pub ranked_limit: &'a mut RankedLimit,
    pub config: &'a Config,
    pub wall_clock: &'a WallClock,
    pub room: RoomId,
    pub disk_low: bool,
    pub now: Instant,
    /// Whether the step has changed what is stored of the room beside its game.
    pub has_changed: bool,
}

impl EventSink for RoomSink<'_> {
    fn allow_game(&mut self, room: &Room) -> Result<(), RoomError> {
        if self.disk_low {
            Err(RoomError::DiskLow)
        } else if self.address_with_quota(room).is_none() {
            Err(RoomError::StorageQuota)
        } else {
            Ok(())
        }
    }

    fn allow_ranked(&mut self, room: &Room) -> bool {
        if self.config.max_per_address == 0 {
            return true;
        }
        let player = |member: &Member| {
            Some((member.identity.key()?, self.addresses[member.address?].address))
        };
        let players: Vec<_> = room.members().iter().filter_map(player).collect();
        self.ranked_limit.admit(&players, self.wall_clock.at(self.now))
    }

    fn emit(&mut self, room: &Room, output: RoomOutput<'_>) {
        self.record(room, output);
        let (message, now) = (Outgoing::Room(room, output), self.now);
        match output {
            RoomOutput::Room(RoomEvent::Said { name, text }) => {
                self.note_line(room, name, text);
                let hearers = self.hearers_of_chat(room, name);
                self.clients.send(hearers, message, now);
            }
            RoomOutput::Changed => {}
            RoomOutput::Seated(member) => self.take_seat(room, member),
            RoomOutput::Unseated(member, why) => {
                self.note_leaving_member(room, member);
                self.free_seat(room, member, why);
                self.clients.send(member.client, message, now);
            }
            RoomOutput::BagChanged(client, ..) => self.clients.send([client], message, now),
            RoomOutput::Dismissed(watcher, _) => {
                self.note_leaving_watcher(room, watcher);
                self.clients[watcher].room = None;
                self.clients.send([watcher], message, now);
            }
            _ => self.clients.send(room.clients(), message, now),
        }
    }
}

impl RoomSink<'_> {
    fn record(&mut self, room: &Room, output: RoomOutput<'_>) {
        match output {
            RoomOutput::Played(_, events) => {
                self.recorder.played(room.code(), events);
                let Some(record) = room.finished_game() else { return };
                self.charge_storage(room, record.stored_bytes());
                self.recorder.ended(record, self.now);
            }
            RoomOutput::Started(game) => self.recorder.started(room.code(), game, self.now),
            RoomOutput::Changed
            | RoomOutput::NewRules
            | RoomOutput::Seated(_)
            | RoomOutput::Unseated(..)
            | RoomOutput::Room(RoomEvent::Host(_)) => {}
            _ => return,
        }
        self.has_changed = true;
    }

    fn charge_storage(&mut self, room: &Room, bytes: usize) {
        let payer = self.address_with_quota(room).or_else(|| strangers::addresses_in(room).next());
        if let Some(payer) = payer {
            self.addresses.get_mut(payer).charge_storage(bytes, self.config, self.now);
        }
    }

    /// Who pays for storing the room's game: the first address there that still can.
    fn address_with_quota(&self, room: &Room) -> Option<AddressId> {
        strangers::addresses_in(room)
            .find(|&id| self.addresses[id].may_store(self.config, self.now))
    }

    /// Whoever is behind with reading is left out, except the speaker.
    fn hearers_of_chat(&self, room: &Room, speaker: &Name) -> Vec<ClientId> {
        let hears = |&id: &ClientId| {
            self.clients[id].output.len() < SKIP_CHAT_AT_UNSENT_BYTES
                || room.member(id).is_some_and(|member| member.name == *speaker)
        };
        room.clients().filter(hears).collect()
    }

    fn note_line(&mut self, room: &Room, name: &Name, text: &str) {
        let Some(member) = room.members().iter().find(|member| member.name == *name) else {
            return;
        };
        let speaker = reports::seated(member, self.clients, self.keys);
        self.histories.note_line(room.code(), speaker, text, self.wall_clock.at(self.now));
    }

    fn note_leaving_member(&mut self, room: &Room, member: &Member) {
        let has_met_anyone = self.histories.of(room.code()).is_some()
            || room.members().iter().any(Member::is_person)
            || !room.watchers().is_empty();
        if member.is_person() && has_met_anyone {
            let person = reports::seated(member, self.clients, self.keys);
            self.histories.note_leaver(room.code(), person, true, self.now);
        }
    }

    fn note_leaving_watcher(&mut self, room: &Room, watcher: ClientId) {
        if let Some(person) = reports::connected(&self.clients[watcher], self.keys) {
            self.histories.note_leaver(room.code(), person, false, self.now);
        }
    }

    fn take_seat(&mut self, room: &Room, member: &Member) {
        if let Some(key) = member.identity.key() {
            self.keys.take_seat(key, self.room);
        }
        if let Some(address) = member.address {
            self.addresses.get_mut(address).seats += 1;
        }
        if let Some(id) = member.client {
            self.clients[id].room = Some(self.room);
            self.clients.send([id], Outgoing::CatchUp(room, id, self.now), self.now);
        }
    }

    fn free_seat(&mut self, room: &Room, member: &Member, why: Departure) {
        if let Some(key) = member.identity.key() {
            self.keys.free_seat(key);
        }
        if let Some(address) = member.address {
            if strangers::is_walk_out(room, member, why) {
                self.addresses.get_mut(address).note_walk_out(self.now);
            }
            self.addresses.get_mut(address).seats -= 1;
            self.addresses.review(address, self.now);
        }
        if let Some(id) = member.client {
            self.clients[id].room = None;
        }
    }
}
