//! The look-up tables, computed here so that the console needs no floats.

use std::{f64::consts::TAU, fmt::Debug, ops::Range};

fn table<T: Debug>(name: &str, inputs: Range<u32>, entry: impl Fn(f64) -> T) {
    let entries: Vec<T> = inputs.map(|input| entry(input.into())).collect();
    crate::write(&format!("{name}.rs"), format!("{entries:?}"));
}

/// `src/math/tables.rs` says what each one holds.
pub fn write() {
    table("sine", 0..1280, |step| ((step * TAU / 1024.0).sin() * 4096.0).round() as i16);
    table("other_side", 0..512, |n| {
        ((1.0 - ((n + 0.5) / 512.0).powi(2)).sqrt() * 32767.0).round() as i16
    });
    table("half_log", 0..512, |n| ((1.0 + (n + 0.5) / 512.0).log2() * 2048.0).round() as u16);
    table("power", 0..512, |n| (((n + 0.44) / 512.0).exp2() * 8192.0).round() as u16);
    table("inverse_root", 32..129, |n| (262_144.0 / n.sqrt()).round() as u16);
    table("reciprocal", 0..256, |n| (1u32 << 24).div_ceil(n.max(1.0) as u32));
    table("decay", 0..385, |n| {
        let x = (n / 32.0).max(1e-5);
        ((x + (-x).exp_m1()) / (x * x) * 2f64.powi(30)).round() as i32
    });
}
