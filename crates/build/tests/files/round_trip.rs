//! A loaded effect equals the same one from the builder.

use pfx_build::{Document, compile, compile_text};
use psx_particles::*;
use twins::soak::Values;

#[test]
fn each_presets_file_is_current_and_loads_as_the_preset() {
    for &preset in presets::ALL {
        let path = crate::in_repository(&format!("presets/{}.toml", preset.name.replace(' ', "_")));
        let text = std::fs::read_to_string(&path).unwrap().replace('\r', "");
        assert_eq!(text, Document::new(preset).to_toml().unwrap(), "run `cargo xtask presets`");
        let compiled = compile(&path).unwrap();
        compiled.with_effects(|effects| assert_eq!(effects.first(), preset));
        assert_eq!(compiled.warnings, []);
        assert!(compiled.bytes.len() < 1500);
        assert_eq!(
            compiled.file().tim_bytes(),
            text.contains("sprite =").then_some(presets::SHEET)
        );
    }
}

#[test]
fn random_effects_survive_text_and_binary_unless_they_hold_code() {
    let (mut rng, mut survivors) = (LcgRng::new(3), 0);
    for _ in 0..crate::rounds(1000) {
        let mut values = Values::new(&mut rng);
        let forces = [values.force(), values.force()];
        let child = values.effect(&forces[..1]).name("child");
        let subs = [SubEmitter::new(Trigger::Hit, &child, 2).cap(values.pick([8, 3]))];
        let (parts, geometry) =
            ([Part::new(&child).delay(values.number(fx!(0), fx!(3600)))], values.geometry());
        let effect = values
            .effect(&forces[1..])
            .sub_emitters(&subs)
            .parts(&parts[..values.below(2) as usize]);
        let effect = values.adorn(effect, &geometry);
        let written = Document::new(&effect).to_toml();
        assert_eq!(written.is_err(), format!("{effect:?}").contains("Hook"));
        if let Ok(text) = written {
            let compiled = compile_text(&text, "a.toml").unwrap();
            compiled.with_effects(|effects| {
                assert_eq!(effects.as_slice(), [&effect, &child], "{text}")
            });
            survivors += 1;
        }
    }
    assert!(survivors > 400);
}

#[test]
fn names_and_comments_stay_text() {
    let name = "a\"]\n[effect.b]\nrate = 9 # \\ ' \u{1b}[31m é";
    let effect = Effect::new(name).burst(1);
    let mut document = Document::new(&effect);
    document.comments.push(name.into());
    let text = document.to_toml().unwrap();
    assert!(!text.contains('\u{1b}'));
    compile_text(&text, "a.toml")
        .unwrap()
        .with_effects(|all| assert_eq!(all.as_slice(), [&effect]));
}
