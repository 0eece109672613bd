//! What the screen shows of a room beyond its state: the log, the status line, the animation.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::Animation;
use crate::client::{Mutes, Speaker};
use crate::game::{Event, Game, Item, Seat};
use crate::language::{Text, text};
use crate::terminal::narrate;

const MAX_LOG_LINES: usize = 200;
const FLASH_FOR: Duration = Duration::from_secs(4);
const FRESH_FOR: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Quiet,
    Loot,
    Good,
    Bad,
    Chat,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    pub text: Text,
    pub tone: Tone,
}

#[derive(Debug, Default)]
pub struct RoomDisplay {
    pub animation: Animation,
    /// Until when each item's pile catches the eye, because it has grown.
    fresh_until: [Option<Instant>; Item::COUNT],
    pub log: VecDeque<LogLine>,
    /// What the log's latest line of loot lists.
    latest_loot: Vec<Text>,
    /// Apart from the log, so that moves never push it off the screen.
    chat: VecDeque<(Speaker, LogLine)>,
    pub flash: Option<(LogLine, Instant)>,
}

impl Tone {
    /// For something that is good for one player and bad for another.
    fn between(lucky: Seat, unlucky: Seat, me: Option<Seat>) -> Self {
        match me {
            Some(me) if me == lucky => Self::Good,
            Some(me) if me == unlucky => Self::Bad,
            _ => Self::Plain,
        }
    }
}

impl RoomDisplay {
    /// Forgets everything but the chat.
    pub fn clear_game(&mut self) {
        *self = Self { chat: std::mem::take(&mut self.chat), ..Self::default() };
    }

    pub fn start(&mut self, game: &Game) {
        self.clear_game();
        self.write(narrate::start(game), Tone::Quiet);
    }

    /// Shows `event`, which `game` has just taken in.
    pub fn show(&mut self, event: &Event, game: &Game, me: Option<Seat>, now: Instant) {
        self.animation.perform(event, game, now);
        let sentence = narrate::event(event, game, me);
        match *event {
            Event::Dropped(drop) => {
                self.fresh_until[drop.item as usize] = Some(now + FRESH_FOR);
                // The loot panel lists them, so one line is enough for all the drops of a roll.
                if self.log.pop_back_if(|last| last.tone == Tone::Loot).is_none() {
                    self.latest_loot.clear();
                }
                self.latest_loot.push(narrate::goods(&drop));
                self.write(
                    text!("terminal-new-loot", goods = Text::List(self.latest_loot.clone())),
                    Tone::Loot,
                );
            }
            Event::Claimed { owner, .. } if me == Some(owner) => {
                self.announce(sentence, Tone::Good, now)
            }
            Event::Caught { victim, by, .. } | Event::Stunned { victim, by } => {
                self.announce(sentence, Tone::between(by, victim, me), now)
            }
            Event::Blocked { victim, by } => {
                self.announce(sentence, Tone::between(victim, by, me), now)
            }
            Event::Moved(step) if step.choice.item.is_some() => {
                self.announce(sentence, Tone::Plain, now)
            }
            Event::Rested(seat) if me == Some(seat) => self.write(sentence, Tone::Bad),
            Event::Scored(_) => self.flash = None,
            _ => self.write(sentence, Tone::Plain),
        }
    }

    /// Shows an event of the past, without a show.
    pub fn recall(&mut self, event: &Event, game: &Game, me: Option<Seat>, now: Instant) {
        self.show(event, game, me, now);
        self.animation.skip_to_end();
        (self.flash, self.fresh_until) = Default::default();
    }

    pub fn write(&mut self, text: Text, tone: Tone) {
        if self.log.len() == MAX_LOG_LINES {
            self.log.pop_front();
        }
        self.log.push_back(LogLine { text, tone });
    }

    pub fn add_chat(&mut self, speaker: Speaker, text: Text) {
        if self.chat.len() == MAX_LOG_LINES {
            self.chat.pop_front();
        }
        self.chat.push_back((speaker, LogLine { text, tone: Tone::Chat }));
    }

    /// The oldest first.
    pub fn chat(&self, muted: &Mutes) -> impl DoubleEndedIterator<Item = &LogLine> {
        self.chat.iter().filter(|(speaker, _)| !muted.contains(speaker)).map(|(_, line)| line)
    }

    pub fn flash(&mut self, text: Text, tone: Tone, now: Instant) {
        self.flash = Some((LogLine { text, tone }, now + FLASH_FOR));
    }

    pub fn announce(&mut self, text: Text, tone: Tone, now: Instant) {
        self.flash(text.clone(), tone, now);
        self.write(text, tone);
    }

    pub fn has_just_dropped(&self, item: Item) -> bool {
        self.fresh_until[item as usize].is_some()
    }

    pub fn advance(&mut self, now: Instant) {
        self.animation.advance(now);
        self.flash.take_if(|(_, until)| *until <= now);
        self.fresh_until = self.fresh_until.map(|until| until.filter(|&until| until > now));
    }

    pub fn deadline(&self) -> Option<Instant> {
        let flash = self.flash.as_ref().map(|&(_, until)| until);
        [self.animation.deadline(), flash].into_iter().chain(self.fresh_until).flatten().min()
    }
}
