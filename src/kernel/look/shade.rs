//! Tinting and fading.

use super::{
    super::{
        data::{
            Stop, TINTS,
            draw_flags::{FADES, OWN_TINTS, TINT, TINTED},
        },
        lang::{Flow, Var, Word},
    },
    pen::{Pen, shares_of},
};

pub const RED_AND_BLUE: i32 = 0xFF_00FF;
const GREEN: i32 = 0xFF00;

/// The color of an entry, with no top byte.
#[inline(always)]
pub fn color(entry: Word) -> Word {
    (entry << 8).down(8)
}

/// A color times `share` 256ths, with no top byte.
#[inline(always)]
pub fn dim(color: Word, share: Word) -> Word {
    let mask = Word::of(RED_AND_BLUE).held();
    (share * (color & mask)).down(8) & mask | (share * (color & GREEN)).down(8) & GREEN
}

/// The top byte of an entry, if it `has_size`, in place.
#[inline(always)]
fn top(entry: Word, has_size: bool) -> Word {
    if has_size { entry.down(24) << 24 } else { Word::of(0) }
}

/// An entry times a tint.
#[inline(always)]
pub fn multiplied(entry: Word, tint: Word, has_size: bool) -> Word {
    // Red and blue are far enough apart for one long multiply to do both.
    let mask = Word::of(RED_AND_BLUE).held();
    let [red, blue] = (entry & mask).wide((tint & mask) + 0x1_0001);
    let rest = top(entry | tint, has_size) | (blue & GREEN) << 8 | (red & GREEN).down(8);
    rest | ((entry.down(8) & 0xFF) * ((tint.down(8) & 0xFF) + 1)) & GREEN
}

impl<const D: usize> Pen<'_, D> {
    /// An entry, tinted, and faded as it is at `depth`. Each particle must come here once, before it is
    /// culled. Unless the look `has_size`, a tint clears the top byte.
    #[inline(always)]
    pub fn shaded(&self, entry: Word, depth: Word, has_size: bool) -> Flow<Word> {
        let result = self.m.var(entry);
        self.tint(&result, has_size)?;
        // Beyond the far plane this is nonsense, which is then culled.
        self.when_fading(|| result.update(|it| self.filtered_by(it, self.short_of_far(depth))));
        Ok(result.get())
    }

    /// A color as it is at the `depth` of a line's end, which may be beyond the far plane.
    #[inline(always)]
    pub fn faded_end(&self, color: Word, depth: Word) -> Word {
        let result = self.m.var(color);
        self.when_fading(|| {
            let left = self.short_of_far(depth);
            result.update(|it| self.filtered_by(it, left - (left & left.sign())));
        });
        result.get()
    }

    /// In 32nds of a unit of depth. The bits of the fade's factor that it has are half a unit.
    #[inline(always)]
    fn short_of_far(&self, depth: Word) -> Word {
        self.fade.down(11) - (depth << 5)
    }

    /// An entry, faded as it is when so far [short of the far plane](Self::short_of_far).
    #[inline(always)]
    fn filtered_by(&self, entry: Word, left: Word) -> Word {
        // A factor of 11 bits makes the quickest multiply.
        let share = ((self.fade.down(5) & 0x7FF) * left).down(self.fade).min(1 << 12);
        self.m.filtered(entry, [share; 3])
    }

    #[inline(always)]
    fn when_fading(&self, work: impl FnOnce()) {
        if D == 3 {
            self.m.when(
                if self.fades_by_sign {
                    self.flags.get().negative()
                } else {
                    self.among(FADES).non_zero()
                },
                work,
            );
        }
    }

    /// A color with no top byte, as it is at `depth`.
    #[inline(always)]
    pub fn faded(&self, look: Word, depth: Word) -> Word {
        let result = self.m.var(look);
        self.when_fading(|| result.update(|it| dim(it, self.fading(depth))));
        result.get()
    }

    #[inline(always)]
    pub fn tinted(&self, entry: Word, has_size: bool) -> Flow<Word> {
        let result = self.m.var(entry);
        self.tint(&result, has_size)?;
        Ok(result.get())
    }

    /// Goes on to the next particle's tint. A stream with one tint has it first, and stays there.
    #[inline(always)]
    pub fn next_tint(&self) -> Flow {
        self.flags.update(|flags| {
            flags + ((flags & OWN_TINTS as i32) << (TINT - OWN_TINTS.ilog2() as i32))
        });
        self.stop_if(self.flags.get().negative(), Stop::NoTint)
    }

    /// Goes on to the next particle's tint, and returns its byte among the canvas's.
    #[inline(always)]
    fn take_tint(&self) -> Flow<Word> {
        if !self.is_plain {
            return self.next_tint().map(|()| self.flags.get().down(TINT - 2));
        }
        // Each has its own, and the sign may be in use.
        self.flags.update(|flags| flags + (1 << TINT));
        let byte = self.flags.get().down(TINT - 2) & (4 * TINTS as i32 - 4);
        self.stop_if(byte.zero(), Stop::NoTint).map(|()| byte)
    }

    #[inline(always)]
    fn tint(&self, entry: &Var, has_size: bool) -> Flow {
        let (m, tints) = (self.m, self.canvas.part(|it| &it.tints));
        let apply = |tint: Word, shares: Option<[Word; 3]>| {
            if !self.may_filter {
                return entry.update(|entry| multiplied(entry, tint, has_size));
            }
            let own = if self.is_plain { Word::of(0) } else { top(tint, has_size) };
            let shares = shares.unwrap_or_else(|| shares_of(tint));
            entry.update(|it| m.filtered(if has_size { it | own } else { color(it) }, shares));
        };
        let from_canvas = || {
            apply(tints.plus(self.take_tint()?).load(), None);
            Ok(())
        };
        if !self.is_plain {
            return m.try_when(self.among(TINTED | OWN_TINTS).non_zero(), from_canvas);
        }
        m.when(self.among(TINTED).non_zero(), || {
            apply(self.style.get(|it| &it.tint), self.tint_shares)
        });
        m.try_when(self.among(OWN_TINTS).non_zero(), from_canvas)
    }

    /// The 256ths of a color that are left at `depth`, in a view that fades.
    #[inline(always)]
    pub fn fading(&self, depth: Word) -> Word {
        let fade = self.canvas.get(|it| &it.fade);
        ((fade.down(16) - depth).max(0) * (fade & 0xFFFF)).down(fade).min(256)
    }
}
