//! Draws any one particle. The loops in `mips` give the same packets for the common looks.

use super::{
    brush::Brush,
    lens::Point,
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
    },
};

/// A particle as it looks now.
pub struct Dressed<const D: usize> {
    /// In its stream's space, between ticks.
    pub position: Raw<D>,
    /// As a command word has it, and the size as the table does.
    entry: u32,
    /// The size that an initialiser led to, in units.
    own_size: Option<i32>,
    seed: u16,
    life_step: u32,
}

#[inline(always)]
pub fn xy(x: i32, y: i32) -> u32 {
    x as u32 & 0xFFFF | (y as u32) << 16
}

/// Draws the particle and its trail, and returns whether any of that is in view. A `young` one may
/// have been born in the last tick or since.
#[inline(never)]
pub fn paint<const D: usize, A>(brush: &Brush<'_, D>, source: &Source<'_, '_, D, A>, slot: &Slot<D>, young: bool, sink: &mut Sink<'_, '_>) -> bool {
    let Source { program, stream, spare, .. } = *source;
    let seed = program.seed(slot.traits, spare);
    let mut position = slot.position();
    // One that has just bounced stays where it did, since going back along its step is into the wall.
    if brush.back != 0 && slot.contact() != Contact::Bounced {
        let age = if young { source.age(slot) } else { u32::MAX };
        if age == 1 && 3 * (ONE - (brush.back >> 14)) < ((u32::from(seed) & BIRTH_THIRD_MASK) << 16) as i32 {
            return false;
        }
        if age != 0 {
            position = position - slot.step.map(|part| scalar::high(part, brush.back) << 2);
        }
    }
    let point = brush.lens.project(position + brush.shift);
    if point.is_none() && !brush.has_trail {
        return false;
    }

    let life_step = program.life_step(slot.traits, slot.remaining(stream.clock)) & 31;
    let mut dressed = Dressed { position, entry: program.looks.entry(seed, life_step), own_size: None, seed, life_step };
    if program.effect.initialiser.is_some() {
        dressed.take_own_look(source, slot);
    }
    let has_trail = brush.has_trail && trail::paint(brush, source, slot, &dressed, sink);
    point.is_some_and(|point| dressed.paint_head(brush, source, slot, &point, sink)) || has_trail
}

impl<const D: usize> Dressed<D> {
    #[inline(never)]
    fn take_own_look<A>(&mut self, source: &Source<'_, '_, D, A>, slot: &Slot<D>) {
        let (color, size) = source.look(slot, looks::life_at(self.life_step));
        (self.entry, self.own_size) = (looks::for_gpu(source.program.effect, color).word(), Some(size));
    }

    /// Its colour at depth `z`, lit and faded.
    #[inline(always)]
    pub fn color(&self, brush: &Brush<'_, D>, z: i32) -> u32 {
        if brush.light.is_none() && (D == 2 || z <= brush.lens.depth.fade_from) { self.entry } else { self.shaded(brush, z) }
    }

    #[inline(never)]
    fn shaded(&self, brush: &Brush<'_, D>, z: i32) -> u32 {
        let mut color = self.entry;
        if let Some(light) = brush.light {
            color = looks::multiply(Color::from_word(color), light((self.position + brush.world_shift).vector())).word();
        }
        let depth = &brush.lens.depth;
        if D == 3 && z > depth.fade_from {
            color = dim(color, ((depth.far - z) << 8) as u32 / (depth.far - depth.fade_from).max(1) as u32);
        }
        color
    }

    /// Its side in pixels at `point`, before the effect's limits.
    #[inline(always)]
    pub fn pixels<A>(&self, brush: &Brush<'_, D>, source: &Source<'_, '_, D, A>, point: &Point) -> i32 {
        let (looks, depth) = (&source.program.looks, &brush.lens.depth);
        (match self.own_size {
            Some(size) if D == 2 => (size as u32 + 0x8000) >> 16,
            Some(size) => (size as u32 >> depth.input_shift).saturating_mul(depth.focal as u32).div_ceil(point.z.max(1) as u32),
            None if D == 2 && !looks.sized => looks.largest_pixels as u32,
            None if D == 2 => self.entry >> 24,
            None if !looks.sized => point.size >> brush.size_shift,
            None => (((self.entry >> 24) + 1) * (point.size >> 8)) >> brush.size_shift,
        })
        .min(0x7FFF) as i32
    }

    #[inline(always)]
    fn paint_head<A>(&self, brush: &Brush<'_, D>, source: &Source<'_, '_, D, A>, slot: &Slot<D>, point: &Point, sink: &mut Sink<'_, '_>) -> bool {
        let (Point { mut x, mut y, z, .. }, mut side) = (*point, 0);
        match brush.look {
            Look::Hidden => return false,
            Look::Streak(seconds) => return trail::paint_streak(brush, source, slot, self, (point, seconds), sink),
            Look::Dot => {}
            Look::Sprite(sprite) if !brush.at_corner => {
                let (width, height) = sprite.shown_size();
                (x, y, side) = (x - i32::from(width / 2), y - i32::from(height / 2), width.max(height).into());
            }
            Look::Sprite(_) => {}
            Look::Rect | Look::Quad(_) => {
                let (wanted, (least, most)) = (self.pixels(brush, source, point), source.program.effect.screen_size);
                side = wanted.min(most.into()).max(least.into());
                if brush.at_corner {
                    (x, y) = (x + (wanted - side) / 2, y + (wanted - side) / 2);
                }
            }
        }
        let beyond = match side <= brush.margin {
            true => brush.bounds.sides(x, y),
            false => brush.lens.bounds.widened(side, if brush.at_corner { 0 } else { side }).sides(x, y),
        };
        // A saturated point says nothing of where the particle is.
        if beyond | super::lens::Bounds::REACHABLE.sides(point.x, point.y) != 0 {
            return false;
        }

        let (color, depth) = (self.color(brush, z), brush.slot(z));
        let palette = u32::from(brush.texture.palette) << 16;
        match brush.look {
            Look::Rect => {
                let corner = if brush.at_corner { xy(x, y) } else { xy(x - side / 2, y - side / 2) };
                sink.add(depth, brush.flat_mode, &[brush.command(0x60, color), corner, xy(side, side)]);
            }
            Look::Sprite(sprite) => {
                let ((width, height), texel) = (sprite.shown_size(), palette | self.texel(brush, source, slot, sprite));
                let words = [brush.command(sprite.opcode(), color), xy(x, y), texel, xy(width.into(), height.into())];
                sink.add(depth, brush.sprite_mode, &words[..sprite.words()]);
            }
            Look::Quad(sprite) => {
                let (sin, cos) = self.angle(source, slot).sin_cos();
                let (p, q) = ((side * (cos + sin) + 4096) >> 13, (side * (cos - sin) + 4096) >> 13);
                let (texel, (right, down)) = (self.texel(brush, source, slot, sprite), sprite.far_texel());
                let page = u32::from(brush.texture.page_with(brush.blend)) << 16;
                #[rustfmt::skip]
                sink.add(depth, Mode::Sets, &[
                    brush.command(0x2C, color),
                    xy(x - q, y - p), palette | texel,
                    xy(x + p, y - q), page | (texel + right) & 0xFFFF,
                    xy(x - p, y + q), (texel + down) & 0xFFFF,
                    xy(x + q, y + p), (texel + right + down) & 0xFFFF,
                ]);
            }
            _ => sink.add(depth, brush.flat_mode, &[brush.command(0x68, color), xy(x, y)]),
        }
        true
    }

    /// The top left texel of the picture that it shows.
    #[inline(never)]
    fn texel<A>(&self, brush: &Brush<'_, D>, source: &Source<'_, '_, D, A>, slot: &Slot<D>, sprite: Sprite) -> u32 {
        let (width, height) = (u32::from(sprite.size.0), u32::from(sprite.size.1));
        let pick = |bits: u16, choices: u32| (u32::from(bits & 63) * choices) >> 6;
        let (first, second) = (self.seed >> 2, self.seed >> 10);
        let (u, v) = match sprite.frames {
            Frames::Still | Frames::OverLife(_) => (looks::frame_of_life(sprite.frames, self.life_step) * width, 0),
            Frames::Random(count) => (pick(first, count.into()) * width, 0),
            Frames::Loop { count, per_second } => {
                let played = source.age(slot) * u32::from(per_second) / source.world.hz.max(1);
                ((played + pick(first, count.into())) % u32::from(count).max(1) * width, 0)
            }
            // Textured rects are safest from an even u.
            Frames::Patch(side) => (pick(first, width + 1 - u32::from(side)) & !1, pick(second, height + 1 - u32::from(side))),
        };
        (brush.first_texel(sprite) + u + (v << 8)) & 0xFFFF
    }

    #[inline(always)]
    fn angle<A>(&self, source: &Source<'_, '_, D, A>, slot: &Slot<D>) -> Angle {
        let turning = &source.program.looks.turning;
        let spin = turning.spin(self.seed);
        // From any start angle, counting down to death looks the same and needs no divide.
        let ticks = if turning.is_timeless { slot.remaining(source.stream.clock).wrapping_neg() } else { source.age(slot) };
        Angle((turning.start(self.seed)).wrapping_add(spin.wrapping_mul(ticks)) as u16)
    }
}

/// A colour word times `share` 256ths.
#[inline(always)]
pub fn dim(color: u32, share: u32) -> u32 {
    (((color & 0xFF_00FF) * share) >> 8) & 0xFF_00FF | (((color & 0xFF00) * share) >> 8) & 0xFF00
}
