//! The language of a browser, and the page's HTML in it.

use http::header::ACCEPT_LANGUAGE;

use super::HttpRequest;
use super::request::{cookie, weighted_list};
use crate::language::{Language, tr};

/// The page sets it when the player uses the switch.
const COOKIE: &str = "lootrace-language";

/// The one that the player chose, or else the browser's favourite among those that there are.
pub fn language_of(request: &HttpRequest) -> Language {
    let accepted = weighted_list(request, ACCEPT_LANGUAGE).filter(|&(_, weight)| weight > 0.0);
    let known = accepted.filter_map(|(tag, weight)| Some((Language::find(tag)?, weight)));
    let favourite = known.reduce(|best, next| if next.1 > best.1 { next } else { best });
    let chosen = cookie(request, COOKIE).and_then(Language::find);
    chosen.or(favourite.map(|(language, _)| language)).unwrap_or_default()
}

/// Fills the `{{places}}` of `index.html` that hold words. The catalogue is among them, so the first
/// screen waits for nothing more.
pub(super) fn index_in(language: Language, template: &str) -> String {
    let names = Language::all().map(|one| (one.tag(), tr!(one, "language-name")));
    let places = [
        ("{{tag}}", language.tag().into()),
        ("{{invitation}}", tr!(language, "page-preview-title")),
        ("{{description}}", tr!(language, "page-description")),
        ("{{too-old}}", tr!(language, "page-too-old")),
        ("{{needs-script}}", tr!(language, "page-needs-script")),
        ("{{languages}}", serde_json::json!(names.collect::<Vec<_>>()).to_string()),
    ];
    let escaped =
        |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let html = places
        .iter()
        .fold(template.to_owned(), |html, (place, text)| html.replace(place, &escaped(text)));
    // A script element's text is not unescaped, and a test keeps its end tag out of the catalogues.
    html.replace("{{catalogue}}", &language.page_catalogue())
}
