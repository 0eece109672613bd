//! The operator's notices, which also reach whoever connects shortly after.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::hub::Hub;
use crate::protocol::{Reply, clean_line};
use crate::room::ClientId;

const MAX_NOTICE_CHARS: usize = 500;
const KEPT_FOR: Duration = Duration::from_secs(600);
const MAX_KEPT: usize = 8;

#[derive(Debug, Default)]
pub struct RecentNotices {
    /// The latest last.
    kept: VecDeque<KeptNotice>,
    ever_said: u32,
}

#[derive(Debug)]
struct KeptNotice {
    number: u32,
    until: Instant,
    text: String,
}

impl Hub {
    pub(super) fn say_to_all(&mut self, typed: &str) -> Result<(), String> {
        let text = clean_line(&typed.split_whitespace().join(" "), MAX_NOTICE_CHARS)
            .ok_or(format!("a notice has 1 to {MAX_NOTICE_CHARS} characters"))?;
        let RecentNotices { kept, ever_said } = &mut self.notices;
        *ever_said += 1;
        kept.push_back(KeptNotice { number: *ever_said, until: self.now + KEPT_FOR, text });
        kept.drain(..kept.len().saturating_sub(MAX_KEPT));
        for id in self.clients_where(|client| client.dialect.has_greeted()) {
            self.send_unheard_notices(id);
        }
        Ok(())
    }

    pub(in crate::hub) fn send_unheard_notices(&mut self, id: ClientId) {
        let heard = std::mem::replace(&mut self.clients[id].notices_heard, self.notices.ever_said);
        let is_due = |notice: &&KeptNotice| notice.number > heard && self.now < notice.until;
        let due = self.notices.kept.iter().filter(is_due).map(|notice| notice.text.clone());
        for text in due.collect_vec() {
            self.reply(id, Reply::Notice(text));
        }
    }
}
