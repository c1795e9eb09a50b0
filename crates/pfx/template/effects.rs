//! The game's effects. They give the same bits on a PC as on the console, so tests need no emulator.

use psx_particles::{Color, Effect, Feature, Kit, Shape, System2d, Vector, fx, vector};

/// Room for 512 particles.
pub type System = System2d<'static, 512>;

/// What the particles bounce on.
pub const FLOOR: Shape = Shape::floor(fx!(210));

/// The game links only the code that these effects and the floor need.
pub const KIT: Kit<2, 2> = Kit::new([&FOUNTAIN, &SPARKS]).with(Feature::Floor);

/// A steady jet of water.
const FOUNTAIN: Effect = Effect::new("fountain")
    .rate(fx!(150))
    .cone(Vector::UP, fx!(12))
    .speed(fx!(180), fx!(240))
    .gravity(vector!(0, 240))
    .lifetime(fx!(1.5), fx!(2))
    .color(Color::hex(0x2060E0), Color::hex(0x60B0FF));

/// Sparks in every direction, for bursts.
const SPARKS: Effect = Effect::new("sparks")
    .speed(fx!(40), fx!(140))
    .gravity(vector!(0, 120))
    .lifetime(fx!(0.4), fx!(0.9))
    .color(Color::hex(0xFF6010), Color::hex(0xFFC030));

#[cfg(test)]
mod tests {
    use super::*;
    use psx_particles::{Error, TickRate};

    #[test]
    fn the_fountain_rises_and_fits_in_the_system() -> Result<(), Error> {
        let mut system = System::bare(TickRate::NTSC, 1);
        let [fountain, _] = system.add_kit(&KIT)?;
        system.add_collider(FLOOR)?;
        system.play(fountain, (160, 200))?;
        for _ in 0..300 {
            system.step();
        }
        assert!(system.particles().any(|drop| drop.position().y < fx!(120)));
        assert!(system.particles().all(|drop| drop.position().y <= fx!(210)));
        assert_eq!(system.counts().dropped, 0);
        Ok(())
    }

    #[test]
    fn sparks_are_gone_in_a_second() -> Result<(), Error> {
        let mut system = System::bare(TickRate::NTSC, 1);
        let [_, sparks] = system.add_kit(&KIT)?;
        assert_eq!(system.burst(sparks, (160, 120), 64), 64);
        for _ in 0..60 {
            system.step();
        }
        assert_eq!(system.counts().live, 0);
        Ok(())
    }
}
