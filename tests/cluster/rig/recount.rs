//! What the games that were told must add up to, worked out without the server's own code.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use itertools::Itertools;
use lootrace::game::Bag;
use lootrace::protocol::transcript;
use skillratings::Outcomes;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin};

#[derive(Default)]
pub struct Record {
    pub gold: u32,
    pub wins: u32,
    pub games: u32,
    pub loot: Bag,
    skill: WengLinRating,
}

impl Record {
    pub fn rating(&self) -> u32 {
        (1000.0 + 40.0 * (self.skill.rating - 3.0 * self.skill.uncertainty)).round() as u32
    }
}

/// Each player's record after `games`, in that order. The ranked ones must be games of tactics
/// that two people played to the end.
pub fn recount<'a>(games: impl IntoIterator<Item = &'a Vec<String>>) -> BTreeMap<String, Record> {
    let mut records = BTreeMap::<String, Record>::new();
    for events in games {
        let game = transcript::verify(&events.join("\n")).unwrap();
        if !game.setup().ranked {
            continue;
        }
        let seats: [_; 2] = game.setup().seats().collect_array().unwrap();
        let names = seats.map(|seat| game.setup().name(seat).to_string());
        let [first, second] = names.clone().map(|name| records.entry(name).or_default().skill);
        let outcome = match game.score(seats[0]).square.0.cmp(&game.score(seats[1]).square.0) {
            Ordering::Greater => Outcomes::WIN,
            Ordering::Less => Outcomes::LOSS,
            Ordering::Equal => Outcomes::DRAW,
        };
        let config = WengLinConfig { beta: 8.0, ..WengLinConfig::new() };
        let skills: [_; 2] = weng_lin(&first, &second, &outcome, &config).into();
        for (seat, name, skill) in itertools::izip!(seats, names, skills) {
            let record = records.get_mut(&name).unwrap();
            record.gold += game.score(seat).gold;
            record.wins += u32::from(game.winner() == Some(seat));
            record.games += 1;
            game.player(seat).bag.stacks().for_each(|(item, count)| record.loot.add(item, count));
            record.skill = skill;
        }
    }
    records
}

/// The standings must hold these records and no others.
#[track_caller]
pub fn assert_standings_are(standings: &[serde_json::Value], records: &BTreeMap<String, Record>) {
    assert_eq!(standings.len(), records.len());
    for row in standings {
        let record = &records[row["name"].as_str().unwrap()];
        assert_eq!(
            ["gold", "wins", "games", "rating"].map(|column| row[column].as_u64().unwrap()),
            [record.gold, record.wins, record.games, record.rating()].map(u64::from),
            "{row}"
        );
    }
    assert!(standings.iter().map(|row| row["tag"].as_str()).all_unique());
}
