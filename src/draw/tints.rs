//! Particles that each have a tint of their own, from a light or from an initializer. Those are worked out for
//! a batch, which a kernel then draws.

#![allow(unsafe_code)]

use super::{
    pass::Pass,
    view::{Common, Light},
};
use crate::{
    compile::{looks, size_factor},
    kernel::data::{Slot, Style, TINTS},
    math::{Color, Raw, scalar},
    stream::{At, Reader},
};
use core::mem::MaybeUninit;

/// The most particles in a batch. The first tint is always the stream's.
pub const BATCH: usize = TINTS - 1;

/// Changes the tints of a batch to what an initializer gave, and sets the style's sizes to suit.
pub type OwnLooks<const D: usize> = fn(&Reader<'_, D>, &[Slot<D>], At, &mut [u32], &mut Style);

/// The one [`OwnLooks`].
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn own_looks<const D: usize>(
    reader: &Reader<'_, D>,
    slots: &[Slot<D>],
    first: At,
    tints: &mut [u32],
    style: &mut Style,
) {
    let (effect, mut sizes, mut greatest) = (reader.program.effect, [0; BATCH], 0);
    for ((tint, size), at) in tints.iter_mut().zip(&mut sizes).zip(At::onward(Some(first), slots)) {
        let slot = at.of(slots);
        let (color, at_birth) = reader.look_at_birth(slot);
        let step =
            (slot.remaining(reader.clock.ticks) * (slot.traits >> 16)) >> style.life_shift >> 2;
        *size = scalar::mul(at_birth, reader.program.over_life(looks::life_at(step)).growth);
        (*tint, greatest) =
            (looks::multiply(Color::from_word(*tint), color).word(), greatest.max(*size));
    }
    for (tint, size) in tints.iter_mut().zip(sizes) {
        *tint |= looks::size_byte::<D>(effect, size, greatest) << 24;
    }
    if D == 3 {
        (style.size_factor, style.size_bits) =
            size_factor(scalar::mul_saturating(greatest, reader.stream.pose.scale));
    }
}

/// Fills `places` with the stream's tint times any light, for the particles from `first` on. If there is a light, it also
/// returns the particle after them.
#[inline(always)]
pub fn shine<'p, const D: usize>(
    (view, Pass { reader, gte, own_axes, .. }): (&Common<'_>, &Pass<'_, D>),
    (slots, first): (&[Slot<D>], At),
    places: &'p mut [MaybeUninit<u32>],
) -> (&'p mut [u32], Option<At>) {
    let (stream, mut after) = (reader.stream, None);
    if let Some(light) = view.light.filter(|_| stream.dress.is_lit) {
        let origin = stream.origin() + Raw(view.sight.offset).resize();
        // The game's own code finds the GTE as it left it.
        own_axes.inspect(|(mixer, _)| mixer.give_back());
        gte.inspect(|gte| gte.give_back());
        after = if origin.is_zero() {
            light_each(light, (slots, first), places, |position| position)
        } else {
            light_each(light, (slots, first), places, |position| position + origin)
        };
        gte.inspect(|gte| gte.load());
        if let Some((mixer, axes)) = own_axes {
            mixer.gte().keep_view();
            mixer.gte().turn_to(axes);
        }
    } else {
        places.fill(MaybeUninit::new(Color::WHITE.word()));
    }
    // SAFETY: each was just written.
    let tints = unsafe { places.assume_init_mut() };
    if stream.dress.style.tint != Color::WHITE.word() {
        let own = Color::from_word(stream.dress.style.tint);
        tints
            .iter_mut()
            .for_each(|tint| *tint = looks::multiply(Color::from_word(*tint), own).word());
    }
    (tints, after)
}

/// There must be a particle for each of the `places`. Returns the one after those. It is apart so that the light's calls leave it
/// registers enough.
#[inline(never)]
fn light_each<const D: usize>(
    light: &Light<'_>,
    (slots, first): (&[Slot<D>], At),
    places: &mut [MaybeUninit<u32>],
    in_world: impl Fn(Raw<D>) -> Raw<D>,
) -> Option<At> {
    let mut next = Some(first);
    for place in places {
        // SAFETY: a batch is no longer than what is left of its list.
        let slot = unsafe { next.unwrap_unchecked() }.of(slots);
        next = slot.next();
        place.write(light(in_world(slot.position()).vector()).word());
    }
    next
}
