//! Going along a list of particles, and the arithmetic that several stages share.

use super::{
    data::{Slot, link, seed},
    lang::{Flow, Machine, Ref, Table, Var, VectorVar, Word},
};

/// Runs `work` on each particle from `first` on, with its link. It may skip the rest of its work on one.
/// `slots` is the address that links count from.
#[inline(always)]
pub fn each<'m, const D: usize>(
    m: &'m Machine,
    slots: Word,
    first: Word,
    mut work: impl FnMut(Ref<'m, Slot<D>>, Word) -> Flow,
) -> Word {
    let (mask, at, next) = (m.hold(link::NEXT), m.var(slots + first), m.var(0));
    let go_on = || {
        at.set(slots + next.get());
        next.get().non_zero()
    };
    let round = || {
        let slot = m.at::<Slot<D>>(at.get());
        let link = slot.get(|it| &it.link);
        next.set(link & mask);
        work(slot, link)?;
        Ok(go_on())
    };
    m.repeat_or(round, go_on);
    Word::of(0)
}

/// A particle's link and position, loaded a round ahead. A load hides the instructions after it only if they do
/// not need it, and at the top of a round all of them do.
///
/// After a list's last particle it reads the bytes before the first slot, which are the system's own.
pub struct Ahead<const D: usize> {
    pub link: Var,
    pub position: VectorVar<D>,
}

impl<const D: usize> Ahead<D> {
    #[inline(always)]
    pub fn new(m: &Machine, slot: Ref<'_, Slot<D>>) -> Self {
        Self {
            link: m.var(slot.get(|it| &it.link)),
            position: VectorVar::new(m, slot.vector(|it| &it.biased)),
        }
    }

    /// Loads the slot at `address`, which is none if that is where links count from.
    #[inline(always)]
    pub fn load(&self, m: &Machine, address: Word, slots: Word) {
        m.speculate(
            || address.differs_from(slots),
            || {
                let slot = m.at::<Slot<D>>(address);
                self.link.set(slot.get(|it| &it.link));
                self.position.set(slot.vector(|it| &it.biased));
            },
        );
    }
}

/// The sines and cosines of angles.
#[derive(Clone, Copy)]
pub struct Circle<'m>(Ref<'m, u32>);

impl<'m> Circle<'m> {
    #[inline(always)]
    pub fn new(m: &'m Machine) -> Self {
        Self(m.table(Table::Sine))
    }

    /// In 4,096ths, for an angle in 2,048ths of a turn. Its low bit is dropped.
    #[inline(always)]
    pub fn sin_cos(self, angle: Word) -> (Word, Word) {
        let sine = self.0.plus(angle & 0x7FE);
        (sine.load_half(), sine.offset(0x200).load_half())
    }
}

/// One if a particle with this seed is [late](seed::BIRTH_THIRD), and otherwise zero.
#[inline(always)]
pub fn lateness(seed: Word) -> Word {
    Word::of(0).below(seed & seed::BIRTH_THIRD as i32)
}
