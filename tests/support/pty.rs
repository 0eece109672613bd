//! The binary in a pseudo-terminal, and what a person would see there.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex};
use std::thread::JoinHandle;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{BINARY, PATIENCE, eventually};

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    /// `None` once it is closed.
    master: Option<Master>,
    shown: Arc<(Mutex<Shown>, Condvar)>,
    modes_before: String,
}

/// The terminal, its keyboard, and the thread that watches its screen.
type Master = (Box<dyn MasterPty + Send>, Box<dyn Write + Send>, JoinHandle<()>);

struct Shown {
    emulator: vt100::Parser,
    closing: bool,
}

impl Terminal {
    pub fn open(home: &Path, arguments: &str) -> Self {
        Self::open_with(home, arguments, |_| {})
    }

    pub fn open_with(
        home: &Path,
        arguments: &str,
        adjust: impl FnOnce(&mut CommandBuilder),
    ) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(BINARY);
        command.args(arguments.split_whitespace());
        command.env_clear();
        command.env("HOME", home);
        command.env("TERM", "xterm");
        adjust(&mut command);
        let modes_before = modes(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();
        let shown = Arc::new((
            Mutex::new(Shown {
                emulator: vt100::Parser::new(cells(24), cells(80), 0),
                closing: false,
            }),
            Condvar::new(),
        ));
        let (mut reader, seen) = (pair.master.try_clone_reader().unwrap(), shown.clone());
        let watcher = std::thread::spawn(move || {
            let mut bytes = [0; 16 << 10];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let mut shown = seen.0.lock().unwrap();
                shown.emulator.process(&bytes[..length]);
                seen.1.notify_all();
                if shown.closing {
                    break;
                }
            }
        });
        let writer = pair.master.take_writer().unwrap();
        Self { child, master: Some((pair.master, writer, watcher)), shown, modes_before }
    }

    pub fn press(&mut self, keys: &str) {
        self.master.as_mut().unwrap().1.write_all(keys.as_bytes()).unwrap();
    }

    /// For keys that the client would take for a slip, so soon after what the screen now shows.
    pub fn press_after_pause(&mut self, keys: &str) {
        std::thread::sleep(std::time::Duration::from_millis(500));
        self.press(keys);
    }

    /// Waits until the screen shows one of `texts`, and returns the screen.
    #[track_caller]
    pub fn shows_any(&self, texts: &[&str]) -> String {
        self.wait(&format!("{texts:?}"), |screen| texts.iter().any(|text| screen.contains(text)))
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> String {
        self.shows_any(&[text])
    }

    #[track_caller]
    pub fn hides(&self, text: &str) -> String {
        self.wait(&format!("the end of {text:?}"), |screen| !screen.contains(text))
    }

    /// Waits for a pile of loot that the player can take from.
    #[track_caller]
    pub fn key_of_a_pile(&self) -> String {
        let keys = ["[1]", "[2]", "[3]", "[4]", "[5]", "[6]", "[7]"];
        let screen = self.shows_any(&keys);
        keys.into_iter().find(|key| screen.contains(key)).unwrap()[1..2].into()
    }

    pub fn screen(&self) -> vt100::Screen {
        self.shown.0.lock().unwrap().emulator.screen().clone()
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.shown.0.lock().unwrap().emulator.screen_mut().set_size(cells(rows), cells(cols));
        self.master
            .as_ref()
            .unwrap()
            .0
            .resize(PtySize { rows, cols, ..PtySize::default() })
            .unwrap();
    }

    pub fn exit_code(&mut self) -> u32 {
        eventually("the client to exit", || self.child.try_wait().unwrap()).exit_code()
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && modes(&*self.master.as_ref().unwrap().0) == self.modes_before
    }

    /// As when the window is closed.
    pub fn close(&mut self) {
        self.shown.0.lock().unwrap().closing = true;
        // Any output lets the watcher go, and with it the last handle on the terminal.
        self.press("?");
        self.master.take().unwrap().2.join().unwrap();
    }

    #[track_caller]
    fn wait(&self, what: &str, done: impl Fn(&str) -> bool) -> String {
        let text = |shown: &Shown| {
            shown.emulator.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
        };
        let (shown, waited) = self
            .shown
            .1
            .wait_timeout_while(self.shown.0.lock().unwrap(), PATIENCE, |shown| !done(&text(shown)))
            .unwrap();
        assert!(!waited.timed_out(), "gave up waiting for {what} on\n{}", text(&shown));
        text(&shown)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
            self.child.wait().ok();
        }
    }
}

fn cells(count: u16) -> std::num::NonZeroU16 {
    count.try_into().unwrap()
}

fn modes(master: &dyn MasterPty) -> String {
    format!(
        "{:?}",
        master.get_termios().map(|modes| (
            modes.local_flags,
            modes.input_flags,
            modes.output_flags
        ))
    )
}
