//! Opening a game, rolling and claiming.

use super::{ClientId, Departure, Identity, Member, Room, RoomContext, RoomError, RoomOutput};
use crate::game::{
    Bag, ClaimVerdict, Die, DropId, Event, Game, LootDrop, RuleSet, Seat, Seed, Setup,
};

/// A judged claim, with the claimer's bag as it is afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub drop: LootDrop,
    pub verdict: ClaimVerdict,
    pub bag: Bag,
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

    /// `own_die` counts only in a game among classic clients alone.
    pub fn roll(
        &mut self,
        client: ClientId,
        own_die: Option<Die>,
        cx: &mut RoomContext,
    ) -> Result<(), RoomError> {
        let index = self.index_of(client)?;
        self.end_absence(index, cx);
        let turn = self.whose_turn().ok_or(RoomError::NoGame)?;
        if self.members[index].seat != Some(turn) {
            return Err(RoomError::NotYourTurn);
        }
        self.members[index].timeouts_in_a_row = 0;
        self.take_turn(turn, own_die, cx);
        Ok(())
    }

    pub(crate) fn claim(
        &mut self,
        client: ClientId,
        id: DropId,
        cx: &mut RoomContext,
    ) -> Result<Claim, RoomError> {
        self.notice_activity(client, cx);
        let seat = self.member(client).and_then(Member::seat);
        seat.and_then(|seat| self.claim_for(seat, id, cx)).ok_or(RoomError::NoSuchDrop)
    }

    pub(super) fn claim_for(
        &mut self,
        seat: Seat,
        id: DropId,
        cx: &mut RoomContext,
    ) -> Option<Claim> {
        let (drop, verdict) = self.game()?.judge_claim(seat, id)?;
        if verdict == ClaimVerdict::Claimed {
            self.play([Event::Claimed { id, owner: seat }], false, cx);
        }
        Some(Claim { drop, verdict, bag: self.game()?.player(seat).bag })
    }

    pub(super) fn whose_turn(&self) -> Option<Seat> {
        self.game()?.turn()
    }

    /// Someone must be present.
    pub(super) fn start_game(&mut self, cx: &mut RoomContext) {
        while let Some(absentee) = self.find(Member::is_away) {
            self.unseat(absentee, Departure::Absent, cx);
        }
        self.starters.clear();
        for (index, member) in self.members.iter_mut().enumerate() {
            (member.seat, member.timeouts_in_a_row) = (Some(Seat(index as u8)), 0);
            self.starters.push(member.identity);
        }
        let own_dice = self.starters.iter().all(|&starter| starter == Identity::Keyless);
        let keys = self.starters.iter().filter_map(|starter| starter.key()).count();
        self.seed = (!own_dice).then(|| Seed(cx.randomness.secret()));
        let setup = Setup {
            id: *cx.next_game,
            rules: RuleSet::Simple,
            board: self.settings.layout.board(&mut cx.randomness.rng),
            catch: self.settings.catch,
            capacity: self.settings.capacity,
            ranked: self.settings.rankable && keys >= 2,
            commitment: self.seed.as_ref().map(Seed::commitment),
            names: self.members.iter().map(|member| member.name.clone()).collect(),
        };
        cx.next_game.0 += 1;
        let mut game = Box::new(Game::new(setup).expect("a room's rules are within the limits"));
        if let Some(previous) = self.game.take() {
            game.reuse_memory_of(*previous);
        }
        self.game = Some(game);
        (self.quorum_since, self.opened_by) = (None, None);
        if let Some(game) = self.game() {
            cx.sink.emit(self, RoomOutput::Started(game));
        }
        self.begin_turn(cx);
    }

    pub(super) fn take_turn(&mut self, seat: Seat, own_die: Option<Die>, cx: &mut RoomContext) {
        let Some(game) = self.game.as_deref() else { return };
        let rng = &mut cx.randomness.rng;
        let die = match &self.seed {
            Some(seed) => seed.die(game.dice_used()),
            None => own_die.unwrap_or_else(|| Die::draw(rng)),
        };
        let drops_before = game.loot().all().len();
        let mut events = game
            .roll(seat, die, |source, square| self.drops.next(game.rules(), source, square, rng));
        self.play(events.drain(..), false, cx);
        if self.is_playing() {
            self.show_bots_drops_from(drops_before, cx);
            self.begin_turn(cx);
        } else {
            self.return_to_waiting(cx);
        }
    }

    /// Applies and tells `events`, and with them the ending if the game is decided or `given_up`.
    pub(super) fn play(
        &mut self,
        events: impl IntoIterator<Item = Event>,
        given_up: bool,
        cx: &mut RoomContext,
    ) {
        fn apply_all(game: &mut Game, events: impl IntoIterator<Item = Event>) {
            for event in events {
                game.apply(event).expect("the rules decide only possible events");
            }
        }
        let Some(game) = self.game.as_deref_mut() else { return };
        let first = game.events().len();
        apply_all(game, events);
        if given_up || game.is_decided() {
            apply_all(game, game.ending(self.seed));
        }
        if let Some(game) = self.game() {
            cx.sink.emit(self, RoomOutput::Played(game, &game.events()[first..]));
        }
    }

    /// Classic clients play one game a connection. Whoever is away gets a fresh minute to return.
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

    pub(super) fn show_bots_drops_from(&mut self, first: usize, cx: &mut RoomContext) {
        let Some(game) = self.game.as_deref() else { return };
        let bots = self.members.iter().filter(|member| !member.is_person());
        for bot in bots.filter_map(Member::seat) {
            for (drop, _) in game.loot().all()[first..].iter().filter(|(_, owner)| owner.is_none())
            {
                self.bots.notice(game, bot, drop, cx);
            }
        }
    }
}
