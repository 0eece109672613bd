//! Serving a client of the classic dialect. It has no key, and plays one quick match.

mod pacer;

use std::time::{Duration, Instant};

use self::pacer::Pacer;
use crate::game::{Die, Mode, Name};
use crate::hub::{CloseReason, Hub};
use crate::protocol::classic::{self, ClassicMessage};
use crate::protocol::{Command, CommandWord, ErrorCode, ErrorReply, Outgoing, Reply, Terminator};
use crate::room::{ClientId, Identity, RoomEvent, RoomOutput, TurnRequest};

#[derive(Debug)]
pub struct ClassicClient {
    pub pacer: Pacer,
    name: Option<Name>,
    /// The die of the roll that is being carried out.
    own_die: Option<Die>,
    /// Those whom it has reported. Other clients do their own muting.
    muted: Vec<Name>,
}

impl ClassicClient {
    pub fn new(terminator: Terminator, gap: Duration, now: Instant) -> Self {
        // A client that sends lines is a person or a script, and needs no pacing.
        let gap = (terminator == Terminator::Nul).then_some(gap);
        Self { pacer: Pacer::new(gap, now), name: None, own_die: None, muted: Vec::new() }
    }

    /// "report" came too late to be kept from names, and a roll may begin with its sender's name.
    pub fn parse(&self, frame: &[u8]) -> Result<Command, ErrorReply> {
        let is_report = |text: &[u8]| CommandWord::of_frame(text) == Some(CommandWord::Report);
        if is_report(frame)
            && !self.name.as_ref().is_some_and(|name| is_report(name.as_str().as_bytes()))
        {
            Command::parse(frame)
        } else {
            classic::parse(frame)
        }
    }

    /// Returns whether the connection ends with this message.
    pub fn queue(&mut self, message: Outgoing) -> bool {
        match message {
            Outgoing::Replies([Reply::Reported(name, _)]) if !self.muted.contains(name) => {
                self.muted.push(name.clone())
            }
            Outgoing::Room(_, RoomOutput::Room(RoomEvent::Said { name, .. }))
                if self.muted.contains(name) =>
            {
                return false;
            }
            _ => {}
        }
        for message in classic::render(message, self.name.as_ref(), self.own_die) {
            let is_last =
                matches!(message, ClassicMessage::Finished | ClassicMessage::Dismissed(_));
            self.pacer.queue(message);
            if is_last {
                return true;
            }
        }
        false
    }
}

impl Hub {
    /// A classic client's first frame names it and acts as a quick match.
    pub(in crate::hub) fn seat_classic(&mut self, id: ClientId, name: Name) {
        self.update_classic(id, |client| client.name = Some(name.clone()));
        let client = &mut self.clients[id];
        (client.person, client.expires) = (Some((name, Identity::Keyless)), None);
        if let Err(error) = self.quick_match(id, Mode::Simple, None) {
            self.expel(id, error, CloseReason::ServerFull);
        }
        self.send_unheard_notices(id);
    }

    pub(in crate::hub) fn execute_classic(
        &mut self,
        id: ClientId,
        command: Result<Command, ErrorReply>,
    ) -> Option<ErrorCode> {
        let (client, now) = (&self.clients[id], self.now);
        let room = client.room.filter(|_| !client.is_closing());
        let mut is_untimely = false;
        if command == Ok(Command::Open) {
            // The original host sends `open` from a timer, whatever is on its screen.
            is_untimely = room.is_some_and(|room| self.rooms[room].is_playing());
        } else {
            self.update_classic(id, |client| {
                if let Ok(Command::Dice(request)) = command {
                    is_untimely = client.pacer.turn_is_queued();
                    if let TurnRequest::OwnDie(die) = request {
                        client.own_die = Some(die);
                    }
                }
                client.pacer.answered(now);
            });
        }
        let mut refusal = None;
        match room {
            Some(room) if is_untimely => {
                self.step_room_for(id, room, |room, cx| room.notice_activity(id, cx))
            }
            // Closed first, because the original expects no frame after its own `quit`.
            Some(_) if command == Ok(Command::Quit) => {
                self.clients.close(id, CloseReason::Quit, now);
                self.quit(id);
            }
            _ => refusal = self.execute(id, command),
        }
        self.update_classic(id, |client| client.own_die = None);
        refusal
    }

    fn update_classic(&mut self, id: ClientId, change: impl FnOnce(&mut ClassicClient)) {
        self.clients.update_dialect(id, self.now, |dialect| dialect.classic_mut().map(change));
    }
}
