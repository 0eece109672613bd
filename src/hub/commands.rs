//! Carrying out one command.

use super::connections::login::NO_NAME;
use super::stats::ClaimOutcome;
use super::{CloseReason, Hub};
use crate::game::{ClaimTarget, ClaimVerdict};
use crate::language::text;
use crate::protocol::{
    Command, ErrorCode, ErrorReply, JoinTarget, ListKind, MoveOffer, Outgoing, Rejection, Reply,
    RoomRules, RoomSummary,
};
use crate::records::{MAX_LIST_ROWS, Query};
use crate::room::{ClientId, Room, RoomCode, RoomContext, RoomError, RoomId, RoomOptions};

const NO_ROOM: ErrorReply = ErrorReply::new(ErrorCode::NoRoom, text!("error-no-room"));
const GREETED: ErrorReply = ErrorReply::new(ErrorCode::BadCommand, text!("error-greeted"));
impl Hub {
    /// Runs a command, or says why not. Returns the code of the error, if it was refused.
    #[inline]
    pub(super) fn execute(
        &mut self,
        id: ClientId,
        command: Result<Command, ErrorReply>,
    ) -> Option<ErrorCode> {
        let command = match command {
            Ok(command) if self.cluster.is_some() => Ok(self.hold_if_absent(id, command)?),
            command => command,
        };
        self.execute_here(id, command)
    }

    #[inline]
    pub(super) fn execute_here(
        &mut self,
        id: ClientId,
        command: Result<Command, ErrorReply>,
    ) -> Option<ErrorCode> {
        if self.clients[id].is_closing() {
            return None;
        }
        let error = command.and_then(|command| self.run(id, command)).err()?;
        let code = error.code;
        if code == ErrorCode::BadVersion {
            self.expel(id, error, CloseReason::BadGreeting);
        } else {
            self.reply(id, Reply::Error(error));
        }
        Some(code)
    }

    fn run(&mut self, id: ClientId, command: Command) -> Result<(), ErrorReply> {
        match command {
            Command::Dice(request) => self.in_room(id, |room, cx| room.roll(id, request, cx))?,
            Command::Moves => self.list_moves(id)?,
            Command::Claim(target) => self.claim(id, target)?,
            Command::Say(text) => {
                self.check_not_silenced(id)?;
                self.in_room(id, |room, cx| room.say(id, text, cx))?
            }
            Command::Report(whom) => self.report(id, &whom)?,
            Command::Open => self.in_room(id, |room, cx| room.open(id, cx))?,
            Command::Bot(level) => self.in_room(id, |room, cx| room.add_bot(id, level, cx))?,
            Command::Ready(ready) => self.in_room(id, |room, cx| room.set_ready(id, ready, cx))?,
            Command::Kick(name) => self.in_room(id, |room, cx| room.kick(id, &name, cx))?,
            Command::Here => self.in_room(id, |room, cx| room.here(id, cx))?,
            Command::Leave => {
                self.step_room_for(id, self.room_of(id)?, |room, cx| room.leave(id, cx))
            }
            Command::Quit => self.quit(id),
            Command::Ping => self.reply(id, Reply::Pong),
            Command::Hello(_) => return Err(GREETED),
            Command::Language(language) => {
                self.clients[id].language = language;
                self.reply(id, Reply::Language(language));
            }
            Command::Name { name, key, device, resume } => {
                self.log_in(id, name, key, device, resume)?
            }
            Command::Create(options) => self.create(id, options)?,
            Command::Join(JoinTarget::QuickMatch(mode)) => {
                self.quick_match(id, mode, self.quick_match_server(mode))?
            }
            Command::Join(JoinTarget::Code(code)) => self.join(id, code)?,
            Command::Watch { code, next } => self.watch(id, code, next)?,
            Command::Defaults(mode) => {
                self.key_of(id)?;
                let settings = RoomOptions::of_mode(mode).over(&self.config.settings)?;
                self.reply(id, Reply::Defaults(settings.as_options()));
            }
            Command::Qr(text) => self.send_qr(id, &text)?,
            Command::Rooms => self.list_rooms(id)?,
            Command::Find(code) => self.find(id, code)?,
            Command::Rules => self.tell_rules(id)?,
            Command::Set(options) => {
                let current = self.rooms[self.room_of(id)?].settings();
                let settings = options.changing(current, &self.config.settings)?;
                self.in_room(id, |room, cx| room.change_settings(id, settings, cx))?
            }
            Command::Review { game, with_moves } => {
                self.ask(id, Query::Review { key: self.key_of(id)?, game, with_moves })
            }
            Command::Stash => self.ask(id, Query::Stash(self.key_of(id)?)),
            Command::Games => self.ask(id, Query::Games(self.key_of(id)?)),
            Command::Rank => self.ask(id, Query::Rank(self.key_of(id)?)),
            Command::Standings => {
                self.key_of(id)?;
                self.ask(id, Query::Standings);
            }
            Command::Replay(game) => {
                self.person_outside_rooms(id)?;
                self.ask(id, Query::Replay(self.key_of(id)?, game));
            }
        }
        Ok(())
    }

    fn claim(&mut self, id: ClientId, target: ClaimTarget) -> Result<(), ErrorReply> {
        self.clients[id].person.as_ref().ok_or(NO_NAME)?;
        let judged = self.in_room(id, |room, cx| room.claim(id, target, cx));
        if judged.as_ref().is_err_and(|refusal| refusal.code == ErrorCode::NotYourTurn) {
            return judged.map(drop);
        }
        let game = self.clients[id].room.and_then(|room| self.rooms[room].game());
        let (Ok(claim), Some(game)) = (judged, game) else {
            self.recorder.count_claim(ClaimOutcome::NotFound);
            return Err(RoomError::NoSuchDrop.into());
        };
        let bag = Reply::bag_of(claim.claimer, game);
        let rejection = match claim.verdict {
            ClaimVerdict::Claimed => None,
            ClaimVerdict::AlreadyClaimed(owner) => Some((
                ClaimOutcome::AlreadyClaimed,
                Rejection::AlreadyClaimed(game.setup().name(owner).clone()),
            )),
            ClaimVerdict::OnePerMove => Some((ClaimOutcome::OnePerMove, Rejection::OnePerMove)),
            ClaimVerdict::Overweight => Some((ClaimOutcome::Overweight, Rejection::Overweight)),
        };
        if let Some((outcome, why)) = rejection {
            self.recorder.count_claim(outcome);
            self.reply(id, Reply::Rejected { id: claim.drop.id, why });
        }
        self.reply(id, bag);
        Ok(())
    }

    fn list_moves(&mut self, id: ClientId) -> Result<(), ErrorReply> {
        let room = &self.rooms[self.room_of(id)?];
        let offers = room
            .legal_moves(id)
            .filter_map(|planned| Some(Reply::Move(MoveOffer::of(&planned, room.game()?.setup()))));
        let replies: Vec<_> = offers.chain([Reply::End(ListKind::Moves)]).collect();
        self.clients.send([id], Outgoing::Replies(&replies), self.now);
        Ok(())
    }

    pub(super) fn quit(&mut self, id: ClientId) {
        if let Some(room) = self.clients[id].room {
            self.step_room_for(id, room, |room, cx| room.leave(id, cx));
        }
        self.clients.close(id, CloseReason::Quit, self.now);
        self.log_out(id);
    }

    fn tell_rules(&mut self, id: ClientId) -> Result<(), ErrorReply> {
        let room = &self.rooms[self.room_of(id)?];
        let opens_after_seconds = room.opens_after(&self.config.timing).map(|wait| wait.as_secs());
        let settings = RoomRules { options: room.settings().as_options(), opens_after_seconds };
        self.reply(id, Reply::Rules(settings));
        Ok(())
    }

    fn list_rooms(&mut self, id: ClientId) -> Result<(), ErrorReply> {
        self.key_of(id)?;
        let listed = self.rooms.listings.public(Some(self.clients[id].address));
        let mut rooms: Vec<_> =
            listed.take(MAX_LIST_ROWS).filter_map(|id| summary(&self.rooms[id])).collect();
        if let Some(cluster) = &self.cluster {
            rooms.extend_from_slice(&cluster.peers.public_rooms);
            rooms.sort_by_key(|room| room.playing);
        }
        let rooms = rooms.into_iter().take(MAX_LIST_ROWS).map(Reply::RoomSummary);
        let replies: Vec<_> = rooms.chain([Reply::End(ListKind::Rooms)]).collect();
        self.clients.send([id], Outgoing::Replies(&replies), self.now);
        Ok(())
    }

    fn find(&mut self, id: ClientId, code: RoomCode) -> Result<(), RoomError> {
        let room = self.look_up(id, code)?;
        self.rooms[room].check_not_kicked(self.clients[id].key())?;
        let summary = summary(&self.rooms[room]).ok_or(RoomError::NoSuchRoom)?;
        self.reply(id, Reply::RoomSummary(summary));
        Ok(())
    }

    #[inline]
    fn in_room<T>(
        &mut self,
        id: ClientId,
        step: impl FnOnce(&mut Room, &mut RoomContext) -> Result<T, RoomError>,
    ) -> Result<T, ErrorReply> {
        Ok(self.step_room_for(id, self.room_of(id)?, step)?)
    }

    fn room_of(&self, id: ClientId) -> Result<RoomId, ErrorReply> {
        let client = &self.clients[id];
        client.room.ok_or_else(|| if client.person.is_some() { NO_ROOM } else { NO_NAME })
    }
}

pub(super) fn summary(room: &Room) -> Option<RoomSummary> {
    Some(RoomSummary {
        code: room.code(),
        playing: room.is_playing(),
        players: room.members().len() as u8,
        seats: room.settings().seats,
        host: room.host()?.name.clone(),
        mode: room.settings().mode,
        turn_seconds: Some(room.settings().turn_seconds),
    })
}
