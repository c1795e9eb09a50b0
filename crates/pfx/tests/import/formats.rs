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
    assert_eq!(plist, result(imported(upside_down.with("yCoordFlipped=-1").plist())));
    assert_eq!(plist, result(imported(emitter().with("yCoordFlipped=1").plist())));

    let flipped = pfx::import::Options { flip_y: true, ..unscaled() };
    assert_eq!(plist, result(Folder::new().import(emitter().pex(), &flipped).unwrap()));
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
