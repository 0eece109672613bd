//! What players are told of the operator's notices and bans.

use std::time::{Duration, SystemTime};

use lootrace::moderation::{AdminReply, AdminRequest, BanTarget, Moderation, Restriction};
use lootrace::room::PlayerKey;

use super::rig::SECOND;
use super::*;

impl Rig {
    pub fn administer(&mut self, request: AdminRequest) {
        assert_eq!(self.hub.administer(request), AdminReply::Done);
        self.settle();
    }

    pub fn ban_key_of(&mut self, name: &str, duration: Option<Duration>) {
        let target =
            BanTarget::Player(key_of(name).parse::<PlayerKey>().unwrap().hash(), name.into());
        self.administer(AdminRequest::Moderate(Moderation::Restrict(
            Restriction::Ban,
            target,
            duration,
        )));
    }
}

#[test]
fn notice_reaches_whoever_connects_in_the_next_ten_minutes_once() {
    let mut rig = Rig::new(unhurried());
    let early = rig.connect();
    rig.send(early, "hello#1");
    rig.administer(AdminRequest::Say("Back\r\nat nine".into()));
    rig.send(early, "name#early");
    assert_eq!(words(&rig.heard(early)), ["hello", "notice", "welcome"]);
    rig.wait(599 * SECOND);
    let (ann, old) = (rig.named("ann"), rig.connect());
    assert_eq!(rig.heard(ann)[2..], ["notice#Back at nine"]);
    assert_eq!(words(&rig.ask(ann, "name#anna")), ["welcome"]);
    rig.send(old, "name#old");
    rig.wait(SECOND);
    assert_eq!(rig.heard(old), ["host", "** Back at nine"]);
    let late = rig.named("late");
    assert_eq!(words(&rig.heard(late)), ["hello", "welcome"]);
}

#[test]
fn timed_ban_says_when_it_ends() {
    let mut rig = Rig::new(unhurried());
    rig.hub.set_wall_clock(SystemTime::UNIX_EPOCH + 1_800_000_000 * SECOND, rig.now);
    let ann = rig.named("ann");
    rig.ban_key_of("ann", Some(3600 * SECOND));
    for (network, seconds) in [("10.0.0.0/8", 3600), ("10.0.0.7/32", 60)] {
        let target = BanTarget::Network(network.parse().unwrap());
        rig.administer(AdminRequest::Moderate(Moderation::Restrict(
            Restriction::Ban,
            target,
            Some(seconds * SECOND),
        )));
    }
    rig.wait(30 * SECOND);
    for peer in [ann, rig.named("ann"), rig.named_at("10.0.0.7", "bob")] {
        let told = rig.heard(peer).pop().unwrap();
        assert!(told.contains("banned you until 2027-01-15 09:00:00 UTC."), "{told}");
    }
    rig.ban_key_of("cho", None);
    let cho = rig.named("cho");
    assert!(rig.heard(cho)[1].contains("banned you. "));
}

#[test]
fn everyone_is_told_that_a_room_was_closed_and_that_a_banned_player_was_kicked() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann, _]) = rig.game(PLAIN, ["ann", "bob"]);
    let eye = rig.named("eye");
    rig.ask(eye, &format!("watch#{code}"));
    rig.ban_key_of("bob", None);
    assert_eq!(rig.heard(ann).last().unwrap(), "left#bob#kicked");
    rig.ask(eye, "language#ko");
    rig.administer(AdminRequest::Close(code));
    let [english, korean] = [ann, eye].map(|peer| rig.heard(peer));
    assert!(
        english[0].starts_with("notice#The operator") && korean[0].starts_with("notice#운영자")
    );
    assert_eq!(
        [english.last().unwrap(), korean.last().unwrap()],
        ["left#ann#closed", "left##closed"]
    );

    let old = rig.connect_from("10.0.0.7");
    rig.send(old, "name#old");
    rig.ask(ann, "join");
    let target = BanTarget::Network("10.0.0.7/32".parse().unwrap());
    rig.administer(AdminRequest::Moderate(Moderation::Restrict(Restriction::Ban, target, None)));
    assert!(rig.heard(ann).contains(&"left#old#kicked".into()));
}

#[test]
fn kick_follows_a_new_key() {
    let mut rig = Rig::new(unhurried());
    let (code, [ann, _]) = rig.room("", ["ann", "bob"]);
    rig.send(ann, "kick#bob");
    let [old, new] = ["bob", "rob"].map(|name| key_of(name).parse::<PlayerKey>().unwrap().hash());
    rig.administer(AdminRequest::Moderate(Moderation::Rekey(old, new)));
    let rob = rig.named("rob");
    assert_eq!(rig.refusal(rob, &format!("join#{code}")), "not_found");
}
