//! The pool's bookkeeping, with its capacity erased so that all sizes share one copy.

#[cfg(target_os = "psx")]
use super::mips as kernel;
#[cfg(not(target_os = "psx"))]
use super::portable as kernel;
use super::{Particle, particle::Birth, portable};
use crate::{
    gpu::{Link, PrimitiveArena, RectFlat, Slots, Target},
    math::{Angle, LcgRng},
};

const MAX_RUN: usize = u8::MAX as usize;

/// `slots[..live]` is a whole number of runs, and every slot after it has a `ttl` of zero. The
/// assembly in `mips` relies on the first of these.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Store<S: ?Sized> {
    pub live: usize,
    pub dropped: usize,
    /// The length of the last run, if `single` made it since the last update and may extend it.
    open_run: usize,
    extremes: Extremes,
    pub slots: S,
}

/// Upper bounds on the magnitudes that the pool has been given since it was last empty.
/// They show when nothing can wrap or saturate, so that no particle needs checking.
#[derive(Clone, Copy, Debug)]
struct Extremes {
    x: u32,
    speed: u32,
    gravity: u32,
}

impl Extremes {
    const NONE: Self = Self { x: 0, speed: 0, gravity: 0 };

    /// In 255 updates `x` stays within 8,192 + 255 * 64, and `vy` within 1,024 + 255 * 124.
    #[cfg(target_os = "psx")]
    fn are_tame(self) -> bool {
        self.x < 8192 && self.speed < 1024 && self.gravity <= 124
    }
}

impl<const N: usize> Store<[Particle; N]> {
    pub const fn new() -> Self {
        let extremes = Extremes::NONE;
        Self { live: 0, dropped: 0, open_run: 0, extremes, slots: [Particle::EMPTY; N] }
    }
}

impl Store<[Particle]> {
    #[inline(never)]
    pub fn square_burst(&mut self, rng: &mut LcgRng, birth: Birth, count: usize, range: i16) {
        let range = LcgRng::magnitude(range);
        self.append(birth, count, range, |run| kernel::fill_square(run, birth, rng, range));
    }

    #[inline(never)]
    pub fn round_burst(&mut self, rng: &mut LcgRng, birth: Birth, count: usize, speed: i16) {
        let (speed, mut local) = (LcgRng::magnitude(speed), *rng);
        self.append(birth, count, speed, |run| {
            portable::fill(run, birth, || {
                let (sin, cos) = Angle((local.next() >> 16) as u16).sin_cos();
                // The greater of two even draws is spread like a square root, which fills a disc.
                let share = local.next().max(local.next()) >> 16;
                let radius = ((speed * share) >> 12) as i32;
                let scale = |unit: i32| ((unit * radius + (1 << 15)) >> 16) as i16;
                (scale(cos), scale(sin))
            });
        });
        *rng = local;
    }

    #[inline(never)]
    pub fn single(&mut self, birth: Birth, (vx, vy): (i16, i16)) -> bool {
        let (index, open_run) = (self.live, self.open_run);
        let speed = u32::from(vx.unsigned_abs() | vy.unsigned_abs());
        self.append(birth, 1, speed, |run| portable::fill(run, birth, || (vx, vy)));
        if self.live == index {
            return false;
        }
        self.open_run = 1;
        if let Some([head, .., new]) = self.slots.get_mut(index - open_run..self.live)
            && open_run < MAX_RUN
            && head.look() == new.look()
        {
            self.open_run += open_run;
            head.run += 1;
        }
        true
    }

    /// Makes as many as fit of `count` slots live, and has `fill` write each run of them. No part
    /// of a velocity may exceed `speed`.
    #[inline(always)]
    fn append(
        &mut self,
        birth: Birth,
        count: usize,
        speed: u32,
        mut fill: impl FnMut(&mut [Particle]),
    ) {
        let Some(free) = self.slots.get_mut(self.live..).filter(|_| birth.ttl() != 0) else {
            return;
        };
        if count > free.len() {
            self.dropped = self.dropped.saturating_add(count - free.len());
        }
        let born = count.min(free.len());
        (self.live, self.open_run) = (self.live + born, 0);
        self.extremes.x |= i32::from(birth.position().0).unsigned_abs();
        self.extremes.speed |= speed;
        free[..born].chunks_mut(MAX_RUN).for_each(&mut fill);
    }

    #[inline(never)]
    pub fn update(&mut self, gravity: i16) {
        self.extremes.gravity = self.extremes.gravity.max(gravity.unsigned_abs().into());
        let Some(live) = self.slots.get_mut(..self.live) else { return };
        #[cfg(target_os = "psx")]
        if self.extremes.are_tame() {
            let survivors = super::mips::update(live, gravity);
            return self.truncate(survivors);
        }
        let survivors = portable::update(live, gravity);
        self.truncate(survivors);
    }

    /// Keeps the first `live` particles, which must be whole runs.
    #[inline]
    pub fn truncate(&mut self, live: usize) {
        for slot in self.slots.get_mut(live..self.live).unwrap_or_default() {
            slot.ttl = 0;
        }
        (self.live, self.open_run) = (live, 0);
        if live == 0 {
            self.extremes = Extremes::NONE;
        }
    }
}

/// Draws whole runs into slot `z` of a frame.
#[inline(never)]
pub(super) fn render<'f>(
    live: &[Particle],
    slots: &mut Slots<'f>,
    arena: &mut PrimitiveArena<'f, RectFlat>,
    z: usize,
    shake: (i16, i16),
) -> usize {
    let room = live.len().min(arena.remaining());
    let rects = &mut arena.spare()[..room];
    let written = slots.link_to(rects).map_or(0, |link| write_rects(live, rects, link, shake));
    slots.add_run(z, arena.take(written).unwrap_or_default());
    written
}

/// Draws whole runs into slot `z` of a game's own table.
#[inline(never)]
pub(crate) fn render_into(
    live: &[Particle],
    target: &mut Target<'_>,
    z: u16,
    shake: (i16, i16),
) -> usize {
    const WORDS: usize = size_of::<RectFlat>() / 4;
    let (start, link) = (target.used, target.link_to(target.used));
    let written = write_rects(
        live,
        RectFlat::cast(target.words.get_mut(start..).unwrap_or_default()),
        link,
        shake,
    );
    if written != 0 {
        target.used += written * WORDS;
        target.splice(target.entry(z.into()), start, target.used - WORDS);
    }
    written
}

/// Writes rects that each point to the next, the first being at `link`. Returns how many.
#[inline(always)]
fn write_rects(live: &[Particle], rects: &mut [RectFlat], link: Link, shake: (i16, i16)) -> usize {
    #[cfg(target_os = "psx")]
    let (read, written) = super::mips::render(live, rects, link, shake);
    #[cfg(not(target_os = "psx"))]
    let (read, written) = (0, 0);

    match live.get(read..) {
        None | Some([]) => written,
        Some(rest) => portable::render(rest, rects, written, link, shake),
    }
}
