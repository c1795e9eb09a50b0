//! One effect's table of places and velocities, in the form that the GTE takes.

use super::{
    even::Even,
    flight::{Drag, FINE_BITS, Flight},
    groups::{Births, TRACKS},
};
use crate::{
    Effect, Error, Heading, LayerId, Material, Region, Vector,
    error::require,
    math::{
        Chance, Raw,
        scalar::{self, ONE},
    },
    system::{
        looks::Looks,
        plan::Steady,
        program::Program,
        sample::{self, Chosen},
        world::World,
    },
};

/// The rate whose ticks a quad's spin is counted in.
pub const SPIN_HZ: u32 = 60;

/// Where a particle is and how it moves when the first of its group is born, less what all share.
///
/// Each word is an axis, laid out as the row of the GTE's light matrix that it goes in. The velocity is
/// the low half for x and z, and the high half for y.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Track([u32; 3]);

impl Track {
    fn new(place: Raw<3>, velocity: Raw<3>) -> Self {
        let word = |axis| (place.get(axis) << 16 | velocity.get(axis) & 0xFFFF) as u32;
        Self([word(0), word(1).rotate_left(16), word(2)])
    }

    /// Its place and velocity.
    pub fn split(self) -> [Raw<3>; 2] {
        let words = Raw([self.0[0], self.0[1].rotate_left(16), self.0[2]].map(|word| word as i32));
        [words.map(|word| word >> 16), words.map(|word| (word as i16).into())]
    }
}

/// What all the tracks on one axis share.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Axis {
    /// With [`FINE_BITS`] fractional bits.
    place: i32,
    velocity: i32,
    gravity: i32,
    /// A random word shifted right by these is added to each group's place and velocity. That fills the
    /// gaps between the tracks. At 31 it adds nothing.
    blur: [u8; 2],
}

impl Axis {
    #[inline(always)]
    pub fn moved(self, place: i32, velocity: i32) -> Self {
        Self {
            place: self.place.wrapping_add(place),
            velocity: self.velocity.wrapping_add(velocity),
            ..self
        }
    }

    /// This, which is axis `index`, as it is for a group with this random word.
    #[inline(always)]
    pub fn blurred(self, index: usize, random: u32) -> Self {
        // The sum of two even draws, which leaves far less ripple than one does.
        let word = random.rotate_left(11 * index as u32) as i32;
        let (word, blur) = ((word >> 1) + (word << 5 >> 1), u16::from_le_bytes(self.blur));
        let noise = |shift: u16| word.wrapping_shr(shift.into()) - (word >> 31);
        self.moved(noise(blur), noise(blur >> 8))
    }

    /// Its place after `flight`.
    #[inline(always)]
    pub fn after(self, flight: Flight) -> i32 {
        let flown = self.place.wrapping_add(scalar::high(self.velocity, flight.velocity));
        if self.gravity == 0 {
            flown
        } else {
            flown.wrapping_add(scalar::high(self.gravity, flight.gravity))
        }
    }
}

/// An axis that wraps is stretched until its box is a power of two wide, so that a mask wraps it.
#[derive(Clone, Copy, Debug)]
pub struct Wrap {
    pub half: i32,
    /// The stretched box is two to this many units wide.
    pub bits: u32,
    pub stretch: i32,
}

/// The tracks go first, since the console's loops read a little past the one that they end at.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Part {
    pub tracks: [Track; TRACKS],
    pub looks: Looks,
    pub births: Births,
    pub axes: [Axis; 3],
    pub wraps: [Option<Wrap>; 3],
    pub drag: Drag,
    /// No track ever gets two to this many units from its group's middle. Places count in 2^14ths of that.
    pub extent_bits: u32,
    /// The same distance in any direction, in whole units and not rounded up so far.
    pub radius: i32,
    /// The bits that were dropped from velocities.
    pub velocity_shift: u32,
    pub inherit: i32,
    pub screen_size: (u8, u8),
    pub most_particles: u32,
    pub key: u32,
}

/// The least power of two that is at least `value`.
fn bits_for(value: u32) -> u32 {
    32 - value.saturating_sub(1).leading_zeros()
}

impl Part {
    #[inline(never)]
    pub fn bake<const D: usize>(
        place: &mut Option<Self>,
        effect: &Effect<'_>,
        material: &Material,
        births: Births,
        most_particles: u32,
    ) -> Result<(), Error> {
        let world = &World::new(SPIN_HZ, 0);
        let program =
            Program::<D>::new(effect, world, (LayerId::MAIN, material), None, Default::default());
        let steady = Steady::of(effect, effect.forces);
        let halves = Raw::<D>::of(effect.wrap.unwrap_or_default()).resize::<3>();
        let wraps = halves.0.map(|half| (half != 0).then(|| Wrap::new(half.max(ONE / 2))));
        let sampler = Sampler {
            program: &program,
            births: &births,
            gravity: Raw::<D>::of(steady.gravity).vector(),
            drag: Drag::new(steady.drag.to_bits()),
            stretch: Raw(wraps.map(|wrap| wrap.map_or(ONE, |wrap| wrap.stretch))),
        };

        let [(places, place_reach), (velocities, velocity_reach)] = sampler.bounds();
        let flight = sampler.drag.flight(births.oldest()).velocity;
        let reach = |axis| {
            (place_reach.get(axis) >> 16)
                + scalar::high(velocity_reach.get(axis) >> FINE_BITS, flight)
                + 2
        };
        let widest_box = wraps.iter().flatten().fold(0, |most, wrap| most.max(wrap.bits));
        let extent_bits =
            bits_for(reach(0).max(reach(1)).max(reach(2)) as u32).max(widest_box.max(3) - 1);
        require!(extent_bits <= 13, "the spread of a stateless effect", "within 8,192 units");
        let fastest = velocity_reach.0.into_iter().fold(0, i32::max);

        let gravity = sampler.stretched(sampler.gravity);
        let part = place.insert(Self {
            tracks: [Track([0; 3]); TRACKS],
            looks: program.looks.clone(),
            births: births.clone(),
            axes: core::array::from_fn(|axis| Axis {
                place: places.get(axis) >> (16 - FINE_BITS),
                velocity: velocities.get(axis),
                gravity: gravity.get(axis),
                blur: [31; 2],
            }),
            wraps,
            drag: sampler.drag,
            extent_bits,
            radius: 0,
            velocity_shift: bits_for(fastest as u32).saturating_sub(12),
            inherit: effect.inherit.to_bits(),
            screen_size: effect.screen_size,
            most_particles,
            key: program.key,
        });
        let rounded =
            |vector: Raw<3>, shift: u32| vector.map(|part| (part + (1 << shift >> 1)) >> shift);
        for (serial, track) in part.tracks.iter_mut().enumerate() {
            let [place, velocity] = sampler.sample(serial);
            let (place, velocity) = (place - places, velocity - velocities);
            *track =
                Track::new(rounded(place, extent_bits + 2), rounded(velocity, part.velocity_shift));
            let flown = scalar::high(velocity.polar().0 >> FINE_BITS, flight);
            let radius = (place.polar().0 >> 16) + flown;
            part.radius = part.radius.max(radius + radius / 64 + 3);
        }
        part.choose_blur(effect);
        Ok(())
    }

    fn choose_blur(&mut self, effect: &Effect<'_>) {
        // Blur softens the region's edges, so it grows with the number of particles that share a track.
        let reuse = self.most_particles as usize / TRACKS;
        if reuse != 0 {
            let scales = [self.extent_bits + 2 + FINE_BITS, self.velocity_shift + 16];
            for (half, scale) in scales.into_iter().enumerate() {
                for (axis, gap) in self.axes.iter_mut().zip(gaps(&self.tracks, half).0) {
                    // The nearest power of two to the gap, or to twice that.
                    let bits = (gap as u32 * 3 / if reuse < 4 { 2 } else { 1 })
                        .checked_ilog2()
                        .map(|bits| bits + scale);
                    axis.blur[half] = 31 - bits.unwrap_or(0).saturating_sub(16).min(30) as u8;
                }
            }
        }
        // A region that fills the box is the same wherever it is moved to.
        let Region::Box(half) = effect.region else { return };
        for ((axis, wrap), half) in self.axes.iter_mut().zip(self.wraps).zip(half.bits()) {
            if let Some(wrap) = wrap.filter(|wrap| wrap.half == half) {
                axis.blur[0] = (31 - wrap.bits - FINE_BITS) as u8;
            }
        }
    }

    /// The place, with [`FINE_BITS`] fractional bits, and the velocity of one particle when its group is
    /// of this `age`.
    pub fn state(&self, axes: &[Axis; 3], random: u32, track: Track, age: i32) -> [Raw<3>; 2] {
        let ([place, velocity], flight) = (track.split(), self.drag.flight(age));
        let own: [_; 3] = core::array::from_fn(|axis| {
            let place = place.get(axis) << self.extent_bits >> (14 - FINE_BITS);
            axes[axis].blurred(axis, random).moved(place, velocity.get(axis) << self.velocity_shift)
        });
        let [start, gravity] =
            [own.map(|it| it.velocity), own.map(|it| it.gravity)].map(Vector::from_bits);
        let velocity = velocity_after(start, gravity, self.drag, flight.velocity >> FINE_BITS);
        [Raw(own.map(|it| it.after(flight))), Raw::of(velocity)]
    }
}

/// `start`, once a unit of it has carried a particle `carried`.
fn velocity_after(start: Vector, gravity: Vector, drag: Drag, carried: i32) -> Vector {
    let [kept, carried] =
        [ONE - scalar::mul(drag.rate, carried), carried].map(crate::Fx::from_bits);
    start * kept + gravity * carried
}

impl Wrap {
    fn new(half: i32) -> Self {
        let bits = bits_for(2 * half as u32) - 16;
        // Scaled to 15 bits, so that one 32-bit divide gives it.
        Self { half, bits, stretch: ((1u32 << 31) / (half as u32 >> bits)) as i32 }
    }
}

struct Sampler<'s, const D: usize> {
    program: &'s Program<'s, D>,
    births: &'s Births,
    gravity: Vector,
    drag: Drag,
    stretch: Raw<3>,
}

impl<const D: usize> Sampler<'_, D> {
    fn stretched(&self, vector: Vector) -> Raw<3> {
        Raw::of(vector).zip(self.stretch, scalar::mul_saturating)
    }

    /// The place and velocity of a track, as the system would draw them, but wound back from the
    /// particle's own birth to that of its group's first.
    #[inline(never)]
    fn sample(&self, serial: usize) -> [Raw<3>; 2] {
        let (program, effect) = (self.program, self.program.effect);
        // A speed and a turn come first, and in 3D a cone's lean; then the region.
        let is_cone = matches!(effect.heading, Heading::Cone { .. });
        let mut even = Even::new(program.key, serial as u32, if is_cone { D } else { 2 });
        let (haste, turn) = even.pair();
        // The sampler works in steps, so it is given speeds for a tick of a 16th of a second.
        let speed =
            scalar::lerp(effect.speed.0.to_bits() >> 4, effect.speed.1.to_bits() >> 4, haste);
        let (place, _, step) = sample::shaped(
            program,
            &program.aim,
            &Chosen::Nothing,
            serial as u32,
            (speed, turn),
            &mut even,
        );
        even.restart();
        let jitter =
            Raw::<D>::of(effect.jitter).map(|most| if most == 0 { 0 } else { even.around(most) });
        let velocity = (step.map(|part| part << 4) + jitter).vector();

        let (carried, fallen) = self.drag.before_birth(self.births.lateness(serial));
        let place = place.vector()
            + velocity * crate::Fx::from_bits(carried)
            + self.gravity * crate::Fx::from_bits(fallen);
        [place, velocity_after(velocity, self.gravity, self.drag, carried)]
            .map(|it| self.stretched(it))
    }

    /// The middle of the places and of the velocities, each with how far they reach from that.
    fn bounds(&self) -> [(Raw<3>, Raw<3>); 2] {
        let mut bounds = self.sample(0).map(|first| (first, first));
        for serial in 1..TRACKS {
            for ((least, most), value) in bounds.iter_mut().zip(self.sample(serial)) {
                (*least, *most) = (least.zip(value, i32::min), most.zip(value, i32::max));
            }
        }
        bounds.map(|(least, most)| {
            let middle = least.zip(most, i32::midpoint);
            (middle, (most - middle).zip(middle - least, i32::max))
        })
    }
}

/// About how far it is on each axis from a track's place (`half` 0) or velocity (1) to the next one's, as
/// they are seen when their thinnest axis points at the eye.
fn gaps(tracks: &[Track; TRACKS], half: usize) -> Raw<3> {
    const PROBES: usize = 16;
    let values = || tracks.iter().map(|track| track.split()[half]);
    let reach = values().fold(Raw::ZERO, |most, value| most.zip(value, |a, b| a.max(b.abs())));
    let thinnest = (0..3).min_by_key(|&axis| reach.get(axis)).unwrap_or(0);
    // Distances count in 2^16ths of the reach on their axis.
    let weights =
        Raw::<3>::from_fn(|axis| if axis == thinnest { 0 } else { ONE / reach.get(axis).max(1) });
    let nearest = |(index, probe): (usize, Raw<3>)| {
        let apart = |other: Raw<3>| {
            (other - probe).zip(weights, |part, weight| part.abs() * weight).0.iter().sum()
        };
        values()
            .enumerate()
            .filter(|&(other, _)| other != index)
            .map(|(_, other)| apart(other))
            .min()
            .unwrap_or(0)
    };
    let mean = values().enumerate().take(PROBES).map(nearest).sum::<i32>() / PROBES as i32;
    reach.map(|reach| (reach * mean.min(ONE / 4)) >> 16)
}
