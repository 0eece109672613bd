//! What must hold after every step of the simulation.

use std::collections::HashMap;
use std::hash::Hash;

use lootrace::game::{Audit, Bag, Event, Game, RuleSet};
use lootrace::protocol::decode;
use lootrace::records::{Query, QueryResult};
use lootrace::room::{KeyHash, Room};

use super::clients::Transport;
use super::{Episode, PEERS};

impl Episode {
    pub(super) fn stored_games(&self) -> usize {
        let mut stored = 0;
        let (reader, _) = self.rig.io.storage.as_ref().unwrap();
        reader
            .each_game(0, |_| -> anyhow::Result<()> {
                stored += 1;
                Ok(())
            })
            .unwrap();
        stored
    }

    pub(super) fn check(&mut self) {
        self.note_settlements().into_iter().for_each(|key| self.check_stash(key));
        for room in self.rig.hub.rooms() {
            self.check_room_can_move(room);
            if let Some(game) = room.game().filter(|game| !game.is_over())
                && self.checked.insert(game.setup().id, game.events().len())
                    != Some(game.events().len())
            {
                check_loot(game);
            }
        }
        (0..PEERS).for_each(|peer| self.check_view(peer));
    }

    fn check_room_can_move(&self, room: &Room) {
        let connected = |id| self.rig.io.sockets.iter().any(|socket| socket.client == Some(id));
        assert!(
            room.members()
                .iter()
                .filter_map(|member| member.client)
                .chain(room.watchers().iter().copied())
                .all(connected)
        );
        match room.deadline(&self.config.timing) {
            Some(due) => assert!(
                due > self.rig.now && self.rig.hub.deadline().is_some_and(|alarm| alarm <= due),
                "a room's alarm is not set"
            ),
            None => assert!(
                !room.is_playing()
                    && room.host().is_some_and(|host| host.is_present() && host.client.is_some()),
                "a room is stuck"
            ),
        }
    }

    /// Checks the games that have ended, and returns the keys that were in them.
    pub(super) fn note_settlements(&mut self) -> Vec<KeyHash> {
        let mut paid = Vec::new();
        for record in std::mem::take(&mut self.rig.io.ended) {
            let game = &record.game;
            assert!(self.settled.insert(game.setup().id), "a game ended twice");
            assert_eq!(Audit::of(game), Ok(()));
            check_loot(game);
            for (seat, &key) in game.setup().seats().zip(&record.keys) {
                let Some(key) = key else { continue };
                assert!(
                    !self.forgotten.contains(&(game.setup().id, key)),
                    "a forgotten key was paid"
                );
                let owed = self.owed.entry(key).or_default();
                if record.is_ranked {
                    owed.gold += u64::from(game.score(seat).gold);
                    owed.wins += u64::from(game.winner() == Some(seat));
                    owed.games += 1;
                }
            }
            self.checked.remove(&game.setup().id);
            paid.extend(record.keys.iter().flatten());
        }
        paid
    }

    pub(super) fn query(&self, query: Query) -> QueryResult {
        self.rig.io.storage.as_ref().unwrap().0.answer(query).unwrap()
    }

    pub(super) fn check_stashes(&self) {
        self.owed.keys().for_each(|&key| self.check_stash(key));
    }

    fn check_stash(&self, key: KeyHash) {
        let QueryResult::Stash(totals, _) = self.query(Query::Stash(key)) else { panic!() };
        assert_eq!(totals, self.owed[&key], "gold was not settled once");
    }

    fn check_view(&mut self, peer: usize) {
        let (client, socket) = (&mut self.clients[peer], &mut self.rig.io.sockets[peer]);
        let frames = client.read(socket);
        // Tags come from the store's own secret, and not from the seed.
        let is_tag = |field: &&str| field.len() == 8 && hex::decode(field).is_ok();
        frames
            .iter()
            .flat_map(|frame| frame.split('#'))
            .filter(|field| !is_tag(field))
            .for_each(|field| field.hash(&mut self.heard));
        if client.transport == Transport::Classic {
            return assert!(frames.iter().all(|frame| frame.len() < 64));
        }
        let view = &mut client.view;
        for frame in frames {
            let message = decode(frame.as_bytes(), view.game().map(Game::setup)).unwrap();
            assert!(view.fold(&message, self.rig.now), "the client cannot take {message:?}");
        }
        let Some(id) = socket.client.filter(|_| !socket.stalled) else { return };
        let room = self
            .rig
            .hub
            .rooms()
            .find(|room| room.member(id).is_some() || room.watchers().contains(&id));
        assert_eq!(view.room.as_ref().map(|seen| seen.code), room.map(Room::code));
        let Some((seen, room)) = view.room.as_ref().zip(room) else { return };
        let occupants =
            seen.occupants.iter().map(|one| (&one.name, one.bot.is_some(), one.away, one.ready));
        assert!(
            occupants.eq(room.members().iter().map(|member| (
                &member.name,
                !member.is_person(),
                member.is_away(),
                member.ready
            ))),
            "the seats differ"
        );
        assert_eq!(seen.host.as_ref(), room.host().map(|host| &host.name));
        assert_eq!(seen.game.as_ref(), room.game(), "the client's game differs");
        assert_eq!(
            seen.turn.as_ref().map(|turn| &turn.name),
            room.game().and_then(|game| Some(game.setup().name(game.turn()?)))
        );
    }
}

/// Works the owners and bags out again from the events alone.
fn check_loot(game: &Game) {
    let (mut owners, mut bags) = (HashMap::new(), [Bag::default(); 8]);
    for event in game.events() {
        if let Event::Claimed { id, owner } = *event {
            assert_eq!(owners.insert(id, owner), None, "a drop has two owners");
            let (drop, _) = game.loot().get(id).unwrap();
            bags[owner.index()].add(drop.item, drop.quantity.get().into());
        } else if let Some((seat, item)) = event.item_lost() {
            bags[seat.index()].remove(item);
        }
    }
    assert!(game.loot().all().iter().all(|(drop, owner)| owners.get(&drop.id) == owner.as_ref()));
    for seat in game.setup().seats() {
        assert_eq!(game.player(seat).bag, bags[seat.index()]);
        assert!(
            bags[seat.index()].weight(RuleSet::Simple) <= game.setup().capacity.into(),
            "a bag is over capacity"
        );
    }
}
