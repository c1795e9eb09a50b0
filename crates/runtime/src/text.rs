//! Lines of text in the runtime's 5x7 font, which has capitals, digits and punctuation.

use crate::font;
use core::{fmt, ops::Deref};
use psx_particles::{OtFrame, PrimitiveArena};

/// Pixels from one character to the next.
pub const ADVANCE: i16 = font::ADVANCE;

/// Draws ASCII `text` in white with its top left at `corner`, in five words a character. Returns
/// `false` if `words` ran out. It leaves the font's texture page selected.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn draw<'f, const N: usize>(
    frame: &mut OtFrame<'f, N>,
    words: &mut PrimitiveArena<'f, u32>,
    z: usize,
    corner: (i16, i16),
    text: &str,
) -> bool {
    let mut x = corner.0;
    text.bytes().all(|byte| {
        let [command, position, texel] = font::glyph((x, corner.1), byte);
        x = x.saturating_add(ADVANCE);
        byte == b' ' || frame.add_words(z, words, [font::DRAW_MODE, command, position, texel])
    })
}

/// Up to `N` bytes of text to `write!` into. What does not fit is cut off, with an error.
///
/// ```
/// use core::fmt::Write;
/// let mut line = pfx_runtime::text::Line::<8>::new();
/// assert!(write!(line, "score {}", 1250).is_err());
/// assert_eq!(&*line, "score 12");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Line<const N: usize>(heapless::String<N>);

impl<const N: usize> Line<N> {
    /// An empty line.
    pub const fn new() -> Self {
        Self(heapless::String::new())
    }
}

impl<const N: usize> fmt::Write for Line<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| self.0.push(c)).map_err(|_| fmt::Error)
    }
}

impl<const N: usize> Deref for Line<N> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}
