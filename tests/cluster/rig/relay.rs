//! The network between one server and PostgreSQL, which a test can silence or cut.

use std::io::{self, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use memchr::memmem;

use super::postgres::url_at;

/// How a connection breaks in the middle of a commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// PostgreSQL gets half of the append.
    Request,
    /// PostgreSQL commits it, and the server does not hear so.
    Answer,
}

#[derive(Default)]
struct Shared {
    is_silent: Mutex<bool>,
    changed: Condvar,
    falls_silent: AtomicBool,
    holds_heartbeats: AtomicBool,
    next_loss: Mutex<Option<Loss>>,
    is_closed: AtomicBool,
}

pub struct Relay {
    address: SocketAddr,
    shared: Arc<Shared>,
}

impl Relay {
    pub fn to(postgres: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self { address: listener.local_addr().unwrap(), shared: Arc::default() };
        let shared = relay.shared.clone();
        thread::spawn(move || {
            for server in listener.incoming().flatten() {
                if shared.is_closed.load(SeqCst) {
                    return;
                }
                let shared = shared.clone();
                thread::spawn(move || shared.carry(&server, &TcpStream::connect(postgres)?));
            }
        });
        relay
    }

    /// It is in the clear, so that the relay can tell which message is an append.
    pub fn url(&self) -> String {
        format!("{}?sslmode=disable", url_at(self.address))
    }

    /// What is sent in a silence arrives after it.
    pub fn set_silent(&self, is_silent: bool) {
        *self.shared.is_silent.lock().unwrap() = is_silent;
        self.shared.changed.notify_all();
    }

    /// The silence begins with an append on its way.
    pub fn fall_silent_at_next_commit(&self) {
        self.shared.falls_silent.store(true, SeqCst);
    }

    /// Heartbeats get through a little later, so that it is a commit which meets a lost lease.
    pub fn end_silence_for_commits_first(&self) {
        self.shared.holds_heartbeats.store(true, SeqCst);
        self.set_silent(false);
        thread::sleep(Duration::from_secs(1));
        self.shared.holds_heartbeats.store(false, SeqCst);
    }

    pub fn break_next_commit(&self, loss: Loss) {
        *self.shared.next_loss.lock().unwrap() = Some(loss);
    }

    pub fn has_broken_it(&self) -> bool {
        self.shared.next_loss.lock().unwrap().is_none()
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.set_silent(false);
        self.shared.is_closed.store(true, SeqCst);
        // This wakes the thread that accepts.
        TcpStream::connect(self.address).ok();
    }
}

impl Shared {
    fn carry(&self, server: &TcpStream, postgres: &TcpStream) -> io::Result<()> {
        server.set_nodelay(true)?;
        postgres.set_nodelay(true)?;
        let loses_answer = AtomicBool::new(false);
        thread::scope(|scope| {
            scope.spawn(|| {
                self.carry_answers(postgres, server, &loses_answer).ok();
                self.wait_out_silence();
                server.shutdown(Shutdown::Both).ok();
            });
            self.carry_requests(server, postgres, &loses_answer).ok();
            self.wait_out_silence();
            postgres.shutdown(Shutdown::Both)
        })
    }

    fn carry_requests(
        &self,
        from: &TcpStream,
        mut to: &TcpStream,
        loses_answer: &AtomicBool,
    ) -> io::Result<()> {
        let mut from = BufReader::new(from);
        // The first message alone has no letter for its kind.
        to.write_all(&read_message(&mut from, 0)?)?;
        let (mut append_statement, mut carries_heartbeats) = (None, false);
        loop {
            let message = read_message(&mut from, 1)?;
            self.wait_out_silence();
            carries_heartbeats |= memmem::find(&message, b"UPDATE heartbeats").is_some();
            while carries_heartbeats && self.holds_heartbeats.load(SeqCst) {
                thread::sleep(Duration::from_millis(10));
            }
            let text = |index| message[5..].split(|&byte| byte == 0).nth(index).map(<[u8]>::to_vec);
            match message[0] {
                b'P' if memmem::find(&message, b"SELECT append(").is_some() => {
                    append_statement = text(0)
                }
                b'B' if text(1) == append_statement => {
                    if self.falls_silent.swap(false, SeqCst) {
                        *self.is_silent.lock().unwrap() = true;
                        self.wait_out_silence();
                    }
                    match self.next_loss.lock().unwrap().take() {
                        Some(Loss::Request) => return to.write_all(&message[..message.len() / 2]),
                        Some(Loss::Answer) => loses_answer.store(true, SeqCst),
                        None => {}
                    }
                }
                _ => {}
            }
            to.write_all(&message)?;
        }
    }

    fn carry_answers(
        &self,
        from: &TcpStream,
        mut to: &TcpStream,
        loses_answer: &AtomicBool,
    ) -> io::Result<()> {
        let mut from = BufReader::new(from);
        let (mut has_result, mut pending) = (false, Vec::new());
        loop {
            let message = read_message(&mut from, 1)?;
            self.wait_out_silence();
            if loses_answer.load(SeqCst) {
                // "Ready for the next query" comes only after the commit.
                has_result |= message[0] == b'C';
                if has_result && message[0] == b'Z' {
                    return Ok(());
                }
                continue;
            }
            pending.extend(message);
            if from.buffer().is_empty() {
                to.write_all(&std::mem::take(&mut pending))?;
            }
        }
    }

    fn wait_out_silence(&self) {
        drop(self.changed.wait_while(self.is_silent.lock().unwrap(), |is_silent| *is_silent));
    }
}

/// A whole message of PostgreSQL's protocol, whose length stands at `length_at`.
fn read_message(from: &mut impl Read, length_at: usize) -> io::Result<Vec<u8>> {
    let mut message = vec![0; length_at + 4];
    from.read_exact(&mut message)?;
    let length = u32::from_be_bytes(message[length_at..].try_into().unwrap());
    message.resize(length_at + length as usize, 0);
    from.read_exact(&mut message[length_at + 4..])?;
    Ok(message)
}
