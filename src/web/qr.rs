//! QR codes, for the terminal and for the page.

use qrcodegen::{Mask, QrCode, QrCodeEcc, QrSegment, Version};

pub const MAX_QR_BYTES: usize = 200;

/// The rows of the code, with `true` for dark, and without a margin. `None` if the text is too long.
pub fn qr_rows(text: &str) -> Option<Vec<Vec<bool>>> {
    if text.len() > MAX_QR_BYTES {
        return None;
    }
    // Every mask can be read, and choosing the best would be most of the work.
    let (segments, mask) = (QrSegment::make_segments(text), Some(Mask::new(2)));
    let code = QrCode::encode_segments_advanced(
        &segments,
        QrCodeEcc::Low,
        Version::MIN,
        Version::MAX,
        mask,
        true,
    )
    .ok()?;
    Some(
        (0..code.size())
            .map(|y| (0..code.size()).map(|x| code.get_module(x, y)).collect())
            .collect(),
    )
}
