//! The build script. It lists the catalogues, so that a new language needs nothing but its file.

use std::path::Path;
use std::{env, fs, io};

const FOLDER: &str = "src/language";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut tags = Vec::new();
    for entry in fs::read_dir(FOLDER)? {
        let name = entry?.file_name();
        tags.extend(name.to_string_lossy().strip_suffix(".ftl").map(String::from));
    }
    tags.sort_by_key(|tag| (tag != "en", tag.clone()));
    let entry = |tag: &String| {
        format!(
            r#"("{tag}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/{FOLDER}/{tag}.ftl"))),"#
        )
    };
    let out = env::var_os("OUT_DIR").expect("Cargo sets it");
    let entries: String = tags.iter().map(entry).collect();
    fs::write(Path::new(&out).join("catalogues.rs"), format!("&[{entries}]"))
}
