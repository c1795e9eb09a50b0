//! Flat squares.

use super::{
    super::{
        data::{Canvas, Style, Tables},
        lang::{Machine, Ref, Vector, Word},
    },
    link::Mode,
    pen::Pen,
    project::both,
    shade::color,
};

pub fn rects<const D: usize, const TIER: u32>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    Pen::<D>::new(m, canvas, effect, style).for_tier(TIER).each_stream(first, of_any_size)
}

#[inline(always)]
fn of_any_size<const D: usize>(pen: Pen<'_, D>, first: Word) -> Word {
    let (command, pen) = (pen.style.get(|it| &it.command), pen.with_sizes());
    pen.each(first, true, |particle| {
        let spot = pen.project(particle.position);
        let look = pen.shaded(particle.entry, spot.depth, true)?;
        let entry = pen.entry(spot)?;
        let side = pen.side(look, spot);
        let (corner, size) = (spot.biased - both(side >> 1), both(side));
        pen.cull(corner, size, Word::of(0))?;
        pen.add(entry, Mode::IfBlended, [command | color(look), corner ^ 0x8000, size])
    })
}

/// Opaque rects that are all of one size and start as one color, with no limits on it in 3D. It projects their corners, and not their
/// middles.
pub fn even_rects<const D: usize, const TIER: u32>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    Pen::<D>::new(m, canvas, effect, style).for_tier(TIER).each_stream(first, of_one_size)
}

#[inline(always)]
fn of_one_size<const D: usize>(pen: Pen<'_, D>, first: Word) -> Word {
    let Pen { m, canvas, style, .. } = pen;
    let (mut pen, command) = (pen.with_sizes(), style.get(|it| &it.command));
    let size = style.get(|it| &it.size);
    pen.is_varied = false;
    let translation = || [0, 1].map(|axis| canvas.get(|it| &it.translation[axis]));
    let to_corner = |pen: &Pen<'_, D>| {
        let half = size.down(pen.shift.get().x).down(1);
        m.set_translation(translation().map(|part| part - half));
    };
    if D == 2 {
        pen.nudge(Vector::splat(-(size.down(17) << 16)));
        pen.cull_corners(size);
    } else {
        to_corner(&pen);
        pen.cull_corners(Word::of(0));
    }
    let next = pen.each(first, false, |particle| {
        let spot = pen.project(particle.position);
        let look = pen.shaded(particle.entry, spot.depth, true)?;
        let entry = pen.entry(spot)?;
        let (corner, size) = (m.var(spot.xy), m.var(size));
        if D == 3 {
            let side = spot.size.down(pen.shift.get().z) + 1;
            size.set(both(side));
            m.when(side.down(8).non_zero(), || {
                // Its own corner may be past where coordinates end.
                m.set_translation(translation());
                m.start_projecting();
                corner.set(((m.projected().xy ^ 0x8000) - both(Word::of(127))) ^ 0x8000);
                to_corner(&pen);
                size.set(both(Word::of(255)));
            });
        }
        pen.cull(corner.get(), if D == 3 { size.get() } else { Word::of(0) }, Word::of(0))?;
        pen.add(entry, Mode::Any, [look ^ command, corner.get(), size.get()])
    });
    if D == 3 {
        m.set_translation(translation());
    }
    next
}
