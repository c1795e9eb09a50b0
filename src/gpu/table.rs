//! The ordering table: one linked list, with a place to insert at each depth.

use super::{Link, MAX_NODE_WORDS, Nodes, Packet, PrimitiveArena, link::AddressSpace};
use core::{marker::PhantomData, slice};

/// `N` depth slots. High slots draw first, so slot 0 is nearest the viewer.
///
/// ```
/// use psx_particles::{OrderingTable, RectFlat};
///
/// let mut near = RectFlat::new(0, 0, 8, 8, 255, 0, 0);
/// let mut far = RectFlat::new(4, 4, 8, 8, 0, 0, 255);
/// let mut table = OrderingTable::<4>::new();
/// let mut frame = table.frame();
/// frame.add(0, &mut near);
/// frame.add(99, &mut far);
/// assert!(frame.nodes().map(|node| node.slot()).eq([3, 0]));
/// ```
#[derive(Debug)]
pub struct OrderingTable<const N: usize> {
    entries: [u32; N],
    space: AddressSpace,
}

impl<const N: usize> OrderingTable<N> {
    /// An empty table. It is all zeros, so a static one adds nothing to the executable.
    pub const fn new() -> Self {
        const { assert!(N <= 1 << 19, "the table is larger than the console's RAM") };
        Self { entries: [0; N], space: AddressSpace::new() }
    }

    /// Empties the table and starts a frame in it.
    pub fn frame(&mut self) -> OtFrame<'_, N> {
        let Self { entries, space } = self;
        OtFrame { slots: Slots::cleared(entries, space) }
    }
}

impl<const N: usize> Default for OrderingTable<N> {
    fn default() -> Self {
        Self::new()
    }
}

/// A frame being built: a table and the packets linked into it, all borrowed for `'f`.
#[derive(Debug)]
pub struct OtFrame<'f, const N: usize> {
    pub(crate) slots: Slots<'f>,
}

impl<'f, const N: usize> OtFrame<'f, N> {
    /// Links `packet` into slot `z`, or into the last slot if `z` is past it. Within a slot, the
    /// packet added last draws first.
    #[inline]
    pub fn add<P: Packet>(&mut self, z: usize, packet: &'f mut P) {
        self.slots.add_run(z, slice::from_mut(packet));
    }

    /// Copies whole commands into `arena` and links them as one node, as [`add`](Self::add) does.
    /// Returns `false`, and changes nothing, if the arena has no room for them and a header.
    ///
    /// ```
    /// use psx_particles::{Color, OrderingTable, PrimitiveArena, gpu::command};
    ///
    /// let (mut table, mut words) = (OrderingTable::<4>::new(), [0; 6]);
    /// let (mut frame, mut arena) = (table.frame(), PrimitiveArena::new(&mut words));
    /// let sky = command::quad([(0, 0), (320, 0), (0, 100), (320, 100)], Color::hex(0x203060));
    /// assert!(frame.add_words(3, &mut arena, sky));
    /// assert!(!frame.add_words(3, &mut arena, sky));
    /// ```
    #[inline]
    pub fn add_words<const W: usize>(
        &mut self,
        z: usize,
        arena: &mut PrimitiveArena<'f, u32>,
        commands: [u32; W],
    ) -> bool {
        const { assert!(W >= 1 && W <= MAX_NODE_WORDS, "a node holds 1 to 14 words") };
        let Some(node) = arena.take(W + 1) else { return false };
        node[1..].copy_from_slice(&commands);
        self.slots.splice(z, node, |node, next| node[0] = next.header(W));
        true
    }

    /// The packets in the order that the GPU will draw them.
    pub fn nodes(&self) -> Nodes<'_> {
        Nodes::new(&self.slots)
    }

    /// How many packets could not be linked, and so will not draw. That happens only in a table of
    /// no slots, for memory in the console's scratchpad, or on a host when a frame's packets are
    /// scattered over more than 255 blocks of 64 KiB.
    pub const fn unlinked(&self) -> usize {
        self.slots.unlinked
    }

    /// The address to give DMA channel 2, or `None` for a table that cannot be sent.
    ///
    /// The caller must keep the frame's borrows alive until the transfer has ended.
    pub fn head(&self) -> Option<*const u32> {
        self.slots.space.resolve(self.slots.head())
    }
}

/// A frame with its size erased, so that tables of all sizes share one copy of the code.
#[derive(Debug)]
pub(crate) struct Slots<'f> {
    pub(super) entries: &'f mut [u32],
    pub(super) space: &'f mut AddressSpace,
    /// The link to `entries[0]`.
    base: Link,
    unlinked: usize,
    packets: PhantomData<&'f mut u32>,
}

impl<'f> Slots<'f> {
    fn cleared(entries: &'f mut [u32], space: &'f mut AddressSpace) -> Self {
        space.clear();
        let (entries, base) = match space.map(entries) {
            Some(base) => (entries, base),
            None => (&mut [][..], Link::END),
        };
        if let Some((last_drawn, rest)) = entries.split_first_mut() {
            *last_drawn = Link::END.header(0);
            // Eight stores a pass: the branch would otherwise cost more than the work.
            let (groups, tail) = rest.as_chunks_mut::<8>();
            let mut below = base;
            let mut chain = |entry: &mut u32| {
                *entry = below.header(0);
                below = below.offset(4);
            };
            groups.iter_mut().for_each(|group| group.iter_mut().for_each(&mut chain));
            tail.iter_mut().for_each(chain);
        }
        Self { entries, space, base, unlinked: 0, packets: PhantomData }
    }

    fn head(&self) -> Link {
        let last = self.entries.len().checked_sub(1);
        last.map_or(Link::END, |last| self.base.offset(4 * last))
    }

    /// The link to the start of `block`, if packets there could be drawn.
    #[inline]
    pub fn link_to<T>(&mut self, block: &mut [T]) -> Option<Link> {
        self.space.map(block).filter(|_| !self.entries.is_empty())
    }

    /// Links packets of which each but the last already points to the next.
    #[inline]
    pub fn add_run<P: Packet>(&mut self, z: usize, run: &'f mut [P]) {
        if !run.is_empty() {
            self.splice(z, run, |run, next| {
                if let Some(last) = run.last_mut() {
                    last.set_header(super::packet::sealed::Header(next.header(P::WORDS)));
                }
            });
        }
    }

    /// Puts `block` first in slot `z`, after `close` has pointed its last node at what was first.
    #[inline]
    fn splice<T>(&mut self, z: usize, block: &'f mut [T], close: impl FnOnce(&mut [T], Link)) {
        let z = z.min(self.entries.len().wrapping_sub(1));
        if let Some(entry) = self.entries.get_mut(z) {
            close(block, Link::of_header(*entry));
            if let Some(link) = self.space.map(block) {
                *entry = link.header(0);
                return;
            }
        }
        self.unlinked = self.unlinked.saturating_add(1);
    }
}
