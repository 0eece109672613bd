//! Which server takes a mode's quick matches. Strangers meet only if that is one server.

use crate::records::ServerLoad;

/// A smaller lead in rooms is not worth a move.
const LEAST_LEAD: usize = 16;

/// Whom the server that has them now, or any server if that one is gone, should give them to.
pub fn next_taker(current: i64, mode: usize, loads: &[(i64, &ServerLoad)]) -> Option<i64> {
    // Someone who waits alone must be found by the next to come.
    let (best, load) = loads.iter().min_by_key(|(epoch, load)| {
        (load.is_full, !load.has_lone_player[mode], load.rooms, *epoch)
    })?;
    let Some((_, own)) = loads.iter().find(|(epoch, _)| *epoch == current) else {
        return Some(*best);
    };
    let is_better = if own.is_full || load.is_full {
        !load.is_full
    } else {
        let is_fuller = own.rooms >= load.rooms + LEAST_LEAD.max(load.rooms / 8);
        !own.has_lone_player[mode] && (load.has_lone_player[mode] || is_fuller)
    };
    is_better.then_some(*best)
}

#[test]
fn quick_matches_go_to_a_lone_player_or_else_to_a_much_emptier_server() {
    let load = |rooms, is_lone, is_full| ServerLoad {
        rooms,
        is_full,
        has_lone_player: [is_lone, false],
        ..Default::default()
    };
    let next = |own, other| next_taker(1, 0, &[(1, &own), (2, &other)]);
    assert_eq!(next(load(15, false, false), load(0, false, false)), None);
    assert_eq!(next(load(16, false, false), load(0, false, false)), Some(2));
    assert_eq!(next(load(900, true, false), load(0, true, false)), None);
    assert_eq!(next(load(0, false, false), load(900, true, false)), Some(2));
    assert_eq!(next(load(5, true, true), load(900, false, false)), Some(2));
    assert_eq!(next(load(900, false, true), load(5, true, true)), None);
    assert_eq!(
        next_taker(9, 0, &[(1, &load(3, false, false)), (2, &load(2, false, false))]),
        Some(2)
    );
}
