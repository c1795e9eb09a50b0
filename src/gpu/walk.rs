//! Reads a frame back by following the links that DMA would.

#![allow(unsafe_code)]

use super::{Link, RectFlat, command, table::Slots};

/// One packet of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Node<'a> {
    slot: usize,
    words: &'a [u32],
}

impl<'a> Node<'a> {
    /// The depth slot that holds it.
    pub const fn slot(&self) -> usize {
        self.slot
    }

    /// Its commands, without the header.
    pub const fn words(&self) -> &'a [u32] {
        self.words
    }

    /// The packet as a flat rectangle, if it is one.
    pub fn rect(&self) -> Option<RectFlat> {
        let payload: [u32; 3] = self.words.try_into().ok()?;
        (payload[0] >> 24 == command::RECT >> 24).then_some(RectFlat { header: 0, payload })
    }
}

/// A frame's packets in draw order, from [`OtFrame::nodes`](super::OtFrame::nodes).
#[derive(Clone, Debug)]
pub struct Nodes<'a> {
    slots: &'a Slots<'a>,
    slot: usize,
    next: Link,
}

impl<'a> Nodes<'a> {
    pub(super) fn new(slots: &'a Slots<'a>) -> Self {
        let slot = slots.entries.len().saturating_sub(1);
        let next = slots.entries.last().map_or(Link::END, |&entry| Link::of_header(entry));
        Self { slots, slot, next }
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let entries = &*self.slots.entries;
        loop {
            let node = self.slots.space.resolve(self.next)?;
            // Only the low bits count: the console sees its RAM at several addresses.
            let index = (node.addr().wrapping_sub(entries.as_ptr().addr()) & ADDRESS_MASK) / 4;
            if let Some(&entry) = entries.get(index) {
                (self.slot, self.next) = (index, Link::of_header(entry));
                continue;
            }
            // SAFETY: a link that is not to the table was made by `Slots` from a whole packet, whose
            // header gives its length. The frame has borrowed it exclusively, and we share the frame.
            let (header, words) = unsafe {
                let header = node.read();
                (header, core::slice::from_raw_parts(node.add(1), (header >> 24) as usize))
            };
            self.next = Link::of_header(header);
            return Some(Node { slot: self.slot, words });
        }
    }
}

const ADDRESS_MASK: usize = if cfg!(target_os = "psx") { 0xFF_FFFF } else { usize::MAX };
