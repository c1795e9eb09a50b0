//! What a mistake, or a file past a limit, is told.

use crate::support::*;

#[test]
fn an_unknown_key_gets_its_line_and_the_nearest() {
    let emitter = Emitter::new("gravty.y=4");
    for (text, nearest) in [(emitter.pex(), "`gravity y`?"), (emitter.plist(), "`gravityy`?")] {
        let place = format!("in.pex:{}:", line_of(&text, "gravty"));
        assert_has(&imported(&text).warnings[0], &[&place, "is not a known key", nearest]);
    }
}

#[test]
fn a_bad_value_gets_its_line_and_what_is_allowed() {
    let cases = [
        ("speed", "fast", "must be a number, and is `fast`"),
        ("speed", "NaN", "must be a number"),
        ("speed", "1,250", "may be 1250 or 1.250"),
        ("emitterType", "2", "0 for gravity mode or 1 for radius mode"),
        ("maxParticles", "-3", "1 or more"),
        ("particleLifespan", "0.0", "above 0"),
        ("startParticleSize", "0.0", "above 0"),
        ("blendFuncSource", "7700", "0, 1, or 768 to 776"),
    ];
    for (key, value, cause) in cases {
        let emitter = Emitter::new("").set(key, value);
        for (text, below) in [(emitter.pex(), 0), (emitter.plist(), 1)] {
            let place = format!("in.pex:{}:", line_of(&text, key) + below);
            assert_has(refusal(&text), &[&place, key, cause]);
        }
    }
}

#[test]
fn a_value_out_of_range_is_held_with_a_warning() {
    let held = imported(Emitter::new("startColor.red=255").pex());
    assert_has(
        &held.warnings[0],
        &["`startColor red` is 255, and reads as 1: its range is 0 to 1"],
    );
    assert_eq!(result(held), result(imported(Emitter::new("").pex())));
}

#[test]
fn a_key_that_is_needed_is_named_or_its_misspelling_is() {
    let lacking = Emitter::new("").without("maxParticles");
    assert_has(refusal(lacking.pex()), &["in.pex:2:", "`maxParticles` is missing"]);
    let text = lacking.with("maxPartcles=9").pex();
    let place = format!("in.pex:{}:", line_of(&text, "maxPartcles"));
    assert_has(refusal(text), &[&place, "Did you mean `maxParticles`?"]);
}

#[test]
fn an_effect_with_nothing_to_see_gets_a_warning() {
    let clear = Emitter::new("").embedding(&picture(|_| 0.0));
    for emitter in [Emitter::new("startColor.alpha=0"), clear] {
        assert_has(&imported(emitter.pex()).warnings[0], &["it will show nothing"]);
    }
}

#[test]
fn broken_structure_is_refused() {
    let (pex, plist) = (Emitter::new("").pex(), Emitter::new("").plist());
    let cases = [
        (String::new(), "no Particle Designer file"),
        ("{\"speed\": 3}".into(), "no Particle Designer file"),
        ("<svg/>".into(), "no Particle Designer file"),
        (
            pex.replace("</particleEmitterConfig>", ""),
            "ends before `particleEmitterConfig` is closed",
        ),
        (pex.replace("\"100\"/>", "\"100\">"), "`speed` must be closed"),
        (pex.replace("\"100\"", "100"), "this is not XML"),
        (pex.replace("<speed", "<SPEED value='3'/><speed"), "`speed` is given twice"),
        (pex.repeat(2), "a file holds only one"),
        (plist.replace("<real>100</real>", ""), "`speed` has no value"),
        (plist.replace("<key>speed</key>", ""), "no `key` before it"),
        (plist.replace("<real>100</real>", "<array/>"), "`speed` must be one value"),
        (plist.replace("dict>", "array>"), "holds one `dict`"),
    ];
    for (text, cause) in cases {
        assert_has(refusal(text), &["in.pex:", cause]);
    }
}

#[test]
fn entities_are_neither_fetched_nor_expanded() {
    let folder = Folder::new();
    let number = folder.write("number.txt", "100");
    let definitions = [format!("SYSTEM \"file://{}\"", number.display()), "\"100\"".into()];
    for definition in definitions {
        let declared = format!("?>\n<!DOCTYPE x [<!ENTITY fast {definition}>]>");
        let emitter = Emitter::new("speed=&fast;");
        for text in [emitter.pex(), emitter.plist()] {
            let text: Vec<_> = text.lines().filter(|line| !line.contains("DOCTYPE")).collect();
            assert_has(refusal(text.join("\n").replace("?>", &declared)), &["none of XML's own"]);
        }
    }
}

#[test]
fn limits_are_stated() {
    let within = |body: String| format!("<particleEmitterConfig>{body}</particleEmitterConfig>");
    let attributes: String = (0..50_000).map(|index| format!(" a{index}='1'")).collect();
    assert_has(refusal(within(" ".repeat(8 << 20))), &["limit of 8192 KiB"]);
    assert_has(refusal(within("<a>".repeat(500_000))), &["deeper than the limit of 16"]);
    assert_has(refusal(within("<a/>".repeat(500_000))), &["limit of 2000 elements"]);
    assert_has(refusal(within(format!("<a{attributes}/>"))), &["limit of 2000 elements"]);
    assert_has(refusal(within("<a/>".repeat(101))), &["over 100 keys are unknown"]);

    let nested = plist::Dictionary::from_iter([("speed", plist::Value::Array(Vec::new()))]);
    assert_has(refusal(binary(nested.into())), &["`speed` must be one value"]);
    let deep = (0..20).fold(plist::Value::from(1), |inner, _| vec![inner].into());
    assert_has(refusal(binary(deep)), &["more than the limit"]);
    // The writer keeps one copy of a string, however often it is used.
    let long = plist::Value::from("x".repeat(1 << 20));
    let repeated = binary(
        plist::Dictionary::from_iter((0..20).map(|key| (key.to_string(), long.clone()))).into(),
    );
    assert_has(refusal(repeated), &["more than the limit"]);
}
