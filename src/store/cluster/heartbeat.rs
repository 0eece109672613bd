//! The thread that shows that a server is alive, and sees what the others are doing.

use std::thread;
use std::time::Instant;

use super::lease::{BEAT_EVERY, LeaseWatch};
use super::membership::{Chore, CommitJob, Membership};
use super::{orders, quick_matches};
use crate::records::{ClusterNews, OrderId, Peers, ServerLoad};
use crate::room::ServerName;
use crate::store::error::DbError;
use crate::store::sql::{Db, Row, params};

const BEAT: &str = "UPDATE heartbeats SET beat = beat + 1, load = coalesce(?2, load) WHERE epoch = ?1
    RETURNING (SELECT last_order FROM lootrace),
        EXISTS (SELECT FROM parcels WHERE coalesce(claimer, ?1) = ?1 AND NOT is_damaged),
        EXISTS (SELECT FROM queue WHERE NOT is_damaged),
        (SELECT epoch FROM quick_matches WHERE mode = 0), (SELECT epoch FROM quick_matches WHERE mode = 1)";
const SERVERS: &str =
    "SELECT epoch, beat, name, load FROM servers JOIN heartbeats USING (epoch) ORDER BY name";

struct ServerRow {
    epoch: i64,
    count: i64,
    name: ServerName,
    load: ServerLoad,
}

pub fn run(membership: &Membership, db: &dyn Db) {
    let (mut watch, mut is_failing) = (LeaseWatch::default(), false);
    while !membership.has_ended() {
        let result = beat(membership, db, &mut watch);
        if let Err(error) = &result {
            watch = LeaseWatch::default();
            if !is_failing {
                log::warn!("cannot reach {}: {error}", membership.settings.database);
                membership.tell(ClusterNews::Unreachable);
            }
        }
        is_failing = result.is_err();
        thread::sleep(BEAT_EVERY);
    }
}

fn beat(membership: &Membership, db: &dyn Db, watch: &mut LeaseWatch) -> Result<(), DbError> {
    let (me, load) =
        (membership.epoch, membership.load.lock().ok().and_then(|mut load| load.take()));
    let read = |row: &Row| {
        Ok((row.get(0)?, row.get(1)?, row.get::<bool>(2)?, [row.get::<i64>(3)?, row.get(4)?]))
    };
    let beaten = db.row(BEAT, params![me, load.as_ref().map(orders::to_json)], read)?;
    let Some((last_order, has_parcels, has_games, mut takers)) = beaten else {
        membership.end();
        return Ok(());
    };
    membership.commits.send(CommitJob::FetchOrders(OrderId(last_order))).ok();
    if has_parcels {
        membership.commits.send(CommitJob::ClaimParcel).ok();
    }
    let servers = db.rows(SERVERS, &[], read_server)?;
    let beats = servers.iter().map(|server| (server.epoch, server.count));
    let lost = watch.look(beats, Instant::now()).into_iter().map(Chore::TakeOver);
    lost.chain(has_games.then_some(Chore::Settle))
        .for_each(|chore| _ = membership.chores.try_send(chore));

    let loads: Vec<_> = servers.iter().map(|server| (server.epoch, &server.load)).collect();
    for (mode, taker) in takers.iter_mut().enumerate() {
        let may_pass_on = *taker == me || loads.iter().all(|(epoch, _)| epoch != taker);
        if let Some(next) = quick_matches::next_taker(*taker, mode, &loads).filter(|_| may_pass_on)
        {
            let sql = "UPDATE quick_matches SET epoch = CASE epoch WHEN ?2 THEN ?3 ELSE epoch END WHERE mode = ?1 RETURNING epoch";
            *taker = db.value(sql, params![mode as i64, *taker, next])?;
        }
    }
    let others = || servers.iter().filter(|server| server.epoch != me);
    let name_of = |epoch: i64| {
        others().find(|server| server.epoch == epoch).map(|server| server.name.clone())
    };
    membership.tell(ClusterNews::Peers(Peers {
        public_rooms: others().flat_map(|server| server.load.public_rooms.clone()).collect(),
        quick_matches: takers.map(name_of),
    }));
    Ok(())
}

fn read_server(row: &Row) -> Result<ServerRow, DbError> {
    Ok(ServerRow {
        epoch: row.get(0)?,
        count: row.get(1)?,
        name: row.get::<String>(2)?.parse().map_err(DbError::damage)?,
        // A server that has just started has none.
        load: orders::from_json(row, 3).unwrap_or_default(),
    })
}
