//! Counts, events and live particles.

use crate::{
    checked,
    effect::{PFX_BIRTH, PFX_DEATH, PFX_HIT},
    system::{PFX_ANY, either, with},
    types::*,
};
use psx_particles::{Event, EventKind, LayerId, LiveParticle, Obstacle, Vector, foreign::Numbered};

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_counts {
    pub live: usize,
    pub capacity: usize,
    pub peak: usize,
    pub dropped: usize,
    /// The last frame's events that did not fit, in the whole system.
    pub events_lost: usize,
}

/// How full a layer is, or with PFX_ANY the system.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_get_counts(
    system: *mut u32,
    layer: i32,
    counts: *mut pfx_counts,
) -> i32 {
    with(system, |system| {
        let (all, events_lost) = either!(system, |inner| {
            (
                if layer == PFX_ANY {
                    inner.counts()
                } else {
                    inner.layer_counts(LayerId::numbered(layer as u32))
                },
                inner.events_lost(),
            )
        });
        checked::write(
            counts,
            pfx_counts {
                live: all.live,
                capacity: all.capacity,
                peak: all.peak,
                dropped: all.dropped,
                events_lost,
            },
        )
    })
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_event {
    /// PFX_BIRTH, PFX_DEATH or PFX_HIT.
    pub kind: u32,
    pub slot: u32,
    pub tag: u32,
    /// For a hit, the collider's handle, or PFX_ANY for scenery.
    pub collider: i32,
    pub position: pfx_vector,
    pub velocity: pfx_vector,
    pub normal: pfx_vector,
}

fn event(event: &Event<'_, u32>) -> pfx_event {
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
    pfx_event {
        kind,
        slot: event.slot as u32,
        tag: event.attributes,
        collider,
        position,
        velocity,
        normal,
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
    with(system, |system| either!(system, |inner| copy(events, room, inner.events().map(event))))
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_particle {
    pub slot: u32,
    pub tag: u32,
    pub position: pfx_vector,
    pub velocity: pfx_vector,
    /// From 0 to 1.
    pub life: pfx_fixed,
    pub size: pfx_fixed,
}

fn particle<const D: usize>(p: LiveParticle<'_, '_, D, u32>) -> pfx_particle {
    let (position, velocity) = (p.position().into(), p.velocity().into());
    pfx_particle {
        slot: p.slot() as u32,
        tag: p.attributes(),
        position,
        velocity,
        life: p.life().to_bits(),
        size: p.size().to_bits(),
    }
}

/// Copies up to `room` live particles, and returns how many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_get_particles(
    system: *mut u32,
    particles: *mut pfx_particle,
    room: u32,
) -> i32 {
    with(system, |system| {
        either!(system, |inner| copy(particles, room, inner.particles().map(particle)))
    })
}
