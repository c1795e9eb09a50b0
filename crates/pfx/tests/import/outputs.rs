//! The command, and the files that it writes or leaves alone.

use crate::support::*;
use image::ImageFormat;
use std::fs;

#[test]
fn the_result_builds_and_its_changes_are_listed() {
    let folder = Folder::new();
    folder.write(
        "mes effets/Flamme É.PEX",
        Emitter::new("maxParticles=5000 sourcePosition.x=9").pex(),
    );
    let printed =
        pfx(&folder, &["import", "mes effets/Flamme É.PEX", "-o", "jeu/feu é.toml"]).unwrap();
    let listed = ["Changed:", "cut from 5000", "Not carried:", "sourcePosition"];
    assert_has(printed, &listed);
    assert_has(fs::read_to_string(folder.path("jeu/feu é.toml")).unwrap(), &listed);
    assert_has(pfx(&folder, &["build", "jeu/feu é.toml"]).unwrap(), &["effects: \"feu é\""]);
}

#[test]
fn a_budget_is_a_percentage_or_a_share() {
    let folder = Folder::new();
    folder.write("a.pex", Emitter::new("maxParticles=5000").pex());
    let with = |budget| pfx(&folder, &["import", "a.pex", "--budget", budget]);
    assert_eq!([with("10"), with("0.1")], [with("10%"), with("10%")]);
    assert_ne!(with("10%").unwrap(), with("20%").unwrap());
    for bad in ["0", "150", "1%", "NaN", "half"] {
        assert_has(with(bad).unwrap_err(), &["3% to 100%"]);
    }
}

#[test]
fn a_failure_leaves_both_outputs_as_they_were() {
    let folder = Folder::new();
    let outputs = ["a.toml", "a-texture.png"].map(|name| folder.write(name, "old"));
    folder.write("a.pex", Emitter::new("speed=fast").pex());
    assert_has(pfx(&folder, &["import", "a.pex"]).unwrap_err(), &["must be a number"]);
    assert_eq!(outputs.each_ref().map(|path| fs::read(path).unwrap()), [b"old"; 2]);

    folder.write("a.pex", Emitter::new("").pex());
    for (blocked, kept) in [(&outputs[0], &outputs[1]), (&outputs[1], &outputs[0])] {
        fs::remove_file(blocked).unwrap();
        fs::create_dir(blocked).unwrap();
        assert_has(pfx(&folder, &["import", "a.pex"]).unwrap_err(), &["cannot write"]);
        assert_eq!(fs::read(kept).unwrap(), b"old");
        fs::remove_dir(blocked).unwrap();
        fs::write(blocked, "old").unwrap();
    }
}

#[test]
fn a_texture_is_taken_back_if_the_effect_file_cannot_be_written() {
    let folder = Folder::new();
    folder.write("a.pex", Emitter::new("").pex());
    let too_long = format!("a.{}", "x".repeat(300));
    assert_has(pfx(&folder, &["import", "a.pex", "-o", &too_long]).unwrap_err(), &["cannot write"]);
    assert!(!folder.path("a-texture.png").exists());
    let texture = folder.write("a-texture.png", "old");
    let forced = pfx(&folder, &["import", "a.pex", "-o", &too_long, "--force"]);
    assert_has(forced.unwrap_err(), &["cannot write"]);
    assert_eq!(fs::read(texture).unwrap(), b"old");
}

#[test]
fn an_edited_output_is_replaced_only_by_force() {
    let folder = Folder::new();
    let import = |settings, picture, more: &[&str]| {
        folder.write("a.pex", Emitter::new(settings).embedding(&picture).pex());
        pfx(&folder, &[&["import", "a.pex"], more].concat())
    };
    let both = || ["a.toml", "a-texture.png"].map(|name| fs::read(folder.path(name)).unwrap());
    let text = || String::from_utf8(both()[0].clone()).unwrap();
    import("speed=1", spot(), &[]).unwrap();
    folder.write("a.toml", text().replace('\n', "\r\n"));
    import("speed=2", bar(), &[]).unwrap();
    // An earlier release wrote no checksums.
    folder.write("a.toml", text().split_once('\n').unwrap().1);
    import("speed=2", bar(), &[]).unwrap();

    for (name, edited) in [
        ("a.toml", text().replace("rate = 40", "rate = 41").into_bytes()),
        ("a.toml", (text() + "# mine\n").into_bytes()),
        ("a.toml", b"version = 1".into()),
        ("a-texture.png", encode(&spot(), ImageFormat::Png)),
    ] {
        folder.write(name, edited);
        let before = both();
        assert_has(import("speed=2", bar(), &[]).unwrap_err(), &[name, "--force"]);
        assert_eq!(both(), before);
        import("speed=2", bar(), &["--force"]).unwrap();
        assert_ne!(both(), before);
    }
}

#[test]
fn no_input_is_overwritten() {
    let folder = Folder::new();
    let (source, png) =
        (Emitter::new("").naming("a-texture.png").pex(), encode(&bar(), ImageFormat::Png));
    let inputs = [folder.write("a.pex", &source), folder.write("a-texture.png", &png)];
    for out in ["a.toml", "./a.pex", "a-texture.png"] {
        assert_has(pfx(&folder, &["import", "a.pex", "-o", out]).unwrap_err(), &["is an input"]);
    }
    assert_eq!(inputs.map(|path| fs::read(path).unwrap()), [source.into_bytes(), png]);
}

#[test]
#[cfg(unix)]
fn names_stay_text() {
    let folder = Folder::new();
    let name = "x\"]\n[effect.y]\nrate = 1 # \u{1B}[2J\\";
    let emitter = Emitter::new("").naming("&#27;[2J&#10;gone.png").set("\u{1B}odd", "1");
    let source = folder.write(&format!("{name}.pex"), emitter.pex());
    let out = folder.path(&format!("{name}.toml"));
    let imported = pfx::import::import(&source, &out, &unscaled()).unwrap();
    imported.save().unwrap();
    let shown = format!("{imported}{:?}{}", imported.warnings, imported.toml);
    assert!(imported.warnings.len() == 2 && !shown.contains('\u{1B}'), "{shown:?}");
    pfx_build::compile(out).unwrap().with_effects(|effects| {
        assert_eq!((effects.as_slice().len(), effects.first().name), (1, name));
    });
}
