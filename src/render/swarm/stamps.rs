//! Linking the nodes that the loops stamp.
//!
//! Each run is a chain of its own, which sets its mode and puts back the game's. That costs a few words
//! for up to hundreds of particles, and needs no record of what else is in the slot.

use super::{
    Stamp, Stamped, loops,
    painter::{Painter, Shot},
    thinning::{self, Tracks},
};
use crate::{Target, gpu::Link};

/// A node for each of the two modes, and the header that a loop leaves after a full node.
const OVERHEAD: usize = 5;

#[inline(never)]
pub(super) fn draw(painter: &mut Painter<'_, '_>, stamp: Stamp, shots: &[Shot<'_>]) {
    for shot in shots {
        match shot.group.tracks.get(shot.dead..) {
            Some(from) if painter.share == thinning::ALL => {
                run(painter, stamp, shot, Tracks { from, count: from.len(), stride: 1 });
            }
            _ => thinned(painter, stamp, shot),
        }
    }
}

#[inline(never)]
fn thinned(painter: &mut Painter<'_, '_>, stamp: Stamp, shot: &Shot<'_>) {
    for (_, tracks) in thinning::runs(shot.group, shot.dead, painter.share) {
        run(painter, stamp, shot, tracks);
    }
}

#[inline(never)]
fn run(painter: &mut Painter<'_, '_>, stamp: Stamp, shot: &Shot<'_>, tracks: Tracks<'_>) {
    let Some(target) = painter.canvas.table() else { return };
    // No primitive takes over five words with a header of its own.
    let (start, room, link) = (target.used, target.room(), target.link_to(target.used));
    if room < OVERHEAD + 5 * tracks.count && tracks.count > fitting(stamp, room) {
        return squeeze(painter, stamp, shot, tracks);
    }
    let [mode, restore] = painter.modes;
    let first = if mode == 0 { 0 } else { 2 };
    let Some((head, words)) =
        target.words.get_mut(start..).and_then(|it| it.split_at_mut_checked(first))
    else {
        return;
    };
    if let [header, word] = head {
        (*header, *word) = (link.offset(8).header(1), mode);
    }
    let link = link.offset(4 * first);
    let Stamped { words: used, last_node, culled } = loops::stamp(
        painter.scene.gte,
        &painter.spray,
        &shot.pose,
        (stamp, shot.is_safe != 0),
        tracks,
        words,
        link,
    );
    painter.drawn.culled += culled;
    painter.drawn.drawn += tracks.count - culled;
    if culled == tracks.count {
        return;
    }
    let (mut last, mut end) = match used - last_node {
        1 => (last_node - 1 - stamp.node_words(), last_node),
        _ => (last_node, used),
    };
    if restore != 0 {
        close(words, last, end, link.offset(4 * end));
        (last, end) = (end, end + 2);
        words.get_mut(last + 1).into_iter().for_each(|word| *word = restore);
    }
    let entry = crate::gpu::entry_of((target.order, target.entries.len()), shot.slot);
    if let Some(entry) = target.entries.get_mut(entry) {
        close(words, last, end, Link::of_header(*entry));
        *entry = link.offset((4 * first).wrapping_neg()).header(0);
    }
    target.used = start + first + end;
}

/// Writes the header of the node from word `node` to word `end`.
#[inline(always)]
fn close(words: &mut [u32], node: usize, end: usize, next: Link) {
    words.get_mut(node).into_iter().for_each(|header| *header = next.header(end - node - 1));
}

/// How many would fit in `room` words if all showed.
#[inline(never)]
fn fitting(stamp: Stamp, room: usize) -> usize {
    room.saturating_sub(OVERHEAD + 1) * stamp.node_words()
        / (stamp.words() * (stamp.node_words() + 1))
}

/// Draws as many as there turns out to be room for.
#[cold]
#[inline(never)]
fn squeeze(painter: &mut Painter<'_, '_>, stamp: Stamp, shot: &Shot<'_>, mut tracks: Tracks<'_>) {
    let room = |painter: &mut Painter<'_, '_>| {
        painter.canvas.table().map_or(0, |it: &mut Target<'_>| it.room())
    };
    while let some @ Tracks { count: 1.., .. } = tracks.take(fitting(stamp, room(painter))) {
        run(painter, stamp, shot, some);
    }
    painter.drawn.dropped += tracks.count;
}
