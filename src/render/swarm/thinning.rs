//! Which of a group's particles are drawn.
//!
//! A particle's class is its number in its group, modulo 16. A share keeps classes in the order of their
//! reversed bits, so that those kept are spread over the group's births, a larger share only adds to them,
//! and each set bit of their count is one run at an even stride.

use crate::stateless::{groups::Group, part::Track};

/// The share that keeps every particle.
pub(super) const ALL: u32 = 1 << 16;

/// Every `stride`th of some tracks, from the first.
#[derive(Clone, Copy)]
pub(super) struct Tracks<'t> {
    pub from: &'t [Track],
    pub count: usize,
    pub stride: usize,
}

impl Tracks<'_> {
    /// Splits off up to `count`.
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> Self {
        let taken = Self { count: count.min(self.count), ..*self };
        self.count -= taken.count;
        if self.count != 0 {
            self.from = self.from.get(taken.count * self.stride..).unwrap_or_default();
        }
        taken
    }
}

/// The runs of `group` that `share` keeps, each with the number of its first. None is empty.
#[inline(always)]
pub(super) fn runs<'g>(
    group: &Group<'g>,
    dead: usize,
    share: u32,
) -> impl Iterator<Item = (usize, Tracks<'g>)> {
    // Some groups round the count of classes up, and each starts from a class of its own.
    let (tracks, luck) = (group.tracks, group.random.rotate_left(16) as usize);
    let (mut kept, mut remainder) = ((share as usize * 16 + (luck & 0xFFFF)) >> 16, luck >> 28);
    let mut shift = 0;
    core::iter::from_fn(move || {
        while kept != 0 {
            let (has_run, stride) = (kept & 16 != 0, 1 << shift);
            let first = dead + (remainder.wrapping_sub(dead) & (stride - 1));
            (kept, shift) = ((kept & 15) << 1, shift + 1);
            remainder += if has_run { stride / 2 } else { 0 };
            if has_run && let Some(from @ [_, ..]) = tracks.get(first..) {
                return Some((
                    first,
                    Tracks { from, count: ((from.len() - 1) >> (shift - 1)) + 1, stride },
                ));
            }
        }
        None
    })
}

/// How many particles are in those runs.
#[inline(never)]
pub(super) fn count(group: &Group<'_>, dead: usize, share: u32) -> usize {
    runs(group, dead, share).map(|(_, tracks)| tracks.count).sum()
}
