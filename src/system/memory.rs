//! Where a system keeps its arrays. The engine sees only slices, so all sizes share its code.

use super::place::Attributes;
use crate::{
    engine::{Emitter, Loaded, events::Event},
    kernel::data::{Slot, Words},
    stream::MAX_SLOTS,
};

/// A system's arrays.
pub struct Parts<'m, 'a, const D: usize, A> {
    pub slots: &'m [Slot<D>],
    pub attributes: &'m [A],
    pub effects: &'m [Option<Loaded<'a, D>>],
    pub emitters: &'m [Emitter<'a, D>],
    pub events: &'m [Option<Event<'a, A>>],
    pub spare: &'m [u32],
}

/// The same, to change.
pub struct PartsMut<'m, 'a, const D: usize, A> {
    pub slots: &'m mut [Slot<D>],
    pub attributes: &'m mut [A],
    pub effects: &'m mut [Option<Loaded<'a, D>>],
    pub emitters: &'m mut [Emitter<'a, D>],
    /// What each one's births are stamped with.
    pub labels: &'m mut [Attributes<'a, A>],
    /// Two halves: the last frame's, and the one being written.
    pub events: &'m mut [Option<Event<'a, A>>],
    pub spare: &'m mut [u32],
}

/// What a [`ParticleSystem`](crate::ParticleSystem) can live in. It cannot be implemented outside this crate.
pub trait Storage<'a, const D: usize, A> {
    #[doc(hidden)]
    fn parts(&self) -> Parts<'_, 'a, D, A>;
    #[doc(hidden)]
    fn parts_mut(&mut self) -> PartsMut<'_, 'a, D, A>;
}

/// Memory inside the system itself. [`System2d`](crate::System2d) says what the sizes are.
#[derive(Clone)]
pub struct Arrays<
    'a,
    const D: usize,
    const N: usize,
    const EFFECTS: usize,
    const STREAMS: usize,
    const EVENTS: usize,
    const SPARE: usize,
    A,
> {
    slots: [Slot<D>; N],
    attributes: [A; N],
    effects: [Option<Loaded<'a, D>>; EFFECTS],
    emitters: [Emitter<'a, D>; STREAMS],
    labels: [Attributes<'a, A>; STREAMS],
    events: [[Option<Event<'a, A>>; EVENTS]; 2],
    spare: [u32; SPARE],
}

impl<
    const D: usize,
    const N: usize,
    const EFFECTS: usize,
    const STREAMS: usize,
    const EVENTS: usize,
    const SPARE: usize,
    A: Copy,
> Arrays<'_, D, N, EFFECTS, STREAMS, EVENTS, SPARE, A>
{
    /// Makes one at `place`, an item at a time.
    ///
    /// # Safety
    ///
    /// `place` must be valid for writes.
    #[allow(unsafe_code)]
    pub(super) unsafe fn write(place: *mut Self, blank: A) {
        unsafe fn fill<T, const COUNT: usize>(array: *mut [T; COUNT], value: impl Fn() -> T) {
            // SAFETY: each index is within the array.
            (0..COUNT).for_each(|index| unsafe { array.cast::<T>().add(index).write(value()) });
        }
        Self::check();
        // SAFETY: as the caller promises.
        unsafe {
            fill(&raw mut (*place).slots, || Slot::ZERO);
            fill(&raw mut (*place).attributes, || blank);
            fill(&raw mut (*place).effects, || None);
            fill(&raw mut (*place).emitters, || Emitter::IDLE);
            fill(&raw mut (*place).labels, || Attributes::Blank);
            [0, 1].into_iter().for_each(|half| fill(&raw mut (*place).events[half], || None));
            fill(&raw mut (*place).spare, || 0);
        }
    }

    const fn check() {
        const { assert!(D == 2 || D == 3, "a system is 2D or 3D") };
        const { assert!(N <= MAX_SLOTS, "a system holds at most 16,000 particles") };
        const { assert!(EFFECTS <= 255, "a system holds at most 255 effects") };
    }

    pub(super) const fn new(blank: A) -> Self {
        Self::check();
        Self {
            slots: [Slot::ZERO; N],
            attributes: [blank; N],
            effects: [const { None }; EFFECTS],
            emitters: [const { Emitter::IDLE }; STREAMS],
            labels: [Attributes::Blank; STREAMS],
            events: [[None; EVENTS]; 2],
            spare: [0; SPARE],
        }
    }
}

impl<
    'a,
    const D: usize,
    const N: usize,
    const EFFECTS: usize,
    const STREAMS: usize,
    const EVENTS: usize,
    const SPARE: usize,
    A,
> Storage<'a, D, A> for Arrays<'a, D, N, EFFECTS, STREAMS, EVENTS, SPARE, A>
{
    #[inline]
    fn parts(&self) -> Parts<'_, 'a, D, A> {
        let Self { slots, attributes, effects, emitters, events, spare, .. } = self;
        Parts { slots, attributes, effects, emitters, events: events.as_flattened(), spare }
    }

    #[inline]
    fn parts_mut(&mut self) -> PartsMut<'_, 'a, D, A> {
        let Self { slots, attributes, effects, emitters, labels, events, spare } = self;
        PartsMut {
            slots,
            attributes,
            effects,
            emitters,
            labels,
            events: events.as_flattened_mut(),
            spare,
        }
    }
}
