//! A room as it is stored, and the room that comes back from that after a restart.

use std::time::Instant;

use super::{
    Departure, Identity, KeyHash, Member, Room, RoomCode, RoomContext, RoomSettings, Tallies,
};
use crate::game::{DropGenerator, DropId, Game, Name, Seat, Seed};

/// What is stored beside a game's events: its room, and what players may not see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomSnapshot {
    pub code: RoomCode,
    pub settings: RoomSettings,
    pub quick: bool,
    pub kicked: Vec<KeyHash>,
    /// In turn order.
    pub identities: Vec<Identity>,
    pub seed: Option<Seed>,
    /// The id of the room's next drop when this snapshot was made.
    pub next_drop: DropId,
    /// The place in the order of seating of the first of `identities`.
    pub rotation: u8,
    pub tallies: Tallies,
}

/// All that is needed to bring a game back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// The room that it is played in.
    pub room: RoomSnapshot,
    /// The game so far.
    pub game: Game,
}

/// A private room between games, as a server that stops leaves it for the next start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WaitingRoomRecord {
    /// Its identities are in the turn order of the next game.
    pub(crate) room: RoomSnapshot,
    /// In the same order.
    pub(crate) names: Vec<Name>,
}

impl GameRecord {
    /// Whether one person with a key started the game, with nobody but bots.
    pub(crate) fn is_solo(&self) -> bool {
        let mut people = self.room.identities.iter().filter(|one| one.bot_level().is_none());
        matches!((people.next(), people.next()), (Some(Identity::Keyed(_)), None))
    }

    /// Gives what `old` played to the key `new`, or without one, to nobody in particular.
    pub(crate) fn replace_key(&mut self, old: KeyHash, new: Option<KeyHash>) {
        self.room.tallies.replace_key(old, new);
        for (seat, identity) in self.game.setup().seats().zip(&mut self.room.identities) {
            if *identity == Identity::Keyed(old) {
                *identity = new.map_or(Identity::Keyless, Identity::Keyed);
                if new.is_none() {
                    self.game.rename(seat, &Name::forgotten());
                }
            }
        }
    }

    /// At least the disk space that the finished game takes. A row can leave half of its page
    /// empty, and each key may be a new player.
    pub fn stored_bytes(&self) -> usize {
        let setup = self.game.setup();
        let names: usize = setup.names.iter().map(|name| 2 * name.as_str().len() + 30).sum();
        let row = 160 + usize::from(setup.board.finish().0) + names + 10 * self.game.events().len();
        2 * row + 300 * self.room.identities.iter().filter_map(|one| one.key()).count()
    }
}

impl Room {
    /// `game`, which is this room's latest, as it is to be stored.
    pub fn record_of(&self, game: &Game) -> GameRecord {
        GameRecord { room: self.snapshot(self.starters.clone(), self.rotation), game: game.clone() }
    }

    /// `None` unless this is a private room between games.
    pub(crate) fn waiting_record(&self) -> Option<WaitingRoomRecord> {
        if self.is_playing() || self.settings.public {
            return None;
        }
        let (before, from_first) = self.members.split_at(self.next_first.into());
        let (identities, names) = from_first
            .iter()
            .chain(before)
            .map(|member| (member.identity, member.name.clone()))
            .unzip();
        let room = RoomSnapshot { seed: None, ..self.snapshot(identities, self.next_first) };
        Some(WaitingRoomRecord { room, names })
    }

    fn snapshot(&self, identities: Vec<Identity>, rotation: u8) -> RoomSnapshot {
        RoomSnapshot {
            code: self.code,
            settings: self.settings.clone(),
            quick: self.quick,
            kicked: self.kicked.iter().copied().collect(),
            identities,
            seed: self.seed,
            next_drop: self.drops.next_id,
            rotation,
            tallies: self.tallies.clone(),
        }
    }

    /// The room of a game that was running. Every person is away.
    pub(crate) fn recover(GameRecord { room: snapshot, game }: GameRecord, now: Instant) -> Self {
        let mut room = Self::from_snapshot(snapshot, &game.setup().names, now);
        let is_playing =
            |member: &Member| member.seat.is_some_and(|seat| !game.player(seat).resigned);
        let up_to_first_mover = room.members.iter().take(usize::from(room.rotation) + 1);
        room.next_first = up_to_first_mover.filter(|member| is_playing(member)).count() as u8;
        room.members.retain(is_playing);
        room.host = room.find(Member::is_person);
        let after_newest = game.loot().newest_id().map_or(DropId::FIRST, DropId::next);
        room.drops.next_id = room.drops.next_id.max(after_newest);
        room.game = Some(Box::new(game));
        room.roll_dice();
        room
    }

    /// A room that was waiting. Every person is away.
    pub(crate) fn recover_waiting(record: WaitingRoomRecord, now: Instant) -> Self {
        let mut room = Self::from_snapshot(record.room, &record.names, now);
        room.members.iter_mut().for_each(|member| member.seat = None);
        (room.host, room.next_first) = (room.find(Member::is_person), room.rotation);
        room
    }

    /// `names` are in turn order.
    fn from_snapshot(snapshot: RoomSnapshot, names: &[Name], now: Instant) -> Self {
        let mut room = Self::new(snapshot.code, snapshot.settings, snapshot.quick);
        for (seat, (name, &identity)) in names.iter().zip(&snapshot.identities).enumerate() {
            let mut member = Member::new(name.clone(), identity);
            member.seat = Some(Seat(seat as u8));
            member.away_since = member.is_person().then_some(now);
            member.just_dropped_out = member.is_person();
            room.members.push(member);
        }
        room.rotation = snapshot.rotation.min(room.members.len() as u8);
        room.members.rotate_right(room.rotation.into());
        room.drops = DropGenerator { next_id: snapshot.next_drop };
        (room.kicked, room.starters) = (snapshot.kicked.into(), snapshot.identities);
        (room.seed, room.tallies) = (snapshot.seed, snapshot.tallies);
        room
    }

    /// After a restart, those without a key have no way back, so they resign.
    pub(crate) fn remove_keyless(&mut self, cx: &mut RoomContext) {
        self.remove_members(|member| member.identity == Identity::Keyless, Departure::Absent, cx);
    }
}
