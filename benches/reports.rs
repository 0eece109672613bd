//! Chat and reports over the wire, and the operator's commands on a full table of them.

use crate::admin::admin;
use crate::measure::{UNLIMITED, memory_mib, row, spread, timed};
use crate::support::{Server, Wire, field};

const LINES_PER_ROOM: usize = 70;

pub fn run() {
    let (usual, longest) = ("good game, one more?", &*"😀".repeat(200));
    for (rooms, line) in [(200, usual), (2000, usual), (2000, longest)] {
        println!("{rooms} rooms, with lines of {} bytes", line.len());
        measure(rooms, line);
    }
}

/// In each room a troll and a player chat, the troll leaves, and the player reports them.
fn measure(rooms: usize, line: &str) {
    let server = Server::start(UNLIMITED);
    let seat = |room| {
        let (_, [player, troll]) =
            Wire::room(server.address, "", [&format!("ann{room}"), &format!("troll{room}")]);
        (player, troll)
    };
    let (mut players, mut trolls): (Vec<_>, Vec<_>) = (0..rooms).map(seat).unzip();
    let tags: Vec<_> =
        players.iter_mut().map(|player| field(&player.until("joined#troll"), 3)).collect();
    let (before, say) = (memory_mib(server.child.id(), "VmRSS"), format!("say#{line}"));
    let chat = spread(rooms * LINES_PER_ROOM, |number| {
        let speakers = if number % LINES_PER_ROOM < 20 { &mut trolls } else { &mut players };
        speakers[number / LINES_PER_ROOM].ask(&say);
    });
    row("  say", chat);
    let grown = memory_mib(server.child.id(), "VmRSS") - before;
    row("  memory for the chat", format_args!("{grown:.0} MiB"));
    trolls.iter_mut().for_each(|troll| drop(troll.ask("leave")));
    players.iter_mut().for_each(|player| drop(player.ask("leave")));
    let report = |room: usize| {
        let answer = players[room].ask(&format!("report#{}", tags[room]));
        assert!(answer[0].starts_with("reported#"), "{answer:?}");
    };
    row("  report", spread(rooms, report));
    for arguments in [
        "reports".into(),
        "reports 1".into(),
        format!("silence {}", tags[0]),
        "dismiss 1".into(),
        format!("forget {}", tags[1]),
    ] {
        let took = timed(|| admin(&server, &arguments)).0;
        row(format_args!("  lootrace admin {arguments}"), format_args!("{took:.1?}"));
    }
}
