//! Packets: a header word for DMA, then commands for the GPU.

use super::command;
use crate::math::Color;

/// The most payload words in one node. Longer nodes are reported to lose drawing on a console.
pub const MAX_NODE_WORDS: usize = 14;

pub(super) mod sealed {
    /// Implemented only for `repr(C)` structs of whole `u32`s whose first is the header.
    pub trait Sealed {
        fn set_header(&mut self, header: Header);
    }

    /// Other crates can call a sealed method through a bound, but cannot make one of these for it.
    pub struct Header(pub u32);
}

/// Something that [`OtFrame::add`](super::OtFrame::add) can link. For a command with no type of
/// its own, use [`RawPacket`].
pub trait Packet: sealed::Sealed + Sized {
    /// The payload's length in words.
    const WORDS: usize = size_of::<Self>() / 4 - 1;
}

/// An opaque rectangle of one color, in the hardware's four words: header, command and color,
/// position, size.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct RectFlat {
    pub(crate) header: u32,
    pub(crate) payload: [u32; 3],
}

impl RectFlat {
    /// Draws nothing. It is all zeros, so an array of it adds nothing to the executable.
    pub const EMPTY: Self = Self { header: 0, payload: [0; 3] };

    /// A rectangle with its top left corner at (`x`, `y`), in pixels.
    #[inline]
    pub const fn new(x: i16, y: i16, w: u16, h: u16, r: u8, g: u8, b: u8) -> Self {
        Self { header: 0, payload: command::rect((x, y), (w, h), Color::rgb(r, g, b)) }
    }

    /// As many whole rects as `words` holds.
    #[allow(unsafe_code)]
    #[inline]
    pub(crate) fn cast(words: &mut [u32]) -> &mut [Self] {
        // SAFETY: a rect is four `u32`s with their alignment, and any values are valid.
        unsafe { core::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), words.len() / 4) }
    }

    /// The top left corner, in pixels.
    pub const fn position(&self) -> (i16, i16) {
        (self.payload[1] as i16, (self.payload[1] >> 16) as i16)
    }

    /// The width and height, in pixels.
    pub const fn size(&self) -> (u16, u16) {
        (self.payload[2] as u16, (self.payload[2] >> 16) as u16)
    }

    /// Red, green and blue.
    pub const fn color(&self) -> (u8, u8, u8) {
        let Color { r, g, b } = Color::from_word(self.payload[0]);
        (r, g, b)
    }
}

/// Rects are equal when they draw the same, wherever they are linked.
impl PartialEq for RectFlat {
    fn eq(&self, other: &Self) -> bool {
        self.payload == other.payload
    }
}

impl Eq for RectFlat {}

impl Packet for RectFlat {}

impl sealed::Sealed for RectFlat {
    fn set_header(&mut self, header: sealed::Header) {
        self.header = header.0;
    }
}

/// Any whole GPU commands, `W` words in all. [`command`] builds them.
///
/// More than [`MAX_NODE_WORDS`] does not compile:
///
/// ```compile_fail,E0080
/// let _ = psx_particles::gpu::RawPacket::new([0; 15]);
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct RawPacket<const W: usize> {
    header: u32,
    payload: [u32; W],
}

impl<const W: usize> RawPacket<W> {
    /// A packet of these command words.
    pub const fn new(payload: [u32; W]) -> Self {
        const { assert!(W >= 1 && W <= MAX_NODE_WORDS, "a node holds 1 to 14 words") };
        Self { header: 0, payload }
    }
}

impl<const W: usize> Packet for RawPacket<W> {}

impl<const W: usize> sealed::Sealed for RawPacket<W> {
    fn set_header(&mut self, header: sealed::Header) {
        self.header = header.0;
    }
}

const _: () = assert!(size_of::<RectFlat>() == 16 && RectFlat::WORDS == 3);
