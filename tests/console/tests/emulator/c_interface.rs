use crate::support::{assert_golden, program, root, run};
use pfx::{
    Program,
    run::{Options, Verdict},
};
use std::{fs, process::Command};

#[test]
fn the_c_example_draws_what_the_same_scene_does_from_rust() {
    let from_c = run("c_game", &Options::frames(400)).success().unwrap().picture;
    assert_golden("c_game", &from_c);
    assert!(
        from_c == run("tests/c_game_twin", &Options::until_exit(400)).success().unwrap().picture
    );
}

#[test]
fn the_library_exports_only_its_own_names_and_needs_none() {
    let listing = Command::new("mipsel-linux-gnu-nm")
        .arg("--extern-only")
        .arg(root().join("target/dist/libpfx.a"))
        .output()
        .unwrap();
    let listing = String::from_utf8(listing.stdout).unwrap();
    let symbols: Vec<_> = listing.lines().filter(|line| line.contains(' ')).collect();
    let name = |line: &&str| line.rsplit(' ').next().unwrap().to_owned();
    let (needed, given): (Vec<&str>, Vec<_>) =
        symbols.into_iter().partition(|line| line.starts_with(' '));
    let given = Vec::from_iter(given.iter().map(name));
    assert!(given.len() > 90 && given.iter().all(|it| it.starts_with("pfx_")), "{listing}");
    assert!(needed.iter().all(|line| given.contains(&name(line))), "{listing}");
}

#[test]
fn a_game_that_uses_only_the_pool_links_only_the_pool() {
    let has_system =
        |name| program(name).functions().iter().any(|function| function.name.contains("system"));
    assert_eq!([has_system("tests/c_pool_only"), has_system("c_game")], [false, true]);
}

#[test]
fn a_game_links_only_the_dimensions_that_it_starts_and_each_call_finds_its_own() {
    let has = |name| {
        ["pfx_2d_", "pfx_3d_"]
            .map(|own| program(name).functions().iter().any(|it| it.name.starts_with(own)))
    };
    assert_eq!(
        ["tests/c_flat_only", "c_game", "tests/c_both"].map(has),
        [[true, false], [false, true], [true; 2]]
    );
    for name in ["tests/c_flat_only", "tests/c_both"] {
        assert_eq!(run(name, &Options::until_exit(60)).verdict, Verdict::Exited(0), "{name}");
    }
}

#[test]
fn the_kits_courtyard_draws_its_picture() {
    let gcc =
        gcc(&fs::read_to_string(root().join("kit/examples/bare/main.c")).unwrap(), |header| header);
    assert_golden(
        "c_courtyard",
        &pfx::run::run(&gcc.unwrap(), &Options::frames(400), |_| {}).unwrap().picture,
    );
}

/// Builds a game from `source`, with a changed copy of the header.
fn gcc(source: &str, change: fn(String) -> String) -> Result<Program, String> {
    let home = tempfile::tempdir().unwrap();
    fs::write(
        home.path().join("pfx.h"),
        change(fs::read_to_string(root().join("target/dist/pfx.h")).unwrap()),
    )
    .unwrap();
    fs::write(home.path().join("main.c"), source).unwrap();
    let mut gcc = Command::new("mipsel-linux-gnu-gcc");
    gcc.current_dir(root()).args("-march=r3000 -mabi=32 -mfp32 -mno-abicalls -fno-pic -G0 -ffreestanding -Os -static -nostdlib -Ttargets/psx.ld".split(' '));
    gcc.args("-Wl,--build-id=none,--gc-sections,--fatal-warnings -Iexamples/c -Ikit/examples/bare -Itarget/console/dist examples/c/start.c".split(' '));
    gcc.arg("-I").arg(home.path()).arg(home.path().join("main.c")).args([
        "target/console/dist/courtyard_effects.c",
        "target/dist/libpfx.a",
        "-o",
    ]);
    let output = gcc.arg(home.path().join("game.elf")).output().unwrap();
    Program::open(&home.path().join("game.elf"))
        .map_err(|_| String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_float_at_run_time_and_another_releases_header_do_not_build() {
    let game = |body: &str| {
        format!(
            "#include <pfx.h>\nvolatile int n;\nPFX_SYSTEM(it, 3, 9, 1, 1, 0, 0);\nint main(void) {{ return {body}; }}"
        )
    };
    assert!(gcc(&game("PFX_START(it, 60) + PFX_FIXED(1.5) + PFX_INT(n)"), |header| header).is_ok());
    assert!(gcc(&game("PFX_FIXED(n)"), |header| header).unwrap_err().contains("use PFX_INT"));
    let other =
        |header: String| header.replace("#define PFX_INTERFACE \"", "#define PFX_INTERFACE \"old");
    assert!(
        gcc(&game("PFX_START(it, 60)"), other).unwrap_err().contains("init_bare_for_header_old")
    );
}

#[test]
fn the_self_test_finds_only_the_hash_that_is_made_wrong() {
    let mut exe = fs::read(root().join("target/psx/selftest.exe")).unwrap();
    let verdict = |exe: &[u8]| {
        pfx::run::run(&Program::parse(exe.to_vec()).unwrap(), &Options::until_exit(20_000), |_| {})
            .unwrap()
            .verdict
    };
    let start = exe.windows(16).position(|it| it == twins::selftest::MARKER).unwrap();
    exe[start + 16] ^= 1;
    // Its code is the number of hashes that are wrong.
    assert_eq!(verdict(&exe), Verdict::Exited(1));
}

#[test]
fn each_snippet_of_the_c_manual_is_from_an_example() {
    let read = |path: &str| fs::read_to_string(root().join(path)).unwrap();
    let sources = [
        "kit/examples/psn00b/main.c",
        "kit/examples/psn00b/CMakeLists.txt",
        "kit/examples/psyqo/main.cpp",
        "kit/examples/psyqo/Makefile",
        "examples/c/main.c",
    ]
    .map(read)
    .concat();
    let manual = read("docs/c.md") + &read("kit/README.md");
    let lines = Vec::from_iter(
        manual
            .split("```")
            .skip(1)
            .step_by(2)
            .filter(|it| !it.starts_with("sh"))
            .flat_map(|it| it.lines().skip(1)),
    );
    assert!(lines.len() > 20);
    for line in lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()) {
        assert!(sources.lines().any(|own| own.trim().starts_with(line)), "{line}");
    }
}
