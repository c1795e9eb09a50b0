//! Forces, and the shapes that one of them pulls to.

use super::{
    effect::check,
    value::{Read, Result, Value},
};
use psx_particles::{Effect, Force, Fx, Shape, Vector};

impl Read for Force<'_> {
    fn read(value: Value<'_>) -> Result<Self> {
        let it = value.choice()?;
        // Each field is the key of its name. Those with a default may be left out.
        macro_rules! fields {
            ($variant:ident { $($needed:ident),* $(; $($optional:ident = $default:expr),*)? }) => {{
                let table = it.table()?;
                let force = Self::$variant {
                    $($needed: table.need(stringify!($needed))?,)*
                    $($($optional: table.or(stringify!($optional), $default)?),*)?
                };
                (force, table)
            }};
        }
        let (here, none) = (Vector::ZERO, (Fx::ZERO, Fx::ZERO));
        let (force, table) = match it.key {
            "attractor" => fields!(Attractor { strength, radius; center = here }),
            "vortex" => {
                fields!(Vortex { strength, radius; center = here, axis = Vector::UP, pull = Fx::ZERO })
            }
            "explosion" => fields!(Explosion { strength, radius; center = here }),
            "buoyancy" => fields!(Buoyancy { surface, depth, lift; drag = Fx::ZERO }),
            "dipole" => fields!(Dipole { strength, radius; center = here, axis = Vector::UP }),
            "turbulence" => fields!(Turbulence { strength, size; speed = Fx::ZERO }),
            "target" => fields!(Target { strength, radius }),
            "swirl" => fields!(Swirl { ; axis = Vector::UP, radial = none, tangential = none }),
            "orbit" => {
                fields!(Orbit { turning; axis = Vector::UP, end_turning = Fx::ONE, end_radius = None })
            }
            "surface" => fields!(Surface { shape, strength }),
            "gravity" => (Self::Gravity(it.read()?), value.table()?),
            "wind" => (Self::Wind(it.read()?), value.table()?),
            "drag" => (Self::Drag(it.read()?), value.table()?),
            _ => (Self::SpeedLimit(it.read()?), value.table()?),
        };
        check(&Effect::new("").forces(&[force]), &table)?;
        Ok(force)
    }
}

impl Read for Shape<'_> {
    fn read(value: Value<'_>) -> Result<Self> {
        let it = value.choice()?;
        let (place, size) = match it.key {
            "floor" => return Ok(Self::floor(it.read()?)),
            "plane" => ("point", "normal"),
            "sphere" => ("center", "radius"),
            _ => ("center", "half"),
        };
        let table = it.table()?;
        let place = table.or(place, Vector::ZERO)?;
        Ok(match it.key {
            "plane" => Self::plane(place, table.need(size)?),
            "sphere" => Self::sphere(place, table.need(size)?),
            "box" => Self::cuboid(place, table.need(size)?),
            _ => Self::room(place, table.need(size)?),
        })
    }
}
