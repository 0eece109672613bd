//! The number by which every client draws a member alike.

use std::str::FromStr;

use super::{Room, RoomEvent};
use crate::game::{MAX_PLAYERS, Name};

/// One of eight looks. No two members of a room have the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Face(u8);

impl Face {
    /// Counts round, so that any index has a face.
    pub fn nth(index: usize) -> Self {
        Self((index % MAX_PLAYERS) as u8)
    }

    /// From 0 to 7.
    pub fn number(self) -> u8 {
        self.0
    }
}

impl FromStr for Face {
    type Err = ();

    fn from_str(field: &str) -> Result<Self, ()> {
        field.parse().ok().filter(|&number| number < MAX_PLAYERS).map(Self::nth).ok_or(())
    }
}

impl Room {
    /// The latest game is still on show, so its players' faces go to others last, and one of them
    /// who comes back has the same again.
    pub(super) fn face_for(&self, newcomer: &Name) -> Face {
        let is_free = |face: &Face| self.members.iter().all(|member| member.face != *face);
        let free = (0..MAX_PLAYERS).map(Face::nth).filter(is_free);
        let preference = |face: &Face| match self.faces_in_game().find(|(_, had)| had == face) {
            Some((name, _)) if name == newcomer => 0,
            None => 1,
            Some(_) => 2,
        };
        free.min_by_key(preference).unwrap_or_default()
    }

    /// The faces of the latest game's players who have left.
    pub(crate) fn leavers_faces(&self) -> impl Iterator<Item = RoomEvent> {
        self.faces_in_game()
            .filter(|&(name, _)| self.find(|member| member.name == *name).is_none())
            .map(|(name, face)| RoomEvent::Face(name.clone(), face))
    }

    fn faces_in_game(&self) -> impl Iterator<Item = (&Name, Face)> {
        self.game().into_iter().flat_map(|game| &game.setup().names).zip(self.starter_faces)
    }
}
