//! Answering clients' queries on a thread beside the loop.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use log::Level;

use super::Control;
use crate::hub::{Hub, QueryId, ThrottledLog};
use crate::records::{Query, QueryError, QueryResult};
use crate::store::{StoreError, StoreReader};

/// The rest wait in the hub, which forgets those whose asker has gone.
const MAX_QUERIES_OUT: usize = 64;

#[derive(Debug)]
pub struct QueryWorker {
    queries: Option<Sender<(QueryId, Query)>>,
    answers: Receiver<(QueryId, QueryResult)>,
    queries_out: usize,
    thread: Option<JoinHandle<()>>,
}

impl QueryWorker {
    pub fn start(name: &str, reader: StoreReader, control: Control) -> io::Result<Self> {
        let (queries, asked) = mpsc::channel();
        let (answered, answers) = mpsc::channel();
        let thread = thread::Builder::new().name(name.into()).spawn(move || {
            let mut errors = ThrottledLog::new(Level::Error);
            for (query_id, query) in asked {
                let answer = reader.answer(query).unwrap_or_else(|error| {
                    errors.note(Instant::now(), format_args!("{error}"));
                    QueryResult::Failed(match error {
                        StoreError::Damaged { .. } => QueryError::Damaged,
                        _ => QueryError::Unreadable,
                    })
                });
                answered.send((query_id, answer)).ok();
                control.wake();
            }
        })?;
        Ok(Self { queries: Some(queries), answers, queries_out: 0, thread: Some(thread) })
    }

    pub fn has_room(&self) -> bool {
        self.queries_out < MAX_QUERIES_OUT
    }

    pub fn send(&mut self, id: QueryId, query: Query) {
        if self.queries.as_ref().is_some_and(|queries| queries.send((id, query)).is_ok()) {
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

impl Drop for QueryWorker {
    /// Closes the reader before the store closes, so that the store can fold its log away.
    fn drop(&mut self) {
        self.queries = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}
