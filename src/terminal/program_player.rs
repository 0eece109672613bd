//! A program that plays for the line client's user: when to ask it, and what to send.

use std::io;

use crate::arena::SeatedProgram;
use crate::client::View;
use crate::game::{ClaimTarget, Event, GameId, Mode};
use crate::language::{Text, text};
use crate::protocol::{BotQuestion, Choices, Command, Decision, Message, Rejection, Reply};
use crate::room::TurnRequest;

/// A game, and how many moves it has had.
type Moment = (GameId, u16);

pub struct ProgramPlayer<'a> {
    program: SeatedProgram<'a>,
    moved_at: Option<Moment>,
    /// When it last wanted nothing, or could have nothing. It is asked again after the next move.
    passed_at: Option<Moment>,
    /// Its move waits for the verdict, since it may want to spend what it gets.
    claiming_at: Option<Moment>,
}

impl<'a> ProgramPlayer<'a> {
    pub fn new(program: SeatedProgram<'a>) -> Self {
        Self { program, moved_at: None, passed_at: None, claiming_at: None }
    }

    /// `view` has taken `message` in already.
    pub fn hear(&mut self, message: &Message, view: &View) {
        match message {
            // What was sent on the last connection may be lost.
            Message::Start(_) => (self.moved_at, self.claiming_at) = (None, None),
            Message::Game(Event::Claimed { owner, .. }) if view.my_seat() == Some(*owner) => {
                self.claiming_at = None
            }
            Message::Reply(Reply::Rejected { why: Rejection::AlreadyClaimed(_), .. }) => {
                self.claiming_at = None
            }
            Message::Reply(Reply::Rejected { .. } | Reply::Error(_)) => {
                self.passed_at = self.claiming_at.take().or(self.passed_at)
            }
            _ => {}
        }
    }

    /// What to send now, if anything. The program's failures are told to `warn`.
    pub fn act(
        &mut self,
        view: &View,
        warn: impl Fn(Text) -> io::Result<()>,
    ) -> io::Result<Option<Command>> {
        // The turn is told last, so with it all of a move's drops are known.
        let turn =
            view.room.as_ref().filter(|room| !room.catching_up).and_then(|room| room.turn.as_ref());
        let (Some(turn), Some(game), Some(seat)) = (turn, view.game(), view.my_seat()) else {
            return Ok(None);
        };
        let now = Some((game.setup().id, game.moves_made()));
        if self.claiming_at.is_some() || self.moved_at == now {
            return Ok(None);
        }
        if let Some(question) = BotQuestion::of_claim(game, seat).filter(|_| self.passed_at != now)
        {
            if let Decision::Claim(id) = self.decide(&question, &warn)? {
                self.claiming_at = now;
                return Ok(Some(Command::Claim(ClaimTarget::Id(id))));
            }
            self.passed_at = now;
        }
        if !view.is_my_turn() {
            return Ok(None);
        }
        self.moved_at = now;
        let roll = turn.roll.filter(|_| game.mode() == Mode::Tactics);
        let asked = roll.map(|roll| self.decide(&BotQuestion::of_move(game, seat, roll), &warn));
        Ok(Some(Command::Dice(match asked.transpose()? {
            Some(Decision::Move(planned)) => TurnRequest::Choose(planned.step.choice),
            _ => TurnRequest::Default,
        })))
    }

    /// A program that fails passes, which for a move is the default one. Others are waiting.
    fn decide(
        &mut self,
        question: &BotQuestion,
        warn: impl Fn(Text) -> io::Result<()>,
    ) -> io::Result<Decision> {
        self.program.ask(question)?.or_else(|forfeit| {
            let cause = forfeit.to_string();
            warn(match question.choices {
                Choices::Moves(..) => text!("line-program-fails-move", cause = cause),
                Choices::Drops(_) => text!("line-program-fails-claim", cause = cause),
            })?;
            Ok(Decision::Pass)
        })
    }
}
