//! The range of every value. The engine's arithmetic cannot overflow within them.

use super::{
    Effect, Facing, Force, Form, Geometry, Heading, Look, Region, Response, Shape, TrailLook,
    ranges::*,
};
use crate::{
    error::{Error, require},
    macros::each,
    math::{Fx, fx},
};

impl Effect<'_> {
    /// Names the first value that is out of range. Adding an effect to a system checks it too, but
    /// this can be done at compile time.
    pub const fn check(&self) -> Result<(), Error> {
        self.check_nested(0)
    }

    #[cfg_attr(target_os = "psx", optimize(size))]
    const fn check_nested(&self, depth: u32) -> Result<(), Error> {
        require!(self.check_emission());
        require!(self.check_birth());
        require!(self.check_motion());
        require!(self.check_look());
        require!(self.check_surface());
        require!(self.sub_emitters.len() <= limits::SUB_EMITTERS, "sub_emitters", "at most 4");
        each!(sub in self.sub_emitters => {
            require!(depth < limits::NESTING, "sub_emitters", "nested at most 4 deep");
            require!(matches!(sub.cap, 1..=32), "sub_emitters.cap", "1 to 32");
            require!(!sub.min_speed.is_negative(), "sub_emitters.min_speed", "0 or more");
            require!(sub.effect.check_nested(depth + 1));
        });
        require!(self.parts.len() <= limits::PARTS, "parts", "at most 8");
        each!(part in self.parts => {
            require!(depth < limits::NESTING, "parts", "nested at most 4 deep");
            require!(within(part.delay, Fx::ZERO, fx!(3600)), "parts.delay", "0 to 3,600");
            require!(is_offset(&part.offset), "parts.offset", OFFSET);
            require!(part.effect.check_nested(depth + 1));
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
        require!(self.bursts.len() <= limits::BURSTS, "bursts", "at most 32");
        each!(burst in self.bursts => {
            require!(within(burst.time, Fx::ZERO, end), "bursts.time", "from 0 to the duration");
        });
        Ok(())
    }

    const fn check_birth(&self) -> Result<(), Error> {
        match self.region {
            Region::Point | Region::Mesh => {}
            Region::EvenLine { half, .. } => require!(is_offset(&half), "region", OFFSET),
            Region::Arc { radius, angle } => {
                require!(
                    range_within(radius, Fx::ZERO, fx!(4096)),
                    "region.radius",
                    "0 to 4,096, least first"
                );
                require!(
                    range_within(angle, fx!(-720), fx!(720)),
                    "region.angle",
                    "within ±720, least first"
                );
            }
            Region::Points(points) | Region::Polyline(points) => {
                if let Region::Polyline(_) = self.region {
                    require!(
                        matches!(points.len(), 2..=limits::POLYLINE),
                        "region",
                        "2 to 32 points"
                    );
                }
                require!(!points.is_empty(), "region", "at least one point");
                each!(point in points => { require!(is_offset(point), "region", OFFSET); });
            }
            Region::Box(half) => {
                require!(
                    parts_within(&half, Fx::ZERO, fx!(4096)),
                    "region",
                    "0 to 4,096 on each axis"
                );
            }
            Region::EvenRing { radius: r, .. }
            | Region::Disc(r)
            | Region::Ring(r)
            | Region::Ball(r)
            | Region::Shell(r) => {
                require!(within(r, Fx::ZERO, fx!(4096)), "region", "of radius 0 to 4,096");
            }
        }
        match self.heading {
            Heading::Cone { direction, spread } => {
                require!(is_direction(&direction), "direction", "longer than zero");
                require!(within(spread, Fx::ZERO, fx!(180)), "spread", "0 to 180");
            }
            Heading::FromPoint(point) => require!(is_offset(&point), "heading.point", OFFSET),
            Heading::FromLine { point, direction } => {
                require!(is_offset(&point), "heading.point", OFFSET);
                require!(is_direction(&direction), "heading.direction", "longer than zero");
            }
        }
        let speed = range_within(self.speed, fx!(-16_000), fx!(16_000));
        require!(speed, "speed", "within ±16,000, least first");
        require!(
            parts_within(&self.jitter, Fx::ZERO, fx!(16_000)),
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
        require!(self.forces.len() <= limits::FORCES, "forces", "at most 8");
        each!(force in self.forces => { require!(force.check()); });
        if let Some(half) = self.wrap {
            require!(parts_within(&half, Fx::ZERO, fx!(4096)), "wrap", "0 to 4,096 on each axis");
            require!(self.trail == 0, "trail", "0 in an effect that wraps");
        }
        self.response.check()
    }

    const fn check_look(&self) -> Result<(), Error> {
        require!(range_within(self.size, Fx::ZERO, fx!(1024)), "size", "0 to 1,024, least first");
        require!(self.size_over_life.len() <= limits::KEYS, "size_over_life", "at most 32 factors");
        each!(factor in self.size_over_life => {
            require!(within(*factor, Fx::ZERO, fx!(16)), "size_over_life", "0 to 16");
        });
        require!(
            self.color_over_life.len() <= limits::KEYS,
            "color_over_life",
            "at most 32 colors"
        );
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

    const fn check_surface(&self) -> Result<(), Error> {
        let curves = self.keyed();
        require!(are_factors(curves.size, fx!(16)), "curves.size", FACTORS);
        require!(are_factors(curves.width, fx!(16)), "curves.width", FACTORS);
        require!(are_factors(curves.height, fx!(16)), "curves.height", FACTORS);
        require!(are_in_order(curves.color), "curves.color", "at most 32 keys in order of life");
        require!(
            are_factors(curves.opacity, Fx::ONE),
            "curves.opacity",
            "at most 32 keys in order of life, with values of 0 to 1"
        );
        let shape = self.shape();
        let has_stages = matches!(shape, None | Some(Geometry::Card(_) | Geometry::Decal));
        require!(matches!(self.palettes, 1..=32), "palettes", "1 to 32");
        require!(
            self.palettes == 1 || (self.look.sprite().is_some() && has_stages),
            "palettes",
            "1 for all but a sprite, a quad, a card or a decal"
        );
        if let Some(sprite) = &self.trail_sprite {
            require!(
                matches!(self.trail_look, TrailLook::Ribbon),
                "trail_look",
                "a ribbon, if it has a sprite"
            );
            require!(sprite.check());
        }
        let is_quad = matches!(self.look, Look::Quad(_)) && has_stages;
        require!(
            self.soft_alpha.is_none() || is_quad,
            "soft_alpha",
            "on a textured quad, card or decal"
        );
        let Some(shape) = shape else { return Ok(()) };
        require!(
            matches!(self.look, Look::Rect | Look::Quad(_)),
            "look",
            "a rect or a quad, with geometry, a width or a height"
        );
        require!(self.initializer.is_none(), "initializer", "left out of an effect with geometry");
        require!(
            has_stages || !curves.has_sides(),
            "curves.width",
            "left out, with curves.height, of this geometry"
        );
        let may_trail =
            matches!(shape, Geometry::Card(_)) && !matches!(self.trail_look, TrailLook::Ribbon);
        require!(self.trail == 0 || may_trail, "trail", "0 with geometry, but for a card's line");
        require!(!(self.local && self.is_pinned()), "local", "false for a decal or a swing");
        shape.check()
    }
}

impl Geometry<'_> {
    const fn check(&self) -> Result<(), Error> {
        match self {
            Self::Card(card) => {
                let ((width, height), (across, down)) = (card.proportions, card.pivot);
                require!(
                    within(width, Fx::ZERO, fx!(16)) && within(height, Fx::ZERO, fx!(16)),
                    "card.proportions",
                    "0 to 16"
                );
                require!(
                    within(across, fx!(-4), fx!(4)) && within(down, fx!(-4), fx!(4)),
                    "card.pivot",
                    "within ±4"
                );
                match &card.facing {
                    Facing::Plane(way) | Facing::Axis(way) | Facing::Upright(way) => {
                        require!(
                            is_direction(way),
                            "card.facing",
                            "a direction that is longer than zero"
                        )
                    }
                    Facing::Velocity(seconds) => {
                        require!(within(*seconds, Fx::ZERO, Fx::ONE), "card.stretch", "0 to 1")
                    }
                    Facing::Camera | Facing::Tumbling => {}
                }
            }
            Self::Ring(ring) => {
                require!(matches!(ring.segments, 3..=32), "ring.segments", "3 to 32");
                require!(matches!(ring.sprite_span, 1..=32), "ring.sprite_span", "1 to 32");
                require!(are_factors(ring.inner, fx!(16)), "ring.inner", FACTORS);
                require!(are_factors(ring.outer, fx!(16)), "ring.outer", FACTORS);
                require!(are_factors(ring.height, fx!(16)), "ring.height", FACTORS);
            }
            Self::Beam(beam) => {
                require!(matches!(beam.segments, 1..=31), "beam.segments", "1 to 31");
                require!(
                    within(beam.scroll, fx!(-1000), fx!(1000)),
                    "beam.scroll",
                    "within ±1,000"
                );
                require!(within(beam.jitter, Fx::ZERO, fx!(1024)), "beam.jitter", "0 to 1,024");
                require!(beam.forks <= 4, "beam.forks", "at most 4");
            }
            Self::Swing { .. } | Self::Decal | Self::Shards | Self::Flash => {}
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
        require!(is_place(&self.center), "shape.center", PLACE);
        match self.form {
            Form::Plane { normal } => {
                require!(is_direction(&normal), "shape.normal", "longer than zero")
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
                    parts_within(&half, Fx::ZERO, fx!(16_000)),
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
        if let Self::Vortex { axis, .. }
        | Self::Dipole { axis, .. }
        | Self::Orbit { axis, .. }
        | Self::Swirl { axis, .. } = *self
        {
            require!(is_direction(&axis), "force.axis", "longer than zero");
        }
        if let Self::Drag(drag) | Self::Buoyancy { drag, .. } = *self {
            require!(within(drag, Fx::ZERO, MAX_DRAG), "drag", "0 to 12");
        }
        match *self {
            Self::Attractor { center, radius, .. }
            | Self::Vortex { center, radius, .. }
            | Self::Explosion { center, radius, .. }
            | Self::Dipole { center, radius, .. } => {
                require!(is_place(&center), "force.center", PLACE);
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
            Self::Target { radius, .. } => {
                require!(radius.is_positive(), "force.radius", "above 0")
            }
            Self::Orbit { turning, end_turning, end_radius, .. } => {
                require!(
                    range_within(turning, fx!(-1000), fx!(1000)),
                    "force.turning",
                    "within ±1,000, least first"
                );
                require!(within(end_turning, fx!(-1), fx!(2)), "force.end_turning", "-1 to 2");
                if let Some(range) = end_radius {
                    require!(
                        range_within(range, Fx::ZERO, fx!(4096)),
                        "force.end_radius",
                        "0 to 4,096, least first"
                    );
                }
            }
            Self::Swirl { radial, tangential, .. } => {
                require!(
                    range_within(radial, fx!(-4000), fx!(4000)),
                    "force.radial",
                    "within ±4,000, least first"
                );
                require!(
                    range_within(tangential, fx!(-4000), fx!(4000)),
                    "force.tangential",
                    "within ±4,000, least first"
                );
            }
            Self::SpeedLimit(limit) => require!(!limit.is_negative(), "speed_limit", "0 or more"),
            Self::Surface { ref shape, .. } => require!(shape.check()),
            Self::Gravity(_) | Self::Drag(_) | Self::Wind(_) | Self::Custom(_) => {}
        }
        Ok(())
    }
}
