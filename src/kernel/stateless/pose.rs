//! How far velocity and gravity have carried a group, in closed form.
//!
//! With drag `k`, a unit of velocity carries a particle `f = (1 - e^(-k t)) / k`, and a unit of acceleration
//! `h = (t - f) / k`. Only `h` is looked up, since `f = t - k h`.

use super::{
    super::{
        data::stateless::{Axis, FINE_BITS, Flight, Pose, Run, Scale, troubles},
        lang::{Machine, Ref, Table, Vector, VectorVar, Word},
    },
    tracks::pack,
};

/// The table of `h / t²` has an entry for each 32nd of `k t` up to this many.
const DECAY_STEPS: i32 = 384;

/// `f` and `h` with `16 + FINE_BITS` fractional bits, for an age under 32 seconds, and the step of the table that
/// they came from. They are wrong if that is past its end, where it may be only if it `is_bounded`.
#[inline(always)]
fn looked_up(m: &Machine, drag: Word, age: Word, is_bounded: bool) -> [Word; 3] {
    let time = age << 10;
    let decay = time.high(drag);
    let step = decay.down(16);
    let entry =
        m.table(Table::Decay).plus(if is_bounded { step.min(DECAY_STEPS - 1) } else { step } << 2);
    let (here, next) = (entry.load(), entry.offset(4).load());
    let share = here + (decay.down(8) & 0xFF) * ((next - here) >> 8);
    let h = (time.high(time) << 1).high(share) << 3;
    [(age << FINE_BITS as i32) - (h.high(drag) << 5), h, step]
}

/// `f` and `h` for any drag.
#[inline(always)]
fn carried(m: &Machine, flight: Ref<'_, Flight>, drag: Word, age: Word) -> [Word; 2] {
    let [f, h, step] = looked_up(m, drag, age, true);
    let (f, h) = (m.var(f), m.var(h));
    m.when(step.less(DECAY_STEPS).zero(), || {
        let inverse = flight.get(|it| &it.drag[1]);
        f.set(inverse << FINE_BITS as i32);
        h.set(((age - inverse) << 10).high(inverse << 12));
    });
    [f.get(), h.get()]
}

/// Fills in the pose at `first` from its age and its random word, and the same pose of each later run. They
/// must have no [`troubles`] yet. Returns those that any of them then has.
#[inline(always)]
fn pose<const D: usize>(
    m: &Machine,
    (scale, flight, axes): (Ref<'_, Scale>, Ref<'_, Flight>, Ref<'_, [Axis; 3]>),
    first: Word,
    is_plain: bool,
) -> Word {
    let (at, end, all) = (m.var(first), scale.get(|it| &it.end), m.var(0));
    let (shifts, wraps) = (scale.get(|it| &it.shifts), scale.get(|it| &it.wraps));
    let drag = flight.get(|it| &it.drag[0]) << 11;
    let gravity = |axis: usize| flight.get(|it| &it.gravity[axis]);
    let velocity = Vector::<D>::from_fn(|axis| axes.get(|it| &it[axis].velocity));
    let (start, down) = (Vector::<D>::from_fn(|axis| axes.get(|it| &it[axis].place)), gravity(1));
    let [nearest, flip] = [0, 1].map(|which| scale.get(|it| &it.entries[which]));
    let bounded =
        |entry: Word| entry.max(scale.get(|it| &it.entries[2])).min(scale.get(|it| &it.entries[3]));
    let flat_entry = bounded(nearest + flip);
    let clear_depths = || [0, 1].map(|which| scale.get(|it| &it.clear_depths[which]));
    let held = is_plain.then(clear_depths);
    // With no branch in the way, the next run's multiplies can go on while this one is projected.
    let look_ahead = |at: Word| looked_up(m, drag, m.at::<Pose>(at).get(|it| &it.age), false);
    let ahead = is_plain.then(|| look_ahead(first).map(|word| m.var(word)));
    m.repeat(|| {
        let pose = m.at::<Pose>(at.get());
        let [f, h] = match &ahead {
            Some([f, h, _]) => [f.get(), h.get()],
            None => carried(m, flight, drag, pose.get(|it| &it.age)),
        };
        let flown = start + velocity.map(|part| part.high(f));
        let place = VectorVar::new(m, Vector { y: flown.y + down.high(h), ..flown });
        if !is_plain {
            let random = pose.get(|it| &it.random);
            let more = Vector::from_fn(|axis| {
                let (turn, blur) = (11 * axis as i32, flight.get(|it| &it.blur[axis]));
                let word = if axis == 0 { random } else { random << turn | random.down(32 - turn) };
                // The sum of two even draws, which leaves far less ripple than one does.
                let word = (word >> 1) + (word << 5 >> 1);
                let [place, velocity] =
                    [blur, blur.down(16)].map(|shift| (word >> shift) - word.sign());
                place
                    + velocity.high(f)
                    + if axis == 1 { Word::of(0) } else { gravity(axis).high(h) }
            });
            place.update(|place| place + more);
        }
        let offset = place.get().map(|part| part >> shifts);
        pose.set_vector(|it| &it.offset, offset);
        pose.set(|it| &it.weights, shifts.down(16) << 16 | (f >> shifts.down(5)) & 0xFFFF);

        at.update(|at| at + size_of::<Run>() as i32);
        if let Some([f, h, _]) = &ahead {
            // After the last there is none, so that takes its own age again.
            let [next_f, next_h, _] =
                look_ahead(pose.address() + ((at.get() - end).sign() & size_of::<Run>() as i32));
            f.set(next_f);
            h.set(next_h);
        }

        let middle = VectorVar::new(m, offset);
        if !is_plain {
            m.when(wraps.non_zero(), || {
                let masks = Vector::from_fn(|axis| scale.get(|it| &it.masks[axis]));
                middle.update(|it| {
                    it.zip(masks, |part, mask| {
                        part ^ ((part ^ mask.down(1)) & (mask - 0xFFFF).sign())
                    })
                });
            });
        }
        let (middle, mut entry, mut is_clear) = (middle.get(), flat_entry, Word::of(1));
        if D == 3 {
            let depth = m.project(pack(middle), middle.z).depth;
            let [least, depths] = held.unwrap_or_else(clear_depths);
            is_clear = (depth - least).below(depths);
            entry = nearest + (depth.down(shifts.down(10)) << 2 ^ flip);
        }
        pose.set(|it| &it.entry, entry);
        let overflow = middle.map(|part| part + 0x4000).any().down(15);
        m.when(overflow.below(is_clear).zero(), || {
            // Within this, no track's sum overflows 16 bits. Beyond it, none is within the view's 2^14.
            let beyond = middle.map(|part| Word::of(0x5FFF) - part.magnitude()).any().sign();
            let own = beyond & troubles::OUT_OF_REACH as i32 | troubles::NEAR_LIMITS as i32;
            pose.set(|it| &it.troubles, own);
            pose.set(|it| &it.entry, bounded(entry));
            all.update(|all| all | own);
        });
        Ok(at.get().differs_from(end))
    });
    all.get()
}

/// For groups that have no blur, do not wrap, fall along y, and are never too old for the table.
pub fn plain<const D: usize>(
    m: &Machine,
    scale: Ref<'_, Scale>,
    flight: Ref<'_, Flight>,
    axes: Ref<'_, [Axis; 3]>,
    first: Word,
) -> Word {
    pose::<D>(m, (scale, flight, axes), first, true)
}

pub fn any<const D: usize>(
    m: &Machine,
    scale: Ref<'_, Scale>,
    flight: Ref<'_, Flight>,
    axes: Ref<'_, [Axis; 3]>,
    first: Word,
) -> Word {
    pose::<D>(m, (scale, flight, axes), first, false)
}
