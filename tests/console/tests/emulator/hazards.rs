use crate::support::{program, root, run};
use object::{Object, ObjectSymbol};
use pfx::{
    Program,
    check::{Hazard, scan},
    run::{Options, Verdict},
    toolchain::Toolchain,
};

#[test]
fn check_catches_the_real_miscompile_when_the_workaround_is_off() {
    assert_eq!(run("tests/load_delay", &Options::until_exit(60)).verdict, Verdict::Exited(0));

    let spec = std::fs::read(root().join("targets/mipsel-sony-psx.json")).unwrap();
    let mut spec: serde_json::Value = serde_json::from_slice(&spec).unwrap();
    spec["llvm-args"]
        .as_array_mut()
        .unwrap()
        .retain(|flag| flag != "-disable-mips-df-backward-search");
    let directory = root().join("target/no-workaround");
    let (spec_path, spec) = (directory.join("unsafe-psx.json"), spec.to_string());
    pfx::output::write(&spec_path, spec.as_bytes()).unwrap();

    let mut cargo = Toolchain::find().unwrap().cargo("build", &root().join(".cargo/psx.toml"));
    cargo.args(["--release", "--bin", "load_delay", "--target"]).arg(spec_path);
    let build = cargo.arg("--target-dir").arg(&directory).output().unwrap();
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));

    let program = Program::open(&directory.join("unsafe-psx/release/load_delay.elf")).unwrap();
    let named = |&(address, hazard): &(u32, Hazard)| {
        matches!(hazard, Hazard::LoadDelay(_))
            && program.locate(address).contains("load_then_branch")
    };
    assert!(scan(&program).unwrap().iter().any(named));
    assert!(pfx::check::report(&program, false).is_err());
    let outcome = pfx::run::run(&program, &Options::until_exit(60), |_| {}).unwrap();
    assert_ne!(outcome.verdict, Verdict::Exited(0), "the hazard should give a wrong result");
}

/// A function that is renamed would otherwise leave its place in the cache, and only cost cycles.
#[test]
fn each_function_that_the_linker_script_places_exists() {
    let program = program("tests/bench_stack");
    let elf = object::File::parse(program.elf().unwrap()).unwrap();
    let names: Vec<_> = elf.symbols().map(|symbol| symbol.name().unwrap()).collect();
    let script = std::fs::read_to_string(root().join("targets/psx.ld")).unwrap();
    let patterns: Vec<_> = script.split("*(.text.").filter(|it| it.starts_with("*psx")).collect();
    assert!(patterns.len() > 20);
    for (pattern, _) in patterns.iter().filter_map(|it| it.split_once(')')) {
        let glob = glob::Pattern::new(pattern).unwrap();
        assert!(names.iter().any(|name| glob.matches(name)), "nothing is named {pattern}");
    }
}
