//! The game's own polygons, tumbling.

use super::{
    super::{
        data::{Canvas, Shard, Style, Tables},
        lang::{Machine, Ref, Word},
        list::Circle,
        look::{
            link::Mode,
            pen::Pen,
            project::either,
            shade::{color, multiplied},
        },
    },
    corners::{TEXTURED, halves},
};

/// The figure's `half` is the greatest size, as the GTE's units in 4,096 16ths of a unit. One that is set aside has its corners and
/// its middle, its rotation, and as words its command and its texels.
pub fn shards<const D: usize>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let (pen, circle) = (Pen::<D>::new(m, canvas, effect, style).with_records(), Circle::new(m));
    let (figure, mode) = (pen.figure(), style.get(|it| &it.mask_palette));
    let (half, safe) =
        (figure.get(|it| &it.half), [0, 1].map(|which| figure.get(|it| &it.safe[which])));
    pen.each(first, true, |particle| {
        let (shard, origin) = (m.at::<Shard>(particle.record).offset(4), pen.enter(particle));

        // It turns about z, and then about x. Both start from nothing, so at first the pieces fit together.
        let (angle, size) = (
            pen.spin(particle.variant, particle.age),
            ((particle.entry.down(24) + 1) * half).down(8),
        );
        let second = angle.down(1) + (angle & -(particle.seed.down(10) & 1));
        let ((sin, cos), (tilt, level)) =
            (circle.sin_cos(angle.down(5)), circle.sin_cos(second.down(5)));
        let times = |a: Word, b: Word| (a * b) >> 12;
        let [z, x, y] = [
            [-tilt << 16, level],
            [halves(cos, times(sin, level)), times(sin, tilt)],
            [halves(-sin, times(cos, level)), times(cos, tilt)],
        ]
        .map(|axis| m.turned(axis, size));
        let rotation =
            [halves(x[0], y[0]), halves(z[0], x[1]), halves(y[1], z[1]), halves(x[2], y[2]), z[2]];
        m.set_rotation(rotation);
        let points = || {
            let pairs = [4, 5].map(|index| shard.get(|it| &it.places[index]));
            [0, 1, 2, 3].map(|corner| {
                [
                    shard.get(|it| &it.places[corner]),
                    pairs[corner / 2].down(16 * (corner as i32 % 2)),
                ]
            })
        };
        let corners @ [a, b, c, d] = m.project_corners(points());
        let axes = canvas.part(|it| &it.aside.rotation);
        (0..5).for_each(|index| axes.set(|it| &it[index], rotation[index]));

        let (depth, own) = (origin.place.z, shard.get(|it| &it.command));
        let look = multiplied(pen.tinted(particle.entry, false)?, color(own), false);
        let command = own.down(24) << 24 | style.get(|it| &it.command);
        let texels = || [0, 1, 2].map(|index| shard.get(|it| &it.texels[index]));
        let entry = m.var(if D == 2 { Word::of(0) } else { pen.unbounded_entry(depth) });
        let outside = pen.outside(a) | pen.outside(b) | pen.outside(c) | pen.outside(d);
        let mut doubt = either(outside) | pen.is_unsafe(origin, safe);
        if D == 3 {
            doubt = (0..4).fold(doubt, |doubt, corner| doubt | (m.corner_depth(corner) - safe[0]));
        }
        m.try_when(doubt.negative(), || {
            entry.set(pen.vet_particle(particle, (corners, depth), || {
                let [first, second, rest] = texels();
                pen.put_corners_aside(points());
                pen.note_aside(0, [command | look, first, second | mode, rest]);
            })?);
            Ok(())
        })?;
        let (command, [first, second, rest]) = (command | pen.faded(look, depth), texels());
        pen.add_with(entry.get(), Mode::Own, Word::of(40), || {
            let words = [command, a, first, b, second | mode, c, rest, d, rest.down(16)];
            words.into_iter().enumerate().for_each(|(index, word)| pen.put(index, word));
            // A plain one sets its own mode, and is then padded with commands that do nothing.
            m.when((command & TEXTURED).zero(), || {
                let (zero, mode) = (Word::of(0), mode.down(16) | canvas.get(|it| &it.mode_flags));
                [mode, command, a, b, c, d, zero, zero, zero]
                    .into_iter()
                    .enumerate()
                    .for_each(|(index, word)| pen.put(index, word));
            });
        })
    })
}
