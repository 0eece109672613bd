//! The full screen's I/O: taking over the terminal, the loop, and giving the terminal back.

use std::io::{self, BufWriter};
use std::sync::mpsc::{RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use ratatui::crossterm::style::Print;
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, SetTitle, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::style::Color;

use super::input_queue::{Input, InputQueue};
use super::state::{App, KeyPress};
use super::{Preferences, ServerInfo, draw};
use crate::client::{ClientError, Session, SessionHandle, Update};
use crate::game::Game;
use crate::language::{Language, tr};
use crate::protocol::Command;

/// How long quitting waits for the server to take the resignation.
const GOODBYE_WITHIN: Duration = Duration::from_secs(1);
const SAVE_TITLE: &str = "\x1b[22;0t";
const RESTORE_TITLE: &str = "\x1b[23;0t";
const BELL: &str = "\x07";
const INPUTS_PER_DRAW: usize = 512;
/// A whole frame leaves in one write, so it does not flicker.
const FRAME_BYTES: usize = 64 << 10;

pub fn play(
    session: Session,
    server_info: ServerInfo,
    preferences: Preferences,
) -> Result<(), ClientError> {
    let input_queue = InputQueue::new()?;
    let handle = input_queue.attach(session)?;
    show(App::new(server_info, preferences), &input_queue, Some(handle))
}

pub fn replay(game: Game, language: Language) -> Result<(), ClientError> {
    show(App::replaying(game, language, Instant::now()), &InputQueue::new()?, None)
}

fn show(
    mut app: App,
    input_queue: &InputQueue<Event>,
    handle: Option<SessionHandle>,
) -> Result<(), ClientError> {
    let _takeover = TerminalGuard::begin()?;
    let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
    // Never dropped: its destructor panics if the terminal has gone, and the guard does its job.
    let mut terminal = std::mem::ManuallyDrop::new(Terminal::new(backend)?);
    listen_to_user(&input_queue.sender);
    let colourless = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let redraw_all = |terminal: &mut Terminal<_>| terminal.resize(terminal.size()?.into());
    let mut was_my_turn = None;
    while !app.has_quit() {
        if app.take_suspend() {
            #[cfg(unix)]
            suspend()?;
            redraw_all(&mut terminal)?;
        }
        let now = Instant::now();
        app.advance(now);
        terminal.draw(|frame| {
            app.window_fits = draw::fits(frame.area());
            draw::app(frame, &app, now);
            if colourless {
                frame
                    .buffer_mut()
                    .content
                    .iter_mut()
                    .for_each(|cell| (cell.fg, cell.bg) = (Color::Reset, Color::Reset));
            }
        })?;
        if was_my_turn.replace(app.view.is_my_turn()) != Some(app.view.is_my_turn()) {
            announce_turn(&app)?;
        }
        if let Some(text) = app.take_text_to_copy() {
            execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?;
        }
        send_commands(&mut app, handle.as_ref());
        let first = match app.deadline(now) {
            Some(deadline) => input_queue
                .receiver
                .recv_timeout(deadline.saturating_duration_since(Instant::now())),
            None => input_queue.receiver.recv().map_err(RecvTimeoutError::from),
        };
        for input in first.into_iter().chain(input_queue.receiver.try_iter()).take(INPUTS_PER_DRAW)
        {
            match input {
                Input::Server(Update::Ended(outcome)) => return outcome,
                Input::Server(update) => app.hear(update, Instant::now()),
                Input::User(Event::Paste(text)) => app.paste(&text),
                Input::User(Event::Key(pressed)) => match KeyPress::of(pressed) {
                    Some(KeyPress::Interrupt) => return Ok(()),
                    Some(key) => app.press(key, Instant::now()),
                    None => {}
                },
                Input::User(_) => {}
                Input::Continued => {
                    // The shell has put the terminal back in its own mode, behind our back.
                    disable_raw_mode()?;
                    take_terminal()?;
                    redraw_all(&mut terminal)?;
                }
                Input::Exit => return Ok(()),
            }
            // Before the next draw, because a claim is a race.
            send_commands(&mut app, handle.as_ref());
        }
    }
    if let Some(handle) = handle.filter(|_| app.gives_up_seat()) {
        handle.send(Command::Quit);
        drop(handle);
        let until = Instant::now() + GOODBYE_WITHIN;
        let mut inputs = std::iter::from_fn(|| {
            input_queue.receiver.recv_timeout(until.checked_duration_since(Instant::now())?).ok()
        });
        inputs.any(|input| matches!(input, Input::Server(Update::Ended(_))));
    }
    Ok(())
}

/// For a player who is looking at another window. Against bots alone nobody is kept waiting.
fn announce_turn(app: &App) -> io::Result<()> {
    let turn =
        app.view.is_my_turn().then(|| tr!(app.preferences.language, "title-your-turn") + " ");
    let title = turn.unwrap_or_default() + "lootrace";
    let bell = if app.view.is_my_turn() && app.view.has_company() { BELL } else { "" };
    execute!(io::stdout(), SetTitle(title), Print(bell))
}

fn send_commands(app: &mut App, handle: Option<&SessionHandle>) {
    if let Some(handle) = handle {
        app.take_commands().into_iter().for_each(|command| handle.send(command));
    }
}

fn listen_to_user(sender: &SyncSender<Input<Event>>) {
    let keys = sender.clone();
    thread::spawn(move || {
        let events = std::iter::from_fn(|| event::read().ok()).map(Input::User);
        events.chain([Input::Exit]).try_for_each(|input| keys.send(input).ok())
    });
    #[cfg(unix)]
    {
        let hang_up = sender.clone();
        thread::spawn(move || wait_for_hang_up().map(|()| drop(hang_up.send(Input::Exit))));
    }
}

/// Reading keys from a closed terminal never returns, and no signal need come, so watch for it.
#[cfg(unix)]
fn wait_for_hang_up() -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use mio::{Events, Interest, Poll, Token, unix::SourceFd};

    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(1));
    poll.registry().register(
        &mut SourceFd(&io::stdout().as_raw_fd()),
        Token(0),
        Interest::READABLE,
    )?;
    while !events.iter().any(|event| event.is_read_closed() || event.is_error()) {
        crate::os::poll(&mut poll, &mut events, None)?;
    }
    Ok(())
}

/// Gives the terminal back when it is dropped, and before a panic is printed.
struct TerminalGuard;

impl TerminalGuard {
    fn begin() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_terminal_back();
            report_panic(panic);
        }));
        let guard = Self;
        take_terminal()?;
        Ok(guard)
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        give_terminal_back();
    }
}

fn take_terminal() -> io::Result<()> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Print(SAVE_TITLE))?;
    // Without it, pasted text would be taken for key presses. Old consoles lack it.
    execute!(io::stdout(), EnableBracketedPaste).ok();
    Ok(())
}

/// These steps fail only if the terminal has gone.
fn give_terminal_back() {
    disable_raw_mode().ok();
    execute!(io::stdout(), DisableBracketedPaste).ok();
    execute!(io::stdout(), Print(RESTORE_TITLE), LeaveAlternateScreen, cursor::Show).ok();
}

/// Does what Ctrl-Z does outside raw mode, and returns when the shell lets the job go on.
#[cfg(unix)]
fn suspend() -> io::Result<()> {
    give_terminal_back();
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    take_terminal()
}
