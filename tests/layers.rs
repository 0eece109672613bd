//! The shape of the code: imports run one way, and each type's name has one meaning.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::Visit;

/// Each layer, and the layers that it may import.
const LAYERS: [(&str, &[&str]); 19] = [
    ("rate_limiter", &[]),
    ("throttled_log", &["rate_limiter"]),
    ("language", &[]),
    ("game", &["language"]),
    ("bot", &["language", "game"]),
    ("room", &["language", "rate_limiter", "game", "bot"]),
    ("moderation", &["game", "room"]),
    ("records", &["game", "bot", "moderation", "room"]),
    ("web", &["language", "game", "room"]),
    ("protocol", &["language", "game", "web", "bot", "room", "records"]),
    (
        "hub",
        &[
            "language",
            "rate_limiter",
            "throttled_log",
            "game",
            "moderation",
            "web",
            "room",
            "records",
            "protocol",
        ],
    ),
    ("os", &[]),
    ("store", &["language", "throttled_log", "game", "moderation", "bot", "room", "records", "os"]),
    (
        "server",
        &[
            "throttled_log",
            "language",
            "game",
            "moderation",
            "web",
            "room",
            "records",
            "protocol",
            "hub",
            "os",
            "store",
        ],
    ),
    ("client", &["language", "game", "web", "bot", "room", "records", "protocol", "os"]),
    ("load", &["language", "game", "room", "protocol", "os", "client"]),
    ("arena", &["game", "bot", "room", "protocol", "os"]),
    (
        "terminal",
        &["language", "game", "web", "bot", "room", "records", "protocol", "os", "client", "arena"],
    ),
    (
        "cli",
        &[
            "language",
            "game",
            "moderation",
            "web",
            "bot",
            "room",
            "records",
            "protocol",
            "hub",
            "os",
            "store",
            "server",
            "client",
            "load",
            "arena",
            "terminal",
        ],
    ),
];

type ModulePath = Vec<String>;

/// What one file imports from the crate, as whole paths, and the types that it defines.
#[derive(Default)]
struct SourceFile {
    module: ModulePath,
    imports: BTreeSet<ModulePath>,
    types: Vec<String>,
}

impl SourceFile {
    fn parse(module: ModulePath, text: &str) -> Self {
        let mut file = Self { module, ..Self::default() };
        file.visit_file(&syn::parse_file(text).unwrap());
        file
    }

    fn add_import(&mut self, path: &[String]) {
        if !["crate", "super", "self"].contains(&&*path[0]) {
            return;
        }
        let mut whole = self.module.clone();
        for segment in path {
            match &**segment {
                "crate" => whole.clear(),
                "super" => _ = whole.pop(),
                "self" => {}
                _ => whole.push(segment.clone()),
            }
        }
        self.imports.insert(whole);
    }

    fn add_tree(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.add_import(&with(&name.ident)),
            syn::UseTree::Rename(name) => self.add_import(&with(&name.ident)),
            syn::UseTree::Glob(_) => self.add_import(prefix),
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.add_tree(prefix, tree))
            }
        }
    }

    fn forbidden_imports(&self) -> Vec<&ModulePath> {
        let (layer, allowed) = LAYERS.iter().find(|(layer, _)| *layer == self.module[0]).unwrap();
        let is_allowed = |first: &String| first == layer || allowed.contains(&&**first);
        self.imports.iter().filter(|path| !path.first().is_some_and(is_allowed)).collect()
    }
}

impl Visit<'_> for SourceFile {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Use(import) => return self.add_tree(&[], &import.tree),
            syn::Item::Mod(inner) => {
                self.module.push(inner.ident.to_string());
                syn::visit::visit_item_mod(self, inner);
                self.module.pop();
                return;
            }
            syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Trait(syn::ItemTrait { ident, .. })
            | syn::Item::Type(syn::ItemType { ident, .. }) => self.types.push(ident.to_string()),
            _ => {}
        }
        syn::visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_import(
            &path.segments.iter().map(|part| part.ident.to_string()).collect::<Vec<_>>(),
        );
        syn::visit::visit_path(self, path);
    }

    /// `pub(super)` is no import.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn files_under(folder: &Path, module: &[String]) -> Vec<SourceFile> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = if name == "mod" { module.to_vec() } else { [module, &[name]].concat() };
        if path.is_dir() {
            files.extend(files_under(&path, &own));
        } else if path.extension().is_some_and(|extension| extension == "rs")
            && own != ["lib"]
            && own != ["main"]
        {
            files.push(SourceFile::parse(own, &fs::read_to_string(path).unwrap()));
        }
    }
    files
}

fn source_files() -> Vec<SourceFile> {
    files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[])
}

#[test]
fn each_layer_imports_only_what_it_may() {
    for file in source_files() {
        assert!(
            file.forbidden_imports().is_empty(),
            "{:?}: {:?}",
            file.module,
            file.forbidden_imports()
        );
    }
}

#[test]
fn forbidden_import_is_found_however_it_is_written() {
    let spellings = [
        "use crate::hub::Hub;",
        "use crate::{game::Game, hub::Hub};",
        "use super::super::hub::Hub;",
        "use super::super::*;",
        "fn f(_: &super::super::hub::Hub) {}",
        "mod inner { use super::super::super::hub as other; }",
    ];
    for text in spellings {
        let file = SourceFile::parse(vec!["store".into(), "journal".into()], text);
        assert_eq!(file.forbidden_imports().len(), 1, "{text}");
    }
}

#[test]
fn sibling_files_do_not_import_in_a_circle() {
    let files = source_files();
    let imports_from = |file: &SourceFile, other: &SourceFile| {
        let are_siblings =
            file.module.split_last().unwrap().1 == other.module.split_last().unwrap().1;
        are_siblings
            && file.module != other.module
            && file.imports.iter().any(|path| path.starts_with(&other.module))
    };
    // Files that import none of those left are taken away, until only circles could remain.
    let mut left: Vec<_> = files.iter().collect();
    while let Some(index) =
        left.iter().position(|file| !left.iter().any(|other| imports_from(file, other)))
    {
        left.remove(index);
    }
    assert!(
        left.is_empty(),
        "{:?}",
        left.iter().map(|file| file.module.join("::")).collect::<Vec<_>>()
    );
}

#[test]
fn each_type_name_has_one_meaning_and_none_shadows_the_prelude() {
    let prelude = [
        "Box", "Clone", "Copy", "Default", "Drop", "From", "Iterator", "Option", "Result", "Send",
        "String", "Sync", "Vec",
    ];
    let mut homes: BTreeMap<_, _> =
        prelude.map(|name| (name.to_owned(), "the prelude".to_owned())).into();
    for file in source_files() {
        for name in file.types {
            let other = homes.insert(name.clone(), file.module.join("::"));
            assert_eq!(other, None, "{name} is also defined in {:?}", file.module);
        }
    }
}
