//! A model of the console's GPU, for pictures on a PC.

mod pixel;
mod shapes;

use image::{Rgb, RgbImage};
use pixel::Brush;
use psx_particles::{Color, OtFrame, Texture, gpu::Tim};
use shapes::Vertex;

const VRAM: (usize, usize) = (1024, 512);
/// The bit of a draw mode.
const DITHERS: u32 = 1 << 9;

/// Draws packets as a PlayStation does: in 15 bits, with its dithering, palettes, four blends and affine textures.
///
/// It knows polygons, lines, rects and the draw mode. Its screen is apart from VRAM, and it has no mask bit, texture window or
/// drawing offset. A game's tests can have `pfx-build` as a dev-dependency, and compare pictures.
///
/// ```
/// use psx_particles::{LayerId, Material, OrderingTable, PrimitiveArena, System2d, TickRate, View, gpu::Tim, presets};
///
/// let mut gpu = pfx_build::Gpu::new(320, 240);
/// let mut system = System2d::<256>::new(TickRate::NTSC, 1);
/// system.set_material(LayerId::MAIN, Material::new().texture(gpu.upload_tim(&Tim::parse(presets::SHEET)?)))?;
/// let flame = system.add_effect(&presets::FLAME)?;
/// system.play(flame, (160, 200))?;
/// (0..60).for_each(|_| system.step());
///
/// let (mut table, mut words) = (OrderingTable::<8>::new(), [0; 2000]);
/// let mut frame = table.frame();
/// system.draw(&View::flat((0, 0), 1), &mut frame, &mut PrimitiveArena::new(&mut words));
/// gpu.draw(&frame);
/// assert!(gpu.picture().get_pixel(160, 185)[0] > 100);
/// # Ok::<(), psx_particles::Error>(())
/// ```
#[derive(Clone)]
pub struct Gpu {
    vram: Vec<u16>,
    screen: Vec<u16>,
    size: [i32; 2],
    mode: u32,
    /// In halves of the CPU's cycles.
    clocks: u64,
    /// Whether it only counts those.
    is_dry: bool,
}

impl std::fmt::Debug for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Gpu").field("size", &self.size).finish_non_exhaustive()
    }
}

impl Gpu {
    /// With a black screen of this many pixels, and dithering on.
    pub fn new(width: u16, height: u16) -> Self {
        let screen = vec![0; usize::from(width) * usize::from(height)];
        Self {
            vram: vec![0; VRAM.0 * VRAM.1],
            screen,
            size: [width.into(), height.into()],
            mode: DITHERS,
            clocks: 0,
            is_dry: false,
        }
    }

    /// Fills a rectangle of VRAM with `words`, row by row.
    pub fn upload(
        &mut self,
        (x, y): (u16, u16),
        (width, height): (u16, u16),
        words: impl IntoIterator<Item = u16>,
    ) {
        let places = (0..height).flat_map(|row| (0..width).map(move |column| (column, row)));
        for ((column, row), word) in places.zip(words) {
            self.vram[usize::from(y.wrapping_add(row)) % VRAM.1 * VRAM.0
                + usize::from(x.wrapping_add(column)) % VRAM.0] = word;
        }
    }

    /// Uploads a TIM to the places that it names, and returns its texture.
    pub fn upload_tim(&mut self, tim: &Tim<'_>) -> Texture {
        for block in tim.palette.iter().chain([&tim.pixels]) {
            self.upload(
                block.corner,
                block.size,
                block.words.iter().copied().map(u16::from_le_bytes),
            );
        }
        tim.texture()
    }

    /// Begins a picture in one color, with dithering on.
    pub fn clear(&mut self, Color { r, g, b }: Color) {
        self.screen.fill(pixel::packed([r, g, b].map(|it| i32::from(it >> 3))));
        self.mode = DITHERS;
    }

    /// Begins one over a picture of the screen's size.
    pub fn clear_to(&mut self, picture: &RgbImage) {
        self.screen
            .iter_mut()
            .zip(picture.pixels())
            .for_each(|(to, from)| *to = pixel::packed(from.0.map(|it| i32::from(it >> 3))));
        self.mode = DITHERS;
    }

    /// Draws a frame's packets, and returns an estimate of how long a console takes, in the CPU's cycles.
    pub fn draw<const N: usize>(&mut self, frame: &OtFrame<'_, N>) -> u32 {
        self.clocks = 0;
        frame.nodes().for_each(|node| self.send(node.words()));
        (self.clocks / 2).try_into().unwrap_or(u32::MAX)
    }

    /// That estimate alone.
    pub fn measure<const N: usize>(&mut self, frame: &OtFrame<'_, N>) -> u32 {
        self.is_dry = true;
        let cycles = self.draw(frame);
        self.is_dry = false;
        cycles
    }

    /// Runs whole commands. One that is cut short is left out.
    pub fn send(&mut self, words: &[u32]) {
        let mut words = words.iter().copied();
        while let Some(command) = words.next() {
            match command >> 29 {
                1 => self.polygon(command, &mut words),
                2 => self.lines(command, &mut words),
                3 => self.rect(command, &mut words),
                _ => (command >> 24 == 0xE1).then(|| self.mode = command & 0x7FF),
            };
        }
    }

    /// The screen. Each channel has its five bits at the top.
    pub fn picture(&self) -> RgbImage {
        let mut picture = RgbImage::new(self.size[0] as u32, self.size[1] as u32);
        picture
            .pixels_mut()
            .zip(&self.screen)
            .for_each(|(to, &from)| *to = Rgb(pixel::channels(from).map(|it| (it << 3) as u8)));
        picture
    }

    fn polygon(&mut self, command: u32, words: &mut impl Iterator<Item = u32>) -> Option<()> {
        let [is_shaded, is_quad, is_textured] = [28, 27, 26].map(|bit| command >> bit & 1 != 0);
        let (mut vertices, mut attributes) = ([Vertex::default(); 4], [0; 4]);
        for index in 0..3 + usize::from(is_quad) {
            let color = if is_shaded && index != 0 { words.next()? } else { command };
            let (place, texel) = (words.next()?, if is_textured { words.next()? } else { 0 });
            (vertices[index], attributes[index]) = (Vertex::new(place, color, texel), texel >> 16);
        }
        if is_textured {
            self.mode = self.mode & !0x1FF | attributes[1] & 0x1FF;
        }
        let brush = Brush::new(
            command,
            self.mode,
            is_textured.then_some(attributes[0]),
            is_shaded || is_textured,
        );
        let setup = [[0, 180], [288, 450]][usize::from(is_shaded)][usize::from(is_textured)];
        self.clocks += 82 + setup + if is_quad { 46 + setup } else { 0 };
        let [a, b, c, d] = vertices;
        let quarters = if is_shaded || is_textured {
            8
        } else if brush.blends() {
            6
        } else {
            4
        };
        [[a, b, c], [b, c, d]]
            .into_iter()
            .take(1 + usize::from(is_quad))
            .for_each(|corners| self.triangle(&brush, corners, quarters));
        Some(())
    }

    fn lines(&mut self, command: u32, words: &mut impl Iterator<Item = u32>) -> Option<()> {
        let [is_shaded, goes_on] = [28, 27].map(|bit| command >> bit & 1 != 0);
        let (brush, mut from) =
            (Brush::new(command, self.mode, None, true), Vertex::new(words.next()?, command, 0));
        for index in 0.. {
            let first =
                words.next().filter(|word| index == 0 || word & 0xF000_F000 != 0x5000_5000)?;
            let to = if is_shaded {
                Vertex::new(words.next()?, first, 0)
            } else {
                Vertex::new(first, command, 0)
            };
            self.line(&brush, std::mem::replace(&mut from, to), to);
            goes_on.then_some(())?;
        }
        Some(())
    }

    fn rect(&mut self, command: u32, words: &mut impl Iterator<Item = u32>) -> Option<()> {
        let (place, texel) =
            (words.next()?, if command >> 26 & 1 != 0 { Some(words.next()?) } else { None });
        let size = match command >> 27 & 3 {
            0 => words.next().map(|word| [word as i32 & 0x3FF, word as i32 >> 16 & 0x1FF])?,
            code => [[1, 8, 16][code as usize - 1]; 2],
        };
        let brush = Brush::new(command, self.mode, texel.map(|it| it >> 16), false);
        self.rectangle(&brush, Vertex::new(place, command, texel.unwrap_or(0)), size);
        Some(())
    }
}
