//! How to get a missing emulator on this system.

use std::env::consts::OS;

/// What can be missing.
#[derive(Clone, Copy)]
pub enum Missing {
    /// Beetle PSX, as a libretro core.
    Core,
    /// The program with a window.
    Mednafen,
}

/// A sentence, with no full stop.
pub fn install(missing: Missing) -> String {
    let manager = ["apt-get", "pacman", "dnf"].into_iter().find(|it| which::which(it).is_ok());
    advice(missing, OS, manager)
}

fn advice(missing: Missing, system: &str, manager: Option<&str>) -> String {
    let name = if matches!(missing, Missing::Core) { "libretro-beetle-psx" } else { "mednafen" };
    match (missing, system, manager) {
        (_, "linux", Some("apt-get")) => format!("Run `sudo apt-get install {name}`"),
        (_, "linux", Some("pacman")) => format!("Run `sudo pacman -S {name}`"),
        (Missing::Mednafen, "macos", _) => "Run `brew install mednafen`".into(),
        (Missing::Mednafen, ..) => {
            "Install Mednafen and put it on the path, or install DuckStation".into()
        }
        (Missing::Core, ..) => "Get Beetle PSX with RetroArch's Core Downloader".into(),
    }
}

#[cfg(test)]
#[test]
fn only_a_system_with_apt_is_told_to_use_it() {
    for missing in [Missing::Core, Missing::Mednafen] {
        let systems = [
            ("linux", Some("apt-get")),
            ("linux", Some("dnf")),
            ("macos", None),
            ("windows", None),
        ];
        assert_eq!(
            systems.map(|(system, manager)| advice(missing, system, manager).contains("apt")),
            [true, false, false, false]
        );
    }
}
