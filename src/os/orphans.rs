//! Ending the processes that a program has started outside its process group.

/// While this lives, orphaned descendants become this process's children. Dropping it kills every
/// child. Only Linux can do this. On Windows they are killed when this process ends.
pub struct Orphans(());

impl Orphans {
    pub fn adopt() -> Self {
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid())).ok();
        // The job is never closed, since that would kill this process too.
        #[cfg(windows)]
        if let Ok(job) = super::child::new_job() {
            job.assign_current_process().ok();
            job.into_handle();
        }
        Self(())
    }
}

#[cfg(target_os = "linux")]
impl Drop for Orphans {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

        // The main thread is the one that adopts. Each death can bring it more orphans.
        let list = format!("/proc/self/task/{}/children", std::process::id());
        let first_child = || {
            let children = std::fs::read_to_string(&list).ok()?;
            Pid::from_raw(children.split_whitespace().next()?.parse().ok()?)
        };
        while let Some(child) = first_child()
            && kill_process(child, Signal::KILL).is_ok()
        {
            waitpid(Some(child), WaitOptions::empty()).ok();
        }
    }
}
