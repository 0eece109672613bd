//! A program behind pipes on Unix, in a process group that never outlives this process.

use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

use super::tail;

pub use GroupedChild as Piped;

/// What a pipe holds on Linux.
const PIPE_BYTES: u64 = 64 << 10;

pub struct GroupedChild {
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

impl GroupedChild {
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

    /// False if its input is full. If that is closed, the program's output will tell more.
    pub fn send(&mut self, bytes: &[u8]) -> bool {
        !self.stdin.write_all(bytes).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }

    /// `None` if nothing came in time, and 0 at the end of its output.
    pub fn read(&mut self, buffer: &mut [u8], timeout: Duration) -> Option<usize> {
        self.wait_for_output(timeout).then(|| self.stdout.read(buffer).unwrap_or(0))
    }

    pub fn take_stderr(&mut self) -> Vec<u8> {
        self.read_stderr();
        std::mem::take(&mut self.stderr_tail)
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
        tail::trim(&mut self.stderr_tail);
    }

    /// Why the output has ended. A process that is already exiting keeps its status when killed.
    pub fn ending(&mut self) -> Option<ExitStatus> {
        self.child.kill().ok();
        self.child.wait().ok().filter(|status| status.signal() != Some(Signal::KILL.as_raw()))
    }
}

impl Drop for GroupedChild {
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
