//! Filling in a canvas for a view.
//!
//! The GTE takes 16-bit inputs, so positions are taken relative to the camera and scaled so that the
//! farthest corner of the view just fits in ±2^14. They go in with 2^14 added, which lets one test of
//! their high bits find those that do not fit, and the translation takes it off again.

use super::super::{
    data::{
        BIAS, Canvas, SCREEN_LIMIT, Sight, WORLD,
        draw_flags::{BETWEEN, BLIND, FADES, KEEPS_MODE, OFF_CENTER},
    },
    lang::{Machine, Ref, Vector, Word},
};

fn halves(word: Word) -> Vector<2> {
    Vector::new(word.low_half(), word >> 16, Word::of(0))
}

/// `flag` if `test` is negative.
fn flag_if(test: Word, flag: u32) -> Word {
    test.down(31) << flag.ilog2() as i32
}

/// `limits` has how many slots the table has, and in its top byte the most fractional bits for the GTE's units.
pub fn focus<const D: usize>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    _: Ref<'_, ()>,
    sight: Ref<'_, Sight>,
    limits: Word,
) -> Word {
    let (least, size) = (halves(sight.get(|it| &it.corner)), sight.get(|it| &it.size));
    let size = Vector::<2>::new(size & 0xFFFF, size.down(16), Word::of(0));
    let (most, shake) = (least + size - Vector::splat(1), halves(sight.get(|it| &it.shake)));
    let biased = |pixel: Vector<2>| (pixel.y << 16) + pixel.x + 0x8000;
    let (corners, flags) = ([m.var(biased(least)), m.var(biased(most))], m.var(0));
    let margin = Vector::splat(SCREEN_LIMIT - 257);
    m.when(((least + margin).any() | (margin - most).any()).negative(), || {
        corners[0].set(biased(least.map(|it| it.max(-SCREEN_LIMIT).min(SCREEN_LIMIT + 1))));
        corners[1].set(biased(most.map(|it| it.min(SCREEN_LIMIT).max(-SCREEN_LIMIT - 1))));
        flags.set(OFF_CENTER as i32);
    });
    (0..2).for_each(|which| canvas.set(|it| &it.corners[which], corners[which].get()));

    let back = (Word::of(0x100) - ((sight.get(|it| &it.fraction) + 0x7F) >> 8)).max(0).min(0x100);
    let restore = sight.get(|it| &it.restore);
    canvas.set(|it| &it.back, back);
    canvas.set(|it| &it.restore, restore);
    flags.update(|flags| flags | flag_if(-back, BETWEEN) | flag_if(restore, KEEPS_MODE));

    let (offset, eye) = (sight.vector::<D, 3>(|it| &it.offset), sight.vector::<D, 3>(|it| &it.eye));
    let (pixels, low_bits) = if D == 2 {
        let corner = least + shake;
        canvas.set_vector(|it| &it.center, corner.map(|it| it << 16));
        (Vector::<D>::new(corner.x, corner.y, Word::of(0)), None)
    } else {
        let center = [m.var(least.x + size.x.down(1)), m.var(least.y + size.y.down(1))];
        let given = sight.get(|it| &it.center);
        m.when(given.differs_from(Word::of(Sight::MIDDLE as i32)), || {
            (0..2).for_each(|axis| center[axis].set(halves(given).get(axis).max(-4096).min(4096)));
        });
        let center = Vector::<2>::from_fn(|axis| center[axis].get()) + shake;
        let shifts =
            perspective(m, (canvas, sight), [center, center - least, most - center], limits);
        let [near, count] = [0, 1].map(|which| canvas.get(|it| &it.depths[which]));
        let (far, from) = (near + count - 1, sight.get(|it| &it.fade_from).down(shifts[0]));
        m.when(from.less(far).non_zero(), || {
            let (range, bits) = (far - from, m.var(0));
            m.repeat(|| {
                bits.update(|bits| bits + 1);
                Ok(range.down(bits.get()).non_zero())
            });
            let factor = ((Word::of(1 << 14) << bits.get()) / range + 32).down(5) << 5;
            canvas.set(|it| &it.fade, far << 16 | factor | (bits.get() + 6));
            flags.update(|flags| flags | FADES as i32);
        });
        (Vector::splat(0), Some(shifts))
    };

    // The sum may not fit 32 bits, so its whole part is tested apart.
    let apart = offset.map(|it| it >> 16) - eye.map(|it| it >> 16) + pixels;
    canvas.set_vector(|it| &it.apart, apart);
    let room = apart.map(|it| Word::of(31_999) - it.magnitude());
    canvas.set(|it| &it.flags, flags.get() | flag_if(room.any(), BLIND));
    let shift = offset - eye + pixels.map(|it| it << 16);
    let shift = match low_bits {
        None => shift - Vector::splat(m.hold(WORLD as u32)),
        Some([input, slot]) => {
            let bias = (Word::of(BIAS) << input) - WORLD;
            shift.zip(Vector::new(input, slot, input), |it, bits| (it + bias).down(5) << 5 | bits)
        }
    };
    canvas.set_vector(|it| &it.shift, shift);
    Word::of(0)
}

/// Sets all that depends on the camera's lens. Returns the shifts from 16 fractional bits to the GTE's units, and
/// from those to slots.
fn perspective(
    m: &Machine,
    (canvas, sight): (Ref<'_, Canvas>, Ref<'_, Sight>),
    [center, before, after]: [Vector<2>; 3],
    limits: Word,
) -> [Word; 2] {
    // Half a pixel more makes the GTE round to the nearest.
    canvas.set_vector(|it| &it.center, center.map(|it| it << 16 | 0x8000));
    for (index, room) in [before.x, after.x, before.y, after.y].into_iter().enumerate() {
        canvas.set(|it| &it.rooms[index], room);
    }
    // At least the distance to the view's farthest corner over its depth, in 16ths. The two rooms on an axis sum to
    // its size less one, so the greater is also the farther.
    let (focal, widest) = (sight.get(|it| &it.focal), before.zip(after, Word::max));
    let long = widest.x.max(widest.y);
    let side = long + ((widest.x + widest.y - long) >> 1);
    let long = side.max(focal);
    let short = side + focal - long;
    let stretch = ((long + (((short << 3) - short) >> 4)) << 4) / focal + 1;
    let far = sight.get(|it| &it.far);
    let (whole, fine) = (far.down(16), m.var(limits.down(24)));
    let reach = (whole * stretch.min(0xFFFF)).down(4);
    m.repeat(|| {
        m.leave_if(Word::of(BIAS).down(fine.get()).less(reach).zero())?;
        fine.update(|fine| fine - 1);
        Ok(fine.get().positive())
    });
    let (fine, slots, bits) =
        (fine.get().max(0), (limits << 8).down(8), m.var(sight.get(|it| &it.slot)));
    m.when(bits.get().negative(), || {
        m.repeat(|| {
            bits.update(|bits| bits + 1);
            Ok(whole.down(bits.get()).below(slots).zero())
        });
    });

    let input = Word::of(16) - fine;
    // Any nearer, and the divide saturates.
    let near = sight.get(|it| &it.near).down(input).max(focal.down(1) + 1);
    canvas.set(|it| &it.depths[0], near);
    canvas.set(|it| &it.depths[1], (far.down(input) + 1 - near).max(0));
    canvas.set(|it| &it.focal, focal);

    let words = [0, 1, 2, 3, 4].map(|index| sight.get(|it| &it.rotation[index]));
    let cell = |index: usize| halves(words[index / 2]).get(index % 2);
    let mut greatest = Word::of(0);
    for row in 0..3 {
        let cells = Vector::<3>::from_fn(|column| cell(3 * row + column));
        let residual = sight.get(|it| &it.residual[row]) >> input;
        canvas.set(|it| &it.translation[row], residual - (cells.sum() << 2));
        let square = cells.map(|it| (it >> 5) * (it >> 5)).sum();
        greatest = if row == 0 { square } else { greatest.max(square) };
    }
    // The mean of a square and one is at least its root.
    canvas.set(|it| &it.stretch, (greatest >> 11) + 10);
    [input, bits.get() + fine]
}

/// Has depth zero go in slot `bias` of the table.
pub fn aim<const D: usize>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    _: Ref<'_, ()>,
    _: Ref<'_, ()>,
    bias: Word,
) -> Word {
    let [first, last] = [0, 1].map(|which| canvas.get(|it| &it.entries[which]));
    let nearest = m.var(first + (bias << 2));
    m.when(canvas.get(|it| &it.flip).non_zero(), || nearest.set(last + 1 - (bias << 2)));
    canvas.set(|it| &it.nearest, nearest.get());
    if D == 3 {
        let ([near, count], bits) =
            ([0, 1].map(|which| canvas.get(|it| &it.depths[which])), canvas.get(|it| &it.shift[1]));
        let most = (near + count).down(bits) + 1;
        let start_of = |slot: Word| (slot - bias).min(most) << bits;
        let least = (-bias).max(0).min(most) << bits;
        let (least, end) =
            (least.max(near), start_of((((last - first) >> 2) + 1).max(bias)).min(near + count));
        // Near where coordinates end, each particle needs the careful test.
        let is_central = (canvas.get(|it| &it.flags) & OFF_CENTER as i32).below(1);
        canvas.set(|it| &it.slotted[0], least);
        canvas.set(|it| &it.slotted[1], (end - least).max(0) & -is_central);
    }
    Word::of(0)
}
