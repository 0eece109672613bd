//! The baseline: a socket loop with no rules and no storage. For a turn it does one read, and one
//! write for each player. It says just enough for the load generator to keep rolling.

use std::io::{self, Read, Write};

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};

const LISTENER: Token = Token(usize::MAX);
/// As long as a real game of four, on average.
const TURNS_PER_GAME: usize = 29;

struct Player {
    socket: TcpStream,
    name: String,
    room: usize,
}

#[derive(Default)]
struct Bare {
    players: Vec<Player>,
    /// Who sits there, and how many turns they have taken.
    rooms: Vec<(Vec<usize>, usize)>,
    out: String,
}

pub fn serve() -> io::Result<()> {
    let mut listener = TcpListener::bind(([127, 0, 0, 1], 0).into())?;
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(1024));
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    println!("listening on {}", listener.local_addr()?);
    let (mut bare, mut buffer) = (Bare::default(), [0; 4096]);
    loop {
        poll.poll(&mut events, None)?;
        for Token(id) in events.iter().map(|event| event.token()) {
            if let Some(player) = bare.players.get_mut(id) {
                let length = player.socket.read(&mut buffer).unwrap_or(0);
                str::from_utf8(&buffer[..length])
                    .unwrap()
                    .split_terminator('\0')
                    .for_each(|frame| bare.obey(id, frame));
            }
            while let Some(Ok((mut socket, _))) = (id == LISTENER.0).then(|| listener.accept()) {
                socket.set_nodelay(true)?;
                poll.registry().register(
                    &mut socket,
                    Token(bare.players.len()),
                    Interest::READABLE,
                )?;
                bare.players.push(Player { socket, name: String::new(), room: 0 });
            }
        }
    }
}

impl Bare {
    fn obey(&mut self, id: usize, frame: &str) {
        let (word, argument) = frame.split_once('#').unwrap_or((frame, ""));
        let answer = match word {
            "dice" | "open" => return self.advance(id, word == "open"),
            "name" => {
                self.players[id].name = argument.into();
                format!("welcome#{argument}#{:032}\0", 0)
            }
            "create" | "join" => {
                let room = argument.parse().unwrap_or(self.rooms.len());
                self.rooms.resize_with(self.rooms.len().max(room + 1), Default::default);
                self.rooms[room].0.push(id);
                self.players[id].room = room;
                format!("room#{room:06}#player#4\0")
            }
            _ => return,
        };
        self.players[id].socket.write_all(answer.as_bytes()).ok();
    }

    fn advance(&mut self, id: usize, opens: bool) {
        let (players, out) = (&self.players, &mut self.out);
        let (seats, turns) = &mut self.rooms[players[id].room];
        out.clear();
        if opens {
            let names: Vec<_> = seats.iter().map(|&seat| players[seat].name.as_str()).collect();
            out.extend(["start#1#..........#ignore#10#casual##", &names.join(","), "\0"]);
        } else {
            out.extend(["moved#", &players[id].name, "#3#4#7#go\0"]);
        }
        *turns = if opens { 0 } else { *turns + 1 };
        let next = &players[seats[*turns % seats.len()]].name;
        out.extend(if *turns == TURNS_PER_GAME {
            ["over#", next, "#\0"]
        } else {
            ["turn#", next, "#30000\0"]
        });
        seats.iter().for_each(|&seat| drop((&players[seat].socket).write(out.as_bytes())));
    }
}
