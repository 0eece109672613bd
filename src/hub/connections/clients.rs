//! Every connection, and the output that waits for each.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};
use std::time::Instant;

use bytes::{Buf, BytesMut};
use log::{Level, log_enabled, trace};
use slab::Slab;

use super::client::{Client, Phase};
use super::dialect::Dialect;
use crate::hub::CloseReason;
use crate::hub::Written;
use crate::hub::config::CLOSE_WITHIN;
use crate::hub::timers::TimerQueue;
use crate::protocol::Reply;
use crate::protocol::{Outgoing, encode, for_log};
use crate::room::ClientId;
use crate::web::{PING_FRAME, wrap_in_message};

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
    timers: TimerQueue<ClientId>,
}

impl Clients {
    pub fn add(&mut self, client: Client) -> ClientId {
        let id = ClientId(self.entries.insert(client) as u32);
        self.touch(id);
        id
    }

    pub fn remove(&mut self, id: ClientId) -> Client {
        let mut client = self.entries.remove(id.index());
        self.timers.cancel(id, &mut client.timer);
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
            if client
                .is_some_and(|client| std::mem::take(&mut client.touched) && !client.socket_closed)
            {
                return Some(id);
            }
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.timers.deadline()
    }

    #[inline]
    pub fn schedule(&mut self, id: ClientId) {
        let client = &mut self.entries[id.index()];
        self.timers.schedule(client.deadline(), id, &mut client.timer);
    }

    /// Frees the timer of a client that has given its name in time. A WebSocket keeps it for pings.
    pub fn cancel_name_timer(&mut self, id: ClientId) {
        let client = &mut self.entries[id.index()];
        if client.websocket.is_none() {
            self.timers.cancel(id, &mut client.timer);
        }
    }

    /// A client whose timer is due. The timer is set again after the client's next write.
    pub fn take_due(&mut self, now: Instant) -> Option<ClientId> {
        let id = self.timers.first_due(now)?;
        self.timers.cancel(id, &mut self.entries[id.index()].timer);
        Some(id)
    }

    /// Encodes `message` once, and adds it to the output of each of `to`.
    #[inline]
    pub fn send(
        &mut self,
        to: impl IntoIterator<Item = ClientId>,
        message: Outgoing,
        now: Instant,
    ) {
        let mut frames = std::mem::take(&mut self.scratch);
        frames.clear();
        let error = message.error();
        if error.is_none() {
            encode::outgoing(message, &mut frames);
        }
        for id in to {
            if self[id].is_closing() {
                continue;
            }
            if self[id].dialect.shares_frames() {
                if let Some(error) = &error {
                    frames.clear();
                    encode::error(error, self[id].language, &mut frames);
                }
                self.append(id, &frames);
            } else if self.update_dialect(id, now, |dialect| dialect.queue(message)) {
                self.close(id, CloseReason::Dismissed, now);
            }
        }
        self.scratch = frames;
    }

    /// Adds bytes that are not frames: an HTTP response, or a part of WebSocket's own talk.
    pub fn send_bytes(&mut self, id: ClientId, bytes: &[u8]) {
        self.wrap_frames(id);
        let client = &mut self.entries[id.index()];
        client.output.extend_from_slice(bytes);
        client.wrapped_bytes = client.output.len() as u32;
        self.unsent_bytes += bytes.len();
        self.touch(id);
    }

    /// Has `write` send `reply` alone. What it does not take stays in front of the other output.
    pub fn interrupt(
        &mut self,
        id: ClientId,
        reply: Reply,
        write: impl FnOnce(&[u8]) -> Option<Written>,
    ) {
        let (held, mut frame) = (std::mem::take(&mut self[id].output), Vec::new());
        encode::outgoing(Outgoing::Replies(&[reply]), &mut frame);
        self.append(id, &frame);
        self.wrap_frames(id);
        let written = write(&self[id].output).map_or(0, |written| written.bytes);
        self.sent(id, written);
        self[id].output.extend_from_slice(&held);
    }

    /// Pings a WebSocket that has long been sent nothing, and sets its timer for the next look.
    /// That is no part of [`Client::deadline`], which every write pays for.
    pub fn keep_websocket_alive(&mut self, id: ClientId, now: Instant) {
        let client = &mut self.entries[id.index()];
        let is_open = !client.is_closing();
        let Some(websocket) = client.websocket.as_mut().filter(|_| is_open) else { return };
        let (is_silent, next_check) = websocket.check_silence(now);
        self.timers.schedule(Some(next_check), id, &mut client.timer);
        if is_silent {
            self.send_bytes(id, PING_FRAME);
        }
    }

    /// Gets a client's output ready for its socket.
    #[inline]
    pub fn finish_output(&mut self, id: ClientId) {
        self.wrap_frames(id);
        let client = &mut self.entries[id.index()];
        if client.is_closing()
            && let Some(websocket) = &mut client.websocket
        {
            let close = websocket.take_close_frame();
            client.output.extend_from_slice(&close);
            client.wrapped_bytes += close.len() as u32;
            self.unsent_bytes += close.len();
        }
    }

    #[inline]
    fn wrap_frames(&mut self, id: ClientId) {
        let client = &mut self.entries[id.index()];
        let before = client.output.len();
        if let Some(websocket) = &mut client.websocket
            && before > client.wrapped_bytes as usize
        {
            websocket.has_spoken = true;
            wrap_in_message(&mut client.output, client.wrapped_bytes as usize);
            client.wrapped_bytes = client.output.len() as u32;
            self.unsent_bytes += client.output.len() - before;
        }
    }

    /// Changes what a client's dialect has queued, then moves what is due to its output.
    pub fn update_dialect<T>(
        &mut self,
        id: ClientId,
        now: Instant,
        change: impl FnOnce(&mut Dialect) -> T,
    ) -> T {
        self.unsent_bytes -= self[id].dialect.queued_bytes();
        let result = change(&mut self[id].dialect);
        while let Some(mut frame) = self[id].dialect.release(now) {
            frame.push('\0');
            self.append(id, frame.as_bytes());
        }
        self.unsent_bytes += self[id].dialect.queued_bytes();
        self.touch(id);
        result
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
        self.update_dialect(id, now, |dialect| {
            dialect.discard_queue();
            dialect.stop_awaiting_input(now);
        });
        self.sent(id, self[id].output.len());
        self[id].websocket = None;
        (self[id].phase, self[id].expires) = (Phase::Closing(reason), None);
        self.touch(id);
    }

    #[inline]
    pub fn sent(&mut self, id: ClientId, bytes: usize) {
        self.unsent_bytes -= bytes;
        let Client { output, wrapped_bytes, .. } = &mut self.entries[id.index()];
        *wrapped_bytes = (output.len() - bytes) as u32;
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
