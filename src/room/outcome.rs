//! What a finished game counts for, which also depends on who stayed to play it.

use super::{CasualReason, Identity, KeyHash, Room, RoomCode, RoomContext, RoomOutput};
use crate::game::{Event, Game, MAX_PLAYERS, Seat};

/// A game that is over, and what its room knows of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub(crate) code: RoomCode,
    /// The game from its start to its end.
    pub game: Game,
    /// The key of each player who has one, in turn order.
    pub keys: Vec<Option<KeyHash>>,
    /// It started as a ranked game, and has not become void.
    pub is_ranked: bool,
    pub(crate) attendance: Attendance,
}

/// What a game's events do not show: for whom the server had to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attendance {
    pub auto_moves: [u8; MAX_PLAYERS],
    /// A bit for each seat that has missed a move by being away, and has made none since.
    pub missing: u8,
    /// A bit for each of those without whom someone has played on, so it was no outage of all.
    pub left_behind: u8,
}

impl Attendance {
    pub(super) fn after_auto_move(mut self, seat: Seat, is_away: bool) -> Self {
        self.auto_moves[seat.index()] = self.auto_moves[seat.index()].saturating_add(1);
        Self { missing: self.missing | u8::from(is_away) << seat.index(), ..self }
    }

    pub(super) fn after_own_move(self, seat: Seat) -> Self {
        let missing = self.missing & !(1 << seat.index());
        Self { missing, left_behind: missing, ..self }
    }
}

impl GameRecord {
    /// At least the disk space that the finished game takes. A row can leave half of its page
    /// empty, and each key may be a new player.
    pub fn stored_bytes(&self) -> usize {
        let setup = self.game.setup();
        let names: usize = setup.names.iter().map(|name| 2 * name.as_str().len() + 30).sum();
        let row = 160 + usize::from(setup.board.finish().0) + names + 10 * self.game.events().len();
        2 * row + 300 * self.keys.iter().flatten().count()
    }

    /// Whether they left before their first move, and so count for nobody.
    pub(crate) fn is_no_show(&self, seat: Seat) -> bool {
        is_no_show(&self.game, seat)
    }

    /// Whether they resigned, or stayed away while someone else played on.
    pub(crate) fn gave_up(&self, seat: Seat) -> bool {
        self.game.player(seat).resigned || self.attendance.left_behind & 1 << seat.index() != 0
    }

    /// Whether beating them took no play: they resigned before any piece had reached the last
    /// quarter of the board, or the server made most of their moves.
    pub(crate) fn is_walkover(&self, seat: Seat) -> bool {
        let events = self.game.events().iter().take_while(|&event| *event != Event::Resigned(seat));
        let (mut moves, mut furthest) = (0, 0);
        for event in events {
            if let Event::Moved(step) = event {
                moves += u32::from(step.seat == seat);
                furthest = furthest.max(u32::from(step.to.0));
            }
        }
        4 * furthest < 3 * u32::from(self.game.setup().board.finish().0)
            || 2 * u32::from(self.attendance.auto_moves[seat.index()]) > moves
    }
}

fn is_no_show(game: &Game, seat: Seat) -> bool {
    game.player(seat).resigned && !game.has_moved(seat)
}

impl Room {
    /// `None` unless the room's latest game is over.
    pub(crate) fn finished_game(&self) -> Option<GameRecord> {
        let game = self.game().filter(|game| game.is_over()).and_then(|_| self.game_to_store())?;
        Some(GameRecord {
            code: self.code,
            keys: self.starters_to_store().map(Identity::key).collect(),
            is_ranked: game.setup().ranked && self.casual.is_none(),
            attendance: self.attendance,
            game,
        })
    }

    pub(super) fn set_attendance(&mut self, attendance: Attendance, cx: &mut RoomContext) {
        if std::mem::replace(&mut self.attendance, attendance) != attendance {
            cx.sink.emit(self, RoomOutput::Changed);
        }
    }

    /// Makes a ranked game that is running void. Returns the reason, unless there was none to make.
    pub(super) fn make_void(&mut self, reason: CasualReason) -> Option<CasualReason> {
        self.running_game().filter(|game| game.setup().ranked && self.casual.is_none())?;
        self.casual = Some(reason);
        self.casual
    }

    /// Whether fewer than two people would count, once the player in `leaver` has resigned.
    pub(super) fn is_too_few_without(&self, leaver: Seat) -> bool {
        let Some(game) = self.game().filter(|game| !game.has_moved(leaver)) else { return false };
        let people =
            game.setup().seats().zip(&self.starters).filter(|(_, one)| one.key().is_some());
        people.filter(|&(seat, _)| seat != leaver && !is_no_show(game, seat)).count() < 2
    }
}
