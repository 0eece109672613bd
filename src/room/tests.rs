//! Claims, judged on the room's own state. Its other rules are told as stories in `tests/hub`.

use std::time::Instant;

use proptest::prelude::*;

use super::play::Claim;
use super::*;
use crate::game::tests::{ANN, BOB, chest_drop, seeded_cases, setup};
use crate::game::{
    Bag, ClaimTarget, ClaimVerdict, Event, GameId, Item, LootDrop, Randomness, RuleSet, Seat,
};

struct Nobody;

impl EventSink for Nobody {
    fn allow_game(&mut self, _: &Room) -> Result<(), RoomError> {
        Ok(())
    }
    fn allow_ranked(&mut self, _: &Room) -> bool {
        true
    }

    fn emit(&mut self, _: &Room, _: RoomOutput<'_>) {}
}

fn step<T>(act: impl FnOnce(&mut RoomContext) -> T) -> T {
    let (timing, randomness) = (&Timing::default(), &mut Randomness::seeded(1));
    act(&mut RoomContext {
        now: Instant::now(),
        timing,
        randomness,
        next_game: &mut GameId(2),
        sink: &mut Nobody,
    })
}

/// A running game with `drops` on the floor. Each player's client has their seat's number.
fn room_with(players: u8, drops: &[LootDrop]) -> Room {
    let mut room = Room::new("ABCDEF".parse().unwrap(), RoomSettings::default(), false);
    let setup = setup("..........", players.into());
    for (seat, name) in setup.seats().zip(&setup.names) {
        let mut member = Member::new(name.clone(), Identity::Keyed(KeyHash([seat.0; 16])));
        (member.client, member.seat) = (Some(ClientId(seat.0.into())), Some(seat));
        step(|cx| room.join(member, cx)).unwrap();
    }
    let game = Game::fold(setup, drops.iter().copied().map(Event::Dropped)).unwrap();
    room.referee = Some(Box::new(Referee::new(game, None, DropId::FIRST)));
    room
}

fn claim(room: &mut Room, seat: Seat, id: u64) -> Result<Claim, RoomError> {
    step(|cx| room.claim(ClientId(seat.0.into()), ClaimTarget::Id(DropId(id)), cx))
}

fn owner(room: &Room, id: u64) -> Option<Seat> {
    room.game().unwrap().loot().get(DropId(id)).unwrap().1
}

fn bag(room: &Room, seat: Seat) -> Bag {
    room.game().unwrap().player(seat).bag
}

#[test]
fn first_claim_makes_its_player_the_owner() {
    let mut room = room_with(2, &[chest_drop(1, Item::Coin, 1)]);
    let answer = claim(&mut room, ANN, 1).unwrap();
    assert_eq!(
        (answer.verdict, answer.drop.item.code(), answer.claimer),
        (ClaimVerdict::Claimed, 1001, ANN)
    );
    assert_eq!(owner(&room, 1), Some(ANN));
    assert_eq!(
        bag(&room, ANN)
            .stacks()
            .map(|(item, quantity)| (item.code(), quantity))
            .collect::<Vec<_>>(),
        [(1001, 1)]
    );
    assert_eq!(bag(&room, ANN).weight(RuleSet::Simple), 1);
}

#[test]
fn second_claim_is_told_the_winner_and_keeps_an_empty_bag() {
    let mut room = room_with(2, &[chest_drop(1, Item::Coin, 1)]);
    claim(&mut room, ANN, 1).unwrap();
    let answer = claim(&mut room, BOB, 1).unwrap();
    assert_eq!(answer.verdict, ClaimVerdict::AlreadyClaimed(ANN));
    assert_eq!((owner(&room, 1), bag(&room, BOB)), (Some(ANN), Bag::default()));
    assert_eq!(claim(&mut room, ANN, 1).unwrap().verdict, ClaimVerdict::AlreadyClaimed(ANN));
    assert_eq!(bag(&room, ANN).weight(RuleSet::Simple), 1);
}

#[test]
fn drop_999_is_not_found() {
    assert_eq!(
        claim(&mut room_with(1, &[chest_drop(1, Item::Coin, 1)]), ANN, 999),
        Err(RoomError::NoSuchDrop)
    );
}

#[test]
fn overweight_claim_leaves_the_drop_for_the_next_player() {
    let drops = [
        chest_drop(1, Item::Anvil, 1),
        chest_drop(2, Item::Shield, 1),
        chest_drop(3, Item::Coin, 3),
    ];
    let mut room = room_with(2, &drops);
    claim(&mut room, ANN, 1).unwrap();
    assert_eq!(claim(&mut room, ANN, 2).unwrap().verdict, ClaimVerdict::Overweight);
    assert_eq!((owner(&room, 2), bag(&room, ANN).weight(RuleSet::Simple)), (None, 7));
    assert_eq!(claim(&mut room, BOB, 2).unwrap().verdict, ClaimVerdict::Claimed);
    assert_eq!(
        claim(&mut room, ANN, 2).unwrap().verdict,
        ClaimVerdict::AlreadyClaimed(BOB),
        "ownership comes first"
    );
    claim(&mut room, ANN, 3).unwrap();
    assert_eq!(bag(&room, ANN).weight(RuleSet::Simple), 10, "an exact fit is a fit");
}

#[test]
fn unclaimed_drops_vanish_at_the_end_and_claimed_ones_keep_their_owner() {
    let mut room = room_with(1, &[chest_drop(1, Item::Coin, 1), chest_drop(2, Item::Coin, 1)]);
    claim(&mut room, ANN, 1).unwrap();
    while room.is_playing() {
        step(|cx| room.roll(ClientId(0), TurnRequest::Default, cx)).unwrap();
    }
    assert_eq!(claim(&mut room, ANN, 1).unwrap().verdict, ClaimVerdict::AlreadyClaimed(ANN));
    assert_eq!(claim(&mut room, ANN, 2), Err(RoomError::NoSuchDrop));
}

proptest! {
    #![proptest_config(seeded_cases(128))]

    #[test]
    fn in_any_order_of_claims_bags_hold_exactly_the_claimed_drops(
        items in prop::collection::vec((prop::sample::select(&Item::ALL[..]), 1..=3u8), 1..12),
        claims in prop::collection::vec((0..4u8, 0..14u64), 0..80),
    ) {
        let drops: Vec<_> = (1..).zip(items).map(|(id, (item, quantity))| chest_drop(id, item, quantity)).collect();
        let mut room = room_with(4, &drops);
        let (mut winners, mut bags) = (std::collections::HashMap::new(), [Bag::default(); 4]);
        for (seat, id) in claims.into_iter().map(|(seat, id)| (Seat(seat), id)) {
            if let Ok(Claim { verdict: ClaimVerdict::Claimed, drop, .. }) = claim(&mut room, seat, id) {
                prop_assert_eq!(winners.insert(id, seat), None, "a second owner");
                bags[seat.index()].add(drop.item, drop.quantity.get().into());
            }
        }
        for drop in &drops {
            prop_assert_eq!(owner(&room, drop.id.0), winners.get(&drop.id.0).copied());
        }
        for (seat, expected) in (0..).map(Seat).zip(bags) {
            prop_assert_eq!(bag(&room, seat), expected);
            prop_assert!(expected.weight(RuleSet::Simple) <= 10);
        }
    }
}
