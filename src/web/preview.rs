//! Where a chat finds the picture for a link. Its crawler needs the whole URL.

use http::header::HOST;

use super::request::list;
use super::{HttpRequest, PublicUrl};

const PICTURE: &str = "app/pictures/preview.png";

/// It needs no escaping, since a [`PublicUrl`] holds only plain characters.
pub fn picture_url(request: &HttpRequest, public_url: Option<&PublicUrl>) -> String {
    match public_url.or(requested_url(request).as_ref()) {
        Some(url) => format!("{url}/{PICTURE}"),
        None => PICTURE.into(),
    }
}

/// Anyone can write these headers, but they change only the answer to that same request.
fn requested_url(request: &HttpRequest) -> Option<PublicUrl> {
    let host = request.headers().get(HOST)?.to_str().ok()?;
    // Only a proxy tells the scheme. A link without a port is nearly always https.
    let has_port = host.rsplit(']').next()?.contains(':');
    let is_https = list(request, "x-forwarded-proto").next().map_or(!has_port, |it| it == "https");
    format!("{}://{host}", if is_https { "https" } else { "http" }).parse().ok()
}
