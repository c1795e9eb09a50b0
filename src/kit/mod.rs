//! Linking only what a game uses.

mod code;
pub mod module;

use crate::{effect::Effect, engine::Linked, error::Error, feature::Feature, macros::each};

/// `N` effects that are named when a game is built, with the code that they need in `D` dimensions.
///
/// A system that is made [`bare`](crate::ParticleSystem::bare) has only the code of the kits that it is given, so
/// the linker leaves the rest out. Make a kit as a `const`, which also checks its effects at compile time.
///
/// ```
/// use psx_particles::{Error, Feature, Kit, Shape, System3d, TickRate, fx, presets};
///
/// const KIT: Kit<3, 2> = Kit::new([&presets::FLAME, &presets::SPARKS]).with(Feature::Floor);
///
/// let mut system = System3d::<256>::bare(TickRate::NTSC, 1);
/// let [flame, sparks] = system.add_kit(&KIT)?;
/// system.add_collider(Shape::floor(fx!(0)))?;
/// assert_eq!(system.add_collider(Shape::sphere((0, 0).into(), fx!(9))), Err(Error::Unlinked(Feature::Sphere)));
/// # Ok::<(), Error>(())
/// ```
///
/// A value out of range does not compile:
///
/// ```compile_fail,E0080
/// use psx_particles::{Effect, Kit, fx};
/// const KIT: Kit<3, 1> = Kit::new([&Effect::new("slow").drag(fx!(99))]);
/// ```
#[derive(Clone, Copy)]
pub struct Kit<'a, const D: usize, const N: usize> {
    pub(crate) effects: [&'a Effect<'a>; N],
    pub(crate) linked: Linked<D>,
}

impl<'a, const D: usize, const N: usize> Kit<'a, D, N> {
    /// These effects, and all that they and their sub-emitters need.
    ///
    /// # Panics
    ///
    /// If a value is out of range, with that value's name. In a `const`, that is a compile error.
    pub const fn new(effects: [&'a Effect<'a>; N]) -> Self {
        const { assert!(D == 2 || D == 3, "a kit is 2D or 3D") };
        let mut linked = Linked::NONE;
        each!(effect in effects.as_slice() => {
            if let Err(Error::OutOfRange { name, .. }) = effect.check() {
                panic!("{}", name);
            }
            linked = linked.with_effect(effect);
        });
        Self { effects, linked }
    }

    /// With one more feature: for a collider, a system's own force, or an effect that is loaded later.
    #[must_use]
    pub const fn with(self, feature: Feature) -> Self {
        Self { linked: self.linked.with(feature), ..self }
    }

    /// With each of these, such as the list that `pfx-build` writes for an effect file.
    #[must_use]
    pub const fn with_all(self, features: &[Feature]) -> Self {
        Self { linked: self.linked.with_all(features), ..self }
    }
}

impl<const D: usize, const N: usize> core::fmt::Debug for Kit<'_, D, N> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Kit")
            .field("effects", &self.effects.map(|effect| effect.name))
            .finish_non_exhaustive()
    }
}
