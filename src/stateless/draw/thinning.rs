//! Which of a group's particles are drawn.
//!
//! A particle's class is the number of its track, modulo 16. A share keeps classes in the order of their
//! reversed bits, so that those kept are spread over the group's births, a larger share only adds to them,
//! and each set bit of their count is one stretch at an even stride.

use crate::kernel::data::stateless::Run;

/// Some tracks, one in every two to the power `shift`.
pub struct Stretch {
    pub first: u32,
    pub count: u32,
    pub shift: u32,
}

/// The stretches that a share keeps of a run. None is empty.
#[inline(always)]
pub fn kept(run: &Run, share: u32) -> impl Iterator<Item = Stretch> + use<> {
    // Some groups round the count of classes up, and each starts from a class of its own.
    let (luck, start, end) = (run.head.random.rotate_left(16), run.first, run.end);
    let (classes, mut class) = ((share * 16 + (luck & 0xFFFF)) >> 16, luck >> 28);
    (0..5).filter(move |shift| classes << shift & 16 != 0).filter_map(move |shift| {
        let mask = (1 << shift) - 1;
        let first = start + (class.wrapping_sub(start) & mask);
        class += mask.div_ceil(2);
        (first < end).then(|| Stretch { first, count: (end - first + mask) >> shift, shift })
    })
}
