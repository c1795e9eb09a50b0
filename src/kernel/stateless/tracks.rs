//! Going along the tracks of a run.
//!
//! The three words of a track go straight into the GTE's light matrix, so that one MVMVA by the vector (flight,
//! weight, flight) mixes its place and velocity on all three axes, and adds its group's offset. RTPS then
//! projects that. So a particle costs three loads and no multiply on the CPU.

use super::super::{
    data::stateless::{Run, Track},
    lang::{Machine, Ref, Vector, VectorVar, Word},
    look::project::Spot,
};

/// The x and y of a point, as the GTE takes them.
#[inline(always)]
pub fn pack<const D: usize>(point: Vector<D>) -> Word {
    point.y << 16 | point.x & 0xFFFF
}

/// Has the GTE mix tracks as they are in `run`, and returns the addresses of its first and of its end.
#[inline(always)]
pub fn begin<const D: usize>(m: &Machine, tracks: Word, run: Ref<'_, Run>) -> [Word; 2] {
    let offset = run.vector::<D, 3>(|it| &it.head.offset);
    (0..D).for_each(|axis| m.set_mix_offset(axis, offset.get(axis)));
    m.set_mix_weights(0, run.get(|it| &it.head.weights));
    let address = |track: Word| tracks + ((track + (track << 1)) << 2);
    [address(run.get(|it| &it.first)), address(run.get(|it| &it.end))]
}

#[inline(always)]
pub fn load<const D: usize>(m: &Machine, address: Word) -> Vector<D> {
    m.at::<Track>(address).vector(|it| &it.0)
}

#[inline(always)]
pub fn put<const D: usize>(m: &Machine, track: Vector<D>) {
    (0..D).for_each(|axis| m.set_mix_row(axis, track.get(axis)));
}

#[inline(always)]
pub fn mixed<const D: usize>(m: &Machine) -> Vector<D> {
    Vector::from_fn(|axis| m.mixed(axis))
}

/// In 2D the GTE's matrix has no use for z.
#[inline(always)]
pub fn set_point<const D: usize>(m: &Machine, point: [Word; 2]) {
    (0..D - 1).for_each(|word| m.set_point(word, point[word]));
}

/// What the GTE last projected.
#[inline(always)]
pub fn spot(m: &Machine) -> Spot {
    let it = m.projected();
    Spot { xy: it.xy, biased: it.xy ^ 0x8000, depth: it.depth, size: it.size, spread: Word::of(0) }
}

/// Projects each track in a range of addresses, and gives `write` what came of it. `input` makes a mixed position
/// ready to project.
///
/// Three particles are under way at once, so that the CPU seldom waits for the GTE: one is being loaded, one
/// mixed and projected, and one written. So it reads up to a stride past the end of the range. If it `is_peeled`
/// the last is written after the loop, which takes more code and spares each run a projection.
#[inline(always)]
pub fn project_each<const D: usize>(
    m: &Machine,
    [first, end]: [Word; 2],
    (stride, is_peeled): (Word, bool),
    input: impl Fn(Vector<D>) -> [Word; 2],
    write: impl Fn(Spot),
) {
    let (at, end) = (m.var(first + stride), if is_peeled { end } else { end + stride });
    put::<D>(m, load(m, first));
    m.mix(0);
    set_point::<D>(m, input(mixed(m)));
    m.start_projecting();
    let track = VectorVar::<D>::new(m, load(m, at.get()));
    let round = || {
        let spot = spot(m);
        put(m, track.get());
        m.mix(0);
        set_point::<D>(m, input(mixed(m)));
        m.start_projecting();
        at.update(|at| at + stride);
        track.set(load(m, at.get()));
        write(spot);
        Ok(at.get().differs_from(end))
    };
    if is_peeled {
        m.repeat(|| {
            m.leave_if(at.get().equals(end))?;
            m.repeat(round);
            Ok(Word::of(0).non_zero())
        });
        write(spot(m));
    } else {
        m.repeat(round);
    }
}

/// A point that is ready to project, and a `way` on from it.
#[inline(always)]
pub fn moved<const D: usize>([xy, z]: [Word; 2], way: Vector<D>) -> [Word; 2] {
    [((xy ^ 0x8000) + (way.y << 16) + way.x) ^ 0x8000, z + way.z]
}
