//! Running the looks' kernels over streams, for one view.

#![allow(unsafe_code)]

use super::{
    canvas,
    chain::Chain,
    projection::Lens,
    tints::{self, BATCH, OwnLooks},
    view::Drawn,
};
use crate::{
    compile::{Clock, Dress, Mode, Program},
    gpu::{Link, Target},
    gte::Gte,
    kernel::{
        LookKernel,
        data::{
            Canvas, Slot, Stop, Style, TINTS, Tables, WORLD,
            draw_flags::{self, NOT_PLAIN, RECORDS, UNUSUAL},
            link,
        },
    },
    machine::{Machine, Memory},
    math::{Raw, scalar},
    stream::{At, Reader, Stream},
};

/// Takes the nodes of a full buffer, so that it can be filled again.
pub type Flush<'f> = &'f mut dyn FnMut(&[u32]);

/// The most that a head takes: a quad and the game's mode, or a sprite and two modes.
const MOST_BYTES: u32 = 48;

#[repr(C)] // Kernels are given the canvas, whose address is then its own.
pub struct Painter<'p, 't, const D: usize> {
    canvas: Canvas,
    lens: &'p Lens<'p>,
    gte: Option<&'p Gte<'p>>,
    target: &'p mut Target<'t>,
    flush: Option<Flush<'p>>,
    clock: &'p Clock,
    slots: &'p [Slot<D>],
    spare: &'p [u32],
    /// In 3D only its mode is used, which is that of the run.
    chain: Chain,
    /// The depth bias that the canvas is set for.
    bias: i32,
    /// [`UNUSUAL`] if every stream needs care, and otherwise zero.
    awkward: u32,
    /// The particles of all streams so far, and those of them that found no room.
    total: usize,
    dropped: usize,
    /// The one particle that a pass is to draw, if not all.
    only: Option<At>,
}

impl<'p, 't, const D: usize> Painter<'p, 't, D> {
    #[inline(always)]
    pub fn new(
        (lens, gte): (&'p Lens<'p>, Option<&'p Gte<'p>>),
        (target, flush): (&'p mut Target<'t>, Option<Flush<'p>>),
        (clock, slots, spare): (&'p Clock, &'p [Slot<D>], &'p [u32]),
    ) -> Self {
        let (m, chain) = (Machine::new(), Chain { entry: 0, mode: Mode::ANY });
        let awkward = if flush.is_some() || lens.world_shift.is_none() { UNUSUAL } else { 0 };
        let canvas = canvas::new::<D>(lens, target);
        let mut it = Self {
            canvas,
            lens,
            gte,
            target,
            flush,
            clock,
            slots,
            spare,
            chain,
            bias: 0,
            awkward,
            total: 0,
            dropped: 0,
            only: None,
        };
        it.canvas.slots = m.lend(Memory::Slots, slots).wrapping_sub(size_of::<Slot<D>>() as u32);
        it.canvas.spare = m.lend(Memory::Spare, spare);
        it.canvas.clock = clock.ticks.wrapping_neg() << link::EXPIRY_SHIFT;
        it.canvas.shift =
            for_kernels::<D>(lens, lens.world_shift.unwrap_or(Raw::ZERO).resize()).resize().0;
        it.canvas.flags |= if it.flush.is_some() || (D == 3 && it.canvas.flip != 0) {
            draw_flags::AWKWARD
        } else {
            0
        };
        it.aim_at(0);
        it
    }

    /// Draws a stream that has particles.
    #[inline(never)]
    pub fn paint(
        &mut self,
        stream: &Stream<D>,
        program: &Program<'_>,
        own_looks: &Option<OwnLooks<D>>,
    ) {
        let (count, dress) = (stream.particles.len(), &stream.dress);
        let (Some(heads), Some(first)) = (&stream.heads, stream.particles.head()) else {
            return self.paint_any(stream, program, *own_looks);
        };
        let is_usual = (dress.style.flags | self.awkward) & (RECORDS | UNUSUAL) == 0;
        if !is_usual || dress.depth_bias != self.bias {
            return self.paint_any(stream, program, *own_looks);
        }
        // Most streams need nothing but this.
        self.total += count;
        if self.hides(stream) {
            return self.canvas.culled += count as u32;
        }
        let may_fill = self.canvas.out + MOST_BYTES * count as u32 > self.canvas.end;
        let is_plain = (dress.style.flags | self.canvas.flags) & NOT_PLAIN == 0 && !may_fill;
        if !is_plain || D == 2 {
            return self.pass(
                if is_plain { heads.plain } else { heads.any },
                dress.modes[0],
                (stream, program),
                None,
            );
        }
        self.begin_run(dress.modes[0]);
        self.run(heads.plain, &program.tables, &dress.style, first);
    }

    #[inline(never)]
    fn paint_any(
        &mut self,
        stream: &Stream<D>,
        program: &Program<'_>,
        own_looks: Option<OwnLooks<D>>,
    ) {
        let (count, dress) = (stream.particles.len(), &stream.dress);
        if stream.heads.is_none() && stream.trails.is_none() {
            return;
        }
        self.total += count;
        if self.dropped != 0 {
            return self.dropped += count;
        }
        let world_shift = self.canvas.shift;
        let is_in_range =
            if stream.is_local { self.shift_to(stream) } else { self.lens.world_shift.is_some() };
        if !is_in_range || self.hides(stream) {
            self.canvas.culled += count as u32;
        } else {
            if dress.depth_bias != self.bias {
                self.set_bias(dress.depth_bias);
            }
            if dress.frame_rate != 0 {
                self.play_frames(dress);
            }
            (self.canvas.ring_head, self.canvas.trail_shift) = (stream.ring_head, world_shift);
            // A ribbon's segment with both modes is the most that a position takes.
            let most = MOST_BYTES + 52 * program.records.positions;
            let may_fill = self.canvas.out + most * count as u32 > self.canvas.end;
            match (stream.heads, stream.trails) {
                (Some(heads), Some(trails)) if may_fill && self.flush.is_none() => {
                    self.one_by_one([trails, heads.any], (stream, program), own_looks);
                }
                (heads, trails) => {
                    let culled = self.canvas.culled;
                    if let Some(trails) = trails {
                        self.pass(trails, dress.modes[1], (stream, program), own_looks);
                    }
                    if let Some(heads) = heads {
                        self.canvas.culled = culled;
                        let is_plain = (dress.style.flags | self.canvas.flags) & NOT_PLAIN == 0
                            && !may_fill
                            && !self.is_lit(dress);
                        self.pass(
                            if is_plain { heads.plain } else { heads.any },
                            dress.modes[0],
                            (stream, program),
                            own_looks,
                        );
                    }
                }
            }
            self.canvas.clock &= !0 << link::EXPIRY_SHIFT;
        }
        self.canvas.shift = world_shift;
    }

    /// Draws each particle's trail and then its head, so that all but the last are whole if the buffer fills.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn one_by_one(
        &mut self,
        [trails, heads]: [LookKernel; 2],
        (stream, program): (&Stream<D>, &Program<'_>),
        own_looks: Option<OwnLooks<D>>,
    ) {
        let (slots, mut left) = (self.slots, stream.particles.len());
        for at in stream.particles.iter(slots) {
            let culled = self.canvas.culled;
            for (kernel, mode) in [(trails, stream.dress.modes[1]), (heads, stream.dress.modes[0])]
            {
                (self.canvas.culled, self.only) = (culled, Some(at));
                self.pass(kernel, mode, (stream, program), own_looks);
                self.only = None;
                if self.dropped != 0 {
                    return self.drop_from(left);
                }
            }
            left -= 1;
        }
    }

    #[inline(always)]
    pub fn finish(&mut self) -> Drawn {
        if cfg!(feature = "embedded-graphics") && self.flush.is_some() {
            self.empty_buffer();
        } else if D == 2 {
            self.chain.close(&mut self.canvas, self.target);
        }
        let (start, culled) = (self.target.used, self.canvas.culled as usize);
        self.target.used = self.target.word_of(Link::of_header(self.canvas.out));
        Drawn {
            drawn: self.total - culled - self.dropped,
            culled,
            dropped: self.dropped,
            words: self.target.used - start,
        }
    }

    #[inline(always)]
    fn hides(&self, stream: &Stream<D>) -> bool {
        let center = Raw(stream.source.anchors[0]).map(|part| part.wrapping_add(WORLD))
            + Raw(self.canvas.shift);
        stream.is_within_reach(self.clock.ticks)
            && self.lens.hides::<D>(
                self.gte,
                center.resize(),
                stream.reach,
                stream.dress.margin + 2,
            )
    }

    #[inline(always)]
    fn is_lit(&self, dress: &Dress) -> bool {
        dress.is_lit && self.lens.view.light.is_some()
    }

    /// Sets the shift for a local stream, unless it is out of range. Between ticks, its emitter goes back too.
    #[inline(never)]
    fn shift_to(&mut self, stream: &Stream<D>) -> bool {
        let origin =
            stream.position - stream.velocity.map(|part| scalar::high(part, self.lens.back) << 2);
        self.lens
            .shift(origin)
            .map(|shift| self.canvas.shift = for_kernels(self.lens, shift).resize().0)
            .is_some()
    }

    #[inline(never)]
    fn play_frames(&mut self, dress: &Dress) {
        let Clock { ticks, hz, .. } = *self.clock;
        let count = (dress.style.frames & 0xFF).max(1);
        let played = ticks % (hz * count).max(1) * u32::from(dress.frame_rate) / hz.max(1);
        self.canvas.clock |= Canvas::played(played, count);
    }

    #[inline(never)]
    fn set_bias(&mut self, bias: i32) {
        if D == 2 && self.target.entry(self.lens.slot + bias) != self.chain.entry {
            self.chain.close(&mut self.canvas, self.target);
        }
        self.aim_at(bias);
    }

    /// Has what follows go in the slots for this depth bias.
    #[inline(always)]
    fn aim_at(&mut self, bias: i32) {
        let Self { lens, target, canvas, .. } = self;
        let last = target.entries.len() as i32 - 1;
        if D == 2 {
            self.chain.entry = target.entry(lens.slot + bias);
        } else {
            canvas::set_bias(canvas, target, bias);
            let depth = &lens.depth;
            let start_of = |slot: i32| {
                (slot - bias).clamp(0, (depth.far >> depth.slot_shift) + 1) << depth.slot_shift
            };
            let (least, end) = (start_of(0).max(depth.near), start_of(last + 1).min(depth.far + 1));
            // Near where coordinates end, each particle needs the careful test.
            let count = if lens.bounds.is_central() { (end - least).max(0) } else { 0 };
            canvas.slotted = [least as u32, count as u32];
        }
        self.bias = bias;
    }

    /// In 3D, starts a new run unless the last packet had this mode too.
    #[inline(always)]
    fn begin_run(&mut self, mode: Mode) {
        if mode != self.chain.mode {
            (self.chain.mode, self.canvas.run_start) = (mode, self.canvas.out);
            self.canvas.mode = mode.0 | self.lens.mode_flags;
        }
    }

    /// Draws the heads or the trails of a stream.
    #[inline(never)]
    fn pass(
        &mut self,
        kernel: LookKernel,
        mode: Mode,
        (stream, program): (&Stream<D>, &Program<'_>),
        own_looks: Option<OwnLooks<D>>,
    ) {
        let before = (self.chain, self.canvas.out, self.canvas.last_node);
        let Some(first) = self.only.or(stream.particles.head()) else { return };
        if D == 3 {
            self.begin_run(mode);
        } else if !self.set_chain_mode(if mode.is_command() {
            Mode(mode.0 | self.lens.mode_flags)
        } else {
            mode
        }) {
            return self.drop_from(stream.particles.len());
        }
        self.canvas.last_node = 0;
        let (start, is_lit) = (self.canvas.out, self.is_lit(&stream.dress));
        self.canvas.tints[0].write(stream.dress.tint);
        if is_lit || own_looks.is_some() || self.flush.is_some() || self.only.is_some() {
            let reader = Reader { clock: self.clock, program, stream, spare: self.spare };
            self.in_batches(kernel, &reader, first, (is_lit, own_looks));
        } else {
            let next = self.run(kernel, &program.tables, &stream.dress.style, first);
            if self.canvas.stop != 0 {
                self.drop_from(1 + At::onward(next, self.slots).count());
            }
        }
        if D == 2 && self.flush.is_none() {
            if self.canvas.out == start {
                (self.chain, self.canvas.out, self.canvas.last_node) = before;
            } else if self.canvas.last_node == 0 {
                // All of a plain stream's nodes are as long as its first.
                let first = self.target.words.get(self.target.word_of(Link::of_header(start)));
                self.canvas.last_node =
                    self.canvas.out - 4 * (first.map_or(0, |header| header >> 24) + 1);
            }
        }
    }

    /// Takes note that the buffer is full, with so many of a stream's particles `left`.
    fn drop_from(&mut self, left: usize) {
        (self.dropped, self.awkward) = (left, UNUSUAL);
    }

    /// A buffer that is flushed has no use for modes.
    #[inline(always)]
    fn set_chain_mode(&mut self, mode: Mode) -> bool {
        self.flush.is_some() || self.chain.set_mode(mode, &mut self.canvas, self.target)
    }

    /// Returns the particle after the last that it came to.
    #[inline(always)]
    fn run(&mut self, kernel: LookKernel, tables: &Tables, style: &Style, first: At) -> Option<At> {
        let (m, canvas, packets) = (Machine::new(), &mut self.canvas, self.target.link_to(0));
        m.lend(Memory::Slots, self.slots);
        m.lend(Memory::Spare, self.spare);
        m.lend_mut(Memory::Entries, self.target.entries);
        m.lend_packets(self.target.words, packets);
        self.gte.inspect(|gte| m.lend_gte(gte));
        // SAFETY: all that the canvas points to is on loan, and `first` is in the slots. What the kernel returns
        // is one of their links.
        unsafe { At::from_bits(kernel.run(&m, canvas, tables, style, At::bits(Some(first)))) }
    }

    /// For a kernel that must stop, to be given more tints or more room.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn in_batches(
        &mut self,
        kernel: LookKernel,
        reader: &Reader<'_, D>,
        mut first: At,
        (is_lit, own_looks): (bool, Option<OwnLooks<D>>),
    ) {
        let (mut style, slots, mut left) = (
            reader.stream.dress.style,
            self.slots,
            self.only.map_or(reader.stream.particles.len(), |_| 1),
        );
        loop {
            // Running out of tints is what stops a kernel after one particle.
            if is_lit || own_looks.is_some() || self.only.is_some() {
                let start = TINTS - left.min(BATCH);
                let tints = tints::shine(
                    (self.lens, self.gte, reader),
                    (slots, first),
                    &mut self.canvas.tints[start..],
                );
                own_looks.inspect(|own_looks| own_looks(reader, slots, first, tints, &mut style));
                let flags = draw_flags::TINTED
                    | draw_flags::OWN_TINTS
                    | (start as u32 - 1) << draw_flags::TINT;
                style.flags = reader.stream.dress.style.flags | flags;
            }
            let next = self.run(kernel, &reader.program.tables, &style, first);
            let stop = core::mem::take(&mut self.canvas.stop);
            if stop == 0 || (stop == Stop::NoTint as u32 && self.only.is_some()) {
                return;
            }
            while let Some(at) = first.of(slots).next().filter(|&at| Some(at) != next) {
                (first, left) = (at, left - 1);
            }
            if stop == Stop::NoRoom as u32 {
                if !cfg!(feature = "embedded-graphics") || self.flush.is_none() {
                    return self.drop_from(left);
                }
                self.empty_buffer();
            }
        }
    }

    fn empty_buffer(&mut self) {
        if let Some(flush) = &mut self.flush {
            canvas::empty(&mut self.canvas, self.target, *flush);
        }
    }
}

/// A lens's shift as [`Canvas::shift`].
#[inline(always)]
fn for_kernels<const D: usize>(lens: &Lens<'_>, shift: Raw<D>) -> Raw<D> {
    let (shift, depth) = (shift.map(|part| part.wrapping_sub(WORLD)), &lens.depth);
    let low_bits =
        Raw([depth.input_shift, depth.slot_shift, depth.input_shift].map(|bits| bits as i32));
    if D == 2 { shift } else { shift.zip(low_bits.resize(), |part, bits| part & !31 | bits) }
}
