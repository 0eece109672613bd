//! Chat, at about a line a second from each seat.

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
        let (member, interval) = (&mut self.members[index], cx.timing.chat_interval);
        if !member.chat.wait(interval * (BURST_LINES - 1), cx.now).is_zero() {
            return Err(RoomError::ChatTooFast);
        }
        member.chat.charge(interval, cx.now);
        self.announce(RoomEvent::Said { name: self.members[index].name.clone(), text }, cx);
        Ok(())
    }
}
