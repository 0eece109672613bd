//! The binary's allocator is mimalloc. The system's keeps what a crowd has used; this one can
//! give it back.

/// Has freed pages go back to the system at once. After a delay, a table that has just doubled would
/// often lie on the pages of its old self, and so keep them though it has not filled them.
pub fn give_back_promptly() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
}

/// Returns free memory to the system now, rather than when the allocator is next busy.
pub fn give_back() {
    mimalloc::collect(true);
}
