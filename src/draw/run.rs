//! Drawing many streams in one run of a kernel.
//!
//! A game has many small streams and few looks. Starting a kernel costs as much as three particles do, and more if
//! another has pushed it out of the cache since. In 2D only neighbours are run together, since that keeps their order.

#![allow(unsafe_code)]

use super::{outfit::Outfit, painter::Painter};
use crate::{
    kernel::data::{
        Slot, Tables, Waiting,
        draw_flags::{BETWEEN, FIGURE, PACED, UNUSUAL},
    },
    machine::Memory,
    stream::{At, Stream},
};
use core::{mem::MaybeUninit, ptr};

/// The flags of streams that are drawn [alone](Painter::paint_alone).
const ALONE: u32 = UNUSUAL | PACED | FIGURE;

/// The most streams that are looked at together, which is a bit for each.
pub const MOST: usize = u32::BITS as usize;

/// What has a stream to draw.
pub trait Member<const D: usize> {
    /// What starts with an effect's [`Tables`].
    type Effect;

    fn stream(&self) -> &Stream<D>;
    fn outfit(&self) -> &Outfit<D>;
    /// The index of its effect.
    fn effect(&self) -> usize;
    /// Its first particle in a draw that is between ticks.
    fn first_between(&self, slots: &[Slot<D>]) -> Option<At>;
}

/// How a run ended.
pub struct Outcome {
    /// A bit for each stream that it came to.
    pub reached: u32,
    /// If it stopped in the last of those, the particle that this was before.
    pub stopped: Option<Option<At>>,
}

/// The streams that follow the first of a run.
struct Followers {
    /// A bit for each, and for the first.
    reached: u32,
    count: usize,
    particles: usize,
}

impl Followers {
    #[inline(always)]
    fn none() -> Self {
        Self { reached: 1, count: 0, particles: 0 }
    }

    /// Queues those of `members` that are `seen` and are like the first. They must agree on whether any of the `deciding` flags is set.
    #[inline(never)]
    fn find<const D: usize, M: Member<D>>(
        queue: &mut [MaybeUninit<Waiting>; MOST],
        (members, mut seen): (&[M], u32),
        deciding: u32,
        [first_effect, first_member]: [u32; 2],
    ) -> Self {
        let (mut found, mut bit) = (Self::none(), 1);
        let [lead, ..] = members else { return found };
        let (mut member, own) = (members.as_ptr(), &lead.stream().dress);
        let (kind, is_clear) = (own.kind, own.style.flags & deciding == 0);
        while seen > 1 {
            (member, seen, bit) = (member.wrapping_add(1), seen >> 1, bit << 1);
            if seen & 1 == 0 {
                continue;
            }
            // SAFETY: only members have bits.
            let member = unsafe { &*member };
            let Stream { particles, dress, .. } = member.stream();
            if dress.kind == kind
                && dress.style.flags & ALONE == 0
                && (dress.style.flags & deciding == 0) == is_clear
            {
                queue[found.count % MOST].write(Waiting {
                    first: At::bits(particles.head()),
                    effect: first_effect + (member.effect() * size_of::<M::Effect>()) as u32,
                    style: first_member
                        + (ptr::from_ref(&dress.style).addr() - members.as_ptr().addr()) as u32,
                });
                found = Self {
                    reached: found.reached | bit,
                    count: found.count + 1,
                    particles: found.particles + particles.len(),
                };
            } else if D == 2 {
                break;
            }
        }
        found
    }
}

impl<const D: usize> Painter<'_, '_, D> {
    /// Draws the first of `members`, whose effect has these `tables`, and with it those of the others that are `seen` and are like it.
    /// `None` if it must be drawn alone.
    ///
    /// # Safety
    ///
    /// Only members may have bits in `seen`. Each of those must have a particle to draw, and its effect must be among the `effects`.
    #[inline(never)]
    pub unsafe fn paint_run<M: Member<D>>(
        &mut self,
        (members, effects): (&[M], &[M::Effect]),
        tables: &Tables,
        seen: u32,
    ) -> Option<Outcome> {
        let lead = members.first()?;
        let Stream { dress, particles, .. } = lead.stream();
        let heads =
            lead.outfit().heads.filter(|_| (dress.style.flags | self.canvas.flags) & ALONE == 0)?;
        if dress.depth_bias != self.bias {
            self.set_bias(dress.depth_bias);
        }
        self.in_mode(
            dress.modes[0],
            #[inline(always)]
            |it| {
                let (m, queue) = (it.machine(it.gte), &mut [MaybeUninit::uninit(); MOST]);
                let addresses =
                    [m.lend(Memory::Effects, effects), m.lend(Memory::Streams, members)];
                let flags = dress.style.flags | it.canvas.flags;
                let deciding = heads.deciding(it.canvas.flags, flags);
                let mut followers = if seen == 1 {
                    Followers::none()
                } else {
                    Followers::find(queue, (members, seen), deciding, addresses)
                };
                let (mut kernel, mut first) = (heads.plain_for(flags), particles.head());
                if flags & heads.not_plain != 0 {
                    kernel = heads.any;
                } else if !it.holds(heads.bytes, particles.len() + followers.particles) {
                    followers = Followers::none();
                    kernel =
                        if it.holds(heads.bytes, particles.len()) { kernel } else { heads.any };
                }
                let Followers { reached, count, .. } = followers;
                if it.canvas.flags & BETWEEN != 0 {
                    // SAFETY: so many have been written.
                    first = look_back(
                        unsafe { queue[..count % MOST].assume_init_mut() },
                        (members, reached),
                        it.slots,
                    );
                }

                let start = m.lend(Memory::Queue, queue);
                it.canvas.queue = [start, start + (count * size_of::<Waiting>()) as u32];
                m.lend(Memory::Slots, it.slots);
                m.lend(Memory::Spare, it.spare);
                // SAFETY: all that the canvas and the queue point to is on loan, and each list is in the slots. What the kernel
                // returns is one of their links.
                let next = unsafe {
                    At::from_bits(kernel.run(&m, it.canvas, tables, &dress.style, At::bits(first)))
                };
                if it.canvas.stop == 0 {
                    return Outcome { reached, stopped: None };
                }
                let [at, end] = core::mem::take(&mut it.canvas.queue);
                Outcome { reached: without_last(reached, (end - at) as usize), stopped: Some(next) }
            },
        )
    }
}

/// Has the members that are `reached` start from those that have just died. Returns the first one's first.
#[inline(never)]
fn look_back<const D: usize>(
    queue: &mut [Waiting],
    (members, mut reached): (&[impl Member<D>], u32),
    slots: &[Slot<D>],
) -> Option<At> {
    let mut rest = members.iter();
    let first = rest.next()?.first_between(slots);
    for waiting in queue {
        let member = rest.find(|_| {
            reached >>= 1;
            reached & 1 != 0
        })?;
        waiting.first = At::bits(member.first_between(slots));
    }
    first
}

/// `bits`, without its highest for each of the waiting streams in so many `bytes`.
#[cold]
#[inline(never)]
fn without_last(mut bits: u32, mut bytes: usize) -> u32 {
    let mut bit = 1 << 31;
    while bytes != 0 && bit != 0 {
        if bits & bit != 0 {
            (bits, bytes) = (bits ^ bit, bytes - size_of::<Waiting>());
        }
        bit >>= 1;
    }
    bits
}
