//! Words that are not in any language yet.

use std::fmt;

use super::Language;

/// What is to be said. It is shown in English by `Display`, and otherwise by [`Language::render`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Text {
    /// A message of the catalogues, and what fills its places.
    Message(&'static str, Vec<(&'static str, Text)>),
    /// The same in every language: a name, a line of chat, or a word that picks a message's variant.
    Verbatim(String),
    /// A quantity, which picks the plural.
    Number(i64),
    /// Several things in a row, as in "ann, bob".
    List(Vec<Text>),
    /// Whole sentences, one after another.
    Sentences(Vec<Text>),
}

impl Text {
    /// See [`Self::List`].
    pub fn list(things: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(things.into_iter().map(Into::into).collect())
    }

    /// This sentence, and then any others.
    pub fn then(self, others: impl IntoIterator<Item = Self>) -> Self {
        Self::Sentences([self].into_iter().chain(others).collect())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Language::ENGLISH.render(self))
    }
}

impl std::error::Error for Text {}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::Verbatim(text)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::Verbatim(text.into())
    }
}

macro_rules! text_from_numbers {
    ($($number:ty),+) => {$(
        impl From<$number> for Text {
            fn from(number: $number) -> Self {
                Self::Number((number as i128).min(i64::MAX.into()) as i64)
            }
        }
    )+};
}

text_from_numbers!(u8, u16, u32, u64, usize, i32, i64);
