//! Ratings, ranks, tags, and the daily limit on ranked games.

use std::collections::HashSet;
use std::time::SystemTime;

use lootrace::moderation::{AdminRequest, BanTarget, Moderation, Restriction};
use lootrace::room::PlayerKey;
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
    pub fn start_among(&mut self, options: &str, peers: &[Peer]) -> Vec<String> {
        let code = field(&self.ask(peers[0], &format!("create#{options}"))[0], 1);
        peers[1..].iter().for_each(|&guest| self.send(guest, &format!("join#{code}")));
        self.ask(peers[0], "open")
    }

    /// Returns whether the game was ranked. Everyone moves once and resigns, the last first.
    fn walkover(&mut self, options: &str, peers: &[Peer]) -> bool {
        let heard = self.start_among(options, peers);
        peers.iter().for_each(|&peer| self.send(peer, "dice"));
        peers.iter().rev().for_each(|&peer| self.send(peer, "leave"));
        let is_ranked =
            heard.iter().any(|frame| frame.starts_with("start#") && frame.contains("#ranked#"));
        assert_eq!(heard.iter().any(|frame| frame.starts_with("casual#daily_limit#")), !is_ranked);
        is_ranked
    }

    /// The rank, the rating and its last change.
    pub fn rank(&mut self, peer: Peer) -> [i64; 3] {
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
    peers.iter().for_each(|&peer| rig.send(peer, "dice"));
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

/// A ranked game of tactics in which each has moved once.
fn after_first_moves<const N: usize>(names: [&str; N]) -> (Rig, TempDir, String, [Peer; N]) {
    let (mut rig, folder) = stored(unhurried());
    let (code, peers) = rig.game("mode=tactics", names);
    peers.iter().for_each(|&peer| rig.send(peer, "dice"));
    (rig, folder, code, peers)
}

#[track_caller]
fn assert_was_void_for(rig: &mut Rig, name: &str) {
    let peer = rig.named(name);
    assert_eq!(rig.ask(peer, "stash\0rank"), ["stash#0#0#0", "end#stash", "rank#"], "{name}");
    assert_eq!(field(&rig.ask(peer, "games")[0], 5), "casual");
}

fn rating_of(rig: &mut Rig, name: &str) -> i64 {
    let peer = rig.named(name);
    rig.rank(peer)[1]
}

#[test]
fn game_counts_once_whatever_its_size_and_bots_count_for_nothing() {
    let gain = |people: usize, bots: usize| {
        let (mut rig, _folder) = stored(unhurried());
        let peers: Vec<_> = (0..people).map(|number| rig.named(&format!("p{number}"))).collect();
        let code = field(&rig.ask(peers[0], "create#mode=tactics")[0], 1);
        peers[1..].iter().for_each(|&guest| rig.send(guest, &format!("join#{code}")));
        rig.send(peers[0], &format!("{}open", "bot#hard\0".repeat(bots)));
        while rig.io.ended.is_empty() {
            peers.iter().for_each(|&peer| rig.send(peer, "dice"));
            rig.wait(SECOND);
        }
        let winner = rig.io.ended[0].game.winner().unwrap().index();
        assert_eq!(winner >= people, bots > 0, "the story needs a bot to win");
        peers.iter().map(|&peer| rig.rank(peer)[2]).max().unwrap()
    };
    assert!(gain(2, 0) > 0);
    assert_eq!([gain(8, 0), gain(2, 6)], [gain(2, 0); 2]);
}

#[test]
fn whoever_leaves_before_their_first_move_counts_for_nobody() {
    let (mut rig, _folder) = stored(unhurried());
    let (_, [ann, bob, cho]) = rig.game("mode=tactics", ["ann", "bob", "cho"]);
    rig.send(cho, "leave");
    assert!(!words(&rig.heard(ann)).contains(&"casual"));
    rig.finish(&[ann, bob]);
    let [ann, bob, cho] = [ann, bob, cho].map(|peer| rig.rank(peer)[1]);
    let (mut duel, _folder, _, peers) = after_first_moves(["ann", "bob"]);
    duel.finish(&peers);
    assert_eq!(HashSet::from([ann, bob]), peers.map(|peer| duel.rank(peer)[1]).into());
    assert_eq!(cho, 1000);
}

#[test]
fn game_with_fewer_than_two_people_left_is_void_in_either_mode() {
    for mode in ["mode=tactics", "mode=simple"] {
        let (mut rig, _folder) = stored(unhurried());
        let (_, [ann, bob, cho]) = rig.game(mode, ["ann", "bob", "cho"]);
        [bob, cho].into_iter().for_each(|spare| rig.send(spare, "leave"));
        assert!(rig.heard(ann).last().unwrap().starts_with("casual#too_few#"));
        rig.finish(&[ann]);
        ["ann", "bob"].into_iter().for_each(|name| assert_was_void_for(&mut rig, name));
    }
}

#[test]
fn closed_or_abandoned_game_is_void_but_whoever_had_resigned_still_loses() {
    for is_closed in [true, false] {
        let (mut rig, _folder, code, [ann, bob, cho]) = after_first_moves(["ann", "bob", "cho"]);
        rig.send(cho, "leave");
        if is_closed {
            rig.administer(AdminRequest::Close(code));
            assert!(rig.heard(ann).iter().any(|frame| frame.starts_with("casual#abandoned#")));
        } else {
            // A silent outage: turns run out before anyone is known to be gone.
            rig.wait(100 * SECOND);
            [ann, bob].into_iter().for_each(|peer| rig.cut(peer));
            rig.wait(600 * SECOND);
        }
        ["ann", "bob"].into_iter().for_each(|name| assert_was_void_for(&mut rig, name));
        assert!(rating_of(&mut rig, "cho") < 1000);
    }
}

#[test]
fn disconnecting_dodges_no_loss() {
    let (mut rig, _folder) = stored(unhurried());
    let (_, [ann, bob]) = rig.game("mode=tactics", ["ann", "bob"]);
    rig.cut(bob);
    while rig.io.ended.is_empty() {
        rig.send(ann, "dice");
        rig.wait(SECOND);
    }
    assert_ne!(rating_of(&mut rig, "bob"), 1000, "though he made no move himself");

    // Wherever his piece is, and through a restart and a moment's return.
    let (mut rig, folder, _, [ann, bob]) = after_first_moves(["ann", "bob"]);
    rig.cut(bob);
    while !words(&rig.heard(ann)).contains(&"auto") {
        rig.send(ann, "dice");
        rig.wait(SECOND);
    }
    while !words(&rig.ask(ann, "dice")).contains(&"moved") {
        rig.wait(SECOND);
    }
    drop(rig);
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 2);
    let bob = rig.named("bob");
    rig.cut(bob);
    rig.wait(600 * SECOND);
    assert_was_void_for(&mut rig, "ann");
    assert!(rating_of(&mut rig, "bob") < 1000);
}

#[test]
fn rating_is_provisional_for_nine_games() {
    let (mut rig, _folder) = stored(unhurried());
    let [ann, bob, cho, dee] = ["ann", "bob", "cho", "dee"].map(|name| rig.named(name));
    rig.walkover("", &[cho, dee]);
    for game in 1..=10 {
        rig.walkover("mode=tactics", &[ann, bob]);
        let rows = rig.ask(ann, "standings");
        let marked = rows.iter().filter(|row| row.ends_with("#provisional")).count();
        let (expected, bobs_rank) = if game < 10 { (2, 4) } else { (0, 2) };
        assert_eq!((marked, rig.rank(bob)[0]), (expected, bobs_rank), "game {game}");
    }
}

#[test]
fn banned_player_is_not_listed_until_the_ban_ends() {
    let (mut rig, _folder) = stored(unhurried());
    let [ann, bob] = ["ann", "bob"].map(|name| rig.named(name));
    rig.walkover("mode=tactics", &[ann, bob]);
    let key = key_of("ann").parse::<PlayerKey>().unwrap().hash();
    let target = BanTarget::Player(key, field(&rig.ask(ann, "rank")[0], 3));
    let hour = Some(3600 * SECOND);
    let cases = [
        (Moderation::Restrict(Restriction::Ban, target.clone(), None), 0, 1),
        (Moderation::Lift(Restriction::Ban, target.clone()), 0, 2),
        (Moderation::Restrict(Restriction::Ban, target.clone(), hour), 60, 1),
        (Moderation::Restrict(Restriction::Ban, target, hour), 7200, 2),
    ];
    for (moderation, seconds_ago, listed) in cases {
        rig.io.date = Some(SystemTime::now() - seconds_ago * SECOND);
        rig.administer(AdminRequest::Moderate(moderation));
        assert_eq!(
            (rig.ask(bob, "standings").len() - 1, rig.rank(bob)[0] as usize),
            (listed, listed)
        );
    }
}
