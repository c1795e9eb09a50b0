//! How a system is to be seen, and what came of drawing it.

use super::camera::{Camera, held};
use crate::{
    gpu::{Blend, DrawMode, Texture, command::xy},
    handle::EmitterId,
    kernel::data::{Sight, Words},
    math::{Color, Fx, Vector, scalar::ONE},
};
use core::marker::PhantomData;

/// The light at a place in the world. White leaves a color as it is.
pub type Light<'v> = dyn Fn(Vector) -> Color + 'v;

/// The part of the picture that is drawn to, in the GPU's coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Viewport {
    /// Its top left.
    pub corner: (i16, i16),
    /// Its width and height.
    pub size: (u16, u16),
}

/// A 2D view's projection: a unit is a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Flat(());

/// [`Flat`] for a 2D system, and [`Camera`] for a 3D one.
pub trait Projection<const D: usize>: sealed::Sealed {}

mod sealed {
    pub trait Sealed {}
}

impl Projection<2> for Flat {}
impl Projection<3> for Camera {}
impl sealed::Sealed for Flat {}
impl sealed::Sealed for Camera {}

/// One way of seeing a system. Drawing changes nothing, so a game can draw many views of one step.
#[derive(Clone, Copy)]
pub struct View<'v, P> {
    projection: PhantomData<P>,
    pub(crate) common: Common<'v>,
}

#[derive(Clone, Copy)]
pub struct Common<'v> {
    pub sight: Sight,
    /// The camera's own, whatever its depths are scaled by.
    pub focal: u16,
    pub only: Option<EmitterId>,
    pub light: Option<&'v Light<'v>>,
}

impl Common<'_> {
    /// With the defaults for all that is not about the projection.
    const fn of(projection: Sight) -> Self {
        let (size, mode_flags) = (xy((320, 240)), flags_of(DrawMode::DEFAULT));
        Self {
            sight: Sight { size, center: Sight::MIDDLE, fraction: ONE, mode_flags, ..projection },
            focal: projection.focal as u16,
            only: None,
            light: None,
        }
    }

    pub fn viewport(&self) -> Viewport {
        let Sight { corner, size, .. } = self.sight;
        Viewport {
            corner: (corner as i16, (corner >> 16) as i16),
            size: (size as u16, (size >> 16) as u16),
        }
    }
}

const fn flags_of(mode: DrawMode) -> u32 {
    mode.with(Texture { page: 0, palette: 0, origin: (0, 0) }, Blend::Opaque).word()
}

impl View<'_, Flat> {
    /// A 2D view with the point `scroll` of the world at the viewport's top left, drawn into depth
    /// `slot` plus each effect's bias.
    pub fn flat(scroll: impl Into<Vector>, slot: usize) -> Self {
        let sight =
            Sight { eye: scroll.into().bits(), slot: slot.min(0xFFFF) as i32, ..Sight::ZERO };
        Self { projection: PhantomData, common: Common::of(sight) }
    }
}

impl View<'_, Camera> {
    /// A 3D view through `camera`.
    pub const fn through(camera: Camera) -> Self {
        Self { projection: PhantomData, common: Common::of(camera.sight()) }
    }

    /// A 3D view for a game whose slots are no shift of its depths, but `slots_per_unit` times them, 1/16,384 to 1. psyqo's are so.
    /// The camera's own `depth_shift` is not read.
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn through_scaled(camera: Camera, slots_per_unit: Fx) -> Self {
        let mut view = Self::through(camera.with_slots_per_unit(slots_per_unit));
        view.common.focal = camera.focal;
        view
    }

    /// Puts the point that the camera looks at here, and not in the middle of the viewport.
    #[must_use]
    pub const fn center(mut self, pixel: (i16, i16)) -> Self {
        let center = xy(pixel);
        self.common.sight.center = center + (center == Sight::MIDDLE) as u32;
        self
    }
}

impl<'v, P> View<'v, P> {
    /// Culls to this part of the picture, and not to 320x240 at the origin. Particles on its edge are
    /// clipped only by the GPU's drawing area, which is the game's to set.
    #[must_use]
    pub const fn viewport(mut self, corner: (i16, i16), size: (u16, u16)) -> Self {
        (self.common.sight.corner, self.common.sight.size) =
            (xy(corner), xy((size.0 as i16, size.1 as i16)));
        self
    }

    /// Moves the picture by so many pixels, as from a [`ShakeState`](crate::ShakeState).
    #[must_use]
    pub const fn shake(mut self, pixels: (i16, i16)) -> Self {
        self.common.sight.shake = xy(pixels);
        self
    }

    /// Moves the particles by so many units, to draw one fire at many places.
    #[must_use]
    pub const fn offset(mut self, offset: Vector) -> Self {
        self.common.sight.offset = offset.bits();
        self
    }

    /// Draws particles `fraction` of the way from the tick before the last (0) to the last (1).
    #[must_use]
    pub const fn between_ticks(mut self, fraction: Fx) -> Self {
        self.common.sight.fraction = held(fraction.to_bits(), 0, ONE);
        self
    }

    /// Draws only this emitter's particles, and those that they set off.
    #[must_use]
    pub const fn only(mut self, emitter: EmitterId) -> Self {
        self.common.only = Some(emitter);
        self
    }

    /// Puts this draw mode back wherever the game's packets follow ours, and uses its dithering.
    #[must_use]
    pub const fn keep_mode(mut self, mode: DrawMode) -> Self {
        self.common.sight.restore = mode.word();
        self.mode_flags(mode)
    }

    /// Takes dithering, and leave to draw on the displayed picture, from this mode in place of
    /// [`DrawMode::DEFAULT`].
    #[must_use]
    pub const fn mode_flags(mut self, mode: DrawMode) -> Self {
        self.common.sight.mode_flags = flags_of(mode);
        self
    }

    /// Tints [lit](crate::Material::lit) layers. It is called for each of their particles, unless its whole
    /// stream is out of sight.
    #[must_use]
    pub const fn light(mut self, light: &'v Light<'v>) -> Self {
        self.common.light = Some(light);
        self
    }
}

impl<P: core::fmt::Debug> core::fmt::Debug for View<'_, P> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("View");
        fields
            .field("eye", &Vector::from_bits(self.common.sight.eye))
            .field("viewport", &self.common.viewport())
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<P: defmt::Format> defmt::Format for View<'_, P> {
    fn format(&self, f: defmt::Formatter<'_>) {
        let (eye, viewport) = (Vector::from_bits(self.common.sight.eye), self.common.viewport());
        defmt::write!(f, "View {{ eye: {}, viewport: {}, .. }}", eye, viewport);
    }
}

/// What became of the particles of a view. Those with nothing to draw are not counted. Between ticks, those that died
/// in the last one are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Drawn {
    /// Those that have packets.
    pub drawn: usize,
    /// Those that are too near, too far or off the viewport, though their trails may show.
    pub culled: usize,
    /// The one that ran out of packet space, and all after it.
    pub dropped: usize,
    /// The words of packet space that were used.
    pub words: usize,
}
