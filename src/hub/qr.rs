//! The `qr` command.

use super::Hub;
use crate::language::text;
use crate::protocol::{ErrorCode, ErrorReply, Reply};
use crate::room::ClientId;
use crate::web::{MAX_QR_BYTES, qr_rows};

impl Hub {
    pub(super) fn send_qr(&mut self, id: ClientId, text: &str) -> Result<(), ErrorReply> {
        self.key_of(id)?;
        let too_long = || {
            ErrorReply::new(ErrorCode::BadCommand, text!("error-qr-too-long", bytes = MAX_QR_BYTES))
        };
        let rows = qr_rows(text).ok_or_else(too_long)?;
        self.charge_for_qr(id, text);
        self.reply(id, Reply::Qr(rows));
        Ok(())
    }
}
