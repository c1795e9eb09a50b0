//! Which features an effect, a force or a shape needs.

use super::{
    birth::{Heading, Region},
    description::Effect,
    force::Force,
    geometry::{Facing, Geometry},
    look::{Look, TrailLook},
    shape::{Form, Shape},
};
use crate::feature::Feature;

impl Effect<'_> {
    pub(crate) const fn region_feature(&self) -> Option<Feature> {
        Some(match self.region {
            _ if matches!(self.geometry, Some(Geometry::Swing { .. })) => return None,
            Region::EvenRing { .. } | Region::EvenLine { .. } => Feature::EvenRegion,
            Region::Arc { .. } => Feature::Arc,
            Region::Mesh => Feature::Mesh,
            Region::Point if matches!(self.heading, Heading::Cone { .. }) => return None,
            // Leaving a point or a line takes an offset, so there a point is a box of no size.
            Region::Point | Region::Box(_) => Feature::BoxRegion,
            Region::Disc(_) | Region::Ring(_) => Feature::Disc,
            Region::Ball(_) | Region::Shell(_) => Feature::Ball,
            Region::Points(_) => Feature::Points,
            Region::Polyline(_) => Feature::Polyline,
        })
    }

    pub(crate) const fn look_feature(&self) -> Option<Feature> {
        if let Some(shape) = self.shape() {
            return Some(match shape {
                Geometry::Card(card) if matches!(card.facing, Facing::Velocity(_)) => {
                    Feature::StretchedCard
                }
                Geometry::Card(_) => Feature::Card,
                Geometry::Ring(_) => Feature::Ring,
                Geometry::Beam(_) => Feature::Beam,
                Geometry::Swing { .. } => Feature::Swing,
                Geometry::Decal => Feature::Decal,
                Geometry::Shards => Feature::Shards,
                Geometry::Flash => Feature::Flash,
            });
        }
        Some(match self.look {
            Look::Hidden => return None,
            Look::Dot => Feature::Dot,
            Look::Rect => Feature::Rect,
            Look::Streak(_) => Feature::Streak,
            Look::Sprite(_) => Feature::Sprite,
            Look::Quad(_) if self.soft_alpha.is_some() => Feature::SoftQuad,
            Look::Quad(_) => Feature::Quad,
        })
    }

    pub(crate) const fn trail_feature(&self) -> Option<Feature> {
        match self.trail_look {
            _ if self.trail == 0 => None,
            TrailLook::Hidden => None,
            TrailLook::Line => Some(Feature::LineTrail),
            TrailLook::Ribbon if self.trail_sprite.is_some() => Some(Feature::TexturedRibbon),
            TrailLook::Ribbon => Some(Feature::Ribbon),
        }
    }

    /// All that it needs, apart from what its forces, its sub-emitters and its parts do.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub(crate) const fn own_features(&self) -> [Option<Feature>; 13] {
        const fn when(is_used: bool, feature: Feature) -> Option<Feature> {
            if is_used { Some(feature) } else { None }
        }
        [
            when(!matches!(self.heading, Heading::Cone { .. }), Feature::Away),
            self.region_feature(),
            when(self.initializer.is_some(), Feature::Initializer),
            when(!self.drag.is_zero(), Feature::Drag),
            when(self.wrap.is_some(), Feature::Wrap),
            when(self.kill_rule.is_some(), Feature::KillRule),
            self.look_feature(),
            self.trail_feature(),
            when(self.trail != 0, Feature::Trail),
            when(self.reports_events, Feature::Events),
            when(!self.sub_emitters.is_empty(), Feature::SubEmitters),
            when(!self.parts.is_empty(), Feature::Parts),
            when(self.curves.is_some(), Feature::Curves),
        ]
    }
}

impl Force<'_> {
    pub(crate) const fn feature(&self) -> Option<Feature> {
        Some(match self {
            Self::Gravity(_) | Self::Wind(_) => return None,
            Self::Drag(_) => Feature::Drag,
            Self::SpeedLimit(_) => Feature::SpeedLimit,
            Self::Attractor { .. } | Self::Target { .. } => Feature::Attractor,
            Self::Swirl { .. } => Feature::Swirl,
            Self::Orbit { .. } => Feature::Orbit,
            Self::Vortex { .. } => Feature::Vortex,
            Self::Explosion { .. } => Feature::Explosion,
            Self::Buoyancy { .. } => Feature::Buoyancy,
            Self::Dipole { .. } => Feature::Dipole,
            Self::Turbulence { .. } => Feature::Turbulence,
            Self::Surface { .. } => Feature::Surface,
            Self::Custom(_) => Feature::CustomForce,
        })
    }
}

impl Shape<'_> {
    pub(crate) const fn feature(&self) -> Feature {
        match self.form {
            _ if self.floor_height().is_some() => Feature::Floor,
            Form::Plane { .. } => Feature::Plane,
            Form::Sphere { .. } => Feature::Sphere,
            Form::Box { .. } => Feature::Cuboid,
            Form::Room { .. } => Feature::Room,
            Form::Custom { .. } => Feature::CustomShape,
        }
    }
}
