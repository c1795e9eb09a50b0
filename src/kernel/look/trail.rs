//! Going back along a particle's trail.

use super::{
    super::{
        data::draw_flags::{FADES, HALVED, SHADED},
        lang::{Flow, Var, VectorVar, Word},
    },
    pen::{Particle, Pen},
    shade::{RED_AND_BLUE, dim},
};

/// The bit of a command that blends.
pub const BLEND: i32 = 2 << 24;

/// A place along a trail. There is one for each tick of the particle's age and one for its birth, so a reused
/// record shows nothing of its last owner.
pub struct Trail<const D: usize> {
    /// Shifted.
    pub position: VectorVar<D>,
    /// How many places are left, with this one.
    pub left: Var,
    /// From one at the particle to zero at the far end, with 16 fractional bits.
    pub strength: Var,
    fall: Word,
    /// The particle's entry, with its tint.
    pub look: Word,
    /// Its red and blue here, and its green, each with eight more bits; and what each place takes off those.
    color: [Var; 2],
    dimming: [Word; 2],
    /// The start of its ring, and the address of this place in that.
    ring: Word,
    place: Var,
}

impl<const D: usize> Trail<D> {
    #[inline(always)]
    pub fn new(pen: &Pen<'_, D>, particle: Particle<D>) -> Flow<Self> {
        let (m, records) = (pen.m, pen.style.part(|it| &it.records));
        let ring = pen.record(particle.record) + records.get(|it| &it.ring);
        let (count, fall) =
            (m.var(records.get(|it| &it.positions)), m.var(pen.style.get(|it| &it.trail_fall)));
        m.when((particle.age + 1).less(count.get()).non_zero(), || {
            count.set(particle.age + 1);
            fall.set(Word::of(1 << 16) / particle.age);
        });
        let (count, fall, look) = (count.get(), fall.get(), pen.tinted(particle.entry, true)?);
        let (color, share) = (m.var(look), m.var(fall.down(8)));
        m.when((pen.flags.get() & (HALVED | SHADED) as i32 ^ SHADED as i32).non_zero(), || {
            m.when(pen.flags.get().has(HALVED), || color.update(|color| dim(color, Word::of(510))));
            share.update(|share| share & -(pen.flags.get() & SHADED as i32).down(2));
        });
        pen.shift.set(pen.trail_shift());
        let parts = [color.get() & RED_AND_BLUE, color.get().down(8) & 0xFF];
        let trail = Self {
            position: VectorVar::new(m, particle.position),
            left: m.var(count),
            strength: m.var(1 << 16),
            fall,
            look,
            color: parts.map(|part| m.var(part << 8)),
            dimming: parts.map(|part| share.get() * part),
            ring,
            place: m.var(ring + pen.canvas.get(|it| &it.ring_head)),
        };
        // Only a display that takes one primitive at a time empties its buffer, and goes on.
        if cfg!(feature = "embedded-graphics") {
            let left = pen.canvas.get(|it| &it.trail_left);
            m.when((left - 1).below(count - 1).non_zero(), || {
                m.repeat(|| {
                    trail.advance(pen);
                    Ok(trail.left.get().differs_from(left))
                });
            });
            pen.canvas.set(|it| &it.trail_left, 0);
        }
        Ok(trail)
    }

    /// Leaves the loop over particles if the loop along the trail was stopped. `again` is how many places
    /// before this one are then needed to go on.
    #[inline(always)]
    pub fn finish(&self, pen: &Pen<'_, D>, again: i32) -> Flow {
        pen.shift.set(pen.steady_shift());
        pen.m.try_when(pen.canvas.get(|it| &it.stop).non_zero(), || {
            pen.canvas.set(|it| &it.trail_left, self.left.get() + again);
            pen.m.leave_if(Word::of(0).zero())
        })
    }

    /// Its color here, at `depth`.
    #[inline(always)]
    pub fn color(&self, pen: &Pen<'_, D>, depth: Word) -> Word {
        let [outer, green] = [self.color[0].get(), self.color[1].get()];
        let color = pen.m.var(outer.down(8) & RED_AND_BLUE | green & 0xFF00);
        if D == 3 {
            pen.m.when(pen.flags.get().has(FADES), || {
                color.update(|color| dim(color, pen.fading(depth)))
            });
        }
        color.get()
    }

    /// Goes on to the next place.
    #[inline(always)]
    pub fn advance(&self, pen: &Pen<'_, D>) {
        pen.m.when(self.place.get().equals(self.ring), || {
            let records = pen.style.part(|it| &it.records);
            self.place.set(self.ring + records.get(|it| &it.stride) - records.get(|it| &it.ring));
        });
        self.place.update(|place| place - 4 * D as i32);
        self.position.set(pen.m.at::<[i32; D]>(self.place.get()).vector(|it| it) + pen.shift.get());
        self.strength.update(|strength| strength - self.fall);
        self.color
            .iter()
            .zip(self.dimming)
            .for_each(|(color, dimming)| color.update(|it| it - dimming));
        self.left.update(|left| left - 1);
    }
}
