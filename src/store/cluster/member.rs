//! One server's place in the cluster, as its loop sees it. Three threads do the talking, so the loop
//! never waits: one commits, one sends heartbeats, and one does the chores that any server may do.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::committer::Committer;
use super::membership::{CommitJob, MemberSettings, Membership};
use super::{PATIENT, chores, heartbeat, lease};
use crate::records::{Change, ClusterNews, Commit, Recovered, ServerLoad};
use crate::store::error::{StoreError, WithPath};

const COMMIT_WITHIN: Duration = Duration::from_secs(3);
const BEAT_WITHIN: Duration = Duration::from_secs(2);
/// After that, the others take the rooms over as from a server that was killed.
const LEAVE_WITHIN: Duration = Duration::from_secs(3);

pub struct ClusterMember {
    membership: Arc<Membership>,
    news: Receiver<ClusterNews>,
}

impl ClusterMember {
    /// Takes a lease. The server starts with no rooms, and `wake` is called whenever there is news.
    pub fn join(
        settings: MemberSettings,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<(Self, Recovered), StoreError> {
        let (database, label) = (settings.database.clone(), &settings.database.label.clone());
        let db = database.connection(PATIENT);
        database.create_if_empty(&*db)?;
        let taken = lease::take(&*db, &settings.name).with_path(label)?;
        let (epoch, last_order, recovered) =
            taken.ok_or_else(|| StoreError::NameHeld(settings.name.clone()))?;
        let ((commits, jobs), (tell, news)) = (mpsc::channel(), mpsc::channel());
        let (chores, chores_due) = mpsc::sync_channel(8);
        let membership = Arc::new(Membership {
            settings,
            epoch,
            load: Mutex::default(),
            open_reports: 0.into(),
            commits,
            chores,
            news: tell,
            is_committing: false.into(),
            has_ended: false.into(),
            wake: Box::new(wake),
        });
        let member = Self { membership: membership.clone(), news };
        let mut committer =
            Committer::new(membership.clone(), database.connection(COMMIT_WITHIN), last_order);
        committer.top_up().with_path(label)?;
        let (beating, beats) = (membership.clone(), database.connection(BEAT_WITHIN));
        let spawn = |name: &str, work: Box<dyn FnOnce() + Send>| {
            thread::Builder::new().name(name.into()).spawn(work).with_path(label)
        };
        spawn("commits", Box::new(move || committer.run(&jobs)))?;
        spawn("heartbeats", Box::new(move || heartbeat::run(&beating, &*beats)))?;
        spawn("chores", Box::new(move || chores::run(&membership, &*db, &chores_due)))?;
        Ok((member, recovered))
    }

    /// Takes `changes` away to store them. It is to be called again until they are.
    pub fn commit(&self, changes: &mut Vec<Change>) -> Result<Commit, StoreError> {
        self.check_lease()?;
        if self.membership.is_committing.load(SeqCst) {
            return Ok(Commit::Locked);
        }
        if changes.is_empty() {
            return Ok(Commit::Stored);
        }
        self.membership.is_committing.store(true, SeqCst);
        let taken = std::mem::replace(changes, Vec::with_capacity(changes.len()));
        self.membership.commits.send(CommitJob::Store(taken)).ok();
        Ok(Commit::Locked)
    }

    pub fn check_lease(&self) -> Result<(), StoreError> {
        if self.membership.has_ended() { Err(StoreError::LeaseLost) } else { Ok(()) }
    }

    pub fn news(&self) -> impl Iterator<Item = ClusterNews> {
        self.news.try_iter()
    }

    pub fn open_reports(&self) -> i64 {
        self.membership.open_reports.load(SeqCst)
    }

    /// The next heartbeat carries it.
    pub fn publish(&self, load: ServerLoad) {
        if let Ok(mut published) = self.membership.load.lock() {
            *published = Some(load);
        }
    }

    /// Hands the rooms to the other servers, or leaves them for the next to start.
    pub fn leave(&self) {
        let (done, left) = mpsc::channel();
        self.membership.commits.send(CommitJob::Leave(done)).ok();
        match left.recv_timeout(LEAVE_WITHIN) {
            Ok(rooms) => log::info!("rooms handed over: {rooms}"),
            Err(_) => log::warn!(
                "the rooms could not be handed over, so they are taken over when the lease ends"
            ),
        }
    }
}

impl Drop for ClusterMember {
    fn drop(&mut self) {
        self.membership.end();
    }
}
