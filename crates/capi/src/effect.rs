//! Describing effects, and adding them.

use crate::{
    checked::{self, Outcome, one_of},
    physics::{PFX_RESPONSE_BOUNCE, pfx_force, pfx_response},
    record::{BLENDS, Lists, Record},
    system::{System, either, with},
    types::*,
};
use core::ffi::c_char;
use heapless::Vec;
use psx_particles::{
    Burst, Effect, EffectId, Error, Frames, Heading, Item, LayerId, Look, Region, Sprite,
    SubEmitter, TrailLook, Trigger, foreign::Numbered, presets,
};

pub const PFX_REGION_POINT: u32 = 0;
pub const PFX_REGION_POINTS: u32 = 1;
pub const PFX_REGION_POLYLINE: u32 = 2;
pub const PFX_REGION_BOX: u32 = 3;
pub const PFX_REGION_DISC: u32 = 4;
pub const PFX_REGION_RING: u32 = 5;
pub const PFX_REGION_BALL: u32 = 6;
pub const PFX_REGION_SHELL: u32 = 7;

pub const PFX_HEADING_CONE: u32 = 0;
pub const PFX_HEADING_FROM_POINT: u32 = 1;
pub const PFX_HEADING_FROM_LINE: u32 = 2;

pub const PFX_LOOK_RECT: u32 = 0;
pub const PFX_LOOK_DOT: u32 = 1;
pub const PFX_LOOK_STREAK: u32 = 2;
pub const PFX_LOOK_SPRITE: u32 = 3;
pub const PFX_LOOK_QUAD: u32 = 4;
pub const PFX_LOOK_HIDDEN: u32 = 5;

pub const PFX_FRAMES_STILL: u32 = 0;
pub const PFX_FRAMES_OVER_LIFE: u32 = 1;
pub const PFX_FRAMES_LOOP: u32 = 2;
pub const PFX_FRAMES_RANDOM: u32 = 3;
pub const PFX_FRAMES_PATCH: u32 = 4;

pub const PFX_BLEND_OPAQUE: u32 = 0;
pub const PFX_BLEND_AVERAGE: u32 = 1;
pub const PFX_BLEND_ADD: u32 = 2;
pub const PFX_BLEND_SUBTRACT: u32 = 3;
pub const PFX_BLEND_ADD_QUARTER: u32 = 4;

pub const PFX_TRAIL_LINE: u32 = 0;
pub const PFX_TRAIL_RIBBON: u32 = 1;
pub const PFX_TRAIL_HIDDEN: u32 = 2;

/// What sets off a sub-emitter, and the kind of an event.
pub const PFX_BIRTH: u32 = 0;
pub const PFX_DEATH: u32 = 1;
pub const PFX_HIT: u32 = 2;

/// In texels, within the layer's texture.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_sprite {
    pub u: u8,
    pub v: u8,
    pub width: u8,
    pub height: u8,
    /// A PFX_FRAMES, and the number of frames or the side of a patch.
    pub frames: u8,
    pub count: u8,
    pub per_second: u8,
}

impl pfx_sprite {
    pub(crate) fn convert(&self) -> Outcome<Sprite> {
        let Self { u, v, width, height, frames, count, per_second } = *self;
        let kinds = [
            Frames::Still,
            Frames::OverLife(count),
            Frames::Loop { count, per_second },
            Frames::Random(count),
            Frames::Patch(count),
        ];
        Ok(Sprite::new(u, v, width, height).frames(one_of(&kinds, frames.into(), "sprite.frames")?))
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_timed_burst {
    pub time: pfx_fixed,
    pub count: u16,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_sub_emitter {
    /// PFX_BIRTH, PFX_DEATH or PFX_HIT.
    pub on: u32,
    /// An effect that was added before.
    pub effect: i32,
    pub count: u16,
    pub cap: u8,
    pub min_speed: pfx_fixed,
}

/// Start from pfx_effect_init. Pairs are ranges, least first. The name, points, sizes and colors are not
/// copied, and must last as long as the system.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_effect {
    pub name: *const c_char,
    pub burst: u16,
    /// Zero for none.
    pub limit: u16,
    /// Up to 8.
    pub bursts: *const pfx_timed_burst,
    pub burst_count: u32,
    pub rate: pfx_fixed,
    pub rate_per_unit: pfx_fixed,
    /// Zero for none.
    pub duration: pfx_fixed,
    pub looping: u8,
    pub local: u8,
    pub reports_events: u8,
    /// A PFX_REGION, with its half extents or in x its radius, or its points.
    pub region: u32,
    pub region_size: pfx_vector,
    pub points: *const pfx_vector,
    pub point_count: u32,
    /// A PFX_HEADING, with a cone's or line's direction, a cone's spread in degrees, and the point.
    pub heading: u32,
    pub direction: pfx_vector,
    pub spread: pfx_fixed,
    pub from: pfx_vector,
    pub speed: [pfx_fixed; 2],
    pub jitter: pfx_vector,
    pub inherit: pfx_fixed,
    pub lifetime: [pfx_fixed; 2],
    pub mass: pfx_fixed,
    pub gravity: pfx_vector,
    pub drag: pfx_fixed,
    pub forces: *const pfx_force,
    pub force_count: u32,
    pub response: pfx_response,
    /// All zeros for none.
    pub wrap: pfx_vector,
    pub sub_emitters: *const pfx_sub_emitter,
    pub sub_emitter_count: u32,
    /// A PFX_LOOK, with a streak's seconds or a sprite.
    pub look: u32,
    pub streak: pfx_fixed,
    pub sprite: pfx_sprite,
    pub blend: u32,
    pub size: [pfx_fixed; 2],
    pub size_over_life: *const pfx_fixed,
    pub size_count: u32,
    pub color: [pfx_color; 2],
    pub color_over_life: *const pfx_color,
    pub color_count: u32,
    pub angle: [pfx_fixed; 2],
    pub spin: [pfx_fixed; 2],
    pub trail: u16,
    pub trail_look: u32,
    pub screen_size: [u8; 2],
    pub depth_bias: i16,
}

/// Fills in the defaults: white 2-unit squares that leave in every direction, bounce, and live a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_effect_init(effect: *mut pfx_effect) -> i32 {
    const ONE: i32 = 1 << 16;
    let defaults = pfx_effect {
        name: c"".as_ptr(),
        direction: pfx_vector { x: 0, y: -ONE, z: 0 },
        spread: 180 * ONE,
        speed: [20 * ONE, 60 * ONE],
        lifetime: [ONE; 2],
        mass: ONE,
        response: pfx_response { kind: PFX_RESPONSE_BOUNCE, bounce: ONE / 2, friction: ONE / 4 },
        size: [2 * ONE; 2],
        color: [pfx_color { r: 255, g: 255, b: 255 }; 2],
        screen_size: [1, 255],
        // Every field is a number or a pointer.
        ..core::mem::zeroed()
    };
    checked::code(|| checked::write(effect, defaults))
}

/// Converts `items` into `place`.
fn fill<'l, T, U, const N: usize>(
    place: &'l mut Vec<U, N>,
    items: &[T],
    name: &'static str,
    convert: impl Fn(&T) -> Outcome<U>,
) -> Outcome<&'l [U]> {
    place.clear();
    for item in items {
        place.push(convert(item)?).map_err(|_| Error::OutOfRange { name, allowed: "fewer" })?;
    }
    Ok(place)
}

impl System {
    pub(crate) unsafe fn effect(
        &self,
        number: i32,
    ) -> Outcome<(EffectId, &'static Effect<'static>)> {
        let record = usize::try_from(number).ok().filter(|&index| index < self.effects_used);
        Ok(record
            .and_then(|index| (*self.effects.add(index)).added)
            .ok_or(Error::Unknown(Item::Effect))?)
    }

    /// Adds what `make` gives, from a record that nothing borrows yet.
    pub(crate) unsafe fn add(
        &mut self,
        layer: i32,
        make: impl FnOnce(&Self, &'static mut Record) -> Outcome<&'static Effect<'static>>,
    ) -> Outcome {
        if self.effects_used == self.effects_capacity {
            return Err(Error::Full(Item::Effect).into());
        }
        let record = self.effects.add(self.effects_used);
        let effect = make(self, &mut *record)?;
        let id =
            either!(self, |inner| inner.add_effect_to(LayerId::numbered(layer as u32), effect))?;
        (*record).added = Some((id, effect));
        self.effects_used += 1;
        Ok(self.effects_used as i32 - 1)
    }
}

/// `child` finds the effect of a sub-emitter.
pub(crate) unsafe fn convert<'l>(
    c: &pfx_effect,
    child: &dyn Fn(i32) -> Outcome<&'static Effect<'static>>,
    lists: &'l mut Lists,
) -> Outcome<Effect<'l>> {
    let range = |[least, most]: [pfx_fixed; 2]| (fx(least), fx(most));
    let mut effect = Effect::new(checked::text(c.name)?)
        .burst(c.burst)
        .rate(fx(c.rate))
        .rate_per_unit(fx(c.rate_per_unit));
    let bursts = checked::list(c.bursts, c.burst_count)?;
    effect.bursts = fill(&mut lists.bursts, bursts, "bursts", |burst| {
        Ok(Burst::new(fx(burst.time), burst.count))
    })?;
    (effect.duration, effect.limit) =
        ((c.duration != 0).then_some(fx(c.duration)), (c.limit != 0).then_some(c.limit));
    (effect.looping, effect.local, effect.reports_events) =
        (c.looping != 0, c.local != 0, c.reports_events != 0);

    // These three kinds of list have the same layout in both languages.
    let points = checked::list(c.points.cast(), c.point_count)?;
    effect.size_over_life = checked::list(c.size_over_life.cast(), c.size_count)?;
    effect.color_over_life = checked::list(c.color_over_life.cast(), c.color_count)?;

    let (radius, point, direction) = (fx(c.region_size.x), c.from.into(), c.direction.into());
    let [disc, ring, ball, shell] =
        [Region::Disc, Region::Ring, Region::Ball, Region::Shell].map(|region| region(radius));
    let regions = [
        Region::Point,
        Region::Points(points),
        Region::Polyline(points),
        Region::Box(c.region_size.into()),
        disc,
        ring,
        ball,
        shell,
    ];
    let headings = [
        Heading::Cone { direction, spread: fx(c.spread) },
        Heading::FromPoint(point),
        Heading::FromLine { point, direction },
    ];
    (effect.region, effect.heading) =
        (one_of(&regions, c.region, "region")?, one_of(&headings, c.heading, "heading")?);
    (effect.speed, effect.lifetime, effect.size) =
        (range(c.speed), range(c.lifetime), range(c.size));
    (effect.angle, effect.spin) = (range(c.angle), range(c.spin));

    effect = effect
        .jitter(c.jitter.into())
        .inherit(fx(c.inherit))
        .mass(fx(c.mass))
        .gravity(c.gravity.into())
        .drag(fx(c.drag));
    effect.forces = fill(
        &mut lists.forces,
        checked::list(c.forces, c.force_count)?,
        "forces",
        pfx_force::convert,
    )?;
    (effect.response, effect.wrap) =
        (c.response.convert()?, (c.wrap != pfx_vector::default()).then(|| c.wrap.into()));
    effect.sub_emitters = fill(
        &mut lists.sub_emitters,
        checked::list(c.sub_emitters, c.sub_emitter_count)?,
        "sub_emitters",
        |sub| {
            let on =
                one_of(&[Trigger::Birth, Trigger::Death, Trigger::Hit], sub.on, "sub_emitters.on")?;
            Ok(SubEmitter::new(on, child(sub.effect)?, sub.count)
                .cap(sub.cap)
                .min_speed(fx(sub.min_speed)))
        },
    )?;

    let sprite = c.sprite.convert()?;
    let looks = [
        Look::Rect,
        Look::Dot,
        Look::Streak(fx(c.streak)),
        Look::Sprite(sprite),
        Look::Quad(sprite),
        Look::Hidden,
    ];
    (effect.look, effect.blend) =
        (one_of(&looks, c.look, "look")?, one_of(&BLENDS, c.blend, "blend")?);
    effect.trail_look = one_of(
        &[TrailLook::Line, TrailLook::Ribbon, TrailLook::Hidden],
        c.trail_look,
        "trail_look",
    )?;
    effect =
        effect.color(c.color[0].into(), c.color[1].into()).trail(c.trail).depth_bias(c.depth_bias);
    Ok(effect.screen_size(c.screen_size[0], c.screen_size[1]))
}

/// Adds an effect to a layer, and returns its number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_add_effect(
    system: *mut u32,
    layer: i32,
    effect: *const pfx_effect,
) -> i32 {
    with(system, |system| {
        system.add(layer, |system, record| {
            let child = |number| Ok(system.effect(number)?.1);
            Ok(record.effect.insert(convert(checked::read(effect)?, &child, &mut record.lists)?))
        })
    })
}

/// Adds the preset of this name, such as "explosion", and returns its number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_add_preset(system: *mut u32, layer: i32, name: *const c_char) -> i32 {
    with(system, |system| system.add(layer, |_, _| Ok(presets::named(checked::text(name)?)?)))
}

/// The material for the presets' sheet where its TIM puts it.
pub const PFX_SHEET_PAGE: u16 = 0x1E;
pub const PFX_SHEET_PALETTE: u16 = 0x4838;
const _: () = assert!(
    presets::TEXTURE.page == PFX_SHEET_PAGE && presets::TEXTURE.palette == PFX_SHEET_PALETTE
);

/// Copies the presets' sprite sheet, a TIM of PFX_SHEET_BYTES, to where an SDK can upload it from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_copy_sheet(tim: *mut u32, bytes: usize) -> i32 {
    checked::code(|| {
        let place = checked::list_mut(tim, bytes / 4)?
            .get_mut(..PFX_SHEET_BYTES / 4)
            .ok_or(checked::Failure::Code(PFX_ERROR_SHORT))?;
        place
            .iter_mut()
            .zip(presets::SHEET.as_chunks().0)
            .for_each(|(place, &word)| *place = u32::from_le_bytes(word));
        Ok(0)
    })
}

pub const PFX_SHEET_BYTES: usize = 2112;
const _: () = assert!(presets::SHEET.len() == PFX_SHEET_BYTES);
