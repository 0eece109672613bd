//! Speaking to a running server from another thread.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, OnceLock};

use mio::Waker;

/// It is made before its server, so that a signal during start-up has somewhere to go.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<ControlState>);

#[derive(Debug, Default)]
struct ControlState {
    waker: OnceLock<Waker>,
    stop: AtomicBool,
    reload: AtomicBool,
}

impl Control {
    pub(super) fn attach(&self, waker: Waker) {
        self.0.waker.get_or_init(|| waker);
        // For any request that came earlier.
        self.wake();
    }

    /// Whether the server has started up, and so can stop in good order.
    pub fn is_attached(&self) -> bool {
        self.0.waker.get().is_some()
    }

    pub fn stop(&self) {
        self.0.stop.store(true, SeqCst);
        self.wake();
    }

    pub fn reload_certificate(&self) {
        self.0.reload.store(true, SeqCst);
        self.wake();
    }

    pub(super) fn wake(&self) {
        if let Some(Err(error)) = self.0.waker.get().map(Waker::wake) {
            log::error!("cannot wake the server's loop: {error}");
        }
    }

    pub(super) fn is_told_to_stop(&self) -> bool {
        self.0.stop.load(SeqCst)
    }

    pub(super) fn take_reload(&self) -> bool {
        self.0.reload.swap(false, SeqCst)
    }
}
