//! A match of several games, and changing a room's options between games.

use super::{ClientId, Room, RoomContext, RoomError, RoomEvent, RoomOutput, RoomSettings, Tallies};

impl Room {
    /// Takes all of `settings`, or refuses them.
    pub(crate) fn change_settings(
        &mut self,
        asker: ClientId,
        settings: RoomSettings,
        cx: &mut RoomContext,
    ) -> Result<(), RoomError> {
        self.check_may_change(asker)?;
        if self.quick {
            return Err(RoomError::QuickMatchFixed);
        }
        if settings.public != self.settings.public
            && !self.host().is_some_and(|host| self.is_creator(host))
        {
            return Err(RoomError::NotCreator);
        }
        if usize::from(settings.seats) < self.members.len() {
            return Err(RoomError::TooFewSeats);
        }
        let is_new_match =
            (settings.wins, settings.mode) != (self.settings.wins, self.settings.mode);
        self.settings = settings;
        cx.sink.emit(self, RoomOutput::NewRules);
        for index in 0..self.members.len() {
            if std::mem::take(&mut self.members[index].ready) {
                self.announce(
                    RoomEvent::Ready { name: self.members[index].name.clone(), ready: false },
                    cx,
                );
            }
        }
        if is_new_match {
            if std::mem::take(&mut self.has_champion) {
                self.announce(RoomEvent::Champion(None), cx);
            }
            self.reset_tallies(cx);
        }
        Ok(())
    }

    /// Counts the game that has just ended.
    pub(super) fn add_to_tallies(&mut self) {
        let Some(game) = self.referee.as_deref().map(|referee| referee.game()) else { return };
        let winners_tally = self.tallies.add(game, &self.starters);
        self.has_champion = winners_tally
            .zip(self.settings.wins)
            .is_some_and(|(tally, wins)| tally.wins >= wins.into());
    }

    pub(super) fn reset_tallies(&mut self, cx: &mut RoomContext) {
        self.tallies = Tallies::default();
        self.announce_tallies(cx);
    }

    pub(super) fn announce_tallies(&self, cx: &mut RoomContext) {
        self.members.iter().for_each(|member| self.announce(self.tally_event(member), cx));
    }

    pub(super) fn champion_event(&self) -> Option<RoomEvent> {
        let game = self.game().filter(|_| self.has_champion)?;
        Some(RoomEvent::Champion(Some(game.setup().name(game.winner()?).clone())))
    }
}
