//! The 24-bit addresses that chain packets together.
//!
//! On the console a link is the low bits of an address. A host's pointers do not fit, so there a
//! small page table stands in for the console's address space, and the same code builds the same
//! chain.

/// Where a node is, as DMA sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Link(u32);

impl Link {
    /// Ends a chain.
    pub const END: Self = Self(0xFF_FFFF);

    /// The node that a header points to.
    #[inline]
    pub const fn of_header(header: u32) -> Self {
        Self(header & Self::END.0)
    }

    /// The header of a node that holds `words` payload words and is followed by `self`.
    #[inline]
    pub const fn header(self, words: usize) -> u32 {
        (words as u32) << 24 | self.0
    }

    /// The link `bytes` further into the same mapped block.
    #[inline]
    pub const fn offset(self, bytes: usize) -> Self {
        Self(self.0.wrapping_add(bytes as u32))
    }
}

pub(crate) use space::AddressSpace;

#[cfg(target_os = "psx")]
mod space {
    use super::Link;

    /// The console's own address space.
    #[derive(Debug)]
    pub(crate) struct AddressSpace;

    impl AddressSpace {
        pub const fn new() -> Self {
            Self
        }

        pub fn clear(&mut self) {}

        /// The link to the start of `block`, unless DMA cannot reach it.
        #[inline]
        pub fn map<T>(&mut self, block: &mut [T]) -> Option<Link> {
            let address = block.as_mut_ptr().expose_provenance() as u32;
            // This bit is clear in every mirror of RAM, and set in the scratchpad.
            (address & 0x1000_0000 == 0).then_some(Link::of_header(address))
        }

        pub fn resolve(&self, link: Link) -> Option<*const u32> {
            let address = link.0 as usize | 0x8000_0000;
            (link != Link::END).then(|| core::ptr::with_exposed_provenance(address))
        }
    }
}

#[cfg(not(target_os = "psx"))]
mod space {
    use super::Link;

    const PAGE_BYTES: usize = 1 << 16;
    /// One short of 16 MiB, so that no link equals [`Link::END`].
    const PAGES: usize = 255;

    /// Gives each page of host memory that holds packets a place in a 24-bit space.
    #[derive(Debug)]
    pub(crate) struct AddressSpace {
        pages: [usize; PAGES],
        used: usize,
    }

    impl AddressSpace {
        pub const fn new() -> Self {
            Self { pages: [0; PAGES], used: 0 }
        }

        pub fn clear(&mut self) {
            self.used = 0;
        }

        /// The link to the start of `block`, all of which gets consecutive links, unless the
        /// space is full.
        pub fn map<T>(&mut self, block: &mut [T]) -> Option<Link> {
            let address = block.as_mut_ptr().expose_provenance();
            let last = address + size_of_val(block).saturating_sub(1);
            let wanted = address / PAGE_BYTES..last / PAGE_BYTES + 1;
            // The first place where the pages agree as far as the table is filled.
            let start = (0..=self.used).find(|&start| {
                let mut pairs = self.pages[start..self.used].iter().zip(wanted.clone());
                pairs.all(|(&mapped, page)| mapped == page)
            })?;
            let end = start + wanted.len();
            for (entry, page) in self.pages.get_mut(start..end)?.iter_mut().zip(wanted) {
                *entry = page;
            }
            self.used = self.used.max(end);
            Some(Link((start * PAGE_BYTES + address % PAGE_BYTES) as u32))
        }

        pub fn resolve(&self, link: Link) -> Option<*const u32> {
            let link = link.0 as usize;
            let page = self.pages[..self.used].get(link / PAGE_BYTES)?;
            Some(core::ptr::with_exposed_provenance(page * PAGE_BYTES + link % PAGE_BYTES))
        }
    }
}
