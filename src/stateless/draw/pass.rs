//! Drawing groups, a batch at a time.

use super::{
    super::{
        Moment,
        batch::{self, HEADS, TAILS},
        groups::{Ages, Instant},
        part::Part,
        schedule::BRIEF,
    },
    stage::Stage,
    stamp::{Method, Stamp},
    thinning::{self, Stretch},
};
use crate::{
    draw::{Flush, canvas, view::Common},
    gpu::Target,
    gte::Mixer,
    kernel::{
        STAMP_DOT_PAIRS, StampKernel,
        data::{
            draw_flags,
            stateless::{Groups, Run, Samples, Track, troubles::OUT_OF_REACH},
        },
    },
    machine::{Machine, Memory},
    math::{Raw, Vector, scalar::ONE},
};
use core::slice;
use heapless::VecView;

/// The drawing of one part.
pub struct Pass<'p, 't, const D: usize> {
    pub stage: &'p mut Stage,
    pub m: &'p Machine,
    pub mixer: &'p Mixer<'p>,
    pub view: &'p Common<'p>,
    pub moment: &'p Moment,
    pub target: &'p mut Target<'t>,
    pub flush: Option<Flush<'p>>,
    pub samples: &'p Samples,
    pub part: &'p Part,
    pub stamp: &'p Stamp,
    /// That of the stamp's which suits the view.
    pub method: &'p Method,
    /// How many tracks the runs that wait have, and all their troubles.
    pub waiting: [u32; 2],
}

impl<const D: usize> Pass<'_, '_, D> {
    /// Draws all its part's groups, up to `BATCH` at a time.
    #[inline(never)]
    pub fn draw_all<const BATCH: usize>(&mut self, instant: &Instant<'_>) {
        let (part, mut runs) = (self.part, heapless::Vec::<Run, BATCH>::new());
        instant.each(part, Ages::ALIVE, &mut |groups| {
            while groups.left != 0 {
                self.draw(groups, &mut runs);
            }
        });
        if !runs.is_empty() {
            self.draw(&mut Groups::default(), &mut runs);
        }
    }

    /// Draws a batch of `groups`, after the `runs` that wait. Those of a burst may be left to wait for the next
    /// one's, until this is given no groups.
    #[inline(never)]
    fn draw(&mut self, groups: &mut Groups, runs: &mut VecView<Run>) {
        let (m, start) = (self.m, runs.len());
        // Streaks leave room for their youngest runs to be split.
        batch::list(m, groups, runs, self.stamp.streak.is_some().into());
        m.lend_gte(self.mixer.gte());
        if let Some(seconds) = self.stamp.streak {
            self.find_tails(seconds, groups, runs, start);
        }
        let how = (&mut self.stage.scale, &self.part.motion, &groups.axes);
        self.waiting[1] |= batch::pose(m, how, runs.get_mut(start..).unwrap_or_default(), HEADS);
        self.waiting[0] += groups.listed;
        let may_wait = groups.period == 0 && groups.size != 0 && runs.len() <= runs.capacity() / 2;
        if !may_wait && !runs.is_empty() {
            self.draw_waiting(runs);
            runs.clear();
        }
    }

    #[inline(always)]
    fn draw_waiting(&mut self, runs: &mut [Run]) {
        let ([tracks, troubles], method) = (core::mem::take(&mut self.waiting), self.method);
        if self.stage.job.canvas.flags & draw_flags::TINTED != 0 {
            self.light(runs);
        }
        if self.stage.is_whole
            && method.paired_size == 0
            && troubles & OUT_OF_REACH == 0
            && method.fits(self.room(), tracks, runs.len() as u32)
        {
            self.stamp(method.kernels[usize::from(troubles == 0)], runs, (tracks, 0));
        } else {
            self.draw_singly(runs);
        }
    }

    /// How many words of the buffer are free.
    #[inline(always)]
    fn room(&self) -> u32 {
        (self.stage.job.canvas.end - self.stage.job.canvas.out) / 4
    }

    /// Draws `runs`, which have `count` tracks at a stride of two to the power `shift`.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn stamp(&mut self, kernel: StampKernel, runs: &[Run], (count, shift): (u32, u32)) {
        let (m, packets) = (self.m, self.target.link_to(0));
        m.lend_mut(Memory::Entries, self.target.entries);
        m.lend_packets(self.target.words, packets);
        let first = m.lend(Memory::Slots, runs);
        (self.stage.job.end, self.stage.job.stride) =
            (first + size_of_val(runs) as u32, (size_of::<Track>() as u32) << shift);
        // SAFETY: each caller gives at least one run, all of them posed, in reach and with a track, and has made
        // sure of the room. The table and the buffer are on loan, and so is the GTE for as long as there is a pass.
        self.stage.counts[1] += unsafe {
            kernel.run(m, &mut self.stage.job, self.samples, &self.stamp.dress.style, first)
        };
        self.stage.counts[0] += count;
    }

    /// Pairs the runs that can be, and thins the rest.
    #[inline(never)]
    fn draw_singly(&mut self, mut runs: &mut [Run]) {
        let (method, share) = (self.method, self.moment.share.to_bits().clamp(0, ONE));
        let may_pair = self.stage.is_whole && self.stage.job.canvas.flags & draw_flags::TINTED == 0;
        let paired_size = if may_pair { method.paired_size } else { 0 };
        while let Some(count) = runs.first().map(|run| run.end - run.first) {
            if let [a, b, ..] = runs
                && (a.first, a.end, count, a.head.troubles | b.head.troubles)
                    == (b.first, b.end, paired_size, 0)
                && method.fits(self.room(), 2 * count, 2)
            {
                self.stamp(STAMP_DOT_PAIRS[D - 2], &runs[..2], (2 * count, 0));
                runs = &mut runs[2..];
            } else if let Some(run) = runs.split_off_first_mut() {
                thinning::kept(run, share as u32)
                    .for_each(|stretch| self.draw_stretch(run, stretch));
            }
        }
    }

    /// Draws as much of a stretch as there turns out to be room for.
    #[inline(always)]
    fn draw_stretch(&mut self, run: &mut Run, Stretch { first, mut count, shift }: Stretch) {
        let (method, troubles) = (self.method, run.head.troubles | self.stage.blindness);
        let (kernel, is_in_reach) =
            (method.kernels[usize::from(troubles == 0)], troubles & OUT_OF_REACH == 0);
        run.end = first;
        while is_in_reach && let some @ 1.. = method.fitting(self.room(), count) {
            (run.first, run.end, count) = (run.end, run.end + (some << shift), count - some);
            self.stamp(kernel, slice::from_ref(run), (some, shift));
            if cfg!(feature = "embedded-graphics")
                && let Some(flush) = &mut self.flush
            {
                canvas::empty(&mut self.stage.job.canvas, self.target, *flush);
            }
        }
        self.stage.counts[0] += count;
        self.stage.counts[if is_in_reach { 2 } else { 1 }] += count;
    }

    /// Tints each run with the light at its middle, or on an axis that wraps at that of its box.
    #[inline(never)]
    fn light(&mut self, runs: &mut [Run]) {
        let (Self { mixer, view, stage, moment, .. }, Some(light)) = (&*self, self.view.light)
        else {
            return;
        };
        let about = Raw::<D>::of(
            moment.wrap_about.unwrap_or(moment.position) + Vector::from_bits(view.sight.offset),
        );
        mixer.for_the_game(|| {
            for run in runs {
                let place = Raw::<D>::from_fn(|axis| match stage.scale.masks[axis] {
                    0xFFFF => stage.eye.bits()[axis]
                        .saturating_add(run.head.offset[axis] << self.stage.job.canvas.shift[0]),
                    _ => about.get(axis),
                });
                run.tint = light(place.vector()).word();
            }
        });
    }

    /// Gives each run of streaks its tail. That reaches back no further than the last of them was born, unless
    /// they wrap, and then there is no birthplace to be seen. So that a young run's older streaks are not cut
    /// short with that one, it is split into runs that were each born in a brief time.
    #[inline(never)]
    fn find_tails(&mut self, seconds: i32, groups: &Groups, runs: &mut VecView<Run>, start: usize) {
        let (Part { schedule, motion, .. }, mut index) = (self.part, start);
        while let (has_room, Some(run)) = (!runs.is_full(), runs.get_mut(index)) {
            (run.tail.age, run.tail.random) = ((run.head.age - seconds).max(0), run.head.random);
            if run.tail.age < groups.spread
                && let (Some(flow), None) = (&schedule.flow, &motion.wraps)
            {
                let until = run.tail.age.max(schedule.lateness(run.first) + BRIEF as i32);
                let (whole, end) =
                    (*run, run.first - run.first % flow.size.max(1) + flow.born_by(until));
                let is_split = has_room && (run.first + 1..run.end).contains(&end);
                run.end = if is_split { end } else { run.end };
                run.tail.age = run.tail.age.max(schedule.lateness(run.end - 1)).min(run.head.age);
                if is_split {
                    _ = runs.push(Run { first: end, ..whole });
                }
            }
            index += 1;
        }
        let how = (&mut self.stage.scale, motion, &groups.axes);
        batch::pose(self.m, how, runs.get_mut(start..).unwrap_or_default(), TAILS);
    }
}
