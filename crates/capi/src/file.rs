//! Effects that `pfx build` compiled.

use crate::{
    checked::{self, Kind, Outcome},
    system::{pfx_material, with},
};
use core::ffi::{c_char, c_void};
use psx_particles::{Effect, EffectFile, LoadedEffects, Texture};

/// What PFX_FILE_BYTES adds to the figure that `pfx build` prints.
pub const PFX_FILE_BASE_BYTES: usize = 32;
const _: () = assert!(size_of::<usize>() + size_of::<LoadedEffects<'_>>() <= PFX_FILE_BASE_BYTES);

impl Kind for LoadedEffects<'static> {
    const MARK: usize = u32::from_le_bytes(*b"file") as usize;
}

/// What a compiled file needs.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_file_info {
    /// The bytes of memory for pfx_file_load.
    pub memory_bytes: usize,
    /// Its texture as a TIM to upload, or null if it has none. It is aligned if the file is.
    pub tim: *const c_void,
    /// Its length.
    pub tim_bytes: usize,
    /// For pfx_set_material, once the texture is where its TIM puts it.
    pub material: pfx_material,
}

pub(crate) unsafe fn parse<'f>(file: *const c_void, bytes: usize) -> Outcome<EffectFile<'f>> {
    checked::read(file.cast::<u8>())?;
    Ok(EffectFile::parse(checked::list(file.cast(), bytes.try_into().unwrap_or(u32::MAX))?)?)
}

/// Checks a compiled file, which may have any alignment and padding after it, and fills in `info`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_file_inspect(
    file: *const c_void,
    file_bytes: usize,
    info: *mut pfx_file_info,
) -> i32 {
    checked::code(|| checked::write(info, pfx_file_info::of(&parse(file, file_bytes)?)))
}

impl pfx_file_info {
    pub(crate) fn of(file: &EffectFile<'_>) -> Self {
        let (Texture { page, palette, origin: (u, v) }, tim) =
            (file.tim().map(|tim| tim.texture()).unwrap_or_default(), file.tim_bytes());
        Self {
            memory_bytes: file.memory_needed().saturating_add(PFX_FILE_BASE_BYTES),
            tim: tim.map_or(core::ptr::null(), |tim| tim.as_ptr().cast()),
            tim_bytes: tim.map_or(0, <[u8]>::len),
            material: pfx_material { page, palette, u, v, ..Default::default() },
        }
    }
}

pub(crate) unsafe fn load(
    file: &EffectFile<'_>,
    memory: *mut u32,
    bytes: usize,
) -> Outcome<LoadedEffects<'static>> {
    checked::install(memory, bytes, |rest| Ok(file.load_into(core::mem::take(&mut rest.0))?))?;
    checked::installed(memory).copied()
}

/// Unpacks a compiled file into `memory`, and returns how many effects it has. The file is not needed
/// afterwards. The memory must stay as it is for as long as any system has one of its effects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_file_load(
    memory: *mut u32,
    memory_bytes: usize,
    file: *const c_void,
    file_bytes: usize,
) -> i32 {
    checked::code(|| {
        Ok(load(&parse(file, file_bytes)?, memory, memory_bytes)?.as_slice().len() as i32)
    })
}

pub(crate) unsafe fn find(
    loaded: *mut u32,
    name: *const c_char,
) -> Outcome<&'static Effect<'static>> {
    let effects: &LoadedEffects<'_> = checked::installed(loaded)?;
    Ok(if name.is_null() { effects.first() } else { effects.named(checked::text(name)?)? })
}

/// Adds an effect from the memory of a pfx_file_load, and returns its number. A null `name` means the
/// file's first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_add_loaded(
    system: *mut u32,
    layer: i32,
    loaded: *mut u32,
    name: *const c_char,
) -> i32 {
    with(system, |system| system.add(layer, |_, _| find(loaded, name)))
}
