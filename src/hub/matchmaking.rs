//! Getting a person into a room.

use itertools::Itertools;

use super::addresses::LimitedAction;
use super::post::HeldSeat;
use super::rooms::RoomId;
use super::{CloseReason, Hub, strangers};
use crate::game::Name;
use crate::protocol::classic::{self, ClassicMessage};
use crate::protocol::{ErrorCode, ErrorReply, encode};
use crate::room::{
    AddressId, ClientId, Identity, Member, Room, RoomCode, RoomError, RoomOptions, RoomSettings,
};

/// A crowd with one name would otherwise make each quick match try every room.
const MAX_ROOMS_TRIED: usize = 256;

const NO_MORE_ROOMS: ErrorReply =
    ErrorReply::new(ErrorCode::ServerFull, "This server has all the rooms it can hold. Try later.");
const NO_MORE_SEATS: ErrorReply = ErrorReply::new(
    ErrorCode::ServerFull,
    "Your address holds all the seats it may. Leave one first.",
);

impl Hub {
    pub(super) fn create(&mut self, id: ClientId, options: RoomOptions) -> Result<(), ErrorReply> {
        let member = self.applicant(id)?;
        let room = self.new_room(options.over(&self.config.settings)?, false)?;
        self.seat(id, member, room)
    }

    pub(super) fn join(&mut self, id: ClientId, code: RoomCode) -> Result<(), ErrorReply> {
        let member = self.applicant(id)?;
        let room = self.look_up(id, code)?;
        self.rooms[room].admits(&member)?;
        let origin = self.post.clients[id].address;
        strangers::check_may_sit(&self.rooms[room], origin, &self.post.addresses, self.post.now)?;
        self.seat(id, member, room)
    }

    pub(super) fn quick_match(&mut self, id: ClientId) -> Result<(), ErrorReply> {
        let member = self.applicant(id)?;
        let room = match self.find_quick_match(&member, self.post.clients[id].address) {
            Some(room) => room,
            None => {
                self.new_room(RoomSettings { public: true, ..self.config.settings.clone() }, true)?
            }
        };
        self.seat(id, member, room)
    }

    pub(super) fn watch(&mut self, id: ClientId, code: RoomCode) -> Result<(), ErrorReply> {
        let (_, identity) = self.person_outside_rooms(id)?;
        let room = self.look_up(id, code)?;
        self.rooms[room].watch(id, identity.key())?;
        self.enter(id, room);
        Ok(())
    }

    /// A classic client's first frame names it and acts as a quick match.
    pub(super) fn seat_classic(&mut self, id: ClientId, name: Name) {
        let client = &mut self.post.clients[id];
        (client.person, client.expires) = (Some((name, Identity::Keyless)), None);
        if self.quick_match(id).is_err() {
            self.refuse_classic_a_table(id);
        }
    }

    pub(super) fn refuse_classic_a_table(&mut self, id: ClientId) {
        let frames =
            [classic::NO_TABLE, classic::QUIT].map(|frame| ClassicMessage::Frame(frame.into()));
        self.post.clients.cue(id, frames, self.post.now);
        self.post.clients.close(id, CloseReason::ServerFull, self.post.now);
    }

    /// Shows a client the room that it has just been let into.
    pub(super) fn enter(&mut self, id: ClientId, room_id: RoomId) {
        let (room, clients, now) = (&self.rooms[room_id], &mut self.post.clients, self.post.now);
        clients[id].room = Some(room_id);
        let watching = room.member(id).is_none();
        let classic = clients.send(id, |out| encode::catch_up(room, watching, now, out));
        if classic && room.host().is_some_and(|host| host.client == Some(id)) {
            clients.cue(id, [ClassicMessage::Host], now);
        }
    }

    fn find_quick_match(&self, member: &Member, origin: AddressId) -> Option<RoomId> {
        let listings = &self.rooms.listings;
        listings.quick_matches(origin).take(MAX_ROOMS_TRIED).find(|&id| {
            let room = &self.rooms[id];
            let only_stranger =
                strangers::addresses_in(room).all_equal_value().ok().filter(|&only| only != origin);
            room.admits(member).is_ok()
                && strangers::check_may_sit(room, origin, &self.post.addresses, self.post.now)
                    .is_ok()
                && !only_stranger.is_some_and(|host| listings.hosts_too_many_strangers(host))
        })
    }

    /// The member that a client would be, if it may take a seat at all.
    fn applicant(&mut self, id: ClientId) -> Result<Member, ErrorReply> {
        let (name, identity) = self.person_outside_rooms(id)?;
        let origin = self.post.clients[id].address;
        if self.config.is_address_full(self.post.addresses.get(origin).seats) {
            return Err(NO_MORE_SEATS);
        }
        let mut member = Member::new(name, identity);
        (member.client, member.address) = (Some(id), Some(origin));
        Ok(member)
    }

    fn new_room(&mut self, settings: RoomSettings, quick: bool) -> Result<RoomId, ErrorReply> {
        if self.rooms.len() >= self.config.max_rooms {
            self.warnings
                .note(self.post.now, format_args!("a room was refused: --max-rooms is reached"));
            return Err(NO_MORE_ROOMS);
        }
        let code = self.rooms.unused_code(&mut self.randomness.rng);
        Ok(self.rooms.add(Room::new(code, settings, quick)))
    }

    fn look_up(&mut self, id: ClientId, code: RoomCode) -> Result<RoomId, RoomError> {
        self.rooms.with_code(code).ok_or_else(|| {
            self.limit_action(id, LimitedAction::WrongCode);
            RoomError::NoSuchRoom
        })
    }

    fn seat(&mut self, id: ClientId, member: Member, room: RoomId) -> Result<(), ErrorReply> {
        let key = member.identity.key();
        self.step_room(room, |room, cx| room.join(member, cx))?;
        self.post.addresses.get(self.post.clients[id].address).seats += 1;
        self.post.seats.extend(key.map(|key| (key, HeldSeat::new(room))));
        if self.rooms[room].members().len() > 1 {
            self.limit_action(id, LimitedAction::Join);
        }
        self.enter(id, room);
        Ok(())
    }
}
