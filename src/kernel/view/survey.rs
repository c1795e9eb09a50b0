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
    let (seen, ticks) = (m.var(job.get(|it| &it.candidates)), job.get(|it| &it.ticks));
    // The high half counts those that are culled, and the low half all. That spares a register.
    let (at, bit, counts) = (m.var(first), m.var(1), m.var(0));
    let shift = canvas.vector::<D, 3>(|it| &it.shift);
    let [near, count] = [0, 1].map(|which| canvas.get(|it| &it.depths[which]));
    let (depths, stretch) = ([near, near + count], canvas.get(|it| &it.stretch));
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
            m.skip_if((seen.get() & bit.get()).zero())?;
            counts.update(|counts| counts + count);
        } else {
            m.skip_if((seen.get() & bit.get()).zero())?;
            m.skip_if((outline.get(|it| &it.group) ^ group).down(8).non_zero())?;
        }
        let radius = outline.get(|it| &it.radius);
        let is_unbounded = ((ticks - outline.get(|it| &it.strays_until)) | (radius - 1)).negative();
        m.try_when(is_unbounded, || m.end_round(go_on()))?;
        let room = if D == 2 {
            room_on_screen(canvas, outline, outline.vector::<D, 3>(|it| &it.center) + shift, radius)
        } else {
            room_in_view(m, (canvas, outline), shift, [radius, stretch], depths)?
        };
        seen.update(|seen| seen ^ (bit.get() & room.sign()));
        if IS_FOR_DRAWING {
            counts.update(|counts| counts + (count << 16 & room.sign()));
        }
        Ok(go_on())
    };
    m.repeat_or(round, || {
        seen.update(|seen| (seen | bit.get()) ^ bit.get());
        go_on()
    });
    if IS_FOR_DRAWING {
        canvas.set(|it| &it.total, canvas.get(|it| &it.total) + (counts.get() & 0xFFFF));
        canvas.set(|it| &it.culled, canvas.get(|it| &it.culled) + counts.get().down(16));
    }
    seen.get() & (bit.get() - 1)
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

/// An outline's center as one of the GTE's inputs.
fn input_of<const D: usize>(outline: Ref<'_, Outline>, shift: Vector<D>) -> Vector<D> {
    (outline.vector::<D, 3>(|it| &it.center) + shift).map(|it| it >> shift.x)
}

/// A radius in the GTE's units.
fn reach_of<const D: usize>(radius: Word, shift: Vector<D>) -> Word {
    (radius << 16).down(shift.x)
}

/// [`room_on_screen`], in 3D.
fn room_in_view<const D: usize>(
    m: &Machine,
    (canvas, outline): (Ref<'_, Canvas>, Ref<'_, Outline>),
    shift: Vector<D>,
    [radius, stretch]: [Word; 2],
    [near, far]: [Word; 2],
) -> Flow<Word> {
    let (input, reach) = (input_of(outline, shift), reach_of(radius, shift));
    let [x, y, z] = m.to_view(input.x & 0xFFFF | input.y << 16, input.z);
    let radius = ((stretch * reach) >> 4) + 2;
    let (farthest, gaps) = (z + radius, [x, y].map(|it| it.magnitude() - radius));
    let room = m.var((farthest - near) | (far + radius - z));
    m.when(((gaps[0] & gaps[1]) | room.get()).not_negative(), || {
        // Only the axis with the greater gap is tried, which is nearly always the one.
        let is_y = gaps[0].less(gaps[1]);
        let pick = |[a, b]: [Word; 2]| a ^ ((a ^ b) & -is_y);
        let side = is_y << 3 | (pick([x, y]).down(31) ^ 1) << 2;
        let pixels = canvas.part(|it| &it.rooms[0]).plus(side).load().max(0).min(1 << 14)
            + outline.get(|it| &it.margin);
        room.set(pixels * farthest.min(1 << 15) - canvas.get(|it| &it.focal) * pick(gaps));
    });
    // The GTE was given nonsense. What that was is found again, so that the loop needs no registers for it.
    m.when(input.any().down(15).non_zero(), || {
        let offset = input_of(outline, shift).map(|it| (it - BIAS) << shift.x >> shift.x);
        let reach = reach_of(outline.get(|it| &it.radius), shift);
        room.set(offset.map(|it| reach + BIAS - it.magnitude()).any());
    });
    Ok(room.get())
}
