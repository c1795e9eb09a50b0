//! The description of an effect.

use super::{
    birth::{Burst, Heading, Region, SubEmitter},
    curve::Curves,
    custom::{Hook, InitializerFn, KillFn},
    force::Force,
    geometry::{Card, Facing, Geometry},
    look::{Look, SoftAlpha, TrailLook},
    part::{Part, Priority},
    shape::Response,
};
use crate::{
    error::{Error, Item},
    gpu::{Blend, Sprite, Texture},
    macros::setters,
    math::{Color, Fx, Vector, fx, mix},
};

/// The description of an effect. The same one plays in 2D and in 3D, at any tick rate.
///
/// Each method sets the field of its name. A pair is a range, least first, from which each
/// particle draws its own value.
///
/// ```
/// use psx_particles::{Blend, Color, Effect, Vector, fx, vector};
///
/// const SPARKS: Effect = Effect::new("sparks")
///     .rate(fx!(90))
///     .cone(Vector::UP, fx!(30))
///     .speed(fx!(80), fx!(160))
///     .gravity(vector!(0, 300))
///     .color_over_life(&[Color::WHITE, Color::hex(0xFF8020), Color::BLACK])
///     .blend(Blend::Add);
/// const _: () = assert!(SPARKS.check().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect<'a> {
    /// What its particles report as their source.
    pub name: &'a str,

    /// Particles born when an emitter starts, and again at each loop.
    pub burst: u16,
    /// Further bursts.
    pub bursts: &'a [Burst],
    /// Particles a second.
    pub rate: Fx,
    /// Particles for each unit that the emitter moves.
    pub rate_per_unit: Fx,
    /// Seconds for which an emitter runs, up to 3,600. Without one it runs until it is stopped, or,
    /// if it has no rate of either kind, until its last burst.
    pub duration: Option<Fx>,
    /// Whether it starts again when the duration is up.
    pub looping: bool,
    /// The most particles of this effect at once.
    pub limit: Option<u16>,
    /// Whether its particles move with the emitter, instead of staying in the world.
    pub local: bool,
    /// Up to 8 effects that play with it, nested up to 4 deep.
    pub parts: &'a [Part<'a>],
    /// How much its births matter to a system that is over its budget.
    pub priority: Priority,
    /// The distance from the camera at which an emitter [sleeps](crate::ParticleSystem::watch), in units, or 0 for
    /// none. From half of that on, its births thin to a quarter.
    pub range: u16,
    /// How many pixels the [screen's shake](crate::ParticleSystem::shake) starts at when it plays. That dies away over
    /// its longest lifetime.
    pub shake: u8,

    /// Where particles are born.
    pub region: Region<'a>,
    /// Which way they leave.
    pub heading: Heading,
    /// How fast, in units a second, within ±16,000.
    pub speed: (Fx, Fx),
    /// The most that is added at random to each part of the velocity, either way.
    pub jitter: Vector,
    /// The share of the emitter's velocity that they take, within ±4.
    pub inherit: Fx,
    /// In seconds, above 0 and up to 30. It is rounded to whole ticks, and is at least two.
    pub lifetime: (Fx, Fx),
    /// The game's own code, run once at each birth.
    pub initializer: Option<Hook<'a, InitializerFn<'a>>>,

    /// What forces are divided by, 1/16 to 1,024.
    pub mass: Fx,
    /// As [`Force::Gravity`]. Unlike the other forces, it does not turn with the emitter.
    pub gravity: Vector,
    /// As [`Force::Drag`].
    pub drag: Fx,
    /// Up to 8 more forces, placed relative to the emitter.
    pub forces: &'a [Force<'a>],
    /// What its particles do at a collider that has no response of its own.
    pub response: Response,
    /// Half extents of a box about the emitter. A particle that leaves it comes back in at the
    /// other side, so weather can follow the camera. An extent of zero leaves that axis open.
    pub wrap: Option<Vector>,
    /// The game's own code, asked about each particle in each tick.
    pub kill_rule: Option<Hook<'a, KillFn<'a>>>,
    /// Up to 4 effects that its particles set off, nested up to 4 deep.
    pub sub_emitters: &'a [SubEmitter<'a>],
    /// Whether its births, deaths and hits go into [`events`](crate::ParticleSystem::events).
    pub reports_events: bool,

    /// What is drawn.
    pub look: Look,
    /// The shape that it is drawn on, if not a square that faces the camera.
    pub geometry: Option<&'a Geometry<'a>>,
    /// How it mixes with what is behind it.
    pub blend: Blend,
    /// In place of that: two passes, which subtract its opacity and then add its color. So it can be dark against a sky.
    pub soft_alpha: Option<SoftAlpha>,
    /// Where its sprites are, if not in its layer's texture.
    pub texture: Option<Texture>,
    /// How many palettes it goes through over its life, 1 to 32. Each is in the row of VRAM after the one before.
    pub palettes: u8,
    /// The side, in units, 0 to 1,024. Particles take 8 even steps through the range.
    pub size: (Fx, Fx),
    /// Up to 32 factors of 0 to 16 for the size, evenly spaced from birth to death.
    pub size_over_life: &'a [Fx],
    /// Particles take 8 even steps between the two. White leaves a texture as it is.
    pub color: (Color, Color),
    /// Up to 32 colors that multiply it, evenly spaced from birth to death.
    pub color_over_life: &'a [Color],
    /// More that changes over life, by keys at chosen times.
    pub curves: Option<&'a Curves<'a>>,
    /// The angle of a quad at birth, in degrees clockwise, within ±360.
    pub angle: (Fx, Fx),
    /// Degrees a second, within ±3,000.
    pub spin: (Fx, Fx),
    /// How many positions each particle remembers, one a tick: 0, or 2 to 512.
    pub trail: u16,
    /// How they are drawn.
    pub trail_look: TrailLook,
    /// A picture to stretch along a ribbon, with its left at the particle.
    pub trail_sprite: Option<Sprite>,
    /// The least and greatest side on screen, in pixels.
    pub screen_size: (u8, u8),
    /// Depth slots to add when drawing. A negative bias pulls smoke in front of what it rises from.
    pub depth_bias: i16,
}

impl<'a> Effect<'a> {
    /// An effect that emits nothing yet. Its particles are white 2-unit squares that leave in every
    /// direction at 20 to 60 units a second, bounce, and live for a second.
    pub const fn new(name: &'a str) -> Self {
        Self {
            name,
            burst: 0,
            bursts: &[],
            rate: Fx::ZERO,
            rate_per_unit: Fx::ZERO,
            duration: None,
            looping: false,
            limit: None,
            local: false,
            parts: &[],
            priority: Priority::Normal,
            range: 0,
            shake: 0,
            region: Region::Point,
            heading: Heading::Cone { direction: Vector::UP, spread: fx!(180) },
            speed: (fx!(20), fx!(60)),
            jitter: Vector::ZERO,
            inherit: Fx::ZERO,
            lifetime: (Fx::ONE, Fx::ONE),
            initializer: None,
            mass: Fx::ONE,
            gravity: Vector::ZERO,
            drag: Fx::ZERO,
            forces: &[],
            response: Response::Bounce { bounce: fx!(0.5), friction: fx!(0.25) },
            wrap: None,
            kill_rule: None,
            sub_emitters: &[],
            reports_events: false,
            look: Look::Rect,
            geometry: None,
            blend: Blend::Opaque,
            soft_alpha: None,
            texture: None,
            palettes: 1,
            curves: None,
            trail_sprite: None,
            size: (fx!(2), fx!(2)),
            size_over_life: &[],
            color: (Color::WHITE, Color::WHITE),
            color_over_life: &[],
            angle: (Fx::ZERO, Fx::ZERO),
            spin: (Fx::ZERO, Fx::ZERO),
            trail: 0,
            trail_look: TrailLook::Line,
            screen_size: (1, 255),
            depth_bias: 0,
        }
    }

    /// What its random numbers start from. Like every look-up by name, it ignores ASCII case.
    pub(crate) fn key(&self, seed: u32) -> u32 {
        self.name.bytes().fold(seed, |key, byte| mix(key, byte.to_ascii_lowercase().into()))
    }

    pub(crate) const fn keyed(&self) -> &'a Curves<'a> {
        if let Some(curves) = self.curves { curves } else { Curves::NONE }
    }

    /// Its geometry, which for a quad with a width or a height of its own is a card.
    pub(crate) const fn shape(&self) -> Option<&'a Geometry<'a>> {
        match self.geometry {
            None if self.keyed().has_sides() => {
                Some(&const { Geometry::Card(Card::new(Facing::Camera)) })
            }
            geometry => geometry,
        }
    }

    /// How many seconds of its way a particle is drawn along.
    pub(crate) const fn stretch(&self) -> Fx {
        match (self.look, self.geometry) {
            (Look::Streak(seconds), _)
            | (_, Some(&Geometry::Card(Card { facing: Facing::Velocity(seconds), .. }))) => seconds,
            _ => Fx::ZERO,
        }
    }

    /// Whether its particles never move, and keep directions where others keep their steps.
    pub(crate) const fn is_pinned(&self) -> bool {
        matches!(self.geometry, Some(Geometry::Decal | Geometry::Swing { .. }))
    }

    pub(crate) const fn is_swing(&self) -> bool {
        matches!(self.geometry, Some(Geometry::Swing { .. }))
    }

    /// Its range, if that applies.
    pub(crate) const fn sleep_range(&self) -> u16 {
        if matches!(self.priority, Priority::Essential) { 0 } else { self.range }
    }

    /// The effects of its sub-emitters, and then those of its parts.
    pub(crate) fn children(&self) -> impl Iterator<Item = &'a Effect<'a>> + use<'a> {
        self.sub_emitters
            .iter()
            .map(|sub| sub.effect)
            .chain(self.parts.iter().map(|part| part.effect))
    }

    /// Sets [`heading`](#structfield.heading) to a [`Heading::Cone`].
    #[must_use]
    pub const fn cone(self, direction: Vector, spread: Fx) -> Self {
        self.heading(Heading::Cone { direction, spread })
    }

    setters! {
        name(name: &'a str) = name;
        burst(count: u16) = count;
        bursts(bursts: &'a [Burst]) = bursts;
        rate(per_second: Fx) = per_second;
        rate_per_unit(per_unit: Fx) = per_unit;
        duration(seconds: Fx) = Some(seconds);
        looping() = true;
        limit(particles: u16) = Some(particles);
        local() = true;
        parts(parts: &'a [Part<'a>]) = parts;
        priority(priority: Priority) = priority;
        range(units: u16) = units;
        shake(pixels: u8) = pixels;
        region(region: Region<'a>) = region;
        heading(heading: Heading) = heading;
        speed(least: Fx, most: Fx) = (least, most);
        jitter(most: Vector) = most;
        inherit(share: Fx) = share;
        lifetime(least: Fx, most: Fx) = (least, most);
        initializer(initializer: &'a InitializerFn<'a>) = Some(Hook(initializer));
        mass(mass: Fx) = mass;
        gravity(acceleration: Vector) = acceleration;
        drag(per_second: Fx) = per_second;
        forces(forces: &'a [Force<'a>]) = forces;
        response(response: Response) = response;
        wrap(half: Vector) = Some(half);
        kill_rule(rule: &'a KillFn<'a>) = Some(Hook(rule));
        sub_emitters(sub_emitters: &'a [SubEmitter<'a>]) = sub_emitters;
        reports_events() = true;
        look(look: Look) = look;
        geometry(geometry: &'a Geometry<'a>) = Some(geometry);
        blend(blend: Blend) = blend;
        soft_alpha(opacity: SoftAlpha) = Some(opacity);
        texture(texture: Texture) = Some(texture);
        palettes(count: u8) = count;
        curves(curves: &'a Curves<'a>) = Some(curves);
        trail_sprite(sprite: Sprite) = Some(sprite);
        size(least: Fx, most: Fx) = (least, most);
        size_over_life(factors: &'a [Fx]) = factors;
        color(one: Color, other: Color) = (one, other);
        color_over_life(colors: &'a [Color]) = colors;
        angle(least: Fx, most: Fx) = (least, most);
        spin(least: Fx, most: Fx) = (least, most);
        trail(positions: u16) = positions;
        trail_look(look: TrailLook) = look;
        screen_size(least: u8, most: u8) = (least, most);
        depth_bias(slots: i16) = slots;
    }
}

/// The first of `effects` with this name, in any ASCII case.
pub(crate) fn named<'a>(effects: &[&'a Effect<'a>], name: &str) -> Result<&'a Effect<'a>, Error> {
    let found = effects.iter().find(|effect| effect.name.eq_ignore_ascii_case(name));
    found.copied().ok_or(Error::Unknown(Item::Effect))
}
