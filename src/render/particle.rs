//! Draws any one particle. The loops in `mips` give the same packets for the common looks.

use super::{
    brush::Brush,
    lens::{Depth, Point},
    sink::{Mode, Sink},
    trail,
};
use crate::{
    Angle, Color, Frames, Look, Sprite,
    math::{
        Raw,
        scalar::{self, ONE},
    },
    system::{
        Source,
        looks::{self, BIRTH_THIRD_MASK},
        slots::{Contact, Slot},
        style::Style,
    },
};

/// A particle as it looks now.
pub struct Dressed<const D: usize> {
    /// In its stream's space, between ticks.
    pub position: Raw<D>,
    /// As a command word has it, and the size as the table does.
    entry: u32,
    /// The size that an initializer led to, in units.
    own_size: Option<i32>,
    seed: u16,
    life_step: u32,
}

#[inline(always)]
pub fn xy(x: i32, y: i32) -> u32 {
    x as u32 & 0xFFFF | (y as u32) << 16
}

/// The values of [`paint`]'s `KIND`. Each has a loop of its own, small enough for the cache.
pub const FLAT: u8 = 0;
pub const STREAK: u8 = 1;
pub const SPRITE: u8 = 2;
pub const QUAD: u8 = 3;
/// Only the trail, which goes under the particle.
pub const LINE: u8 = 4;
pub const RIBBON: u8 = 5;

/// Draws the particle, and returns whether it is in view. A `young` one may have been born in the
/// last tick or since.
#[inline(always)]
pub fn paint<const KIND: u8, const D: usize, A>(
    brush: &Brush<'_, D>,
    source: &Source<'_, '_, D, A>,
    slot: &Slot<D>,
    young: bool,
    sink: &mut Sink<'_, '_>,
) -> bool {
    let Source { program, stream, spare, .. } = *source;
    let seed = program.seed(slot.traits, spare);
    let mut position = slot.position();
    // One that has just bounced stays where it did, since going back along its step is into the wall.
    if brush.lens.back != 0 && slot.contact() != Contact::Bounced {
        let Some(earlier) = between_ticks(brush.lens.back, source, slot, young) else {
            return false;
        };
        position = earlier;
    }
    let point = if KIND >= LINE { None } else { brush.lens.project(position + brush.shift) };
    if point.is_none() && KIND < LINE {
        return false;
    }

    let life_step = program.life_step(slot.traits, slot.remaining(stream.clock)) & 31;
    let mut dressed = Dressed {
        position,
        entry: program.looks.entry(seed, life_step),
        own_size: None,
        seed,
        life_step,
    };
    if program.effect.initializer.is_some() {
        let size;
        (dressed.entry, size) = own_look(source, slot, life_step);
        dressed.own_size = Some(size);
    }
    match (point, brush.style.look) {
        _ if KIND == LINE => trail::paint_line(brush, source, slot, &dressed, sink),
        _ if KIND == RIBBON => trail::paint_ribbon(brush, source, slot, &dressed, sink),
        (Some(point), Look::Streak(seconds)) if KIND == STREAK => {
            trail::paint_streak(brush, source, slot, &dressed, (&point, seconds), sink)
        }
        (Some(point), _) if KIND != STREAK => {
            dressed.paint_head::<KIND, A>(brush, source, slot, &point, sink)
        }
        _ => false,
    }
}

/// Where a particle was `back` of a tick ago, unless it had not been born.
#[inline(never)]
fn between_ticks<const D: usize, A>(
    back: i32,
    source: &Source<'_, '_, D, A>,
    slot: &Slot<D>,
    young: bool,
) -> Option<Raw<D>> {
    let third =
        || (u32::from(source.program.seed(slot.traits, source.spare)) & BIRTH_THIRD_MASK) as i32;
    match young.then(|| source.age(slot)) {
        Some(0) => Some(slot.position()),
        Some(1) if 3 * (ONE - (back >> 14)) < third() << 16 => None,
        _ => Some(slot.position() - slot.step.map(|part| scalar::high(part, back) << 2)),
    }
}

/// The color word and size of a particle whose initializer set its own.
#[inline(never)]
fn own_look<const D: usize, A>(
    source: &Source<'_, '_, D, A>,
    slot: &Slot<D>,
    life_step: u32,
) -> (u32, i32) {
    let (color, size) = source.look(slot, looks::life_at(life_step));
    (looks::for_gpu(source.program.effect, color).word(), size)
}

/// `color` at `position` and depth `z`, tinted, lit and faded.
#[inline(never)]
fn shaded<const D: usize>(mut color: u32, position: Raw<D>, z: i32, brush: &Brush<'_, D>) -> u32 {
    let (view, depth) = (brush.lens.view, &brush.lens.depth);
    if brush.style.tint != Color::WHITE {
        color = looks::multiply(Color::from_word(color), brush.style.tint).word();
    }
    if let Some(light) = view.light.filter(|_| brush.style.lit) {
        let light = light((position + brush.origin + Raw::of(view.offset)).vector());
        color = looks::multiply(Color::from_word(color), light).word();
    }
    if D == 3 && z > depth.fade_from {
        color = faded(color, z, depth);
    }
    color
}

/// `color` at a depth `z` that is beyond where fading starts.
#[inline(always)]
pub fn faded(color: u32, z: i32, depth: &Depth) -> u32 {
    dim(color, ((depth.far - z) << 8) as u32 / (depth.far - depth.fade_from).max(1) as u32)
}

impl<const D: usize> Dressed<D> {
    /// Its color at depth `z`.
    #[inline(always)]
    pub fn color(&self, brush: &Brush<'_, D>, z: i32) -> u32 {
        let is_shaded = brush.style.is_shaded || (D == 3 && z > brush.lens.depth.fade_from);
        if is_shaded { shaded(self.entry, self.position, z, brush) } else { self.entry }
    }

    /// Its side in pixels at `point`, before the effect's limits.
    #[inline(always)]
    pub fn pixels<A>(
        &self,
        brush: &Brush<'_, D>,
        source: &Source<'_, '_, D, A>,
        point: &Point,
    ) -> i32 {
        let (looks, depth) = (&source.program.looks, &brush.lens.depth);
        (match self.own_size {
            Some(size) if D == 2 => (size as u32 + 0x8000) >> 16,
            Some(size) => (size as u32 >> depth.input_shift)
                .saturating_mul(depth.focal as u32)
                .div_ceil(point.z.max(1) as u32),
            None if D == 2 && !looks.sized => looks.largest_pixels as u32,
            None if D == 2 => self.entry >> 24,
            None if !looks.sized => point.size >> brush.size_shift,
            None => (((self.entry >> 24) + 1) * (point.size >> 8)) >> brush.size_shift,
        })
        .min(0x7FFF) as i32
    }

    #[inline(always)]
    fn paint_head<const KIND: u8, A>(
        &self,
        brush: &Brush<'_, D>,
        source: &Source<'_, '_, D, A>,
        slot: &Slot<D>,
        point: &Point,
        sink: &mut Sink<'_, '_>,
    ) -> bool {
        let (style, Point { mut x, mut y, z, .. }, mut side) = (brush.style, *point, 0);
        if KIND == SPRITE {
            if let (Look::Sprite(sprite), false) = (style.look, style.at_corner) {
                let (width, height) = sprite.shown_size();
                (x, y, side) =
                    (x - i32::from(width / 2), y - i32::from(height / 2), width.max(height).into());
            }
        } else if KIND == QUAD || style.words == 3 {
            let (wanted, (least, most)) =
                (self.pixels(brush, source, point), source.program.effect.screen_size);
            side = wanted.min(most.into()).max(least.into());
            if style.at_corner {
                (x, y) = (x + (wanted - side) / 2, y + (wanted - side) / 2);
            }
        }
        let beyond = match side <= brush.style.margin {
            true => brush.bounds.sides(x, y),
            false => brush
                .lens
                .bounds
                .widened(side, if brush.style.at_corner { 0 } else { side })
                .sides(x, y),
        };
        // A saturated point says nothing of where the particle is.
        if beyond | super::lens::Bounds::REACHABLE.sides(point.x, point.y) != 0 {
            return false;
        }

        let (command, depth) = (style.command | self.color(brush, z) & 0xFF_FFFF, brush.slot(z));
        match style.look {
            Look::Sprite(sprite) if KIND == SPRITE => {
                let (width, height) = sprite.shown_size();
                let words = [
                    command,
                    xy(x, y),
                    self.texel(style, source, slot, sprite),
                    xy(width.into(), height.into()),
                ];
                sink.add::<D>(
                    depth,
                    brush.sprite_mode(),
                    &words[..if style.words == 3 { 3 } else { 4 }],
                );
            }
            Look::Quad(sprite) if KIND == QUAD => {
                let (angle, texel) =
                    (self.angle(source, slot), self.texel(style, source, slot, sprite));
                sink.add::<D>(depth, Mode::SETS, &quad(style, command, (x, y), side, angle, texel));
            }
            _ if KIND == FLAT => {
                let corner =
                    if style.at_corner { xy(x, y) } else { xy(x - side / 2, y - side / 2) };
                sink.add::<D>(
                    depth,
                    brush.flat_mode(),
                    &[command, corner, xy(side, side)][..if style.words == 2 { 2 } else { 3 }],
                );
            }
            _ => {}
        }
        true
    }

    #[inline(always)]
    fn texel<A>(
        &self,
        style: &Style,
        source: &Source<'_, '_, D, A>,
        slot: &Slot<D>,
        sprite: Sprite,
    ) -> u32 {
        let played = |per_second| source.age(slot) * per_second / source.world.hz.max(1);
        texel(style, sprite, self.seed, self.life_step, played)
    }

    #[inline(always)]
    fn angle<A>(&self, source: &Source<'_, '_, D, A>, slot: &Slot<D>) -> Angle {
        let turning = &source.program.looks.turning;
        // From any start angle, counting down to death looks the same and needs no divide.
        let ticks = if turning.is_timeless {
            slot.remaining(source.stream.clock).wrapping_neg()
        } else {
            source.age(slot)
        };
        turning.angle(self.seed, ticks)
    }
}

/// A color word times `share` 256ths.
#[inline(always)]
pub fn dim(color: u32, share: u32) -> u32 {
    (((color & 0xFF_00FF) * share) >> 8) & 0xFF_00FF | (((color & 0xFF00) * share) >> 8) & 0xFF00
}

/// The top left texel of the picture that a particle shows, with the palette. `played` gives the frames
/// that a loop has shown at so many a second.
#[inline(always)]
pub fn texel(
    style: &Style,
    sprite: Sprite,
    seed: u16,
    life_step: u32,
    played: impl FnOnce(u32) -> u32,
) -> u32 {
    let (width, height) = (u32::from(sprite.size.0), u32::from(sprite.size.1));
    let pick = |bits: u16, choices: u32| (u32::from(bits & 63) * choices) >> 6;
    let (u, v) = match sprite.frames {
        Frames::Still | Frames::OverLife(_) => {
            (looks::frame_of_life(sprite.frames, life_step) * width, 0)
        }
        Frames::Random(count) => (looks::random_frame(seed, count) * width, 0),
        Frames::Loop { count, per_second } => {
            let played = played(per_second.into());
            ((played + looks::random_frame(seed, count)) % u32::from(count).max(1) * width, 0)
        }
        // Textured rects are safest from an even u.
        Frames::Patch(side) => (
            pick(seed >> 2, width + 1 - u32::from(side)) & !1,
            pick(seed >> 10, height + 1 - u32::from(side)),
        ),
    };
    style.texel.wrapping_add(u + (v << 8))
}

/// A textured square about (`x`, `y`), whose top left texel is `left`.
#[inline(always)]
#[rustfmt::skip]
pub fn quad(style: &Style, command: u32, (x, y): (i32, i32), side: i32, angle: Angle, left: u32) -> [u32; 9] {
    let (sin, cos) = angle.sin_cos();
    let (p, q) = ((side * (cos + sin) + 4096) >> 13, (side * (cos - sin) + 4096) >> 13);
    let down = style.far_texel & 0xFF00;
    let right = left.wrapping_add(style.far_texel - down);
    // The top halves of the last two texel words are not read.
    [
        command,
        xy(x - q, y - p), left,
        xy(x + p, y - q), right,
        xy(x - p, y + q), left.wrapping_add(down),
        xy(x + q, y + p), right.wrapping_add(down),
    ]
}
