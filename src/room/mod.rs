//! Players around one game at a time: commands go in, and events come out.
//!
//! A [`Room`] is synchronous and does no I/O. Time and randomness reach it in a [`RoomContext`], and
//! whoever owns it calls [`Room::tick`] when [`Room::deadline`] comes.

mod absence;
mod bot;
mod chat;
mod code;
mod daily;
mod deadline;
mod face;
mod ids;
mod key;
mod matches;
mod member;
mod moderation;
mod options;
mod outcome;
mod output;
mod play;
mod record;
mod seating;
mod server_name;
mod settings;
mod tally;
#[cfg(test)]
mod tests;
mod watchers;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

pub(crate) use code::RoomCode;
pub use daily::DailyRace;
pub use face::Face;
pub use ids::ClientId;
pub(crate) use ids::{AddressId, RoomId};
use itertools::Itertools;
pub use key::{KeyHash, PlayerKey, Tag};
pub use member::Identity;
pub(crate) use member::Member;
pub(crate) use options::{BadOption, RoomOptions, date_of, within};
pub(crate) use outcome::Attendance;
pub use outcome::GameRecord;
pub use output::{AutoReason, CasualReason, Departure, RoomEvent};
pub(crate) use output::{EventSink, RoomContext, RoomError, RoomOutput};
pub use play::TurnRequest;
pub(crate) use record::MemberSnapshot;
pub use record::{RoomRecord, RoomSnapshot};
pub use server_name::ServerName;
pub use settings::BoardLayout;
pub(crate) use settings::{RoomSettings, SEAT_COUNTS, TURN_SECONDS, Timing, is_slow_clock};
pub use tally::Tally;
pub(crate) use tally::{Tallies, TallyOwner};
pub(crate) use watchers::MAX_WATCHERS;
pub use watchers::WatcherCount;

use crate::game::{DropId, Game, MAX_PLAYERS, Referee, Roll};
use crate::rate_limiter::RateLimiter;

/// Seats, a host and watchers, around one game at a time.
#[derive(Debug)]
pub struct Room {
    code: RoomCode,
    settings: RoomSettings,
    /// Made by quick match, so it takes strangers and opens by itself.
    quick: bool,
    /// In the order they sat down.
    members: Vec<Member>,
    /// An index into `members`.
    host: Option<usize>,
    /// Until they leave. It outlasts a seat that they lose by being away. A quick match has none.
    creator: Option<KeyHash>,
    watchers: watchers::Watchers,
    kicked: VecDeque<KeyHash>,
    /// The latest game, running or finished.
    referee: Option<Box<Referee>>,
    /// No drop here has had this id or a higher one, except in that game.
    first_drop: DropId,
    /// Who started that game, in turn order.
    starters: Vec<Identity>,
    starter_faces: [Face; MAX_PLAYERS],
    /// A bit for each of those whom the operator has forgotten, while that game still names them.
    forgotten_seats: u8,
    attendance: Attendance,
    /// Why that game is not ranked, if it would have been.
    casual: Option<CasualReason>,
    /// The index in `members` of the next game's first mover. Past the end, it is the first.
    next_first: u8,
    tallies: Tallies,
    /// The latest game's winner has won the match.
    has_champion: bool,
    /// `None` while no game runs, or the game stands still.
    turn_clock: Option<deadline::TurnClock>,
    /// When a quick-match room that waits with two or more people present opens by itself.
    opens_at: Option<Instant>,
    bots: bot::BotClaims,
    /// The most that a leaver still owed for chat, and their address. A new seat of that address
    /// starts with it, so that leaving and coming back gains nothing.
    leavers_chat: (RateLimiter, Option<AddressId>),
    /// The address of the host who started the latest game, unless it started by itself.
    opened_by: Option<AddressId>,
}

impl Room {
    pub(crate) fn new(code: RoomCode, settings: RoomSettings, quick: bool) -> Self {
        Self {
            code,
            settings,
            quick,
            members: Vec::new(),
            host: None,
            creator: None,
            watchers: Default::default(),
            kicked: VecDeque::new(),
            referee: None,
            first_drop: DropId::FIRST,
            starters: Vec::new(),
            starter_faces: Default::default(),
            forgotten_seats: 0,
            attendance: Default::default(),
            casual: None,
            next_first: 0,
            tallies: Tallies::default(),
            has_champion: false,
            turn_clock: None,
            opens_at: None,
            bots: bot::BotClaims::default(),
            leavers_chat: Default::default(),
            opened_by: None,
        }
    }

    /// What friends join it by.
    pub fn code(&self) -> RoomCode {
        self.code
    }

    pub(crate) fn settings(&self) -> &RoomSettings {
        &self.settings
    }

    pub(crate) fn opened_by(&self) -> Option<AddressId> {
        self.opened_by
    }

    pub(crate) fn is_quick(&self) -> bool {
        self.quick
    }

    /// In the order that they sat down.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// The member who plays through this connection.
    pub fn member(&self, client: ClientId) -> Option<&Member> {
        self.members.iter().find(|member| member.client == Some(client))
    }

    pub(crate) fn tag_of(&self, key: KeyHash) -> Option<Tag> {
        Some(self.members[self.find(|member| member.identity == Identity::Keyed(key))?].tag)
    }

    /// Who may start a game, add bots and kick.
    pub fn host(&self) -> Option<&Member> {
        self.members.get(self.host?)
    }

    pub(crate) fn is_host(&self, client: ClientId) -> bool {
        self.host().is_some_and(|host| host.client == Some(client))
    }

    /// The connections that follow the room without a seat.
    pub fn watchers(&self) -> &[ClientId] {
        &self.watchers.clients
    }

    /// Every connection that is sent the room's events.
    pub fn clients(&self) -> impl Iterator<Item = ClientId> {
        self.members
            .iter()
            .filter_map(|member| member.client)
            .chain(self.watchers().iter().copied())
    }

    /// The latest game, running or finished.
    pub fn game(&self) -> Option<&Game> {
        self.referee.as_deref().map(Referee::game)
    }

    pub(crate) fn tally_event(&self, member: &Member) -> RoomEvent {
        RoomEvent::Tally(member.name.clone(), self.tallies.of(member))
    }

    /// What a newcomer must hear after the latest game's events.
    pub(crate) fn status_events(&self, now: Instant) -> impl Iterator<Item = RoomEvent> {
        let paused = (self.is_playing() && self.turn_clock.is_none()).then_some(RoomEvent::Paused);
        let opening = self.opens_at.map(|_| self.opening_event(now));
        [
            self.champion_event(),
            self.daily_event(),
            self.casual.map(RoomEvent::Casual),
            paused,
            self.turn_event(now),
            opening,
        ]
        .into_iter()
        .flatten()
    }

    /// Whether a game is running.
    pub fn is_playing(&self) -> bool {
        self.running_game().is_some()
    }

    /// A room without a person in it is closed, and its owner drops it.
    pub fn is_closed(&self) -> bool {
        !self.members.iter().any(Member::is_person)
    }

    /// How long the room waits with two people present before it opens by itself.
    pub(crate) fn opens_after(&self, timing: &Timing) -> Option<Duration> {
        timing.open_after.filter(|_| self.quick)
    }

    /// Whether quick match may send someone here.
    pub(crate) fn wants_strangers(&self) -> bool {
        self.quick && !self.is_playing() && self.has_seat_for_person() && self.people_present() > 0
    }

    /// In a quick-match room a bot gives way, or its host could keep strangers apart with bots.
    fn has_seat_for_person(&self) -> bool {
        !self.is_full() || (self.quick && self.has_bot())
    }

    fn has_bot(&self) -> bool {
        !self.members.iter().all(Member::is_person)
    }

    /// The person who waits in a quick match with no bot and nobody present, if they can be moved.
    pub(crate) fn lone_player(&self) -> Option<ClientId> {
        let only = self.members.iter().filter(|member| !member.is_away()).exactly_one().ok()?;
        only.client.filter(|_| only.identity.key().is_some() && self.wants_strangers())
    }

    fn is_creator(&self, member: &Member) -> bool {
        self.creator.is_some_and(|key| member.identity == Identity::Keyed(key))
    }

    fn is_full(&self) -> bool {
        self.members.len() >= self.settings.seats.into()
    }

    /// The dice of the next move, while a game with a seed runs.
    fn dice(&self) -> Option<Roll> {
        self.referee.as_ref()?.roll()
    }

    fn next_drop(&self) -> DropId {
        self.referee.as_deref().map_or(self.first_drop, Referee::next_drop)
    }

    fn running_game(&self) -> Option<&Game> {
        self.game().filter(|game| !game.is_over())
    }

    pub(crate) fn people_present(&self) -> usize {
        self.members.iter().filter(|member| member.is_present()).count()
    }

    fn find(&self, wanted: impl FnMut(&Member) -> bool) -> Option<usize> {
        self.members.iter().position(wanted)
    }

    fn index_of(&self, client: ClientId) -> Result<usize, RoomError> {
        self.find(|member| member.client == Some(client)).ok_or(RoomError::Watching)
    }

    fn announce(&self, event: RoomEvent, cx: &mut RoomContext) {
        cx.sink.emit(self, RoomOutput::Room(&event));
    }
}
