//! Compiles effect files, which are TOML, to the bytes that [`psx_particles::EffectFile`] loads.
//!
//! In a game's `build.rs`:
//!
//! ```no_run
//! fn main() -> Result<(), pfx_build::Diagnostic> {
//!     pfx_build::build("effects/campfire.toml")?;
//!     Ok(())
//! }
//! ```
//!
//! The game then has `include_bytes!(concat!(env!("OUT_DIR"), "/campfire.pfx"))`, and for its
//! [`Kit`](psx_particles::Kit), `include!(concat!(env!("OUT_DIR"), "/campfire.features.rs"))`.

mod diagnostic;
#[doc(hidden)]
pub mod folder;
mod gpu;
#[doc(hidden)]
pub mod input;
mod read;
#[doc(hidden)]
pub mod schema;
mod texture;
mod words;
mod write;

pub use diagnostic::Diagnostic;
pub use gpu::Gpu;
pub use read::{Dimensions, Preview};
pub use write::Document;
#[doc(hidden)]
pub use {read::compile as compile_file, words::SPRITES};

use input::TextFile;
use psx_particles::{EffectFile, Feature, LoadedEffects, foreign};
use std::{
    collections::BTreeMap,
    env, fs,
    mem::MaybeUninit,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

/// The most that an effect file may hold.
#[doc(hidden)]
pub const MAX_FILE_BYTES: u64 = 1 << 20;

/// A compiled effect file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compiled {
    /// What [`EffectFile::parse`] takes.
    pub bytes: Vec<u8>,
    /// What is allowed, but is unlikely to be meant.
    pub warnings: Vec<Diagnostic>,
    /// The file and its images.
    pub inputs: Vec<PathBuf>,
    /// Its `[preview]` table.
    pub preview: Preview,
}

impl Compiled {
    /// The bytes as a file.
    pub fn file(&self) -> EffectFile<'_> {
        EffectFile::parse(&self.bytes).expect("the compiler writes whole files")
    }

    /// What a system must have linked to play its effects.
    pub fn features(&self) -> Vec<Feature> {
        self.with_effects(|effects| foreign::features(effects.as_slice()).collect())
    }

    /// Runs `work` with the effects, loaded as a game would load them.
    pub fn with_effects<R>(&self, work: impl FnOnce(LoadedEffects<'_>) -> R) -> R {
        let file = self.file();
        let mut memory = vec![MaybeUninit::uninit(); file.memory_needed()];
        work(file.load_into(&mut memory).expect("the compiler checks what it writes"))
    }
}

/// Compiles the file at `path`.
pub fn compile(path: impl AsRef<Path>) -> Result<Compiled, Diagnostic> {
    read::compile(&TextFile::open(path.as_ref(), MAX_FILE_BYTES)?)
}

/// Compiles `text` as if it were the file at `path`, beside which its images are found.
pub fn compile_text(text: &str, path: impl AsRef<Path>) -> Result<Compiled, Diagnostic> {
    read::compile(&TextFile::decode(path.as_ref(), text.as_bytes()))
}

/// For a `build.rs`: compiles `NAME.toml` to `NAME.pfx` in `OUT_DIR`, and returns that path. Beside it,
/// `NAME.features.rs` is the slice of its [features](Compiled::features). It passes warnings on to cargo, and has it build again when the file or an image changes. Two files of one
/// name are refused.
pub fn build(path: impl AsRef<Path>) -> Result<PathBuf, Diagnostic> {
    let path = path.as_ref();
    let directory = env::var_os("OUT_DIR").ok_or_else(|| {
        Diagnostic::of_file(path, "OUT_DIR is not set. Outside a build.rs, call `compile`")
    })?;
    let compiled = compile(path)?;
    for input in &compiled.inputs {
        println!("cargo::rerun-if-changed={}", diagnostic::printable(&input.to_string_lossy()));
    }
    for warning in &compiled.warnings {
        println!("cargo::warning={}", warning.headline());
    }
    let output = Path::new(&directory).join(path.file_name().unwrap_or_default());
    let output = output.with_extension("pfx");
    claim(&output, path)?;
    let write = |path: &Path, bytes: &[u8]| {
        fs::write(path, bytes).map_err(|error| Diagnostic::of_file(path, error))
    };
    let features: Vec<_> =
        compiled.features().iter().map(|it| format!("::psx_particles::Feature::{it:?}")).collect();
    write(&output, &compiled.bytes)?;
    write(
        &output.with_extension("features.rs"),
        format!("&[{}]\n", features.join(", ")).as_bytes(),
    )?;
    Ok(output)
}

/// Refuses to let two files of one `build.rs` compile to the same `output`.
fn claim(output: &Path, source: &Path) -> Result<(), Diagnostic> {
    static SOURCES: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut sources = SOURCES.lock().unwrap_or_else(PoisonError::into_inner);
    let first = sources.entry(output.into()).or_insert_with(|| source.into());
    if first.canonicalize().ok() == source.canonicalize().ok() {
        return Ok(());
    }
    let why = format!("it would compile to the same file as {}. Rename one", first.display());
    Err(Diagnostic::of_file(source, why))
}

#[cfg(test)]
mod tests {
    use super::{Path, claim};

    #[test]
    fn one_output_has_one_source() {
        let claim = |source: &str| claim(Path::new("out/lib.pfx"), Path::new(source));
        assert!(claim("src/lib.rs").is_ok() && claim("./src/lib.rs").is_ok());
        assert!(claim("Cargo.toml").unwrap_err().message().contains("same file as src/lib.rs"));
    }
}
