//! Carrying a room's news to those who hear it, and to the store.

use std::collections::HashMap;
use std::time::Instant;

use log::Level;

use super::clients::Clients;
use super::config::{Config, SKIP_CHAT_AT_UNSENT_BYTES};
use super::origins::Origins;
use super::stats::{ClaimOutcome, Counts, Diary};
use super::storage::Change;
use super::strangers;
use super::tables::RoomId;
use super::timers::Timers;
use crate::game::{Event, Game};
use crate::protocol::classic::{self, Cue, Listener};
use crate::protocol::{Reply, encode};
use crate::room::{
    Audience, ClientId, Departure, KeyHash, Member, News, OriginId, RateLimiter, Refusal, Room,
    RoomEvent,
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
    pub origins: Origins,
    pub timers: Timers,
    /// Where each key holds a seat.
    pub seats: HashMap<KeyHash, HeldSeat>,
    pub changes: Vec<Change>,
    pub counts: Counts,
    pub diary: Diary,
    pub disk_low: bool,
}

impl Audience for Post {
    fn allow_game(&mut self, room: &Room) -> Result<(), Refusal> {
        if self.disk_low {
            return Err(Refusal::DiskLow);
        }
        self.address_with_quota(room).map(drop).ok_or(Refusal::StorageQuota)
    }

    fn hear(&mut self, room: &Room, news: News<'_>) {
        match news {
            News::Started(game) => {
                self.started(room, game);
                self.tell(
                    room,
                    |out| encode::start(game.setup(), out),
                    |listener| listener.cues.push(Cue::Frame(classic::GAME_START.into())),
                );
            }
            News::Played(game, events) => {
                self.played(room, game, events);
                self.tell(
                    room,
                    |out| events.iter().for_each(|event| encode::event(event, game.setup(), out)),
                    |listener| listener.played(game, events),
                );
            }
            News::Room(event @ RoomEvent::Said { name, .. }) => {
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
            News::Room(event) => self.tell(
                room,
                |out| encode::room_event(event, out),
                |listener| listener.room_event(event, room.is_playing()),
            ),
            News::NotOpened(refusal) => {
                for id in room.members().iter().filter_map(|member| member.client) {
                    self.reply(id, &Reply::Error(refusal.into()));
                }
            }
            News::Unseated(member, why) => self.unseated(room, member, why),
            News::Dismissed(watcher) => self.dismiss(watcher),
        }
    }
}

impl Post {
    pub fn new(config: Config, now: Instant) -> Self {
        Self {
            config,
            now,
            clients: Clients::default(),
            origins: Origins::default(),
            timers: Timers::default(),
            seats: HashMap::new(),
            changes: Vec::new(),
            counts: Counts::default(),
            diary: Diary::new(Level::Info),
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
        classic: impl Fn(&mut Listener),
    ) {
        self.tell_only(room.clients(), room, full, classic);
    }

    #[inline]
    fn tell_only(
        &mut self,
        hearers: impl Iterator<Item = ClientId>,
        room: &Room,
        full: impl FnOnce(&mut Vec<u8>),
        classic: impl Fn(&mut Listener),
    ) {
        if !self.clients.broadcast(hearers, full) {
            return;
        }
        for member in room.members() {
            if let Some(id) = member.client
                && let Some(pacer) = &self.clients[id].pacer
            {
                let mut listener =
                    Listener { name: &member.name, own_die: pacer.own_die, cues: Vec::new() };
                classic(&mut listener);
                self.clients.cue(id, listener.cues, self.now);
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
            Some(Event::Moved(_) | Event::Rested(_)) => self.counts.turns += 1,
            Some(Event::Claimed { .. }) => self.counts.claims[ClaimOutcome::Claimed as usize] += 1,
            _ => {}
        }
        let id = game.setup().id;
        if !game.is_over() {
            return self
                .changes
                .extend(events.iter().map(|event| Change::Played(id, event.clone())));
        }
        self.counts.games += 1;
        if let Some(record) = room.record() {
            let payer = self.address_with_quota(room).or_else(|| strangers::addresses(room).next());
            if let Some(payer) = payer {
                self.origins.get(payer).charge_storage(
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
    fn address_with_quota(&self, room: &Room) -> Option<OriginId> {
        strangers::addresses(room).find(|&id| self.origins[id].may_store(&self.config, self.now))
    }

    fn unseated(&mut self, room: &Room, member: &Member, why: Departure) {
        if let Some(key) = member.identity.key() {
            self.seats.remove(&key);
        }
        if let Some(origin) = member.origin {
            if strangers::is_walk_out(room, member, why) {
                self.origins.get(origin).note_walk_out(self.now);
            }
            self.origins.get(origin).seats -= 1;
            self.origins.review(origin, &mut self.timers, self.now);
        }
        let Some(id) = member.client else { return };
        self.clients[id].room = None;
        if self.clients[id].pacer.is_some() {
            let reason = match why {
                Departure::Absent => "You were away too long.",
                _ => "The table has closed.",
            };
            self.clients.cue(id, [Cue::Dismissed(reason.into())], self.now);
        }
    }
}
