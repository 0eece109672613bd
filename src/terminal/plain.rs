//! The line client, for scripts and screen readers: one sentence for each event.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::{Duration, Instant};

use super::inbox::{Inbox, Input};
use super::typed::{self, HELP, Typed};
use super::{Venue, narrate};
use crate::client::{RoomView, Session, Trouble, Update, View};
use crate::game::{Event, Game};
use crate::protocol::{Command, List, Message, Reply};
use crate::room::RoomEvent;

const MAX_LINE_BYTES: u64 = 4096;

/// Plays until the user quits or the input ends.
pub fn play(session: Session, venue: &Venue) -> Result<(), Trouble> {
    let inbox = Inbox::new()?;
    let (lines, congestion) = (inbox.sender.clone(), session.congestion());
    let mut reader = Some(move || pass_on_lines(&lines, congestion));
    let mut handle = Some(inbox.attach(session)?);
    let mut teller = Teller { view: View::default(), venue, connected: true, out: io::stdout() };
    for input in &inbox.receiver {
        match input {
            Input::Server(Update::Message(message)) => teller.hear(&message)?,
            Input::Server(Update::Lost) => {
                teller.connected = false;
                teller.say(narrate::RECONNECTING)?;
            }
            Input::Server(Update::Settled) => {
                teller.settle()?;
                // Only now, so that a script's first line finds the client where it asked to be.
                if let Some(reader) = reader.take() {
                    thread::spawn(reader);
                }
            }
            Input::Server(Update::Ended(outcome)) => return outcome,
            Input::User(Some(line)) => {
                if let Some(session) = &handle
                    && let Some(command) = teller.obey(&line)?
                {
                    let quits = command == Command::Quit;
                    session.send(command);
                    handle.take_if(|_| quits);
                }
            }
            Input::User(None) => handle = None,
            Input::Exit => break,
        }
    }
    Ok(())
}

/// Sends each line of input and then `None`, no faster than the server takes them.
fn pass_on_lines(lines: &SyncSender<Input<Option<String>>>, is_congested: impl Fn() -> bool) {
    for line in std::iter::from_fn(read_line).map(Some).chain([None]) {
        while is_congested() {
            thread::sleep(Duration::from_millis(10));
        }
        lines.send(Input::User(line)).ok();
    }
}

/// Prints a whole game.
pub fn tell(game: &Game, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", narrate::start(game))?;
    game.events()
        .iter()
        .try_for_each(|event| writeln!(out, "{}", narrate::event(event, game, None)))
}

/// The next line of input, or `None` at its end. The rest of an overlong line is dropped.
pub fn read_line() -> Option<String> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    input
        .by_ref()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut line)
        .ok()
        .filter(|&read| read > 0)?;
    if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(encoding_rs::UTF_8.decode_with_bom_removal(&line).0.into_owned())
}

struct Teller<'a> {
    view: View,
    venue: &'a Venue,
    connected: bool,
    out: io::Stdout,
}

impl Teller<'_> {
    fn obey(&mut self, line: &str) -> io::Result<Option<Command>> {
        match typed::parse(line) {
            Ok(Typed::Command(command)) if self.connected || command == Command::Quit => {
                return Ok(Some(command));
            }
            Ok(Typed::Command(_)) => self.say("Not sent: still reconnecting.")?,
            Ok(Typed::Look) => self.look()?,
            Ok(Typed::Help) => self.say(HELP)?,
            Err(hint) => self.say(hint)?,
        }
        Ok(None)
    }

    fn settle(&mut self) -> io::Result<()> {
        self.connected = true;
        if self.view.room.is_none() { self.look() } else { Ok(()) }
    }

    fn hear(&mut self, message: &Message) -> io::Result<()> {
        if !self.view.fold(message, Instant::now()) || self.view.is_catching_up() {
            return Ok(());
        }
        if let Some(sentence) = narrate::message(message, &self.view) {
            self.say(sentence)?;
        }
        match (message, self.view.game()) {
            (Message::Start(setup), _) => self.say(format_args!("The board is {}", setup.board)),
            (Message::Game(Event::Over { .. }), Some(game)) => {
                self.say(narrate::fairness(game).1)?;
                if self.view.is_host() { self.say("Type open for a rematch.") } else { Ok(()) }
            }
            (Message::Room(RoomEvent::Turn { .. }), _) => self.say_turn(),
            (Message::Reply(Reply::End(List::Room)), _) => self.look(),
            (Message::Reply(reply), _) => self.answer(reply).map_or(Ok(()), |line| self.say(line)),
            _ => Ok(()),
        }
    }

    fn answer(&self, reply: &Reply) -> Option<String> {
        let lobby = &self.view.lobby;
        Some(match reply {
            Reply::Welcome { name, .. } => format!("Welcome, {name}. Type help for the commands."),
            Reply::Dismissed => "You are no longer watching.".into(),
            Reply::Rules(rules) => format!("{}.", narrate::rules(rules).join(". ")),
            Reply::Bag { bag, capacity } => format!(
                "Your bag holds {} of {capacity} weight, worth {}.",
                bag.weight(),
                bag.value()
            ),
            Reply::Table(table) => {
                let state = if table.playing { "playing" } else { "waiting" };
                format!(
                    "Room {} is {state}, with {} of {} seats taken; {} is host.",
                    table.code, table.players, table.seats, table.host
                )
            }
            Reply::Stash(totals) => format!(
                "Your stash: gold {}, wins {}, ranked games {}.",
                totals.gold, totals.wins, totals.games
            ),
            Reply::Item { item, quantity } => format!("{}: {quantity}.", item.name()),
            Reply::Standing(row) => {
                format!(
                    "{}. {} ({}): gold {}, wins {}, games {}.",
                    row.rank, row.name, row.tag, row.gold, row.wins, row.games
                )
            }
            Reply::PastGame(game) => {
                let winner = game.winner.as_ref().map_or("nobody", |name| name.as_str());
                format!(
                    "Game {}, {}: {winner} won, and your gold was {}.",
                    game.id,
                    narrate::moment(game.ended_unix_seconds),
                    game.gold
                )
            }
            Reply::End(List::Rooms) if lobby.tables.is_empty() => {
                "There are no public rooms. Type join to start one.".into()
            }
            Reply::End(List::Standings) if lobby.standings.is_empty() => {
                "Nobody has played a ranked game yet.".into()
            }
            Reply::End(List::Games) if lobby.games.is_empty() => {
                "You have finished no game yet.".into()
            }
            _ => return None,
        })
    }

    /// Says how things stand, in place of everything that led there.
    fn look(&self) -> io::Result<()> {
        let Some(room) = &self.view.room else {
            return self
                .say("You are in the lobby. Type join for a quick match, create, or rooms.");
        };
        let names = room
            .occupants
            .iter()
            .map(|one| format!("{}{}", one.name, if one.away { " (away)" } else { "" }));
        let role = if room.watching { "watching" } else { "in" };
        self.say(format_args!(
            "You are {role} room {}. Seated: {}.",
            room.code,
            names.collect::<Vec<_>>().join(", ")
        ))?;
        match room.game.as_ref().filter(|_| room.is_playing()) {
            Some(game) => self.describe(game),
            None => self.invite(room),
        }
    }

    fn invite(&self, room: &RoomView) -> io::Result<()> {
        if let Some(line) = self.venue.invitation(room.code) {
            self.say(format_args!("Friends join with: {line}"))?;
        }
        match &room.host {
            _ if self.view.is_host() => {
                self.say("You are the host. Type open to start, or bot to add one.")
            }
            Some(host) => self.say(format_args!("{host} is the host, and starts the game.")),
            None => Ok(()),
        }
    }

    fn describe(&self, game: &Game) -> io::Result<()> {
        let setup = game.setup();
        self.say(format_args!("Game {} is running. The board is {}", setup.id, setup.board))?;
        for (seat, player) in setup
            .seats()
            .map(|seat| (seat, game.player(seat)))
            .filter(|(_, player)| !player.resigned)
        {
            let (name, weight, haul) = (setup.name(seat), player.bag.weight(), player.bag.value());
            self.say(format_args!(
                "{name} is on {}, carrying {weight} of {} weight, worth {haul}.",
                player.square, setup.capacity
            ))?;
        }
        game.loot()
            .lying()
            .try_for_each(|drop| self.say(format_args!("{}.", narrate::offer(&drop))))?;
        self.say_turn()
    }

    fn say_turn(&self) -> io::Result<()> {
        match self.view.room.as_ref().and_then(|room| room.turn.as_ref()) {
            Some(turn) if self.view.is_me(&turn.name) => {
                self.say("Your turn. Press Enter to roll.")
            }
            Some(turn) => self.say(format_args!("It is {}'s turn.", turn.name)),
            None => Ok(()),
        }
    }

    fn say(&self, sentence: impl std::fmt::Display) -> io::Result<()> {
        writeln!(&self.out, "{sentence}")
    }
}
