//! Who takes part, and how each kind of bot decides.

use std::io;
use std::str::FromStr;
use std::time::Duration;

use super::program::{Forfeit, Program, SeatedProgram};
use crate::bot::{BotLevel, choose_drop};
use crate::game::{Draws, Name};
use crate::protocol::{BotQuestion, Choices, Decision};

const USAGE: &str =
    r#"a bot is easy, normal, hard, random or NAME=COMMAND, as in mine="python3 bot.py""#;

/// A bot, as it is named on the command line.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub(crate) name: Name,
    kind: EntrantKind,
}

#[derive(Clone, Debug)]
enum EntrantKind {
    Level(BotLevel),
    Random,
    Command(String),
}

/// An entrant for the length of a tournament.
pub(super) enum Contender {
    Level(BotLevel),
    Random,
    Program(Program),
}

/// A contender for the length of a deal.
pub(super) enum Seated<'a> {
    Level(BotLevel),
    Random,
    Program(SeatedProgram<'a>),
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let (name, kind) = match (typed.split_once('='), typed.parse::<BotLevel>()) {
            (Some((_, command)), _) if command.trim().is_empty() => {
                return Err("a command must follow the equals sign".into());
            }
            (Some((name, command)), _) => (name, EntrantKind::Command(command.trim().into())),
            (None, Ok(level)) => (level.word(), EntrantKind::Level(level)),
            _ if typed.trim().eq_ignore_ascii_case("random") => ("random", EntrantKind::Random),
            _ => return Err(USAGE.into()),
        };
        let name = name.parse::<Name>().map_err(|cause| format!("{USAGE}; {cause}"))?;
        Ok(Self { name, kind })
    }
}

impl Entrant {
    /// Whether `self` may not have the name of `other`, who is named later.
    pub(super) fn yields_name_to(&self, other: &Self) -> bool {
        let is_program = |one: &Self| matches!(one.kind, EntrantKind::Command(_));
        !self.name.eq_ignoring_case(&other.name) || (is_program(self) && !is_program(other))
    }

    pub(super) fn contender(&self, patience: Duration) -> Contender {
        match &self.kind {
            EntrantKind::Level(level) => Contender::Level(*level),
            EntrantKind::Random => Contender::Random,
            EntrantKind::Command(command) => Contender::Program(Program::new(command, patience)),
        }
    }
}

impl Contender {
    pub fn seat(&self) -> Seated<'_> {
        match self {
            Self::Level(level) => Seated::Level(*level),
            Self::Random => Seated::Random,
            Self::Program(program) => Seated::Program(program.seat()),
        }
    }
}

impl Seated<'_> {
    pub fn ask(
        &mut self,
        question: &BotQuestion,
        draws: &Draws,
    ) -> io::Result<Result<Decision, Forfeit>> {
        Ok(Ok(match self {
            Self::Level(level) => decision_of(*level, question),
            Self::Random => {
                let mut decisions = question.decisions();
                let moment = [question.game.events().len() as u16, question.seat.0.into()];
                let number = draws.number("random", moment) % decisions.len() as u64;
                decisions.swap_remove(number as usize)
            }
            Self::Program(program) => return program.ask(question),
        }))
    }

    pub fn take_stderr(&mut self) -> Vec<String> {
        if let Self::Program(program) = self { program.take_stderr() } else { Vec::new() }
    }
}

pub(super) fn decision_of(level: BotLevel, question: &BotQuestion) -> Decision {
    let BotQuestion { game, seat, .. } = *question;
    match question.choices {
        Choices::Moves(roll, _) => Decision::Move(level.choose_move(game.position_of(seat), roll)),
        Choices::Drops(_) => choose_drop(level, game, seat).map_or(Decision::Pass, Decision::Claim),
    }
}
