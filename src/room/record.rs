//! A room as it is stored, and the room that comes back from that after a restart.

use std::time::Instant;

use super::{
    Attendance, CasualReason, Departure, Face, Identity, KeyHash, Member, Room, RoomCode,
    RoomContext, RoomSettings, Tag, Tallies,
};
use crate::game::{DropId, Game, MAX_PLAYERS, Name, Referee, Seat, Seed};

/// All that is needed to bring a room back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomRecord {
    /// All but the game.
    pub room: RoomSnapshot,
    /// Its latest game, running or finished.
    pub game: Option<Game>,
}

/// What is stored of a room beside its latest game. It holds what players may not see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomSnapshot {
    pub(crate) code: RoomCode,
    pub(crate) settings: RoomSettings,
    pub(crate) quick: bool,
    pub(crate) creator: Option<KeyHash>,
    pub(crate) kicked: Vec<KeyHash>,
    /// In the order that they sat down.
    pub(crate) members: Vec<MemberSnapshot>,
    /// The index in `members` of the next game's first mover.
    pub(crate) next_first: u8,
    pub(crate) tallies: Tallies,
    pub(crate) has_champion: bool,
    /// The id of the room's next drop when this snapshot was made.
    pub(crate) next_drop: DropId,
    /// Who started the latest game, in turn order.
    pub starters: Vec<Identity>,
    pub(crate) starter_faces: [Face; MAX_PLAYERS],
    /// The latest game's, unless its players brought their own dice.
    pub seed: Option<Seed>,
    pub(crate) attendance: Attendance,
    pub(crate) casual: Option<CasualReason>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemberSnapshot {
    pub name: Name,
    pub identity: Identity,
    pub tag: Tag,
    pub face: Face,
    pub seat: Option<Seat>,
    pub is_host: bool,
    pub was_host: bool,
}

impl RoomSnapshot {
    /// At least the bytes that it takes to store.
    pub fn stored_bytes(&self) -> usize {
        let names: usize = self.members.iter().map(|member| member.name.as_str().len()).sum();
        let keys = self.kicked.len() + self.starters.len() + 2 * self.members.len();
        162 + usize::from(self.settings.board_size())
            + names
            + 20 * keys
            + 30 * self.tallies.0.len()
    }
}

impl Room {
    /// The room as it is to be stored.
    pub fn record(&self) -> RoomRecord {
        RoomRecord { room: self.snapshot(), game: self.game_to_store() }
    }

    pub(crate) fn snapshot(&self) -> RoomSnapshot {
        let member = |(index, member): (usize, &Member)| MemberSnapshot {
            name: member.name.clone(),
            identity: member.identity,
            tag: member.tag,
            face: member.face,
            seat: member.seat,
            is_host: self.host == Some(index),
            was_host: member.was_host,
        };
        RoomSnapshot {
            code: self.code,
            settings: self.settings.clone(),
            quick: self.quick,
            creator: self.creator,
            kicked: self.kicked.iter().copied().collect(),
            members: self.members.iter().enumerate().map(member).collect(),
            next_first: self.next_first,
            tallies: self.tallies.clone(),
            has_champion: self.has_champion,
            next_drop: self.next_drop(),
            starters: self.starters_to_store().collect(),
            starter_faces: self.starter_faces,
            seed: self.referee.as_deref().and_then(Referee::seed),
            attendance: self.attendance,
            casual: self.casual,
        }
    }

    /// The latest game. Its players know a forgotten one by name to its end, but the store must not.
    pub(crate) fn game_to_store(&self) -> Option<Game> {
        let mut game = self.game()?.clone();
        for seat in game.setup().seats().filter(|&seat| self.is_forgotten(seat)) {
            game.rename(seat, &Name::forgotten());
        }
        Some(game)
    }

    pub(super) fn starters_to_store(&self) -> impl Iterator<Item = Identity> {
        let starters = (0..).map(Seat).zip(&self.starters);
        starters.map(|(seat, &one)| if self.is_forgotten(seat) { Identity::Keyless } else { one })
    }

    /// Every person is away.
    pub(crate) fn recover(RoomRecord { room: snapshot, game }: RoomRecord, now: Instant) -> Self {
        let member = |stored: MemberSnapshot| {
            let mut member = Member::new(stored.name, stored.identity);
            (member.tag, member.seat, member.was_host) = (stored.tag, stored.seat, stored.was_host);
            member.face = stored.face;
            member.away_since = member.is_person().then_some(now);
            member.just_dropped_out = member.is_person();
            member
        };
        let referee = |game| Box::new(Referee::new(game, snapshot.seed, snapshot.next_drop));
        Self {
            host: snapshot.members.iter().position(|member| member.is_host),
            members: snapshot.members.into_iter().map(member).collect(),
            creator: snapshot.creator,
            kicked: snapshot.kicked.into(),
            next_first: snapshot.next_first,
            tallies: snapshot.tallies,
            has_champion: snapshot.has_champion,
            first_drop: snapshot.next_drop,
            starters: snapshot.starters,
            starter_faces: snapshot.starter_faces,
            attendance: snapshot.attendance,
            casual: snapshot.casual,
            referee: game.map(referee),
            ..Self::new(snapshot.code, snapshot.settings, snapshot.quick)
        }
    }

    /// After a restart, those without a key have no way back, so they resign.
    pub(crate) fn remove_keyless(&mut self, cx: &mut RoomContext) {
        self.remove_members(|member| member.identity == Identity::Keyless, Departure::Absent, cx);
    }

    /// Whether a game is running that one person with a key started, with nobody but bots.
    pub(crate) fn is_solo_game(&self) -> bool {
        let mut people = self.starters.iter().filter(|one| one.bot_level().is_none());
        self.is_playing()
            && matches!((people.next(), people.next()), (Some(Identity::Keyed(_)), None))
    }
}
