//! How long to wait before dialling again.

use std::time::Duration;

use rand::RngExt;
use rand::rngs::StdRng;

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Backoff(Duration);

impl Backoff {
    /// The random part keeps a lost server's players from all dialling at once.
    pub fn next_pause(&mut self) -> Duration {
        self.0 = (self.0 * 2).clamp(FIRST_PAUSE, LONGEST_PAUSE);
        self.0.mul_f64(rand::make_rng::<StdRng>().random_range(0.5..1.5))
    }
}
