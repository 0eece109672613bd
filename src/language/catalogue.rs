//! The languages, and putting a [`Text`] into one of them.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::{Entry, Message, Resource};
use itertools::Itertools;

use super::{Text, tr};

/// Each language's tag and catalogue, English first. `build.rs` lists them.
const CATALOGUES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));
/// Each is parsed when it is first needed.
static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; CATALOGUES.len()] =
    [const { OnceLock::new() }; CATALOGUES.len()];

/// The page needs no message whose name starts so.
pub(super) const NOT_ON_PAGE: [&str; 3] = ["error-", "terminal-", "line-"];

/// A language that has a catalogue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(u8);

impl Language {
    /// The language of the log, the operator's commands, and anyone whose own is missing.
    pub const ENGLISH: Self = Self(0);

    /// English first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CATALOGUES.len() as u8).map(Self)
    }

    /// The language of a tag or a locale, such as `ko`, `ko-KR` or `ko_KR.UTF-8`. A catalogue for
    /// its region comes before one for the whole language.
    pub fn find(locale: &str) -> Option<Self> {
        let tag = locale.trim().split(['.', '@']).next()?.replace('_', "-");
        let mut ever_wider =
            std::iter::successors(Some(&*tag), |tag| Some(tag.rsplit_once('-')?.0));
        ever_wider.find_map(|tag| Self::all().find(|known| known.tag().eq_ignore_ascii_case(tag)))
    }

    /// Such as `ko`.
    pub fn tag(self) -> &'static str {
        CATALOGUES[usize::from(self.0)].0
    }

    /// What a switch leads to.
    pub fn next(self) -> Self {
        Self((self.0 + 1) % CATALOGUES.len() as u8)
    }

    /// The words for `text`.
    pub fn render(self, text: &Text) -> String {
        let joined =
            |parts: &[Text], gap: &str| parts.iter().map(|part| self.render(part)).join(gap);
        match text {
            Text::Message(id, places) => self.format(id, places),
            Text::Verbatim(text) => text.clone(),
            Text::Number(number) => number.to_string(),
            Text::List(things) => joined(things, &tr!(self, "list-separator")),
            Text::Sentences(sentences) => joined(sentences, " "),
        }
    }

    fn format(self, id: &str, places: &[(&str, Text)]) -> String {
        let value = |text: &Text| match text {
            Text::Number(number) => FluentValue::from(number),
            _ => self.render(text).into(),
        };
        let arguments: FluentArgs =
            places.iter().map(|(place, text)| (*place, value(text))).collect();
        let (bundle, mut errors) = (self.bundle(), Vec::new());
        // The tests see to it that every message is there, with these places.
        let Some(pattern) = bundle.get_message(id).and_then(|message| message.value()) else {
            return id.into();
        };
        bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned()
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        BUNDLES[usize::from(self.0)].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(self.tag().parse().into_iter().collect());
            // Terminals show the marks that isolate a place as boxes.
            bundle.set_use_isolating(false);
            let resource = FluentResource::try_new(self.source().into());
            bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
            bundle
        })
    }

    pub(super) fn source(self) -> &'static str {
        CATALOGUES[usize::from(self.0)].1
    }

    /// The messages that the page needs, as a catalogue without comments.
    pub(crate) fn page_catalogue(self) -> String {
        let whole = fluent_syntax::parser::parse_runtime(self.source());
        let is_needed = |entry: &Entry<&str>| !matches!(entry, Entry::Message(Message { id, .. }) if NOT_ON_PAGE.iter().any(|start| id.name.starts_with(start)));
        let body =
            whole.unwrap_or_else(|(readable, _)| readable).body.into_iter().filter(is_needed);
        fluent_syntax::serializer::serialize(&Resource { body: body.collect() })
    }
}
