//! Going back along a particle's trail.

use super::{
    super::{
        data::{
            Stop,
            draw_flags::{FADES, HALVED, SHADED},
        },
        lang::{Flow, Var, Vector, VectorVar, Word},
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
    /// What each place takes off the strength, which is one at the particle, with 16 fractional bits.
    pub fall: Word,
    /// The particle's entry, with its tint.
    pub look: Word,
    /// Its red and blue here, and its green, each with eight more bits; and what each place takes off those.
    color: [Var; 2],
    dimming: [Word; 2],
    /// The start of its ring, and the address of this place in that.
    ring: Word,
    place: Var,
    shift: Vector<D>,
}

impl<const D: usize> Trail<D> {
    /// If it `is_textured` its colors are halved, and otherwise whole. It also gets the particle ready to be set
    /// aside: with its position, its entry, its color, and how many places it has.
    #[inline(always)]
    pub fn new(pen: &Pen<'_, D>, particle: Particle<D>, is_textured: bool) -> Flow<Self> {
        let (m, records) = (pen.m, pen.style.part(|it| &it.records));
        let ring = particle.record + records.get(|it| &it.ring);
        let (count, fall) =
            (m.var(records.get(|it| &it.positions)), m.var(pen.style.get(|it| &it.trail_fall)));
        let moves = particle.age.moves();
        m.when((moves + 1).less(count.get()).non_zero(), || {
            count.set(moves + 1);
            fall.set(Word::of(1 << 16) / moves);
        });
        let (count, fall, look) = (count.get(), fall.get(), pen.tinted(particle.entry, true)?);
        m.skip_if(count.below(2).non_zero())?;
        let (color, is_halved) = (m.var(look), pen.flags.get() & HALVED as i32);
        if is_textured {
            m.when(is_halved.zero(), || color.update(|color| (color & 0xFE_FEFE).down(1)));
        } else {
            m.when(is_halved.non_zero(), || {
                // Twice 128 does not fit.
                color.update(|color| {
                    ((color & 0x7F_7F7F) << 1)
                        | (((color & 0x80_8080) << 1) - (color & 0x80_8080).down(7))
                });
            });
        }
        let share = if pen.is_plain {
            fall.down(8)
        } else {
            fall.down(8) & -(pen.flags.get() & SHADED as i32).down(2)
        };
        pen.put_aside(0, pen.wide_input(particle.position));
        pen.note_aside(0, [look, color.get(), count]);
        let parts = [color.get() & RED_AND_BLUE, color.get().down(8) & 0xFF];
        Ok(Self {
            position: VectorVar::new(m, particle.position),
            left: m.var(count),
            fall,
            look,
            color: parts.map(|part| m.var(part << 8)),
            dimming: parts.map(|part| share * part),
            ring,
            place: m.var(ring + pen.canvas.get(|it| &it.ring_head)),
            shift: pen.trail_shift(),
        })
    }

    /// Leaves the loop along the trail, for Rust to draw it from where so many places were `left`.
    #[inline(always)]
    pub fn give_up(&self, pen: &Pen<'_, D>, left: Word) -> Flow {
        pen.note_aside(3, [left]);
        pen.stop_if(Word::of(0).zero(), Stop::Aside)
    }

    /// Leaves the loop about the one that has just ended, if that was stopped.
    #[inline(always)]
    pub fn pass_on_stop(pen: &Pen<'_, D>) -> Flow {
        pen.m.leave_if(pen.canvas.get(|it| &it.stop).non_zero())
    }

    /// Its color here, at `depth`.
    #[inline(always)]
    pub fn color(&self, pen: &Pen<'_, D>, depth: Word) -> Word {
        let [outer, green] = [self.color[0].get(), self.color[1].get()];
        let color =
            pen.m.var(outer.down(8) & pen.m.invariant(Word::of(RED_AND_BLUE)) | green & 0xFF00);
        if D == 3 && !pen.is_plain {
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
        self.position.set(pen.m.at::<[i32; D]>(self.place.get()).vector(|it| it) + self.shift);
        self.color
            .iter()
            .zip(self.dimming)
            .for_each(|(color, dimming)| color.update(|it| it - dimming));
        self.left.update(|left| left - 1);
    }
}
