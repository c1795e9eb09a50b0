//! Somewhere to draw: any ordering table, and any packet buffer.

use super::{Link, OtFrame, PrimitiveArena};

/// Which end of an ordering table is drawn first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Order {
    /// The last entry, as after `ClearOTagR`. Depth slot `z` is entry `z`.
    Reverse,
    /// The first entry, as after `ClearOTag`. Depth slot `z` is `z` entries from the end.
    Forward,
}

/// A game's own ordering table and packet buffer. Drawing fills the buffer from its start.
///
/// The table must be cleared already. Unlike an [`OtFrame`], this does not keep either alive for
/// DMA: that is the game's business, as it is for its own packets.
///
/// ```
/// use psx_particles::{Order, ParticlePool, Target};
///
/// let (mut table, mut buffer) = ([0xFF_FFFF], [0; 64]);
/// let mut pool = ParticlePool::<1>::new();
/// pool.spawn((1, 2), (0, 0), (255, 255, 255), 9);
///
/// let mut target = Target::new(&mut table, Order::Reverse, &mut buffer);
/// assert_eq!(pool.render_into(&mut target, 0, (0, 0)), 1);
/// assert_eq!(target.used(), 4);
/// assert_eq!(buffer[..4], [0x03FF_FFFF, 0x60FF_FFFF, 0x0002_0001, 0x0003_0003]);
/// ```
#[derive(Debug)]
pub struct Target<'t> {
    pub(crate) entries: &'t mut [u32],
    pub(crate) order: Order,
    pub(crate) words: &'t mut [u32],
    pub(crate) used: usize,
    /// The link to `words[0]`.
    link: Link,
}

impl<'t> Target<'t> {
    /// Where a buffer seems to start on machines other than the console, whose addresses do not fit
    /// in a link. A test can follow a chain by subtracting it.
    pub const HOST_ADDRESS: u32 = 0x40_0000;

    /// Draws into `buffer`, and links into `table`. On the console a buffer in the scratchpad, which
    /// DMA cannot read, counts as full.
    pub fn new(table: &'t mut [u32], order: Order, buffer: &'t mut [u32]) -> Self {
        #[cfg(target_os = "psx")]
        let link = super::link::AddressSpace.map(buffer);
        #[cfg(not(target_os = "psx"))]
        let link = Some(Link::of_header(Self::HOST_ADDRESS));
        // No console has more, and a host's links would run out.
        let most = buffer.len().min(1 << 21);
        Self::linked(table, order, &mut buffer[..most], link)
    }

    fn linked(
        entries: &'t mut [u32],
        order: Order,
        words: &'t mut [u32],
        link: Option<Link>,
    ) -> Self {
        let words = if link.is_some() && !entries.is_empty() { words } else { &mut [] };
        Self { entries, order, words, used: 0, link: link.unwrap_or(Link::END) }
    }

    /// How many words of the buffer have been written.
    pub fn used(&self) -> usize {
        self.used
    }

    #[inline(always)]
    pub(crate) fn room(&self) -> usize {
        self.words.len() - self.used
    }

    #[inline(always)]
    pub(crate) fn link_to(&self, word: usize) -> Link {
        self.link.offset(4 * word)
    }

    /// The word of the buffer that `link` is to, or a number past its end.
    #[inline(always)]
    pub(crate) fn word_of(&self, link: Link) -> usize {
        link.header(0).wrapping_sub(self.link.header(0)) as usize / 4
    }

    /// The index of the entry for depth slot `z`, or for the nearest slot there is.
    #[inline(always)]
    pub(crate) fn entry(&self, z: i32) -> usize {
        entry_of((self.order, self.entries.len()), z)
    }

    /// The word of the node that follows the one at word `after`, or that is first in an entry. If that is not in the buffer, it is a
    /// number past its end.
    #[inline(always)]
    pub(crate) fn next(&self, entry: usize, after: Option<usize>) -> usize {
        let header = after.map_or(self.entries.get(entry), |word| self.words.get(word));
        header.map_or(usize::MAX, |&header| self.word_of(Link::of_header(header)))
    }

    /// Puts the nodes from word `first` to word `last`, which are chained already, `after` the node at that word.
    #[inline(always)]
    pub(crate) fn splice_after(&mut self, after: usize, first: usize, last: usize) {
        let link = self.link_to(first);
        if let Ok([before, header]) = self.words.get_disjoint_mut([after, last]) {
            *header = Link::of_header(*before).header((*header >> 24) as usize);
            *before = link.header((*before >> 24) as usize);
        }
    }

    /// Puts the nodes from word `first` to word `last`, which are chained already, first in an entry.
    #[inline(always)]
    pub(crate) fn splice(&mut self, entry: usize, first: usize, last: usize) {
        let link = self.link_to(first);
        if let (Some(entry), Some(header)) = (self.entries.get_mut(entry), self.words.get_mut(last))
        {
            *header = Link::of_header(*entry).header((*header >> 24) as usize);
            *entry = link.header(0);
        }
    }
}

/// [`Target::entry`], in a table of this order and length.
#[inline(always)]
pub fn entry_of((order, length): (Order, usize), z: i32) -> usize {
    let last = length.saturating_sub(1);
    let z = (z.max(0) as usize).min(last);
    if order == Order::Reverse { z } else { last - z }
}

/// Words that the walker will read through their address, which must be exposed for their last borrow.
struct Exposed<'w>(&'w mut [u32]);

impl Drop for Exposed<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.as_mut_ptr().expose_provenance();
    }
}

impl<'f, const N: usize> OtFrame<'f, N> {
    /// Lends this frame and the free part of `arena` to `draw`, and takes what it wrote.
    #[inline]
    pub(crate) fn as_target<R>(
        &mut self,
        arena: &mut PrimitiveArena<'f, u32>,
        draw: impl FnOnce(&mut Target<'_>) -> R,
    ) -> R {
        // All of it is claimed until the draw returns, since the table may lead into it even if that panics.
        let mut claimed = Exposed(arena.take(arena.remaining()).unwrap_or_default());
        let link = self.slots.link_to(claimed.0);
        let mut target = Target::linked(self.slots.entries, Order::Reverse, claimed.0, link);
        let result = draw(&mut target);
        let used = target.used;
        let words = core::mem::take(&mut claimed.0);
        let (written, rest) = words.split_at_mut(used.min(words.len()));
        (claimed.0, *arena) = (written, PrimitiveArena::new(rest));
        result
    }
}
