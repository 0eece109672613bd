//! Small helpers for frames as text.

use lootrace::game::Bag;

pub fn key_of(name: &str) -> String {
    format!("{:0<32.32}", hex::encode(name))
}

/// The frames that greet a server and take `name`, with its key.
pub fn greeting(name: &str) -> String {
    format!("hello#1\0name#{name}#{}", key_of(name))
}

/// The answer to `stash` for someone with these totals and this loot.
pub fn stash_frames(gold: u32, wins: u32, games: u32, loot: &Bag) -> Vec<String> {
    let items = loot
        .stacks()
        .map(|(item, quantity)| format!("item#{}#{}#{quantity}", item.code(), item.name()));
    [format!("stash#{gold}#{wins}#{games}")]
        .into_iter()
        .chain(items)
        .chain(["end#stash".into()])
        .collect()
}

pub fn field(frame: &str, index: usize) -> String {
    frame.split('#').nth(index).unwrap().into()
}

pub fn is_game_event(frame: &str) -> bool {
    let words = [
        "start", "moved", "rested", "caught", "stunned", "blocked", "drop", "claimed", "resigned",
        "result", "over",
    ];
    words.contains(&field(frame, 0).as_str())
}

/// Compares `heard` with what a release said. Frames and fields that came later are skipped,
/// as the protocol tells clients to.
#[track_caller]
pub fn assert_says_all(heard: &[String], released: &str) {
    let is_known = |frame: &&String| released.lines().any(|line| field(line, 0) == field(frame, 0));
    let heard: Vec<_> = heard.iter().filter(is_known).collect();
    assert_eq!(heard.len(), released.lines().count(), "{heard:?}");
    for (heard, released) in heard.into_iter().zip(released.lines()) {
        assert!(
            format!("{heard}#").starts_with(&format!("{released}#")),
            "{heard} is not {released}"
        );
    }
}
