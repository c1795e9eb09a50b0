//! Moving particles. Those that die in this tick, leave the world or hit a floor in a way that must be
//! reported are set aside for `physics` to settle, so that they never slow their neighbours.

use super::{
    collider::bounce::{Body, Surface},
    data::{ASIDE, Contact, Field, Records, Slot, Source, Step, link},
    lang::{Condition, Flow, Machine, Ref, Var, Vector, VectorVar, Word},
    list,
};

/// Gravity and drag.
#[derive(Clone, Copy)]
pub struct Acceleration<const D: usize> {
    pub gravity: Vector<D>,
    pub loss: Word,
}

impl<const D: usize> Acceleration<D> {
    #[inline(always)]
    pub fn of(source: Ref<'_, Source>) -> Self {
        let motion = source.part(|it| &it.motion);
        Self { gravity: motion.vector(|it| &it.gravity), loss: motion.get(|it| &it.loss) }
    }

    /// [`damped`](Self::damped), but it rounds each way in turn, as often as is fair. `dither` goes evenly through
    /// all words from tick to tick.
    #[inline(always)]
    pub fn damped_fairly(&self, step: Vector<D>, dither: Word) -> Vector<D> {
        step.map(|part| {
            let [low, high] = part.wide(self.loss);
            part - high - (dither ^ part.sign()).below(low)
        })
    }

    /// Drag rounds towards zero, so that a particle always comes to rest, and the same from both sides.
    #[inline(always)]
    pub fn damped(&self, step: Vector<D>) -> Vector<D> {
        step.map(|part| part - Word::of(0).less(part) - part.high(self.loss))
    }

    /// That, for a loss that may be zero. `is_damped` is then zero, and otherwise one.
    #[inline(always)]
    pub fn damped_if(&self, step: Vector<D>, is_damped: Word) -> Vector<D> {
        step.map(|part| part - (Word::of(0).less(part) & is_damped) - part.high(self.loss))
    }
}

/// Where a kernel has got to in its list, and what it has set aside.
pub struct Progress<'m> {
    m: &'m Machine,
    job: Ref<'m, Step>,
    /// The address that links count from.
    pub slots: Word,
    /// Those of the particle at hand, and of the one before it.
    pub at: Var,
    previous: Var,
    /// The bytes of `job.aside` that are in use. If that is all, it has stopped at the last of them.
    pub filled: Var,
}

impl<'m> Progress<'m> {
    #[inline(always)]
    pub fn new(m: &'m Machine, job: Ref<'m, Step>, first: Word) -> Self {
        let slots = job.get(|it| &it.slots);
        Self { m, job, slots, at: m.var(slots + first), previous: m.var(slots), filled: m.var(0) }
    }

    /// Sets the particle at hand aside if `rare` is negative, and goes on to the one at `next`. Returns whether there is one.
    #[inline(always)]
    pub fn go_on(&self, rare: Word, next: Word) -> Flow<Condition> {
        let Self { m, job, slots, at, previous, filled } = self;
        m.try_when(rare.negative(), || {
            job.part(|it| &it.aside).plus(filled.get()).store(previous.get() - *slots);
            filled.update(|filled| filled + 4);
            m.leave_if((filled.get() ^ (4 * ASIDE as i32)).zero())
        })?;
        previous.set(at.get());
        at.set(next);
        Ok(next.differs_from(*slots))
    }
}

/// What a kernel has code for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Steps that change along y alone, with no floor and no contacts.
    Falling,
    /// Any steps, likewise.
    Free,
    Touching,
}

/// Returns what it [filled](Progress::filled). `accelerate` gives a step after the steady forces.
#[inline(always)]
fn advance<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    source: Ref<'_, Source>,
    first: Word,
    kind: Kind,
    accelerate: impl Fn(Vector<D>) -> Vector<D>,
) -> Word {
    let touching = kind == Kind::Touching;
    let (progress, deadline) = (Progress::new(m, job, first), job.get(|it| &it.deadline));
    let floor = source.part(|it| &it.motion.floor);
    let (height, mask) = (floor.get(|it| &it.height), m.hold(link::NEXT));
    let (slots, at) = (progress.slots, &progress.at);
    // Steps are loaded a round ahead. See `list::Ahead`.
    let step_at = |address: Word| m.at::<Slot<D>>(address).vector::<D, D>(|it| &it.step);
    let ahead = VectorVar::new(m, step_at(at.get()));
    m.repeat(|| {
        let slot = m.at::<Slot<D>>(at.get());
        let link = slot.get(|it| &it.link);
        let new = accelerate(ahead.get());
        let next = slots + (link & mask);

        let (step, start) = (VectorVar::new(m, new), slot.vector(|it| &it.biased));
        // Negative if it is to be set aside.
        let rare = m.var(link - deadline);
        if touching {
            m.when(link.has(link::CONTACT | link::WAS_TOUCHING), || {
                let contact = link & link::CONTACT as i32;
                let cleared = link.down(3) << 3;
                slot.set(|it| &it.link, cleared | (contact + 3) & link::WAS_TOUCHING as i32);
                m.when((contact ^ Contact::Stuck as i32).zero(), || {
                    slot.set(|it| &it.link, link);
                    step.set(Vector::splat(0));
                });
            });
        }
        let position = VectorVar::new(m, start + step.get());
        if touching {
            m.when(height.less(position.get().y).non_zero(), || {
                let is_aside = floor.get(|it| &it.aside_above).less(step.get().y);
                m.when(is_aside.non_zero(), || {
                    slot.set(|it| &it.link, slot.get(|it| &it.link) | link::NEAR as i32);
                    rare.set(-1);
                });
                // One that is stuck under the floor stays there.
                let is_stuck = ((link & link::CONTACT as i32) ^ Contact::Stuck as i32).below(1);
                m.when((is_aside | is_stuck).zero(), || {
                    let body = Body { position: &position, step: &step };
                    let depth = position.get().y - height;
                    let surface = Surface::Floor(floor, source);
                    let (contact, _) = body.bounce(m, surface, depth, link & link::CONTACT as i32);
                    slot.set(|it| &it.link, link.down(3) << 3 | contact);
                });
            });
        }
        slot.set_vector(|it| &it.biased, position.get());
        if kind == Kind::Falling {
            slot.set(|it| &it.step[1], new.y);
        } else {
            slot.set_vector(|it| &it.step, step.get());
        }
        m.speculate(|| next.differs_from(slots), || ahead.set(step_at(next)));
        progress.go_on(rare.get() | position.get().any(), next)
    });
    progress.filled.get()
}

/// Gravity along y, and nothing else: the time is nearly all loads.
pub fn fall<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    _: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let gravity = source.get(|it| &it.motion.gravity[1]);
    advance::<D>(m, job, source, first, Kind::Falling, |step| Vector {
        y: step.y + gravity,
        ..step
    })
}

/// Any gravity, and a floor.
pub fn fly<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    _: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let steady = Acceleration::<D>::of(source);
    advance(m, job, source, first, Kind::Touching, |step| step + steady.gravity)
}

/// Those, and drag.
pub fn glide<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    _: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let steady = Acceleration::<D>::of(source);
    advance(m, job, source, first, Kind::Touching, |step| steady.damped(step) + steady.gravity)
}

/// Gravity and drag, with nothing to touch.
pub fn sail<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    _: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let steady = Acceleration::<D>::of(source);
    advance(m, job, source, first, Kind::Free, |step| steady.damped(step) + steady.gravity)
}

/// For particles that never move. It only sets aside those that die.
pub fn age<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    _: Ref<'_, Field>,
    _: Ref<'_, Source>,
    first: Word,
) -> Word {
    let (progress, deadline) = (Progress::new(m, job, first), job.get(|it| &it.deadline));
    let mask = m.hold(link::NEXT);
    m.repeat(|| {
        let link = m.at::<Slot<D>>(progress.at.get()).get(|it| &it.link);
        progress.go_on(link - deadline, progress.slots + (link & mask))
    });
    progress.filled.get()
}

/// What [`Acceleration::damped_fairly`] takes, by steps of the golden ratio.
#[inline(always)]
pub fn dither(job: Ref<'_, Step>) -> Word {
    job.get(|it| &it.ticks) * 0x9E37_79B9u32 as i32
}

/// [`glide`], for long lives.
pub fn glide_far<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    _: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let (steady, dither) = (Acceleration::<D>::of(source), dither(job));
    advance(m, job, source, first, Kind::Touching, |step| {
        steady.damped_fairly(step, dither) + steady.gravity
    })
}

/// A floor alone, after a speed limit has seen to gravity and drag.
pub fn drift<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    _: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    advance::<D>(m, job, source, first, Kind::Touching, |step| step)
}

/// Adds each particle's position to its trail.
pub fn remember<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    records: Ref<'_, Records>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let start = job.get(|it| &it.spare) + job.get(|it| &it.ring_head);
    let start = start + records.get(|it| &it.start) + records.get(|it| &it.ring);
    let (stride, origin) = (records.get(|it| &it.stride), source.vector(|it| &it.anchors[1]));
    list::each::<D>(m, job.get(|it| &it.slots), first, |slot, _| {
        let place = m.at::<[i32; D]>(start + stride * (slot.get(|it| &it.traits) & 0xFFFF));
        place.set_vector(|it| it, slot.vector::<D, D>(|it| &it.biased) - origin);
        Ok(())
    })
}
