//! One folder, served from SQLite and, after an import, from PostgreSQL.

use std::fs;

use itertools::Itertools;
use tempfile::TempDir;

use crate::rig::*;

const QUERIES: &str = "stash\0standings\0rank\0games";

struct Twins {
    sqlite: Server,
    cluster: Cluster,
    _data: TempDir,
}

impl Twins {
    fn start(fixture: &str) -> Self {
        let (mut cluster, _data) = (Cluster::new(1, ""), copy_of(fixture));
        succeed(cluster.command("import").arg("--data").arg(copy_of(fixture).path()));
        cluster.nodes[0].start();
        Self { sqlite: Server::start_in(_data.path(), "--command-rate 0"), cluster, _data }
    }

    fn outputs(&self, arguments: &str) -> [String; 2] {
        [succeed(&mut self.sqlite.command(arguments)), self.cluster.output(arguments)]
    }

    #[track_caller]
    fn assert_lists_the_same(&self) {
        let games = self.cluster.rows("games");
        assert!(!games.is_empty());
        let numbers = games.iter().map(|row| row["game"].to_string()).unique().collect_vec();
        let exports = numbers.iter().map(|number| format!("export {number}"));
        let lists = ["standings", "games", "games --since 2027-01-04", "admin bans"];
        let replay = format!("replay {}", numbers[0]);
        for arguments in exports.chain(lists.map(String::from)).chain([replay]) {
            let [sqlite, postgres] = self.outputs(&arguments);
            assert_eq!(sqlite, postgres, "{arguments}");
        }
    }

    #[track_caller]
    fn assert_answers_the_same(&self, frames: &str) {
        let [sqlite, postgres] =
            [self.sqlite.address, self.cluster.nodes[0].address].map(|address| {
                let mut heard = slowly("the rooms to be claimed", || {
                    Some(Wire::connect(address).ask(frames))
                        .filter(|heard| redirect(heard).is_none())
                });
                // These hang on how long ago an earlier connection was lost.
                heard.retain(|frame| !["turn", "away", "host"].contains(&field(frame, 0).as_str()));
                heard
            });
        assert!(has(&sqlite, "end#games"), "{sqlite:?}");
        assert_eq!(sqlite, postgres);
    }
}

#[test]
fn folders_of_every_format_give_the_same_lists_rooms_and_answers() {
    let key = "tests/fixtures/format1-killed/config/keys/7bc3fba9389aebbfbf83a7e9";
    let first = format!("hello#1\0name#Ann#{}", fs::read_to_string(key).unwrap().trim());
    for (fixture, greeting) in FIXTURES.into_iter().zip([first, greeting("ann"), greeting("ann")]) {
        let twins = Twins::start(fixture);
        twins.assert_lists_the_same();
        twins.assert_answers_the_same(&format!("{greeting}\0rules\0{QUERIES}\0leave\0replay#1"));
    }
}

#[test]
fn moderation_does_the_same() {
    let twins = Twins::start("format2-killed");
    let [bob, cho, dee] = ["bob", "cho", "dee"].map(|name| twins.cluster.tag(name));
    for order in [
        format!("rename {dee} Polite"),
        format!("ban {dee}"),
        format!("unban {dee}"),
        format!("unrank {bob}"),
        format!("rename {cho} Cho"),
        format!("forget {dee}"),
    ] {
        let [sqlite, postgres] = twins.outputs(&format!("admin {order} --yes"));
        assert!(!sqlite.is_empty() && !postgres.is_empty(), "{order}");
        for list in ["standings", "games"] {
            let [sqlite, postgres] = twins.outputs(list);
            assert_eq!(sqlite, postgres, "{list} after {order}");
        }
    }
    twins.assert_lists_the_same();
    twins.assert_answers_the_same(&format!("{}\0{QUERIES}", greeting("ann")));
}

#[test]
fn imported_game_is_finished_and_settled_the_same_and_no_number_is_used_again() {
    let twins = Twins::start("format2-killed");
    let (names, [before, _]) = (["ann", "bob", "cho"], twins.outputs("standings"));
    // The dice follow from the game's seed, and nobody claims.
    finish(&mut names.map(|name| Wire::named(twins.sqlite.address, name)));
    let mut wires = names.map(|name| arrive(&twins.cluster.nodes[0], name, "").0);
    finish(&mut wires);
    wires[0].ask("stash");
    let [sqlite, postgres] = twins.outputs("standings");
    assert!(sqlite == postgres && sqlite != before, "{sqlite}{postgres}");

    let next = field(&play(&twins.cluster.nodes[0], ["eve", "fay"])[0], 1);
    assert!(next.parse::<u64>().unwrap() > 13, "{next}");
}
