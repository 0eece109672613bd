//! Imports run one way, in the order that `src/lib.rs` declares its modules.

use std::fs;
use std::path::Path;

const SERVERS_END: [&str; 3] = ["hub", "store", "server"];

fn source_under(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(
            |path| {
                if path.is_dir() { source_under(&path) } else { fs::read_to_string(path).unwrap() }
            },
        )
        .collect()
}

#[test]
fn module_imports_only_from_those_above_it() {
    let declared = include_str!("../src/lib.rs")
        .lines()
        .filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'));
    let modules: Vec<_> = declared.collect();
    let players_end = modules.iter().position(|&module| module == "client").unwrap();
    for (rank, module) in modules.iter().enumerate() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module);
        let source = if path.is_dir() { source_under(&path) } else { String::new() };
        for path in source.split("crate::").skip(1) {
            let imported = path.split(|c: char| !c.is_alphabetic()).next().unwrap();
            let allowed = modules[..=rank].contains(&imported)
                && !(rank >= players_end && *module != "cli" && SERVERS_END.contains(&imported));
            assert!(allowed, "{module} imports {imported:?}");
        }
    }
}
