//! Computes the look-up tables and the sprite sheet. For the console it also puts the linker script on the search path.

mod sheet;
mod tables;

use std::{env, fs, path::PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=targets/psx.ld");
    tables::write();
    write("sheet.tim", sheet::tim());
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "psx") {
        let targets = directory("CARGO_MANIFEST_DIR").join("targets");
        println!("cargo::rustc-link-search={}", targets.display());
    }
}

fn write(name: &str, contents: impl AsRef<[u8]>) {
    fs::write(directory("OUT_DIR").join(name), contents).expect("OUT_DIR is writable");
}

fn directory(variable: &str) -> PathBuf {
    env::var_os(variable).expect("cargo sets it").into()
}
