//! Answering the hub's questions on a thread beside the loop.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use log::Level;

use super::Control;
use crate::hub::{Answer, Diary, Hub, Query, Ticket};
use crate::protocol::{ErrorCode, Failure};
use crate::store::{Reader, StoreError};

/// The rest wait in the hub, which forgets those whose asker has gone.
const MAX_QUESTIONS_OUT: usize = 64;

#[derive(Debug)]
pub struct Librarian {
    questions: Option<Sender<(Ticket, Query)>>,
    answers: Receiver<(Ticket, Answer)>,
    questions_out: usize,
    thread: Option<JoinHandle<()>>,
}

impl Librarian {
    pub fn start(reader: Reader, control: Control) -> io::Result<Self> {
        let (questions, asked) = mpsc::channel();
        let (answered, answers) = mpsc::channel();
        let thread = thread::Builder::new().name("queries".into()).spawn(move || {
            let mut errors = Diary::new(Level::Error);
            for (ticket, query) in asked {
                let answer = reader.answer(query).unwrap_or_else(|error| {
                    errors.note(Instant::now(), format_args!("{error}"));
                    apology(&error).into()
                });
                answered.send((ticket, answer)).ok();
                control.wake();
            }
        })?;
        Ok(Self { questions: Some(questions), answers, questions_out: 0, thread: Some(thread) })
    }

    pub fn take_questions(&mut self, hub: &mut Hub) {
        while self.questions_out < MAX_QUESTIONS_OUT
            && let Some(questions) = &self.questions
            && let Some(question) = hub.next_query()
        {
            self.questions_out += usize::from(questions.send(question).is_ok());
        }
    }

    pub fn hand_in_answers(&mut self, hub: &mut Hub, now: Instant) {
        while self.questions_out > 0
            && let Ok((ticket, answer)) = self.answers.try_recv()
        {
            self.questions_out -= 1;
            hub.answer(ticket, answer, now);
        }
    }
}

impl Drop for Librarian {
    /// Closes the reader before the store closes, so that the store can fold its log away.
    fn drop(&mut self) {
        self.questions = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

/// Names the trouble to a client, without the server's paths.
fn apology(error: &StoreError) -> Failure {
    let sentence = match error {
        StoreError::Damaged { .. } => "The server's database is damaged there. Tell its operator.",
        _ => "The server cannot read its database. Tell its operator.",
    };
    Failure::new(ErrorCode::NotFound, sentence)
}
