//! What a client knows, folded from what it has been told.

use std::time::Instant;

use itertools::Itertools;

use super::fairness::FairnessTracker;
use super::{Acquaintances, Mutes, RoomView, Speaker};
use crate::bot::BotLevel;
use crate::game::{Event, Game, Item, MAX_TURNS, Mode, Name, PlannedMove, Seat};
use crate::language::{Text, text};
use crate::protocol::{Command, ListKind, Message, Reply, ReviewedMove, RoomSummary};
use crate::records::{MAX_LIST_ROWS, OwnStanding, PastGame, Standing, Totals};
use crate::room::{CasualReason, PlayerKey, RoomEvent, RoomOptions, Tag};
use crate::web::PublicUrl;

/// The latest whole answer of each kind.
#[derive(Clone, Debug, Default)]
pub struct LobbyView {
    pub rooms: Vec<RoomSummary>,
    pub totals: Totals,
    pub items: Vec<(Item, u64)>,
    pub standings: Vec<Standing>,
    pub rank: Option<OwnStanding>,
    pub games: Vec<PastGame>,
    /// Of the latest game that was told, once it has been asked for.
    pub review: Vec<ReviewedMove>,
    /// The options that a new room would have.
    pub defaults: Option<RoomOptions>,
}

/// All that a client knows.
#[derive(Clone, Debug)]
pub struct View {
    pub(crate) me: Name,
    pub(crate) key: Option<PlayerKey>,
    /// The room that the client sits in or watches.
    pub room: Option<RoomView>,
    /// Whether the client watches only until a seat is free.
    pub(crate) wants_seat: bool,
    pub(crate) lobby: LobbyView,
    /// A game told outside a room.
    pub(crate) replay: Option<Game>,
    pub(crate) fairness: FairnessTracker,
    /// Why the latest game does not count, whatever its start said. It outlasts a room that closes.
    pub(crate) casual: Option<CasualReason>,
    /// What invitations begin with, if the server has said.
    pub(crate) public_url: Option<PublicUrl>,
    pub(crate) muted: Mutes,
    pub(crate) met: Acquaintances,
    /// Since when the server has been waiting for its database.
    waiting_since: Option<Instant>,
    /// The rows of a list that has not ended yet.
    arriving: LobbyView,
}

impl Default for View {
    fn default() -> Self {
        let (lobby, fairness, arriving) = Default::default();
        Self {
            me: Name::sanitized(""),
            key: None,
            room: None,
            wants_seat: false,
            lobby,
            replay: None,
            fairness,
            casual: None,
            public_url: None,
            muted: Mutes::default(),
            met: Acquaintances::default(),
            waiting_since: None,
            arriving,
        }
    }
}

impl View {
    /// Returns false for a message that makes no sense here, which changes nothing.
    pub fn fold(&mut self, message: &Message, now: Instant) -> bool {
        let folded = self.take_in(message, now);
        if let Some(RoomView { code, game: Some(game), .. }) = &self.room {
            match message {
                Message::Start(_) | Message::Game(_) if folded => {
                    self.fairness.observe(*code, game)
                }
                Message::Room(RoomEvent::Turn { roll: Some(roll), .. }) => {
                    self.fairness.observe_roll(game.moves_made(), *roll)
                }
                _ => {}
            }
        }
        self.note_people(message, now);
        folded
    }

    fn note_people(&mut self, message: &Message, now: Instant) {
        match message {
            Message::Room(RoomEvent::Joined { .. } | RoomEvent::Left(..))
            | Message::Reply(Reply::Welcome { .. } | Reply::Room { .. } | Reply::Dismissed(_)) => {
                let present = self.other_people().map(|name| self.speaker(name)).collect_vec();
                self.met.follow(&present, now)
            }
            Message::Room(RoomEvent::Said { name, .. }) if !self.is_me(name) => {
                self.met.note_line(&self.speaker(name), now)
            }
            Message::Reply(Reply::Reported(name, tag)) => {
                let reported = Speaker::new(name, *tag);
                if self.met.finish_report(&reported) {
                    self.muted.set(reported, true);
                }
            }
            // A refusal does not name its command. If it was another's, `reported` still comes.
            Message::Reply(Reply::Error(_)) => _ = self.met.abandon_reports(),
            _ => {}
        }
    }

    /// Mutes them at once. Returns what to send, or why nothing is sent.
    pub(crate) fn report(
        &mut self,
        speaker: Speaker,
        is_connected: bool,
        now: Instant,
    ) -> Result<Command, Text> {
        self.muted.set(speaker.clone(), true);
        if !is_connected {
            return Err(text!("terminal-not-sent"));
        }
        if !self.met.begin_report(&speaker, now) {
            return Err(text!("terminal-reported-already", name = &speaker.name));
        }
        Ok(Command::Report(speaker.tag.as_ref().map_or(speaker.name.as_str(), Tag::as_str).into()))
    }

    fn take_in(&mut self, message: &Message, now: Instant) -> bool {
        match message {
            Message::Start(setup) => {
                (self.casual, self.lobby.review) = Default::default();
                self.room.iter_mut().for_each(RoomView::start);
                let game = Game::new((**setup).clone());
                game.map(|game| *self.game_mut() = Some(game)).is_ok()
            }
            Message::Game(event) => {
                self.lobby.rank.take_if(|_| matches!(event, Event::Over { .. }));
                let applied =
                    self.game_mut().as_mut().is_some_and(|game| game.apply(event.clone()).is_ok());
                if let Some(room) = &mut self.room {
                    let turn =
                        room.game.as_ref().and_then(|game| Some(game.setup().name(game.turn()?)));
                    room.turn.take_if(|told| {
                        Some(&told.name) != turn || matches!(event, Event::Moved(_))
                    });
                }
                applied
            }
            Message::Room(RoomEvent::Left(name, _)) if self.is_me(name) => {
                self.room = None;
                true
            }
            &Message::Room(RoomEvent::Casual(reason)) => {
                self.casual = Some(reason);
                true
            }
            Message::Room(event) => self.room.as_mut().map(|room| room.fold(event, now)).is_some(),
            Message::Reply(reply) => {
                self.fold_reply(reply);
                true
            }
        }
    }

    /// The server's clocks stand still while it waits.
    pub(crate) fn set_waiting(&mut self, is_waiting: bool, now: Instant) {
        let since = std::mem::replace(&mut self.waiting_since, is_waiting.then_some(now));
        if let Some((since, room)) = since.zip(self.room.as_mut()) {
            let turn_ends = room.turn.as_mut().and_then(|turn| turn.ends.as_mut());
            turn_ends.into_iter().chain(&mut room.opens_at).for_each(|ends| *ends += now - since);
        }
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.waiting_since.is_some()
    }

    /// The moment that countdowns show.
    pub(crate) fn clock(&self, now: Instant) -> Instant {
        self.waiting_since.unwrap_or(now)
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

    /// The moves that the player can choose from. There are none out of turn, or in the simple rules.
    pub(crate) fn my_moves(&self) -> Vec<PlannedMove> {
        let moves = || {
            let roll = self.room.as_ref()?.turn.as_ref()?.roll.filter(|_| self.is_my_turn())?;
            Some(self.game()?.position_of(self.my_seat()?).legal_moves(roll).to_vec())
        };
        moves().unwrap_or_default()
    }

    /// Whether another person has a seat in the room.
    pub(crate) fn has_company(&self) -> bool {
        self.other_people().next().is_some()
    }

    fn other_people(&self) -> impl Iterator<Item = &Name> {
        let occupants = self.room.iter().flat_map(|room| &room.occupants);
        occupants.filter(|one| one.is_person() && !self.is_me(&one.name)).map(|one| &one.name)
    }

    /// The level of the room's bots, if there are some and they share one.
    pub(crate) fn bot_level(&self) -> Option<BotLevel> {
        self.room.as_ref()?.occupants.iter().filter_map(|one| one.bot).all_equal_value().ok()
    }

    /// If `message` has just ended a game of tactics against nobody but bots: their level, and
    /// whether the player won. A game that was left before a first move does not count.
    pub(crate) fn solo_result(&self, message: &Message) -> Option<(BotLevel, bool)> {
        let (room, game) = (self.room.as_ref()?, self.game()?);
        let me = self.seat_started_in()?;
        let is_bot = |name| room.occupant(name).is_some_and(|one| !one.is_person());
        let counts = matches!(message, Message::Game(Event::Over { .. }))
            && !room.catching_up
            && room.daily.is_none()
            && game.mode() == Mode::Tactics
            && game.has_moved(me)
            && game.setup().names.iter().all(|name| *name == self.me || is_bot(name));
        counts.then_some((self.bot_level()?, game.winner() == Some(me)))
    }

    /// The player's seat in the latest game, even if they have resigned it.
    pub(crate) fn seat_started_in(&self) -> Option<Seat> {
        self.game()?.setup().seat_of(&self.me).filter(|_| self.is_me(&self.me))
    }

    /// What to send to have the room's latest game reviewed, if it is the player's and can be.
    pub(crate) fn review_command(&self) -> Option<Command> {
        let game = self.game().filter(|game| game.mode() == Mode::Tactics && game.is_over())?;
        let has_played = self.seat_started_in().is_some_and(|me| game.has_moved(me));
        has_played.then_some(Command::Review { game: game.setup().id, with_moves: false })
    }

    /// Whether `game`, the latest that was told, pays its gold and counts for the standings.
    pub(crate) fn is_ranked(&self, game: &Game) -> bool {
        game.setup().ranked && self.casual.is_none()
    }

    /// Whether the room's latest game moves this player's rating.
    pub(crate) fn is_rated(&self) -> bool {
        let rates = |game: &Game| {
            self.is_ranked(game)
                && game.mode() == Mode::Tactics
                && game.setup().seat_of(&self.me).is_some()
        };
        self.is_me(&self.me) && self.game().is_some_and(rates)
    }

    /// Whoever has `name` in the room now.
    pub(crate) fn speaker(&self, name: &Name) -> Speaker {
        let tag = self.room.as_ref().and_then(|room| room.occupant(name)?.tag);
        Speaker { name: name.clone(), tag }
    }

    pub(crate) fn is_muted(&self, name: &Name) -> bool {
        self.muted.contains(&self.speaker(name))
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
        room.quick
            && room.is_playing()
            && !self.has_company()
            && game.setup().seats().any(|seat| game.player(seat).resigned)
            && !game.has_moved(me)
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
            Reply::Welcome { name, key } => {
                self.key = Some(*key);
                (self.me, self.room, *arriving) = (name.clone(), None, LobbyView::default())
            }
            &Reply::Room { code, watching, seats, quick } => {
                let mut room = RoomView::new(code, watching, seats, quick);
                room.was_moved_here = self.room.as_ref().is_some_and(|old| old.code != code);
                (self.room, self.casual) = (Some(room), None);
            }
            Reply::Dismissed(_) => self.room = None,
            Reply::Hello { public_url, .. } => self.public_url = public_url.clone(),
            Reply::Rules(rules) => {
                if let Some(room) = &mut self.room {
                    room.seats = rules.options.seats.unwrap_or(room.seats);
                    room.rules = Some(rules.clone());
                }
            }
            Reply::RoomSummary(summary) => add(&mut arriving.rooms, summary.clone()),
            Reply::Defaults(options) => lobby.defaults = Some(options.clone()),
            Reply::Stash(totals) => lobby.totals = *totals,
            Reply::Item { item, quantity } => add(&mut arriving.items, (*item, *quantity)),
            Reply::Standing(standing) => add(&mut arriving.standings, standing.clone()),
            Reply::Rank(own) => lobby.rank = own.clone(),
            Reply::PastGame(game) => add(&mut arriving.games, game.clone()),
            Reply::Reviewed(one) if arriving.review.len() < MAX_TURNS.into() => {
                arriving.review.push(one.clone())
            }
            Reply::End(ListKind::Review) => lobby.review = std::mem::take(&mut arriving.review),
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
