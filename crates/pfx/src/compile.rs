//! `pfx build` and `pfx preset`.

use crate::{c_source, output};
use anyhow::{Context, Result, ensure};
use pfx_build::{Compiled, Document, input};
use psx_particles::{Effect, foreign, presets};
use std::path::Path;

/// Compiles an effect file, and prints its warnings.
pub fn read(file: &Path) -> Result<Compiled> {
    let compiled = pfx_build::compile(file)?;
    compiled.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(compiled)
}

/// Compiles `file` to `out` and to C, as far as those are given, and returns a summary.
pub fn build(
    file: &Path,
    out: Option<&Path>,
    options: &c_source::Options,
    force: bool,
) -> Result<String> {
    let compiled = read(file)?;
    let header = options.c.as_ref().map(|source| source.with_extension("h"));
    let paths = [out, options.c.as_deref(), header.as_deref(), options.depfile.as_deref()];
    paths
        .into_iter()
        .flatten()
        .try_for_each(|path| output::refuse_inputs(path, &compiled.inputs))?;
    let mut outputs = Vec::new();
    if let Some(out) = out {
        output::keep_work(out, force, "is no compiled effect file", |old| {
            old.starts_with(&foreign::MAGIC) || output::ends_in(out, "pfx")
        })?;
        outputs.push((out.to_owned(), compiled.bytes.clone()));
    }
    if let (Some(source), Some(header)) = (&options.c, header) {
        ensure!(header != *source, "--c names the source, which must not end in .h");
        let [stem, name] = [file.file_stem(), header.file_name()]
            .map(|it| it.unwrap_or_default().to_string_lossy());
        let texts = c_source::write(&compiled, &stem, &name, options)?;
        for (path, text) in [source, &header].into_iter().zip(texts) {
            output::keep_work(path, force, "was not written by pfx", |old| {
                old.starts_with(c_source::BANNER.as_bytes())
            })?;
            outputs.push((path.clone(), text.into()));
        }
        if let Some(path) = &options.depfile {
            output::keep_work(path, force, "does not end in .d", |_| output::ends_in(path, "d"))?;
            outputs.push((path.clone(), c_source::depfile(source, &compiled.inputs).into()));
        }
    }
    outputs.iter().try_for_each(|(path, bytes)| output::write(path, bytes))?;
    let names = compiled.with_effects(|effects| {
        effects.as_slice().iter().map(|effect| format!("{:?}", effect.name)).collect::<Vec<_>>()
    });
    let (bytes, memory) = (compiled.bytes.len(), compiled.file().memory_needed());
    let mut summary = format!(
        "{}: {bytes} bytes, which load into {memory} bytes of memory\neffects: {}",
        out.or(options.c.as_deref()).unwrap_or(file).display(),
        names.join(", ")
    );
    if let Some(tim) = compiled.file().tim() {
        let ((words, height), per_word) = (tim.pixels.size, tim.depth.texels_per_word());
        let (width, bits, corner) = (words * per_word, 16 / per_word, tim.pixels.corner);
        let palette = tim.palette.map(|palette| palette.corner).unwrap_or_default();
        summary += &format!(
            "\ntexture: {width}x{height}, {bits}-bit, at {corner:?}; palette at {palette:?}"
        );
    }
    Ok(summary)
}

/// A preset's name as a file has it.
pub fn file_stem(preset: &Effect<'_>) -> String {
    preset.name.replace(' ', "_")
}

/// The preset of this name, as an effect file.
pub fn preset(name: &str) -> Result<String> {
    let found = presets::ALL.iter().copied().find(|it| input::fold(it.name) == input::fold(name));
    let found = found.with_context(|| {
        format!(
            "there is no preset {name:?}. They are: {}",
            presets::ALL.iter().map(|it| file_stem(it)).collect::<Vec<_>>().join(", ")
        )
    })?;
    Ok(Document::new(found).to_toml()?)
}

/// Writes a preset to `path`. Such a file is there to be edited, so it takes `force` to replace one.
pub fn save_preset(name: &str, path: &Path, force: bool) -> Result<()> {
    let text = preset(name)?;
    output::keep_work(path, force, "holds something else", |old| old == text.as_bytes())?;
    output::write(path, text.as_bytes())
}
