//! One stream.

use super::list::List;
use crate::{
    compile::{Clock, Dress, Plan, Pose, Program, Reaction, ReactionKind},
    effect::Trigger,
    handle::ColliderId,
    kernel::{
        ForceKernel, MotionKernel,
        data::{
            Field, Motion, Outline, Source, WORLD, Words, birth_flags::SWERVES, draw_flags::PACED,
        },
    },
    math::{Raw, scalar},
};
use core::mem::offset_of;

/// The particles from one source, oldest first. Every decision that is the same for all of them is made here,
/// and not in a loop.
#[derive(Clone, Copy)]
#[repr(C)] // Kernels are given the source, whose address is then its own.
pub struct Stream<const D: usize> {
    pub source: Source,
    pub particles: List,
    pub outline: Outline,
    /// How far its emitter went in the last tick, and where that one's target is in the world.
    pub velocity: Raw<D>,
    pub target: Raw<D>,
    pub pose: Pose,
    /// Whether that is other than none.
    pub is_posed: bool,
    /// Whether its particles' positions count from there.
    pub is_local: bool,
    /// Whether it holds bursts from several places, each of which its particles' forces count from.
    pub is_gathered: bool,
    /// How many of its ticks pass in one of the system's, and how far it has got beyond its time, in 256ths.
    pub pace: u16,
    pub ahead: u16,
    /// How many more ticks than the system it has had.
    pub lead: u32,
    /// The byte in each trail's ring of the newest position.
    pub ring_head: u32,

    pub plan: Plan,
    pub motion: Option<MotionKernel>,
    /// Whether running that and [burying](crate::physics::bury) what it sets aside is all of a tick, but for its fields.
    pub is_plain: bool,
    /// The kernel of which that is so, fields and all, if there is one.
    pub whole_tick: Option<MotionKernel>,
    pub fields: Fields,
    /// That of [`Fields::One`].
    pub field: Field,
    /// A bit for each of the system's forces that is one of its fields.
    pub forces: u8,
    pub has_speed_limit: bool,
    /// Whether it has a kill rule, or more to meet than a floor.
    pub needs_sweep: bool,
    /// Whether it wraps, or has a trail.
    pub has_aftermath: bool,
    /// If its `motion` knows nothing of contacts, the kernel that does.
    pub touching_motion: Option<MotionKernel>,
    /// A bit for each of the system's colliders that applies; and the one, if that is a floor.
    pub colliders: u16,
    pub floor: Option<Floor>,

    pub dress: Dress,
    /// How far from the emitter its particles can be, in whole units, or zero if that is not known.
    pub reach: u32,
}

const _: () =
    assert!(offset_of!(Stream<3>, outline) == offset_of!(Stream<3>, particles) + size_of::<List>());

/// The forces on a stream that are not part of its motion.
#[derive(Clone, Copy)]
pub enum Fields {
    None,
    /// One of its effect's own, which has a kernel. There may be a second that moves too, if nothing is touched.
    One(ForceKernel, Option<MotionKernel>),
    Any,
}

impl Fields {
    #[inline(always)]
    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Floor {
    pub id: ColliderId,
    pub height: i32,
    pub reaction: Reaction,
}

impl Floor {
    /// Tells a motion kernel what particles of `program` do there.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn tell(&self, motion: &mut Motion, program: &Program<'_>) {
        motion.floor.resting_step =
            scalar::mul(motion.gravity[1].max(0), motion.resting[0]) + motion.resting[1];
        motion.floor.rebound = self.reaction.rebound;
        motion.floor.aside_above = match self.reaction.kind {
            ReactionKind::Bounce if program.watches(Trigger::Hit) => motion.floor.resting_step,
            ReactionKind::Bounce => i32::MAX,
            _ => i32::MIN,
        };
    }
}

impl<const D: usize> Stream<D> {
    /// The byte at which it has a [`Sighted`](crate::kernel::data::Sighted).
    pub const SIGHTED: usize = offset_of!(Self, outline) - 4;

    pub const EMPTY: Self = Self {
        source: Source::ZERO,
        particles: List::EMPTY,
        outline: Outline::ZERO,
        target: Raw::ZERO,
        pose: Pose::NONE,
        is_posed: false,
        pace: 256,
        ahead: 0,
        lead: 0,
        velocity: Raw::ZERO,
        is_local: false,
        is_gathered: false,
        ring_head: 0,
        plan: Plan::NONE,
        motion: None,
        is_plain: false,
        whole_tick: None,
        field: Field::ZERO,
        fields: Fields::None,
        forces: 0,
        has_speed_limit: false,
        needs_sweep: false,
        has_aftermath: false,
        touching_motion: None,
        colliders: 0,
        floor: None,
        dress: Dress::NONE,
        reach: 0,
    };

    /// For a stream with no particles, which is then [placed](Self::place).
    #[inline]
    pub fn set_local(&mut self, is_local: bool) {
        if is_local || self.is_local {
            (self.is_local, self.source.anchors) = (is_local, [[0; 3]; 3]);
            self.level_floor();
        }
    }

    /// Has it keep its own time.
    #[inline(always)]
    pub fn set_pace(&mut self, pace: u16, ahead: u16) {
        (self.pace, self.ahead) = (pace, ahead);
        let flags = &mut self.dress.style.flags;
        *flags = *flags & !PACED | if (pace, ahead) == (256, 0) { 0 } else { PACED };
    }

    /// What its own clock reads.
    #[inline(always)]
    pub fn time(&self, clock: &Clock) -> u32 {
        clock.ticks.wrapping_add(self.lead)
    }

    /// Where its emitter is in the world.
    #[inline(always)]
    pub fn position(&self) -> Raw<D> {
        Raw(self.outline.center).resize().map(|part| part.wrapping_sub(WORLD))
    }

    /// Puts its emitter at `position`.
    #[inline(always)]
    pub fn place(&mut self, position: Raw<D>) {
        self.outline.center[..D].copy_from_slice(&position.map(|part| part.wrapping_add(WORLD)).0);
        if self.is_local {
            self.carry();
        } else {
            self.source.anchors[0][..D].copy_from_slice(&position.0);
            self.draw_outline();
        }
    }

    #[inline(never)]
    fn carry(&mut self) {
        self.source.anchors[1] = (-self.position()).resize().0;
        self.aim_at(self.target);
        self.level_floor();
    }

    /// Puts its emitter's target there.
    #[inline]
    pub fn aim_at(&mut self, target: Raw<D>) {
        (self.target, self.source.anchors[2]) = (target, (target - self.origin()).resize().0);
    }

    /// Tells the motion kernel where the floor is among its positions.
    #[inline(never)]
    pub fn level_floor(&mut self) {
        let height =
            |floor: &Floor| (floor.height + WORLD).saturating_add(self.source.anchors[1][1]);
        self.source.motion.floor.height = self.floor.as_ref().map_or(i32::MAX, height);
        self.draw_outline();
    }

    #[inline(always)]
    fn draw_outline(&mut self) {
        // A floor lifts what is born under it, by any distance.
        let is_buried = self.source.anchors[0][1] + WORLD > self.source.motion.floor.height;
        self.outline.radius = if is_buried { 0 } else { self.reach };
    }

    /// Takes note that the particles that are alive at `ticks` may be beyond its reach. A late one
    /// lasts a tick more than its life, and may be drawn for one after that.
    #[inline]
    pub fn disturb(&mut self, ticks: u32, longest_life: u32) {
        self.outline.strays_until = ticks.wrapping_add(longest_life + 2);
    }

    /// Gives up the kernel that knows nothing of contacts, if it has that.
    pub fn allow_contacts(&mut self) {
        if let Some(kernel) = self.touching_motion.take() {
            self.motion = Some(kernel);
            self.choose_whole_tick();
        }
    }

    /// Makes `whole_tick` right, after a change to how it moves.
    #[inline(never)]
    pub fn choose_whole_tick(&mut self) {
        self.whole_tick = match self.fields {
            Fields::None if self.is_plain => self.motion,
            Fields::One(_, moving) if self.is_plain && self.touching_motion.is_some() => moving,
            _ => None,
        };
    }

    /// Takes on how the particles of `other` move. If it `has_particles`, they may have touched something.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn follow(&mut self, other: &Self, has_particles: bool) {
        (self.source.motion, self.plan, self.motion) =
            (other.source.motion, other.plan, other.motion);
        (self.fields, self.forces, self.has_speed_limit) =
            (other.fields, other.forces, other.has_speed_limit);
        (self.colliders, self.floor, self.reach) = (other.colliders, other.floor, other.reach);
        (self.needs_sweep, self.is_plain, self.field) =
            (other.needs_sweep, other.is_plain, other.field);
        let may_have_touched = self.touching_motion.is_none() && has_particles;
        (self.whole_tick, self.touching_motion) = (other.whole_tick, other.touching_motion);
        if may_have_touched {
            self.allow_contacts();
        }
        self.source.flags = self.source.flags & !SWERVES | other.source.flags;
        self.level_floor();
        if self.is_gathered {
            self.gather();
        }
    }

    /// Takes note that it now holds bursts from several places.
    pub fn gather(&mut self) {
        (self.is_gathered, self.fields, self.reach, self.outline.radius) =
            (true, Fields::Any, 0, 0);
        self.whole_tick = None;
    }

    /// Where in the world its particles' positions count from.
    #[inline(always)]
    pub fn origin(&self) -> Raw<D> {
        -Raw(self.source.anchors[1]).resize()
    }

    /// A particle's position in the world.
    #[inline(never)]
    pub fn in_world(&self, position: Raw<D>) -> Raw<D> {
        if self.is_local { position.zip(self.position(), i32::saturating_add) } else { position }
            .clamp_to_world()
    }
}
