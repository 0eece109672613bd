//! Keeping a spreadsheet from taking text for a formula, a number or a date.

use std::borrow::Cow;

use itertools::Itertools;

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Puts an apostrophe before whatever would not stay text. In much of the world a spreadsheet
/// splits CSV at semicolons, so each piece of `text` between them may become a cell of its own.
pub fn as_text(text: &str) -> Cow<'_, str> {
    if !text.split(';').any(is_interpreted) {
        return text.into();
    }
    let guard = |cell| if is_interpreted(cell) { format!("'{cell}") } else { cell.to_owned() };
    text.split(';').map(guard).join(";").into()
}

fn is_interpreted(cell: &str) -> bool {
    let cell = cell.trim_matches([' ', '"']);
    let mut words = cell.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let has_digit = cell.contains(|c: char| c.is_numeric());
    let starts_with_exponent = cell.starts_with(['e', 'E']);
    cell.starts_with(FORMULA_STARTS)
        || ["true", "false"].iter().any(|word| cell.eq_ignore_ascii_case(word))
        || (has_digit && !starts_with_exponent && words.all(is_part_of_a_value))
}

/// The letters that can stand in a number, a time or a date.
fn is_part_of_a_value(word: &str) -> bool {
    let is_month = |month: &str| {
        month.get(..word.len().max(3)).is_some_and(|start| word.eq_ignore_ascii_case(start))
    };
    ["e", "am", "pm"].iter().any(|part| word.eq_ignore_ascii_case(part))
        || MONTHS.into_iter().any(is_month)
}

#[test]
fn only_what_a_spreadsheet_would_interpret_is_guarded() {
    for text in ["=1+2", "-ann", "27e6", "0279", "234567", "2MAR23", "dec1", "1/2", "5 pm", "TRUE"]
    {
        assert_eq!(as_text(text), format!("'{text}"));
    }
    for text in ["ann", "ann2", "e123", "9f3a", "K7QM2X", "May", "김민수", "a;b", "a=b"] {
        assert_eq!(as_text(text), text);
    }
    assert_eq!(as_text("a;=6*7;"), "a;'=6*7;");
    assert_eq!(as_text("a; \"@b\";+1"), "a;' \"@b\";'+1");
}
