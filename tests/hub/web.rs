//! HTTP and WebSocket, under the same limits as any other connection.

use std::io::Read;

use lootrace::moderation::{AdminRequest, BanTarget, Moderation, Restriction};
use lootrace::web::TrustedProxies;

use super::rig::SECOND;
use super::websocket::*;
use super::*;

impl Rig {
    fn exchange(&mut self, peer: Peer, bytes: &[u8]) -> Vec<u8> {
        self.write(peer, bytes);
        std::mem::take(&mut self.io.sockets[peer.0].received)
    }

    /// The response on a new connection.
    fn request(&mut self, request: &str) -> String {
        let peer = self.connect();
        String::from_utf8_lossy(&self.exchange(peer, request.as_bytes())).into()
    }

    fn websocket(&mut self, headers: &str) -> Peer {
        let peer = self.connect();
        let response = String::from_utf8(self.exchange(peer, upgrade(headers).as_bytes())).unwrap();
        assert!(
            response.starts_with("HTTP/1.1 101")
                && response.contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="),
            "{response}"
        );
        peer
    }

    fn browser(&mut self, name: &str) -> Peer {
        let peer = self.websocket("");
        self.talk(peer, &text(&greeting(name)));
        peer
    }

    fn talk(&mut self, peer: Peer, bytes: &[u8]) -> Vec<String> {
        messages(&self.exchange(peer, bytes))
    }
}

fn get(path: &str, headers: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nHost: game.test\r\n{headers}\r\n")
}

fn header<'a>(response: &'a str, name: &str) -> &'a str {
    response.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap()
}

#[test]
fn each_request_gets_its_status() {
    let cases = [
        (get("/", ""), 200),
        (get("/k7qm2x?from=chat", ""), 200),
        (get("/K7QM2X/", ""), 308),
        (get("/K7QM2X).", ""), 308),
        ("GET / HTTP/1.1\r\n\r\n".into(), 400),
        ("GET / HTTP/1.0\r\n\r\n".into(), 200),
        (get("/K7QM", ""), 404),
        (get("/app/../../Cargo.toml", ""), 404),
        (get("/metrics.txt", ""), 404),
        (get("/play", ""), 426),
        (upgrade("").replace("Version: 13", "Version: 8"), 426),
        (upgrade("").replace("dGhl", ""), 400),
        (get("/", "").replace("GET", "POST"), 405),
        (get("/", "no colon\r\n"), 400),
        ("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".into(), 400),
        (get(&"/a".repeat(600), ""), 414),
        (get("/", &format!("Cookie: {}\r\n", "a".repeat(17_000))), 431),
        (get(&"/a".repeat(600), "").replace("GET", "\r\nPOST"), 414),
        (get(&"http://a/".repeat(600), ""), 414),
        (get("*", "").replace("GET", "M-SEARCH"), 405),
        (get("/", "").replace("game.test", "game test"), 400),
        (get("/", "Content-Length: 1, 2\r\n"), 400),
        (get("/", "Content-Length: -1\r\n"), 400),
        (get("/", "Transfer-Encoding: chunked, gzip\r\n"), 400),
        (upgrade("").replace("keep-alive, ", "keep-alive\r\nConnection: "), 101),
        (upgrade("").replace("Upgrade: websocket", "Upgrade: h2c\r\nUpgrade: a, WebSocket"), 101),
        (get("/", &"A: b\r\n".repeat(101)), 431),
    ];
    for (request, status) in cases {
        let response = Rig::new(unhurried()).request(&request);
        assert!(
            response.starts_with(&format!("HTTP/1.1 {status} ")),
            "{request:.60} got {response:.60}"
        );
        assert_eq!(header(&response, "Date"), "Thu, 01 Jan 1970 00:00:00 GMT");
        if status != 101 && request.contains("GET") {
            let head = Rig::new(unhurried()).request(&request.replace("GET", "HEAD"));
            assert!(head.starts_with("HTTP/1.1 ") && head.ends_with("\r\n\r\n"), "{head}");
        }
    }
}

#[test]
fn demand_for_an_upgrade_names_it_in_the_connection_header() {
    for (headers, options) in [("", "Upgrade"), ("Connection: close\r\n", "Upgrade, close")] {
        let response = Rig::new(unhurried()).request(&get("/play", headers));
        assert_eq!(header(&response, "Connection"), options);
    }
}

#[test]
fn gzip_is_sent_only_to_those_who_accept_it() {
    let mut rig = Rig::new(unhurried());
    let mut is_packed = |codings: &str| {
        let response = rig.request(&get("/", &format!("Accept-Encoding: {codings}\r\n")));
        response.contains("Content-Encoding: gzip")
    };
    assert_eq!(["gzip;Q=0.5", ",gzip", "identity;q=0, *"].map(&mut is_packed), [true; 3]);
    assert_eq!(["gzip;Q=0", "*, gzip ; q=0.000", "*;q=0", "br", ""].map(is_packed), [false; 5]);
}

#[test]
fn refused_browser_is_told_in_http_though_it_is_slow_to_ask() {
    let mut rig = Rig::new(Config { max_per_address: 1, ..unhurried() });
    let network = BanTarget::Network("10.0.0.0/8".parse().unwrap());
    rig.administer(AdminRequest::Moderate(Moderation::Restrict(Restriction::Ban, network, None)));
    rig.named("ann");
    for (address, seconds, status) in [("10.0.0.1", 60, "403"), ("127.0.0.1", 1, "503")] {
        let [late, unfinished] = [(); 2].map(|()| rig.connect_from(address));
        rig.write(unfinished, b"GET /K7");
        rig.wait(seconds * SECOND);
        rig.write(late, get("/", "").as_bytes());
        rig.wait(120 * SECOND);
        for peer in [late, unfinished] {
            assert!(rig.exchange(peer, b"").starts_with(format!("HTTP/1.1 {status}").as_bytes()));
        }
    }
}

#[test]
fn page_has_a_policy_and_a_validator_and_is_compressed_if_asked() {
    let mut rig = Rig::new(unhurried());
    let page = rig.request(&get("/", "Accept-Encoding: gzip;q=0\r\n"));
    assert!(header(&page, "Content-Security-Policy").starts_with("default-src 'none'"));
    assert_eq!(header(&page, "Cache-Control"), "no-cache");
    for (etag, status) in [(header(&page, "ETag"), "304"), ("\"old\"", "200")] {
        assert_eq!(&rig.request(&get("/", &format!("If-None-Match: {etag}\r\n")))[9..12], status);
    }
    assert!(rig.request(&get("/", "").replace("GET", "HEAD")).ends_with("\r\n\r\n"));
    let peer = rig.connect();
    let response = rig.exchange(peer, get("/", "Accept-Encoding: br, GZIP\r\n").as_bytes());
    let (body, mut unpacked) =
        (memchr::memmem::find(&response, b"\r\n\r\n").unwrap() + 4, String::new());
    flate2::read::GzDecoder::new(&response[body..]).read_to_string(&mut unpacked).unwrap();
    assert_eq!(unpacked, page.split_once("\r\n\r\n").unwrap().1);
}

fn picture_in(page: &str) -> &str {
    page.split_once(r#""og:image" content=""#).unwrap().1.split('"').next().unwrap()
}

#[test]
fn preview_is_the_same_for_every_code_and_keeps_the_link_as_it_was_sent() {
    let mut rig = Rig::new(unhurried());
    let (code, _) = rig.room("", ["ann"]);
    let home = rig.request(&get("/", ""));
    for path in [format!("/{code}"), "/K7QM2X?from=chat".into()] {
        assert_eq!(rig.request(&get(&path, "Range: bytes=0-32767\r\n")), home);
    }
    assert!(home.contains(r#""og:title" content="Come and play lootrace""#));
    // A chat would open that URL in place of the room's.
    assert!(!home.contains("og:url"));

    let peer = rig.connect();
    let path = picture_in(&home).strip_prefix("http://game.test").unwrap();
    let response = rig.exchange(peer, get(path, "Accept-Encoding: gzip\r\n").as_bytes());
    let png = &response[memchr::memmem::find(&response, b"\r\n\r\n\x89PNG").unwrap() + 4..];
    assert_eq!(png[16..24], *[1200, 630].map(u32::to_be_bytes).as_flattened());
    assert!(png.len() < 50_000);
    assert_eq!(header(&String::from_utf8_lossy(&response), "Content-Type"), "image/png");
}

#[test]
fn picture_is_at_the_public_url_or_else_where_the_page_was_asked_for() {
    let mut etags = std::collections::HashSet::new();
    for (public_url, headers, start) in [
        ("https://club.test/dice", "Host: other.test", "https://club.test/dice/"),
        ("", "Host: game.test", "http://game.test/"),
        ("", "Host: [::1]:5001", "http://[::1]:5001/"),
        ("", "Host: game.test\r\nX-Forwarded-Proto: https", "https://game.test/"),
        ("", "Host: a.test:8443\r\nX-Forwarded-Proto: https, http", "https://a.test:8443/"),
        ("", "Host: a.test\r\nX-Forwarded-Proto: \"><b>", "http://a.test/"),
        ("", "Host: a&quot;'b", ""),
    ] {
        let mut rig = Rig::new(Config { public_url: public_url.parse().ok(), ..unhurried() });
        let page = rig.request(&format!("GET /K7QM2X HTTP/1.1\r\n{headers}\r\n\r\n"));
        assert_eq!(picture_in(&page), format!("{start}app/pictures/preview.png"));
        assert!(etags.insert(header(&page, "ETag").to_owned()), "{headers}");
    }
}

#[test]
fn requests_are_answered_in_order_at_the_command_rate_and_an_idle_connection_is_closed() {
    let mut rig = Rig::new(Config::default());
    let peer = rig.connect();
    let count = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap().matches("HTTP/1.1 404").count();
    let at_once = count(rig.exchange(peer, get("/a.b", "").repeat(500).as_bytes()));
    rig.wait(24 * SECOND);
    assert!(
        at_once <= 100 && at_once + count(rig.exchange(peer, b"")) == 500 && !rig.is_closed(peer)
    );
    rig.wait(2 * SECOND);
    assert!(rig.is_closed(peer) && rig.exchange(peer, b"").is_empty());
}

#[test]
fn body_is_never_taken_for_a_request() {
    let smuggled = get("/", "");
    let request = get("/a.b", &format!("Content-Length: {}\r\n", smuggled.len())) + &smuggled;
    assert_eq!(Rig::new(unhurried()).request(&request).matches("HTTP/1.1").count(), 1);
}

#[test]
fn unfinished_request_and_nameless_websocket_time_out() {
    let mut rig = Rig::new(Config::default());
    let (slow, nameless, named) = (rig.connect(), rig.websocket(""), rig.browser("ann"));
    let second = rig.connect();
    rig.exchange(second, get("/", "").as_bytes());
    [slow, second].into_iter().for_each(|peer| rig.write(peer, b"GET / HTTP/1.1\r\nHo"));
    rig.wait(119 * SECOND);
    assert!(!rig.is_closed(second));
    rig.wait(SECOND);
    assert!(
        [slow, second].iter().all(|&peer| rig.exchange(peer, b"").starts_with(b"HTTP/1.1 408"))
    );
    let last = rig.talk(nameless, b"");
    let [.., error, close] = &last[..] else { panic!("{last:?}") };
    assert!(error.starts_with("error#timeout") && close == "close 03e8");
    assert_eq!([slow, nameless, named].map(|peer| rig.is_closed(peer)), [true, true, false]);
}

#[test]
fn only_the_requests_own_host_the_public_url_or_no_origin_may_play() {
    let mut rig =
        Rig::new(Config { public_url: "https://club.test/dice".parse().ok(), ..unhurried() });
    for origin in ["http://GAME.test:5001", "https://game.test:5001", "https://club.test"] {
        let peer = rig.websocket(&format!("Origin: {origin}\r\n"));
        assert!(rig.talk(peer, &text("hello#1"))[0].ends_with("#https://club.test/dice"));
    }
    for origin in
        ["http://game.test", "http://club.test", "http://game.test:5001.evil.test", "null", ""]
    {
        assert!(
            rig.request(&upgrade(&format!("Origin: {origin}\r\n"))).starts_with("HTTP/1.1 403"),
            "{origin}"
        );
    }
}

#[test]
fn browser_and_terminal_share_a_table_and_a_pass_is_one_message() {
    let mut rig = Rig::new(unhurried());
    let ((code, [ann]), bob) = (rig.room(CHESTS, ["ann"]), rig.browser("bob"));
    rig.talk(bob, &text(&format!("join#{code}")));
    let told = rig.ask(ann, "open\0dice");
    assert_eq!(rig.talk(bob, b""), [told.join("\n")]);
    assert!(rig.talk(bob, &text("claim#1\r\n\nping"))[0].starts_with("claimed#1#bob\nbag#"));
    assert!(rig.talk(bob, &text("qr#http://a/b"))[0].starts_with("qr#1111111"));
}

#[test]
fn fragments_and_pings_may_be_mixed_and_split_anywhere() {
    let mut rig = Rig::new(unhurried());
    let ann = rig.browser("ann");
    let name = format!("name#김#{}", key_of("k")).into_bytes();
    let bytes = [
        masked(TEXT, &name[..6]),
        masked(FINAL | PING, b"hi"),
        masked(FINAL | 10, b""),
        masked(FINAL, &name[6..]),
    ]
    .concat();
    let heard: Vec<_> = bytes.iter().flat_map(|&byte| rig.talk(ann, &[byte])).collect();
    assert_eq!(heard, ["pong 6869".into(), format!("welcome#김#{}", key_of("k"))]);
}

#[test]
fn silent_websocket_is_pinged_within_30_seconds_and_a_busy_one_is_not() {
    let mut rig = Rig::new(Config::default());
    let (silent, busy) = (rig.browser("ann"), rig.browser("bob"));
    for _ in 0..10 {
        for _ in 0..6 {
            rig.wait(5 * SECOND);
            assert_eq!(rig.talk(busy, &text("ping")), ["pong"]);
        }
        assert_eq!(rig.talk(silent, &masked(FINAL | 10, b""))[0], "ping ");
    }
}

#[test]
fn pings_count_against_the_command_rate() {
    let mut rig = Rig::new(Config::default());
    let ann = rig.browser("ann");
    rig.talk(ann, &masked(FINAL | PING, b"").repeat(150));
    assert_eq!(rig.talk(ann, &text("ping")), [""; 0]);
}

#[test]
fn each_way_to_end_gets_its_close_code_and_keeps_the_seat() {
    let cases = [
        (masked(FINAL | CLOSE, &1001u16.to_be_bytes()), 1001u16),
        (masked(FINAL | CLOSE, &1005u16.to_be_bytes()), 1002),
        (masked(FINAL | 2, b"ping"), 1003),
        (masked(FINAL | TEXT, b"say#\xff"), 1007),
        (masked(FINAL, b"ping"), 1002),
        (b"\x81\x04ping".to_vec(), 1002),
        (b"\x81\xff\x7f\xff\xff\xff\xff\xff\xff\xffmask".to_vec(), 1009),
        ([masked(TEXT, &[b'\n'; 9000]), masked(0, &[b'\n'; 9000])].concat(), 1009),
        (text(&"a".repeat(1025)), 1000),
    ];
    for (bytes, code) in cases {
        let mut rig = Rig::new(unhurried());
        let ann = rig.browser("ann");
        let heard = rig.talk(ann, &[text("create"), bytes].concat());
        assert!(heard[0].starts_with("room#") && rig.is_closed(ann));
        assert_eq!(heard.last(), Some(&format!("close {code:04x}")));
        assert_eq!((rig.hub.gauges().waiting_rooms, rig.hub.gauges().unsent_bytes), (1, 0));
    }
}

#[test]
fn websocket_speaks_only_the_full_dialect() {
    for first in ["name#ann", "GET / HTTP/1.1", "hello#2"] {
        let mut rig = Rig::new(unhurried());
        let peer = rig.websocket("");
        assert!(rig.talk(peer, &text(first))[0].starts_with("error#bad_") && rig.is_closed(peer));
    }
}

#[test]
fn websocket_is_held_to_the_command_rate_and_its_close_waits_for_its_commands() {
    let mut rig = Rig::new(Config::default());
    let ann = rig.browser("ann");
    let flood = [text(&"ping\n".repeat(150)), masked(FINAL | CLOSE, b"")].concat();
    let at_once = rig.talk(ann, &flood).concat().matches("pong").count();
    rig.wait(5 * SECOND);
    let later = rig.talk(ann, b"");
    assert!(at_once <= 100 && at_once + later.concat().matches("pong").count() == 150);
    assert_eq!(later.last().unwrap(), "close ");
}

#[test]
fn slow_reader_gets_whole_messages_later_or_is_cut_off() {
    let mut rig = Rig::new(unhurried());
    let ((code, [ann]), bob) = (rig.room(PLAIN, ["ann"]), rig.browser("bob"));
    rig.talk(bob, &text(&format!("watch#{code}")));
    rig.set_stalled(bob, true);
    rig.send(ann, "bot");
    rig.write(bob, &masked(FINAL | PING, b""));
    rig.send(ann, "kick#Pip");
    rig.set_stalled(bob, false);
    assert_eq!(rig.talk(bob, b""), ["joined#Pip#bot\nface#Pip#1", "pong ", "left#Pip#kicked"]);
    rig.set_stalled(bob, true);
    (0..200).for_each(|_| drop(rig.ask(ann, &"bot\0kick#Pip\0".repeat(250))));
    assert!(rig.is_closed(bob) && rig.hub.gauges().unsent_bytes == 0);
}

#[test]
fn address_limit_counts_the_forwarded_address_of_a_trusted_proxy_alone() {
    for (trusted, other_is_let_in) in [("127.0.0.0/8", true), ("10.0.0.0/8", false)] {
        let trusted_proxies = TrustedProxies(vec![trusted.parse().unwrap()]);
        let mut rig = Rig::new(Config { max_per_address: 2, trusted_proxies, ..Config::default() });
        let from = |address| format!("X-Forwarded-For: 6.6.6.6, {address}\r\n");
        (0..2).for_each(|_| _ = rig.websocket(&from("1.1.1.1")));
        assert!(rig.request(&get("/", &from("1.1.1.1"))).starts_with("HTTP/1.1 503"));
        let third = rig.connect();
        rig.exchange(third, upgrade(&from("1.1.1.1")).as_bytes());
        assert_eq!(
            rig.talk(third, &text("hello#1#ko")),
            [
                "error#server_full#이 네트워크 주소의 접속 한도에 도달했습니다. 다른 접속을 하나 닫으세요.",
                "close 03e8"
            ]
        );
        assert_eq!(
            rig.request(&get("/", &from("2.2.2.2"))).starts_with("HTTP/1.1 200"),
            other_is_let_in
        );
        (0..rig.io.sockets.len()).for_each(|peer| rig.cut(Peer(peer)));
        rig.wait(60 * SECOND);
        assert!(rig.hub.is_empty());
    }
}

/// Six connections for each of `count` browsers, none of which has asked for anything yet.
fn browsers_connect(rig: &mut Rig, count: usize, client: Option<&str>) -> Vec<Peer> {
    (0..6 * count).map(|_| connect_for(rig, client)).collect()
}

/// A connection over TLS, whose PROXY header names `client` if there is one.
fn connect_for(rig: &mut Rig, client: Option<&str>) -> Peer {
    let peer = rig.connect();
    let id = rig.io.sockets[peer.0].client.expect("the connection was dropped");
    if let Some(client) = client {
        rig.hub.take_proxy_header(id, client.parse().ok());
    }
    rig.hub.note_tls(id);
    peer
}

#[test]
fn picture_is_at_https_if_the_page_was_asked_for_over_tls() {
    let mut rig = Rig::new(unhurried());
    let peer = connect_for(&mut rig, None);
    let page = rig.exchange(peer, get("/", "").as_bytes());
    assert!(picture_in(&String::from_utf8_lossy(&page)).starts_with("https://game.test/"));
}

#[test]
fn hundred_phones_of_one_address_load_the_page_at_once_and_are_seated() {
    let proxy = || TrustedProxies(vec!["127.0.0.1/32".parse().unwrap()]);
    let routes = [
        (Config::default(), None),
        (Config { trusted_proxies: proxy(), ..Config::default() }, None),
        (Config { proxy_protocol: proxy(), ..Config::default() }, Some("1.1.1.1")),
    ];
    for (config, client) in routes {
        let (mut rig, forwarded) = (Rig::new(config), "X-Forwarded-For: 1.1.1.1\r\n");
        let mut peers = browsers_connect(&mut rig, 100, client);
        let files = [
            "",
            "app/main.js",
            "app/rest.js",
            "app/base.css",
            "app/room.css",
            "app/vendor/fluent-bundle.js",
        ];
        let headers = format!("Accept-Encoding: gzip\r\n{forwarded}");
        // Each loads the page twice.
        for _ in 0..2 {
            for (peer, file) in peers.iter_mut().zip(files.iter().cycle()) {
                let request = get(&format!("/{file}"), &headers);
                if rig.is_closed(*peer) {
                    *peer = connect_for(&mut rig, client);
                }
                rig.io.sockets[peer.0].unread.extend(request.bytes());
            }
            rig.settle();
            assert!(peers.iter().all(|&peer| {
                std::mem::take(&mut rig.io.sockets[peer.0].received).starts_with(b"HTTP/1.1 200")
            }));
        }
        for number in 0..100 {
            let phone = connect_for(&mut rig, client);
            rig.exchange(phone, upgrade(forwarded).as_bytes());
            let heard = rig.talk(phone, &text(&(greeting(&format!("p{number}")) + "\0join")));
            assert!(heard.concat().contains("end#room"), "{heard:?}");
        }
    }
}

#[test]
fn idle_connections_make_room_longest_idle_first_and_busy_ones_do_not() {
    let by_address = Config { max_per_address: 2, ..unhurried() };
    let by_server = Config { max_connections: 8, ..unhurried() };
    for config in [by_address, by_server] {
        let mut rig = Rig::new(config);
        let (player, unused) = (rig.browser("ann"), rig.connect());
        rig.wait(3 * SECOND);
        let [answered, asking, unread, new @ ..] = [(); 6].map(|()| rig.connect());
        rig.set_stalled(unread, true);
        [answered, asking, unread]
            .into_iter()
            .for_each(|peer| rig.write(peer, get("/", "").as_bytes()));
        rig.write(asking, b"GET /");
        for idle in [unused, answered] {
            assert!(!rig.is_closed(idle));
            let newcomer = rig.connect();
            rig.write(newcomer, b"GET /");
            assert!(rig.is_closed(idle));
        }
        assert!(rig.exchange(unused, b"").is_empty());
        assert!(rig.request(&get("/", "")).starts_with("HTTP/1.1 503"));
        assert!([player, asking, unread].iter().chain(&new).all(|&peer| !rig.is_closed(peer)));
    }
}

#[test]
fn visitors_become_players_only_up_to_the_limit() {
    let mut rig = Rig::new(Config { max_per_address: 1, ..unhurried() });
    let [first, bare, browser] = [(); 3].map(|()| rig.connect());
    assert_eq!(words(&rig.ask(first, "hello#1")), ["hello"]);
    assert_eq!(rig.refusal(bare, "hello#1"), "server_full");
    rig.exchange(browser, upgrade("").as_bytes());
    rig.wait(5 * SECOND);
    assert!(String::from_utf8_lossy(&rig.exchange(browser, b"")).contains("error#server_full"));
    rig.cut(first);
    assert!(rig.hub.is_empty());
}

#[test]
fn visitors_of_one_address_share_one_rate() {
    let mut rig = Rig::new(Config::default());
    let peers = browsers_connect(&mut rig, 150, None);
    let flood = get("/app/base.css", "").repeat(200);
    peers.iter().for_each(|peer| rig.io.sockets[peer.0].unread.extend(flood.bytes()));
    rig.wait(4 * SECOND);
    let bytes: usize = rig.io.sockets.iter().map(|socket| socket.received.len()).sum();
    assert!((45 << 20..60 << 20).contains(&bytes), "{bytes}");

    let mut rig = Rig::new(Config::default());
    for _ in 0..3000 {
        let peer = connect_for(&mut rig, None);
        rig.cut(peer);
    }
    let late = rig.connect();
    assert!(rig.exchange(late, get("/", "").as_bytes()).is_empty());
    rig.wait(2 * SECOND);
    assert!(rig.exchange(late, b"").starts_with(b"HTTP/1.1 200"));
}
