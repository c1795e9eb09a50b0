//! Pad input written out in advance.

use anyhow::{Context, Error, Result, ensure};
use std::{ops::RangeInclusive, str::FromStr};

/// In the order of their libretro ids.
const BUTTONS: [&str; 14] = [
    "cross", "square", "select", "start", "up", "down", "left", "right", "circle", "triangle",
    "l1", "r1", "l2", "r2",
];

/// Which buttons are down in which frames: `30:cross, 60-90:left+up`. Ranges include both ends.
#[derive(Clone, Debug, Default)]
pub struct PadScript(Vec<(RangeInclusive<u32>, u16)>);

impl PadScript {
    /// The buttons down in `frame`, a bit for each libretro id.
    pub fn buttons(&self, frame: u32) -> u16 {
        let held = self.0.iter().filter(|(frames, _)| frames.contains(&frame));
        held.fold(0, |all, (_, buttons)| all | buttons)
    }
}

impl FromStr for PadScript {
    type Err = Error;

    fn from_str(script: &str) -> Result<Self> {
        let steps = script.split(',').map(str::trim).filter(|step| !step.is_empty());
        steps.map(parse_step).collect::<Result<_>>().map(Self)
    }
}

fn parse_step(step: &str) -> Result<(RangeInclusive<u32>, u16)> {
    let form = || format!("`{step}` is not FRAME:BUTTON or FIRST-LAST:BUTTON+BUTTON");
    let (frames, names) = step.split_once(':').with_context(form)?;
    let (first, last) = frames.split_once('-').unwrap_or((frames, frames));
    let frames =
        first.trim().parse().with_context(form)?..=last.trim().parse().with_context(form)?;
    ensure!(!frames.is_empty(), "`{step}` ends before it starts");
    let mut buttons = 0;
    for name in names.split('+').map(str::trim) {
        let id = BUTTONS.iter().position(|known| known.eq_ignore_ascii_case(name));
        buttons |=
            1 << id.with_context(|| format!("no button `{name}`; use {}", BUTTONS.join(", ")))?;
    }
    Ok((frames, buttons))
}

#[cfg(test)]
mod tests {
    use super::PadScript;

    #[test]
    fn steps_overlap_and_include_both_ends() {
        let script: PadScript = "2:Cross, 1-3: left + up,".parse().unwrap();
        assert_eq!([0, 1, 2, 3, 4].map(|frame| script.buttons(frame)), [0, 0x50, 0x51, 0x50, 0]);
    }

    #[test]
    fn mistakes_are_named() {
        for (script, complaint) in
            [("cross", "is not FRAME"), ("9-3:up", "ends before"), ("1:x", "no button `x`")]
        {
            let error = script.parse::<PadScript>().unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
        }
    }
}
