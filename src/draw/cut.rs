//! Cutting lines and quads down to what the GPU will draw.
//!
//! It skips whatever is over 1,023 pixels wide or 511 high, a point behind the camera has no pixel, and it lays
//! textures on with no perspective. So the few that kernels set aside are clipped to the view, in the camera's space.
//! A quad is then cut into slabs that are each at about one depth, which keeps its texture straight, and lets each be
//! sorted among what lies about it.

#![allow(unsafe_code)]

use super::{canvas, painter::Painter, pass::Pass};
use crate::{
    compile::Mode,
    gpu::Link,
    kernel::{
        LINK, LINK_TEXTURED, LookKernel,
        data::{BIAS, FLAT_BITS, WORLD, draw_flags::FADES},
    },
    math::{Raw, scalar},
};
use heapless::Vec;

/// The fractional bits that the GTE's units have here.
pub const FINE: u32 = 4;
/// How many pixels beyond the viewport things are cut.
const MARGIN: i32 = 12;
/// In 2D, where a unit is a pixel: the GTE's H, and the depth in its units.
pub const FLAT_FOCAL: i32 = 256;
pub const FLAT_DEPTH: i32 = FLAT_FOCAL << FLAT_BITS;

/// The bits of an opcode.
pub const BLENDED: u32 = 2 << 24;
pub const TEXTURED: u32 = 4 << 24;

/// A corner, in the camera's space.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub place: Raw<3>,
    /// Red, green and blue; an opacity, for soft alpha; and u and v.
    pub bytes: [u8; 8],
}

impl Vertex {
    #[inline(always)]
    pub fn new(place: Raw<3>, color: u32, texel: u32) -> Self {
        Self { place, bytes: (u64::from(texel) << 32 | u64::from(color)).to_le_bytes() }
    }

    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn towards(mut self, other: &Self, share: i32) -> Self {
        self.place = self.place + (other.place - self.place).scale(share);
        for (own, &other) in
            self.bytes.iter_mut().zip(&other.bytes).take(6).filter(|(own, other)| own != other)
        {
            *own = scalar::lerp((*own).into(), other.into(), share) as u8;
        }
        self
    }
}

/// A quad gains at most one corner from each of the view's six sides, and two from a slab's.
type Outline = Vec<Vertex, 12>;

/// What a quad shows.
#[derive(Clone, Copy)]
pub struct Surface {
    /// Only its bits for blending and texture are read.
    pub command: u32,
    /// In the high halves of their words.
    pub palette: u32,
    pub page: u32,
    /// The palette of a first pass that subtracts.
    pub mask: Option<u32>,
}

/// The part of `outline` where `distance` is not negative. Unless it `is_closed`, it is a line.
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
fn keep(outline: &mut Outline, is_closed: bool, distance: &dyn Fn(&Raw<3>) -> i32) {
    if outline.iter().all(|vertex| distance(&vertex.place) >= 0) {
        return;
    }
    let whole = core::mem::take(outline);
    let mut previous =
        whole.last().filter(|_| is_closed).map(|vertex| (vertex, distance(&vertex.place)));
    for vertex in &whole {
        let this = (vertex, distance(&vertex.place));
        if let Some(previous) = previous.filter(|previous| (previous.1 ^ this.1) < 0) {
            // From the side that is kept, so that quads which share the edge share the corner too.
            let ((inside, near), (outside, far)) =
                if this.1 < 0 { (previous, this) } else { (this, previous) };
            _ = outline
                .push(inside.towards(outside, scalar::ratio(near, near.saturating_sub(far))));
        }
        if this.1 >= 0 {
            _ = outline.push(*vertex);
        }
        previous = Some(this);
    }
}

impl<const D: usize> Painter<'_, '_, D> {
    /// The shift from 16 fractional bits to the GTE's units.
    #[inline(always)]
    pub(super) fn input_shift(&self) -> u32 {
        if D == 2 { 16 - FLAT_BITS as u32 } else { self.canvas.shift[0] as u32 & 31 }
    }

    /// A place in the world as one of the GTE's inputs, of any size.
    #[inline(never)]
    pub(super) fn input(&self, position: Raw<D>) -> [i32; 3] {
        let shifted =
            position.map(|part| part.wrapping_add(WORLD)) + Raw(self.canvas.trail_shift).resize();
        let input = shifted.map(|part| part >> self.input_shift()).resize();
        (if D == 2 { input + Raw([BIAS; 3]) } else { input }).0
    }

    /// Such an input in the camera's space.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub(super) fn seen(&self, input: [i32; 3]) -> Raw<3> {
        let offset = Raw(input) - Raw([BIAS; 3]);
        let Some(gte) = self.gte.filter(|_| D == 3) else {
            return Raw([offset.get(0), offset.get(1), FLAT_DEPTH]).map(|part| part << FINE);
        };
        let mut coarseness = 0;
        while offset.spread() >> coarseness >= BIAS as u32 && coarseness < 10 {
            coarseness += 1;
        }
        Raw(gte.to_view(offset.0.map(|part| ((part >> coarseness) + BIAS) as i16)))
            .map(|part| part << (coarseness + FINE))
    }

    /// The pixel that the camera looks at, and the distance at which a unit is a pixel.
    #[inline(always)]
    fn lens(&self) -> ([i32; 2], i32) {
        if D == 2 {
            ([0; 2], FLAT_FOCAL)
        } else {
            (self.canvas.center.map(|part| part >> 16), self.canvas.focal)
        }
    }

    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn clip(&self, outline: &mut Outline, is_closed: bool) {
        let ((center, focal), corners) = (self.lens(), canvas::corners(self.canvas));
        if D == 3 {
            let [near, count] = self.canvas.depths.map(|depth| (depth << FINE) as i32);
            keep(outline, is_closed, &|place| place.get(2) - near);
            keep(outline, is_closed, &|place| near + count - (1 << FINE) - place.get(2));
        }
        for side in 0..4 {
            let (axis, sign) = (side % 2, 2 * (side / 2) as i32 - 1);
            let slope = scalar::divide(
                ((corners[side / 2][axis] - center[axis]) * sign + MARGIN) << 16,
                focal as u32,
            );
            let distance = |place: &Raw<3>| {
                let across =
                    if sign < 0 { place.get(axis).wrapping_neg() } else { place.get(axis) };
                scalar::mul_saturating(place.get(2), slope).saturating_sub(across)
            };
            keep(outline, is_closed, &distance);
        }
    }

    /// A vertex's pixel, its color and its texel. The top byte of its color is its opacity.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn words_of(&self, vertex: &Vertex) -> [u32; 3] {
        let ((center, focal), depth) = (self.lens(), vertex.place.get(2));
        let [x, y] = [0, 1].map(|axis| {
            let offset = scalar::divide(
                (vertex.place.get(axis) >> 2).wrapping_mul(focal),
                (depth >> 2).max(1) as u32,
            );
            (center[axis] + offset).clamp(-1024, 1023) as u32
        });
        let (mut bytes, fade) = (vertex.bytes, self.canvas.fade);
        if self.canvas.flags & FADES != 0 {
            let share = ((fade >> 16).saturating_sub(depth as u32 >> FINE) * (fade & 0xFFFF))
                .wrapping_shr(fade)
                .min(256);
            bytes[..4].iter_mut().for_each(|byte| {
                *byte = scalar::lerp(0, (*byte).into(), (share << 8) as i32) as u8
            });
        }
        let both = u64::from_le_bytes(bytes);
        [y << 16 | x & 0xFFFF, both as u32, (both >> 32) as u32 & 0xFFFF]
    }

    /// Whether the GPU would draw anything in the viewport between these pixels.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn is_drawn(&self, corners: &[[u32; 3]]) -> bool {
        let [first, last] = canvas::corners(self.canvas);
        [0, 1].into_iter().all(|axis| {
            let parts = corners.iter().map(|corner| i32::from((corner[0] >> (16 * axis)) as i16));
            let (least, most) = parts.fold((i32::MAX, i32::MIN), |(least, most), part| {
                (least.min(part), most.max(part))
            });
            most >= first[axis] && least <= last[axis] && most - least < 1024 >> axis
        })
    }

    /// Adds a node, at a depth in the camera's space.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub(super) fn add(
        &mut self,
        pass: &Pass<'_, D>,
        (link, depth): (LookKernel, i32),
        words: &[u32],
    ) {
        let (tables, style) = (&pass.reader.program.tables, &pass.reader.stream.dress.style);
        while !self.is_full {
            let start = self.target.word_of(Link::of_header(self.canvas.out)) + 1;
            if let Some(payload) = self.target.words.get_mut(start..start + words.len()) {
                payload.copy_from_slice(words);
                let (m, what) = (
                    self.machine(None),
                    ((depth.max(0) >> FINE) << 8) as u32 | (4 + size_of_val(words)) as u32,
                );
                // SAFETY: the table and the buffer are on loan, and this kernel tests for room.
                unsafe { link.run(&m, self.canvas, tables, style, what) };
                if core::mem::take(&mut self.canvas.stop) == 0 {
                    return self.has_drawn = true;
                }
            }
            self.is_full = !self.make_room();
        }
    }

    /// Draws what is in view of a line. It has a color at each end if its `command` is shaded.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub(super) fn cut_line(&mut self, pass: &Pass<'_, D>, command: u32, ends: [Vertex; 2]) {
        let mut outline = Outline::new();
        outline.extend(ends);
        self.clip(&mut outline, false);
        let [head, tail] = &outline[..] else { return };
        let corners @ [[a, first, _], [b, second, _]] = [head, tail].map(|end| self.words_of(end));
        let (shaded, flat) = ([command | first, a, second, b], [command | first, a, b]);
        if self.is_drawn(&corners) {
            self.add(
                pass,
                (LINK[D - 2], head.place.get(2)),
                if command & 0x10 << 24 != 0 { &shaded } else { &flat },
            );
        }
    }

    /// Draws what is in view of a quad, whose corners go in a Z.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub(super) fn cut_quad(&mut self, pass: &Pass<'_, D>, surface: &Surface, corners: [Vertex; 4]) {
        let mut outline = Outline::new();
        // In this order they go round.
        for index in [0u8, 1, 3, 2] {
            _ = outline.push(corners[usize::from(index) % 4]);
        }
        self.clip(&mut outline, true);
        while let Some(nearest) = outline.iter().map(|vertex| vertex.place.get(2)).min() {
            let (mut slab, end) = (outline.clone(), nearest.max(1 << FINE) + nearest - nearest / 4);
            let is_last = outline.iter().all(|vertex| vertex.place.get(2) <= end + nearest / 4);
            if !is_last {
                keep(&mut slab, true, &|place| end - place.get(2));
                keep(&mut outline, true, &|place| place.get(2) - end);
            }
            for second in (1..slab.len().saturating_sub(1)).step_by(2) {
                let indices = [0, second, (second + 2).min(slab.len() - 1), second + 1];
                let mut corners = [[0; 3]; 4];
                for (corner, &index) in corners.iter_mut().zip(&indices) {
                    slab.get(index).inspect(|vertex| *corner = self.words_of(vertex));
                }
                self.add_quad(pass, (surface, nearest), &corners);
            }
            if is_last || self.is_full {
                return;
            }
        }
    }

    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn add_quad(
        &mut self,
        pass: &Pass<'_, D>,
        (surface, depth): (&Surface, i32),
        corners: &[[u32; 3]; 4],
    ) {
        if !self.is_drawn(corners) {
            return;
        }
        // Neither pass of soft alpha is drawn without the other.
        if surface.mask.is_some() && self.canvas.out + 112 > self.canvas.end && !self.make_room() {
            return self.is_full = true;
        }
        let (is_textured, sets_mode) = (surface.command & TEXTURED != 0, pass.mode == Mode::OWN);
        // What is added to a slot last is drawn first, and in 2D last.
        for mask in if D == 2 {
            [surface.mask.map(Some), Some(None)]
        } else {
            [Some(None), surface.mask.map(Some)]
        }
        .into_iter()
        .flatten()
        {
            let mut words = Vec::<u32, 12>::new();
            if sets_mode && !is_textured {
                _ = words.push(self.canvas.mode_flags | surface.page >> 16);
            }
            let high_halves =
                [mask.unwrap_or(surface.palette), surface.page + mask.map_or(0, |_| 1 << 21), 0, 0];
            for (index, (&[pixel, color, texel], high)) in
                corners.iter().zip(high_halves).enumerate()
            {
                let color = mask.map_or(color & 0xFF_FFFF, |_| {
                    u32::from_le_bytes([color.to_le_bytes()[3]; 4]) >> 8
                });
                let command = if index == 0 {
                    0x38 << 24 | surface.command & (BLENDED | TEXTURED)
                } else {
                    0
                };
                _ = words.extend_from_slice(
                    &[command | color, pixel, high | texel][..2 + usize::from(is_textured)],
                );
            }
            self.add(
                pass,
                (if sets_mode { LINK_TEXTURED[D - 2] } else { LINK[D - 2] }, depth),
                &words,
            );
        }
    }
}

/// [`Raw::cross`], for a vector under 2^29. It is quicker, and rounds down.
#[inline(never)]
pub fn cross(vector: Raw<3>, unit: Raw<3>) -> Raw<3> {
    let term = |a: usize, b: usize| scalar::times(vector.get(a % 3), unit.get(b % 3));
    Raw::from_fn(|axis| term(axis + 1, axis + 2).wrapping_sub(term(axis + 2, axis + 1)))
}

/// How far it is from `from` to `to`; and the way across a band between them that faces the camera, and the way along it,
/// each at length one.
#[inline(never)]
pub fn facing_camera<const D: usize>(from: Raw<3>, to: Raw<3>) -> (i32, [Raw<3>; 2]) {
    let or = |way: Raw<3>, axis| if way.is_zero() { Raw::along(axis, scalar::ONE) } else { way };
    let (length, along) = (to - from).polar();
    let along = or(along, 1);
    let across =
        if D == 2 { Raw([along.get(1), -along.get(0), 0]) } else { -cross(from, along).polar().1 };
    (length, [or(across, 0), along])
}
