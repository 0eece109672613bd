//! Muting and reporting the people whom the player has met lately.

use std::time::Instant;

use super::KeyPress::{Char, Escape};
use super::binding::{Binding, KeyGroup, SPACE, UP_DOWN};
use super::{App, ConnectionState, KeyPress, Overlay, Question, Tone};
use crate::client::{Acquaintance, ReportProgress, Speaker};
use crate::language::{Text, text};

impl App {
    /// Its hint is not shown until someone has spoken.
    pub(super) fn people_binding(&self, hint: Text) -> Option<Binding> {
        let latest = self.view.met.all().iter().map(|one| one.spoke_at).max()?;
        let binding = Binding::new(KeyGroup("m", &[Char('m')]), hint, Self::open_people);
        Some(binding.hinted_if(latest.is_some()))
    }

    /// The cursor starts on whoever spoke last.
    fn open_people(&mut self, _: KeyPress, _: Instant) {
        let rows = self.view.met.all().iter().enumerate().rev();
        let latest = rows.max_by_key(|(_, one)| one.spoke_at);
        self.overlay = latest.map(|(row, _)| Overlay::People(row));
    }

    pub(super) fn people_list_bindings() -> Vec<Binding> {
        let back = KeyGroup("Esc", &[Escape, Char('m')]);
        vec![
            Binding::new(UP_DOWN, text!("terminal-key-pick"), Self::move_in_overlay),
            Binding::new(SPACE, text!("terminal-key-toggle-mute"), Self::toggle_mute),
            Binding::new(
                KeyGroup("r", &[Char('r')]),
                text!("terminal-key-report"),
                Self::ask_to_report,
            ),
            Binding::new(back, text!("terminal-key-back"), |app, _, _| app.overlay = None),
        ]
    }

    fn picked_person(&self) -> Option<Acquaintance> {
        let Some(Overlay::People(row)) = self.overlay else { return None };
        self.view.met.all().get(row).cloned()
    }

    fn toggle_mute(&mut self, _: KeyPress, _: Instant) {
        if let Some(Acquaintance { speaker, .. }) = self.picked_person() {
            let is_muted = self.view.muted.contains(&speaker);
            self.view.muted.set(speaker, !is_muted);
        }
    }

    fn ask_to_report(&mut self, _: KeyPress, now: Instant) {
        let Some(Acquaintance { speaker, report, .. }) = self.picked_person() else { return };
        if report == ReportProgress::Unsent {
            self.overlay = Some(Overlay::Asking(Question::Report(speaker)));
        } else {
            let reminder = text!("terminal-reported-already", name = &speaker.name);
            self.display.flash(reminder, Tone::Plain, now);
        }
    }

    pub(super) fn send_report(&mut self, speaker: Speaker, now: Instant) {
        // Or a refusal for too many reports would be taken for one of that line.
        self.last_said.clear();
        match self.view.report(speaker, self.connection == ConnectionState::Up, now) {
            Ok(command) => self.commands.push(command),
            Err(why) => self.display.flash(why, Tone::Bad, now),
        }
    }
}
