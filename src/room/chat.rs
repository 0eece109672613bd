//! What players tell each other: chat, and being ready. Each seat gets about one a second.

use super::{ClientId, Room, RoomContext, RoomError, RoomEvent};

const BURST_LINES: u32 = 5;

impl Room {
    pub(crate) fn say(
        &mut self,
        client: ClientId,
        text: String,
        cx: &mut RoomContext,
    ) -> Result<(), RoomError> {
        let index = self.index_of(client)?;
        self.mark_present(index, cx);
        self.charge_for_chat(index, cx)?;
        self.announce(RoomEvent::Said { name: self.members[index].name.clone(), text }, cx);
        Ok(())
    }

    /// It is only a sign for the host, who can start without it.
    pub(crate) fn set_ready(
        &mut self,
        client: ClientId,
        ready: bool,
        cx: &mut RoomContext,
    ) -> Result<(), RoomError> {
        let index = self.index_of(client)?;
        self.mark_present(index, cx);
        if self.is_playing() {
            return Err(RoomError::InProgress);
        }
        self.charge_for_chat(index, cx)?;
        self.members[index].ready = ready;
        self.announce(RoomEvent::Ready { name: self.members[index].name.clone(), ready }, cx);
        Ok(())
    }

    fn charge_for_chat(&mut self, index: usize, cx: &RoomContext) -> Result<(), RoomError> {
        let (limiter, interval) = (&mut self.members[index].chat, cx.timing.chat_interval);
        if !limiter.wait(interval * (BURST_LINES - 1), cx.now).is_zero() {
            return Err(RoomError::ChatTooFast);
        }
        limiter.charge(interval, cx.now);
        Ok(())
    }
}
