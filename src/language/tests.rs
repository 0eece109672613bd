//! The catalogues against each other, and against the code that uses them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use proc_macro2::{TokenStream, TokenTree};

use super::catalogue::NOT_ON_PAGE;
use super::*;

const PLURALS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

type Names = BTreeSet<String>;

/// What a message needs, with all that the messages it refers to need.
#[derive(Debug, Default)]
struct Needs {
    places: Names,
    variants: Names,
    messages: Names,
}

struct Catalogue(BTreeMap<&'static str, Pattern<&'static str>>);

impl Catalogue {
    fn of(language: Language) -> Self {
        let resource =
            fluent_syntax::parser::parse(language.source()).map_err(|(_, errors)| errors);
        let mut messages = BTreeMap::new();
        for entry in resource.unwrap().body {
            let Entry::Message(message) = entry else { continue };
            let earlier = messages.insert(message.id.name, message.value.unwrap());
            assert!(earlier.is_none(), "{} is there twice", message.id.name);
        }
        Self(messages)
    }

    /// Those that every language must have.
    fn whole_messages(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied().filter(|id| !id.starts_with("part-"))
    }

    fn needs(&self, id: &str) -> Needs {
        let mut needs = Needs::default();
        self.add_message(id, &mut needs);
        needs
    }

    fn add_message(&self, id: &str, needs: &mut Needs) {
        needs.messages.insert(id.into());
        self.add_pattern(self.0.get(id).unwrap_or_else(|| panic!("{id} is missing")), needs);
    }

    fn add_pattern(&self, pattern: &Pattern<&str>, needs: &mut Needs) {
        for element in &pattern.elements {
            let PatternElement::Placeable { expression } = element else { continue };
            let (inline, variants) = match expression {
                Expression::Inline(inline) => (inline, &[][..]),
                Expression::Select { selector, variants } => (selector, &variants[..]),
            };
            match inline {
                InlineExpression::VariableReference { id } => {
                    _ = needs.places.insert(id.name.into())
                }
                InlineExpression::MessageReference { id, .. } => self.add_message(id.name, needs),
                InlineExpression::StringLiteral { .. } => {}
                other => panic!("the server and the page would not both understand {other:?}"),
            }
            for variant in variants {
                if let VariantKey::Identifier { name } = variant.key {
                    needs.variants.insert(name.into());
                }
                self.add_pattern(&variant.value, needs);
            }
        }
    }
}

/// The text of every file under `src` that ends so.
fn sources(extension: &str) -> Vec<String> {
    let (mut paths, mut texts) =
        (vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")], Vec::new());
    while let Some(path) = paths.pop() {
        if path.is_dir() && !path.ends_with("vendor") {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|own| own == extension)
            && !path.ends_with("tests.rs")
        {
            texts.push(fs::read_to_string(path).unwrap());
        }
    }
    texts
}

/// The message and the places of each `text!` and `tr!`.
fn uses_in(tokens: TokenStream) -> Vec<(String, Names)> {
    let (tokens, mut uses): (Vec<_>, _) = (tokens.into_iter().collect(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        uses.extend(uses_in(group.stream()));
        let before: String =
            tokens[index.saturating_sub(2)..index].iter().map(ToString::to_string).collect();
        let inside: Vec<_> = group.stream().into_iter().map(|token| token.to_string()).collect();
        let id = inside.iter().find_map(|token| token.strip_prefix('"')?.strip_suffix('"'));
        if let ("text!" | "tr!", Some(id)) = (&*before, id) {
            let places = inside.windows(3).filter(|three| three[0] == "," && three[2] == "=");
            uses.push((id.into(), places.map(|three| three[1].clone()).collect()));
        }
    }
    uses
}

fn uses_in_rust() -> Vec<(String, Names)> {
    sources("rs").iter().flat_map(|source| uses_in(source.parse().unwrap())).collect()
}

fn uses_on_page() -> Names {
    let scripts = sources("js").concat();
    let calls = scripts.match_indices("(\"").filter(|&(at, _)| {
        let function = scripts[..at].rsplit(|c: char| !c.is_alphanumeric()).next();
        matches!(function, Some("t" | "rich"))
    });
    calls.map(|(at, _)| scripts[at + 2..].split('"').next().unwrap().into()).collect()
}

#[test]
fn every_language_has_every_message_with_the_places_of_its_english() {
    let english = Catalogue::of(Language::ENGLISH);
    for language in Language::all() {
        let catalogue = Catalogue::of(language);
        let tag = language.tag();
        assert_eq!(
            catalogue.whole_messages().find(|id| !english.0.contains_key(id)),
            None,
            "{tag}"
        );
        for id in english.whole_messages() {
            let (own, model) = (catalogue.needs(id), english.needs(id));
            assert_eq!(own.places, model.places, "{id} in {tag}");
            let mut unknown = own.variants.difference(&model.variants);
            assert_eq!(unknown.find(|key| !PLURALS.contains(&key.as_str())), None, "{id} in {tag}");
        }
    }
}

#[test]
fn every_message_is_used() {
    let used: Names = uses_in_rust().into_iter().map(|(id, _)| id).chain(uses_on_page()).collect();
    for language in Language::all() {
        let catalogue = Catalogue::of(language);
        let reached: Names = used.iter().flat_map(|id| catalogue.needs(id).messages).collect();
        let unused: Vec<_> = catalogue.0.keys().filter(|&&id| !reached.contains(id)).collect();
        assert!(unused.is_empty(), "in {}: {unused:?}", language.tag());
    }
}

#[test]
fn code_fills_exactly_the_places_of_each_message() {
    let english = Catalogue::of(Language::ENGLISH);
    for (id, places) in uses_in_rust() {
        assert_eq!(places, english.needs(&id).places, "{id}");
    }
}

#[test]
fn page_is_sent_all_that_it_uses() {
    for language in Language::all() {
        let (catalogue, sent) =
            (Catalogue::of(language), format!("\n{}", language.page_catalogue()));
        for id in uses_on_page().iter().flat_map(|id| catalogue.needs(id).messages) {
            assert!(sent.contains(&format!("\n{id} =")), "{id}");
        }
        assert!(NOT_ON_PAGE.iter().all(|start| !sent.contains(&format!("\n{start}"))));
        assert!(!sent.contains('<'), "it could end the element that holds the catalogue");
    }
}

#[test]
fn errors_can_be_a_field_of_a_frame() {
    for language in Language::all() {
        for id in Catalogue::of(language).whole_messages().filter(|id| id.starts_with("error-")) {
            assert!(!language.render(&Text::Message(id, Vec::new())).contains(['#', '\n']), "{id}");
        }
    }
}

#[test]
fn no_korean_particle_depends_on_a_name_or_a_number() {
    let source = Language::find("ko").unwrap().source();
    for (at, _) in source.match_indices("{ $") {
        let (place, after) = source[at..].split_once('}').unwrap();
        let particles = ["이", "가", "은", "는", "을", "를", "과", "와", "로", "으로"];
        // "가지" is a counter.
        let has_particle = particles.iter().any(|particle| after.starts_with(particle))
            && !after.starts_with("가지");
        assert!(!has_particle || place.contains("->"), "{}", source[at..].lines().next().unwrap());
    }
}

#[test]
fn locale_is_read_as_systems_and_people_write_it() {
    for korean in ["ko", "ko-KR", "ko_KR.UTF-8", " KO\r\n", "ko_KR.eucKR@dict", "ko-Kore-KR"] {
        assert_eq!(Language::find(korean).map(Language::tag), Some("ko"), "{korean}");
    }
    assert_eq!(Language::find("en_GB"), Some(Language::ENGLISH));
    for unknown in ["", "C", "POSIX", "kok", "fr-KO", "-", "한국어"] {
        assert_eq!(Language::find(unknown), None, "{unknown}");
    }
}

#[test]
fn sentence_follows_its_reader_and_its_count() {
    let claim = |me, quantity| {
        text!("event-claimed", name = "{ann}", me = me, item = "coin", quantity = quantity)
    };
    assert_eq!(claim("name", 1).to_string(), "You claimed the coin.");
    assert_eq!(claim("nobody", 3).to_string(), "{ann} claimed 3 coins.");
    let korean = Language::find("ko").unwrap();
    assert_eq!(korean.render(&claim("nobody", 3)), "{ann}님이 코인 3개를 주웠습니다.");
}
