//! Records what `pfx new` needs from this build: the console's target files, and where the source
//! came from.

#[path = "build/origin.rs"]
mod origin;

use std::{
    env, fs,
    path::{Path, PathBuf},
};

fn main() {
    let (package, out) = (directory("CARGO_MANIFEST_DIR"), directory("OUT_DIR"));
    for name in ["mipsel-sony-psx.json", "psx.ld"] {
        println!("cargo::rerun-if-changed=targets/{name}");
        let text = read_through_link(&package.join("targets").join(name));
        fs::write(out.join(name), text).expect("OUT_DIR is writable");
    }
    fs::write(out.join("origin.rs"), origin::expression(&package)).expect("OUT_DIR is writable");
}

/// Where there are no symbolic links, git checks one out as a file that holds its destination.
fn read_through_link(path: &Path) -> String {
    let text = fs::read_to_string(path).expect("the package has its target files");
    if text.starts_with("../") {
        read_through_link(&path.with_file_name("").join(text))
    } else {
        text
    }
}

fn directory(variable: &str) -> PathBuf {
    env::var_os(variable).expect("cargo sets it").into()
}
