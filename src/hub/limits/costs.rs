//! What each kind of work costs a client, and the pause of a client that owes too much.

use std::time::Duration;

use super::addresses::LimitedAction;
use crate::hub::Hub;
use crate::hub::config::COMMAND_BURST;
use crate::hub::connections::client::{Pause, Role};
use crate::protocol::ErrorCode;
use crate::room::ClientId;

/// This much of an answer, or of input that holds no command, costs as much as a command.
const BYTES_PER_COMMAND: usize = 1024;
/// A read that brings no command costs at least as much as this many bytes.
const BYTES_PER_IDLE_READ: usize = 16;
/// Refused chat is cheap, so that it does not hold up the moves behind it.
const MIN_BYTES_PER_REFUSED_LINE: usize = 64;
const COMMANDS_PER_HANDSHAKE: u32 = 20;
/// A review or a day's first race. It is paid on asking, since the asker may not wait for it.
const COMMANDS_FOR_PLAYOUTS: u32 = 10;
const REVIEWED_MOVES_PER_COMMAND: usize = 4;
/// Text is checked, normalised or parsed, which is more work than copying it.
const COMMAND_BYTES_PER_COMMAND: usize = 256;
/// Making a QR code of this much text takes about as long as an ordinary command.
const QR_BYTES_PER_COMMAND: usize = 25;

impl Hub {
    /// A TLS handshake is far more work than a command, so it is paid for too. It is done later,
    /// and so is no part of this pass's work.
    pub fn note_tls(&mut self, id: ClientId) {
        self.clients[id].is_encrypted = true;
        self.charge(id, self.command_cost * COMMANDS_PER_HANDSHAKE);
    }

    #[inline]
    pub(in crate::hub) fn charge_for_command(
        &mut self,
        id: ClientId,
        bytes: usize,
        refusal: Option<ErrorCode>,
        unsent_before: usize,
    ) {
        if self.command_cost.is_zero() {
            return;
        }
        if refusal == Some(ErrorCode::TooFast) {
            self.backlog.count_work(1);
            self.charge_for_input(id, bytes.max(MIN_BYTES_PER_REFUSED_LINE));
        } else {
            let for_output = self.output_price(id, unsent_before);
            self.charge_for_work(id, 1 + bytes / COMMAND_BYTES_PER_COMMAND + for_output);
        }
    }

    /// This work is done beside the loop.
    pub(in crate::hub) fn charge_for_playouts(&mut self, id: ClientId) {
        self.charge(id, self.command_cost * COMMANDS_FOR_PLAYOUTS);
    }

    pub(in crate::hub) fn charge_for_review(&mut self, id: ClientId, moves: usize) {
        self.charge(id, self.command_cost * (moves / REVIEWED_MOVES_PER_COMMAND) as u32);
    }

    /// WebSocket's own pings are answered, so each costs what the `ping` command does.
    pub(in crate::hub) fn charge_for_pings(&mut self, id: ClientId, pings: u32) {
        self.charge_for_work(id, pings as usize);
    }

    pub(in crate::hub) fn charge_for_qr(&mut self, id: ClientId, text: &str) {
        self.charge_for_work(id, text.len().div_ceil(QR_BYTES_PER_COMMAND));
    }

    /// Charges for the part of a read that was in no command.
    #[inline]
    pub(in crate::hub) fn charge_for_read(
        &mut self,
        id: ClientId,
        bytes: usize,
        in_commands: usize,
    ) {
        let padding = match in_commands {
            0 => bytes.max(BYTES_PER_IDLE_READ),
            _ => bytes.saturating_sub(in_commands),
        };
        // Input that is deferred counts too, or padding would be free while the server is busy.
        if padding > 0 && matches!(self.clients[id].pause, None | Some(Pause::Deferred)) {
            self.charge_for_input(id, padding);
            self.pause_if_due(id);
        }
    }

    pub(in crate::hub) fn charge_for_output(&mut self, id: ClientId, unsent_before: usize) {
        self.charge_for_work(id, self.output_price(id, unsent_before));
    }

    pub(in crate::hub) fn limit_action(&mut self, id: ClientId, action: LimitedAction) {
        let address = self.addresses.get_mut(self.clients[id].address);
        let penalty =
            address.limit_action(action, self.config.cost_to_address(self.command_cost), self.now);
        self.charge(id, penalty);
    }

    /// Returns whether the client is now paused.
    pub(in crate::hub) fn pause_if_due(&mut self, id: ClientId) -> bool {
        let (client, now) = (&mut self.clients[id], self.now);
        let wait = client.debt.wait(self.command_cost * (COMMAND_BURST - 1), now);
        if client.pause.is_none() && (!wait.is_zero() || client.is_backed_up()) {
            client.pause = Some(Pause::Until(now + wait));
        } else if self.backlog.has_worked_enough() {
            self.defer(id);
            return true;
        }
        client.pause.is_some()
    }

    /// In commands.
    fn output_price(&self, id: ClientId, unsent_before: usize) -> usize {
        self.clients[id].output.len().saturating_sub(unsent_before) / BYTES_PER_COMMAND
    }

    fn charge_for_input(&mut self, id: ClientId, bytes: usize) {
        self.charge_for_work(id, bytes / BYTES_PER_COMMAND);
        // Less than a command's worth is owed, but is too little to lengthen a pass.
        let rest = (bytes % BYTES_PER_COMMAND) as u32;
        self.charge(id, self.command_cost * rest / BYTES_PER_COMMAND as u32);
    }

    /// For work that this pass has done.
    #[inline]
    fn charge_for_work(&mut self, id: ClientId, commands: usize) {
        if !self.command_cost.is_zero() {
            self.backlog.count_work(commands);
            self.charge(id, self.command_cost * commands as u32);
        }
    }

    fn charge(&mut self, id: ClientId, cost: Duration) {
        let client = &mut self.clients[id];
        client.debt.charge(cost, self.now);
        if client.role == Role::Visitor && !client.awaits_address {
            self.charge_address_for_visit(id, cost);
        }
    }

    /// An address may have many more visitors than players, but they share one rate.
    #[cold]
    pub(in crate::hub) fn charge_address_for_visit(&mut self, id: ClientId, cost: Duration) {
        let address = self.addresses.get_mut(self.clients[id].address);
        address.charge_visit(self.config.cost_to_address(cost), self.now);
    }
}
