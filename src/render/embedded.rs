//! Drawing to an `embedded-graphics` target.
//!
//! A `DrawTarget` cannot be read back, has no depth slots and holds no textures. So nothing is blended,
//! particles are drawn stream by stream and oldest first, a sprite or quad is a flat shape of its tint,
//! and a shaded line or ribbon has the color that each segment starts with.

use super::{
    Drawn, Projection, View,
    sink::Sink,
    swarm::{self, Canvas},
};
use crate::{Moment, ParticlePool, ParticleSystem, Stateless, Storage};
use embedded_graphics::{
    pixelcolor::Rgb888,
    prelude::*,
    primitives::{Line, PrimitiveStyle, Rectangle, Triangle},
};

impl<const N: usize> ParticlePool<N> {
    /// Draws the rects of [`render_into_frame`](Self::render_into_frame) on `display`, and returns how
    /// many.
    pub fn draw_on<T: DrawTarget<Color: From<Rgb888>>>(
        &self,
        display: &mut T,
        shake: (i16, i16),
    ) -> Result<usize, T::Error> {
        let mut rects = self.live().iter().filter_map(|particle| particle.rect(shake));
        rects.try_fold(0, |count, rect| primitive(display, &rect.payload).map(|()| count + 1))
    }
}

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A>> ParticleSystem<'a, D, M, A> {
    /// Draws the current scene on `display`.
    ///
    /// A `DrawTarget` cannot be read back, so nothing is blended. Nor is anything sorted by depth, and
    /// textured looks are flat shapes of their tint.
    pub fn draw_on<T: DrawTarget<Color: From<Rgb888>>>(
        &self,
        view: &View<'_, impl Projection<D>>,
        display: &mut T,
    ) -> Result<Drawn, T::Error> {
        direct(display, |draw| self.paint(view, 1, &mut Sink::Direct(draw)))
    }
}

impl<const D: usize, const EFFECTS: usize> Stateless<D, EFFECTS> {
    /// Draws the effect as it is at `moment` on `display`, within the limits of
    /// [`ParticleSystem::draw_on`].
    pub fn draw_on<T: DrawTarget<Color: From<Rgb888>>>(
        &self,
        moment: impl Into<Moment>,
        view: &View<'_, impl Projection<D>>,
        display: &mut T,
    ) -> Result<Drawn, T::Error> {
        direct(display, |draw| {
            swarm::paint(&self.parts, &moment.into(), view, Canvas::Direct(draw))
        })
    }
}

/// Runs `paint` with a function that draws on `display`, until that fails.
fn direct<T: DrawTarget<Color: From<Rgb888>>>(
    display: &mut T,
    paint: impl FnOnce(&mut dyn FnMut(&[u32])) -> Drawn,
) -> Result<Drawn, T::Error> {
    let mut result = Ok(());
    let mut draw = |words: &[u32]| {
        if result.is_ok() {
            result = primitive(display, words);
        }
    };
    let drawn = paint(&mut draw);
    result.map(|()| drawn)
}

/// Draws one GPU command of those that `render` makes.
fn primitive<T: DrawTarget<Color: From<Rgb888>>>(
    display: &mut T,
    words: &[u32],
) -> Result<(), T::Error> {
    let word = |index: usize| words.get(index).copied().unwrap_or(0);
    let point =
        |index| Point::new((word(index) as i16).into(), ((word(index) >> 16) as i16).into());
    let opcode = word(0) >> 24;
    let (textured, shaded) = (opcode & 4 != 0, opcode & 0x10 != 0);
    let color = |index| {
        let [r, g, b, _] =
            word(index).to_le_bytes().map(|c| if textured { c.saturating_mul(2) } else { c });
        T::Color::from(Rgb888::new(r, g, b))
    };
    match opcode >> 5 {
        1 => {
            let step = if textured || shaded { 2 } else { 1 };
            let [a, b, c, d] = [0, 1, 2, 3].map(|corner| point(1 + corner * step));
            let style = PrimitiveStyle::with_fill(color(0));
            [Triangle::new(a, b, c), Triangle::new(b, c, d)]
                .iter()
                .try_for_each(|half| half.into_styled(style).draw(display))
        }
        2 => {
            let (step, end) = (1 + usize::from(shaded), words.len() - usize::from(opcode & 8 != 0));
            (1..end - step).step_by(step).try_for_each(|index| {
                let style =
                    PrimitiveStyle::with_stroke(color(if shaded { index - 1 } else { 0 }), 1);
                Line::new(point(index), point(index + step)).into_styled(style).draw(display)
            })
        }
        _ => {
            let size = match opcode >> 3 & 3 {
                0 => Size::new(word(words.len() - 1) & 0xFFFF, word(words.len() - 1) >> 16),
                fixed => Size::new_equal([1, 8, 16][fixed as usize - 1]),
            };
            display.fill_solid(&Rectangle::new(point(1), size), color(0))
        }
    }
}
