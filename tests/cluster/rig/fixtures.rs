//! The data folders that earlier releases wrote.

use std::fs;

use tempfile::{TempDir, tempdir};

pub const FIXTURES: [&str; 3] = ["format1-killed", "format2-killed", "format2-stopped"];

pub fn copy_of(fixture: &str) -> TempDir {
    let folder = tempdir().unwrap();
    let files = fs::read_dir(format!("{}/tests/fixtures/{fixture}", env!("CARGO_MANIFEST_DIR")));
    for file in files.unwrap().map(Result::unwrap).filter(|file| file.path().is_file()) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}
