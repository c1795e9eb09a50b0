//! `pfx import`: a Particle Designer `.pex` or `.plist`, as an effect file and a texture.
//!
//! `read` and `texture` give a `Design` and its picture. `emission`, `motion` and `look` put each part
//! of that in the engine's terms, as a `Model`. `budget` then picks its scale and count by `cost`.

mod budget;
mod convert;
mod cost;
mod crowd;
mod design;
mod draft;
mod emission;
mod look;
mod model;
mod motion;
mod numbers;
mod options;
mod read;
mod rehearsal;
mod report;
mod save;
mod texture;

pub use cost::Cost;
pub use options::{Blending, Options};
pub use report::Report;

use anyhow::{Context, Result};
use image::ImageFormat;
use pfx_build::{
    Diagnostic, Dimensions, Document,
    folder::Folder,
    input::{composed, printable},
};
use std::{
    fmt,
    io::Cursor,
    path::{Path, PathBuf},
};

/// The width that the report is wrapped to, in the effect file's comments.
const COMMENT_COLUMNS: usize = 96;

/// An import, ready to [`save`](Self::save). It displays as a summary and its report.
#[derive(Clone, Debug)]
pub struct Imported {
    /// The effect file.
    pub toml: String,
    /// Its texture.
    pub png: Vec<u8>,
    /// The estimate of its peaks.
    pub cost: Cost,
    /// How it differs from the source.
    pub report: Report,
    /// What in the source is likely to be a mistake.
    pub warnings: Vec<Diagnostic>,
    path: PathBuf,
    texture_path: PathBuf,
    inputs: Vec<PathBuf>,
    force: bool,
    may_be_upside_down: bool,
}

/// Converts the emitter in `file` to an effect file that will be at `out`, and is named after that.
pub fn import(file: &Path, out: &Path, options: &Options) -> Result<Imported> {
    import_from(&Folder::default(), file, out, options)
}

/// [`import`], with the emitter and its texture in `folder`.
pub fn import_from(
    folder: &Folder,
    file: &Path,
    out: &Path,
    options: &Options,
) -> Result<Imported> {
    let texture_path = save::texture_path(out)?;
    let mut settings = read::open(folder, file)?;
    let mut notes = Report::default();
    let mut design = read::design(&mut settings, &mut notes)?;
    if options.flip_y {
        design.flip_y();
    }
    let texture = texture::find(&mut settings, &design, options.texture.as_deref(), &mut notes)?;

    let name = composed(&out.file_stem().unwrap_or_default().to_string_lossy());
    let name: String = name.chars().take(60).collect();
    let conversion = convert::convert(&name, &design, &texture, options);
    let convert::Conversion { draft, image, cost, mut report, is_invisible } =
        conversion.with_context(|| printable(&file.to_string_lossy()))?;
    report.append(notes);
    if is_invisible {
        let message =
            "it will show nothing, since its colors or its texture are black or transparent";
        settings.warn(read::Key::StartColorAlpha, message.into());
    }

    let toml = draft.with_effect(|effect| {
        let mut document = Document::new(effect);
        document.comments = comments(file, options.budget, &report);
        document.image = texture_path.file_name().map(|name| name.to_string_lossy().into());
        document.preview.dimensions = Some(Dimensions::Two);
        document.to_toml()
    })?;
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png)?;
    settings.warnings.sort_by_key(Diagnostic::line);
    Ok(Imported {
        toml: save::sealed(&toml, png.get_ref()),
        png: png.into_inner(),
        cost,
        report,
        warnings: settings.warnings,
        path: out.into(),
        texture_path,
        force: options.force,
        may_be_upside_down: settings.format == read::Format::Pex
            && design.has_an_up()
            && !options.flip_y,
        inputs: [Some(file.into()), texture.named, options.texture.clone()]
            .into_iter()
            .flatten()
            .collect(),
    })
}

fn comments(file: &Path, budget: f32, report: &Report) -> Vec<String> {
    let source = printable(&file.file_name().unwrap_or_default().to_string_lossy());
    let text = format!("Imported from {source}, for {:.0}% of a frame.\n{report}", 100.0 * budget);
    let wrapping = textwrap::Options::new(COMMENT_COLUMNS).subsequent_indent("  ");
    text.lines().flat_map(|line| textwrap::wrap(line, &wrapping)).map(String::from).collect()
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [path, texture] =
            [&self.path, &self.texture_path].map(|it| printable(&it.to_string_lossy()));
        let [cpu, gpu] = [self.cost.cpu, self.cost.gpu].map(|share| 100.0 * share);
        writeln!(f, "Wrote {path} and {texture}.")?;
        write!(f, "{}", self.report)?;
        if self.may_be_upside_down {
            writeln!(
                f,
                "A .pex is read with y down, as in Starling. If it is upside down, give --flip-y."
            )?;
        }
        write!(
            f,
            "Estimated peaks: CPU {cpu:.0}% and GPU {gpu:.0}% of a frame. `pfx preview` measures them."
        )
    }
}
