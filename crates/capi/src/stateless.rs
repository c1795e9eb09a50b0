//! Effects that are drawn at any time, with no step.

use crate::{
    checked::{self, Failure, Kind, Outcome},
    convert::convert,
    draw::{pfx_target, pfx_view},
    effect::pfx_effect,
    record::{Lists, Records},
    system::{pfx_drawn, pfx_material},
    text::Text,
    types::*,
};
use core::ffi::c_char;
use psx_particles::{Effect, Error, Fx, Material, Moment, foreign::Tables, presets};

pub const PFX_STATELESS_BASE_BYTES: usize = 272;
pub const PFX_STATELESS_EFFECT_BYTES: usize = 8192;
const _: () = assert!(size_of::<Stateless>() + 16 <= PFX_STATELESS_BASE_BYTES);
const _: () = assert!(Tables::EFFECT_BYTES <= PFX_STATELESS_EFFECT_BYTES);

struct Stateless {
    tables: Tables<'static>,
    is_flat: bool,
    failure: Option<Failure>,
    text: Text,
}

impl Kind for Stateless {
    const MARK: usize = u32::from_le_bytes(*b"less") as usize;
}

/// Sets up `memory` to draw nothing, so that it can hold the reason if `fill` refuses.
unsafe fn init(
    (memory, bytes): (*mut u32, usize),
    dimensions: u32,
    material: *const pfx_material,
    fill: impl FnOnce(&mut dyn FnMut(&Effect<'_>) -> Outcome) -> Outcome,
) -> i32 {
    checked::code(|| {
        let effects = bytes.saturating_sub(PFX_STATELESS_BASE_BYTES) / PFX_STATELESS_EFFECT_BYTES;
        checked::install(memory, bytes, |bytes| {
            let tables = Tables::new(bytes, effects).ok_or(Failure::Code(PFX_ERROR_SHORT))?;
            Ok(Stateless { tables, is_flat: dimensions == 2, failure: None, text: Text::default() })
        })?;
        let Stateless { tables, failure, .. } = checked::installed(memory)?;
        let mut prepare = |effect: &Effect<'_>| {
            let material = if material.is_null() {
                Material::new()
            } else {
                checked::read(material)?.convert()?
            };
            match dimensions {
                #[cfg(feature = "flat")]
                2 => tables.prepare::<2>(effect, &material),
                #[cfg(feature = "solid")]
                3 => tables.prepare::<3>(effect, &material),
                _ => Err(Error::OutOfRange { name: "dimensions", allowed: "2 or 3" }),
            }?;
            Ok(tables.most_particles() as i32)
        };
        fill(&mut prepare).inspect_err(|&why| *failure = Some(why))
    })
}

/// Makes a stateless effect in memory of PFX_STATELESS_BYTES(effects), which counts its sub-emitters too.
/// Returns a number of particles that it never has more than. It keeps nothing that it is given.
///
/// `material` is optional. So is `system`, whose effects any sub-emitters are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_stateless_init(
    memory: *mut u32,
    bytes: usize,
    dimensions: u32,
    material: *const pfx_material,
    effect: *const pfx_effect,
    system: *mut u32,
) -> i32 {
    init((memory, bytes), dimensions, material, |prepare| {
        let child = |number| Ok(checked::installed::<Records>(system)?.get(number)?.1);
        // Taking it out of the result would put a second copy on the stack.
        match &convert(checked::read(effect)?, &child, &mut Lists::default()) {
            Ok(effect) => prepare(effect),
            Err(failure) => Err(*failure),
        }
    })
}

/// pfx_stateless_init, for an effect that pfx_add_loaded would find.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_stateless_init_loaded(
    memory: *mut u32,
    bytes: usize,
    dimensions: u32,
    material: *const pfx_material,
    loaded: *mut u32,
    name: *const c_char,
) -> i32 {
    init((memory, bytes), dimensions, material, |prepare| prepare(crate::file::find(loaded, name)?))
}

/// pfx_stateless_init, for a preset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_stateless_init_preset(
    memory: *mut u32,
    bytes: usize,
    dimensions: u32,
    material: *const pfx_material,
    name: *const c_char,
) -> i32 {
    init((memory, bytes), dimensions, material, |prepare| {
        prepare(presets::named(checked::text(name)?)?)
    })
}

/// Why the effect was refused, in English. It is never null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_stateless_error(stateless: *mut u32) -> *const c_char {
    checked::installed::<Stateless>(stateless)
        .map_or(c"that is not a stateless effect".as_ptr(), |it| it.text.explain(it.failure))
}

/// When and how to draw a stateless effect. Zero in any field means none.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_moment {
    /// Seconds since it started.
    pub time: pfx_fixed,
    /// Where its emitter is, and always was, in units.
    pub position: pfx_vector,
    /// From there to the middle of its wrap box, in units.
    pub wrap_offset: pfx_vector,
    /// The share of its particles to leave out, 0 to 1.
    pub thinning: pfx_fixed,
    /// Another seed gives other particles.
    pub seed: u32,
    /// In 3D, puts each particle in the slot for its own depth, which is much slower.
    pub sorted: u32,
}

/// As pfx_draw. It needs the GTE enabled in 2D too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_stateless_draw(
    stateless: *mut u32,
    moment: *const pfx_moment,
    view: *const pfx_view,
    target: *mut pfx_target,
    drawn: *mut pfx_drawn,
) -> i32 {
    checked::code(|| {
        let stateless = &*checked::installed::<Stateless>(stateless)?;
        let &pfx_moment { time, position, wrap_offset, thinning, seed, sorted } =
            checked::read(moment)?;
        let mut moment =
            Moment::at(fx(time)).position(checked::position(&position, "position")?).seed(seed);
        moment.wrap_about = Some(moment.position + wrap_offset.into());
        (moment.share, moment.sorted) = (Fx::ONE.saturating_sub(fx(thinning)), sorted != 0);
        let (view, tables) = (checked::read(view)?, &stateless.tables);
        let drawn = crate::draw::report(target, drawn, |target| match stateless.is_flat {
            #[cfg(feature = "flat")]
            true => view.finish::<psx_particles::Flat>(Fx::ONE, |view| {
                tables.draw_into(&moment, view, target)
            }),
            #[cfg(feature = "solid")]
            false => view.finish::<psx_particles::Camera>(Fx::ONE, |view| {
                tables.draw_into(&moment, view, target)
            }),
            #[cfg(not(all(feature = "flat", feature = "solid")))]
            _ => Err(Failure::Code(PFX_ERROR_RANGE)),
        });
        Ok(drawn?.drawn as i32)
    })
}

/// Sets `seconds` to the time from which it draws nothing more. Returns 1 if it has one, and 0 if it never ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_stateless_end(stateless: *mut u32, seconds: *mut pfx_fixed) -> i32 {
    checked::code(|| {
        let end = checked::installed::<Stateless>(stateless)?.tables.end();
        checked::write(seconds, end.unwrap_or(Fx::MAX).to_bits()).map(|_| end.is_some().into())
    })
}
