//! What a particle does where its path meets a surface.

use super::super::{
    data::{Contact, Floor, Impact, Rebound, SKIN, Source, link},
    lang::{Machine, Ref, Vector, VectorVar, Word},
};

/// What is hit. A floor's normal is known, which saves most of the multiplies.
#[derive(Clone, Copy)]
pub enum Surface<'m, const D: usize> {
    Floor(Ref<'m, Floor>, Ref<'m, Source>),
    /// With the way out, which has 30 fractional bits.
    Facing(Vector<D>, Ref<'m, Rebound>, Ref<'m, Source>),
}

impl<'m, const D: usize> Surface<'m, D> {
    /// How far `vector` goes into it.
    #[inline(always)]
    fn inward(self, vector: Vector<D>) -> Word {
        match self {
            Self::Floor(..) => vector.y,
            Self::Facing(normal, ..) => -vector.along(normal),
        }
    }

    /// `vector`, and then `length` along the way out.
    #[inline(always)]
    fn outward(self, vector: Vector<D>, length: Word) -> Vector<D> {
        match self {
            Self::Floor(..) => Vector { y: vector.y - length, ..vector },
            Self::Facing(normal, ..) => vector + normal.at_length(length),
        }
    }

    /// How much gravity adds to a step into it in each tick.
    #[inline(always)]
    fn pull(self) -> Word {
        let (Self::Floor(_, source) | Self::Facing(.., source)) = self;
        self.inward(source.vector(|it| &it.motion.gravity))
    }

    /// The greatest step into it that is no hit.
    #[inline(always)]
    fn resting_step(self, pull: Word) -> Word {
        match self {
            Self::Floor(floor, _) => floor.get(|it| &it.resting_step),
            Self::Facing(.., source) => {
                let resting = source.part(|it| &it.motion.resting);
                (pull.max(0) << 4).high(resting.get(|it| &it[0]) << 12) + resting.get(|it| &it[1])
            }
        }
    }

    #[inline(always)]
    fn rebound(self) -> Ref<'m, Rebound> {
        match self {
            Self::Floor(floor, _) => floor.part(|it| &it.rebound),
            Self::Facing(_, rebound, _) => rebound,
        }
    }
}

/// A particle in the middle of colliding.
pub struct Body<'b, const D: usize> {
    pub position: &'b VectorVar<D>,
    pub step: &'b VectorVar<D>,
}

impl<const D: usize> Body<'_, D> {
    /// Moves it out of a surface that it is `depth` into. `before` is not zero if it was touching anything in
    /// the last tick. Returns its [`Contact`], and one if that counts as a hit.
    #[inline(always)]
    pub fn bounce(
        &self,
        m: &Machine,
        surface: Surface<'_, D>,
        depth: Word,
        before: Word,
    ) -> (Word, Word) {
        let (contact, is_hit) = (m.var(Contact::Bounced as i32), m.var(0));
        self.position.update(|position| surface.outward(position, depth));
        let approach = surface.inward(self.step.get());
        // Otherwise it was on its way out already.
        m.when(approach.positive(), || {
            let (pull, rebound) = (surface.pull(), surface.rebound());
            let slow = surface.resting_step(pull);
            let (keep, out) = (m.var(rebound.get(|it| &it.slide)), m.var(0));
            contact.set(Contact::Resting as i32);
            // One that was touching and has been pressed straight back is held there by some force.
            let is_fresh = before.below(1) | depth.less(approach - (approach >> 6) - 2 * SKIN);
            m.when((slow.less(approach) & is_fresh).non_zero(), || {
                // Its speed as it met the surface, and not at the end of the tick. That keeps the height of a
                // bounce the same at every tick rate.
                let past = depth.min(approach) / (approach.down(8) + 1);
                let met = approach + (((Word::of(128) - past) * (pull >> 2)) >> 6);
                let rebounding = (met << 2).high(rebound.get(|it| &it.bounce));
                is_hit.set(1);
                keep.set(rebound.get(|it| &it.keep));
                // Otherwise it hit too softly to leave again.
                m.when(slow.less(rebounding + pull.max(0)).non_zero(), || {
                    out.set(rebounding + (pull >> 1));
                    contact.set(Contact::Bounced as i32);
                });
            });
            let mut along = surface.outward(self.step.get(), approach);
            if let Surface::Floor(..) = surface {
                along.y = Word::of(0);
            }
            let rubbed = along.map(|part| (part << 2).high(keep.get()) - part.sign());
            self.step.set(surface.outward(rubbed, out.get()));
        });
        (contact.get(), is_hit.get())
    }
}

/// Bounces one particle, and returns one if that counts as a hit.
pub fn off_surface<const D: usize>(
    m: &Machine,
    impact: Ref<'_, Impact>,
    rebound: Ref<'_, Rebound>,
    source: Ref<'_, Source>,
    _: Word,
) -> Word {
    let position = VectorVar::<D>::new(m, impact.vector(|it| &it.position));
    let step = VectorVar::new(m, impact.vector(|it| &it.step));
    let surface = Surface::Facing(impact.vector(|it| &it.normal), rebound, source);
    let before = impact.get(|it| &it.contact) & link::WAS_TOUCHING as i32;
    let body = Body { position: &position, step: &step };
    let (contact, is_hit) = body.bounce(m, surface, impact.get(|it| &it.depth), before);
    impact.set_vector(|it| &it.position, position.get());
    impact.set_vector(|it| &it.step, step.get());
    impact.set(|it| &it.contact, contact);
    is_hit
}
