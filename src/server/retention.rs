//! Deleting old games: at the start, and then once a day.

use std::io;
use std::thread;
use std::time::{Duration, SystemTime};

use super::admin_queue::AdminHandle;
use crate::hub::DAY;
use crate::moderation::{AdminRequest, Moderation};
use crate::store::since_epoch;

pub fn start(keep_for: Duration, admin: AdminHandle) -> io::Result<()> {
    let prune_daily = move || -> io::Result<()> {
        loop {
            let before = since_epoch(SystemTime::now()).saturating_sub(keep_for).as_secs() as i64;
            admin.ask(&AdminRequest::Moderate(Moderation::Prune(before)))?;
            thread::sleep(DAY);
        }
    };
    thread::Builder::new().name("retention".into()).spawn(prune_daily).map(drop)
}
