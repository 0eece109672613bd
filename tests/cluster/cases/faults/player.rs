//! A player who keeps coming back, and remembers all that they were told.

use std::net::SocketAddr;

use crate::rig::*;

pub struct Player {
    pub name: String,
    pub room: Option<String>,
    /// Whose turn it is, while a game runs.
    pub turn: Option<String>,
    /// The events of each game, from its start.
    pub games: Vec<Vec<String>>,
    balancer: SocketAddr,
    server: Option<String>,
    browser: Option<Browser>,
}

impl Player {
    pub fn new(name: String, balancer: SocketAddr) -> Self {
        let (room, turn, server, browser) = (None, None, None, None);
        Self { name, room, turn, games: Vec::new(), balancer, server, browser }
    }

    /// Reads what is new, over a new connection if the last was lost. False if that failed too.
    pub fn catch_up(&mut self) -> bool {
        self.ask("").is_some() || self.come_back().is_some()
    }

    /// `None` if the connection was lost, in which case the frames may or may not have counted.
    pub fn ask(&mut self, frames: &str) -> Option<Vec<String>> {
        let (heard, is_whole) = self.browser.as_mut()?.ask(frames);
        heard.iter().for_each(|frame| self.note(frame));
        if !is_whole {
            (self.browser, self.server) = (None, redirect(&heard));
        }
        is_whole.then_some(heard)
    }

    /// The next connection goes wherever the balancer sends it.
    pub fn hang_up(&mut self) {
        (self.browser, self.server) = (None, None);
    }

    fn come_back(&mut self) -> Option<()> {
        let mut browser = Browser::dial(self.balancer, self.server.take().as_deref(), PATIENCE)?;
        let (heard, is_whole) = browser.ask(&greeting(&self.name));
        if !is_whole {
            self.server = redirect(&heard);
            return None;
        }
        // This is checked here, since a lost move would be made again with the same dice.
        let shown = events(&heard);
        if let Some(told) = self.games.last()
            && (self.turn.is_some() || shown.first() == told.first())
        {
            assert!(
                shown.starts_with(told),
                "{} was told {told:#?}\nand now {heard:#?}",
                self.name
            );
            self.games.pop();
        }
        (self.room, self.turn, self.browser) = (None, None, Some(browser));
        heard.iter().for_each(|frame| self.note(frame));
        Some(())
    }

    fn note(&mut self, frame: &str) {
        match field(frame, 0).as_str() {
            "room" => self.room = Some(field(frame, 1)),
            "left" if field(frame, 1) == self.name => self.room = None,
            "start" => self.games.push(Vec::new()),
            "turn" => self.turn = Some(field(frame, 1)),
            "over" => self.turn = None,
            "auto" => panic!("a turn was lost: {frame}"),
            _ => {}
        }
        if is_game_event(frame) {
            self.games.last_mut().unwrap().push(frame.into());
        }
    }
}
