//! A BIOS of the user's own, for programs that call its services.

use crate::{Program, boot_rom, disc, output};
use anyhow::{Context, Result, ensure};
use memchr::memmem::find;
use std::{
    fs,
    path::{Path, PathBuf},
};

const BYTES: usize = 512 << 10;

/// An image of one.
pub struct Bios(Vec<u8>);

impl Bios {
    /// Reads one, and pads it to a ROM's size.
    pub fn open(path: &Path) -> Result<Self> {
        let mut image =
            fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            (BYTES / 16..=BYTES).contains(&image.len()) && !image.starts_with(b"\x7fELF"),
            "{} is no BIOS, which is an image of up to 512 KiB",
            path.display()
        );
        image.resize(BYTES, 0);
        Ok(Self(image))
    }

    /// Emulators load an EXE by patching Sony's code, and no other.
    fn side_loads(&self) -> bool {
        find(&self.0, b"Sony Computer Entertainment").is_some()
            && find(&self.0, b"OpenBIOS").is_none()
    }
}

/// Writes `bios`, or else our boot ROM, under the three names that emulators look for.
pub fn install(bios: Option<&Bios>, directory: &Path) -> Result<()> {
    for (name, pal) in [("scph5500.bin", false), ("scph5501.bin", false), ("scph5502.bin", true)] {
        output::write(
            &directory.join(name),
            &bios.map_or_else(|| boot_rom::image(pal), |it| it.0.clone()),
        )?;
    }
    Ok(())
}

/// The file that boots `program` under `bios`. It is written in `directory`, unless it is a disc already.
pub fn medium(program: &Program, bios: Option<&Bios>, directory: &Path) -> Result<PathBuf> {
    if let Some(cue) = program.disc() {
        ensure!(
            bios.is_some(),
            "our boot ROM cannot read a disc. Give a BIOS with --bios FILE, such as OpenBIOS"
        );
        return Ok(cue.into());
    }
    let is_exe = bios.is_none_or(Bios::side_loads);
    let path = directory.join(if is_exe { "program.exe" } else { "program.cue" });
    if is_exe {
        output::write(&path, &program.exe())
    } else {
        disc::write(program, &[], &path, true)
    }?;
    Ok(path)
}
