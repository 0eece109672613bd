//! Asking every server that shares a database, and making one answer of theirs.

use std::cell::RefCell;
use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::moderation::{AdminReply, AdminRequest, OnlinePlayer};
use crate::store::Operator;

pub struct AllServers {
    operator: Operator,
    needs_server: bool,
    silent: RefCell<BTreeSet<String>>,
}

impl AllServers {
    pub fn new(operator: Operator, needs_server: bool) -> Self {
        Self { operator, needs_server, silent: RefCell::default() }
    }

    pub fn ask(&self, request: &AdminRequest) -> Result<AdminReply> {
        let answers = self.operator.ask(request)?;
        ensure!(
            !(answers.is_empty() && self.needs_server),
            "no server is running, and this command needs one"
        );
        let (mut online, mut seated, mut refusal, mut is_done) =
            (Vec::new(), Vec::new(), None, false);
        for (server, answer) in answers {
            match answer {
                Some(AdminReply::Who(players, keys)) => {
                    online.extend(
                        players
                            .into_iter()
                            .map(|player| OnlinePlayer { server: Some(server.clone()), ..player }),
                    );
                    seated.extend(keys);
                }
                Some(AdminReply::Refused(why)) => refusal = Some(why),
                Some(AdminReply::Done | AdminReply::Unfinished) => is_done = true,
                None => _ = self.silent.borrow_mut().insert(server),
            }
        }
        Ok(match (request, refusal) {
            (AdminRequest::Who, _) => AdminReply::Who(online, seated),
            // Only a room's own server can close it.
            (AdminRequest::Say(_) | AdminRequest::Close(_), Some(why)) if !is_done => {
                AdminReply::Refused(why)
            }
            _ => AdminReply::Done,
        })
    }

    pub fn report_silent(&self) {
        let silent = self.silent.borrow();
        if !silent.is_empty() {
            log::warn!(
                "no answer from: {}. What was stored holds for their rooms too",
                silent.iter().join(", ")
            );
        }
    }
}
