//! What commands write, and what they leave alone.

use image::{Rgb, RgbImage};
use pfx::run::Capture;
use std::{
    fs,
    path::Path,
    process::{Command, Output},
};
use tempfile::TempDir;

const EFFECT: &str = "version = 1\n[effect.a]\nrate = 9\nspin = 1\n";

fn home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("a.toml"), EFFECT).unwrap();
    home
}

fn command(home: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pfx"));
    command.current_dir(home).args(arguments.split(' '));
    command
}

fn pfx(home: &TempDir, arguments: &str) -> Output {
    command(home, arguments).output().unwrap()
}

#[test]
fn a_file_of_another_kind_is_replaced_only_by_force() {
    let home = home();
    let work = home.path().join("b.toml");
    for arguments in ["build a.toml -o b.toml", "rom -o b.toml", "preset snow -o b.toml"] {
        fs::write(&work, EFFECT).unwrap();
        let refused = pfx(&home, arguments);
        assert!(String::from_utf8_lossy(&refused.stderr).contains("--force"), "{refused:?}");
        assert_eq!(fs::read_to_string(&work).unwrap(), EFFECT);
        assert!(pfx(&home, &format!("{arguments} --force")).status.success());
        assert!(pfx(&home, arguments).status.success(), "its own output is no work");
    }
}

#[test]
fn a_capture_replaces_a_capture_but_not_a_drawing() {
    let home = home();
    for name in ["a.png", "a.gif"] {
        let path = home.path().join(name);
        let save = |side, force| Capture::new(&path, 2, force)?.finish(&RgbImage::new(side, side));
        save(16, false).and_then(|()| save(16, false)).unwrap();
        let drawing = fs::read(&path).unwrap();
        assert!(save(240, false).unwrap_err().to_string().contains("--force"));
        assert_eq!(fs::read(&path).unwrap(), drawing);
        save(240, true).unwrap();
    }
}

#[test]
#[cfg(unix)]
fn links_permissions_and_pipes_stay_what_they_are() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = home();
    let at = |name: &str| home.path().join(name);
    fs::create_dir(at("game")).unwrap();
    symlink("../disc/a.pfx", at("game/link.pfx")).unwrap();
    symlink("game/link.pfx", at("a.pfx")).unwrap();
    assert!(pfx(&home, "build a.toml").status.success(), "a link to nothing is followed");
    let mode = |mode| fs::set_permissions(at("disc/a.pfx"), PermissionsExt::from_mode(mode));
    fs::write(at("disc/a.pfx"), "old").and_then(|()| mode(0o640)).unwrap();
    assert!(pfx(&home, "build a.toml").status.success());
    assert!(at("a.pfx").is_symlink() && at("game/link.pfx").is_symlink());
    assert!(fs::read(at("disc/a.pfx")).unwrap().starts_with(b"PFX"));
    assert_eq!(fs::metadata(at("disc/a.pfx")).unwrap().permissions().mode() & 0o777, 0o640);
    mode(0o440).unwrap();
    assert!(String::from_utf8_lossy(&pfx(&home, "build a.toml").stderr).contains("read-only"));

    fs::write(at("b.toml"), EFFECT).unwrap();
    for (link, target) in [("b.pfx", "b.toml"), ("b.png", "b.toml"), ("c.pfx", "c.pfx")] {
        symlink(target, at(link)).unwrap();
        let verb = if link == "b.png" { "preview" } else { "build" };
        assert_eq!(pfx(&home, &format!("{verb} a.toml -o {link}")).status.code(), Some(1));
        assert!(at(link).is_symlink() && fs::read_to_string(at("b.toml")).unwrap() == EFFECT);
    }

    assert!(Command::new("mkfifo").arg(at("pipe")).status().unwrap().success());
    let pipe = at("pipe");
    let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
    assert!(pfx(&home, "build a.toml -o pipe").status.success() && !at("pipe").is_file());
    assert!(reader.join().unwrap().starts_with(b"PFX"));
}

#[test]
fn a_closed_pipe_changes_neither_the_work_nor_the_exit_code() {
    let home = home();
    for (arguments, code) in
        [("preset snow", 0), ("build a.toml", 0), ("build none.toml", 1), ("--help", 0)]
    {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = command(&home, arguments);
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(code), "{arguments}");
    }
    assert!(home.path().join("a.pfx").is_file());
}

/// What a viewer shows after each frame.
fn play(path: &Path) -> Vec<RgbImage> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut gif = options.read_info(fs::File::open(path).unwrap()).unwrap();
    let mut shown = RgbImage::from_pixel(gif.width().into(), gif.height().into(), Rgb([1, 2, 3]));
    let next = || {
        let pixels = gif.read_next_frame().unwrap()?.buffer.as_chunks().0;
        for (old, &[r, g, b, _]) in shown.pixels_mut().zip(pixels).filter(|(_, new)| new[3] != 0) {
            *old = Rgb([r, g, b]);
        }
        Some(shown.clone())
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn each_frame_of_a_gif_is_its_picture() {
    // A square of `side` squared colors, that moves over a background with one dim dot.
    let picture = |(frame, side): (u32, u32), background| {
        RgbImage::from_fn(96, 48, |x, y| match (x.wrapping_sub(5 * frame), y) {
            (x, y) if x < side && y < side => {
                Rgb([x, y, (x + y + frame) / 3].map(|it| 8 * it as u8))
            }
            _ if (x, y) == (frame, 40) => Rgb([8, 0, 0]),
            _ => Rgb(background),
        })
    };
    let sides = [32, 32, 15, 32, 0, 0, 16, 4];
    for background in [[0; 3], [144, 160, 176]] {
        let pictures: Vec<_> = (0..).zip(sides).map(|it| picture(it, background)).collect();
        let home = home();
        let path = home.path().join("a.gif");
        let mut capture = Capture::new(&path, 1, false).unwrap();
        pictures.iter().for_each(|picture| capture.add(|| picture.clone()));
        capture.finish(&pictures[7]).unwrap();
        let frames = play(&path);
        assert_eq!(frames.len(), sides.len());
        for ((shown, wanted), side) in frames.iter().zip(&pictures).zip(sides) {
            for (shown, wanted) in shown.pixels().zip(wanted.pixels()) {
                let error = (0..3).map(|at| shown[at].abs_diff(wanted[at])).max().unwrap();
                let is_exact = side < 16 || wanted.0 == background;
                assert!(error <= if is_exact { 0 } else { 16 }, "{shown:?} for {wanted:?}");
            }
        }
    }
}
