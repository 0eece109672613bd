//! What a report would need of each room: its latest chat, and who has just left.
//!
//! It is only in memory, and a room in which nobody has spoken or left has none.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use jiff::Timestamp;

use crate::hub::rooms::Rooms;
use crate::hub::timers::{TimerQueue, TimerSlot};
use crate::records::{ChatLine, Participant, Reporter};
use crate::room::{KeyHash, RoomCode};

const REMEMBER_LEAVERS_FOR: Duration = Duration::from_secs(600);
const LINES_OF_ROOM: usize = 50;
const LINES_OF_PLAYER: usize = 20;
/// Enough for every seat's own lines beside the room's.
const MAX_LINES: usize = LINES_OF_ROOM + crate::game::MAX_PLAYERS * LINES_OF_PLAYER;
const MAX_LEAVERS: usize = 32;
/// Past this, the room that has the most loses its oldest, so a flood shortens only its own history.
const MAX_BYTES: usize = 64 << 20;
/// For a history's entries in the maps.
const BYTES_PER_HISTORY: usize = 512;

#[derive(Debug, Default)]
pub struct Histories {
    by_code: BTreeMap<RoomCode, RoomHistory>,
    by_size: BTreeSet<(usize, RoomCode)>,
    bytes: usize,
    timers: TimerQueue<RoomCode>,
}

/// The oldest come first.
#[derive(Debug, Default)]
pub struct RoomHistory {
    lines: VecDeque<HeardLine>,
    leavers: VecDeque<Leaver>,
    /// As it is counted in [`Histories`].
    bytes: usize,
    timer: TimerSlot,
}

#[derive(Debug)]
struct HeardLine {
    at: Timestamp,
    speaker: Participant,
    text: String,
    /// How many lines its speaker has said since.
    later: usize,
    /// The last to report its speaker while this was their latest line.
    reported_by: Option<Reporter>,
}

#[derive(Debug)]
struct Leaver {
    person: Participant,
    until: Instant,
    had_seat: bool,
}

impl Histories {
    pub fn of(&self, code: RoomCode) -> Option<&RoomHistory> {
        self.by_code.get(&code)
    }

    /// The rooms that `person` has just left. It walks all histories.
    pub fn left_by(&self, person: &Participant) -> impl Iterator<Item = RoomCode> {
        let was_there =
            |history: &RoomHistory| history.leavers.iter().any(|one| one.person.is(person));
        self.by_code.iter().filter(move |(_, history)| was_there(history)).map(|(&code, _)| code)
    }

    pub fn note_line(&mut self, code: RoomCode, speaker: Participant, text: &str, at: Timestamp) {
        self.edit(code, |history| history.add_line(speaker, text.into(), at));
        self.keep_within_budget();
    }

    /// Returns false if `by` has reported `accused` already, who has said nothing since.
    pub fn note_report(&mut self, code: RoomCode, accused: &Participant, by: Reporter) -> bool {
        let lines = self.by_code.get_mut(&code).into_iter().flat_map(|history| &mut history.lines);
        let last = lines.rev().find(|line| line.speaker.is(accused));
        last.is_none_or(|line| line.reported_by.replace(by) != Some(by))
    }

    pub fn note_leaver(
        &mut self,
        code: RoomCode,
        person: Participant,
        had_seat: bool,
        now: Instant,
    ) {
        self.edit(code, |history| history.add_leaver(person, had_seat, now));
        self.keep_within_budget();
    }

    /// Without a new key, all that the old one said and did is dropped.
    pub fn replace_key(&mut self, old: KeyHash, new: Option<KeyHash>) {
        let knowing = self.by_code.iter().filter(|(_, history)| history.knows(old));
        for code in knowing.map(|(&code, _)| code).collect::<Vec<_>>() {
            self.edit(code, |history| history.replace_key(old, new));
        }
    }

    #[inline]
    pub fn deadline(&self) -> Option<Instant> {
        self.timers.deadline()
    }

    /// A room's lines go with its last leaver, unless it is still open.
    #[inline]
    pub fn expire(&mut self, rooms: &Rooms, now: Instant, at_most: usize) {
        for _ in 0..at_most {
            let Some(code) = self.timers.first_due(now) else { break };
            self.edit(code, |history| {
                history.leavers.retain(|leaver| now < leaver.until);
                if history.leavers.is_empty() && rooms.with_code(code).is_none() {
                    history.lines.clear();
                }
            });
            if let Some(history) = self.by_code.get_mut(&code) {
                self.timers.cancel(code, &mut history.timer);
                self.timers.schedule(history.deadline(), code, &mut history.timer);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_code.is_empty()
    }

    fn keep_within_budget(&mut self) {
        while self.bytes > MAX_BYTES
            && let Some(&(_, largest)) = self.by_size.last()
        {
            self.edit(largest, |history| {
                if history.lines.pop_front().is_none() {
                    history.leavers.pop_front();
                }
                history.lines.shrink_to_fit();
                history.leavers.shrink_to_fit();
            });
        }
    }

    fn edit(&mut self, code: RoomCode, change: impl FnOnce(&mut RoomHistory)) {
        let history = self.by_code.entry(code).or_default();
        self.by_size.remove(&(history.bytes, code));
        self.bytes -= history.bytes;
        change(history);
        if history.lines.is_empty() && history.leavers.is_empty() {
            self.timers.cancel(code, &mut history.timer);
            self.by_code.remove(&code);
        } else {
            history.bytes = history.measure();
            self.bytes += history.bytes;
            self.by_size.insert((history.bytes, code));
            self.timers.schedule(history.deadline(), code, &mut history.timer);
        }
    }
}

impl RoomHistory {
    /// Those who have just given up a seat or spoken, under each name that they had. Nobody can
    /// push themselves out of that by coming and going.
    pub fn recent_players(&self, now: Timestamp) -> impl Iterator<Item = &Participant> {
        let lines = self.lines.iter().filter(move |line| now < line.at + REMEMBER_LEAVERS_FOR);
        let leavers = self.leavers.iter().filter(|leaver| leaver.had_seat);
        lines.map(|line| &line.speaker).chain(leavers.map(|leaver| &leaver.person))
    }

    pub fn last_spoke(&self, person: &Participant) -> Option<Timestamp> {
        self.lines.iter().rfind(|line| line.speaker.is(person)).map(|line| line.at)
    }

    /// The room's last lines, and those of `accused`.
    pub fn lines_about(&self, accused: &Participant) -> Vec<ChatLine> {
        let wanted = |(heard, after): (&HeardLine, usize)| {
            let HeardLine { at, speaker, text, later, .. } = heard;
            let (name, tag, is_by_accused) = (&speaker.name, speaker.tag, speaker.is(accused));
            (after < LINES_OF_ROOM || (is_by_accused && *later < LINES_OF_PLAYER)).then(|| {
                ChatLine { at: *at, name: name.clone(), tag, text: text.clone(), is_by_accused }
            })
        };
        self.lines.iter().zip((0..self.lines.len()).rev()).filter_map(wanted).collect()
    }

    fn add_line(&mut self, speaker: Participant, text: String, now: Timestamp) {
        let at = self.lines.back().map_or(now, |last| now.max(last.at + Duration::from_micros(1)));
        let own = self.lines.iter_mut().filter(|heard| heard.speaker.is(&speaker));
        own.for_each(|heard| heard.later += 1);
        self.lines.push_back(HeardLine { at, speaker, text, later: 0, reported_by: None });
        let older = self.lines.len().saturating_sub(LINES_OF_ROOM);
        let unwanted = self.lines.range(..older).position(|heard| heard.later >= LINES_OF_PLAYER);
        if let Some(index) = unwanted.or((self.lines.len() > MAX_LINES).then_some(0)) {
            self.lines.remove(index);
        }
    }

    fn add_leaver(&mut self, person: Participant, had_seat: bool, now: Instant) {
        self.leavers
            .retain(|earlier| !(earlier.person.is(&person) && earlier.had_seat == had_seat));
        self.leavers.push_back(Leaver { person, until: now + REMEMBER_LEAVERS_FOR, had_seat });
        if self.leavers.len() > MAX_LEAVERS {
            // So whoever comes and goes under new keys pushes out nobody from another address.
            let spare = self.leavers.iter().enumerate().min_by_key(|(_, leaver)| {
                let address = leaver.person.address;
                let alike = self.leavers.iter().filter(|other| other.person.address == address);
                (Reverse(alike.count()), leaver.had_seat)
            });
            self.leavers.remove(spare.map_or(0, |(index, _)| index));
        }
    }

    fn knows(&self, key: KeyHash) -> bool {
        self.lines.iter().any(|heard| heard.speaker.key == Some(key))
            || self.leavers.iter().any(|leaver| leaver.person.key == Some(key))
    }

    fn replace_key(&mut self, old: KeyHash, new: Option<KeyHash>) {
        let replace = |key: &mut Option<KeyHash>| {
            let is_old = *key == Some(old);
            if is_old {
                *key = new;
            }
            !is_old || new.is_some()
        };
        self.lines.retain_mut(|heard| replace(&mut heard.speaker.key));
        self.leavers.retain_mut(|leaver| replace(&mut leaver.person.key));
    }

    fn deadline(&self) -> Option<Instant> {
        self.leavers.front().map(|leaver| leaver.until)
    }

    fn measure(&self) -> usize {
        let texts: usize = self.lines.iter().map(|heard| heard.text.len()).sum();
        BYTES_PER_HISTORY
            + texts
            + self.lines.capacity() * size_of::<HeardLine>()
            + self.leavers.capacity() * size_of::<Leaver>()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::game::{Name, Randomness};
    use crate::room::Tag;

    fn person(number: u8) -> Participant {
        let (name, tag) = (Name::sanitized("ann"), Tag::new(&number.to_string()));
        Participant { name, key: Some(KeyHash([number; 16])), tag, address: None }
    }

    fn say(histories: &mut Histories, code: RoomCode, speaker: &Participant, text: String) {
        histories.note_line(code, speaker.clone(), &text, Timestamp::UNIX_EPOCH);
    }

    #[test]
    fn report_has_the_rooms_last_fifty_lines_and_the_players_last_twenty() {
        let (mut histories, mut all) = (Histories::default(), Vec::new());
        let (mut rng, code) = (Randomness::seeded(1).rng, "ABCDEF".parse().unwrap());
        for line in 0..2000 {
            // Some speak seldom.
            let speaker = rng.random_range(0..8u8).min(rng.random_range(0..8));
            say(&mut histories, code, &person(speaker), line.to_string());
            all.push(speaker);
            let accused = rng.random_range(0..8);
            let own = (0..all.len()).rev().filter(|&line| all[line] == accused).take(20);
            let wanted: BTreeSet<_> = own.chain(all.len().saturating_sub(50)..all.len()).collect();
            let found = histories.of(code).unwrap().lines_about(&person(accused));
            assert!(found.iter().map(|line| line.text.parse::<usize>().unwrap()).eq(wanted));
        }
    }

    #[test]
    fn flood_stays_within_the_budget_and_spares_a_quiet_room() {
        let (mut histories, quiet) = (Histories::default(), "ABCDEF".parse().unwrap());
        (0..50).for_each(|_| say(&mut histories, quiet, &person(1), "well played".into()));
        for line in 0..100_000 {
            let code = format!("{:06}", line / 20).parse().unwrap();
            say(&mut histories, code, &person(2), "x".repeat(800));
        }
        let held: usize = histories.by_code.values().map(RoomHistory::measure).sum();
        assert!((MAX_BYTES * 9 / 10..=MAX_BYTES).contains(&held), "{held}");
        assert_eq!(histories.of(quiet).unwrap().lines_about(&person(1)).len(), 50);
    }
}
