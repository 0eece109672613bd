//! Compressing a file once, and putting a start of its own before it for each request.

use std::io::Read;

use crc32fast::Hasher;
use flate2::Compression;
use flate2::read::GzEncoder;

/// Without a file's name or a comment, as [`compress`] makes it.
const HEADER_BYTES: usize = 10;
/// The checksum and the length of the plain text.
const TRAILER_BYTES: usize = 8;

pub fn compress(plain: &[u8]) -> Vec<u8> {
    let mut gzipped = Vec::new();
    GzEncoder::new(plain, Compression::default())
        .read_to_end(&mut gzipped)
        .expect("memory can be read");
    gzipped
}

/// It costs only a copy, since `start` goes into deflate's stored blocks (RFC 1951, section 3.2.4).
pub fn prepend(start: &[u8], gzipped: &[u8]) -> Vec<u8> {
    let (header, rest) = gzipped.split_at(HEADER_BYTES);
    let (blocks, trailer) = rest.split_at(rest.len() - TRAILER_BYTES);
    let [rest_checksum, rest_length] =
        [0, 1].map(|index| u32::from_le_bytes(trailer.as_chunks().0[index]));
    let mut joined = header.to_vec();
    for block in start.chunks(u16::MAX.into()) {
        let length = block.len() as u16;
        joined.push(0);
        joined.extend([length, !length].map(u16::to_le_bytes).as_flattened());
        joined.extend(block);
    }
    let mut checksum = Hasher::new();
    checksum.update(start);
    checksum.combine(&Hasher::new_with_initial_len(rest_checksum, rest_length.into()));
    let trailer = [checksum.finalize(), start.len() as u32 + rest_length].map(u32::to_le_bytes);
    [&joined, blocks, trailer.as_flattened()].concat()
}
