//! Four players on a hub, with no sockets between.

use std::net::Ipv4Addr;
use std::time::{Instant, SystemTime};

use lootrace::game::Randomness;
use lootrace::hub::{Config, Hub};
use lootrace::records::{Commit, Recovered};
use lootrace::room::ClientId;
use lootrace::store::Store;

use crate::support::{field, greeting};

pub fn hub(recovered: Recovered) -> Hub {
    Hub::new(
        Config { command_rate: 0, max_per_address: 0, ..Config::default() },
        Randomness::seeded(1),
        recovered,
        Instant::now(),
    )
}

/// Seats the players numbered `first` to `first + 3` in a new room.
pub fn seat_four(hub: &mut Hub, first: usize, now: Instant) -> [ClientId; 4] {
    let mut enter = "create".to_owned();
    [0, 1, 2, 3].map(|seat| {
        let (id, name) =
            (hub.connect(Ipv4Addr::LOCALHOST.into(), now).unwrap(), format!("p{}", first + seat));
        hub.receive(id, format!("{}\0{enter}\0", greeting(&name)).as_bytes(), now);
        enter = format!(
            "join#{}",
            field(str::from_utf8(hub.output(id)).unwrap().split('\0').nth(2).unwrap(), 1)
        );
        id
    })
}

/// Plays one whole game, calling `after_command` where the server would commit.
pub fn play_game(
    hub: &mut Hub,
    players: &[ClientId; 4],
    now: Instant,
    mut after_command: impl FnMut(&mut Hub),
) {
    let games = hub.counters().games;
    let rolls = players.iter().cycle().map(|&id| (id, b"dice\0"));
    for (id, frame) in [(players[0], b"open\0")].into_iter().chain(rolls) {
        hub.receive(id, frame, now);
        after_command(hub);
        while let Some(id) = hub.next_touched() {
            hub.sent(id, std::hint::black_box(hub.output(id)).len(), true);
        }
        if hub.counters().games > games {
            return;
        }
    }
}

pub fn commit(hub: &mut Hub, store: &mut Store) {
    while store.commit(hub.changes(), SystemTime::now).unwrap() == Commit::Locked {}
    hub.changes_stored();
}
