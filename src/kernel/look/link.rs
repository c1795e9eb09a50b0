//! Linking packets, with no more changes of draw mode than they need.
//!
//! Rects, lines and flat polygons use whichever page and blending were set last, and a game's packets may lie
//! between any two slots. So in 3D the first of a run's packets in a slot brings a node that sets the mode,
//! which stays at the front as more go in behind it. In 2D a run is one chain, whose modes `draw` sees to.

use super::{
    super::{
        data::{
            Stop,
            draw_flags::{BLENDED, KEEPS_MODE},
        },
        lang::{Flow, Var, Word},
    },
    pen::Pen,
};

/// One more payload word, in a header.
pub const ONE_WORD: i32 = 1 << 24;

/// What a look's packets need of the draw mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Any,
    IfBlended,
    Always,
    /// They set their own, as textured polygons do.
    Own,
}

impl<const D: usize> Pen<'_, D> {
    /// Leaves unless there is room for so many bytes.
    #[inline(always)]
    pub fn reserve(&self, bytes: Word) -> Flow {
        self.stop_if((self.end - (self.out.get() + bytes)).negative(), Stop::NoRoom)
    }

    /// Leaves if the next node would start after `limit`.
    #[inline(always)]
    pub fn reserve_before(&self, limit: Word) -> Flow {
        self.stop_if((limit - self.out.get()).negative(), Stop::NoRoom)
    }

    /// Writes a payload word of the next node.
    #[inline(always)]
    pub fn put(&self, index: usize, word: Word) {
        self.m.at::<u32>(self.out.get()).offset(4 + 4 * index as i32).store(word);
    }

    /// Writes a node, and links it.
    #[inline(always)]
    pub fn add<const N: usize>(&self, entry: Word, mode: Mode, words: [Word; N]) -> Flow {
        self.add_with(entry, mode, Word::of(4 + 4 * N as i32), || {
            words.into_iter().enumerate().for_each(|(index, word)| self.put(index, word));
        })
    }

    /// Has `write` fill in a node of so many bytes, and links it.
    #[inline(always)]
    pub fn add_with(&self, entry: Word, mode: Mode, bytes: Word, write: impl FnOnce()) -> Flow {
        self.link_with(entry, mode, (bytes, !self.is_plain), write)
    }

    /// [`add`](Self::add), where there is known to be room for it and its modes.
    #[inline(always)]
    pub fn add_roomy<const N: usize>(&self, entry: Word, mode: Mode, words: [Word; N]) -> Flow {
        self.link_with(entry, mode, (Word::of(4 + 4 * N as i32), false), || {
            words.into_iter().enumerate().for_each(|(index, word)| self.put(index, word));
        })
    }

    /// [`add_with`](Self::add_with), which tests for room only if it `may_fill`.
    #[inline(always)]
    pub fn link_with(
        &self,
        entry: Word,
        mode: Mode,
        (bytes, may_fill): (Word, bool),
        write: impl FnOnce(),
    ) -> Flow {
        let (m, length) = (self.m, (bytes - 4) << 22);
        if may_fill {
            self.reserve(bytes)?;
        }
        let word = |address: Word| m.at::<u32>(address);
        let node = self.out.get();
        if D == 2 {
            write();
            word(node).store(
                node + if self.is_plain { m.invariant(bytes + length) } else { bytes + length },
            );
            if !self.is_plain || self.has_records || self.is_uneven {
                self.canvas.set(|it| &it.last_node, node);
            }
            self.out.set(node + bytes);
            return Ok(());
        }

        // An entry is a header with no payload, and so is a bare link.
        let (head, more) = (m.var(word(entry).load()), m.var(bytes));
        write();
        let begin_run = || self.begin_run(entry, &more, &head, (mode != Mode::Own, may_fill));
        let is_first = || match self.is_plain {
            true => (head.get() - self.run_start).below(self.run_span).zero(),
            false => ((head.get() - self.run_start) | (node - head.get())).negative(),
        };
        let in_front = || {
            word(node)
                .store(head.get() + if mode == Mode::Any { m.invariant(length) } else { length });
            word(entry).store(node);
        };
        match mode {
            Mode::Any => in_front(),
            Mode::Own => {
                m.try_when(self.flags.get().has(KEEPS_MODE), || m.try_when(is_first(), begin_run))?;
                in_front();
            }
            Mode::Always if self.is_plain && !self.has_records => {
                // In a game's scene, most are the first in their slot.
                m.try_when(is_first(), || {
                    m.usually(|| {
                        let (keeps, setter) = (self.flags.get() & KEEPS_MODE as i32, node + bytes);
                        word(node).store(head.get() + length);
                        m.when(keeps.non_zero(), || {
                            word(setter).offset(8).store(head.get() + ONE_WORD);
                            word(setter).offset(12).store(self.canvas.get(|it| &it.restore));
                            word(node).store(setter + 8 + length);
                            self.out.update(|out| out + 8);
                        });
                        word(setter).store(node + ONE_WORD);
                        word(setter).offset(4).store(self.mode);
                        word(entry).store(setter);
                        self.out.update(|out| out + (bytes + 8));
                    });
                    m.end_round(self.at.get().differs_from(self.slots))
                })?;
                word(node).store(word(head.get()).load() + (length - ONE_WORD));
                word(head.get()).store(node + ONE_WORD);
                self.out.set(node + bytes);
                return Ok(());
            }
            Mode::Always => {
                m.try_when(is_first(), begin_run)?;
                word(node).store(word(head.get()).load() + (length - ONE_WORD));
                word(head.get()).store(node + ONE_WORD);
            }
            Mode::IfBlended => {
                // With no mode node, the entry stands in for one, and has no payload to count.
                let (place, link) = (m.var(entry), m.var(node));
                m.try_unless((self.flags.get() & BLENDED as i32).zero(), || {
                    m.try_when(is_first(), begin_run)?;
                    place.set(head.get());
                    link.set(node + ONE_WORD);
                    head.set(word(place.get()).load() - ONE_WORD);
                    Ok(())
                })?;
                word(node).store(head.get() + length);
                word(place.get()).store(link.get());
            }
        }
        self.out.set(node + if mode == Mode::Any { bytes } else { more.get() });
        Ok(())
    }

    /// Puts the nodes that a run needs in a slot before its `head`. They follow the `bytes` that are written.
    #[inline(always)]
    fn begin_run(
        &self,
        entry: Word,
        bytes: &Var,
        head: &Var,
        (sets_mode, may_fill): (bool, bool),
    ) -> Flow {
        let (m, keeps) = (self.m, self.flags.get() & KEEPS_MODE as i32);
        let push = |command: Word| {
            let node = self.out.get() + bytes.get();
            m.at::<u32>(node).store(head.get() + ONE_WORD);
            m.at::<u32>(node).offset(4).store(command);
            head.set(node);
            bytes.update(|bytes| bytes + 8);
        };
        if may_fill {
            self.reserve(bytes.get() + keeps + if sets_mode { 8 } else { 0 })?;
        }
        m.when(keeps.non_zero(), || push(self.canvas.get(|it| &it.restore)));
        if sets_mode {
            push(if self.is_plain { self.mode } else { self.canvas.get(|it| &it.mode) });
            m.at::<u32>(entry).store(head.get());
        }
        Ok(())
    }
}
