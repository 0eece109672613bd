//! Small helpers for frames as text.

pub fn key_of(name: &str) -> String {
    format!("{:0<32.32}", hex::encode(name))
}

pub fn field(frame: &str, index: usize) -> String {
    frame.split('#').nth(index).unwrap().into()
}

pub fn is_game_event(frame: &str) -> bool {
    let words =
        ["start", "moved", "rested", "caught", "drop", "claimed", "resigned", "result", "over"];
    words.contains(&field(frame, 0).as_str())
}
