//! The boss fight, played by itself and from a pad.

use crate::support::{assert_golden, run, with_pad};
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

#[test]
fn a_blast_looks_as_it_did() {
    assert_golden("arena", &play("", 160).picture);
}

#[test]
fn a_player_can_pause_it() {
    let script = "100-400:up+left,200:cross,300:start";
    // The meter at the top goes on measuring.
    let scene =
        |frames| Vec::from_iter(play(script, frames).picture.rows().skip(30).flatten().copied());
    assert!(scene(320) == scene(390));
    assert!(scene(270) != scene(290));
}
