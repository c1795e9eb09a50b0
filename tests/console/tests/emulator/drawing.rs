use crate::support::{assert_golden, pixel, program, run, with_pad};
use image::RgbImage;
use pfx::run::{Event, Options};
use std::{collections::HashMap, sync::LazyLock};

static PICTURES: LazyLock<HashMap<String, RgbImage>> = LazyLock::new(|| {
    let (mut pictures, mut name) = (HashMap::new(), None);
    let watch = |event: Event<'_>| match event {
        Event::Log(line) => name = Some(line.to_owned()),
        Event::Frame(emulator) => {
            pictures.extend(name.take().map(|name| (name, emulator.picture())))
        }
    };
    pfx::run::run(&program("tests/looks"), &Options::until_exit(600), watch)
        .unwrap()
        .success()
        .unwrap();
    pictures
});

#[test]
fn each_look_and_blend_matches_its_golden_picture() {
    for name in
        ["looks_2d", "looks_3d", "interleaved", "debris", "geometry_2d", "geometry_3d", "underfoot"]
    {
        assert_golden(name, &PICTURES[name]);
    }
}

#[test]
fn pixels_are_what_arithmetic_says() {
    let picture = &PICTURES["arithmetic"];
    // 64 over 64: opaque, averaged, added, subtracted, a quarter added. Then 128 averaged with 64.
    for (x, expected) in (20..).step_by(30).zip([64, 64, 128, 0, 80, 96]) {
        assert_eq!([pixel(picture, x - 8, 12), pixel(picture, x + 7, 27)], [[expected; 3]; 2]);
        assert_eq!([pixel(picture, x - 9, 11), pixel(picture, x + 8, 28)], [[64; 3]; 2]);
    }
    // The nearer of two wins, whichever was drawn first.
    assert_eq!([pixel(picture, 148, 120), pixel(picture, 172, 120)], [[248, 0, 0], [0, 0, 248]]);
    // Those behind, at, beyond and far beside the camera leave no mark.
    for (x, y, color) in picture.enumerate_pixels() {
        assert!(
            color.0 == [64; 3] || y < 28 || ((136..184).contains(&x) && (110..130).contains(&y)),
            "at {x}, {y}"
        );
    }
}

#[test]
fn ours_and_the_games_packets_each_draw_with_their_own_mode() {
    let picture = &PICTURES["interleaved"];
    for step in 1..=10 {
        assert_eq!(pixel(picture, 20 * step + 8, 28), [0, 248, 0], "the game's sprite {step}");
    }
    for (outside, inside) in [(96, 104), (144, 135)] {
        // Red is added to the background; the wall hides the far ones, and has the near ones added.
        assert!(
            [106, 222]
                .iter()
                .all(|&x| matches!(pixel(picture, x, outside), [128..=255, 56..=72, 56..=72]))
        );
        assert!(
            matches!(pixel(picture, 106, inside), [0, 240..=255, 0])
                && matches!(pixel(picture, 222, inside), [64..=255, 240..=255, 0])
        );
    }
}

#[test]
fn the_software_gte_is_exact_and_the_games_state_survives() {
    run("tests/gte", &Options::until_exit(3000)).success().unwrap();
}

#[test]
fn the_showcase_never_drops_a_frame() {
    let count = psx_particles::presets::ALL.len() as u32;
    let tour = run("showcase", &Options::frames(count * 210)).success().unwrap();
    assert_eq!((tour.frames_missed, tour.frames_shown), (0, count * 210 + 1));

    // Longer at each effect than the tour stays, orbiting and tilting, and with replays.
    let at_each = |effect: u32| {
        format!(
            "{0}:right,{1}:cross,{2}-{3}:{4}",
            400 * effect + 399,
            400 * effect + 30,
            400 * effect,
            400 * effect + 60,
            ["up", "down"][effect as usize % 2]
        )
    };
    let script = (0..count)
        .map(at_each)
        .fold(format!("0-{}:r1", 400 * count), |script, steps| script + "," + &steps);
    assert_eq!(
        run("showcase", &with_pad(&script, Options::frames(400 * count)))
            .success()
            .unwrap()
            .frames_missed,
        0
    );
}

#[test]
fn a_games_own_code_runs_in_both_dimensions() {
    assert_golden("own_code", &run("own_code", &Options::frames(150)).success().unwrap().picture);
}
