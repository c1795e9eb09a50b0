//! The commands that a C game's build and its owner run.

use std::{fs, process::Command};
use tempfile::TempDir;

fn pfx(home: &TempDir, arguments: &str) -> Result<(), String> {
    let output = Command::new(env!("CARGO_BIN_EXE_pfx"))
        .current_dir(home)
        .env("DISPLAY", ":0")
        .env("PATH", home.path())
        .args(arguments.split(' '))
        .output()
        .unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

/// With `a.exe`, which makes a system call.
fn home() -> TempDir {
    let (home, mut exe) = (tempfile::tempdir().unwrap(), vec![0; 4096]);
    exe[..8].copy_from_slice(b"PS-X EXE");
    for (at, word) in [(0x10, 0x8001_0000u32), (0x18, 0x8001_0000), (0x1C, 2048), (2048, 0xC)] {
        exe[at..at + 4].copy_from_slice(&word.to_le_bytes());
    }
    fs::write(home.path().join("a.exe"), exe).unwrap();
    home
}

#[test]
fn names_stay_text_in_c_and_a_users_own_source_is_kept() {
    let home = home();
    let (write, read) = (
        |name, text| fs::write(home.path().join(name), text).unwrap(),
        |name| fs::read_to_string(home.path().join(name)).unwrap(),
    );
    write(
        "2d.toml",
        "version = 2\n[effect.'*/ \"é1']\nburst = 40\ntrail = 3\nlimit = 50\n[effect.default]\nrate = 100\n",
    );
    pfx(&home, "build 2d.toml --c a.c --dimensions 2").unwrap();
    assert!(
        read("a.c").contains(r#"{"\052\057 \042\303\2511", "default", NULL}"#)
            && read("a.c").contains("PFX_FEATURE(2, LineTrail)")
    );
    let header = read("a.h");
    assert!(
        header.contains("int32_t effect______1, effect_default;")
            && header.contains("((particles) < 50 ?"),
        "{header}"
    );
    let particles: usize = header
        .split("EFFECT_2D_PARTICLES ")
        .nth(1)
        .unwrap()
        .lines()
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert!((140..220).contains(&particles) && !home.path().join("2d.pfx").exists());

    write("mine.h", "int mine;");
    assert!(
        pfx(&home, "build 2d.toml --c mine.c").unwrap_err().contains("--force")
            && !home.path().join("mine.c").exists()
    );
    write("twins.toml", "version = 2\n[effect.'a+b']\n[effect.'a*b']\n");
    assert!(pfx(&home, "build twins.toml --c a.c").unwrap_err().contains("both be `a_b`"));
}

#[test]
fn what_needs_a_bios_says_so() {
    let home = home();
    assert!(
        pfx(&home, "run a.exe --frames 30").unwrap_err().contains("a system call at 0x80010000")
    );
    pfx(&home, "disc a.exe -o a.cue").unwrap();
    assert!(pfx(&home, "run a.cue").unwrap_err().contains("--bios"));
    assert!(pfx(&home, "run a.cue --bios a.exe").unwrap_err().contains("is no BIOS"));
}

#[test]
fn a_discs_directory_leads_to_its_files() {
    let home = home();
    fs::write(home.path().join("fire.pfx"), [7; 3000]).unwrap();
    pfx(&home, "disc a.exe fire.pfx -o a.cue").unwrap();
    let data = Vec::from_iter(
        fs::read(home.path().join("a.bin"))
            .unwrap()
            .chunks(2352)
            .flat_map(|it| it[24..][..2048].to_vec()),
    );
    let word = |at: usize| u32::from_le_bytes(data[at..][..4].try_into().unwrap()) as usize;
    let directory = 2048 * word(16 * 2048 + 158);
    let entry =
        directory + data[directory..].windows(10).position(|it| it == b"FIRE.PFX;1").unwrap() - 33;
    assert_eq!(data[2048 * word(entry + 2)..][..word(entry + 10)], [7; 3000]);
    assert!(pfx(&home, "disc a.exe fire.pfx fire.pfx -o a.cue").unwrap_err().contains("two files"));
}

#[cfg(unix)]
#[test]
fn duckstation_is_found_by_its_downloads_name_and_is_not_given_what_it_would_ignore() {
    use std::os::unix::fs::PermissionsExt;
    let home = home();
    let program = home.path().join("DuckStation-x64.AppImage");
    fs::write(&program, "#!/bin/sh\necho \"$@\" > told\n").unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    pfx(&home, "run a.exe --window").unwrap();
    assert!(fs::read_to_string(home.path().join("told")).unwrap().trim().ends_with("a.exe"));
    assert!(
        pfx(&home, "run a.exe --window=duckstation --pal")
            .unwrap_err()
            .contains("--window=mednafen")
    );
    assert!(
        pfx(&home, "run a.exe --window --duckstation nowhere")
            .unwrap_err()
            .contains("no DuckStation at nowhere")
    );
}
