//! The manual's HAProxy configuration.

use crate::rig::*;

/// The server that a WebSocket for `wanted` reaches.
fn landing(cluster: &Cluster, balancer: &Balancer, name: &str, wanted: &str) -> Option<String> {
    let mut browser = Browser::dial(balancer.address, Some(wanted), PATIENCE)?;
    has(&browser.ask(&format!("hello#1\0name#{name}")).0, "welcome").then_some(())?;
    let who = cluster.rows("admin who");
    Some(who.iter().find(|row| row["name"] == name)?["server"].as_str()?.into())
}

#[test]
fn named_server_is_reached_and_anything_else_goes_to_a_live_one() {
    let mut cluster = Cluster::start(3, Balancer::FLAGS);
    let balancer = Balancer::start(&cluster.nodes);
    for (number, wanted) in ["c", "c", "a", "a", "b", "b"].into_iter().enumerate() {
        let name = format!("ann{number}");
        assert_eq!(landing(&cluster, &balancer, &name, wanted).as_deref(), Some(wanted));
    }
    assert!(landing(&cluster, &balancer, "bob", "unknown").is_some());
    assert!(status_of_the_page(&balancer).starts_with("HTTP/1.1 200"));

    cluster.nodes[0].stop();
    cluster.nodes[1].stop();
    assert_eq!(slowly("another server", || landing(&cluster, &balancer, "cho", "a")), "c");
    // Until the checks have failed, all of the balancer's tries may go to the two that are down.
    slowly("plain frames to reach it", || {
        has(&Wire::connect(balancer.address).ask("hello#1\0name#dee"), "welcome").then_some(())
    });
}

fn status_of_the_page(balancer: &Balancer) -> String {
    let mut wire = Wire::connect(balancer.address);
    std::io::Write::write_all(wire.0.get_mut(), b"GET / HTTP/1.1\r\nHost: x\r\n\r\n").unwrap();
    std::io::BufRead::lines(wire.0).next().unwrap().unwrap()
}

#[test]
fn frozen_servers_connections_are_closed() {
    let cluster = Cluster::start(3, Balancer::FLAGS);
    let balancer = Balancer::start(&cluster.nodes);
    let mut wire = Wire::named(balancer.address, "ann");
    cluster.nodes.iter().for_each(|node| node.signal("STOP"));
    assert_eq!(wire.frame(), None);
}
