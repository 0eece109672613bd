//! Who can report whom and for how long, and what a silenced player is told.

use std::time::SystemTime;

use lootrace::moderation::{AdminRequest, BanTarget, Moderation, Restriction};
use lootrace::room::PlayerKey;
use tempfile::{TempDir, tempdir};

use super::rig::SECOND;
use super::*;

/// Only a store gives tags.
fn club() -> (Rig, TempDir) {
    let folder = tempdir().unwrap();
    (Rig::stored_in(folder.path(), unhurried(), 1), folder)
}

impl Rig {
    /// Returns the newcomer and their tag.
    fn visit(&mut self, address: &str, name: &str, code: &str) -> (Peer, String) {
        let peer = self.named_at(address, name);
        let frames = self.ask(peer, &format!("join#{code}"));
        let joined = frames.iter().find(|frame| frame.starts_with(&format!("joined#{name}#")));
        (peer, field(joined.unwrap_or_else(|| panic!("{frames:?}")), 3))
    }
}

#[test]
fn either_may_have_left_up_to_ten_minutes_ago() {
    for leavers in [&[0][..], &[1], &[0, 1], &[1, 0]] {
        let (mut rig, _folder) = club();
        let (code, [ann]) = rig.room("", ["ann"]);
        let (troll, tag) = rig.visit("10.0.0.9", "troll", &code);
        leavers.iter().for_each(|&index| rig.send([ann, troll][index], "leave"));
        rig.cut(ann);
        let ann = rig.named("ann");
        rig.wait(599 * SECOND);
        for typed in [format!(" {} ", tag.to_uppercase()), "TROLL".into()] {
            assert_eq!(rig.ask(ann, &format!("report#{typed}")), [format!("reported#troll#{tag}")]);
        }
        rig.wait(SECOND);
        assert_eq!(rig.refusal(ann, &format!("report#{tag}")), "not_found");
    }
}

#[test]
fn only_another_player_whom_you_have_met_can_be_reported() {
    let (mut rig, _folder) = club();
    let (code, [ann]) = rig.room("", ["ann"]);
    let (_, tag) = rig.visit("10.0.0.9", "troll", &code);
    let bot = field(&rig.ask(ann, "bot")[0], 1);
    let (eye, (_, [stranger])) = (rig.named("eye"), rig.room("", ["stranger"]));
    rig.send(eye, &format!("watch#{code}\0leave"));
    assert_eq!(rig.refusal(stranger, &format!("report#{tag}")), "not_found");
    for whom in ["ann", "eye", "stranger", "", &bot] {
        assert_eq!(rig.refusal(ann, &format!("report#{whom}")), "not_found");
    }
    assert_eq!(words(&rig.ask(eye, &format!("report#{tag}"))), ["reported"]);
    let nameless = rig.connect();
    rig.send(nameless, "hello#1");
    assert_eq!(rig.refusal(nameless, &format!("report#{tag}")), "no_name");
}

#[test]
fn coming_and_going_under_new_keys_hides_nobody() {
    let (mut rig, _folder) = club();
    let (code, [_bob, ann]) = rig.room("", ["bob", "ann"]);
    let (troll, tag) = rig.visit("10.0.0.9", "troll", &code);
    rig.send(troll, "say#rude\0quit");
    rig.send(ann, "leave");
    for number in 0..100 {
        let (puppet, _) = rig.visit("10.0.0.9", &format!("puppet{number}"), &code);
        rig.send(puppet, "say#hi\0quit");
    }
    assert_eq!(words(&rig.ask(ann, &format!("report#{tag}"))), ["reported"]);
}

#[test]
fn nobody_can_hide_behind_a_tag_or_a_name() {
    let (mut rig, _folder) = club();
    let [ann, bob] = ["ann", "bob"].map(|name| rig.named(name));
    rig.send(ann, "join");
    rig.ask(bob, "join");
    let tag = field(&rig.heard(ann)[0], 3);
    let old = rig.connect();
    rig.send(old, &format!("name#{tag}\0say#rude"));
    assert_eq!(
        rig.ask(ann, &format!("report#{tag}")),
        [format!("reported#bob#{tag}"), format!("reported#{tag}#")]
    );

    let (code, [cho, troll]) = rig.room("", ["cho", "troll"]);
    let renamed = format!("name#saint#{}", key_of("troll"));
    rig.send(troll, &format!("say#rude\0leave\0{renamed}\0join#{code}\0leave"));
    assert!(rig.ask(cho, "report#troll")[0].starts_with("reported#troll#"));
}

#[test]
fn classic_client_reports_by_name_and_hears_no_more_of_them() {
    let (mut rig, _folder) = club();
    let [old, troll, named_report] = ["old", "3", "report"].map(|name| {
        let peer = rig.connect();
        rig.write(peer, format!("name#{name}\n").as_bytes());
        peer
    });
    let mut ask = |speaker: Peer, line: &str| {
        rig.forget();
        rig.write(speaker, format!("{line}\n").as_bytes());
        String::from_utf8(rig.io.sockets[old.0].received.clone()).unwrap()
    };
    assert_eq!(ask(troll, "say#one"), "* 3 says: one\n");
    assert!(ask(old, "report#nobody").starts_with("* Nobody of that name"));
    assert!(ask(old, "report#3").starts_with("* Thank you."));
    assert_eq!(ask(troll, "say#two"), "");
    assert_eq!(ask(named_report, "say#three"), "* report says: three\n");
    ask(old, "open");
    ask(old, "old#1");
    ask(troll, "3#2");
    assert!(ask(named_report, "report#3").starts_with("report#"));
}

#[test]
fn one_address_gets_ten_reports_and_then_six_a_day() {
    let (mut rig, _folder) = club();
    let (code, [ann, bob]) = rig.room("", ["ann", "bob"]);
    let (cho, _) = rig.visit("10.0.0.9", "cho", &code);
    let accepted = |rig: &mut Rig| {
        let report_new_line = |_| {
            rig.send(bob, "say#again");
            // A repeat is free.
            rig.ask(ann, "report#bob\0report#bob").remove(0)
        };
        let answers: Vec<_> = (0..12).map(report_new_line).collect();
        assert!(answers[11].starts_with("error#too_fast#"), "{answers:?}");
        words(&answers).iter().filter(|&&word| word == "reported").count()
    };
    assert_eq!(accepted(&mut rig), 10);
    assert_eq!(words(&rig.ask(cho, "report#bob")), ["reported"]);
    rig.wait(24 * 3600 * SECOND);
    assert_eq!(accepted(&mut rig), 6);
}

#[test]
fn nothing_is_kept_of_a_room_that_has_closed() {
    let mut rig = Rig::new(unhurried());
    let (_, peers) = rig.room("", ["ann", "bob"]);
    peers.into_iter().for_each(|peer| rig.send(peer, "say#bye\0quit"));
    rig.wait(599 * SECOND);
    assert!(!rig.hub.is_empty());
    rig.wait(SECOND);
    assert!(rig.hub.is_empty());
}

#[test]
fn silence_takes_chat_alone_and_ends_by_itself() {
    let key = key_of("bob").parse::<PlayerKey>().unwrap().hash();
    for target in
        [BanTarget::Player(key, "0a1b".into()), BanTarget::Network("10.0.0.0/8".parse().unwrap())]
    {
        let (mut rig, _folder) = club();
        rig.hub.set_wall_clock(SystemTime::UNIX_EPOCH + 1_800_000_000 * SECOND, rig.now);
        let (code, [ann]) = rig.room("turn=0", ["ann"]);
        let (bob, _) = rig.visit("10.0.0.9", "bob", &code);
        let silence = Moderation::Restrict(Restriction::Silence, target, Some(3600 * SECOND));
        rig.administer(AdminRequest::Moderate(silence));
        let told = rig.ask(bob, "say#hi").concat();
        assert!(told.starts_with("error#silenced#") && told.contains("2027-01-15 09:00:00 UTC"));
        assert_eq!(rig.heard(ann), [""; 0]);
        assert_eq!(rig.ask(bob, "ready"), ["ready#bob#yes"]);
        assert_eq!(rig.ask(ann, "say#hi"), ["said#ann#hi"]);
        rig.wait(3600 * SECOND);
        assert_eq!(rig.ask(bob, "say#hi"), ["said#bob#hi"]);
    }
}
