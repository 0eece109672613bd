//! What a classic client is told of each event.

use std::fmt::Display;

use crate::game::{Die, Effect, Event, Game, Move, Name, Seat, Square};
use crate::protocol::{ErrorCode, ErrorReply, Outgoing, Rejection, Reply};
use crate::room::{Departure, Room, RoomError, RoomEvent, RoomOutput};

/// The original client reads 64 bytes at a time, and would take the rest of a longer frame for a
/// frame of its own. That leaves this much before the NUL.
const MAX_FRAME_BYTES: usize = 63;
pub const NOTICE_MARK: &str = "* ";

/// Every frame that holds a player's text has a space after its first star, so none can begin so.
pub const OPERATOR_MARK: &str = "** ";
const GAME_START: &str = "Game Start";
pub const YOUR_TURN: &str = "Your Turn";
pub const HOST: &str = "host";
pub const ROLL_REMINDER: &str = "* Roll?";
const NO_TABLE: &str = "Unable in the game.";
pub const QUIT: &str = "quit";

/// What a classic client is to be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClassicMessage {
    Frame(String),
    /// A frame about who comes and goes, which may be dropped in a flood of them.
    Presence(String),
    /// A sentence, without its mark.
    Notice(String),
    /// A notice from the server's operator.
    OperatorNotice(String),
    /// A notice that may be dropped.
    Chat(String),
    Host,
    YourTurn,
    /// A `YourTurn` that is still queued is no longer true.
    TurnPassed,
    /// The connection ends, with nothing more said.
    Finished,
    /// The connection ends some other way, for this reason.
    Dismissed(String),
}

/// `name` is the client's, once it has one. `own_die` is the die that it has just sent, if any.
pub fn render(message: Outgoing, name: Option<&Name>, own_die: Option<Die>) -> Vec<ClassicMessage> {
    use ClassicMessage::{Dismissed, Finished, Frame, Host};
    match (message, name) {
        (Outgoing::Replies(replies), _) => replies.iter().filter_map(reply).collect(),
        (Outgoing::Fatal(error), _) if error.code == ErrorCode::ServerFull => {
            vec![Frame(NO_TABLE.into()), Frame(QUIT.into()), Finished]
        }
        (Outgoing::Fatal(error), _) => vec![Dismissed(error.to_string())],
        (Outgoing::CatchUp(room, client, _), _) if room.is_host(client) => vec![Host],
        (Outgoing::Room(room, output), Some(name)) => {
            let mut renderer = ClassicRenderer { name, own_die, messages: Vec::new() };
            renderer.room_output(room, output);
            renderer.messages
        }
        _ => Vec::new(),
    }
}

struct ClassicRenderer<'a> {
    name: &'a Name,
    own_die: Option<Die>,
    messages: Vec<ClassicMessage>,
}

impl ClassicRenderer<'_> {
    fn room_output(&mut self, room: &Room, output: RoomOutput) {
        match output {
            RoomOutput::Started(_) => self.messages.push(ClassicMessage::Frame(GAME_START.into())),
            RoomOutput::Played(game, events) => self.played(game, events),
            RoomOutput::Room(event) => self.room_event(event, room.is_playing()),
            RoomOutput::NotOpened(cause) => self.notice(ErrorReply::from(cause)),
            RoomOutput::Unseated(_, why) => {
                let reason = match why {
                    Departure::Absent => "You were away too long.",
                    _ => "The table has closed.",
                };
                self.messages.push(ClassicMessage::Dismissed(reason.into()));
            }
            RoomOutput::Changed
            | RoomOutput::NewRules
            | RoomOutput::Seated(_)
            | RoomOutput::Dismissed(..)
            | RoomOutput::BagChanged(..) => {}
        }
    }

    fn room_event(&mut self, event: &RoomEvent, playing: bool) {
        let message = match event {
            RoomEvent::Joined { name, .. } => {
                ClassicMessage::Presence(about(name, " is just logged in"))
            }
            RoomEvent::Left(name, _) if name != self.name => {
                ClassicMessage::Presence(about(name, " is leaved"))
            }
            RoomEvent::Host(name) if name == self.name && !playing => ClassicMessage::Host,
            RoomEvent::Turn { name, .. } if name == self.name => ClassicMessage::YourTurn,
            RoomEvent::Away(name) => ClassicMessage::Chat(format!("{name} is away")),
            RoomEvent::Returned(name) => ClassicMessage::Chat(format!("{name} is back")),
            RoomEvent::Said { name, text } => ClassicMessage::Chat(format!("{name} says: {text}")),
            _ => return,
        };
        self.messages.push(message);
    }

    /// `events` holds a whole roll, since its catches decide how the move is told.
    fn played(&mut self, game: &Game, events: &[Event]) {
        let name = |seat| game.setup().name(seat);
        for event in events {
            match *event {
                Event::Moved(step) => self.moved(game, step, events),
                Event::Rested(seat) => {
                    self.end_turn_of(name(seat));
                    self.action(name(seat), "skip2#0");
                }
                Event::Dropped(drop) => self.notice(format_args!(
                    "drop {}: {} {}, weight {}, value {}",
                    drop.id,
                    drop.quantity,
                    drop.item.name(),
                    drop.weight(game.rules()),
                    drop.value(game.rules())
                )),
                Event::Claimed { id, owner } => {
                    self.notice(format_args!("claimed {id}: {}", name(owner)))
                }
                Event::Scored(score) if name(score.seat) == self.name && score.haul > 0 => {
                    self.notice(format_args!("Your haul is worth {}.", score.haul));
                }
                Event::Over { winner, .. } => self.over(game, winner),
                // A classic client plays only by the simple rules.
                Event::Stunned { .. } | Event::Blocked { .. } => {}
                Event::Caught { .. } | Event::Resigned(_) | Event::Scored(_) => {}
            }
        }
    }

    fn moved(&mut self, game: &Game, step: Move, roll: &[Event]) {
        let mover = game.setup().name(step.seat);
        let (to, die) = (step.to, step.choice.steps);
        let victim_on = |place: Square| {
            roll.iter().find_map(|event| match *event {
                Event::Caught { victim, square, .. } if square == place => {
                    Some(game.setup().name(victim))
                }
                _ => None,
            })
        };
        self.end_turn_of(mover);
        if mover == self.name
            && (game.setup().commitment.is_some() || self.own_die != Some(step.roll.first))
        {
            self.notice(format_args!("The server rolled {die} for you."));
        }
        let landing = step.landing();
        if let Some(victim) = victim_on(landing) {
            self.catch(mover, victim, format!("catch#{landing}"), format!("#catch#{landing}"));
        }
        match (step.fired, victim_on(to)) {
            _ if to == game.setup().board.finish() => {}
            (Effect::Go, Some(_)) => {}
            (Effect::Jump, Some(victim)) => {
                self.catch(mover, victim, format!("catch#jump#{to}#{die}"), "#catch")
            }
            (Effect::Skip, _) => self.action(mover, format_args!("skip#{to}")),
            (fired, _) => self.action(mover, format_args!("{}#{to}#{die}", <&str>::from(fired))),
        }
    }

    fn catch(&mut self, mover: &Name, victim: &Name, to_mover: String, to_victim: impl Display) {
        if mover == self.name {
            self.messages.push(ClassicMessage::Frame(to_mover));
        } else if victim == self.name {
            self.messages.push(ClassicMessage::Frame(about(mover, to_victim)));
        } else {
            self.notice(format_args!("{mover} caught {victim}."));
        }
    }

    fn over(&mut self, game: &Game, winner: Option<Seat>) {
        self.messages.push(ClassicMessage::TurnPassed);
        match game.setup().seat_of(self.name).filter(|_| winner.is_some()) {
            Some(seat) => {
                let outcome = if winner == Some(seat) { "win" } else { "lose" };
                let frame = format!("{outcome}#{}", game.player(seat).square);
                self.messages.extend([ClassicMessage::Frame(frame), ClassicMessage::Finished]);
            }
            None => self
                .messages
                .push(ClassicMessage::Dismissed("The game ended without a winner.".into())),
        }
    }

    /// The doer gets the frame bare, and the others behind the doer's name.
    fn action(&mut self, doer: &Name, frame: impl Display) {
        let mine = doer == self.name;
        self.messages.push(ClassicMessage::Frame(if mine {
            frame.to_string()
        } else {
            about(doer, format_args!("#{frame}"))
        }));
    }

    fn end_turn_of(&mut self, player: &Name) {
        if player == self.name {
            self.messages.push(ClassicMessage::TurnPassed);
        }
    }

    fn notice(&mut self, sentence: impl Display) {
        self.messages.push(ClassicMessage::Notice(sentence.to_string()));
    }
}

/// The notice for a reply, if the classic dialect has one.
fn reply(reply: &Reply) -> Option<ClassicMessage> {
    Some(ClassicMessage::Notice(match reply {
        Reply::Rejected { id, why: Rejection::AlreadyClaimed(owner) } => {
            format!("rejected {id}: already claimed by {owner}")
        }
        Reply::Rejected { id, why: Rejection::Overweight } => format!("rejected {id}: overweight"),
        Reply::Reported(name, _) => format!("Thank you. {name} is reported, and muted for you."),
        Reply::Error(failure) if *failure == RoomError::NoSuchDrop.into() => {
            "not found: no such drop".into()
        }
        // Like chat, it may be dropped, or it would queue up in front of the sender's own turn.
        Reply::Error(failure) if failure.code == ErrorCode::TooFast => {
            return Some(ClassicMessage::Chat(failure.to_string()));
        }
        Reply::Error(failure) => failure.to_string(),
        Reply::Notice(text) => return Some(ClassicMessage::OperatorNotice(text.clone())),
        _ => return None,
    }))
}

/// A notice as frames: one, or with `short_reads` as many as keep each within one read.
pub fn notice_frames(mark: &str, sentence: &str, short_reads: bool) -> Vec<String> {
    let room = if short_reads { MAX_FRAME_BYTES - mark.len() } else { usize::MAX };
    let sentence = sentence.replace('#', "\u{FF03}");
    let (mut rest, mut frames) = (sentence.as_str(), Vec::new());
    while !rest.is_empty() {
        let mut piece = prefix(rest, room);
        if piece.len() < rest.len() {
            piece = piece.rsplit_once(' ').map_or(piece, |(words, _)| words);
        }
        frames.push(format!("{mark}{piece}"));
        rest = rest[piece.len()..].trim_start();
    }
    frames
}

/// `name` and then `tail`. A name of many bytes is shortened to keep the frame within one read.
fn about(name: &Name, tail: impl Display) -> String {
    let tail = tail.to_string();
    format!("{}{tail}", prefix(name.as_str(), MAX_FRAME_BYTES - tail.len()))
}

fn prefix(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}
