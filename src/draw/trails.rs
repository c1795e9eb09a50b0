//! The streaks and trails that their kernels set aside.

use super::{
    cut::{self, BLENDED, FINE, Surface, TEXTURED, Vertex},
    painter::Painter,
    pass::Pass,
};
use crate::{
    compile::looks,
    kernel::data::{Slot, draw_flags::SHADED},
    math::{
        Color,
        scalar::{self, ONE},
    },
};

/// A streak's [`DrawAside`](super::outfit::DrawAside).
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn streak<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>, _: &Slot<D>) {
    let (style, color) = (&pass.reader.stream.dress.style, painter.canvas.aside.words[0]);
    let tail = if style.flags & SHADED == 0 { color } else { 0 };
    let ends = [(0, color), (1, tail)]
        .map(|(end, color)| Vertex::new(painter.seen(painter.canvas.aside.points[end]), color, 0));
    painter.cut_line(pass, style.command, ends);
}

/// Takes a segment's ends, and the trail's strength at each.
type DrawSegment<'f, const D: usize> = dyn Fn(&mut Painter<'_, '_, D>, [Vertex; 2], [i32; 2]) + 'f;

/// Calls `draw` for each segment that the kernel left.
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
fn each_segment<const D: usize>(
    painter: &mut Painter<'_, '_, D>,
    (pass, slot): (&Pass<'_, D>, &Slot<D>),
    draw: &DrawSegment<'_, D>,
) {
    let [_, color, count, left, ..] = painter.canvas.aside.words;
    let (is_shaded, mut last) = (pass.reader.stream.dress.style.flags & SHADED != 0, None);
    for (index, position) in
        pass.reader.trail(slot).enumerate().skip(count.saturating_sub(left) as usize)
    {
        let strength = ONE - scalar::ratio(index as i32, count as i32 - 1);
        let color = looks::blend(
            Color::BLACK,
            Color::from_word(color),
            if is_shaded { strength } else { ONE },
        );
        let place = painter.seen(if index == 0 {
            painter.canvas.aside.points[0]
        } else {
            painter.input(position)
        });
        let vertex = Vertex::new(place, color.word(), 0);
        if let Some((from, from_strength)) =
            last.replace((vertex, strength)).filter(|(from, _)| from.place != place)
        {
            draw(painter, [from, vertex], [from_strength, strength]);
        }
    }
}

/// A line trail's.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn line<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>, slot: &Slot<D>) {
    let style = &pass.reader.stream.dress.style;
    let command = (0x40 | (style.flags & SHADED) << 2) << 24 | style.command & BLENDED;
    each_segment(painter, (pass, slot), &|painter, ends, _| painter.cut_line(pass, command, ends));
}

/// A ribbon's.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn ribbon<const D: usize>(
    painter: &mut Painter<'_, '_, D>,
    pass: &Pass<'_, D>,
    slot: &Slot<D>,
) {
    let (style, half) =
        (&pass.reader.stream.dress.style, painter.side(pass, painter.canvas.aside.words[0]) / 2);
    let [texel, far] = style.trail_texels;
    let command = style.command & BLENDED
        | if pass.reader.program.effect.trail_sprite.is_some() { TEXTURED } else { 0 };
    let surface = Surface {
        command,
        palette: texel & !0xFFFF,
        page: texel.wrapping_add(far) & !0xFFFF,
        mask: None,
    };
    each_segment(painter, (pass, slot), &|painter, ends, strengths| {
        let (_, [across, _]) = cut::facing_camera::<D>(ends[0].place, ends[1].place);
        let corner = |index: usize| {
            let (mut corner, strength) = (ends[index / 2], strengths[index / 2]);
            let edge = across.scale(scalar::lerp(0, half, strength));
            corner.place =
                if index.is_multiple_of(2) { corner.place + edge } else { corner.place - edge };
            corner.bytes[4] =
                texel.wrapping_add(scalar::lerp(far as i32 & 0xFF, 0, strength) as u32) as u8;
            corner.bytes[5] =
                (texel.wrapping_add(if index.is_multiple_of(2) { 0 } else { far }) >> 8) as u8;
            corner
        };
        painter.cut_quad(pass, &surface, core::array::from_fn(corner));
    });
}

impl<const D: usize> Painter<'_, '_, D> {
    /// The side in the camera's space of a particle with this entry, for a look that is sized on the screen.
    #[inline(never)]
    pub(super) fn side(&self, pass: &Pass<'_, D>, entry: u32) -> i32 {
        let (byte, scale) = ((entry >> 24) as i32, pass.reader.stream.pose.scale);
        let size = if D == 2 {
            byte << 16
        } else {
            scalar::lerp(0, pass.reader.program.sizes.greatest, (byte + 1) << 8)
        };
        scalar::mul_saturating(size, scale) >> (self.input_shift() - FINE)
    }
}
