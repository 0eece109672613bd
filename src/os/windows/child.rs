//! A program behind pipes on Windows, in a job that never outlives this process. Such pipes cannot
//! be polled, so each has a thread.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};

use super::tail;

pub use JobChild as Piped;

/// Keeps Ctrl-C from the program, which would otherwise forfeit the game that it is in.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const MAX_UNREAD_QUESTIONS: usize = 64;
const LAST_WORDS_WITHIN: Duration = Duration::from_secs(1);

pub struct JobChild {
    _job: Job,
    child: Child,
    stdin: SyncSender<Vec<u8>>,
    stdout: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    /// Carries nothing, and is disconnected when standard error ends.
    stderr_end: Receiver<()>,
}

impl JobChild {
    pub fn start(command: &str) -> io::Result<Self> {
        let job = new_job()?;
        // With /S, cmd takes off the outer quotes and leaves the rest alone.
        let mut child = Command::new("cmd")
            .raw_arg(format!("/D /S /C \"{command}\""))
            .creation_flags(CREATE_NEW_PROCESS_GROUP)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        // Whatever it starts before this is left to `Orphans`.
        job.assign_process(child.as_raw_handle() as isize).inspect_err(|_| drop(child.kill()))?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut input), Some(output), Some(errors)) = pipes else {
            unreachable!("all three are piped")
        };

        let (stdin, questions) = mpsc::sync_channel::<Vec<u8>>(MAX_UNREAD_QUESTIONS);
        let write = move || questions.iter().try_for_each(|question| input.write_all(&question));
        thread::Builder::new().spawn(write)?;

        let (answers, stdout) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || chunks(output).try_for_each(|it| answers.send(it)))?;

        let (stderr_tail, (open, stderr_end)) = (Arc::default(), mpsc::channel());
        let kept = Arc::clone(&stderr_tail);
        thread::Builder::new().spawn(move || {
            for chunk in chunks(errors) {
                let mut kept = locked(&kept);
                kept.extend(chunk);
                tail::trim(&mut kept);
            }
            drop(open);
        })?;
        let unread = VecDeque::new();
        Ok(Self { _job: job, child, stdin, stdout, unread, stderr_tail, stderr_end })
    }

    /// False if its input is full. If that is closed, the program's output will tell more.
    pub fn send(&mut self, bytes: &[u8]) -> bool {
        !matches!(self.stdin.try_send(bytes.into()), Err(TrySendError::Full(_)))
    }

    /// `None` if nothing came in time, and 0 at the end of its output.
    pub fn read(&mut self, buffer: &mut [u8], timeout: Duration) -> Option<usize> {
        if self.unread.is_empty() {
            self.unread = match self.stdout.recv_timeout(timeout) {
                Err(RecvTimeoutError::Timeout) => return None,
                chunk => chunk.unwrap_or_default().into(),
            };
        }
        self.unread.read(buffer).ok()
    }

    pub fn take_stderr(&mut self) -> Vec<u8> {
        std::mem::take(&mut locked(&self.stderr_tail))
    }

    /// Why the output has ended. The shell holds that open until it exits, so the wait is short.
    pub fn ending(&mut self) -> Option<ExitStatus> {
        self.stderr_end.recv_timeout(LAST_WORDS_WITHIN).ok();
        self.child.wait().ok()
    }
}

/// Closing it kills its processes and all that they have started.
pub fn new_job() -> io::Result<Job> {
    Ok(Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?)
}

fn chunks(mut pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut buffer = [0; 4096];
    std::iter::from_fn(move || {
        let length = pipe.read(&mut buffer).ok().filter(|&length| length > 0)?;
        Some(buffer[..length].to_vec())
    })
}

fn locked(tail: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    tail.lock().unwrap_or_else(PoisonError::into_inner)
}
