//! One pass of the server's loop. The real server, the tests and the benchmarks all run this.

use std::time::Instant;

use super::Hub;
use super::config::MAX_UNSENT_BYTES;
use super::queries::QueryId;
use crate::records::{Change, Commit, Query};
use crate::room::ClientId;

/// The sockets and the store, as a pass needs them.
pub trait Io {
    /// Why a commit failed. After that, nothing more may be sent.
    type Error;

    /// Hands in all that has arrived, with [`Hub::connect`], [`Hub::receive`], [`Hub::hang_up`],
    /// [`Hub::disconnect`] and [`Hub::answer`].
    fn read(&mut self, hub: &mut Hub, now: Instant);

    /// Stores all of `changes`, or none. A store that answers later may take them out.
    fn commit(&mut self, changes: &mut Vec<Change>) -> Result<Commit, Self::Error>;

    /// Writes what the socket takes of `output`. `None` if the connection is broken.
    fn write(&mut self, id: ClientId, output: &[u8]) -> Option<Written>;

    /// The hub can take input from this client.
    fn want_input(&mut self, id: ClientId);

    /// Closes the socket. The hub forgets the client by itself.
    fn close(&mut self, id: ClientId, now: Instant);

    /// Whether [`Self::query`] may be called.
    fn can_query(&self) -> bool;

    /// Starts a query, whose result is handed in by a later [`Self::read`].
    fn query(&mut self, id: QueryId, query: Query);
}

/// The result of [`Io::write`].
#[derive(Clone, Copy, Debug)]
pub struct Written {
    /// How much of the output was taken.
    pub bytes: usize,
    /// Nothing of it is held back before the socket, such as inside TLS.
    pub drained: bool,
}

impl Hub {
    /// Takes input, commits, and only then writes, so whatever a client is told survives a kill.
    /// After [`Commit::Locked`], passes only try that commit again, until it is stored.
    pub fn pass<I: Io>(&mut self, io: &mut I, now: Instant) -> Result<Commit, I::Error> {
        self.now = now;
        if !self.store_is_locked {
            while let Some(id) = self.closed.pop_front() {
                self.disconnect(id, now);
            }
            io.read(self, now);
            self.fire_timers();
            self.serve_backlog();
            if self.cluster.is_some() {
                self.release_unused_keys();
            }
        }

        if self.store_is_locked || !self.recorder.changes.is_empty() {
            self.store_is_locked = io.commit(&mut self.recorder.changes)? == Commit::Locked;
            if self.store_is_locked {
                return Ok(Commit::Locked);
            }
            self.recorder.changes.clear();
        }

        self.write_output(io);
        if self.shed_slow_readers() {
            self.write_output(io);
        }
        while io.can_query()
            && let Some((id, query)) = self.next_query()
        {
            io.query(id, query);
        }
        Ok(Commit::Stored)
    }

    /// Writes to each touched client once. This changes no game: losing a player does, so a client
    /// that is closed here is disconnected in the next pass, before that pass's commit.
    fn write_output(&mut self, io: &mut impl Io) {
        while let Some(id) = self.clients.next_touched() {
            self.clients.finish_output(id);
            let written = io.write(id, &self.clients[id].output);
            if written.is_none_or(|written| self.is_done_after(id, written)) {
                io.close(id, self.now);
                self.clients[id].socket_closed = true;
                self.closed.push_back(id);
                continue;
            }
            self.clients.schedule(id);
            if self.wants_input(id) {
                io.want_input(id);
            }
        }
    }

    /// Takes note of a write. Returns whether the connection is now to be closed.
    #[inline]
    fn is_done_after(&mut self, id: ClientId, written: Written) -> bool {
        self.clients.sent(id, written.bytes);
        if self.clients[id].unsent_bytes() > MAX_UNSENT_BYTES {
            self.cut_off_slow_reader(id);
        }
        let client = &self.clients[id];
        let out_of_time = client.expires.is_none();
        client.is_closing() && client.unsent_bytes() == 0 && (written.drained || out_of_time)
    }
}
