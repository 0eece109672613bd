//! Getting a person into a room.

use itertools::Itertools;

use super::origins::Rationed;
use super::post::HeldSeat;
use super::tables::RoomId;
use super::{CloseReason, Hub, strangers};
use crate::game::Name;
use crate::protocol::classic::{self, Cue};
use crate::protocol::{ErrorCode, Failure, encode};
use crate::room::{ClientId, Code, Identity, Member, Options, OriginId, Refusal, Room, Rules};

/// A crowd with one name would otherwise make each quick match try every room.
const MAX_ROOMS_TRIED: usize = 256;

const NO_MORE_ROOMS: Failure =
    Failure::new(ErrorCode::ServerFull, "This server has all the rooms it can hold. Try later.");
const NO_MORE_SEATS: Failure = Failure::new(
    ErrorCode::ServerFull,
    "Your address holds all the seats it may. Leave one first.",
);

impl Hub {
    pub(super) fn create(&mut self, id: ClientId, options: Options) -> Result<(), Failure> {
        let member = self.applicant(id)?;
        let room = self.new_room(options.over(&self.config.rules)?, false)?;
        self.seat(id, member, room)
    }

    pub(super) fn join(&mut self, id: ClientId, code: Code) -> Result<(), Failure> {
        let member = self.applicant(id)?;
        let room = self.look_up(id, code)?;
        self.tables[room].admits(&member)?;
        let origin = self.post.clients[id].origin;
        strangers::check_may_sit(&self.tables[room], origin, &self.post.origins, self.post.now)?;
        self.seat(id, member, room)
    }

    pub(super) fn quick_match(&mut self, id: ClientId) -> Result<(), Failure> {
        let member = self.applicant(id)?;
        let room = match self.find_quick_match(&member, self.post.clients[id].origin) {
            Some(room) => room,
            None => self.new_room(Rules { public: true, ..self.config.rules.clone() }, true)?,
        };
        self.seat(id, member, room)
    }

    pub(super) fn watch(&mut self, id: ClientId, code: Code) -> Result<(), Failure> {
        let (_, identity) = self.person_outside_rooms(id)?;
        let room = self.look_up(id, code)?;
        self.tables[room].watch(id, identity.key())?;
        self.enter(id, room);
        Ok(())
    }

    /// A classic client's first frame names it and acts as a quick match.
    pub(super) fn seat_classic(&mut self, id: ClientId, name: Name) {
        let client = &mut self.post.clients[id];
        (client.person, client.expires) = (Some((name, Identity::Classic)), None);
        if self.quick_match(id).is_err() {
            self.refuse_classic_a_table(id);
        }
    }

    pub(super) fn refuse_classic_a_table(&mut self, id: ClientId) {
        let frames = [classic::NO_TABLE, classic::QUIT].map(|frame| Cue::Frame(frame.into()));
        self.post.clients.cue(id, frames, self.post.now);
        self.post.clients.close(id, CloseReason::ServerFull, self.post.now);
    }

    /// Shows a client the room that it has just been let into.
    pub(super) fn enter(&mut self, id: ClientId, room_id: RoomId) {
        let (room, clients, now) = (&self.tables[room_id], &mut self.post.clients, self.post.now);
        clients[id].room = Some(room_id);
        let watching = room.member(id).is_none();
        let classic = clients.send(id, |out| encode::catch_up(room, watching, now, out));
        if classic && room.host().is_some_and(|host| host.client == Some(id)) {
            clients.cue(id, [Cue::Host], now);
        }
    }

    fn find_quick_match(&self, member: &Member, origin: OriginId) -> Option<RoomId> {
        let listings = &self.tables.listings;
        listings.quick_matches(origin).take(MAX_ROOMS_TRIED).find(|&id| {
            let room = &self.tables[id];
            let only_stranger =
                strangers::addresses(room).all_equal_value().ok().filter(|&only| only != origin);
            room.admits(member).is_ok()
                && strangers::check_may_sit(room, origin, &self.post.origins, self.post.now).is_ok()
                && !only_stranger.is_some_and(|host| listings.hosts_too_many_strangers(host))
        })
    }

    /// The member that a client would be, if it may take a seat at all.
    fn applicant(&mut self, id: ClientId) -> Result<Member, Failure> {
        let (name, identity) = self.person_outside_rooms(id)?;
        let origin = self.post.clients[id].origin;
        if self.config.is_address_full(self.post.origins.get(origin).seats) {
            return Err(NO_MORE_SEATS);
        }
        let mut member = Member::new(name, identity);
        (member.client, member.origin) = (Some(id), Some(origin));
        Ok(member)
    }

    fn new_room(&mut self, rules: Rules, quick: bool) -> Result<RoomId, Failure> {
        if self.tables.len() >= self.config.max_rooms {
            self.warnings
                .note(self.post.now, format_args!("a room was refused: --max-rooms is reached"));
            return Err(NO_MORE_ROOMS);
        }
        let code = self.tables.unused_code(&mut self.chance.rng);
        Ok(self.tables.add(Room::new(code, rules, quick)))
    }

    fn look_up(&mut self, id: ClientId, code: Code) -> Result<RoomId, Refusal> {
        self.tables.with_code(code).ok_or_else(|| {
            self.ration(id, Rationed::WrongCode);
            Refusal::NoSuchRoom
        })
    }

    fn seat(&mut self, id: ClientId, member: Member, room: RoomId) -> Result<(), Failure> {
        let key = member.identity.key();
        self.step_room(room, |room, cx| room.join(member, cx))?;
        self.post.origins.get(self.post.clients[id].origin).seats += 1;
        self.post.seats.extend(key.map(|key| (key, HeldSeat::new(room))));
        if self.tables[room].members().len() > 1 {
            self.ration(id, Rationed::Join);
        }
        self.enter(id, room);
        Ok(())
    }
}
