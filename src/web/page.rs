//! Answering requests for the page and its files.

use std::borrow::Cow;
use std::sync::LazyLock;

use http::StatusCode;
use http::header::{ACCEPT_ENCODING, IF_NONE_MATCH};
use sha2::{Digest, Sha256};

use super::key_copy::respond_with_key_copy;
use super::language::{index_in, language_of};
use super::page_files::{PAGE_FILES, PICTURES};
use super::preview::picture_url;
use super::request::{list, weighted_list};
use super::{HttpRequest, HttpResponse, PublicUrl, bundle, gzip};
use crate::language::{Language, tr};
use crate::room::RoomCode;

const INDEX: &str = "index.html";
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

struct PageFile {
    name: String,
    /// If each language has a file of this name.
    language: Option<Language>,
    /// In the index, the text before the picture's URL, which depends on the request. The fields
    /// below then stand for the text after it.
    before_url: Option<String>,
    plain: Vec<u8>,
    /// A picture is compressed already.
    gzipped: Option<Vec<u8>>,
    digest: String,
}

/// Made at the first request, so a server that no browser visits pays nothing.
static FILES: LazyLock<Vec<PageFile>> = LazyLock::new(|| {
    let mut files = Vec::new();
    for &(name, text) in PAGE_FILES {
        if name == INDEX {
            files.extend(Language::all().map(|one| PageFile::index(one, text)));
        } else if !is_module(name) {
            files.push(PageFile::new(name, text));
        }
    }
    files.extend(bundle::scripts().map(|(name, script)| PageFile::new(name, script)));
    files.extend(PICTURES.iter().map(|&(name, bytes)| PageFile::new(name, bytes)));
    let catalogue = |one: Language| {
        PageFile::new(&format!("languages/{}.ftl", one.tag()), one.page_catalogue())
    };
    files.extend(Language::all().map(catalogue));
    files
});

/// All that a browser loads to show the page, by name.
pub fn page_file_names() -> impl Iterator<Item = &'static str> {
    let in_one_language = FILES
        .iter()
        .filter(|file| file.language.is_none_or(|language| language == Language::ENGLISH));
    let names = in_one_language.map(|file| file.name.as_str());
    names.filter(|name| !name.ends_with(".ftl") && !is_picture(name))
}

/// It does not tell whether a room exists, which would be a way around the limit on guessing codes.
pub fn respond_with_page(request: &HttpRequest, own_url: Option<&PublicUrl>) -> HttpResponse {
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
        Some(file) => file.respond(request, status, own_url),
        None => HttpResponse::text(StatusCode::NOT_FOUND, tr!(language, "error-no-such-page")),
    }
}

fn is_module(name: &str) -> bool {
    name.ends_with(".js") && name != "old-browser.js" && !name.starts_with("vendor/")
}

fn is_picture(name: &str) -> bool {
    name.ends_with(".png")
}

fn without_punctuation(segment: &str) -> &str {
    segment.trim_end_matches(|last: char| last.is_ascii_punctuation())
}

impl PageFile {
    fn new(name: &str, content: impl Into<Vec<u8>>) -> Self {
        let plain = content.into();
        let gzipped = (!is_picture(name)).then(|| gzip::compress(&plain));
        let digest = hex::encode(&Sha256::digest(&plain)[..8]);
        Self { name: name.into(), language: None, before_url: None, plain, gzipped, digest }
    }

    fn index(language: Language, template: &str) -> Self {
        let html = index_in(language, template);
        let (before, after) = html.split_once("{{picture}}").expect("the index names its picture");
        Self {
            language: Some(language),
            before_url: Some(before.into()),
            ..Self::new(INDEX, after)
        }
    }

    fn respond(
        &'static self,
        request: &HttpRequest,
        status: StatusCode,
        own_url: Option<&PublicUrl>,
    ) -> HttpResponse {
        let start = self.before_url.clone().map(|text| text + &picture_url(own_url));
        let start = start.as_deref().unwrap_or_default().as_bytes();
        // It covers the start, so no cache can give one request's URL in answer to another.
        // It is sent as weak, because it stands for the file with and without compression.
        let etag = format!("\"{}{:x}\"", self.digest, crc32fast::hash(start));
        let is_cached = list(request, IF_NONE_MATCH)
            .any(|known| known == "*" || known.trim_start_matches("W/") == etag);
        let response = if is_cached && status == StatusCode::OK {
            HttpResponse::empty(StatusCode::NOT_MODIFIED)
        } else {
            let gzipped = self.gzipped.as_deref().filter(|_| accepts_gzip(request));
            let body: Cow<[u8]> = match (start, gzipped) {
                ([], _) => gzipped.unwrap_or(&self.plain).into(),
                (_, Some(rest)) => gzip::prepend(start, rest).into(),
                (_, None) => [start, &self.plain].concat().into(),
            };
            let response = HttpResponse::new(status, self.content_type(), body);
            if gzipped.is_some() { response.header("Content-Encoding", "gzip") } else { response }
        };
        let vary = if self.language.is_some() {
            "Accept-Encoding, Accept-Language, Cookie"
        } else {
            "Accept-Encoding"
        };
        // "no-cache" makes a browser ask whether its copy is current, so an upgrade shows at once.
        response
            .header("ETag", &format!("W/{etag}"))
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
            Some("json") => "application/manifest+json",
            Some("png") => "image/png",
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
