//! Getting a person into a room.

mod daily;
mod fair_queue;
pub mod listings;
pub mod regrouping;
pub mod strangers;

use itertools::Itertools;

use super::Hub;
use super::connections::login::NO_NAME;
use super::limits::addresses::LimitedAction;
use crate::game::Mode;
use crate::language::text;
use crate::protocol::{ErrorCode, ErrorReply, Outgoing, Reply};
use crate::room::ServerName;
use crate::room::{
    AddressId, ClientId, Member, Room, RoomCode, RoomError, RoomId, RoomOptions, RoomSettings,
};

/// A crowd with one name would otherwise make each quick match try every room.
const MAX_ROOMS_TRIED: usize = 256;

const NO_MORE_ROOMS: ErrorReply =
    ErrorReply::new(ErrorCode::ServerFull, text!("error-no-more-rooms"));
const NO_MORE_SEATS: ErrorReply =
    ErrorReply::new(ErrorCode::ServerFull, text!("error-no-more-seats"));

impl Hub {
    pub(super) fn create(&mut self, id: ClientId, options: RoomOptions) -> Result<(), ErrorReply> {
        let member = self.applicant(id)?;
        if !self.addresses[self.clients[id].address].may_store(&self.config, self.now) {
            return Err(RoomError::StorageQuota.into());
        }
        if let Some(date) = options.daily {
            return self.create_daily(id, date, options);
        }
        let room = self.new_room(options.over(&self.config.settings)?, false)?;
        self.seat(id, member, room)
    }

    pub(super) fn join(&mut self, id: ClientId, code: RoomCode) -> Result<(), ErrorReply> {
        let member = self.applicant(id)?;
        let room = self.look_up(id, code)?;
        self.seat_if_admitted(id, member, room)
    }

    /// Seats the watchers who wait for a seat, or tells them why not.
    #[cold]
    pub(super) fn seat_watchers(&mut self, room: RoomId) {
        while let Some(id) = self.rooms[room].watcher_to_seat() {
            if let Err(error) =
                self.as_member(id).and_then(|member| self.seat_if_admitted(id, member, room))
            {
                self.reply(id, Reply::Error(error));
                self.rooms[room].refuse_seat(id);
            }
        }
        self.rooms.review(room, &self.config.timing);
    }

    fn seat_if_admitted(
        &mut self,
        id: ClientId,
        member: Member,
        room: RoomId,
    ) -> Result<(), ErrorReply> {
        self.rooms[room].admits(&member)?;
        let address = self.clients[id].address;
        strangers::check_may_sit(&self.rooms[room], address, &self.addresses, self.now)?;
        self.seat(id, member, room)
    }

    /// If no room here will do, and another server opens the new ones, the client is sent there.
    pub(super) fn quick_match(
        &mut self,
        id: ClientId,
        mode: Mode,
        opener: Option<ServerName>,
    ) -> Result<(), ErrorReply> {
        let member = self.applicant(id)?;
        let found = self.quick_matches(&member, mode, self.clients[id].address).next();
        let room = match (found, opener) {
            (Some(room), _) => room,
            (None, Some(server)) => {
                self.redirect(id, server);
                return Ok(());
            }
            (None, None) => self.new_room(
                RoomSettings { mode, public: true, ..self.config.settings.clone() },
                true,
            )?,
        };
        self.seat(id, member, room)
    }

    /// With `next`, the client takes a seat as soon as no game is running.
    pub(super) fn watch(
        &mut self,
        id: ClientId,
        code: RoomCode,
        next: bool,
    ) -> Result<(), ErrorReply> {
        let is_watched = |&room: &RoomId| {
            self.rooms[room].code() == code && self.rooms[room].member(id).is_none()
        };
        let room = match self.clients[id].room.filter(is_watched) {
            Some(watched) if next => watched,
            _ => {
                self.person_outside_rooms(id)?;
                let room = self.look_up(id, code)?;
                if next && !self.rooms[room].is_playing() {
                    return self.join(id, code);
                }
                room
            }
        };
        let key = self.clients[id].key();
        self.step_room_for(id, room, |room, cx| room.watch(id, key, next, cx))?;
        // Between games, a watcher who wants a seat has just been given one, or told why not.
        if !next || self.rooms[room].is_playing() {
            self.enter(id, room);
        }
        Ok(())
    }

    /// Shows a client the room that it has just been let into.
    pub(super) fn enter(&mut self, id: ClientId, room: RoomId) {
        self.clients[id].room = Some(room);
        self.clients.send([id], Outgoing::CatchUp(&self.rooms[room], id, self.now), self.now);
    }

    /// The rooms that would take `member`, the best first.
    fn quick_matches(
        &self,
        member: &Member,
        mode: Mode,
        address: AddressId,
    ) -> impl Iterator<Item = RoomId> {
        let listings = &self.rooms.listings;
        listings.quick_matches(mode, address).take(MAX_ROOMS_TRIED).filter(move |&id| {
            let room = &self.rooms[id];
            let only_stranger = strangers::addresses_in(room)
                .all_equal_value()
                .ok()
                .filter(|&only| only != address);
            room.admits(member).is_ok()
                && strangers::check_may_sit(room, address, &self.addresses, self.now).is_ok()
                && !only_stranger.is_some_and(|host| listings.hosts_too_many_strangers(host))
        })
    }

    /// The member that a client would be, if it may take a seat at all.
    fn applicant(&self, id: ClientId) -> Result<Member, ErrorReply> {
        self.person_outside_rooms(id)?;
        self.as_member(id)
    }

    fn as_member(&self, id: ClientId) -> Result<Member, ErrorReply> {
        let (name, identity) = self.clients[id].person.clone().ok_or(NO_NAME)?;
        let address = self.clients[id].address;
        if self.config.is_address_full(self.addresses[address].seats) {
            return Err(NO_MORE_SEATS);
        }
        let mut member = Member::new(name, identity);
        (member.client, member.address) = (Some(id), Some(address));
        if let Some(login) = identity.key().and_then(|key| self.keys.login(key)) {
            member.tag = login.tag;
        }
        Ok(member)
    }

    fn new_room(&mut self, settings: RoomSettings, quick: bool) -> Result<RoomId, ErrorReply> {
        if self.rooms.len() >= self.config.max_rooms {
            self.warnings
                .note(self.now, format_args!("a room was refused: --max-rooms is reached"));
            return Err(NO_MORE_ROOMS);
        }
        let code = self.free_code().ok_or(NO_MORE_ROOMS)?;
        Ok(self.rooms.add(Room::new(code, settings, quick)))
    }

    fn free_code(&mut self) -> Option<RoomCode> {
        if let Some(cluster) = &mut self.cluster {
            return cluster.codes.pop();
        }
        let is_taken = |code| {
            self.rooms.with_code(code).is_some()
                || self.set_aside.iter().any(|room| room.code() == code)
        };
        let mut code = RoomCode::draw(&mut self.randomness.rng);
        while is_taken(code) {
            code = RoomCode::draw(&mut self.randomness.rng);
        }
        Some(code)
    }

    pub(super) fn look_up(&mut self, id: ClientId, code: RoomCode) -> Result<RoomId, RoomError> {
        self.rooms.with_code(code).ok_or_else(|| {
            self.limit_action(id, LimitedAction::WrongCode);
            RoomError::NoSuchRoom
        })
    }

    fn seat(&mut self, id: ClientId, member: Member, room: RoomId) -> Result<(), ErrorReply> {
        if !self.rooms[room].members().is_empty() {
            self.limit_action(id, LimitedAction::Join);
        }
        Ok(self.step_room_for(id, room, |room, cx| room.join(member, cx))?)
    }
}
