//! A game as it is stored, and the room that comes back from it after a restart.

use std::time::Instant;

use super::{Departure, Identity, KeyHash, Member, Room, RoomCode, RoomContext, RoomSettings};
use crate::game::{DropGenerator, DropId, Game, Seed};

/// What is stored beside a game's events: its room, and what players may not see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomSnapshot {
    pub code: RoomCode,
    pub settings: RoomSettings,
    pub quick: bool,
    pub banned: Vec<KeyHash>,
    /// In turn order.
    pub identities: Vec<Identity>,
    pub seed: Option<Seed>,
    /// The id of the room's next drop when this header was made.
    pub next_drop: DropId,
}

/// All that is needed to bring a game back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// The room that it is played in.
    pub room: RoomSnapshot,
    /// The game so far.
    pub game: Game,
}

impl GameRecord {
    /// Whether one person with a key started the game, with nobody but bots.
    pub(crate) fn is_solo(&self) -> bool {
        let mut people = self.room.identities.iter().filter(|&&one| one != Identity::Bot);
        matches!((people.next(), people.next()), (Some(Identity::Keyed(_)), None))
    }

    /// At least the disk space that the finished game takes. A row can leave half of its page
    /// empty, and each key may be a new player.
    pub fn stored_bytes(&self) -> usize {
        let setup = self.game.setup();
        let names: usize = setup.names.iter().map(|name| 2 * name.as_str().len() + 30).sum();
        let row = 160 + usize::from(setup.board.finish().0) + names + 9 * self.game.events().len();
        2 * row + 200 * self.room.identities.iter().filter_map(|one| one.key()).count()
    }

    /// The keys that still hold a seat.
    pub(crate) fn seated_keys(&self) -> impl Iterator<Item = KeyHash> {
        let seats = self.game.setup().seats().zip(&self.room.identities);
        seats.filter(|&(seat, _)| !self.game.player(seat).resigned).filter_map(|(_, one)| one.key())
    }
}

impl Room {
    /// `game`, which is this room's latest, as it is to be stored.
    pub fn record_of(&self, game: &Game) -> GameRecord {
        let snapshot = RoomSnapshot {
            code: self.code,
            settings: self.settings.clone(),
            quick: self.quick,
            banned: self.banned.iter().copied().collect(),
            identities: self.starters.clone(),
            seed: self.seed,
            next_drop: self.drops.next_id,
        };
        GameRecord { room: snapshot, game: game.clone() }
    }

    /// The room of a game that was running. Every person is away.
    pub(crate) fn recover(GameRecord { room: snapshot, game }: GameRecord, now: Instant) -> Self {
        let mut room = Self::new(snapshot.code, snapshot.settings, snapshot.quick);
        let seats = game.setup().seats().zip(&snapshot.identities);
        for (seat, &identity) in seats.filter(|&(seat, _)| !game.player(seat).resigned) {
            let mut member = Member::new(game.setup().name(seat).clone(), identity);
            member.seat = Some(seat);
            member.away_since = member.is_person().then_some(now);
            room.members.push(member);
        }
        let after_newest = game.loot().newest_id().map_or(DropId::FIRST, DropId::next);
        room.drops = DropGenerator { next_id: snapshot.next_drop.max(after_newest) };
        room.host = room.members.iter().position(Member::is_person);
        room.banned = snapshot.banned.into();
        room.starters = snapshot.identities;
        room.seed = snapshot.seed;
        room.game = Some(Box::new(game));
        room
    }

    /// After a restart, those without a key have no way back, so they resign.
    pub(crate) fn remove_keyless(&mut self, cx: &mut RoomContext) {
        while let Some(index) = self.find(|member| member.identity == Identity::Keyless) {
            self.unseat(index, Departure::Absent, cx);
        }
    }
}
