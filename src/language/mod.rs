//! Everything that players read, in each language.
//!
//! A catalogue is a [Fluent](https://projectfluent.org) file in this folder. Code never holds a
//! sentence: it makes a [`Text`], which names a message and fills its places, and whoever shows it
//! chooses the [`Language`].

mod catalogue;
mod message;
#[cfg(test)]
mod tests;

pub use catalogue::Language;
pub use message::Text;

/// A [`Text`]: `text!("page-room", code = "K7QM2X")`.
macro_rules! text {
    ($id:literal) => {
        $crate::language::Text::Message($id, Vec::new())
    };
    ($id:literal, $($place:ident = $value:expr),+ $(,)?) => {
        $crate::language::Text::Message(
            $id,
            vec![$((stringify!($place), $crate::language::Text::from($value))),+],
        )
    };
}

/// The same as a `String` in one language: `tr!(language, "page-room", code = "K7QM2X")`.
macro_rules! tr {
    ($language:expr, $($message:tt)+) => {
        $language.render(&$crate::language::text!($($message)+))
    };
}

pub(crate) use {text, tr};
