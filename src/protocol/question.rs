//! What a program is asked, and what it may answer. `docs/bots.md` describes both.

use bytes::BytesMut;
use itertools::Itertools;

use super::encode::{self, FrameWriter};
use super::{MoveOffer, Reply, Terminator};
use crate::game::{DropId, Event, Game, LootDrop, PlannedMove, Roll, Seat};

/// A choice that one player has to make, with all that they may know.
#[derive(Clone, Debug)]
pub struct BotQuestion<'a> {
    pub game: &'a Game,
    pub seat: Seat,
    pub choices: Choices,
}

/// There is always at least one.
#[derive(Clone, Debug)]
pub enum Choices {
    Moves(Roll, Vec<PlannedMove>),
    Drops(Vec<LootDrop>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    Move(PlannedMove),
    Claim(DropId),
    Pass,
}

impl<'a> BotQuestion<'a> {
    pub fn of_move(game: &'a Game, seat: Seat, roll: Roll) -> Self {
        let moves = game.position_of(seat).legal_moves(roll).to_vec();
        Self { game, seat, choices: Choices::Moves(roll, moves) }
    }

    /// `None` if the player can take nothing.
    pub fn of_claim(game: &'a Game, seat: Seat) -> Option<Self> {
        let drops: Vec<_> = game.claimable(seat).collect();
        (!drops.is_empty()).then_some(Self { game, seat, choices: Choices::Drops(drops) })
    }

    /// What each answer from 0 on would decide.
    pub fn decisions(&self) -> Vec<Decision> {
        match &self.choices {
            Choices::Moves(_, moves) => moves.iter().cloned().map(Decision::Move).collect(),
            Choices::Drops(drops) => drops.iter().map(|drop| Decision::Claim(drop.id)).collect(),
        }
    }

    /// The lines that a program reads.
    pub fn lines(&self) -> BytesMut {
        let (setup, mut frames) = (self.game.setup(), Vec::with_capacity(512));
        let out = &mut frames;
        let ask = |kind, out| {
            FrameWriter::new(out, "ask").text(kind).name(setup.name(self.seat)).board(&setup.board)
        };
        match self.choices {
            Choices::Moves(roll, _) => ask("move", &mut *out).dice(roll).end(),
            Choices::Drops(_) => ask("claim", &mut *out).end(),
        }
        for seat in setup.seats().filter(|&seat| !self.game.player(seat).resigned) {
            let player = self.game.player(seat);
            FrameWriter::new(out, "piece")
                .name(setup.name(seat))
                .number(player.square.0)
                .text(if player.resting { "resting" } else { "awake" })
                .stacks(&player.bag, |item, out| out.extend_from_slice(item.name().as_bytes()))
                .end();
        }
        match &self.choices {
            Choices::Moves(_, moves) => moves.iter().for_each(|planned| {
                encode::reply(&Reply::Move(MoveOffer::of(planned, setup)), out)
            }),
            Choices::Drops(drops) => {
                drops.iter().for_each(|&drop| encode::event(&Event::Dropped(drop), setup, out))
            }
        }
        FrameWriter::new(out, "end").text("ask").end();
        let mut lines = BytesMut::with_capacity(frames.len());
        Terminator::Lf.append(&frames, &mut lines);
        lines
    }

    /// What a program's line decides, if it is an answer to this question.
    pub fn read_answer(&self, line: &str) -> Option<Decision> {
        if self.may_pass() && line.trim().eq_ignore_ascii_case("pass") {
            return Some(Decision::Pass);
        }
        self.decisions().into_iter().nth(line.trim().parse().ok()?)
    }

    /// The line that would give `decision`.
    pub fn answer_for(&self, decision: &Decision) -> String {
        let found = self.decisions().into_iter().find_position(|one| one == decision);
        found.map_or("pass".into(), |(number, _)| number.to_string())
    }

    /// The possible answers, in words.
    pub fn expected(&self) -> String {
        let or_pass = if self.may_pass() { ", or pass" } else { "" };
        match self.decisions().len() - 1 {
            0 => format!("0{or_pass}"),
            last => format!("a number from 0 to {last}{or_pass}"),
        }
    }

    fn may_pass(&self) -> bool {
        matches!(self.choices, Choices::Drops(_))
    }
}
