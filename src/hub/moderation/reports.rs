//! One player reporting another, whom they have met in a room.

use itertools::Itertools;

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

impl Hub {
    pub(in crate::hub) fn report(&mut self, id: ClientId, typed: &str) -> Result<(), ErrorReply> {
        let reporter = connected(&self.clients[id], &self.keys).ok_or(NO_NAME)?;
        let address = self.clients[id].address;
        if !self.addresses[address].may_report(&self.config, self.now) {
            return Err(TOO_MANY);
        }
        self.limit_action(id, LimitedAction::Report);
        let accused = self.find_accused(id, &reporter, typed);
        if accused.is_empty() {
            return Err(NOBODY);
        }
        for (room, accused) in accused {
            self.addresses.get_mut(address).charge_report(&self.config, self.now);
            self.reply(id, Reply::Reported(accused.name.clone(), accused.tag));
            let history = self.histories.of(room);
            let lines = history.map(|history| history.lines_about(&accused)).unwrap_or_default();
            let (at, by) = (self.wall_clock.at(self.now), (reporter.tag, reporter.address));
            let report = PlayerReport { at, room, accused, by, lines };
            self.recorder.changes.push(Change::Reported(Box::new(report)));
        }
        Ok(())
    }

    /// A classic client can take another's tag as its name. Both are then reported, so that
    /// neither can hide behind the other.
    fn find_accused(
        &self,
        id: ClientId,
        reporter: &Participant,
        typed: &str,
    ) -> Vec<(RoomCode, Participant)> {
        let current = self.clients[id].room.map(|room| self.rooms[room].code());
        let rooms = self.histories.left_by(reporter).chain(current).unique();
        let mut met = rooms.flat_map(|code| self.players_in(code)).collect_vec();
        met.retain(|(_, person)| !person.is(reporter));
        let last_spoke = |(code, person): &&(RoomCode, Participant)| {
            self.histories.of(*code)?.last_line_of(person).map(|line| line.at)
        };
        let latest = |is_meant: &dyn Fn(&Participant) -> bool| {
            met.iter().filter(|(_, person)| is_meant(person)).max_by_key(last_spoke).cloned()
        };
        let name = typed.parse::<Name>().ok();
        let is_named = |person: &Participant| {
            name.as_ref().is_some_and(|name| name.eq_ignoring_case(&person.name))
        };
        let tagged =
            latest(&|person| !typed.is_empty() && person.tag.as_str().eq_ignore_ascii_case(typed));
        match (tagged, latest(&|person| person.key.is_none() && is_named(person))) {
            (None, None) => latest(&is_named).into_iter().collect(),
            (tagged, classic) => tagged.into_iter().chain(classic).collect(),
        }
    }

    /// Everyone who has a seat there, or had one a short while ago.
    fn players_in(&self, code: RoomCode) -> impl Iterator<Item = (RoomCode, Participant)> {
        let former =
            self.histories.of(code).into_iter().flat_map(|history| history.former_players());
        let members =
            self.rooms.with_code(code).into_iter().flat_map(|id| self.rooms[id].members());
        let people = members.filter(|member| member.is_person());
        let present = people.map(|member| seated(member, &self.clients, &self.keys));
        former.cloned().chain(present).map(move |person| (code, person))
    }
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
