//! Compiles the effects, for `src/effects.rs` to include.

fn main() -> Result<(), pfx_build::Diagnostic> {
    ["fight.toml", "night.toml", "day.toml"]
        .into_iter()
        .try_for_each(|file| pfx_build::build(file).map(drop))
}
