//! Emitters that are turned and scaled.
//!
//! Births are launched in the emitter's own axes and then turned, so a particle costs no more after that.

use super::{emitter::Emitter, linked::Code, tick::Engine, world::World};
use crate::{
    birth::{Batch, Litter, Pattern},
    compile::{Aim, Pose, Program, field},
    effect::{Force, Form, Shape},
    feature::Feature,
    kernel::data::birth_flags::SWERVES,
    math::{
        Fx, Raw, Rotation, Vector,
        scalar::{self, ONE},
    },
    physics::forces::Pushed,
    stream::{Fields, Stream},
};

/// The code of [`Feature::Transform`].
pub struct Posing<const D: usize> {
    pub set: fn(&mut Engine<'_, '_, D>, usize, &Pose),
    /// Changes a stream that has just been planned as if it had no pose.
    pub plan: fn(&mut Stream<D>, &Program<'_>, &World<'_, D>),
    pub turn: fn(&mut Litter<'_, D>, &Pose),
    /// Applies an effect's own fields.
    pub push: fn(&World<'_, D>, &mut Pushed<'_, D>),
    /// A pose that has the scale of the one given, and points up along a direction.
    pub towards: fn(Vector, Option<Pose>) -> Pose,
    pub apply: fn(&Pose, Raw<D>) -> Raw<D>,
}

impl<const D: usize> Posing<D> {
    pub const CODE: Self = Self {
        set,
        plan,
        turn: |litter, pose| litter.turn(&pose.turn(), true),
        push,
        towards: |aim, pose| Pose {
            rotation: Rotation::towards(Raw::<D>::of(aim).vector()),
            ..pose.unwrap_or(Pose::NONE)
        },
        apply: Pose::apply,
    };
}

#[cfg_attr(target_os = "psx", optimize(size))]
fn set<const D: usize>(engine: &mut Engine<'_, '_, D>, index: usize, pose: &Pose) {
    let Engine { state, slots, effects, emitters, .. } = engine;
    let Some(emitter) = emitters.get_mut(index) else { return };
    let Some(Some(loaded)) = effects.get_mut(emitter.tag.effect.index()) else { return };
    let (world, old, count) =
        (&state.world, emitter.stream.pose, emitter.stream.particles.len() as u32);
    let (is_rescaled, is_turned) = (pose.scale != old.scale, pose.rotation != old.rotation);
    if emitter.stream.is_local && (is_rescaled || is_turned) {
        let all = emitter.with_fallen(slots);
        let job = &mut Batch::at_once(u32::MAX).job((0, 0), all.len());
        if let Some(mut litter) =
            Litter::new(Pattern::of(&loaded.program, &emitter.stream), (all.head(), slots), job)
        {
            litter.turn(&pose.turn_from(&old), false);
        }
    }
    (emitter.stream.pose, emitter.stream.is_posed) = (*pose, *pose != Pose::NONE);
    if is_rescaled || (is_turned && !loaded.program.effect.forces.is_empty()) {
        emitter.replan(loaded, world);
        plan(&mut emitter.stream, &loaded.program, world);
        emitter.stream.dress.set_scale::<D>(&loaded.program, pose.scale);
        if pose.scale < old.scale && count != 0 && !emitter.stream.is_local {
            emitter.stream.disturb(world.clock.ticks, loaded.program.longest_life());
        }
    }
    emitter.point_cone(&loaded.program);
}

impl<const D: usize> Emitter<'_, D> {
    /// Points its cone along its aim, which is in the world's axes, or else as its effect says.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn point_cone(&mut self, program: &Program<'_>) {
        let Stream { pose, is_posed, source, .. } = &mut self.stream;
        let own = |aim: Vector| {
            let unit = Raw::<3>::of(aim).polar().1;
            Raw::<D>::from_fn(|axis| unit.dot(pose.rotation.column(axis)))
        };
        self.tag
            .aim
            .map_or(program.aim, |aim| {
                Aim::towards(if *is_posed { own(aim) } else { Raw::of(aim) })
            })
            .apply(source);
    }
}

#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
fn plan<const D: usize>(stream: &mut Stream<D>, program: &Program<'_>, world: &World<'_, D>) {
    let (effect, pose) = (program.effect, stream.pose);
    let own = effect.forces.iter().fold(Vector::ZERO, |sum, force| match *force {
        Force::Gravity(more) => sum + more,
        Force::Wind(more) => sum + more * Fx::from_bits(stream.plan.lightness),
        _ => sum,
    });
    let more = effect.gravity * Fx::from_bits(pose.scale - ONE)
        + pose.apply(Raw::<D>::of(own)).vector()
        - own;
    let motion = &mut stream.source.motion;
    if !effect.is_pinned() {
        stream.plan.add_gravity(motion, Raw::<D>::of(more), world.clock.hz);
    }
    if let Some(floor) = &stream.floor {
        floor.tell(motion, program);
    }
    if effect.forces.iter().any(|force| matches!(force, Force::SpeedLimit(_))) {
        motion.log_limit += field::log(pose.scale) - field::log(ONE);
    }
    if motion.gravity[0] | motion.gravity[2] != 0 {
        stream.source.flags |= SWERVES;
        stream.allow_contacts();
    }
    if let (Fields::One(..), Some(force)) =
        (stream.fields, effect.forces.iter().find(|it| it.is_field()))
    {
        stream.field = world.pusher(&posed::<D>(*force, &pose), true).field;
    }
    // The system's own gravity does not shrink with it.
    let scale = if world.forces.is_empty() { pose.scale } else { pose.scale.max(ONE) };
    let reach = scalar::mul(stream.reach as i32, scale) as u32 + 1;
    stream.reach = if stream.reach != 0 && reach < 8192 { reach } else { 0 };
    stream.level_floor();
}

#[cfg_attr(target_os = "psx", optimize(size))]
fn push<const D: usize>(world: &World<'_, D>, pushed: &mut Pushed<'_, D>) {
    let (effect, pose) = (pushed.reader.program.effect, &pushed.reader.stream.pose);
    for force in effect.forces.iter().filter(|force| force.is_field()) {
        let force = posed::<D>(*force, pose);
        world.pusher(&force, true).apply(&force, pushed);
    }
}

/// An effect's own force, as it is about an emitter with this pose.
#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
fn posed<'a, const D: usize>(mut force: Force<'a>, pose: &Pose) -> Force<'a> {
    let place =
        |point: &mut Vector| *point = pose.apply(Raw::<D>::of(*point)).clamp_to_world().vector();
    let turn = |axis: &mut Vector| {
        *axis =
            if D == 2 { *axis } else { pose.rotation.apply(Raw::<3>::of(*axis).polar().1.vector()) }
    };
    let grow = |lengths: &mut [&mut Fx]| {
        lengths.iter_mut().for_each(|it| {
            **it = Fx::from_bits(
                scalar::mul_saturating(it.to_bits(), pose.scale).clamp(-16_000 << 16, 16_000 << 16),
            )
        })
    };
    match &mut force {
        Force::Attractor { center, strength, radius }
        | Force::Explosion { center, strength, radius } => {
            place(center);
            grow(&mut [strength, radius]);
        }
        Force::Target { strength, radius } => grow(&mut [strength, radius]),
        Force::Vortex { center, axis, strength, pull, radius } => {
            place(center);
            turn(axis);
            grow(&mut [strength, pull, radius]);
        }
        Force::Dipole { center, axis, strength, radius } => {
            place(center);
            *axis = pose.rotation.apply(Raw::<D>::of(*axis).polar().1.vector());
            grow(&mut [strength, radius]);
        }
        Force::Swirl { axis, radial, tangential } => {
            turn(axis);
            grow(&mut [&mut radial.0, &mut radial.1, &mut tangential.0, &mut tangential.1]);
        }
        Force::Orbit { axis, end_radius, .. } => {
            turn(axis);
            end_radius.iter_mut().for_each(|(least, most)| grow(&mut [least, most]));
        }
        Force::Buoyancy { surface, depth, lift, .. } => grow(&mut [surface, depth, lift]),
        Force::Turbulence { strength, size, .. } => {
            grow(&mut [strength, size]);
            *size = Fx::ONE.max(*size);
        }
        Force::Surface { shape: Shape { center, form }, strength } => {
            place(center);
            grow(&mut [strength]);
            match form {
                Form::Plane { normal } => *normal = pose.rotation.apply(*normal),
                Form::Sphere { radius } => grow(&mut [radius]),
                Form::Box { half } | Form::Room { half } => {
                    grow(&mut [&mut half.x, &mut half.y, &mut half.z])
                }
                Form::Custom { .. } => {}
            }
        }
        _ => {}
    }
    force
}

impl<const D: usize> World<'_, D> {
    /// Where a point that is at `offset` in an emitter's own axes is from it in the world's.
    pub fn turned(&self, stream: &Stream<D>, offset: Raw<D>) -> Raw<D> {
        match self.linked.get(Feature::Transform) {
            Code::Transform(posing) if stream.is_posed => {
                (posing.apply)(&stream.pose, offset).clamp_to_world()
            }
            _ => offset,
        }
    }
}
