//! Recovery and settlement, on a real database.

use std::io::Read;
use std::time::{Instant, SystemTime};

use lootrace::moderation::{AdminRequest, Moderation};
use lootrace::store::{StoreReader, database_in};
use tempfile::tempdir;

use super::rig::{Rig, SECOND};
use super::*;

fn game_frames(frames: Vec<String>) -> Vec<String> {
    frames.into_iter().filter(|frame| is_game_event(frame)).collect()
}

#[test]
fn running_game_returns_with_its_code_options_kicks_and_seed() {
    let folder = tempdir().unwrap();
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 1);
    let (code, [ann, _, _]) = rig.room(&format!("{CHESTS}#turn=7#seats=5"), ["ann", "bob", "out"]);
    let before = game_frames(rig.ask(ann, "kick#out\0bot\0open\0dice\0claim#1"));
    drop(rig);

    let mut rig = Rig::stored_in(folder.path(), unhurried(), 2);
    rig.wait(500 * SECOND);
    let bob = rig.named("bob");
    let catch_up = without_tags(rig.heard(bob));
    let room = format!("room#{code}#player#5");
    assert_eq!(
        catch_up[2..11],
        [
            &room,
            "joined#ann#person",
            "face#ann#0",
            "joined#bob#person",
            "face#bob#1",
            "joined#Pip#bot",
            "face#Pip#2",
            "host#bob",
            "away#ann"
        ]
    );
    assert_eq!(catch_up[catch_up.len() - 2], "turn#bob#7000");
    assert_eq!(game_frames(catch_up), before);
    let out = rig.named("out");
    assert_eq!(rig.refusal(out, &format!("watch#{code}")), "not_found");
    while rig.io.ended.is_empty() {
        rig.send(bob, "dice");
        rig.wait(SECOND);
    }
    assert_eq!(lootrace::game::Audit::of(&rig.io.ended[0].game), Ok(()));
}

#[test]
fn classic_players_have_resigned_after_a_restart() {
    let folder = tempdir().unwrap();
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 1);
    let [alone, old] = [(); 2].map(|()| rig.connect());
    rig.send(alone, "name#alone\0open");
    rig.send(old, "name#old");
    let ann = rig.named("ann");
    rig.send(ann, "join");
    rig.send(old, "open");
    drop(rig);

    let mut rig = Rig::stored_in(folder.path(), unhurried(), 2);
    let ann = rig.named("ann");
    assert_eq!(game_frames(rig.heard(ann))[1..], ["resigned#old"]);
    assert_eq!((rig.io.ended.len(), rig.hub.gauges().playing_rooms), (1, 1));
}

#[test]
fn ranked_game_is_settled_once_and_a_casual_one_only_recorded() {
    let folder = tempdir().unwrap();
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 1);
    let (_, [ann, bob]) = rig.room("", ["ann", "bob"]);
    rig.send(ann, "open");
    rig.finish(&[ann, bob]);
    let ranked = game_frames(rig.heard(ann));
    rig.send(bob, "leave");
    rig.send(ann, "open");
    rig.finish(&[ann]);
    let (game, seat) = (rig.io.ended[0].game.clone(), lootrace::game::Seat(0));
    drop(rig);

    let mut rig = Rig::stored_in(folder.path(), unhurried(), 2);
    let [ann, stranger] = ["ann", "cho"].map(|name| rig.named(name));
    let wins = u32::from(game.winner() == Some(seat));
    let mut stash = stash_frames(game.score(seat).gold, wins, 1, &game.player(seat).bag);
    stash.push("pong".into());
    assert!(stash.len() > 3, "the story should win some loot");
    assert_eq!(rig.ask(ann, "stash\0ping"), stash);
    assert_eq!(rig.ask(stranger, "stash\0games"), ["stash#0#0#0", "end#stash", "end#games"]);
    assert_eq!(
        rig.ask(ann, "games")[..2]
            .iter()
            .map(|frame| [1, 5, 6].map(|index| field(frame, index)))
            .collect::<Vec<_>>(),
        [["2", "casual", "won"], ["1", "ranked", ["lost", "won"][wins as usize]]]
    );
    rig.send(ann, "leave");
    assert_eq!(rig.ask(ann, "replay#1"), [ranked, vec!["end#replay".into()]].concat());
    assert_eq!([rig.refusal(stranger, "replay#1"), rig.refusal(ann, "replay#3")], ["not_found"; 2]);
    assert_eq!(field(&rig.ask(stranger, "create\0open")[6], 1), "3", "game numbers go on");
}

#[test]
fn lists_stop_at_fifty_and_equal_gold_is_ranked_by_wins() {
    let folder = tempdir().unwrap();
    let mut rig = Rig::stored_in(folder.path(), Config { max_per_address: 0, ..unhurried() }, 1);
    let ann = rig.named("ann");
    for number in 0..60 {
        let guest = rig.named(&format!("guest{number}"));
        rig.send(ann, "join");
        rig.send(guest, "join");
        rig.send(ann, "open");
        rig.finish(&[ann, guest]);
        [ann, guest].into_iter().for_each(|peer| rig.send(peer, "leave"));
    }
    let games = rig.ask(ann, "games");
    assert_eq!(
        (games.len(), field(&games[0], 1), field(&games[49], 1)),
        (51, "60".into(), "11".into())
    );
    assert_eq!(rig.ask(ann, "standings").len(), 51);
    let everyone = StoreReader::open(folder.path()).unwrap().standings(None).unwrap();
    assert!(
        everyone.len() == 61
            && everyone
                .is_sorted_by_key(|row| std::cmp::Reverse((row.totals.gold, row.totals.wins)))
    );
    assert!(everyone.windows(2).any(|pair| pair[0].totals.gold == pair[1].totals.gold
        && pair[0].totals.wins > pair[1].totals.wins));
}

#[test]
fn journal_stays_short_and_keeps_a_game_that_outlives_it() {
    let folder = tempdir().unwrap();
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 1);
    let (_, [slow]) = rig.room(CHESTS, ["slow"]);
    let before = game_frames(rig.ask(slow, "open\0dice\0claim#1"));
    let (_, [fast]) = rig.room("size=100", ["fast"]);
    rig.write(fast, "leave\0create#size=100\0open\0".repeat(12_000).as_bytes());
    drop(rig);

    let db = rusqlite::Connection::open(database_in(folder.path())).unwrap();
    let journal = "SELECT min(id), sum(length(entries)) FROM journal";
    let (oldest, bytes): (i64, i64) = db.query_row(journal, [], |row| row.try_into()).unwrap();
    assert!(oldest > 10 && bytes < 3 << 19, "from row {oldest}, {bytes} bytes");
    drop(db);
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 2);
    let slow = rig.named("slow");
    assert_eq!((game_frames(rig.heard(slow)), rig.hub.gauges().playing_rooms), (before, 2));
}

#[test]
fn games_take_no_more_disk_than_their_address_is_charged() {
    let chests = format!("board=.{}#capacity=1000", "C".repeat(99));
    for (options, players) in [("", 1), ("size=10", 8), ("size=60", 4), (&chests, 8)] {
        let folder = tempdir().unwrap();
        let mut rig = Rig::stored_in(folder.path(), unhurried(), 1);
        for _ in 0..40 {
            let peers = ('😀'..).take(players).map(|letter| {
                let peer = rig.connect();
                rig.send(peer, &format!("hello#1\0name#{}", letter.to_string().repeat(16)));
                peer
            });
            let peers: Vec<_> = peers.collect();
            let code = field(&rig.ask(peers[0], &format!("create#{options}"))[0], 1);
            peers[1..].iter().for_each(|&guest| rig.send(guest, &format!("join#{code}")));
            rig.send(peers[0], "open");
            rig.finish(&peers);
            peers.iter().for_each(|&peer| rig.send(peer, "quit"));
            rig.io.sockets.clear();
        }
        let charged: usize = rig.io.ended.iter().map(|game| game.stored_bytes()).sum();
        let db = rusqlite::Connection::open(database_in(folder.path())).unwrap();
        let used = "SELECT sum(pgsize) FROM dbstat WHERE name != 'journal' AND path != '/'";
        let used: u32 = db.query_row(used, [], |row| row.get(0)).unwrap();
        assert!(
            (charged / 5..charged).contains(&(used as usize)),
            "{options}: {used} of {charged}"
        );
    }
}

#[test]
fn write_ahead_log_starts_afresh_beside_a_stalled_listing() {
    let folder = tempdir().unwrap();
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 1);
    let ann = rig.named("ann");
    let mut play = || rig.ask(ann, &"create\0open\0leave\0".repeat(2));
    play();
    // The log's header counts its resets.
    let resets = || {
        let mut header = [0; 16];
        std::fs::File::open(folder.path().join("lootrace.db-wal"))
            .unwrap()
            .read_exact(&mut header)
            .unwrap();
        header[15]
    };
    let (began, mut listed) = (Instant::now(), 0);
    let stall = |_: &_| -> anyhow::Result<()> {
        while resets() == 0 {
            assert!(began.elapsed() < 300 * SECOND, "the log was never reset");
            play();
        }
        listed += 1;
        Ok(())
    };
    StoreReader::open(folder.path()).unwrap().each_game(0, stall).unwrap();
    assert_eq!(listed, 2, "a listing ends where the games did when it began");
}

#[test]
fn sweep_keeps_every_one_of_600_running_games() {
    let folder = tempdir().unwrap();
    let mut rig = Rig::stored_in(folder.path(), Config { max_per_address: 0, ..unhurried() }, 1);
    for number in 0..600 {
        let peer = rig.named(&format!("slow{number}"));
        rig.send(peer, "create\0open\0dice");
        rig.cut(peer);
    }
    let fast = rig.named("fast");
    rig.write(fast, "create\0open\0leave\0".repeat(20_000).as_bytes());
    drop(rig);
    assert_eq!(Rig::stored_in(folder.path(), unhurried(), 2).hub.gauges().playing_rooms, 600);
}

#[test]
fn changing_a_room_counts_against_ones_own_address_and_only_create_and_open_are_refused() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann]) = rig.room("", ["ann"]);
    let rude = rig.named_at("10.0.0.1", "rude");
    while rig.io.stored_bytes < 31_000_000 {
        rig.ask(rude, &format!("join#{code}\0leave\0").repeat(200));
    }
    assert_eq!(rig.refusal(rude, "create"), "server_full");
    assert_eq!(words(&rig.ask(rude, "join"))[0], "room");
    assert_eq!(rig.refusal(rude, "open"), "server_full");
    assert_eq!(words(&rig.ask(rude, &format!("leave\0join#{code}")))[1], "room");
    assert!(words(&rig.ask(ann, "leave\0create\0open")).contains(&"start"));
}

#[test]
fn game_that_ends_under_a_wrong_clock_keeps_no_later_one_from_being_pruned() {
    let folder = tempdir().unwrap();
    let day = |number: u32| SystemTime::UNIX_EPOCH + 86_400 * number * SECOND;
    let mut rig = Rig::stored_in(folder.path(), unhurried(), 1);
    let ann = rig.named("ann");
    // Games 2 and 4 end in the same microsecond.
    for number in [400, 10, 30, 10] {
        rig.io.date = Some(day(number));
        rig.send(ann, "create\0open\0leave");
    }
    rig.administer(AdminRequest::Moderate(Moderation::Prune(20 * 86_400)));
    let left: Vec<_> = rig.ask(ann, "games").iter().map(|frame| field(frame, 1)).collect();
    assert_eq!(left, ["3", "1", "games"]);
}
