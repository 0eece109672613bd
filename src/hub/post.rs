//! Carrying a room's news to those who hear it, and to the store.

use std::collections::HashMap;
use std::time::Instant;

use log::Level;

use super::addresses::Addresses;
use super::clients::Clients;
use super::config::{Config, SKIP_CHAT_AT_UNSENT_BYTES};
use super::rooms::RoomId;
use super::stats::{ClaimOutcome, Counters, ThrottledLog};
use super::strangers;
use super::timers::Timers;
use crate::game::{Event, Game};
use crate::protocol::classic::{self, ClassicMessage, ClassicRenderer};
use crate::protocol::{Reply, encode};
use crate::records::Change;
use crate::room::{
    AddressId, ClientId, Departure, EventSink, KeyHash, Member, RateLimiter, Room, RoomError,
    RoomEvent, RoomOutput,
};

/// The seat that a key holds.
#[derive(Clone, Copy, Debug)]
pub struct HeldSeat {
    pub room: RoomId,
    /// What its last connection owed when it went.
    pub debt: RateLimiter,
}

impl HeldSeat {
    pub fn new(room: RoomId) -> Self {
        Self { room, debt: RateLimiter::default() }
    }
}

/// All of the hub that a room's news can change.
#[derive(Debug)]
pub struct Post {
    pub now: Instant,
    config: Config,
    pub clients: Clients,
    pub addresses: Addresses,
    pub timers: Timers,
    /// Where each key holds a seat.
    pub seats: HashMap<KeyHash, HeldSeat>,
    pub changes: Vec<Change>,
    pub counters: Counters,
    pub diary: ThrottledLog,
    pub disk_low: bool,
}

impl EventSink for Post {
    fn allow_game(&mut self, room: &Room) -> Result<(), RoomError> {
        if self.disk_low {
            return Err(RoomError::DiskLow);
        }
        self.address_with_quota(room).map(drop).ok_or(RoomError::StorageQuota)
    }

    fn emit(&mut self, room: &Room, output: RoomOutput<'_>) {
        match output {
            RoomOutput::Started(game) => {
                self.started(room, game);
                self.tell(
                    room,
                    |out| encode::start(game.setup(), out),
                    |listener| {
                        listener.messages.push(ClassicMessage::Frame(classic::GAME_START.into()))
                    },
                );
            }
            RoomOutput::Played(game, events) => {
                self.played(room, game, events);
                self.tell(
                    room,
                    |out| events.iter().for_each(|event| encode::event(event, game.setup(), out)),
                    |listener| listener.played(game, events),
                );
            }
            RoomOutput::Room(event @ RoomEvent::Said { name, .. }) => {
                let speaker = room.members().iter().find(|member| member.name == *name);
                let speaker = speaker.and_then(|speaker| speaker.client);
                let keeps_up = |&id: &ClientId| {
                    Some(id) == speaker || self.clients[id].output.len() < SKIP_CHAT_AT_UNSENT_BYTES
                };
                let hearers: Vec<_> = room.clients().filter(keeps_up).collect();
                self.tell_only(
                    hearers.into_iter(),
                    room,
                    |out| encode::room_event(event, out),
                    |listener| listener.room_event(event, room.is_playing()),
                )
            }
            RoomOutput::Room(event) => self.tell(
                room,
                |out| encode::room_event(event, out),
                |listener| listener.room_event(event, room.is_playing()),
            ),
            RoomOutput::NotOpened(refusal) => {
                for id in room.members().iter().filter_map(|member| member.client) {
                    self.reply(id, &Reply::Error(refusal.into()));
                }
            }
            RoomOutput::Unseated(member, why) => self.unseated(room, member, why),
            RoomOutput::Dismissed(watcher) => self.dismiss(watcher),
        }
    }
}

impl Post {
    pub fn new(config: Config, now: Instant) -> Self {
        Self {
            config,
            now,
            clients: Clients::default(),
            addresses: Addresses::default(),
            timers: Timers::default(),
            seats: HashMap::new(),
            changes: Vec::new(),
            counters: Counters::default(),
            diary: ThrottledLog::new(Level::Info),
            disk_low: false,
        }
    }

    pub fn reply(&mut self, id: ClientId, reply: &Reply) {
        self.clients.reply(id, reply, self.now);
    }

    pub fn dismiss(&mut self, watcher: ClientId) {
        self.clients[watcher].room = None;
        self.reply(watcher, &Reply::Dismissed);
    }

    #[inline]
    fn tell(
        &mut self,
        room: &Room,
        full: impl FnOnce(&mut Vec<u8>),
        classic: impl Fn(&mut ClassicRenderer),
    ) {
        self.tell_only(room.clients(), room, full, classic);
    }

    #[inline]
    fn tell_only(
        &mut self,
        hearers: impl Iterator<Item = ClientId>,
        room: &Room,
        full: impl FnOnce(&mut Vec<u8>),
        classic: impl Fn(&mut ClassicRenderer),
    ) {
        if !self.clients.broadcast(hearers, full) {
            return;
        }
        for member in room.members() {
            if let Some(id) = member.client
                && let Some(pacer) = &self.clients[id].pacer
            {
                let mut listener = ClassicRenderer {
                    name: &member.name,
                    own_die: pacer.own_die,
                    messages: Vec::new(),
                };
                classic(&mut listener);
                self.clients.cue(id, listener.messages, self.now);
            }
        }
    }

    fn started(&mut self, room: &Room, game: &Game) {
        self.changes.extend(room.record().map(Box::new).map(Change::Began));
        let (id, players) = (game.setup().id, game.setup().names.len());
        self.diary.note(self.now, format_args!("game {id} started, players: {players}"));
    }

    fn played(&mut self, room: &Room, game: &Game, events: &[Event]) {
        match events.first() {
            Some(Event::Moved(_) | Event::Rested(_)) => self.counters.turns += 1,
            Some(Event::Claimed { .. }) => {
                self.counters.claims[ClaimOutcome::Claimed as usize] += 1
            }
            _ => {}
        }
        let id = game.setup().id;
        if !game.is_over() {
            return self
                .changes
                .extend(events.iter().map(|event| Change::Played(id, event.clone())));
        }
        self.counters.games += 1;
        if let Some(record) = room.record() {
            let payer =
                self.address_with_quota(room).or_else(|| strangers::addresses_in(room).next());
            if let Some(payer) = payer {
                self.addresses.get(payer).charge_storage(
                    record.stored_bytes(),
                    &self.config,
                    self.now,
                );
            }
            self.changes.push(Change::Ended(Box::new(record)));
        }
        let (turns, winner) =
            (game.turns_taken(), game.winner().map(|seat| game.setup().name(seat).as_str()));
        match winner {
            Some(name) => self
                .diary
                .note(self.now, format_args!("game {id} won by {name:?} in {turns} turns")),
            None => self.diary.note(self.now, format_args!("game {id} ended without a winner")),
        }
    }

    /// Who pays for storing the room's game: the first address there that still can.
    fn address_with_quota(&self, room: &Room) -> Option<AddressId> {
        strangers::addresses_in(room)
            .find(|&id| self.addresses[id].may_store(&self.config, self.now))
    }

    fn unseated(&mut self, room: &Room, member: &Member, why: Departure) {
        if let Some(key) = member.identity.key() {
            self.seats.remove(&key);
        }
        if let Some(origin) = member.address {
            if strangers::is_walk_out(room, member, why) {
                self.addresses.get(origin).note_walk_out(self.now);
            }
            self.addresses.get(origin).seats -= 1;
            self.addresses.review(origin, &mut self.timers, self.now);
        }
        let Some(id) = member.client else { return };
        self.clients[id].room = None;
        if self.clients[id].pacer.is_some() {
            let reason = match why {
                Departure::Absent => "You were away too long.",
                _ => "The table has closed.",
            };
            self.clients.cue(id, [ClassicMessage::Dismissed(reason.into())], self.now);
        }
    }
}
