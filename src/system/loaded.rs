//! An effect that a system has, with all its code chosen.

use super::world::World;
use crate::{
    birth::{Initialize, Region},
    compile::{Dress, Plan, Program, ReactionKind, Steady, field},
    draw::OwnLooks,
    effect::{self, Effect, MAX_FORCES, MAX_SUB_EMITTERS, Material, Trigger},
    feature::Feature,
    gpu::Sprite,
    handle::{EffectId, FileId, LayerId, Scene},
    kernel::{
        BirthKernel, CONE, FALL, FLY,
        data::{Slot, birth_flags::SWERVES},
    },
    kit::Code,
    math::scalar,
    physics::{Push, Pusher},
    stream::{Fields, Floor, List, RecordPool, Stream},
};

#[derive(Clone)]
#[repr(C)] // Kernels are given the program, whose address is then its own.
pub struct Loaded<'a, const D: usize> {
    pub program: Program<'a>,
    pub id: EffectId,
    /// Whether the game has asked for it, and not only a sub-emitter. If not, it goes when its last parent does.
    pub is_wanted: bool,
    /// The file whose memory it is in, if that is the system's own.
    pub file: Option<FileId>,
    /// How many of the spare words are its own.
    pub spare_words: usize,
    pub layer: LayerId,
    /// How many more particles its limit allows.
    pub room: usize,
    pub region: Option<Region<D>>,
    pub heading: BirthKernel,
    pub initialize: Option<Initialize<D>>,
    pub own_looks: Option<OwnLooks<D>>,
    /// Whether each birth needs more than kernels can do.
    pub tends_births: bool,
    /// The effects of its sub-emitters.
    pub children: [EffectId; MAX_SUB_EMITTERS],
    pub records: RecordPool,
    /// What a new stream of it starts as, and the revision and the scene that this was planned for.
    pub template: Stream<D>,
    planned: (u32, Scene),
    /// One for each of its forces.
    pub pushers: [Pusher<D>; MAX_FORCES],
}

impl<'a, const D: usize> Loaded<'a, D> {
    /// One that is yet to be [compiled](Self::compile).
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn blank_in<'p>(
        place: &'p mut Option<Self>,
        (id, effect): (EffectId, &'a Effect<'a>),
        (layer, file): (LayerId, Option<FileId>),
        children: [EffectId; MAX_SUB_EMITTERS],
    ) -> &'p mut Self {
        place.insert(Self {
            program: Program::blank(effect),
            id,
            is_wanted: false,
            file,
            spare_words: 0,
            layer,
            room: effect.limit.map_or(usize::MAX, usize::from),
            region: None,
            heading: CONE[D - 2],
            initialize: None,
            own_looks: None,
            tends_births: false,
            children,
            records: RecordPool::NEW,
            template: Stream::EMPTY,
            planned: (0, Scene(0)),
            pushers: [Pusher::STEADY; _],
        })
    }

    /// Its records, if it needs any, start at word `spare_used` of the spare ones.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn compile(&mut self, world: &World<'_, D>, material: &Material, spare_used: usize) {
        let effect = self.program.effect;
        self.program.compile::<D>(&world.clock, world.seed, spare_used);
        for feature in effect.own_features() {
            match *world.linked.get(feature) {
                Code::Region(region) => self.region = Some(region),
                Code::Polyline(region, measure) => {
                    if let effect::Region::Polyline(points) = effect.region {
                        measure(points, &mut self.program.segment_ends);
                    }
                    self.region = Some(region);
                }
                Code::Heading(kernel) => self.heading = kernel,
                Code::Initializer(initialize, own_looks) => {
                    (self.initialize, self.own_looks) = (Some(initialize), Some(own_looks))
                }
                _ => {}
            }
        }
        for (pusher, force) in self.pushers.iter_mut().zip(effect.forces) {
            *pusher = world.pusher(force, true);
        }
        self.tends_births = self.program.has_records() || self.program.watches(Trigger::Birth);
        dress(&mut self.template, &self.program, world, material, None);
        self.plan(world, world.scene);
    }

    /// The effects of its sub-emitters.
    pub fn children(&self) -> impl Iterator<Item = &EffectId> {
        self.children.iter().take(self.program.effect.sub_emitters.len())
    }

    /// Takes `dead` off its books.
    #[inline(always)]
    pub fn forget(&mut self, dead: List, slots: &[Slot<D>], spare: &mut [u32]) {
        self.room += dead.len();
        if self.program.has_records() {
            self.release(dead, slots, spare);
        }
    }

    #[inline(never)]
    fn release(&mut self, dead: List, slots: &[Slot<D>], spare: &mut [u32]) {
        dead.iter(slots)
            .for_each(|at| self.records.release(&self.program.records, spare, at.of(slots).traits));
    }

    /// Makes the template right for `scene`, and for the world as it now is.
    #[inline(always)]
    pub fn plan(&mut self, world: &World<'_, D>, scene: Scene) {
        if self.planned != (world.revision, scene) {
            self.planned = (world.revision, scene);
            self.plan_forces(world, scene);
            self.plan_colliders(world, scene);
        }
    }

    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    fn plan_forces(&mut self, world: &World<'_, D>, scene: Scene) {
        let (effect, stream, hz) = (self.program.effect, &mut self.template, world.clock.hz);
        let mut steady = Steady::of(effect);
        stream.forces = 0;
        for (index, acting) in world.forces.iter().enumerate() {
            if acting.scope.covers(scene, self.layer) {
                steady.add(&acting.force);
                stream.forces |= u8::from(acting.force.is_field()) << index;
            }
        }
        let motion = &mut stream.source.motion;
        stream.plan = Plan::new::<D>(effect, &steady, hz, motion);
        field::set_gains(motion, &stream.plan, hz, hz);
        motion.log_limit =
            field::log(steady.speed_limit.map_or(0, |speed| scalar::divide(speed.to_bits(), hz)));
        stream.has_speed_limit = steady.speed_limit.is_some();
        let calls = self.pushers.iter().any(|pusher| matches!(pusher.push, Some(Push::Plain(_))));
        stream.fields = match steady.has_fields {
            _ if calls || stream.has_speed_limit || stream.forces != 0 => Fields::Any,
            true => Fields::Own(effect.forces.len() as u8),
            false => Fields::None,
        };
        let swerves = motion.loss | motion.gravity[0] | motion.gravity[2] != 0;
        stream.only_falls = !stream.has_speed_limit && !swerves;
        stream.source.flags = if swerves { SWERVES } else { 0 };
        let needed = if stream.has_speed_limit {
            Some(Feature::SpeedLimit)
        } else {
            (motion.loss != 0).then_some(Feature::Drag)
        };
        stream.motion = Some(match *world.linked.get(needed) {
            // Over a long life, rounding each step towards zero would add up to a friction.
            Code::Drag(kernels) => kernels[usize::from(self.program.longest_life() > 5 * hz / 2)],
            Code::SpeedLimit(_, kernel) => kernel,
            _ => FLY[D - 2],
        });
        let size = self.program.sizes.greatest as u32 >> 16;
        stream.reach =
            steady.reach(effect).filter(|_| stream.forces == 0).map_or(0, |reach| reach + size + 1);
    }

    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    fn plan_colliders(&mut self, world: &World<'_, D>, scene: Scene) {
        let (program, stream) = (&self.program, &mut self.template);
        (stream.colliders, stream.floor) = (0, None);
        for (index, placed) in world.colliders.iter().enumerate() {
            let reaction = placed.reaction.unwrap_or(program.reaction);
            let is_ignored = [program.reaction.kind, reaction.kind].contains(&ReactionKind::Ignore);
            if placed.scope.covers(scene, self.layer) && !is_ignored {
                let height = placed.shape.floor_height().filter(|_| stream.colliders == 0);
                stream.floor = height.map(|height| Floor { id: placed.id, height, reaction });
                stream.colliders |= 1 << index;
            }
        }
        if let Some(Floor { reaction, .. }) = stream.floor {
            let motion = &mut stream.source.motion;
            motion.floor.resting_step =
                scalar::mul(motion.gravity[1].max(0), motion.resting[0]) + motion.resting[1];
            motion.floor.rebound = reaction.rebound;
            motion.floor.aside_above = match reaction.kind {
                ReactionKind::Bounce if program.watches(Trigger::Hit) => motion.floor.resting_step,
                ReactionKind::Bounce => i32::MAX,
                _ => i32::MIN,
            };
        }
        stream.level_floor();
        let has_shapes = stream.colliders != 0 && stream.floor.is_none();
        stream.only_falls &= stream.colliders == 0;
        stream.reach = if has_shapes { 0 } else { stream.reach };
        stream.needs_sweep = has_shapes || program.effect.kill_rule.is_some();
        if stream.only_falls {
            stream.motion = Some(FALL[D - 2]);
        }
        let is_watched = program.watches(Trigger::Death)
            || (program.watches(Trigger::Hit) && stream.floor.is_some());
        let sticks = stream.floor.is_some_and(|floor| floor.reaction.kind == ReactionKind::Stick);
        let needs_more =
            stream.needs_sweep || program.effect.wrap.is_some() || program.has_records();
        stream.plain_motion = stream.motion.filter(|_| !(is_watched || sticks || needs_more));
    }
}

/// Sets how a stream is drawn, with a sprite that is `given` in place of its effect's own. It has no tint.
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn dress<const D: usize>(
    stream: &mut Stream<D>,
    program: &Program<'_>,
    world: &World<'_, D>,
    material: &Material,
    given: Option<Sprite>,
) {
    stream.dress = Dress::new::<D>(program, material, given);
    let kernel = |feature| match world.linked.get(feature) {
        Code::Look(kernels) => Some(kernels[usize::from(stream.dress.is_special)]),
        _ => None,
    };
    (stream.heads, stream.trails) = (
        kernel(program.effect.look_feature()),
        kernel(program.effect.trail_feature()).map(|kernels| kernels.any),
    );
}
