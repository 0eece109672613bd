//! A user's program that answers in lines, and that never outlives this process.

use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

use super::{NoLine, signals};

const MAX_ANSWER_BYTES: usize = 1024;
/// How much of the end of standard error is kept.
const KEPT_STDERR_BYTES: usize = 4096;
/// What a pipe holds on Linux.
const PIPE_BYTES: u64 = 64 << 10;
const CHECK_FOR_STOP_EVERY: Duration = Duration::from_millis(50);

pub struct LineProcess {
    group: ProcessGroup,
    child: Child,
    stdin: ChildStdin,
    stdout: ChildStdout,
    stderr: ChildStderr,
    stderr_is_open: bool,
    stderr_tail: Vec<u8>,
}

/// Its leader kills it when its input closes, which happens however this process ends.
struct ProcessGroup {
    leader: Child,
}

impl LineProcess {
    /// Has the shell run `command`.
    pub fn start(command: &str) -> io::Result<Self> {
        let leader = shell("read _; kill -9 0").process_group(0).spawn()?;
        let group = ProcessGroup { leader };
        let mut child = shell(command)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(group.id().as_raw_pid())
            .spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three are piped")
        };
        ioctl_fionbio(&stdin, true)?;
        ioctl_fionbio(&stderr, true)?;
        Ok(Self { group, child, stdin, stdout, stderr, stderr_is_open: true, stderr_tail: vec![] })
    }

    /// Sends `question`, and waits for one line that is not blank.
    pub fn ask(&mut self, question: &[u8], patience: Duration) -> Result<String, NoLine> {
        let deadline = Instant::now() + patience;
        // If the pipe is closed, the program's output will tell more.
        if self.stdin.write_all(question).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
        {
            return Err(NoLine::NotReading);
        }
        let (mut heard, mut length) = ([0; MAX_ANSWER_BYTES], 0);
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            if self.wait_for_output(left.min(CHECK_FOR_STOP_EVERY)) {
                match self.stdout.read(&mut heard[length..]) {
                    Ok(0) | Err(_) => return Err(self.ending()),
                    Ok(read) => length += read,
                }
            }
            let text = String::from_utf8_lossy(&heard[..length]);
            match text.trim_start().split_once('\n') {
                _ if length == heard.len() => return Err(NoLine::TooMuch(text.into())),
                Some((line, rest)) if rest.trim().is_empty() => return Ok(line.trim().into()),
                Some(_) => return Err(NoLine::TooMuch(text.into())),
                None if signals::stop_was_asked() => return Err(NoLine::Interrupted),
                None if left.is_zero() => return Err(NoLine::Late(patience)),
                None => {}
            }
        }
    }

    /// The end of what it has written to standard error since the last call.
    pub fn take_stderr(&mut self) -> String {
        self.read_stderr();
        String::from_utf8_lossy(&std::mem::take(&mut self.stderr_tail)).into()
    }

    /// Whether standard output can be read. Standard error is emptied meanwhile.
    fn wait_for_output(&mut self, timeout: Duration) -> bool {
        let mut pipes =
            [PollFd::new(&self.stdout, PollFlags::IN), PollFd::new(&self.stderr, PollFlags::IN)];
        let open = if self.stderr_is_open { 2 } else { 1 };
        // A signal is just a wake-up without any output.
        poll(&mut pipes[..open], Timespec::try_from(timeout).ok().as_ref()).ok();
        let [has_output, has_stderr] = pipes.map(|pipe| !pipe.revents().is_empty());
        if has_stderr {
            self.read_stderr();
        }
        has_output
    }

    fn read_stderr(&mut self) {
        let read = self.stderr.by_ref().take(PIPE_BYTES).read_to_end(&mut self.stderr_tail);
        self.stderr_is_open = !matches!(read, Ok(0));
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(KEPT_STDERR_BYTES));
    }

    /// Why the output has ended. A process that is already exiting keeps its status when killed.
    fn ending(&mut self) -> NoLine {
        self.child.kill().ok();
        let status = self.child.wait().ok();
        NoLine::Ended(status.filter(|status| status.signal() != Some(Signal::KILL.as_raw())))
    }
}

impl Drop for LineProcess {
    /// The program itself is ended even if it has left its group.
    fn drop(&mut self) {
        self.group.kill();
        self.ending();
    }
}

impl ProcessGroup {
    fn id(&self) -> Pid {
        Pid::from_child(&self.leader)
    }

    fn kill(&self) {
        kill_process_group(self.id(), Signal::KILL).ok();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
        while waitpgid(self.id(), WaitOptions::empty()).is_ok() {}
    }
}

fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}
