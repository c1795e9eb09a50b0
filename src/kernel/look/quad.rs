//! Textured squares that scale and turn.

use super::{
    super::{
        data::{Canvas, Style, Tables, draw_flags::BETWEEN},
        lang::{Machine, Ref, Word},
        list::Circle,
    },
    frames::across,
    link::Mode,
    pen::Pen,
    project::{Spot, both},
    shade::color,
};

impl<const D: usize> Pen<'_, D> {
    /// The sine and cosine of a variant's angle at an `age` in ticks.
    #[inline(always)]
    pub fn turn(&self, circle: Circle<'_>, variant: Word, age: Word) -> (Word, Word) {
        let turns = self.effect.part(|it| &it.looks.turns);
        let turn = turns.plus(variant.down(5)).load();
        // Only the low half of the sum matters, so the high half of the turn does no harm in the product.
        let angle = self.m.var(age * turn + turn.down(16));
        self.m.when(self.among(BETWEEN).non_zero(), || {
            let back = self.canvas.get(|it| &it.back) & (age.below(1) - 1);
            angle.update(|angle| angle - ((back * turn.low_half()) >> 8));
        });
        circle.sin_cos(angle.get().down(5))
    }

    /// The words of a quad. With no sine and cosine it is upright.
    #[inline(always)]
    pub fn quad(
        &self,
        spot: Spot,
        side: Word,
        turn: impl Into<Option<(Word, Word)>>,
        color: Word,
        (life_left, seed): (impl FnOnce() -> Word, Word),
    ) -> [Word; 9] {
        let [p, q] = turn.into().map_or([(side + 1) >> 1; 2], |(sin, cos)| {
            [cos + sin, cos - sin].map(|part| (side * part + 4096) >> 13)
        });
        let (falling, rising) = ((p << 16) + q, p - (q << 16));
        let command = self.style.get(|it| &it.command) | color;
        let first = self.style.get(|it| &it.texel);
        let left = match self.is_plain {
            true => {
                first + across(self.style.get(|it| &it.frames), Word::of(1 << 16) - life_left())
            }
            false => self.texel(first, life_left, seed),
        };
        let far = self.style.get(|it| &it.far_texel);
        let (down, last) = (far & 0xFF00, left + far);
        let corner = |pixel: Word| pixel ^ 0x8000;
        // The top halves of the last two texel words are not read.
        #[rustfmt::skip]
        let words = [
            command,
            corner(spot.biased - falling), left,
            corner(spot.biased + rising), last - down,
            corner(spot.biased - rising), left + down,
            corner(spot.biased + falling), last,
        ];
        words
    }
}

/// A plain stream's kernel is for frames that go by life.
pub fn quads<const D: usize, const PLAIN: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let (pen, circle) =
        (Pen::<D>::new(m, canvas, effect, style).plain_if(PLAIN).with_sizes(), Circle::new(m));
    pen.each(first, true, |particle| {
        let spot = pen.project(particle.position);
        let turn = pen.turn(circle, particle.variant, particle.age);
        let look = pen.shaded(particle.entry, spot.depth, true)?;
        let entry = pen.entry(spot)?;
        let side = pen.side(look, spot);
        pen.cull_about(spot.biased, || both(side))?;
        let words =
            pen.quad(spot, side, turn, color(look), (|| pen.life_left(particle), particle.seed));
        pen.add(entry, Mode::Own, words)
    })
}
