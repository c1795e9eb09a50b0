//! The README's table of what each preset costs, which is laid out as its picture is.

use anyhow::{Context, Result};
use pfx::preview::FRAME_CYCLES;
use psx_particles::presets;

/// The presets in a row of the picture.
pub const ACROSS: usize = 7;

/// `readme`, with that table made from the `cycles` of each benchmark case.
pub fn updated(readme: &str, cycles: impl Fn(&str) -> Option<f64>) -> Result<String> {
    let mut readme = readme.to_owned();
    for row in presets::ALL.chunks(ACROSS) {
        let names = Vec::from_iter(row.iter().map(|preset| preset.name.replace(' ', "_")));
        let mut new = String::from("|");
        for name in &names {
            let cycles = cycles(&format!("preset_{name}"))
                .with_context(|| format!("{name} has no figure"))?;
            new += &format!(" `{}` {:.0}% |", name.to_uppercase(), 100.0 * cycles / FRAME_CYCLES);
        }
        let start = format!("| `{}` ", names[0].to_uppercase());
        let old = readme.lines().find(|line| line.starts_with(&start));
        readme = readme.replace(
            old.with_context(|| format!("the README has no row that starts {start}"))?,
            &new,
        );
    }
    Ok(readme)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_rewritten_and_one_that_is_missing_is_named() {
        let readme = include_str!("../../../README.md");
        let new = updated(readme, |case| {
            Some(if case == "preset_big_blast" { FRAME_CYCLES } else { 0.0 })
        })
        .unwrap();
        assert!(new.contains("\n| `TORCH` 0% | `BIG_BLAST` 100% | `FIREBALL` 0% |"));
        assert_eq!(new.lines().count(), readme.lines().count());
        assert!(updated("", |_| Some(0.0)).unwrap_err().to_string().contains("EXPLOSION"));
    }
}
