//! The game's own polygons, tumbling.

use super::{
    super::{
        data::{Canvas, Shard, Style, Tables},
        lang::{Machine, Ref, Vector, Word},
        list::Circle,
        look::{
            link::Mode,
            pen::Pen,
            shade::{color, multiplied},
        },
    },
    corners::Packed,
};

/// The bit of an opcode that says that it is textured.
const TEXTURED: i32 = 4 << 24;

/// The figure's `half` is the greatest size, with 12 fractional bits, and its `coarseness` the shift from 16ths of a
/// unit times that to the GTE's units. One that is set aside has its four corners, its command, and its texels.
pub fn shards<const D: usize>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let (pen, circle) = (Pen::<D>::new(m, canvas, effect, style).with_records(), Circle::new(m));
    let (figure, mode) = (pen.figure(), style.get(|it| &it.mask_palette));
    let (half, reach, shift) =
        (figure.get(|it| &it.half), figure.get(|it| &it.reach), figure.get(|it| &it.coarseness));
    pen.each(first, true, |particle| {
        let (shard, center) =
            (m.at::<Shard>(particle.record).offset(4), pen.wide_input(particle.position));
        let overflow = pen.overflow(center, reach)?;

        // It turns about z, and then about x. Both start from nothing, so at first the pieces fit together.
        let (angle, size) = (
            pen.spin(particle.variant, particle.age),
            ((particle.entry.down(24) + 1) * half).down(8),
        );
        let second = angle.down(1) + (angle & -(particle.seed.down(10) & 1));
        let ((sin, cos), (tilt, level)) =
            (circle.sin_cos(angle.down(5)), circle.sin_cos(second.down(5)));
        let times = |a: Word, b: Word| (a * b) >> 12;
        let [sin, cos] = [sin, cos].map(|it| times(it, size));
        let pair = |low: Word, high: Word| low & 0xFFFF | high << 16;
        m.set_turn([
            pair(cos, -sin),
            times(sin, level) << 16,
            pair(times(cos, level), -times(tilt, size)),
            pair(times(sin, tilt), times(cos, tilt)),
            times(level, size),
        ]);
        let middle = Packed::of(center);
        let points = [0, 1, 2, 3].map(|corner| {
            let z = shard.get(|it| &it.places[4 + corner / 2]).down(16 * (corner as i32 % 2));
            let [x, y, z] = m.turned(shard.get(|it| &it.places[corner]), z);
            let offset = Vector::<3>::new(x, y, z).map(|part| part >> shift);
            pen.put_aside(corner, offset);
            middle.plus(Packed::of(offset))
        });
        pen.put_aside(4, center);
        let quad = pen.project_quad(points);
        let [a, b, c, d] = quad.depths;
        let (depth, own) = ((a + d).down(1), shard.get(|it| &it.command));
        let look = multiplied(pen.tinted(particle.entry, false)?, color(own), false);
        let command = own.down(24) << 24 | style.get(|it| &it.command);
        let near = pen.slotted[0];
        let doubt = (a - near) | (b - near) | (c - near) | (d - near);
        let texels = [0, 1, 2].map(|index| shard.get(|it| &it.texels[index]));
        let entry = pen.quad_entry((quad, depth), (overflow, doubt), || {
            pen.note_aside(0, [command | look, texels[0], texels[1] | mode, texels[2]]);
            pen.stop_aside()
        })?;
        let ([a, b, c, d], command) = (quad.corners, command | pen.faded(look, depth));
        pen.add_with(entry, Mode::Own, Word::of(40), || {
            let words =
                [command, a, texels[0], b, texels[1] | mode, c, texels[2], d, texels[2].down(16)];
            words.into_iter().enumerate().for_each(|(index, word)| pen.put(index, word));
            // A plain one sets its own mode, and is then padded with commands that do nothing.
            m.when((own & TEXTURED).zero(), || {
                let (zero, mode) = (Word::of(0), mode.down(16) | canvas.get(|it| &it.mode_flags));
                [mode, command, a, b, c, d, zero, zero, zero]
                    .into_iter()
                    .enumerate()
                    .for_each(|(index, word)| pen.put(index, word));
            });
        })
    })
}
