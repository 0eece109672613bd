//! Where a server keeps its games, and the threads that read them.

use std::time::{Instant, SystemTime};

use log::info;

use super::query_worker::QueryWorker;
use super::{Control, ServeError, ServerSettings};
use crate::game::Randomness;
use crate::hub::Hub;
use crate::records::{Change, ClusterNews, Commit};
use crate::store::{ClusterMember, MemberSettings, Store, StoreError};

pub struct Storage {
    // Before the store, because their readers must close first.
    pub query_worker: QueryWorker,
    pub slow_query_worker: QueryWorker,
    backend: Backend,
}

enum Backend {
    Folder(Box<Store>),
    Cluster(ClusterMember),
}

impl Storage {
    /// With a hub that has what was stored.
    pub fn open(settings: &ServerSettings, control: &Control) -> Result<(Self, Hub), ServeError> {
        let (backend, recovered, readers) = match settings.cluster.clone() {
            None => {
                let (store, recovered) = Store::open(&settings.data, &settings.show_upgrade)?;
                let games = recovered.rooms.iter().flat_map(|room| &room.game);
                info!(
                    "data in {}, rooms: {}, running games recovered: {}",
                    settings.data.display(),
                    recovered.rooms.len(),
                    games.filter(|game| !game.is_over()).count()
                );
                let readers = [store.reader()?, store.reader()?];
                (Backend::Folder(Box::new(store)), recovered, readers)
            }
            Some((database, name)) => {
                let (max_rooms, keep_games_for) = (settings.hub.max_rooms, settings.keep_games_for);
                let joining = MemberSettings {
                    database: database.clone(),
                    name: name.clone(),
                    max_rooms,
                    keep_games_for,
                };
                let waker = control.clone();
                let (member, recovered) = ClusterMember::join(joining, move || waker.wake())?;
                info!("server {name} uses {database}");
                (Backend::Cluster(member), recovered, [database.reader()?, database.reader()?])
            }
        };
        let mut hub =
            Hub::new(settings.hub.clone(), Randomness::from_os(), recovered, Instant::now());
        if settings.cluster.is_some() {
            hub.join_cluster();
        }
        let [reader, slow_reader] = readers;
        let query_worker = QueryWorker::start("queries", reader, control.clone())?;
        let slow_query_worker = QueryWorker::start("reviews", slow_reader, control.clone())?;
        Ok((Self { query_worker, slow_query_worker, backend }, hub))
    }

    pub fn folder(&self) -> Option<&Store> {
        if let Backend::Folder(store) = &self.backend { Some(store) } else { None }
    }

    #[inline]
    pub fn commit(&mut self, changes: &mut Vec<Change>) -> Result<Commit, StoreError> {
        match &mut self.backend {
            Backend::Folder(store) => store.commit(changes, SystemTime::now),
            Backend::Cluster(member) => member.commit(changes),
        }
    }

    /// How many players have been reported, unless that cannot be read.
    pub fn open_reports(&self) -> Option<i64> {
        match &self.backend {
            Backend::Folder(store) => store.open_reports().ok(),
            Backend::Cluster(member) => Some(member.open_reports()),
        }
    }

    /// Fails once another server has this one's rooms.
    pub fn check_lease(&self) -> Result<(), StoreError> {
        if let Backend::Cluster(member) = &self.backend { member.check_lease() } else { Ok(()) }
    }

    pub fn deliver_news(&mut self, hub: &mut Hub) {
        let Backend::Cluster(member) = &self.backend else { return };
        for news in member.news() {
            if matches!(news, ClusterNews::Peers(_)) {
                member.publish(hub.load());
            }
            hub.hear(news);
        }
    }

    pub fn close(self) -> Result<(), StoreError> {
        drop((self.query_worker, self.slow_query_worker));
        match self.backend {
            Backend::Folder(store) => store.close()?,
            Backend::Cluster(member) => member.leave(),
        }
        Ok(())
    }
}
