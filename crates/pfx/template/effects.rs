//! The effects of `effects.toml`. They give the same bits on a PC as on the console, so tests need no emulator.

use psx_particles::{
    Effect, EffectFile, EffectId, EffectMemory, Error, Feature, Kit, Shape, System2d, fx,
};

/// The file, as `build.rs` compiled it.
pub const FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/effects.pfx"));

/// The game links only the code that the file and the floor need.
const KIT: Kit<2, 0> = Kit::new([])
    .with_all(include!(concat!(env!("OUT_DIR"), "/effects.features.rs")))
    .with(Feature::Floor);

/// What the file is unpacked into.
pub type Unpacked = EffectMemory<{ EffectFile::memory_for(FILE) }>;

/// Room for 512 particles, 16 effects, 32 emitters and parts, 16 events, and 4,000 words of trails.
pub type System<'a> = System2d<'a, 512, 16, 32, 16, 4000>;

/// Adds the floor and the effects. Returns the first of those, and the next that no other starts.
pub fn add<'a>(system: &mut System<'a>, memory: &'a mut Unpacked) -> Result<[EffectId; 2], Error> {
    system.add_kit(&KIT)?;
    system.add_collider(Shape::floor(fx!(210)))?;
    let all = EffectFile::parse(FILE)?.load(memory)?.as_slice();
    let starts = |parent: &Effect, name| {
        parent.parts.iter().any(|it| it.effect.name == name)
            || parent.sub_emitters.iter().any(|it| it.effect.name == name)
    };
    let next = all[1..]
        .iter()
        .find(|it| !all.iter().any(|parent| starts(parent, it.name)));
    Ok([
        system.add_effect(all[0])?,
        system.add_effect(next.unwrap_or(&all[0]))?,
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use psx_particles::TickRate;

    /// The most particles that one of the two effects has in five seconds, and how many did not fit.
    fn play(which: usize) -> Result<(usize, usize), Error> {
        let mut memory = Unpacked::new();
        let mut system = System::bare(TickRate::NTSC, 1);
        let effects = add(&mut system, &mut memory)?;
        system.play(effects[which], (160, 200))?;
        for _ in 0..300 {
            system.step();
        }
        Ok((system.counts().peak, system.counts().dropped))
    }

    #[test]
    fn the_first_effect_fits_in_the_system() {
        assert!(matches!(play(0), Ok((1.., 0))));
    }

    #[test]
    fn so_does_the_next() {
        assert!(matches!(play(1), Ok((1.., 0))));
    }
}
