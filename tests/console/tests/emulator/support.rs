//! Finding programs, running them, and comparing pictures.

use image::{Rgb, RgbImage};
use pfx::{
    Program,
    run::{Options, Outcome},
};
use std::path::{Path, PathBuf};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// An example's ELF, or with `tests/` before the name a test program's.
pub fn path(name: &str) -> PathBuf {
    let path = root().join(format!("target/psx/{name}.elf"));
    assert!(path.exists(), "{} is not built: run `cargo xtask test`", path.display());
    path
}

pub fn program(name: &str) -> Program {
    Program::open(&path(name)).unwrap()
}

pub fn run(name: &str, options: &Options) -> Outcome {
    pfx::run::run(&program(name), options, |_| {}).unwrap()
}

pub fn with_pad(script: &str, options: Options) -> Options {
    Options { pad: script.parse().unwrap(), ..options }
}

pub fn pixel(picture: &RgbImage, x: u32, y: u32) -> [u8; 3] {
    picture.get_pixel(x, y).0
}

/// Compares with `tests/golden/NAME.png`. On a difference it writes the golden picture, the new one
/// and the differing pixels side by side.
#[track_caller]
pub fn assert_golden(name: &str, actual: &RgbImage) {
    let path = root().join(format!("tests/golden/{name}.png"));
    if std::env::var_os("PFX_BLESS").is_some() {
        actual.save(&path).unwrap();
    }
    let golden = image::open(&path).expect("a golden picture; `cargo xtask test --bless` makes it");
    let golden = golden.to_rgb8();
    if golden == *actual {
        return;
    }
    let (width, height) =
        (golden.width().max(actual.width()), golden.height().max(actual.height()));
    let diff = RgbImage::from_fn(3 * width, height, |x, y| {
        let both =
            [&golden, actual].map(|picture| picture.get_pixel_checked(x % width, y).copied());
        let mark = (both[0] != both[1]).then_some(Rgb([255, 0, 255]));
        [both[0], both[1], mark][(x / width) as usize].unwrap_or(Rgb([0; 3]))
    });
    let diff_path = root().join(format!("target/psx/tests/{name}.diff.png"));
    diff.save(&diff_path).unwrap();
    panic!("the picture differs from {}: see {}", path.display(), diff_path.display());
}
