//! Taking a name that the operator has replaced or removed out of rooms and connections.
//!
//! A running game's frames know its players by name, so it keeps the old one to its end.

use crate::game::Name;
use crate::hub::Hub;
use crate::room::{KeyHash, Member, RoomId};

impl Hub {
    pub(in crate::hub) fn force_name(&mut self, key: KeyHash, name: Name) {
        self.forced_names.insert(key, name);
        self.rename_if_unseated(key);
        self.refresh_names_in(self.rooms.knowing(key));
    }

    /// The name that `key` must have, unless that is `current`.
    pub(in crate::hub) fn new_name(&self, key: KeyHash, current: &Name) -> Option<Name> {
        self.forced_names.get(&key).filter(|&name| name != current).cloned()
    }

    /// Some of `rooms` may have closed since.
    pub(super) fn refresh_names_in(&mut self, rooms: Vec<RoomId>) {
        for room in rooms {
            if self.rooms.get(room).is_some() {
                self.rooms.mark_for_renaming(room);
                self.step_room(room, |_, _| {});
            }
        }
    }

    /// Whoever gets out of a game before its end must not take the old name to another room.
    #[cold]
    pub(in crate::hub) fn rename_leavers(&mut self, room: RoomId) {
        let keys: Vec<_> = self.rooms[room].shown_names().map(|(key, _)| key).collect();
        keys.into_iter().for_each(|key| self.rename_if_unseated(key));
    }

    /// Brings a room that is between games up to date, and shows it to everyone there afresh.
    #[cold]
    pub(in crate::hub) fn apply_forced_names(&mut self, room: RoomId) {
        self.rooms[room].rename_in_last_game(|key| self.forced_names.get(&key).cloned());
        let rename = |member: &Member| {
            let key = member.identity.key()?;
            Some((key, self.new_name(key, &member.name)?))
        };
        let renames: Vec<_> = self.rooms[room].members().iter().filter_map(rename).collect();
        for (key, name) in &renames {
            self.step_seat_of(*key, |room, cx| room.rename(*key, name.clone(), cx));
        }
        // Only now, since a welcome takes a client out of its room until it is caught up.
        renames.into_iter().for_each(|(key, name)| self.welcome_again(key, name));
        // The room is gone if those were its only people, and they lost their seats.
        if let Some(renamed) = self.rooms.get(room) {
            self.recorder.room_edited(renamed);
            renamed.clients().collect::<Vec<_>>().into_iter().for_each(|id| self.enter(id, room));
        }
    }

    fn rename_if_unseated(&mut self, key: KeyHash) {
        if self.keys.seat(key).is_none()
            && let Some(id) = self.keys.client(key)
            && let Some((current, _)) = &self.clients[id].person
            && let Some(name) = self.new_name(key, current)
        {
            self.welcome_again(key, name);
            if let Some(watched) = self.clients[id].room {
                self.enter(id, watched);
            }
        }
    }
}
