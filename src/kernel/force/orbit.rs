//! Forces about an axis through the emitter, which each particle has its own share of.
//!
//! The first of the field's extras is zero if its axis is along y, which is much quicker, as is 2D. The next four are
//! two ranges, each as its least and its span.

use super::{
    super::{
        data::{Field, LOG_BITS, Slot, Source, Step, link},
        lang::{Flow, Machine, Ref, Vector, VectorVar, Word},
        list,
    },
    center,
    radial::{Logs, Radial},
};

/// A field's axis.
struct About<'m, const D: usize> {
    m: &'m Machine,
    field: Ref<'m, Field>,
    is_tilted: Word,
}

impl<'m, const D: usize> About<'m, D> {
    #[inline(always)]
    fn axis(&self) -> Vector<D> {
        self.field.vector::<D, 3>(|it| &it.axis).map(|part| part << 16)
    }

    /// The part of `vector` that is across the axis.
    #[inline(always)]
    fn across(&self, vector: Vector<D>) -> Vector<D> {
        let flat = VectorVar::new(
            self.m,
            if D == 2 { vector } else { Vector { y: Word::of(0), ..vector } },
        );
        self.m.when(self.is_tilted.non_zero(), || {
            let (axis, height) = (self.axis(), vector.zip(self.axis(), Word::high).sum());
            flat.set(vector - axis.map(|part| height.high(part) << 4));
        });
        flat.get()
    }

    /// `axis × flat`.
    #[inline(always)]
    fn round(&self, flat: Vector<D>) -> Vector<D> {
        let zero = Word::of(0);
        let round = if D == 2 {
            Vector::new(-flat.y, flat.x, zero)
        } else {
            Vector::new(flat.z, zero, -flat.x)
        };
        let round = VectorVar::new(self.m, round);
        self.m.when(self.is_tilted.non_zero(), || {
            let axis = self.axis();
            let term = |a: usize, b: usize| flat.get(b).high(axis.get(a));
            round.set(Vector::from_fn(|it| (term(it + 1, it + 2) - term(it + 2, it + 1)) << 2));
        });
        round.get()
    }
}

/// `change` is given a slot, its link, its offset across the axis, and its values from the two ranges. It gives what
/// to add to the step, as multiples with 28 fractional bits of some vector and of `axis ×` that.
#[inline(always)]
fn each<'m, const D: usize>(
    m: &'m Machine,
    (job, field, source): (Ref<'m, Step>, Ref<'m, Field>, Ref<'m, Source>),
    (first, replaces): (Word, bool),
    change: impl Fn(Ref<'m, Slot<D>>, Word, Vector<D>, [Word; 2]) -> Flow<(Vector<D>, [Word; 2])>,
) -> Word {
    let is_tilted = if D == 2 { Word::of(0) } else { field.get(|it| &it.extras[0]) };
    let (about, center) = (About::<D> { m, field, is_tilted }, center::<D>(field, source));
    list::each::<D>(m, job.get(|it| &it.slots), first, |slot, link| {
        let flat = about.across(slot.vector(|it| &it.biased) - center);
        // A seed's low bits are not random, and a record's number is only spread by this.
        let bits = (slot.get(|it| &it.traits) & 0xFFFF) * 0x9E37_79B1u32 as i32;
        let own = [(1, bits.down(24)), (3, bits.down(16) & 0xFF)].map(|(index, share)| {
            field.get(|it| &it.extras[index]) + share * (field.get(|it| &it.extras[index + 1]) >> 8)
        });
        let (vector, [out, along]) = change(slot, link, flat, own)?;
        let mut step = slot.vector::<D, D>(|it| &it.step);
        if replaces {
            step = step - about.across(step);
        }
        let round = about.round(vector);
        let push =
            vector.zip(round, |vector, round| (vector.high(out) + round.high(along) + 1) << 4);
        slot.set_vector(|it| &it.step, step + push);
        Ok(())
    })
}

/// The ranges are of the radial and the tangential force.
pub fn swirl<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    field: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let logs = Logs::new(m);
    // With 32 fractional bits.
    let gain =
        logs.power((source.get(|it| &it.motion.log_gain) + (32 << LOG_BITS)).min(30 << LOG_BITS));
    each::<D>(m, (job, field, source), (first, false), |_, _, flat, own| {
        let radial = Radial::of(logs, flat);
        let unit =
            logs.scale(radial.scaled, Word::of(14 << LOG_BITS) - radial.log_scaled, Word::of(0));
        Ok((unit.map(|part| part << 14), own.map(|force| force.high(gain))))
    })
}

/// The ranges are of radians in a tick with 28 fractional bits, and of the radius at death, which if negative is not
/// used. The first sign is the share that the turning has changed by at death.
pub fn orbit<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    field: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let (logs, clock) = (Logs::new(m), -(job.get(|it| &it.ticks) << link::EXPIRY_SHIFT as i32));
    each::<D>(m, (job, field, source), (first, true), |slot, link, flat, [turning, end_radius]| {
        let left = (link + clock).down(link::EXPIRY_SHIFT as i32);
        let life_left =
            (left * slot.get(|it| &it.traits).down(16)).down(source.get(|it| &it.motion.life_bits));
        let change = (Word::of(1 << 16) - life_left).down(4) * (field.get(|it| &it.signs[0]) >> 4);
        let angle = turning + ((turning << 2).high(change << 4) << 2);
        // Series, since the table of sines is too coarse for one tick's turn.
        let square = angle.high(angle) << 4;
        let sixth = square.high(Word::of(0x2AAA_AAAB));
        let fourth = sixth.high(square) << 4;
        let sin = angle - (angle.high(sixth - fourth.high(Word::of(0x0CCC_CCCD))) << 4);
        let fall = square.down(1) - fourth.down(2);
        let growth = m.var(0);
        m.when(end_radius.not_negative(), || {
            let log = logs.log(end_radius | 1) - Radial::of(logs, flat).log_length - logs.log(left);
            growth.set(
                logs.power(log.min(2 << LOG_BITS) + (28 << LOG_BITS)) - Word::of(1 << 28) / left,
            );
        });
        let grown = |part: Word| part + (part.high(growth.get()) << 4);
        Ok((flat, [growth.get() - grown(fall), grown(sin)]))
    })
}
