//! The few calls of the libretro API that a headless run needs.

#![allow(unsafe_code)]

use anyhow::{Context, Result, ensure};
use image::{Rgb, RgbImage};
use libloading::Library;
use std::{
    cell::RefCell,
    ffi::{CString, c_char, c_uint, c_void},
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

/// A loaded core with a game running.
pub struct Core {
    /// Never unloaded: cores leave threads and exit handlers behind.
    library: &'static Library,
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
            let core = Self { library, state: Vec::new(), this_thread: PhantomData };
            call!(library, retro_set_environment(environment as _ => *const ()));
            call!(library, retro_set_video_refresh(video as _ => *const ()));
            call!(library, retro_set_audio_sample(ignore_sample as _ => *const ()));
            call!(library, retro_set_audio_sample_batch(ignore_samples as _ => *const ()));
            call!(library, retro_set_input_poll(ignore_poll as _ => *const ()));
            call!(library, retro_set_input_state(input as _ => *const ()));
            call!(library, retro_init());
            let loaded = call!(library, retro_load_game(&info => *const GameInfo) -> bool);
            ensure!(loaded, "it would not load the program");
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
    pub fn ram(&self) -> Result<Option<&[u8]>> {
        // SAFETY: the core owns this memory while the game is loaded, and changes it only in `run`,
        // which needs `&mut self`.
        unsafe {
            let data =
                call!(self.library, retro_get_memory_data(SYSTEM_RAM => c_uint) -> *const u8);
            let size = call!(self.library, retro_get_memory_size(SYSTEM_RAM => c_uint) -> usize);
            Ok((!data.is_null() && size > 0).then(|| slice::from_raw_parts(data, size)))
        }
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        FRONTEND.set(None);
    }
}

const JOYPAD: c_uint = 1;
const SYSTEM_RAM: c_uint = 2;

unsafe extern "C" fn environment(request: c_uint, data: *mut c_void) -> bool {
    const CAN_REPEAT_FRAMES: c_uint = 3;
    const SYSTEM_DIRECTORY: c_uint = 9;
    const PIXEL_FORMAT: c_uint = 10;
    const LOG_INTERFACE: c_uint = 27;
    const SAVE_DIRECTORY: c_uint = 31;
    const XRGB8888: c_uint = 1;
    // SAFETY: libretro.h gives the type that `data` points to for each request. The directory
    // lives as long as the core. `ignore_log` reads none of its variadic arguments.
    unsafe {
        match request {
            CAN_REPEAT_FRAMES => *data.cast() = true,
            SYSTEM_DIRECTORY | SAVE_DIRECTORY => *data.cast() = frontend(|f| f.directory.as_ptr()),
            LOG_INTERFACE => *data.cast() = ignore_log as extern "C" fn(),
            PIXEL_FORMAT => return *data.cast::<c_uint>() == XRGB8888,
            _ => return false,
        }
    }
    true
}

unsafe extern "C" fn video(data: *const u8, width: c_uint, height: c_uint, pitch: usize) {
    if data.is_null() {
        return;
    }
    let picture = RgbImage::from_fn(width, height, |x, y| {
        // SAFETY: the core passes `height` rows, `pitch` bytes apart, of `width` 32-bit pixels.
        let pixel =
            unsafe { data.add(y as usize * pitch).cast::<u32>().add(x as usize).read_unaligned() };
        Rgb([16, 8, 0].map(|shift| (pixel >> shift) as u8))
    });
    frontend(|frontend| frontend.picture = picture);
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
