//! The binary's allocator is mimalloc. The system's keeps what a crowd has used; this one can
//! give it back.

/// Returns free memory to the system now, rather than when the allocator is next busy.
pub fn give_back() {
    mimalloc::collect(true);
}
