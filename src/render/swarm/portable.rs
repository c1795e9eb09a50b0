//! The twins of the loops in `mips`, which every other machine runs.

use super::{Pose, Spot, Spray, Stamp, Stamped, Tracks};
use crate::{
    gpu::{Link, command},
    gte::Gte,
    math::Raw,
    stateless::part::Track,
};

impl<'t> Tracks<'t> {
    fn iter(self) -> impl Iterator<Item = &'t Track> {
        self.from.iter().step_by(self.stride).take(self.count)
    }
}

/// What MVMVA makes of a track.
fn mix(track: &Track, weight: i32, flight: i32) -> Raw<3> {
    let [place, velocity] = track.split();
    place.zip(velocity, |place, velocity| (place * weight + velocity * flight) >> 12)
}

fn project(gte: &Gte, input @ [xy, z]: [u32; 2]) -> Spot {
    let point = gte.project([xy as i16, (xy >> 16) as i16, z as i16]);
    Spot {
        xy: command::xy((point.x, point.y)),
        depth: point.z.into(),
        size: point.size as u32,
        input,
    }
}

fn head(gte: &Gte, spray: &Spray, pose: &Pose, track: &Track) -> Spot {
    let mixed = mix(track, spray.weight, pose.flight) + Raw(pose.offset);
    let [x, y, z] = [0, 1, 2].map(|axis| mixed.get(axis) as u32 & spray.masks[axis]);
    gte.set_size_factor(pose.detail as i16);
    project(gte, [y << 16 | x, z])
}

/// The words of a track's primitive, unless it is culled.
fn primitive(
    gte: &Gte,
    spray: &Spray,
    pose: &Pose,
    stamp: Stamp,
    track: &Track,
) -> Option<[u32; 4]> {
    let head = Some(head(gte, spray, pose, track)).filter(|head| spray.is_in_depth(head))?;
    match stamp {
        Stamp::Dot | Stamp::Fixed | Stamp::Odd => {
            spray.shows(head.xy, 0).then_some([pose.command, head.xy, pose.detail, spray.size])
        }
        Stamp::Scaled => {
            let (corner, size) = (head.less(spray.side(&head) / 2), spray.side(&head) * 0x1_0001);
            spray.shows(corner, size).then_some([pose.command, corner, size, 0])
        }
        Stamp::Streak | Stamp::FadingStreak => {
            let Raw([x, y, z]) = mix(track, 0, spray.tail[2]);
            let input = Raw(head.input.map(|word| word as i32)) + Raw([x.wrapping_add(y << 16), z]);
            let tail = project(gte, (input + Raw(spray.tail).resize()).0.map(|word| word as u32));
            let is_short =
                tail.xy.wrapping_sub(head.xy).wrapping_add(0x100_0100) & 0xFE00_FE00 == 0;
            let shows = spray.beyond(head.xy, 0) & spray.beyond(tail.xy, 0) == 0;
            let third = if stamp == Stamp::Streak { tail.xy } else { 0 };
            (is_short && shows && spray.is_in_depth(&tail)).then_some([
                pose.command,
                head.xy,
                third,
                tail.xy,
            ])
        }
    }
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
        for (spot, track) in self.0.iter_mut().zip(tracks.iter()) {
            *spot = head(gte, spray, pose, track);
        }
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
    for track in tracks.iter() {
        let Some(primitive) = primitive(gte, spray, pose, stamp, track) else {
            stamped.culled += 1;
            continue;
        };
        words[stamped.words..][..stamp.words()].copy_from_slice(&primitive[..stamp.words()]);
        stamped.words += stamp.words();
        if stamped.words == stamped.last_node + 1 + stamp.node_words() {
            words[stamped.last_node] = link.offset(4 * stamped.words).header(stamp.node_words());
            (stamped.last_node, stamped.words) = (stamped.words, stamped.words + 1);
        }
    }
    stamped
}
