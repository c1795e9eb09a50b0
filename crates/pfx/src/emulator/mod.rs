//! A libretro PlayStation core, Beetle PSX or SwanStation, driven a frame at a time with no window.

mod libretro;
mod pixels;
mod swanstation;

use crate::{
    Program,
    advice::{self, Missing},
    bios::{self, Bios},
};
use anyhow::{Context, Result, ensure};
use image::RgbImage;
use libretro::Core;
use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};
use tempfile::TempDir;

/// The console's main RAM.
pub const RAM_BYTES: usize = 2 << 20;
const RAM_VARIABLE: &str = "MainRAM.data8";

/// The core to use: `named`, or `PFX_CORE`, or Beetle PSX where the system keeps it.
pub fn find_core(named: Option<&Path>) -> Result<PathBuf> {
    if let Some(path) = named.map(PathBuf::from).or_else(|| env::var_os("PFX_CORE").map(Into::into))
    {
        ensure!(path.is_file(), "there is no libretro core at {}", path.display());
        return Ok(std::path::absolute(path)?);
    }
    let multiarch = format!("/usr/lib/{}-linux-gnu/libretro", env::consts::ARCH);
    let system = [&multiarch, "/usr/lib/libretro", "/usr/lib64/libretro"].map(PathBuf::from);
    let retroarch = dirs::config_dir()
        .map(|config| config.join("retroarch/cores"))
        .into_iter()
        .chain(cfg!(windows).then(|| "C:/RetroArch-Win64/cores".into()));
    let name = format!("mednafen_psx_libretro{}", env::consts::DLL_SUFFIX);
    let mut candidates = system.into_iter().chain(retroarch).map(|directory| directory.join(&name));
    candidates.find(|path| path.is_file()).with_context(|| {
        format!(
            "no Beetle PSX core was found. {}, or name a core with --core or PFX_CORE",
            advice::install(Missing::Core)
        )
    })
}

/// What the core that [`find_core`] picks calls itself, such as "Mednafen PSX" or "SwanStation".
pub fn core_name(named: Option<&Path>) -> Result<String> {
    let path = find_core(named)?;
    libretro::name(&path).with_context(|| format!("{} is no libretro core", path.display()))
}

/// A PlayStation with a program loaded. A thread can have one at a time.
pub struct Emulator {
    core: Core,
    /// Where RAM starts in a save state, for a core that shows it no other way.
    ram_in_state: Option<usize>,
    _files: TempDir,
}

/// A moment that an [`Emulator`] can go back to.
pub struct Checkpoint {
    state: Vec<u8>,
}

impl Emulator {
    /// Powers on with `program`, and `bios` or else our boot ROM.
    pub fn boot(program: &Program, core: Option<&Path>, bios: Option<&Bios>) -> Result<Self> {
        let found = find_core(core)?;
        let files = tempfile::tempdir()?;
        let exe = bios::medium(program, bios, files.path())?;
        bios::install(bios, files.path())?;

        // A core keeps the machine in globals, so each one after the first needs its own copy.
        static LOADED: AtomicBool = AtomicBool::new(false);
        let mut library = found.clone();
        if LOADED.swap(true, Ordering::Relaxed) {
            library = files.path().join("core").with_extension(env::consts::DLL_EXTENSION);
            fs::copy(&found, &library)?;
        }
        // Debian's core lists settings that it does not use as it starts.
        let _quiet = gag::Gag::stderr();
        let core = Core::start(&library, files.path(), &exe)
            .with_context(|| format!("cannot start the core {}", found.display()))?;
        Ok(Self { core, ram_in_state: None, _files: files })
    }

    /// Runs one television frame. `buttons` has a bit for each libretro button id.
    pub fn run_frame(&mut self, buttons: u16) -> Result<()> {
        self.core.run(buttons)
    }

    /// What the television shows.
    pub fn picture(&self) -> RgbImage {
        self.core.picture()
    }

    /// Main RAM as it is now.
    pub fn ram(&mut self) -> Result<&[u8]> {
        if self.core.ram()?.is_some() {
            return Ok(self.core.ram()?.unwrap_or_default());
        }
        self.core.save()?;
        let start = ram_in(self.core.state(), &mut self.ram_in_state)?;
        Ok(&self.core.state()[start..][..RAM_BYTES])
    }

    /// The whole machine as it is now.
    pub fn checkpoint(&mut self) -> Result<Checkpoint> {
        self.core.save()?;
        Ok(Checkpoint { state: self.core.state().to_vec() })
    }

    /// Goes back to `checkpoint`, but with `bytes` at `offset` in RAM.
    pub fn restore(&mut self, checkpoint: &Checkpoint, offset: usize, bytes: &[u8]) -> Result<()> {
        ensure!(offset + bytes.len() <= RAM_BYTES, "that is outside RAM");
        if self.core.ram()?.is_some() {
            self.core.restore(&checkpoint.state)?;
            let ram = self.core.ram()?.context("the core no longer shows its RAM")?;
            ram[offset..][..bytes.len()].copy_from_slice(bytes);
            return Ok(());
        }
        let mut state = checkpoint.state.clone();
        let start = ram_in(&state, &mut self.ram_in_state)?;
        state[start + offset..][..bytes.len()].copy_from_slice(bytes);
        self.core.restore(&state)
    }

    /// The address of the instruction that the CPU is at, if the core's save state tells.
    pub fn program_counter(&mut self) -> Option<u32> {
        self.core.save().ok()?;
        let state = self.core.state();
        let start =
            variable(state, "BACKED_PC", 4).or_else(|| swanstation::program_counter_in(state))?;
        state.get(start..)?.first_chunk().copied().map(u32::from_le_bytes)
    }
}

/// Where RAM starts in a Mednafen save state. It never moves, so `known` saves the search next time.
fn ram_in(state: &[u8], known: &mut Option<usize>) -> Result<usize> {
    *known = known.or_else(|| variable(state, RAM_VARIABLE, RAM_BYTES));
    let start = known.filter(|start| start + RAM_BYTES <= state.len());
    start.context("the core shows its RAM neither directly nor in its save state")
}

/// Where a variable's value starts in a Mednafen save state, which holds its name and then its size.
fn variable(state: &[u8], name: &str, size: usize) -> Option<usize> {
    let key = [name.as_bytes(), &(size as u32).to_le_bytes()].concat();
    memchr::memmem::find(state, &key).map(|start| start + key.len())
}
