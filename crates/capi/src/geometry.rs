//! Geometry, curves and meshes.

use crate::{
    checked::{self, Outcome, one_of},
    types::*,
};
use psx_particles::{Beam, Card, Color, Curves, Facing, Fx, Geometry, Key, Mesh, Polygon, Ring};

/// A square that faces the camera.
pub const PFX_GEOMETRY_NONE: u32 = 0;
/// A quad that has a direction in the world.
pub const PFX_GEOMETRY_CARD: u32 = 1;
/// A ring, disc, cone or cylinder about the emitter's y axis.
pub const PFX_GEOMETRY_RING: u32 = 2;
/// A band from the particle to the emitter's target.
pub const PFX_GEOMETRY_BEAM: u32 = 3;
/// The sheet that a blade sweeps, from the emitter to its target.
pub const PFX_GEOMETRY_SWING: u32 = 4;
/// A square that stays where it is born, across the aim.
pub const PFX_GEOMETRY_DECAL: u32 = 5;
/// The polygons of the place's mesh. Each particle takes 11 spare words.
pub const PFX_GEOMETRY_SHARDS: u32 = 6;
/// The whole viewport.
pub const PFX_GEOMETRY_FLASH: u32 = 7;

pub const PFX_FACING_CAMERA: u32 = 0;
/// In the plane whose normal is `direction`.
pub const PFX_FACING_PLANE: u32 = 1;
/// With its height along `direction`, and turning about that.
pub const PFX_FACING_AXIS: u32 = 2;
/// With its height along `direction`, and otherwise towards the camera.
pub const PFX_FACING_UPRIGHT: u32 = 3;
pub const PFX_FACING_TUMBLING: u32 = 4;
/// Along its velocity, and longer by the way that it goes in `stretch` seconds.
pub const PFX_FACING_VELOCITY: u32 = 5;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_key {
    /// From 0 at birth to 1 at death, in rising order.
    pub life: pfx_fixed,
    /// A factor, 0 to 16.
    pub value: pfx_fixed,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_color_key {
    /// From 0 at birth to 1 at death, in rising order.
    pub life: pfx_fixed,
    /// What multiplies the particle's color.
    pub value: pfx_color,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_curve {
    /// They are not copied.
    pub keys: *const pfx_key,
    /// Up to PFX_MAX_KEYS. With none it changes nothing.
    pub count: u32,
}

/// What changes over life, by keys at chosen times.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_curves {
    /// Factors for the size.
    pub size: pfx_curve,
    /// For the width alone, of a quad, a card or a decal.
    pub width: pfx_curve,
    /// For the height alone.
    pub height: pfx_curve,
    /// From 0 to 1. It dims the color, and with soft alpha lets the picture behind show.
    pub opacity: pfx_curve,
    /// They are not copied.
    pub color: *const pfx_color_key,
    /// Up to PFX_MAX_KEYS.
    pub color_count: u32,
}

/// The shape that is drawn for each particle. The effect's look must be a rect, or a quad for a texture.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_geometry {
    /// A PFX_GEOMETRY.
    pub kind: u32,
    /// A card's PFX_FACING.
    pub facing: u32,
    /// For that, in the emitter's axes.
    pub direction: pfx_vector,
    /// For that, in seconds, 0 to 1.
    pub stretch: pfx_fixed,
    /// A card's width and height, as factors of 0 to 16 for the size.
    pub proportions: [pfx_fixed; 2],
    /// The point of a card that is at the particle, from -1 at its left and top to 1 at its right and bottom.
    pub pivot: [pfx_fixed; 2],
    /// The quads of a ring, 3 to 32, or of a beam, 1 to 31.
    pub segments: u8,
    /// How many of a ring's share one copy of the sprite, 1 to 32.
    pub sprite_span: u8,
    /// How many times a second a beam strays afresh.
    pub flicker: u8,
    /// A beam's branches, up to 4.
    pub forks: u8,
    /// A ring's inner radius, as factors for the size. With no keys it is 0.
    pub inner: pfx_curve,
    /// Its outer radius. With no keys it is 1.
    pub outer: pfx_curve,
    /// How far its outer circle is above the inner. With no keys it is 0.
    pub height: pfx_curve,
    /// Multiply the color at a ring's inner and outer circles. The first is also for a swing's hilt.
    pub edges: [pfx_color; 2],
    /// How fast a beam's sprites move, in segments a second.
    pub scroll: pfx_fixed,
    /// How far a beam's joints stray, in units.
    pub jitter: pfx_fixed,
}

const _: () = assert!(
    size_of::<pfx_key>() == size_of::<Key<Fx>>()
        && size_of::<pfx_color_key>() == size_of::<Key<Color>>()
);

impl pfx_curve {
    unsafe fn convert(&self) -> Outcome<&'static [Key<Fx>]> {
        checked::list(self.keys.cast(), self.count)
    }

    const fn of(keys: &[Key<Fx>]) -> Self {
        Self { keys: keys.as_ptr().cast(), count: keys.len() as u32 }
    }
}

impl pfx_curves {
    pub(crate) unsafe fn convert(&self) -> Outcome<Option<Curves<'static>>> {
        let curves = Curves::new()
            .size(self.size.convert()?)
            .width(self.width.convert()?)
            .height(self.height.convert()?)
            .opacity(self.opacity.convert()?)
            .color(checked::list(self.color.cast(), self.color_count)?);
        Ok((self.size.count
            | self.width.count
            | self.height.count
            | self.opacity.count
            | self.color_count
            != 0)
            .then_some(curves))
    }

    pub(crate) fn of(curves: &Curves<'_>) -> Self {
        let [size, width, height, opacity] =
            [curves.size, curves.width, curves.height, curves.opacity].map(pfx_curve::of);
        Self {
            size,
            width,
            height,
            opacity,
            color: curves.color.as_ptr().cast(),
            color_count: curves.color.len() as u32,
        }
    }
}

impl pfx_geometry {
    pub(crate) unsafe fn convert(&self) -> Outcome<Option<Geometry<'static>>> {
        let way = self.direction.into();
        Ok(Some(match self.kind {
            PFX_GEOMETRY_NONE => return Ok(None),
            PFX_GEOMETRY_CARD => {
                let facings = [
                    Facing::Camera,
                    Facing::Plane(way),
                    Facing::Axis(way),
                    Facing::Upright(way),
                    Facing::Tumbling,
                    Facing::Velocity(fx(self.stretch)),
                ];
                let mut card = Card::new(one_of(&facings, self.facing, "geometry.facing")?);
                (card.proportions, card.pivot) = (range(self.proportions), range(self.pivot));
                Geometry::Card(card)
            }
            PFX_GEOMETRY_RING => Geometry::Ring(
                Ring::new(self.segments)
                    .inner(self.inner.convert()?)
                    .outer(self.outer.convert()?)
                    .height(self.height.convert()?)
                    .edges(self.edges[0].into(), self.edges[1].into())
                    .sprite_span(self.sprite_span),
            ),
            PFX_GEOMETRY_BEAM => Geometry::Beam(
                Beam::new(self.segments)
                    .scroll(fx(self.scroll))
                    .jitter(fx(self.jitter))
                    .flicker(self.flicker)
                    .forks(self.forks),
            ),
            PFX_GEOMETRY_SWING => Geometry::Swing { hilt: self.edges[0].into() },
            other => one_of(
                &[Geometry::Decal, Geometry::Shards, Geometry::Flash],
                other - PFX_GEOMETRY_DECAL,
                "geometry.kind",
            )?,
        }))
    }

    /// The fields that it does not read have their defaults.
    pub(crate) fn of(geometry: Option<&Geometry<'_>>) -> Self {
        let (mut card, mut ring, mut beam) =
            (Card::new(Facing::Camera), Ring::new(0), Beam::new(0));
        let kind = match geometry {
            None => PFX_GEOMETRY_NONE,
            Some(&Geometry::Card(own)) => {
                card = own;
                PFX_GEOMETRY_CARD
            }
            Some(&Geometry::Ring(own)) => {
                ring = own;
                PFX_GEOMETRY_RING
            }
            Some(&Geometry::Beam(own)) => {
                beam = own;
                PFX_GEOMETRY_BEAM
            }
            Some(&Geometry::Swing { hilt }) => {
                ring.edges.0 = hilt;
                PFX_GEOMETRY_SWING
            }
            Some(Geometry::Decal) => PFX_GEOMETRY_DECAL,
            Some(Geometry::Shards) => PFX_GEOMETRY_SHARDS,
            Some(_) => PFX_GEOMETRY_FLASH,
        };
        let (mut direction, mut stretch) = (pfx_vector::default(), 0);
        let facing = match card.facing {
            Facing::Plane(_) => PFX_FACING_PLANE,
            Facing::Axis(_) => PFX_FACING_AXIS,
            Facing::Upright(_) => PFX_FACING_UPRIGHT,
            Facing::Tumbling => PFX_FACING_TUMBLING,
            Facing::Velocity(seconds) => {
                stretch = seconds.to_bits();
                PFX_FACING_VELOCITY
            }
            _ => PFX_FACING_CAMERA,
        };
        if let Facing::Plane(way) | Facing::Axis(way) | Facing::Upright(way) = card.facing {
            direction = way.into();
        }
        let [inner, outer, height] = [ring.inner, ring.outer, ring.height].map(pfx_curve::of);
        Self {
            kind,
            facing,
            direction,
            stretch,
            proportions: pair(card.proportions),
            pivot: pair(card.pivot),
            segments: ring.segments | beam.segments,
            sprite_span: ring.sprite_span,
            flicker: beam.flicker,
            forks: beam.forks,
            inner,
            outer,
            height,
            edges: [ring.edges.0.into(), ring.edges.1.into()],
            scroll: beam.scroll.to_bits(),
            jitter: beam.jitter.to_bits(),
        }
    }
}

/// A triangle or a quad of a mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_polygon {
    /// Indices of vertices, in a Z as the GPU takes them. A triangle has its last twice.
    pub corners: [u16; 4],
    /// Each corner's u and v, in texels from `origin`.
    pub texels: [[u8; 2]; 4],
    /// From getTPage.
    pub page: u16,
    /// From getClut.
    pub palette: u16,
    /// Where in the page the picture starts, in texels.
    pub origin: [u8; 2],
    /// White leaves a texture as it is.
    pub color: pfx_color,
    /// Otherwise it is of plain color.
    pub is_textured: bool,
}

const _: () = {
    use core::mem::offset_of;
    assert!(
        size_of::<pfx_polygon>() == size_of::<Polygon>()
            && offset_of!(pfx_polygon, origin) == offset_of!(Polygon, texture.origin.0)
    );
    assert!(size_of::<pfx_mesh>() == size_of::<Mesh<'_>>());
};

/// A model for particles to be born on or made of. It must last as long as any emitter that is given it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_mesh {
    /// pfx_mesh_init fills it in.
    pub words: [usize; 4],
}

/// Makes a mesh of vertices in whole units, within 4,096 of the emitter. Neither list is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_mesh_init(
    mesh: *mut pfx_mesh,
    vertices: *const pfx_svector,
    vertex_count: u32,
    polygons: *const pfx_polygon,
    polygon_count: u32,
) -> i32 {
    checked::code(|| {
        checked::write(
            mesh.cast(),
            Mesh::new(
                checked::list(vertices.cast(), vertex_count)?,
                checked::list(polygons.cast(), polygon_count)?,
            ),
        )
    })
}
