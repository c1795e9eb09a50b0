//! Computes the look-up tables and the sprite sheet. For the console it also compiles the kernels, and puts
//! the linker script on the search path.

mod compiler;
#[path = "../src/kernel/mod.rs"]
#[expect(dead_code, unused_imports, reason = "some of it is only for the library's use")]
mod kernel;
mod sheet;
mod tables;

use compiler::record as machine;
use std::{env, fs, path::PathBuf, thread};

fn main() {
    println!("cargo::rerun-if-changed=targets/psx.ld");
    tables::write();
    write("sheet.tim", sheet::tim());

    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "psx") {
        // Two threads for each dimension, since 3D has nearly all the work.
        thread::scope(|scope| {
            [(2, 0), (2, 1), (3, 0), (3, 1)]
                .map(|(dimensions, half)| _ = scope.spawn(move || compile(dimensions, half)))
        });
        let targets = directory("CARGO_MANIFEST_DIR").join("targets");
        println!("cargo::rustc-link-search={}", targets.display());
    }
}

fn compile(dimensions: usize, half: usize) {
    for (name, sources) in kernel::ALL.iter().skip(half).step_by(2) {
        let function = format!("{}_{dimensions}d", name.to_lowercase());
        let code = machine::record(sources[dimensions - 2]);
        write(&format!("{name}_{dimensions}.rs"), compiler::compile(&function, code));
    }
}

fn write(name: &str, contents: impl AsRef<[u8]>) {
    fs::write(directory("OUT_DIR").join(name), contents).expect("OUT_DIR is writable");
}

fn directory(variable: &str) -> PathBuf {
    env::var_os(variable).expect("cargo sets it").into()
}
