//! Steps of play that several tests share.

use super::{Node, Wire, field, greeting, is_game_event, slowly};

pub fn has(frames: &[String], prefix: &str) -> bool {
    frames.iter().any(|frame| frame.starts_with(prefix))
}

pub fn events(frames: &[String]) -> Vec<String> {
    frames.iter().filter(|frame| is_game_event(frame)).cloned().collect()
}

/// The server that an answer sends its client to.
pub fn redirect(frames: &[String]) -> Option<String> {
    match frames {
        [.., redirect, error] if error.starts_with("error#elsewhere#") => {
            redirect.strip_prefix("redirect#").map(String::from)
        }
        _ => None,
    }
}

/// Gives `name` and sends `frames`, again and again until `node` sends them nowhere else.
/// Returns all that it then said.
#[track_caller]
pub fn arrive(node: &Node, name: &str, frames: &str) -> (Wire, Vec<String>) {
    slowly("the server to take the player", || {
        let mut wire = Wire::connect(node.address);
        let heard = wire.ask(&format!("{}\0{frames}", greeting(name)));
        (has(&heard, "welcome#") && redirect(&heard).is_none()).then_some((wire, heard))
    })
}

fn seat(node: &Node, options: &str, [host, guest]: [&str; 2]) -> (String, [Wire; 2]) {
    let (mut host, _) = arrive(node, host, "");
    let code = field(&host.ask(&format!("create#{options}"))[0], 1);
    let (guest, _) = arrive(node, guest, &format!("join#{code}"));
    (code, [host, guest])
}

/// A game of tactics in which the first player has moved. Returns its code, its players, and the
/// events so far, which both have heard.
pub fn begin(node: &Node, names: [&str; 2]) -> (String, [Wire; 2], Vec<String>) {
    let (code, mut wires) = seat(node, "mode=tactics#turn=0", names);
    let told = events(&wires[0].ask("open\0dice"));
    assert_eq!(events(&wires[1].ask("")), told);
    assert!(has(&told, "moved#"), "{told:?}");
    (code, wires, told)
}

/// Rolls until the running game is over. Returns the events that the first player heard.
pub fn finish(players: &mut [Wire]) -> Vec<String> {
    let mut heard = Vec::new();
    while !has(&heard, "over#") {
        let answer = players[0].ask("dice");
        assert!(!answer.is_empty() && !has(&answer, "error#no_room"), "{answer:?} after {heard:?}");
        assert!(!has(&answer, "auto#"), "someone lost a turn: {answer:?}");
        heard.extend(answer);
        players[1..].iter_mut().for_each(|player| drop(player.ask("dice")));
    }
    events(&heard)
}

/// Plays one ranked game, after which its players leave the server. Returns its events.
pub fn play(node: &Node, names: [&str; 2]) -> Vec<String> {
    let (_, mut wires, told) = begin(node, names);
    let game = [told, finish(&mut wires)].concat();
    wires.iter_mut().for_each(|wire| drop(wire.ask("quit")));
    game
}
