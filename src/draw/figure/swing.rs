//! The sheet that a blade sweeps.

use super::{
    super::{painter::Painter, pass::Pass},
    strip::{Frame, LIMIT},
    with_gte,
};
use crate::{
    compile::looks,
    effect::Geometry,
    gte::Gte,
    kernel::data::{LIFE_STEPS, RUNGS, Slot, Strip},
    math::{Color, Raw, scalar::ONE},
    stream::Reader,
};

/// The quads between one tick's blade and the next.
const STEPS: usize = 4;

/// The blade in one tick.
#[derive(Clone, Copy)]
struct Blade {
    /// Its tip and its hilt, in the strip's frame.
    ends: [[i32; 3]; 2],
    /// Their colors, each with its u.
    colors: [u32; 2],
}

/// The points at 0, ¼, ½ and ¾ of the way from `b` to `c`, on the Catmull-Rom curve through all four.
#[inline(always)]
fn curve(a: i32, b: i32, c: i32, d: i32) -> [i32; STEPS] {
    let (middle, bend, lean) = (b + c, b + c - a - d, 3 * (b - c) + d - a);
    let (quarter, skew) = ((middle << 6) + 6 * bend, ((b - c) << 5) + 3 * lean);
    [b, (quarter + skew) >> 7, ((middle << 3) + bend) >> 4, (quarter - skew) >> 7]
}

/// Half of each byte of both.
#[inline(always)]
fn mean(a: u32, b: u32) -> u32 {
    (a & b) + ((a ^ b) >> 1 & 0x7F7F_7F7F)
}

/// Blades that follow one another, oldest first.
struct Sheet<'s, 'p, 't, const D: usize> {
    painter: &'s mut Painter<'p, 't, D>,
    pass: (&'s Pass<'s, D>, &'s Gte<'s>),
    strip: Strip,
    /// The last three, of which so many are real.
    last: [Blade; 3],
    count: usize,
}

impl<const D: usize> Sheet<'_, '_, '_, D> {
    /// Puts the rungs from the last blade but one to the last, which `next` follows.
    #[inline(never)]
    fn span(&mut self, next: &[[i32; 3]; 2]) {
        let ([a, b, c], mut places) = (&self.last, [[[0; 3]; 2]; STEPS]);
        for (end, axis) in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)] {
            let points =
                curve(a.ends[end][axis], b.ends[end][axis], c.ends[end][axis], next[end][axis]);
            (0..STEPS).for_each(|step| places[step][end][axis] = points[step]);
        }
        let between = |a: [u32; 2], b: [u32; 2]| [mean(a[0], b[0]), mean(a[1], b[1])];
        let (middle, first) = (between(b.colors, c.colors), self.strip.count().saturating_sub(1));
        let colors = [b.colors, between(b.colors, middle), middle, between(middle, c.colors)];
        (0..STEPS).for_each(|step| self.strip.put(first + step, places[step], colors[step]));
        self.strip.put(first + STEPS, c.ends, c.colors);
    }

    fn draw(&mut self) {
        self.painter.draw_strip(
            self.pass,
            &self.strip,
            self.pass.0.reader.stream.dress.style.texel,
        );
        self.strip.length = 0;
    }

    #[inline(always)]
    fn add(&mut self, blade: Blade) {
        if self.count >= 2 {
            self.span(&blade.ends);
        }
        if self.strip.count() + STEPS > RUNGS {
            self.draw();
        }
        self.last = if self.count == 0 { [blade; 3] } else { [self.last[1], self.last[2], blade] };
        self.count += 1;
    }

    /// Draws up to the last blade, but for so many rungs.
    #[inline(never)]
    fn end(&mut self, short_by: usize) {
        if core::mem::take(&mut self.count) >= 2 {
            // It is taken to go on turning as it was.
            let [a, b, c] = self.last.map(|blade| blade.ends.map(Raw));
            self.span(
                &[0, 1].map(|end| {
                    ((c[end] - b[end]).map(|part| 3 * part) + a[end]).clamp(LIMIT / 2).0
                }),
            );
            self.strip.length -= (short_by.min(STEPS) * size_of_val(&self.strip.rungs[0])) as u32;
            self.draw();
        }
    }
}

/// A swing's [`DrawStream`](super::super::outfit::DrawStream).
pub fn swing<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    let reader @ Reader { program, stream, clock, .. } = pass.reader;
    let (Some(&Geometry::Swing { hilt }), style) = (program.effect.geometry, &stream.dress.style)
    else {
        return;
    };
    let (origin, bits, slots) = (stream.position(), painter.input_shift(), painter.slots);
    let blade = |slot: &Slot<D>| {
        let life_left = ((slot.remaining(clock.ticks) * (slot.traits >> 16))
            >> (style.life_shift - 9))
            .min(0xFFFF);
        let entry = program.tables.looks.entries[(life_left >> 11) as usize % LIFE_STEPS];
        let times = |color: u32, by: u32| {
            if by == Color::WHITE.word() {
                color & 0xFF_FFFF
            } else {
                looks::multiply(Color::from_word(color), Color::from_word(by)).word()
            }
        };
        let (color, u) = (
            times(entry, style.tint),
            ((0xFFFF - life_left) * (style.far_texel & 0xFF)) >> 16 << 24,
        );
        let from = slot.position() - origin;
        let ends = [from + Raw(slot.step), from]
            .map(|end| end.map(|part| part >> bits).clamp(LIMIT / 2).resize().0);
        Blade { ends, colors: [color | u, times(color, hilt.word()) | u] }
    };
    with_gte(pass, |pass, gte| {
        let axes = [0, 1, 2].map(|axis| painter.turned(gte, Raw::along(axis, ONE)));
        painter.enter(gte, &Frame { origin: painter.seen(painter.input(origin)), axes });
        let (short_by, none) = (
            (painter.canvas.back as usize * STEPS + 128) >> 8,
            Blade { ends: [[0; 3]; 2], colors: [0; 2] },
        );
        painter.has_drawn = false;
        let (mut sheet, mut age) = (
            Sheet { painter, pass: (pass, gte), strip: Strip::new(), last: [none; 3], count: 0 },
            0,
        );
        for slot in stream.particles.iter(slots).map(|at| at.of(slots)) {
            // A tick with no blade is a gap.
            if core::mem::replace(&mut age, reader.age(slot)) != age + 1 {
                sheet.end(0);
            }
            sheet.add(blade(slot));
        }
        sheet.end(if age <= 1 { short_by } else { 0 });
        gte.load();
    });
    if painter.is_full {
        painter.dropped = stream.particles.len();
    } else if !painter.has_drawn {
        painter.canvas.culled += stream.particles.len() as u32;
    }
}
