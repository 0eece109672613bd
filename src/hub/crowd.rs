//! Noticing when a crowd has left, which is when memory is worth giving back.

/// Fewer leave too little behind to matter.
const CROWD: usize = 256;

#[derive(Debug, Default)]
pub struct Crowd {
    /// Since it last thinned.
    peak: usize,
    has_stragglers: bool,
}

impl Crowd {
    /// True each time a crowd falls to a quarter, and once more when the last of it has gone.
    pub fn has_thinned(&mut self, heads: usize) -> bool {
        self.peak = self.peak.max(heads);
        let thinned =
            (self.peak >= CROWD && heads < self.peak / 4) || (self.has_stragglers && heads == 0);
        if thinned {
            *self = Self { peak: heads, has_stragglers: heads > 0 };
        }
        thinned
    }
}

#[test]
fn crowd_thins_by_quarters_and_at_its_last() {
    let mut crowd = Crowd::default();
    let thinned: Vec<_> = [100, 0, 2000, 500, 499, 400, 9, 1, 0, 0]
        .into_iter()
        .filter(|&heads| crowd.has_thinned(heads))
        .collect();
    assert_eq!(thinned, [499, 9, 0]);
}
