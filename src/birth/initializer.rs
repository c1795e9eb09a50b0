//! Letting the game change a birth.

use crate::{
    compile::{Lifetimes, looks},
    effect::Newborn,
    kernel::data::{Slot, WORLD, seed},
    math::{
        Color, Fx, Raw,
        scalar::{self, ONE},
    },
    stream::Reader,
};

/// Changes a slot that has been launched and has no record yet. Returns its lifetime, color and size.
pub type Initialize<const D: usize> = fn(&Reader<'_, D>, &mut Slot<D>, u32) -> (u32, Color, i32);

/// The one [`Initialize`].
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn initialize<const D: usize>(
    reader: &Reader<'_, D>,
    slot: &mut Slot<D>,
    serial: u32,
) -> (u32, Color, i32) {
    let Reader { clock, program, stream, .. } = *reader;
    let (seed, ticks) = (slot.traits as u16, slot.lifetime(clock.ticks));
    let (color, size) = looks::at_birth(program.effect, seed);
    // An emitter that is moving was part of the way back at the time. The seed says roughly how far.
    let early = scalar::ratio(3 - (slot.traits & seed::BIRTH_THIRD) as i32, 3);
    let emitter =
        Raw(stream.source.anchors[0]).resize() - Raw(stream.source.travel).resize().scale(early);
    let mut newborn = Newborn {
        position: (slot.position() - emitter).vector(),
        velocity: reader.velocity(slot).vector(),
        lifetime: clock.seconds(ticks),
        size: Fx::from_bits(size),
        color,
        seed,
        serial,
    };
    if let Some(initializer) = program.effect.initializer {
        initializer.0(&mut newborn);
    }
    let lifetime = Lifetimes::ticks(newborn.lifetime, clock);
    slot.set_position((Raw::of(newborn.position).clamp(WORLD / 2) + emitter).clamp_to_world());
    slot.step = stream.plan.step(&stream.source.motion, Raw::<D>::of(newborn.velocity), clock.hz).0;
    slot.traits = program.lifetimes.word(lifetime) & !0xFFFF | u32::from(seed);
    slot.postpone(lifetime.wrapping_sub(ticks));
    (lifetime, newborn.color, newborn.size.to_bits().clamp(0, 1024 * ONE))
}
