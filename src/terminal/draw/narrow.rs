//! Keeping a screen aligned in terminals that give two columns to characters of ambiguous width.

use ratatui::buffer::Buffer;
use unicode_width::UnicodeWidthChar;

use crate::language::{Language, tr};

/// Each of our own ambiguous characters, and one of neutral width that stands in for it.
const AMBIGUOUS: &str = "─│╭╮╰╯┌┐└┘├┤┬┴┼█●▲▼★↑↓←→·…×°†Шπ";
const STAND_INS: &str = "-|+++++++++++++▰◉▴▾*▴▾◂▸∙⋯✕∘/WT";

pub fn is_needed(language: Language) -> bool {
    tr!(language, "terminal-ambiguous-width") == "wide"
}

/// Other people's names and chat lose their accents, or are written in Latin letters.
pub fn replace_ambiguous(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        if cell.symbol().chars().any(is_ambiguous) {
            let base = cell.symbol().chars().next().unwrap_or(' ');
            cell.set_char(if is_ambiguous(base) { stand_in(base) } else { base });
        }
    }
}

/// `width_cjk` counts every letter and accent as narrow, though many Latin, Greek and Cyrillic
/// ones are ambiguous.
fn is_ambiguous(c: char) -> bool {
    c.width_cjk() != c.width()
        || matches!(c, '\u{a8}'..='\u{4ff}' | '\u{2074}'..='\u{218f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

fn stand_in(ambiguous: char) -> char {
    let own = AMBIGUOUS.chars().zip(STAND_INS.chars()).find(|&(one, _)| one == ambiguous);
    let ascii = || deunicode::deunicode_char(ambiguous)?.chars().find(char::is_ascii_graphic);
    own.map(|(_, stand_in)| stand_in).or_else(ascii).unwrap_or('?')
}
