//! The keys in a room: waiting, playing, and looking at the result.

use std::time::{Duration, Instant};

use super::KeyPress::{Backspace, Char};
use super::binding::{Binding, KeyGroup, ONLY_ENTER, SPACE, UP_DOWN};
use super::replay::REVIEW_KEYS;
use super::{App, Form, KeyPress, Overlay, Prompt, Question, Screen, Tone};
use crate::bot::BotLevel;
use crate::client::{DailyTry, RoomView};
use crate::game::{ClaimTarget, Game, Item, Mode, PlannedMove};
use crate::language::{Text, text};
use crate::protocol::Command;
use crate::room::TurnRequest;
use crate::terminal::narrate;

/// Enter also rolls and 1 to 3 also claim, so on the result they count only after this long without one.
pub(super) const LATE_ROLL_WITHIN: Duration = Duration::from_millis(2000);

/// One for each item, in the order of `Item::ALL`.
const PILE_KEYS: KeyGroup =
    KeyGroup("1-7", &[Char('1'), Char('2'), Char('3'), Char('4'), Char('5'), Char('6'), Char('7')]);

/// The two dice come first. The others go to the moves that spend an item, in order.
const MOVE_KEYS: KeyGroup = KeyGroup(
    "z x …",
    &[
        Char('z'),
        Char('x'),
        Char('c'),
        Char('v'),
        Char('b'),
        Char('n'),
        Char('f'),
        Char('g'),
        Char('h'),
        Char('j'),
        Char('k'),
        Char('l'),
        Char('u'),
        Char('i'),
        Char('o'),
    ],
);

#[derive(Debug)]
pub struct GameResult {
    /// `None` if it cannot be known.
    pub fair: Option<bool>,
    pub fairness: Text,
    pub(super) keys_count_from: Instant,
}

impl App {
    pub(super) fn room_bindings(&self) -> Vec<Binding> {
        let mut bindings = match self.screen() {
            _ if self.outcome.is_some() => self.result_bindings(),
            Screen::Waiting if self.view.is_host() => self.host_bindings(),
            Screen::Waiting if self.is_seated() => vec![self.ready_binding(SPACE)],
            Screen::Game if self.view.my_seat().is_some() => self.game_bindings(),
            _ => Vec::new(),
        };
        if self.is_away() {
            bindings.retain(|binding| !binding.has_keys(SPACE));
            let here = Binding::new(SPACE, text!("terminal-key-return"), |app, _, now| {
                app.send(Command::Here, now)
            });
            bindings.insert(0, here);
        }
        if self.is_seated() {
            let keys = KeyGroup("t", &[Char('t'), Char('/')]);
            bindings.push(Binding::new(keys, text!("terminal-key-chat"), |app, _, _| {
                app.prompt(Prompt::Chat)
            }));
        } else if !self.view.wants_seat {
            bindings.push(Binding::new(
                KeyGroup("j", &[Char('j')]),
                text!("terminal-key-ask-for-seat"),
                Self::ask_for_seat,
            ));
        }
        bindings.extend(self.people_binding(text!("terminal-key-mute")));
        let standings = Binding::new(
            KeyGroup("s", &[Char('s')]),
            text!("terminal-key-standings"),
            |app, _, now| {
                app.overlay = Some(Overlay::Standings(0));
                app.send(Command::Standings, now);
                app.send(Command::Rank, now);
            },
        );
        let has_space = self.screen() != Screen::Game || !self.is_seated();
        bindings.push(standings.hinted_if(has_space));
        bindings
    }

    /// Each move that the player can choose, and its key.
    pub fn keyed_moves(&self) -> Vec<(char, PlannedMove)> {
        let moves = self.view.my_moves();
        // With equal dice there is one plain move, and the second die's key must not spend an item.
        let is_double =
            moves.iter().filter(|planned| planned.step.choice.item.is_none()).count() == 1;
        let keys = MOVE_KEYS.1.iter().filter_map(|key| match *key {
            Char('x') if is_double => None,
            Char(letter) => Some(letter),
            _ => None,
        });
        keys.zip(moves).collect()
    }

    fn game_bindings(&self) -> Vec<Binding> {
        let mut bindings = Vec::new();
        let roll = |app: &mut App, _, now| app.take_turn(TurnRequest::Default, now);
        if !self.view.my_moves().is_empty() {
            bindings.extend([
                Binding::new(MOVE_KEYS, text!("terminal-key-move"), Self::choose_move),
                Binding::new(SPACE, text!("terminal-key-best-die"), roll),
            ]);
        } else if self.view.is_my_turn() {
            bindings.push(Binding::new(SPACE, text!("terminal-key-roll"), roll));
        }
        let has_loot = self.view.game().is_some_and(|game| game.loot().lying().next().is_some());
        bindings.push(
            Binding::new(PILE_KEYS, text!("terminal-key-take"), Self::claim_from_pile)
                .repeating()
                .hinted_if(has_loot),
        );
        bindings
    }

    fn result_bindings(&self) -> Vec<Binding> {
        let mut bindings = vec![Binding::without_hint(ONLY_ENTER, Self::enter_on_result)];
        let again = KeyGroup("r", &[Char('r')]);
        let Some(room) = &self.view.room else { return bindings };
        if self.view.is_host() {
            let hint = match (room.daily, &room.champion) {
                (Some(_), _) => text!("terminal-key-retry"),
                (_, Some(_)) => text!("terminal-key-new-match"),
                _ => text!("terminal-key-rematch"),
            };
            bindings.push(Binding::new(again, hint, |app, _, now| app.start_game(now)));
        } else if self.is_seated() {
            bindings.push(self.ready_binding(again));
        }
        if !self.review_summary().is_empty() {
            bindings.push(Binding::new(
                REVIEW_KEYS,
                text!("terminal-key-review"),
                |app, key, now| {
                    if app.is_meant_for_result(now) {
                        app.open_review(key, now)
                    }
                },
            ));
        }
        if self.todays_first_try().is_some() {
            bindings.push(Binding::new(
                KeyGroup("p", &[Char('p')]),
                text!("terminal-key-share"),
                Self::share,
            ));
        }
        bindings.extend(self.options_binding());
        bindings.extend(self.level_binding());
        bindings.push(Binding::new(
            KeyGroup("w", &[Char('w')]),
            text!("terminal-key-room"),
            |app, _, _| app.outcome = None,
        ));
        bindings
    }

    fn options_binding(&self) -> Option<Binding> {
        self.view.room.as_ref().filter(|room| self.view.is_host() && room.is_changeable())?;
        let open = |app: &mut App, _, _| app.menu.form = Some(Form::default());
        Some(Binding::new(KeyGroup("o", &[Char('o')]), text!("terminal-key-options"), open))
    }

    /// The try that counts, if it is of this room's daily race.
    fn todays_first_try(&self) -> Option<&DailyTry> {
        let (date, _) = self.view.room.as_ref()?.daily?;
        self.preferences
            .record
            .daily
            .as_ref()
            .filter(|first| first.date == date && self.is_seated())
    }

    fn share(&mut self, _: KeyPress, _: Instant) {
        let link = self.server_info.daily_link(&self.view);
        self.to_copy = self
            .todays_first_try()
            .map(|first| narrate::daily::to_share(first, &link, self.language()));
        self.overlay = self.to_copy.clone().map(Overlay::Sharing);
    }

    fn host_bindings(&self) -> Vec<Binding> {
        let offers_kick = self.view.room.as_ref().is_some_and(|room| {
            !room.quick || room.occupants.get(self.seat_cursor).is_some_and(|one| !one.is_person())
        });
        let mut bindings = vec![
            Binding::new(SPACE, text!("terminal-key-start"), |app, _, now| app.start_game(now)),
            Binding::new(
                KeyGroup("b", &[Char('b'), Char('+')]),
                text!("terminal-key-bot"),
                |app, _, now| app.send(Command::Bot(app.preferences.level), now),
            )
            .repeating(),
            Binding::without_hint(UP_DOWN, App::pick_seat),
            Binding::new(
                KeyGroup("k", &[Char('k'), Char('-'), Backspace]),
                text!("terminal-key-kick"),
                App::kick,
            )
            .hinted_if(offers_kick),
        ];
        bindings.extend(self.options_binding());
        bindings.extend(self.level_binding());
        bindings
    }

    fn level_binding(&self) -> Option<Binding> {
        let room = self.view.room.as_ref().filter(|room| room.mode() == Some(Mode::Tactics))?;
        let has_bots = room.occupants.iter().any(|one| !one.is_person());
        (has_bots && self.view.is_host() && room.daily.is_none()).then(|| {
            Binding::new(
                KeyGroup("l", &[Char('l')]),
                text!("terminal-key-level"),
                Self::change_level,
            )
        })
    }

    fn ready_binding(&self, keys: KeyGroup) -> Binding {
        let hint = if self.is_ready() {
            text!("terminal-key-unready")
        } else {
            text!("terminal-key-ready")
        };
        Binding::new(keys, hint, |app, _, now| app.send(Command::Ready(!app.is_ready()), now))
    }

    pub fn is_ready(&self) -> bool {
        self.view
            .room
            .as_ref()
            .and_then(|room| room.occupant(&self.view.me))
            .is_some_and(|me| me.ready)
    }

    /// Replaces the bots with ones of the next level.
    fn change_level(&mut self, _: KeyPress, now: Instant) {
        let current = self.view.bot_level().unwrap_or(self.preferences.level);
        let level = BotLevel::ALL[(current as usize + 1) % BotLevel::ALL.len()];
        self.preferences.level = level;
        let bots =
            self.view.room.iter().flat_map(|room| &room.occupants).filter(|one| !one.is_person());
        let kicks: Vec<_> = bots.map(|bot| Command::Kick(bot.name.clone())).collect();
        let additions = vec![Command::Bot(level); kicks.len()];
        kicks.into_iter().chain(additions).for_each(|command| self.send(command, now));
        self.display.flash(text!("terminal-bots-now", level = level.word()), Tone::Plain, now);
    }

    /// A watcher asks to play.
    fn ask_for_seat(&mut self, _: KeyPress, now: Instant) {
        if let Some(&RoomView { code, .. }) = self.view.room.as_ref() {
            self.enter_room(code, true, now);
        }
    }

    fn choose_move(&mut self, key: KeyPress, now: Instant) {
        let moves = self.keyed_moves();
        let is_key_of = |letter| key == Char(letter);
        let chosen = moves.iter().find(|&&(letter, _)| is_key_of(letter));
        // Either die's key takes a double.
        if let Some((_, planned)) = chosen.or(moves.first().filter(|_| is_key_of('x'))) {
            self.take_turn(TurnRequest::Choose(planned.step.choice), now);
        }
    }

    /// Once a turn, however often the key repeats.
    fn take_turn(&mut self, request: TurnRequest, now: Instant) {
        let turn = self.view.game().map(Game::turns_taken);
        if self.rolled_on_turn != turn {
            self.rolled_on_turn = turn;
            self.send(Command::Dice(request), now);
        }
    }

    /// Sent for an empty pile too, so that the player hears who was faster.
    fn claim_from_pile(&mut self, key: KeyPress, now: Instant) {
        if let Some(pile) = PILE_KEYS.1.iter().position(|&pile_key| pile_key == key) {
            self.send(Command::Claim(ClaimTarget::Item(Item::ALL[pile])), now);
        }
    }

    /// Whether a key that also works in a game has come long enough after its last press.
    fn is_meant_for_result(&mut self, now: Instant) -> bool {
        let Some(outcome) = &mut self.outcome else { return false };
        let is_late_move = now < outcome.keys_count_from;
        if is_late_move {
            outcome.keys_count_from = now + LATE_ROLL_WITHIN;
        }
        !is_late_move
    }

    fn enter_on_result(&mut self, _: KeyPress, now: Instant) {
        match (self.is_meant_for_result(now), self.view.is_host()) {
            (false, _) => {}
            (true, true) => self.start_game(now),
            (true, false) => self.outcome = None,
        }
    }

    fn pick_seat(&mut self, key: KeyPress, _: Instant) {
        let seats = self.view.room.as_ref().map_or(0, |room| room.occupants.len());
        self.seat_cursor = key.moved(self.seat_cursor, seats);
    }

    fn kick(&mut self, key: KeyPress, now: Instant) {
        // The list may have grown shorter under the cursor.
        self.pick_seat(key, now);
        let Some(room) = &self.view.room else { return };
        match room.occupants.get(self.seat_cursor).filter(|one| !self.view.is_me(&one.name)) {
            // The server says why nobody is kicked from a quick match.
            Some(one) if !one.is_person() || room.quick => {
                self.send(Command::Kick(one.name.clone()), now)
            }
            Some(one) => self.overlay = Some(Overlay::Asking(Question::Kick(one.name.clone()))),
            None => self.display.flash(text!("terminal-pick-to-kick"), Tone::Plain, now),
        }
    }

    fn start_game(&mut self, now: Instant) {
        if self.absentees().is_empty() {
            self.send(Command::Open, now);
        } else {
            self.overlay = Some(Overlay::Asking(Question::StartWithoutAbsentees));
        }
    }
}
