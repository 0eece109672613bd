//! Who has won what in a room, over all its games.

use super::{Identity, KeyHash, Member};
use crate::game::{Game, Name};

/// Someone who leaves and comes back keeps their tally, unless this many have played since.
const MAX_TALLIES: usize = 24;

/// One player's results in one room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The games that they won.
    pub wins: u32,
    /// The gold of all their games.
    pub gold: u32,
}

/// Whoever played most recently comes last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tallies(pub Vec<(TallyOwner, Tally)>);

/// A person is known by their key, whatever their name, and a bot by its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TallyOwner {
    Key(KeyHash),
    Name(Name),
}

impl TallyOwner {
    fn of(identity: Identity, name: &Name) -> Self {
        identity.key().map_or_else(|| Self::Name(name.clone()), Self::Key)
    }
}

impl Tallies {
    pub fn of(&self, member: &Member) -> Tally {
        let owner = TallyOwner::of(member.identity, &member.name);
        self.0
            .iter()
            .find(|(other, _)| *other == owner)
            .map_or(Tally::default(), |&(_, tally)| tally)
    }

    /// Adds a finished game, which `starters` played. Returns its winner's new tally.
    pub fn add(&mut self, game: &Game, starters: &[Identity]) -> Option<Tally> {
        let mut winners = None;
        for (seat, &identity) in game.setup().seats().zip(starters) {
            let owner = TallyOwner::of(identity, game.setup().name(seat));
            let mut tally = self.take(&owner);
            tally.wins = tally.wins.saturating_add((game.winner() == Some(seat)).into());
            tally.gold = tally.gold.saturating_add(game.score(seat).gold);
            self.0.push((owner, tally));
            winners = winners.or((game.winner() == Some(seat)).then_some(tally));
        }
        self.0.drain(..self.0.len().saturating_sub(MAX_TALLIES));
        winners
    }

    /// For a bot or a person without a key, who cannot be anyone who was here before.
    pub fn forget_name(&mut self, name: &Name) {
        self.take(&TallyOwner::Name(name.clone()));
    }

    pub fn has_key(&self, key: KeyHash) -> bool {
        self.0.iter().any(|(owner, _)| *owner == TallyOwner::Key(key))
    }

    /// Without a new key, the old one's tally is removed.
    pub fn replace_key(&mut self, old: KeyHash, new: Option<KeyHash>) {
        let Some(index) = self.0.iter().position(|(owner, _)| *owner == TallyOwner::Key(old))
        else {
            return;
        };
        match new {
            Some(new) => self.0[index].0 = TallyOwner::Key(new),
            None => _ = self.0.remove(index),
        }
    }

    fn take(&mut self, owner: &TallyOwner) -> Tally {
        let index = self.0.iter().position(|(other, _)| other == owner);
        index.map_or(Tally::default(), |index| self.0.remove(index).1)
    }
}
