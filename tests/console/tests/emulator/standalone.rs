//! The `mednafen` program, which users run, boots the same EXE files.

use crate::support::{assert_golden, path, run};
use image::RgbImage;
use pfx::run::Options;
use std::{
    process::Stdio,
    time::{Duration, Instant},
};

/// Records Mednafen with no display until a frame is `wanted`, and returns that frame's picture.
fn record(name: &str, pal: bool, wanted: impl Fn(&RgbImage) -> bool) -> RgbImage {
    let home = tempfile::tempdir().unwrap();
    let movie = home.path().join("movie.mov");
    let mut command = pfx::window::mednafen(home.path(), pal, None).unwrap();
    command.env("SDL_VIDEODRIVER", "dummy").args(["-sound", "0", "-video.driver", "softfb"]);
    command.args(["-psx.h_overscan", "0", "-psx.correct_aspect", "0", "-qtrecord.vcodec", "png"]);
    command.args([
        "-qtrecord.w_double_threshold",
        "0",
        "-qtrecord.h_double_threshold",
        "0",
        "-qtrecord",
    ]);
    command.arg(&movie).arg(path(name).with_extension("exe"));
    let mut mednafen = command.stdout(Stdio::null()).spawn().unwrap();

    let (start, mut found) = (Instant::now(), None);
    while found.is_none()
        && start.elapsed() < Duration::from_secs(120)
        && mednafen.try_wait().unwrap().is_none()
    {
        std::thread::sleep(Duration::from_millis(300));
        // The movie is a row of PNG files, of which the last may be half written.
        let bytes = std::fs::read(&movie).unwrap_or_default();
        let starts = (0..bytes.len()).rev().filter(|&at| bytes[at..].starts_with(b"\x89PNG\r\n"));
        let mut pictures =
            starts.take(2).filter_map(|at| image::load_from_memory(&bytes[at..]).ok());
        found = pictures.next().map(|picture| halve(&picture.to_rgb8())).filter(&wanted);
    }
    mednafen.kill().unwrap();
    mednafen.wait().unwrap();
    found.expect("Mednafen never showed the picture")
}

/// The movie doubles each pixel.
fn halve(picture: &RgbImage) -> RgbImage {
    RgbImage::from_fn(picture.width() / 2, picture.height() / 2, |x, y| {
        *picture.get_pixel(2 * x, 2 * y)
    })
}

/// The picture with its black borders cut off, and five bits a channel.
fn content(picture: &RgbImage) -> Vec<(u32, u32, [u8; 3])> {
    let lit = || picture.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 != [0; 3]);
    let left = lit().map(|(x, _, _)| x).min().unwrap_or(0);
    let top = lit().map(|(_, y, _)| y).min().unwrap_or(0);
    lit().map(|(x, y, pixel)| (x - left, y - top, pixel.0.map(|channel| channel >> 3))).collect()
}

#[test]
fn mednafen_shows_the_same_picture_as_the_core() {
    let expected = content(&run("tests/pool_picture", &Options::until_exit(60)).picture);
    let shown = record("tests/pool_picture", false, |picture| !content(picture).is_empty());
    assert!(content(&shown) == expected);
}

#[test]
fn a_pal_console_gets_a_pal_picture() {
    let has_text = |picture: &RgbImage| picture.pixels().any(|pixel| pixel[0] > 200);
    assert_golden("font_pal", &record("tests/runtime_probe", true, has_text));
}
