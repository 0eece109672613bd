//! The parsers on their own. Whole connections are tested in `tests/hub/web.rs`.

use std::fs;
use std::path::Path;

use proptest::prelude::*;

use super::page_files::{PAGE_FILES, PICTURES};
use super::*;
use crate::game::tests::seeded_cases;

fn request(headers: &str) -> HttpRequest {
    let mut reader = RequestReader::default();
    reader.push(format!("GET / HTTP/1.0\r\n{headers}\r\n\r\n").as_bytes());
    reader.next_request().unwrap().unwrap()
}

#[test]
fn every_file_of_the_page_is_built_in_and_all_are_under_70_kb_compressed() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/page");
    for folder in ["", "model", "net", "pictures", "screens", "ui", "vendor"] {
        for path in fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path()) {
            let is_named = |name| root.join(name) == path;
            let is_listed = PAGE_FILES.iter().any(|&(name, _)| is_named(name))
                || PICTURES.iter().any(|&(name, _)| is_named(name));
            assert!(
                is_listed || path.is_dir() || path.to_string_lossy().ends_with(".d.ts"),
                "{path:?}"
            );
        }
    }
    let sent = |name| {
        let response =
            response_to(&format!("/app/{name}"), "Accept-Encoding: gzip\r\nAccept-Language: ko");
        response.len() - memchr::memmem::find(&response, b"\r\n\r\n").unwrap()
    };
    let bytes: usize = page_file_names().map(sent).sum();
    assert!(bytes < 70_000, "{bytes}");
}

fn response_to(path: &str, headers: &str) -> Vec<u8> {
    let mut request = request(headers);
    *request.uri_mut() = path.parse().unwrap();
    respond_with_page(&request, None).to_bytes(false, true, jiff::Timestamp::UNIX_EPOCH)
}

#[test]
fn start_of_any_length_can_be_put_before_a_compressed_file() {
    let rest = b"the rest, and the rest again";
    for length in [0, 1, 65_535, 65_536] {
        let (start, mut unpacked) = (vec![b'a'; length], Vec::new());
        let joined = gzip::prepend(&start, &gzip::compress(rest));
        std::io::copy(&mut flate2::read::GzDecoder::new(&joined[..]), &mut unpacked).unwrap();
        assert!(unpacked == [&start[..], rest].concat(), "{length}");
    }
}

#[test]
fn page_is_in_the_chosen_language_or_else_the_browsers_favourite() {
    for (headers, tag) in [
        ("", "en"),
        ("Accept-Language: ko-KR,ko;q=0.9,en;q=0.8", "ko"),
        ("Accept-Language: fr, en;q=0.3, KO ; Q=0.5", "ko"),
        ("Accept-Language: en-GB, ko", "en"),
        ("Accept-Language: ko;q=0, fr", "en"),
        ("Accept-Language: ko\r\nCookie: a=b; lootrace-language=en", "en"),
        ("Accept-Language: ko\r\nCookie: lootrace-language=gone", "ko"),
    ] {
        let page = String::from_utf8(response_to("/K7QM2X", headers)).unwrap();
        assert!(page.contains(&format!("<html lang=\"{tag}\"")), "{headers}");
        assert_eq!(page.contains("Play against bots"), tag == "en");
        assert!(page.contains("Accept-Language, Cookie") && !page.contains("{{"));
    }
}

#[test]
fn key_copy_is_a_guarded_cookie_that_only_the_page_can_set_or_read() {
    let answer = |headers| String::from_utf8(response_to("/app/key/copy", headers)).unwrap();
    let cookie = "Set-Cookie: __Secure-lootrace=key=ab&name=Zo%C3%AB; Max-Age=34560000; Secure; \
        HttpOnly; SameSite=Strict\r\n";
    assert!(answer("Lootrace-Key: key=ab&name=Zo%C3%AB").contains(cookie));
    let kept = answer("Lootrace-Key: get\r\nCookie: é=é; __Secure-lootrace=key=ab; other=1");
    assert!(kept.ends_with("\r\n\r\nkey=ab\n") && kept.contains("no-store"), "{kept}");
    for refused in ["Cookie: __Secure-lootrace=key=ab", "Lootrace-Key: key=ab; Domain=example.org"]
    {
        let answer = answer(refused);
        assert!(answer.starts_with("HTTP/1.1 403") && !answer.contains("key=ab"), "{answer}");
    }
}

#[test]
fn public_url_is_cleaned_or_refused() {
    let url = |typed: &str| typed.parse::<PublicUrl>().ok().map(|url| url.to_string());
    assert_eq!(
        url(" HTTPS://Games.Example.org:443/Club/ "),
        Some("https://games.example.org/Club".into())
    );
    assert_eq!(url("http://[::1]:5001"), Some("http://[::1]:5001".into()));
    for typed in [
        "example.org",
        "ftp://a",
        "http://",
        "http://a:99999",
        "http://a/$(x)",
        "http://a/?b",
        "http://me@a",
    ] {
        assert_eq!(url(typed), None, "{typed}");
    }
}

#[test]
fn forwarded_address_is_the_last_that_is_not_trusted() {
    let proxies = TrustedProxies(vec!["10.0.0.0/8".parse().unwrap()]);
    let cases = [
        ("6.6.6.6, 1.2.3.4, 10.0.0.2", "1.2.3.4"),
        ("6.6.6.6\r\nx-forwarded-for: 1.2.3.4:99 ,10.1.1.1", "1.2.3.4"),
        ("é, [2001:db8::1]:443", "2001:db8::1"),
        ("6.6.6.6, unknown, 10.0.0.2", "10.0.0.2"),
        ("10.0.0.9, ::ffff:10.0.0.2", "10.0.0.9"),
        ("6.6.6.6, unknown", ""),
        ("6.6.6.6, 1.2.3.4,", "1.2.3.4"),
        ("1.2.3.4, ,10.0.0.2\r\nX-Forwarded-For:", "1.2.3.4"),
    ];
    for (header, client) in cases {
        assert_eq!(
            proxies.forwarded_for(&request(&format!("X-Forwarded-For: {header}"))),
            client.parse().ok(),
            "{header}"
        );
    }
}

#[test]
fn proxy_header_of_either_version_is_found_only_when_it_is_whole() {
    let v2 =
        b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0f\x01\x02\x03\x04\x05\x06\x07\x08\0\x09\0\x09\x04\0\0";
    for header in [&b"PROXY TCP4 1.2.3.4 5.6.7.8 9 9\r\n"[..], v2] {
        assert!(
            (0..header.len())
                .all(|cut| ProxyHeader::parse(&header[..cut]) == ProxyHeader::Incomplete)
        );
        let whole = ProxyHeader::Whole { bytes: header.len(), client: Some([1, 2, 3, 4].into()) };
        assert_eq!(ProxyHeader::parse(&[header, b"hello#1\0"].concat()), whole);
    }
    for other in ["hello#1\n", "GET /", "POST", "\r\nhello", "PROXY nonsense\r\n"] {
        assert_eq!(ProxyHeader::parse(other.as_bytes()), ProxyHeader::Absent, "{other}");
    }
}

proptest! {
    #![proptest_config(seeded_cases(192))]

    #[test]
    fn requests_do_not_depend_on_how_bytes_are_split(
        text in "((GET|HEAD|x) /[a-z./%é]{0,6} HTTP/1.[012]\r?\n([A-Za-z]{1,4}: ?[ -~]{0,6}\r?\n){0,3}\r?\n?){1,3}",
        size in 1..20usize,
    ) {
        let read = |size: usize| {
            let (mut reader, mut found) = (RequestReader::default(), Vec::new());
            for piece in text.as_bytes().chunks(size) {
                reader.push(piece);
                loop {
                    match reader.next_request() {
                        Ok(Some(request)) => found.push(respond_with_page(&request, None).status),
                        Ok(None) => break,
                        Err(refusal) => return (found, Some(refusal.status)),
                    }
                }
            }
            (found, None)
        };
        prop_assert_eq!(read(size).0, read(text.len()).0);
    }

    #[test]
    fn messages_arrive_whole_however_they_are_split(texts in prop::collection::vec("[ -~가-힣]{0,300}", 1..5), size in 1..400usize) {
        let (mut client, mut server, mut sent) = (WebSocket::for_client(), WebSocket::for_server(), Vec::new());
        texts.iter().for_each(|text| client.send(text, &mut sent));
        let (mut lines, mut echo) = (Vec::new(), Vec::new());
        sent.chunks(size).for_each(|piece| _ = server.receive(piece, &mut lines, &mut Vec::new()));
        prop_assert_eq!(String::from_utf8_lossy(&lines), texts.join("\n") + "\n");
        let mut message = bytes::BytesMut::from(&lines[..]);
        wrap_in_message(&mut message, 0);
        message.chunks(size).for_each(|piece| _ = client.receive(piece, &mut echo, &mut Vec::new()));
        prop_assert_eq!(echo, lines);
    }

    #[test]
    fn any_bytes_give_only_text_and_no_more_output_than_input(bytes in prop::collection::vec(prop::sample::select(&b"\x00\x01\x80\x81\x82\x88\x89\x8a\xfe\xffa"[..]), 0..80)) {
        let (mut lines, mut output) = (Vec::new(), Vec::new());
        WebSocket::for_server().receive(&bytes, &mut lines, &mut output);
        prop_assert!(str::from_utf8(&lines).is_ok() && output.len() <= bytes.len());
        let after_prefix = [ppp::v2::PROTOCOL_PREFIX, &bytes].concat();
        if let ProxyHeader::Whole { bytes, .. } = ProxyHeader::parse(&after_prefix) {
            prop_assert!(bytes <= after_prefix.len());
        }
    }
}
