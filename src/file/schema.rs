//! The bytes of every value in a file. A number given here is for good: new things get new numbers.

use super::{decode::Reader, encode::Writer};
use crate::{
    effect::{
        Beam, Burst, Card, Curves, Effect, Facing, Force, Form, Geometry, Heading, Key, Look, Part,
        Priority, Region, Response, Ring, Shape, SoftAlpha, SubEmitter, TrailLook, Trigger,
    },
    error::Error,
    gpu::{Blend, Frames, Sprite, Texture},
    math::{Color, Fx, Vector},
};

/// A record leaves out the fields that are as they are here.
pub static DEFAULT: Effect<'static> = Effect::new("");

pub const EFFECT_ROOM: usize = 384;
pub const REFERENCE_ROOM: usize = 8;
const _: () = assert!(size_of::<Effect<'_>>() <= EFFECT_ROOM);

const OWN_CODE: Error =
    Error::OutOfRange { name: "an effect in a file", allowed: "free of the game's own code" };

pub trait Wire<'a>: Sized {
    fn read(from: &mut Reader<'_, 'a>) -> Self;
    fn write(&self, to: &mut Writer<'_, 'a>) -> Result<(), Error>;
}

/// Little-endian numbers.
macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl<'a> Wire<'a> for $type {
            #[inline(always)]
            fn read(from: &mut Reader<'_, 'a>) -> Self {
                let bytes = from.number(size_of::<Self>()).to_le_bytes();
                Self::from_le_bytes(core::array::from_fn(|index| bytes[index]))
            }

            fn write(&self, to: &mut Writer<'_, 'a>) -> Result<(), Error> {
                to.bytes(&self.to_le_bytes())
            }
        }
    )*};
}

/// Each field in turn.
macro_rules! structs {
    ($($type:ty { $($field:ident),* })*) => {$(
        impl<'a> Wire<'a> for $type {
            #[inline(always)]
            fn read(from: &mut Reader<'_, 'a>) -> Self {
                Self { $($field: from.read()),* }
            }

            fn write(&self, to: &mut Writer<'_, 'a>) -> Result<(), Error> {
                $(self.$field.write(to)?;)*
                Ok(())
            }
        }
    )*};
}

/// A byte for the variant, counting from zero, and then its fields. A variant that is not listed is a game's own code.
macro_rules! enums {
    ($($type:ty {
        $($tag:literal => $variant:ident $(($item:ident))? $({ $($field:ident),* })?,)*
    })*) => {$(
        impl<'a> Wire<'a> for $type {
            #[inline(always)]
            fn read(from: &mut Reader<'_, 'a>) -> Self {
                const COUNT: u32 = [$($tag),*].len() as u32;
                let tag = from.choice(COUNT);
                $(if $tag == COUNT - 1 || tag == $tag {
                    const { assert!($tag < COUNT) };
                    $(let $item = from.read();)?
                    return Self::$variant $(($item))? $({ $($field: from.read()),* })?;
                })*
                unreachable!("the last variant is always taken")
            }

            fn write(&self, to: &mut Writer<'_, 'a>) -> Result<(), Error> {
                match self {
                    $(Self::$variant $(($item))? $({ $($field),* })? => {
                        to.bytes(&[$tag])?;
                        $($item.write(to)?;)?
                        $($($field.write(to)?;)*)?
                        Ok(())
                    })*
                    #[allow(unreachable_patterns)]
                    _ => Err(OWN_CODE),
                }
            }
        }
    )*};
}

/// A count of two bytes, and then the items. Each has so many bytes of room in memory.
macro_rules! lists {
    ($($type:ty = $room:literal;)*) => {$(
        impl<'a> Wire<'a> for &'a [$type] {
            #[inline(always)]
            fn read(from: &mut Reader<'_, 'a>) -> Self {
                const { assert!(size_of::<$type>() <= $room) };
                from.list()
            }

            fn write(&self, to: &mut Writer<'_, 'a>) -> Result<(), Error> {
                to.list(self, $room)
            }
        }
    )*};
}

/// For each field that is not the default, its number and its value; then a zero.
macro_rules! record {
    ($($tag:literal => $field:ident,)*) => {
        #[cfg_attr(target_os = "psx", optimize(size))]
        pub fn read_effect<'a>(effect: &mut Effect<'a>, from: &mut Reader<'_, 'a>) {
            let mut last = 0;
            loop {
                let tag = from.number(1);
                match if tag > last { tag } else { 0 } {
                    $($tag => effect.$field = from.read(),)*
                    _ => return from.or((tag == 0).then_some(()), |_| ()),
                }
                last = tag;
            }
        }

        pub fn write_effect<'a>(effect: &Effect<'a>, to: &mut Writer<'_, 'a>) -> Result<(), Error> {
            // With no `..`, so that a new field cannot be forgotten.
            let Effect { $($field,)* initializer: None, kill_rule: None } = effect else {
                return Err(OWN_CODE);
            };
            $(if *$field != DEFAULT.$field {
                to.bytes(&[$tag])?;
                $field.write(to)?;
            })*
            to.bytes(&[0])
        }
    };
}

record! {
    1 => name, 2 => burst, 3 => bursts, 4 => rate, 5 => rate_per_unit, 6 => duration, 7 => looping,
    8 => limit, 9 => local, 10 => region, 11 => heading, 12 => speed, 13 => jitter, 14 => inherit,
    15 => lifetime, 16 => mass, 17 => gravity, 18 => drag, 19 => forces, 20 => response, 21 => wrap,
    22 => sub_emitters, 23 => reports_events, 24 => look, 25 => blend, 26 => size,
    27 => size_over_life, 28 => color, 29 => color_over_life, 30 => angle, 31 => spin, 32 => trail,
    33 => trail_look, 34 => screen_size, 35 => depth_bias,
    // Version 2.
    36 => parts, 37 => priority, 38 => range, 39 => shake, 40 => geometry, 41 => soft_alpha, 42 => texture,
    43 => palettes, 44 => curves, 45 => trail_sprite,
}

numbers!(u8, u16, i16, Fx);

lists! {
    u8 = 1;
    Color = 3;
    Fx = 4;
    Burst = 12;
    Vector = 12;
    SubEmitter<'a> = 32;
    Force<'a> = 96;
    Part<'a> = 32;
    Key<Fx> = 8;
    Key<Color> = 8;
}

/// As a list of one.
macro_rules! references {
    ($($type:ty = $room:literal, $stand_in:expr;)*) => {$(
        impl<'a> Wire<'a> for &'a $type {
            #[inline(always)]
            fn read(from: &mut Reader<'_, 'a>) -> Self {
                const { assert!(size_of::<$type>() <= $room) };
                let list = from.list();
                from.or(list.first().filter(|_| list.len() == 1), |_| &const { $stand_in })
            }

            fn write(&self, to: &mut Writer<'_, 'a>) -> Result<(), Error> {
                to.list(core::slice::from_ref(*self), $room)
            }
        }
    )*};
}

references! {
    Curves<'a> = 96, Curves::new();
    Geometry<'a> = 80, Geometry::Flash;
}

structs! {
    Vector { x, y, z }
    Color { r, g, b }
    Burst { time, count }
    Sprite { corner, size, frames }
    SubEmitter<'a> { on, effect, count, cap, min_speed }
    Part<'a> { effect, delay, offset }
    Key<Fx> { life, value }
    Key<Color> { life, value }
    Curves<'a> { size, width, height, color, opacity }
    Texture { page, palette, origin }
    Card { facing, proportions, pivot }
    Ring<'a> { segments, inner, outer, height, edges, sprite_span }
    Beam { segments, scroll, jitter, flicker, forks }
}

enums! {
    Region<'a> {
        0 => Point, 1 => Points(points), 2 => Polyline(points), 3 => Box(half), 4 => Disc(radius),
        5 => Ring(radius), 6 => Ball(radius), 7 => Shell(radius), 8 => EvenRing { radius, count },
        9 => EvenLine { half, count }, 10 => Arc { radius, angle }, 11 => Mesh,
    }
    Heading { 0 => Cone { direction, spread }, 1 => FromPoint(point), 2 => FromLine { point, direction }, }
    Force<'a> {
        0 => Gravity(acceleration),
        1 => Drag(per_second),
        2 => Wind(force),
        3 => Attractor { center, strength, radius },
        4 => Vortex { center, axis, strength, pull, radius },
        5 => Explosion { center, strength, radius },
        6 => Buoyancy { surface, depth, lift, drag },
        7 => Dipole { center, axis, strength, radius },
        8 => Turbulence { strength, size, speed },
        9 => SpeedLimit(limit),
        10 => Surface { shape, strength },
        11 => Target { strength, radius },
        12 => Swirl { axis, radial, tangential },
        13 => Orbit { axis, turning, end_turning, end_radius },
    }
    Geometry<'a> {
        0 => Card(card), 1 => Ring(ring), 2 => Beam(beam), 3 => Swing { hilt }, 4 => Decal, 5 => Shards,
        6 => Flash,
    }
    Facing {
        0 => Camera, 1 => Plane(normal), 2 => Axis(axis), 3 => Upright(axis), 4 => Tumbling,
        5 => Velocity(seconds),
    }
    Priority { 0 => Low, 1 => Normal, 2 => High, 3 => Essential, }
    SoftAlpha { 0 => Brightness, 1 => Mask, }
    Form<'a> { 0 => Plane { normal }, 1 => Sphere { radius }, 2 => Box { half }, 3 => Room { half }, }
    Response { 0 => Ignore, 1 => Bounce { bounce, friction }, 2 => Stick, 3 => Kill, }
    Trigger { 0 => Birth, 1 => Death, 2 => Hit, }
    Look { 0 => Hidden, 1 => Dot, 2 => Rect, 3 => Streak(seconds), 4 => Sprite(sprite), 5 => Quad(sprite), }
    Frames {
        0 => Still, 1 => OverLife(count), 2 => Loop { count, per_second }, 3 => Random(count),
        4 => Patch(side),
    }
    Blend { 0 => Opaque, 1 => Average, 2 => Add, 3 => Subtract, 4 => AddQuarter, }
    TrailLook { 0 => Hidden, 1 => Line, 2 => Ribbon, }
}

impl<'a> Wire<'a> for Shape<'a> {
    #[inline(always)]
    fn read(from: &mut Reader<'_, 'a>) -> Self {
        let shape = Self { center: from.read(), form: from.read() };
        if matches!(shape.form, Form::Plane { normal } if !normal.is_unit()) {
            from.refuse(&Error::OutOfRange { name: "shape.normal", allowed: "of length one" });
        }
        shape
    }

    fn write(&self, to: &mut Writer<'_, 'a>) -> Result<(), Error> {
        self.center.write(to).and_then(|()| self.form.write(to))
    }
}

impl<'a> Wire<'a> for bool {
    #[inline(always)]
    fn read(from: &mut Reader<'_, 'a>) -> Self {
        from.choice(2) != 0
    }

    fn write(&self, to: &mut Writer<'_, 'a>) -> Result<(), Error> {
        to.bytes(&[(*self).into()])
    }
}

impl<'a, T: Wire<'a>> Wire<'a> for Option<T> {
    #[inline(always)]
    fn read(from: &mut Reader<'_, 'a>) -> Self {
        from.read::<bool>().then(|| from.read())
    }

    fn write(&self, to: &mut Writer<'_, 'a>) -> Result<(), Error> {
        self.is_some().write(to)?;
        self.iter().try_for_each(|value| value.write(to))
    }
}

impl<'a, T: Wire<'a>> Wire<'a> for (T, T) {
    #[inline(always)]
    fn read(from: &mut Reader<'_, 'a>) -> Self {
        (from.read(), from.read())
    }

    fn write(&self, to: &mut Writer<'_, 'a>) -> Result<(), Error> {
        self.0.write(to).and_then(|()| self.1.write(to))
    }
}

impl<'a> Wire<'a> for &'a str {
    #[inline(always)]
    fn read(from: &mut Reader<'_, 'a>) -> Self {
        let text = str::from_utf8(from.read());
        from.or(text.ok(), |_| "")
    }

    fn write(&self, to: &mut Writer<'_, 'a>) -> Result<(), Error> {
        self.as_bytes().write(to)
    }
}

impl<'a> Wire<'a> for &'a Effect<'a> {
    #[inline(always)]
    fn read(from: &mut Reader<'_, 'a>) -> Self {
        from.earlier()
    }

    fn write(&self, to: &mut Writer<'_, 'a>) -> Result<(), Error> {
        to.earlier(self)
    }
}
