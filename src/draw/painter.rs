//! Drawing streams, for one view.

use super::{
    canvas,
    chain::{Chain, Tails},
    outfit::{Outfit, Painters},
    pass::Pass,
    view::{Common, Drawn},
};
use crate::{
    compile::{Clock, Dress, Mode, Program},
    gpu::{Link, Target},
    gte::Gte,
    kernel::data::{
        Canvas, Rungs, Slot,
        draw_flags::{AWKWARD, BETWEEN, PACED, RECORDS, SHADED, UNUSUAL},
        link,
    },
    machine::{Machine, Memory},
    math::{Raw, scalar},
    stream::{At, List, Reader, Stream},
};

/// Takes the nodes of a full buffer, so that it can be filled again.
pub type Flush<'f> = &'f mut dyn FnMut(&[u32]);

/// What a canvas has for one depth bias.
#[derive(Clone, Copy)]
struct Aim {
    bias: i32,
    nearest: u32,
    slotted: [u32; 2],
}

pub struct Painter<'p, 't, const D: usize> {
    pub canvas: &'p mut Canvas,
    pub(super) rungs: &'p mut Rungs,
    pub(super) view: &'p Common<'p>,
    pub(super) gte: Option<&'p Gte<'p>>,
    pub(super) target: &'p mut Target<'t>,
    pub(super) flush: Option<Flush<'p>>,
    pub(super) clock: &'p Clock,
    pub(super) slots: &'p [Slot<D>],
    pub(super) spare: &'p [u32],
    /// In 3D only its mode is used, which is that of the run.
    pub(super) chain: Chain,
    /// Only in 2D.
    tails: Option<&'p mut Tails>,
    /// The depth bias that the canvas is set for. In 3D the one before is kept, since an effect's parts take turns.
    pub(super) bias: i32,
    last_aim: Option<Aim>,
    /// The particles that found no room.
    pub(super) dropped: usize,
    /// While Rust draws a particle: whether any of it is in sight, and whether the buffer has filled.
    pub(super) has_drawn: bool,
    pub(super) is_full: bool,
}

impl<'p, 't, const D: usize> Painter<'p, 't, D> {
    /// For a canvas that is focused.
    #[inline(always)]
    pub fn new(
        (canvas, rungs, view, gte): (
            &'p mut Canvas,
            &'p mut Rungs,
            &'p Common<'p>,
            Option<&'p Gte<'p>>,
        ),
        (target, flush, tails): (&'p mut Target<'t>, Option<Flush<'p>>, Option<&'p mut Tails>),
        (clock, slots, spare): (&'p Clock, &'p [Slot<D>], &'p [u32]),
    ) -> Self {
        let m = Machine::new();
        canvas::attach::<D>(canvas, target);
        canvas.slots = m.lend(Memory::Slots, slots).wrapping_sub(size_of::<Slot<D>>() as u32);
        (canvas.spare, canvas.trail_shift) = (m.lend(Memory::Spare, spare), canvas.shift);
        canvas.strip.rungs = m.lend_mut(Memory::Rungs, rungs);
        canvas.clock = clock.ticks.wrapping_neg() << link::EXPIRY_SHIFT;
        canvas.flags |= if flush.is_some() || (D == 3 && canvas.flip != 0) { AWKWARD } else { 0 };
        let chain = Chain { entry: 0, mode: Mode::ANY };
        let (dropped, has_drawn, is_full) = (0, false, false);
        let mut it = Self {
            canvas,
            rungs,
            view,
            gte,
            target,
            flush,
            clock,
            slots,
            spare,
            chain,
            tails,
            bias: 0,
            last_aim: None,
            dropped,
            has_drawn,
            is_full,
        };
        it.aim_at(0);
        it
    }

    /// Whether the buffer has so many bytes for each of so many particles.
    #[inline(always)]
    pub(super) fn holds(&self, bytes: u32, particles: usize) -> bool {
        self.canvas.out + bytes * particles as u32 <= self.canvas.end
    }

    /// Draws the rest of a stream in which a [run](super::run) has stopped before `next`.
    #[cold]
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn go_on(
        &mut self,
        (stream, particles): (&Stream<D>, &List),
        (program, outfit): (&Program<'_>, &Outfit<D>),
        next: Option<At>,
    ) {
        if let Some(heads) = outfit.heads {
            let pass =
                self.plan((stream, program, particles), outfit, (heads, stream.dress.modes[0]));
            self.pass(&Pass { stopped: Some(next), ..pass });
            self.canvas.flags |= if self.dropped == 0 { 0 } else { UNUSUAL };
        }
    }

    #[inline(always)]
    fn plan<'s>(
        &self,
        (stream, program, particles): (&'s Stream<D>, &'s Program<'s>, &'s List),
        outfit: &Outfit<D>,
        (painters, mode): (&'static Painters<D>, Mode),
    ) -> Pass<'s, D>
    where
        'p: 's,
    {
        let reader = Reader { clock: self.clock, program, stream, spare: self.spare };
        let (kernel, own_looks, gte) = (painters.any, outfit.own_looks, self.gte);
        Pass {
            reader,
            particles,
            painters,
            kernel,
            mode,
            own_looks,
            gte,
            own_axes: None,
            only: None,
            stopped: None,
        }
    }

    /// Draws these `particles` of a stream that cannot be part of a [run](super::run).
    #[inline(never)]
    pub fn paint_alone(
        &mut self,
        (stream, particles): (&Stream<D>, &List),
        program: &Program<'_>,
        outfit: &Outfit<D>,
    ) {
        let Some(first) = outfit.trails.or(outfit.heads).filter(|_| self.dropped == 0) else {
            return self.dropped += particles.len();
        };
        let (dress, mut kept) = (&stream.dress, None);
        if dress.depth_bias != self.bias {
            self.set_bias(dress.depth_bias);
        }
        let mut pass = self.plan(
            (stream, program, particles),
            outfit,
            (first, dress.modes[usize::from(outfit.trails.is_some())]),
        );
        if stream.is_local | (dress.style.flags & PACED != 0) | (dress.frame_rate != 0) {
            let Canvas { shift, back, flags, clock, .. } = *self.canvas;
            if !self.prepare(stream) {
                return self.canvas.culled += particles.len() as u32;
            }
            kept = Some((shift, back, flags, clock));
        }
        self.passes(&mut pass, outfit);
        let canvas = &mut *self.canvas;
        if let Some(kept) = kept {
            (canvas.shift, canvas.back, canvas.flags, canvas.clock) = kept;
        }
        canvas.flags |= if self.dropped == 0 { 0 } else { UNUSUAL };
    }

    /// Makes a stream's first pass, and then any second.
    #[inline(always)]
    fn passes(&mut self, pass: &mut Pass<'_, D>, outfit: &Outfit<D>) {
        let (Reader { stream, program, .. }, count) = (pass.reader, pass.particles.len());
        // A ribbon's segment with both modes is the most that a position takes.
        let most = outfit.heads.map_or(0, |heads| heads.bytes) + 60 * program.records.positions;
        let (may_fill, is_lit) =
            (!self.holds(most, count), stream.dress.is_lit && self.view.light.is_some());
        let flags = stream.dress.style.flags | self.canvas.flags;
        let is_plain = |painters: &Painters<D>, flags: u32| {
            (flags & painters.not_plain == 0) & !may_fill & outfit.own_looks.is_none()
        };
        if let Some(trails) = outfit.trails {
            // Its plain kernel knows of records, and of nothing but shaded lines.
            if flags & SHADED != 0 && !is_lit && is_plain(trails, flags & !RECORDS) {
                pass.kernel = trails.plain;
            }
            self.canvas.ring_head = stream.ring_head;
            let Some(heads) = outfit.heads else { return self.pass(pass) };
            if may_fill && self.flush.is_none() {
                return self.one_by_one(pass, heads);
            }
            let culled = self.canvas.culled;
            self.pass(pass);
            // A trail that is cut to the view may take more room than was reckoned.
            if self.dropped != 0 {
                return (self.canvas.culled, self.dropped) = (culled, count);
            }
            (self.canvas.culled, pass.painters, pass.kernel, pass.mode) =
                (culled, heads, heads.any, stream.dress.modes[0]);
        } else if is_plain(pass.painters, flags) {
            pass.kernel = if is_lit { pass.painters.lit() } else { pass.painters.plain_for(flags) };
        }
        self.pass(pass);
    }

    /// Draws each particle's trail and then its head, so that all but the last are whole if the buffer fills.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn one_by_one(&mut self, trails: &Pass<'_, D>, heads: &'static Painters<D>) {
        let (particles, mode) = (trails.particles, trails.reader.stream.dress.modes[0]);
        for (done, at) in particles.iter(self.slots).enumerate() {
            let culled = self.canvas.culled;
            for (painters, mode) in [(trails.painters, trails.mode), (heads, mode)] {
                self.canvas.culled = culled;
                self.pass(&Pass {
                    painters,
                    kernel: painters.any,
                    mode,
                    only: Some(at),
                    ..*trails
                });
                if self.dropped != 0 {
                    return self.dropped = particles.len() - done;
                }
            }
        }
    }

    #[inline(always)]
    pub fn finish(&mut self) -> Drawn {
        if cfg!(feature = "embedded-graphics") && self.flush.is_some() {
            self.make_room();
        } else if D == 2 {
            self.close_chain();
        }
        let (start, total, culled) =
            (self.target.used, self.canvas.total as usize, self.canvas.culled as usize);
        self.target.used = self.target.word_of(Link::of_header(self.canvas.out));
        Drawn {
            drawn: total - culled - self.dropped,
            culled,
            dropped: self.dropped,
            words: self.target.used - start,
        }
    }

    /// Sets the canvas for a stream that is local, keeps its own time or has frames that loop. If it is out of
    /// range, that is not done and `false` is returned.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn prepare(&mut self, stream: &Stream<D>) -> bool {
        let (canvas, ticks, hz) = (&mut *self.canvas, stream.time(self.clock), self.clock.hz);
        let Dress { frame_rate, style, .. } = &stream.dress;
        if stream.is_local {
            // Between ticks, its emitter goes back too.
            let origin = stream.position()
                - stream.velocity.map(|part| scalar::high(part, canvas.back << 22) << 2);
            // Within this limit no sum can wrap round into view.
            if (origin.map(|part| part >> 16) + Raw(canvas.apart).resize())
                .0
                .iter()
                .any(|part| part.unsigned_abs() >= 32_000)
            {
                return false;
            }
            canvas.shift = (Raw(canvas.shift)
                + origin.map(|part| part & if D == 2 { !0 } else { !31 }).resize())
            .0;
        }
        if *frame_rate != 0 {
            let count = (style.frames & 0xFF).max(1);
            canvas.clock |= Canvas::played(
                ticks % (hz * count).max(1) * u32::from(*frame_rate) / hz.max(1),
                count,
            );
        }
        canvas.back =
            (i32::from(stream.ahead) + ((canvas.back * i32::from(stream.pace)) >> 8)).min(512);
        canvas.flags = canvas.flags & !BETWEEN | if canvas.back == 0 { 0 } else { BETWEEN };
        true
    }

    #[inline(never)]
    pub(super) fn set_bias(&mut self, bias: i32) {
        if D == 2 && self.target.entry(self.view.sight.slot + bias) != self.chain.entry {
            self.close_chain();
        }
        let Canvas { nearest, slotted, .. } = *self.canvas;
        match self.last_aim.replace(Aim { bias: self.bias, nearest, slotted }) {
            Some(last) if D == 3 && last.bias == bias => {
                (self.bias, self.canvas.nearest, self.canvas.slotted) =
                    (bias, last.nearest, last.slotted)
            }
            _ => self.aim_at(bias),
        }
    }

    #[inline(always)]
    fn close_chain(&mut self) {
        if let Some(tails) = &mut self.tails {
            self.chain.close(self.canvas, self.target, tails);
        }
    }

    /// Has what follows go in the slots for this depth bias.
    #[inline(always)]
    fn aim_at(&mut self, bias: i32) {
        if D == 2 {
            self.chain.entry = self.target.entry(self.view.sight.slot + bias);
        } else {
            canvas::aim::<D>(self.canvas, bias);
        }
        self.bias = bias;
    }

    /// In 3D, starts a new run unless the last packet had this mode too.
    #[inline(always)]
    pub(super) fn begin_run(&mut self, mode: Mode) {
        if mode != self.chain.mode {
            (self.chain.mode, self.canvas.run_start) = (mode, self.canvas.out);
            self.canvas.mode = mode.0 | self.canvas.mode_flags;
        }
    }

    /// Empties the buffer if it is one that can be, and returns whether it was.
    #[inline(always)]
    pub(super) fn make_room(&mut self) -> bool {
        let flush = self.flush.as_mut().filter(|_| cfg!(feature = "embedded-graphics"));
        flush.map(|flush| canvas::empty(self.canvas, self.target, *flush)).is_some()
    }
}
