//! Drawing streams, for one view.

use super::{
    canvas,
    chain::Chain,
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
        draw_flags::{AWKWARD, BETWEEN, FIGURE, PACED, RECORDS, SHADED, UNUSUAL},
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
    /// The depth bias that the canvas is set for. In 3D the one before is kept, since an effect's parts take turns.
    bias: i32,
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
        (target, flush): (&'p mut Target<'t>, Option<Flush<'p>>),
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
            bias: 0,
            last_aim: None,
            dropped,
            has_drawn,
            is_full,
        };
        it.aim_at(0);
        it
    }

    /// Draws a stream that may be in sight. Most need nothing but this.
    #[inline(always)]
    pub fn paint(&mut self, stream: &Stream<D>, program: &Program<'_>, outfit: &Outfit<D>) {
        let dress = &stream.dress;
        if let (3, Some(heads), Some(first)) = (D, outfit.heads, stream.particles.head())
            && (dress.style.flags | self.canvas.flags)
                & (heads.not_plain | UNUSUAL | PACED | FIGURE)
                == 0
            && self.holds(heads.bytes, &stream.particles)
        {
            if dress.depth_bias != self.bias {
                self.set_bias(dress.depth_bias);
            }
            self.begin_run(dress.modes[0]);
            let next = self.run((heads.plain, self.gte), &program.tables, &dress.style, first);
            if self.canvas.stop != 0 {
                self.go_on((stream, program), heads, next);
            }
        } else {
            self.paint_any((stream, &stream.particles), program, outfit);
        }
    }

    /// Whether the buffer has so many bytes for each of these particles.
    #[inline(always)]
    fn holds(&self, bytes: u32, particles: &List) -> bool {
        self.canvas.out + bytes * particles.len() as u32 <= self.canvas.end
    }

    /// The rest of a stream whose plain kernel has stopped before `next`.
    #[cold]
    #[inline(never)]
    fn go_on(
        &mut self,
        (stream, program): (&Stream<D>, &Program<'_>),
        heads: &'static Painters<D>,
        next: Option<At>,
    ) {
        let pass = self.plan(
            (stream, program, &stream.particles),
            &Outfit::NONE,
            (heads, stream.dress.modes[0]),
        );
        self.canvas.tints[0].write(stream.dress.style.tint);
        self.drive_on(&pass, Some(next));
        self.canvas.flags |= if self.dropped == 0 { 0 } else { UNUSUAL };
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
        }
    }

    /// Draws these `particles` of a stream, whatever it needs.
    #[inline(never)]
    pub fn paint_any(
        &mut self,
        (stream, particles): (&Stream<D>, &List),
        program: &Program<'_>,
        outfit: &Outfit<D>,
    ) {
        let (dress, flags) = (&stream.dress, stream.dress.style.flags | self.canvas.flags);
        let Some(heads) = outfit.heads.filter(|_| flags & (UNUSUAL | PACED) == 0) else {
            return self.paint_unusual((stream, particles), program, outfit);
        };
        let mut pass =
            self.plan((stream, program, particles), &Outfit::NONE, (heads, dress.modes[0]));
        if flags & heads.not_plain == 0 && self.holds(heads.bytes, particles) {
            pass.kernel = heads.plain;
        }
        if dress.depth_bias != self.bias {
            self.set_bias(dress.depth_bias);
        }
        self.pass(&pass);
        if self.dropped != 0 {
            self.canvas.flags |= UNUSUAL;
        }
    }

    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn paint_unusual(
        &mut self,
        (stream, particles): (&Stream<D>, &List),
        program: &Program<'_>,
        outfit: &Outfit<D>,
    ) {
        let (count, dress) = (particles.len(), &stream.dress);
        if self.dropped != 0 {
            return self.dropped += count;
        }
        let Canvas { shift, back, flags, clock, .. } = *self.canvas;
        if (stream.is_local || dress.style.flags & PACED != 0 || dress.frame_rate != 0)
            && !self.prepare(stream)
        {
            self.canvas.culled += count as u32;
        } else {
            if dress.depth_bias != self.bias {
                self.set_bias(dress.depth_bias);
            }
            self.canvas.ring_head = stream.ring_head;
            // A ribbon's segment with both modes is the most that a position takes.
            let most = outfit.heads.map_or(0, |heads| heads.bytes) + 60 * program.records.positions;
            let may_fill = !self.holds(most, particles);
            let is_lit = dress.is_lit && self.view.light.is_some();
            let flags = dress.style.flags | self.canvas.flags;
            let kernel = |painters: &Painters<D>, flags: u32| {
                let is_plain = flags & painters.not_plain == 0
                    && !may_fill
                    && !is_lit
                    && outfit.own_looks.is_none();
                if is_plain { painters.plain } else { painters.any }
            };
            let (culled, mut trails) = (self.canvas.culled, None);
            if let Some(painters) = outfit.trails {
                // Its plain kernel knows of records, and of nothing but shaded lines.
                let flags = if flags & SHADED == 0 { !0 } else { flags & !RECORDS };
                trails = Some(Pass {
                    kernel: kernel(painters, flags),
                    ..self.plan((stream, program, particles), outfit, (painters, dress.modes[1]))
                });
            }
            if let Some(painters) = outfit.heads {
                let heads = Pass {
                    kernel: kernel(painters, flags),
                    ..self.plan((stream, program, particles), outfit, (painters, dress.modes[0]))
                };
                match &trails {
                    Some(trails) if may_fill && self.flush.is_none() => {
                        self.one_by_one([trails, &heads])
                    }
                    trails => {
                        trails.iter().for_each(|trails| self.pass(trails));
                        self.canvas.culled = culled;
                        // A trail that is cut to the view may take more room than was reckoned.
                        if self.dropped == 0 { self.pass(&heads) } else { self.dropped = count }
                    }
                }
            } else if let Some(trails) = &trails {
                self.pass(trails);
            }
        }
        let canvas = &mut *self.canvas;
        (canvas.shift, canvas.back, canvas.clock) = (shift, back, clock);
        canvas.flags = flags | if self.dropped == 0 { 0 } else { UNUSUAL };
    }

    /// Draws each particle's trail and then its head, so that all but the last are whole if the buffer fills.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn one_by_one(&mut self, passes: [&Pass<'_, D>; 2]) {
        let particles = passes[0].particles;
        for (done, at) in particles.iter(self.slots).enumerate() {
            let culled = self.canvas.culled;
            for pass in passes {
                self.canvas.culled = culled;
                self.pass(&Pass { only: Some(at), ..*pass });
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
            self.chain.close(self.canvas, self.target);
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

    /// Sets the canvas for a stream that is local, keeps its own time or has frames that loop. Returns whether it is
    /// in range.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn prepare(&mut self, stream: &Stream<D>) -> bool {
        let (canvas, ticks, hz) = (&mut *self.canvas, stream.time(self.clock), self.clock.hz);
        let Dress { frame_rate, style, .. } = &stream.dress;
        if *frame_rate != 0 {
            let count = (style.frames & 0xFF).max(1);
            canvas.clock |= Canvas::played(
                ticks % (hz * count).max(1) * u32::from(*frame_rate) / hz.max(1),
                count,
            );
        }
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
        canvas.back =
            (i32::from(stream.ahead) + ((canvas.back * i32::from(stream.pace)) >> 8)).min(512);
        canvas.flags = canvas.flags & !BETWEEN | if canvas.back == 0 { 0 } else { BETWEEN };
        true
    }

    #[inline(never)]
    fn set_bias(&mut self, bias: i32) {
        if D == 2 && self.target.entry(self.view.sight.slot + bias) != self.chain.entry {
            self.chain.close(self.canvas, self.target);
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
