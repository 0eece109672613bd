//! 250 honest rooms beside 1,000 misbehaving connections, under the default limits.
//! It needs 127.0.0.x to be loopback, as on Linux.

use std::io::{ErrorKind, Read, Write};
use std::net::{IpAddr, SocketAddr, TcpStream};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use lootrace::load::{self, Plan};
use socket2::{Domain, Socket, Type};

use crate::measure::{cpu_micros, dialer, memory_mib, plan, row};
use crate::scale::long_game;
use crate::support::websocket::{FINAL, TEXT, masked, text, upgrade};
use crate::support::{Server, Wire, greeting};

const VANDALS: usize = 1000;
const DURATION: Duration = Duration::from_secs(60);
const ROUND_EVERY: Duration = Duration::from_millis(20);

struct Habit {
    /// Sent once. A % stands for the frames that name it.
    opening: String,
    is_websocket: bool,
    repeated: Vec<u8>,
    reads: bool,
    /// It drops its connection every round.
    churns: bool,
}

fn habits(long_game: &str) -> Vec<Habit> {
    let habit = |opening: &str, frames: &str, times: usize| Habit {
        opening: format!("%\0{opening}"),
        is_websocket: false,
        repeated: frames.repeat(times).into(),
        reads: true,
        churns: false,
    };
    let (catch_up, shout) =
        (format!("watch#{long_game}\0leave\0"), format!("say#{}\0", "😀".repeat(200)));
    let play_a_game = format!("create#size=10\0open\0{}leave\0", "dice\0".repeat(20));
    let page = "GET / HTTP/1.1\r\nHost: x\r\n\r\n";
    let http = |opening: &str, requests: &str, times| Habit {
        opening: opening.into(),
        ..habit("", requests, times)
    };
    let websocket = |repeated: Vec<u8>| Habit { is_websocket: true, repeated, ..habit("", "", 0) };
    vec![
        http("", page, 50),
        Habit { reads: false, ..http("", page, 50) },
        Habit { churns: true, ..http("", page, 1) },
        http("GET / HTTP/1.1\r\nCookie: ", "x", 1),
        websocket(masked(FINAL | 9, b"").repeat(600)),
        websocket([masked(TEXT, b""), masked(0, b"").repeat(600), masked(FINAL, b"")].concat()),
        websocket(text(&format!("qr#{}\0", "x".repeat(200)).repeat(20))),
        Habit { reads: false, ..websocket(text(&catch_up.repeat(10))) },
        habit("", "ping\0", 200),
        habit("", "\0", 4096),
        habit("say#", "x", 1),
        habit("", "create#public=yes\0open\0leave\0", 20),
        habit("", "join#222222\0", 50),
        habit("", &catch_up, 10),
        habit(&play_a_game, "games\0standings\0", 20),
        habit(&play_a_game, "replay#@\0", 20),
        Habit { reads: false, ..habit("", &format!("standings\0{catch_up}"), 10) },
        Habit { reads: false, ..habit("join\0", &shout, 4) },
        Habit { churns: true, ..habit("", "", 0) },
        Habit { churns: true, ..habit("", &catch_up, 10) },
    ]
}

pub fn run() {
    let server = Server::start("");
    let (code, _players) = long_game(&server, 1990);
    let (habits, done) = (habits(&code), AtomicBool::new(false));
    let honest = Plan {
        duration: DURATION,
        rate: Some(500.0),
        claim_percent: 50,
        chat_percent: 2,
        sources: (21..25).map(loopback).collect(),
        ..plan(250)
    };
    let before = cpu_micros(server.child.id());
    let (report, (connects, bytes)) = thread::scope(|scope| {
        let vandals = scope.spawn(|| misbehave(server.address, &habits, &done));
        let report = load::run(&dialer(&server), &honest, |_| {});
        done.store(true, Relaxed);
        (report.unwrap(), vandals.join().unwrap())
    });
    println!("{report}");
    row("the misbehaving: connects, MiB read", format_args!("{connects}, {}", bytes >> 20));
    row(
        "server CPU",
        format_args!(
            "{:.0}% of a core",
            (cpu_micros(server.child.id()) - before) / DURATION.as_secs_f64() / 1e4
        ),
    );
    row("server peak memory", format_args!("{:.0} MiB", memory_mib(server.child.id(), "VmHWM")));
    row("lines logged", server.log().lines().count());
    assert!(report.is_clean());
}

fn loopback(host: usize) -> IpAddr {
    [127, 0, 0, host as u8].into()
}

/// Returns how often they connected, and how many bytes they read.
fn misbehave(server: SocketAddr, habits: &[Habit], done: &AtomicBool) -> (usize, usize) {
    let mut vandals: Vec<Option<(TcpStream, Vec<u8>)>> = (0..VANDALS).map(|_| None).collect();
    let (mut connects, mut bytes, mut buffer) = (0, 0, vec![0; 256 << 10]);
    while !done.load(Relaxed) {
        for (number, vandal) in vandals.iter_mut().enumerate() {
            let habit = &habits[number % habits.len()];
            let (socket, repeated) = vandal.get_or_insert_with(|| {
                connects += 1;
                arrive(server, number, habit)
            });
            let read = if habit.reads {
                socket.read(&mut buffer).inspect(|length| bytes += length)
            } else {
                Ok(1)
            };
            let closed = |result: std::io::Result<usize>| {
                result.map_or_else(
                    |error| error.kind() != ErrorKind::WouldBlock,
                    |length| length == 0,
                )
            };
            if closed(socket.write(repeated)) || closed(read) || habit.churns {
                *vandal = None;
            }
        }
        thread::sleep(ROUND_EVERY);
    }
    (connects, bytes)
}

fn arrive(server: SocketAddr, number: usize, habit: &Habit) -> (TcpStream, Vec<u8>) {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    // A reset leaves no TIME_WAIT behind, so the churners do not run out of ports.
    socket.set_linger(Some(Duration::ZERO)).unwrap();
    socket.bind(&SocketAddr::new(loopback(11 + number / 20 % 4), 0).into()).unwrap();
    socket.connect(&server.into()).unwrap();
    let (mut wire, name) = (Wire::over(socket.into()), format!("vandal{number}"));
    let mut opening = habit.opening.replace('%', &greeting(&name)).into_bytes();
    if habit.is_websocket {
        opening = [upgrade("").into_bytes(), text(&greeting(&name))].concat();
    }
    wire.0.get_mut().write_all(&opening).ok();
    let mut repeated = habit.repeated.clone();
    if let Some(frames) = str::from_utf8(&repeated).ok().filter(|frames| frames.contains('@')) {
        repeated = frames.replace('@', &crate::support::field(&wire.until("start"), 1)).into();
    }
    let socket = wire.0.into_inner();
    socket.set_nonblocking(true).unwrap();
    (socket, repeated)
}
