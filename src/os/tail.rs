//! Keeping only the end of what a program writes.

const KEPT_BYTES: usize = 4096;

pub fn trim(written: &mut Vec<u8>) {
    written.drain(..written.len().saturating_sub(KEPT_BYTES));
}
