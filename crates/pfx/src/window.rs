//! Opens a program in an emulator with a window and a pad.

use crate::{
    Program,
    advice::{self, Missing},
    bios::{self, Bios},
};
use anyhow::{Context, Result, ensure};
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

/// Which window to open.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "window_options")]
pub struct Options {
    /// Open a window and play, instead of running headless
    #[arg(long, value_name = "EMULATOR", num_args = 0..=1, require_equals = true, default_missing_value = "auto", conflicts_with_all = HEADLESS_OPTIONS)]
    pub window: Option<Choice>,
    /// Make the window a PAL console, which takes Mednafen
    #[arg(long, requires = "window")]
    pub pal: bool,
    /// DuckStation's program, AppImage or .app
    #[arg(long, value_name = "FILE", env = "PFX_DUCKSTATION")]
    pub duckstation: Option<PathBuf>,
}

/// The options that only a headless run has.
pub const HEADLESS_OPTIONS: [&str; 6] = ["frames", "must_exit", "pad", "output", "every", "core"];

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
        .with_context(|| format!("mednafen was not found. {}", advice::install(Missing::Mednafen)))
}

/// The DuckStation program: `named`, or one that has the name of a package or of its own downloads.
pub fn find_duckstation(named: Option<&Path>) -> Result<PathBuf> {
    const NAMES: [&str; 8] = [
        "duckstation-qt",
        "duckstation",
        "org.duckstation.DuckStation",
        "DuckStation-x64.AppImage",
        "DuckStation-arm64.AppImage",
        "duckstation-qt-x64-ReleaseLTCG.exe",
        "duckstation-qt-ARM64-ReleaseLTCG.exe",
        "DuckStation.app",
    ];
    let program = |path: PathBuf| {
        Some(if path.is_dir() { path.join("Contents/MacOS/DuckStation") } else { path })
            .filter(|it| it.is_file())
    };
    if let Some(path) = named {
        return program(std::path::absolute(path)?)
            .with_context(|| format!("there is no DuckStation at {}", path.display()));
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path)
        .chain(dirs::home_dir().map(|it| it.join("Applications")))
        .chain(["/Applications".into()]);
    let found = folders
        .filter(|it| it.is_absolute())
        .find_map(|folder| NAMES.into_iter().find_map(|name| program(folder.join(name))));
    found.context(
        "DuckStation is not on the path or in Applications. Name it with --duckstation FILE",
    )
}

/// Mednafen, with `bios` or our boot ROM, and its settings in `home`. Add options, and then the EXE.
///
/// It saves command-line settings for good, so it must not be given the user's own home.
pub fn mednafen(home: &Path, pal: bool, bios: Option<&Bios>) -> Result<Command> {
    let mut command = Command::new(find_mednafen()?);
    bios::install(bios, &home.join("firmware"))?;
    command.env("MEDNAFEN_HOME", home).args([
        "-psx.bios_sanity",
        "0",
        "-psx.cd_sanity",
        "0",
        "-psx.region_autodetect",
        if pal { "0" } else { "1" },
    ]);
    command.args(["-psx.region_default", if pal { "eu" } else { "na" }]);
    Ok(command)
}

/// The command that opens an EXE or a cue sheet in a window.
pub fn command(options: &Options, file: &Path, bios: Option<&Bios>) -> Result<Command> {
    let (duckstation, needs_mednafen) =
        (find_duckstation(options.duckstation.as_deref()), options.pal || bios.is_some());
    let is_duckstation = match options.window.unwrap_or(Choice::Auto) {
        Choice::Auto => !needs_mednafen && (duckstation.is_ok() || options.duckstation.is_some()),
        choice => choice == Choice::Duckstation,
    };
    if is_duckstation {
        ensure!(
            !needs_mednafen,
            "DuckStation takes its region and its BIOS from its own settings. Leave out --pal and --bios, or give --window=mednafen"
        );
        let mut command = Command::new(duckstation?);
        command.args(["-batch", "--"]).arg(std::path::absolute(file)?);
        return Ok(command);
    }
    let home = dirs::data_dir()
        .context("there is no home directory for Mednafen's settings")?
        .join("pfx/mednafen");
    let mut command = mednafen(&home, options.pal, bios)?;
    command.arg(match bios {
        None if !crate::output::ends_in(file, "cue") => std::path::absolute(file)?,
        _ => bios::medium(&Program::open(file)?, bios, &home)?,
    });
    Ok(command)
}
