//! The example game, played by itself and from a pad.

use crate::support::{assert_golden, run, with_pad};
use pfx::run::{Options, Outcome, Verdict};

fn play(script: &str, frames: u32) -> Outcome {
    let outcome = run("breakout", &with_pad(script, Options::frames(frames)));
    assert_eq!((&outcome.verdict, outcome.frames_missed), (&Verdict::Running, 0));
    outcome
}

/// The score, level and lives in each line that has them.
fn standings(log: &[String]) -> Vec<[u32; 3]> {
    let numbers = |line: &String| {
        let words = line.split_once("score ")?.1.split(' ');
        words.filter_map(|word| word.parse().ok()).collect::<Vec<_>>().try_into().ok()
    };
    log.iter().filter_map(numbers).collect()
}

#[test]
fn it_plays_itself_to_the_next_level_and_misses_no_frame() {
    let standings = standings(&play("", 3600).log);
    let &[score, level, lives] = standings.last().unwrap();
    assert!(score > 3000 && level == 2 && lives > 0, "{standings:?}");
}

#[test]
fn a_bomb_looks_as_it_did() {
    assert_golden("breakout", &play("", 204).picture);
}

#[test]
fn a_player_scores_loses_and_hands_back_to_the_demo() {
    let log = play("10:start,20:cross,30-900:left", 900).log;
    assert!(log[0].ends_with("new game"), "{log:?}");
    let end = log.iter().position(|line| line.ends_with("demo")).expect("the game ends");
    let standings = standings(&log[..end]);
    let &[score, level, lives] = standings.last().unwrap();
    assert!(score > 0 && (level, lives) == (1, 0), "{standings:?}");
}
