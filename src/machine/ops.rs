//! The operations that a machine must have, and what each one means.

/// An operation on two words. All of them wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    And,
    Or,
    Xor,
    /// Shifts use only the low five bits of their count, so the rest may hold something else.
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    Less,
    LessUnsigned,
    /// The low word of the product. The console is quickest if the first operand is the smaller.
    Multiply,
    /// The high word of the signed product.
    MultiplyHigh,
    /// The same, unsigned.
    MultiplyHighUnsigned,
    /// Unsigned, and all ones for a divisor of zero.
    Divide,
}

impl Op {
    #[inline(always)]
    pub const fn apply(self, a: i32, b: i32) -> i32 {
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft => a.wrapping_shl(b as u32),
            Self::ShiftRight => a.wrapping_shr(b as u32),
            Self::ShiftRightUnsigned => (a as u32).wrapping_shr(b as u32) as i32,
            Self::Less => (a < b) as i32,
            Self::LessUnsigned => ((a as u32) < b as u32) as i32,
            Self::Multiply => a.wrapping_mul(b),
            Self::MultiplyHigh => ((a as i64 * b as i64) >> 32) as i32,
            Self::MultiplyHighUnsigned => ((a as u32 as u64 * b as u32 as u64) >> 32) as i32,
            Self::Divide if b == 0 => -1,
            Self::Divide => (a as u32 / b as u32) as i32,
        }
    }
}

/// A comparison that the console can branch on. The last four compare with zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Equal,
    NotEqual,
    Negative,
    NotNegative,
    Positive,
    NotPositive,
}

impl Test {
    #[inline(always)]
    pub const fn holds(self, a: i32, b: i32) -> bool {
        match self {
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::Negative => a < 0,
            Self::NotNegative => a >= 0,
            Self::Positive => a > 0,
            Self::NotPositive => a <= 0,
        }
    }
}

/// How much a load reads. A half word is signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Word,
    Half,
}

/// A look-up table, which `build/tables.rs` computes and describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Sine,
    OtherSide,
    HalfLog,
    Power,
    Decay,
}

/// How a round of a loop was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Go to the loop's code for a skipped round.
    Skip,
    /// End the loop.
    Leave,
    /// Start the next round.
    Again,
}

/// What part of a loop's body gives, to be passed on with `?`.
pub type Flow<T = ()> = Result<T, Exit>;

/// Something to branch on.
#[derive(Clone, Copy)]
pub struct Condition<W>(pub Test, pub W, pub W);

impl<W> Condition<W> {
    #[inline(always)]
    pub fn opposite(self) -> Self {
        let test = match self.0 {
            Test::Equal => Test::NotEqual,
            Test::NotEqual => Test::Equal,
            Test::Negative => Test::NotNegative,
            Test::NotNegative => Test::Negative,
            Test::Positive => Test::NotPositive,
            Test::NotPositive => Test::Positive,
        };
        Self(test, self.1, self.2)
    }
}

/// What the GTE makes of a point.
#[derive(Clone, Copy)]
pub struct Projected<W> {
    /// As the GPU takes it. Each half saturates at -1,024 and 1,023.
    pub xy: W,
    /// Saturates at 0 and 65,535.
    pub depth: W,
    /// The size factor times the focal length over the depth, with 16 fractional bits, plus DQB.
    pub size: W,
}
