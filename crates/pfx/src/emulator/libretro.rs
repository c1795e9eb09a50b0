//! The few calls of the libretro API that a headless run needs.

#![allow(unsafe_code)]

use super::{pixels::PixelFormat, swanstation};
use anyhow::{Context, Result, ensure};
use image::RgbImage;
use libloading::Library;
use std::{
    cell::RefCell,
    ffi::{CStr, CString, c_char, c_uint, c_void},
    marker::PhantomData,
    path::Path,
    slice,
};

/// What the callbacks see. They get no pointer of ours, so there is one core to a thread.
#[derive(Default)]
struct Frontend {
    directory: CString,
    /// A bit for each libretro button id.
    buttons: u16,
    format: PixelFormat,
    picture: RgbImage,
}

thread_local!(static FRONTEND: RefCell<Option<Frontend>> = const { RefCell::new(None) });

fn frontend<R>(action: impl FnOnce(&mut Frontend) -> R) -> R {
    FRONTEND.with_borrow_mut(|frontend| action(frontend.get_or_insert_default()))
}

#[repr(C)]
struct GameInfo {
    path: *const c_char,
    data: *const c_void,
    size: usize,
    meta: *const c_char,
}

#[repr(C)]
struct SystemInfo {
    name: *const c_char,
    version: *const c_char,
    extensions: *const c_char,
    flags: [bool; 2],
}

/// An option that the core asks for.
#[repr(C)]
struct Variable {
    key: *const c_char,
    value: *const c_char,
}

/// A loaded core with a game running.
pub struct Core {
    /// Never unloaded: cores leave threads and exit handlers behind.
    library: &'static Library,
    is_running: bool,
    state: Vec<u8>,
    this_thread: PhantomData<*const ()>,
}

/// Calls the core's function of this name. The types must be those of `libretro.h`.
macro_rules! call {
    ($library:expr, $name:ident($($value:expr => $type:ty),*) $(-> $result:ty)?) => {
        $library.get::<unsafe extern "C" fn($($type),*) $(-> $result)?>(stringify!($name))
            .context(concat!("it has no ", stringify!($name)))?($($value),*)
    };
}

/// What the core at `path` calls itself.
pub fn name(path: &Path) -> Result<String> {
    let null = std::ptr::null();
    let mut info = SystemInfo { name: null, version: null, extensions: null, flags: [false; 2] };
    // SAFETY: the user names the core, and we take it to be one. libretro.h allows this call at any
    // time, and the name lives as long as the library, which is never unloaded.
    unsafe {
        let library = &*Box::leak(Box::new(Library::new(path)?));
        call!(library, retro_get_system_info(&mut info => *mut SystemInfo));
        ensure!(!info.name.is_null(), "it has no name");
        Ok(CStr::from_ptr(info.name).to_string_lossy().into_owned())
    }
}

impl Core {
    /// Starts `game`, with the boot ROM and memory cards in `directory`.
    pub fn start(core: &Path, directory: &Path, game: &Path) -> Result<Self> {
        ensure!(FRONTEND.with_borrow(Option::is_none), "this thread already runs an emulator");
        let c_path = |path: &Path| CString::new(path.as_os_str().as_encoded_bytes());
        let (directory, game) = (c_path(directory)?, c_path(game)?);
        let info =
            GameInfo { path: game.as_ptr(), data: std::ptr::null(), size: 0, meta: c"".as_ptr() };

        // SAFETY: the user names the core, and we take it to be one. The signatures and the order
        // of the calls are those of libretro.h, and `info` outlives the call that reads it.
        unsafe {
            let library = &*Box::leak(Box::new(Library::new(core)?));
            ensure!(call!(library, retro_api_version() -> c_uint) == 1, "unknown libretro version");
            frontend(|frontend| frontend.directory = directory);
            let mut core =
                Self { library, is_running: false, state: Vec::new(), this_thread: PhantomData };
            call!(library, retro_set_environment(environment as _ => *const ()));
            call!(library, retro_set_video_refresh(video as _ => *const ()));
            call!(library, retro_set_audio_sample(ignore_sample as _ => *const ()));
            call!(library, retro_set_audio_sample_batch(ignore_samples as _ => *const ()));
            call!(library, retro_set_input_poll(ignore_poll as _ => *const ()));
            call!(library, retro_set_input_state(input as _ => *const ()));
            call!(library, retro_init());
            core.is_running = call!(library, retro_load_game(&info => *const GameInfo) -> bool);
            ensure!(core.is_running, "it would not load the program");
            call!(library, retro_set_controller_port_device(0 => c_uint, JOYPAD => c_uint));
            Ok(core)
        }
    }

    /// Runs one television frame with these buttons down.
    pub fn run(&mut self, buttons: u16) -> Result<()> {
        frontend(|frontend| frontend.buttons = buttons);
        // SAFETY: a game is loaded, and the signature is libretro.h's.
        unsafe { call!(self.library, retro_run()) };
        Ok(())
    }

    pub fn picture(&self) -> RgbImage {
        frontend(|frontend| frontend.picture.clone())
    }

    /// Takes a save state, for [`state`](Self::state).
    pub fn save(&mut self) -> Result<()> {
        // SAFETY: a game is loaded, and the buffer is as long as we say.
        let saved = unsafe {
            if self.state.is_empty() {
                self.state = vec![0; call!(self.library, retro_serialize_size() -> usize)];
            }
            let (data, size) = (self.state.as_mut_ptr(), self.state.len());
            call!(self.library, retro_serialize(data => *mut u8, size => usize) -> bool)
        };
        ensure!(saved, "the core cannot save its state");
        Ok(())
    }

    /// Goes back to a state that [`save`](Self::save) took.
    pub fn restore(&mut self, state: &[u8]) -> Result<()> {
        let (data, size) = (state.as_ptr(), state.len());
        // SAFETY: a game is loaded, and the buffer is as long as we say.
        let restored = unsafe {
            call!(self.library, retro_unserialize(data => *const u8, size => usize) -> bool)
        };
        ensure!(restored, "the core cannot load its state");
        Ok(())
    }

    pub fn state(&self) -> &[u8] {
        &self.state
    }

    /// Main RAM, from a core that shows it.
    pub fn ram(&mut self) -> Result<Option<&mut [u8]>> {
        // SAFETY: the core owns this memory while the game is loaded, lets a frontend write to it,
        // and touches it only in calls that need `&mut self`.
        unsafe {
            let data = call!(self.library, retro_get_memory_data(SYSTEM_RAM => c_uint) -> *mut u8);
            let size = call!(self.library, retro_get_memory_size(SYSTEM_RAM => c_uint) -> usize);
            Ok((!data.is_null() && size > 0).then(|| slice::from_raw_parts_mut(data, size)))
        }
    }

    /// SwanStation's exit handlers free its memory twice if they find a game running.
    fn stop(&mut self) -> Result<()> {
        // SAFETY: a game is loaded, and only `drop` calls this, so no call follows.
        unsafe {
            call!(self.library, retro_unload_game());
            call!(self.library, retro_deinit());
        }
        Ok(())
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        if self.is_running {
            // A core that lacks these calls has nothing to be told.
            let _ = self.stop();
        }
        FRONTEND.set(None);
    }
}

const JOYPAD: c_uint = 1;
const SYSTEM_RAM: c_uint = 2;

unsafe extern "C" fn environment(request: c_uint, data: *mut c_void) -> bool {
    const CAN_REPEAT_FRAMES: c_uint = 3;
    const SYSTEM_DIRECTORY: c_uint = 9;
    const PIXEL_FORMAT: c_uint = 10;
    const VARIABLE: c_uint = 15;
    const LOG_INTERFACE: c_uint = 27;
    const SAVE_DIRECTORY: c_uint = 31;
    // SAFETY: libretro.h gives the type that `data` points to for each request. The directory
    // lives as long as the core. `ignore_log` reads none of its variadic arguments.
    unsafe {
        match request {
            CAN_REPEAT_FRAMES => *data.cast() = true,
            SYSTEM_DIRECTORY | SAVE_DIRECTORY => *data.cast() = frontend(|f| f.directory.as_ptr()),
            LOG_INTERFACE => *data.cast() = ignore_log as extern "C" fn(),
            PIXEL_FORMAT => {
                let Some(format) = PixelFormat::from_id(*data.cast()) else { return false };
                frontend(|frontend| frontend.format = format);
            }
            VARIABLE => {
                let variable = &mut *data.cast::<Variable>();
                let Some(value) = swanstation::option(CStr::from_ptr(variable.key)) else {
                    return false;
                };
                variable.value = value.as_ptr();
            }
            _ => return false,
        }
    }
    true
}

unsafe extern "C" fn video(data: *const u8, width: c_uint, height: c_uint, pitch: usize) {
    if data.is_null() || width == 0 || height == 0 {
        return;
    }
    frontend(|frontend| {
        let length = (height as usize - 1) * pitch + width as usize * frontend.format.bytes();
        // SAFETY: the core passes `height` rows, `pitch` bytes apart, of `width` pixels in the
        // format that it last asked for.
        let rows = unsafe { slice::from_raw_parts(data, length) };
        frontend.picture = frontend.format.picture(rows, width, height, pitch);
    });
}

extern "C" fn input(port: c_uint, device: c_uint, _index: c_uint, id: c_uint) -> i16 {
    (port == 0 && device == JOYPAD && id < 16 && frontend(|f| f.buttons >> id & 1 != 0)).into()
}

extern "C" fn ignore_log() {}
extern "C" fn ignore_poll() {}
extern "C" fn ignore_sample(_left: i16, _right: i16) {}
extern "C" fn ignore_samples(_data: *const i16, frames: usize) -> usize {
    frames
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask<T>(request: c_uint, data: &mut T) -> bool {
        // SAFETY: each test passes the type that libretro.h gives for its request.
        unsafe { environment(request, std::ptr::from_mut(data).cast()) }
    }

    #[test]
    fn swanstation_is_told_to_interpret_and_other_options_keep_their_defaults() {
        let answer = |key: &CStr| {
            let mut variable = Variable { key: key.as_ptr(), value: std::ptr::null() };
            // SAFETY: an answer is a static C string.
            ask(15, &mut variable).then(|| unsafe { CStr::from_ptr(variable.value) })
        };
        assert_eq!(answer(c"swanstation_CPU_ExecutionMode"), Some(c"Interpreter"));
        assert_eq!(answer(c"swanstation_CPU_Overclock"), None);
        assert_eq!(answer(c"beetle_psx_cpu_freq_scale"), None);
    }

    #[test]
    fn a_picture_is_read_in_the_format_that_the_core_asked_for() {
        // One pixel to a row, with padding after each row but the last.
        let shown = |format: c_uint, rows: &[u8], pitch| {
            assert!(ask(10, &mut { format }));
            // SAFETY: `rows` holds two rows of one pixel.
            unsafe { video(rows.as_ptr(), 1, 2, pitch) };
            frontend(|frontend| frontend.picture.to_vec())
        };
        let expected = [248, 128, 8, 0, 248, 0];
        assert_eq!(shown(0, &[0x01, 0x7E, 9, 9, 0xE0, 0x03], 4), expected);
        assert_eq!(shown(1, &[8, 128, 248, 9, 9, 9, 9, 9, 0, 248, 0, 9], 8), expected);
        assert_eq!(shown(2, &[0x01, 0xFC, 9, 9, 0xC0, 0x07], 4), expected);
        assert!(!ask(10, &mut 3));
    }
}
