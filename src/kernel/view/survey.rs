//! Finding the streams that are wholly out of sight.

use super::super::{
    data::{BIAS, Canvas, Outline, Sighted, Survey},
    lang::{Flow, Machine, Ref, Vector, Word},
};

/// Returns a bit for each stream from `first` on that may be in sight. If it `IS_FOR_DRAWING`, the particles of all that count
/// are added to the canvas's total, and those of the others to its culled. If not, any stream of the group's scene counts.
pub fn survey<const D: usize, const IS_FOR_DRAWING: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    job: Ref<'_, Survey>,
    _: Ref<'_, ()>,
    first: Word,
) -> Word {
    let (stride, end, group) =
        (job.get(|it| &it.stride), job.get(|it| &it.end), job.get(|it| &it.group));
    let (candidates, ticks) = (job.get(|it| &it.candidates), job.get(|it| &it.ticks));
    let (at, bit, seen, total) =
        (m.var(first), m.var(1), m.var(0), m.var(canvas.get(|it| &it.total)));
    let shift = canvas.vector::<D, 3>(|it| &it.shift);
    let depths = [0, 1].map(|which| canvas.get(|it| &it.depths[which]));
    let stretch = canvas.get(|it| &it.stretch);
    let go_on = || {
        at.update(|at| at + stride);
        bit.update(|bit| bit << 1);
        at.get().differs_from(end)
    };
    let round = || {
        let stream = m.at::<Sighted>(at.get());
        let (count, outline) = (stream.get(|it| &it.count), stream.part(|it| &it.outline));
        if IS_FOR_DRAWING {
            m.skip_if(count.zero())?;
            m.skip_if(outline.get(|it| &it.group).differs_from(group))?;
            m.skip_if((candidates & bit.get()).zero())?;
            total.update(|total| total + count);
        } else {
            m.skip_if((candidates & bit.get()).zero())?;
            m.skip_if((outline.get(|it| &it.group) ^ group).down(8).non_zero())?;
        }
        seen.update(|seen| seen | bit.get());
        let radius = outline.get(|it| &it.radius);
        m.skip_if(((ticks - outline.get(|it| &it.strays_until)) | (radius - 1)).negative())?;
        let center = outline.vector::<D, 3>(|it| &it.center) + shift;
        let room = if D == 2 {
            room_on_screen(canvas, outline, center, radius)
        } else {
            let input = center.map(|it| it >> shift.x);
            let reach = radius << (Word::of(16) - shift.x);
            room_in_view(m, (canvas, outline), (input, shift.x), [reach, stretch], depths)?
        };
        m.when(room.negative(), || {
            seen.update(|seen| seen ^ bit.get());
            if IS_FOR_DRAWING {
                canvas.set(|it| &it.culled, canvas.get(|it| &it.culled) + count);
            }
        });
        Ok(go_on())
    };
    m.repeat_or(round, go_on);
    canvas.set(|it| &it.total, total.get());
    seen.get()
}

/// Negative if nothing within `radius` of a shifted position can be seen.
fn room_on_screen<const D: usize>(
    canvas: Ref<'_, Canvas>,
    outline: Ref<'_, Outline>,
    center: Vector<D>,
    radius: Word,
) -> Word {
    let [least, most] = [0, 1].map(|which| {
        let corner = canvas.get(|it| &it.corners[which]);
        Vector::<D>::new((corner & 0xFFFF) - 0x8000, corner >> 16, Word::of(0))
    });
    let (pixel, margin) =
        (center.map(|it| it >> 16), Vector::splat(radius + outline.get(|it| &it.margin)));
    (pixel + margin - least).any() | (most - pixel + margin).any()
}

/// The same in 3D, for one of the GTE's inputs.
fn room_in_view<const D: usize>(
    m: &Machine,
    (canvas, outline): (Ref<'_, Canvas>, Ref<'_, Outline>),
    (input, bits): (Vector<D>, Word),
    [reach, stretch]: [Word; 2],
    [near, count]: [Word; 2],
) -> Flow<Word> {
    let [x, y, z] = m.to_view(input.x & 0xFFFF | input.y << 16, input.z);
    let radius = ((stretch * reach) >> 4) + 2;
    let (farthest, gaps) = (z + radius, [x, y].map(|it| it.magnitude() - radius));
    let room = m.var((farthest - near) | (near + count + radius - z));
    m.when(((gaps[0] & gaps[1]) | room.get()).not_negative(), || {
        // Only the axis with the greater gap is tried, which is nearly always the one.
        let is_y = gaps[0].less(gaps[1]);
        let pick = |[a, b]: [Word; 2]| a ^ ((a ^ b) & -is_y);
        let side = is_y << 3 | (pick([x, y]).down(31) ^ 1) << 2;
        let pixels = canvas.part(|it| &it.rooms[0]).plus(side).load().max(0).min(1 << 14)
            + outline.get(|it| &it.margin);
        room.set(pixels * farthest.min(1 << 15) - canvas.get(|it| &it.focal) * pick(gaps));
    });
    // The GTE was given nonsense.
    m.when(input.any().down(15).non_zero(), || {
        let offset = input.map(|it| (it - BIAS) << bits >> bits);
        room.set(offset.map(|it| reach + BIAS - it.magnitude()).any());
    });
    Ok(room.get())
}
