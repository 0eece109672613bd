//! The terminal client behind the balancer.

use crate::rig::*;

#[test]
fn terminal_finds_a_room_and_finishes_its_game_after_its_server_is_killed() {
    let flags = format!("{} --turn-seconds 0 --bot-beat-ms 0", Balancer::FLAGS);
    let mut cluster = Cluster::start(3, &flags);
    let (balancer, home) = (Balancer::start(&cluster.nodes), tempfile::tempdir().unwrap());
    let mut host = Browser::dial(balancer.address, Some("c"), PATIENCE).unwrap();
    let heard = host.ask("hello#1\0name#bob\0create#mode=tactics").0;
    let code = field(heard.iter().find(|frame| frame.starts_with("room#")).unwrap(), 1);

    let arguments = format!("play {} --name ann --join {code}", balancer.address);
    let mut terminal = Terminal::open(home.path(), &arguments);
    terminal.shows("bob");
    let heard = host.ask("open\0dice").0;
    let start = heard.iter().find(|frame| frame.starts_with("start#")).unwrap();
    terminal.shows("YOUR TURN");

    cluster.nodes[2].kill();
    eventually("the result", || {
        terminal.press("zx");
        terminal.screen().contents().contains("Turning point").then_some(())
    });
    let stored = cluster.export(start);
    let mut told = heard.iter().filter(|frame| frame.starts_with("moved#"));
    assert!(told.all(|moved| stored.contains(moved)), "{stored:?}");
    assert!(stored.iter().any(|frame| frame.starts_with("moved#ann#")), "{stored:?}");
}
