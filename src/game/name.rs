//! A player's name: short, visible, and safe to print anywhere.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::str::FromStr;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use unicase::UniCase;
use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;
use unicode_width::UnicodeWidthChar;

use crate::language::{Text, text};

pub const MAX_NAME_CHARS: usize = 16;

/// What others call a player.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Name(CompactString);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.sentence())]
pub enum BadName {
    Length,
    Punctuation,
    Invisible,
    Reserved,
}

impl BadName {
    pub fn sentence(self) -> Text {
        match self {
            Self::Length => text!("error-name-length"),
            Self::Punctuation => text!("error-name-punctuation"),
            Self::Invisible => text!("error-name-invisible"),
            Self::Reserved => text!("error-name-reserved"),
        }
    }
}

impl From<&Name> for Text {
    fn from(name: &Name) -> Self {
        name.as_str().into()
    }
}

impl Name {
    /// A name as a server reports it. It is not judged, only made harmless.
    pub fn sanitized(text: &str) -> Self {
        Self(text.chars().filter(|&c| !is_unprintable(c)).take(MAX_NAME_CHARS).collect())
    }

    /// What stands in place of the name of a player who was removed.
    pub(crate) fn forgotten() -> Self {
        Self::sanitized("Forgotten")
    }

    /// This name, and then the same with 2, 3 and so on after it.
    pub(crate) fn variants(&self) -> impl Iterator<Item = Self> + use<> {
        let stem: String = self.0.chars().take(MAX_NAME_CHARS - 2).collect();
        std::iter::once(self.clone())
            .chain((2..100).map(move |number| Self::sanitized(&format!("{stem}{number}"))))
    }

    /// The first variant that is none of `others`.
    pub(crate) fn unlike(&self, others: &[Self]) -> Self {
        let is_free = |name: &Self| !others.iter().any(|other| other.eq_ignoring_case(name));
        self.variants().find(is_free).unwrap_or_else(|| self.clone())
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn eq_ignoring_case(&self, other: &Self) -> bool {
        unicase::eq(self.as_str(), other.as_str())
    }

    pub(crate) fn appearance(&self) -> Appearance {
        let words: Vec<String> =
            self.0.split_whitespace().map(|word| word.nfkc().collect()).collect();
        let plain = words.join(" ");
        let shape = |text: &str| {
            let mut hasher = DefaultHasher::new();
            skeleton(text).for_each(|c| c.hash(&mut hasher));
            hasher.finish()
        };
        Appearance {
            as_written: shape(&plain),
            ignoring_case: shape(&UniCase::new(&plain).to_folded_case()),
        }
    }
}

/// How a name looks, as hashes of its Unicode skeletons, in which letters of one shape are equal.
#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    as_written: u64,
    ignoring_case: u64,
}

impl Appearance {
    /// Whether a reader could take one name for the other.
    pub fn resembles(self, other: Self) -> bool {
        self.as_written == other.as_written || self.ignoring_case == other.ignoring_case
    }
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(typed: &str) -> Result<Self, BadName> {
        let composed: CompactString = typed.chars().filter(|&c| !is_joiner(c)).nfc().collect();
        let name = composed.trim();
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
            Err(BadName::Length)
        } else if name.contains(['#', ',']) || name.starts_with('*') {
            Err(BadName::Punctuation)
        } else if name.contains(is_invisible) || name.starts_with(|c: char| c.width() == Some(0)) {
            Err(BadName::Invisible)
        } else {
            Ok(Self(name.into()))
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Control characters, line breaks, and the characters that change the direction of text.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Joiners and variation selectors, which keyboards add to emoji unasked.
fn is_joiner(c: char) -> bool {
    let joiner = matches!(c, '\u{34F}' | '\u{200C}' | '\u{200D}' | '\u{2060}');
    let mongolian_selector = matches!(c, '\u{180B}'..='\u{180D}' | '\u{180F}');
    joiner || mongolian_selector || matches!(c, '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}')
}

fn is_invisible(c: char) -> bool {
    use GeneralCategory::*;
    match get_general_category(c) {
        Control | Format | LineSeparator | ParagraphSeparator => true,
        SpaceSeparator => c != ' ',
        Unassigned => c.width() == Some(0),
        // Hangul fillers, inherent Khmer vowels and the empty Braille cell all draw nothing.
        _ => "\u{115F}\u{1160}\u{3164}\u{FFA0}\u{17B4}\u{17B5}\u{2800}".contains(c),
    }
}
