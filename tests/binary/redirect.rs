//! The terminal among several servers, played by a balancer in front of one real server.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;

use tempfile::tempdir;
use tungstenite::handshake::derive_accept_key;

use crate::support::*;

const ELSEWHERE: &str = "That is on another server.";
const WAITING: &str = "The server is waiting for its database.";

/// Given a server's name and a command, says where that server redirects it.
type Rule = Box<dyn FnMut(&str, &str) -> Option<&'static str> + Send>;

/// A connection that names no server lands on `a`. The first that names `dead` is closed.
struct Balancer {
    address: SocketAddr,
    rule: Mutex<Rule>,
    /// Every command, after the name of the server that got it.
    sent: Mutex<Vec<String>>,
    lines: Mutex<Vec<Arc<Line>>>,
    knows_dead: AtomicBool,
    /// While it is set, a new connection is never answered.
    is_deaf: AtomicBool,
}

struct Line {
    client: Mutex<TcpStream>,
    is_web: bool,
    is_held: AtomicBool,
}

impl Line {
    fn say(&self, frame: &str) {
        let bytes = match (self.is_web, frame.len()) {
            (false, _) => format!("{frame}\0").into_bytes(),
            (true, short @ ..126) => [&[0x81, short as u8], frame.as_bytes()].concat(),
            (true, long) => [&[0x81, 126], &(long as u16).to_be_bytes(), frame.as_bytes()].concat(),
        };
        self.client.lock().unwrap().write_all(&bytes).ok();
    }

    fn close(&self) {
        self.client.lock().unwrap().shutdown(Shutdown::Write).ok();
    }
}

impl Balancer {
    fn before(server: &Server) -> Arc<Self> {
        let (listener, server) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.address);
        let balancer = Arc::new(Self {
            address: listener.local_addr().unwrap(),
            rule: Mutex::new(Box::new(|_, _| None)),
            sent: Mutex::default(),
            lines: Mutex::default(),
            knows_dead: false.into(),
            is_deaf: false.into(),
        });
        let shared = balancer.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let shared = shared.clone();
                thread::spawn(move || shared.serve(client, server).ok());
            }
        });
        balancer
    }

    fn redirect(&self, rule: impl FnMut(&str, &str) -> Option<&'static str> + Send + 'static) {
        *self.rule.lock().unwrap() = Box::new(rule);
    }

    fn sent(&self, prefix: &str) -> Vec<String> {
        self.sent.lock().unwrap().iter().filter(|one| one.starts_with(prefix)).cloned().collect()
    }

    fn latest_line(&self) -> Arc<Line> {
        self.lines.lock().unwrap().last().unwrap().clone()
    }

    fn serve(&self, client: TcpStream, server: SocketAddr) -> io::Result<()> {
        let mut input = BufReader::new(client.try_clone()?);
        if self.is_deaf.load(SeqCst) {
            return io::copy(&mut input, &mut io::sink()).map(drop);
        }
        let is_web = input.fill_buf()?.starts_with(b"GET ");
        let name = if is_web { upgrade(&mut input)? } else { "a".into() };
        if name == "dead" && !self.knows_dead.swap(true, SeqCst) {
            return Ok(());
        }
        let line = Arc::new(Line { client: client.into(), is_web, is_held: false.into() });
        self.lines.lock().unwrap().push(line.clone());
        let mut server = TcpStream::connect(server)?;
        let (answers, back) = (BufReader::new(server.try_clone()?), line.clone());
        let answering = thread::spawn(move || {
            for frame in answers.split(0).map_while(Result::ok) {
                back.say(&String::from_utf8_lossy(&frame));
            }
        });
        let mut target = None;
        while let (None, Ok(command)) = (target, read_command(&mut input, is_web)) {
            eventually("the line's release", || (!line.is_held.load(SeqCst)).then_some(()));
            self.sent.lock().unwrap().push(format!("{name} {command}"));
            target = self.rule.lock().unwrap()(&name, &command);
            if target.is_none() {
                write!(server, "{command}\0")?;
            }
        }
        // The server answers all that it has, and then closes.
        server.shutdown(Shutdown::Write)?;
        answering.join().unwrap();
        if let Some(target) = target {
            line.say(&format!("redirect#{target}"));
            line.say(&format!("error#elsewhere#{ELSEWHERE}"));
        }
        line.close();
        io::copy(&mut input, &mut io::sink()).map(drop)
    }
}

/// Agrees to a WebSocket, and returns the server that it asks for.
fn upgrade(input: &mut BufReader<TcpStream>) -> io::Result<String> {
    let lines = input.lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let after = |prefix| head.iter().find_map(|line| line.strip_prefix(prefix)).unwrap();
    let accept = derive_accept_key(after("Sec-WebSocket-Key: ").as_bytes());
    write!(
        input.get_mut(),
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\
         Sec-WebSocket-Accept: {accept}\r\n\r\n"
    )?;
    Ok(after("GET /play?server=").trim_end_matches(" HTTP/1.1").into())
}

/// No command here is long enough for a WebSocket's longer header.
fn read_command(input: &mut BufReader<TcpStream>, is_web: bool) -> io::Result<String> {
    let bytes = if is_web {
        let mut head = [0; 6];
        input.read_exact(&mut head)?;
        let mut masked = vec![0; usize::from(head[1] & 0x7f)];
        input.read_exact(&mut masked)?;
        masked.iter().zip(head[2..].iter().cycle()).map(|(byte, mask)| byte ^ mask).collect()
    } else {
        input.split(0).next().ok_or(io::ErrorKind::UnexpectedEof)??
    };
    Ok(String::from_utf8_lossy(&bytes).trim().into())
}

fn script(balancer: &Balancer, flags: &str, lines: &str) -> (i32, String, String) {
    let home = tempdir().unwrap();
    let arguments = format!("play --plain {} --name ann {flags} --config", balancer.address);
    run(lootrace(&arguments).arg(home.path()), lines.as_bytes())
}

#[test]
fn script_follows_each_redirect_unseen_and_no_line_is_lost_or_doubled() {
    let server = Server::start("");
    let balancer = Balancer::before(&server);
    let (first, _bob) = Wire::room(server.address, "", ["bob"]);
    let (second, mut hosts) = Wire::room(server.address, "", ["cy"]);
    let (moved, mut detours) = (format!("join#{second}"), vec!["c", "dead", "b"]);
    let mut has_bounced = false;
    balancer.redirect(move |server, command| match server {
        "b" if command.starts_with("name#") && !std::mem::replace(&mut has_bounced, true) => {
            Some("a")
        }
        _ => (command == moved).then(|| detours.pop())?,
    });
    let lines = format!("join {first}\nsay one\nleave\njoin {second}\nsay two\nlook\n");
    let (code, said, error) = script(&balancer, "", &lines);
    assert_eq!(code, 0, "{said}{error}");
    for once in ["Welcome", "ann: one", "ann: two"] {
        assert_eq!(said.matches(once).count(), 1, "{said}");
    }
    assert!(!said.contains("econnect") && !said.contains(ELSEWHERE), "{said}");
    assert_eq!(hosts[0].until("said#"), "said#ann#two");
    assert_eq!(balancer.sent("c say"), ["c say#two"]);
    let keys = ["b name#", "c name#"].map(|login| field(&balancer.sent(login)[0], 2));
    assert!(keys[0].len() == 32 && keys[0] == keys[1], "{keys:?}");
}

#[test]
fn room_on_the_command_line_is_reached_through_a_redirect() {
    let server = Server::start("");
    let balancer = Balancer::before(&server);
    let (room, _bob) = Wire::room(server.address, "", ["bob"]);
    balancer
        .redirect(|server, command| (server == "a" && command.starts_with("join#")).then_some("b"));
    let (code, said, error) = script(&balancer, &format!("--join {room}"), "say hi\n");
    assert!(code == 0 && said.contains("ann: hi"), "{said}{error}");
}

#[test]
fn script_is_told_when_redirects_lead_nowhere_and_goes_on_in_the_lobby() {
    let server = Server::start("");
    let balancer = Balancer::before(&server);
    balancer.redirect(|_, command| command.starts_with("join#").then_some("b"));
    let (code, said, _) = script(&balancer, "", "join K7QM2X\ncreate\n");
    let (_, after) = said.split_once(ELSEWHERE).expect(&said);
    assert!(code == 0 && after.contains("in room") && !said.contains("econnect"), "{said}");
}

#[test]
fn player_and_watcher_get_back_to_a_room_that_has_moved() {
    let server = Server::start("");
    let (code, mut hosts) = Wire::room(server.address, "", ["bob"]);
    for (name, flag, redirected) in [("ann", "join", "name#"), ("wes", "watch", "watch#")] {
        let (balancer, home) = (Balancer::before(&server), tempdir().unwrap());
        let arguments = format!("play {} --name {name} --{flag} {code}", balancer.address);
        let terminal = Terminal::open(home.path(), &arguments);
        terminal.shows(&code);
        balancer.redirect(move |server, command| {
            (server == "a" && command.starts_with(redirected)).then_some("b")
        });
        balancer.latest_line().close();
        eventually("the way back", || balancer.sent("b rules").pop());
        terminal.hides("reconnecting");
        hosts[0].send(&format!("say#back, {name}"));
        terminal.shows(&format!("back, {name}"));
    }
}

#[test]
fn wait_is_shown_until_this_server_or_another_answers() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let balancer = Balancer::before(&server);
    let (code, mut hosts) = Wire::room(server.address, "", ["bob"]);
    let arguments = format!("play {} --name ann --join {code}", balancer.address);
    let terminal = Terminal::open(home.path(), &arguments);
    terminal.shows(&code);
    let line = balancer.latest_line();
    // An answer that was on its way ends a wait, so `waiting` is said again, as a server does.
    let wait_until = |is_done: &dyn Fn() -> bool| {
        line.is_held.store(true, SeqCst);
        eventually("the wait to show", || {
            line.say("waiting");
            thread::sleep(std::time::Duration::from_millis(100));
            is_done().then_some(())
        });
        line.is_held.store(false, SeqCst);
    };
    balancer.is_deaf.store(true, SeqCst);
    wait_until(&|| terminal.screen().contents().contains(WAITING));
    terminal.hides(WAITING);
    assert_eq!(balancer.sent("a name#").len(), 1);

    balancer.is_deaf.store(false, SeqCst);
    wait_until(&|| balancer.sent("a rules").len() == 2);
    terminal.hides(WAITING);
    hosts[0].send("say#still here");
    terminal.shows("still here");
}
