//! Deleting what has grown too old: games at the start and then once a day, and reports each hour.

use std::io;
use std::thread;
use std::time::{Duration, SystemTime};

use super::admin_queue::AdminHandle;
use crate::moderation::{AdminRequest, Moderation};
use crate::store::since_epoch;

const HOUR: Duration = Duration::from_secs(60 * 60);

pub fn start(keep_games_for: Option<Duration>, admin: AdminHandle) -> io::Result<()> {
    let delete_old = move || -> io::Result<()> {
        loop {
            if let Some(keep_for) = keep_games_for {
                let before = since_epoch(SystemTime::now()).saturating_sub(keep_for);
                admin.ask(&AdminRequest::Moderate(Moderation::Prune(before.as_secs() as i64)))?;
            }
            for _ in 0..24 {
                thread::sleep(HOUR);
                admin.ask(&AdminRequest::Moderate(Moderation::ExpireReports))?;
            }
        }
    };
    thread::Builder::new().name("retention".into()).spawn(delete_old).map(drop)
}
