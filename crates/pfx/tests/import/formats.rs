//! One emitter gives one result, however it was saved.

use crate::support::*;

fn emitter() -> Emitter {
    Emitter::new(
        "gravity.x=12.5 gravity.y=-30 speedVariance=-10 finishColor.red=0.25 angleVariance=20",
    )
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect()
}

#[test]
fn ways_of_saving_change_nothing() {
    for text in [emitter().pex(), emitter().plist()] {
        let clean = result(imported(&text));
        let data = &emitter().0["texture.data"];
        let variants: [Vec<u8>; 10] = [
            format!("\u{FEFF}{text}").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "").into(),
            format!("\n\n{text}<!-- done -->\n").into(),
            utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
            utf16(&text, u16::to_be_bytes),
            text.to_uppercase().replace(&data.to_uppercase(), data).into(),
            text.replace("\"770\"", "' 770.00 '").replace(">770<", ">\n7.7e2\n<").into(),
            text.replace("12.5", "12,5").into(),
            text.replace(data, &format!("\n\t{}\n\t{}\n", &data[..60], &data[60..])).into(),
        ];
        for (index, variant) in variants.into_iter().enumerate() {
            let imported = imported(variant);
            assert_eq!(imported.warnings, [], "variant {index}");
            assert_eq!(result(imported), clean, "variant {index}");
        }
    }
}

#[test]
fn a_binary_plist_is_its_xml_twin() {
    assert_eq!(result(imported(emitter().binary_plist())), result(imported(emitter().plist())));
}

#[test]
fn a_plist_has_y_up_and_a_pex_y_down() {
    let upside_down = emitter().with("gravity.y=30 angle=-90");
    let plist = result(imported(emitter().plist()));
    assert_eq!(plist, result(imported(upside_down.pex())));
    assert_eq!(plist, result(imported(emitter().with("yCoordFlipped=1").plist())));

    let flipped = pfx::import::Options { flip_y: true, ..unscaled() };
    assert_eq!(plist, result(Folder::new().import(emitter().pex(), &flipped).unwrap()));
}

#[test]
fn a_pex_that_has_an_up_gets_a_hint_of_the_flip() {
    let has_hint = |text: String| imported(text).to_string().contains("--flip-y");
    for settings in ["yCoordFlipped=1", "yCoordFlipped=-1", "", "angleVariance=360 gravity.y=9"] {
        assert!(has_hint(Emitter::new(settings).pex()), "{settings}");
    }
    assert!(!has_hint(Emitter::new("angleVariance=360").pex()) && !has_hint(emitter().plist()));
}

#[test]
fn a_converters_note_is_no_mistake() {
    let note =
        "<key>metaData</key><dict><key>yCoordFlippedConverted</key><integer>1</integer></dict>";
    let text = emitter().plist().replace("</dict>", &format!("{note}</dict>"));
    for source in [binary(plist::from_bytes(text.as_bytes()).unwrap()), text.into()] {
        let noted = imported(source);
        assert_eq!(noted.warnings, []);
        assert_eq!(result(noted), result(imported(emitter().plist())));
    }
}

#[test]
fn each_format_has_its_players_durations_and_minus_ones() {
    let tick = Some(0.017);
    for (given, in_pex, in_plist) in
        [("-1", None, None), ("-2", None, tick), ("", None, tick), ("2", Some(2.0), Some(2.0))]
    {
        let mut emitter = Emitter::new("").set("duration", given);
        emitter.0.retain(|_, value| !value.is_empty());
        for (text, expected) in [(emitter.pex(), in_pex), (emitter.plist(), in_plist)] {
            let imported = imported(text);
            let seconds = with_effect(&imported, |effect| effect.duration);
            assert_eq!(seconds, expected.map(psx_particles::Fx::from_num::<f32>), "{given}");
            assert_eq!(imported.warnings.len(), usize::from(expected == tick));
        }
    }
    for (key, start) in [("finishParticleSize", "20"), ("minRadius", "80")] {
        let ending = |end| Emitter::new("emitterType=1 maxRadius=80").set(key, end);
        assert_eq!(result(imported(ending("-1").pex())), result(imported(ending("0").pex())));
        assert_eq!(result(imported(ending("-1").plist())), result(imported(ending(start).plist())));
    }
}

#[test]
fn a_placeholder_is_zero_with_a_warning() {
    let text = emitter().with("gravity.x=__grav_x__").plist();
    let with_placeholder = imported(&text);
    let [warning] = &with_placeholder.warnings[..] else {
        panic!("{:?}", with_placeholder.warnings)
    };
    assert_eq!(warning.line(), Some(line_of(&text, "__grav_x__")));
    assert_has(warning, &["`gravityx` is the placeholder `__grav_x__`, and reads as 0"]);
    assert_eq!(result(with_placeholder), result(imported(emitter().with("gravity.x=0").plist())));
}

#[test]
fn keys_that_only_an_editor_uses_are_known() {
    let extra =
        "<key>absolutePosition</key><false/><key>configName</key><string>R&amp;D</string></dict>";
    let with_extras = imported(emitter().plist().replace("</dict>", extra));
    assert_eq!(with_extras.warnings, []);
    assert_eq!(result(with_extras), result(imported(emitter().plist())));
}
