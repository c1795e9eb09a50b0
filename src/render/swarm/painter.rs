//! Drawing one part's groups: what they share, where each is, and which of its particles show.

use super::{Spray, Stamp, Stamped, Tracks, loops, spots};
use crate::{
    Camera, Color, Drawn, Fx, Look, Moment, Rotation, Vector,
    gte::{Framing, Gte},
    math::{
        Raw,
        scalar::{self, ONE},
    },
    render::{
        lens::{Bounds, Lens},
        particle::{self, xy},
        sink::{Mode, Sink},
    },
    stateless::{flight::FINE_BITS, groups::Group, part::Part},
    system::looks,
};

/// Thinning keeps the particles whose numbers in their group have some of this many remainders.
const CLASSES: usize = 16;

/// What all the parts of one draw share.
#[derive(Clone, Copy)]
pub(super) struct Scene<'s> {
    pub lens: &'s Lens<'s>,
    pub camera: &'s Camera,
    pub gte: &'s Gte,
    pub moment: &'s Moment,
    pub is_flat: bool,
}

pub(super) struct Painter<'p, 's, 't> {
    pub scene: Scene<'p>,
    pub part: &'p Part,
    pub sink: &'p mut Sink<'s, 't>,
    pub drawn: &'p mut Drawn,
    pub spray: Spray,
    pub mode: Mode,
    /// The emitter and the tracks' middle, with `FINE_BITS` fractional bits: from the camera, or on an axis
    /// that wraps from its box's corner.
    origin: Raw<3>,
    /// How many of those bits the GTE's units lack.
    coarseness: u32,
    /// The depth of an offset is this row times it, over 4,096, plus the second.
    depth_row: (Raw<3>, i32),
    /// The depths of a group's middle at which none of it can be too near or too far, as `Spray::depths`.
    safe_depths: [u32; 2],
    /// The bits that are dropped from a size for the GTE.
    size_excess: u32,
    /// The share that is drawn, in classes, with 16 fractional bits.
    classes: u32,
    stamp: Option<Stamp>,
}

/// How a group looks now.
#[derive(Clone, Copy)]
pub(super) struct Dress {
    pub slot: i32,
    /// That of its middle particle.
    pub age: i32,
    pub life_step: u32,
    is_safe: bool,
}

impl<'p, 's, 't> Painter<'p, 's, 't> {
    /// Also sets the GTE up for the part.
    #[inline(never)]
    pub fn new(
        scene: Scene<'p>,
        centre: [i32; 2],
        part: &'p Part,
        sink: &'p mut Sink<'s, 't>,
        drawn: &'p mut Drawn,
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
            origin.0[axis] += part.axes[axis].place;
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
        let centre = [centre[0] - ((width / 2) << 16), centre[1] - ((height / 2) << 16)];
        gte.turn(&rotation);
        gte.frame(&Framing { translation: in_view(corner).0, centre, ..Framing::default() });
        let Bounds { mut least, mut most } = lens.bounds.widened(width.max(height) - 1, 0);
        if matches!(style.look, Look::Rect | Look::Quad(_)) {
            // A point that the GTE has saturated must be out of reach of the largest side.
            (least, most) = (least.map(|pixel| pixel.max(-766)), most.map(|pixel| pixel.min(840)));
        }
        let is_blind = most[0] < least[0] || most[1] < least[1] || depth.far < depth.near;
        let depths = if is_blind {
            [u32::MAX / 2, 0]
        } else {
            [depth.near, depth.far - depth.near].map(|it| it as u32)
        };
        // Rows of a game's matrix may be scaled.
        let radius = scalar::mul(part.radius << fine, rows_length(&camera.rotation)) + 2;
        let safe = (depths[1] as i32 - 2 * radius).max(0) as u32;
        let size_excess = part.looks.largest_excess.max(depth.input_shift.saturating_sub(14));

        let stamp = match style.look {
            _ if !is_flat && (moment.sorted || depth.fade_from < depth.far) => None,
            Look::Dot => Some(Stamp::Dot),
            Look::Rect => Some(Stamp::Scaled),
            Look::Sprite(_) => Some(if style.words == 3 { Stamp::Fixed } else { Stamp::Odd }),
            _ => None,
        };
        Self {
            scene,
            part,
            stamp: stamp.filter(|_| sink.is_table()),
            sink,
            drawn,
            spray: Spray {
                weight: 1 << (part.extent_bits + fine - 2),
                masks,
                bounds: [-(least[0] + (least[1] << 16)), most[0] + (most[1] << 16)]
                    .map(|it| it as u32),
                depths,
                size: xy(width, height),
                size_shift: depth.input_shift + 16 - size_excess,
                sides: [part.screen_size.0.into(), part.screen_size.1.into()],
                ..Spray::default()
            },
            mode: Mode::of(style, lens.mode_flags),
            origin,
            coarseness: FINE_BITS - fine,
            depth_row: (row, in_view(middle).get(2)),
            safe_depths: [depths[0] + radius as u32, if masks == [0xFFFF; 3] { safe } else { 0 }],
            size_excess,
            classes: moment.share.clamp(Fx::ZERO, Fx::ONE).to_bits() as u32 * CLASSES as u32,
        }
    }

    /// Points the spray at where `group` is at `age`. Returns `false` if all of it is out of sight.
    #[inline(always)]
    pub fn aim(&mut self, group: &Group<'_>, age: i32) -> bool {
        let (part, flight) = (self.part, self.part.drag.flight(age));
        let offset = Raw::<3>::from_fn(|axis| {
            self.origin.get(axis).wrapping_add(part.travel(axis, group, flight)) >> self.coarseness
        });
        self.spray.offset = offset.0;
        self.spray.flight = flight.velocity >> (20 + self.coarseness - part.velocity_shift);
        // Within this, no track's sum overflows 16 bits. Beyond it, none is within the view's 2^14.
        let is_near = |axis: usize| {
            offset.get(axis).unsigned_abs() < 0x6000 || self.spray.masks[axis] != 0xFFFF
        };
        offset.spread() < 0x4000 || (is_near(0) && is_near(1) && is_near(2))
    }

    #[inline(always)]
    pub fn paint(&mut self, group: &Group<'_>) {
        let dead = self.part.births.dead(group);
        let Some(alive @ [_, ..]) = group.tracks.get(dead..) else { return };
        let all = Tracks { from: alive, count: alive.len(), stride: 1 };
        if self.classes == (CLASSES as u32) << 16 {
            let dress = self.dress(group);
            self.draw(group, dress.as_ref(), all, dead);
        } else {
            self.paint_thinned(group, dead);
        }
    }

    /// Classes are kept in the order of their reversed bits, so that those kept are spread over the
    /// group's births, and each set bit of their count is one run at an even stride.
    #[inline(never)]
    fn paint_thinned(&mut self, group: &Group<'_>, dead: usize) {
        let luck = group.random.wrapping_mul(0x9E37_79B9);
        let (kept, turn) = (((self.classes + (luck >> 16)) >> 16) as usize, (luck >> 12) as usize);
        let (mut dress, mut class) = (None, 0u8);
        for classes in [16, 8, 4, 2, 1].into_iter().filter(|classes| kept & classes != 0) {
            let stride = CLASSES / classes;
            let remainder = usize::from(class.reverse_bits() >> 4) + turn;
            let first = dead + (remainder.wrapping_sub(dead) & (stride - 1));
            class += classes as u8;
            if let Some(from @ [_, ..]) = group.tracks.get(first..) {
                let dress = dress.get_or_insert_with(|| self.dress(group));
                let tracks = Tracks { from, count: from.len().div_ceil(stride), stride };
                self.draw(group, dress.as_ref(), tracks, first);
            }
        }
    }

    /// Sets the spray and the GTE up for `group`, unless it is out of sight.
    #[inline(never)]
    fn dress(&mut self, group: &Group<'_>) -> Option<Dress> {
        if !self.aim(group, group.age) {
            return None;
        }
        let (Scene { lens, gte, is_flat, .. }, looks) = (self.scene, &self.part.looks);
        let (style, offset, (row, depth)) = (&looks.style, Raw(self.spray.offset), self.depth_row);
        let depth = depth
            + (offset.zip(row, |part, cell| part.wrapping_mul(cell) >> 12).0.iter().sum::<i32>());
        let slot =
            style.depth_bias + if is_flat { lens.slot } else { depth >> lens.depth.slot_shift };

        let age = (group.age - if group.flows { self.part.births.spread() / 2 } else { 0 }).max(0);
        let life_step = 31 - ((age as u32) * 32 / group.lifetime.max(1) as u32).min(31);
        let entry = looks.entry(group.random as u16, life_step);
        let color = if style.lit { self.lit(entry) } else { entry };
        self.spray.command = style.command | color & 0xFF_FFFF;
        match style.look {
            Look::Sprite(sprite) => {
                self.spray.texel = texel(self.part, sprite, group.random as u16, life_step, age)
            }
            Look::Rect | Look::Quad(_) if is_flat => {
                let side = if looks.sized { entry >> 24 } else { looks.largest_pixels as u32 };
                (self.spray.size_shift, _) = (16, gte.size(0, (side << 16) as i32));
            }
            Look::Rect | Look::Quad(_) => {
                let share = if looks.sized { (entry >> 24) + 1 } else { 256 };
                let factor = (((looks.largest >> self.size_excess) as u32 * share) >> 8).max(1);
                // Sizes round up, so that nothing vanishes.
                gte.size(factor as i16, (1 << self.spray.size_shift) - 1);
            }
            _ => {}
        }
        let is_safe = (depth as u32).wrapping_sub(self.safe_depths[0]) < self.safe_depths[1];
        Some(Dress { slot, age, life_step, is_safe })
    }

    /// `color` in the light at the group's middle.
    #[inline(never)]
    fn lit(&self, color: u32) -> u32 {
        let Scene { lens, camera, moment, .. } = self.scene;
        let Some(light) = lens.view.light else { return color };
        let about = Raw::<3>::of(moment.wrap_about.unwrap_or(moment.position) + lens.view.offset);
        let place = Raw::<3>::from_fn(|axis| match self.part.wraps[axis] {
            Some(_) => about.get(axis),
            None => camera.position.bits()[axis]
                .saturating_add(self.spray.offset[axis] << lens.depth.input_shift),
        });
        looks::multiply(Color::from_word(color), light(place.vector())).word()
    }

    /// `first` is the number in its group of the first of `tracks`.
    #[inline(always)]
    fn draw(&mut self, group: &Group<'_>, dress: Option<&Dress>, tracks: Tracks<'_>, first: usize) {
        match (dress, self.stamp) {
            (None, _) => self.drawn.culled += tracks.count,
            (Some(dress), Some(stamp)) => self.stamp(stamp, dress, tracks),
            (Some(dress), None) => spots::draw(self, group, dress, tracks, first),
        }
    }

    #[inline(never)]
    fn stamp(&mut self, stamp: Stamp, dress: &Dress, mut tracks: Tracks<'_>) {
        while tracks.count != 0
            && let Some(linker) = self.sink.linker()
        {
            linker.open_chain(dress.slot, self.mode);
            // Room for all to show, each with a header, and for the chain's end.
            let room = linker.target.room().saturating_sub(4);
            let fitting =
                if room >= 5 * tracks.count { tracks.count } else { room / (stamp.words() + 1) };
            if fitting == 0 {
                break;
            }
            let (start, link) = (linker.target.used, linker.target.link_to(linker.target.used));
            let (Some(words), tracks) =
                (linker.target.words.get_mut(start..), tracks.take(fitting))
            else {
                break;
            };
            let Stamped { words: used, last_node, culled } = loops::stamp(
                self.scene.gte,
                &self.spray,
                (stamp, dress.is_safe),
                tracks,
                words,
                link,
            );
            (self.drawn.drawn, self.drawn.culled) =
                (self.drawn.drawn + fitting - culled, self.drawn.culled + culled);

            let length = used - last_node - 1;
            if let (Some(header), 1..) = (words.get_mut(last_node), length) {
                *header = link.offset(4 * used).header(length);
                linker.extend(dress.slot, self.mode, start + last_node, start + used);
            } else if last_node != 0 {
                linker.extend(
                    dress.slot,
                    self.mode,
                    start + last_node - 1 - stamp.node_words(),
                    start + last_node,
                );
            }
        }
        self.drawn.dropped += tracks.count;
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
