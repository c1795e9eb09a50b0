//! What a user outside this repository does: install `pfx`, make a game, test it and run it, and
//! preview an effect.

use crate::shell::{Run, root};
use anyhow::{Context, Result, ensure};
use pfx::toolchain::{Toolchain, cargo};
use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

const PUBLISHED: [&str; 4] = ["psx-particles", "pfx-build", "pfx-runtime", "pfx-tool"];
const RED: usize = 0;
const BLUE: usize = 2;

/// The arguments that select those crates.
fn published() -> impl Iterator<Item = &'static str> {
    PUBLISHED.into_iter().flat_map(|name| ["--package", name])
}

/// Kept between runs, so that other people's crates are built once.
fn cache(name: &str) -> PathBuf {
    root().join("target/outside").join(name)
}

/// With `pfx` from a git URL, whose one commit is the working tree's tracked files.
pub fn from_git() -> Result<()> {
    // Always the same URL, or each run would leave another clone in cargo's home.
    let repository = cache("repository");
    if repository.exists() {
        fs::remove_dir_all(&repository)?;
    }
    fs::create_dir_all(&repository)?;
    let git = || {
        let mut git = Command::new("git");
        git.env_remove("GIT_INDEX_FILE").arg("--git-dir").arg(repository.join(".git"));
        git.args(["--work-tree=.", "-c", "user.name=xtask", "-c", "user.email=xtask@localhost"]);
        git
    };
    Command::new("git").env_remove("GIT_DIR").args(["init", "--quiet"]).arg(&repository).run()?;
    let tracked = Command::new("git").args(["ls-files", "-z"]).read()?;
    git()
        .args(["update-index", "--add", "--remove", "--"])
        .args(tracked.split_terminator('\0'))
        .run()?;
    git()
        .args(["commit", "--quiet", "--no-verify", "--no-gpg-sign", "--message=Snapshot"])
        .run()?;
    let revision = git().args(["rev-parse", "HEAD"]).read()?;

    let path = repository.to_string_lossy().replace('\\', "/");
    let url = format!("file:///{}", path.trim_start_matches('/'));
    let expected = format!("/repository\", rev = \"{}\"", revision.trim());
    try_as_user(&["--git", &url, "pfx-tool"], &expected)
}

/// With `pfx` from the output of `cargo package`, unpacked.
pub fn from_packages() -> Result<()> {
    let mut package = cargo();
    // What follows is the verification: it compiles each of them from the archives alone.
    package.args(["package", "--quiet", "--allow-dirty", "--no-verify", "--target-dir"]);
    package.arg(cache("")).args(published()).run()?;

    let id = cargo().args(["pkgid", "pfx-tool"]).read()?;
    let version = id.trim().rsplit('@').next().context("a package has a version")?;
    let unpacked = tempfile::tempdir()?;
    for name in PUBLISHED.map(|name| format!("{name}-{version}")) {
        let archive = cache("package").join(format!("{name}.crate"));
        Command::new("tar").arg("-xzf").arg(archive).arg("-C").arg(unpacked.path()).run()?;
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            let packed = fs::read(unpacked.path().join(&name).join(licence)).ok();
            ensure!(packed == Some(fs::read(root().join(licence))?), "{name} lacks {licence}");
        }
    }
    let tool = unpacked.path().join(format!("pfx-tool-{version}"));
    // A packaged crate asks the registry for the others.
    let patches = ["psx-particles", "pfx-build"].map(|name| {
        let path = unpacked.path().join(format!("{name}-{version}"));
        format!("--config=patch.crates-io.{name}.path='{}'", path.display())
    });
    let source = ["--path", &tool.to_string_lossy(), &patches[0], &patches[1]];
    try_as_user(&source, &format!("psx-particles-{version}\""))
}

/// Installs `pfx` from `source`, and tries a new game, whose manifest must contain `dependency`.
fn try_as_user(source: &[&str], dependency: &str) -> Result<()> {
    Toolchain::install()?;
    let home = tempfile::tempdir()?;
    let (home, game) = (home.path(), &home.path().join("my-game"));
    // Cargo would take the last run's build for this one's, whatever the commit or the archive.
    let mut clean = cargo();
    clean.args(["clean", "--quiet", "--target-dir"]).arg(cache("tool"));
    clean.args(published()).run()?;
    let mut install = cargo();
    install.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
    install.args(["install", "--quiet", "--debug", "--locked", "--root"]).arg(home);
    install.arg("--target-dir").arg(cache("tool")).args(source).run()?;

    Command::new(home.join("bin/pfx")).arg("new").arg(game).read()?;
    let manifest = fs::read_to_string(game.join("Cargo.toml"))?;
    ensure!(manifest.contains(dependency), "the game has the wrong source:\n{manifest}");

    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([home.join("bin")].into_iter().chain(env::split_paths(&path)))?;
    let in_game = |subcommand: &str| {
        let mut cargo = cargo();
        cargo.current_dir(game).args([subcommand, "--quiet"]).env_remove("PFX");
        cargo.env("PATH", &path).env("CARGO_TARGET_DIR", cache("game"));
        cargo
    };

    let tests = printed(&mut in_game("test"))?;
    ensure!(tests.contains("ok. 2 passed"), "the game's tests did not run:\n{tests}");

    let options = ["--", "--frames", "60", "--pad", "45:cross", "-o", "shot.png"];
    let log = printed(in_game("run").args(options))?;
    ensure!(log.contains("the effects are playing"), "the game's log is missing:\n{log}");
    // The text is white, so only water is blue and only sparks are orange.
    shows(&game.join("shot.png"), "water", BLUE, RED)?;
    shows(&game.join("shot.png"), "sparks", RED, BLUE)?;

    let lost = in_game("run").env("PFX", home.join("nowhere")).output()?;
    let advice = String::from_utf8_lossy(&lost.stderr);
    ensure!(!lost.status.success() && advice.contains("cargo install"), "with no pfx: {advice}");
    previews(home)
}

/// The player is built from the source that `pfx` came from, in a cache that is empty.
fn previews(home: &Path) -> Result<()> {
    let pfx = || {
        let mut pfx = Command::new(home.join("bin/pfx"));
        pfx.current_dir(home).env("XDG_CACHE_HOME", home.join("cache"));
        pfx
    };
    printed(pfx().args(["preset", "flame", "-o", "flame.toml"]))?;
    let report = printed(pfx().args(["preview", "flame.toml", "-o", "flame.png"]))?;
    ensure!(report.contains("peak CPU"), "the preview has no figures:\n{report}");
    shows(&home.join("flame.png"), "fire", RED, BLUE)
}

fn printed(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    let text = String::from_utf8(output.stdout)?;
    ensure!(output.status.success(), "{command:?} ended with {}\n{text}", output.status);
    Ok(text)
}

/// Checks that a part of the picture is bright in the channel `more`, and dim in `less`.
fn shows(picture: &Path, what: &str, more: usize, less: usize) -> Result<()> {
    let picture = image::open(picture)?.to_rgb8();
    let pixels = picture.pixels().filter(|pixel| pixel[more] > 200 && pixel[less] < 120).count();
    ensure!((100..2000).contains(&pixels), "the picture has {pixels} pixels of {what}");
    Ok(())
}
