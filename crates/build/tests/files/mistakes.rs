//! Each mistake gets its file, its line and its cause.

use pfx_build::{compile, compile_text};
use psx_particles::LcgRng;

#[track_caller]
fn refused(text: &str, line: usize, says: &str) {
    let shown = compile_text(text, "fx/a.toml").unwrap_err().to_string();
    assert!(shown.starts_with(&format!("fx/a.toml:{line}:")) && shown.contains(says), "{shown}");
}

#[test]
fn a_mistake_in_an_effect_is_placed_and_explained() {
    for (mistake, says) in [
        ("gravty = [0, 1]", "unknown key `gravty`. Did you mean `gravity`?"),
        ("colour = \"#ffffff\"", "Did you mean `color`?"),
        ("life = 1", "Did you mean `lifetime`?"),
        ("texture = \"a.png\"", "Did you mean `sprite`?"),
        ("Velocity = 1", "Did you mean `speed`?"),
        ("speed = { min = 1, max = 2 }", "one value, or a list of two"),
        ("Rate = 2", "`rate` is given twice"),
        ("drag\u{a0}= 2", "U+00A0"),
        ("blend = \u{201c}add\u{201d}", "U+201C"),
        ("rate = 2", "this is not TOML: duplicate key"),
        ("color = #ffffff", "this is not TOML"),
        ("color = \"#ffffff80\"", "\"#rrggbb\""),
        ("blend = \"additive\"", "Did you mean `add`?"),
        ("drag = 13", "`drag` must be 0 to 12"),
        ("drag = \"1\"", "`drag` must be a number"),
        ("drag = nan", "between -32,768 and 32,768"),
        ("lifetime = [2, 1]", "above 0 and at most 30, least first"),
        ("lifetime = [1, 2, 3]", "one value, or a list of two"),
        ("burst = 1.5", "a whole number from 0 to 65535"),
        ("burst = 99999999999999999999999", "a whole number from 0 to 65535"),
        ("gravity = 9", "[x, y] or [x, y, z]"),
        ("looping = true", "`duration` must be given"),
        ("spread = 200", "0 to 180"),
        ("region = \"disc\"", "write { disc = ... }"),
        ("region = { disk = 1 }", "Did you mean `disc`?"),
        ("region = { disc = 1, ring = 2 }", "must be one of \"point\", \"mesh\", { points = ... }"),
        ("response = { bounce = 2 }", "`bounce` must be 0 to 1"),
        ("look = \"quad\"", "needs a `sprite`"),
        ("look = { streak = 2 }", "`streak` must be 0 to 1"),
        ("frames = { random = 2 }", "`frames` must be left out"),
        ("sprite = \"glwo\"", "Did you mean `glow`?"),
        ("sprite = \"none.png\"", "none.png: cannot read it"),
        ("sprite = \"/.\"", "not an ordinary file"),
        ("sprite = { corner = [250, 0], size = 9 }", "within 256 by 256"),
        ("forces = [{ vortex = { strength = 1 } }]", "`vortex` needs `radius`"),
        ("forces = [{ dipole = { strength = 1, radiu = 2 } }]", "Did you mean `radius`?"),
        (
            "sub_emitters = [{ on = \"hit\", effect = \"spark\", count = 1 }]",
            "Did you mean `sparks`?",
        ),
        ("sub_emitters = [{ on = \"hit\", effect = \"sparks\", count = 1 }]", "set itself off"),
        ("[effect.SPARKS]", "in another letter case"),
        ("[textur]", "Did you mean `texture`?"),
    ] {
        refused(&format!("version = 1\n[effect.sparks]\nrate = 1\n{mistake}\n"), 4, says);
    }
}

#[test]
fn a_slip_is_named_for_what_it_is() {
    for (slip, says) in [
        ("lifetime = 0,5", "decimal point, not a comma. Did you mean `lifetime = 0.5`?"),
        ("region = { disc = 2,5 }", "`region = { disc = 2.5 }`"),
        ("size = [0,5, 1,5]", "decimal point, not a comma"),
        ("lifetime = .5", "`lifetime = 0.5`"),
        ("lifetime = 2.", "`lifetime = 2`"),
        ("lifetime = 2s", "no unit"),
        ("burst = 1 000", "`burst = 1000`"),
        ("speed = [20 60]", "a comma is missing. Did you mean `speed = [20, 60]`?"),
        ("gravity = [0 -9 1]", "`gravity = [0, -9, 1]`"),
        ("color = [\"#000000\" \"#ffffff\"]", "a comma is missing"),
        ("bursts = [{ time = 1 count = 2 }]", "a comma is missing"),
        ("speed = 20, 60", "`speed = [20, 60]`"),
        ("speed = 20..60", "`speed = [20, 60]`"),
        ("speed = (20, 60)", "`speed = [20, 60]`"),
        ("speed = [20; 60]", "`speed = [20, 60]`"),
        ("drag = 1;", "`drag = 1`"),
        ("drag = 1,", "`drag = 1`"),
        ("drag = 1 // slow", "begins with #"),
        ("```", "Markdown fence"),
        ("local = \"true\"", "In quotes it is text"),
        ("blend = \"\u{FF41}\u{FF44}\u{FF44}\"", "Did you mean `add`?"),
        ("drag: 1", "`drag = 1`"),
        ("drag 1", "`drag = 1`"),
        ("local = True", "`local = true`"),
        ("blend = add", "`blend = \"add\"`"),
        ("color = #ff8000", "`color = \"#ff8000\"`"),
        ("sprite = \"art\\smoke.png\"", "art/smoke.png"),
        ("loop = true", "Did you mean `looping`?"),
        ("wind = [40, 0]", "It is a force: write `forces = [{ wind = ... }]`"),
        ("turbulance = 1", "Did you mean `turbulence`? It is a force"),
        ("ring = 9", "`region = { ring = ... }`"),
        ("bounce = 1", "`response = { bounce = ... }`"),
        ("floor = 9", "under [preview]"),
        ("zebra = 1", "`zebra`. It may be: burst, "),
    ] {
        refused(&format!("version = 1\n[effect.a]\nrate = 1\n{slip}\nmass = 2\n"), 4, says);
    }
    refused("version = 1\n[effect.a]\n[preview]\nrate = 1", 4, "under [effect.NAME]");
    refused("version = 1\n[effect.a]\nforces = [\n{ wind = [1 2] },\n]", 4, "a comma is missing");
}

#[test]
fn a_mistake_in_a_list_is_on_its_own_line() {
    let forces = "forces = [\n{ drag = 1 },\n{ attractor = { strength = 1, radius = 0 } },\n]";
    refused(&format!("version = 1\n[effect.a]\n{forces}"), 5, "`force.radius` must be above 0");
}

#[test]
fn a_mistake_at_the_top_is_explained() {
    refused("", 1, "must begin with `version = 2`");
    refused("versoin = 1", 1, "Did you mean `version`?");
    refused("future = 1\nversion = 3", 2, "needs a newer pfx");
    refused("version = 1", 1, "no effect");
    refused("version = 1\nrate = 1", 2, "put it under [effect.NAME]");
    let compiled = compile(crate::in_repository("docs/campfire.pfx")).unwrap_err();
    assert!(compiled.message().contains("compiled already"));
    refused("version = 1\n[effect]\nrate = 1", 2, "[effect.NAME]");
    refused("version = 1\n[effect.a]\n[preview]\ndimensions = 4", 4, "from 2 to 3");
    let idle = compile_text("version = 1\n[effect.a]", "a.toml").unwrap();
    assert!(idle.warnings[0].headline().starts_with("a.toml:2:1: `a` emits nothing"));
}

#[test]
fn what_would_not_show_gets_a_warning() {
    let warnings = |more: &str| {
        let compiled =
            compile_text(&format!("version = 1\n[effect.a]\nrate = 1\n{more}"), "a.toml");
        compiled.unwrap().warnings.iter().map(|warning| warning.headline()).collect::<String>()
    };
    let glow = "sprite = \"glow\"\nsize = 9\nspin = 5\n[texture]\n";
    assert!(warnings("sprite = \"glow\"").contains("give `size = 16`"));
    let child = "sub_emitters = [{ on = \"hit\", effect = \"b\", count = 1 }]\n[effect.b]";
    assert_eq!(warnings(child), "");
    for (more, says) in [
        (&*format!("{child}\nrate = 5"), "a.toml:6:8: `rate` is ignored when `a` sets"),
        (&format!("{child}\nburst = 5"), "`burst` is ignored"),
        ("look = \"dot\"\nsize = 5", "`size` scales only"),
        ("trail_look = \"ribbon\"", "without a `trail`"),
        ("direction = [1, 0]", "without a `spread`"),
    ] {
        assert!(warnings(more).contains(says), "{more}");
    }
    assert!(warnings("spin = 90").starts_with("a.toml:4:8: `spin` turns only"));
    assert!(warnings(&format!("{glow}position = [0, 0]")).contains("draw their frames over"));
    assert_eq!(warnings(&format!("{glow}palette_position = [0, 480]")), "");
}

#[test]
fn an_image_without_its_ending_is_not_taken_for_a_presets_sprite() {
    let beside_it = crate::in_repository("docs/a.toml");
    let error =
        compile_text("version = 1\n[effect.a]\nsprite = \"record\"", beside_it).unwrap_err();
    assert!(error.message().contains("Did you mean `record.png`?"), "{error}");
}

#[test]
fn limits_of_size_and_nesting_are_refused() {
    let deep = format!("version = 1\nx = {}", "[".repeat(500_000));
    refused(&deep, 2, "this is not TOML");
    refused(&format!("version = 1\n{}x = 1", "a.".repeat(400_000)), 2, "this is not TOML");
    let many: String = (0..65).map(|index| format!("[effect.e{index}]\n")).collect();
    refused(&format!("version = 1\n{many}"), 66, "at most 64 effects");
    let link = |index| {
        let sub = format!("{{ on = \"hit\", effect = \"e{}\", count = 1 }}", index + 1);
        format!("[effect.e{index}]\nsub_emitters = [{sub}]\n")
    };
    let chain: String = (0..5).map(link).collect();
    refused(&format!("version = 1\n{chain}[effect.e5]"), 3, "nested at most 4 deep");

    let big = tempfile::NamedTempFile::new().unwrap();
    big.as_file().set_len(1 << 32).unwrap();
    assert!(compile(big.path()).unwrap_err().message().contains("limit of 1024 KiB"));
}

#[test]
fn a_terminal_gets_no_commands_from_a_file() {
    let shown = compile_text("version = 1\n\"\\u001b[2J\" = 1", "a.toml").unwrap_err().to_string();
    let raw = compile_text("version = 1 \u{1b}[2J \u{9b}2J", "a.toml").unwrap_err().to_string();
    assert!(!(shown + &raw).contains(['\u{1b}', '\u{9b}']));
}

#[test]
fn fuzzed_text_is_refused_at_a_line_or_loads() {
    let path = crate::in_repository(crate::formats::V1_TOML);
    let clean = std::fs::read_to_string(&path).unwrap();
    let words: Vec<_> = clean.split_inclusive([' ', '\n', ',', '[', ']']).collect();
    let odd = ["-32767.9 ", "1e99", "0", "é", "\"", "255", "{}", "-1", "0x10", "1979-05-27"];
    let (mut rng, mut loaded) = (LcgRng::new(5), 0);
    let mut below = |bound: usize| rng.below(bound as u32) as usize;
    for _ in 0..crate::rounds(3000) {
        let mut text = words.clone();
        let other = if below(2) == 0 { odd[below(odd.len())] } else { words[below(words.len())] };
        text[below(words.len())] = other;
        match compile_text(&text.concat(), &path) {
            Ok(compiled) => loaded += compiled.with_effects(|all| all.as_slice().len().min(1)),
            Err(error) => assert!(error.line().is_some(), "{error}"),
        }
    }
    assert!(loaded > 30);
}
