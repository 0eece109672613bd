//! The line client, for scripts and screen readers: one sentence for each event.

use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::Duration;

use super::input_queue::{Input, InputQueue};
use super::line_presenter::LinePresenter;
use super::program_player::ProgramPlayer;
use super::typed::{self, Typed};
use super::{Preferences, ServerInfo, narrate};
use crate::arena::Program;
use crate::client::{ClientError, Session, Update};
use crate::game::Game;
use crate::language::Language;
use crate::protocol::Command;
use crate::room::RoomOptions;

const MAX_LINE_BYTES: u64 = 4096;

/// Plays until the user quits or the input ends. With a `program`, that makes the user's moves and
/// claims, and plays on after the input for as long as it is in a room.
pub fn play(
    session: Session,
    server_info: &ServerInfo,
    preferences: Preferences,
    program: Option<&Program>,
) -> Result<(), ClientError> {
    let input_queue = InputQueue::new()?;
    let (lines, congestion) = (input_queue.sender.clone(), session.congestion());
    let mut reader = Some(move || pass_on_lines(&lines, congestion));
    let mut handle = Some(input_queue.attach(session)?);
    let mut line_presenter = LinePresenter::new(server_info, preferences, program.is_some());
    let mut program = program.map(|program| ProgramPlayer::new(program.seat()));
    let mut input_has_ended = false;
    loop {
        let waiting = input_queue.receiver.try_recv().ok();
        // A program is asked only when all the news is in.
        if let (None, Some(program), Some(session)) = (&waiting, &mut program, &handle) {
            match program.act(line_presenter.view(), |warning| line_presenter.say(warning)) {
                Err(error) if error.kind() == ErrorKind::Interrupted => break,
                command => command?.into_iter().for_each(|command| session.send(command)),
            }
        }
        let Some(input) = waiting.or_else(|| input_queue.receiver.recv().ok()) else { break };
        match input {
            Input::Server(Update::Message(message)) => {
                line_presenter.hear(&message)?;
                program
                    .iter_mut()
                    .for_each(|program| program.hear(&message, line_presenter.view()));
                if let Some(session) = &handle {
                    line_presenter.follow_ups(&message).for_each(|command| session.send(command));
                }
            }
            Input::Server(Update::Identity(change)) => {
                line_presenter.say(narrate::identity_change(&change))?
            }
            Input::Server(Update::WantsSeat(wants)) => line_presenter.set_wants_seat(wants),
            Input::Server(Update::Waiting(is_waiting)) => line_presenter.set_waiting(is_waiting)?,
            Input::Server(Update::Lost) => line_presenter.lose_connection()?,
            Input::Server(Update::ReconnectFailed(error)) => {
                line_presenter.say(narrate::reconnect_failure(&error))?
            }
            Input::Server(Update::Settled) => {
                line_presenter.settle()?;
                // Only now, so that a script's first line finds the client where it asked to be.
                if let Some(reader) = reader.take() {
                    thread::spawn(reader);
                }
            }
            Input::Server(Update::Ended(outcome)) => return outcome,
            Input::User(Some(line)) => {
                let Some(session) = &handle else { continue };
                let commands = line_presenter.obey(&line)?;
                let quits = commands.contains(&Command::Quit);
                commands.into_iter().for_each(|command| session.send(command));
                if quits {
                    handle = None;
                }
            }
            Input::User(None) => input_has_ended = true,
            Input::Exit => break,
            Input::Continued => {}
        }
        let is_done = program.is_none() || line_presenter.is_in_lobby();
        if input_has_ended && is_done && !line_presenter.awaits_review() {
            handle = None;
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

/// Whether the line client would act on `line`.
pub fn is_command(line: &str) -> bool {
    // A number is also a good name, and so are the commands that came later, such as "Key".
    typed::parse(line, &Preferences::default()).is_ok_and(|typed| {
        !matches!(
            typed,
            Typed::Pick(_)
                | Typed::ShowKey
                | Typed::Review
                | Typed::Report(_)
                | Typed::Command(
                    Command::Rank
                        | Command::Here
                        | Command::Language(_)
                        | Command::Set(_)
                        | Command::Create(RoomOptions { daily: Some(_), .. })
                )
        )
    })
}

/// Prints a whole game.
pub fn tell(game: &Game, language: Language, out: &mut impl Write) -> io::Result<()> {
    let events = game.events().iter().map(|event| narrate::event(event, game, None));
    let mut sentences = [narrate::start(game)].into_iter().chain(events);
    sentences.try_for_each(|sentence| writeln!(out, "{}", language.render(&sentence)))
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
