//! Opening the rooms that were stored.

use super::Hub;
use crate::room::{Room, RoomRecord};

impl Hub {
    /// Solo play opens no room that has other people in it, so a key can come to sit in two. Its
    /// solo game then stays stored as it is, and is back at a start when that key is free.
    pub(super) fn recover(&mut self, records: Vec<RoomRecord>) {
        let now = self.now;
        let rooms = records.into_iter().map(|record| Room::recover(record, now));
        let (solo, shared): (Vec<_>, Vec<_>) = rooms.partition(Room::is_solo_game);
        for room in shared.into_iter().chain(solo) {
            let keys: Vec<_> =
                room.members().iter().filter_map(|member| member.identity.key()).collect();
            if (self.config.solo && !room.is_solo_game())
                || keys.iter().any(|&key| self.keys.seat(key).is_some())
            {
                self.set_aside.push(room);
                continue;
            }
            let id = self.rooms.add(room);
            if self.rooms[id].shown_names().any(|(key, name)| self.new_name(key, name).is_some()) {
                self.rooms.mark_for_renaming(id);
            }
            keys.into_iter().for_each(|key| self.keys.take_seat(key, id));
            self.step_room(id, Room::remove_keyless);
        }
    }
}
