//! The panel of drops that can be claimed.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Row, Table};

use super::game_view::GameView;
use super::palette;
use super::widgets::{self, figure};
use crate::game::{Grade, Mode, RuleSet};
use crate::terminal::state::LootRow;
use crate::terminal::{items, narrate};

pub fn draw(view: &GameView, area: Rect, buffer: &mut Buffer) {
    let (panel, rules) = (&view.display.loot_panel, view.game.rules());
    let must_wait = view.me.is_some_and(|me| !view.game.may_claim(me));
    let has_more = panel.rows.len() >= area.height.into();
    let title = if has_more { format!("Loot {} ↓", panel.rows.len()) } else { "Loot".into() };
    let last_column = match rules.mode() {
        Mode::Simple => "gold".dim(),
        Mode::Tactics if must_wait => "1 a move!".fg(palette::RED),
        Mode::Tactics => "use".dim(),
    };
    let header = Row::new([title.bold().into(), figure("kg").dim(), last_column.into()]);
    let rows = panel.rows.iter().map(|row| {
        let line = drop_row(row, rules);
        match (row.fits && !must_wait, panel.is_fresh(row.drop.id)) {
            (true, true) => line.reversed(),
            (true, false) => line,
            (false, _) => line.dim(),
        }
    });
    let table = Table::new(
        rows,
        [Length(if rules.mode() == Mode::Tactics { 12 } else { 11 }), Length(2), Fill(1)],
    )
    .header(header);
    let cursor = panel.rows.iter().position(|row| Some(row.drop.id) == panel.picked);
    widgets::table(table, cursor, area, buffer);
    if panel.rows.is_empty() {
        let hint: &[_] = match view.me {
            Some(_) if view.game.loot().all().is_empty() => {
                &["", " Chests drop loot here.", " Be the first to press", " its digit to take it."]
            }
            _ => &["", " There is none now."],
        };
        widgets::lines(hint.iter().map(|&line| Line::from(line.dim())), area, buffer);
    }
}

fn drop_row(row: &LootRow, rules: RuleSet) -> Row<'static> {
    let (drop, text) = (&row.drop, items::text(row.drop.item));
    let gold_and = |worth: &str| format!("{:>4} {worth}", drop.value(rules));
    let (symbol, note) = match (rules.mode(), rules.stats(drop.item).grade()) {
        (Mode::Tactics, _) => (
            &*format!("{} ", text.symbol),
            if row.fits { text.use_in_brief } else { "too heavy" }.into(),
        ),
        _ if !row.fits => (" ", gold_and("full")),
        (_, Grade::Great) => (" ", gold_and("★★★")),
        (_, Grade::Fair) => (" ", gold_and("★★")),
        (_, Grade::Poor) => (" ", gold_and("★")),
    };
    let key = row.digit.map_or("   ".into(), |digit| format!("[{digit}]"));
    let goods = Line::from(vec![
        key.bold(),
        symbol.to_owned().fg(palette::GOLD),
        narrate::goods(drop).into(),
    ]);
    Row::new([goods.into(), figure(drop.weight(rules)), note.into()])
}
