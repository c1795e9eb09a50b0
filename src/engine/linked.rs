//! The code that a system has. The engine names none of it, so a program links only what its systems are given.

use super::{
    births::Tend,
    budget::Thin,
    emitter::Emitter,
    events::Note,
    fields::ApplyForces,
    posing::Posing,
    step::{Finish, SweepStream},
    tick::{Engine, Tick},
};
use crate::{
    birth::{Batch, Initialize, Region, geometry},
    compile::{Clock, Program, curves::ApplyCurves},
    draw::{OwnLooks, Painters},
    effect::{Effect, Force, limits},
    error::Error,
    feature::Feature,
    handle::EffectId,
    kernel::{BirthKernel, ColliderKernel, ForceKernel, MotionKernel, TrailKernel, data::Field},
    math::Vector,
    physics::{HitFloor, Near, Push},
};

/// A look's usual painters, and those for a [special](crate::compile::Dress::is_special) dress.
pub type Look<const D: usize> = &'static [Painters<D>; 2];

/// That of one feature.
#[derive(Clone, Copy)]
pub enum Code<const D: usize> {
    Unlinked,
    Region(Region<D>),
    /// With what measures it.
    Polyline(fn(&mut crate::birth::Litter<'_, D>), fn(&[Vector], &mut [u16; limits::POLYLINE])),
    Heading(BirthKernel),
    Initializer(Initialize<D>, OwnLooks<D>),
    /// With nothing to touch, for short lives, and for long.
    Drag(&'static [MotionKernel; 3]),
    SpeedLimit(ForceKernel, MotionKernel),
    /// With what prepares its field.
    Force(Push<D>, fn(&Force<'_>, bool, u32) -> Field),
    Wrap(ColliderKernel),
    KillRule,
    Floor(HitFloor<D>),
    Collider(Near),
    Look(Look<D>),
    /// With what finishes its program.
    Figure(Look<D>, fn(&mut Program<'_>)),
    /// With what finishes each birth, and if its particles never move, what ages them.
    Shaped(Look<D>, geometry::Shape<D>, Option<MotionKernel>),
    Trail(TrailKernel),
    Curves(ApplyCurves),
    Note(Note<D>),
    /// Starts those of an emitter that are due.
    Parts(fn(&mut Engine<'_, '_, D>, usize)),
    Transform(&'static Posing<D>),
}

macro_rules! hooks {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {
        /// Stages that come with any of several features, or with the first call that needs them.
        #[derive(Clone, Copy)]
        pub struct Hooks<const D: usize> {
            $($(#[$doc])* pub $name: Option<$type>,)*
        }

        impl<const D: usize> Hooks<D> {
            const NONE: Self = Self { $($name: None),* };

            pub fn merge(&mut self, other: &Self) {
                $(self.$name = self.$name.or(other.$name);)*
            }
        }
    };
}

hooks! {
    push: ApplyForces<D>,
    finish: Finish<D>,
    sweep: SweepStream<D>,
    tend: Tend<D>,
    /// Makes the sub-emitters' bursts that are waiting.
    drain: fn(&mut Engine<'_, '_, D>),
    /// Frees a stream, and returns its index.
    make_way: fn(&mut Engine<'_, '_, D>) -> Option<usize>,
    /// Has older particles give way to so many of an effect, and returns how many then fit.
    make_room: fn(&mut Engine<'_, '_, D>, EffectId, usize) -> usize,
    thin: Thin<D>,
    /// Moves an emitter that has somewhere to go.
    travel: fn(&mut Emitter<'_, D>, &Program<'_>, &Clock) -> Batch,
    /// Whether the budget has room to start a part that is one burst.
    admits: fn(&mut Engine<'_, '_, D>, EffectId) -> bool,
    /// Runs a tick in which some emitters keep their own time.
    paced: fn(&mut Engine<'_, '_, D>, &mut Tick<'_, '_, D>),
}

/// The code of some features.
#[derive(Clone, Copy)]
pub struct Linked<const D: usize> {
    pub hooks: Hooks<D>,
    pub codes: [Code<D>; Feature::ALL.len()],
}

impl<const D: usize> Linked<D> {
    pub const NONE: Self = Self { hooks: Hooks::NONE, codes: [Code::Unlinked; _] };

    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn merge(&mut self, other: &Self) {
        let given = self
            .codes
            .iter_mut()
            .zip(&other.codes)
            .filter(|(_, code)| !matches!(code, Code::Unlinked));
        given.for_each(|(own, code)| *own = *code);
        self.hooks.merge(&other.hooks);
    }

    #[inline(always)]
    pub fn get(&self, feature: impl Into<Option<Feature>>) -> &Code<D> {
        feature.into().map_or(&Code::Unlinked, |feature| &self.codes[feature as usize])
    }

    pub fn require(&self, feature: impl Into<Option<Feature>>) -> Result<(), Error> {
        let missing = feature.into().filter(|&feature| matches!(self.get(feature), Code::Unlinked));
        missing.map_or(Ok(()), |feature| Err(Error::Unlinked(feature)))
    }

    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn require_effect(&self, effect: &Effect<'_>) -> Result<(), Error> {
        let mut needed =
            effect.own_features().into_iter().chain(effect.forces.iter().map(Force::feature));
        needed.try_for_each(|feature| self.require(feature))?;
        effect.children().try_for_each(|child| self.require_effect(child))
    }
}
