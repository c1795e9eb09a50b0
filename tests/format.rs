//! Every public type has `defmt::Format`. The compiler checks the list, and a test that it is whole.

#![cfg(feature = "defmt")]

use psx_particles::{gpu::*, *};

macro_rules! formatted {
    ($($name:ident $(<$($parameter:tt),+>)?),+ $(,)?) => {
        const fn has_format<T: defmt::Format + ?Sized>() {}
        const FORMATTED: &[&str] = &[$({
            has_format::<$name $(<$($parameter),+>)?>();
            stringify!($name)
        }),+];
    };
}

type Function = KillFn<'static>;

formatted! {
    Angle, Arrays<2, 1, 1, 1, 1, 0, ()>, Attributes<u8>, Blend, Block, Burst, Camera, Cause, Collider,
    ColliderId, Color, Counts, DrawMode, Drawn, Effect, EffectId, EmitterId, Error, Event<u8>, EventKind,
    Face, Flat, Force, ForceId, Frames, Heading, Hook<Function>, Landed, Landing, LayerId, LcgRng,
    LiveParticle<3>, Look, Material, Newborn, Node, Nodes, Obstacle, Order, OrderingTable<4>, OtFrame<4>,
    Particle, ParticleId, ParticlePool<4>, Place<u8>, Placement, PrimitiveArena<RectFlat>, Probe,
    Projector, RawPacket<2>, RectFlat, Region, Response, Rotation, Scene, Scope, ScreenPoint, ShakeState,
    Shape, Sprite, StreamInfo, SubEmitter, Surface, Sweep, Stateless2d, Stateless3d<2>,
    EffectFile, EffectMemory<8>, Item, LoadedEffects, Moment, System2d<4>, System3d<4>, Target, Texture,
    TextureDepth, TickRate, Tim, TrailLook, Trigger, Vector, View<Camera>, View<Flat>, Viewport,
    VramBlock, WhenFull, Feature, FileId, Kit<2, 1>, Usage, AnySystem2d, AnySystem3d,
    Beam, Bounds, Card, Cost, Curves, Facing, Geometry, Key<Color>, Mesh, Part, Polygon, Priority, Ring, SoftAlpha,
}

/// Traits, functions, the `fixed` crate's number, and what the `2d` and `3d` names stand for.
const OTHERS: [&str; 12] = [
    "Storage",
    "Packet",
    "Projection",
    "DistanceFn",
    "ForceFn",
    "InitializerFn",
    "KillFn",
    "Light",
    "Scenery",
    "Fx",
    "ParticleSystem",
    "Stateless",
];

#[test]
fn the_list_has_every_exported_type() {
    let sources = [include_str!("../src/lib.rs"), include_str!("../src/gpu/mod.rs")];
    let exports = sources.iter().flat_map(|source| source.split("\npub use ").skip(1));
    let types: Vec<_> = exports
        .flat_map(|export| export.split(';').next().unwrap().split(|c: char| !c.is_alphanumeric()))
        .filter(|name| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase))
        .collect();
    assert!(FORMATTED.iter().all(|name| types.contains(name)), "the exports were misread");
    let missing: Vec<_> =
        types.iter().filter(|name| !FORMATTED.contains(name) && !OTHERS.contains(name)).collect();
    assert!(missing.is_empty(), "give these `Format`, and list them: {missing:?}");
}
