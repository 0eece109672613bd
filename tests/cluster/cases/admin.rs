//! The operator's orders, which go to every server.

use itertools::Itertools;

use crate::rig::*;

#[test]
fn who_say_close_and_ban_act_on_all_servers() {
    let cluster = Cluster::start(2, "");
    let [a, b] = &cluster.nodes[..] else { unreachable!() };
    let mut ann = a.named("ann");
    let (code, [mut bob]) = Wire::room(b.address, "", ["bob"]);
    let who = cluster.rows("admin who");
    let who =
        who.iter().map(|row| ["name", "server", "room"].map(|key| row[key].as_str().unwrap()));
    assert_eq!(who.sorted().collect_vec(), [["ann", "a", ""], ["bob", "b", &code]]);

    cluster.output("admin say hello");
    for wire in [&mut ann, &mut bob] {
        assert_eq!(wire.ask(""), ["notice#hello"]);
    }
    cluster.output(&format!("admin close {code}"));
    assert!(has(&bob.ask(""), "left#bob"));
    assert!(refusal(&mut cluster.command(&format!("admin close {code}"))).contains("no room"));

    let tag = cluster.tag("bob");
    cluster.output(&format!("admin ban {tag}"));
    assert!(has(&bob.rest(), "error#banned"));
    slowly("the other server to refuse him", || {
        let heard = Wire::connect(a.address).ask(&greeting("bob"));
        assert!(!has(&heard, "welcome"), "{heard:?}");
        has(&heard, "error#banned").then_some(())
    });
    cluster.output(&format!("admin unban {tag}"));
    assert!(has(&arrive(a, "bob", "create").1, "room#"));
}

#[test]
fn reports_from_two_servers_merge_and_a_silence_holds_on_both() {
    let cluster = Cluster::start(2, "");
    let mut reporters = Vec::new();
    for (node, name) in cluster.nodes.iter().zip(["ann", "bob"]) {
        let (code, [mut reporter]) = Wire::room(node.address, "", [name]);
        let (mut troll, _) = arrive(node, "troll", &format!("join#{code}"));
        troll.send(&format!("say#{name} is a fool\0quit"));
        troll.rest();
        assert!(has(&reporter.ask("report#troll"), "reported#troll#"));
        reporters.push(reporter);
    }
    let [report] = &cluster.rows("admin reports")[..] else { panic!() };
    assert_eq!((&report["reporters"], &report["said"]), (&2.into(), &"bob is a fool".into()));
    let is_counted = |node: &Node| http_get(node.metrics, "/metrics").contains("reports_open 1");
    slowly("the metric", || cluster.nodes.iter().all(is_counted).then_some(()));

    let tag = report["tag"].as_str().unwrap();
    cluster.output(&format!("admin silence {tag}"));
    for node in &cluster.nodes {
        let (mut troll, _) = arrive(node, "troll", "create");
        troll.send("say#hi");
        troll.until("error#silenced");
        troll.send("quit");
        troll.rest();
    }
    cluster.output(&format!("admin forget {} --yes", cluster.tag("ann")));
    assert_eq!(cluster.postgres.sql("SELECT source FROM reports ORDER BY id DESC"), "127.0.0.1");
    cluster.output(&format!("admin dismiss {}", report["id"]));
    assert!(cluster.rows("admin reports").is_empty());
}

#[test]
fn server_that_does_not_answer_is_named() {
    let postgres = Postgres::start();
    let nodes = ["awake", "asleep"].map(|name| Node::started(name, &postgres.url()));
    let mut ann = nodes[0].named("ann");
    nodes[1].signal("STOP");
    let mut say = lootrace(&format!("admin say hello --database {}", postgres.url()));
    let (_, _, errors) = run(&mut say, b"");
    assert!(errors.contains("asleep") && !errors.contains("awake"), "{errors}");
    assert_eq!(ann.until("notice"), "notice#hello");
}

#[test]
fn backup_points_to_pg_dump() {
    let (cluster, folder) = (Cluster::new(0, ""), tempfile::tempdir().unwrap());
    let copy = folder.path().join("copy");
    assert!(refusal(cluster.command("backup").arg(&copy)).contains("pg_dump"));
    assert!(!copy.exists());
}
