//! The `admin` command's way to all servers. It stores its part first, so it needs none of them.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use super::{ClusterDatabase, PATIENT, homes, lock_records, orders, parcels, queue};
use crate::moderation::{AdminReply, AdminRequest, Moderation};
use crate::records::OrderId;
use crate::store::error::{DbError, StoreError, WithPath};
use crate::store::moderate;
use crate::store::sql::{Db, Row};
use crate::store::tables::games;

const ANSWER_WITHIN: Duration = Duration::from_secs(2);
const LOOK_EVERY: Duration = Duration::from_millis(20);

pub struct Operator {
    db: Box<dyn Db>,
    label: PathBuf,
}

/// Each server's name, and its answer if it gave one in time.
pub type ServerAnswers = Vec<(String, Option<AdminReply>)>;

impl ClusterDatabase {
    pub fn operator(&self) -> Operator {
        Operator { db: self.connection(PATIENT), label: self.label.clone() }
    }
}

impl Operator {
    pub fn ask(&self, request: &AdminRequest) -> Result<ServerAnswers, StoreError> {
        self.carry_out(request).with_path(&self.label)
    }

    fn carry_out(&self, request: &AdminRequest) -> Result<ServerAnswers, DbError> {
        let db = &*self.db;
        if let AdminRequest::Moderate(Moderation::Prune(before)) = *request {
            while games::count_before(db, before, 1)? > 0 {
                games::prune_some(db, before)?;
            }
            return Ok(Vec::new());
        }
        let (order, servers) = db.transaction(|| {
            // No server joins meanwhile, so those that are listed are those that must hear it.
            lock_records(db)?;
            let order = orders::add(db, request)?;
            if let AdminRequest::Moderate(moderation) = request {
                store(db, moderation, order)?;
            }
            let read = |row: &Row| Ok((row.get(0)?, row.get(1)?));
            Ok((order, db.rows("SELECT epoch, name FROM servers ORDER BY name", &[], read)?))
        })?;
        // It is stored, so a failure from here on only leaves servers unheard.
        let answers = await_answers(db, order, servers);
        orders::delete_finished(db).ok();
        Ok(answers)
    }
}

fn store(db: &dyn Db, moderation: &Moderation, order: OrderId) -> Result<(), DbError> {
    queue::with_players(db, |players| moderate::apply(db, players, moderation, db.now()?))?;
    match *moderation {
        Moderation::Rekey(old, new) => {
            homes::rekey(db, old, new).and_then(|()| parcels::apply_orders(db, order))
        }
        Moderation::Forget(_) | Moderation::Erased(_) => parcels::apply_orders(db, order),
        _ => Ok(()),
    }
}

fn await_answers(db: &dyn Db, order: OrderId, servers: Vec<(i64, String)>) -> ServerAnswers {
    let (mut heard, until) = (std::collections::HashMap::new(), Instant::now() + ANSWER_WITHIN);
    while heard.len() < servers.len() && Instant::now() < until {
        thread::sleep(LOOK_EVERY);
        heard.extend(orders::take_answers(db, order).unwrap_or_default());
    }
    servers.into_iter().map(|(epoch, name)| (name, heard.remove(&epoch))).collect()
}
