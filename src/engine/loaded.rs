//! An effect that a system has, with all its code chosen.

use super::{cost::Price, events::Note, layers::MAX_LAYERS, linked::Code, world::World};
use crate::{
    birth::{Initialize, Region, geometry},
    compile::{Dress, Plan, Program, ReactionKind, Steady, field},
    draw::Outfit,
    effect::{self, Effect, Force, Geometry, Material, Trigger, limits},
    feature::Feature,
    gpu::Sprite,
    handle::{EffectId, FileId, LayerId, Scene},
    kernel::{
        BirthKernel, CONE, FALL, FLY,
        data::{
            Slot,
            birth_flags::{FROM_POINT, SWERVES},
        },
    },
    math::scalar,
    memory,
    physics::{Push, Pusher},
    stream::{Fields, Floor, List, RecordPool, Stream},
};

/// The effects of an effect's sub-emitters, and then those of its parts.
pub type Children = [EffectId; limits::SUB_EMITTERS + limits::PARTS];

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
    pub shape: Option<geometry::Shape<D>>,
    pub outfit: Outfit<D>,
    /// What logs its events, and what sets off its sub-emitters.
    pub notes: [Option<Note<D>>; 2],
    /// Whether it, or anything that it starts, goes to a target.
    pub uses_target: bool,
    /// Without a pose and with one. Each is worked out when it is first needed.
    pub prices: [Price; 2],
    /// Whether its bursts differ in more than their places, aims and seeds, or do more than to emit.
    pub is_particular: bool,
    /// The index of the stream that its last burst went to.
    pub last_burst: usize,
    /// Whether its region is no kernel, or its heading needs the GTE.
    pub has_slow_births: bool,
    /// Whether each birth needs more than kernels can do.
    pub tends_births: bool,
    pub children: Children,
    pub records: RecordPool,
    /// What a new stream of it starts as, and the revision and the scene that this was planned for.
    pub template: Stream<D>,
    planned: (u32, Scene),
    /// One for each of its forces.
    pub pushers: [Pusher<D>; limits::FORCES],
}

impl<'a, const D: usize> Loaded<'a, D> {
    /// One that is yet to be [compiled](Self::compile).
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn blank_in<'p>(
        place: &'p mut Option<Self>,
        (id, effect): (EffectId, &'a Effect<'a>),
        (layer, file): (LayerId, Option<FileId>),
        children: Children,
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
            shape: None,
            outfit: Outfit::NONE,
            notes: [None; 2],
            uses_target: uses_target(effect),
            prices: [Price::UNKNOWN; 2],
            is_particular: false,
            last_burst: 0,
            has_slow_births: false,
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
        if let Code::Curves(apply) = *world.linked.get(Feature::Curves) {
            self.program.curves = Some(apply);
        }
        self.program.compile::<D>(&world.clock, world.seed, spare_used);
        for feature in effect.own_features() {
            match *world.linked.get(feature) {
                Code::Region(region) => self.region = Some(region),
                Code::Polyline(region, measure) => {
                    if let effect::Region::Polyline(points) = effect.region {
                        measure(points, &mut self.program.segment_ends);
                    }
                    self.region = Some(Region::Listed(region));
                }
                Code::Heading(kernel) => self.heading = kernel,
                Code::Initializer(initialize, own_looks) => {
                    (self.initialize, self.outfit.own_looks) = (Some(initialize), Some(own_looks))
                }
                Code::Figure(_, finish) => finish(&mut self.program),
                Code::Shaped(_, shape, _) => self.shape = Some(shape),
                Code::Note(note) => {
                    self.notes[usize::from(feature == Some(Feature::SubEmitters))] = Some(note)
                }
                _ => {}
            }
        }
        for (pusher, force) in self.pushers.iter_mut().zip(effect.forces) {
            *pusher = world.pusher(force, true);
        }
        self.tends_births = self.program.has_records()
            || self.program.watches(Trigger::Birth)
            || self.shape.is_some();
        self.has_slow_births = matches!(self.region, Some(Region::Listed(_)))
            || self.program.birth_flags & FROM_POINT != 0;
        let Program { is_anchored, passes_on_aim, faces_aim, .. } = self.program;
        self.is_particular = is_anchored
            || passes_on_aim
            || faces_aim
            || self.uses_target
            || effect.inherit != 0
            || effect.shake != 0
            || !effect.parts.is_empty();
        dress((&mut self.template, &mut self.outfit), &self.program, world, material, None);
        self.plan(world, world.scene);
    }

    pub fn children(&self) -> impl Iterator<Item = &EffectId> {
        self.children
            .iter()
            .take(self.program.effect.sub_emitters.len() + self.program.effect.parts.len())
    }

    /// Takes `dead` off its books.
    #[inline(always)]
    pub fn forget(&mut self, dead: &List, slots: &[Slot<D>], spare: &mut [u32]) {
        self.room += dead.len();
        if self.program.has_records() {
            self.release(dead, slots, spare);
        }
    }

    #[inline(never)]
    fn release(&mut self, dead: &List, slots: &[Slot<D>], spare: &mut [u32]) {
        dead.iter(slots)
            .take(dead.len())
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
        let is_drawn = self.outfit.heads.is_some() || self.outfit.trails.is_some();
        (stream.outline.group, self.prices) = (
            group(scene, if is_drawn { self.layer.index() } else { MAX_LAYERS }),
            [Price::UNKNOWN; 2],
        );
        stream.source.motion.life_bits = self.program.lifetimes.life_shift() - 9;
        stream.forces = 0;
        for (index, acting) in world.forces.iter().enumerate() {
            if acting.scope.covers(scene, self.layer) && !effect.is_pinned() {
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
        let mut own = self.pushers.iter().filter_map(|it| Some((it.push?, &it.field)));
        stream.fields = match (own.next(), own.next()) {
            _ if stream.has_speed_limit || stream.forces != 0 => Fields::Any,
            (None, _) => Fields::None,
            (Some((Push::Kernel(kernel, moving), field)), None) => {
                memory::copy(&mut stream.field, field);
                Fields::One(kernel, moving)
            }
            _ => Fields::Any,
        };
        let swerves = motion.loss | motion.gravity[0] | motion.gravity[2] != 0;
        stream.source.flags = if swerves { SWERVES } else { 0 };
        let needed = if stream.has_speed_limit {
            Some(Feature::SpeedLimit)
        } else {
            (motion.loss != 0).then_some(Feature::Drag)
        };
        let (free, touching) =
            match (*world.linked.get(effect.look_feature()), *world.linked.get(needed)) {
                (Code::Shaped(.., Some(age)), _) => {
                    stream.fields = Fields::None;
                    (age, None)
                }
                // Over a long life, rounding each step towards zero would add up to a friction.
                (_, Code::Drag(&[_, _, far])) if self.program.longest_life() > 5 * hz / 2 => {
                    (far, None)
                }
                (_, Code::Drag(&[sail, glide, _])) => (sail, Some(glide)),
                (_, Code::SpeedLimit(_, kernel)) => (kernel, None),
                _ if swerves => (FLY[D - 2], None),
                _ => (FALL[D - 2], Some(FLY[D - 2])),
            };
        (stream.motion, stream.touching_motion) = (Some(free), touching);
        // A card's pivot may be far from its middle, and a ring's size is its radius.
        let size = (self.program.sizes.greatest as u32 >> 16)
            * match effect.geometry {
                Some(Geometry::Card(card)) => {
                    1 + card
                        .pivot
                        .0
                        .to_bits()
                        .abs()
                        .max(card.pivot.1.to_bits().abs())
                        .cast_unsigned()
                        .div_ceil(1 << 16)
                }
                Some(Geometry::Ring(_)) => 2,
                _ => 1,
            };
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
        if let Some(floor) = &stream.floor {
            floor.tell(&mut stream.source.motion, program);
        }
        stream.level_floor();
        let has_shapes = stream.colliders != 0 && stream.floor.is_none();
        stream.reach = if has_shapes { 0 } else { stream.reach };
        stream.needs_sweep =
            has_shapes || (program.effect.kill_rule.is_some() && !program.effect.is_pinned());
        if stream.colliders != 0 || stream.needs_sweep {
            stream.allow_contacts();
        }
        let is_watched = program.watches(Trigger::Death)
            || (program.watches(Trigger::Hit) && stream.floor.is_some());
        let sticks = stream.floor.is_some_and(|floor| floor.reaction.kind == ReactionKind::Stick);
        stream.has_aftermath = program.effect.wrap.is_some() || program.records.positions != 0;
        stream.is_plain = !(is_watched || sticks || stream.needs_sweep || stream.has_aftermath);
        stream.choose_whole_tick();
    }
}

/// Sets how a stream is drawn, with a sprite that is `given` in place of its effect's own. It has no tint.
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn dress<const D: usize>(
    (stream, outfit): (&mut Stream<D>, &mut Outfit<D>),
    program: &Program<'_>,
    world: &World<'_, D>,
    material: &Material,
    given: Option<Sprite>,
) {
    stream.dress = Dress::new::<D>(program, material, given);
    stream.set_pace(stream.pace, stream.ahead);
    stream.outline.margin = stream.dress.margin + 2;
    let painters = |feature| match *world.linked.get(feature) {
        Code::Look(look) | Code::Figure(look, _) | Code::Shaped(look, ..) => {
            Some(&look[usize::from(stream.dress.is_special)])
        }
        _ => None,
    };
    (outfit.heads, outfit.trails) =
        (painters(program.effect.look_feature()), painters(program.effect.trail_feature()));
}

/// What tells the streams that are drawn together: their scene, and the index of their layer.
#[inline(always)]
pub fn group(scene: Scene, layer: usize) -> u32 {
    u32::from(scene.0) << 8 | layer as u32
}

#[cfg_attr(target_os = "psx", optimize(size))]
fn uses_target(effect: &Effect<'_>) -> bool {
    matches!(effect.geometry, Some(Geometry::Beam(_) | Geometry::Swing { .. }))
        || effect.forces.iter().any(|force| matches!(force, Force::Target { .. }))
        || effect.children().any(uses_target)
}
