//! The GPU: two 320x240 pictures at the left of VRAM, one shown while the other is drawn.

use crate::{
    font,
    hardware::{self, GP0, GP1},
    mailbox, timer,
};
use psx_particles::{Color, OtFrame, Texture, TickRate, gpu::Tim};

/// The picture's width in pixels.
pub const WIDTH: i16 = 320;
/// The picture's height in pixels.
pub const HEIGHT: i16 = 240;

/// Where a line starts, in GPU clocks. It is one pixel left of the usual 0x260, at which Debian's
/// core crops the last column.
const LEFT_EDGE: u32 = 0x258;

/// A television standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
pub enum VideoMode {
    /// 59.83 frames a second.
    Ntsc,
    /// 49.76 frames a second.
    Pal,
}

impl VideoMode {
    /// The mode that the GPU is in. At start-up that is the one the BIOS chose for its region.
    pub fn current() -> Self {
        if GP1.read() & 1 << 20 == 0 { Self::Ntsc } else { Self::Pal }
    }

    /// Frames a second, rounded.
    pub const fn hz(self) -> u8 {
        match self {
            Self::Ntsc => 60,
            Self::Pal => 50,
        }
    }

    /// A tick for each frame.
    pub const fn tick_rate(self) -> TickRate {
        match self {
            Self::Ntsc => TickRate::NTSC,
            Self::Pal => TickRate::PAL,
        }
    }

    /// CPU cycles in a frame.
    pub const fn frame_cycles(self) -> u32 {
        match self {
            Self::Ntsc => 566_100,
            Self::Pal => 680_600,
        }
    }

    /// Scan lines in a frame, and the one at the middle of the tube.
    const fn lines(self) -> (u16, u32) {
        match self {
            Self::Ntsc => (263, 0x88),
            Self::Pal => (314, 0xA3),
        }
    }
}

/// The GPU. Give it to a [`SwapChain`](crate::SwapChain) to draw while the next frame is built.
#[derive(Debug)]
pub struct Display {
    mode: VideoMode,
    background: Color,
    /// The VRAM row of the picture being drawn: 0 or 256.
    back: u32,
    last_flip: Option<u16>,
    frames_per_picture: u8,
    missed_frames: u32,
}

impl Display {
    #[cfg_attr(not(target_os = "psx"), expect(dead_code))]
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub(crate) fn new(mode: VideoMode) -> Self {
        hardware::abort_gpu_dma();
        GP1.write(0);
        let mut display = Self {
            mode,
            background: Color::BLACK,
            back: 0,
            last_flip: None,
            frames_per_picture: 1,
            missed_frames: 0,
        };
        display.set_mode(mode);
        // VRAM holds the BIOS's logo, or noise.
        display.begin_picture();
        display.back = 256;
        display.begin_picture();
        font::upload(&mut display);
        GP1.write(0x0300_0000);
        display
    }

    /// The television standard in use.
    pub fn mode(&self) -> VideoMode {
        self.mode
    }

    /// Changes the television standard.
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn set_mode(&mut self, mode: VideoMode) {
        (self.mode, self.last_flip) = (mode, None);
        let (_, middle) = mode.lines();
        GP1.write(0x0800_0001 | u32::from(mode == VideoMode::Pal) << 3);
        GP1.write(0x0600_0000 | (LEFT_EDGE + 8 * WIDTH as u32) << 12 | LEFT_EDGE);
        GP1.write(0x0700_0000 | (middle + 120) << 10 | (middle - 120));
    }

    /// Sets the color that each picture starts as.
    pub fn set_background(&mut self, color: Color) {
        self.background = color;
    }

    /// Shows each picture for this many television frames, from 1 to 60. With 2 a game runs at an even
    /// 30 Hz, or 25 on PAL, however early a picture is ready.
    pub fn set_frames_per_picture(&mut self, frames: u8) {
        self.frames_per_picture = frames.clamp(1, 60);
    }

    /// How many television frames have shown a picture beyond [its time](Self::set_frames_per_picture),
    /// because the next was late.
    pub fn missed_frames(&self) -> u32 {
        self.missed_frames
    }

    /// Copies 16-bit `pixels`, row by row, to a `size` rectangle of VRAM at `corner`. Missing
    /// pixels are zero. The pictures lie left of x = 320, and the font at (960, 480) and beyond.
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn upload(
        &mut self,
        corner: (u16, u16),
        size: (u16, u16),
        pixels: impl IntoIterator<Item = u16>,
    ) {
        let (width, height) = (size.0.min(1024), size.1.min(512));
        if width == 0 || height == 0 {
            return;
        }
        let mut pixels = pixels.into_iter();
        let mut next = || pixels.next().unwrap_or(0);
        self.upload_words(corner, (width, height), || pair(next(), next()));
    }

    /// Fills a rectangle of VRAM, which must not be empty, with two pixels from each call of `next`.
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub(crate) fn upload_words(
        &mut self,
        corner: (u16, u16),
        (width, height): (u16, u16),
        mut next: impl FnMut() -> u32,
    ) {
        self.send(&[0xA000_0000, pair(corner.0, corner.1), pair(width, height)]);
        for _ in 0..(u32::from(width) * u32::from(height)).div_ceil(2) {
            GP0.write(next());
        }
        // Forget the texels that were there.
        self.send(&[0x0100_0000]);
    }

    /// Uploads a TIM to where it says, and returns its texture for a [`Material`](psx_particles::Material).
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn upload_tim(&mut self, tim: &Tim<'_>) -> Texture {
        for block in tim.palette.iter().chain([&tim.pixels]) {
            self.upload(
                block.corner,
                block.size,
                block.words.iter().map(|&word| u16::from_le_bytes(word)),
            );
        }
        tim.texture()
    }

    /// Draws `frame` on a fresh picture and waits until that is done. [`flip`](Self::flip) shows it.
    pub fn draw<const N: usize>(&mut self, frame: &OtFrame<'_, N>) {
        self.start_drawing(frame.head());
        hardware::wait_for_gpu();
    }

    /// Waits for the drawing to end and then for the vertical blank at which the last picture has had
    /// [its time](Self::set_frames_per_picture), and shows the new one.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn flip(&mut self) {
        hardware::wait_for_gpu();
        let (lines, _) = self.mode.lines();
        let (now, late) = loop {
            hardware::wait_for_vblank();
            let now = timer::lines();
            let Some(before) = self.last_flip else { break (now, 0) };
            let repeats = now.wrapping_sub(before).saturating_sub(lines / 2) / lines;
            if let Some(late) = repeats.checked_sub(u16::from(self.frames_per_picture) - 1) {
                break (now, late);
            }
        };
        GP1.write(0x0500_0000 | self.back << 10);
        self.back ^= 256;
        self.last_flip = Some(now);
        self.missed_frames = self.missed_frames.saturating_add(late.into());
        mailbox::frame_shown(self.missed_frames);
    }

    /// The caller keeps the list at `head` as it is until the next call that waits for the GPU.
    pub(crate) fn start_drawing(&mut self, head: Option<*const u32>) {
        self.begin_picture();
        if let Some(head) = head {
            hardware::start_gpu_dma(head);
        }
    }

    /// Shows `text` alone, wrapped, with no packet memory.
    #[cfg(target_os = "psx")]
    #[optimize(size)]
    pub(crate) fn show_text(&mut self, text: impl Iterator<Item = u8>) {
        const LEFT: i16 = 16;
        self.begin_picture();
        self.send(&[font::DRAW_MODE]);
        let (mut x, mut y) = (LEFT, 32);
        for byte in text {
            self.send(&font::glyph((x, y), byte));
            x += font::ADVANCE;
            if x >= WIDTH - LEFT {
                (x, y) = (LEFT, y + 10);
            }
        }
        self.flip();
    }

    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    fn begin_picture(&mut self) {
        let (top, Color { r, g, b }) = (self.back, self.background);
        self.send(&[
            0xE100_0200, // Dither.
            0xE300_0000 | top << 10,
            0xE400_0000 | (top + HEIGHT as u32 - 1) << 10 | (WIDTH as u32 - 1),
            0xE500_0000 | top << 11,
            u32::from_le_bytes([r, g, b, 0x02]),
            top << 16,
            pair(WIDTH as u16, HEIGHT as u16),
        ]);
    }

    /// Sends no more words than the GPU's queue of 16 holds.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    fn send(&mut self, words: &[u32]) {
        hardware::wait_for_gpu();
        words.iter().for_each(|&word| GP0.write(word));
    }
}

fn pair(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}
