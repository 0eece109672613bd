//! Makes the README's picture from a real game: `cargo test --test binary picture -- --ignored`.

use std::fmt::Write;
use std::thread::sleep;
use std::time::Duration;

use vt100::Color;

use crate::support::{Terminal, rgb_of};

const CELL: (u16, u16) = (9, 18);
const BACKGROUND: &str = "#16181d";
const FOREGROUND: &str = "#d7dae0";
#[test]
#[ignore = "rewrites docs/game.svg"]
fn picture() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(
        home.path(),
        "--name Mina --bots 3 --level easy --board ..CC.J.B.CS..J.C.B..CJ.C..B.C..SJ.C.B.C...J.C..B.S.C...",
    );
    for _ in 0..3 {
        terminal.shows("YOUR TURN");
        terminal.press(" ");
        terminal.hides("YOUR TURN");
        terminal.press(&terminal.key_of_a_pile());
    }
    terminal.shows("YOUR TURN");
    sleep(Duration::from_millis(4500));
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/game.svg"), svg(&terminal.screen()))
        .unwrap();
}

fn colour(colour: Color) -> String {
    let Color::Idx(index) = colour else { return FOREGROUND.into() };
    format!("#{}", hex::encode(rgb_of(index)))
}

fn svg(screen: &vt100::Screen) -> String {
    let (rows, columns, mut body) = (screen.size().0.get(), screen.size().1.get(), String::new());
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let cell = screen.cell(row, column).unwrap();
        let (x, y) = ((column + 1) * CELL.0, row * CELL.1 + CELL.1 / 2);
        let mut ink = colour(cell.fgcolor());
        if cell.inverse() {
            write!(
                body,
                r#"<rect x="{x}" y="{y}" width="{}" height="{}" fill="{ink}"/>"#,
                CELL.0, CELL.1
            )
            .unwrap();
            ink = BACKGROUND.into();
        }
        if let Some(glyph) = cell.contents().chars().next().filter(|&glyph| glyph != ' ') {
            let style = if cell.dim() {
                r#" opacity=".5""#
            } else if cell.bold() {
                r#" font-weight="bold""#
            } else {
                ""
            };
            writeln!(
                body,
                r#"<text x="{x}" y="{}" fill="{ink}"{style}>&#{};</text>"#,
                y + 14,
                u32::from(glyph)
            )
            .unwrap();
        }
    }
    let (width, height) = ((columns + 2) * CELL.0, (rows + 1) * CELL.1);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15" shape-rendering="crispEdges">
<rect width="100%" height="100%" rx="8" fill="{BACKGROUND}"/>
{body}</svg>
"#
    )
}
