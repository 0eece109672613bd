//! Ports that stay free while their program is down.

use std::net::{SocketAddr, TcpListener};
use std::sync::atomic::{AtomicU32, Ordering};

/// It is below the range that the system hands out, where any new connection could take it.
pub fn free_address() -> SocketAddr {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    loop {
        let offset = std::process::id() % 40 * 500 + TAKEN.fetch_add(1, Ordering::Relaxed);
        let address = SocketAddr::from(([127, 0, 0, 1], 10_000 + offset as u16));
        if TcpListener::bind(address).is_ok() {
            return address;
        }
    }
}
