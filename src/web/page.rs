//! Answering requests for the page and its files.

use std::io::Read;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::read::GzEncoder;
use http::StatusCode;
use http::header::{ACCEPT_ENCODING, IF_NONE_MATCH};
use sha2::{Digest, Sha256};

use super::key_copy::respond_with_key_copy;
use super::language::{index_in, language_of};
use super::page_files::PAGE_FILES;
use super::request::{list, weighted_list};
use super::{HttpRequest, HttpResponse, bundle};
use crate::language::{Language, tr};
use crate::room::RoomCode;

const INDEX: &str = "index.html";
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct PageFile {
    name: String,
    /// If each language has a file of this name.
    language: Option<Language>,
    plain: Vec<u8>,
    gzipped: Vec<u8>,
    etag: String,
}

/// Made at the first request, so a server that no browser visits pays nothing.
static FILES: LazyLock<Vec<PageFile>> = LazyLock::new(|| {
    let mut files = Vec::new();
    for &(name, text) in PAGE_FILES {
        if name == INDEX {
            files.extend(
                Language::all().map(|one| PageFile::new(name, Some(one), index_in(one, text))),
            );
        } else if !is_module(name) {
            files.push(PageFile::new(name, None, text.into()));
        }
    }
    files.extend(bundle::scripts().map(|(name, script)| PageFile::new(name, None, script)));
    let catalogue = |one: Language| {
        PageFile::new(&format!("languages/{}.ftl", one.tag()), None, one.page_catalogue())
    };
    files.extend(Language::all().map(catalogue));
    files
});

/// All that a browser loads, by name.
pub fn page_file_names() -> impl Iterator<Item = &'static str> {
    let in_one_language = FILES
        .iter()
        .filter(|file| file.language.is_none_or(|language| language == Language::ENGLISH));
    in_one_language.map(|file| file.name.as_str()).filter(|name| !name.ends_with(".ftl"))
}

/// It does not tell whether a room exists, which would be a way around the limit on guessing codes.
pub fn respond_with_page(request: &HttpRequest) -> HttpResponse {
    let segments: Vec<_> = request.uri().path().split('/').skip(1).collect();
    let is_code = |segment: &str| segment.parse::<RoomCode>().is_ok();
    let (name, status) = match segments[..] {
        [""] => (INDEX, StatusCode::OK),
        [code] if is_code(code) => (INDEX, StatusCode::OK),
        // A link at the end of a sentence often takes the full stop with it.
        [typed] if is_code(without_punctuation(typed)) => {
            return HttpResponse::empty(StatusCode::PERMANENT_REDIRECT)
                .header("Location", without_punctuation(typed));
        }
        // The page says what is wrong with the code.
        [mistyped] if !mistyped.contains('.') => (INDEX, StatusCode::NOT_FOUND),
        // The page's links are relative, so they would not work from here.
        [code, ""] if is_code(code) => {
            return HttpResponse::empty(StatusCode::PERMANENT_REDIRECT)
                .header("Location", &format!("../{code}"));
        }
        ["app", "key", "copy"] => return respond_with_key_copy(request),
        ["app", ..] => (&request.uri().path()["/app/".len()..], StatusCode::OK),
        _ => ("", StatusCode::NOT_FOUND),
    };
    let language = language_of(request);
    match FILES
        .iter()
        .find(|file| file.name == name && file.language.is_none_or(|own| own == language))
    {
        Some(file) => file.respond(request, status),
        None => HttpResponse::text(StatusCode::NOT_FOUND, tr!(language, "error-no-such-page")),
    }
}

fn is_module(name: &str) -> bool {
    name.ends_with(".js") && name != "old-browser.js" && !name.starts_with("vendor/")
}

fn without_punctuation(segment: &str) -> &str {
    segment.trim_end_matches(|last: char| last.is_ascii_punctuation())
}

impl PageFile {
    fn new(name: &str, language: Option<Language>, text: String) -> Self {
        let (plain, mut gzipped) = (text.into_bytes(), Vec::new());
        GzEncoder::new(&plain[..], Compression::default())
            .read_to_end(&mut gzipped)
            .expect("memory can be read");
        // Weak, because it stands for the file with and without compression.
        let etag = format!("W/\"{}\"", hex::encode(&Sha256::digest(&plain)[..8]));
        Self { name: name.into(), language, plain, gzipped, etag }
    }

    fn respond(&'static self, request: &HttpRequest, status: StatusCode) -> HttpResponse {
        let is_cached = list(request, IF_NONE_MATCH)
            .any(|etag| etag == "*" || etag.trim_start_matches("W/") == &self.etag["W/".len()..]);
        let response = if is_cached && status == StatusCode::OK {
            HttpResponse::empty(StatusCode::NOT_MODIFIED)
        } else if accepts_gzip(request) {
            HttpResponse::new(status, self.content_type(), &self.gzipped[..])
                .header("Content-Encoding", "gzip")
        } else {
            HttpResponse::new(status, self.content_type(), &self.plain[..])
        };
        let vary = if self.language.is_some() {
            "Accept-Encoding, Accept-Language, Cookie"
        } else {
            "Accept-Encoding"
        };
        // "no-cache" makes a browser ask whether its copy is current, so an upgrade shows at once.
        response
            .header("ETag", &self.etag)
            .header("Cache-Control", "no-cache")
            .header("Vary", vary)
            .header("Content-Security-Policy", CONTENT_SECURITY_POLICY)
            .header("Referrer-Policy", "no-referrer")
    }

    fn content_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("ftl") => "text/plain; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        }
    }
}

fn accepts_gzip(request: &HttpRequest) -> bool {
    let weight_of = |wanted: &str| {
        weighted_list(request, ACCEPT_ENCODING)
            .find(|(coding, _)| coding.eq_ignore_ascii_case(wanted))
    };
    weight_of("gzip").or_else(|| weight_of("*")).is_some_and(|(_, weight)| weight > 0.0)
}
