//! Compiles the effects and their texture, for `src/effects.rs` to include.

fn main() -> Result<(), pfx_build::Diagnostic> {
    pfx_build::build("effects.toml")?;
    Ok(())
}
