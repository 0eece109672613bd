//! Ratings, ranks, tags, and the daily limit on ranked games.

use std::collections::HashSet;

use lootrace::store::StoreReader;
use tempfile::{TempDir, tempdir};

use super::rig::SECOND;
use super::*;

fn stored(config: Config) -> (Rig, TempDir) {
    let folder = tempdir().unwrap();
    (Rig::stored_in(folder.path(), config, 1), folder)
}

impl Rig {
    /// The first of `peers` hosts and starts. Returns what they heard then.
    fn start_among(&mut self, options: &str, peers: &[Peer]) -> Vec<String> {
        let code = field(&self.ask(peers[0], &format!("create#{options}"))[0], 1);
        peers[1..].iter().for_each(|&guest| self.send(guest, &format!("join#{code}")));
        self.ask(peers[0], "open")
    }

    /// Returns whether the game was ranked. Everyone resigns, the last of `peers` first.
    fn walkover(&mut self, options: &str, peers: &[Peer]) -> bool {
        let heard = self.start_among(options, peers);
        peers.iter().rev().for_each(|&peer| self.send(peer, "leave"));
        let is_ranked =
            heard.iter().any(|frame| frame.starts_with("start#") && frame.contains("#ranked#"));
        assert_eq!(heard.iter().any(|frame| frame.starts_with("casual#daily_limit#")), !is_ranked);
        is_ranked
    }

    /// The rank, the rating and its last change.
    fn rank(&mut self, peer: Peer) -> [i64; 3] {
        let answer = self.ask(peer, "rank");
        [1, 7, 8].map(|index| field(&answer[0], index).parse().unwrap())
    }
}

#[test]
fn rating_follows_the_places_and_the_earliest_to_resign_is_last() {
    let (mut rig, folder) = stored(unhurried());
    let names = ["ann", "bob", "cho", "dee"];
    let peers = names.map(|name| rig.named(name));
    assert_eq!(rig.ask(peers[0], "rank"), ["rank#"]);
    rig.start_among("mode=tactics", &peers);
    rig.send(peers[0], "leave");
    rig.send(peers[3], "leave");
    rig.finish(&peers[1..3]);
    let winner = rig.io.ended[0].game.winner().unwrap().index();
    let ranks = peers.map(|peer| rig.rank(peer));
    assert_eq!([winner, 3 - winner, 3, 0].map(|player| ranks[player][0]), [1, 2, 3, 4]);
    assert!(ranks[winner][2] > 0 && ranks[0][2] < 0, "{ranks:?}");
    assert!(ranks.iter().all(|[_, rating, change]| rating - change == 1000));

    drop(rig);
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 2);
    assert_eq!(
        names.map(|name| rig.named(name)).map(|peer| rig.rank(peer)),
        ranks,
        "it is settled once"
    );
}

#[test]
fn simple_rules_and_bots_move_no_rating() {
    let (mut rig, _folder) = stored(unhurried());
    let [ann, bob] = ["ann", "bob"].map(|name| rig.named(name));
    rig.walkover("", &[ann, bob]);
    rig.send(ann, "create#mode=tactics\0bot\0open\0leave");
    assert_eq!([ann, bob].map(|peer| rig.rank(peer)), [[1, 1000, 0]; 2]);
}

#[test]
fn own_rank_agrees_with_the_whole_standings_and_equals_share_one() {
    let (mut rig, folder) = stored(Config { max_per_address: 0, ..unhurried() });
    let peers: Vec<_> = (0..80).map(|number| rig.named(&format!("player{number}"))).collect();
    for (round, pair) in peers.chunks(2).chain(peers.windows(2).step_by(3)).enumerate() {
        rig.walkover(["", "mode=tactics"][round % 2], pair);
    }
    let rows = StoreReader::open(folder.path()).unwrap().standings(None).unwrap();
    let merit = |row: &lootrace::records::Standing| (row.rating, row.totals.gold, row.totals.wins);
    for row in &rows {
        assert_eq!(
            row.rank as usize,
            1 + rows.iter().filter(|other| merit(other) > merit(row)).count()
        );
    }
    let mut own: Vec<_> = peers.iter().map(|&peer| rig.rank(peer)[0] as u64).collect();
    own.sort();
    assert_eq!(own, rows.iter().map(|row| row.rank).collect::<Vec<_>>());
    assert!(own[79] > 50 && own[0] == own[1]);
}

#[test]
fn one_key_gets_another_tag_on_each_server() {
    let tag = || {
        let (mut rig, _folder) = stored(unhurried());
        let peers = ["ann", "bob"].map(|name| rig.named(name));
        rig.walkover("", &peers);
        field(&rig.ask(peers[0], "rank")[0], 3)
    };
    assert_eq!(HashSet::from([tag(), tag(), tag()]).len(), 3);
}

#[test]
fn thirty_games_a_day_against_one_address_are_ranked() {
    let mut rig = Rig::new(unhurried());
    let ann = rig.named("ann");
    let against = |rig: &mut Rig, host, address: &str, partner: usize| {
        let partner = rig.named_at(address, &format!("partner{partner}"));
        let is_ranked = rig.walkover("", &[host, partner]);
        rig.cut(partner);
        is_ranked
    };
    assert!((0..30).all(|partner| against(&mut rig, ann, "10.0.0.1", partner)));
    assert!(!against(&mut rig, ann, "10.0.0.1", 30), "a new key is no new opponent");
    assert!(against(&mut rig, ann, "10.0.0.2", 31));
    rig.cut(ann);
    rig.wait(86_400 * SECOND);
    let ann = rig.named("ann");
    assert!(against(&mut rig, ann, "10.0.0.1", 32));
}

#[test]
fn club_behind_one_address_has_a_ranked_evening_and_the_limit_can_be_lifted() {
    let mut rig = Rig::new(unhurried());
    let club: Vec<_> = (0..40).map(|number| rig.named(&format!("member{number}"))).collect();
    assert!(club.chunks(4).cycle().take(10 * 30).all(|table| rig.walkover("", table)));
    assert!(!rig.walkover("", &club[..2]));

    let mut rig = Rig::new(Config { max_per_address: 0, ..unhurried() });
    let pair = ["ann", "bob"].map(|name| rig.named(name));
    assert!((0..35).all(|_| rig.walkover("", &pair)));
}

#[test]
fn public_room_of_tactics_is_casual_if_its_own_clock_lets_someone_stall() {
    let cases = [
        ("mode=tactics#public=yes#turn=0", true),
        ("mode=tactics#public=yes#turn=121", true),
        ("mode=tactics#public=yes#turn=120", false),
        ("mode=tactics#public=yes", false),
        ("mode=tactics#turn=0", false),
        ("public=yes#turn=0", false),
    ];
    for (options, is_casual) in cases {
        let mut config = unhurried();
        config.settings.turn_seconds = 0;
        let mut rig = Rig::new(config);
        let peers = ["ann", "bob"].map(|name| rig.named(name));
        let heard = rig.start_among(options, &peers);
        assert_eq!(field(&heard[0], 5) == "casual", is_casual, "{options}");
        assert_eq!(heard[1].starts_with("casual#no_clock#"), is_casual, "{options}");
        let ann = rig.named("ann");
        assert_eq!(words(&rig.heard(ann)).contains(&"casual"), is_casual, "after a reload");
    }
}

#[test]
fn joined_carries_the_tag_of_the_standings_under_any_name() {
    let (mut rig, _folder) = stored(unhurried());
    let (code, [ann, bob]) = rig.room("", ["ann", "bob"]);
    let rejoin = |rig: &mut Rig, name: &str| {
        rig.ask(bob, &format!("leave\0name#{name}#{}\0join#{code}", key_of("bob")));
        rig.heard(ann).into_iter().find(|frame| frame.starts_with("joined#")).unwrap()
    };
    let as_newcomer = rejoin(&mut rig, "bob");
    rig.send(ann, "open");
    rig.finish(&[ann, bob]);
    let tag = field(&rig.ask(bob, "rank")[0], 3);
    assert_eq!(as_newcomer, format!("joined#bob#person#{tag}"));
    assert_eq!(rejoin(&mut rig, "rob"), format!("joined#rob#person#{tag}"));
}
