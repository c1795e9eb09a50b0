//! Each look, for runs of tracks.

use super::{
    super::{
        data::{
            Style,
            draw_flags::SHADED,
            seed,
            stateless::{SPIN_BITS, Samples, Stamping},
        },
        lang::{Machine, Ref, VectorVar, Word},
        list::Circle,
        look::{
            pen::Age,
            project::{Spot, both, either, is_long},
        },
    },
    line::Line,
    stamper::Stamper,
    tracks,
};

/// The bytes of primitives in a full node: seven dots, one quad, or three or four of any other look.
pub const DOT_NODE: i32 = 56;
const QUAD_NODE: i32 = 36;
const NODE: i32 = 48;

#[inline(always)]
fn store<const N: usize>(m: &Machine, out: Word, words: [Word; N]) {
    (0..N).for_each(|index| m.at::<u32>(out).offset(4 * index as i32).store(words[index]));
}

#[inline(always)]
fn dots<const D: usize, const RICH: bool>(mut it: Stamper<'_, D, RICH>, first: Word) -> Word {
    it.pen.corners = it.pen.corners.map(|corner| corner ^ 0x8000);
    let (pen, command) = (&it.pen, it.pen.style.get(|it| &it.command));
    it.each_run::<DOT_NODE>(first, |run| {
        it.each(
            run,
            |_, color| command | color,
            |spot, command| {
                let [low, high] = pen.inside(spot.xy);
                let write = |out| store(pen.m, out, [command, spot.xy]);
                it.stamp(run, (spot, low | high), Word::of(8), write);
            },
        );
    })
}

#[inline(always)]
fn rects<const D: usize, const RICH: bool>(mut it: Stamper<'_, D, RICH>, first: Word) -> Word {
    it.pen = it.pen.with_sizes();
    let (pen, command) = (&it.pen, it.pen.style.get(|it| &it.command));
    it.each_run::<NODE>(first, |run| {
        it.each(
            run,
            |entry, color| (entry, command | color),
            |spot, (entry, command)| {
                let side = pen.side(entry, spot);
                let (corner, size) = (spot.biased - both(side >> 1), both(side));
                let [low, high] = pen.inside(corner);
                let write = |out| store(pen.m, out, [command, corner ^ 0x8000, size]);
                it.stamp(run, (spot, (low + size) | high), Word::of(12), write);
            },
        );
    })
}

/// Only the rich one draws sprites whose commands need a size.
#[inline(always)]
fn sprites<const D: usize, const RICH: bool>(mut it: Stamper<'_, D, RICH>, first: Word) -> Word {
    let style = it.pen.style;
    let (command, texel, size) =
        (style.get(|it| &it.command), style.get(|it| &it.texel), style.get(|it| &it.size));
    // The opcodes for 8 and 16 texels a side have this bit.
    let bytes = if RICH { Word::of(16) - (command.down(26) & 4) } else { Word::of(12) };
    it.pen.corners[0] = it.pen.corners[0] - size;
    let (pen, half) = (&it.pen, size.down(1) & 0x7F_007F);
    it.each_run::<NODE>(first, |run| {
        let look = |_, color| {
            (command | color, pen.texel(texel, || run.life << 9 | 0x7FF, run.seed.get()))
        };
        it.each(run, look, |spot, (command, texel)| {
            let corner = spot.biased - half;
            let [low, high] = pen.inside(corner);
            it.stamp(run, (spot, low | high), bytes, |out| {
                store(pen.m, out, [command, corner ^ 0x8000, texel]);
                if RICH {
                    pen.m.at::<u32>(out).offset(12).store(size);
                }
            });
        });
    })
}

#[inline(always)]
fn quads<const D: usize>(mut it: Stamper<'_, D, true>, first: Word, turns: bool) -> Word {
    it.pen = it.pen.with_sizes();
    let (pen, circle) = (&it.pen, Circle::new(it.pen.m));
    it.each_run::<QUAD_NODE>(first, |run| {
        let ticks = run.run.get(|it| &it.head.age).down(16 - SPIN_BITS as i32);
        it.each(
            run,
            |entry, color| (entry, color),
            |spot, (entry, color)| {
                let (side, seed) = (pen.side(entry, spot), run.seed.get());
                let ([low, high], margin) = (pen.inside(spot.biased), both(side));
                let turn = turns
                    .then(|| pen.turn(circle, seed & seed::VARIANT as i32, Age { ticks, seed }));
                let words = pen.textured(
                    pen.square(spot, side, turn),
                    color,
                    (|| run.life << 9 | 0x7FF, seed),
                );
                let inside = (low + margin) | (high + margin);
                it.stamp(run, (spot, inside), Word::of(QUAD_NODE), |out| store(pen.m, out, words));
            },
        );
    })
}

/// The GTE mixes and projects each track twice: as it is, and as it was at its run's tail.
#[inline(always)]
fn streaks<const D: usize, const RICH: bool>(it: Stamper<'_, D, RICH>, first: Word) -> Word {
    let (m, pen, command) = (it.pen.m, &it.pen, it.pen.style.get(|it| &it.command));
    // A shaded line has a second color, which is black, before its end.
    let bytes = (pen.flags.get() & SHADED as i32) + 12;
    it.each_run::<NODE>(first, |running| {
        let (run, [at, end]) = (running.run, running.range);
        let back = run.vector::<D, 3>(|it| &it.tail.offset) - run.vector(|it| &it.head.offset);
        m.set_mix_weights(1, run.get(|it| &it.tail.weights));
        let shared = it.shared_look(running).map(|[_, color]| command | color);
        let (at, track) = (m.var(at), VectorVar::<D>::new(m, tracks::load(m, at)));
        m.repeat(|| {
            tracks::put(m, track.get());
            m.mix(0);
            at.update(|at| at + it.stride);
            let now = tracks::mixed::<D>(m);
            m.mix(1);
            let point = it.wrapped(now);
            let length = tracks::mixed(m) + back - now;
            tracks::set_point::<D>(m, point);
            m.start_projecting();
            track.set(tracks::load(m, at.get()));
            let head = tracks::spot(m);
            // The tail wraps with its head, and so may be outside the box.
            tracks::set_point::<D>(m, tracks::moved(point, length));
            m.start_projecting();
            let command = shared.unwrap_or_else(|| command | it.look(running, head)[1]);
            let tail = tracks::spot(m);

            let ([a, b], [c, d]) = (pen.inside(head.biased), pen.inside(tail.biased));
            let (line, inside) = (Line::new(m, [head, tail], command), m.var(0));
            let lost = it.lost(head.depth) | it.lost(tail.depth);
            m.when((either(a | b | c | d) | lost).negative(), || {
                inside.set(either(a & c | b & d) & !lost);
                m.when(
                    (!inside.get() & (lost | is_long(head.biased, tail.biased))).negative(),
                    || {
                        m.mix(0);
                        let now = tracks::mixed::<D>(m);
                        m.mix(1);
                        inside.set(line.cut(&it, it.wrapped(now), tracks::mixed(m) + back - now));
                    },
                );
            });
            it.stamp(
                running,
                (Spot { depth: line.depth.get(), ..head }, inside.get().sign()),
                bytes,
                |out| {
                    store(m, out, [line.colors[0].get(), line.ends[0].get(), line.colors[1].get()]);
                    m.at::<u32>(out + bytes).offset(-4).store(line.ends[1].get());
                },
            );
            Ok(at.get().differs_from(end))
        });
    })
}

/// Makes a kernel of each of those, with a stamper that is rich or not.
macro_rules! stamps {
    ($($name:ident: $rich:literal = $look:expr;)*) => {$(
        pub fn $name<const D: usize>(
            m: &Machine,
            job: Ref<'_, Stamping>,
            samples: Ref<'_, Samples>,
            style: Ref<'_, Style>,
            first: Word,
        ) -> Word {
            let look: fn(Stamper<'_, D, $rich>, Word) -> Word = $look;
            look(Stamper::new(m, job, samples, style), first)
        }
    )*};
}

stamps! {
    clear_dots: false = |it, first| dots(it.in_the_clear(), first);
    plain_dots: false = |it, first| dots(it, first);
    rich_dots: true = |it, first| dots(it, first);
    plain_rects: false = |it, first| rects(it, first);
    rich_rects: true = |it, first| rects(it, first);
    plain_sprites: false = |it, first| sprites(it, first);
    rich_sprites: true = |it, first| sprites(it, first);
    upright_quads: true = |it, first| quads(it.in_the_clear(), first, false);
    clear_quads: true = |it, first| quads(it.in_the_clear(), first, true);
    rich_quads: true = |it, first| quads(it, first, true);
    plain_streaks: false = |it, first| streaks(it, first);
    rich_streaks: true = |it, first| streaks(it, first);
}
