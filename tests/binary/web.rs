//! Links, WebSocket and proxies, through real sockets.

use std::io::{BufRead, Write};
use std::net::{SocketAddr, TcpListener};

use tempfile::tempdir;

use crate::support::*;

fn play(arguments: &str, home: &std::path::Path, input: &str) -> String {
    let (code, said, error) = run(
        lootrace(&format!("play --plain --name bob {arguments} --config")).arg(home),
        input.as_bytes(),
    );
    assert_eq!(code, 0, "{error}");
    said
}

#[test]
fn terminal_joins_by_link_over_http_and_https_and_keeps_their_keys_apart() {
    let home = tempdir().unwrap();
    let (authority, tls) = certificate(home.path());
    let mut server = Server::start_after(
        "export RUST_LOG=trace",
        &home.path().join("data"),
        &format!("{tls} --public-url https://club.test"),
    );
    let secure = server.announced("TLS at tls://");
    let (code, [mut ann]) = Wire::room(server.address, "", ["ann"]);
    let said = play(
        &format!("https://{secure}/{code} --ca {}", authority.display()),
        home.path(),
        "say hello\n",
    );
    assert!(said.contains(&format!("in a browser: https://club.test/{code}")), "{said}");
    assert_eq!(ann.until("said"), "said#bob#hello");

    let plain = format!("http://{}", server.address);
    assert!(
        play(&plain, home.path(), "create\n").contains("You are in the lobby"),
        "the key crossed http"
    );
    assert!(play(&server.address.to_string(), home.path(), "").contains("You are in room"));
    for file in std::fs::read_dir(home.path().join("keys")).unwrap() {
        let key = std::fs::read_to_string(file.unwrap().path()).unwrap();
        assert!(
            !server.log().contains(key.trim()) && !server.log().contains(&hex::encode(key.trim()))
        );
    }
    assert!(
        http_get(server.address, &format!("/{code}")).to_lowercase().contains("<!doctype html>")
    );
}

#[test]
fn load_runs_over_websocket() {
    let server = Server::start("--command-rate 0");
    let (code, report, _) = run(
        &mut lootrace(&format!(
            "load http://{} --rooms 2 --mode tactics --seconds 2",
            server.address
        )),
        b"",
    );
    assert_eq!(code, 0, "{report}");
}

/// The first frame of the answer to `pieces`, which are written one by one.
fn greeted(address: SocketAddr, pieces: &[&[u8]]) -> (String, Wire) {
    let mut wire = Wire::connect(address);
    pieces.iter().for_each(|piece| drop(wire.0.get_mut().write_all(piece)));
    wire.0.get_mut().write_all(b"hello#1\n").ok();
    let mut line = String::new();
    wire.0.read_line(&mut line).ok();
    (line, wire)
}

fn v1(client: &str) -> Vec<u8> {
    format!("PROXY TCP4 {client} 127.0.0.1 4000 5001\r\n").into()
}

const V2_FROM_1_1_1_1: &[u8] =
    b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\x01\x01\x01\x01\x7f\0\0\x01\x0f\xa0\x13\x89";

#[test]
fn proxy_header_names_the_client_and_overrules_forwarded_for() {
    let server =
        Server::start("--proxy-protocol 127.0.0.1 --trusted-proxy 127.0.0.1 --max-per-address 1");
    let (first, _held) = greeted(server.address, &v1("1.1.1.1").chunks(3).collect::<Vec<_>>());
    let (other, _also_held) = greeted(server.address, &[&v1("2.2.2.2")]);
    assert!(first.starts_with("hello#1") && other.starts_with("hello#1"));
    assert!(greeted(server.address, &[V2_FROM_1_1_1_1]).0.starts_with("error#server_full"));
    let request = b"GET / HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: 3.3.3.3\r\n\r\n";
    assert!(greeted(server.address, &[&v1("1.1.1.1"), request]).0.starts_with("HTTP/1.1 503"));
    assert!(
        greeted(server.address, &[&v1("4.4.4.4"), &v1("5.5.5.5")])
            .0
            .starts_with("error#bad_command")
    );
}

#[test]
fn proxy_header_from_anyone_else_is_a_bad_command() {
    let server = Server::start("--proxy-protocol 10.0.0.0/8 --trusted-proxy 127.0.0.1");
    for header in [&v1("1.1.1.1")[..], V2_FROM_1_1_1_1] {
        assert!(greeted(server.address, &[header]).0.starts_with("error#bad_command"));
    }
}

#[test]
fn peer_that_owes_a_proxy_header_is_dropped_without_one_and_the_log_says_so() {
    let server = Server::start("--proxy-protocol 127.0.0.1");
    for start in ["", "GET / HTTP/1.0\r\n\r\n", "PROXY nonsense\r\n"] {
        let mut wire = Wire::connect(server.address);
        wire.send(&format!("{start}hello#1"));
        assert_eq!(wire.frame(), None);
    }
    assert_eq!(server.log().matches("sent no PROXY header").count(), 3);
    assert!(greeted(server.address, &[b"PROXY UNKNOWN\r\n"]).0.starts_with("hello#1"));
}

#[test]
fn terminal_says_what_to_do_when_a_proxy_refuses_its_websocket() {
    let cases = [
        ("426 Upgrade Required", "does not pass WebSocket on"),
        ("502 Bad Gateway", "cannot reach the lootrace server"),
        ("404 Not Found", "check the link"),
        ("403 Forbidden", "keeps you out"),
        ("400 Bad Request", "needs https://"),
        ("301 Moved\r\nlocation: https://club.test/dice/play", "use https://club.test/dice\n"),
        ("302 Found\r\nLocation: https://club.test/$(id)/play", "in a browser"),
    ];
    let (proxy, home) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempdir().unwrap());
    let address = proxy.local_addr().unwrap();
    for (head, advice) in cases {
        let error = std::thread::scope(|scope| {
            scope.spawn(|| {
                let mut wire = Wire::over(proxy.accept().unwrap().0);
                write!(wire.0.get_mut(), "HTTP/1.1 {head}\r\n\r\n").unwrap();
                wire.rest();
            });
            let mut play = lootrace(&format!("play http://{address} --name ann --config"));
            run(play.arg(home.path()), b"").2
        });
        assert!(error.contains(advice) && !error.contains("tls://"), "{head}: {error}");
    }
}
