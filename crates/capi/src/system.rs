//! Making a system, and its layers.

use crate::{
    checked::{self, Failure, Outcome},
    record::{Record, Records},
    text::Text,
    types::*,
};
use core::{ffi::c_void, mem::MaybeUninit};
use psx_particles::{
    Error, LayerId, Material, ParticleSystem, Scene, Scope, Texture, TickRate, WhenFull,
    foreign::{Borrowed, Capacity, Numbered},
    gpu::Tim,
};

pub const PFX_SYSTEM_BASE_BYTES: usize = 7952;
pub const PFX_EFFECT_BYTES: usize = 4608;
pub const PFX_STREAM_BYTES: usize = 848;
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
#[allow(dead_code, reason = "`choose` makes each in place")]
#[repr(u32)]
pub(crate) enum Dimensions {
    #[cfg(feature = "flat")]
    Two(Inner<2>) = 2,
    #[cfg(feature = "solid")]
    Three(Inner<3>) = 3,
}

impl Dimensions {
    /// Makes `place` the variant for `D`, which this build must have, and returns the room for its system.
    unsafe fn choose<'p, const D: usize>(place: *mut Self) -> &'p mut MaybeUninit<Inner<D>> {
        /// The layout that `repr(u32)` promises.
        #[repr(C)]
        struct Variant<T>(u32, MaybeUninit<T>);
        let variant = place.cast::<Variant<Inner<D>>>();
        (&raw mut (*variant).0).write(D as u32);
        &mut (*variant).1
    }
}

/// What became of the particles of a draw.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_drawn {
    /// Those that have packets.
    pub drawn: usize,
    /// Those that are out of view.
    pub culled: usize,
    /// Those that found no packet space. pfx_words_needed says how much is enough.
    pub dropped: usize,
}

#[repr(C)]
pub(crate) struct System {
    pub records: Records,
    /// Why a call was last refused, and what the last draw came to.
    pub failure: Option<Failure>,
    pub drawn: pfx_drawn,
    pub text: Text,
    pub inner: Dimensions,
}

impl checked::Kind for System {
    const MARK: usize = Records::MARK;
}

/// Runs `$work` on the system inside, whichever its dimension.
macro_rules! either {
    ($system:expr, |$inner:ident| $work:expr) => {
        match &mut $system.inner {
            #[cfg(feature = "flat")]
            crate::system::Dimensions::Two($inner) => $work,
            #[cfg(feature = "solid")]
            crate::system::Dimensions::Three($inner) => $work,
        }
    };
}
pub(crate) use either;

#[inline(always)]
pub(crate) unsafe fn with(system: *mut u32, work: impl FnOnce(&mut System) -> Outcome) -> i32 {
    match checked::installed::<System>(system) {
        Ok(system) => work(system).unwrap_or_else(|failure| system.refuse(failure)),
        Err(failure) => failure.code(),
    }
}

impl System {
    #[cold]
    #[inline(never)]
    fn refuse(&mut self, failure: Failure) -> i32 {
        self.failure.insert(failure).code()
    }
}

pub(crate) fn layer_id(layer: i32) -> Outcome<LayerId> {
    Ok(LayerId::numbered(
        u16::try_from(layer).map_err(|_| Error::Unknown(psx_particles::Item::Layer))?.into(),
    ))
}

pub(crate) fn scope(scene: i32, layer: i32) -> Outcome<Scope> {
    let out_of_range = |name, allowed| Error::OutOfRange { name, allowed };
    let scope = match scene {
        PFX_ANY => Scope::ALL,
        _ => Scope::ALL
            .scene(Scene(scene.try_into().map_err(|_| out_of_range("scene", "0 to 255"))?)),
    };
    if layer == PFX_ANY {
        Ok(scope)
    } else {
        Ok(scope.layer(
            layer_id(layer).map_err(|_| out_of_range("layer", "PFX_ANY or a layer's number"))?,
        ))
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
    /// Up to 255, counting those of sub-emitters and parts.
    pub effects: u32,
    /// Emitters and their parts, and effects with bursts alive.
    pub streams: u32,
    /// In a frame.
    pub events: u32,
    /// Words for trails: for each particle that may have one, 1 and `dimensions` for each position.
    pub spare: u32,
    /// Ticks a second, 20 to 60.
    pub hz: u32,
    /// The same seed and the same calls give the same particles on every machine.
    pub seed: u32,
}

/// Makes an empty system in memory of PFX_SYSTEM_BYTES, which is the system from then on. It has the code of every feature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_init(
    memory: *mut u32,
    bytes: usize,
    config: *const pfx_config,
) -> i32 {
    match pfx_init_bare(memory, bytes, config) {
        0 => with(memory, |system| {
            either!(system, |inner| inner.__link_all());
            Ok(0)
        }),
        code => code,
    }
}

/// pfx_init, but with only the code that pfx_add_kit and pfx_link give it. The game links no other.
#[unsafe(no_mangle)]
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
pub unsafe extern "C" fn pfx_init_bare(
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
        checked::install_in_place(memory, bytes, |system: *mut System, bytes| {
            let mut fill = || {
                let first = bytes.fill(effects, Record::default)?.as_mut_ptr();
                (&raw mut (*system).records).write(Records { first, count: effects });
                (&raw mut (*system).failure).write(None);
                (&raw mut (*system).drawn).write(pfx_drawn::default());
                (&raw mut (*system).text).write(Text::default());
                let inner = &raw mut (*system).inner;
                match dimensions {
                    #[cfg(feature = "flat")]
                    2 => Borrowed::system_in(
                        Dimensions::choose::<2>(inner),
                        bytes,
                        capacity,
                        (rate, seed),
                        0,
                    ),
                    #[cfg(feature = "solid")]
                    3 => Borrowed::system_in(
                        Dimensions::choose::<3>(inner),
                        bytes,
                        capacity,
                        (rate, seed),
                        0,
                    ),
                    _ => None,
                }
            };
            fill().ok_or(Failure::Code(PFX_ERROR_SHORT))
        })
    })
}

/// Changes the ticks in a second, 20 to 60, before any effect or collider is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_tick_rate(system: *mut u32, hz: u8) -> i32 {
    with(system, |system| {
        let rate = TickRate::new(hz)?;
        Ok(either!(system, |inner| inner.set_tick_rate(rate)).map(|()| 0)?)
    })
}

fn when_full(replace_oldest: i32) -> WhenFull {
    if replace_oldest == 0 { WhenFull::DropNew } else { WhenFull::ReplaceOldest }
}

/// Sets slots of the main layer aside as a new one, and returns its number. When it is full it drops new particles, unless `replace_oldest`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_add_layer(
    system: *mut u32,
    capacity: u32,
    replace_oldest: i32,
) -> i32 {
    with(system, |system| {
        Ok(either!(system, |inner| inner.add_layer(capacity as usize, when_full(replace_oldest)))?
            .number() as i32)
    })
}

/// Changes what a layer does when it is full.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_when_full(
    system: *mut u32,
    layer: i32,
    replace_oldest: i32,
) -> i32 {
    with(system, |system| {
        let layer = layer_id(layer)?;
        Ok(either!(system, |inner| inner.set_when_full(layer, when_full(replace_oldest)))
            .map(|()| 0)?)
    })
}

/// How a layer is drawn.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_material {
    /// From getTPage.
    pub page: u16,
    /// From getClut.
    pub palette: u16,
    /// The column of the page at which the picture starts, in texels.
    pub u: u8,
    /// Its row.
    pub v: u8,
    /// Depth slots to add to each effect's own bias.
    pub depth_bias: i16,
    /// If not zero, `blend` replaces each effect's own.
    pub has_blend: u8,
    /// A PFX_BLEND.
    pub blend: u8,
    /// If not zero, the view's light tints it.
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
        either!(system, |inner| inner.set_material(layer_id(layer)?, material))?;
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

/// Has a layer's sprites be in a TIM, at the place in VRAM that this names. The game must upload it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_texture(
    system: *mut u32,
    layer: i32,
    tim: *const c_void,
    tim_bytes: u32,
) -> i32 {
    with(system, |system| {
        let (layer, texture) =
            (layer_id(layer)?, Tim::parse(checked::list(tim.cast(), tim_bytes)?)?.texture());
        Ok(either!(system, |inner| inner
            .set_material(layer, inner.__material(layer)?.texture(texture)))
        .map(|()| 0)?)
    })
}
