//! The twins of the loops in `mips`, which every other machine runs.

use super::{Pose, Spot, Spray, Stamp, Stamped, Tracks};
use crate::{
    gpu::{Link, command::xy},
    gte::Gte,
    math::Raw,
};

fn spots<'s>(
    gte: &'s Gte,
    spray: &'s Spray,
    pose: &'s Pose,
    tracks: Tracks<'s>,
) -> impl Iterator<Item = Spot> + 's {
    gte.set_size_factor(pose.detail as i16);
    tracks.from.iter().step_by(tracks.stride).take(tracks.count).map(|track| {
        let [place, velocity] = track.split();
        let mixed = place
            .zip(velocity, |place, velocity| (place * spray.weight + velocity * pose.flight) >> 12);
        let masked = (mixed + Raw(pose.offset))
            .zip(Raw(spray.masks.map(|mask| mask as i32)), |part, mask| part & mask);
        let [x, y, z] = masked.0.map(|part| part as i16);
        let point = gte.project([x, y, z]);
        Spot {
            xy: xy((point.x, point.y)),
            depth: point.z.into(),
            size: point.size as u32,
            input: [xy((x, y)), (z as u16).into()],
        }
    })
}

/// Room for one fewer than `N` spots.
pub(super) struct Spots<const N: usize>([Spot; N]);

impl<const N: usize> Spots<N> {
    pub fn new() -> Self {
        Self([Spot::default(); N])
    }

    pub fn project(
        &mut self,
        gte: &Gte,
        spray: &Spray,
        pose: &Pose,
        tracks: Tracks<'_>,
    ) -> &[Spot] {
        self.0
            .iter_mut()
            .zip(spots(gte, spray, pose, tracks))
            .for_each(|(place, spot)| *place = spot);
        &self.0[..tracks.count]
    }
}

/// Writes nodes into `words`, which `link` is to. It tests depths whether or not it was told that they
/// are safe, so that a wrong promise shows as a difference from the console.
pub(super) fn stamp(
    gte: &Gte,
    spray: &Spray,
    pose: &Pose,
    (stamp, _): (Stamp, bool),
    tracks: Tracks<'_>,
    words: &mut [u32],
    link: Link,
) -> Stamped {
    let mut stamped = Stamped { words: 1, last_node: 0, culled: 0 };
    for spot in spots(gte, spray, pose, tracks) {
        let side = spray.side(&spot);
        let (corner, across) = if stamp == Stamp::Scaled {
            (spot.less(side / 2), side * 0x1_0001)
        } else {
            (spot.xy, 0)
        };
        if !spray.is_in_depth(&spot) || !spray.shows(corner, across) {
            stamped.culled += 1;
            continue;
        }
        let primitive = [
            pose.command,
            corner,
            if stamp == Stamp::Scaled { across } else { pose.detail },
            spray.size,
        ];
        words[stamped.words..][..stamp.words()].copy_from_slice(&primitive[..stamp.words()]);
        stamped.words += stamp.words();
        if stamped.words == stamped.last_node + 1 + stamp.node_words() {
            words[stamped.last_node] = link.offset(4 * stamped.words).header(stamp.node_words());
            (stamped.last_node, stamped.words) = (stamped.words, stamped.words + 1);
        }
    }
    stamped
}
