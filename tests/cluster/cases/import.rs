//! Moving a folder into a database.

use std::path::Path;
use std::process::Command;

use crate::rig::*;

fn import(cluster: &Cluster, data: &Path) -> Command {
    let mut command = cluster.command("import");
    command.arg("--data").arg(data);
    command
}

#[test]
fn import_that_fails_at_the_end_leaves_nothing_and_one_that_works_cannot_be_repeated() {
    let (cluster, data) = (Cluster::new(0, ""), copy_of("format2-killed"));
    // The rooms are copied last, into a table that this spoils as it is made.
    cluster.postgres.sql(
        "CREATE FUNCTION spoil() RETURNS event_trigger LANGUAGE plpgsql AS
             'BEGIN ALTER TABLE parcels ADD CHECK (false); END';
         CREATE EVENT TRIGGER spoil ON ddl_command_end WHEN TAG IN ('CREATE FUNCTION')
             EXECUTE FUNCTION spoil()",
    );
    let error = refusal(&mut import(&cluster, data.path()));
    assert!(error.contains("violates check constraint"), "{error}");
    assert_eq!(cluster.postgres.sql("SELECT count(*) FROM pg_stat_user_tables"), "0");

    cluster.postgres.sql("DROP EVENT TRIGGER spoil");
    succeed(&mut import(&cluster, data.path()));
    let games = cluster.output("games");
    assert_eq!(games, succeed(lootrace("games --data").arg(data.path())));
    assert!(refusal(&mut import(&cluster, copy_of("format2-stopped").path())).contains("empty"));
    assert_eq!(cluster.output("games"), games);
}

#[test]
fn reports_and_silences_come_along_and_later_reports_get_new_numbers() {
    let report = |address, names| {
        let (_, [mut reporter, _troll]) = Wire::room(address, "", names);
        assert!(has(&reporter.ask(&format!("report#{}", names[1])), "reported#"));
    };
    let (mut cluster, mut server) = (Cluster::new(1, ""), Server::start(""));
    report(server.address, ["ann", "troll"]);
    succeed(&mut server.command("admin silence 10.0.0.9"));
    server.child.kill().unwrap();
    server.exit_status();
    succeed(&mut import(&cluster, &server.data));
    for listing in ["admin reports", "admin silences"] {
        assert_eq!(cluster.output(listing), succeed(&mut server.command(listing)));
    }
    cluster.nodes[0].start();
    report(cluster.nodes[0].address, ["bob", "ogre"]);
    assert_eq!(cluster.rows("admin reports")[1]["id"], 2);
}

#[test]
fn folder_that_is_being_served_and_database_that_holds_a_room_are_refused() {
    let (mut cluster, server) = (Cluster::new(1, ""), Server::start(""));
    assert!(refusal(&mut import(&cluster, &server.data)).contains("server"));

    cluster.nodes[0].start();
    let _room = Wire::room(cluster.nodes[0].address, "", ["ann"]);
    cluster.nodes[0].stop();
    assert!(refusal(&mut import(&cluster, copy_of("format2-killed").path())).contains("empty"));
}
