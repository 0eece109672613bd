//! What the simulated operator does.

use lootrace::game::Name;
use lootrace::moderation::{AdminReply, AdminRequest, BanTarget, Moderation, Restriction};
use lootrace::records::{Query, QueryResult, Totals};
use lootrace::room::{KeyHash, PlayerKey, Room};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Episode, NAMES};
use crate::rig::SECOND;

impl Episode {
    pub(super) fn administer(&mut self) {
        let [player, other] = [(); 2].map(|()| *NAMES.choose(&mut self.rng).unwrap());
        let key = self.keys[player].parse::<PlayerKey>().unwrap().hash();
        let a_while = self.rng.random_ratio(4, 5).then(|| self.rng.random_range(1..60) * SECOND);
        let moderation = match self.rng.random_range(0..12) {
            0 => return self.ask(AdminRequest::Say("Back soon.".into())),
            1 => {
                let Some(code) = self.rooms().next().map(Room::code) else { return };
                return self.ask(AdminRequest::Close(code.to_string()));
            }
            2 => Moderation::Restrict(Restriction::Ban, self.ban_target(key), a_while),
            3 => Moderation::Restrict(
                Restriction::Ban,
                BanTarget::Network("127.0.0.3/32".parse().unwrap()),
                a_while.or(Some(SECOND)),
            ),
            4 => Moderation::Lift(Restriction::Ban, self.ban_target(key)),
            5 | 6 => Moderation::Rename(key, Some(Name::sanitized(other))),
            7 => Moderation::Rename(key, None),
            8 => Moderation::Unrank(key),
            9 => Moderation::Forget(key),
            10 => return self.rekey(player, key),
            _ => Moderation::Prune(i64::MAX),
        };
        self.ask(AdminRequest::Moderate(moderation.clone()));
        match moderation {
            Moderation::Restrict(Restriction::Ban, BanTarget::Player(..), _) => {
                let mut members = self.rooms().flat_map(Room::members);
                assert!(
                    members.all(|member| member.identity.key() != Some(key)),
                    "a banned player has a seat"
                );
            }
            // A game that the removal itself ended is wiped with the rest.
            Moderation::Unrank(_) => _ = self.owed.insert(key, Totals::default()),
            Moderation::Forget(_) => {
                self.owed.insert(key, Totals::default());
                let games = self.rig.hub.rooms().filter_map(Room::game);
                self.forgotten.extend(games.map(|game| (game.setup().id, key)));
            }
            Moderation::Prune(_) => self.pruned = self.settled.len() - self.stored_games(),
            _ => {}
        }
        self.check_stashes();
    }

    fn ask(&mut self, request: AdminRequest) {
        self.rig.administer(request);
        self.note_settlements();
    }

    fn rekey(&mut self, player: &'static str, old: KeyHash) {
        let digits = hex::encode(self.rng.random::<[u8; 16]>());
        let new = digits.parse::<PlayerKey>().unwrap().hash();
        let reply = self.rig.hub.administer(AdminRequest::Moderate(Moderation::Rekey(old, new)));
        // A banned player gets no new key.
        if reply == AdminReply::Done {
            self.keys.insert(player, digits);
            let owed = self.owed.insert(old, Totals::default()).unwrap_or_default();
            self.owed.insert(new, owed);
        }
        self.rig.settle();
        self.note_settlements();
        self.check_stashes();
    }

    fn ban_target(&self, key: KeyHash) -> BanTarget {
        let QueryResult::Tag(tag) = self.query(Query::Tag(key)) else { panic!() };
        BanTarget::Player(key, tag.as_str().into())
    }
}
