//! Answering clients' queries on a thread beside the loop.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use log::Level;

use super::Control;
use crate::hub::{Hub, QueryId};
use crate::records::{Query, QueryError, QueryResult};
use crate::store::{StoreError, StoreReader};
use crate::throttled_log::ThrottledLog;

/// The rest wait in the hub, which forgets those whose asker has gone.
const MAX_QUERIES_OUT: usize = 64;
/// How long a query waits for its asker's games to be settled. Their moves wait behind it.
const LONGEST_DELAY: Duration = Duration::from_secs(2);
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(2);

/// With the moment when it is answered at the latest.
type TimedQuery = (QueryId, Query, Instant);

#[derive(Debug)]
pub struct QueryWorker {
    queries: Option<Sender<TimedQuery>>,
    answers: Receiver<(QueryId, QueryResult)>,
    queries_out: usize,
    thread: Option<JoinHandle<()>>,
}

impl QueryWorker {
    pub fn start(name: &str, reader: StoreReader, control: Control) -> io::Result<Self> {
        let (queries, asked) = mpsc::channel();
        let (answered, answers) = mpsc::channel();
        let is_shared = reader.is_shared();
        let thread = thread::Builder::new().name(name.into()).spawn(move || {
            let mut errors = ThrottledLog::new(Level::Error);
            let mut delayed = VecDeque::new();
            while let Some((query_id, query, latest)) = next(&asked, &mut delayed) {
                if Instant::now() < latest && reader.is_behind(query) {
                    delayed.push_back((query_id, query, latest));
                    continue;
                }
                let answer = reader.answer(query).unwrap_or_else(|error| {
                    errors.note(Instant::now(), format_args!("{error}"));
                    QueryResult::Failed(match error {
                        StoreError::Damaged { .. } => QueryError::Damaged,
                        _ => QueryError::Unreadable,
                    })
                });
                if answered.send((query_id, answer)).is_err() {
                    break;
                }
                control.wake();
            }
        })?;
        // A database that is silent must not hold a shutdown up.
        let thread = (!is_shared).then_some(thread);
        Ok(Self { queries: Some(queries), answers, queries_out: 0, thread })
    }

    pub fn has_room(&self) -> bool {
        self.queries_out < MAX_QUERIES_OUT
    }

    pub fn send(&mut self, id: QueryId, query: Query) {
        let latest = Instant::now() + LONGEST_DELAY;
        if self.queries.as_ref().is_some_and(|queries| queries.send((id, query, latest)).is_ok()) {
            self.queries_out += 1;
        }
    }

    pub fn deliver_results(&mut self, hub: &mut Hub, now: Instant) {
        while self.queries_out > 0
            && let Ok((query_id, answer)) = self.answers.try_recv()
        {
            self.queries_out -= 1;
            hub.answer(query_id, &answer, now);
        }
    }
}

/// A new query goes before those that are delayed.
fn next(asked: &Receiver<TimedQuery>, delayed: &mut VecDeque<TimedQuery>) -> Option<TimedQuery> {
    if delayed.is_empty() {
        return asked.recv().ok();
    }
    match asked.recv_timeout(LOOK_AGAIN_AFTER / delayed.len() as u32) {
        Err(RecvTimeoutError::Timeout) => delayed.pop_front(),
        received => received.ok(),
    }
}

impl Drop for QueryWorker {
    /// Closes the reader before the store closes, so that the store can fold its log away.
    fn drop(&mut self) {
        self.queries = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}
