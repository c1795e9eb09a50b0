//! Forces that differ from place to place. The formulas are on [`Force`].

use super::{
    plan::MAX_STEP,
    read::Source,
    slots::{Contact, List, Slot},
};
use crate::{
    Angle, Force, ForceFn, Probe, Shape,
    math::{
        Radial, Raw,
        scalar::{self, ONE, mul, part, ratio},
    },
};

/// How the value of a force becomes a change of step.
#[derive(Clone, Copy, Debug)]
pub enum Gain {
    /// Over one tick: [`Plan::gain`](super::plan::Plan::gain).
    Tick(i32),
    /// At once: the step for one unit a second, over the mass, with 24 fractional bits.
    Impulse(i32),
}

impl Gain {
    #[inline]
    fn of(self, value: i32) -> i32 {
        match self {
            Self::Tick(gain) => scalar::toward_zero(value, gain),
            Self::Impulse(gain) => scalar::saturate(scalar::wide(value, gain) / (1 << 24))
                .clamp(-MAX_STEP / 4, MAX_STEP / 4),
        }
    }
}

/// A force ready for one stream in one tick: placed in the world, with its strength as a step.
#[derive(Clone, Copy)]
pub enum Field<'f, const D: usize> {
    Push(Raw<D>),
    Drag { share: i32, lag: Raw<D> },
    Limit(i32),
    Attractor { center: Raw<D>, strength: i32, radius: i32 },
    Vortex { center: Raw<D>, axis: Raw<3>, strength: i32, pull: i32, radius: i32 },
    Explosion { center: Raw<D>, strength: i32, radius: i32 },
    Buoyancy { surface: i32, depth: i32, lift: i32, drag: i32 },
    Dipole { center: Raw<D>, axis: Raw<D>, strength: i32, radius: i32 },
    Turbulence { strength: i32, frequency: i32, phase: Raw<D> },
    Surface { shape: &'f Shape<'f>, anchor: Raw<D>, strength: i32 },
    Custom(&'f ForceFn<'f>, Gain),
}

impl<'f, const D: usize> Field<'f, D> {
    /// `force`, with its places counted from `anchor`.
    pub fn new<A>(
        force: &'f Force<'f>,
        anchor: Raw<D>,
        gain: Gain,
        source: &Source<'_, '_, D, A>,
    ) -> Self {
        let (hz, plan) = (source.world.hz as i32, &source.stream.plan);
        let place = |center| (Raw::of(center) + anchor).clamp_to_world();
        let step = |value: crate::Fx| gain.of(value.to_bits());
        // A drag multiplies a step, and not the velocity that it stands for.
        let share = |drag: crate::Fx| gain.of(mul(drag.to_bits(), plan.to_velocity)).min(ONE);
        match *force {
            Force::Gravity(value) | Force::Wind(value) => {
                Self::Push(Raw::of(value).map(|part| gain.of(part)))
            }
            Force::Drag(drag) => Self::Drag { share: share(drag), lag: plan.lag },
            Force::SpeedLimit(limit) => Self::Limit(scalar::divide(limit.to_bits(), hz as u32)),
            Force::Attractor { center, strength, radius } => Self::Attractor {
                center: place(center),
                strength: step(strength),
                radius: radius.to_bits(),
            },
            Force::Vortex { center, axis, strength, pull, radius } => Self::Vortex {
                center: place(center),
                axis: if D == 2 { Raw::along(2, ONE) } else { Raw::of(axis).polar().1 },
                strength: step(strength),
                pull: step(pull),
                radius: radius.to_bits(),
            },
            Force::Explosion { center, strength, radius } => Self::Explosion {
                center: place(center),
                strength: step(strength),
                radius: radius.to_bits(),
            },
            Force::Buoyancy { surface, depth, lift, drag } => Self::Buoyancy {
                surface: (surface.to_bits() + anchor.get(1))
                    .clamp(-Raw::<D>::WORLD, Raw::<D>::WORLD - 1),
                depth: depth.to_bits(),
                lift: step(lift),
                drag: share(drag),
            },
            Force::Dipole { center, axis, strength, radius } => Self::Dipole {
                center: place(center),
                axis: Raw::of(axis).polar().1,
                strength: step(strength),
                radius: radius.to_bits(),
            },
            Force::Turbulence { strength, size, speed } => {
                let turns = mul(source.time().to_bits(), speed.to_bits());
                Self::Turbulence {
                    strength: step(strength),
                    frequency: ((1 << 46) / i64::from(size.to_bits()).max(1)) as i32,
                    phase: Raw([turns, (turns >> 2).wrapping_sub(turns), turns >> 1]).resize(),
                }
            }
            Force::Surface { ref shape, strength } => {
                Self::Surface { shape, anchor, strength: step(strength) }
            }
            Force::Custom(force) => Self::Custom(force.0, gain),
        }
    }

    /// Applies it to the particles of `list`. Each kind has a loop of its own, small enough to stay in
    /// the cache with its constants in registers.
    pub fn apply(&self, bodies: &mut Bodies<'_, D>) {
        match *self {
            Self::Push(push) => bodies.push(move |_, _| push),
            Self::Drag { share, lag } => {
                bodies.push(move |_, slot| -(slot.step + lag).scale(share))
            }
            Self::Limit(limit) => bodies.push(move |_, slot| limited(slot.step, limit) - slot.step),
            Self::Attractor { center, strength, radius } => {
                bodies.push_radially(center, move |radial| {
                    let near = radial.nearness(radius);
                    radial.with_length(-part(part(strength, near), near))
                })
            }
            Self::Vortex { center, axis, strength, pull, radius } => {
                let (along, upright) = (axis.resize::<D>(), axis.get(0) | axis.get(2) == 0);
                bodies.push(move |position, _| {
                    let mut offset = position - center;
                    if D == 3 && upright {
                        offset.0[1] = 0;
                    } else if D == 3 {
                        offset = offset - along.scale(offset.dot(along));
                    }
                    let Some(radial) = Radial::of(offset) else { return Raw::ZERO };
                    let share = match radial.nearness(radius) {
                        ONE => ratio(radial.length(), radius),
                        near => near,
                    };
                    let out = radial.with_length(part(strength, share));
                    let round = match D {
                        2 => Raw([-out.get(1), out.get(0)]).resize(),
                        _ if upright => Raw([out.get(2), 0, -out.get(0)])
                            .map(|part| part * axis.get(1).signum())
                            .resize(),
                        _ => (-out.resize().cross(axis)).resize(),
                    };
                    if pull == 0 { round } else { round - radial.with_length(part(pull, share)) }
                });
            }
            Self::Explosion { center, strength, radius } => {
                bodies.push_radially(center, move |radial| {
                    radial.with_length(part(strength, ONE - ratio(radial.length(), radius)))
                })
            }
            Self::Buoyancy { surface, depth, lift, drag } => bodies.push(move |position, slot| {
                let below = position.get(1).wrapping_sub(surface);
                if below <= 0 {
                    return Raw::ZERO;
                }
                let under = ratio(below, depth);
                let drag = part(drag, under);
                -(Raw::along(1, part(lift, under)) + slot.step.map(|step| part(step, drag)))
            }),
            Self::Dipole { center, axis, strength, radius } => {
                bodies.push_radially(center, move |radial| {
                    let near = radial.nearness(radius);
                    let force = part(part(part(strength, near), near), near);
                    let facing = radial.unit().zip(axis, part);
                    let facing = facing.get(0) + facing.get(1) + facing.get(2);
                    radial.with_length(part(force, facing * 3 / 2))
                        - axis.map(|axis| part(force / 2, axis))
                })
            }
            Self::Turbulence { strength, frequency, phase } => bodies.push(move |position, _| {
                let turns = position.zip(phase, |part, phase| {
                    scalar::high(part, frequency).wrapping_mul(4).wrapping_add(phase)
                });
                let wave = |axis| Angle(turns.get(axis) as u16).sin_cos();
                let (x, y, z) = (wave(0), wave(1), wave(2));
                let wave =
                    if D == 2 { [2 * y.0, 2 * x.1, 0] } else { [y.0 + z.1, z.0 + x.1, x.0 + y.1] };
                Raw(wave).resize().map(|wave| part(strength, wave << 3))
            }),
            Self::Surface { shape, anchor, strength } => bodies.push(move |position, _| {
                let (distance, normal) = shape.nearest(position - anchor);
                normal.map(|normal| part(-strength * distance.signum(), normal))
            }),
            Self::Custom(force, gain) => {
                let probe = bodies.probe;
                bodies.push(move |_, slot| Raw::of(force(&probe(slot))).map(|part| gain.of(part)));
            }
        }
    }
}

/// The particles that a field acts on.
pub struct Bodies<'b, const D: usize> {
    pub list: List,
    pub slots: &'b mut [Slot<D>],
    /// Where in the world their positions count from.
    pub origin: Raw<D>,
    pub probe: &'b dyn Fn(&Slot<D>) -> Probe,
}

impl<const D: usize> Bodies<'_, D> {
    /// Adds to each step what `change` gives for the particle's place in the world.
    #[inline(never)]
    fn push(&mut self, change: impl Fn(Raw<D>, &Slot<D>) -> Raw<D>) {
        let origin = self.origin;
        self.list.for_each(
            self.slots,
            #[inline(always)]
            |slot| {
                if slot.contact() != Contact::Stuck {
                    slot.step =
                        (slot.step + change(slot.position() + origin, slot)).clamp(MAX_STEP);
                }
            },
        );
    }

    #[inline(always)]
    fn push_radially(&mut self, center: Raw<D>, change: impl Fn(Radial<D>) -> Raw<D>) {
        self.push(move |position, _| Radial::of(position - center).map_or(Raw::ZERO, &change));
    }
}

/// Applies the fields of a stream's tick to `list`, in the order that they were added.
#[inline(never)]
pub fn apply_all<const D: usize, A>(
    source: &Source<'_, '_, D, A>,
    list: List,
    slots: &mut [Slot<D>],
    probe: &dyn Fn(&Slot<D>) -> Probe,
) {
    let Source { world, program, stream, .. } = *source;
    let mut bodies = Bodies { list, slots, origin: stream.origin(), probe };
    for (force, own) in
        super::plan::forces(program, stream.scene, world).filter(|(force, _)| force.is_field())
    {
        let anchor = if own { stream.nozzle.position } else { Raw::ZERO };
        Field::new(force, anchor, Gain::Tick(stream.plan.gain), source).apply(&mut bodies);
    }
}

/// `step`, no longer than `limit`.
#[inline(always)]
pub fn limited<const D: usize>(step: Raw<D>, limit: i32) -> Raw<D> {
    let reach = step.map(i32::wrapping_abs);
    if (reach.get(0) + reach.get(1) + reach.get(2)) <= limit {
        return step;
    }
    Radial::of(step)
        .filter(|radial| radial.length() > limit)
        .map_or(step, |radial| radial.with_length(limit))
}
