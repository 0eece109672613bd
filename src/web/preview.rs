//! Where a chat finds the picture for a link. Its crawler needs the whole URL.

use http::header::HOST;

use super::request::list;
use super::{HttpRequest, PublicUrl};

const PICTURE: &str = "app/pictures/preview.png";

/// It needs no escaping, since a [`PublicUrl`] holds only plain characters.
pub fn picture_url(own_url: Option<&PublicUrl>) -> String {
    own_url.map_or(PICTURE.into(), |url| format!("{url}/{PICTURE}"))
}

/// Anyone can write these headers, but they change only the answer to that same request.
pub fn requested_url(request: &HttpRequest, is_encrypted: bool) -> Option<PublicUrl> {
    let host = request.headers().get(HOST)?.to_str().ok()?;
    let is_https = is_encrypted || list(request, "x-forwarded-proto").next() == Some("https");
    format!("{}://{host}", if is_https { "https" } else { "http" }).parse().ok()
}
