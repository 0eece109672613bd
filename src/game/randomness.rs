//! Where randomness comes from, so that a test can supply its own.

use rand::rngs::{StdRng, SysRng};
use rand::{Rng, SeedableRng, TryRng};

/// The random numbers of one server.
pub struct Randomness {
    /// For boards, loot and room codes.
    pub rng: StdRng,
    secrets_from_os: bool,
}

impl Randomness {
    pub(crate) fn from_os() -> Self {
        Self { rng: StdRng::from_seed(os_bytes()), secrets_from_os: true }
    }

    /// Repeatable, secrets included: for tests and benchmarks only.
    pub fn seeded(seed: u64) -> Self {
        Self { rng: StdRng::seed_from_u64(seed), secrets_from_os: false }
    }

    pub(crate) fn secret<const BYTES: usize>(&mut self) -> [u8; BYTES] {
        if self.secrets_from_os {
            return os_bytes();
        }
        let mut bytes = [0; BYTES];
        self.rng.fill_bytes(&mut bytes);
        bytes
    }
}

fn os_bytes<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    SysRng.try_fill_bytes(&mut bytes).expect("the operating system gives random bytes");
    bytes
}
