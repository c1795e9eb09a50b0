//! One stream.

use super::list::List;
use crate::{
    compile::{Dress, Plan, Reaction},
    handle::ColliderId,
    kernel::{
        FLY, LookKernel, MotionKernel,
        data::{Source, WORLD, Words, birth_flags::SWERVES},
    },
    math::Raw,
};

/// The particles from one source, oldest first. Every decision that is the same for all of them is made here,
/// and not in a loop.
#[derive(Clone, Copy)]
#[repr(C)] // Kernels are given the source, whose address is then its own.
pub struct Stream<const D: usize> {
    pub source: Source,
    pub particles: List,
    /// Where its emitter is in the world, and how far that went in the last tick.
    pub position: Raw<D>,
    pub velocity: Raw<D>,
    /// Whether its particles' positions count from there.
    pub is_local: bool,
    /// Whether it holds bursts from several places, each of which its particles' forces count from.
    pub is_gathered: bool,
    /// The byte in each trail's ring of the newest position.
    pub ring_head: u32,

    pub plan: Plan,
    pub motion: Option<MotionKernel>,
    /// That again, if running it and [burying](crate::physics::bury) what it sets aside is all of a tick.
    pub plain_motion: Option<MotionKernel>,
    /// With a bit for each of the system's forces that is one of them.
    pub fields: Fields,
    pub forces: u8,
    pub has_speed_limit: bool,
    /// Whether it has a kill rule, or more to meet than a floor.
    pub needs_sweep: bool,
    /// Whether nothing steady but gravity along y acts on its particles, and none has ever touched anything.
    pub only_falls: bool,
    /// A bit for each of the system's colliders that applies; and the one, if that is a floor.
    pub colliders: u16,
    pub floor: Option<Floor>,

    pub dress: Dress,
    pub heads: Option<Painters>,
    pub trails: Option<LookKernel>,
    /// How far from the emitter its particles can be, in whole units, or zero if that is not known.
    pub reach: u32,
    /// Until this tick, some may have been put or pushed farther.
    pub strays_until: u32,
}

/// A look's kernels: for any stream, and for a [plain](crate::kernel::data::draw_flags::NOT_PLAIN) one.
#[derive(Clone, Copy)]
pub struct Painters {
    pub any: LookKernel,
    pub plain: LookKernel,
}

/// The forces on a stream that are not part of its motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fields {
    None,
    /// Only kernels, among the first so many of its effect's own forces.
    Own(u8),
    Any,
}

#[derive(Clone, Copy, Debug)]
pub struct Floor {
    pub id: ColliderId,
    pub height: i32,
    pub reaction: Reaction,
}

impl<const D: usize> Stream<D> {
    pub const EMPTY: Self = Self {
        source: Source::ZERO,
        particles: List::EMPTY,
        position: Raw::ZERO,
        velocity: Raw::ZERO,
        is_local: false,
        is_gathered: false,
        ring_head: 0,
        plan: Plan::NONE,
        motion: None,
        plain_motion: None,
        fields: Fields::None,
        forces: 0,
        has_speed_limit: false,
        needs_sweep: false,
        only_falls: false,
        colliders: 0,
        floor: None,
        dress: Dress::NONE,
        heads: None,
        trails: None,
        reach: 0,
        strays_until: 0,
    };

    /// For a stream with no particles, which is then [placed](Self::place).
    #[inline]
    pub fn set_local(&mut self, is_local: bool) {
        if is_local || self.is_local {
            (self.is_local, self.source.anchors) = (is_local, [[0; 3]; 2]);
            self.level_floor();
        }
    }

    /// Puts its emitter at `position`.
    #[inline]
    pub fn place(&mut self, position: Raw<D>) {
        self.position = position;
        if self.is_local {
            self.source.anchors[1] = (-position).resize().0;
            self.level_floor();
        } else {
            self.source.anchors[0] = position.resize().0;
        }
    }

    /// Tells the motion kernel where the floor is among its positions.
    #[inline]
    pub fn level_floor(&mut self) {
        let height =
            |floor: &Floor| (floor.height + WORLD).saturating_add(self.source.anchors[1][1]);
        self.source.motion.floor.height = self.floor.as_ref().map_or(i32::MAX, height);
    }

    /// Takes note that the particles that are alive at `ticks` may be beyond its reach.
    #[inline]
    pub fn disturb(&mut self, ticks: u32, longest_life: u32) {
        self.strays_until = ticks.wrapping_add(longest_life);
    }

    /// Whether all its particles are within its reach when the clock reads `ticks`.
    #[inline(always)]
    pub fn is_within_reach(&self, ticks: u32) -> bool {
        // A floor lifts what is born under it, by any distance.
        let is_buried = self.source.anchors[0][1] + WORLD > self.source.motion.floor.height;
        self.reach != 0 && self.strays_until.wrapping_sub(ticks) as i32 <= 0 && !is_buried
    }

    /// Gives up the kernel that knows nothing of contacts, if it has that.
    pub fn allow_contacts(&mut self) {
        if core::mem::take(&mut self.only_falls) {
            self.motion = Some(FLY[D - 2]);
            self.plain_motion = self.plain_motion.and(self.motion);
        }
    }

    /// Takes on how the particles of `other` move.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn follow(&mut self, other: &Self) {
        (self.source.motion, self.plan, self.motion) =
            (other.source.motion, other.plan, other.motion);
        (self.fields, self.forces, self.has_speed_limit) =
            (other.fields, other.forces, other.has_speed_limit);
        (self.colliders, self.floor, self.reach) = (other.colliders, other.floor, other.reach);
        self.needs_sweep = other.needs_sweep;
        let may_have_touched = !self.only_falls && self.particles.len() != 0;
        (self.plain_motion, self.only_falls) = (other.plain_motion, other.only_falls);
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
        (self.is_gathered, self.fields, self.reach) = (true, Fields::Any, 0);
    }

    /// Where in the world its particles' positions count from.
    #[inline(always)]
    pub fn origin(&self) -> Raw<D> {
        -Raw(self.source.anchors[1]).resize()
    }

    /// A particle's position in the world.
    #[inline(always)]
    pub fn in_world(&self, position: Raw<D>) -> Raw<D> {
        if self.is_local { self.carried(position) } else { position.clamp_to_world() }
    }

    #[inline(never)]
    fn carried(&self, position: Raw<D>) -> Raw<D> {
        (position.clamp_to_world() + self.position).clamp_to_world()
    }
}
