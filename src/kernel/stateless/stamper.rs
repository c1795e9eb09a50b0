//! What every stamp starts from: going along runs, and shading, culling and keeping each primitive.
//!
//! A *rich* stamp gives each particle a variant and a frame of its own, and can fade and sort. Any other gives a
//! whole run one look.

use super::{
    super::{
        data::{
            Style,
            draw_flags::{FADES, TINTED},
            seed,
            stateless::{Run, Samples, Stamping},
        },
        lang::{Machine, Ref, Var, Vector, Word},
        look::{
            pen::Pen,
            project::Spot,
            shade::{color, dim, multiplied},
        },
    },
    chain::{self, Chain},
    tracks::{self, pack},
};

/// The sign bits of both halves of a word.
pub const SIGNS: u32 = 0x8000_8000;
/// What each byte of tracks adds to a seed. Each field of the seed then takes all its values in a few tracks.
const SEED_STEP: i32 = 0x421;

pub struct Stamper<'m, const D: usize, const RICH: bool> {
    pub pen: Pen<'m, D>,
    job: Ref<'m, Stamping>,
    tracks: Word,
    pub stride: Word,
    masks: [Word; 2],
    /// The least depth that is drawn in a chain, and how many are.
    depths: [Word; 2],
    /// How many are drawn at all.
    drawn_depths: Word,
    signs: Word,
    culled: Var,
    /// Whether it is known that nothing wraps or is too near or too far.
    is_clear: bool,
}

/// The drawing of one run.
pub struct Running<'m, const BYTES: i32> {
    pub run: Ref<'m, Run>,
    /// The addresses of its first track and of its end.
    pub range: [Word; 2],
    chain: Chain<'m, BYTES>,
    /// Its step of life times four, the look table's entries for that, and the seed of the particle at hand.
    pub life: Word,
    entries: Ref<'m, u32>,
    pub seed: Var,
    seed_step: Word,
}

impl<'m, const D: usize, const RICH: bool> Stamper<'m, D, RICH> {
    #[inline(always)]
    pub fn new(
        m: &'m Machine,
        job: Ref<'m, Stamping>,
        samples: Ref<'m, Samples>,
        style: Ref<'m, Style>,
    ) -> Self {
        let pen = Pen::new(m, job.part(|it| &it.canvas), samples.part(|it| &it.tables), style);
        Self {
            job,
            tracks: samples.address(),
            stride: job.get(|it| &it.stride),
            masks: [0, 1].map(|which| job.get(|it| &it.masks[which])),
            depths: [pen.canvas.get(|it| &it.depths[0]), job.get(|it| &it.chained_depths)],
            drawn_depths: pen.canvas.get(|it| &it.depths[1]),
            signs: Word::of(SIGNS as i32).held(),
            culled: m.var(0),
            is_clear: false,
            pen,
        }
    }

    /// For runs that do not wrap, and are not too near or too far. If it is rich they must also be unsorted, with
    /// no light, fade or limit on their sides.
    #[inline(always)]
    pub fn in_the_clear(self) -> Self {
        let mut pen = self.pen.plain_if(RICH);
        pen.left_out |= if RICH { TINTED | FADES } else { 0 };
        Self { is_clear: true, pen, ..self }
    }

    #[inline(always)]
    fn sorts(&self) -> bool {
        RICH && D == 3 && !self.is_clear
    }

    /// Runs `work` on each run from `first` on, and links what it wrote. Returns how many particles were culled.
    #[inline(always)]
    pub fn each_run<const BYTES: i32>(
        &self,
        first: Word,
        work: impl Fn(&Running<'m, BYTES>),
    ) -> Word {
        let Pen { m, canvas, effect, out: start, .. } = &self.pen;
        let at = m.var(first);
        let lead = if self.sorts() { self.job.get(|it| &it.lead) } else { Word::of(0) };
        // Only the simplest stamp has registers to spare.
        let end = || self.job.get(|it| &it.end);
        let held = (self.is_clear && !RICH).then(|| [end(), chain::modes(*canvas)]);
        let go_on = || {
            at.update(|at| at + size_of::<Run>() as i32);
            at.get().differs_from(held.map_or_else(end, |it| it[0]))
        };
        let round = || {
            let (run, chain) = (m.at::<Run>(at.get()), Chain::new(m, start.get() + lead));
            let (range, look) = (tracks::begin::<D>(m, self.tracks, run), run.get(|it| &it.look));
            let (life, mut seed) = (look & 0x7C, run.get(|it| &it.head.random));
            if RICH {
                seed = seed + (range[0] - self.tracks) * SEED_STEP;
            }
            let entries =
                effect.part(|it| &it.looks.entries[0]).plus(if RICH { life } else { look });
            let seed_step = (self.stride << 10) + (self.stride << 5) + self.stride;
            let running =
                Running { run, range, chain, life, entries, seed: m.var(seed), seed_step };
            work(&running);
            let chain = running.chain;
            m.skip_if((chain.out.get() - 4).equals(start.get() + lead))?;
            chain.trim(|header| header);
            let free = m.var(chain.out.get());
            chain.link(
                *canvas,
                run,
                [start.get(), held.map_or_else(|| chain::modes(*canvas), |it| it[1])],
                &free,
            );
            start.set(free.get());
            Ok(go_on())
        };
        m.repeat_or(round, go_on);
        canvas.set(|it| &it.out, start.get());
        self.culled.get()
    }

    /// Has `write` stamp each particle of a run, given where it is and its look. `shared` is what an entry of
    /// the look table and its color come to, which is worked out only once unless the stamp is rich.
    #[inline(always)]
    pub fn each<const BYTES: i32, T: Copy>(
        &self,
        running: &Running<'m, BYTES>,
        shared: impl Fn(Word, Word) -> T,
        write: impl Fn(Spot, T),
    ) {
        let once = self.shared_look(running).map(|[entry, color]| shared(entry, color));
        let input = |position| self.wrapped(position);
        tracks::project_each::<D>(self.pen.m, running.range, (self.stride, !RICH), input, |spot| {
            let own = || {
                let [entry, color] = self.look(running, spot);
                shared(entry, color)
            };
            write(spot, once.unwrap_or_else(own));
        });
    }

    /// A whole run's entry of the look table and its color, unless the stamp is rich.
    #[inline(always)]
    pub fn shared_look<const BYTES: i32>(&self, running: &Running<'m, BYTES>) -> Option<[Word; 2]> {
        let entry = (!RICH).then(|| running.entries.load())?;
        Some([entry, self.tinted(running.run, entry)])
    }

    /// The next particle's entry of the look table, and its color at `spot`.
    #[inline(always)]
    pub fn look<const BYTES: i32>(&self, running: &Running<'m, BYTES>, spot: Spot) -> [Word; 2] {
        let pen = &self.pen;
        running.seed.update(|seed| seed + running.seed_step);
        let entry = running.entries.plus(running.seed.get() & seed::VARIANT as i32).load();
        let shaded = pen.m.var(color(entry));
        pen.m.when(pen.among(TINTED | FADES).non_zero(), || {
            shaded.set(self.tinted(running.run, entry));
            if D == 3 {
                pen.m.when(pen.flags.get().has(FADES), || {
                    shaded.update(|it| dim(it, pen.fading(spot.depth)))
                });
            }
        });
        [entry, shaded.get()]
    }

    /// The color of an entry, in its run's light.
    #[inline(always)]
    fn tinted(&self, run: Ref<'m, Run>, entry: Word) -> Word {
        let (pen, tinted) = (&self.pen, self.pen.m.var(color(entry)));
        pen.m.when(pen.flags.get().has(TINTED), || {
            tinted.set(multiplied(entry, run.get(|it| &it.tint), false));
        });
        tinted.get()
    }

    /// Negative if a depth is too near or too far.
    #[inline(always)]
    pub fn lost(&self, depth: Word) -> Word {
        if D == 2 { Word::of(0) } else { (depth - self.depths[0]).below(self.drawn_depths) - 1 }
    }

    /// A mixed position, wrapped and ready to project.
    #[inline(always)]
    pub fn wrapped(&self, position: Vector<D>) -> [Word; 2] {
        let [xy, z] = [pack(position), position.z];
        if self.is_clear { [xy, z] } else { [xy & self.masks[0], z & self.masks[1]] }
    }

    /// Writes a primitive of so many `bytes` at the address that `write` is given. It is kept unless its spot is too
    /// near or too far, or either half of `inside` is negative. Writing first is quicker, since most are kept and
    /// the test need not be waited for.
    #[inline(always)]
    pub fn stamp<const BYTES: i32>(
        &self,
        Running { chain, .. }: &Running<'m, BYTES>,
        (spot, inside): (Spot, Word),
        bytes: Word,
        write: impl FnOnce(Word),
    ) {
        let m = self.pen.m;
        chain.next(|| chain.out.get());
        write(chain.out.get());
        chain.out.update(|out| out + bytes);
        let aside = inside & self.signs;
        let is_hidden = if D == 2 || self.is_clear {
            aside.non_zero()
        } else {
            aside.below((spot.depth - self.depths[0]).below(self.depths[1])).zero()
        };
        m.when(is_hidden, || {
            self.culled.update(|count| count + 1);
            chain.out.update(|out| out - bytes);
            if self.sorts() {
                m.when((aside | self.depths[1]).zero(), || {
                    m.when(self.pen.out_of_depth(spot).zero(), || self.sort(chain, spot, bytes));
                });
            }
        });
    }

    /// Links the primitive that was just written and not kept in the slot for its own depth, and starts its chain
    /// again. Its node sets its own mode and puts back the game's.
    #[inline(always)]
    fn sort<const BYTES: i32>(&self, chain: &Chain<'m, BYTES>, spot: Spot, bytes: Word) {
        let Pen { m, canvas, effect, style, out: start, .. } = &self.pen;
        // A pen of its own loads what it needs here, and takes no registers from the loop.
        let entry =
            m.at::<u32>(Pen::<D>::new(m, *canvas, *effect, *style).bounded_entry(spot.depth));
        let (node, restore) = (start.get(), canvas.get(|it| &it.restore));
        let (primitive, end) = (chain.out.get(), chain.out.get() + bytes);
        // With no mode, this is the header's place.
        m.at::<u32>(primitive).offset(-4).store(canvas.get(|it| &it.mode));
        m.at::<u32>(end).store(restore);
        let end = end + (Word::of(0).below(restore) << 2);
        m.at::<u32>(node).store(entry.load() + ((end - node - 4) << 22));
        entry.store(node);
        start.set(end);
        chain.out.set(primitive - node + end);
        chain.full.set(0);
        self.culled.update(|count| count - 1);
    }
}
