//! Calling the kernels that wind tracks back, list groups and pose them.

#![allow(unsafe_code)]

use super::motion::Motion;
use crate::{
    kernel::{
        LIST_GROUPS, START_FLOW, WIND_BACK,
        data::{
            Slot,
            stateless::{Axis, Flow, Groups, Run, Scale, Winding},
        },
    },
    machine::{Machine, Memory},
};
use core::mem::offset_of;
use heapless::VecView;

/// Where each pose is in a run.
pub const HEADS: usize = offset_of!(Run, head);
pub const TAILS: usize = offset_of!(Run, tail);

/// Winds back the tracks that are in `slots`.
#[inline(always)]
pub fn wind_back<const D: usize>(winding: &mut Winding, slots: &mut [Slot<D>]) {
    if !slots.is_empty() {
        let m = &Machine::new();
        let first = m.lend_mut(Memory::Slots, slots);
        winding.end = first + size_of_val(slots) as u32;
        // SAFETY: there is a slot at `first`, and a whole number of them from there to the end.
        unsafe { WIND_BACK[D - 2].run(m, winding, &(), &(), first) };
    }
}

/// Sets `groups` to those of `flow`, from the one that was newest at a time that is not negative.
#[inline(always)]
pub fn start_flow(m: &Machine, groups: &mut Groups, flow: &Flow, newest: i32) {
    // SAFETY: it is given no address. It is the same in 2D and 3D.
    unsafe { START_FLOW[1].run(m, groups, flow, &(), newest as u32) };
}

/// Adds more of `groups` to `runs`, in the room that there is over two to the power `shift`. If that is none, they
/// are given up.
#[inline(always)]
pub fn list(m: &Machine, groups: &mut Groups, runs: &mut VecView<Run>, shift: u32) {
    let before = runs.len();
    let spare = if before < runs.capacity() { runs.spare_capacity_mut() } else { &mut [] };
    let most = spare.len() >> shift;
    let (1.., Some(room @ [_, ..])) = (groups.left, spare.get_mut(..most)) else {
        return (groups.left, groups.listed) = (0, 0);
    };
    groups.room = most as u32;
    let first = m.lend_mut(Memory::Slots, room);
    // SAFETY: there is a group, and room for a run. The kernel stays within that room, and writes every word of
    // as many runs as it returns. It is the same in 2D and 3D.
    unsafe {
        let count = LIST_GROUPS[1].run(m, groups, &(), &(), first);
        runs.set_len(before + count as usize);
    }
}

/// Fills in the `poses` of `runs`, which are [`HEADS`] or [`TAILS`], and returns all their troubles. The
/// GTE must be on loan.
#[inline(always)]
pub fn pose(
    m: &Machine,
    (scale, motion, axes): (&mut Scale, &Motion, &[Axis; 3]),
    runs: &mut [Run],
    poses: usize,
) -> u32 {
    if runs.is_empty() {
        return 0;
    }
    let first = m.lend_mut(Memory::Slots, runs) + poses as u32;
    scale.end = first + size_of_val(runs) as u32;
    // SAFETY: there is a pose at `first`, and a whole number of runs from there to the end.
    unsafe { motion.pose.run(m, scale, &motion.flight, axes, first) }
}
