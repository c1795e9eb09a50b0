//! The kernels for what Rust draws: a particle that must be cut to the view, or one of many quads.

use super::{
    super::{
        data::{BIAS, Canvas, FLAT_BITS, Stop, Style, Tables},
        lang::{Flow, Machine, Ref, Vector, Word},
    },
    link::Mode,
    pen::Pen,
};

impl<const D: usize> Pen<'_, D> {
    /// Puts one of the points of a particle that is set aside.
    #[inline(always)]
    pub fn put_aside(&self, index: usize, point: Vector<3>) {
        let aside = self.canvas.part(|it| &it.aside);
        aside.set_vector(|it| &it.points[index], point);
    }

    /// Puts the words that its look has beside those.
    #[inline(always)]
    pub fn note_aside<const N: usize>(&self, first: usize, words: [Word; N]) {
        let aside = self.canvas.part(|it| &it.aside);
        (0..N).for_each(|index| aside.set(|it| &it.words[first + index], words[index]));
    }

    /// Leaves the loop, for Rust to draw what has been put aside.
    #[inline(always)]
    pub fn stop_aside(&self) -> Flow {
        self.stop_if(Word::of(0).zero(), Stop::Aside)
    }

    /// A shifted position in the GTE's units, which may be out of its range.
    #[inline(always)]
    pub fn wide_input(&self, shifted: Vector<D>) -> Vector<3> {
        if D == 2 {
            let input = shifted.map(|part| (part >> (16 - FLAT_BITS)) + BIAS);
            return Vector::new(input.x, input.y, Word::of(BIAS));
        }
        let input = shifted.map(|part| part >> self.shift.get().x);
        Vector::new(input.x, input.y, input.z)
    }
}

/// Sets each particle aside, with its position. Its words are its tinted entry, its seed, its age in ticks, and its first
/// texel word.
pub fn glimpse<const D: usize>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, effect, style);
    pen.each(first, false, |particle| {
        let entry = pen.tinted(particle.entry, true)?;
        let texel = pen.texel(style.get(|it| &it.texel), || pen.life_left(particle), particle.seed);
        pen.put_aside(0, pen.wide_input(particle.position));
        pen.note_aside(0, [entry, particle.seed, particle.age.moves(), texel]);
        pen.stop_aside()
    })
}

/// Links the node whose payload Rust has written at the buffer's next word. `what` has its depth, and in the low byte
/// its bytes. It sets its own mode if it `IS_TEXTURED`.
pub fn link<const D: usize, const IS_TEXTURED: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    what: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, effect, style);
    m.repeat(|| {
        let mode = if IS_TEXTURED { Mode::Own } else { Mode::IfBlended };
        pen.add_with(pen.bounded_entry(what.down(8)), mode, what & 0xFF, || {})?;
        canvas.set(|it| &it.out, pen.out.get());
        Ok(Word::of(0).non_zero())
    });
    Word::of(0)
}
