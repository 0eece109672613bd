//! Frames of the full dialect that go to one client only.

use strum::{EnumString, IntoStaticStr};

use super::ErrorReply;
use crate::game::{
    Bag, Choice, DropId, Effect, Game, Item, Name, PlannedMove, Seat, Setup, Square,
};
use crate::language::Language;
pub(crate) use crate::records::RoomSummary;
use crate::records::{OwnStanding, PastGame, Standing, Totals};
use crate::room::{Departure, PlayerKey, RoomCode, RoomOptions, ServerName, Tag};
use crate::web::PublicUrl;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Hello {
        software: String,
        /// What invitations begin with, if the operator has said.
        public_url: Option<PublicUrl>,
    },
    Welcome {
        name: Name,
        key: PlayerKey,
    },
    /// The first frame of a catch-up.
    Room {
        code: RoomCode,
        watching: bool,
        seats: u8,
        quick: bool,
    },
    Rules(RoomRules),
    /// The options that a new room would have.
    Defaults(RoomOptions),
    Move(MoveOffer),
    /// A watcher is out of the room.
    Dismissed(Departure),
    Rejected {
        id: DropId,
        why: Rejection,
    },
    Bag {
        bag: Bag,
        weight: u32,
        capacity: u16,
        /// Only where a player has one grab a round.
        has_grab: Option<bool>,
    },
    RoomSummary(RoomSummary),
    Stash(Totals),
    Item {
        item: Item,
        quantity: u64,
    },
    Standing(Standing),
    Rank(Option<OwnStanding>),
    /// From the server's operator.
    Notice(String),
    /// A report of this player is stored. A classic client's tag is empty.
    Reported(Name, Tag),
    PastGame(PastGame),
    Reviewed(ReviewedMove),
    End(ListKind),
    /// The rows of a QR code, with `true` for dark.
    Qr(Vec<Vec<bool>>),
    Pong,
    /// What was asked for is on that server. An error and a close follow.
    Redirect(ServerName),
    /// The server cannot reach its database, and the games wait.
    Waiting,
    /// The language that errors are in from now on.
    Language(Language),
    Error(ErrorReply),
}

impl Reply {
    pub fn bag_of(seat: Seat, game: &Game) -> Self {
        Self::Bag {
            bag: game.player(seat).bag,
            weight: game.load(seat),
            capacity: game.setup().capacity,
            has_grab: game.rules().has_one_grab_a_round().then(|| game.may_claim(seat)),
        }
    }
}

/// Why a claim failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    AlreadyClaimed(Name),
    OnePerMove,
    Overweight,
}

/// A legal move, and what it would do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveOffer {
    pub choice: Choice,
    pub to: Square,
    pub fired: Effect,
    pub victims: Vec<Name>,
}

impl MoveOffer {
    pub fn of(planned: &PlannedMove, setup: &Setup) -> Self {
        let victims = planned.victims().map(|seat| setup.name(seat).clone()).collect();
        Self {
            choice: planned.step.choice,
            to: planned.step.to,
            fired: planned.step.fired,
            victims,
        }
    }
}

/// The verdict on one move. Luck and loss are in tenths of a square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewedMove {
    pub number: u16,
    pub name: Name,
    pub luck: i16,
    pub loss: u16,
    pub best: Choice,
}

/// An answer of several frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ListKind {
    Room,
    Moves,
    Rooms,
    Stash,
    Standings,
    Games,
    Replay,
    Review,
}

/// How a room plays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomRules {
    /// No `turn_seconds` means no limit.
    pub options: RoomOptions,
    /// For a room that opens by itself.
    pub opens_after_seconds: Option<u64>,
}
