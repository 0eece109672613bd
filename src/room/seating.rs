//! Sitting down, leaving, and who is host.

use super::{
    CasualReason, ClientId, Departure, Identity, KeyHash, Member, Room, RoomContext, RoomError,
    RoomEvent, RoomOutput, Tally,
};
use crate::bot::BotLevel;
use crate::game::{Appearance, Name};

/// Keys cost nothing, so a room forgets its oldest kick rather than grow without end.
const MAX_KICKS: usize = 256;

impl Room {
    pub(crate) fn admits(&self, newcomer: &Member) -> Result<(), RoomError> {
        self.check_not_kicked(newcomer.identity.key())?;
        if self.is_playing() {
            Err(RoomError::InProgress)
        } else if !(self.has_seat_for_person() || (self.is_creator(newcomer) && self.has_bot())) {
            Err(RoomError::Full)
        } else if self.looking_like(newcomer.appearance).is_some() {
            Err(RoomError::NameTaken)
        } else {
            Ok(())
        }
    }

    /// Seats `member`, who hears none of it: a newcomer is caught up afterwards instead.
    pub fn join(&mut self, mut member: Member, cx: &mut RoomContext) -> Result<(), RoomError> {
        self.admits(&member)?;
        if self.is_full()
            && let Some(bot) = self.members.iter().rposition(|member| !member.is_person())
        {
            self.unseat(bot, Departure::Kicked, cx);
        }
        if member.address == self.leavers_chat.1 {
            member.chat = self.leavers_chat.0;
        }
        let client = member.client.take();
        if let Some(watcher) = client.filter(|client| self.watchers().contains(client)) {
            self.stop_watching(watcher, cx);
        }
        if member.identity.key().is_none() {
            self.tallies.forget_name(&member.name);
        }
        if self.members.is_empty() && !self.quick {
            self.creator = member.identity.key();
        }
        member.face = self.face_for(&member.name);
        let index = self.members.len();
        self.members.push(member);
        for event in self.members[index].introduction() {
            self.announce(event, cx);
        }
        if self.tallies.of(&self.members[index]) != Tally::default() {
            self.announce(self.tally_event(&self.members[index]), cx);
        }
        self.update_host_and_clocks(cx);
        self.members[index].client = client;
        cx.sink.emit(self, RoomOutput::Seated(&self.members[index]));
        Ok(())
    }

    pub(crate) fn add_bot(
        &mut self,
        asker: ClientId,
        level: BotLevel,
        cx: &mut RoomContext,
    ) -> Result<(), RoomError> {
        self.check_may_change(asker)?;
        self.seat_bot(level, cx)
    }

    pub(super) fn seat_bot(
        &mut self,
        level: BotLevel,
        cx: &mut RoomContext,
    ) -> Result<(), RoomError> {
        let mut names = level.names().into_iter().map(Name::sanitized);
        let name = names.find(|name| self.looking_like(name.appearance()).is_none());
        let name = name.filter(|_| !self.is_full()).ok_or(RoomError::NoSeatForBot)?;
        self.join(Member::new(name, Identity::Bot(level)), cx)
    }

    pub(crate) fn kick(
        &mut self,
        asker: ClientId,
        name: &Name,
        cx: &mut RoomContext,
    ) -> Result<(), RoomError> {
        self.check_may_change(asker)?;
        let index = self.find(|member| member.name.eq_ignoring_case(name));
        let index = index.or_else(|| self.looking_like(name.appearance()));
        let index = index.ok_or(RoomError::NoSuchPlayer)?;
        if self.host == Some(index) {
            return Err(RoomError::OwnKick);
        }
        if self.quick && self.members[index].is_person() {
            return Err(RoomError::QuickMatchKick);
        }
        if self.is_creator(&self.members[index]) {
            return Err(RoomError::CreatorKick);
        }
        if let Some(key) = self.members[index].identity.key() {
            self.kicked.push_back(key);
        }
        if self.kicked.len() > MAX_KICKS {
            self.kicked.pop_front();
        }
        self.unseat(index, Departure::Kicked, cx);
        Ok(())
    }

    /// A player gives up their seat, and resigns if they are playing; a watcher just goes.
    pub(crate) fn leave(&mut self, client: ClientId, cx: &mut RoomContext) {
        let Ok(index) = self.index_of(client) else {
            cx.sink.emit(self, RoomOutput::Dismissed(client, Departure::Chose));
            return self.stop_watching(client, cx);
        };
        self.members[index].was_kept_waiting = self.is_kept_waiting(index, cx.now);
        self.unseat(index, Departure::Chose, cx);
    }

    pub(super) fn unseat(&mut self, index: usize, why: Departure, cx: &mut RoomContext) {
        let turn_before = self.game().map(|game| (game.turn(), game.turns_taken()));
        let mut voided = None;
        if let Some(seat) = self.members[index].seat.filter(|_| self.is_playing()) {
            if self.is_too_few_without(seat) {
                voided = self.make_void(CasualReason::TooFew);
            }
            let last_person = self.members.iter().filter(|member| member.is_person()).count() == 1;
            self.play(cx, |referee, _| referee.resign(seat, last_person));
        }
        self.announce(RoomEvent::Left(self.members[index].name.clone(), why), cx);
        let member = self.members.remove(index);
        if why != Departure::Absent && self.is_creator(&member) {
            self.creator = None;
        }
        if index < self.next_first.into() {
            self.next_first -= 1;
        }
        self.leavers_chat = self.leavers_chat.max((member.chat, member.address));
        self.host =
            self.host.filter(|&host| host != index).map(|host| host - usize::from(host > index));
        cx.sink.emit(self, RoomOutput::Unseated(&member, why));
        if self.is_closed() {
            return self.close(cx);
        }
        self.update_host_and_clocks(cx);
        if self.game().map(|game| (game.turn(), game.turns_taken())) != turn_before {
            self.begin_turn(cx);
        }
        if let Some(reason) = voided {
            self.announce(RoomEvent::Casual(reason), cx);
        }
    }

    /// Frees the seat of someone who is about to sit elsewhere, without a word to them.
    pub(crate) fn move_out(&mut self, client: ClientId, cx: &mut RoomContext) {
        if let Ok(index) = self.index_of(client) {
            self.members[index].client = None;
            self.unseat(index, Departure::Chose, cx);
        }
    }

    /// Sends off whoever is left.
    pub(super) fn close(&mut self, cx: &mut RoomContext) {
        while let Some(member) = self.members.first() {
            if member.client.is_some() {
                self.announce(RoomEvent::Left(member.name.clone(), Departure::Closed), cx);
            }
            let member = self.members.remove(0);
            cx.sink.emit(self, RoomOutput::Unseated(&member, Departure::Closed));
        }
        for watcher in std::mem::take(&mut self.watchers).clients {
            cx.sink.emit(self, RoomOutput::Dismissed(watcher, Departure::Closed));
        }
    }

    /// A host who is away stays host only while nobody else is present. The creator gets the role
    /// back when they are there again between games, and in a private room so does any other host.
    pub(super) fn hand_over_host(&mut self, cx: &mut RoomContext) {
        let returned = self
            .find(|member| self.is_creator(member) && member.is_present())
            .or_else(|| self.find(|member| member.was_host && member.is_present()))
            .filter(|_| !self.is_playing());
        let staying = self.host.filter(|&host| self.members[host].is_present());
        let heir = returned
            .or(staying)
            .or_else(|| self.find(Member::is_present))
            .or(self.host)
            .or_else(|| self.find(Member::is_person));
        if let Some(index) = heir.filter(|_| heir != self.host) {
            if let Some(former) = self.host.filter(|_| !self.settings.public) {
                self.members[former].was_host |= self.members[former].is_away();
            }
            self.host = heir;
            self.announce(RoomEvent::Host(self.members[index].name.clone()), cx);
        }
    }

    pub(super) fn check_waiting_host(&self, asker: ClientId) -> Result<(), RoomError> {
        if !self.is_host(asker) {
            Err(RoomError::NotHost)
        } else if self.is_playing() {
            Err(RoomError::InProgress)
        } else {
            Ok(())
        }
    }

    /// Whether `asker` may change who sits here, and how they play.
    pub(super) fn check_may_change(&self, asker: ClientId) -> Result<(), RoomError> {
        self.check_waiting_host(asker)?;
        self.daily().map_or(Ok(()), |_| Err(RoomError::DailyFixed))
    }

    pub(crate) fn check_not_kicked(&self, key: Option<KeyHash>) -> Result<(), RoomError> {
        match key {
            Some(key) if self.kicked.contains(&key) => Err(RoomError::Kicked),
            _ => Ok(()),
        }
    }

    fn looking_like(&self, appearance: Appearance) -> Option<usize> {
        self.find(|member| member.appearance.resembles(appearance))
    }
}
