//! What comes out of a room: output for whoever listens, or an error for the one who asked.

use std::time::Instant;

use jiff::civil::Date;
use strum::{EnumString, IntoStaticStr};

use super::{ClientId, Face, Member, Room, Tag, Tally, Timing, WatcherCount};
use crate::bot::BotLevel;
use crate::game::{Event, Game, GameId, Name, Randomness, Roll, Seat};
use crate::language::{Text, text};

/// What happens in a room outside the game itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomEvent {
    /// Someone took a seat.
    Joined {
        /// Who.
        name: Name,
        /// Its level, if it is a bot.
        bot: Option<BotLevel>,
        /// Only a person with a key has one.
        tag: Tag,
    },
    /// How this player is drawn.
    Face(Name, Face),
    /// Someone gave up or lost their seat.
    Left(Name, Departure),
    /// This player is now the host.
    Host(Name),
    /// No time left means no limit.
    Turn {
        /// Whose turn it is.
        name: Name,
        /// Until the server moves for them.
        milliseconds_left: u64,
        /// In tactics, the dice to choose from.
        roll: Option<Roll>,
    },
    /// The countdown of a quick-match room has started or stopped.
    Opening {
        /// Until the room opens by itself. 0 means that it will not.
        milliseconds_left: u64,
    },
    /// A member's results over all the room's games.
    Tally(Name, Tally),
    /// This player has won the match. Without a name, a change of rules has begun a new one.
    Champion(Option<Name>),
    /// The room's game is a daily race.
    Daily {
        /// Its day.
        date: Date,
        /// The turns that the hard bot needs.
        par: u16,
    },
    /// A player is ready for the next game, or no longer is.
    Ready {
        /// Who.
        name: Name,
        /// Which.
        ready: bool,
    },
    /// The room's latest game would have been ranked, but for this.
    Casual(CasualReason),
    /// The server is about to move for this person.
    Auto(Name, AutoReason),
    /// The game stands still until a person returns.
    Paused,
    /// This many are watching.
    Watchers(WatcherCount),
    /// This player lost their connection, or let two turns run out.
    Away(Name),
    /// This player is no longer away.
    Returned(Name),
    /// A line of chat.
    Said {
        /// Who said it.
        name: Name,
        /// Without control characters.
        text: String,
    },
}

/// Why someone is no longer in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Departure {
    /// They asked to leave.
    #[default]
    Chose,
    /// The host or the operator removed them, or a bot gave way to a person.
    Kicked,
    /// They were away for too long, or when a game started.
    Absent,
    /// The room has closed.
    Closed,
}

/// Why the server moves for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum AutoReason {
    /// Their time ran out.
    Timeout,
    /// They are away.
    Away,
}

/// Why a game is casual, though its room and its players are those of a ranked one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum CasualReason {
    /// A player has had all of the day's ranked games against one address.
    DailyLimit,
    /// A stranger could stall it.
    NoClock,
    /// Fewer than two people stayed to make a first move, so it is void.
    TooFew,
    /// The operator closed the room or everyone stayed away, so it is void.
    Abandoned,
}

impl CasualReason {
    /// The reason, for people.
    pub fn sentence(self) -> Text {
        text!("casual-because", reason = <&str>::from(self))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum RoomOutput<'a> {
    Started(&'a Game),
    /// The events of one roll, claim or resignation, with the game's ending if they brought it.
    Played(&'a Game, &'a [Event]),
    Room(&'a RoomEvent),
    /// This client's player has spent, broken or spilled an item, or has their grab again.
    BagChanged(ClientId, &'a Game, Seat),
    /// The room was due to open by itself, and may not.
    NotOpened(RoomError),
    /// The host has changed the options.
    NewRules,
    /// Something has changed that is stored, but of which nobody is told.
    Changed,
    /// A member has sat down, and has heard nothing of this room yet.
    Seated(&'a Member),
    /// A member is gone, and hears nothing more from this room.
    Unseated(&'a Member, Departure),
    /// A watcher is gone.
    Dismissed(ClientId, Departure),
}

/// Takes each output as it happens, with the room as it stands at that moment.
pub trait EventSink {
    /// Asked just before a game starts.
    fn allow_game(&mut self, room: &Room) -> Result<(), RoomError>;
    /// Asked just before a game starts that would be ranked. If it may be, it is counted.
    fn allow_ranked(&mut self, room: &Room) -> bool;

    fn emit(&mut self, room: &Room, output: RoomOutput<'_>);
}

/// Everything that a room needs from outside for one step.
pub struct RoomContext<'a> {
    pub now: Instant,
    pub timing: &'a Timing,
    pub randomness: &'a mut Randomness,
    pub next_game: &'a mut GameId,
    pub sink: &'a mut dyn EventSink,
}

/// Why a room did not do as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomError {
    NoSuchRoom,
    NoSuchPlayer,
    NoSuchDrop,
    Kicked,
    NameTaken,
    Full,
    NoSeatForBot,
    TooManyWatchers,
    InProgress,
    NoGame,
    Watching,
    NotHost,
    NotYourTurn,
    BadMove,
    OwnKick,
    CreatorKick,
    DiskLow,
    StorageQuota,
    QuickMatchKick,
    SeatsAmongStrangers,
    WalkedOut,
    ChatTooFast,
    QuickMatchFixed,
    DailyFixed,
    NotCreator,
    TooFewSeats,
    ClaimOffTurn,
}
