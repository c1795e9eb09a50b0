//! What every look starts from: the constants of a draw, and each particle as it is now.

use super::super::{
    data::{
        Canvas, Contact, Slot, Stop, Style, Tables, Waiting,
        draw_flags::{BETWEEN, FADES, NOT_PLAIN, OWN_TINTS, RECORDS, SHADES},
        link, seed,
    },
    lang::{Condition, Flow, Machine, Ref, Var, Vector, VectorVar, Word},
    list::{Ahead, lateness},
};

/// The sign of each half of a word.
pub const SIGNS: i32 = 0x8000_8000u32 as i32;

/// A tint as the GTE takes it, which gives the same bits as multiplying on the CPU.
#[inline(always)]
pub fn shares_of(tint: Word) -> [Word; 3] {
    [tint << 4, tint.down(4), tint.down(12)].map(|it| (it & 0xFF0) + 16)
}

/// Which streams a kernel of one of the quickest looks is for. Such a loop has the registers to load [`Ahead`], and no more.
pub mod tier {
    pub const ANY: u32 = 0;
    /// Those that are [plain](super::NOT_PLAIN), or would be but for a light.
    pub const TINTED: u32 = 1;
    /// Plain ones with no [`SHADES`](super::SHADES).
    pub const BARE: u32 = 2;
}

/// The fields are those of the canvas. A look that does not use one never loads it.
pub struct Pen<'m, const D: usize> {
    pub m: &'m Machine,
    pub canvas: Ref<'m, Canvas>,
    pub effect: Ref<'m, Tables>,
    pub style: Ref<'m, Style>,
    pub flags: Var,
    /// Whether their sign says if the view [fades](FADES), which is quicker to test.
    pub fades_by_sign: bool,
    /// Whether it may leave colors to the GTE, which then has fewer registers to keep values in.
    pub may_filter: bool,
    /// Its stream's tint, for a kernel that is likely to need it and so keeps it at hand.
    pub tint_shares: Option<[Word; 3]>,
    /// The addresses that links count from, and of the next particle.
    pub slots: Word,
    pub at: Var,
    /// Whether this kernel is for [plain](NOT_PLAIN) streams alone.
    pub is_plain: bool,
    /// The flags that it has no code for.
    pub left_out: u32,
    looks_ahead: bool,
    /// Whether it is known that each particle has a record.
    pub has_records: bool,
    /// If so, the address of the first, and the bytes from each to the next.
    records: Option<[Word; 2]>,
    /// Whether its nodes may differ in length from stream to stream.
    pub is_uneven: bool,
    /// Whether its effect's variants may differ.
    pub is_varied: bool,
    /// With the style's life shift in its low bits.
    pub clock: Word,
    /// What the look adds to the canvas's shift, and the sum. In 3D the low bits of z are then the shift from
    /// sizes to pixels. Between ticks it also takes the particle at hand back.
    nudge: Vector<D>,
    pub shift: VectorVar<D>,
    /// That, for positions that are not between ticks.
    pub steady_shift: Vector<D>,
    pub corners: [Word; 2],
    pub slotted: [Word; 2],
    /// For shares in 4,096ths.
    pub fade: Word,
    pub back: Word,
    pub nearest: Word,
    pub flip: Word,
    pub high_half: Word,
    pub signs: Word,
    pub out: Var,
    pub end: Word,
    pub run_start: Word,
    /// The bytes from there to the buffer's end.
    pub run_span: Word,
    pub mode: Word,
}

/// A look that does not use a field never works it out.
#[derive(Clone, Copy)]
pub struct Particle<const D: usize> {
    /// Its slot's address.
    pub address: Word,
    /// Shifted, and between ticks.
    pub position: Vector<D>,
    pub step: Vector<D>,
    /// The address of its record, for a pen that is [`with_records`](Pen::with_records).
    pub record: Word,
    /// In the low half.
    pub seed: Word,
    /// Its pace times its ticks left.
    pub life: Word,
    /// Its variant, as a seed has it; and its color and size, from the table.
    pub variant: Word,
    pub entry: Word,
    pub age: Age,
}

#[derive(Clone, Copy)]
pub struct Age {
    /// The whole ticks that a particle has lived.
    pub ticks: Word,
    pub seed: Word,
}

impl Age {
    /// How many ticks have moved it.
    #[inline(always)]
    pub fn moves(self) -> Word {
        self.ticks + lateness(self.seed)
    }
}

impl<'m, const D: usize> Pen<'m, D> {
    #[inline(always)]
    pub fn new(
        m: &'m Machine,
        canvas: Ref<'m, Canvas>,
        effect: Ref<'m, Tables>,
        style: Ref<'m, Style>,
    ) -> Self {
        let steady_shift = canvas.vector(|it| &it.shift);
        Self {
            m,
            canvas,
            effect,
            style,
            is_plain: false,
            left_out: 0,
            looks_ahead: false,
            has_records: false,
            records: None,
            fades_by_sign: false,
            may_filter: false,
            tint_shares: None,
            slots: canvas.get(|it| &it.slots),
            at: m.var(0),
            fade: canvas.get(|it| &it.fade) - 4,
            back: canvas.get(|it| &it.back),
            steady_shift,
            is_uneven: false,
            is_varied: true,
            signs: Word::of(SIGNS).held(),
            flags: m.var(canvas.get(|it| &it.flags) | style.get(|it| &it.flags)),
            clock: canvas.get(|it| &it.clock) | style.get(|it| &it.life_shift),
            nudge: Vector::splat(0),
            shift: VectorVar::new(m, steady_shift),
            corners: [0, 1].map(|which| canvas.get(|it| &it.corners[which])),
            slotted: [0, 1].map(|which| canvas.get(|it| &it.slotted[which])),
            nearest: canvas.get(|it| &it.nearest),
            flip: canvas.get(|it| &it.flip),
            high_half: m.hold(0xFFFF_0000),
            out: m.var(canvas.get(|it| &it.out)),
            end: canvas.get(|it| &it.end),
            run_span: canvas.get(|it| &it.end) - canvas.get(|it| &it.run_start),
            run_start: canvas.get(|it| &it.run_start),
            mode: canvas.get(|it| &it.mode),
        }
    }

    /// Has `draw` draw its stream from `first` on, and then each that is [`Waiting`], until one stops. Returns what
    /// that last did. What is the same for all of them is loaded once.
    #[inline(always)]
    pub fn each_stream(self, first: Word, mut draw: impl FnMut(Self, Word) -> Word) -> Word {
        let (m, canvas) = (self.m, self.canvas);
        let [effect, style, first, next] =
            [self.effect.address(), self.style.address(), first, Word::of(0)].map(|it| m.var(it));
        m.repeat(|| {
            let own = Self::new(m, canvas, m.at(effect.get()), m.at(style.get()));
            if !self.is_plain {
                canvas.part(|it| &it.tints).store(own.style.get(|it| &it.tint));
            }
            let Self {
                effect: tables,
                style: dress,
                flags,
                clock,
                shift,
                steady_shift,
                out,
                at,
                ..
            } = own;
            let fades_by_sign = D == 3 && self.is_plain && self.left_out & FADES == 0;
            if fades_by_sign {
                flags.update(|it| it | it.down(FADES.ilog2() as i32) << 31);
            }
            let pen = Self {
                effect: tables,
                style: dress,
                flags,
                clock,
                shift,
                steady_shift,
                out,
                at,
                fades_by_sign,
                may_filter: D == 3,
                tint_shares: (self.looks_ahead && fades_by_sign)
                    .then(|| shares_of(dress.get(|it| &it.tint))),
                ..self
            };
            next.set(draw(pen, first.get()));

            let [address, end] = [0, 1].map(|which| canvas.get(|it| &it.queue[which]));
            m.leave_if(canvas.get(|it| &it.stop).non_zero())?;
            m.leave_if(address.equals(end))?;
            let waiting = m.at::<Waiting>(address);
            canvas.set(|it| &it.queue[0], address + size_of::<Waiting>() as i32);
            first.set(waiting.get(|it| &it.first));
            effect.set(waiting.get(|it| &it.effect));
            style.set(waiting.get(|it| &it.style));
            Ok(Word::of(0).zero())
        });
        next.get()
    }

    /// Leaves out all that a plain stream does not need, if `is_plain`.
    #[inline(always)]
    pub fn plain_if(self, is_plain: bool) -> Self {
        if is_plain {
            Self { is_plain, left_out: NOT_PLAIN, flip: Word::of(0), ..self }
        } else {
            self
        }
    }

    /// Leaves out all that a stream of this [`tier`] does not need.
    #[inline(always)]
    pub fn for_tier(self, tier: u32) -> Self {
        let it = self.plain_if(tier != tier::ANY);
        let left_out = match tier {
            tier::BARE => it.left_out | SHADES,
            _ => it.left_out & !OWN_TINTS,
        };
        Self { looks_ahead: it.is_plain, left_out, ..it }
    }

    /// For a look whose particles all have records, even in a plain stream.
    #[inline(always)]
    pub fn with_records(self) -> Self {
        Self { has_records: true, records: Some(self.record_layout()), ..self }
    }

    /// Those of `flags` that are set.
    #[inline(always)]
    pub fn among(&self, flags: u32) -> Word {
        self.flags.get() & (flags & !self.left_out) as i32
    }

    /// Adds to its shift.
    #[inline(always)]
    pub fn nudge(&mut self, more: Vector<D>) {
        self.nudge = self.nudge + more;
        self.steady_shift = self.steady_shift + more;
        self.shift.set(self.steady_shift);
    }

    /// Its shift, for the positions in a trail.
    #[inline(always)]
    pub fn trail_shift(&self) -> Vector<D> {
        self.canvas.vector(|it| &it.trail_shift) + self.nudge
    }

    /// Runs `work` on each particle from `first` on. It skips one that is out of sight. Returns the link
    /// from the last that it came to. Unless there `may_be_records`, the effect has none.
    #[inline(always)]
    pub fn each(
        &self,
        first: Word,
        may_be_records: bool,
        mut work: impl FnMut(Particle<D>) -> Flow,
    ) -> Word {
        let (m, slots, at, mask) = (self.m, self.slots, &self.at, self.m.hold(link::NEXT));
        at.set(slots + first);
        let (ahead, go_on) = (self.looks_ahead.then(|| Ahead::new(m, m.at(at.get()))), || {
            at.get().differs_from(slots)
        });
        let round = || {
            let particle =
                self.particle(m.at(at.get()), (may_be_records, ahead.as_ref()), |link| {
                    at.set(slots + (link & mask));
                    ahead.iter().for_each(|ahead| ahead.load(m, at.get(), slots));
                })?;
            work(particle)?;
            Ok(go_on())
        };
        m.repeat_or(round, || {
            self.canvas.set(|it| &it.culled, self.canvas.get(|it| &it.culled) + 1);
            go_on()
        });
        self.canvas.set(|it| &it.out, self.out.get());
        at.get() - slots
    }

    /// Leaves the loop if the condition holds, and tells the canvas why.
    #[inline(always)]
    pub fn stop_if(&self, condition: Condition, why: Stop) -> Flow {
        self.m.try_when(condition, || {
            self.canvas.set(|it| &it.stop, why as i32);
            self.m.leave_if(Word::of(0).zero())
        })
    }

    /// The record that the low half of `traits` numbers.
    #[inline(always)]
    fn record(&self, traits: Word) -> Word {
        let [start, stride] = self.records.unwrap_or_else(|| self.record_layout());
        start + (traits & 0xFFFF) * stride
    }

    #[inline(always)]
    fn record_layout(&self) -> [Word; 2] {
        let records = self.style.part(|it| &it.records);
        [
            self.canvas.get(|it| &it.spare) + records.get(|it| &it.start),
            records.get(|it| &it.stride),
        ]
    }

    /// The lifetime that a seed picks.
    #[inline(always)]
    fn lifetime(&self, seed: Word) -> Word {
        self.effect.part(|it| &it.lifetimes).plus(seed & seed::LIFETIME as i32).load_half()
    }

    /// A slot's particle. Its link is given to `pass`, even if it is skipped.
    #[inline(always)]
    fn particle(
        &self,
        slot: Ref<'m, Slot<D>>,
        (may_be_records, ahead): (bool, Option<&Ahead<D>>),
        pass: impl Fn(Word),
    ) -> Flow<Particle<D>> {
        let (m, link, traits) = (
            self.m,
            ahead.map_or_else(|| slot.get(|it| &it.link), |it| it.link.get()),
            slot.get(|it| &it.traits),
        );
        let left = (link + self.clock).down(link::EXPIRY_SHIFT as i32);
        let life = left * traits.down(16);
        let record = if self.has_records { self.record(traits) } else { Word::of(0) };
        let (may_be_records, word) = (
            may_be_records && !self.has_records,
            if self.has_records { m.at::<i32>(record).load() } else { traits },
        );
        let lifetime_of =
            |word: Word| if self.has_records { word.down(16) } else { self.lifetime(word) };
        let (seed, lifetime) = (m.var(word), m.var(lifetime_of(word)));
        if may_be_records {
            m.when(self.among(RECORDS).non_zero(), || {
                seed.update(|traits| m.at::<i32>(self.record(traits)).load());
                lifetime.set(seed.get().down(16));
            });
        }
        m.try_when(self.among(BETWEEN).non_zero(), || {
            m.usually(|| self.go_back(slot, [link, seed.get(), lifetime.get(), left], &pass))
        })?;

        let (position, step) = (
            ahead.map_or_else(|| slot.vector(|it| &it.biased), |it| it.position.get())
                + self.shift.get(),
            slot.vector(|it| &it.step),
        );
        let seed = seed.get();
        pass(link);
        let variant = seed & if self.is_varied { seed::VARIANT as i32 } else { 0 };
        let entry = self
            .effect
            .part(|it| &it.looks.entries)
            .plus(variant | life.down(self.clock) & 0x7C)
            .load();
        Ok(Particle {
            address: slot.address(),
            position,
            step,
            record,
            seed,
            life,
            variant,
            entry,
            age: Age { ticks: lifetime.get() - left, seed },
        })
    }

    /// The share of a particle's life that is left, in 65,536ths.
    #[inline(always)]
    pub fn life_left(&self, particle: Particle<D>) -> Word {
        particle.life.down(self.clock - 9)
    }

    /// The word of [`Looks::stages`](super::super::data::Looks::stages) for how far through life a particle is.
    #[inline(always)]
    pub fn stage(&self, particle: Particle<D>) -> Word {
        self.effect.part(|it| &it.looks.stages).plus(particle.life.down(self.clock) & 0x7C).load()
    }

    /// Sets the shift to take a particle back along its step. It skips one that had not been born then, or had died.
    #[inline(always)]
    fn go_back(
        &self,
        slot: Ref<'m, Slot<D>>,
        [link, seed, lifetime, left]: [Word; 4],
        pass: impl Fn(Word),
    ) -> Flow {
        let (m, share) = (self.m, self.m.var(self.back));
        // One that has just bounced stays where it did, since going back along its step is into the wall. So does one
        // that is stuck, whose step may hold something else.
        let has_bounced = link & (Contact::Bounced as i32 & Contact::Stuck as i32);
        let is_killed = link.down(link::NEAR.ilog2() as i32) & 1;
        let third = seed & seed::BIRTH_THIRD as i32;
        m.try_when(
            ((left - 1).below(lifetime - 2) - has_bounced - is_killed).not_positive(),
            || {
                let (moves, gone) = (lifetime + lateness(seed) - left, Word::of(256) - share.get());
                share.update(|back| back & ((moves.below(1) | has_bounced) - 1));
                // A life ends as far through a tick as it began, or at the end of one.
                let is_early = (gone + (gone << 1)).less(third << 8);
                let is_unborn = is_early & moves.below(2) & (has_bounced ^ 1);
                let is_over = lateness(seed) & (is_early ^ 1);
                m.try_when((is_unborn | is_over & left.below(1) | is_killed).non_zero(), || {
                    pass(link);
                    self.next_tint()?;
                    m.skip_if(Word::of(0).zero())
                })
            },
        )?;
        // That leaves the shift's low bits as they are.
        let way = slot.vector(|it| &it.step).map(|part| (share.get() * (part >> 13)) << 5);
        self.shift.set(self.steady_shift - way);
        Ok(())
    }
}
