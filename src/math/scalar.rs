//! Fixed-point numbers: the public type, and arithmetic on its bits.
//!
//! Rounding is the same on both sides of zero, so an effect and its mirror image match bit for bit.

use super::opaque::{opaque, pinned};

/// The number type of the API: 16 whole bits and 16 fractional, so ±32,768 in steps of 1/65,536.
/// [`fx!`](crate::fx) writes a constant.
pub type Fx = fixed::types::I16F16;

/// An [`Fx`] from a constant, whole or not. The compiler does the conversion, so no floating point
/// reaches the console.
///
/// ```
/// use psx_particles::{Fx, fx};
/// assert_eq!(fx!(1.5) + fx!(-2), -Fx::ONE / 2);
/// ```
///
/// A value out of range does not compile:
///
/// ```compile_fail,E0080
/// let _ = psx_particles::fx!(40_000);
/// ```
#[macro_export]
macro_rules! fx {
    ($value:expr) => {
        const { $crate::__constant(($value) as f64) }
    };
}

pub(crate) use fx;

#[doc(hidden)]
pub const fn constant(value: f64) -> Fx {
    let bits = (value * 65536.0 + 0.5f64.copysign(value)) as i64;
    assert!(bits == bits as i32 as i64 && !value.is_nan(), "an Fx is within ±32,768");
    Fx::from_bits(bits as i32)
}

pub const ONE: i32 = 1 << 16;

/// The whole product, in one `mult`.
#[inline(always)]
pub fn wide(a: i32, b: i32) -> i64 {
    let (a, b) = opaque(a, b);
    let product = i64::from(a) * i64::from(b);
    let (low, high) = opaque(product as i32, (product >> 32) as i32);
    i64::from(high) << 32 | i64::from(low as u32)
}

/// A square, for a `const fn`. The call does what [`opaque`] would.
#[inline(never)]
pub const fn square(value: i32) -> u64 {
    (value as i64 * value as i64) as u64
}

/// The greatest number under 2^32 whose product with `divisor` is at most `dividend`. The compiler's own 64-bit
/// division is 3 KiB, and is not safe with interrupts on.
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
pub const fn quotient(mut dividend: u64, divisor: u32) -> u32 {
    let (mut part, mut bit, mut sum) = ((divisor as u64) << 31, 1 << 31, 0);
    while bit != 0 {
        if part <= dividend {
            (dividend, sum) = (dividend - part, sum | bit);
        }
        (part, bit) = (part >> 1, bit >> 1);
    }
    sum
}

/// The square root, rounded down, a bit at a time for the same reasons.
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
pub const fn root(mut value: u64) -> u32 {
    let (mut root, mut bit) = (0, 1 << 62);
    while bit != 0 {
        if value >= root + bit {
            (value, root) = (value - (root + bit), root + 2 * bit);
        }
        (root, bit) = (root >> 1, bit >> 2);
    }
    root as u32
}

/// A product of two numbers with 16 fractional bits each, back at 16.
#[inline(always)]
pub fn narrow(product: i64) -> i64 {
    (product + 0x8000 + (product >> 63)) >> 16
}

/// `a * b`, for a result that is known to fit.
#[inline]
pub fn mul(a: i32, b: i32) -> i32 {
    narrow(wide(a, b)) as i32
}

/// `a * b`, stopping at the ends of the range.
#[inline(never)]
pub fn mul_saturating(a: i32, b: i32) -> i32 {
    saturate(narrow(wide(a, b)))
}

#[inline(always)]
pub fn saturate(wide: i64) -> i32 {
    if wide == i64::from(wide as i32) {
        wide as i32
    } else {
        if wide < 0 { -i32::MAX } else { i32::MAX }
    }
}

/// `a * b / 2^32`, rounded down: one multiply and no shifts.
#[inline(always)]
pub fn high(a: i32, b: i32) -> i32 {
    let (a, b) = opaque(a, b);
    pinned(((i64::from(a) * i64::from(b)) >> 32) as u32) as i32
}

/// [`high`], rounded towards zero. Making `b` odd keeps the product from being whole.
#[inline(always)]
pub fn toward_zero(a: i32, b: i32) -> i32 {
    let product = high(a, b | 1);
    product - (product >> 31)
}

/// `value * share` in one multiply, for a value under 2^29 and a share under 2. It rounds down.
#[inline(always)]
pub fn times(value: i32, share: i32) -> i32 {
    high(value << 2, share << 14)
}

/// `a * b`, or the most that fits, for code that is seldom run. The call keeps it from the multiply before it.
#[inline(never)]
pub fn product(a: u32, b: u32) -> u32 {
    a.saturating_mul(b)
}

/// `a / b`, or `a` if `b` is 0, kept apart as [`product`] is.
#[inline(never)]
pub fn over(a: u32, b: u32) -> u32 {
    a / b.max(1)
}

/// `a / b` to the nearest, for a whole `b` above zero.
#[inline(never)]
pub fn divide(a: i32, b: u32) -> i32 {
    let magnitude = ((a.unsigned_abs() + b / 2) / b.max(1)) as i32;
    if a < 0 { magnitude.wrapping_neg() } else { magnitude }
}

/// `part / whole`, held to 0..=1, with one 32-bit divide. It is good to 1 part in 2^11.
#[inline(never)]
pub fn ratio(part: i32, whole: i32) -> i32 {
    if part >= whole {
        return ONE;
    }
    let (mut part, mut whole) = (part.max(0) as u32, whole.max(1) as u32);
    while whole >= 1 << 16 {
        (part, whole) = (part >> 4, whole >> 4);
    }
    ((part << 16) / whole.max(1)) as i32
}

/// `1 + x/(k+1) + x²/((k+1)(k+2)) + ...` for `|x| <= 0.6`. At `k = 1` that is `(e^x - 1) / x`.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn exponential_tail(x: i32, k: u32) -> i32 {
    if x == 0 {
        return ONE;
    }
    (1..=5).rev().fold(ONE, |sum, n| ONE + divide(mul(x, sum), k + n))
}

/// The share that a decay of `e^(-rate * t)` takes in each tick, with 32 fractional bits. It is odd, or zero
/// for none. `rate` is at most 12 and `hz` at least 20, so it is under a half.
pub fn loss_per_tick(rate: i32, hz: u32) -> i32 {
    if rate <= 0 {
        return 0;
    }
    let per_second = mul(rate, exponential_tail(-divide(rate, hz), 1));
    divide(per_second << 11, hz) << 5 | 1
}

/// The point `share` of the way from `from` to `to`.
#[inline(never)]
pub fn lerp(from: i32, to: i32, share: i32) -> i32 {
    from.wrapping_add(mul(to.wrapping_sub(from), share))
}

/// For a word that is not zero. The CPU has no instruction for it, and the compiler's own takes a multiply.
#[inline(always)]
pub fn leading_zeros(word: u32) -> u32 {
    let narrow = |(word, zeros): (u32, u32), bits: u32| {
        if word >> (32 - bits) == 0 { (word << bits, zeros + bits) } else { (word, zeros) }
    };
    let (word, zeros) = narrow(narrow(narrow((word, 0), 16), 8), 4);
    // Two bits for each value of the top four.
    zeros + (0x55AF >> (2 * (word >> 28)) & 3)
}
