//! Lengths and directions with no divide and no square root.
//!
//! Most forces are a direction times some power of a distance. With logs that power is a few adds, and the
//! GTE then scales the whole vector at once. Each table is good to under 1 part in 1,000.

use super::super::{
    data::LOG_BITS,
    lang::{Machine, Ref, Table, Vector, Word},
};

/// The bits of a [`Logs::split`] after its leading one.
const MANTISSA_BITS: i32 = 13;

/// The two tables.
#[derive(Clone, Copy)]
pub struct Logs<'m> {
    m: &'m Machine,
    half_log: Ref<'m, u32>,
    power: Ref<'m, u32>,
}

impl<'m> Logs<'m> {
    #[inline(always)]
    pub fn new(m: &'m Machine) -> Self {
        Self { m, half_log: m.table(Table::HalfLog), power: m.table(Table::Power) }
    }

    /// Two to the power `log`, as a number and how far to shift it right.
    #[inline(always)]
    pub fn split(self, log: Word) -> (Word, Word) {
        let mantissa = self.power.plus((log >> (LOG_BITS - 10)) & 0x3FE).load_half();
        (mantissa, Word::of(MANTISSA_BITS) - (log >> LOG_BITS))
    }

    /// Two to the power `log`, which is under 31.
    #[inline(always)]
    pub fn power(self, log: Word) -> Word {
        let (mantissa, shift) = self.split(log);
        (mantissa << 17).down((shift + 17).min(31))
    }

    /// The log of a positive `value`.
    #[inline(always)]
    pub fn log(self, value: Word) -> Word {
        let zeros = self.m.leading_zeros(value);
        (self.half_log.plus((value << zeros).down(21) & 0x3FE).load_half() << 1)
            + ((zeros ^ 31) << LOG_BITS)
    }

    /// A `vector` of 15-bit parts times a 15-bit `factor`, shifted right.
    #[inline(always)]
    pub fn times<const D: usize>(self, vector: Vector<D>, factor: Word, shift: Word) -> Vector<D> {
        let [x, y, z] = self.m.products([vector.x, vector.y, vector.z], factor);
        Vector::new(x, y, z).map(|part| part >> shift)
    }

    /// `vector` times two to the power `log`, which is -18 to 13, and reversed if `sign` is all ones.
    #[inline(always)]
    pub fn scale<const D: usize>(self, vector: Vector<D>, log: Word, sign: Word) -> Vector<D> {
        let (mantissa, shift) = self.split(log);
        self.times(vector, mantissa ^ sign, shift)
    }

    /// [`scale`](Self::scale), for a `log` that may be so low that nothing is left.
    #[inline(always)]
    pub fn scale_or_nothing<const D: usize>(
        self,
        vector: Vector<D>,
        log: Word,
        sign: Word,
    ) -> Vector<D> {
        let (mantissa, shift) = self.split(log);
        self.times(vector, (mantissa ^ sign) & -shift.below(32), shift)
    }
}

/// A vector, ready to be scaled by the GTE.
#[derive(Clone, Copy)]
pub struct Radial<const D: usize> {
    /// The vector times a power of two, so that its greatest part has 14 bits.
    pub scaled: Vector<D>,
    /// Which power that is.
    pub doublings: Word,
    /// The logs of that vector's length, and of the original's.
    pub log_scaled: Word,
    pub log_length: Word,
}

impl<const D: usize> Radial<D> {
    #[inline(always)]
    pub fn of(logs: Logs<'_>, vector: Vector<D>) -> Self {
        let m = logs.m;
        // The top bit that differs from the sign, in any part.
        let spare = m.leading_zeros(vector.map(|part| part ^ (part << 1)).any().down(1)) - 1;
        let scaled = vector.map(|part| part << spare >> 17);
        let [x, y, z] = m.squares([scaled.x, scaled.y, scaled.z]);
        let square = x + y + z;
        let zeros = m.leading_zeros(square);
        let fraction = logs.half_log.plus((square << zeros).down(21) & 0x3FE).load_half();
        let log_scaled = fraction + ((zeros ^ 31) << (LOG_BITS - 1));
        let doublings = spare - 17;
        Self { scaled, doublings, log_scaled, log_length: log_scaled - (doublings << LOG_BITS) }
    }

    /// The log of `radius` over the length, or zero if that is more.
    #[inline(always)]
    pub fn log_nearness(&self, log_radius: Word) -> Word {
        (log_radius - self.log_length).min(0)
    }
}
