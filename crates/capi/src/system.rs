//! Making a system, and its layers.

use crate::{
    checked::{self, Failure, Outcome, Reason},
    record::{BLENDS, Record},
    types::*,
};
use core::ffi::c_char;
use psx_particles::{
    LayerId, Material, ParticleSystem, Scene, Scope, Texture, TickRate, WhenFull,
    foreign::{Borrowed, Capacity, Numbered},
};

pub const PFX_SYSTEM_BASE_BYTES: usize = 5632;
pub const PFX_EFFECT_BYTES: usize = 3584;
pub const PFX_STREAM_BYTES: usize = 560;
pub const PFX_EVENT_BYTES: usize = 176;

#[cfg(target_os = "psx")]
const _: () = {
    let [effect, stream, event] = Borrowed::<3, u32>::BYTES;
    // Some bytes of the base go on aligning the arrays.
    assert!(
        size_of::<System>() + 48 <= PFX_SYSTEM_BASE_BYTES
            && effect + size_of::<Record>() <= PFX_EFFECT_BYTES
    );
    assert!(stream <= PFX_STREAM_BYTES && event <= PFX_EVENT_BYTES);
};

/// The layer that every system has.
pub const PFX_MAIN_LAYER: i32 = 0;
/// For any scene, any layer, or no value. It is no error code, so a failed call's result is never taken for it.
pub const PFX_ANY: i32 = -256;

pub(crate) type Inner<const D: usize> = ParticleSystem<'static, D, Borrowed<'static, D, u32>, u32>;

#[allow(
    clippy::large_enum_variant,
    reason = "it lives in memory that the game gives, and there is no heap"
)]
pub(crate) enum Dimensions {
    Two(Inner<2>),
    Three(Inner<3>),
}

pub(crate) struct System {
    pub inner: Dimensions,
    /// The effects that were added, of which the system borrows the first `effects_used` for good.
    pub effects: *mut Record,
    pub effects_used: usize,
    pub effects_capacity: usize,
    reason: Reason,
}

impl checked::Kind for System {
    const MARK: usize = u32::from_le_bytes(*b"syst") as usize;
}

/// Runs `$work` on the system inside, whichever its dimension.
macro_rules! either {
    ($system:expr, |$inner:ident| $work:expr) => {
        match &mut $system.inner {
            crate::system::Dimensions::Two($inner) => $work,
            crate::system::Dimensions::Three($inner) => $work,
        }
    };
}

pub(crate) use either;

pub(crate) unsafe fn with(system: *mut u32, work: impl FnOnce(&mut System) -> Outcome) -> i32 {
    checked::code(|| {
        let system: &mut System = checked::installed(system)?;
        work(system).inspect_err(|failure| system.reason.set(failure))
    })
}

pub(crate) fn scope(scene: i32, layer: i32) -> Outcome<Scope> {
    let out_of_range = |name, allowed| psx_particles::Error::OutOfRange { name, allowed };
    let scope = match scene {
        PFX_ANY => Scope::ALL,
        _ => Scope::ALL
            .scene(Scene(scene.try_into().map_err(|_| out_of_range("scene", "0 to 255"))?)),
    };
    match layer {
        PFX_ANY => Ok(scope),
        0..8 => Ok(scope.layer(LayerId::numbered(layer as u32))),
        _ => Err(out_of_range("layer", "0 to 7").into()),
    }
}

/// A system's sizes, which go in this order to PFX_SYSTEM_BYTES, and its clock.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_config {
    /// 2 or 3.
    pub dimensions: u32,
    /// Up to 16,000.
    pub particles: u32,
    /// Up to 255, counting those of sub-emitters.
    pub effects: u32,
    /// Emitters, and effects with bursts alive.
    pub streams: u32,
    /// In a frame.
    pub events: u32,
    /// Words for trails: for each particle that may have one, 1 and `dimensions` for each position.
    pub spare: u32,
    /// Ticks a second, 20 to 60.
    pub hz: u32,
    pub seed: u32,
}

/// Makes an empty system in memory of PFX_SYSTEM_BYTES, which is the system from then on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_init(
    memory: *mut u32,
    bytes: usize,
    config: *const pfx_config,
) -> i32 {
    checked::code(|| {
        let &pfx_config { dimensions, particles, effects, streams, events, spare, hz, seed } =
            checked::read(config)?;
        let rate = TickRate::new(hz.try_into().unwrap_or(0))?;
        if !matches!(dimensions, 2 | 3) || particles > 16_000 || effects > 255 {
            return Err(Failure::Code(PFX_ERROR_RANGE));
        }
        let [particles, effects, streams, events, spare] =
            [particles, effects, streams, events, spare].map(|size| size as usize);
        let capacity = Capacity { particles, effects, streams, events, spare };
        checked::install(memory, bytes, |bytes| {
            let mut make = || {
                let records = bytes.fill(effects, Record::default)?.as_mut_ptr();
                let inner = match dimensions {
                    2 => Dimensions::Two(Borrowed::system(bytes, capacity, rate, seed, 0)?),
                    _ => Dimensions::Three(Borrowed::system(bytes, capacity, rate, seed, 0)?),
                };
                Some(System {
                    inner,
                    effects: records,
                    effects_used: 0,
                    effects_capacity: effects,
                    reason: Reason::default(),
                })
            };
            make().ok_or(Failure::Code(PFX_ERROR_SHORT))
        })
    })
}

/// Why the system last refused a call, in English. It is never null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_last_error(system: *mut u32) -> *const c_char {
    checked::installed::<System>(system)
        .map_or(c"that is not a system".as_ptr(), |it| it.reason.text())
}

/// Sets slots of the main layer aside as a new one, and returns its number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_add_layer(
    system: *mut u32,
    capacity: u32,
    replace_oldest: i32,
) -> i32 {
    let when_full = if replace_oldest == 0 { WhenFull::DropNew } else { WhenFull::ReplaceOldest };
    with(system, |system| {
        Ok(either!(system, |inner| inner.add_layer(capacity as usize, when_full))?.number() as i32)
    })
}

/// How a layer is drawn.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_material {
    /// From getTPage and getClut, and where in the page the picture starts.
    pub page: u16,
    pub palette: u16,
    pub u: u8,
    pub v: u8,
    pub depth_bias: i16,
    /// If not zero, the PFX_BLEND in `blend` replaces each effect's own.
    pub has_blend: u8,
    pub blend: u8,
    pub lit: u8,
}

impl pfx_material {
    pub(crate) fn convert(&self) -> Outcome<Material> {
        let &Self { page, palette, u, v, depth_bias, has_blend, blend, lit } = self;
        let mut material = Material::new()
            .texture(Texture { page, palette, origin: (u, v) })
            .depth_bias(depth_bias);
        material.blend =
            (has_blend != 0).then_some(checked::one_of(&BLENDS, blend.into(), "blend")?);
        material.lit = lit != 0;
        Ok(material)
    }
}

/// Changes how a layer is drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_material(
    system: *mut u32,
    layer: i32,
    material: *const pfx_material,
) -> i32 {
    with(system, |system| {
        let material = checked::read(material)?.convert()?;
        either!(system, |inner| inner.set_material(LayerId::numbered(layer as u32), material))?;
        Ok(0)
    })
}

/// Chooses the scene that is drawn, and that new particles go into.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_scene(system: *mut u32, scene: u8) -> i32 {
    with(system, |system| {
        either!(system, |inner| inner.set_scene(Scene(scene)));
        Ok(0)
    })
}
