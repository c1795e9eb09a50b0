//! Counts, events and live particles.

use crate::{
    checked,
    effect::{PFX_BIRTH, PFX_DEATH, PFX_HIT},
    record::Records,
    system::{PFX_ANY, either, with},
    types::*,
};
use psx_particles::{
    Cause, Counts, Error, Event, EventKind, Item, LayerId, LiveParticle, Obstacle, Usage, Vector,
    foreign::Numbered,
};

/// How much of one of a system's sizes is taken.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_usage {
    /// Now.
    pub used: usize,
    /// The most at any time.
    pub peak: usize,
    /// The most that fit.
    pub capacity: usize,
}

/// The first four are of particles. The others are the whole system's, even in a layer's counts.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_counts {
    /// Alive now.
    pub live: usize,
    /// The most that fit.
    pub capacity: usize,
    /// The most that have been alive at once.
    pub peak: usize,
    /// Births that found no room.
    pub dropped: usize,
    /// The last frame's events that did not fit.
    pub events_lost: usize,
    /// Births that a budget or their distance left out.
    pub thinned: usize,
    /// With those of sub-emitters and parts.
    pub effects: pfx_usage,
    /// Emitters and their parts, and effects with bursts alive.
    pub streams: pfx_usage,
    /// In a frame.
    pub events: pfx_usage,
    /// In words.
    pub spare: pfx_usage,
    /// With the main one.
    pub layers: pfx_usage,
    /// The system's own.
    pub forces: pfx_usage,
    /// The system's own.
    pub colliders: pfx_usage,
}

/// How full a layer is, or with PFX_ANY the system.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_get_counts(
    system: *mut u32,
    layer: i32,
    counts: *mut pfx_counts,
) -> i32 {
    with(system, |system| {
        let all = either!(system, |inner| if layer == PFX_ANY {
            inner.counts()
        } else {
            inner.layer_counts(LayerId::numbered(layer as u32))
        });
        let (Counts { live, capacity, peak, dropped, thinned, .. }, events_lost) =
            (all, either!(system, |inner| inner.events_lost()));
        let [effects, streams, events, spare, layers, forces, colliders] = [
            all.effects,
            all.streams,
            all.events,
            all.spare,
            all.layers,
            all.forces,
            all.colliders,
        ]
        .map(|Usage { used, peak, capacity, .. }| pfx_usage { used, peak, capacity });
        checked::write(
            counts,
            pfx_counts {
                live,
                capacity,
                peak,
                dropped,
                events_lost,
                thinned,
                effects,
                streams,
                events,
                spare,
                layers,
                forces,
                colliders,
            },
        )
    })
}

pub const PFX_CAUSE_AGE: u32 = 0;
pub const PFX_CAUSE_COLLIDER: u32 = 1;
pub const PFX_CAUSE_RULE: u32 = 2;
pub const PFX_CAUSE_LANDED: u32 = 3;
/// It made room for a newer one.
pub const PFX_CAUSE_REPLACED: u32 = 4;
/// It left the world.
pub const PFX_CAUSE_EDGE: u32 = 5;
const _: () = assert!(Cause::Edge as u32 == PFX_CAUSE_EDGE);

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_event {
    /// PFX_BIRTH, PFX_DEATH or PFX_HIT.
    pub kind: u32,
    /// The particle's place in the system, which it keeps for life.
    pub slot: u32,
    /// That of the place that it was started at.
    pub tag: u32,
    /// For a hit, the collider's handle, or PFX_ANY for scenery.
    pub collider: i32,
    /// In the world, in units.
    pub position: pfx_vector,
    /// In units a second; for a hit, on the way in.
    pub velocity: pfx_vector,
    /// For a hit, the way out of the surface, at length one.
    pub normal: pfx_vector,
    /// For a death, a PFX_CAUSE.
    pub cause: u32,
    /// Its effect's number, or PFX_ANY if that was not added by itself.
    pub effect: i32,
}

unsafe fn event(event: &Event<'_, u32>, records: &Records) -> pfx_event {
    let (kind, normal, collider) = match event.kind {
        EventKind::Hit { normal, obstacle: Obstacle::Collider(id), .. } => {
            (PFX_HIT, normal, id.number() as i32)
        }
        EventKind::Hit { normal, .. } => (PFX_HIT, normal, PFX_ANY),
        EventKind::Birth => (PFX_BIRTH, Vector::ZERO, PFX_ANY),
        _ => (PFX_DEATH, Vector::ZERO, PFX_ANY),
    };
    let [position, velocity, normal] =
        [event.position, event.velocity, normal].map(pfx_vector::from);
    let (cause, effect) = (
        if let EventKind::Death(cause) = event.kind { cause as u32 } else { 0 },
        records.number_of(event.stream.effect).unwrap_or(PFX_ANY),
    );
    pfx_event {
        kind,
        slot: event.slot as u32,
        tag: event.attributes,
        collider,
        position,
        velocity,
        normal,
        cause,
        effect,
    }
}

/// Writes up to `room` of `items`, and returns how many.
unsafe fn copy<T>(place: *mut T, room: u32, items: impl Iterator<Item = T>) -> checked::Outcome {
    let places = checked::list_mut(place.cast::<core::mem::MaybeUninit<T>>(), room as usize)?;
    Ok(places.iter_mut().zip(items).fold(0, |count, (place, item)| {
        place.write(item);
        count + 1
    }))
}

/// Copies up to `room` of the last frame's events, and returns how many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_get_events(
    system: *mut u32,
    events: *mut pfx_event,
    room: u32,
) -> i32 {
    with(system, |system| {
        either!(system, |inner| copy(
            events,
            room,
            inner.events().map(|it| event(it, &system.records))
        ))
    })
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_particle {
    /// Its place in the system, which it keeps for life.
    pub slot: u32,
    /// That of the place that it was started at.
    pub tag: u32,
    /// In the world, in units.
    pub position: pfx_vector,
    /// In units a second.
    pub velocity: pfx_vector,
    /// From 0 at birth to 1 at death.
    pub life: pfx_fixed,
    /// In units, with size over life.
    pub size: pfx_fixed,
    /// In seconds.
    pub age: pfx_fixed,
    /// Its effect's number, or PFX_ANY if that was not added by itself.
    pub effect: i32,
    /// Its own random number.
    pub seed: u16,
    /// With color over life.
    pub color: pfx_color,
}

unsafe fn particle<const D: usize>(
    p: LiveParticle<'_, '_, D, u32>,
    records: &Records,
) -> pfx_particle {
    let [life, size, age] = [p.life(), p.size(), p.age()].map(|it| it.to_bits());
    let (position, velocity, effect) = (
        p.position().into(),
        p.velocity().into(),
        records.number_of(p.stream().effect).unwrap_or(PFX_ANY),
    );
    pfx_particle {
        slot: p.slot() as u32,
        tag: p.attributes(),
        position,
        velocity,
        life,
        size,
        age,
        effect,
        seed: p.seed(),
        color: p.color().into(),
    }
}

/// Copies up to `room` of the last positions of the particle in a slot, newest first, and returns how many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_get_trail(
    system: *mut u32,
    slot: u32,
    positions: *mut pfx_vector,
    room: u32,
) -> i32 {
    with(system, |system| {
        either!(system, |inner| {
            let particle = inner
                .particles()
                .find(|it| it.slot() == slot as usize)
                .ok_or(Error::Unknown(Item::Particle))?;
            copy(positions, room, particle.trail().map(|(position, _)| position.into()))
        })
    })
}

/// Copies up to `room` live particles, and returns how many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_get_particles(
    system: *mut u32,
    particles: *mut pfx_particle,
    room: u32,
) -> i32 {
    with(system, |system| {
        either!(system, |inner| copy(
            particles,
            room,
            inner.particles().map(|it| particle(it, &system.records))
        ))
    })
}
