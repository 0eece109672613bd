//! Every connection, and the output that waits for each.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};
use std::time::Instant;

use bytes::{Buf, BytesMut};
use log::{Level, log_enabled, trace};
use slab::Slab;

use super::CloseReason;
use super::client::{Client, Phase};
use super::config::CLOSE_WITHIN;
use crate::protocol::classic::{self, ClassicMessage};
use crate::protocol::{ErrorReply, Reply, encode, for_log};
use crate::room::ClientId;

/// Emptied buffers are lent out again, so a turn allocates nothing and the idle hold nothing.
const SPARE_BUFFERS: usize = 4096;
const BUFFER_BYTES: usize = 512;

#[derive(Debug, Default)]
pub struct Clients {
    entries: Slab<Client>,
    /// Those whose output or state changed since they were last flushed, first come first.
    touched: VecDeque<ClientId>,
    spare: Vec<BytesMut>,
    unsent_bytes: usize,
    scratch: Vec<u8>,
}

impl Clients {
    pub fn add(&mut self, client: Client) -> ClientId {
        let id = ClientId(self.entries.insert(client) as u32);
        self.touch(id);
        id
    }

    pub fn remove(&mut self, id: ClientId) -> Client {
        let client = self.entries.remove(id.index());
        self.unsent_bytes -= client.unsent_bytes();
        client
    }

    pub fn get(&self, id: ClientId) -> Option<&Client> {
        self.entries.get(id.index())
    }

    pub fn iter(&self) -> impl Iterator<Item = (ClientId, &Client)> {
        self.entries.iter().map(|(index, client)| (ClientId(index as u32), client))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn unsent_bytes(&self) -> usize {
        self.unsent_bytes
    }

    #[inline]
    pub fn touch(&mut self, id: ClientId) {
        if !std::mem::replace(&mut self[id].touched, true) {
            self.touched.push_back(id);
        }
    }

    pub fn next_touched(&mut self) -> Option<ClientId> {
        loop {
            let id = self.touched.pop_front()?;
            let client = self.entries.get_mut(id.index());
            if client.is_some_and(|client| std::mem::take(&mut client.touched)) {
                return Some(id);
            }
        }
    }

    /// Encodes frames once, and queues them for each of `listeners` that speaks the full dialect.
    /// Returns whether there were classic ones too.
    #[inline]
    pub fn broadcast(
        &mut self,
        listeners: impl Iterator<Item = ClientId>,
        put: impl FnOnce(&mut Vec<u8>),
    ) -> bool {
        let mut frames = std::mem::take(&mut self.scratch);
        frames.clear();
        put(&mut frames);
        let mut any_classic = false;
        listeners.for_each(|id| match &self[id] {
            client if client.is_closing() => {}
            client if client.pacer.is_some() => any_classic = true,
            _ => self.append(id, &frames),
        });
        self.scratch = frames;
        any_classic
    }

    pub fn send(&mut self, id: ClientId, put: impl FnOnce(&mut Vec<u8>)) -> bool {
        self.broadcast(std::iter::once(id), put)
    }

    pub fn reply(&mut self, id: ClientId, reply: &Reply, now: Instant) {
        if self.send(id, |out| encode::reply(reply, out)) {
            self.cue(id, classic::reply(reply), now);
        }
    }

    /// Queues `cues` for a classic client.
    pub fn cue(
        &mut self,
        id: ClientId,
        messages: impl IntoIterator<Item = ClassicMessage>,
        now: Instant,
    ) {
        for cue in messages {
            if self[id].is_closing() {
                return;
            }
            let last = matches!(cue, ClassicMessage::Finished | ClassicMessage::Dismissed(_));
            self.pace(id, now, |pacer| pacer.cue(cue));
            if last {
                self.close(id, CloseReason::Dismissed, now);
            }
        }
    }

    /// Changes a classic client's pacer, then moves the frames that are due to its output.
    pub fn pace(
        &mut self,
        id: ClientId,
        now: Instant,
        change: impl FnOnce(&mut super::pacer::Pacer),
    ) {
        let Some(mut pacer) = self[id].pacer.take() else { return };
        self.unsent_bytes -= pacer.queued_bytes();
        change(&mut pacer);
        while let Some(mut frame) = pacer.release(now) {
            frame.push('\0');
            self.append(id, frame.as_bytes());
        }
        self.unsent_bytes += pacer.queued_bytes();
        self[id].pacer = Some(pacer);
        self.touch(id);
    }

    /// Says why the connection ends, and closes it.
    pub fn refuse(&mut self, id: ClientId, failure: ErrorReply, reason: CloseReason, now: Instant) {
        if !self[id].is_closing() {
            self.pace(id, now, |pacer| pacer.cue(ClassicMessage::Dismissed(failure.to_string())));
            self.send(id, |out| encode::reply(&Reply::Error(failure), out));
            self.close(id, reason, now);
        }
    }

    pub fn close(&mut self, id: ClientId, reason: CloseReason, now: Instant) {
        let client = &mut self[id];
        if !client.is_closing() {
            (client.phase, client.expires) = (Phase::Closing(reason), Some(now + CLOSE_WITHIN));
            self.touch(id);
        }
    }

    /// Throws away what the client was owed, so that it is closed at once.
    pub fn cut_off(&mut self, id: ClientId, reason: CloseReason, now: Instant) {
        self.pace(id, now, |pacer| {
            pacer.discard_queue();
            pacer.stop_waiting(now);
        });
        self.sent(id, self[id].output.len());
        (self[id].phase, self[id].expires) = (Phase::Closing(reason), None);
        self.touch(id);
    }

    #[inline]
    pub fn sent(&mut self, id: ClientId, bytes: usize) {
        self.unsent_bytes -= bytes;
        let output = &mut self.entries[id.index()].output;
        if bytes < output.len() {
            return output.advance(bytes);
        }
        let mut emptied = std::mem::take(output);
        // One that has grown or been advanced has another capacity, and is freed.
        if emptied.capacity() == BUFFER_BYTES && self.spare.len() < SPARE_BUFFERS {
            emptied.clear();
            self.spare.push(emptied);
        }
    }

    pub fn shrink(&mut self) {
        self.entries.shrink_to_fit();
        self.touched.shrink_to_fit();
        self.spare = Vec::new();
        self.scratch = Vec::new();
    }

    #[inline]
    fn append(&mut self, id: ClientId, frames: &[u8]) {
        if log_enabled!(Level::Trace) {
            for frame in frames.split(|&byte| byte == 0).filter(|frame| !frame.is_empty()) {
                trace!("to {}: {}", id.0, for_log(frame));
            }
        }
        let client = &mut self.entries[id.index()];
        if client.output.capacity() == 0 {
            client.output =
                self.spare.pop().unwrap_or_else(|| BytesMut::with_capacity(BUFFER_BYTES));
        }
        let before = client.output.len();
        client.terminator.append(frames, &mut client.output);
        self.unsent_bytes += client.output.len() - before;
        self.touch(id);
    }
}

impl Index<ClientId> for Clients {
    type Output = Client;

    fn index(&self, id: ClientId) -> &Client {
        &self.entries[id.index()]
    }
}

impl IndexMut<ClientId> for Clients {
    fn index_mut(&mut self, id: ClientId) -> &mut Client {
        &mut self.entries[id.index()]
    }
}
