//! Running one look's kernel over a stream, and going on whenever it stops.

#![allow(unsafe_code)]

use super::{
    outfit::Painters,
    painter::Painter,
    tints::{self, BATCH, OwnLooks},
};
use crate::{
    compile::Mode,
    gpu::Link,
    gte::{Axes, Gte, Mixer},
    kernel::{
        LookKernel,
        data::{Stop, Style, TINTS, Tables, draw_flags},
    },
    machine::{Machine, Memory},
    stream::{At, List, Reader},
};

/// The drawing of a stream's heads, or of its trails.
#[derive(Clone, Copy)]
pub struct Pass<'s, const D: usize> {
    pub reader: Reader<'s, D>,
    /// The stream's own, or between ticks those with the ones that have just died.
    pub particles: &'s List,
    pub painters: &'static Painters<D>,
    /// That of theirs which suits the stream.
    pub kernel: LookKernel,
    pub mode: Mode,
    pub own_looks: Option<OwnLooks<D>>,
    pub gte: Option<&'s Gte<'s>>,
    /// The GTE's rotation, if that is the stream's own. The mixer then keeps the view.
    pub(super) own_axes: Option<(&'s Mixer<'s>, &'s Axes)>,
    /// The one particle to draw, if not all.
    pub only: Option<At>,
    /// If its kernel has been run already and has stopped, the particle that this was before.
    pub stopped: Option<Option<At>>,
}

impl<const D: usize> Painter<'_, '_, D> {
    #[inline(never)]
    pub(super) fn pass(&mut self, pass: &Pass<'_, D>) {
        self.canvas.tints[0].write(pass.reader.stream.dress.style.tint);
        let work = |it: &mut Self| match (pass.stopped, pass.painters.whole) {
            (Some(_), _) => it.drive_on(pass, pass.stopped),
            (_, Some(whole)) => whole(it, pass),
            _ => it.drive(pass),
        };
        if self.in_mode(pass.mode, work).is_none() {
            (self.dropped, self.canvas.stop) = (pass.particles.len(), 0);
        }
    }

    /// Runs `work`, whose packets need `mode`, unless there is no room to set that.
    #[inline(always)]
    pub(super) fn in_mode<R>(
        &mut self,
        mode: Mode,
        work: impl FnOnce(&mut Self) -> R,
    ) -> Option<R> {
        // A buffer that is flushed has no use for modes.
        let (before, is_chained) =
            ((self.chain, self.canvas.out, self.canvas.last_node), D == 2 && self.flush.is_none());
        if D == 3 {
            self.begin_run(mode);
        } else if is_chained {
            let mode = if mode.is_command() { Mode(mode.0 | self.canvas.mode_flags) } else { mode };
            self.chain.set_mode(mode, self.canvas, self.target).then_some(())?;
            self.canvas.last_node = 0;
        }
        let (start, result) = (self.canvas.out, work(self));
        if is_chained && self.canvas.out == start {
            (self.chain, self.canvas.out, self.canvas.last_node) = before;
        } else if is_chained && self.canvas.last_node == 0 {
            // All of a plain run's nodes are as long as its first.
            let first = self.target.words.get(self.target.word_of(Link::of_header(start)));
            self.canvas.last_node =
                self.canvas.out - 4 * (first.map_or(0, |header| header >> 24) + 1);
        }
        Some(result)
    }

    /// Lends a kernel the table, the buffer and the GTE.
    #[inline(always)]
    pub(super) fn machine(&mut self, gte: Option<&Gte<'_>>) -> Machine {
        let (m, packets) = (Machine::new(), self.target.link_to(0));
        m.lend_mut(Memory::Entries, self.target.entries);
        m.lend_mut(Memory::Rungs, self.rungs);
        m.lend_packets(self.target.words, packets);
        gte.inspect(|gte| m.lend_gte(gte));
        m
    }

    /// Returns the particle after the last that it came to.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        (kernel, gte): (LookKernel, Option<&Gte<'_>>),
        tables: &Tables,
        style: &Style,
        first: At,
    ) -> Option<At> {
        let m = self.machine(gte);
        m.lend(Memory::Slots, self.slots);
        m.lend(Memory::Spare, self.spare);
        // SAFETY: all that the canvas points to is on loan, and `first` is in the slots. What the kernel returns
        // is one of their links.
        unsafe { At::from_bits(kernel.run(&m, self.canvas, tables, style, At::bits(Some(first)))) }
    }

    /// Runs a pass's kernel to the end of its stream.
    #[inline(never)]
    pub(super) fn drive(&mut self, pass: &Pass<'_, D>) {
        let Reader { stream, program, .. } = pass.reader;
        let Some(first) = pass.particles.head().filter(|_| !self.has_tints(pass)) else {
            return self.drive_on(pass, None);
        };
        let next = self.run((pass.kernel, pass.gte), &program.tables, &stream.dress.style, first);
        if self.canvas.stop != 0 {
            self.drive_on(pass, Some(next));
        }
    }

    #[inline(always)]
    fn has_tints(&self, pass: &Pass<'_, D>) -> bool {
        (pass.reader.stream.dress.is_lit && self.view.light.is_some())
            || pass.own_looks.is_some()
            || pass.only.is_some()
    }

    /// [`drive`](Self::drive), for a kernel that needs several runs. It may have `stopped` already, before the particle given.
    #[inline(never)]
    pub(super) fn drive_on(&mut self, pass: &Pass<'_, D>, mut stopped: Option<Option<At>>) {
        let Reader { stream, program, .. } = pass.reader;
        let (Some(mut first), slots) = (pass.only.or(pass.particles.head()), self.slots) else {
            return;
        };
        let has_tints = self.has_tints(pass);
        let (mut left, mut kernel) = (pass.only.map_or(pass.particles.len(), |_| 1), pass.kernel);
        loop {
            let next = match stopped.take() {
                Some(next) => next,
                None if has_tints => {
                    let (next, after) = self.run_batch(pass, first, left);
                    if let Some(after) = after
                        .filter(|_| self.canvas.stop == Stop::NoTint as u32 && pass.only.is_none())
                    {
                        (first, left, self.canvas.stop) = (after, left - BATCH, 0);
                        continue;
                    }
                    next
                }
                None => self.run((kernel, pass.gte), &program.tables, &stream.dress.style, first),
            };
            let stop = core::mem::take(&mut self.canvas.stop);
            if stop == 0 || (stop == Stop::NoTint as u32 && pass.only.is_some()) {
                return;
            }
            while let Some(at) = first.of(slots).next().filter(|&at| Some(at) != next) {
                (first, left) = (at, left - 1);
            }
            if stop == Stop::Aside as u32 {
                // What Rust draws may take any room.
                (self.has_drawn, kernel) = (false, pass.painters.any);
                pass.painters.aside.inspect(|draw| draw(self, pass, first.of(slots)));
                if self.is_full {
                    return self.dropped = left;
                }
                self.canvas.culled += u32::from(!self.has_drawn);
                let Some(next) = next.filter(|_| pass.only.is_none()) else { return };
                (first, left) = (next, left - 1);
            } else if stop == Stop::NoRoom as u32 && !self.make_room() {
                return self.dropped = left;
            }
        }
    }

    /// Gives each of the `left` particles from `first` on a tint of its own, for as many as the canvas holds. Running
    /// out of those is also what stops a kernel after one particle. Returns what the kernel does, and if it is known the particle after the batch.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn run_batch(
        &mut self,
        pass: &Pass<'_, D>,
        first: At,
        left: usize,
    ) -> (Option<At>, Option<At>) {
        let (reader, slots, start) = (&pass.reader, self.slots, TINTS - left.min(BATCH));
        let (mut style, mut own) = (&reader.stream.dress.style, None);
        let (tints, after) =
            tints::shine((self.view, pass), (slots, first), &mut self.canvas.tints[start..]);
        // Copying the style takes as long as drawing three particles.
        if pass.own_looks.is_some() || style.flags & draw_flags::TINTED != 0 {
            let own = own.insert(*style);
            own.flags &= !draw_flags::TINTED;
            pass.own_looks.inspect(|own_looks| own_looks(reader, slots, first, tints, own));
            style = own;
        }
        let flags = self.canvas.flags;
        self.canvas.flags |= draw_flags::OWN_TINTS | (start as u32 - 1) << draw_flags::TINT;
        let next = self.run((pass.kernel, pass.gte), &reader.program.tables, style, first);
        self.canvas.flags = flags;
        (next, after)
    }
}
