//! Nodes that many primitives share.
//!
//! Each run is a chain of its own, which sets its mode and puts back the game's. That costs a few words for up
//! to hundreds of particles, and needs no record of what else is in the slot.

use super::super::{
    data::{Canvas, stateless::Run},
    lang::{Machine, Ref, Var, Word},
    look::link::ONE_WORD,
};

/// The chain of one run, whose full nodes have `BYTES` of primitives.
pub struct Chain<'m, const BYTES: i32> {
    m: &'m Machine,
    /// The next primitive's address, and the end of its node.
    pub out: Var,
    pub full: Var,
}

impl<'m, const BYTES: i32> Chain<'m, BYTES> {
    /// `node` is the address for its first node.
    #[inline(always)]
    pub fn new(m: &'m Machine, node: Word) -> Self {
        Self { m, out: m.var(node + 4), full: m.var(node + (4 + BYTES)) }
    }

    /// Where the next primitive goes. If that needs a node, `allot` gives its address.
    #[inline(always)]
    pub fn next(&self, allot: impl FnOnce() -> Word) -> Ref<'m, u32> {
        let Self { m, out, full } = self;
        m.when(out.get().equals(full.get()), || {
            let node = allot();
            m.at::<u32>(full.get()).offset(-4 - BYTES).store(node | BYTES << 22);
            out.set(node + 4);
            full.set(out.get() + BYTES);
        });
        m.at(out.get())
    }

    /// Gives up the last node if all that was meant for it has been culled. `previous` is given the place of its
    /// header, and gives the end of the node before.
    #[inline(always)]
    pub fn trim(&self, previous: impl FnOnce(Word) -> Word) {
        let Self { m, out, full } = self;
        m.when((out.get() + BYTES).equals(full.get()), || {
            full.set(previous(out.get() - 4));
            out.set(full.get());
        });
    }

    /// Puts the chain, which begins at `start`, first in its run's slot. Unless `modes` is zero, it may take four
    /// words from `free`.
    #[inline(always)]
    pub fn link(
        &self,
        canvas: Ref<'_, Canvas>,
        run: Ref<'_, Run>,
        [start, modes]: [Word; 2],
        free: &Var,
    ) {
        let m = self.m;
        let entry = m.at::<u32>(run.get(|it| &it.head.entry));
        let (first, next) = (m.var(start), m.var(entry.load()));
        let put_before = |link: &Var, command: Word| {
            m.when(command.non_zero(), || {
                m.at::<u32>(free.get()).store(link.get() + ONE_WORD);
                m.at::<u32>(free.get()).offset(4).store(command);
                link.set(free.get());
                free.update(|free| free + 8);
            });
        };
        m.when(modes.non_zero(), || {
            put_before(&next, canvas.get(|it| &it.restore));
            put_before(&first, canvas.get(|it| &it.mode));
        });
        let length = (self.out.get() - self.full.get() + BYTES) << 22;
        m.at::<u32>(self.full.get()).offset(-4 - BYTES).store(length + next.get());
        entry.store(first.get());
    }
}

/// Zero, unless chains must set their mode or put back the game's.
#[inline(always)]
pub fn modes(canvas: Ref<'_, Canvas>) -> Word {
    canvas.get(|it| &it.mode) | canvas.get(|it| &it.restore)
}
