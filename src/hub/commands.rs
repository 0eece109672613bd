//! Carrying out one command.

use super::rooms::RoomId;
use super::stats::ClaimOutcome;
use super::{CloseReason, Hub};
use crate::game::{ClaimVerdict, DropId, Name};
use crate::protocol::{
    Command, ErrorCode, ErrorReply, ListKind, Reply, RoomRules, RoomSummary, encode,
};
use crate::records::{MAX_LIST_ROWS, Query};
use crate::room::{ClientId, Identity, KeyHash, PlayerKey, Room, RoomContext, RoomError};

const NO_NAME: ErrorReply = ErrorReply::new(ErrorCode::NoName, "Send your name first.");
const NO_ROOM: ErrorReply =
    ErrorReply::new(ErrorCode::NoRoom, "You are in no room. Create or join one.");
const IN_ROOM: ErrorReply =
    ErrorReply::new(ErrorCode::InRoom, "You are in a room. Leave it first.");
const GREETED: ErrorReply =
    ErrorReply::new(ErrorCode::BadCommand, "You have said hello. Send your name.");
const REPLACED: ErrorReply = ErrorReply::new(
    ErrorCode::Replaced,
    "Your key has connected from somewhere else. Play on there.",
);

impl Hub {
    pub(super) fn run(&mut self, id: ClientId, command: Command) -> Result<(), ErrorReply> {
        match command {
            Command::Dice(die) => self.in_room(id, |room, cx| room.roll(id, die, cx))?,
            Command::Claim(drop) => self.claim(id, drop)?,
            Command::Say(text) => self.in_room(id, |room, cx| room.say(id, text, cx))?,
            Command::Open => self.in_room(id, |room, cx| room.open(id, cx))?,
            Command::Bot => self.in_room(id, |room, cx| room.add_bot(id, cx))?,
            Command::Kick(name) => self.in_room(id, |room, cx| room.kick(id, &name, cx))?,
            Command::Leave => self.leave(id, self.room_of(id)?),
            Command::Quit => self.quit(id),
            Command::Ping => self.post.reply(id, &Reply::Pong),
            Command::Hello => return Err(GREETED),
            Command::Name { name, key } => self.name(id, name, key)?,
            Command::Create(options) => self.create(id, options)?,
            Command::Join(None) => self.quick_match(id)?,
            Command::Join(Some(code)) => self.join(id, code)?,
            Command::Watch(code) => self.watch(id, code)?,
            Command::Rooms => self.list_rooms(id)?,
            Command::Rules => self.tell_rules(id)?,
            Command::Stash => self.ask(id, Query::Stash(self.key_of(id)?)),
            Command::Games => self.ask(id, Query::Games(self.key_of(id)?)),
            Command::Standings => self.key_of(id).map(|_| self.ask(id, Query::Standings))?,
            Command::Replay(game) => {
                self.person_outside_rooms(id)?;
                self.ask(id, Query::Replay(self.key_of(id)?, game));
            }
        }
        Ok(())
    }

    pub(super) fn person_outside_rooms(
        &self,
        id: ClientId,
    ) -> Result<(Name, Identity), ErrorReply> {
        let client = &self.post.clients[id];
        if client.room.is_some() { Err(IN_ROOM) } else { client.person.clone().ok_or(NO_NAME) }
    }

    /// Takes a key away from the connection that has it.
    pub(super) fn forget_key_of(&mut self, id: ClientId) {
        if let Ok(key) = self.key_of(id)
            && self.online.get(&key) == Some(&id)
        {
            self.online.remove(&key);
        }
    }

    /// A seat keeps what its connection owes, so that a new connection gets no new burst.
    pub(super) fn remember_debt(&mut self, id: ClientId) {
        if let Ok(key) = self.key_of(id)
            && let Some(seat) = self.post.seats.get_mut(&key)
        {
            seat.debt = seat.debt.max(self.post.clients[id].debt);
        }
    }

    fn name(&mut self, id: ClientId, name: Name, key: Option<PlayerKey>) -> Result<(), ErrorReply> {
        if self.post.clients[id].room.is_some() {
            return Err(IN_ROOM);
        }
        self.forget_key_of(id);
        let key = key.unwrap_or_else(|| PlayerKey(self.randomness.secret()));
        let hash = key.hash();
        let seat = self.post.seats.get(&hash).map(|seat| seat.room);
        if let Some(older) = self.online.insert(hash, id) {
            // The seat changes hands without the room seeing anyone go.
            self.post.clients[older].room.take_if(|_| seat.is_some());
            self.expel(older, REPLACED, CloseReason::Replaced);
        }
        let name = self.return_to_seat(id, hash).unwrap_or(name);
        let client = &mut self.post.clients[id];
        (client.person, client.expires) = (Some((name.clone(), Identity::Keyed(hash))), None);
        self.post.reply(id, &Reply::Welcome { name, key });
        if let Some(room) = seat {
            self.enter(id, room);
        }
        Ok(())
    }

    /// Gives `id` the seat that `key` holds, if any, and returns the seat's name.
    fn return_to_seat(&mut self, id: ClientId, key: KeyHash) -> Option<Name> {
        let (seat, client) = (*self.post.seats.get(&key)?, &mut self.post.clients[id]);
        client.debt = client.debt.max(seat.debt);
        let origin = client.address;
        let adopted = self.step_room(seat.room, |room, cx| {
            room.reconnect(key, id, cx);
            room.adopt_address(id, origin)
        });
        self.post.addresses.get(origin).seats += u32::from(adopted);
        self.rooms[seat.room].member(id).map(|member| member.name.clone())
    }

    fn claim(&mut self, id: ClientId, drop: DropId) -> Result<(), ErrorReply> {
        self.post.clients[id].person.as_ref().ok_or(NO_NAME)?;
        let judged = self.in_room(id, |room, cx| {
            let claim = room.claim(id, drop, cx)?;
            let setup = room.game().ok_or(RoomError::NoSuchDrop)?.setup();
            let rejection = match claim.verdict {
                ClaimVerdict::Claimed => None,
                ClaimVerdict::AlreadyClaimed(owner) => {
                    Some((ClaimOutcome::AlreadyClaimed, Some(setup.name(owner).clone())))
                }
                ClaimVerdict::Overweight => Some((ClaimOutcome::Overweight, None)),
            };
            Ok((
                rejection,
                Reply::Bag {
                    bag: claim.bag,
                    weight: claim.bag.weight(setup.rules),
                    capacity: setup.capacity,
                },
            ))
        });
        let Ok((rejection, bag)) = judged else {
            self.post.counters.claims[ClaimOutcome::NotFound as usize] += 1;
            return Err(RoomError::NoSuchDrop.into());
        };
        if let Some((outcome, owner)) = rejection {
            self.post.counters.claims[outcome as usize] += 1;
            self.post.reply(id, &Reply::Rejected { id: drop, owner });
        }
        self.post.reply(id, &bag);
        Ok(())
    }

    fn leave(&mut self, id: ClientId, room: RoomId) {
        self.step_room(room, |room, cx| room.leave(id, cx));
        // A player has been unseated by now, so this is a watcher.
        if self.post.clients[id].room.is_some() {
            self.post.dismiss(id);
        }
    }

    fn quit(&mut self, id: ClientId) {
        let now = self.post.now;
        // A classic client that quits gets a bare close.
        if self.post.clients[id].pacer.is_some() {
            self.post.clients.close(id, CloseReason::Quit, now);
        }
        if let Some(room) = self.post.clients[id].room {
            self.leave(id, room);
        }
        self.post.clients.close(id, CloseReason::Quit, now);
        self.forget_key_of(id);
    }

    fn tell_rules(&mut self, id: ClientId) -> Result<(), ErrorReply> {
        let room = &self.rooms[self.room_of(id)?];
        let opens_after_seconds = room.opens_after(&self.config.timing).map(|wait| wait.as_secs());
        let settings = RoomRules { options: room.settings().as_options(), opens_after_seconds };
        self.post.reply(id, &Reply::Rules(settings));
        Ok(())
    }

    fn list_rooms(&mut self, id: ClientId) -> Result<(), ErrorReply> {
        self.key_of(id)?;
        let listed = self.rooms.listings.public(self.post.clients[id].address);
        let rooms = listed.take(MAX_LIST_ROWS).map(|id| &self.rooms[id]).filter_map(|room| {
            Some(Reply::RoomSummary(RoomSummary {
                code: room.code(),
                playing: room.is_playing(),
                players: room.members().len() as u8,
                seats: room.settings().seats,
                host: room.host()?.name.clone(),
            }))
        });
        let replies = rooms.chain([Reply::End(ListKind::Rooms)]);
        self.post.clients.send(id, |out| replies.for_each(|reply| encode::reply(&reply, out)));
        Ok(())
    }

    #[inline]
    fn in_room<T>(
        &mut self,
        id: ClientId,
        step: impl FnOnce(&mut Room, &mut RoomContext) -> Result<T, RoomError>,
    ) -> Result<T, ErrorReply> {
        Ok(self.step_room(self.room_of(id)?, step)?)
    }

    fn room_of(&self, id: ClientId) -> Result<RoomId, ErrorReply> {
        let client = &self.post.clients[id];
        client.room.ok_or_else(|| if client.person.is_some() { NO_ROOM } else { NO_NAME })
    }

    fn key_of(&self, id: ClientId) -> Result<KeyHash, ErrorReply> {
        self.post.clients[id]
            .person
            .as_ref()
            .and_then(|(_, identity)| identity.key())
            .ok_or(NO_NAME)
    }
}
