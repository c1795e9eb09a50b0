//! Textured squares that scale and turn.

use super::{
    super::{
        data::{
            Canvas, Style, Tables,
            draw_flags::{BETWEEN, PALETTES, SOFT},
        },
        lang::{Flow, Machine, Ref, Word},
        list::Circle,
    },
    frames::across,
    link::{Mode, ONE_WORD},
    pen::{Age, Particle, Pen},
    project::{Spot, both},
    shade::color,
};

/// What turns a page that adds into one that subtracts, in a texel word.
const TO_SUBTRACT: i32 = 1 << 21;

/// A turning square that is in sight.
struct Seen {
    spot: Spot,
    /// Its sine and cosine.
    turn: (Word, Word),
    look: Word,
    /// That of the table.
    entry: Word,
    side: Word,
}

impl<const D: usize> Pen<'_, D> {
    /// It skips a particle that is out of sight.
    #[inline(always)]
    fn see_square(&self, circle: Circle<'_>, particle: Particle<D>) -> Flow<Seen> {
        let spot = self.project(particle.position);
        let turn = self.turn(circle, particle.variant, particle.age);
        let look = self.shaded(particle.entry, spot.depth, true)?;
        let entry = self.entry(spot)?;
        let side = self.side(look, spot);
        self.cull_about(spot.biased, || both(side))?;
        Ok(Seen { spot, turn, look, entry, side })
    }

    /// A variant's angle at an `age` in ticks, in 65,536ths of a turn. The high half means nothing.
    #[inline(always)]
    pub fn angle(&self, variant: Word, age: Age) -> Word {
        let turn = self.effect.part(|it| &it.looks.turns).plus(variant.down(5)).load();
        // Only the low half of the sum matters, so the high half of the turn does no harm in the product.
        self.turned_by(turn, age) + turn.down(16)
    }

    /// How far it has turned since its birth, with its whole turns.
    #[inline(always)]
    pub fn spin(&self, variant: Word, age: Age) -> Word {
        self.turned_by(
            self.effect.part(|it| &it.looks.turns).plus(variant.down(5)).load_half(),
            age,
        )
    }

    #[inline(always)]
    fn turned_by(&self, turn: Word, age: Age) -> Word {
        let angle = self.m.var(age.ticks * turn);
        self.m.when(self.among(BETWEEN).non_zero(), || {
            let back = self.back & (age.moves().below(1) - 1);
            angle.update(|angle| angle - ((back * turn.low_half()) >> 8));
        });
        angle.get()
    }

    /// The sine and cosine of [`angle`](Self::angle).
    #[inline(always)]
    pub fn turn(&self, circle: Circle<'_>, variant: Word, age: Age) -> (Word, Word) {
        circle.sin_cos(self.angle(variant, age).down(5))
    }

    /// The corners of a square. With no sine and cosine it is upright.
    #[inline(always)]
    pub fn square(&self, spot: Spot, side: Word, turn: Option<(Word, Word)>) -> [Word; 4] {
        let [p, q] = turn.map_or([(side + 1) >> 1; 2], |(sin, cos)| {
            [cos + sin, cos - sin].map(|part| (side * part + 4096) >> 13)
        });
        let (falling, rising, middle) = ((p << 16) + q, p - (q << 16), spot.biased);
        [middle - falling, middle + rising, middle - rising, middle + falling]
            .map(|pixel| pixel ^ 0x8000)
    }

    /// The words of a textured quad that shows a particle's frame.
    #[inline(always)]
    pub fn textured(
        &self,
        corners: [Word; 4],
        color: Word,
        (life_left, seed): (impl FnOnce() -> Word, Word),
    ) -> [Word; 9] {
        let first = self.style.get(|it| &it.texel);
        let left = match self.is_plain {
            true => {
                first + across(self.style.get(|it| &it.frames), Word::of(1 << 16) - life_left())
            }
            false => self.texel(first, life_left, seed),
        };
        words(
            corners,
            self.style.get(|it| &it.command) | color,
            [left, self.style.get(|it| &it.far_texel)],
        )
    }

    /// Writes and links those words, in the particle's palette. With soft alpha, a copy that subtracts goes under it.
    #[inline(always)]
    pub fn add_textured(
        &self,
        entry: Word,
        words: [Word; 9],
        (particle, depth): (Particle<D>, Word),
    ) -> Flow {
        let (m, word) =
            (self.m, |address: Word, index: i32| self.m.at::<u32>(address).offset(4 * index));
        if self.is_plain {
            return self.add(entry, Mode::Own, words);
        }
        let node = self.out.get();
        // The copy needs no mode of its own, so it can be linked straight after.
        m.try_when(self.flags.get().has(SOFT), || self.reserve(Word::of(88)))?;
        self.add(entry, Mode::Own, words)?;
        m.when(self.flags.get().has(SOFT | PALETTES), || {
            let (stage, first) = (self.stage(particle), word(node, 3).load());
            word(node, 3).store(first + (stage.down(24) << 22));
            m.when(self.flags.get().has(SOFT), || {
                let copy = self.out.get();
                for pair in [0, 2, 4, 6, 8] {
                    let words = [pair, pair + 1].map(|index| (index, word(node, index).load()));
                    words.into_iter().for_each(|(index, value)| word(copy, index).store(value));
                }
                let opacity = self.faded(stage.down(16) & 0xFF, depth);
                word(node, 0).store(copy + (9 << 24));
                word(node, 1).store(
                    self.style.get(|it| &it.command) | opacity << 16 | opacity << 8 | opacity,
                );
                word(node, 3).store(first + self.style.get(|it| &it.mask_palette));
                word(node, 5).store(word(node, 5).load() + TO_SUBTRACT);
                self.out.set(copy + 40);
                if D == 2 {
                    word(copy, 0).store(copy + (40 + (9 << 24)));
                    self.canvas.set(|it| &it.last_node, copy);
                }
            });
        });
        Ok(())
    }
}

/// For a plain stream with soft alpha.
pub fn soft_quads<const D: usize>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let (pen, circle) = (Pen::<D>::new(m, canvas, effect, style).plain_if(true), Circle::new(m));
    pen.each_stream(first, |pen, first| soft_stream(pen.with_sizes(), circle, first))
}

#[inline(always)]
fn soft_stream<const D: usize>(pen: Pen<'_, D>, circle: Circle<'_>, first: Word) -> Word {
    let Pen { m, style, .. } = pen;
    let ([command, texel, far], mask) = (pen.card_style(), style.get(|it| &it.mask_palette));
    pen.each(first, false, |particle| {
        let Seen { spot, turn, look, entry, side } = pen.see_square(circle, particle)?;
        let left = pen.texel(texel, || pen.life_left(particle), particle.seed);
        let opacity = pen.faded(pen.stage(particle).down(16) & 0xFF, spot.depth);
        let (node, adding) = (
            pen.out.get(),
            words(pen.square(spot, side, Some(turn)), command | color(look), [left, far]),
        );
        // The two are linked as one long node, which is then split.
        pen.add_with(entry, Mode::Own, Word::of(80), || {
            for (index, word) in adding.into_iter().enumerate() {
                pen.put(10 + index, word);
                pen.put(
                    index,
                    match index {
                        0 => command | opacity << 16 | opacity << 8 | opacity,
                        2 => word + mask,
                        4 => word + TO_SUBTRACT,
                        _ => word,
                    },
                );
            }
        })?;
        let header = m.at::<u32>(node);
        header.offset(40).store(header.load() - 10 * ONE_WORD);
        header.store(node + (40 + 9 * ONE_WORD));
        Ok(())
    })
}

/// `left` is the first corner's texel word, and `far` what the last one's has more.
#[inline(always)]
pub fn words([a, b, c, d]: [Word; 4], command: Word, [left, far]: [Word; 2]) -> [Word; 9] {
    let (down, last) = (far & 0xFF00, left + far);
    // The top halves of the last two texel words are not read.
    [command, a, left, b, last - down, c, left + down, d, last]
}

/// A plain stream's kernel is for sprites that have [`frame_bits`](Style::frame_bits), unless it is for `ANY_FRAMES`.
pub fn quads<const D: usize, const PLAIN: bool, const ANY_FRAMES: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let (pen, circle) = (Pen::<D>::new(m, canvas, effect, style).plain_if(PLAIN), Circle::new(m));
    pen.each_stream(first, |pen, first| {
        stream::<D, PLAIN, ANY_FRAMES>(pen.with_sizes(), circle, first)
    })
}

#[inline(always)]
fn stream<const D: usize, const PLAIN: bool, const ANY_FRAMES: bool>(
    pen: Pen<'_, D>,
    circle: Circle<'_>,
    first: Word,
) -> Word {
    let ([command, texel, far], frames) = (pen.card_style(), pen.style.get(|it| &it.frames));
    let (bits, down) = (pen.style.get(|it| &it.frame_bits), far & 0xFF00);
    let (span, last, right) = (bits.down(8), texel + bits.down(8), far - down);
    pen.each(first, true, |particle| {
        let Seen { spot, turn, look, entry, side } = pen.see_square(circle, particle)?;
        let (corners @ [a, b, c, d], life_left) =
            (pen.square(spot, side, Some(turn)), || pen.life_left(particle));
        let words = if PLAIN {
            let left = match ANY_FRAMES {
                true => pen.any_texel((texel, frames), life_left, particle.seed),
                false => last - (particle.life.down(bits) & span),
            };
            [
                command | color(look),
                a,
                left,
                b,
                left + right,
                c,
                left + down,
                d,
                left + right + down,
            ]
        } else {
            pen.textured(corners, color(look), (life_left, particle.seed))
        };
        pen.add_textured(entry, words, (particle, spot.depth))
    })
}
