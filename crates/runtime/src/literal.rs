//! Reading a panic's literal message without keeping other panics' formatters in the program.
//!
//! `fmt::Arguments` is two pointers. For a literal, the first is its text and the second is no
//! address but twice its length plus one. Otherwise the second points at the arguments and the
//! functions that format them. `as_str` tells the two apart by casting that pointer to an integer,
//! and after such a cast the optimiser has to assume that the arguments may be read. So one bounds
//! check anywhere would link the code that formats integers. A pointer that is only compared does not
//! have that effect.

#![allow(unsafe_code)]

use core::{fmt::Arguments, mem::transmute_copy, panic::PanicMessage, ptr, slice};

type Words = [*const u8; 2];

/// The same as `message.as_str()`.
#[inline(always)]
pub fn of(message: PanicMessage<'_>) -> Option<&'static str> {
    if !layout_is_known() {
        return message.as_str();
    }
    // SAFETY: a `PanicMessage` of this size is the reference to its `Arguments` and nothing else,
    // and those were just seen to be two words.
    let [text, tag] = unsafe { *transmute_copy::<_, &Words>(&message) };
    let tag = address_by_comparing(tag);
    // SAFETY: arguments are aligned, so an odd tag is a literal's, and this is its text and length.
    (tag & 1 == 1)
        .then(|| unsafe { str::from_utf8_unchecked(slice::from_raw_parts(text, tag >> 1)) })
}

/// Whether `core` lays a message out as described above, which it does not promise. The optimiser
/// works this out, and with another layout programs are only larger.
#[inline(always)]
fn layout_is_known() -> bool {
    const SAMPLE: Arguments<'_> = format_args!("abc");
    size_of::<PanicMessage<'_>>() == size_of::<&Words>()
        && size_of::<Arguments<'_>>() == size_of::<Words>()
        // SAFETY: the sizes are equal, and any two words are valid raw pointers.
        && unsafe { transmute_copy::<_, Words>(&SAMPLE) }[1].addr() == 2 * 3 + 1
}

/// `pointer.addr()`, by binary search.
#[inline(always)]
fn address_by_comparing(pointer: *const u8) -> usize {
    // Hidden, or the loop would be unrolled 32 times.
    let (mut address, mut bit) = (0, core::hint::black_box(1 << (usize::BITS - 1)));
    while bit != 0 {
        if pointer >= ptr::without_provenance(address | bit) {
            address |= bit;
        }
        bit >>= 1;
    }
    address
}
