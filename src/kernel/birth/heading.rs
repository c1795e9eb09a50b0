//! Which way particles leave. These kernels also give each its lifetime, its seed and its birthplace.

use super::{
    super::{
        data::{
            Births, LOG_BITS, Source, Tables, WORLD,
            birth_flags::{
                BACKDATED, FROM_LINE, FROM_POINT, JITTER, LOADED_DICE, MOVING, OFFSET, TILTED,
            },
            link, seed,
        },
        force::radial::{Logs, Radial},
        lang::{Machine, Ref, Vector, VectorVar, Word},
    },
    Birth,
    backdate::wind_back,
    dice, each,
};

/// Spreads a birth back along its emitter's path, and gives it its share of that one's speed.
#[inline(always)]
pub fn carry<const D: usize>(
    source: Ref<'_, Source>,
    late: Word,
    place: &VectorVar<D>,
    step: &VectorVar<D>,
) {
    let (early, travel) =
        ((Word::of(1 << 16) - late) << 14, source.vector::<D, 3>(|it| &it.travel));
    place.update(|place| place - travel.map(|part| part.high(early) << 2));
    step.update(|step| step + source.vector(|it| &it.inherited));
}

/// `direction` is given random bits and the flags, and gives a unit vector with 14 fractional bits.
#[inline(always)]
fn launch<'m, const D: usize>(
    m: &'m Machine,
    job: Ref<'m, Births>,
    effect: Ref<'_, Tables>,
    source: Ref<'_, Source>,
    first: Word,
    direction: impl Fn(Birth<'m, D>, Word, Word) -> Vector<D>,
) -> Word {
    let flags = job.get(|it| &it.flags);
    each::<D, true>(m, job, first, |birth @ Birth { slot, late, .. }| {
        let bits = dice::roll(source.get(|it| &it.key), birth.turn);
        let (bits, more) = (m.var(bits), m.var(dice::again(bits)));
        m.when(flags.has(LOADED_DICE), || {
            bits.set(slot.get(|it| &it.traits));
            more.set(slot.get(|it| &it.step[0]));
        });
        let (bits, more) = (bits.get(), more.get());
        let lifetimes = effect.part(|it| &it.lifetimes);
        let lifetime = lifetimes.plus(bits & seed::LIFETIME as i32).load();
        let third = ((late << 1) + late + 0xFFFF).down(16);
        let seed = bits & (0xFFFF & !seed::BIRTH_THIRD) as i32 | third;
        slot.set(|it| &it.traits, lifetime.down(16) << 16 | seed);
        let expiry = ((lifetime + Word::of(0).below(third)) << link::EXPIRY_SHIFT as i32)
            + job.get(|it| &it.clock);
        slot.set(|it| &it.link, expiry | birth.next);

        let speeds = source.part(|it| &it.motion.speed);
        let haste = (speeds.get(|it| &it[1]) << 2).high(bits.down(2));
        let speed = (speeds.get(|it| &it[0]) + haste) << 2;
        let step = direction(birth, more, flags).map(|part| speed.high(part << 16));
        let step = VectorVar::new(m, step - source.vector(|it| &it.motion.lag));
        let place = VectorVar::new(
            m,
            source.vector(|it| &it.anchors[0]) + Vector::splat(m.hold(WORLD as u32)),
        );
        m.when(flags.has(OFFSET), || place.update(|place| place + slot.vector(|it| &it.biased)));
        m.when(flags.has(JITTER), || {
            let most = source.vector(|it| &it.motion.jitter);
            let bits = m.var(dice::again(more));
            m.when(flags.has(LOADED_DICE), || bits.set(slot.get(|it| &it.step[1])));
            step.update(|step| step + dice::coarsely_within(most, bits.get()));
        });
        m.when(flags.has(MOVING), || carry(source, late, &place, &step));
        m.when(flags.has(BACKDATED), || wind_back(m, source, (late, flags), &place, &step));
        slot.set_vector::<D, D>(|it| &it.biased, place.get());
        slot.set_vector(|it| &it.step, step.get());
    })
}

pub fn cone<const D: usize>(
    m: &Machine,
    job: Ref<'_, Births>,
    effect: Ref<'_, Tables>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    launch::<D>(m, job, effect, source, first, |_, bits, flags| {
        let about_y = dice::direction::<D>(m, effect.get(|it| &it.launch.spread), bits);
        let sign = source.get(|it| &it.sign);
        let direction = VectorVar::new(m, Vector { y: (about_y.y ^ sign) - sign, ..about_y });
        m.when(flags.has(TILTED), || {
            let mirror = source.vector(|it| &it.mirror);
            let depth = direction.get().zip(mirror, |part, mirror| part * mirror).sum() >> 14;
            direction.update(|it| it - mirror.map(|mirror| (depth * mirror) >> 14));
        });
        direction.get()
    })
}

/// Away from a point or a line. It uses the GTE.
pub fn away<const D: usize>(
    m: &Machine,
    job: Ref<'_, Births>,
    effect: Ref<'_, Tables>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    launch::<D>(m, job, effect, source, first, |Birth { slot, .. }, bits, flags| {
        let away = VectorVar::new(m, slot.vector::<D, D>(|it| &it.biased));
        // What is nearer than this is on the point or the line, to within rounding.
        let near = m.var(1);
        let leave_line = || {
            m.when(flags.has(FROM_LINE), || {
                let line = effect.vector(|it| &it.launch.line);
                near.set((away.get().map(Word::magnitude).any() >> 9) + 64);
                away.update(|away| away - line.at_length(away.along(line)));
            });
        };
        m.when(flags.has(FROM_POINT), || {
            away.update(|it| it - effect.vector(|it| &it.launch.from))
        });
        leave_line();
        m.when((away.get().map(Word::magnitude).any() - near.get()).negative(), || {
            let anywhere = dice::direction::<D>(m, Word::of(dice::everywhere(D)), bits);
            away.set(anywhere.map(|part| part << 12));
            leave_line();
        });
        let logs = Logs::new(m);
        let radial = Radial::of(logs, away.get());
        logs.scale(radial.scaled, Word::of(14 << LOG_BITS) - radial.log_scaled, Word::of(0))
    })
}
