//! What a C user does: unpack the kit somewhere else, and build a game with no cargo on the path.

use crate::{
    setup::{self, Package},
    shell::root,
};
use anyhow::{Context, Result, ensure};
use std::{env, fs, path::Path, process::Command};

pub fn run() -> Result<()> {
    setup::install(&[Package::Core, Package::Cmake, Package::Make])?;
    let (archive, home) = (super::kit("dev")?, tempfile::tempdir()?);
    tar::Archive::new(flate2::read::GzDecoder::new(fs::File::open(archive)?)).unpack(&home)?;
    let game = home.path().join("pfx-kit/examples/bare");
    let (effects, golden) = (
        game.join("courtyard.toml"),
        image::open(root().join("tests/golden/c_courtyard.png"))?.to_rgb8(),
    );
    let text = fs::read_to_string(&effects)?;

    user(&game, "cmake -B build -Dpfx_DIR=../..")?;
    for (build, elf) in [("cmake --build build", "build/game.elf"), ("make", "game.elf")] {
        let picture = || {
            user(&game, build)?;
            user(&game, &format!("../../pfx run {elf} --frames 400 -o shot.png"))?;
            anyhow::Ok(image::open(game.join("shot.png"))?.to_rgb8())
        };
        fs::write(&effects, &text)?;
        ensure!(picture()? == golden, "`{build}` gives another picture than the golden one");

        // First the file changes, and then only its image.
        fs::write(&effects, text.replace("\"puff\"", "\"my puff.png\""))?;
        let with = |color: [u8; 3]| {
            image::RgbImage::from_pixel(8, 8, color.into()).save(game.join("my puff.png"))?;
            anyhow::Ok(
                picture()?.pixels().map(|it| i64::from(it[0]) - i64::from(it[2])).sum::<i64>(),
            )
        };
        ensure!(
            with([255, 0, 0])? > 100_000 && with([0, 0, 255])? < 0,
            "`{build}` does not follow a change to a file or its image"
        );
    }
    Ok(())
}

/// Runs a command, which must not warn.
fn user(directory: &Path, line: &str) -> Result<()> {
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(env::split_paths(&path).filter(|it| !it.join("cargo").exists()))?;
    let output = Command::new("sh")
        .args(["-c", line])
        .current_dir(directory)
        .env("PATH", path)
        .output()
        .context("cannot start sh")?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success() && !said.to_lowercase().contains("warning"),
        "`{line}` ended with {}:\n{said}",
        output.status
    );
    Ok(())
}
