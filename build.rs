//! Computes the look-up tables and the sprite sheet, so that the console needs no floats, and puts
//! the linker script on the search path of console programs.

#[path = "build/sheet.rs"]
mod sheet;

use std::{env, f64::consts::TAU, fmt::Debug, fs, path::PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=targets/psx.ld");

    // A turn and a quarter, so that a cosine is the sine 256 entries on, with no wrap.
    write_table("sine", 0..1280, |step| {
        ((f64::from(step) * TAU / 1024.0).sin() * 4096.0).round() as i16
    });
    write_table("reciprocal", 0..256, |n| (1u32 << 24).div_ceil(n.max(1)));
    let inverse_root = |n: u32| (262_144.0 / f64::from(n.max(64)).sqrt()).round() as u32;
    write_table("inverse_root", 0..1024, |n| {
        inverse_root(n) << 12 | (inverse_root(n) - inverse_root(n + 1))
    });
    write_table("leading_zeros", 0..256, |n| (n as u8).leading_zeros());
    // The other side of a unit right triangle, in 32,768ths, from the middle of each 1,024th.
    write_table("other_side", 0..1024, |n| {
        ((1.0 - ((f64::from(n) + 0.5) / 1024.0).powi(2)).sqrt() * 32768.0).round() as u16
    });

    // (1 - e^-x) / x and (x - 1 + e^-x) / x², as `stateless::flight` wants them.
    write_table("decay", 0..385, |n| {
        let x = (f64::from(n) / 32.0).max(1e-5);
        [-(-x).exp_m1() / x, (x + (-x).exp_m1()) / (x * x)]
            .map(|share| (share * 2f64.powi(30)).round() as i32)
    });

    fs::write(directory("OUT_DIR").join("sheet.tim"), sheet::tim()).expect("OUT_DIR is writable");

    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "psx") {
        let targets = directory("CARGO_MANIFEST_DIR").join("targets");
        println!("cargo::rustc-link-search={}", targets.display());
    }
}

fn write_table<T: Debug>(name: &str, inputs: std::ops::Range<u32>, entry: impl Fn(u32) -> T) {
    let table: Vec<T> = inputs.map(entry).collect();
    let path = directory("OUT_DIR").join(name).with_extension("rs");
    fs::write(path, format!("{table:?}")).expect("OUT_DIR is writable");
}

fn directory(variable: &str) -> PathBuf {
    env::var_os(variable).expect("cargo sets it").into()
}
