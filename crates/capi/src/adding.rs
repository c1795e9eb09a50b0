//! Giving a system its effects, and taking them away.

use crate::{
    checked::{self, Failure, Outcome},
    convert::convert,
    effect::pfx_effect,
    preset::describe,
    record::{Record, leads_to},
    system::{System, either, layer_id, with},
    types::*,
};
use core::ffi::{c_char, c_void};
use psx_particles::{Effect, Error, Item, presets};

/// Fills in the defaults: white 2-unit squares that leave in every direction, bounce, and live a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_effect_init(effect: *mut pfx_effect) -> i32 {
    checked::code(|| {
        checked::write(
            effect,
            pfx_effect {
                name: c"".as_ptr(),
                preset: core::ptr::null(),
                ..describe(&const { Effect::new("") })
            },
        )
    })
}

/// Fills in the values of a preset, to change before pfx_add_effect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_copy_preset(effect: *mut pfx_effect, name: *const c_char) -> i32 {
    checked::code(|| checked::write(effect, describe(presets::named(checked::text(name)?)?)))
}

impl System {
    /// Those that have no number. The effect in one may still be another's child.
    pub(crate) unsafe fn unnumbered(&self) -> impl Iterator<Item = *mut Record> + Clone + use<> {
        self.records.each().filter(|&record| (*record).added.is_none())
    }

    /// Adds what `make` gives, from a record that nothing borrows.
    pub(crate) unsafe fn add(
        &mut self,
        layer: i32,
        make: impl FnOnce(&Self, &'static mut Record) -> Outcome<&'static Effect<'static>>,
    ) -> Outcome {
        let record = self.unnumbered().find(|&record| {
            (*record).effect.as_ref().is_none_or(|old| {
                !self
                    .records
                    .each()
                    .any(|it| (*it).added.is_some_and(|(_, effect)| leads_to(effect, old)))
                    && !either!(self, |inner| inner.__has_effect(&|effect| leads_to(effect, old)))
            })
        });
        let record = record.ok_or(Error::Full(Item::Effect))?;
        let (effect, layer) = (make(self, &mut *record)?, layer_id(layer)?);
        let id = either!(self, |inner| inner.add_effect_to(layer, effect))?;
        Ok(self.records.fill(record, id, effect))
    }

    /// Removes each effect that has a number and `is_doomed`.
    pub(crate) unsafe fn remove(&mut self, is_doomed: &dyn Fn(&Effect<'_>) -> bool) {
        for (id, _) in
            self.records.each().filter_map(|it| (*it).added).filter(|(_, effect)| is_doomed(effect))
        {
            either!(self, |inner| inner.remove_effect(id));
            self.records.forget(|other| other == id);
        }
    }
}

/// Adds an effect to a layer, and returns its number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_add_effect(
    system: *mut u32,
    layer: i32,
    effect: *const pfx_effect,
) -> i32 {
    with(system, |system| {
        system.add(layer, |system, record| {
            let child = |number| Ok(system.records.get(number)?.1);
            record.effect = None;
            Ok(record.effect.insert(convert(checked::read(effect)?, &child, &mut record.lists)?))
        })
    })
}

/// Adds one of PFX_PRESETS, whose name may have spaces or underscores, and returns its number. This links them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_add_preset(system: *mut u32, layer: i32, name: *const c_char) -> i32 {
    with(system, |system| system.add(layer, |_, _| Ok(presets::named(checked::text(name)?)?)))
}

/// Removes an effect with its emitters and particles. Its number is then harmless.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_remove_effect(system: *mut u32, effect: i32) -> i32 {
    with(system, |system| {
        if let Ok((_, doomed)) = system.records.get(effect) {
            system.remove(&|effect| core::ptr::addr_eq(effect, doomed));
        }
        Ok(0)
    })
}

/// Makes a system as new, but for its tick rate and its code. Every number and handle from before is harmless.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_reset(system: *mut u32, seed: u32) -> i32 {
    with(system, |system| {
        either!(system, |inner| inner.reset(seed));
        system.records.forget(|_| true);
        (system.failure, system.drawn) = Default::default();
        Ok(0)
    })
}

/// The material for the presets' sheet where its TIM puts it.
pub const PFX_SHEET_PAGE: u16 = 0x1E;
pub const PFX_SHEET_PALETTE: u16 = 0x4838;
pub const PFX_SHEET_BYTES: usize = 2112;
const _: () = assert!(
    presets::TEXTURE.page == PFX_SHEET_PAGE
        && presets::TEXTURE.palette == PFX_SHEET_PALETTE
        && presets::SHEET.len() == PFX_SHEET_BYTES
);

/// The presets' sprite sheet: an aligned TIM of PFX_SHEET_BYTES.
#[unsafe(no_mangle)]
pub extern "C" fn pfx_sheet() -> *const c_void {
    presets::SHEET.as_ptr().cast()
}

/// Copies that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_copy_sheet(tim: *mut u32, bytes: usize) -> i32 {
    checked::code(|| {
        let place = checked::list_mut(tim, bytes / 4)?
            .get_mut(..PFX_SHEET_BYTES / 4)
            .ok_or(Failure::Code(PFX_ERROR_SHORT))?;
        place
            .iter_mut()
            .zip(presets::SHEET.as_chunks().0)
            .for_each(|(place, &word)| *place = u32::from_le_bytes(word));
        Ok(0)
    })
}
