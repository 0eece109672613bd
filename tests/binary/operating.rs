//! TLS, metrics, the log, and running out of files.

use std::net::TcpStream;
use std::path::Path;

use tempfile::tempdir;

use crate::CHESTS;
use crate::support::*;

#[test]
fn tls_is_verified_shares_the_rooms_and_reloads_on_sighup() {
    let home = tempdir().unwrap();
    let (authority, flags) = certificate(home.path());
    let mut server = Server::start(&flags);
    let secure = server.announced("TLS at tls://");
    let (code, [mut ann]) = Wire::room(server.address, "", ["ann"]);
    let play = |address: String, authority: Option<&Path>| {
        let mut command = lootrace(&format!("play {address} --name bob --join {code} --config"));
        command.arg(home.path()).args(authority.iter().flat_map(|path| [Path::new("--ca"), path]));
        run(&mut command, b"say hello\n")
    };
    assert_eq!(play(format!("tls://{secure}"), Some(&authority)).0, 0);
    ann.until("said#bob#hello");
    assert!(play(format!("tls://{secure}"), None).2.contains("--ca"));
    assert!(play(secure.to_string(), None).2.contains("tls://"));
    assert!(
        play(server.address.to_string(), None).1.contains("already called bob"),
        "the plain port gets another key"
    );

    let old = home.path().join("old.pem");
    std::fs::rename(&authority, &old).unwrap();
    signal(server.child.id(), "HUP");
    eventually("the failed reload", || {
        server.log().contains("old certificate stays").then_some(())
    });
    assert_eq!(play(format!("tls://{secure}"), Some(&old)).0, 0);
    certificate(home.path());
    signal(server.child.id(), "HUP");
    eventually("the reload", || server.log().contains("was reloaded").then_some(()));
    assert_eq!(
        [&old, &authority].map(|trusted| play(format!("tls://{secure}"), Some(trusted)).0),
        [1, 0]
    );
}

#[test]
fn tls_carries_more_than_its_buffers_hold() {
    let home = tempdir().unwrap();
    let (authority, flags) = certificate(home.path());
    let mut server = Server::start(&format!("{flags} --command-rate 0"));
    let mut play = lootrace(&format!(
        "play tls://{} --name ann --quick --ca",
        server.announced("TLS at tls://")
    ));
    let lines = home.path().join("lines");
    std::fs::write(&lines, format!("say {}\n", "한".repeat(200)).repeat(2000)).unwrap();
    let output = play
        .arg(authority)
        .arg("--config")
        .arg(home.path())
        .stdin(std::fs::File::open(lines).unwrap())
        .output()
        .unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().matches("ann: 한").count(), 2000);
}

#[test]
fn metrics_count_what_happens() {
    let mut server = Server::start(&format!("--metrics 127.0.0.1:0 --board {CHESTS}"));
    let metrics = server.announced("metrics at http://");
    let _silent: Vec<_> = (0..40).map(|_| TcpStream::connect(metrics).unwrap()).collect();
    let (_, [mut ann, mut bob]) = Wire::room(server.address, "", ["ann", "bob"]);
    ann.ask("open\0dice\0claim#1\0claim#1\0claim#999");
    bob.send("quit");
    bob.rest();
    ann.ask("ping");
    let page = http_get(metrics, "/metrics");
    assert!(page.contains("\r\nDate: "));
    let expected = [
        "connections 1",
        "rooms{state=\"playing\"} 1",
        "rooms{state=\"waiting\"} 0",
        "turns_total 1",
        "claims_total{outcome=\"claimed\"} 1",
        "claims_total{outcome=\"already_claimed\"} 1",
        "claims_total{outcome=\"not_found\"} 1",
        "closes_total{reason=\"quit\"} 1",
    ];
    expected.iter().for_each(|line| {
        assert!(page.contains(&format!("\nlootrace_{line}\n")), "no {line} in {page}")
    });
    assert!(
        ["pass", "commit"]
            .iter()
            .all(|timed| page.contains(&format!("lootrace_{timed}_seconds_bucket")))
    );
    assert!(
        http_get(metrics, "/healthz").starts_with("HTTP/1.1 200")
            && http_get(metrics, "/").starts_with("HTTP/1.1 404")
    );
}

#[test]
fn low_file_limit_refuses_the_excess_and_accepts_again() {
    let data = tempdir().unwrap();
    let server = Server::start_after("ulimit -n 64", data.path(), "");
    let mut crowd: Vec<_> = (0..100).map(|_| Wire::connect(server.address)).collect();
    assert_eq!(field(&crowd[99].frame().unwrap(), 1), "server_full");
    assert!(
        crowd[0]
            .ask("hello#1\0name#ann\0create\0open\0leave\0games")
            .iter()
            .any(|frame| frame.starts_with("game#1"))
    );
    drop(crowd);
    eventually("room", || {
        Wire::connect(server.address).ask("hello#1").first()?.starts_with("hello").then_some(())
    });
}

#[cfg(target_os = "linux")]
#[test]
fn out_of_descriptors_it_retries_on_a_timer() {
    let server = Server::start("");
    let set_limit = |soft| {
        rlimit::prlimit(
            server.child.id() as i32,
            rlimit::Resource::NOFILE,
            Some((soft, 1000)),
            None,
        )
        .unwrap()
    };
    let mut ann = Wire::named(server.address, "ann");
    set_limit(3);
    let mut bob = Wire::connect(server.address);
    bob.introduce("bob");
    eventually("the warning", || server.log().contains("cannot accept").then_some(()));
    assert_eq!(ann.ask("rooms"), ["end#rooms"]);
    set_limit(1000);
    bob.until("welcome");
}

#[test]
fn clients_cannot_flood_the_log() {
    let server = Server::start("--command-rate 0");
    let began = std::time::Instant::now();
    Wire::named(server.address, "ann").ask(&"create\0open\0leave\0".repeat(200));
    let lines = server.log().lines().count() as u64;
    assert!((30..36 + began.elapsed().as_secs() / 10).contains(&lines), "{}", server.log());
}

#[test]
fn port_in_use_names_the_flag() {
    let (server, home) = (Server::start(""), tempdir().unwrap());
    let mut host = lootrace(&format!("host --name ann --listen {}", server.address));
    let (code, _, error) =
        run(host.arg("--data").arg(home.path()).arg("--config").arg(home.path()), b"");
    assert!(
        code == 1
            && error.lines().count() == 1
            && error.contains("another lootrace")
            && error.contains("--listen"),
        "{error}"
    );
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn connection_is_served_and_logged_if_its_options_cannot_be_set() {
    let folder = tempdir().unwrap();
    // Refuses every option of TCP's own, whose level is 6.
    let source = "int setsockopt(int socket, int level) { return level == 6 ? -1 : 0; }";
    let library = folder.path().join("refuse.so");
    let mut compile = std::process::Command::new("cc");
    let built = run(compile.args(["-shared", "-xc", "-", "-o"]).arg(&library), source.as_bytes());
    assert_eq!(built.0, 0, "{}", built.2);
    let preload = format!("export LD_PRELOAD={}", library.display());
    let server = Server::start_after(&preload, &folder.path().join("data"), "");
    Wire::named(server.address, "ann");
    assert!(server.log().contains("goes without TCP keep-alive"), "{}", server.log());
}
