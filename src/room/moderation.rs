//! What the server's operator can do to a room.

use super::{
    CasualReason, Departure, Identity, KeyHash, Member, Room, RoomContext, RoomEvent, Tag,
};
use crate::game::{Name, Seat};

impl Room {
    /// Ends the game without a winner, and sends everyone off.
    pub(crate) fn abandon(&mut self, cx: &mut RoomContext) {
        if let Some(reason) = self.make_void(CasualReason::Abandoned) {
            self.announce(RoomEvent::Casual(reason), cx);
        }
        if self.is_playing() {
            self.play(cx, |referee, _| referee.end());
        }
        self.close(cx);
    }

    /// Takes away the seat of every member that `is_unwanted`.
    pub(crate) fn remove_members(
        &mut self,
        is_unwanted: impl Fn(&Member) -> bool,
        why: Departure,
        cx: &mut RoomContext,
    ) {
        while let Some(index) = self.find(&is_unwanted) {
            self.unseat(index, why, cx);
        }
    }

    /// Without a new key, the room drops the old one's tally, and its name once the game is over.
    pub(crate) fn replace_key(&mut self, old: KeyHash, new: Option<KeyHash>) {
        self.tallies.replace_key(old, new);
        self.kicked = self
            .kicked
            .iter()
            .filter_map(|&key| if key == old { new } else { Some(key) })
            .collect();
        if self.creator == Some(old) {
            self.creator = new;
        }
        let Some(new) = new else {
            let seat = self.starters.iter().position(|&starter| starter == Identity::Keyed(old));
            return self.forgotten_seats |= seat.map_or(0, |seat| 1 << seat);
        };
        let identities =
            self.members.iter_mut().map(|member| &mut member.identity).chain(&mut self.starters);
        identities
            .filter(|identity| **identity == Identity::Keyed(old))
            .for_each(|identity| *identity = Identity::Keyed(new));
    }

    /// For a room that nobody can leave now. Whoever had `key` then leaves when the room is back.
    pub(crate) fn anonymize_member(&mut self, key: KeyHash) {
        if let Some(index) = self.find(|member| member.identity == Identity::Keyed(key)) {
            let member = &mut self.members[index];
            (member.name, member.identity, member.tag) =
                (Name::forgotten(), Identity::Keyless, Tag::default());
        }
    }

    /// Whether [`Self::replace_key`] has anything to do.
    pub(crate) fn knows(&self, key: KeyHash) -> bool {
        self.creator == Some(key)
            || self.kicked.contains(&key)
            || self.tallies.has_key(key)
            || self.shown_names().any(|(shown, _)| shown == key)
    }

    pub(super) fn is_forgotten(&self, seat: Seat) -> bool {
        self.forgotten_seats & 1 << seat.index() != 0
    }

    /// Only between games. Everyone must be caught up afresh afterwards, since no event tells of it.
    /// A member whose new name is taken here loses the seat.
    pub(crate) fn rename(&mut self, key: KeyHash, name: Name, cx: &mut RoomContext) {
        let Some(index) = self.find(|member| member.identity == Identity::Keyed(key)) else {
            return;
        };
        let appearance = name.appearance();
        let is_twin = |member: &Member| {
            member.identity != Identity::Keyed(key) && member.appearance.resembles(appearance)
        };
        if self.find(is_twin).is_some() {
            return self.unseat(index, Departure::Kicked, cx);
        }
        (self.members[index].name, self.members[index].appearance) = (name, appearance);
    }

    /// Each key with the name that the room shows for it, in a seat or in the latest game.
    pub(crate) fn shown_names(&self) -> impl Iterator<Item = (KeyHash, &Name)> {
        let seated = self.members.iter().map(|member| (&member.identity, &member.name));
        let names = self.game().into_iter().flat_map(|game| &game.setup().names);
        let shown = seated.chain(self.starters.iter().zip(names));
        shown.filter_map(|(identity, name)| Some((identity.key()?, name)))
    }

    /// Only between games, and as with [`Self::rename`], no event tells of it.
    pub(crate) fn rename_in_last_game(&mut self, forced_name: impl Fn(KeyHash) -> Option<Name>) {
        let forgotten: Vec<_> = (0..self.starters.len() as u8)
            .map(Seat)
            .filter(|&seat| self.is_forgotten(seat))
            .collect();
        (self.starters, self.forgotten_seats) = (self.starters_to_store().collect(), 0);
        let Some(referee) = &mut self.referee else { return };
        forgotten.into_iter().for_each(|seat| referee.rename(seat, &Name::forgotten()));
        for (seat, starter) in (0..).map(Seat).zip(&self.starters) {
            if let Some(name) = starter.key().and_then(&forced_name) {
                referee.rename(seat, &name);
            }
        }
    }
}
