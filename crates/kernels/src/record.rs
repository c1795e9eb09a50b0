//! A machine that does not run a kernel, but records it as instructions. The library's own
//! `machine::portable` has the same methods, and says what each one does.

#[path = "../../../src/machine/ops.rs"]
pub mod ops;

use mips::code::{ARGUMENTS, Access, Heat, Instruction, Kind, Label, RESULT, Register, ZERO};
use ops::{Condition, Exit, Flow, Op, Projected, Table, Test, Width};
use std::{any::TypeId, cell::RefCell};

#[derive(Default)]
struct Recording {
    code: Vec<Instruction>,
    /// The last number that was given to a register or a label.
    last: usize,
    trace: Label,
    heat: Heat,
    /// For each open loop, where each kind of [`Exit`] goes.
    loops: Vec<[Label; 3]>,
}

// Operators have no other way to reach it.
thread_local!(static RECORDING: RefCell<Recording> = RefCell::default());

fn fresh() -> usize {
    RECORDING.with_borrow_mut(|recording| {
        recording.last += 1;
        recording.last
    })
}

fn push(instruction: Instruction) {
    RECORDING.with_borrow_mut(|it| {
        it.code.push(Instruction { trace: it.trace, heat: it.heat, ..instruction })
    });
}

fn effect(kind: Kind, text: &str, operands: &[Word]) {
    let reads: Vec<_> = operands.iter().map(|word| word.register()).collect();
    push(Instruction::new(kind, text, None, &reads));
}

fn value(kind: Kind, text: &str, operands: &[Word]) -> Word {
    let reads: Vec<_> = operands.iter().map(|word| word.register()).collect();
    let register = fresh();
    push(Instruction::new(kind, text, Some(register), &reads));
    Word::In(register)
}

/// The instructions of `kernel`, in the order that its source has them.
pub fn record(kernel: impl FnOnce(&Machine, [Word; 4]) -> Word) -> Vec<Instruction> {
    RECORDING.set(Recording { last: RESULT, ..Recording::default() });
    Var(RESULT).set(kernel(&Machine, ARGUMENTS.map(Word::In)));
    RECORDING.take().code
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Constant(i32),
    In(Register),
}

impl Word {
    pub fn of(value: i32) -> Self {
        Self::Constant(value)
    }

    fn register(self) -> Register {
        let plain =
            |text: String, operands: &[Self]| value(Kind::Plain, &text, operands).register();
        match self {
            Self::In(register) => register,
            Self::Constant(0) => ZERO,
            Self::Constant(small @ -0x8000..0) => plain(format!("addiu @d, $0, {small}"), &[]),
            Self::Constant(bits) if bits << 16 == 0 => {
                plain(format!("lui @d, {}", bits as u32 >> 16), &[])
            }
            Self::Constant(bits) => {
                plain(format!("ori @d, @a, {}", bits & 0xFFFF), &[Self::of(bits & !0xFFFF)])
            }
        }
    }

    pub fn compute(self, op: Op, other: Self) -> Self {
        use {Op::*, Word::Constant};
        let immediate =
            |name: &str, b: i32| value(Kind::Plain, &format!("{name} @d, @a, {b}"), &[self]);
        let plain = |name: &str| value(Kind::Plain, &format!("{name} @d, @a, @b"), &[self, other]);
        // The time of a multiply depends on its first operand. These are typical.
        let product = |start: &str, cycles: u32, read: &str| {
            effect(Kind::Multiply(cycles), start, &[self, other]);
            value(Kind::ReadProduct, read, &[])
        };
        match (op, self, other) {
            (_, Constant(a), Constant(b)) => Constant(op.apply(a, b)),
            (Add | And | Or | Xor, Constant(_), _) => other.compute(op, self),
            (And | Multiply | MultiplyHigh, _, Constant(0)) => other,
            (
                ShiftLeft | ShiftRight | ShiftRightUnsigned | Multiply | MultiplyHigh,
                Constant(0),
                _,
            )
            | (Add | Or | Xor | ShiftLeft | ShiftRight | ShiftRightUnsigned, _, Constant(0)) => {
                self
            }
            (Subtract, _, Constant(b)) => self.compute(Add, Constant(b.wrapping_neg())),
            (Add, _, Constant(b @ -0x8000..0x8000)) => immediate("addiu", b),
            (Less, _, Constant(b @ -0x8000..0x8000)) => immediate("slti", b),
            (LessUnsigned, _, Constant(b @ 0..0x8000)) => immediate("sltiu", b),
            (And, _, Constant(b @ 0..=0xFFFF)) => immediate("andi", b),
            (Or, _, Constant(b @ 0..=0xFFFF)) => immediate("ori", b),
            (Xor, _, Constant(b @ 0..=0xFFFF)) => immediate("xori", b),
            (ShiftLeft, _, Constant(b)) => immediate("sll", b & 31),
            (ShiftRight, _, Constant(b)) => immediate("sra", b & 31),
            (ShiftRightUnsigned, _, Constant(b)) => immediate("srl", b & 31),
            (Add, ..) => plain("addu"),
            (Subtract, ..) => plain("subu"),
            (And, ..) => plain("and"),
            (Or, ..) => plain("or"),
            (Xor, ..) => plain("xor"),
            (ShiftLeft, ..) => plain("sllv"),
            (ShiftRight, ..) => plain("srav"),
            (ShiftRightUnsigned, ..) => plain("srlv"),
            (Less, ..) => plain("slt"),
            (LessUnsigned, ..) => plain("sltu"),
            (Multiply, ..) => product("mult @a, @b", 9, "mflo @d"),
            (MultiplyHigh, ..) => product("mult @a, @b", 12, "mfhi @d"),
            (MultiplyHighUnsigned, ..) => product("multu @a, @b", 13, "mfhi @d"),
            (Divide, ..) => product("divu $0, @a, @b", 37, "mflo @d"),
        }
    }

    pub fn held(self) -> Self {
        Self::In(self.register())
    }

    pub fn wide(self, other: Self) -> [Self; 2] {
        effect(Kind::Multiply(13), "mult @a, @b", &[self, other]);
        ["mflo @d", "mfhi @d"].map(|read| value(Kind::ReadProduct, read, &[]))
    }
}

pub struct Var(Register);

impl Var {
    pub fn get(&self) -> Word {
        value(Kind::Move, "move @d, @a", &[Word::In(self.0)])
    }

    pub fn set(&self, word: impl Into<Word>) {
        push(Instruction::new(Kind::Move, "move @d, @a", Some(self.0), &[word.into().register()]));
    }
}

pub struct Machine;

fn branch(Condition(test, a, b): Condition<Word>, kind: Kind) {
    let name = match (test, a, b) {
        (_, Word::Constant(a), Word::Constant(b)) if !test.holds(a, b) => return,
        (_, Word::Constant(_), Word::Constant(_)) => return effect(kind, "b", &[]),
        (Test::Equal, ..) => "beq @a, @b,",
        (Test::NotEqual, ..) => "bne @a, @b,",
        (Test::Negative, ..) => "bltz @a,",
        (Test::NotNegative, ..) => "bgez @a,",
        (Test::Positive, ..) => "bgtz @a,",
        (Test::NotPositive, ..) => "blez @a,",
    };
    effect(kind, name, &[a, b]);
}

/// Records `work` as running two to the power `change` times as often.
fn heated<R>(change: Heat, work: impl FnOnce() -> R) -> R {
    RECORDING.with_borrow_mut(|it| it.heat += change);
    let result = work();
    RECORDING.with_borrow_mut(|it| it.heat -= change);
    result
}

/// Records `work` as a trace of its own, from `start`, which then goes on at `end`.
fn out_of_line(start: Label, end: Label, work: impl FnOnce()) {
    let outer = RECORDING.with_borrow_mut(|it| std::mem::replace(&mut it.trace, start));
    push(Instruction::label(start));
    heated(-3, work);
    effect(Kind::Jump(end), "b", &[]);
    RECORDING.with_borrow_mut(|it| it.trace = outer);
}

fn gte_write(register: u32, word: Word) {
    effect(Kind::GteWrite, &format!("mtc2 @a, ${register}"), &[word]);
}

/// Writes control registers, from `first` on. The assembler has no name for `ctc2`.
fn gte_set(first: u32, words: &[Word]) {
    for (register, &word) in (first..).zip(words) {
        effect(
            Kind::GteSetting,
            &format!(".word {:#X} | #a << 16", 0x48C0_0000 | register << 11),
            &[word],
        );
    }
}

const RTPT: u32 = 0x028_0030;

fn gte_command(command: u32, cycles: u32) {
    effect(Kind::GteCommand(cycles), &format!(".word {:#X}", 0x4A00_0000 | command), &[]);
}

fn gte_read(register: u32) -> Word {
    value(Kind::GteRead, &format!("mfc2 @d, ${register}"), &[])
}

/// Runs a command that takes IR1 to IR3, and reads MAC1 to MAC3. A constant part is z in 2D.
fn gte_vector(vector: [Word; 3], command: u32) -> [Word; 3] {
    let is_used = vector.map(|part| part != Word::of(0));
    (0..3).filter(|&axis| is_used[axis]).for_each(|axis| gte_write(9 + axis as u32, vector[axis]));
    gte_command(command, 5);
    [0, 1, 2].map(|axis| if is_used[axis] { gte_read(25 + axis as u32) } else { Word::of(0) })
}

/// Runs an MVMVA on V0.
fn gte_product(xy: Word, z: Word, command: u32) -> [Word; 3] {
    gte_write(0, xy);
    gte_write(1, z);
    gte_command(command, 8);
    [25, 26, 27].map(gte_read)
}

impl Machine {
    pub fn var(&self, word: impl Into<Word>) -> Var {
        let var = Var(fresh());
        var.set(word);
        var
    }

    pub fn load(&self, base: Word, offset: i32, whole: TypeId, width: Width) -> Word {
        let name = if width == Width::Word { "lw" } else { "lh" };
        value(Kind::Load(Access { whole, offset }), &format!("{name} @d, {offset}(@a)"), &[base])
    }

    pub fn store(&self, base: Word, offset: i32, whole: TypeId, word: Word) {
        effect(
            Kind::Store(Access { whole, offset }),
            &format!("sw @b, {offset}(@a)"),
            &[base, word],
        );
    }

    pub fn table_address(&self, table: Table) -> Word {
        let upper = value(Kind::Plain, &format!("lui @d, %hi({{{table:?}}})"), &[]);
        value(Kind::Plain, &format!("addiu @d, @a, %lo({{{table:?}}})"), &[upper])
    }

    pub fn try_when(&self, condition: Condition<Word>, work: impl FnOnce() -> Flow) -> Flow {
        if let Condition(test, Word::Constant(a), Word::Constant(b)) = condition {
            return if test.holds(a, b) { work() } else { Ok(()) };
        }
        let (start, back) = (fresh(), fresh());
        branch(condition, Kind::Detour(start, back));
        out_of_line(start, back, || _ = work());
        Ok(())
    }

    pub fn speculate(&self, _: impl FnOnce() -> Condition<Word>, work: impl FnOnce()) {
        work();
    }

    pub fn invariant(&self, word: Word) -> Word {
        if let Word::In(_) = word {
            return word;
        }
        let (start, held) = (RECORDING.with_borrow(|it| it.code.len()), word.held());
        RECORDING.with_borrow_mut(|Recording { code, .. }| {
            code[start..].iter_mut().for_each(|it| (it.trace, it.heat) = (0, 0));
            let made = code.len() - start;
            code.rotate_right(made);
        });
        held
    }

    pub fn usually<R>(&self, work: impl FnOnce() -> R) -> R {
        heated(3, work)
    }

    pub fn repeat_or(
        &self,
        mut body: impl FnMut() -> Flow<Condition<Word>>,
        mut skipped: impl FnMut() -> Condition<Word>,
    ) {
        let (top, skip, end) = (fresh(), fresh(), fresh());
        RECORDING.with_borrow_mut(|it| it.loops.push([skip, end, top]));
        push(Instruction::label(top));
        heated(3, || branch(body().expect("an exit is only recorded"), Kind::Again(top)));
        RECORDING.with_borrow_mut(|it| it.loops.pop());
        if RECORDING.with_borrow(|it| it.code.iter().any(|it| it.target() == Some(skip))) {
            out_of_line(skip, end, || heated(3, || branch(skipped(), Kind::Again(top))));
        }
        push(Instruction::label(end));
    }

    pub fn exit_if(&self, condition: Condition<Word>, exit: Exit) -> Flow {
        let targets = RECORDING.with_borrow(|it| *it.loops.last().expect("an exit is in a loop"));
        branch(condition, Kind::Exit(targets[exit as usize]));
        Ok(())
    }

    pub fn project(&self, xy: Word, z: Word) -> Projected<Word> {
        gte_write(0, xy);
        gte_write(1, z);
        self.start_projecting();
        self.projected()
    }

    pub fn set_point(&self, word: usize, value: Word) {
        effect(Kind::GteSetting, &format!("mtc2 @a, ${word}"), &[value]);
    }

    pub fn start_projecting(&self) {
        gte_command(0x018_0001, 15);
    }

    pub fn projected(&self) -> Projected<Word> {
        let [depth, size, xy] = [19, 24, 14].map(gte_read);
        Projected { xy, depth, size }
    }

    pub fn to_view(&self, xy: Word, z: Word) -> [Word; 3] {
        gte_product(xy, z, 0x048_0012)
    }

    pub fn project_pair(&self, points: [[Word; 2]; 2]) -> [[Word; 2]; 2] {
        (0..).zip(points.as_flattened()).for_each(|(register, &word)| gte_write(register, word));
        gte_command(RTPT, 23);
        [[17, 18], [12, 13]].map(|registers| registers.map(gte_read))
    }

    pub fn project_corners(&self, [first @ .., [xy, z]]: [[Word; 2]; 4]) -> [Word; 4] {
        (0..).zip(first.as_flattened()).for_each(|(register, &word)| gte_write(register, word));
        gte_command(RTPT, 23);
        gte_write(0, xy);
        gte_write(1, z);
        let first = gte_read(12);
        self.start_projecting();
        [first, gte_read(12), gte_read(13), gte_read(14)]
    }

    pub fn corner_depth(&self, corner: usize) -> Word {
        gte_read(16 + corner as u32)
    }

    pub fn to_kept_view(&self, xy: Word, z: Word) -> [Word; 3] {
        gte_product(xy, z, 0x04A_2012)
    }

    pub fn turned(&self, [xy, z]: [Word; 2], scale: Word) -> [Word; 3] {
        [(0, xy), (1, z), (8, scale)].into_iter().for_each(|(to, word)| gte_write(to, word));
        gte_command(0x04A_6012, 8);
        gte_command(0x198_003D, 5);
        [9, 10, 11].map(gte_read)
    }

    pub fn set_rotation(&self, words: [Word; 5]) {
        gte_set(0, &words);
    }

    pub fn set_size_factor(&self, factor: Word) {
        gte_set(27, &[factor]);
    }

    pub fn set_mix_row(&self, axis: usize, word: Word) {
        gte_set([8, 10, 11][axis], &[word]);
    }

    pub fn set_mix_offset(&self, axis: usize, word: Word) {
        gte_set(13 + axis as u32, &[word]);
    }

    pub fn set_mix_weights(&self, lane: usize, weights: Word) {
        (2..4).for_each(|word| self.set_point(word + 2 * lane, weights));
    }

    pub fn mix(&self, lane: usize) {
        gte_command(0x04A_2012 | (lane as u32 + 1) << 15, 8);
    }

    pub fn mixed(&self, axis: usize) -> Word {
        gte_read(25 + axis as u32)
    }

    pub fn set_center(&self, center: [Word; 2]) {
        gte_set(24, &center);
    }

    pub fn set_translation<const N: usize>(&self, translation: [Word; N]) {
        gte_set(5, &translation);
    }

    pub fn squares(&self, vector: [Word; 3]) -> [Word; 3] {
        gte_vector(vector, 0x0A0_0428)
    }

    pub fn products(&self, vector: [Word; 3], factor: Word) -> [Word; 3] {
        let result = gte_vector(vector, 0x190_003D);
        // The factor is usually the last to be ready, so it is written just before the command.
        gte_write(8, factor);
        RECORDING.with_borrow_mut(|Recording { code, .. }| {
            let command = code.iter().rposition(|it| matches!(it.kind, Kind::GteCommand(_)));
            code[command.expect("it was just recorded")..].rotate_right(1);
        });
        result
    }

    pub fn filtered(&self, color: Word, shares: [Word; 3]) -> Word {
        // With IR0 at zero, the far color has no part in it.
        [(8, Word::of(0)), (6, color)]
            .into_iter()
            .chain((9..).zip(shares))
            .for_each(|(to, word)| gte_write(to, word));
        gte_command(0x068_0029, 8);
        gte_read(22)
    }

    pub fn leading_zeros(&self, word: Word) -> Word {
        gte_write(30, word);
        gte_read(31)
    }
}

/// A kernel's source, with its arguments' types erased.
pub type Source = fn(&Machine, [Word; 4]) -> Word;

/// Lists the kernels that are to be compiled.
macro_rules! kernels {
    ($($name:ident: $type:ty = $($path:ident)::+ $(<$($choice:tt),+>)?;)*) => {
        pub const ALL: &[(&str, [$crate::machine::Source; 2])] = &[$((
            stringify!($name),
            [
                |m, [a, b, c, d]| $($path)::+::<2 $($(, $choice)+)?>(m, m.at(a), m.at(b), m.at(c), d),
                |m, [a, b, c, d]| $($path)::+::<3 $($(, $choice)+)?>(m, m.at(a), m.at(b), m.at(c), d),
            ],
        )),*];
    };
}

pub(crate) use kernels;

/// Only so that the library's aliases for kinds of kernel can be declared.
pub type Kernel<J, C, S> = fn(J, C, S);
