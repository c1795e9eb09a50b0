//! `pfx build`, `pfx preset` and `pfx preview`, as a user runs them.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

const FIVE_LINES: &str =
    "version = 1\n[effect.sparks]\nrate = 200\ngravity = [0, 60]\ncolor = \"#00ff00\"\n";

fn pfx(directory: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pfx"));
    command.current_dir(directory);
    command
}

/// What it printed if it succeeded, and otherwise what it complained of.
fn run(directory: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = pfx(directory).args(arguments).output().unwrap();
    let [out, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(out) } else { Err(error) }
}

fn figure(printed: &str, label: &str) -> u32 {
    let rest = printed.split(label).nth(1).unwrap_or_else(|| panic!("no {label} in {printed}"));
    rest.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn a_preset_builds_and_a_failure_leaves_the_output_alone() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    run(home, &["preset", "Critical-Hit", "-o", "coup d'éclat.toml"]).unwrap();
    let summary = run(home, &["build", "coup d'éclat.toml", "-o", "a b/out.pfx"]).unwrap();
    assert!(summary.contains("\"critical hit stars\""), "{summary}");
    let good = fs::read(home.join("a b/out.pfx")).unwrap();
    assert!(psx_particles::EffectFile::parse(&good).is_ok());

    fs::write(home.join("bad.toml"), FIVE_LINES.replace("rate", "rat")).unwrap();
    fs::write(home.join("old.gif"), "old").unwrap();
    for (command, output) in [("build", "a b/out.pfx"), ("preview", "old.gif")] {
        let error = run(home, &[command, "bad.toml", "-o", output]).unwrap_err();
        assert!(error.starts_with("error: bad.toml:3:1: unknown key `rat`. Did you mean `rate`?"));
    }
    assert!(fs::read(home.join("a b/out.pfx")).unwrap() == good);
    assert_eq!(fs::read(home.join("old.gif")).unwrap(), b"old");
    let itself = run(home, &["build", "coup d'éclat.toml", "-o", "./coup d'éclat.toml"]);
    assert!(itself.unwrap_err().contains("is an input"));
    assert!(run(home, &["preset", "snow", "-o", "bad.toml"]).unwrap_err().contains("--force"));
    assert!(fs::read_to_string(home.join("bad.toml")).unwrap().contains("rat ="));
    run(home, &["preset", "snow", "-o", "bad.toml", "--force"]).unwrap();
    run(home, &["build", "bad.toml"]).unwrap();
    assert!(run(home, &["preset", "fire"]).unwrap_err().contains("flame"));
}

/// Previews `text`, and returns what was printed and where the green pixels are.
fn preview(home: &Path, text: &str) -> (String, Vec<(u32, u32)>) {
    fs::write(home.join("a.toml"), text).unwrap();
    let printed = run(home, &["preview", "a.toml", "-o", "a.png", "-o", "a.gif"]).unwrap();
    let picture = image::open(home.join("a.png")).unwrap().to_rgb8();
    let green = picture.enumerate_pixels().filter(|(.., pixel)| pixel[1] > 200 && pixel[0] < 50);
    (printed, green.map(|(x, y, _)| (x, y)).collect())
}

#[test]
fn a_preview_shows_the_effect_and_its_cost() {
    let home = tempfile::tempdir().unwrap();
    let (printed, green) = preview(home.path(), FIVE_LINES);
    let particles = figure(&printed, "peak particles");
    assert!((195..=200).contains(&particles) && green.len() > 500, "{printed}");
    assert_eq!(figure(&printed, "peak packets"), 16 * particles);
    assert!((80..160).contains(&(figure(&printed, "peak CPU") / particles)), "{printed}");
    assert!((10..60).contains(&(figure(&printed, "peak GPU") / particles)), "{printed}");
    let mut gif = gif::Decoder::new(fs::File::open(home.path().join("a.gif")).unwrap()).unwrap();
    assert_eq!(std::iter::from_fn(|| gif.read_next_frame().unwrap().map(drop)).count(), 75);
}

#[test]
fn a_preview_tells_of_a_full_player_but_not_of_the_effects_own_limit() {
    let home = tempfile::tempdir().unwrap();
    let (limited, _) = preview(home.path(), "version = 1\n[effect.a]\nrate = 200\nlimit = 50");
    assert!(figure(&limited, "peak particles") == 50 && !limited.contains("not fit"), "{limited}");
    let (full, _) = preview(home.path(), "version = 1\n[effect.a]\nburst = 9000");
    assert!(full.contains("particles did not fit"), "{full}");
    let child = "{ on = \"death\", effect = \"b\", count = 1, cap = 32 }";
    let crowd = format!("burst = 32\nsub_emitters = [{child}, {child}, {child}]\n[effect.b]");
    let set_off = figures(&crowd, &[]);
    let is_whole = figure(&set_off, "peak particles") >= 96;
    assert!(is_whole != set_off.contains("particles were dropped"), "{set_off}");
}

/// What a short preview of an effect with these keys prints.
fn figures(keys: &str, options: &[&str]) -> String {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("a.toml"), format!("version = 1\n[effect.a]\n{keys}")).unwrap();
    run(home.path(), &[&["preview", "a.toml", "--frames", "12"], options].concat()).unwrap()
}

#[test]
fn the_peaks_are_the_effects_whichever_frames_are_shown() {
    let dots =
        "rate = 2000\nlifetime = 10\nlook = \"dot\"\nspeed = 3\nregion = { box = [120, 80] }";
    let printed = figures(dots, &["--stateless"]);
    assert!(figure(&printed, "peak particles").abs_diff(20_000) < 40, "{printed}");
    let printed = figures(&dots.replace("2000", "5000"), &["--stateless"]);
    assert!(printed.contains("packet memory"), "{printed}");
    let printed = figures("rate = 100\nlifetime = 20\nspeed = 1", &[]);
    assert!(figure(&printed, "peak particles").abs_diff(2000) < 3, "{printed}");
    let printed = figures("burst = 9\nbursts = [{ time = 50, count = 90 }]", &[]);
    assert_eq!(figure(&printed, "peak particles"), 90, "{printed}");

    let swelling = "burst = 9\nspeed = 0\nlifetime = 4\nsize = 200\nsize_over_life = [0, 1]";
    let [short, large] = [swelling, &swelling.replace("[0, 1]", "[1]")]
        .map(|keys| figure(&figures(keys, &[]), "peak GPU"));
    assert!(short > large * 8 / 10, "{short} of {large}");
}

#[test]
fn the_tick_rate_and_the_distance_are_the_users_to_choose() {
    let keys = "rate = 100\nsize = 8";
    let slow = figures(keys, &["--tick-rate", "20"]);
    assert!(
        slow.contains("at 20 ticks") && figure(&slow, "peak particles").abs_diff(100) < 6,
        "{slow}"
    );
    let [near, far] = ["128", "1024"].map(|units| figures(keys, &["--distance", units]));
    assert!(near.contains("in 3D, at 2.00 pixels") && far.contains("0.25 pixels"), "{near}{far}");
    assert!(figure(&near, "peak GPU") > 2 * figure(&far, "peak GPU"), "{near}{far}");
    let asked = figures(&format!("{keys}\n[preview]\ntick_rate = 30\ndistance = 512"), &[]);
    assert!(asked.contains("from 512 units away, at 30 ticks"), "{asked}");
}

#[test]
fn what_is_larger_than_the_screen_is_centered() {
    let home = tempfile::tempdir().unwrap();
    let keys = "burst = 3\nspeed = 0\nsize = 400\nscreen_size = [1, 100]\ncolor = \"#00ff00\"";
    let text = format!("version = 1\n[preview]\ndimensions = 2\n[effect.a]\n{keys}");
    let (_, green) = preview(home.path(), &text);
    assert_eq!((green.first(), green.last()), (Some(&(110, 70)), Some(&(209, 169))));
}

#[test]
fn whatever_its_size_place_or_time_an_effect_is_in_the_picture() {
    let home = tempfile::tempdir().unwrap();
    for keys in [
        "rate = 200\nspeed = [2000, 4000]\nsize = 40",
        "rate = 200\nspeed = [1, 3]\nsize = 0.2",
        "rate = 200\nregion = { points = [[3000, -3000]] }",
        "bursts = [{ time = 9, count = 200 }]",
        "rate_per_unit = 2",
        "",
    ] {
        let text = format!("version = 1\n[effect.a]\ncolor = \"#00ff00\"\n{keys}");
        let (printed, green) = preview(home.path(), &text);
        let xs = || green.iter().map(|&(x, _)| x);
        let width = xs().max().unwrap_or(0) - xs().min().unwrap_or(0);
        // A lone burst is fullest when its particles happen to overlap least, which may be early.
        let least = if keys.is_empty() { 40 } else { 60 };
        assert!(
            green.len() > 100 && width > least,
            "{keys}: {} pixels, {width} wide\n{printed}",
            green.len()
        );
    }
}

#[test]
fn a_png_reaches_the_screen_with_its_hole() {
    let home = tempfile::tempdir().unwrap();
    let alpha = |x: u32, y: u32| if x.min(y) >= 4 && x.max(y) < 12 { 0 } else { 255 };
    let frame = image::RgbaImage::from_fn(16, 16, |x, y| image::Rgba([0, 255, 0, alpha(x, y)]));
    frame.save(home.path().join("frame.png")).unwrap();
    let effect = "burst = 1\nspeed = 0\nlook = \"sprite\"\nsprite = \"frame.png\"";
    let text = format!("version = 1\n[effect.a]\n{effect}\n[preview]\ndimensions = 2");
    assert_eq!(preview(home.path(), &text).1.len(), 16 * 16 - 8 * 8);
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_window_follows_saves_and_keeps_the_last_good_effect() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x600x24", "-fbdir"]);
    let mut server =
        Running(server.arg(home).stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    fs::write(home.join("a.toml"), FIVE_LINES).unwrap();
    let mut watch = pfx(home);
    watch.args(["preview", "a.toml", "--watch"]).env("DISPLAY", format!(":{number}"));
    let mut watch = Running(watch.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());

    // Whether there is much green, blue, and the red of the band under a message.
    let mut wait_for = |expected: [bool; 3]| {
        let start = Instant::now();
        loop {
            let screen = fs::read(home.join("Xvfb_screen0")).unwrap();
            let pixels = screen[screen.len() - 800 * 600 * 4..].as_chunks::<4>().0;
            let seen = [[0, 248, 0], [248, 0, 0], [16, 0, 128]]
                .map(|bgr| pixels.iter().filter(|pixel| pixel[..3] == bgr).count() > 1000);
            if seen == expected {
                return;
            }
            let is_running = watch.0.try_wait().unwrap().is_none();
            assert!(
                is_running && start.elapsed() < Duration::from_secs(600),
                "{seen:?} for {expected:?}"
            );
            std::thread::sleep(Duration::from_millis(100));
        }
    };
    wait_for([true, false, false]);
    let blue = FIVE_LINES.replace("00ff00", "0000ff");
    fs::write(home.join("a.toml"), blue.replace("rate", "rat")).unwrap();
    wait_for([true, false, true]);
    fs::write(home.join("a.toml"), blue).unwrap();
    wait_for([false, true, false]);
}

#[test]
fn a_stateless_preview_is_cheaper_or_says_why_there_is_none() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    fs::write(home.join("a.toml"), FIVE_LINES.replace("200", "4000") + "look = \"dot\"").unwrap();
    let printed = run(home, &["preview", "a.toml", "--stateless"]).unwrap();
    let particles = figure(&printed, "peak particles");
    assert!(
        particles.abs_diff(4000) < 9 && figure(&printed, "peak CPU") / particles < 55,
        "{printed}"
    );
    run(home, &["preset", "snow", "-o", "a.toml", "--force"]).unwrap();
    assert!(
        run(home, &["preview", "a.toml", "--stateless"])
            .unwrap_err()
            .contains("cannot be stateless: forces")
    );
}
