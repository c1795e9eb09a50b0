//! Input as people save it.

use crate::formats::V1_TOML;
use pfx_build::{compile, compile_text};
use png::text_metadata::{ITXtChunk, ZTXtChunk};
use psx_particles::{System2d, TickRate};
use std::fs;

#[test]
fn encodings_line_ends_numbers_and_paths_give_the_clean_result() {
    let clean = crate::in_repository(V1_TOML);
    let expected = compile(&clean).unwrap();
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path().join("mes effets d'été");
    fs::create_dir_all(directory.join("Art")).unwrap();
    fs::copy(clean.with_extension("png"), directory.join("Art/Fumée 1.PNG")).unwrap();

    let text = fs::read_to_string(&clean)
        .unwrap()
        .replace('\r', "")
        .replace("v1.png\"", "art\\\\fumée 1.png\"");
    let windows = text.replace('\n', "\r\n");
    let wide =
        |text: &str, to: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to).collect::<Vec<_>>();
    let marked = format!("\u{feff}{windows}");
    let numbers = text.replace("burst = 3\n", "burst = 3.0\n").replace("mass = 2", "mass = 2.0");
    let shouted = text.to_uppercase().replace("TRUE", "true").replace("_OVER_", "Over");
    let shouted = "ALL B C D E F G H".split(' ').fold(shouted, |text, name| {
        text.replace(&format!(".{name}]"), &format!(".{}]", name.to_lowercase()))
    });
    for (index, bytes) in [
        windows.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        marked.clone().into_bytes(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        wide(&windows, u16::to_le_bytes),
        numbers.replace("version = 1\n", "version = 1.0\n").into_bytes(),
        shouted.into_bytes(),
        text.chars().map(|c| c as u8).collect(),
    ]
    .into_iter()
    .enumerate()
    {
        let path = directory.join("feu à été.toml");
        fs::write(&path, bytes).unwrap();
        let compiled = compile(&path).unwrap();
        assert!(compiled.bytes == expected.bytes, "variant {index}");
        assert_eq!(compiled.warnings.len(), expected.warnings.len() + usize::from(index == 8));
    }
}

#[test]
fn an_effects_name_keeps_its_case_and_gives_the_same_particles() {
    let [lower, upper] = ["sparks", "Sparks"].map(|name| {
        let text = format!("version = 1\n[effect.{name}]\nburst = 9");
        compile_text(&text, "a.toml").unwrap().with_effects(|effects| {
            assert_eq!(effects.first().name, name);
            let mut system = System2d::<16>::new(TickRate::NTSC, 1);
            system.add_effect(effects.first()).unwrap();
            system.play(system.effect_named("SPARKS").unwrap(), (0, 0)).unwrap();
            system.step();
            system.particles().map(|particle| particle.position()).collect::<Vec<_>>()
        })
    });
    assert!(lower == upper && lower.len() == 9);
}

#[test]
fn metadata_and_how_an_accent_is_stored_change_nothing() {
    let compiled = |stored: &str, typed: &str, note: fn(&mut png::Info<'_>)| {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join(format!("{stored}/{stored}.png"));
        fs::create_dir(path.parent().unwrap()).unwrap();
        let mut info = png::Info::with_size(13, 7);
        note(&mut info);
        let encoder = png::Encoder::with_info(fs::File::create(path).unwrap(), info).unwrap();
        encoder.write_header().unwrap().write_image_data(&[200; 13 * 7]).unwrap();
        let text = format!(
            "version = 1\n[effect.a]\nsprite = '{typed}/{typed}.png'\n\
             sub_emitters = [{{ on = 'hit', effect = '{stored}', count = 1 }}]\n[effect.'fumée']"
        );
        compile_text(&text, directory.path().join("a.toml")).unwrap().bytes
    };
    let (joined, apart) = ("fum\u{E9}e", "fume\u{301}e");
    let clean = compiled(joined, joined, |_| {});
    assert!(compiled(apart, joined, |_| {}) == clean && compiled(joined, apart, |_| {}) == clean);
    let notes: [fn(&mut png::Info<'_>); 4] = [
        |info| info.utf8_text.push(ITXtChunk::new("XML:com.adobe.xmp", "x".repeat(15 << 20))),
        |info| info.compressed_latin1_text.push(ZTXtChunk::new("Comment", "x".repeat(9 << 20))),
        |info| info.icc_profile = Some(vec![0; 9 << 20].into()),
        |info| info.exif_metadata = Some(vec![0; 9 << 20].into()),
    ];
    for (index, note) in notes.into_iter().enumerate() {
        assert!(compiled(joined, joined, note) == clean, "{index}");
    }
}
