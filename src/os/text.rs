//! Reading text as editors save it.

use std::io::{self, Read};

/// Several times the longest game that can be exported.
const MAX_FILE_BYTES: u64 = 8 << 20;

/// All of a file that a user brings: UTF-8, unless a byte order mark says otherwise.
/// Every kind of line end becomes LF.
pub fn read(source: impl Read) -> io::Result<String> {
    let (mut limited, mut bytes) = (source.take(MAX_FILE_BYTES + 1), Vec::new());
    limited.read_to_end(&mut bytes)?;
    if limited.limit() == 0 {
        return Err(io::Error::other("it is larger than 8 MiB"));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}
