//! What happens to the simulated server: a locked store, a clean stop, and a kill.

use std::collections::BTreeMap;

use lootrace::game::Game;
use lootrace::records::Commit;
use lootrace::room::{Identity, Room, RoomRecord};
use lootrace::store::database_in;
use rand::RngExt;
use rusqlite::Connection;

use super::{Episode, start_server};

impl Episode {
    pub(super) fn play_under_a_lock(&mut self) {
        let lock = self.lock_the_store();
        self.have_everyone_roll();
        for _ in 0..2 {
            if self.rig.hub.pass(&mut self.rig.io, self.rig.now) == Ok(Commit::Stored) {
                break;
            }
            self.assert_nobody_was_told();
        }
        drop(lock);
        self.rig.settle();
    }

    pub(super) fn restart(mut self) -> Self {
        let before = self.records();
        if self.rng.random_ratio(1, 3) {
            self.stop_cleanly()
        } else {
            self.kill()
        }
        self.rig = start_server(self.folder.path(), &self.config, self.rng.random());
        self.clients.fill_with(Default::default);
        self.restarts += 1;
        let after = self.records();
        for (code, old) in &before {
            let is_keyless = |identity| identity == Identity::Keyless;
            // A classic player resigns at a restart, which may even close the room.
            if !old.1.iter().copied().any(is_keyless) {
                assert_eq!(Some(old), after.get(code), "a room was lost, or changed");
            } else if let Some((new, _)) = after.get(code) {
                let events = |record: &RoomRecord| {
                    record.game.iter().flat_map(Game::events).cloned().collect::<Vec<_>>()
                };
                assert!(events(new).starts_with(&events(&old.0)), "an event was lost");
            }
        }
        assert!(
            after.keys().all(|code| before.contains_key(code)),
            "a room came back from the dead"
        );
        self.rig.settle();
        self.check();
        self.check_stashes();
        self
    }

    fn stop_cleanly(&mut self) {
        self.rig.hub.shut_down(self.rig.now);
        self.rig.settle();
        let (reader, store) = self.rig.io.storage.take().unwrap();
        drop(reader);
        store.close().unwrap();
    }

    /// In the middle of a pass, so that whatever was not committed never happened. The next server
    /// gets the files as they are while the store is still open.
    fn kill(&mut self) {
        self.have_everyone_roll();
        self.rig.io.fails_to_commit = true;
        if self.rig.hub.pass(&mut self.rig.io, self.rig.now).is_err() {
            self.assert_nobody_was_told();
        }
        // The lock keeps the store's thread from emptying the log while it is being copied.
        let (lock, copy) = (self.lock_the_store(), tempfile::tempdir().unwrap());
        for file in ["lootrace.db-progress", "lootrace.db-wal", "lootrace.db"] {
            std::fs::copy(self.folder.path().join(file), copy.path().join(file)).unwrap();
        }
        drop(lock);
        (self.rig.io.storage, self.folder) = (None, copy);
    }

    fn lock_the_store(&self) -> Connection {
        let shell = Connection::open(database_in(self.folder.path())).unwrap();
        shell.execute_batch("BEGIN IMMEDIATE").unwrap();
        shell
    }

    fn have_everyone_roll(&mut self) {
        for (socket, client) in self.rig.io.sockets.iter_mut().zip(&self.clients) {
            socket.unread.extend(client.encode("dice"));
        }
        self.rig.io.has_written = false;
    }

    fn assert_nobody_was_told(&self) {
        assert!(!self.rig.io.has_written, "a client was told what was never stored");
    }

    /// Each room as it is stored, and who sits in it.
    fn records(&self) -> BTreeMap<String, (RoomRecord, Vec<Identity>)> {
        let members = |room: &Room| room.members().iter().map(|member| member.identity).collect();
        self.rooms().map(|room| (room.code().to_string(), (room.record(), members(room)))).collect()
    }
}
