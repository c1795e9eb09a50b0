//! The code of each feature. Nothing else names it, so a program links only what its systems are given.

use crate::{
    birth::{self, Initialize, Region, regions},
    compile::field,
    draw::{self, OwnLooks},
    effect::{Effect, Force, MAX_POLYLINE},
    error::Error,
    feature::Feature,
    kernel::{
        self, BirthKernel, ColliderKernel, ForceKernel, MotionKernel, TrailKernel, data::Field,
    },
    math::Vector,
    physics::{self, HitFloor, Near, Push, SweepAll, forces, sweep::sweep_all},
    stream::Painters,
};

#[derive(Clone, Copy)]
pub enum Code<const D: usize> {
    Unlinked,
    Region(Region<D>),
    /// With what measures it.
    Polyline(Region<D>, fn(&[Vector], &mut [u16; MAX_POLYLINE])),
    Heading(BirthKernel),
    Initializer(Initialize<D>, OwnLooks<D>),
    /// For short lives, and for long.
    Drag([MotionKernel; 2]),
    SpeedLimit(ForceKernel, MotionKernel),
    /// With what prepares its field.
    Force(Push<D>, fn(&Force<'_>, bool, u32) -> Field),
    Wrap(ColliderKernel),
    KillRule(SweepAll<D>),
    Floor(HitFloor<D>),
    Collider(Near, SweepAll<D>),
    /// The usual kernels, and those for a [special](crate::compile::Dress::is_special) dress.
    Look(&'static [Painters; 2]),
    Trail(TrailKernel),
}

impl<const D: usize> Code<D> {
    const fn of(feature: Feature) -> Self {
        use {Feature::*, kernel::*};
        macro_rules! look {
            ($($any:ident, $plain:ident);+) => {
                Self::Look(&const { [$(Painters { any: $any[D - 2], plain: $plain[D - 2] }),+] })
            };
        }
        let d = D - 2;
        match feature {
            BoxRegion => Self::Region(Region::Kernel(IN_BOX[d])),
            Disc => Self::Region(Region::Kernel(IN_DISC[d])),
            Ball => Self::Region(Region::Kernel(if D == 2 { IN_DISC[d] } else { IN_BALL[d] })),
            Points => Self::Region(Region::Listed(regions::at_points)),
            Polyline => Self::Polyline(
                Region::Listed(regions::along_polyline),
                regions::measure_polyline::<D>,
            ),
            Away => Self::Heading(AWAY[d]),
            Initializer => Self::Initializer(birth::initialize, draw::own_looks),

            Drag => Self::Drag([GLIDE[d], GLIDE_FAR[d]]),
            SpeedLimit => Self::SpeedLimit(SPEED_LIMIT[d], DRIFT[d]),
            Attractor => Self::Force(Push::Kernel(ATTRACTOR[d]), field::prepare::<D>),
            Vortex => Self::Force(Push::Kernel(VORTEX[d]), field::prepare::<D>),
            Explosion => Self::Force(Push::Kernel(EXPLOSION[d]), field::prepare::<D>),
            Buoyancy => Self::Force(Push::Kernel(BUOYANCY[d]), field::prepare::<D>),
            Dipole => Self::Force(Push::Kernel(DIPOLE[d]), field::prepare::<D>),
            Turbulence => Self::Force(Push::Kernel(TURBULENCE[d]), field::prepare::<D>),
            Surface => Self::Force(Push::Plain(forces::surface), field::prepare::<D>),
            CustomForce => Self::Force(Push::Plain(forces::custom), field::prepare::<D>),
            Wrap => Self::Wrap(WRAP[d]),
            KillRule => Self::KillRule(sweep_all),

            Floor => Self::Floor(physics::hit_floor),
            Plane => Self::Collider(Near::Enclosure(PLANE[d]), sweep_all),
            Sphere => Self::Collider(Near::Solid(NEAR_SPHERE[d]), sweep_all),
            Cuboid => Self::Collider(Near::Solid(NEAR_BOX[d]), sweep_all),
            Room => Self::Collider(Near::Enclosure(ROOM[d]), sweep_all),
            CustomShape => Self::Collider(Near::Custom, sweep_all),

            Dot => look![DOTS, PLAIN_DOTS; DOTS, PLAIN_OPAQUE_DOTS],
            Rect => look![RECTS, PLAIN_RECTS; EVEN_RECTS, PLAIN_EVEN_RECTS],
            Streak => look![STREAKS, PLAIN_STREAKS; STREAKS, STREAKS],
            Sprite => look![SPRITES, PLAIN_SPRITES; SPRITES, PLAIN_RICH_SPRITES],
            Quad => look![QUADS, PLAIN_QUADS; QUADS, QUADS],
            Trail => Self::Trail(REMEMBER[d]),
            LineTrail => look![LINES, LINES; LINES, LINES],
            Ribbon => look![RIBBONS, RIBBONS; RIBBONS, RIBBONS],
        }
    }
}

/// The code of some features.
#[derive(Clone, Copy)]
pub struct Linked<const D: usize>([Code<D>; Feature::ALL.len()]);

impl<const D: usize> Linked<D> {
    pub const NONE: Self = Self([Code::Unlinked; _]);
    pub const ALL: Self = Self::NONE.with_all(Feature::ALL);

    pub const fn with(mut self, feature: Feature) -> Self {
        self.0[feature as usize] = Code::of(feature);
        if let Code::Collider(..) = self.0[feature as usize] {
            self.0[Feature::Plane as usize] = Code::of(Feature::Plane);
            self.0[Feature::Floor as usize] = Code::of(Feature::Floor);
        }
        self
    }

    pub const fn with_all(mut self, features: &[Feature]) -> Self {
        crate::macros::each!(feature in features => { self = self.with(*feature); });
        self
    }

    /// With all that `effect` and its sub-emitters need.
    pub const fn with_effect(mut self, effect: &Effect<'_>) -> Self {
        let own = effect.own_features();
        crate::macros::each!(feature in own.as_slice() => { self = self.with_any(*feature); });
        crate::macros::each!(force in effect.forces => { self = self.with_any(force.feature()); });
        crate::macros::each!(sub in effect.sub_emitters => { self = self.with_effect(sub.effect); });
        self
    }

    const fn with_any(self, feature: Option<Feature>) -> Self {
        if let Some(feature) = feature { self.with(feature) } else { self }
    }

    pub fn merge(&mut self, other: &Self) {
        let given =
            self.0.iter_mut().zip(&other.0).filter(|(_, code)| !matches!(code, Code::Unlinked));
        given.for_each(|(own, code)| *own = *code);
    }

    #[inline(always)]
    pub fn get(&self, feature: impl Into<Option<Feature>>) -> &Code<D> {
        feature.into().map_or(&Code::Unlinked, |feature| &self.0[feature as usize])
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
        effect.sub_emitters.iter().try_for_each(|sub| self.require_effect(sub.effect))
    }
}
