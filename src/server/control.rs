//! Speaking to a running server from another thread.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use mio::Waker;

#[derive(Clone, Debug)]
pub struct Control(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    waker: Waker,
    stop: AtomicBool,
    reload: AtomicBool,
}

impl Control {
    pub(super) fn new(waker: Waker) -> Self {
        Self(Arc::new(Shared { waker, stop: false.into(), reload: false.into() }))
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
        if let Err(error) = self.0.waker.wake() {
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
