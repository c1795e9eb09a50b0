//! What `pfx new` writes and refuses. `cargo xtask outside` builds and runs the result.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

fn pfx(directory: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_pfx")).current_dir(directory).args(arguments).output().unwrap()
}

fn refusal(directory: &Path, arguments: &[&str]) -> String {
    let output = pfx(directory, arguments);
    assert_eq!(output.status.code(), Some(1), "{arguments:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn manifest(options: &[&str]) -> String {
    let home = tempfile::tempdir().unwrap();
    assert!(pfx(home.path(), &[&["new", "my-game"], options].concat()).status.success());
    fs::read_to_string(home.path().join("my-game/Cargo.toml")).unwrap()
}

#[test]
fn an_empty_directory_gets_the_target_files() {
    let home = tempfile::tempdir().unwrap();
    let game = home.path().join("game");
    fs::create_dir(&game).unwrap();
    assert!(pfx(&game, &["new", "."]).status.success());
    let read = |path| fs::read_to_string(game.join(path)).unwrap();
    assert!(read("Cargo.toml").contains("name = \"game\""));
    assert!(read("targets/psx.ld").contains("ENTRY(_start)"));
    assert!(read("targets/mipsel-sony-psx.json").contains("-disable-mips-df-backward-search"));
}

#[test]
fn the_source_is_its_own_unless_another_is_given() {
    assert!(manifest(&[]).contains("psx-particles = { path = "));
    let git = manifest(&["--git", "file:///a\"b", "--rev", "abc"]);
    assert!(git.contains(r#"psx-particles = { git = "file:///a\"b", rev = "abc" }"#), "{git}");

    let packages = tempfile::tempdir().unwrap();
    for name in ["psx-particles", "pfx-runtime", "pfx-build"] {
        let package = packages.path().join(format!("{name}-{}", env!("CARGO_PKG_VERSION")));
        pfx::output::write(&package.join("Cargo.toml"), b"").unwrap();
    }
    assert!(manifest(&["--path", packages.path().to_str().unwrap()]).contains("[patch.crates-io]"));
}

#[test]
fn a_bad_name_or_source_writes_nothing() {
    let home = tempfile::tempdir().unwrap();
    for name in ["3d", "my game", "a.b", "jeu-é", "fn", "build", "core", "psx-particles"] {
        assert!(refusal(home.path(), &["new", name]).contains("cannot be a game's name"));
    }
    assert!(refusal(home.path(), &["new", "game", "--path", "."]).contains("not a checkout"));
    assert!(refusal(home.path(), &["new", "game", "--git", "here"]).contains("not a URL"));
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn what_exists_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("game/notes");
    pfx::output::write(&file, b"mine").unwrap();
    assert!(refusal(home.path(), &["new", "game"]).contains("is not empty"));
    assert!(refusal(home.path(), &["new", "game/notes"]).contains("cannot make a game"));
    assert_eq!(fs::read_dir(home.path().join("game")).unwrap().count(), 1);
    assert_eq!(fs::read(file).unwrap(), b"mine");
}

#[test]
fn play_says_what_a_directory_lacks() {
    let home = tempfile::tempdir().unwrap();
    assert!(refusal(home.path(), &["play"]).contains("no Cargo.toml"));
    fs::write(home.path().join("Cargo.toml"), "").unwrap();
    assert!(refusal(home.path(), &["play"]).contains("pfx new NAME"));
}
