//! The operator's requests, on their way from other threads into the loop and back.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::Control;
use crate::hub::Hub;
use crate::moderation::{AdminReply, AdminRequest};
use crate::store::{Store, StoreError};

/// A long job leaves the loop to the games for this many times as long as each step took.
const REST_PER_STEP: u32 = 2;
const LEAST_REST: Duration = Duration::from_millis(2);

type AdminCall = (AdminRequest, Sender<AdminReply>);

#[derive(Debug)]
pub struct AdminQueue {
    calls: Receiver<AdminCall>,
    /// Carried out, and waiting for the commit.
    uncommitted: Option<(AdminCall, AdminReply)>,
}

/// Lets another thread ask.
#[derive(Clone, Debug)]
pub struct AdminHandle {
    calls: Sender<AdminCall>,
    control: Control,
}

impl AdminQueue {
    pub fn new(control: Control) -> (Self, AdminHandle) {
        let (sender, calls) = mpsc::channel();
        (Self { calls, uncommitted: None }, AdminHandle { calls: sender, control })
    }

    /// One a pass, so that the games go on between them.
    pub fn run_next(&mut self, hub: &mut Hub) {
        if let Ok(call) = self.calls.try_recv() {
            let reply = hub.administer(call.0.clone());
            self.uncommitted = Some((call, reply));
        }
    }

    /// Called after a commit. Returns whether there was a request, since another may wait behind it.
    pub fn send_reply(&mut self, store: &Store) -> Result<bool, StoreError> {
        let Some(((request, asker), reply)) = self.uncommitted.take() else { return Ok(false) };
        let reply = if store.is_unfinished(&request)? { AdminReply::Unfinished } else { reply };
        if let (AdminRequest::Moderate(moderation), AdminReply::Done) = (&request, &reply)
            && let Some(word) = moderation.word_for_log()
        {
            log::info!("admin {word} is done");
        }
        asker.send(reply).ok();
        Ok(true)
    }
}

impl AdminHandle {
    /// Blocks until the request has been carried out in full. It fails if the server stops first.
    pub fn ask(&self, request: &AdminRequest) -> io::Result<AdminReply> {
        loop {
            let (began, (asker, reply)) = (Instant::now(), mpsc::channel());
            self.calls.send((request.clone(), asker)).ok();
            self.control.wake();
            match reply.recv().map_err(io::Error::other)? {
                AdminReply::Unfinished => {
                    thread::sleep(LEAST_REST.max(began.elapsed() * REST_PER_STEP))
                }
                reply => return Ok(reply),
            }
        }
    }
}
