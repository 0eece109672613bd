//! A copy of a browser's key in a cookie, since Safari deletes all that a page stores by itself.
//!
//! The server keeps nothing: it only hands the page's text to the browser, and back.

use http::StatusCode;

use super::request::cookie;
use super::{HttpRequest, HttpResponse};

/// A page of another site cannot send this header, so it can neither read nor plant a key.
const HEADER: &str = "Lootrace-Key";
const COOKIE_NAME: &str = "__Secure-lootrace";
/// 400 days is the most that browsers allow. Without a `Path`, the cookie goes only to the folder
/// of this request, under whatever prefix a proxy has given it.
const ATTRIBUTES: &str = "Max-Age=34560000; Secure; HttpOnly; SameSite=Strict";
const MAX_COPY_BYTES: usize = 512;

/// The header is `get`, or the text to keep.
pub fn respond_with_key_copy(request: &HttpRequest) -> HttpResponse {
    let response = match request.headers().get(HEADER).and_then(|value| value.to_str().ok()) {
        Some("get") => HttpResponse::text(StatusCode::OK, kept_copy(request).unwrap_or_default()),
        Some(copy) if is_copy(copy) => HttpResponse::text(StatusCode::OK, "")
            .header("Set-Cookie", &format!("{COOKIE_NAME}={copy}; {ATTRIBUTES}")),
        _ => {
            HttpResponse::text(StatusCode::FORBIDDEN, "Only the game's own page may ask for this.")
        }
    };
    response.header("Cache-Control", "no-store")
}

fn kept_copy(request: &HttpRequest) -> Option<&str> {
    cookie(request, COOKIE_NAME).filter(|copy| is_copy(copy))
}

/// Only what `encodeURIComponent` can write, so that it cannot add an attribute.
fn is_copy(text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "=&%-_.!~*'()".contains(c);
    text.starts_with("key=") && text.len() <= MAX_COPY_BYTES && text.chars().all(is_plain)
}
