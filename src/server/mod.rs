//! The one loop that owns every socket and, through the hub, every room.

mod control;
mod librarian;
mod linger;
mod listener;
mod metrics;
mod scrapes;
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
pub use settings::{ServeError, Settings, TlsSettings};

use self::librarian::Librarian;
use self::listener::Listener;
use self::metrics::Metrics;
use self::scrapes::Scrapes;
use self::sockets::Sockets;
use self::token::Source;
use crate::game::Chance;
use crate::hub::{Diary, Hub};
use crate::os;
use crate::store::{Reader, Store};

const EVENTS_PER_POLL: usize = 1024;
const ACCEPTS_PER_PASS: usize = 64;
/// Leaves time to close the database within the two seconds that a shutdown may take.
const FAREWELLS_WITHIN: Duration = Duration::from_millis(1200);

pub struct Server {
    poll: Poll,
    control: Control,
    listeners: Vec<Listener>,
    tls: Option<(TlsSettings, Arc<rustls::ServerConfig>)>,
    sockets: Sockets,
    hub: Hub,
    librarian: Librarian,
    store: Store,
    metrics: Option<Metrics>,
    scrapes: Scrapes,
    warnings: Diary,
    connections: Arc<AtomicUsize>,
    stop_by: Option<Instant>,
}

impl Server {
    /// Recovers the stored games and starts listening.
    pub fn bind(mut settings: Settings) -> Result<Self, ServeError> {
        let max_lingering = settings.share_out_files()?;
        let tls =
            settings.tls.take().map(|tls| tls.load().map(|config| (tls, config))).transpose()?;
        let (store, recovered) = Store::open(&settings.data)?;
        let poll = Poll::new()?;
        let control = Control::new(Waker::new(poll.registry(), Source::Waker.into())?);
        let wanted = [
            (Service::Plain, Some(settings.listen)),
            (Service::Tls, tls.as_ref().map(|(tls, _)| tls.listen)),
            (Service::Metrics, settings.metrics),
        ];
        let mut listeners = Vec::new();
        for (service, address) in
            wanted.into_iter().filter_map(|(service, address)| Some((service, address?)))
        {
            let token = Source::Listener(listeners.len()).into();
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
            librarian: Librarian::start(Reader::open(&settings.data)?, control.clone())?,
            hub: Hub::new(settings.hub, Chance::from_os(), recovered, now),
            sockets: Sockets::new(max_lingering),
            metrics: settings.metrics.map(|_| Metrics::new()),
            scrapes: Scrapes::default(),
            warnings: Diary::new(Level::Warn, now),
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
                drop(self.librarian);
                return Ok(self.store.close()?);
            }
            let timeout = self.timeout();
            os::poll(&mut self.poll, &mut events, timeout)?;
        }
    }

    /// Nothing is written before the commit, so whatever a client is told survives a kill.
    fn pass(&mut self, events: &Events) -> Result<(), ServeError> {
        let now = Instant::now();
        events.iter().for_each(|event| self.note(event, now));
        self.sockets.read(&mut self.hub, now);
        self.accept(now);
        self.librarian.hand_in_answers(&mut self.hub, now);
        self.hub.tick(now);
        self.connections.store(self.hub.census().connections, Ordering::Relaxed);

        self.commit()?;

        self.sockets.flush(&mut self.hub, self.poll.registry(), now);
        if self.hub.shed_slow_readers() {
            self.sockets.flush(&mut self.hub, self.poll.registry(), now);
        }
        self.librarian.take_questions(&mut self.hub);
        self.sockets.lingering.expire(now);
        if let Some(metrics) = &self.metrics {
            self.scrapes.expire(now);
            metrics.time_pass(now.elapsed());
        }
        if self.hub.shrink_after_crowd() {
            self.sockets.shrink();
            os::memory::give_back();
        }
        Ok(())
    }

    fn note(&mut self, event: &mio::event::Event, now: Instant) {
        match event.token().into() {
            Source::Client(id) => self.sockets.note(id, event, &mut self.hub),
            Source::Lingering(token) => self.sockets.lingering.discard_input(token),
            Source::Listener(index) => {
                if let Some(listener) = self.listeners.get_mut(index) {
                    listener.due.get_or_insert(now);
                }
            }
            Source::Scrape(index) => {
                let render =
                    || self.metrics.iter().map(|metrics| metrics.render(&self.hub)).collect();
                self.scrapes.serve(index, event, self.poll.registry(), render);
            }
            Source::Waker => self.obey_control(now),
        }
    }

    fn accept(&mut self, now: Instant) {
        let registry = self.poll.registry();
        for listener in &mut self.listeners {
            for _ in 0..ACCEPTS_PER_PASS {
                let accepted = listener.accept(now).inspect_err(|error| {
                    self.warnings.note(now, format_args!("cannot accept a connection: {error}"));
                });
                let Ok(Some((tcp, peer))) = accepted else { break };
                match (listener.service, &self.tls) {
                    (Service::Metrics, _) => self.scrapes.admit(tcp, registry, now),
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

    fn commit(&mut self) -> Result<(), ServeError> {
        let timed = self.metrics.as_ref().filter(|_| !self.hub.changes().is_empty());
        let timed = timed.map(|metrics| (metrics, Instant::now()));
        self.store.commit(&mut self.hub, SystemTime::now).map_err(ServeError::Commit)?;
        if let Some((metrics, began)) = timed {
            metrics.time_commit(began.elapsed());
        }
        Ok(())
    }

    fn obey_control(&mut self, now: Instant) {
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
                self.hub.census().playing_rooms
            );
            self.stop_by = Some(now + FAREWELLS_WITHIN);
            self.listeners.clear();
            self.hub.shut_down(now);
        }
    }

    fn has_stopped(&self) -> bool {
        self.stop_by.is_some_and(|stop_by| {
            let all_gone =
                self.hub.census().connections == 0 && self.sockets.lingering.deadline().is_none();
            all_gone || stop_by <= Instant::now()
        })
    }

    fn timeout(&self) -> Option<Duration> {
        if self.sockets.has_work() {
            return Some(Duration::ZERO);
        }
        let fixed = [
            self.hub.deadline(),
            self.sockets.lingering.deadline(),
            self.scrapes.deadline(),
            self.stop_by,
        ];
        let deadlines = fixed.into_iter().chain(self.listeners.iter().map(|listener| listener.due));
        deadlines.flatten().min().map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
