//! Going back along a particle's trail.

use super::{
    super::{
        data::{
            Slot, Stop,
            draw_flags::{FADES, HALVED, SHADED},
        },
        lang::{Flow, Var, Vector, Word},
    },
    pen::{Particle, Pen},
    shade::{RED_AND_BLUE, dim},
};

/// The bit of a command that blends.
pub const BLEND: i32 = 2 << 24;

/// What all of a stream's trails have in common.
#[derive(Clone, Copy)]
pub struct Trails<const D: usize> {
    /// The bytes in a record to its ring, to the newest place in that, and from its first place to its last.
    ring: Word,
    newest: Word,
    span: Word,
    /// The places of a whole trail, and its [`fall`](Trail::fall).
    places: Word,
    fall: Word,
    shift: Vector<D>,
    mask: Word,
}

impl<const D: usize> Trails<D> {
    #[inline(always)]
    pub fn new(pen: &Pen<'_, D>) -> Self {
        let records = pen.style.part(|it| &it.records);
        let ring = records.get(|it| &it.ring);
        Self {
            ring,
            newest: pen.canvas.get(|it| &it.ring_head),
            span: records.get(|it| &it.stride) - ring,
            places: records.get(|it| &it.positions),
            fall: pen.style.get(|it| &it.trail_fall),
            shift: pen.trail_shift(),
            mask: pen.m.hold(RED_AND_BLUE as u32),
        }
    }
}

/// A place along a trail. There is one for each tick of the particle's age and one for its birth, so a reused
/// record shows nothing of its last owner.
pub struct Trail<const D: usize> {
    all: Trails<D>,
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
}

impl<const D: usize> Trail<D> {
    /// At the particle. If it `is_textured` its colors are halved, and otherwise whole. It also gets the particle ready to be set
    /// aside: with its entry, its color, how many places it has, and its slot.
    #[inline(always)]
    pub fn new(
        pen: &Pen<'_, D>,
        all: Trails<D>,
        particle: Particle<D>,
        is_textured: bool,
    ) -> Flow<Self> {
        let (m, ring, moves) = (pen.m, particle.record + all.ring, particle.age.moves());
        let (count, fall, look) =
            (m.var(all.places), m.var(all.fall), pen.tinted(particle.entry, true)?);
        m.try_when((moves + 1).less(count.get()).non_zero(), || {
            count.set(moves + 1);
            fall.set(Word::of(1 << 16) / moves);
            m.skip_if(moves.zero())
        })?;
        let (count, fall) = (count.get(), fall.get());

        let (color, is_halved) = (m.var(look), pen.flags.get() & HALVED as i32);
        if is_textured {
            m.when(is_halved.zero(), || color.update(|color| (color & 0xFE_FEFE).down(1)));
        } else {
            m.when(is_halved.non_zero(), || {
                // Twice 128 does not fit, and is the only color that has its top bit.
                color.update(|color| (color << 8).down(7) - (color.down(7) & 0x1_0101));
            });
        }
        let share = if pen.is_plain {
            fall.down(8)
        } else {
            fall.down(8) & -(pen.flags.get() & SHADED as i32).down(2)
        };
        pen.note_aside(0, [look, color.get(), count]);
        pen.note_aside(4, [particle.address]);

        let parts = [color.get() & all.mask, color.get().down(8) & 0xFF];
        Ok(Self {
            all,
            left: m.var(count),
            fall,
            look,
            color: parts.map(|part| m.var(part << 8)),
            dimming: parts.map(|part| share * part),
            ring,
            place: m.var(ring + all.newest),
        })
    }

    /// Leaves the loop along the trail, for Rust to draw it from where so many places were `left`.
    #[inline(always)]
    pub fn give_up(&self, pen: &Pen<'_, D>, left: Word) -> Flow {
        pen.note_aside(3, [left]);
        pen.stop_if(Word::of(0).zero(), Stop::Aside)
    }

    /// Leaves the loop about the one that has just ended, if that was stopped, with the particle's position aside.
    #[inline(always)]
    pub fn pass_on_stop(pen: &Pen<'_, D>) -> Flow {
        pen.m.try_when(pen.canvas.get(|it| &it.stop).non_zero(), || {
            let slot = pen.m.at::<Slot<D>>(pen.canvas.get(|it| &it.aside.words[4]));
            pen.put_aside(0, pen.wide_input(slot.vector(|it| &it.biased) + pen.shift.get()));
            pen.m.leave_if(Word::of(0).zero())
        })
    }

    /// Its color here, at `depth`.
    #[inline(always)]
    pub fn color(&self, pen: &Pen<'_, D>, depth: Word) -> Word {
        let [outer, green] = [self.color[0].get(), self.color[1].get()];
        let color = pen.m.var(outer.down(8) & self.all.mask | green & 0xFF00);
        if D == 3 && !pen.is_plain {
            pen.m.when(pen.flags.get().has(FADES), || {
                color.update(|color| dim(color, pen.fading(depth)))
            });
        }
        color.get()
    }

    /// Goes on to the next place, and returns its shifted position.
    #[inline(always)]
    pub fn advance(&self, pen: &Pen<'_, D>) -> Vector<D> {
        pen.m
            .when(self.place.get().equals(self.ring), || self.place.set(self.ring + self.all.span));
        self.place.update(|place| place - 4 * D as i32);
        self.color
            .iter()
            .zip(self.dimming)
            .for_each(|(color, dimming)| color.update(|it| it - dimming));
        self.left.update(|left| left - 1);
        pen.m.at::<[i32; D]>(self.place.get()).vector(|it| it) + self.all.shift
    }
}
