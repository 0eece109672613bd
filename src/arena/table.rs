//! One game: whom to ask, and in what order. The referee does the rest.

use std::io::{self, Write};

use itertools::Itertools;

use super::entrant::{Seated, decision_of};
use super::program::Forfeit;
use crate::bot::BotLevel;
use crate::game::{ClaimTarget, Draws, DropId, Game, GameId, Mode, Name, Referee, Seat};
use crate::protocol::{BotQuestion, Decision};
use crate::room::RoomSettings;

/// A finished game of a tournament.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    /// Its id is its number in the tournament, from 1.
    pub game: Game,
    /// For each seat, the index of its entrant.
    pub entrants: Vec<usize>,
    pub(crate) forfeits: Vec<(Seat, Forfeit)>,
}

/// The bots of one deal, in turn order.
pub(super) struct ArenaTable<'a> {
    pub draws: Draws,
    pub entrants: Vec<usize>,
    pub names: Vec<Name>,
    pub bots: Vec<Seated<'a>>,
    /// Where each question and answer is shown.
    pub trace: Option<&'a mut dyn Write>,
}

impl ArenaTable<'_> {
    /// Moves everyone this many seats forward.
    pub fn rotate(&mut self, seats: usize) {
        self.entrants.rotate_left(seats);
        self.names.rotate_left(seats);
        self.bots.rotate_left(seats);
    }

    pub fn play(&mut self, id: GameId) -> io::Result<PlayedGame> {
        let settings = RoomSettings { mode: Mode::Tactics, ..RoomSettings::default() };
        let rng = &mut self.draws.board_rng();
        let setup = settings.setup(id, self.names.clone(), Some(self.draws.seed()), rng);
        let game = Game::new(setup).map_err(io::Error::other)?;
        let mut referee = Referee::new(game, Some(self.draws.seed()), DropId::FIRST);
        let mut forfeits = Vec::new();
        let mut claimers = Vec::new();
        while let Some((mover, roll)) = referee.game().turn().zip(referee.roll()) {
            let question = match claimers.pop() {
                Some(seat) => BotQuestion::of_claim(referee.game(), seat),
                None => Some(BotQuestion::of_move(referee.game(), mover, roll)),
            };
            let Some(question @ BotQuestion { seat, .. }) = question else { continue };
            match self.ask(&question)? {
                Ok(Decision::Move(planned)) => {
                    referee.take_turn(&planned, rng);
                    claimers = self.claimers(referee.game());
                }
                Ok(Decision::Claim(id)) => _ = referee.claim(seat, ClaimTarget::Id(id)),
                Ok(Decision::Pass) => {}
                Err(forfeit) => {
                    referee.resign(seat, false);
                    forfeits.push((seat, forfeit));
                }
            }
        }
        Ok(PlayedGame { game: referee.into_game(), entrants: self.entrants.clone(), forfeits })
    }

    /// Those who can take something, in an order that follows from the seed.
    fn claimers(&self, game: &Game) -> Vec<Seat> {
        let able = game.setup().seats().filter(|&seat| game.claimable(seat).next().is_some());
        let lot = |seat: &Seat| self.draws.number("claims", [game.moves_made(), seat.0.into()]);
        able.sorted_by_cached_key(lot).collect()
    }

    fn ask(&mut self, question: &BotQuestion) -> io::Result<Result<Decision, Forfeit>> {
        let bot = &mut self.bots[question.seat.index()];
        let Some(trace) = &mut self.trace else { return bot.ask(question, &self.draws) };
        trace.write_all(&question.lines())?;
        let answer = bot.ask(question, &self.draws)?;
        bot.take_stderr().iter().try_for_each(|line| writeln!(trace, "  | {line}"))?;
        let name = &self.names[question.seat.index()];
        let hard = question.answer_for(&decision_of(BotLevel::Hard, question));
        match &answer {
            Ok(decision) => {
                let given = question.answer_for(decision);
                writeln!(trace, "{name} answers {given}; hard would answer {hard}.\n")?
            }
            Err(forfeit) => writeln!(trace, "{name} forfeits: {forfeit}\n")?,
        }
        Ok(answer)
    }
}
