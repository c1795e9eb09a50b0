//! Opens a program in an emulator with a window and a pad.

use crate::boot_rom;
use anyhow::{Context, Result};
use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

/// Which emulator to open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Choice {
    /// DuckStation if it is installed, and otherwise Mednafen
    Auto,
    /// Mednafen, with our boot ROM
    Mednafen,
    /// DuckStation, with the BIOS and settings that it already has
    Duckstation,
}

/// Whether a window can be opened.
pub fn has_display() -> bool {
    let set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || set("DISPLAY") || set("WAYLAND_DISPLAY")
}

/// The `mednafen` program. Debian keeps it in a directory that is not on everyone's path.
pub fn find_mednafen() -> Result<PathBuf> {
    which::which("mednafen")
        .or_else(|_| which::which("/usr/games/mednafen"))
        .ok()
        .context("mednafen was not found. Run `sudo apt-get install mednafen`")
}

/// The DuckStation program, under any of the names that its packages give it.
pub fn find_duckstation() -> Result<PathBuf> {
    let names = ["duckstation-qt", "duckstation", "org.duckstation.DuckStation"];
    let found = names.into_iter().find_map(|name| which::which(name).ok());
    found.with_context(|| format!("DuckStation is not on the path as any of {}", names.join(", ")))
}

/// Mednafen, with our boot ROM and its settings in `home`. Add options, and then the EXE.
///
/// It saves command-line settings for good, so it must not be given the user's own home.
pub fn mednafen(home: &Path, pal: bool) -> Result<Command> {
    let mut command = Command::new(find_mednafen()?);
    boot_rom::install(&home.join("firmware"))?;
    command.env("MEDNAFEN_HOME", home).args(["-psx.bios_sanity", "0"]);
    command.args(["-psx.region_default", if pal { "eu" } else { "na" }]);
    Ok(command)
}

/// The command that opens `exe` in a window.
pub fn command(choice: Choice, exe: &Path, pal: bool) -> Result<Command> {
    let mut command = match (choice, find_duckstation()) {
        (Choice::Mednafen, _) | (Choice::Auto, Err(_)) => {
            let data =
                dirs::data_dir().context("there is no home directory for Mednafen's settings")?;
            mednafen(&data.join("pfx/mednafen"), pal)?
        }
        (_, duckstation) => {
            let mut command = Command::new(duckstation?);
            command.args(["-batch", "--"]);
            command
        }
    };
    command.arg(std::path::absolute(exe)?);
    Ok(command)
}
