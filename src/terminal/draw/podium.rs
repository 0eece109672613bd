//! The three best of a match, on steps.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Line;

use super::widgets;
use crate::client::RoomView;
use crate::language::{Language, tr};

pub const ROWS: u16 = 4;
const STEP_COLUMNS: u16 = 18;

pub fn draw(room: &RoomView, language: Language, area: Rect, buffer: &mut Buffer) {
    let [second, first, third] =
        Layout::horizontal([Length(STEP_COLUMNS); 3]).flex(Flex::Center).areas(area);
    for ((place, one), step) in (0..).zip(room.best_first()).zip([first, second, third]) {
        let style = widgets::face_style(room.face(&one.name).unwrap_or_default());
        let name = widgets::shortened(one.name.as_str(), STEP_COLUMNS.into());
        let label =
            format!("{}. {}", place + 1, tr!(language, "count-wins", wins = one.tally.wins));
        let step = Rect { y: step.y + place, height: step.height.saturating_sub(place), ..step };
        buffer.set_style(
            Rect { y: step.y + 1, height: step.height.saturating_sub(1), ..step },
            style.reversed(),
        );
        widgets::lines(
            [Line::styled(name, style).centered(), Line::from(label).centered()],
            step,
            buffer,
        );
    }
}
