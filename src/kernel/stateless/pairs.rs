//! Dots, two runs at a time.
//!
//! Nearly half of a dot's time is its three loads. A large effect uses each track many times over, so it gives
//! the same tracks to two groups running, and here each is loaded once for both.

use super::{
    super::{
        data::{
            Style,
            stateless::{Run, Samples, Stamping, Track},
        },
        lang::{Machine, Ref, Vector, VectorVar, Word},
        look::{pen::Pen, shade::color},
    },
    chain::{self, Chain},
    stamp::DOT_NODE,
    stamper::SIGNS,
    tracks::{self, pack},
};

const STRIDE: i32 = size_of::<Track>() as i32;

/// Draws the run at `first` and the next, and returns how many dots were culled. None of them may wrap or be too
/// near or too far, and each run must be a whole number of nodes.
pub fn dots<const D: usize>(
    m: &Machine,
    job: Ref<'_, Stamping>,
    samples: Ref<'_, Samples>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, job.part(|it| &it.canvas), samples.part(|it| &it.tables), style);
    let runs = [0, size_of::<Run>() as i32].map(|bytes| m.at::<Run>(first).offset(bytes));
    let [newer, older] = runs.map(|run| run.vector::<D, 3>(|it| &it.head.offset));
    let (apart, range) = (older - newer, tracks::begin::<D>(m, samples.address(), runs[0]));
    m.set_mix_weights(1, runs[1].get(|it| &it.head.weights));
    let commands = runs.map(|run| {
        let entry = pen.effect.part(|it| &it.looks.entries[0]).plus(run.get(|it| &it.look)).load();
        style.get(|it| &it.command) | color(entry)
    });
    let ([least, most], signs, culled) =
        (pen.corners.map(|it| it ^ 0x8000), Word::of(SIGNS as i32).held(), m.var(0));

    // The two chains take nodes from the buffer as they need them. Until a node is full, its header says where
    // the one before it ends.
    let allot = |previous: Word| {
        let node = pen.canvas.get(|it| &it.out);
        pen.canvas.set(|it| &it.out, node + (4 + DOT_NODE));
        m.at::<u32>(node).store(previous);
        node
    };
    let start = allot(Word::of(0));
    let chains = [start, allot(Word::of(0))].map(|node| Chain::<DOT_NODE>::new(m, node));
    let input = |lane: usize, position: Vector<D>| {
        let position = if lane == 0 { position } else { position + apart };
        [pack(position), position.z]
    };

    // Each point is made ready while the one before it is being projected, so the GTE never rests.
    let (at, end) = (m.var(range[0] + STRIDE), range[1] + STRIDE);
    tracks::put::<D>(m, tracks::load(m, range[0]));
    m.mix(0);
    let (position, track) = (tracks::mixed(m), VectorVar::<D>::new(m, tracks::load(m, at.get())));
    m.mix(1);
    tracks::set_point::<D>(m, input(0, position));
    let position = tracks::mixed(m);
    m.start_projecting();
    let point = input(1, position).map(|word| m.var(word));
    m.repeat(|| {
        for (lane, chain) in chains.iter().enumerate() {
            let xy = m.projected().xy;
            if lane == 0 {
                tracks::put(m, track.get());
                at.update(|at| at + STRIDE);
            }
            m.mix(lane);
            tracks::set_point::<D>(m, [point[0].get(), point[1].get()]);
            let position = tracks::mixed(m);
            m.start_projecting();
            if lane == 0 {
                track.set(tracks::load(m, at.get()));
            }
            point.iter().zip(input(lane, position)).for_each(|(var, word)| var.set(word));

            let out = chain.next(|| allot(chain.full.get()));
            out.store(commands[lane]);
            out.offset(4).store(xy);
            chain.out.update(|out| out + 8);
            m.when((((xy - least) | (most - xy)) & signs).non_zero(), || {
                culled.update(|count| count + 1);
                chain.out.update(|out| out - 8);
            });
        }
        Ok(at.get().differs_from(end))
    });
    let free = m.var(pen.canvas.get(|it| &it.out));
    for (lane, chain) in chains.iter().enumerate() {
        let start = start + lane as i32 * (4 + DOT_NODE);
        chain.trim(|header| m.at::<u32>(header).load());
        m.when(chain.full.get().non_zero(), || {
            chain.link(pen.canvas, runs[lane], [start, chain::modes(pen.canvas)], &free)
        });
    }
    pen.canvas.set(|it| &it.out, free.get());
    culled.get()
}
