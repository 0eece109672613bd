//! The daily race.

use std::time::{Duration, SystemTime};

use lootrace::bot::{self, BotLevel};
use lootrace::game::{Game, Seat};
use lootrace::room::DailyRace;
use tempfile::{TempDir, tempdir};

use super::rig::SECOND;
use super::*;

/// 2027-01-04 at 10:00 UTC, when 5 January has just begun on the first islands.
const NOW: Duration = Duration::from_secs(1_799_056_800);

fn server_in(data: &TempDir, config: Config, seed: u64) -> Rig {
    let mut rig = Rig::stored_in(data.path(), config, seed);
    rig.hub.set_wall_clock(SystemTime::UNIX_EPOCH + NOW, rig.now);
    rig
}

impl Rig {
    fn only_game(&self) -> Game {
        self.hub.rooms().next().unwrap().game().unwrap().clone()
    }

    /// Takes one turn as the hard bot would, and waits for the next. Returns false at the end.
    fn play_like_hard(&mut self, me: Peer, seed: lootrace::game::Seed) -> bool {
        if let Some(id) = bot::choose_drop(BotLevel::Hard, &self.only_game(), Seat(0)) {
            self.send(me, &format!("claim#{}", id.0));
        }
        let game = self.only_game();
        let roll = seed.draws().roll(game.rules(), game.moves_made());
        let choice = BotLevel::Hard.choose_move(game.position_of(Seat(0)), roll).step.choice;
        self.send(
            me,
            &format!("dice#{}#{}", choice.steps, choice.item.map_or("", |item| item.name())),
        );
        self.wait(30 * SECOND);
        !self.only_game().is_over()
    }

    fn only_seed(&self) -> lootrace::game::Seed {
        self.hub.rooms().next().unwrap().record().room.seed.unwrap()
    }
}

#[test]
fn playing_like_the_hard_bot_wins_in_par_whatever_the_servers_flags_and_across_a_restart() {
    for (seed, date) in (1..).zip(["2027-01-05", "2027-01-04", "2024-02-29", "2000-01-01"]) {
        let mut config = unhurried();
        (config.settings.capacity, config.settings.seats) = (3, 1);
        config.timing.bot_beat *= seed as u32;
        let data = tempdir().unwrap();
        let mut rig = server_in(&data, config.clone(), seed);
        let ann = rig.named("ann");
        let heard = rig.ask(ann, &format!("create#daily={date}"));
        assert_eq!(words(&heard)[heard.len() - 3..], ["start", "daily", "turn"]);
        let (daily, turn) = (&heard[heard.len() - 2], &heard[heard.len() - 1]);
        assert!(daily.starts_with(&format!("daily#{date}#")) && turn.starts_with("turn#ann#0#"));
        rig.play_like_hard(ann, rig.only_seed());

        drop(rig);
        let mut rig = server_in(&data, config, 9);
        let ann = rig.named("ann");
        assert!(rig.heard(ann).contains(daily));
        while rig.play_like_hard(ann, rig.only_seed()) {}
        let watcher = rig.named("bob");
        let code = rig.hub.rooms().next().unwrap().code();
        let told = rig.ask(watcher, &format!("watch#{code}"));
        let turns = told
            .iter()
            .filter(|frame| frame.starts_with("moved#ann#") || *frame == "rested#ann")
            .count();
        assert_eq!((rig.only_game().winner(), turns.to_string()), (Some(Seat(0)), field(daily, 2)));
        assert!(turns >= 6 && !rig.only_game().setup().ranked);
    }
}

/// If this changes, players of two releases no longer run the same race.
#[test]
fn race_of_a_day_never_changes() {
    let data = tempdir().unwrap();
    let mut rig = server_in(&data, unhurried(), 1);
    let ann = rig.named("ann");
    let heard = rig.ask(ann, "create#daily=2027-01-04");
    let (start, daily) = (&heard[heard.len() - 3], &heard[heard.len() - 2]);
    assert_eq!(
        (&*field(start, 2), &**daily),
        ("..SCJ.SS..JC..CCBS..CCCS.S.B..B..BC.BBCB.S...C...S.J.C.", "daily#2027-01-04#10")
    );
    let month = jiff::civil::date(2027, 1, 1).series(jiff::ToSpan::day(1)).take(31);
    let races: String = month.map(|day| format!("{:?}", DailyRace::of(day))).collect();
    assert_eq!(crc32fast::hash(races.as_bytes()), 4_115_441_252);
}

#[test]
fn nobody_can_sit_down_change_it_or_grab_out_of_turn() {
    let data = tempdir().unwrap();
    let mut rig = server_in(&data, unhurried(), 1);
    let [ann, bob] = ["ann", "bob"].map(|name| rig.named(name));
    for options in
        ["2027-01-06", "2027-02-30", "today", "2027-01-04#size=10", "2027-01-04#mode=simple"]
    {
        assert_eq!(rig.refusal(ann, &format!("create#daily={options}")), "bad_option");
    }
    let first = rig.ask(ann, "create#mode=tactics#daily=2027-01-04");
    rig.send(ann, "dice");
    assert_eq!(rig.refusal(ann, "claim#coin"), "not_your_turn");
    while !rig.only_game().is_over() {
        rig.wait(30 * SECOND);
        rig.send(ann, "dice");
    }
    assert_eq!(rig.refusal(bob, &format!("join#{}", field(&first[0], 1))), "room_full");
    for change in ["set#seats=4", "kick#Viper", "bot"] {
        assert_eq!(rig.refusal(ann, change), "bad_option");
    }
    assert_eq!(rig.ask(ann, "open")[1..], first[first.len() - 2..]);
}
