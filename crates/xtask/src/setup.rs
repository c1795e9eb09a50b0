//! Installing what is missing. It talks on standard error, which leaves the output to the task.

use crate::shell::Run;
use anyhow::{Context, Result, ensure};
use pfx::toolchain::{cargo, download};
use std::{io::IsTerminal, process::Command};

/// A Debian package that some task needs.
#[derive(Clone, Copy)]
pub enum Package {
    CrossCompiler,
    CppCompiler,
    Chromium,
    Npm,
    Cmake,
    Make,
    Core,
    Mednafen,
    Qemu,
    Xvfb,
    Xcursor,
}

impl Package {
    fn name(self) -> &'static str {
        match self {
            Self::CrossCompiler => "gcc-mipsel-linux-gnu",
            Self::CppCompiler => "g++",
            Self::Chromium => "chromium",
            Self::Npm => "npm",
            Self::Cmake => "cmake",
            Self::Make => "make",
            Self::Core => "libretro-beetle-psx",
            Self::Mednafen => "mednafen",
            Self::Qemu => "qemu-system-arm",
            Self::Xvfb => "xvfb",
            Self::Xcursor => "libxcursor1",
        }
    }

    fn find(self) -> Result<()> {
        match self {
            Self::CrossCompiler => Ok(which::which("mipsel-linux-gnu-gcc").map(drop)?),
            Self::Chromium | Self::Npm | Self::CppCompiler | Self::Cmake | Self::Make => {
                Ok(which::which(self.name()).map(drop)?)
            }
            // Only Linux has the test of the preview's window.
            Self::Xvfb | Self::Xcursor if !cfg!(target_os = "linux") => Ok(()),
            Self::Xvfb => Ok(which::which("Xvfb").map(drop)?),
            Self::Xcursor => {
                let libraries = Command::new("/sbin/ldconfig").arg("-p").read()?;
                libraries.contains("libXcursor.so.1").then_some(()).context("libXcursor is missing")
            }
            Self::Core => pfx::emulator::find_core(None).map(drop),
            Self::Mednafen => pfx::window::find_mednafen().map(drop),
            Self::Qemu => which::which(self.name()).map(drop).context("qemu-system-arm is missing"),
        }
    }
}

pub fn install(wanted: &[Package]) -> Result<()> {
    let missing = wanted.iter().filter(|package| package.find().is_err());
    let names: Vec<_> = missing.map(|package| package.name()).collect();
    if !names.is_empty() {
        let list = names.join(" ");
        eprintln!("Installing with apt-get: {list}");
        apt_install(&names).with_context(|| {
            format!("set-up failed. Run `sudo apt-get install {list}` and try again")
        })?;
    }
    wanted.iter().try_for_each(|package| package.find())
}

fn apt_install(names: &[&str]) -> Result<()> {
    ensure!(which::which("apt-get").is_ok(), "this system has no apt-get");
    let is_root = Command::new("id").arg("-u").read()?.trim() == "0";
    let apt = |arguments: &[&str]| {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        if !is_root && !std::io::stdin().is_terminal() {
            command.arg("--non-interactive");
        }
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]).args(arguments);
        command.stdout(std::io::stderr()).run()
    };
    // One dead source fails the update, and the packages may well be in another.
    if let Err(error) = apt(&["update"]) {
        eprintln!("{error}; trying the lists that there are");
    }
    apt(&[&["install", "--yes", "--no-install-recommends"], names].concat())
}

/// Makes sure of rustfmt and clippy, which a minimal toolchain lacks.
pub fn install_linters() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if !cargo().args([subcommand, "--version"]).output()?.status.success() {
            eprintln!("Installing with rustup: {component}");
            download(Command::new("rustup").args(["component", "add", component])).with_context(
                || format!("set-up failed. Run `rustup component add {component}`"),
            )?;
        }
    }
    Ok(())
}
