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
    /// In 3D, the link to the run's last marker, or zero. Each holds the one before, and the address of
    /// its entry.
    pub marker: u32,
    /// In 2D, the open chain's entry and its last header.
    chain: Option<(usize, usize)>,
}

impl<'s, 't> Sink<'s, 't> {
    pub fn table(target: &'s mut Target<'t>, keep: Option<DrawMode>) -> Self {
        let (restore, run_start) = (keep.map_or(0, DrawMode::word), target.used);
        Self::Table(Linker {
            target,
            restore,
            full: false,
            run_start,
            mode: Mode::ANY,
            marker: 0,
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

    /// Adds a primitive of up to 13 words to a depth slot.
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
            Self::Table(linker) if linker.marker != 0 => linker.close_run(),
            Self::Table(linker) => linker.close_chain(),
            #[cfg(feature = "embedded-graphics")]
            Self::Direct(_) => {}
        }
    }
}

impl Linker<'_, '_> {
    /// Writes a node that points to the word after it, if `spare` words more would still fit. It ends
    /// with `after`, unless that is zero. Returns where it starts.
    #[inline(always)]
    fn write(&mut self, words: &[u32], after: u32, spare: usize) -> Option<usize> {
        let (start, length) = (self.target.used, words.len() + usize::from(after != 0));
        self.full |= self.target.room() <= length + spare;
        let header = self.target.link_to(start + 1 + length).header(length);
        let node = self.target.words.get_mut(start..=start + length).filter(|_| !self.full)?;
        (node[length], node[0]) = (after, header);
        // The compiler would make a plain copy a call to `memcpy`, which costs more than these few words.
        if let Some(payload) = node.get_mut(1..1 + words.len()) {
            payload
                .iter_mut()
                .zip(words)
                .for_each(|(place, &word)| *place = crate::math::opaque(word as i32, 0).0 as u32);
        }
        self.target.used = start + 1 + length;
        Some(start)
    }

    /// In 3D, starts a new run if `mode` is not that of the last packet.
    #[inline(always)]
    pub fn begin_run(&mut self, mode: Mode) {
        if mode != self.mode {
            self.close_run();
            (self.mode, self.run_start) = (mode, self.target.used);
        }
    }

    /// Puts a node first in its slot. The run's first in a slot is drawn last, so it puts the game's mode
    /// back. It also leaves a marker, which becomes the node that sets ours when the run is closed.
    #[inline(always)]
    fn prepend(&mut self, slot: i32, mode: Mode, words: &[u32]) {
        self.begin_run(mode);
        let entry = self.target.entry(slot);
        let head = self
            .target
            .entries
            .get(entry)
            .map_or(usize::MAX, |&head| self.target.word_of(Link::of_header(head)));
        let is_first = mode != Mode::ANY && !(self.run_start..self.target.used).contains(&head);
        let marks = is_first && mode.word() != 0;
        let Some(start) =
            self.write(words, if is_first { self.restore } else { 0 }, 2 * usize::from(marks))
        else {
            return;
        };
        self.target.splice(entry, start, start);
        let (marker, address) =
            (self.target.used, self.entries_address().wrapping_add(4 * entry as u32));
        if marks
            && let Some(words) =
                self.target.words.get_mut(marker..).and_then(<[u32]>::first_chunk_mut)
        {
            *words = [self.marker, address];
            (self.marker, self.target.used) = (self.target.link_to(marker).header(0), marker + 2);
        }
    }

    #[inline(always)]
    fn entries_address(&mut self) -> u32 {
        self.target.entries.as_mut_ptr().expose_provenance() as u32
    }

    #[cfg(target_os = "psx")]
    #[inline(always)]
    fn close_run(&mut self) {
        super::mips::close_run(self, self.mode.word());
    }

    /// Turns each marker of the run into a node that sets its mode, first in its slot.
    #[cfg(not(target_os = "psx"))]
    fn close_run(&mut self) {
        let (mut link, table, mode) =
            (core::mem::take(&mut self.marker), self.entries_address(), self.mode.word());
        let first = self.target.link_to(0).header(0);
        let (words, entries) = (&mut *self.target.words, &mut *self.target.entries);
        while link != 0
            && let Some(marker) = words
                .get_mut(link.wrapping_sub(first) as usize / 4..)
                .and_then(<[u32]>::first_chunk_mut::<2>)
            && let Some(entry) = entries.get_mut(marker[1].wrapping_sub(table) as usize / 4)
        {
            let head = Link::of_header(core::mem::replace(entry, link));
            [link, _] = core::mem::replace(marker, [head.header(1), mode]);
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
        if let Some(start) = self.write(&[], mode.word(), self.reserve()) {
            self.add_to_chain(entry, mode, start, start);
        }
    }

    /// In 2D, adds a node to the end of the open chain, so that it draws over those before it.
    #[inline(always)]
    fn append(&mut self, slot: i32, mode: Mode, words: &[u32]) {
        self.open_chain(slot, mode);
        if let Some(start) = self.write(words, 0, self.reserve()) {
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
            last = self.write(&[], self.restore, 0).unwrap_or(last);
            self.full = was_full;
        }
        self.target.splice(entry, self.run_start, last);
        self.mode = Mode::ANY;
    }
}
