//! One player reporting another, whom they have met in a room.

use std::cmp::Reverse;

use itertools::Itertools;
use jiff::Timestamp;

use crate::game::Name;
use crate::hub::Hub;
use crate::hub::connections::client::Client;
use crate::hub::connections::clients::Clients;
use crate::hub::connections::keys::KeyIndex;
use crate::hub::connections::login::NO_NAME;
use crate::hub::limits::addresses::{LimitedAction, network_of};
use crate::language::text;
use crate::protocol::{ErrorCode, ErrorReply, Reply};
use crate::records::{Change, Participant, PlayerReport};
use crate::room::{ClientId, Member, RoomCode};

const NOBODY: ErrorReply = ErrorReply::new(ErrorCode::NotFound, text!("error-nobody-to-report"));
const TOO_MANY: ErrorReply = ErrorReply::new(ErrorCode::TooFast, text!("error-too-many-reports"));

/// For a tag, and again for a name.
const MAX_MEETINGS_REPORTED: usize = 3;

/// Someone whom the reporter has met in one room.
struct Meeting {
    room: RoomCode,
    person: Participant,
    last_spoke: Option<Timestamp>,
}

impl Hub {
    pub(in crate::hub) fn report(&mut self, id: ClientId, typed: &str) -> Result<(), ErrorReply> {
        let reporter = connected(&self.clients[id], &self.keys).ok_or(NO_NAME)?;
        let address = self.clients[id].address;
        if !self.addresses[address].may_report(&self.config, self.now) {
            return Err(TOO_MANY);
        }
        self.limit_action(id, LimitedAction::Report);
        let meant = choose(self.meetings(id, &reporter), typed);
        if meant.is_empty() {
            return Err(NOBODY);
        }
        for person in meant.iter().map(|one| &one.person).unique_by(|one| (one.tag, &one.name)) {
            self.reply(id, Reply::Reported(person.name.clone(), person.tag));
        }
        let (at, by) = (self.wall_clock.at(self.now), (reporter.tag, reporter.address));
        let mut is_news = false;
        for Meeting { room, person: accused, .. } in meant {
            if self.histories.note_report(room, &accused, by) {
                let history = self.histories.of(room);
                let lines =
                    history.map(|history| history.lines_about(&accused)).unwrap_or_default();
                let report = PlayerReport { at, room, accused, by, lines };
                self.recorder.changes.push(Change::Reported(Box::new(report)));
                is_news = true;
            }
        }
        if is_news {
            self.addresses.get_mut(address).charge_report(&self.config, self.now);
        }
        Ok(())
    }

    /// Those who spoke last come first.
    fn meetings(&self, id: ClientId, reporter: &Participant) -> Vec<Meeting> {
        let current = self.clients[id].room.map(|room| self.rooms[room].code());
        let (now, mut meetings) = (self.wall_clock.at(self.now), Vec::new());
        for room in current.into_iter().chain(self.histories.left_by(reporter)).unique() {
            let history = self.histories.of(room);
            let members =
                self.rooms.with_code(room).into_iter().flat_map(|id| self.rooms[id].members());
            let people = members.filter(|member| member.is_person());
            let present = people.map(|member| seated(member, &self.clients, &self.keys));
            let recent = history.into_iter().flat_map(|history| history.recent_players(now));
            for person in recent.cloned().chain(present).unique().filter(|one| !one.is(reporter)) {
                let last_spoke = history.and_then(|history| history.last_spoke(&person));
                meetings.push(Meeting { room, person, last_spoke });
            }
        }
        meetings.sort_by_key(|meeting| Reverse(meeting.last_spoke));
        meetings
    }
}

/// Anyone can take another's name or tag as their name. All who match and have spoken are reported,
/// each with their own lines, so that nobody can hide behind another.
fn choose(meetings: Vec<Meeting>, typed: &str) -> Vec<Meeting> {
    let (tag, name) = (typed.trim_start_matches('\''), typed.parse::<Name>().ok());
    let (tagged, mut named): (Vec<_>, Vec<_>) = meetings
        .into_iter()
        .partition(|one| !tag.is_empty() && one.person.tag.as_str().eq_ignore_ascii_case(tag));
    named.retain(|one| name.as_ref().is_some_and(|name| name.eq_ignoring_case(&one.person.name)));
    let mut chosen: Vec<Meeting> = Vec::new();
    for matches in [tagged, named] {
        let limit = chosen.len() + MAX_MEETINGS_REPORTED;
        for one in matches {
            let is_repeat =
                chosen.iter().any(|other| other.room == one.room && other.person.is(&one.person));
            if chosen.is_empty() || (one.last_spoke.is_some() && !is_repeat && chosen.len() < limit)
            {
                chosen.push(one);
            }
        }
    }
    chosen
}

pub fn seated(member: &Member, clients: &Clients, keys: &KeyIndex) -> Participant {
    let address = member
        .client
        .map(|id| clients[id].ip)
        .or_else(|| keys.last_address(member.identity.key()?));
    Participant {
        name: member.name.clone(),
        key: member.identity.key(),
        tag: member.tag,
        address: address.map(network_of),
    }
}

/// `None` until the client has a name.
pub fn connected(client: &Client, keys: &KeyIndex) -> Option<Participant> {
    let ((name, _), key) = (client.person.clone()?, client.key());
    let tag = key.and_then(|key| keys.login(key)).map(|login| login.tag).unwrap_or_default();
    Some(Participant { name, key, tag, address: Some(network_of(client.ip)) })
}
