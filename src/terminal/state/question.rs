//! What the player is asked before a step that costs something.

use super::{App, Overlay};
use crate::client::Speaker;
use crate::game::Name;
use crate::language::{Text, text};
use crate::terminal::narrate;

#[derive(Debug, PartialEq, Eq)]
pub enum Question {
    Leave,
    Quit,
    Suspend,
    StartWithoutAbsentees,
    AnotherGame,
    Kick(Name),
    Report(Speaker),
}

impl App {
    /// The open question with what a yes would do now, unless it no longer applies.
    pub fn question_text(&self) -> Option<Text> {
        let Some(Overlay::Asking(question)) = &self.overlay else { return None };
        let cost = match (self.would_resign(), self.would_give_up_room(), self.view.has_company()) {
            (true, ..) => Some(text!("terminal-cost-resign")),
            (_, true, true) => Some(text!("terminal-cost-host")),
            (_, true, false) => Some(text!("terminal-cost-room")),
            _ => None,
        };
        let stops = self.server_info.serves_others().then_some(text!("terminal-cost-server"));
        let hosted =
            self.view.room.as_ref().filter(|room| self.view.is_host() && !room.is_playing());
        match question {
            Question::Leave => Some(text!("ask-leave").then(cost)),
            Question::Quit if self.would_pause_room() => Some(
                text!("terminal-ask-quit").then(stops).then([text!("terminal-room-comes-back")]),
            ),
            Question::Quit => Some(text!("terminal-ask-quit").then(cost).then(stops)),
            Question::Suspend => Some(text!("terminal-ask-suspend")),
            Question::StartWithoutAbsentees => {
                let absentees = hosted.map(|_| self.absentees()).filter(|all| !all.is_empty())?;
                let warning = text!(
                    "ask-start-without",
                    count = absentees.len(),
                    names = Text::list(absentees)
                );
                Some(warning.then([text!("terminal-ask-start")]))
            }
            Question::AnotherGame => self
                .view
                .is_left_alone()
                .then(|| text!("room-left-alone").then([text!("terminal-ask-another-game")])),
            Question::Report(speaker) => Some(narrate::report_question(&speaker.name)),
            Question::Kick(name) => {
                hosted?.occupant(name).map(|_| text!("terminal-ask-kick", name = name))
            }
        }
    }
}
