//! What a client knows, folded from what it has been told.

use std::time::{Duration, Instant};

use super::fairness::FairnessTracker;
use crate::game::{Event, Game, Item, MAX_PLAYERS, Name, Seat};
use crate::protocol::{ListKind, Message, Reply, RoomRules, RoomSummary};
use crate::records::{MAX_LIST_ROWS, PastGame, Standing, Totals};
use crate::room::{RoomCode, RoomEvent};

/// A countdown that is longer than this is a server's mistake.
const LONGEST_TURN: Duration = Duration::from_secs(1 << 32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occupant {
    pub name: Name,
    pub bot: bool,
    pub away: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub name: Name,
    pub ends: Option<Instant>,
}

#[derive(Clone, Debug)]
pub struct RoomView {
    pub code: RoomCode,
    pub watching: bool,
    pub seats: u8,
    pub quick: bool,
    pub rules: Option<RoomRules>,
    pub occupants: Vec<Occupant>,
    pub host: Option<Name>,
    /// The latest game, running or finished.
    pub game: Option<Game>,
    pub turn: Option<Turn>,
    /// What comes now is the past, being told to a newcomer.
    pub catching_up: bool,
}

/// The latest whole answer of each kind.
#[derive(Clone, Debug, Default)]
pub struct LobbyView {
    pub rooms: Vec<RoomSummary>,
    pub totals: Totals,
    pub items: Vec<(Item, u64)>,
    pub standings: Vec<Standing>,
    pub games: Vec<PastGame>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Removal {
    #[default]
    Kicked,
    AwayTooLong,
}

/// All that a client knows.
#[derive(Clone, Debug)]
pub struct View {
    pub(crate) me: Name,
    /// The room that the client sits in or watches.
    pub room: Option<RoomView>,
    pub(crate) lobby: LobbyView,
    /// A game told outside a room.
    pub(crate) replay: Option<Game>,
    pub(crate) fairness: FairnessTracker,
    /// Why this client lost its last seat, if it did not ask to leave.
    pub(crate) removal: Removal,
    /// The rows of a list that has not ended yet.
    arriving: LobbyView,
}

impl Default for View {
    fn default() -> Self {
        let (lobby, fairness, removal, arriving) = Default::default();
        Self {
            me: Name::sanitized(""),
            room: None,
            lobby,
            replay: None,
            fairness,
            removal,
            arriving,
        }
    }
}

impl View {
    /// Returns false for a message that makes no sense here, which changes nothing.
    pub fn fold(&mut self, message: &Message, now: Instant) -> bool {
        let folded = self.take_in(message, now);
        if let (
            Message::Start(_) | Message::Game(_),
            Some(RoomView { code, game: Some(game), .. }),
        ) = (message, &self.room)
        {
            self.fairness.observe(*code, game);
        }
        folded
    }

    fn take_in(&mut self, message: &Message, now: Instant) -> bool {
        match message {
            Message::Start(setup) => {
                let game = Game::new((**setup).clone());
                game.map(|game| *self.game_mut() = Some(game)).is_ok()
            }
            Message::Game(event) => {
                let applied =
                    self.game_mut().as_mut().is_some_and(|game| game.apply(event.clone()).is_ok());
                if let Some(room) = &mut self.room {
                    let turn =
                        room.game.as_ref().and_then(|game| Some(game.setup().name(game.turn()?)));
                    room.turn.take_if(|told| Some(&told.name) != turn);
                }
                applied
            }
            Message::Room(RoomEvent::Left(name)) if self.is_me(name) => {
                let was_away = self.room.take().is_some_and(|room| room.is_away(name));
                self.removal = if was_away { Removal::AwayTooLong } else { Removal::Kicked };
                true
            }
            Message::Room(event) => self.room.as_mut().map(|room| room.fold(event, now)).is_some(),
            Message::Reply(reply) => {
                self.fold_reply(reply);
                true
            }
        }
    }

    /// The room's latest game, or else the one being replayed.
    pub fn game(&self) -> Option<&Game> {
        self.room.as_ref().map_or(&self.replay, |room| &room.game).as_ref()
    }

    pub(crate) fn my_seat(&self) -> Option<Seat> {
        let game = self.game().filter(|_| self.is_me(&self.me))?;
        game.setup().seat_of(&self.me).filter(|&seat| !game.player(seat).resigned)
    }

    pub(crate) fn is_my_turn(&self) -> bool {
        self.my_seat().is_some_and(|me| self.game().and_then(Game::turn) == Some(me))
    }

    /// A watcher is nobody in the room, even one with a player's name.
    pub(crate) fn is_me(&self, name: &Name) -> bool {
        *name == self.me && self.room.as_ref().is_some_and(|room| !room.watching)
    }

    pub(crate) fn is_host(&self) -> bool {
        self.room.as_ref().and_then(|room| room.host.as_ref()).is_some_and(|host| self.is_me(host))
    }

    /// Whether every other person has left a quick match before this player's first move.
    pub(crate) fn is_left_alone(&self) -> bool {
        let (Some(room), Some(game), Some(me)) = (&self.room, self.game(), self.my_seat()) else {
            return false;
        };
        let is_my_move = |event: &Event| matches!(event, Event::Moved(step) if step.seat == me);
        room.quick
            && room.is_playing()
            && room.occupants.iter().all(|occupant| occupant.bot || occupant.name == self.me)
            && game.setup().seats().any(|seat| game.player(seat).resigned)
            && !game.events().iter().any(is_my_move)
    }

    pub(crate) fn is_catching_up(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.catching_up)
    }

    fn game_mut(&mut self) -> &mut Option<Game> {
        self.room.as_mut().map_or(&mut self.replay, |room| &mut room.game)
    }

    fn fold_reply(&mut self, reply: &Reply) {
        fn add<T>(rows: &mut Vec<T>, row: T) {
            if rows.len() < MAX_LIST_ROWS {
                rows.push(row);
            }
        }
        let (arriving, lobby) = (&mut self.arriving, &mut self.lobby);
        match reply {
            Reply::Welcome { name, .. } => {
                (self.me, self.room, *arriving) = (name.clone(), None, LobbyView::default())
            }
            &Reply::Room { code, watching, seats, quick } => {
                let (rules, occupants, host, game, turn) = Default::default();
                let catching_up = true;
                self.room = Some(RoomView {
                    code,
                    watching,
                    seats,
                    quick,
                    rules,
                    occupants,
                    host,
                    game,
                    turn,
                    catching_up,
                })
            }
            Reply::Dismissed => self.room = None,
            Reply::Rules(rules) => {
                if let Some(room) = &mut self.room {
                    room.rules = Some(rules.clone());
                }
            }
            Reply::RoomSummary(summary) => add(&mut arriving.rooms, summary.clone()),
            Reply::Stash(totals) => lobby.totals = *totals,
            Reply::Item { item, quantity } => add(&mut arriving.items, (*item, *quantity)),
            Reply::Standing(standing) => add(&mut arriving.standings, standing.clone()),
            Reply::PastGame(game) => add(&mut arriving.games, game.clone()),
            Reply::End(ListKind::Room) => {
                if let Some(room) = &mut self.room {
                    room.catching_up = false;
                }
            }
            Reply::End(ListKind::Rooms) => lobby.rooms = std::mem::take(&mut arriving.rooms),
            Reply::End(ListKind::Stash) => lobby.items = std::mem::take(&mut arriving.items),
            Reply::End(ListKind::Standings) => {
                lobby.standings = std::mem::take(&mut arriving.standings)
            }
            Reply::End(ListKind::Games) => lobby.games = std::mem::take(&mut arriving.games),
            _ => {}
        }
    }
}

impl RoomView {
    pub fn is_playing(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.is_over())
    }

    /// A running game waits while every person is away.
    pub fn stands_still(&self) -> bool {
        self.is_playing() && self.occupants.iter().all(|occupant| occupant.bot || occupant.away)
    }

    pub fn is_away(&self, name: &Name) -> bool {
        self.occupants.iter().any(|occupant| occupant.away && occupant.name == *name)
    }

    fn fold(&mut self, event: &RoomEvent, now: Instant) {
        match event {
            RoomEvent::Joined { name, bot } if self.occupants.len() < MAX_PLAYERS => {
                self.occupants.push(Occupant { name: name.clone(), bot: *bot, away: false });
            }
            RoomEvent::Left(name) => self.occupants.retain(|occupant| occupant.name != *name),
            RoomEvent::Host(name) => self.host = Some(name.clone()),
            RoomEvent::Turn { name, milliseconds_left } => {
                let left = Duration::from_millis(*milliseconds_left).min(LONGEST_TURN);
                self.turn =
                    Some(Turn { name: name.clone(), ends: (!left.is_zero()).then(|| now + left) });
            }
            RoomEvent::Away(name) | RoomEvent::Returned(name) => {
                let concerned = self.occupants.iter_mut().filter(|occupant| occupant.name == *name);
                concerned.for_each(|occupant| occupant.away = matches!(event, RoomEvent::Away(_)));
            }
            RoomEvent::Joined { .. } | RoomEvent::Said { .. } => {}
        }
    }
}
