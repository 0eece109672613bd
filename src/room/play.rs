//! Opening a game, rolling and claiming.

use rand::rngs::StdRng;

use super::{
    CasualReason, ClientId, Departure, Identity, Member, Room, RoomContext, RoomError, RoomEvent,
    RoomOutput,
};
use crate::game::{
    Choice, ClaimTarget, ClaimVerdict, Die, Event, Game, LootDrop, Mode, PlannedMove, Referee,
    Roll, Seat, Seed,
};

/// How a player wants to take their turn. The simple rules leave nothing to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnRequest {
    /// As the server would for an absent player.
    Default,
    /// With this die, which counts only in a game among classic clients alone.
    OwnDie(Die),
    /// With this move.
    Choose(Choice),
    /// With something that is no move.
    Unreadable,
}

/// A judged claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub drop: LootDrop,
    pub verdict: ClaimVerdict,
    pub claimer: Seat,
}

impl Room {
    pub(crate) fn open(&mut self, asker: ClientId, cx: &mut RoomContext) -> Result<(), RoomError> {
        self.notice_activity(asker, cx);
        self.check_waiting_host(asker)?;
        cx.sink.allow_game(self)?;
        self.start_game(cx);
        self.opened_by = self.host().and_then(|host| host.address);
        Ok(())
    }

    /// Takes the turn of `client`.
    pub fn roll(
        &mut self,
        client: ClientId,
        request: TurnRequest,
        cx: &mut RoomContext,
    ) -> Result<(), RoomError> {
        let index = self.index_of(client)?;
        let planned =
            self.plan_turn(index, request, cx).inspect_err(|_| self.mark_present(index, cx))?;
        self.end_absence(index, cx);
        self.members[index].timeouts_in_a_row = 0;
        self.set_attendance(self.attendance.after_own_move(planned.step.seat), cx);
        self.take_turn(&planned, cx);
        Ok(())
    }

    /// What `client` may choose from. It is empty out of turn, and in the simple rules.
    pub(crate) fn legal_moves(&self, client: ClientId) -> impl Iterator<Item = PlannedMove> {
        let seat = self.member(client).and_then(Member::seat);
        let game = self.game().filter(|game| game.mode() == Mode::Tactics && game.turn() == seat);
        let turn = game.zip(seat).zip(self.dice());
        turn.into_iter().flat_map(|((game, seat), roll)| game.position_of(seat).legal_moves(roll))
    }

    fn plan_turn(
        &self,
        index: usize,
        request: TurnRequest,
        cx: &mut RoomContext,
    ) -> Result<PlannedMove, RoomError> {
        let (game, turn) = self.game().zip(self.whose_turn()).ok_or(RoomError::NoGame)?;
        if self.members[index].seat != Some(turn) {
            return Err(RoomError::NotYourTurn);
        }
        let position = game.position_of(turn);
        match (game.mode(), request) {
            (Mode::Tactics, TurnRequest::Choose(choice)) => {
                position.legal_move(self.next_roll(None, cx), choice).ok_or(RoomError::BadMove)
            }
            (Mode::Tactics, TurnRequest::Unreadable) => Err(RoomError::BadMove),
            (_, TurnRequest::OwnDie(die)) => {
                Ok(position.default_move(self.next_roll(Some(die), cx)))
            }
            _ => Ok(position.default_move(self.next_roll(None, cx))),
        }
    }

    /// The seed's dice, or where the players bring their own, `own_die` or a random one.
    pub(super) fn next_roll(&self, own_die: Option<Die>, cx: &mut RoomContext) -> Roll {
        let brought = || Roll::one(own_die.unwrap_or_else(|| Die::draw(&mut cx.randomness.rng)));
        self.dice().unwrap_or_else(brought)
    }

    pub(crate) fn claim(
        &mut self,
        client: ClientId,
        target: ClaimTarget,
        cx: &mut RoomContext,
    ) -> Result<Claim, RoomError> {
        self.notice_activity(client, cx);
        let seat = self.member(client).and_then(Member::seat);
        if self.daily().is_some()
            && seat.is_some()
            && self.whose_turn().is_some_and(|turn| Some(turn) != seat)
        {
            return Err(RoomError::ClaimOffTurn);
        }
        seat.and_then(|seat| self.claim_for(seat, target, cx)).ok_or(RoomError::NoSuchDrop)
    }

    pub(super) fn claim_for(
        &mut self,
        seat: Seat,
        target: ClaimTarget,
        cx: &mut RoomContext,
    ) -> Option<Claim> {
        let (drop, verdict) = self.play(cx, |referee, _| referee.claim(seat, target))??;
        Some(Claim { drop, verdict, claimer: seat })
    }

    pub(super) fn whose_turn(&self) -> Option<Seat> {
        self.game()?.turn()
    }

    /// Someone must be present.
    pub(super) fn start_game(&mut self, cx: &mut RoomContext) {
        while let Some(absentee) = self.find(Member::is_away) {
            self.unseat(absentee, Departure::Absent, cx);
        }
        let players = self.members.len();
        let first = if usize::from(self.next_first) < players { self.next_first } else { 0 };
        self.next_first = if self.daily().is_some() { first } else { first + 1 };
        self.watchers.renew_requests();
        self.starters.clear();
        let mut names = Vec::with_capacity(players);
        for seat in 0..players {
            let member = &mut self.members[(seat + usize::from(first)) % players];
            (member.seat, member.timeouts_in_a_row, member.ready) =
                (Some(Seat(seat as u8)), 0, false);
            self.starters.push(member.identity);
            self.starter_faces[seat] = member.face;
            names.push(member.name.clone());
        }
        let own_dice = self.starters.iter().all(|&starter| starter == Identity::Keyless);
        let keys = self.starters.iter().filter_map(|starter| starter.key()).count();
        let seed = self.daily().map(|race| race.seed);
        let seed = seed.or_else(|| (!own_dice).then(|| Seed(cx.randomness.secret())));
        let may_be_ranked = self.settings.rankable && keys >= 2;
        self.casual = match may_be_ranked {
            true if self.settings.can_be_stalled() => Some(CasualReason::NoClock),
            true if !cx.sink.allow_ranked(self) => Some(CasualReason::DailyLimit),
            _ => None,
        };
        let mut setup = self.settings.setup(*cx.next_game, names, seed, &mut cx.randomness.rng);
        setup.ranked = may_be_ranked && self.casual.is_none();
        cx.next_game.0 += 1;
        let mut game = Game::new(setup).expect("a room's rules are within the limits");
        self.first_drop = self.next_drop();
        if let Some(previous) = self.referee.take() {
            game.reuse_memory_of(previous.into_game());
        }
        self.referee = Some(Box::new(Referee::new(game, seed, self.first_drop)));
        (self.opens_at, self.opened_by, self.attendance) = Default::default();
        if let Some(game) = self.game() {
            cx.sink.emit(self, RoomOutput::Started(game));
        }
        for event in self.daily_event().into_iter().chain(self.casual.map(RoomEvent::Casual)) {
            self.announce(event, cx);
        }
        if std::mem::take(&mut self.has_champion) {
            self.reset_tallies(cx);
        }
        self.begin_turn(cx);
    }

    pub(super) fn take_turn(&mut self, planned: &PlannedMove, cx: &mut RoomContext) {
        let drops_before = self.game().map_or(0, |game| game.loot().all().len());
        self.play(cx, |referee, rng| referee.take_turn(planned, rng));
        if self.is_playing() {
            self.show_bots_drops_from(drops_before, cx);
            self.begin_turn(cx);
        } else {
            self.return_to_waiting(cx);
        }
    }

    /// Has the referee `act`, and tells everyone what came of it. `None` without a game.
    pub(super) fn play<T>(
        &mut self,
        cx: &mut RoomContext,
        act: impl FnOnce(&mut Referee, &mut StdRng) -> T,
    ) -> Option<T> {
        let referee = self.referee.as_deref_mut()?;
        let game = referee.game();
        let (first, lacking_grab) =
            (game.events().len(), game.turn().filter(|&seat| !game.may_claim(seat)));
        let result = act(referee, &mut cx.randomness.rng);
        let game = referee.game();
        if game.events().len() > first {
            let regained_grab = lacking_grab
                .filter(|&seat| game.rules().has_one_grab_a_round() && game.may_claim(seat));
            if game.is_over() {
                self.add_to_tallies();
            }
            self.tell_events_from(first, regained_grab, cx);
        }
        Some(result)
    }

    fn tell_events_from(&self, first: usize, regained_grab: Option<Seat>, cx: &mut RoomContext) {
        let Some(game) = self.game() else { return };
        let events = &game.events()[first..];
        cx.sink.emit(self, RoomOutput::Played(game, events));
        for member in &self.members {
            if let (Some(client), Some(seat)) = (member.client, member.seat)
                && (regained_grab == Some(seat)
                    || events.iter().filter_map(Event::item_lost).any(|(loser, _)| loser == seat))
            {
                cx.sink.emit(self, RoomOutput::BagChanged(client, game, seat));
            }
        }
        if game.is_over() {
            self.announce_tallies(cx);
            self.champion_event().into_iter().for_each(|event| self.announce(event, cx));
        }
    }

    /// Classic clients play one game a connection. Whoever is away has their seat kept afresh.
    fn return_to_waiting(&mut self, cx: &mut RoomContext) {
        for member in &mut self.members {
            member.away_since = member.away_since.map(|_| cx.now);
        }
        self.update_host_and_clocks(cx);
        // From the back, so that the host's role does not pass through those who are going too.
        let is_classic = |member: &Member| member.identity == Identity::Keyless;
        while let Some(classic) = self.members.iter().rposition(is_classic) {
            self.unseat(classic, Departure::Chose, cx);
        }
    }
}
