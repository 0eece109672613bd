//! The fixed part of a terminal's 256 colours.

/// Red, green and blue. The first sixteen colours differ between terminals, and are refused.
pub fn rgb_of(index: u8) -> [u8; 3] {
    match index.checked_sub(16).expect("a fixed colour") {
        grey @ 216.. => [8 + 10 * (grey - 216); 3],
        cube => [cube / 36, cube / 6 % 6, cube % 6]
            .map(|level| [0, 95, 135, 175, 215, 255][usize::from(level)]),
    }
}
