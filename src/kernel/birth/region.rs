//! Where particles are born. Each kernel leaves an offset from the emitter in the slot's position.

use super::{
    super::{
        data::{
            Births, Source, Tables,
            birth_flags::{HOLLOW, LOADED_DICE},
        },
        lang::{Machine, Ref, Table, Vector, Word},
        list::Circle,
    },
    dice, each,
};

/// `offset` is given two words of random bits that no other stage has, and the flags.
#[inline(always)]
fn place<const D: usize>(
    m: &Machine,
    job: Ref<'_, Births>,
    source: Ref<'_, Source>,
    first: Word,
    offset: impl Fn([Word; 2], Word) -> Vector<D>,
) -> Word {
    let (flags, key) = (job.get(|it| &it.flags), -source.get(|it| &it.key));
    each::<D, false>(m, job, first, |birth| {
        let bits = dice::roll(key, birth.turn);
        let (bits, more) = (m.var(bits), m.var(dice::again(bits)));
        m.when(flags.has(LOADED_DICE), || {
            bits.set(birth.slot.get(|it| &it.biased[0]));
            more.set(birth.slot.get(|it| &it.biased[1]));
        });
        birth.slot.set_vector(|it| &it.biased, offset([bits.get(), more.get()], flags));
    })
}

pub fn in_box<const D: usize>(
    m: &Machine,
    job: Ref<'_, Births>,
    effect: Ref<'_, Tables>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    place::<D>(m, job, source, first, |[bits, more], _| {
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
    place::<D>(m, job, source, first, |[bits, _], flags| {
        let whole = effect.get(|it| &it.launch.extent[0]) << 2;
        let radius = m.var(dice::root(bits) * (whole >> 11));
        m.when(flags.has(HOLLOW), || radius.set(whole));
        let radius = radius.get();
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
    let packed = effect.get(|it| &it.launch.ball);
    let whole = packed.down(13);
    let (circle, widths) = (Circle::new(m), m.table(Table::OtherSide));
    place::<D>(m, job, source, first, |[bits, more], flags| {
        // The greatest of three even shares is spread like a cube root.
        let share = m.var(dice::root(more).max((more << 1) & 0x7FF));
        m.when(flags.has(HOLLOW), || share.set(1 << 11));
        // Each multiply has a short factor first, which makes it twice as quick.
        let radius = (share.get() * whole).down(11);
        // Even heights are even over a sphere.
        let (level, (sin, cos)) = (bits >> 22, circle.sin_cos(bits << 1));
        let width = widths.plus(level.magnitude() << 1).load_half();
        let across = (width.down(4) * radius).down(11);
        Vector::new((cos >> 1) * across, ((level << 2) + 2) * radius, (sin >> 1) * across)
            .map(|it| it >> packed)
    })
}
