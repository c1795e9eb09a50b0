use crate::support::{assert_golden, program, root, run};
use pfx::run::Options;
use std::process::Command;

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
    assert!(symbols.len() > 35 && symbols.iter().all(|line| line.contains(" T pfx_")), "{listing}");
}

#[test]
fn a_game_that_uses_only_the_pool_links_only_the_pool() {
    let has_system =
        |name| program(name).functions().iter().any(|function| function.name.contains("system"));
    assert_eq!([has_system("tests/c_pool_only"), has_system("c_game")], [false, true]);
}
