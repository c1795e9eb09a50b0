//! Linking only what a game uses.

use crate::{
    checked::{self, Outcome},
    file::{self, pfx_file_info},
    system::{Dimensions, System, either, layer_id, with},
};
use core::ffi::{c_char, c_void};
use psx_particles::{
    Error, Feature, Item, LoadedEffects, Texture,
    foreign::{self, Module, Numbered},
};

/// The code of one of PFX_FEATURES. PFX_FEATURE gives its address.
pub struct pfx_feature {
    #[cfg(feature = "flat")]
    flat: Module<2>,
    #[cfg(feature = "solid")]
    solid: Module<3>,
}

/// What a build for one dimension has at the same place as a build for the other.
#[repr(C)]
struct Exported {
    dimensions: [bool; 2],
    code: pfx_feature,
}

macro_rules! export {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!("pfx_feature_", stringify!($name)))]
            static FEATURE: Exported = Exported {
                dimensions: [cfg!(feature = "flat"), cfg!(feature = "solid")],
                code: pfx_feature {
                    #[cfg(feature = "flat")]
                    flat: Module::of(Feature::$name),
                    #[cfg(feature = "solid")]
                    solid: Module::of(Feature::$name),
                },
            };
        };
    )*};
}

psx_particles::__features!(export);

unsafe fn link(system: &mut System, feature: *const pfx_feature) -> Outcome {
    match (&mut system.inner, checked::read(feature.cast::<Exported>())?) {
        #[cfg(feature = "flat")]
        (Dimensions::Two(inner), Exported { dimensions: [true, _], code }) => {
            inner.__link(&code.flat)
        }
        #[cfg(feature = "solid")]
        (Dimensions::Three(inner), Exported { dimensions: [_, true], code }) => {
            inner.__link(&code.solid)
        }
        _ => {
            return Err(Error::OutOfRange {
                name: "a kit or a feature",
                allowed: "for the system's dimensions",
            }
            .into());
        }
    }
    Ok(0)
}

/// Gives a system from pfx_init_bare the code of one more feature, such as `PFX_FEATURE(3, Sphere)` for a collider.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_link(system: *mut u32, feature: *const pfx_feature) -> i32 {
    with(system, |system| link(system, feature))
}

/// An effect file with the code that it needs. `pfx build --c` writes one.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_kit {
    /// The compiled file, or null if the game reads that from its disc.
    pub file: *const c_void,
    /// Its length.
    pub file_bytes: usize,
    /// What it is unpacked into.
    pub memory: *mut u32,
    /// Its length.
    pub memory_bytes: usize,
    /// The code that it needs, up to a null.
    pub features: *const *const pfx_feature,
    /// The names of its effects, up to a null.
    pub names: *const *const c_char,
    /// Where their numbers are written.
    pub numbers: *mut i32,
}

unsafe fn until_null<T>(mut list: *const *const T) -> impl Iterator<Item = *const T> {
    core::iter::from_fn(move || {
        let item = *checked::read(list).ok()?;
        list = list.add(1);
        (!item.is_null()).then_some(item)
    })
}

impl System {
    /// Removes the effects that are in the memory of a pfx_file_load.
    unsafe fn unload(&mut self, loaded: *mut u32) -> Outcome {
        let effects = checked::installed::<LoadedEffects<'_>>(loaded)?.as_slice();
        self.remove(&|effect| effects.iter().any(|own| crate::record::leads_to(effect, own)));
        Ok(0)
    }
}

/// Removes the effects in the memory of a pfx_file_load, or in a kit's `memory`, and any that start them. Others play on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_unload(system: *mut u32, loaded: *mut u32) -> i32 {
    with(system, |system| system.unload(loaded))
}

/// Gives a system a kit's code, adds its effects to a layer, and sets that layer's texture. `file` is what was read from the disc, or
/// null for the kit's own. `info` is optional, and has the TIM that the game must then upload. A kit can be in one layer at a time.
#[unsafe(no_mangle)]
#[cfg_attr(target_os = "psx", optimize(size))]
pub unsafe extern "C" fn pfx_add_kit(
    system: *mut u32,
    layer: i32,
    kit: *const pfx_kit,
    file: *const c_void,
    file_bytes: usize,
    info: *mut pfx_file_info,
) -> i32 {
    with(system, |system| {
        let (kit, layer) = (checked::read(kit)?, layer_id(layer)?);
        let file = if file.is_null() {
            file::parse(kit.file, kit.file_bytes)
        } else {
            file::parse(file, file_bytes)
        }?;
        if !info.is_null() {
            checked::write(info, pfx_file_info::of(&file))?;
        }
        until_null(kit.features).try_for_each(|feature| link(system, feature).map(drop))?;
        if let Ok(old) = checked::installed::<LoadedEffects<'_>>(kit.memory)
            && either!(system, |inner| inner.__has_effect(&|effect| old
                .as_slice()
                .iter()
                .any(|own| core::ptr::addr_eq(effect, *own))))
        {
            return Err(Error::OutOfRange {
                name: "a kit",
                allowed: "given to pfx_unload before it is added again",
            }
            .into());
        }

        let material = either!(system, |inner| inner.__material(layer))?;
        let texture = file.tim().map_or(material.texture, |tim| tim.texture());
        if ![Texture::default(), texture].contains(&material.texture) {
            return Err(Error::OutOfRange {
                name: "a kit with another texture",
                allowed: "in another layer",
            }
            .into());
        }
        let effects = file::load(&file, kit.memory, kit.memory_bytes)?;
        let (all, mut ids) = (effects.as_slice(), [Numbered::numbered(0); foreign::MAX_EFFECTS]);
        let index_of = |name| {
            let effect = effects.named(checked::text(name)?)?;
            Outcome::Ok(all.iter().position(|own| core::ptr::addr_eq(*own, effect)).unwrap_or(0))
        };
        until_null(kit.names).try_for_each(|name| index_of(name).map(drop))?;
        let numbers = checked::list_mut(kit.numbers, until_null(kit.names).count())?;
        if system.unnumbered().count() < all.len() {
            return Err(Error::Full(Item::Effect).into());
        }
        either!(system, |inner| inner
            .__add_loaded(layer, all, &mut ids)
            .and_then(|()| inner.set_material(layer, material.texture(texture))))?;
        for ((record, &id), effect) in system.unnumbered().zip(&ids).zip(all) {
            system.records.fill(record, id, effect);
        }
        for (number, name) in numbers.iter_mut().zip(until_null(kit.names)) {
            *number =
                system.records.number_of(ids[index_of(name)? % foreign::MAX_EFFECTS]).unwrap_or(0);
        }
        Ok(all.len() as i32)
    })
}
