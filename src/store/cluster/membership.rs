//! What a server's loop and its threads for the cluster share, and what they ask of each other.

use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::sync::mpsc::{Sender, SyncSender};
use std::time::Duration;

use super::ClusterDatabase;
use super::lease::Beat;
use crate::records::{Change, ClusterNews, OrderId, ServerLoad};
use crate::room::ServerName;

#[derive(Clone, Debug)]
pub struct MemberSettings {
    pub database: ClusterDatabase,
    pub name: ServerName,
    pub max_rooms: usize,
    pub keep_games_for: Option<Duration>,
}

pub enum CommitJob {
    Store(Vec<Change>),
    /// The highest order so far, which a heartbeat has seen.
    FetchOrders(OrderId),
    ClaimParcel,
    /// Says how many rooms were handed over.
    Leave(Sender<usize>),
}

pub enum Chore {
    Settle,
    TakeOver(Beat),
}

pub(super) struct Membership {
    pub settings: MemberSettings,
    pub epoch: i64,
    pub load: Mutex<Option<ServerLoad>>,
    /// As the chores last counted them.
    pub open_reports: AtomicI64,
    pub commits: Sender<CommitJob>,
    /// It holds few, since each heartbeat sends again what is still to be done.
    pub chores: SyncSender<Chore>,
    pub news: Sender<ClusterNews>,
    pub is_committing: AtomicBool,
    /// The lease is lost or given up, so the threads end.
    pub has_ended: AtomicBool,
    pub wake: Box<dyn Fn() + Send + Sync>,
}

impl Membership {
    pub fn tell(&self, news: ClusterNews) {
        self.news.send(news).ok();
        (self.wake)();
    }

    pub fn finish_commit(&self, located: Vec<Option<ServerName>>) {
        if !located.is_empty() {
            self.news.send(ClusterNews::Located(located)).ok();
        }
        self.is_committing.store(false, SeqCst);
        (self.wake)();
    }

    pub fn end(&self) {
        self.has_ended.store(true, SeqCst);
        (self.wake)();
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended.load(SeqCst)
    }
}
