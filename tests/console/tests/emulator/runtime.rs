use crate::support::{assert_golden, path, pixel, program, root, run, with_pad};
use image::AnimationDecoder;
use pfx::{
    Program,
    run::{Options, Outcome, Verdict},
};
use std::process::Output;

const PROBE: &str = "tests/runtime_probe";
const SMALL: &str = "tests/small_probe";

fn press(button: &str) -> Outcome {
    run(PROBE, &with_pad(&format!("3:{button}"), Options::frames(300)))
}

fn failure(outcome: &Outcome) -> &str {
    let Verdict::Failed(why) = &outcome.verdict else { panic!("{:?}", outcome.verdict) };
    why
}

fn numbers(outcome: &Outcome) -> Vec<u32> {
    outcome.log.iter().map(|line| line.parse().unwrap()).collect()
}

fn pfx_run(arguments: &[&str]) -> Output {
    std::process::Command::new(root().join("target/debug/pfx"))
        .arg("run")
        .arg(path(PROBE))
        .args(arguments)
        .output()
        .unwrap()
}

#[test]
fn a_program_that_keeps_drawing_runs_to_the_limit() {
    let outcome = run(PROBE, &Options::frames(130));
    assert_eq!(
        (&outcome.verdict, outcome.frames_shown, outcome.frames_missed),
        (&Verdict::Running, 131, 0)
    );
    assert_golden("font", &outcome.picture);
    assert!(
        failure(&run(PROBE, &Options::until_exit(10)))
            .starts_with("hang: no exit within 10 frames")
    );
}

#[test]
fn the_guests_verdict_is_the_exit_code() {
    let exited = pfx_run(&["--pad", "1:start+l2,5:cross"]);
    assert_eq!((exited.status.code(), &*exited.stdout), (Some(42), &b"INFO buttons 0x0108\n"[..]));
    let panicked = pfx_run(&["--pad", "1:circle"]);
    assert_eq!(panicked.status.code(), Some(101));
    assert!(String::from_utf8_lossy(&panicked.stderr).contains("the answer is not 41"));
    let no_core = pfx_run(&["--core", "nowhere.so"]);
    assert_eq!(no_core.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&no_core.stderr).contains("no libretro core at nowhere.so"));
}

#[test]
fn a_panic_is_named_and_shown() {
    let outcome = press("circle");
    let why = failure(&outcome);
    assert!(why.contains("runtime_probe.rs:") && why.ends_with("the answer is not 41"), "{why}");
    assert_eq!(pixel(&outcome.picture, 0, 0), [0x60, 0, 0x10]);
    assert!(outcome.picture.pixels().filter(|pixel| pixel.0 == [248; 3]).count() > 500);
}

#[test]
fn cores_own_messages_are_formatted_and_a_long_one_is_cut_short() {
    let (unwrapped, long) = (press("r1"), press("r2"));
    let why = failure(&unwrapped);
    assert!(why.contains("on an `Err` value: TryFromIntError"), "{why}");
    let why = failure(&long);
    assert!(why.len() == 256 && why.contains(": long***") && why.ends_with('*'), "{why}");
}

#[test]
fn with_literal_panics_each_has_its_place_and_a_literal_its_message() {
    const FILE: &str = "tests/console/src/bin/small_probe.rs";
    let source = include_str!("../../src/bin/small_probe.rs");
    for (button, code, message) in [
        ("circle", "panic!(\"a literal", "a literal message"),
        ("cross", "[1, 2][black_box(2)]", "(message not formatted)"),
        ("up", "panic!(\"the answer", "(message not formatted)"),
        ("down", "unwrap()", "(message not formatted)"),
    ] {
        let place =
            (1..).zip(source.lines()).find_map(|(at, line)| Some((at, line.find(code)? + 1)));
        let (line, column) = place.unwrap();
        let outcome = run(SMALL, &with_pad(&format!("3:{button}"), Options::frames(30)));
        let expected = format!("panic at {FILE}:{line}:{column}: {message}");
        assert_eq!(failure(&outcome).replace('\\', "/"), expected);
        assert_eq!(pixel(&outcome.picture, 0, 0), [0x60, 0, 0x10]);
    }
}

#[test]
fn a_program_that_formats_nothing_is_small_and_links_no_formatter() {
    let formats =
        |program: &Program| program.functions().iter().any(|it| it.name.contains("core::fmt"));
    let small = program(SMALL);
    assert!(!formats(&small) && formats(&program(PROBE)));
    assert!(small.read_only_bytes() <= 7 * 1024 + 256, "{}", small.read_only_bytes());
}

#[test]
fn the_runtime_and_what_it_links_have_no_hazard() {
    for program in [SMALL, PROBE].map(program) {
        let hazards = pfx::check::scan(&program).unwrap();
        let places: Vec<_> = hazards.iter().map(|&(address, _)| program.locate(address)).collect();
        assert!(places.is_empty(), "{places:?}");
    }
}

#[test]
fn memory_is_copied_and_filled_at_every_alignment() {
    assert_eq!(press("l1").verdict, Verdict::Exited(0));
}

#[test]
fn an_exception_and_a_hang_name_their_function() {
    let (exception, hang) = (press("square"), press("triangle"));
    let expected = "CPU exception: misaligned load";
    let why = failure(&exception);
    assert!(why.starts_with(expected) && why.contains("runtime_probe::load_misaligned"), "{why}");
    assert!(
        failure(&hang).starts_with("hang") && failure(&hang).contains("spin_for_ever"),
        "{}",
        failure(&hang)
    );
}

#[test]
fn the_boot_rom_reports_an_exception_in_a_program_with_no_handler() {
    let mut exe = program(PROBE).exe();
    exe[0x800..0x804].copy_from_slice(&13u32.to_le_bytes()); // break
    let outcome =
        pfx::run::run(&Program::parse(exe).unwrap(), &Options::frames(10), |_| {}).unwrap();
    assert_eq!(failure(&outcome), "CPU exception 9 at 0x80010000");
}

#[test]
fn a_flood_of_log_lines_loses_none() {
    let outcome = press("up");
    assert_eq!(outcome.verdict, Verdict::Exited(0));
    assert!(outcome.log.into_iter().eq((0..3000).map(|line| format!("line {line}"))));
}

#[test]
fn the_stopwatch_times_both_standards_and_late_frames_are_counted() {
    let outcome = press("down");
    let [ntsc, pal] = numbers(&outcome)[..] else { panic!("{:?}", outcome.log) };
    // The core is an NTSC console, whose PAL mode is 1% quicker than a PAL console's.
    assert!(ntsc.abs_diff(566_100) < 600 && pal.abs_diff(680_600) < 8000, "{ntsc} {pal}");
    assert_eq!(outcome.frames_missed, 2);
}

#[test]
fn at_30_hz_pictures_are_even_and_only_a_late_one_is_missed() {
    let outcome = press("select");
    let [cycles, missed] = numbers(&outcome)[..] else { panic!("{:?}", outcome.log) };
    assert!(cycles.abs_diff(2 * 566_100) < 1200, "{cycles}");
    assert_eq!((missed, outcome.frames_missed), (0, 1));
}

#[test]
fn the_gpu_draws_while_the_cpu_works() {
    let outcome = press("left");
    let gpu_cycles = numbers(&outcome)[0];
    assert!(gpu_cycles + 400_000 > 600_000, "the two would fit end to end: {gpu_cycles}");
    assert_eq!(outcome.frames_missed, 0);
}

#[test]
fn start_up_does_not_count_on_zeroed_ram() {
    let mut exe = program(PROBE).exe();
    exe.extend([0xA5; 0x8000]);
    let size = exe.len() as u32 - 0x800;
    exe[0x1C..0x20].copy_from_slice(&size.to_le_bytes());
    let options = with_pad("3:right", Options::until_exit(30));
    let outcome = pfx::run::run(&Program::parse(exe).unwrap(), &options, |_| {}).unwrap();
    assert_eq!(outcome.verdict, Verdict::Exited(0));
}

#[test]
fn captures_hold_what_was_shown() {
    let directory = tempfile::tempdir().unwrap();
    let output = ["a b.png", "é.GIF"].map(|name| directory.path().join(name));
    let outcome = run("fireworks", &Options { output: output.to_vec(), ..Options::frames(31) });
    assert_eq!(image::open(&output[0]).unwrap().to_rgb8(), outcome.picture);
    let gif = std::io::Cursor::new(std::fs::read(&output[1]).unwrap());
    let mut frames =
        image::codecs::gif::GifDecoder::new(gif).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(frames.len(), 16);
    assert_eq!(
        image::DynamicImage::from(frames.pop().unwrap().into_buffer()).to_rgb8(),
        outcome.picture
    );
}
