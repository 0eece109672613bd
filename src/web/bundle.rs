//! Joining the page's modules into one script, which loads sooner and compresses better than many.
//!
//! It understands only how this page is written: `import { … } from "./…";` and `export` at the start
//! of a line, and no name exported twice. The browser tests run what it makes.

use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use super::page_files::PAGE_FILES;

const FIRST: &str = "main.js";
/// It is fetched after the first screen.
const LATER: &str = "rest.js";

/// The names and the texts of the two scripts.
pub(super) fn scripts() -> [(&'static str, String); 2] {
    let mut bundler = Bundler::default();
    let first = bundler.join(FIRST);
    let shared = std::mem::take(&mut bundler.exported).join(",");
    let later = bundler.join(LATER);
    [
        (FIRST, format!("{first}export{{{shared}}};\n")),
        (LATER, format!("import{{{shared}}}from\"./{FIRST}\";\n{later}export{{Rest}};\n")),
    ]
}

#[derive(Default)]
struct Bundler {
    seen: Vec<PathBuf>,
    exported: Vec<String>,
}

impl Bundler {
    /// A module, after those that it imports. Each keeps its own scope, and shares only its exports.
    fn join(&mut self, module: impl Into<PathBuf>) -> String {
        let module = module.into();
        if self.seen.contains(&module) {
            return String::new();
        }
        let source = PAGE_FILES.iter().find(|(name, _)| Path::new(name) == module);
        let source = without_comments(source.expect("every module is listed").1);
        self.seen.push(module.clone());
        let (mut before, mut body) = (String::new(), &source[..]);
        while let Some((import, rest)) =
            body.strip_prefix("import ").and_then(|import| import.split_once("\";\n"))
        {
            let (names, path) = import.split_once(" from \"").expect("an import names its file");
            let path = resolve(&module, path);
            before += &match path.to_str().filter(|_| path.starts_with("vendor")) {
                Some(library) => {
                    format!("import {names} from \"./{}\";\n", library.replace('\\', "/"))
                }
                None => self.join(path),
            };
            body = rest;
        }
        let names = body.lines().filter_map(exported_name).join(",");
        let body = body.lines().map(|line| line.strip_prefix("export ").unwrap_or(line)).join("\n");
        self.exported.extend((!names.is_empty()).then(|| names.clone()));
        format!("{before}const{{{names}}}=(()=>{{\n{body}\nreturn{{{names}}}}})();\n")
    }
}

fn exported_name(line: &str) -> Option<&str> {
    let mut words = line.strip_prefix("export ")?.split([' ', '(']);
    words.find(|word| !["async", "function", "const", "class"].contains(word))
}

fn resolve(importer: &Path, relative: &str) -> PathBuf {
    let mut path = importer.with_file_name("");
    for component in Path::new(relative).components() {
        match component {
            Component::ParentDir => _ = path.pop(),
            Component::Normal(name) => path.push(name),
            _ => {}
        }
    }
    path
}

/// Comments and types are a fifth of the scripts.
fn without_comments(script: &str) -> String {
    let mut pieces = script.split("/**");
    let first = pieces.next();
    let after_blocks = pieces.filter_map(|piece| Some(piece.split_once("*/")?.1));
    let code: String = first.into_iter().chain(after_blocks).collect();
    let lines =
        code.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    lines.flat_map(|line| [line, "\n"]).collect()
}
