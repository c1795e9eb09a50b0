//! The few lines of a game that play an effect.

use crate::c_source::identifier;
use serde_json::{Value, json};

/// For the effect called `name`, in the file `STEM.toml`.
pub fn snippets(stem: &str, name: &str, dimensions: u32) -> Value {
    let (quoted, place) = (
        |ending: &str| format!("{:?}", format!("{stem}{ending}")),
        if dimensions == 2 { "(160, 120)" } else { "(0, 0, 0)" },
    );
    let rust = format!(
        "// In build.rs:
pfx_build::build({})?;

// In the game:
const BYTES: &[u8] = include_bytes!(concat!(env!(\"OUT_DIR\"), \"/\", {}));
const KIT: Kit<{dimensions}, 0> = Kit::new([]).with_all(include!(concat!(env!(\"OUT_DIR\"), \"/\", {})));

let file = EffectFile::parse(BYTES)?;
let effects = file.load(static_mut!(EffectMemory<{{ EffectFile::memory_for(BYTES) }}> = EffectMemory::new()))?;
if let Some(tim) = file.tim() {{
    system.set_material(LayerId::MAIN, Material::new().texture(display.upload_tim(&tim)))?;
}}
system.add_kit(&KIT)?;
let effect = system.add_effect(effects.named({name:?})?)?;
system.play(effect, {place})?;
",
        quoted(".toml"), quoted(".pfx"), quoted(".features.rs"),
    );
    let (file, effect, header) = (identifier(stem), identifier(name), quoted("_effects.h"));
    let (upper, place) =
        (file.to_uppercase(), if dimensions == 2 { "160, 120, 0" } else { "0, 0, 0" });
    let c = format!(
        "/* Give the file to pfx_add_effects in CMake or to PFX_EFFECTS in Make, with {dimensions} dimensions. */
#include <pfx_psn00b.h>
#include {header}

PFX_SYSTEM(particles, {dimensions}, {upper}_PARTICLES, {upper}_EFFECTS, {upper}_STREAMS, 0, {upper}_SPARE({upper}_PARTICLES));

void start_particles(void) {{
  PFX_START(particles, 60);
  pfx_psn00b_add_kit(particles, PFX_MAIN_LAYER, &{file}_kit, NULL, 0);
  pfx_play(particles, {file}_effects.{effect}, &(pfx_place){{.position = pfx_units({place})}});
}}
"
    );
    json!({ "rust": rust, "c": c })
}
