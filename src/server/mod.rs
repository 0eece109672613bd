//! The one loop that owns every socket and, through the hub, every room.

mod admin_queue;
mod admin_socket;
mod clock;
mod control;
mod disk;
mod io;
mod linger;
mod listener;
mod metrics;
mod metrics_http;
mod offline;
mod query_worker;
mod retention;
mod settings;
mod sockets;
mod storage;
mod token;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant, SystemTime};

pub use admin_socket::AdminConnection;
pub use control::Control;
pub use listener::Service;
use log::{error, info, warn};
use mio::{Events, Poll, Waker};
pub use offline::OfflineAdmin;
pub use settings::{ServeError, ServerSettings, TlsSettings};

use self::admin_queue::AdminQueue;
use self::clock::GameClock;
use self::disk::DiskSpace;
use self::io::ServerIo;
use self::listener::Listener;
use self::metrics::Metrics;
use self::metrics_http::{MetricsConnections, ServerStatus};
use self::sockets::Sockets;
use self::storage::Storage;
use self::token::PollSource;
use crate::hub::Hub;
use crate::os;
use crate::records::Commit;
use crate::store::StoreError;

const EVENTS_PER_POLL: usize = 1024;
const RETRY_COMMIT_AFTER: Duration = Duration::from_millis(20);
/// Leaves time to close the database within the two seconds that a shutdown may take.
const CLOSE_CLIENTS_WITHIN: Duration = Duration::from_millis(1200);
const REJOIN_AFTER: Duration = Duration::from_millis(500);
const LOCKED: &str = "games are waiting: another program holds the database's write lock";
const UNANSWERED: &str = "games are waiting: the database has not answered";

pub struct Server {
    /// First, so that it is removed while the store still holds the folder's lock.
    admin_listener: Option<admin_socket::AdminListener>,
    hub: Hub,
    io: ServerIo,
    control: Control,
    settings: ServerSettings,
    max_lingering: usize,
    metrics_listener: Option<Listener>,
    clock: GameClock,
    disk: DiskSpace,
    metrics_connections: MetricsConnections,
    connections: Arc<AtomicUsize>,
    /// In real time, not the games'.
    stop_by: Option<Instant>,
    /// The next pass has something to take in, whatever the poll says.
    has_more: bool,
}

impl Server {
    /// Recovers the stored games and starts listening.
    pub fn bind(mut settings: ServerSettings, control: Control) -> Result<Self, ServeError> {
        os::memory::give_back_promptly();
        let max_lingering = settings.share_out_files()?;
        let tls = settings.tls.as_ref().map(TlsSettings::load).transpose()?;
        let (storage, hub) = Storage::open(&settings, &control)?;
        let poll = Poll::new()?;
        control.attach(Waker::new(poll.registry(), PollSource::Waker.into())?);
        let (listeners, metrics_listener) = match listen(&settings, &poll) {
            Ok(listening) => listening,
            Err(error) => {
                // Or its name would be held for the next attempt.
                if storage.folder().is_none() {
                    storage.close()?;
                }
                return Err(error);
            }
        };
        let (admin, admin_handle) = AdminQueue::new(control.clone());
        let mut admin_listener = None;
        // Servers that share a database get their orders through it.
        if let Some(store) = storage.folder() {
            store.publish_address(listeners[0].address)?;
            retention::start(settings.keep_games_for, admin_handle.clone())?;
            match admin_socket::AdminListener::start(&settings.data, admin_handle) {
                Ok(listener) => admin_listener = Some(listener),
                Err(cause) => warn!("`lootrace admin` cannot reach this server: {cause}"),
            }
        }
        let io = ServerIo {
            admin,
            poll,
            listeners,
            tls,
            sockets: Sockets::new(max_lingering),
            metrics: settings.metrics.map(|_| Metrics::new()),
            storage,
            commit_began: None,
        };
        Ok(Self {
            admin_listener,
            hub,
            io,
            control,
            metrics_listener,
            metrics_connections: MetricsConnections::default(),
            clock: GameClock::new(if settings.cluster.is_some() { UNANSWERED } else { LOCKED }),
            disk: DiskSpace::new(settings.min_free_bytes, Instant::now()),
            connections: Arc::default(),
            stop_by: None,
            has_more: false,
            max_lingering,
            settings,
        })
    }

    /// The plain port.
    pub fn address(&self) -> SocketAddr {
        self.io.listeners[0].address
    }

    /// Every port; the plain one comes first.
    pub fn addresses(&self) -> impl Iterator<Item = (Service, SocketAddr)> {
        self.listeners().map(|listener| (listener.service, listener.address))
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
            match self.pass(&events) {
                Err(ServeError::Commit(StoreError::LeaseLost)) if self.rejoin()? => {}
                Err(ServeError::Commit(StoreError::LeaseLost)) => return Ok(()),
                passed => passed?,
            }
            if self.has_stopped() {
                drop(self.admin_listener);
                return Ok(self.io.storage.close()?);
            }
            let timeout = self.timeout();
            os::poll(&mut self.io.poll, &mut events, timeout)?;
        }
    }

    /// Drops every client and room without a word, since what the hub holds may not be stored, and
    /// takes a new lease. Returns false if the server is told to stop first.
    fn rejoin(&mut self) -> Result<bool, ServeError> {
        warn!("{}; it closes its connections, and joins again", StoreError::LeaseLost);
        self.io.sockets = Sockets::new(self.max_lingering);
        while !self.control.is_told_to_stop() {
            match Storage::open(&self.settings, &self.control) {
                Ok(opened) => {
                    (self.io.storage, self.hub) = opened;
                    self.clock = GameClock::new(UNANSWERED);
                    return Ok(true);
                }
                Err(error @ ServeError::Store(StoreError::Failed { .. })) => warn!("{error}"),
                Err(error) => return Err(error),
            }
            std::thread::sleep(REJOIN_AFTER);
        }
        Ok(false)
    }

    fn pass(&mut self, events: &Events) -> Result<(), ServeError> {
        let now = self.clock.now();
        self.hub.set_wall_clock(SystemTime::now(), now);
        if let Some(store) = self.io.storage.folder() {
            self.disk.check(store, now);
        }
        self.hub.set_disk_low(self.disk.is_low());
        events.iter().for_each(|event| self.note(event, now));

        self.io.storage.check_lease().map_err(ServeError::Commit)?;
        match self.hub.pass(&mut self.io, now).map_err(ServeError::Commit)? {
            Commit::Stored => {
                // Whatever woke the loop while the database was locked has not been taken in.
                let was_locked = self.clock.is_paused();
                self.clock.resume();
                let replied = self.io.storage.folder().map(|store| self.io.admin.send_reply(store));
                self.has_more = replied.transpose()? == Some(true) || was_locked;
            }
            Commit::Locked => {
                if self.clock.pause() && self.settings.cluster.is_some() {
                    self.hub.say_waiting(&mut self.io);
                }
            }
        }

        self.connections.store(self.hub.gauges().connections, Ordering::Relaxed);
        self.io.sockets.lingering.expire(now);
        if let (Some(metrics), Some(listener)) = (&self.io.metrics, &mut self.metrics_listener) {
            let registry = self.io.poll.registry();
            listener.accept_some(now, |tcp, _| self.metrics_connections.admit(tcp, registry, now));
            self.metrics_connections.expire(now);
            metrics.time_pass(self.clock.now() - now);
        }
        if self.hub.shrink_if_due() {
            self.io.sockets.shrink();
            os::memory::give_back();
        }
        Ok(())
    }

    fn note(&mut self, event: &mio::event::Event, now: Instant) {
        match event.token().into() {
            PollSource::Client(id) => self.io.sockets.note(id, event, &mut self.hub),
            PollSource::Lingering(token) => self.io.sockets.lingering.discard_input(token),
            PollSource::Listener(service) => {
                let mut listeners = self.io.listeners.iter_mut().chain(&mut self.metrics_listener);
                if let Some(listener) = listeners.find(|listener| listener.service == service) {
                    listener.due.get_or_insert(now);
                }
            }
            PollSource::MetricsConnection(index) => {
                let Some(metrics) = &self.io.metrics else { return };
                let problem = self.clock.problem();
                let metrics =
                    &|| metrics.render(&self.hub, &self.io.storage, &self.disk, problem.is_some());
                // All servers wait for a shared database together, so the balancer must keep them.
                let problem = problem.filter(|_| self.settings.cluster.is_none());
                let status = ServerStatus { metrics, problem };
                self.metrics_connections.serve(index, event, self.io.poll.registry(), &status);
            }
            PollSource::Waker => self.apply_control(now),
        }
    }

    fn listeners(&self) -> impl Iterator<Item = &Listener> {
        self.io.listeners.iter().chain(&self.metrics_listener)
    }

    fn apply_control(&mut self, now: Instant) {
        if self.control.take_reload()
            && let Some(settings) = &self.settings.tls
        {
            match settings.load().map(|loaded| self.io.tls = Some(loaded)) {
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
            self.io.listeners.clear();
            self.metrics_listener = None;
            self.hub.shut_down(now);
        }
    }

    fn has_stopped(&self) -> bool {
        self.stop_by.is_some_and(|stop_by| {
            let all_gone = self.hub.gauges().connections == 0
                && self.io.sockets.lingering.deadline().is_none();
            all_gone || stop_by <= Instant::now()
        })
    }

    fn timeout(&self) -> Option<Duration> {
        if self.clock.is_paused() {
            return Some(RETRY_COMMIT_AFTER);
        }
        if self.has_more || self.io.sockets.has_work() {
            return Some(Duration::ZERO);
        }
        let fixed = [
            self.hub.deadline(),
            self.io.sockets.lingering.deadline(),
            self.metrics_connections.deadline(),
        ];
        let deadlines = fixed.into_iter().chain(self.listeners().map(|listener| listener.due));
        let until_due = deadlines.flatten().min().map(|due| due - self.clock.now());
        let until_stop = self.stop_by.map(|stop_by| stop_by - Instant::now());
        until_due.into_iter().chain(until_stop).min()
    }
}

/// The players' ports, and the one for metrics.
fn listen(
    settings: &ServerSettings,
    poll: &Poll,
) -> Result<(Vec<Listener>, Option<Listener>), ServeError> {
    let bind = |service, address| {
        Listener::bind(service, address, poll.registry(), PollSource::Listener(service).into())
    };
    let mut listeners = vec![bind(Service::Plain, settings.listen)?];
    if let Some(tls) = &settings.tls {
        listeners.push(bind(Service::Tls, tls.listen)?);
    }
    Ok((listeners, settings.metrics.map(|address| bind(Service::Metrics, address)).transpose()?))
}
