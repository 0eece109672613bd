//! What the line client says.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use super::typed::{self, Typed};
use super::{Preferences, ServerInfo, narrate};
use crate::client::{DailyTry, GameReview, ReportProgress, RoomView, Speaker, View};
use crate::game::{Event, Game, Mode, Name, Roll};
use crate::language::{Text, text};
use crate::protocol::ErrorCode;
use crate::protocol::{Command, JoinTarget, ListKind, Message, Reply};
use crate::room::{RoomEvent, TurnRequest};

/// No line of a player's starts so: a name holds no `#`.
const NOTICE_MARK: &str = "###";

pub struct LinePresenter<'a> {
    view: View,
    server_info: &'a ServerInfo,
    preferences: Preferences,
    /// A program makes the moves, so the user is asked for none.
    has_program: bool,
    connected: bool,
    was_in_room: bool,
    /// One that was typed. The replay that it needs is not told.
    awaits_review: bool,
    /// Whom the next line reports, if it says yes.
    accused: Option<Speaker>,
    /// Lines that need no server. Each waits for a pong, so that answers keep the order of a script.
    own_lines: VecDeque<Result<Typed, Text>>,
}

impl<'a> LinePresenter<'a> {
    pub fn new(server_info: &'a ServerInfo, preferences: Preferences, has_program: bool) -> Self {
        Self {
            view: View::default(),
            server_info,
            preferences,
            has_program,
            connected: true,
            was_in_room: false,
            awaits_review: false,
            accused: None,
            own_lines: VecDeque::new(),
        }
    }

    /// What to send for a typed line.
    pub fn obey(&mut self, line: &str) -> io::Result<Vec<Command>> {
        let commands = self.commands_for(line)?;
        self.awaits_review |= matches!(commands.last(), Some(Command::Review { .. }));
        Ok(commands)
    }

    /// A review is the one answer that a closing connection does not wait for.
    pub fn awaits_review(&self) -> bool {
        self.awaits_review
    }

    fn commands_for(&mut self, line: &str) -> io::Result<Vec<Command>> {
        self.view.met.expire(Instant::now());
        // Any other line drops the question, and means what it always does.
        let typed = match self.accused.take().zip(typed::answer(line)) {
            Some((speaker, true)) => {
                self.view.report(speaker, self.connected, Instant::now()).map(Typed::Command)
            }
            Some((_, false)) => Err(text!("line-not-reported")),
            None => self.resolve(typed::parse(line, &self.preferences)),
        };
        Ok(match typed {
            Ok(Typed::Command(join @ Command::Join(JoinTarget::QuickMatch(_))))
                if self.connected && self.view.is_left_alone() =>
            {
                vec![Command::Leave, join]
            }
            Ok(Typed::Command(Command::Standings)) if self.connected => {
                vec![Command::Standings, Command::Rank]
            }
            // The review's sentences need the game's moves.
            Ok(Typed::Command(review @ Command::Review { game, .. })) if self.connected => {
                vec![Command::Replay(game), review]
            }
            Ok(Typed::Review) if self.connected && self.view.review_command().is_some() => {
                self.view.review_command().into_iter().collect()
            }
            Ok(Typed::Command(command)) if self.connected || command == Command::Quit => {
                vec![command]
            }
            own if self.connected => {
                self.own_lines.push_back(own);
                vec![Command::Ping]
            }
            own => return self.answer_own(own).map(|()| Vec::new()),
        })
    }

    /// A number means the choice that is on show as it is typed, and a name the person who is.
    fn resolve(&mut self, typed: Result<Typed, Text>) -> Result<Typed, Text> {
        let number = match typed {
            Ok(Typed::Pick(number)) => number,
            Ok(Typed::UseKey(link)) => {
                return Ok(Typed::Command(typed::new_key(link, &self.view.me)));
            }
            Ok(Typed::Report(name)) => return self.accuse(name),
            _ => return typed,
        };
        match self.view.my_moves().get(number.wrapping_sub(1)) {
            Some(planned) => {
                Ok(Typed::Command(Command::Dice(TurnRequest::Choose(planned.step.choice))))
            }
            None => typed,
        }
    }

    /// The server may know a name that this client does not, such as from before it was started.
    fn accuse(&mut self, name: Name) -> Result<Typed, Text> {
        let speaker = match self.view.met.find(&name) {
            Some(known) if known.report != ReportProgress::Unsent => {
                return Err(text!("terminal-reported-already", name = &known.speaker.name));
            }
            Some(known) => known.speaker.clone(),
            None => Speaker { name, tag: None },
        };
        Ok(Typed::Report(self.accused.insert(speaker).name.clone()))
    }

    pub fn lose_connection(&mut self) -> io::Result<()> {
        (self.connected, self.was_in_room) = (false, self.view.room.is_some());
        self.own_lines.clear();
        self.awaits_review = false;
        self.say(text!("terminal-reconnecting"))
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// While it reconnects, the client does not know where it is.
    pub fn is_in_lobby(&self) -> bool {
        self.connected && self.view.room.is_none()
    }

    pub fn set_wants_seat(&mut self, wants_seat: bool) {
        self.view.wants_seat = wants_seat;
    }

    pub fn set_waiting(&mut self, is_waiting: bool) -> io::Result<()> {
        self.view.set_waiting(is_waiting, Instant::now());
        match is_waiting {
            true => self.say(text!("room-waits-for-database")),
            false if self.connected => self.say(text!("line-wait-over")),
            false => Ok(()),
        }
    }

    pub fn settle(&mut self) -> io::Result<()> {
        self.connected = true;
        if self.view.met.abandon_reports() {
            self.say(text!("report-unanswered"))?;
        }
        match self.view.room {
            None if self.was_in_room => {
                self.say(text!("terminal-room-lost")).and_then(|()| self.look())
            }
            None => self.look(),
            Some(_) => Ok(()),
        }
    }

    pub fn hear(&mut self, message: &Message) -> io::Result<()> {
        if !self.view.fold(message, Instant::now()) {
            return Ok(());
        }
        self.preferences.note_daily(message, &self.view);
        let is_replayed = match message {
            Message::Start(_) | Message::Game(_) => self.view.room.is_none(),
            // A room refuses a replay, but has its own game to review.
            Message::Reply(Reply::Error(refusal)) => refusal.code == ErrorCode::InRoom,
            _ => false,
        };
        if self.view.is_catching_up() || (self.awaits_review && is_replayed) {
            return Ok(());
        }
        if matches!(message, Message::Reply(Reply::End(ListKind::Review) | Reply::Error(_))) {
            self.awaits_review = false;
        }
        if let Message::Reply(Reply::Language(language)) = message {
            self.preferences.switch_language(*language);
        }
        if let Some(sentence) = narrate::message(message, &self.view) {
            self.say(sentence)?;
        }
        match (message, self.view.game()) {
            (Message::Start(setup), Some(game)) => {
                self.say(text!("line-board", board = setup.board.to_string()))?;
                self.say_safe_squares(game).and_then(|()| self.say_grab())
            }
            (Message::Game(Event::Over { .. }), Some(game)) => {
                self.say(narrate::fairness(game, &self.view).1)?;
                if self.preferences.note_result(message, &self.view) {
                    self.say(narrate::record(&self.preferences.record))?;
                }
                self.say_daily_result()?;
                let may_open = self.view.is_host() && self.view.my_seat().is_some();
                if may_open { self.say(text!("line-rematch")) } else { Ok(()) }
            }
            (Message::Room(RoomEvent::Tally(name, _)), _) => match &self.view.room {
                Some(room) if room.occupants.last().is_some_and(|last| last.name == *name) => {
                    self.say(narrate::tallies(room))
                }
                _ => Ok(()),
            },
            (Message::Room(RoomEvent::Champion(Some(_))), _) => {
                self.view.room.as_ref().map_or(Ok(()), |room| self.say_podium(room))
            }
            (Message::Reply(Reply::End(ListKind::Review)), _) => self.say_review(),
            (Message::Room(RoomEvent::Turn { .. }), _) => {
                if self.view.is_my_turn() && self.view.has_company() && io::stdout().is_terminal() {
                    write!(io::stdout(), "\x07")?;
                }
                self.say_turn()
            }
            (Message::Room(RoomEvent::Left(..)), _) if self.view.is_left_alone() => {
                self.say(text!("room-left-alone").then([text!("line-another-game")]))
            }
            (Message::Room(RoomEvent::Away(name)), _) if self.view.is_me(name) => {
                self.say(text!("line-return"))
            }
            (Message::Reply(Reply::End(ListKind::Room)), _) => {
                if self.view.room.as_ref().is_some_and(|room| room.was_moved_here) {
                    self.say(text!("room-moved"))?;
                }
                self.look()
            }
            (Message::Reply(Reply::Pong), _) => {
                self.own_lines.pop_front().map_or(Ok(()), |own| self.answer_own(own))
            }
            (Message::Reply(Reply::Bag { bag, weight, capacity, .. }), Some(game)) => {
                let value = bag.value(game.rules());
                self.say(text!("line-bag", weight = *weight, capacity = *capacity, gold = value))?;
                self.say_grab()
            }
            (Message::Reply(reply), _) => self.answer(reply).map_or(Ok(()), |line| self.say(line)),
            _ => Ok(()),
        }
    }

    /// What to ask, if `message` has been heard and has ended a game: the new rating, and the review.
    pub fn follow_ups(&self, message: &Message) -> impl Iterator<Item = Command> {
        let has_ended =
            matches!(message, Message::Game(Event::Over { .. })) && !self.view.is_catching_up();
        let rank = self.view.is_rated().then_some(Command::Rank);
        let review = self
            .view
            .review_command()
            .filter(|_| !self.has_program && self.view.my_seat().is_some());
        rank.into_iter().chain(review).filter(move |_| has_ended)
    }

    fn say_review(&self) -> io::Result<()> {
        let game = self.view.game();
        let review = game.and_then(|game| GameReview::of(game, &self.view.lobby.review));
        let Some((game, review)) = game.zip(review) else {
            return self.say(text!("line-no-review"));
        };
        let summary = narrate::review::summary(&review, game, &self.view.me);
        summary.into_iter().try_for_each(|(sentence, _)| self.say(sentence))
    }

    fn say_podium(&self, room: &RoomView) -> io::Result<()> {
        for (place, one) in (1..=3).zip(room.best_first()) {
            self.say(text!("line-podium", place = place, name = &one.name, wins = one.tally.wins))?;
        }
        self.say(text!("match-next"))
    }

    fn say_daily_result(&self) -> io::Result<()> {
        let Some(this_try) = DailyTry::of(&self.view) else { return Ok(()) };
        let first = self.preferences.record.daily.as_ref();
        self.say(narrate::daily::result(&this_try, first))?;
        let Some(first) = first.filter(|first| first.date == this_try.date) else { return Ok(()) };
        let link = self.server_info.daily_link(&self.view);
        self.say(narrate::daily::to_share(first, &link, self.preferences.language).into())
    }

    fn show_key(&self) -> io::Result<()> {
        let Some(key) = self.view.key else { return Ok(()) };
        self.say(text!("key-warning").then([text!("line-key", key = key.reveal())]))?;
        let link = self.server_info.key_link(&self.view);
        link.map_or(Ok(()), |link| self.say(text!("terminal-open-key-link", link = link)))
    }

    fn mute(&mut self, typed: &Name, muted: bool) -> io::Result<()> {
        let met = self.view.met.find(typed).map(|one| &one.speaker);
        let earlier = self.view.muted.iter().find(|speaker| speaker.name.eq_ignoring_case(typed));
        let found = if muted { met.or(earlier) } else { earlier.or(met) }.cloned();
        let Some(speaker) = found else {
            return self.say(text!("error-no-such-player"));
        };
        let name = &speaker.name;
        self.say(if muted {
            text!("line-muted", name = name)
        } else {
            text!("line-unmuted", name = name)
        })?;
        self.view.muted.set(speaker, muted);
        Ok(())
    }

    fn answer_own(&mut self, line: Result<Typed, Text>) -> io::Result<()> {
        match line {
            Ok(Typed::Pick(_) | Typed::Moves) if self.view.my_moves().is_empty() => {
                self.say(text!("line-no-moves"))
            }
            Ok(Typed::Pick(_)) => self.say(text!("line-no-such-choice")),
            Ok(Typed::Moves) => self.say_turn(),
            Ok(Typed::Review) => self.say_review(),
            Ok(Typed::Mute(name, muted)) => self.mute(&name, muted),
            Ok(Typed::Report(name)) => {
                self.say(narrate::report_question(&name).then([text!("line-yes-or-no")]))
            }
            Ok(Typed::Command(_) | Typed::UseKey(_)) => self.say(text!("terminal-not-sent")),
            Ok(Typed::ShowKey) => self.show_key(),
            Ok(Typed::Look) => self.look(),
            Ok(Typed::Help) => typed::help().into_iter().try_for_each(|line| self.say(line)),
            Err(hint) => self.say(hint),
        }
    }

    fn answer(&self, reply: &Reply) -> Option<Text> {
        let lobby = &self.view.lobby;
        Some(match reply {
            Reply::Welcome { name, .. } => text!("line-welcome", name = name),
            Reply::Language(_) => text!("line-language"),
            Reply::Rules(rules) => {
                narrate::rules(&rules.options).then(narrate::caution(&self.view))
            }
            Reply::RoomSummary(summary) => narrate::room_summary(summary),
            Reply::Stash(totals) => {
                text!("line-stash", gold = totals.gold, wins = totals.wins, games = totals.games)
            }
            &Reply::Item { item, quantity } => {
                text!("line-stash-item", item = item.name(), quantity = quantity)
            }
            Reply::Standing(row) => narrate::standing(row),
            Reply::Rank(own) => narrate::rank(own.as_ref()),
            Reply::Notice(notice) => Text::from(NOTICE_MARK).then([
                text!("line-notice"),
                NOTICE_MARK.into(),
                notice.as_str().into(),
            ]),
            Reply::PastGame(game) => {
                narrate::past_game(game, self.preferences.local_time(game.ended_unix_seconds))
            }
            Reply::End(ListKind::Rooms) if lobby.rooms.is_empty() => text!("line-no-rooms"),
            Reply::End(ListKind::Standings) if lobby.standings.is_empty() => {
                text!("line-no-standings")
            }
            Reply::End(ListKind::Games) if lobby.games.is_empty() => text!("line-no-games"),
            _ => return None,
        })
    }

    /// Says how things stand, in place of everything that led there.
    fn look(&self) -> io::Result<()> {
        let Some(room) = &self.view.room else { return self.say(text!("line-lobby")) };
        let names = Text::list(room.occupants.iter().map(|one| match one.away {
            true => text!("line-away-name", name = &one.name),
            false => Text::from(&one.name),
        }));
        let code = room.code.as_str();
        self.say(match room.watching {
            true => text!("line-watching-room", code = code, names = names),
            false => text!("line-in-room", code = code, names = names),
        })?;
        if room.has_tallies() {
            self.say(narrate::tallies(room))?;
        }
        let daily = room.daily.map(|(_, par)| text!("daily-goal", par = par));
        daily.or(narrate::champion(&self.view)).map_or(Ok(()), |news| self.say(news))?;
        if let Some(wait) = narrate::wait_for_seat(&self.view) {
            self.say(wait)?;
        } else if room.watching {
            self.say(text!("line-ask-for-seat", code = code))?;
        } else if let Some(wishes) = narrate::seat_wishes(room.watchers) {
            self.say(wishes)?;
        }
        match &room.game {
            Some(game) if game.is_over() => self.recall(game).and_then(|()| self.invite(room)),
            Some(game) => self.describe(game),
            None => self.invite(room),
        }
    }

    fn invite(&self, room: &RoomView) -> io::Result<()> {
        if room.daily.is_some() {
            return Ok(());
        }
        if let Some(command) = self.server_info.invitation(room.code, &self.view) {
            self.say(text!("line-invitation", command = command))?;
        }
        if let Some(link) = self.server_info.link(room.code, &self.view) {
            self.say(text!("line-invitation-link", link = link))?;
        }
        if let Some(countdown) = narrate::countdown(&self.view, Instant::now()) {
            self.say(countdown)?;
        }
        match &room.host {
            _ if self.view.is_host() => self.say(text!("line-you-are-host")),
            Some(host) => self.say(text!("line-host", name = host)),
            None => Ok(()),
        }
    }

    fn recall(&self, game: &Game) -> io::Result<()> {
        self.say(text!("line-last-game", id = game.setup().id.0))?;
        for event in game
            .events()
            .iter()
            .filter(|event| matches!(event, Event::Scored(_) | Event::Over { .. }))
        {
            self.say(narrate::event(event, game, self.view.my_seat()))?;
        }
        self.say(narrate::fairness(game, &self.view).1)?;
        self.say_why_casual()
    }

    fn say_why_casual(&self) -> io::Result<()> {
        self.view.casual.map_or(Ok(()), |reason| self.say(reason.sentence()))
    }

    fn describe(&self, game: &Game) -> io::Result<()> {
        let setup = game.setup();
        self.say(
            text!("line-running", id = setup.id.0)
                .then([text!("line-board", board = setup.board.to_string())]),
        )?;
        self.say_safe_squares(game)?;
        for (seat, player) in setup
            .seats()
            .map(|seat| (seat, game.player(seat)))
            .filter(|(_, player)| !player.resigned)
        {
            let (name, square, capacity) = (setup.name(seat), player.square.0, setup.capacity);
            let (weight, gold) = (game.load(seat), game.haul(seat));
            let stacks = player.bag.stacks().map(|(item, quantity)| {
                text!("line-stack", item = item.name(), quantity = quantity)
            });
            self.say(if game.mode() == Mode::Tactics && weight > 0 {
                let items = Text::Sentences(stacks.collect());
                text!(
                    "line-player-with-items",
                    name = name,
                    square = square,
                    weight = weight,
                    capacity = capacity,
                    gold = gold,
                    items = items
                )
            } else {
                text!(
                    "line-player",
                    name = name,
                    square = square,
                    weight = weight,
                    capacity = capacity,
                    gold = gold
                )
            })?;
        }
        for drop in game.loot().lying() {
            self.say(text!("line-drop", offer = narrate::offer(&drop, game.rules())))?;
        }
        self.say_grab()?;
        self.say_why_casual()?;
        if self.view.room.as_ref().is_some_and(RoomView::is_paused) {
            self.say(text!("terminal-paused"))?;
        }
        self.say_turn()
    }

    fn say_safe_squares(&self, game: &Game) -> io::Result<()> {
        let Some(last) = narrate::last_safe_square(game.rules()) else { return Ok(()) };
        self.say(text!("line-safe-squares", last = last))
    }

    fn say_grab(&self) -> io::Result<()> {
        let grab = self
            .view
            .game()
            .zip(self.view.my_seat())
            .and_then(|(game, me)| narrate::grab(game, me));
        grab.map_or(Ok(()), |grab| self.say(grab))
    }

    fn say_turn(&self) -> io::Result<()> {
        match self.view.room.as_ref().and_then(|room| room.turn.as_ref()) {
            Some(turn) if self.view.is_me(&turn.name) && self.has_program => {
                self.say(text!("line-programs-turn"))
            }
            Some(turn) if self.view.is_me(&turn.name) => {
                let (Some(Roll { first, second: Some(second) }), Some(game)) =
                    (turn.roll, self.view.game())
                else {
                    return self.say(text!("line-roll"));
                };
                self.say(text!("turn-with-dice", first = first.pips(), second = second.pips()))?;
                for (number, planned) in (1..).zip(self.view.my_moves()) {
                    self.say(text!(
                        "line-choice",
                        number = number,
                        choice = narrate::choice(&planned, game)
                    ))?;
                }
                self.say(text!("line-choose"))
            }
            Some(turn) => self.say(text!("turn-of-other", name = &turn.name)),
            None => Ok(()),
        }
    }

    pub fn say(&self, sentence: Text) -> io::Result<()> {
        writeln!(io::stdout(), "{}", self.preferences.language.render(&sentence))
    }
}
