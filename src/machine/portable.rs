//! Running a kernel's source as plain Rust.
//!
//! A host's pointers do not fit a word. So here the top byte of an address picks one of a few blocks of
//! memory, and the rest is a place in that.

#![allow(unsafe_code)]

use super::{
    memory::Memory,
    ops::{Condition, Exit, Flow, Op, Projected, Table, Width},
};
use crate::{
    gpu::Link,
    gte::{self, Framing, Gte, Transform},
    math::{Rotation, tables},
};
use core::{any::TypeId, cell::Cell, marker::PhantomData, ptr};

/// Packets are in block zero, so that an address is its own link, as on the console. The blocks of
/// [`Memory`] follow, then a kernel's three arguments, and then the tables.
const ARGUMENTS: usize = Memory::Streams as usize + 1;
const TABLES: usize = ARGUMENTS + 3;
/// Where a block starts. A list's links count from one slot before the first.
const START: u32 = 0x100;

#[derive(Clone, Copy)]
struct Block {
    bytes: *mut u8,
    address: u32,
    length: usize,
    is_writable: bool,
}

/// A 32-bit value.
#[derive(Clone, Copy, Default)]
pub struct Word(i32);

impl Word {
    #[inline(always)]
    pub fn of(value: i32) -> Self {
        Self(value)
    }

    #[inline(always)]
    pub fn compute(self, op: Op, other: Self) -> Self {
        Self(op.apply(self.0, other.0))
    }

    /// It in a register, so that a constant is not made again each time that it is used.
    #[inline(always)]
    pub fn held(self) -> Self {
        self
    }

    /// The low and high words of the product, from one multiply.
    #[inline(always)]
    pub fn wide(self, other: Self) -> [Self; 2] {
        [self * other, self.high(other)]
    }
}

/// A word that a branch or a loop may change.
pub struct Var(Cell<Word>);

impl Var {
    #[inline(always)]
    pub fn get(&self) -> Word {
        self.0.get()
    }

    #[inline(always)]
    pub fn set(&self, word: impl Into<Word>) {
        self.0.set(word.into());
    }
}

/// The memory and the GTE that kernels may use.
pub struct Machine {
    blocks: [Cell<Block>; TABLES + 5],
    transform: Cell<Transform>,
    /// V0, and what RTPS made of it.
    point: [Cell<Word>; 2],
    projected: Cell<[Word; 3]>,
    /// For each axis: the light matrix's row, BK, and what MVMVA made of them. Then V1 and V2.
    mixer: [[Cell<Word>; 3]; 3],
    weights: [Cell<Word>; 2],
    /// The whole light matrix, and BK.
    kept: Cell<Transform>,
    /// SZ0 to SZ3.
    depths: Cell<[Word; 4]>,
}

impl Machine {
    pub fn new() -> Self {
        let none = Block { bytes: ptr::null_mut(), address: 0, length: 0, is_writable: false };
        let machine = Self {
            blocks: [none; _].map(Cell::new),
            transform: Cell::default(),
            point: Default::default(),
            projected: Cell::default(),
            mixer: Default::default(),
            weights: Default::default(),
            kept: Cell::default(),
            depths: Cell::default(),
        };
        let table = |table: Table| TABLES + table as usize;
        machine.map(table(Table::Sine), &raw const tables::SINE, false);
        machine.map(table(Table::OtherSide), &raw const tables::OTHER_SIDE, false);
        machine.map(table(Table::HalfLog), &raw const tables::HALF_LOG, false);
        machine.map(table(Table::Power), &raw const tables::POWER, false);
        machine.map(table(Table::Decay), &raw const tables::DECAY, false);
        machine
    }

    fn map<T>(&self, index: usize, items: *const [T], is_writable: bool) -> u32 {
        let (bytes, length) = (items.cast_mut().cast(), items.len() * size_of::<T>());
        let address = (index as u32) << 24 | START;
        self.blocks[index].set(Block { bytes, address, length, is_writable });
        address
    }

    /// The address by which kernels can read `items`, until the owner next changes them.
    pub fn lend<T>(&self, memory: Memory, items: &[T]) -> u32 {
        self.map(memory as usize, items, false)
    }

    /// The address by which kernels can change `items`, until the owner next uses them.
    pub fn lend_mut<T>(&self, memory: Memory, items: &mut [T]) -> u32 {
        self.map(memory as usize, ptr::from_mut(items), true)
    }

    /// [`lend_mut`](Self::lend_mut) for packets, whose address is `link`.
    pub fn lend_packets(&self, words: &mut [u32], link: Link) {
        self.map(0, ptr::from_mut(words), true);
        self.blocks[0].update(|block| Block { address: link.header(0), ..block });
    }

    /// Has kernels project as `gte` now does.
    pub fn lend_gte(&self, gte: &Gte<'_>) {
        self.transform.set(gte.transform());
        self.kept.set(gte.kept());
    }

    /// Where `size` bytes at an address really are. A kernel that strays is a fault in the library, which
    /// its tests are to find.
    #[inline]
    fn find(&self, base: Word, offset: i32, size: usize, writes: bool) -> Option<*mut u8> {
        let address = base.0.wrapping_add(offset) as u32;
        let block = self.blocks.get(address as usize >> 24).map(Cell::get);
        let found = block.and_then(|Block { bytes, address: start, length, is_writable }| {
            let place = address.checked_sub(start)? as usize;
            let fits = place + size <= length && place.is_multiple_of(size);
            (fits && (is_writable || !writes)).then(|| bytes.wrapping_add(place))
        });
        debug_assert!(found.is_some(), "a kernel strayed to {address:#x}");
        found
    }

    #[cfg_attr(target_os = "none", inline(never))] // A microcontroller has little flash.
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn load(&self, base: Word, offset: i32, _: TypeId, width: Width) -> Word {
        let size = if width == Width::Word { 4 } else { 2 };
        // SAFETY: the place is aligned and within a block, which `Kernel::run`'s caller keeps valid.
        Word(self.find(base, offset, size, false).map_or(0, |place| unsafe {
            if size == 4 { place.cast::<i32>().read() } else { place.cast::<i16>().read().into() }
        }))
    }

    /// Runs `work`, whose loads are of no use unless the condition holds. The console makes them all the same,
    /// which is quicker than a branch, so their addresses must be in RAM either way.
    #[inline(always)]
    pub fn speculate(&self, is_needed: impl FnOnce() -> Condition<Word>, work: impl FnOnce()) {
        self.when(is_needed(), work);
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn store(&self, base: Word, offset: i32, _: TypeId, word: Word) {
        if let Some(place) = self.find(base, offset, 4, true) {
            // SAFETY: as in `load`, and the block was lent to be changed. Any bits are valid in it.
            unsafe { place.cast::<i32>().write(word.0) };
        }
    }

    #[inline(always)]
    pub fn var(&self, word: impl Into<Word>) -> Var {
        Var(Cell::new(word.into()))
    }

    #[inline(always)]
    pub fn table_address(&self, table: Table) -> Word {
        Word(((TABLES + table as usize) << 24) as i32 | START as i32)
    }

    /// [`when`](Self::when), for work that may cut a loop's round short.
    #[inline(always)]
    pub fn try_when(
        &self,
        Condition(test, a, b): Condition<Word>,
        work: impl FnOnce() -> Flow,
    ) -> Flow {
        if test.holds(a.0, b.0) { work() } else { Ok(()) }
    }

    /// `word`. If it is a constant, it is made once, before any loop.
    #[inline(always)]
    pub fn invariant(&self, word: Word) -> Word {
        word
    }

    /// Says that the detour which `work` makes is usually taken, so that it gets the registers that it needs.
    #[inline(always)]
    pub fn usually<R>(&self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// [`repeat`](Self::repeat), where a round that is skipped ends with `skipped` instead.
    #[inline(always)]
    pub fn repeat_or(
        &self,
        mut body: impl FnMut() -> Flow<Condition<Word>>,
        mut skipped: impl FnMut() -> Condition<Word>,
    ) {
        loop {
            let Condition(test, a, b) = match body() {
                Ok(condition) => condition,
                Err(Exit::Skip) => skipped(),
                Err(Exit::Leave) => break,
                Err(Exit::Again) => continue,
            };
            if !test.holds(a.0, b.0) {
                break;
            }
        }
    }

    #[inline(always)]
    pub fn exit_if(&self, condition: Condition<Word>, exit: Exit) -> Flow {
        self.try_when(condition, || Err(exit))
    }

    /// RTPS, of a point whose x and y are the halves of a word.
    pub fn project(&self, xy: Word, z: Word) -> Projected<Word> {
        self.point.iter().zip([xy, z]).for_each(|(word, value)| word.set(value));
        let point =
            gte::rtps(&self.transform.get(), [xy.0 as i16, (xy.0 >> 16) as i16, z.0 as i16]);
        let xy = crate::gpu::command::xy((point.x, point.y));
        Projected { xy: Word(xy as i32), depth: Word(point.z.into()), size: Word(point.size) }
    }

    /// MVMVA: such a point, rotated and moved but not projected.
    pub fn to_view(&self, xy: Word, z: Word) -> [Word; 3] {
        gte::to_view(&self.transform.get(), [xy.0 as i16, (xy.0 >> 16) as i16, z.0 as i16])
            .map(Word)
    }

    /// RTPT, of two such points: their depths, and their pixels.
    pub fn project_pair(&self, points: [[Word; 2]; 2]) -> [[Word; 2]; 2] {
        let spots = points.map(|[xy, z]| self.project(xy, z));
        [spots.map(|it| it.depth), spots.map(|it| it.xy)]
    }

    /// RTPT and RTPS: the pixels of four such points. The GTE must have been lent with its mixer.
    pub fn project_corners(&self, points: [[Word; 2]; 4]) -> [Word; 4] {
        let spots = points.map(|[xy, z]| self.project(xy, z));
        self.depths.set(spots.map(|it| it.depth));
        spots.map(|it| it.xy)
    }

    /// The depth of one of those, until the next projection.
    #[inline(always)]
    pub fn corner_depth(&self, corner: usize) -> Word {
        self.depths.get()[corner]
    }

    /// [`to_view`](Self::to_view), by the view that the mixer keeps.
    pub fn to_kept_view(&self, xy: Word, z: Word) -> [Word; 3] {
        gte::to_view(&self.kept.get(), [xy.0 as i16, (xy.0 >> 16) as i16, z.0 as i16]).map(Word)
    }

    /// MVMVA and GPF: a direction in that view, times `scale` 4,096ths. Each part saturates at 16 bits.
    pub fn turned(&self, [xy, z]: [Word; 2], scale: Word) -> [Word; 3] {
        gte::rotate(&self.kept.get().rotation, [xy.0 as i16, (xy.0 >> 16) as i16, z.0 as i16])
            .map(|part| Word(((part * scale.low_half().0) >> 12).clamp(-0x8000, 0x7FFF)))
    }

    /// Sets RT, from its cells in pairs.
    pub fn set_rotation(&self, words: [Word; 5]) {
        let rotation = Rotation::of_words(words.map(|word| word.0 as u32));
        self.transform.update(|transform| Transform { rotation, ..transform });
    }

    fn frame(&self, change: impl FnOnce(&mut Framing)) {
        let mut transform = self.transform.get();
        change(&mut transform.framing);
        self.transform.set(transform);
    }

    /// [`project`](Self::project) in three steps, so that other work can go between them. This sets x and y
    /// (`word` 0), or z (1).
    #[inline(always)]
    pub fn set_point(&self, word: usize, value: Word) {
        self.point[word].set(value);
    }

    pub fn start_projecting(&self) {
        let Projected { xy, depth, size } = self.project(self.point[0].get(), self.point[1].get());
        self.projected.set([xy, depth, size]);
    }

    /// It must be read before the GTE's next command.
    #[inline(always)]
    pub fn projected(&self) -> Projected<Word> {
        let [xy, depth, size] = self.projected.get();
        Projected { xy, depth, size }
    }

    /// Sets the two cells of a row of the light matrix that [`mix`](Self::mix) uses.
    #[inline(always)]
    pub fn set_mix_row(&self, axis: usize, word: Word) {
        self.mixer[axis][0].set(word);
    }

    /// Sets one part of BK.
    #[inline(always)]
    pub fn set_mix_offset(&self, axis: usize, word: Word) {
        self.mixer[axis][1].set(word);
    }

    /// Sets V1 (`lane` 0) or V2 (1) to the low half of `weights`, its high half, and its low half again.
    #[inline(always)]
    pub fn set_mix_weights(&self, lane: usize, weights: Word) {
        self.weights[lane].set(weights);
    }

    /// MVMVA: on each axis, the offset plus each half of the row times that half of the weights, over 4,096.
    /// For y the halves are crossed. The GTE must have been lent with its mixer.
    pub fn mix(&self, lane: usize) {
        let weights = self.weights[lane].get();
        for (axis, [row, offset, mixed]) in self.mixer.iter().enumerate() {
            let (low, high) = (row.get().low_half(), row.get() >> 16);
            let (low, high) = if axis == 1 { (high, low) } else { (low, high) };
            mixed.set(offset.get() + ((low * weights.low_half() + high * (weights >> 16)) >> 12));
        }
    }

    /// It must be read before the GTE's next command.
    #[inline(always)]
    pub fn mixed(&self, axis: usize) -> Word {
        self.mixer[axis][2].get()
    }

    /// Sets DQA.
    pub fn set_size_factor(&self, factor: Word) {
        self.frame(|it| it.size_factor = factor.0 as i16);
    }

    /// Sets OFX and OFY.
    pub fn set_center(&self, center: [Word; 2]) {
        self.frame(|it| it.center = center.map(|part| part.0));
    }

    /// Sets the first parts of TR.
    pub fn set_translation<const N: usize>(&self, translation: [Word; N]) {
        self.frame(|it| it.translation[..N].copy_from_slice(&translation.map(|part| part.0)));
    }

    /// SQR: the square of each part's low half.
    #[inline(always)]
    pub fn squares(&self, vector: [Word; 3]) -> [Word; 3] {
        vector.map(|part| part.low_half() * part.low_half())
    }

    /// GPF: each part's low half times that of `factor`.
    #[inline(always)]
    pub fn products(&self, vector: [Word; 3], factor: Word) -> [Word; 3] {
        vector.map(|part| part.low_half() * factor.low_half())
    }

    /// DCPL: each channel of a color times its `share`, which is 0 to 4,096. The top byte stays.
    pub fn filtered(&self, color: Word, shares: [Word; 3]) -> Word {
        let mut bytes = color.0.to_le_bytes();
        for (byte, share) in bytes.iter_mut().zip(shares) {
            *byte = ((i32::from(*byte) * share.low_half().0) >> 12).clamp(0, 255) as u8;
        }
        Word(i32::from_le_bytes(bytes))
    }

    /// LZCR: how many of the top bits are the same as the sign.
    #[inline(always)]
    pub fn leading_zeros(&self, word: Word) -> Word {
        Word(word.magnitude().0.leading_zeros() as i32)
    }
}

/// A loop over particles. It takes a job that it may change, constants of an effect and of a stream, and
/// the link to its first particle.
pub struct Kernel<J, C, S>(fn(&Machine, [Word; 4]) -> Word, PhantomData<fn(&mut J, &C, &S)>);

/// The types that a kernel takes.
pub trait Arguments {
    type Job;
    type Effect;
    type Stream;
}

impl<J, C, S> Arguments for Kernel<J, C, S> {
    type Job = J;
    type Effect = C;
    type Stream = S;
}

impl<J, C, S> Kernel<J, C, S> {
    pub const fn new(source: fn(&Machine, [Word; 4]) -> Word) -> Self {
        Self(source, PhantomData)
    }

    /// # Safety
    ///
    /// Each address in `job` must still be on loan to `m`, and `first` must lead to a list in its slots that
    /// is as long as the kernel expects. On the console, the GTE must have been lent if the kernel uses it.
    pub unsafe fn run(self, m: &Machine, job: &mut J, effect: &C, stream: &S, first: u32) -> u32 {
        let job = m.map(ARGUMENTS, ptr::from_mut(core::slice::from_mut(job)), true);
        let effect = m.map(ARGUMENTS + 1, core::slice::from_ref(effect), false);
        let stream = m.map(ARGUMENTS + 2, core::slice::from_ref(stream), false);
        self.0(m, [job, effect, stream, first].map(|it| Word(it as i32))).0 as u32
    }
}

/// Defines a constant for each kernel: the pair of its functions for 2D and 3D.
macro_rules! kernels {
    ($($name:ident: $type:ty = $($path:ident)::+ $(<$($choice:tt),+>)?;)*) => {$(
        pub const $name: [$type; 2] = {
            use $crate::machine::{Arguments, Machine, Word};
            #[inline(always)]
            fn run<const D: usize>(m: &Machine, [job, effect, stream, first]: [Word; 4]) -> Word {
                let job = m.at::<<$type as Arguments>::Job>(job);
                let effect = m.at::<<$type as Arguments>::Effect>(effect);
                let stream = m.at::<<$type as Arguments>::Stream>(stream);
                $($path)::+::<D $($(, $choice)+)?>(m, job, effect, stream, first)
            }
            // These are not generic, so that they are compiled here and not again in each crate that has a system. A
            // microcontroller's program is one crate, which compiles only those that it uses.
            #[cfg_attr(target_os = "none", inline)]
            #[cfg_attr(not(target_os = "none"), inline(never))]
            fn in_2d(m: &Machine, arguments: [Word; 4]) -> Word {
                run::<2>(m, arguments)
            }
            #[cfg_attr(target_os = "none", inline)]
            #[cfg_attr(not(target_os = "none"), inline(never))]
            fn in_3d(m: &Machine, arguments: [Word; 4]) -> Word {
                run::<3>(m, arguments)
            }
            [<$type>::new(in_2d), <$type>::new(in_3d)]
        };
    )*};
}

pub(crate) use kernels;
