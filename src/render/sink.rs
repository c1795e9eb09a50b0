//! Linking packets, with no more changes of draw mode than they need.
//!
//! Rects, lines and flat polygons use whichever page and blending were set last, and a game's packets
//! may lie between any two slots. So each run of ours in a slot starts by setting the mode, and ends
//! by putting the game's back if it asked for that.

use crate::{DrawMode, Target, gpu::Link};

/// The E1 command that a primitive needs to be in force, or one of two other values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode(pub u32);

impl Mode {
    /// It needs none: it is flat and opaque.
    pub const ANY: Self = Self(0);
    /// It sets its own, as a textured polygon does.
    pub const SETS: Self = Self(1);

    /// The command, or zero.
    #[inline(always)]
    pub fn word(self) -> u32 {
        self.0 & (self.0 as i32 >> 31) as u32
    }
}

pub enum Sink<'s, 't> {
    Table(Linker<'s, 't>),
    /// Each primitive goes to a function, in the order that it is made.
    #[cfg(feature = "embedded-graphics")]
    Direct(&'s mut dyn FnMut(&[u32])),
}

pub struct Linker<'s, 't> {
    pub target: &'s mut Target<'t>,
    /// The command that puts the game's mode back, or zero.
    pub restore: u32,
    full: bool,
    /// In 3D, every packet from this word on has `mode`. In 2D, the open chain starts here, and leaves
    /// `mode` in force.
    pub run_start: usize,
    mode: Mode,
    /// In 2D, the open chain's entry and its last header.
    chain: Option<(usize, usize)>,
}

impl<'s, 't> Sink<'s, 't> {
    pub fn table(target: &'s mut Target<'t>, keep: Option<DrawMode>) -> Self {
        let (restore, run_start) = (keep.map_or(0, DrawMode::word), target.used);
        Self::Table(Linker {
            target,
            restore, full: false,
            run_start,
            mode: Mode::ANY,
            chain: None,
        })
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        matches!(self, Self::Table(Linker { full: true, .. }))
    }

    /// The table's linker, while it has room.
    #[inline(always)]
    pub fn linker(&mut self) -> Option<&mut Linker<'s, 't>> {
        match self {
            Self::Table(linker) if !linker.full => Some(linker),
            _ => None,
        }
    }

    /// Adds a primitive of up to 12 words to a depth slot.
    #[inline(always)]
    pub fn add<const D: usize>(&mut self, slot: i32, mode: Mode, words: &[u32]) {
        match self {
            Self::Table(linker) if D == 3 => linker.prepend(slot, mode, words),
            Self::Table(linker) => linker.append(slot, mode, words),
            #[cfg(feature = "embedded-graphics")]
            Self::Direct(draw) => draw(words),
        }
    }

    pub fn finish(&mut self) {
        match self {
            Self::Table(linker) => linker.close_chain(),
            #[cfg(feature = "embedded-graphics")]
            Self::Direct(_) => {}
        }
    }
}

impl Linker<'_, '_> {
    /// Writes a node that points to the word after it, if `spare` words more would still fit. A
    /// `before` or `after` of zero is left out. Returns where it starts.
    #[inline(always)]
    fn write(&mut self, before: u32, words: &[u32], after: u32, spare: usize) -> Option<usize> {
        let (start, lead) = (self.target.used, usize::from(before != 0));
        let length = lead + words.len() + usize::from(after != 0);
        self.full |= self.target.room() <= length + spare;
        let header = self.target.link_to(start + 1 + length).header(length);
        let node = self.target.words.get_mut(start..=start + length).filter(|_| !self.full)?;
        // The two ends first, so that they are overwritten if they are left out.
        (node[length], node[lead], node[0]) = (after, before, header);
        // The compiler would make a plain copy a call to `memcpy`, which costs more than these few words.
        if let Some(payload) = node.get_mut(1 + lead..1 + lead + words.len()) {
            payload.iter_mut().zip(words).for_each(|(place, &word)| *place = crate::math::opaque(word as i32, 0).0 as u32);
        }
        self.target.used = start + 1 + length;
        Some(start)
    }

    /// In 3D, starts a new run if `mode` is not that of the last packet.
    #[inline(always)]
    pub fn begin_run(&mut self, mode: Mode) {
        if mode != self.mode {
            (self.mode, self.run_start) = (mode, self.target.used);
        }
    }

    /// Puts a node first in its slot. If the node that was first is of the same run, it no longer
    /// needs its mode word, and gets a new header in that word's place.
    #[inline(always)]
    fn prepend(&mut self, slot: i32, mode: Mode, words: &[u32]) {
        self.begin_run(mode);
        let entry = self.target.entry(slot);
        let head = self
            .target
            .entries
            .get(entry)
            .map_or(usize::MAX, |&head| self.target.word_of(Link::of_header(head)));
        let joins = (self.run_start..self.target.used).contains(&head);
        let before = mode.word();
        let after = if joins || mode == Mode::ANY { 0 } else { self.restore };
        let Some(start) = self.write(before, words, after, 0) else { return };
        self.target.splice(entry, start, start);
        if joins
            && before != 0
            && let Some([header, shorter, ..]) = self.target.words.get_mut(head..)
        {
            *shorter = *header - (1 << 24);
            if let Some(ours) = self.target.words.get_mut(start) {
                *ours += 4;
            }
        }
    }

    /// In 2D, makes the open chain that of `slot`, with `mode` in force at its end.
    #[inline(always)]
    pub fn open_chain(&mut self, slot: i32, mode: Mode) {
        let entry = self.target.entry(slot);
        if self.chain.is_some_and(|(open, _)| open != entry) {
            self.close_chain();
        }
        if mode.word() != 0 && mode != self.mode {
            self.set_mode(entry, mode);
        }
    }

    #[inline(never)]
    fn set_mode(&mut self, entry: usize, mode: Mode) {
        if let Some(start) = self.write(mode.word(), &[], 0, self.reserve()) {
            self.add_to_chain(entry, mode, start, start);
        }
    }

    /// In 2D, adds a node to the end of the open chain, so that it draws over those before it.
    #[inline(always)]
    fn append(&mut self, slot: i32, mode: Mode, words: &[u32]) {
        self.open_chain(slot, mode);
        if let Some(start) = self.write(0, words, 0, self.reserve()) {
            self.add_to_chain(self.target.entry(slot), mode, start, start);
        }
    }

    #[inline(always)]
    fn add_to_chain(&mut self, entry: usize, mode: Mode, first: usize, last: usize) {
        if self.chain.replace((entry, last)).is_none() {
            self.run_start = first;
        }
        if mode != Mode::ANY {
            self.mode = mode;
        }
    }

    /// The words that must be left for closing a 2D chain.
    #[inline(always)]
    fn reserve(&self) -> usize {
        if self.restore == 0 { 0 } else { 2 }
    }

    /// Takes note of nodes of `stride` words each that were written after the last, up to word `end`.
    #[cfg(target_os = "psx")]
    #[inline(always)]
    pub fn extend(&mut self, slot: i32, mode: Mode, stride: usize, end: usize) {
        if end != self.target.used {
            self.add_to_chain(self.target.entry(slot), mode, self.target.used, end - stride);
            self.target.used = end;
        }
    }

    #[inline(never)]
    fn close_chain(&mut self) {
        let Some((entry, mut last)) = self.chain.take() else { return };
        if self.restore != 0 && ![Mode::ANY, Mode(self.restore)].contains(&self.mode) {
            let was_full = core::mem::take(&mut self.full);
            last = self.write(self.restore, &[], 0, 0).unwrap_or(last);
            self.full = was_full;
        }
        self.target.splice(entry, self.run_start, last);
        self.mode = Mode::ANY;
    }
}
