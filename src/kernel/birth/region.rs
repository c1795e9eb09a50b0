//! Where particles are born. Each kernel leaves an offset from the emitter in the slot's position.

use super::{
    super::{
        data::{
            Births, Source, Tables,
            birth_flags::{HOLLOW, LOADED_DICE},
        },
        lang::{Machine, Ref, Vector, Word},
        list::Circle,
    },
    dice, each,
};

/// `offset` is given two words of random bits that no other stage has.
#[inline(always)]
fn place<const D: usize>(
    m: &Machine,
    job: Ref<'_, Births>,
    source: Ref<'_, Source>,
    first: Word,
    offset: impl Fn(Word, Word) -> Vector<D>,
) -> Word {
    let flags = job.get(|it| &it.flags);
    each::<D>(m, job, first, |birth| {
        let bits = dice::roll(-source.get(|it| &it.key), birth.turn);
        let (bits, more) = (m.var(bits), m.var(dice::again(bits)));
        m.when(flags.has(LOADED_DICE), || {
            bits.set(birth.slot.get(|it| &it.biased[0]));
            more.set(birth.slot.get(|it| &it.biased[1]));
        });
        birth.slot.set_vector(|it| &it.biased, offset(bits.get(), more.get()));
    })
}

/// The effect's radius times a `share` with 11 fractional bits, unless the region is only its surface.
#[inline(always)]
fn radius(m: &Machine, job: Ref<'_, Births>, effect: Ref<'_, Tables>, share: Word) -> Word {
    let whole = effect.get(|it| &it.launch.extent[0]) << 2;
    let radius = m.var(share * (whole >> 11));
    m.when(job.get(|it| &it.flags).has(HOLLOW), || radius.set(whole));
    radius.get()
}

pub fn in_box<const D: usize>(
    m: &Machine,
    job: Ref<'_, Births>,
    effect: Ref<'_, Tables>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    place::<D>(m, job, source, first, |bits, more| {
        let half = effect.vector::<D, 3>(|it| &it.launch.extent);
        half.zip(Vector::new(bits, more, bits << 16), |half, bits| (half << 1).high(bits))
    })
}

pub fn in_disc<const D: usize>(
    m: &Machine,
    job: Ref<'_, Births>,
    effect: Ref<'_, Tables>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    place::<D>(m, job, source, first, |bits, _| {
        let radius = radius(m, job, effect, dice::root(bits));
        let (sin, cos) = Circle::new(m).sin_cos(bits << 1);
        let (a, b) = (radius.high(cos << 18), radius.high(sin << 18));
        Vector::new(a, if D == 2 { b } else { Word::of(0) }, b)
    })
}

/// In 2D a ball is a disc.
pub fn in_ball<const D: usize>(
    m: &Machine,
    job: Ref<'_, Births>,
    effect: Ref<'_, Tables>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    if D == 2 {
        return in_disc::<D>(m, job, effect, source, first);
    }
    place::<D>(m, job, source, first, |bits, more| {
        let direction = dice::direction::<D>(m, Word::of(dice::everywhere(D)), bits);
        // The greatest of three even shares is spread like a cube root.
        let radius = radius(m, job, effect, dice::root(more).max((more << 1) & 0x7FF));
        direction.map(|part| radius.high(part << 16))
    })
}
