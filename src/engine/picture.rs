//! Drawing the streams that are in sight.

#![allow(unsafe_code)]

use super::{
    emitter::Emitter,
    loaded::{self, Loaded},
    tick::State,
};
use crate::{
    draw::{
        Drawn, Flush, Outfit, Painter, Tails, canvas,
        run::{MOST, Member, Outcome},
        view::Common,
    },
    gpu::Target,
    gte::Gte,
    kernel::{
        SURVEY,
        data::{
            Canvas, Slot,
            draw_flags::{BETWEEN, BLIND, PACED},
        },
    },
    math::scalar,
    stream::{At, List, Stream},
};
use core::mem::MaybeUninit;

/// A system's arrays, as a draw reads them.
pub struct Subject<'s, 'a, const D: usize> {
    pub slots: &'s [Slot<D>],
    pub effects: &'s [Option<Loaded<'a, D>>],
    pub emitters: &'s [Emitter<'a, D>],
    pub spare: &'s [u32],
}

impl<'a, const D: usize> Member<D> for Emitter<'a, D> {
    type Effect = Option<Loaded<'a, D>>;

    #[inline(always)]
    fn stream(&self) -> &Stream<D> {
        &self.stream
    }

    #[inline(always)]
    fn outfit(&self) -> &Outfit<D> {
        &self.outfit
    }

    #[inline(always)]
    fn effect(&self) -> usize {
        const {
            assert!(
                size_of::<Self::Effect>() == size_of::<Loaded<'a, D>>(),
                "it must start with its tables"
            )
        };
        self.tag.effect.index()
    }

    #[inline(always)]
    fn first_between(&self, slots: &[Slot<D>]) -> Option<At> {
        self.with_fallen(slots).head()
    }
}

/// Draws the current scene, layer by layer.
#[inline(never)]
pub fn paint<'a, const D: usize>(
    state: &State<'a, D>,
    subject: &Subject<'_, 'a, D>,
    view: &Common<'_>,
    (target, flush): (&mut Target<'_>, Option<Flush<'_>>),
) -> Drawn {
    if state.ledger.is_empty() {
        return Drawn::default();
    }
    let (canvas, emitters) =
        (&mut canvas::blank(), subject.emitters.get(..state.used).unwrap_or_default());
    canvas::focus::<D>(canvas, &view.sight, target.entries.len(), canvas::FINEST);
    canvas::with_gte::<D, _>(
        canvas,
        &view.sight,
        #[inline(always)]
        |canvas, gte| {
            let mut search = Search { layer: 0, rest: emitters };
            let sought = (state, subject, view);
            // A draw that has nothing in sight needs no painter, and less of the GTE.
            let Some(mut found) = search.next(sought, (canvas, gte.as_deref())) else {
                return Drawn { culled: canvas.culled as usize, ..Drawn::default() };
            };
            let (gte, flush) = (gte.map(Gte::widen), flush.map(|flush| flush as Flush<'_>));
            let (rungs, tails) = (&mut [MaybeUninit::uninit(); _], &mut Tails::new());
            let painter = &mut Painter::new(
                (canvas, rungs, view, gte),
                (target, flush, (D == 2).then_some(tails)),
                (&state.world.clock, subject.slots, subject.spare),
            );
            loop {
                paint_seen(painter, (found.0, subject), found.1);
                if search.layer >= state.ledger.layer_count {
                    break;
                }
                let Some(next) = search.later(sought, (painter.canvas, gte)) else { break };
                found = next;
            }
            painter.finish()
        },
    )
}

/// A system, and the view that it is drawn in.
type Sought<'r, 's, 'a, const D: usize> =
    (&'r State<'a, D>, &'r Subject<'s, 'a, D>, &'r Common<'r>);

/// Goes through the streams for each layer in turn, [`MOST`] at a time.
struct Search<'s, 'a, const D: usize> {
    layer: usize,
    rest: &'s [Emitter<'a, D>],
}

impl<'s, 'a, const D: usize> Search<'s, 'a, D> {
    /// The next streams of which any may be in sight, with a bit for each of those. It counts their particles in the canvas, which
    /// the GTE must be set up for.
    #[inline(always)]
    fn next(
        &mut self,
        (State { world, ledger, used, .. }, subject, view): Sought<'_, 's, 'a, D>,
        (canvas, gte): (&mut Canvas, Option<&Gte<'_>>),
    ) -> Option<(&'s [Emitter<'a, D>], u32)> {
        while self.layer < ledger.layer_count {
            let (chunk, rest) = self.rest.split_at(self.rest.len().min(MOST));
            let candidates = view.only.map_or(!0, |only| family_of(chunk, only.0));
            let which = [loaded::group(world.scene, self.layer), candidates, world.clock.ticks];
            self.rest = rest;
            if rest.is_empty() {
                (self.layer, self.rest) =
                    (self.layer + 1, subject.emitters.get(..*used).unwrap_or_default());
            }
            // SAFETY: an emitter starts with its stream, and the GTE is set up for the canvas.
            let mut seen = unsafe {
                canvas::survey(SURVEY[D - 2], (canvas, gte), (chunk, Stream::<D>::SIGHTED), which)
            };
            if canvas.flags & BLIND != 0 {
                (seen, canvas.culled) = (0, canvas.total);
            } else if canvas.flags & BETWEEN != 0 {
                (seen, canvas.total) = count_fallen((chunk, subject), (seen, canvas.total), which);
            }
            if seen != 0 {
                return Some((chunk, seen));
            }
        }
        None
    }

    /// [`next`](Self::next), for the few systems that have more to look through.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn later(
        &mut self,
        sought: Sought<'_, 's, 'a, D>,
        canvas: (&mut Canvas, Option<&Gte<'_>>),
    ) -> Option<(&'s [Emitter<'a, D>], u32)> {
        self.next(sought, canvas)
    }
}

/// Draws each stream that has its bit in `seen`.
#[inline(always)]
fn paint_seen<'a, const D: usize>(
    painter: &mut Painter<'_, '_, D>,
    (mut rest, subject): (&[Emitter<'a, D>], &Subject<'_, 'a, D>),
    mut seen: u32,
) {
    while seen != 0
        && let [lead, later @ ..] = rest
    {
        if seen & 1 != 0
            && let Some(Some(loaded)) = subject.effects.get(lead.tag.effect.index())
        {
            // SAFETY: a stream is seen only if it has particles, and then its effect cannot have been removed.
            match unsafe {
                painter.paint_run((rest, subject.effects), &loaded.program.tables, seen)
            } {
                Some(Outcome { reached, stopped }) => {
                    seen &= !reached;
                    if let Some(next) = stopped {
                        go_on(painter, (rest, subject), reached, next);
                    }
                }
                None if painter.canvas.flags & BETWEEN == 0 => painter.paint_alone(
                    (&lead.stream, &lead.stream.particles),
                    &loaded.program,
                    &lead.outfit,
                ),
                None => painter.paint_alone(
                    (&lead.stream, &shown_between(lead, subject)),
                    &loaded.program,
                    &lead.outfit,
                ),
            }
        }
        (rest, seen) = (later, seen >> 1);
    }
}

/// Draws the rest of the last stream that a run `reached`.
#[cold]
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
fn go_on<'a, const D: usize>(
    painter: &mut Painter<'_, '_, D>,
    (emitters, subject): (&[Emitter<'a, D>], &Subject<'_, 'a, D>),
    reached: u32,
    next: Option<At>,
) {
    if let Some(emitter) = emitters.get(31 - scalar::leading_zeros(reached) as usize)
        && let Some(Some(loaded)) = subject.effects.get(emitter.tag.effect.index())
    {
        let particles = if painter.canvas.flags & BETWEEN == 0 {
            emitter.stream.particles
        } else {
            shown_between(emitter, subject)
        };
        painter.go_on((&emitter.stream, &particles), (&loaded.program, &emitter.outfit), next);
    }
}

/// A stream's particles in a draw that is between ticks.
#[inline(never)]
fn shown_between<'a, const D: usize>(
    emitter: &Emitter<'a, D>,
    subject: &Subject<'_, 'a, D>,
) -> List {
    let is_swing = matches!(subject.effects.get(emitter.tag.effect.index()), Some(Some(it)) if it.program.effect.is_swing());
    // One that keeps its own time is not drawn as far back as the view is.
    if emitter.stream.dress.style.flags & PACED == 0 && !is_swing {
        emitter.with_fallen(subject.slots)
    } else {
        emitter.stream.particles
    }
}

/// Adds the particles that died in the last tick to the `total`, and to the streams that are `seen` those of the `candidates` that have no others.
#[inline(never)]
fn count_fallen<'a, const D: usize>(
    (emitters, subject): (&[Emitter<'a, D>], &Subject<'_, 'a, D>),
    (mut seen, mut total): (u32, u32),
    [group, candidates, _]: [u32; 3],
) -> (u32, u32) {
    for (index, emitter) in emitters.iter().enumerate().filter(|(_, it)| it.fallen.list.len() != 0)
    {
        let (alive, bit) = (emitter.stream.particles.len(), 1 << index);
        let is_left = alive == 0 && emitter.stream.outline.group == group;
        if (if is_left { candidates } else { seen }) & bit != 0
            && let more @ 1.. = shown_between(emitter, subject).len() - alive
        {
            (seen, total) = (seen | bit, total + more as u32);
        }
    }
    (seen, total)
}

/// A bit for each emitter that is of this family.
#[inline(never)]
fn family_of<const D: usize>(emitters: &[Emitter<'_, D>], family: u32) -> u32 {
    emitters.iter().rfold(0, |bits, it| bits << 1 | u32::from(it.tag.family == family))
}
