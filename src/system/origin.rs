//! Moving the whole world, for a game whose own is larger.

use super::{
    memory::{PartsMut, Storage},
    particle_system::ParticleSystem,
};
use crate::{
    effect::{Force, Shape},
    engine::{Emitter, emitter::claims},
    error::{Error, require},
    kernel::data::Zone,
    math::{Fx, Raw, Vector},
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// Makes the point that is now at `origin` the world's origin. Particles, trails, emitters, targets, colliders and the centers of
    /// the system's forces all move, so a camera that moves too sees no change. A particle that is left outside the world dies,
    /// and an emitter is held inside. Turbulence changes its pattern.
    ///
    /// # Errors
    ///
    /// If `origin` is outside the world, or a collider or a force would be. Remove that first.
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn shift_origin(&mut self, origin: impl Into<Vector>) -> Result<(), Error> {
        let way = Raw::<D>::of(origin.into());
        require!(way.clamp_to_world() == way, "origin", "within ±16,384 on each axis");
        let (origin, state) = (way.vector(), &self.state);
        state
            .world
            .colliders
            .iter()
            .try_for_each(|placed| shifted_shape(placed.shape, origin).check())?;
        state
            .world
            .forces
            .iter()
            .try_for_each(|acting| shifted_force(acting.force, origin).check())?;

        let state = &mut self.state;
        let world = &mut state.world;
        for placed in world.colliders.iter_mut() {
            placed.shape = shifted_shape(placed.shape, origin);
            placed.zone = Zone::of(&placed.shape);
        }
        for index in 0..world.forces.len() {
            let force = shifted_force(world.forces[index].force, origin);
            (world.forces[index].pusher, world.forces[index].force) =
                (world.pusher(&force, false), force);
        }
        world.revise();
        state.anchors.shift(way);
        state.eyes.shift(way);

        let PartsMut { slots, effects, emitters, spare, .. } = self.memory.parts_mut();
        for emitter in emitters.iter_mut().take(state.used).filter(|it| !it.is_free()) {
            emitter.release(claims::ASLEEP, slots, state.world.clock.ticks);
            let particles = emitter.with_fallen(slots);
            let Emitter { stream, tag, home, destination, .. } = emitter;
            let Some(Some(loaded)) = effects.get(tag.effect.index()) else { continue };
            let (records, is_local) = (loaded.program.records, stream.is_local);
            particles.for_each(slots, |slot| {
                if !is_local {
                    slot.set_position(slot.position() - way);
                }
                let record =
                    spare.get_mut(records.range(slot.traits)).filter(|_| records.positions != 0);
                for place in record
                    .and_then(|it| it.get_mut(records.ring as usize / 4..))
                    .unwrap_or_default()
                    .as_chunks_mut::<D>()
                    .0
                {
                    *place = (Raw(place.map(u32::cast_signed)) - way).0.map(i32::cast_unsigned);
                }
            });
            let moved = |place: Raw<D>| (place - way).clamp_to_world();
            (*home, *destination) = (moved(*home), moved(*destination));
            stream.place(moved(stream.position()));
            if loaded.uses_target {
                stream.aim_at(moved(stream.target));
            }
        }
        Ok(())
    }
}

fn shifted_shape(shape: Shape<'_>, origin: Vector) -> Shape<'_> {
    // A floor is everywhere.
    let origin = if shape.floor_height().is_some() {
        Vector::new(Fx::ZERO, origin.y, Fx::ZERO)
    } else {
        origin
    };
    Shape { center: shape.center - origin, ..shape }
}

fn shifted_force(mut force: Force<'_>, origin: Vector) -> Force<'_> {
    match &mut force {
        Force::Attractor { center, .. }
        | Force::Vortex { center, .. }
        | Force::Explosion { center, .. }
        | Force::Dipole { center, .. } => *center -= origin,
        Force::Buoyancy { surface, .. } => *surface = surface.saturating_sub(origin.y),
        Force::Surface { shape, .. } => *shape = shifted_shape(*shape, origin),
        _ => {}
    }
    force
}
