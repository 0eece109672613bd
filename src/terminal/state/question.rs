//! What the player is asked before a step that costs something.

use itertools::Itertools;

use super::{App, Overlay};
use crate::game::Name;
use crate::terminal::narrate;

#[derive(Debug, PartialEq, Eq)]
pub enum Question {
    Leave,
    Quit,
    Suspend,
    StartWithoutAbsentees,
    AnotherGame,
    Kick(Name),
}

impl App {
    /// The open question with what a yes would do now, unless it no longer applies.
    pub fn question_text(&self) -> Option<String> {
        let Some(Overlay::Asking(question)) = &self.overlay else { return None };
        let cost = match (self.would_resign(), self.would_give_up_room(), self.view.has_company()) {
            (true, ..) => " You resign the game.",
            (_, true, true) => " Another player becomes the host.",
            (_, true, false) => " The room closes, and its code stops working.",
            _ => "",
        };
        let stops = if self.server_info.serves_others() {
            " Your server stops, for the others on it too."
        } else {
            ""
        };
        let hosted =
            self.view.room.as_ref().filter(|room| self.view.is_host() && !room.is_playing());
        match question {
            Question::Leave => Some(format!("Leave the room?{cost}")),
            Question::Quit if self.would_pause_room() => {
                Some(format!("Quit?{stops} Start it again soon, and the room is back."))
            }
            Question::Quit => Some(format!("Quit?{cost}{stops}")),
            Question::Suspend => Some("Suspend? Your server stands still until you type fg.".into()),
            Question::StartWithoutAbsentees => hosted.and(match &self.absentees()[..] {
                [] => None,
                [one] => Some(format!("{one} is away, and would lose the seat. Start anyway?")),
                all => Some(format!(
                    "{} are away, and would lose their seats. Start anyway?",
                    all.iter().join(", ")
                )),
            }),
            Question::AnotherGame => self.view.is_left_alone().then(|| format!("{} Find another game?", narrate::LEFT_ALONE)),
            Question::Kick(name) => hosted?.occupant(name).map(|_| format!(
                "Kick {name}? They lose their seat, but could join again as a new player with the code."
            )),
        }
    }
}
