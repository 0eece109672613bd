//! Noticing when a crowd has left, which is when memory is worth giving back.

/// Fewer leave too little behind to matter.
const CROWD: usize = 256;

#[derive(Debug, Default)]
pub struct ShrinkTrigger {
    /// Since it last thinned.
    peak: usize,
    has_stragglers: bool,
}

impl ShrinkTrigger {
    /// True each time a crowd falls to a quarter, and once more when the last of it has gone.
    pub fn is_due(&mut self, players: usize) -> bool {
        self.peak = self.peak.max(players);
        let thinned = (self.peak >= CROWD && players < self.peak / 4)
            || (self.has_stragglers && players == 0);
        if thinned {
            *self = Self { peak: players, has_stragglers: players > 0 };
        }
        thinned
    }
}

#[test]
fn crowd_thins_by_quarters_and_at_its_last() {
    let mut shrink_trigger = ShrinkTrigger::default();
    let thinned: Vec<_> = [100, 0, 2000, 500, 499, 400, 9, 1, 0, 0]
        .into_iter()
        .filter(|&players| shrink_trigger.is_due(players))
        .collect();
    assert_eq!(thinned, [499, 9, 0]);
}
