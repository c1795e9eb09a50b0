//! What one part's groups share in a view, and where each of them is and how it looks.

use super::{Canvas, Pose, Spray, Stamp, spots, stamps, thinning};
use crate::{
    Blend, Camera, Color, DrawMode, Drawn, Fx, Look, Moment, Rotation, Vector,
    gte::{Framing, Gte},
    math::{
        Raw,
        scalar::{self, ONE},
    },
    render::{
        lens::{Bounds, Lens},
        particle::{self, xy},
        trail,
    },
    stateless::{
        flight::FINE_BITS,
        groups::{BATCH, Batch, Group},
        part::{Axis, Part},
    },
    system::looks,
};

/// What all the parts of one draw share.
#[derive(Clone, Copy)]
pub(super) struct Scene<'s> {
    pub lens: &'s Lens<'s>,
    pub camera: &'s Camera,
    pub gte: &'s Gte,
    pub moment: &'s Moment,
    pub is_flat: bool,
}

pub(super) struct Painter<'p, 't> {
    pub scene: Scene<'p>,
    pub part: &'p Part,
    pub canvas: Canvas<'p, 't>,
    pub drawn: Drawn,
    pub spray: Spray,
    /// The commands that set the mode that it needs and put back the game's. Either may be zero.
    pub modes: [u32; 2],
    /// The share that is drawn.
    pub share: u32,
    /// The emitter, with `FINE_BITS` fractional bits: from the camera, or on an axis that wraps from its
    /// box's corner.
    origin: Raw<3>,
    /// How many of those bits the GTE's units lack.
    coarseness: u32,
    flight_shift: u32,
    /// The depth of an offset is this row times it, over 4,096, plus the second.
    depth_row: (Raw<3>, i32),
    /// The depths of a group's middle at which none of it can be too near or too far, as `Spray::depths`.
    safe_depths: [u32; 2],
    /// The bits that are dropped from a size for the GTE.
    size_excess: u32,
    /// A slot is the first of these plus a depth shifted right by the second.
    slots: (i32, u32),
    is_plain: bool,
    stamp: Option<Stamp>,
}

/// A group as it is now.
pub(super) struct Shot<'g> {
    pub pose: Pose,
    pub group: &'g Group<'g>,
    pub dead: usize,
    pub slot: i32,
    /// One if none of it wraps, or is too near or too far. With a `bool`'s padding the compiler would copy
    /// a shot three times.
    pub is_safe: u32,
    /// That of its middle particle.
    pub age: i32,
    pub life_step: u32,
}

impl<'p, 't> Painter<'p, 't> {
    /// Also sets the GTE up for the part.
    #[inline(never)]
    pub fn new(
        scene: Scene<'p>,
        center: [i32; 2],
        part: &'p Part,
        canvas: Canvas<'p, 't>,
        drawn: Drawn,
    ) -> Self {
        let (Scene { lens, camera, gte, moment, is_flat }, style) = (scene, &part.looks.style);
        let (depth, fine) = (&lens.depth, 16 - lens.depth.input_shift);
        let seen = |place: Vector| {
            let place = Raw::<3>::of(place + lens.view.offset - camera.position);
            if is_flat { place.resize::<2>().resize() } else { place }
        };
        let (emitter, about) =
            (seen(moment.position), seen(moment.wrap_about.unwrap_or(moment.position)));
        let mut origin = emitter.map(|part| part >> (16 - FINE_BITS));
        let (mut rotation, mut masks) = (camera.rotation, [0xFFFF; 3]);
        let (mut corner, mut middle, mut row) =
            (Raw::<3>::ZERO, Raw::<3>::ZERO, Raw(rotation.0[2].map(i32::from)));
        for (axis, wrap) in part.wraps.iter().enumerate() {
            if let Some(wrap) = wrap {
                (middle.0[axis], corner.0[axis]) =
                    (about.get(axis), about.get(axis).saturating_sub(wrap.half));
                let inside = origin.get(axis) - (corner.get(axis) >> (16 - FINE_BITS));
                (origin.0[axis], row.0[axis]) = (scalar::mul(inside, wrap.stretch), 0);
                masks[axis] = (1 << (wrap.bits + fine)) - 1;
                for cells in &mut rotation.0 {
                    cells[axis] =
                        scalar::mul(cells[axis].into(), wrap.half << 1 >> wrap.bits) as i16;
                }
            }
        }
        let in_view = |place: Raw<3>| {
            let turned =
                if place.is_zero() { Vector::ZERO } else { camera.rotation.apply(place.vector()) };
            Raw::<3>::of(turned + camera.residual).map(|part| part >> depth.input_shift)
        };

        let (width, height) = match style.look {
            Look::Sprite(sprite) => {
                (i32::from(sprite.shown_size().0), i32::from(sprite.shown_size().1))
            }
            _ => (1, 1),
        };
        let center = [center[0] - ((width / 2) << 16), center[1] - ((height / 2) << 16)];
        // In 2D a size is whole pixels. In 3D it rounds up, so that nothing vanishes.
        let size_excess = part.looks.dropped_bits(depth.input_shift);
        let size_shift =
            if is_flat { depth.input_shift } else { depth.input_shift + 16 - size_excess };
        let size_offset = if is_flat { 0 } else { (1 << size_shift) - 1 };
        gte.turn(&rotation);
        gte.frame(&Framing { translation: in_view(corner).0, center, size_factor: 0, size_offset });
        let Bounds { mut least, mut most } = lens.bounds.widened(width.max(height) - 1, 0);
        if matches!(style.look, Look::Rect | Look::Quad(_) | Look::Streak(_)) {
            // A point that the GTE has saturated must be out of reach of the largest of them.
            (least, most) = (least.map(|pixel| pixel.max(-766)), most.map(|pixel| pixel.min(766)));
        }
        let is_blind = most[0] < least[0] || most[1] < least[1] || depth.far < depth.near;
        let depths = if is_blind {
            [u32::MAX / 2, 0]
        } else {
            [depth.near, depth.far - depth.near].map(|it| it as u32)
        };
        // Rows of a game's matrix may be scaled.
        let radius = scalar::mul(part.radius << fine, rows_length(&camera.rotation)) + 2;
        let safe = if is_flat && !is_blind {
            u32::MAX
        } else {
            (depths[1] as i32 - 2 * radius).max(0) as u32
        };
        let nearest_safe = if is_flat { 0 } else { depths[0] + radius as u32 };

        let (mode, restore) =
            (lens.mode_flags | style.mode, lens.view.keep_mode.map_or(0, DrawMode::word));
        let modes = match style.look {
            Look::Quad(_) => [0, restore],
            Look::Sprite(_) => [mode, restore],
            _ if style.blend == Blend::Opaque => [0, 0],
            _ => [mode, restore],
        };
        let stamp = match style.look {
            _ if !is_flat && (moment.sorted || depth.fade_from < depth.far) => None,
            Look::Dot => Some(Stamp::Dot),
            Look::Rect => Some(Stamp::Scaled),
            Look::Streak(_) if style.blend.hides_black() => Some(Stamp::FadingStreak),
            Look::Streak(_) => Some(Stamp::Streak),
            Look::Sprite(_) => Some(if style.words == 3 { Stamp::Fixed } else { Stamp::Odd }),
            _ => None,
        };
        Self {
            scene,
            part,
            stamp: stamp.filter(|_| matches!(canvas, Canvas::Table(_))),
            canvas,
            drawn,
            spray: Spray {
                weight: 1 << (part.extent_bits + fine - 2),
                masks,
                bounds: [-(least[0] + (least[1] << 16)), most[0] + (most[1] << 16)]
                    .map(|it| it as u32),
                depths,
                size: xy(width, height),
                size_shift,
                tail: [0; 3],
                sides: [part.screen_size.0.into(), part.screen_size.1.into()],
            },
            modes,
            origin,
            coarseness: FINE_BITS - fine,
            depth_row: (row, in_view(middle).get(2)),
            safe_depths: [nearest_safe, if masks == [0xFFFF; 3] { safe } else { 0 }],
            size_excess,
            share: moment.share.clamp(Fx::ZERO, Fx::ONE).to_bits() as u32,
            flight_shift: 20 + FINE_BITS - fine - part.velocity_shift,
            slots: (style.depth_bias + lens.slot, if is_flat { 31 } else { depth.slot_shift }),
            is_plain: style.look == Look::Dot && !style.lit,
        }
    }

    /// The offset and flight of a group at `age`, unless all of it is out of sight. `axes` count from the
    /// origin.
    #[inline(always)]
    fn aim(&self, axes: &[Axis; 3], random: u32, age: i32) -> Option<([i32; 3], i32)> {
        let flight = self.part.drag.flight(age);
        let offset = Raw::<3>::from_fn(|axis| {
            axes[axis].blurred(axis, random).after(flight) >> self.coarseness
        });
        // Within this, no track's sum overflows 16 bits. Beyond it, none is within the view's 2^14.
        let is_near = |axis: usize| {
            offset.get(axis).unsigned_abs() < 0x6000 || self.spray.masks[axis] != 0xFFFF
        };
        let biased = offset.map(|part| part.wrapping_add(0x4000));
        ((biased.get(0) | biased.get(1) | biased.get(2)) >> 15 == 0 || (0..3).all(is_near))
            .then(|| (offset.0, flight.velocity >> self.flight_shift))
    }

    #[inline(never)]
    pub fn paint(&mut self, batch: &Batch<'_>) {
        let axes = &[0, 1, 2].map(|axis| batch.axes[axis].moved(self.origin.get(axis), 0));
        let mut shots = heapless::Vec::<_, BATCH>::new();
        for group in batch.groups {
            // Otherwise all that is read through these would be copied to the stack before the loop.
            let (this, axes) = (core::hint::black_box(&*self), core::hint::black_box(axes));
            let dead = batch.dead(group);
            if dead >= group.tracks.len() {
                continue;
            }
            match this.aim(axes, group.random, group.age) {
                Some(aim) => _ = shots.push(this.dress(group, dead, aim, batch.spread())),
                None => self.drawn.culled += thinning::count(group, dead, self.share),
            }
        }
        match self.stamp {
            Some(stamp @ (Stamp::Streak | Stamp::FadingStreak)) => {
                for shot in &shots {
                    let (head, tail) = (&shot.pose, self.tail(shot, axes, batch.spread()));
                    let Raw([x, y, z]) = Raw(tail.offset) - Raw(head.offset);
                    self.spray.tail = [x.wrapping_add(y << 16), z, tail.flight - head.flight];
                    stamps::draw(self, stamp, core::slice::from_ref(shot));
                }
            }
            Some(stamp) => stamps::draw(self, stamp, &shots),
            None => spots::draw(self, &shots, axes, batch.spread()),
        }
    }

    /// The pose of the tails of a shot's streaks. They reach back no further than the last of them was
    /// born, unless they wrap, and then there is no birthplace to be seen.
    #[inline(never)]
    pub fn tail(&self, Shot { pose, group, .. }: &Shot<'_>, axes: &[Axis; 3], spread: i32) -> Pose {
        let Look::Streak(seconds) = self.part.looks.style.look else { return *pose };
        let born = if self.spray.masks == [0xFFFF; 3] { spread.min(group.age) } else { 0 };
        let aim = self.aim(axes, group.random, (group.age - seconds.to_bits()).max(born));
        aim.map_or(*pose, |(offset, flight)| Pose { offset, flight, ..*pose })
    }

    #[inline(always)]
    fn dress<'g>(
        &self,
        group: &'g Group<'g>,
        dead: usize,
        (offset, flight): ([i32; 3], i32),
        spread: i32,
    ) -> Shot<'g> {
        let (looks, (row, depth)) = (&self.part.looks, self.depth_row);
        let terms = Raw(offset).zip(row, |part, cell| cell.wrapping_mul(part) >> 12);
        let depth = depth + terms.get(0) + terms.get(1) + terms.get(2);
        let age = (group.age - (spread >> 1)).max(0);
        let life_step = 31 - (age as u32 * 32 / group.lifetime.max(1) as u32).min(31);
        let entry = looks.entry(group.random as u16, life_step);
        let (command, detail) = match self.is_plain {
            true => (entry, 0),
            false => self.adorn(entry, offset, group.random as u16, life_step, age),
        };
        Shot {
            pose: Pose { offset, flight, command, detail },
            group,
            dead,
            slot: self.slots.0 + (depth >> self.slots.1),
            is_safe: ((depth as u32).wrapping_sub(self.safe_depths[0]) < self.safe_depths[1])
                .into(),
            age,
            life_step,
        }
    }

    /// Turns the table's entry, which for an unlit dot is its command, into a command and its detail.
    #[inline(never)]
    fn adorn(
        &self,
        entry: u32,
        offset: [i32; 3],
        seed: u16,
        life_step: u32,
        age: i32,
    ) -> (u32, u32) {
        let looks = &self.part.looks;
        let color = if looks.style.lit { self.lit(entry, offset) } else { entry };
        let detail = match looks.style.look {
            Look::Sprite(sprite) => texel(self.part, sprite, seed, life_step, age),
            _ if self.scene.is_flat && looks.sized => entry >> 24,
            _ if self.scene.is_flat => looks.largest_pixels as u32,
            _ => {
                let share = if looks.sized { (entry >> 24) + 1 } else { 256 };
                (((looks.largest >> self.size_excess) as u32 * share) >> 8).max(1)
            }
        };
        let command = match self.stamp {
            Some(Stamp::Streak | Stamp::FadingStreak) => {
                trail::streak(looks.style.blend, color, 0, 1).0[0]
            }
            _ => looks.style.command | color & 0xFF_FFFF,
        };
        (command, detail)
    }

    /// `color` in the light at the group's middle.
    #[inline(never)]
    fn lit(&self, color: u32, offset: [i32; 3]) -> u32 {
        let Scene { lens, camera, moment, .. } = self.scene;
        let Some(light) = lens.view.light else { return color };
        let about = Raw::<3>::of(moment.wrap_about.unwrap_or(moment.position) + lens.view.offset);
        let place = Raw::<3>::from_fn(|axis| match self.part.wraps[axis] {
            Some(_) => about.get(axis),
            None => {
                camera.position.bits()[axis].saturating_add(offset[axis] << lens.depth.input_shift)
            }
        });
        looks::multiply(Color::from_word(color), light(place.vector())).word()
    }
}

/// The texel word for a particle with this seed.
#[inline(never)]
pub(super) fn texel(
    part: &Part,
    sprite: crate::Sprite,
    seed: u16,
    life_step: u32,
    age: i32,
) -> u32 {
    particle::texel(&part.looks.style, sprite, seed, life_step, |per_second| {
        (age as u32 * per_second) >> 16
    })
}

/// At least the length of the row that gives depth.
fn rows_length(rotation: &Rotation) -> i32 {
    let square: u32 = rotation.0[2].iter().map(|&cell| i32::from(cell).pow(2) as u32 >> 8).sum();
    (square as i32 + ONE) / 2 + 4
}
