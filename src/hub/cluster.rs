//! The hub's part when several servers share a database.
//!
//! A room is at one server, and so is a key, for as long as it has a connection or a seat there.
//! So a key has one seat everywhere. A command that needs either waits for the next commit, which
//! finds out where it is.

use std::collections::VecDeque;

use super::commands::summary;
use super::{CloseReason, Hub, Io};
use crate::game::{GameId, Mode};
use crate::language::text;
use crate::protocol::{Command, ErrorCode, ErrorReply, JoinTarget, Reply};
use crate::records::{
    Change, ClusterChange, ClusterNews, MAX_LIST_ROWS, MODES, Peers, Placed, ServerLoad,
};
use crate::room::{ClientId, PlayerKey, RoomCode, ServerName};

const ELSEWHERE: ErrorReply = ErrorReply::new(ErrorCode::Elsewhere, text!("error-elsewhere"));

#[derive(Debug, Default)]
pub struct ClusterState {
    /// In the order of the commit's questions.
    held_commands: VecDeque<HeldCommand>,
    pub codes: Vec<RoomCode>,
    pub peers: Peers,
}

#[derive(Debug)]
struct HeldCommand {
    client: ClientId,
    /// Of the client's pause.
    number: u64,
    placed: Placed,
    command: Command,
}

impl Hub {
    /// From now on, rooms' codes and games' numbers come only as news.
    pub(crate) fn join_cluster(&mut self) {
        (self.cluster, self.game_limit) = (Some(Box::default()), self.next_game);
        self.keys.track_unused();
    }

    /// It must come first in a pass.
    pub(crate) fn hear(&mut self, news: ClusterNews) {
        let Some(cluster) = &mut self.cluster else { return };
        match news {
            ClusterNews::Located(homes) => {
                let held: Vec<_> = cluster.held_commands.drain(..homes.len()).collect();
                held.into_iter().zip(homes).for_each(|(held, home)| self.run_held(held, home));
            }
            ClusterNews::Rooms(rooms) => self.recover(rooms),
            ClusterNews::Codes(codes) => cluster.codes.extend(codes),
            ClusterNews::GameNumbers(block) => {
                (self.next_game, self.game_limit) = (GameId(block.start), GameId(block.end))
            }
            ClusterNews::Peers(peers) => cluster.peers = peers,
            // Unanswered, the order is applied to the rooms when they are handed over.
            ClusterNews::Order(..) if self.stopping => {}
            ClusterNews::Order(id, request) => {
                let reply = self.administer(request);
                self.tell_cluster(ClusterChange::Answer(id, reply));
            }
            ClusterNews::Unreachable => self.tell_cluster(ClusterChange::Probe),
        }
    }

    pub(crate) fn load(&self) -> ServerLoad {
        let listings = &self.rooms.listings;
        let public_rooms = listings.public(None).take(MAX_LIST_ROWS);
        ServerLoad {
            rooms: self.rooms.len(),
            is_full: self.stopping
                || self.rooms.len() >= self.config.max_rooms
                || self.clients.len() >= self.config.max_connections,
            has_lone_player: MODES.map(|mode| listings.has_lone_player(mode)),
            public_rooms: public_rooms.filter_map(|id| summary(&self.rooms[id])).collect(),
        }
    }

    /// While a commit is unanswered, this goes out ahead of all that waits for it.
    pub(crate) fn say_waiting(&mut self, io: &mut impl Io) {
        for id in self.clients_where(|client| client.can_be_interrupted()) {
            self.clients.interrupt(id, Reply::Waiting, |bytes| io.write(id, bytes));
        }
    }

    /// Gives the command back, unless it must wait to learn where its key or its room is.
    pub(super) fn hold_if_absent(&mut self, id: ClientId, mut command: Command) -> Option<Command> {
        let placed = match &mut command {
            _ if self.clients[id].room.is_some() => None,
            Command::Join(_) | Command::Watch { .. } if self.clients[id].person.is_none() => None,
            Command::Name { key, .. } => {
                let hash = key.get_or_insert_with(|| PlayerKey(self.randomness.secret())).hash();
                (!self.keys.is_in_use(hash)).then_some(Placed::Key(hash))
            }
            Command::Join(JoinTarget::Code(code))
            | Command::Watch { code, .. }
            | Command::Find(code) => {
                self.rooms.with_code(*code).is_none().then_some(Placed::Room(*code))
            }
            _ => None,
        };
        let Some(placed) = placed else { return Some(command) };
        let number = self.hold_commands(id);
        self.tell_cluster(ClusterChange::Locate(placed));
        self.cluster.as_mut()?.held_commands.push_back(HeldCommand {
            client: id,
            number,
            placed,
            command,
        });
        None
    }

    fn run_held(&mut self, held: HeldCommand, home: Option<ServerName>) {
        let HeldCommand { client, number, placed, command } = held;
        // A key that is elsewhere is not this server's to release, and may be claimed by it meanwhile.
        if let (Placed::Key(key), None) = (placed, &home) {
            self.keys.note_unused(key);
        }
        if self.is_held(client, number) {
            let unsent_before = self.clients[client].output.len();
            match home {
                Some(server) => self.redirect(client, server),
                None => _ = self.execute_here(client, Ok(command)),
            }
            self.charge_for_output(client, unsent_before);
            // The command may have asked something in its turn.
            if self.is_held(client, number) {
                self.resume(client);
            }
        }
    }

    /// The server that takes this mode's quick matches, if it is another.
    pub(super) fn quick_match_server(&self, mode: Mode) -> Option<ServerName> {
        self.cluster.as_ref()?.peers.quick_matches[mode as usize].clone()
    }

    pub(super) fn redirect(&mut self, id: ClientId, server: ServerName) {
        self.reply(id, Reply::Redirect(server));
        self.expel(id, ELSEWHERE, CloseReason::Elsewhere);
    }

    /// With the commit before a redirect is sent, so that the next server finds the key free.
    pub(super) fn release_unused_keys(&mut self) {
        for key in self.keys.take_unused() {
            self.tell_cluster(ClusterChange::Release(key));
        }
    }

    fn tell_cluster(&mut self, change: ClusterChange) {
        self.recorder.changes.push(Change::Cluster(Box::new(change)));
    }
}

#[test]
fn key_is_released_only_if_it_was_reserved_here_and_its_client_has_gone() {
    for (home, is_gone, releases) in
        [(None, true, 1), (None, false, 0), ("b".parse().ok(), false, 0)]
    {
        let (now, randomness) = (std::time::Instant::now(), crate::game::Randomness::seeded(1));
        let mut hub = Hub::new(Default::default(), randomness, Default::default(), now);
        hub.join_cluster();
        let id = hub.connect([127, 0, 0, 1].into(), now).unwrap();
        hub.receive(id, b"hello#1\0join#ABCDEF\0name#ann\0", now);
        assert_eq!(std::mem::take(&mut hub.recorder.changes).len(), 1, "only the name asks");
        if is_gone {
            hub.disconnect(id, now);
        }
        hub.hear(ClusterNews::Located(vec![home]));
        hub.release_unused_keys();
        assert_eq!(hub.recorder.changes.len(), releases);
    }
}
