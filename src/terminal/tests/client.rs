//! A client that is told frames and pressed keys, on a clock that the test moves.

use std::time::{Duration, Instant};

use crate::client::Update;
use crate::game::{Game, Item, RuleSet};
use crate::language::Language;
use crate::protocol::{Command, decode};
use crate::terminal::state::{App, KeyPress};
use crate::terminal::{Preferences, ServerInfo, draw};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use unicode_width::UnicodeWidthStr;

pub const BOARD: &str = "...C.J.B.CS..J.C.B..CJ.C.";
pub const EIGHT: [&str; 8] = [
    "ann",
    "김민수",
    "🎲🎲 lucky",
    "가나다라마바사아자차카타파하거너",
    "Bot1",
    "Zoë",
    "さくら",
    "WWWWWWWWWWWWWWWW",
];

/// Keys, commands and links, the names that the tests give, and keys of moves that share a square.
const SAME_IN_KOREAN: &str = "Space Enter Esc Ctrl kg English Language lootrace play http key name annie bob cho lucky Zoe Azf Bxb xb zf";

pub struct TestClient {
    pub app: App,
    pub now: Instant,
}

impl TestClient {
    pub fn in_lobby() -> Self {
        let server_info =
            ServerInfo { address: "192.168.1.20".parse().ok(), ..ServerInfo::default() };
        let mut client =
            Self { app: App::new(server_info, Preferences::default()), now: Instant::now() };
        client.hear(&format!("welcome#ann#{}", "0".repeat(32)));
        client.app.hear(Update::Settled, client.now);
        client
    }

    pub fn in_room(names: &[&str]) -> Self {
        let mut client = Self::in_lobby();
        client.hear("room#K7QM2X#player#8");
        for name in names {
            client.hear(&format!(
                "joined#{name}#{}",
                if name.starts_with("Bot") { "bot" } else { "person" }
            ));
        }
        client.hear(
            "host#ann\nend#room\nrules#size=25#catch=ignore#capacity=10#seats=8#turn=30#public=no#mode=simple",
        );
        client
    }

    pub fn in_game(board: &str, names: &[&str]) -> Self {
        let mut client = Self::in_room(names);
        client.hear(&format!(
            "start#7#{board}#ignore#10#casual##{}\nturn#ann#30000",
            names.join(",")
        ));
        client.app.take_commands();
        client
    }

    /// Eight players on a hundred squares, with twenty drops lying.
    pub fn in_crowded_game() -> Self {
        let mut client = Self::in_game(&BOARD.repeat(4), &EIGHT);
        for (name, to) in EIGHT.into_iter().zip([12, 99, 31, 47, 0, 0, 68, 85]) {
            client.hear(&format!("moved#{name}#4#{}#{to}#go", to.max(4) - 4));
        }
        client.drop_loot(1..=21);
        client.hear("claimed#4#ann\nclaimed#5#ann");
        client.drop_loot(22..=22);
        client.hear("away#Zoë\nsaid#김민수#왕관은 내 거야 👑\nturn#ann#30000");
        client.wait(5000);
        client.wait(2000);
        client
    }

    pub fn drop_loot(&mut self, ids: impl Iterator<Item = usize>) {
        for (id, item) in ids.map(|id| (id, Item::ALL[(id - 1) % Item::COUNT])) {
            let stats = RuleSet::Simple.stats(item);
            let (code, name, weight, value) = (item.code(), item.name(), stats.weight, stats.value);
            self.hear(&format!(
                "drop#{id}#{code}#{name}#{}#{weight}#{value}#chest#3",
                stats.max_quantity
            ));
        }
        self.wait(0);
    }

    pub fn hear(&mut self, frames: &str) {
        for frame in frames.lines() {
            let message = decode(frame.as_bytes(), self.app.view.game().map(Game::setup)).unwrap();
            self.app.hear(Update::Message(message), self.now);
        }
    }

    pub fn wait(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        self.app.advance(self.now);
    }

    /// Returns the commands that the keys send.
    pub fn press(&mut self, keys: &[KeyPress]) -> Vec<Command> {
        self.app.take_commands();
        self.wait(0);
        keys.iter().for_each(|&key| self.app.press(key, self.now));
        self.app.take_commands()
    }

    pub fn buffer(&mut self, columns: u16, rows: u16) -> Buffer {
        self.wait(0);
        let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
        terminal.draw(|frame| draw::app(frame, &self.app, self.now)).unwrap().buffer.clone()
    }

    /// Whether the smallest window has `text` on one line.
    pub fn shows(&mut self, text: &str) -> bool {
        self.picture(80, 24).contains(text)
    }

    /// In English and then in Korean, where no word may come from outside the catalogue.
    pub fn pictures(&mut self, columns: u16, rows: u16) -> String {
        let english = self.picture(columns, rows);
        self.app.preferences.language = Language::find("ko").unwrap();
        let korean = self.picture(columns, rows);
        self.app.preferences.language = Language::ENGLISH;
        let words = korean.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let is_stray = |word: &&str| {
            word.chars().filter(char::is_ascii_lowercase).count() > 1
                && !word.contains(|c: char| c.is_ascii_digit())
                && !SAME_IN_KOREAN.split(' ').any(|known| known.starts_with(word))
                || word.len() > 2
                    && word.chars().all(|c| c.is_ascii_uppercase())
                    && !"UTC WWWWWWWWWWWWWWWW".contains(word)
        };
        assert_eq!(words.filter(is_stray).collect::<Vec<_>>(), [""; 0], "{korean}");
        format!("{english}\n{korean}")
    }

    pub fn picture(&mut self, columns: u16, rows: u16) -> String {
        let buffer = self.buffer(columns, rows);
        let lines = buffer.content.chunks(columns.into()).map(|cells| {
            let (mut line, mut column) = (String::new(), 0);
            while let Some(cell) = cells.get(column) {
                line += cell.symbol();
                column += cell.symbol().width().max(1);
            }
            format!("{}\n", line.trim_end())
        });
        lines.collect()
    }
}
