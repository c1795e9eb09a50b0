//! The loops over tracks, scheduled by hand as in `pool/mips.rs`. `portable` has their twins.
//!
//! A track's three words go straight into the light matrix, so that one MVMVA by the vector (flight,
//! weight, flight) mixes all three axes. A loop reads up to three tracks past its last, which `Part` leaves
//! room for.

#![allow(unsafe_code)]

// The assembler has no names for writes to the GTE's control registers, so these use `$8` to `$10`.

/// Puts a track in the light matrix.
macro_rules! load_track {
    () => {
        ".word 0x48C84000, 0x48C95000, 0x48CA5800\n"
    };
}

/// Puts a group's offset in BK.
macro_rules! load_offset {
    () => {
        ".word 0x48C86800, 0x48C97000, 0x48CA7800\n"
    };
}

/// MVMVA: the light matrix times V1, plus BK.
macro_rules! mix {
    () => {
        ".word 0x4A4AA012\n"
    };
}

mod points;
mod streaks;

use super::{Pose, Spot, Spray, Stamp, Stamped, Tracks};
use crate::{gpu::Link, gte::Gte};
use core::mem::MaybeUninit;

/// Room for one fewer than `N` spots.
pub(super) struct Spots<const N: usize>([MaybeUninit<Spot>; N]);

impl<const N: usize> Spots<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([const { MaybeUninit::uninit() }; N])
    }

    #[inline(always)]
    pub fn project(
        &mut self,
        _: &Gte,
        spray: &Spray,
        pose: &Pose,
        mut tracks: Tracks<'_>,
    ) -> &[Spot] {
        let tracks = tracks.take(N - 1);
        if tracks.count == 0 {
            return &[];
        }
        // SAFETY: there is room for one more than there are tracks, and the loop writes a whole spot for each.
        unsafe {
            points::run::<{ points::SPOTS }, 5, false>(
                spray,
                pose,
                tracks,
                self.0.as_mut_ptr().expose_provenance() as u32,
            );
            self.0[..tracks.count].assume_init_ref()
        }
    }
}

/// Writes nodes into `words`, which `link` is to and which has room for the nodes if every track
/// showed, and one word more. `is_safe` promises that nothing wraps or is outside the depths.
#[inline(always)]
pub(super) fn stamp(
    _: &Gte,
    spray: &Spray,
    pose: &Pose,
    (stamp, is_safe): (Stamp, bool),
    tracks: Tracks<'_>,
    words: &mut [u32],
    link: Link,
) -> Stamped {
    type Loop = unsafe fn(&Spray, &Pose, Tracks<'_>, u32) -> [u32; 3];
    const fn pair<const KIND: u32, const WORDS: usize>() -> [Loop; 2] {
        [points::run::<KIND, WORDS, false>, points::run::<KIND, WORDS, true>]
    }
    static LOOPS: [[Loop; 2]; 6] = [
        pair::<0, 2>(),
        pair::<1, 3>(),
        pair::<2, 4>(),
        pair::<3, 3>(),
        [streaks::run::<3>; 2],
        [streaks::run::<4>; 2],
    ];
    words.as_mut_ptr().expose_provenance();
    // In the segment at zero, an address is its own link.
    let start = link.header(0);
    // SAFETY: `stamps::run` gives at least one track, and has made sure of the room.
    let [out, last_node, culled] =
        unsafe { LOOPS[stamp as usize][usize::from(is_safe)](spray, pose, tracks, start) };
    let word = |address: u32| (address - start) as usize / 4;
    Stamped { words: word(out), last_node: word(last_node), culled: culled as usize }
}
