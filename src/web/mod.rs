//! HTTP and WebSocket without I/O, and the page that they serve.

mod bundle;
mod gzip;
mod key_copy;
mod language;
mod page;
mod page_files;
mod preview;
mod proxy;
mod public_url;
mod qr;
mod request;
mod response;
#[cfg(test)]
mod tests;
mod upgrade;
mod websocket;

pub(crate) use language::language_of;
pub use page::page_file_names;
pub(crate) use page::respond_with_page;
pub(crate) use preview::requested_url;
pub use proxy::TrustedProxies;
pub(crate) use proxy::{MAX_PROXY_HEADER_BYTES, ProxyHeader};
pub use public_url::PublicUrl;
pub(crate) use qr::{MAX_QR_BYTES, qr_rows};
pub(crate) use request::{
    HttpRequest, RequestReader, is_request_line, may_keep_alive, starts_like_request,
};
pub(crate) use response::HttpResponse;
pub(crate) use upgrade::{ClientUpgrade, UpgradeError, WEBSOCKET_PATH, accept_upgrade};
pub(crate) use websocket::{PING_FRAME, WebSocket, WebSocketEnd, wrap_in_message};
