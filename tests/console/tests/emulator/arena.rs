//! The boss fight, played by itself and from a pad.

use crate::support::{assert_golden, run, with_pad};
use image::{RgbImage, imageops};
use pfx::run::{Options, Outcome, Verdict};

fn play(script: &str, frames: u32) -> Outcome {
    let outcome = run("arena", &with_pad(script, Options::frames(frames)));
    assert_eq!((&outcome.verdict, outcome.frames_missed), (&Verdict::Running, 0));
    outcome
}

#[test]
fn it_plays_itself_through_both_levels_twice() {
    let log = play("", 4500).log;
    assert!(log.len() == 2 && log.iter().all(|line| line.contains("dropped=0")), "{log:?}");
}

/// The picture under the meter, whose figure moves with any change to the code.
fn scene(script: &str, frames: u32) -> RgbImage {
    imageops::crop_imm(&play(script, frames).picture, 0, 30, 320, 210).to_image()
}

#[test]
fn the_fight_looks_as_it_did() {
    assert_golden("arena", &scene("", 160));
}

#[test]
fn a_player_can_pause_it() {
    // It reads the pad in every other frame.
    let script = "100-400:up+left,200-203:cross,300-303:start";
    assert!(scene(script, 320) == scene(script, 390));
    assert!(scene(script, 270) != scene(script, 290));
}
