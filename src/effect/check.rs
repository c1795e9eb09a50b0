//! The range of every value. The engine's arithmetic cannot overflow within them.

use super::{Effect, Force, Form, Heading, Look, Region, Response, Shape};
use crate::{
    error::{Error, require},
    macros::each,
    math::{Fx, Vector, fx},
};

pub(crate) const MAX_DRAG: Fx = fx!(12);
pub(crate) const MAX_FORCES: usize = 8;
pub(crate) const MAX_LIFETIME: Fx = fx!(30);
pub(crate) const MAX_POLYLINE: usize = 32;
pub(crate) const MAX_SUB_EMITTERS: usize = 4;
const MAX_NESTING: u32 = 4;

const PLACE: &str = "within ±16,000 on each axis";
const OFFSET: &str = "within ±4,096 on each axis";

const fn within(value: Fx, least: Fx, most: Fx) -> bool {
    value.to_bits() >= least.to_bits() && value.to_bits() <= most.to_bits()
}

const fn range_within((low, high): (Fx, Fx), least: Fx, most: Fx) -> bool {
    within(low, least, high) && within(high, low, most)
}

const fn parts_within(vector: Vector, least: Fx, most: Fx) -> bool {
    within(vector.x, least, most) && within(vector.y, least, most) && within(vector.z, least, most)
}

const fn is_place(vector: Vector) -> bool {
    parts_within(vector, fx!(-16_000), fx!(16_000))
}

const fn is_offset(vector: Vector) -> bool {
    parts_within(vector, fx!(-4096), fx!(4096))
}

const fn is_direction(vector: Vector) -> bool {
    !parts_within(vector, Fx::ZERO, Fx::ZERO)
}

impl Effect<'_> {
    /// Names the first value that is out of range. Adding an effect to a system checks it too, but
    /// this can be done at compile time.
    pub const fn check(&self) -> Result<(), Error> {
        self.check_nested(0)
    }

    const fn check_nested(&self, depth: u32) -> Result<(), Error> {
        require!(self.check_emission());
        require!(self.check_birth());
        require!(self.check_motion());
        require!(self.check_look());
        require!(self.sub_emitters.len() <= MAX_SUB_EMITTERS, "sub_emitters", "at most 4");
        each!(sub in self.sub_emitters => {
            require!(depth < MAX_NESTING, "sub_emitters", "nested at most 4 deep");
            require!(matches!(sub.cap, 1..=32), "sub_emitters.cap", "1 to 32");
            require!(!sub.min_speed.is_negative(), "sub_emitters.min_speed", "0 or more");
            require!(sub.effect.check_nested(depth + 1));
        });
        Ok(())
    }

    const fn check_emission(&self) -> Result<(), Error> {
        require!(!self.rate.is_negative(), "rate", "0 or more");
        require!(!self.rate_per_unit.is_negative(), "rate_per_unit", "0 or more");
        require!(!matches!(self.limit, Some(0)), "limit", "1 or more");
        require!(
            !self.looping || self.duration.is_some(),
            "duration",
            "given for an effect that loops"
        );
        let end = match self.duration {
            Some(duration) => duration,
            None => fx!(3600),
        };
        require!(within(end, Fx::DELTA, fx!(3600)), "duration", "above 0 and at most 3,600");
        require!(self.bursts.len() <= 32, "bursts", "at most 32");
        each!(burst in self.bursts => {
            require!(within(burst.time, Fx::ZERO, end), "bursts.time", "from 0 to the duration");
        });
        Ok(())
    }

    const fn check_birth(&self) -> Result<(), Error> {
        match self.region {
            Region::Point => {}
            Region::Points(points) | Region::Polyline(points) => {
                if let Region::Polyline(_) = self.region {
                    require!(matches!(points.len(), 2..=MAX_POLYLINE), "region", "2 to 32 points");
                }
                require!(!points.is_empty(), "region", "at least one point");
                each!(point in points => { require!(is_offset(*point), "region", OFFSET); });
            }
            Region::Box(half) => {
                require!(
                    parts_within(half, Fx::ZERO, fx!(4096)),
                    "region",
                    "0 to 4,096 on each axis"
                );
            }
            Region::Disc(r) | Region::Ring(r) | Region::Ball(r) | Region::Shell(r) => {
                require!(within(r, Fx::ZERO, fx!(4096)), "region", "of radius 0 to 4,096");
            }
        }
        match self.heading {
            Heading::Cone { direction, spread } => {
                require!(is_direction(direction), "direction", "longer than zero");
                require!(within(spread, Fx::ZERO, fx!(180)), "spread", "0 to 180");
            }
            Heading::FromPoint(point) => require!(is_offset(point), "heading.point", OFFSET),
            Heading::FromLine { point, direction } => {
                require!(is_offset(point), "heading.point", OFFSET);
                require!(is_direction(direction), "heading.direction", "longer than zero");
            }
        }
        let speed = range_within(self.speed, fx!(-16_000), fx!(16_000));
        require!(speed, "speed", "within ±16,000, least first");
        require!(
            parts_within(self.jitter, Fx::ZERO, fx!(16_000)),
            "jitter",
            "0 to 16,000 on each axis"
        );
        require!(within(self.inherit, fx!(-4), fx!(4)), "inherit", "within ±4");
        let lifetime = range_within(self.lifetime, Fx::DELTA, MAX_LIFETIME);
        require!(lifetime, "lifetime", "above 0 and at most 30, least first");
        Ok(())
    }

    const fn check_motion(&self) -> Result<(), Error> {
        require!(within(self.mass, fx!(0.0625), fx!(1024)), "mass", "1/16 to 1,024");
        require!(Force::Drag(self.drag).check());
        require!(self.forces.len() <= MAX_FORCES, "forces", "at most 8");
        each!(force in self.forces => { require!(force.check()); });
        if let Some(half) = self.wrap {
            require!(parts_within(half, Fx::ZERO, fx!(4096)), "wrap", "0 to 4,096 on each axis");
            require!(self.trail == 0, "trail", "0 in an effect that wraps");
        }
        self.response.check()
    }

    const fn check_look(&self) -> Result<(), Error> {
        require!(range_within(self.size, Fx::ZERO, fx!(1024)), "size", "0 to 1,024, least first");
        require!(self.size_over_life.len() <= 32, "size_over_life", "at most 32 factors");
        each!(factor in self.size_over_life => {
            require!(within(*factor, Fx::ZERO, fx!(16)), "size_over_life", "0 to 16");
        });
        require!(self.color_over_life.len() <= 32, "color_over_life", "at most 32 colors");
        require!(
            range_within(self.angle, fx!(-360), fx!(360)),
            "angle",
            "within ±360, least first"
        );
        require!(
            range_within(self.spin, fx!(-3000), fx!(3000)),
            "spin",
            "within ±3,000, least first"
        );
        require!(matches!(self.trail, 0 | 2..=512), "trail", "0, or 2 to 512");
        let (least, most) = self.screen_size;
        require!(least >= 1 && least <= most, "screen_size", "1 to 255, least first");
        match self.look {
            Look::Streak(seconds) => {
                require!(within(seconds, Fx::ZERO, Fx::ONE), "streak", "0 to 1")
            }
            Look::Sprite(sprite) | Look::Quad(sprite) => require!(sprite.check()),
            Look::Hidden | Look::Dot | Look::Rect => {}
        }
        Ok(())
    }
}

impl Response {
    pub(crate) const fn check(&self) -> Result<(), Error> {
        if let Self::Bounce { bounce, friction } = *self {
            require!(within(bounce, Fx::ZERO, Fx::ONE), "bounce", "0 to 1");
            require!(within(friction, Fx::ZERO, Fx::ONE), "friction", "0 to 1");
        }
        Ok(())
    }
}

impl Shape<'_> {
    pub(crate) const fn check(&self) -> Result<(), Error> {
        require!(is_place(self.center), "shape.center", PLACE);
        match self.form {
            Form::Plane { normal } => {
                require!(is_direction(normal), "shape.normal", "longer than zero")
            }
            Form::Sphere { radius } => {
                require!(
                    within(radius, Fx::DELTA, fx!(16_000)),
                    "shape.radius",
                    "above 0 and at most 16,000"
                );
            }
            Form::Box { half } | Form::Room { half } => {
                require!(
                    parts_within(half, Fx::ZERO, fx!(16_000)),
                    "shape.half",
                    "0 to 16,000 on each axis"
                );
            }
            Form::Custom { scale, .. } => {
                require!(
                    within(scale, fx!(1.0 / 256.0), fx!(256)),
                    "placement.scale",
                    "1/256 to 256"
                );
            }
        }
        Ok(())
    }
}

impl Force<'_> {
    pub(crate) const fn check(&self) -> Result<(), Error> {
        if let Self::Vortex { axis, .. } | Self::Dipole { axis, .. } = *self {
            require!(is_direction(axis), "force.axis", "longer than zero");
        }
        if let Self::Drag(drag) | Self::Buoyancy { drag, .. } = *self {
            require!(within(drag, Fx::ZERO, MAX_DRAG), "drag", "0 to 12");
        }
        match *self {
            Self::Attractor { center, radius, .. }
            | Self::Vortex { center, radius, .. }
            | Self::Explosion { center, radius, .. }
            | Self::Dipole { center, radius, .. } => {
                require!(is_place(center), "force.center", PLACE);
                require!(radius.is_positive(), "force.radius", "above 0");
            }
            Self::Buoyancy { surface, depth, .. } => {
                require!(
                    within(surface, fx!(-16_000), fx!(16_000)),
                    "force.surface",
                    "within ±16,000"
                );
                require!(depth.is_positive(), "force.depth", "above 0");
            }
            Self::Turbulence { size, .. } => {
                require!(within(size, Fx::ONE, Fx::MAX), "force.size", "1 or more")
            }
            Self::SpeedLimit(limit) => require!(!limit.is_negative(), "speed_limit", "0 or more"),
            Self::Surface { ref shape, .. } => require!(shape.check()),
            Self::Gravity(_) | Self::Drag(_) | Self::Wind(_) | Self::Custom(_) => {}
        }
        Ok(())
    }
}
