//! The schema, against the reader and the library.

use pfx_build::{
    compile_text,
    schema::{EFFECT, Kind, Need, json_schema},
};
use serde_json::Value;

fn toml(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(toml)).join(", ")),
        Value::Object(all) => format!(
            "{{ {} }}",
            Vec::from_iter(all.iter().map(|(key, it)| format!("{key} = {}", toml(it)))).join(", ")
        ),
        _ => value.to_string(),
    }
}

fn bytes(line: &str) -> Result<Vec<u8>, pfx_build::Diagnostic> {
    compile_text(&format!("version = 2\n[effect.a]\n{line}"), "a.toml").map(|it| it.bytes)
}

#[test]
fn each_default_is_the_librarys() {
    for field in
        EFFECT.fields().into_iter().filter(|it| it.need == Need::Default && it.key != "curves")
    {
        assert_eq!(
            bytes(&format!("{} = {}", field.key, toml(&field.value()))),
            bytes(""),
            "{}",
            field.key
        );
    }
}

#[test]
fn each_choice_compiles_as_the_editor_first_writes_it() {
    let mut count = 0;
    for key in ["region", "heading", "response", "geometry", "forces"] {
        let Kind::Choice(choices) = EFFECT.at(key).item() else { panic!("{key}") };
        for value in choices.iter().map(|it| toml(&it.chosen())) {
            count += 1;
            bytes(&if key == "forces" {
                format!("forces = [{value}]")
            } else {
                format!("{key} = {value}")
            })
            .unwrap();
        }
    }
    assert!(count > 35);
}

#[test]
fn a_number_is_taken_across_its_slider_and_refused_beyond_its_limits() {
    for field in EFFECT.fields() {
        let (Kind::Number(scale) | Kind::Range(scale)) = field.kind else { continue };
        let compiles = |number: f64| bytes(&format!("{} = {number}", field.key)).is_ok();
        assert_eq!(
            [scale.usual[0], scale.limits[1], scale.limits[0] - 1.0, scale.limits[1] + 1.0]
                .map(compiles),
            [true, true, false, false],
            "{}",
            field.key
        );
    }
}

#[test]
fn the_published_schema_is_this_one() {
    let published =
        std::fs::read_to_string(crate::in_repository("docs/effects.schema.json")).unwrap();
    assert!(published == json_schema(), "run `cargo pfx schema > docs/effects.schema.json`");
}
