//! The people whom the player has met lately, and can mute or report.

use std::time::{Duration, Instant};

use super::Speaker;
use crate::game::Name;

/// As long as the server takes a report after two people have parted.
const REMEMBER_FOR: Duration = Duration::from_secs(600);
const MAX_PEOPLE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportProgress {
    Unsent,
    Sent,
    Stored,
}

#[derive(Clone, Debug)]
pub struct Acquaintance {
    pub speaker: Speaker,
    /// Since when they and the player have not been in one room.
    pub parted_at: Option<Instant>,
    pub spoke_at: Option<Instant>,
    pub report: ReportProgress,
}

/// In the order in which they were met.
#[derive(Clone, Debug, Default)]
pub struct Acquaintances(Vec<Acquaintance>);

impl Acquaintances {
    pub fn all(&self) -> &[Acquaintance] {
        &self.0
    }

    /// Whom a typed name or tag means. Of several, the one who spoke last.
    pub fn find(&self, typed: &Name) -> Option<&Acquaintance> {
        let is_meant = |Acquaintance { speaker, .. }: &&Acquaintance| {
            speaker.name.eq_ignoring_case(typed)
                || speaker.tag.is_some_and(|tag| tag.as_str() == typed.as_str())
        };
        self.0.iter().filter(is_meant).max_by_key(|one| one.spoke_at)
    }

    /// Of these people, `present` are in the player's room now.
    pub(super) fn follow(&mut self, present: &[Speaker], now: Instant) {
        self.0.iter_mut().for_each(|one| _ = one.parted_at.get_or_insert(now));
        for speaker in present {
            let one = self.entry(speaker, now);
            (one.speaker, one.parted_at) = (speaker.clone(), None);
        }
    }

    pub(super) fn note_line(&mut self, speaker: &Speaker, now: Instant) {
        self.entry(speaker, now).spoke_at = Some(now);
    }

    /// The caller picks the moment, so that no row moves under a cursor.
    pub fn expire(&mut self, now: Instant) {
        self.0.retain(|one| one.parted_at.is_none_or(|parted| now < parted + REMEMBER_FOR));
    }

    /// Returns false if they have been reported already.
    pub(super) fn begin_report(&mut self, speaker: &Speaker, now: Instant) -> bool {
        let one = self.entry(speaker, now);
        let is_new = one.report == ReportProgress::Unsent;
        if is_new {
            one.report = ReportProgress::Sent;
        }
        is_new
    }

    /// A report by a typed name is answered with a tag that this client may never have seen.
    /// Returns whether it is such a one.
    pub(super) fn finish_report(&mut self, reported: &Speaker) -> bool {
        let known = self.position(reported);
        let sent = || self.0.iter().position(|one| one.report == ReportProgress::Sent);
        if let Some(index) = known.or_else(sent) {
            self.0[index].report = ReportProgress::Stored;
        }
        known.is_none()
    }

    /// Lets the reports that have no answer be made again. Returns whether there were any.
    pub fn abandon_reports(&mut self) -> bool {
        let sent = self.0.iter_mut().filter(|one| one.report == ReportProgress::Sent);
        sent.map(|one| one.report = ReportProgress::Unsent).count() > 0
    }

    /// A classic client that takes someone's name is not that person.
    fn position(&self, wanted: &Speaker) -> Option<usize> {
        self.0.iter().position(|one| one.speaker.tag == wanted.tag && one.speaker.is(wanted))
    }

    fn entry(&mut self, speaker: &Speaker, now: Instant) -> &mut Acquaintance {
        if let Some(index) = self.position(speaker) {
            return &mut self.0[index];
        }
        if self.0.len() == MAX_PEOPLE {
            // A crowd that comes and goes in silence pushes out nobody who has spoken.
            let worth = |one: &Acquaintance| {
                (one.parted_at.is_none_or(|parted| parted == now), one.spoke_at)
            };
            let spare = (0..MAX_PEOPLE).min_by_key(|&index| worth(&self.0[index]));
            self.0.remove(spare.unwrap_or_default());
        }
        let (speaker, report) = (speaker.clone(), ReportProgress::Unsent);
        let index = self.0.len();
        self.0.push(Acquaintance { speaker, parted_at: Some(now), spoke_at: None, report });
        &mut self.0[index]
    }
}
