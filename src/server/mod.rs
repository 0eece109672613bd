//! The one loop that owns every socket and, through the hub, every room.

mod clock;
mod control;
mod disk;
mod linger;
mod listener;
mod metrics;
mod metrics_http;
mod query_worker;
mod settings;
mod sockets;
mod token;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant, SystemTime};

pub use control::Control;
pub use listener::Service;
use log::{Level, error, info};
use mio::{Events, Poll, Waker};
pub use settings::{ServeError, ServerSettings, TlsSettings};

use self::clock::GameClock;
use self::disk::DiskSpace;
use self::listener::Listener;
use self::metrics::Metrics;
use self::metrics_http::{MetricsConnections, ServerStatus};
use self::query_worker::QueryWorker;
use self::sockets::Sockets;
use self::token::PollSource;
use crate::game::Randomness;
use crate::hub::{Hub, ThrottledLog};
use crate::os;
use crate::records::Commit;
use crate::room::GameRecord;
use crate::store::Store;

const EVENTS_PER_POLL: usize = 1024;
const ACCEPTS_PER_PASS: usize = 64;
const RETRY_COMMIT_AFTER: Duration = Duration::from_millis(20);
/// Leaves time to close the database within the two seconds that a shutdown may take.
const CLOSE_CLIENTS_WITHIN: Duration = Duration::from_millis(1200);

pub struct Server {
    poll: Poll,
    control: Control,
    listeners: Vec<Listener>,
    tls: Option<(TlsSettings, Arc<rustls::ServerConfig>)>,
    sockets: Sockets,
    hub: Hub,
    query_worker: QueryWorker,
    store: Store,
    clock: GameClock,
    disk: DiskSpace,
    metrics: Option<Metrics>,
    metrics_connections: MetricsConnections,
    warnings: ThrottledLog,
    connections: Arc<AtomicUsize>,
    /// In real time, not the games'.
    stop_by: Option<Instant>,
}

impl Server {
    /// Recovers the stored games and starts listening.
    pub fn bind(mut settings: ServerSettings, control: Control) -> Result<Self, ServeError> {
        let max_lingering = settings.share_out_files()?;
        let tls =
            settings.tls.take().map(|tls| tls.load().map(|config| (tls, config))).transpose()?;
        let (store, mut recovered) = Store::open(&settings.data, &settings.show_upgrade)?;
        if settings.solo {
            recovered.running.retain(GameRecord::is_solo);
            // The one person in a stored game may be someone else, who plays when a server is up.
            settings.hub.timing.abandon_after = None;
        }
        let poll = Poll::new()?;
        control.attach(Waker::new(poll.registry(), PollSource::Waker.into())?);
        let wanted = [
            (Service::Plain, Some(settings.listen)),
            (Service::Tls, tls.as_ref().map(|(tls, _)| tls.listen)),
            (Service::Metrics, settings.metrics),
        ];
        let mut listeners = Vec::new();
        for (service, address) in
            wanted.into_iter().filter_map(|(service, address)| Some((service, address?)))
        {
            let token = PollSource::Listener(listeners.len()).into();
            listeners.push(Listener::bind(service, address, poll.registry(), token)?);
        }
        store.publish_address(listeners[0].address)?;
        info!(
            "data in {}, running games recovered: {}",
            settings.data.display(),
            recovered.running.len()
        );
        let now = Instant::now();
        Ok(Self {
            query_worker: QueryWorker::start(store.reader()?, control.clone())?,
            clock: GameClock::default(),
            disk: DiskSpace::new(settings.min_free_bytes, now),
            hub: Hub::new(settings.hub, Randomness::from_os(), recovered, now),
            sockets: Sockets::new(max_lingering),
            metrics: settings.metrics.map(|_| Metrics::new()),
            metrics_connections: MetricsConnections::default(),
            warnings: ThrottledLog::new(Level::Warn),
            connections: Arc::default(),
            stop_by: None,
            poll,
            control,
            listeners,
            tls,
            store,
        })
    }

    /// The plain port.
    pub fn address(&self) -> SocketAddr {
        self.listeners[0].address
    }

    /// Every port; the plain one comes first.
    pub fn addresses(&self) -> impl Iterator<Item = (Service, SocketAddr)> {
        self.listeners.iter().map(|listener| (listener.service, listener.address))
    }

    pub fn control(&self) -> Control {
        self.control.clone()
    }

    /// How many clients it has, kept up to date as it runs.
    pub fn connections(&self) -> Arc<AtomicUsize> {
        self.connections.clone()
    }

    /// Serves until it is told to stop, or a commit fails.
    pub fn run(mut self) -> Result<(), ServeError> {
        let mut events = Events::with_capacity(EVENTS_PER_POLL);
        loop {
            self.pass(&events)?;
            if self.has_stopped() {
                drop(self.query_worker);
                return Ok(self.store.close()?);
            }
            let timeout = self.timeout();
            os::poll(&mut self.poll, &mut events, timeout)?;
        }
    }

    /// Nothing is written before the commit, so whatever a client is told survives a kill.
    fn pass(&mut self, events: &Events) -> Result<(), ServeError> {
        let now = self.clock.now();
        self.disk.check(&self.store, now);
        self.hub.set_disk_low(self.disk.is_low());
        events.iter().for_each(|event| self.note(event, now));
        if self.clock.is_paused() {
            self.accept(now);
        } else {
            self.sockets.read(&mut self.hub, now);
            self.accept(now);
            self.query_worker.deliver_results(&mut self.hub, now);
            self.hub.tick(now);
        }
        self.connections.store(self.hub.gauges().connections, Ordering::Relaxed);

        if self.commit()? == Commit::Locked {
            self.clock.pause();
            return Ok(());
        }
        self.clock.resume();
        self.hub.changes_stored();

        self.sockets.flush(&mut self.hub, self.poll.registry(), now);
        if self.hub.shed_slow_readers() {
            self.sockets.flush(&mut self.hub, self.poll.registry(), now);
        }
        self.query_worker.send_queries(&mut self.hub);
        self.sockets.lingering.expire(now);
        if let Some(metrics) = &self.metrics {
            self.metrics_connections.expire(now);
            metrics.time_pass(self.clock.now() - now);
        }
        if self.hub.shrink_if_due() {
            self.sockets.shrink();
            os::memory::give_back();
        }
        Ok(())
    }

    fn note(&mut self, event: &mio::event::Event, now: Instant) {
        match event.token().into() {
            PollSource::Client(id) => self.sockets.note(id, event, &mut self.hub),
            PollSource::Lingering(token) => self.sockets.lingering.discard_input(token),
            PollSource::Listener(index) => {
                if let Some(listener) = self.listeners.get_mut(index) {
                    listener.due.get_or_insert(now);
                }
            }
            PollSource::MetricsConnection(index) => {
                let Some(metrics) = &self.metrics else { return };
                let problem = self.clock.problem();
                let metrics = &|| metrics.render(&self.hub, &self.disk, problem.is_some());
                let status = ServerStatus { metrics, problem };
                self.metrics_connections.serve(index, event, self.poll.registry(), &status);
            }
            PollSource::Waker => self.apply_control(now),
        }
    }

    fn accept(&mut self, now: Instant) {
        let registry = self.poll.registry();
        for listener in &mut self.listeners {
            // Players wait in the backlog, but an operator must be able to ask why.
            if self.clock.is_paused() && listener.service != Service::Metrics {
                continue;
            }
            for _ in 0..ACCEPTS_PER_PASS {
                let accepted = listener.accept(now).inspect_err(|error| {
                    self.warnings.note(now, format_args!("cannot accept a connection: {error}"));
                });
                let Ok(Some((tcp, peer))) = accepted else { break };
                match (listener.service, &self.tls) {
                    (Service::Metrics, _) => self.metrics_connections.admit(tcp, registry, now),
                    (Service::Tls, Some((_, config))) => {
                        if let Ok(tls) = rustls::ServerConnection::new(config.clone()) {
                            self.sockets.admit(
                                (tcp, peer.ip()),
                                Some(tls.into()),
                                &mut self.hub,
                                registry,
                                now,
                            );
                        }
                    }
                    _ => self.sockets.admit((tcp, peer.ip()), None, &mut self.hub, registry, now),
                }
            }
        }
    }

    fn commit(&mut self) -> Result<Commit, ServeError> {
        let timed = self.metrics.as_ref().filter(|_| !self.hub.changes().is_empty());
        let timed = timed.map(|metrics| (metrics, Instant::now()));
        let commit = self.store.commit(self.hub.changes(), SystemTime::now);
        if let Some((metrics, began)) = timed {
            metrics.time_commit(began.elapsed());
        }
        commit.map_err(ServeError::Commit)
    }

    fn apply_control(&mut self, now: Instant) {
        if self.control.take_reload()
            && let Some((settings, config)) = &mut self.tls
        {
            match settings.load().map(|loaded| *config = loaded) {
                Ok(()) => info!("the certificate was reloaded"),
                Err(cause) => error!("the old certificate stays in use: {cause}"),
            }
        }
        if self.control.is_told_to_stop() && self.stop_by.is_none() {
            info!(
                "stopping, running games kept for the next start: {}",
                self.hub.gauges().playing_rooms
            );
            self.stop_by = Some(Instant::now() + CLOSE_CLIENTS_WITHIN);
            self.listeners.clear();
            self.hub.shut_down(now);
        }
    }

    fn has_stopped(&self) -> bool {
        self.stop_by.is_some_and(|stop_by| {
            let all_gone =
                self.hub.gauges().connections == 0 && self.sockets.lingering.deadline().is_none();
            all_gone || stop_by <= Instant::now()
        })
    }

    fn timeout(&self) -> Option<Duration> {
        if self.clock.is_paused() {
            return Some(RETRY_COMMIT_AFTER);
        }
        if self.sockets.has_work() {
            return Some(Duration::ZERO);
        }
        let fixed = [
            self.hub.deadline(),
            self.sockets.lingering.deadline(),
            self.metrics_connections.deadline(),
        ];
        let deadlines = fixed.into_iter().chain(self.listeners.iter().map(|listener| listener.due));
        let until_due = deadlines.flatten().min().map(|due| due - self.clock.now());
        let until_stop = self.stop_by.map(|stop_by| stop_by - Instant::now());
        until_due.into_iter().chain(until_stop).min()
    }
}
