//! Effects that need no history, drawn at any time.
//!
//! Under gravity and drag a particle is at `place + velocity * f(age) + gravity * h(age)`. `sample` draws a
//! table of places and velocities once. `schedule` says when they are born, `groups` finds for any time the
//! runs of that table that were born together and so share `f` and `h`, and `draw` turns those into packets.

mod batch;
mod check;
pub(crate) mod draw;
mod even;
mod groups;
mod motion;
pub(crate) mod part;
mod sample;
mod schedule;
mod tracks;

use crate::{
    compile::Steady,
    effect::{Effect, Material},
    error::{Error, Item},
    macros::setters,
    math::{Fx, Vector},
};
use core::fmt;
use part::{Table, parts, schedules};
use sample::Compiled;
use schedule::{Parent, Schedule};

/// An effect that is drawn at any time, with no step and no memory for each particle. Make one as a
/// [`Stateless2d`] or a [`Stateless3d`].
///
/// It takes 8 KiB for each of `EFFECTS`, which counts the effect and its sub-emitters. It keeps no
/// reference to them.
///
/// ```
/// use psx_particles::{Camera, Material, Moment, OrderingTable, PrimitiveArena, Stateless3d, View};
/// use psx_particles::{Effect, Look, Region, Vector, fx, vector};
///
/// const STARS: Effect = Effect::new("stars")
///     .rate(fx!(500))
///     .lifetime(fx!(4), fx!(4))
///     .region(Region::Ball(fx!(90)))
///     .speed(fx!(0), fx!(5))
///     .look(Look::Dot);
/// let stars: Stateless3d = Stateless3d::new(&STARS, Material::new())?;
///
/// let view = View::through(Camera::look_at(vector!(0, 0, -300), Vector::ZERO));
/// let (mut table, mut words) = (OrderingTable::<64>::new(), [0; 5000]);
/// let drawn = stars.draw(Moment::at(fx!(60)), &view, &mut table.frame(), &mut PrimitiveArena::new(&mut words));
/// assert!(drawn.drawn.abs_diff(2000) <= 1);
/// # Ok::<(), psx_particles::Error>(())
/// ```
#[derive(Clone)]
pub struct Stateless<const D: usize, const EFFECTS: usize = 1> {
    tables: [Table; EFFECTS],
}

/// A [`Stateless`] effect for a flat view.
pub type Stateless2d<const EFFECTS: usize = 1> = Stateless<2, EFFECTS>;
/// A [`Stateless`] effect for a camera.
pub type Stateless3d<const EFFECTS: usize = 1> = Stateless<3, EFFECTS>;

impl<const D: usize, const EFFECTS: usize> Stateless<D, EFFECTS> {
    /// One that draws nothing, to keep in a static and [`set`](Self::set) there.
    pub const EMPTY: Self = Self { tables: [Table::EMPTY; EFFECTS] };

    /// Builds the tables for `effect`. That takes under two frames for each of `EFFECTS`, so do
    /// it while loading.
    ///
    /// # Errors
    ///
    /// [`Error::NeedsHistory`] with the reason, [`Error::OutOfRange`], or [`Error::Full`] if there are more
    /// sub-emitters than `EFFECTS` allows.
    #[inline(always)]
    pub fn new(effect: &Effect<'_>, material: Material) -> Result<Self, Error> {
        let mut stateless = Self::EMPTY;
        stateless.set(effect, material)?;
        Ok(stateless)
    }

    /// [`new`](Self::new) in place, which keeps the tables off the stack.
    ///
    /// # Errors
    ///
    /// As for `new`. It is then as it was, unless the effect has too many particles or they go too far. That
    /// shows only while the tables are being filled, and leaves it drawing nothing.
    pub fn set(&mut self, effect: &Effect<'_>, material: Material) -> Result<(), Error> {
        const { assert!(D == 2 || D == 3, "an effect is 2D or 3D") };
        prepare::<D>(effect, &material, &mut self.tables)
    }

    /// A number of particles that it never has more than, to size a packet buffer by.
    pub fn most_particles(&self) -> usize {
        most_particles(&self.tables)
    }

    /// The time from which it draws nothing more, if it ends.
    pub fn end(&self) -> Option<Fx> {
        end(&self.tables)
    }
}

impl<const D: usize, const EFFECTS: usize> fmt::Debug for Stateless<D, EFFECTS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stateless")
            .field("most_particles", &self.most_particles())
            .finish_non_exhaustive()
    }
}

/// Fills `tables` with `effect` and then those of its sub-emitters, or on an error empties it.
pub(crate) fn prepare<const D: usize>(
    effect: &Effect<'_>,
    material: &Material,
    tables: &mut [Table],
) -> Result<(), Error> {
    let empty = |tables: &mut [Table]| tables.iter_mut().for_each(|table| table.part = None);
    fn count(effect: &Effect<'_>) -> usize {
        effect.sub_emitters.iter().fold(1, |sum, sub| sum + count(sub.effect))
    }
    effect.check()?;
    effect.check_stateless()?;
    if count(effect) > tables.len() {
        return Err(Error::Full(Item::Effect));
    }
    empty(tables);
    add::<D>(effect, None, material, tables).inspect_err(|_| empty(tables))
}

fn add<const D: usize>(
    effect: &Effect<'_>,
    parent: Option<Parent>,
    material: &Material,
    tables: &mut [Table],
) -> Result<(), Error> {
    let index = add_one::<D>(effect, parent, material, tables)?;
    effect.sub_emitters.iter().try_for_each(|sub| {
        let parent = Parent { index, on: sub.on, count: sub.count.into() };
        add::<D>(sub.effect, Some(parent), material, tables)
    })
}

/// Returns its index. This is apart from the recursion, so that its stack is needed only once.
#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
fn add_one<const D: usize>(
    effect: &Effect<'_>,
    parent: Option<Parent>,
    material: &Material,
    tables: &mut [Table],
) -> Result<usize, Error> {
    let index = parts(tables).count();
    let table = tables.get_mut(index).ok_or(Error::Full(Item::Effect))?;
    let compiled = &Compiled::new::<D>(effect, &mut table.samples.tables, material);
    fill::<D>((effect, compiled), parent, tables, index).map(|()| index)
}

#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
fn fill<const D: usize>(
    (effect, compiled): (&Effect<'_>, &Compiled),
    parent: Option<Parent>,
    tables: &mut [Table],
    index: usize,
) -> Result<(), Error> {
    let (steady, others) = (Steady::of(effect), most_particles(tables));
    let (schedule, most) = Schedule::new(effect, steady.drag.to_bits(), parent, &schedules(tables));
    let table = tables.get_mut(index).ok_or(Error::Full(Item::Effect))?;
    check::count(effect, most, others)?;
    table.fill::<D>((effect, compiled, &steady), &schedule, most)
}

pub(crate) fn end(tables: &[Table]) -> Option<Fx> {
    let mut ends = parts(tables).map(|part| part.schedule.last_death(&schedules(tables)));
    ends.try_fold(0, |last, end| Some(end?.max(last))).map(Fx::from_bits)
}

pub(crate) fn most_particles(tables: &[Table]) -> usize {
    parts(tables).map(|part| part.most_particles as usize).sum()
}

/// When and how to draw a [`Stateless`] effect. A bare time converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Moment {
    /// Seconds since it started, which may go either way from one frame to the next. Before zero there
    /// is nothing.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub time: Fx,
    /// Where its emitter is, and always was: moving it moves every particle.
    pub position: Vector,
    /// The middle of its [`wrap`](Effect::wrap) box, if not the emitter. Moving that with the camera
    /// leaves the particles where they are in the world.
    pub wrap_about: Option<Vector>,
    /// The share of its particles to draw, 0 to 1. A smaller share is always some of a larger one.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub share: Fx,
    /// Another seed gives other particles.
    pub seed: u32,
    /// In 3D, whether each particle goes in the slot for its own depth. Otherwise those born together go
    /// in that of their middle, which is much faster.
    pub sorted: bool,
}

impl Moment {
    /// All of the particles at `time`, about the origin.
    pub const fn at(time: Fx) -> Self {
        let (position, share) = (Vector::ZERO, Fx::ONE);
        Self { time, position, wrap_about: None, share, seed: 0, sorted: false }
    }

    /// Sets [`position`](#structfield.position).
    #[must_use]
    pub fn position(self, position: impl Into<Vector>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Sets [`wrap_about`](#structfield.wrap_about).
    #[must_use]
    pub fn wrap_about(self, middle: impl Into<Vector>) -> Self {
        Self { wrap_about: Some(middle.into()), ..self }
    }

    setters! {
        share(share: Fx) = share;
        seed(seed: u32) = seed;
        sorted() = true;
    }
}

impl From<Fx> for Moment {
    fn from(time: Fx) -> Self {
        Self::at(time)
    }
}
