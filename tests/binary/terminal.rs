//! The full-screen client in a pseudo-terminal.

use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use tempfile::tempdir;

use crate::CHESTS;
use crate::support::*;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const NO_CLOCK: &str = "--turn-seconds 0";

fn play_to_the_result(terminal: &mut Terminal) {
    eventually("the result", || {
        terminal.press("1234567czx ");
        terminal.screen().contents().contains("Fair dice").then_some(())
    });
}

#[test]
fn whole_game_against_bots_then_a_rematch_and_its_replay() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "--bot-beat-ms 0 --command-rate 0");
    terminal.shows("Gizmo");
    play_to_the_result(&mut terminal);
    terminal.press(" ?");
    terminal.shows("How to play");
    terminal.press("x");
    terminal.shows("won the race");
    terminal.shows(" of 1,");
    terminal.press("l");
    terminal.shows("The bots are hard");
    terminal.press("r");
    terminal.shows("casual game 2");
    terminal.press("\x1b");
    terminal.shows("You resign the game");
    terminal.press("y");
    terminal.shows("Quick match");
    terminal.press(&DOWN.repeat(7));
    terminal.shows("nobody");
    terminal.press(&format!("\r{DOWN}\r{}", UP.repeat(3)));
    terminal.shows_any(&["Replay", "The end"]);
    terminal.press("\x1b");
    terminal.shows("Quick match");
    terminal.press("q");
    assert_eq!(terminal.exit_code(), 0);
    eventually("the terminal", || terminal.is_restored().then_some(()));
}

#[test]
fn friend_joins_with_the_link_shown_and_two_contest_a_pile() {
    let home = tempdir().unwrap();
    let mut host = Terminal::open(
        home.path(),
        &format!("host --listen 127.0.0.1:0 --board {CHESTS} {NO_CLOCK}"),
    );
    host.shows("What is your name?");
    host.press("ann\r");
    let screen = host.shows("Space starts the game");
    let line = screen.lines().map(str::trim).find(|line| line.starts_with("http://")).unwrap();
    let mut guest = Terminal::open(home.path(), &format!("play {line}"));
    guest.shows("another name?");
    guest.press("\r");
    guest.shows("Waiting for ann");
    guest.press("t안녕\r");
    host.shows("ann2: 안녕");
    host.press(" ");
    host.shows("YOUR TURN");
    host.press("\r");
    let [key, _] = [&host, &guest].map(Terminal::key_of_a_pile);
    host.press(&key);
    guest.press(&key);
    // The pile may hold a drop for each of them. If not, the slower one hears who was faster.
    let told = [&host, &guest]
        .map(|terminal| terminal.shows_any(&["You claimed", "was faster"]).contains("You claimed"));
    assert!(told.contains(&true));
}

/// Forwards connections to `target` while it is open.
struct Relay {
    address: SocketAddr,
    live: Arc<Mutex<Option<Vec<TcpStream>>>>,
}

impl Relay {
    fn to(target: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self {
            address: listener.local_addr().unwrap(),
            live: Arc::new(Mutex::new(Some(Vec::new()))),
        };
        let live = relay.live.clone();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Some(live) = &mut *live.lock().unwrap() else { continue };
                let far = TcpStream::connect(target).unwrap();
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    thread::spawn(move || std::io::copy(&mut from, &mut to));
                }
                live.extend([near, far]);
            }
        });
        relay
    }

    /// Cuts the client's connection, and waits until it has come back.
    fn interrupt(&self, terminal: &Terminal) {
        self.interrupt_for(terminal, || {});
    }

    fn interrupt_for(&self, terminal: &Terminal, meanwhile: impl FnOnce()) {
        let cut = self.live.lock().unwrap().take().unwrap();
        cut.iter().for_each(|socket| drop(socket.shutdown(Shutdown::Both)));
        terminal.shows("reconnecting");
        meanwhile();
        *self.live.lock().unwrap() = Some(Vec::new());
        terminal.hides("reconnecting");
    }
}

#[test]
fn cut_connection_comes_back_to_the_same_game() {
    let (server, home) =
        (Server::start(&format!("--board {CHESTS} {NO_CLOCK}")), tempdir().unwrap());
    let relay = Relay::to(server.address);
    let mut terminal =
        Terminal::open(home.path(), &format!("play {} --name ann --quick", relay.address));
    terminal.shows("Space starts");
    terminal.press(" ");
    terminal.shows("YOUR TURN");
    terminal.press_after_pause(" ");
    terminal.press(&terminal.key_of_a_pile());
    let screen = terminal.shows("You claimed");
    let bag = screen.lines().find_map(|line| line.split_once(" Bag ")).unwrap().1;
    let bag = bag.split_once(" kg").unwrap().0;
    relay.interrupt(&terminal);
    terminal.shows(bag);
    terminal.press(" t");
    terminal.press("back\r");
    terminal.shows("ann: back");
    assert_eq!(Wire::named(server.address, "eye").ask("rooms").len(), 2);
}

#[test]
fn wish_for_a_seat_outlasts_a_full_room_and_a_cut_connection() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let (code, [mut host, mut guest]) = Wire::room(server.address, "seats=2", ["bob", "cho"]);
    let relay = Relay::to(server.address);
    let mut terminal =
        Terminal::open(home.path(), &format!("play {} --name ann --watch {code}", relay.address));
    terminal.shows("ask for a seat");
    terminal.press("j");
    terminal.shows("next free seat");
    host.until("watchers#1#1");
    relay.interrupt(&terminal);
    terminal.shows("next free seat");
    guest.ask("leave");
    terminal.shows("Space ready");
    host.ask("kick#ann");
    terminal.shows("You were removed");
    relay.interrupt(&terminal);
    assert!(!terminal.shows("Quick match").contains("The host removed"), "it does not try again");
}

#[test]
fn player_who_was_offline_at_the_start_watches_and_gets_the_next_seat() {
    let (server, home) = (Server::start(NO_CLOCK), tempdir().unwrap());
    let (code, [mut host]) = Wire::room(server.address, "size=10", ["bob"]);
    let relay = Relay::to(server.address);
    let terminal =
        Terminal::open(home.path(), &format!("play {} --name ann --join {code}", relay.address));
    terminal.shows("Space ready");
    relay.interrupt_for(&terminal, || {
        host.until("away#ann");
        host.ask("open");
    });
    terminal.shows("get a seat when it ends");
    host.until("watchers#1#1");
    while !host.ask("dice").iter().any(|frame| frame.starts_with("joined#ann")) {}
    terminal.shows("ready");
    relay.interrupt_for(&terminal, || drop(host.ask("kick#ann")));
    terminal.shows("no longer in your room. The host removed you");
}

#[test]
fn lone_player_is_moved_to_another_and_comes_back_to_the_new_room() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let mut bob = Wire::named(server.address, "bob");
    let code = field(&bob.ask("join#mode=tactics")[0], 1);
    let mut eye = Wire::named(server.address, "eye");
    eye.ask(&format!("watch#{code}"));
    drop(bob);
    eye.until("away#bob");
    let relay = Relay::to(server.address);
    let terminal =
        Terminal::open(home.path(), &format!("play {} --name ann --quick", relay.address));
    terminal.shows("Players 1/");
    let _bob = Wire::named(server.address, "bob");
    terminal.shows(&format!("room {code}"));
    relay.interrupt(&terminal);
    assert!(terminal.shows("Players 2/").contains(&format!("room {code}")));
}

#[test]
fn ctrl_c_and_sigterm_restore_the_terminal_and_keep_the_seat() {
    let home = tempdir().unwrap();
    for by_signal in [false, true, false] {
        let mut terminal = Terminal::open(home.path(), NO_CLOCK);
        terminal.shows("YOUR TURN");
        assert!(terminal.shows("casual game").contains("casual game 1") && !terminal.is_restored());
        if by_signal {
            signal(terminal.child.process_id().unwrap(), "TERM")
        } else {
            terminal.press("\x03")
        }
        assert_eq!(terminal.exit_code(), 0);
        eventually("the terminal", || terminal.is_restored().then_some(()));
    }
}

#[test]
fn client_exits_when_its_terminal_closes_even_without_a_signal() {
    for controlling in [true, false] {
        let home = tempdir().unwrap();
        let mut terminal = Terminal::open_with(home.path(), NO_CLOCK, |command| {
            command.set_controlling_tty(controlling)
        });
        terminal.shows("YOUR TURN");
        terminal.close();
        assert!(terminal.exit_code() <= 1);
        assert_eq!(terminal.child.wait().unwrap().signal(), None, "it was killed, or it aborted");
    }
}

#[test]
fn second_terminal_is_offered_another_name_and_shares_the_first_ones_server() {
    let home = tempdir().unwrap();
    let mut first = Terminal::open(home.path(), NO_CLOCK);
    first.shows("YOUR TURN");
    let mut second = Terminal::open(home.path(), "");
    second.shows("already playing in another terminal");
    second.press("\r");
    second.shows("Player2 you");
    first.press("q");
    first.shows("Your server stops");
    first.press("y");
    second.shows("reconnecting");
    first.exit_code();
    let _again = Terminal::open(home.path(), NO_CLOCK);
    second.hides("reconnecting");
}

#[test]
fn small_window_says_so_and_no_color_is_honoured() {
    let home = tempdir().unwrap();
    let mut terminal =
        Terminal::open_with(home.path(), NO_CLOCK, |command| command.env("NO_COLOR", "1"));
    terminal.shows("q quit");
    let screen = terminal.screen();
    let cells: Vec<_> = (0..24)
        .flat_map(|row| (0..80).map(move |column| (row, column)))
        .map(|(row, column)| screen.cell(row, column).unwrap())
        .collect();
    assert!(
        cells.iter().all(|cell| cell.fgcolor() == vt100::Color::Default)
            && cells.iter().any(|cell| cell.inverse())
    );
    terminal.resize(60, 20);
    terminal.shows("too small");
    terminal.resize(100, 30);
    terminal.shows("YOUR TURN");
    terminal.resize(79, 24);
    terminal.shows("too small");
    terminal.press("q");
    assert_eq!(terminal.exit_code(), 0);
}

#[test]
fn screen_comes_back_after_ctrl_z_and_after_sigstop() {
    let home = tempdir().unwrap();
    let mut shell = Terminal::open_with(home.path(), "", |command| {
        *command.get_argv_mut() = ["bash", "--norc", "-i"].map(Into::into).into();
        command.env("PATH", std::env::var("PATH").unwrap());
    });
    shell.press(&format!(
        "sh -c 'echo $$ >{}/pid; exec {BINARY} {NO_CLOCK}'\r",
        home.path().display()
    ));
    for by_key in [true, false] {
        shell.shows("YOUR TURN");
        if by_key {
            shell.press("\x1a");
        } else {
            signal(
                std::fs::read_to_string(home.path().join("pid")).unwrap().trim().parse().unwrap(),
                "STOP",
            );
        }
        shell.shows("Stopped");
        assert_eq!(shell.screen().alternate_screen(), !by_key);
        shell.press("printf '\\033[2J'; fg\r");
        shell.hides("Stopped");
        shell.shows("YOUR TURN");
        shell.press("?");
        shell.shows("How to play");
        shell.press("x");
    }
    shell.press("\x03");
    shell.hides("YOUR TURN");
}
