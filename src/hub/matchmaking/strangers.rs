//! The rules that protect people of different addresses from each other in a quick match.

use std::time::Instant;

use crate::hub::limits::addresses::Addresses;
use crate::room::{AddressId, Departure, Identity, Member, Room, RoomError};

/// Each seat can use up a whole turn's time, so this bounds how long one address can stall.
pub const MAX_SEATS_AMONG_STRANGERS: usize = 3;

/// The address of each person.
pub fn addresses_in(room: &Room) -> impl Iterator<Item = AddressId> {
    room.members().iter().filter_map(|member| member.address)
}

pub fn seats_of(room: &Room, address: AddressId) -> usize {
    addresses_in(room).filter(|&other| other == address).count()
}

/// Whether someone of another address than `address` is present.
pub fn any_present(room: &Room, address: AddressId) -> bool {
    let mut present = room.members().iter().filter(|member| member.is_present());
    present.any(|member| member.address.is_some_and(|other| other != address))
}

/// Whether one more person of `address` may sit down in `room`.
pub fn check_may_sit(
    room: &Room,
    address: AddressId,
    addresses: &Addresses,
    now: Instant,
) -> Result<(), RoomError> {
    let others = || addresses_in(room).filter(|&other| other != address);
    let Some(first) = others().next().filter(|_| room.is_quick()) else { return Ok(()) };
    let is_only_address = addresses_in(room).all(|other| other == first);
    if addresses[address].is_isolated(now) || (is_only_address && addresses[first].is_isolated(now))
    {
        Err(RoomError::WalkedOut)
    } else if seats_of(room, address) >= MAX_SEATS_AMONG_STRANGERS
        || others().any(|other| seats_of(room, other) > MAX_SEATS_AMONG_STRANGERS)
    {
        Err(RoomError::SeatsAmongStrangers)
    } else {
        Ok(())
    }
}

/// Whether `member`, who has just gone, was the last present of their address and left strangers behind.
pub fn is_walk_out(room: &Room, member: &Member, why: Departure) -> bool {
    let (Some(address), Some(game)) = (member.address, room.game()) else { return false };
    // A classic client resigns by closing its socket. Later than this, that is a lost connection.
    let in_first_round = usize::from(game.turns_taken()) < game.setup().names.len();
    let chose = why == Departure::Chose || (member.identity == Identity::Keyless && in_first_round);
    chose
        && !member.was_kept_waiting
        && room.is_quick()
        && room.is_playing()
        && !room.members().iter().any(|other| other.is_present() && other.address == Some(address))
        && any_present(room, address)
}
