//! Modules import only from those before them, and never through their crate's root.

#![cfg(any(unix, windows))]

use std::{collections::BTreeSet, fs, path::Path};

#[rustfmt::skip]
const LIBRARY: &[&str] = &[
    "macros", "feature", "error", "math", "handle", "memory", "gpu", "gte", "machine", "kernel", "effect", "presets",
    "compile", "stream", "birth", "physics", "draw", "engine", "kit", "pool", "stateless", "file", "system", "foreign", "sensors",
    "format",
];
#[rustfmt::skip]
const C_INTERFACE: &[&str] = &[
    "types", "checked", "text", "callback", "geometry", "record", "system", "physics", "effect", "convert", "preset",
    "adding", "file", "kit", "draw", "play", "steering", "budget", "diagnosis", "pool", "report", "stateless",
];

/// The first name of each path in `source` that starts with `crate::`, outside comments and macros' own.
fn imports(source: &str) -> BTreeSet<String> {
    let code: String = source.lines().flat_map(|line| line.split("//").next()).collect();
    let mut names = BTreeSet::new();
    for rest in code.replace("$crate::", "").split("crate::").skip(1) {
        let mut depth = 0;
        for piece in rest.split_inclusive(['{', '}', ',']) {
            let name: String =
                piece.trim().chars().take_while(|it| it.is_alphanumeric() || *it == '_').collect();
            names.extend((depth <= 1 && !name.is_empty()).then_some(name));
            depth += i32::from(piece.ends_with('{')) - i32::from(piece.ends_with('}'));
            if depth <= 0 || !rest.starts_with('{') {
                break;
            }
        }
    }
    names
}

fn check(path: &Path, module: Option<&str>, order: &[&str]) {
    let stem = path.file_stem().unwrap().to_str().unwrap();
    if path.is_dir() {
        let module = module.or((stem != "src").then_some(stem));
        return fs::read_dir(path)
            .unwrap()
            .for_each(|entry| check(&entry.unwrap().path(), module, order));
    }
    let module = module.unwrap_or(stem);
    if module != "lib" {
        let row = order
            .iter()
            .position(|it| *it == module)
            .unwrap_or_else(|| panic!("{module} has no place"));
        for name in imports(&fs::read_to_string(path).unwrap()) {
            assert!(order[..=row].contains(&&*name), "{} imports crate::{name}", path.display());
        }
    }
}

#[test]
fn imports_run_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    check(&root.join("src"), None, LIBRARY);
    check(&root.join("crates/capi/src"), None, C_INTERFACE);
}

#[test]
fn every_form_of_import_is_seen() {
    let source =
        "use crate::{a::{x, y}, B, c::z};\nfn f() { crate::d::g(1, h) } // crate::e\n$crate::m!()";
    assert_eq!(Vec::from_iter(imports(source)), ["B", "a", "c", "d"]);
}
