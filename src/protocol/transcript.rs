//! A game as a text file, one frame a line: writing one, reading one, and judging one.

use bytes::BytesMut;

use super::{Message, Terminator, decode, encode, printable};
use crate::game::{Audit, AuditError, Event, Game, Seed, Setup};

/// A line that is not true, or cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not true: {why}")]
pub struct BadLine {
    pub(crate) line: usize,
    pub(crate) why: String,
}

/// The game's frames, one a line.
pub fn write(game: &Game) -> BytesMut {
    let (mut frames, mut lines) = (Vec::new(), BytesMut::new());
    encode::game(game, &mut frames);
    Terminator::Lf.append(&frames, &mut lines);
    lines
}

/// The game that `text` tells, true or not.
pub fn read(text: &str) -> Result<Game, BadLine> {
    let mut lines = lines(text);
    let (first, setup) = read_start(&mut lines)?;
    let mut game = Game::new(setup).map_err(|cause| first.is_bad(cause))?;
    for line in lines {
        let event = line.event(game.setup())?;
        game.apply(event).map_err(|cause| line.is_bad(cause))?;
    }
    Ok(game)
}

/// The game that `text` tells, if it is whole and every line follows from the rules.
pub fn verify(text: &str) -> Result<Game, BadLine> {
    let mut lines = lines(text);
    let (mut last, setup) = read_start(&mut lines)?;
    last.check_says(&as_line(|out| encode::start(&setup, out)))?;
    let revealed = lines.clone().find_map(|line| line.revealed_seed());
    let mut audit = Audit::new(setup.clone(), revealed).map_err(|cause| last.is_bad(cause))?;
    for line in lines {
        let event = line.event(&setup)?;
        line.check_says(&as_line(|out| encode::event(&event, &setup, out)))?;
        audit.check(event).map_err(|error| line.is_bad(explain(error, &setup)))?;
        last = line;
    }
    if audit.game().is_over() {
        Ok(audit.game().clone())
    } else {
        Err(BadLine { line: last.number + 1, why: "the file ends before the game does".into() })
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let numbered = (1..).zip(text.lines()).map(|(number, text)| Line { number, text: text.trim() });
    numbered.filter(|line| !line.text.is_empty())
}

fn read_start<'a>(
    lines: &mut impl Iterator<Item = Line<'a>>,
) -> Result<(Line<'a>, Setup), BadLine> {
    let line = lines.next().ok_or(BadLine { line: 1, why: "the file is empty".into() })?;
    match line.message(None) {
        Ok(Message::Start(setup)) => Ok((line, *setup)),
        Err(bad) if line.text.starts_with("start#") => Err(bad),
        _ => Err(line.is_bad("an exported game begins with a start frame")),
    }
}

impl Line<'_> {
    fn message(&self, setup: Option<&Setup>) -> Result<Message, BadLine> {
        decode(self.text.as_bytes(), setup).map_err(|cause| self.is_bad(cause))
    }

    fn event(&self, setup: &Setup) -> Result<Event, BadLine> {
        match self.message(Some(setup))? {
            Message::Game(event) => Ok(event),
            _ => Err(self.is_bad("it is not an event of this game")),
        }
    }

    /// Read on its own, so that a false winner on this line cannot hide a false die above it.
    fn revealed_seed(&self) -> Option<Seed> {
        let mut fields = self.text.split('#').map(str::trim);
        fields.next().filter(|&word| word == "over").and(fields.nth(1))?.parse().ok()
    }

    /// Decoding skips what it can work out, such as an item's weight. That must be true too.
    fn check_says(&self, truth: &str) -> Result<(), BadLine> {
        let mut said = self.text.split(['#', ',']).map(str::trim);
        let agrees = |field: &str| said.next().is_some_and(|said| said.eq_ignore_ascii_case(field));
        if truth.split(['#', ',']).all(agrees) {
            Ok(())
        } else {
            Err(self.is_bad(format_args!("it should read {truth}")))
        }
    }

    fn is_bad(&self, why: impl ToString) -> BadLine {
        BadLine { line: self.number, why: why.to_string() }
    }
}

fn as_line(put: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut frame = Vec::new();
    put(&mut frame);
    printable(&String::from_utf8_lossy(&frame))
}

fn explain(error: AuditError, setup: &Setup) -> String {
    match error {
        AuditError::Expected(Event::Dropped(drop)) => {
            format!(
                "the rules give a drop from the {} on {}",
                <&str>::from(drop.source),
                drop.square
            )
        }
        AuditError::Expected(event) => {
            format!("the rules give {}", as_line(|out| encode::event(&event, setup, out)))
        }
        other => other.to_string(),
    }
}
