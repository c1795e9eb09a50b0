use crate::support::{assert_golden, pixel, program, run, with_pad};
use pfx::run::Options;

#[test]
fn the_console_computes_the_same_bits_as_the_host() {
    let log = run("tests/same_bits", &Options::until_exit(60_000)).success().unwrap().log;
    let (flat, solid) = (twins::system_scene::hashes::<2>(), twins::system_scene::hashes::<3>());
    assert_eq!(
        log,
        [
            format!("pool {:?}", twins::pool_scene::hashes()),
            format!("2d {flat:?}"),
            format!("3d {solid:?}"),
            format!("looks {:?}", twins::looks_scene::hashes()),
            format!("soak {:?}", twins::soak::hashes()),
            format!("stateless {:?}", twins::soak::stateless::hashes()),
        ]
    );
}

#[test]
fn the_pool_draws_the_pixels_that_its_rules_give() {
    let picture = run("tests/pool_picture", &Options::until_exit(60)).success().unwrap().picture;
    assert_eq!(picture.dimensions(), (320, 240));
    for (x, y) in (0..76).flat_map(|x| (0..20).map(move |y| (x, y))) {
        // The GPU keeps five bits a channel. Nothing shows at x = 62, where a far particle would wrap to.
        let expected = match (x, y) {
            (18..=20, 8..=10) => [96, 0, 184],
            (42..=43, 8..=9) => [0, 120, 0],
            _ => [0; 3],
        };
        assert_eq!(pixel(&picture, x, y), expected, "at {x}, {y}");
    }
    assert_eq!([pixel(&picture, 83, 9), pixel(&picture, 103, 9)], [[128, 0, 0], [232; 3]]);
    assert_golden("pool", &picture);
}

#[test]
fn fireworks_answers_the_pad_and_keeps_up() {
    let options =
        with_pad("70-100:left,102:cross,110-150:right+down,152:circle", Options::frames(176));
    let outcome = run("fireworks", &options).success().unwrap();
    assert_eq!(outcome.frames_missed, 0);
    assert_golden("fireworks", &outcome.picture);
}

#[test]
fn the_librarys_own_code_has_no_hazard_at_all() {
    let program = program("fireworks");
    let hazards = pfx::check::scan(&program).unwrap();
    let places: Vec<_> = hazards.iter().map(|&(address, _)| program.locate(address)).collect();
    assert!(program.functions().iter().any(|function| function.name.contains("psx_particles")));
    assert!(!places.iter().any(|place| place.contains("psx_particles")), "{places:#?}");
}

#[test]
fn a_soak_of_100_000_frames_agrees_with_the_console_for_10_000() {
    let mut on_host = Vec::new();
    twins::soak::long(100_000, &mut |frame, hash| on_host.push(format!("{frame} {hash}")));
    let log = run("tests/soak", &Options::until_exit(200_000)).success().unwrap().log;
    assert_eq!(log, on_host[..log.len()]);
    assert!(
        log.last().unwrap().starts_with("10000 ") && on_host.last().unwrap().starts_with("100000 ")
    );
}
