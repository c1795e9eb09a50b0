//! Arithmetic on words. An `i32` is accepted wherever a word is.

use crate::machine::{
    Word,
    ops::{Condition as When, Op, Test},
};
use core::ops;

pub type Condition = When<Word>;

impl From<i32> for Word {
    #[inline(always)]
    fn from(value: i32) -> Self {
        Self::of(value)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident,)*) => {$(
        impl<T: Into<Word>> ops::$trait<T> for Word {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                self.compute(Op::$op, other.into())
            }
        }
    )*};
}

operators! {
    Add add Add,
    Sub sub Subtract,
    BitAnd bitand And,
    BitOr bitor Or,
    BitXor bitxor Xor,
    Shl shl ShiftLeft,
    Shr shr ShiftRight,
    Mul mul Multiply,
    Div div Divide,
}

impl ops::Neg for Word {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::of(0) - self
    }
}

impl Word {
    /// Shifted right, with zeros coming in.
    #[inline(always)]
    pub fn down(self, bits: impl Into<Self>) -> Self {
        self.compute(Op::ShiftRightUnsigned, bits.into())
    }

    /// The product over 2^32, rounded down.
    #[inline(always)]
    pub fn high_unsigned(self, other: Self) -> Self {
        self.compute(Op::MultiplyHighUnsigned, other)
    }

    /// The same, signed.
    #[inline(always)]
    pub fn high(self, other: impl Into<Self>) -> Self {
        self.compute(Op::MultiplyHigh, other.into())
    }

    /// One if it is less than `other`, and otherwise zero.
    #[inline(always)]
    pub fn less(self, other: impl Into<Self>) -> Self {
        self.compute(Op::Less, other.into())
    }

    /// [`less`](Self::less), for unsigned words.
    #[inline(always)]
    pub fn below(self, other: impl Into<Self>) -> Self {
        self.compute(Op::LessUnsigned, other.into())
    }

    /// All ones if it is negative, and otherwise zero.
    #[inline(always)]
    pub fn sign(self) -> Self {
        self >> 31
    }

    /// Its magnitude, less one if it is negative, which saves an instruction.
    #[inline(always)]
    pub fn magnitude(self) -> Self {
        self ^ self.sign()
    }

    /// The lesser of the two, whose difference must fit a word.
    #[inline(always)]
    pub fn min(self, other: impl Into<Self> + Copy) -> Self {
        let excess = self - other;
        (excess & excess.sign()) + other
    }

    /// The greater of the two, likewise.
    #[inline(always)]
    pub fn max(self, other: impl Into<Self> + Copy) -> Self {
        let excess = self - other;
        self - (excess & excess.sign())
    }

    /// Its low half, as a signed number.
    #[inline(always)]
    pub fn low_half(self) -> Self {
        self << 16 >> 16
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Condition {
        When(Test::Equal, self, other)
    }

    #[inline(always)]
    pub fn differs_from(self, other: Self) -> Condition {
        When(Test::NotEqual, self, other)
    }

    #[inline(always)]
    pub fn zero(self) -> Condition {
        self.equals(Self::of(0))
    }

    #[inline(always)]
    pub fn non_zero(self) -> Condition {
        self.differs_from(Self::of(0))
    }

    #[inline(always)]
    pub fn negative(self) -> Condition {
        When(Test::Negative, self, Self::of(0))
    }

    #[inline(always)]
    pub fn not_negative(self) -> Condition {
        When(Test::NotNegative, self, Self::of(0))
    }

    #[inline(always)]
    pub fn positive(self) -> Condition {
        When(Test::Positive, self, Self::of(0))
    }

    #[inline(always)]
    pub fn not_positive(self) -> Condition {
        When(Test::NotPositive, self, Self::of(0))
    }

    /// Whether any of these bits is set.
    #[inline(always)]
    pub fn has(self, bits: u32) -> Condition {
        (self & bits as i32).non_zero()
    }
}

impl ops::Not for Word {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::of(-1) - self
    }
}
