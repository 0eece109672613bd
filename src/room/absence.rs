//! Going away and coming back. A seat outlives its connection.

use super::{
    AddressId, ClientId, Departure, Identity, KeyHash, Room, RoomContext, RoomError, RoomEvent,
};

impl Room {
    /// A lost connection. Without a key there is no way back, so a classic player resigns.
    pub fn disconnect(&mut self, client: ClientId, cx: &mut RoomContext) {
        let Ok(index) = self.index_of(client) else { return self.stop_watching(client, cx) };
        let member = &mut self.members[index];
        member.just_dropped_out = !member.is_away();
        match member.identity {
            Identity::Keyed(_) => {
                member.client = None;
                self.mark_away(index, cx);
                self.update_host_and_clocks(cx);
            }
            _ => self.unseat(index, Departure::Absent, cx),
        }
    }

    /// Gives the seat that `key` holds to `client`, who is caught up afterwards.
    pub(crate) fn reconnect(&mut self, key: KeyHash, client: ClientId, cx: &mut RoomContext) {
        if let Some(index) = self.find(|member| member.identity == Identity::Keyed(key)) {
            self.members[index].client = None;
            self.mark_present(index, cx);
            self.members[index].client = Some(client);
        }
    }

    /// A seat that came back from the store has no address. Returns whether this one took `address`.
    pub(crate) fn adopt_address(&mut self, client: ClientId, address: AddressId) -> bool {
        let Ok(index) = self.index_of(client) else { return false };
        let unknown = self.members[index].address.is_none();
        self.members[index].address.get_or_insert(address);
        unknown
    }

    /// Any try at playing shows that a person is there, even one that is refused.
    pub(crate) fn notice_activity(&mut self, client: ClientId, cx: &mut RoomContext) {
        if let Ok(index) = self.index_of(client) {
            self.mark_present(index, cx);
        }
    }

    /// Ends an absence, and does nothing else.
    pub(crate) fn here(&mut self, client: ClientId, cx: &mut RoomContext) -> Result<(), RoomError> {
        self.index_of(client).map(|index| self.mark_present(index, cx))
    }

    /// It leaves the clocks to the caller, who may still have a move to make.
    pub(super) fn mark_away(&mut self, index: usize, cx: &mut RoomContext) {
        let member = &mut self.members[index];
        if !member.is_away() {
            member.away_since = Some(cx.now);
            self.announce(RoomEvent::Away(self.members[index].name.clone()), cx);
            self.hand_over_host(cx);
        }
    }

    pub(super) fn mark_present(&mut self, index: usize, cx: &mut RoomContext) {
        if self.end_absence(index, cx) && self.whose_turn() == self.members[index].seat {
            self.renew_turn(cx);
        }
    }

    /// Whether the member was away.
    pub(super) fn end_absence(&mut self, index: usize, cx: &mut RoomContext) -> bool {
        let member = &mut self.members[index];
        if member.away_since.take().is_none() {
            return false;
        }
        (member.timeouts_in_a_row, member.just_dropped_out) = (0, false);
        self.announce(RoomEvent::Returned(self.members[index].name.clone()), cx);
        self.update_host_and_clocks(cx);
        true
    }

    /// Brings the host and the clocks in line with who is present.
    pub(super) fn update_host_and_clocks(&mut self, cx: &mut RoomContext) {
        self.hand_over_host(cx);
        let present = self.people_present();
        let has_quorum = !self.is_playing() && present >= 2;
        let wait = self.opens_after(cx.timing).filter(|_| has_quorum);
        self.set_opening(wait.map(|wait| self.opens_at.unwrap_or(cx.now + wait)), cx);
        if present == 0 || !self.is_playing() {
            self.stop_clocks(cx);
        } else if self.turn_clock.is_none() {
            self.resume_clocks(cx);
        }
    }
}
