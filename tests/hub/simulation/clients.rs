//! What the simulated clients send, and how they read what they are sent.

use std::ops::ControlFlow;

use lootrace::client::View;
use lootrace::game::Item;
use lootrace::protocol::Framer;
use lootrace::room::Room;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Episode, NAMES};
use crate::rig::{Peer, Socket};
use crate::websocket;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Transport {
    #[default]
    Tcp,
    Classic,
    /// It has asked for a WebSocket.
    Upgrading,
    WebSocket,
}

#[derive(Default)]
pub struct SimulatedClient {
    pub transport: Transport,
    framer: Framer<4096>,
    pub view: View,
}

impl SimulatedClient {
    /// `frames` as they go into the socket.
    pub fn encode(&self, frames: &str) -> Vec<u8> {
        match self.transport {
            Transport::Tcp | Transport::Classic => format!("{frames}\0").into(),
            Transport::Upgrading | Transport::WebSocket => websocket::text(frames),
        }
    }

    /// The whole frames that have arrived.
    pub fn read(&mut self, socket: &mut Socket) -> Vec<String> {
        let is_web = matches!(self.transport, Transport::Upgrading | Transport::WebSocket);
        // A stalled socket may end in the middle of a message.
        if socket.received.is_empty() || (is_web && socket.stalled) {
            return Vec::new();
        }
        let mut bytes = std::mem::take(&mut socket.received);
        if self.transport == Transport::Upgrading {
            if !bytes.starts_with(b"HTTP/1.1 101") {
                return Vec::new();
            }
            bytes.drain(..memchr::memmem::find(&bytes, b"\r\n\r\n").unwrap() + 4);
            self.transport = Transport::WebSocket;
        }
        if is_web {
            let is_control = |text: &String| {
                ["ping ", "pong ", "close "].iter().any(|kind| text.starts_with(kind))
            };
            let texts = websocket::messages(&bytes).into_iter().filter(|text| !is_control(text));
            bytes = texts.flat_map(|text| (text + "\n").into_bytes()).collect();
        }
        let mut frames = Vec::new();
        let fed = self.framer.feed(&bytes, |frame| {
            frames.push(str::from_utf8(frame.bytes).unwrap().into());
            ControlFlow::Continue(())
        });
        fed.map(|()| frames).unwrap()
    }
}

impl Episode {
    pub(super) fn arrive(&mut self, peer: Peer) {
        use Transport::{Classic, Tcp, Upgrading};
        self.rig.connect_from(&format!("127.0.0.{}", self.rng.random_range(1..=3)));
        self.rig.io.sockets.swap_remove(peer.0);
        let transport = *[Tcp, Tcp, Upgrading, Classic].choose(&mut self.rng).unwrap();
        let (client, name) = (
            SimulatedClient { transport, ..Default::default() },
            NAMES.choose(&mut self.rng).unwrap(),
        );
        let device = ["", "#phone", "#phone#resume", "#desk#resume"].choose(&mut self.rng).unwrap();
        if transport == Upgrading {
            self.rig.write(peer, websocket::upgrade("").as_bytes());
        }
        let greeting = match transport {
            Classic => format!("name#{name}"),
            _ => format!("hello#1\0name#{name}#{}{device}", self.keys[name]),
        };
        self.rig.write(peer, &client.encode(&greeting));
        self.clients[peer.0] = client;
    }

    pub(super) fn send_nonsense(&mut self, peer: Peer) {
        let length = *[1, 8, 8, 40, 1500].choose(&mut self.rng).unwrap();
        let nonsense: Vec<u8> =
            (0..length).map(|_| *b"dice#1 \xFF\n\0".choose(&mut self.rng).unwrap()).collect();
        self.rig.write(peer, &[nonsense, vec![0]].concat());
    }

    /// It arrives in two pieces.
    pub(super) fn send_command(&mut self, peer: Peer, times: usize) {
        let commands = vec![self.command(peer); times].join("\0");
        let bytes = self.clients[peer.0].encode(&commands);
        let (head, tail) = bytes.split_at(self.rng.random_range(0..bytes.len()));
        self.rig.write(peer, head);
        self.rig.write(peer, tail);
    }

    fn command(&mut self, peer: Peer) -> String {
        let codes: Vec<_> = self.rooms().map(Room::code).collect();
        let (client, rng) = (&self.clients[peer.0], &mut self.rng);
        let code = codes.choose(rng).map_or("222222".into(), ToString::to_string);
        let newest =
            client.view.game().and_then(|game| game.loot().newest_id()).map_or(9, |id| id.0);
        let claim = format!("claim#{}", newest.saturating_sub(rng.random_range(0..4)));
        let (name, number) = (NAMES.choose(rng).unwrap(), rng.random_range(0..8));
        let any = [
            "leave".into(),
            "quit".into(),
            "bot".into(),
            "open".into(),
            "rooms".into(),
            "stash".into(),
            "standings".into(),
            "rank".into(),
            "games".into(),
            format!("kick#{name}"),
            "ready".into(),
            "moves".into(),
            "here".into(),
            format!(
                "watch#{}#next",
                client.view.room.as_ref().map_or(code.clone(), |room| room.code.to_string())
            ),
            "bot#hard".into(),
            format!("say#{name}"),
            format!("report#{name}"),
            format!("replay#{number}"),
            format!("name#{name}#{}", self.keys[name]),
        ];
        let likely = match &client.view.room {
            _ if client.transport == Transport::Classic => vec![
                format!("me#{number}"),
                format!("me#{number}"),
                "dice".into(),
                "open".into(),
                claim,
            ],
            None => {
                let options = [
                    "",
                    "mode=tactics",
                    "public=yes#catch=apply#mode=tactics",
                    "public=yes#mode=tactics#turn=300#seats=2",
                    "board=.CJCBSCJC.#capacity=4#turn=2",
                ]
                .choose(rng)
                .unwrap();
                vec![
                    "join".into(),
                    "join#mode=tactics".into(),
                    format!("watch#{code}#next"),
                    format!("join#{code}"),
                    format!("watch#{code}"),
                    format!("create#{options}"),
                ]
            }
            Some(room) if room.is_playing() => {
                let item = Item::ALL.choose(rng).unwrap().name();
                let spend: String =
                    (1..=12).map(|steps| format!("dice#{steps}#{item}\0")).collect();
                vec!["dice".into(), "dice".into(), spend, claim.clone(), claim]
            }
            Some(room) => {
                let kick = format!(
                    "kick#{}",
                    room.occupants.choose(rng).map_or(*name, |one| one.name.as_str())
                );
                vec![
                    "open".into(),
                    "open".into(),
                    "ping".into(),
                    "ping".into(),
                    "bot".into(),
                    kick,
                    claim,
                ]
            }
        };
        if rng.random_ratio(1, 8) { any.choose(rng) } else { likely.choose(rng) }.unwrap().clone()
    }
}
