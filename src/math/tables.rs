//! Look-up tables, which the build script computes.

macro_rules! table {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"))
    };
}

/// Sines in 4,096ths at 1,024 steps a turn, for a turn and a quarter.
pub static SINE: [i16; 1280] = table!("sine");
/// The other side of a right triangle whose longest is one, with 15 fractional bits.
pub static OTHER_SIDE: [i16; 512] = table!("other_side");
/// Half the logarithm to base two of 1 to 2, with 12 fractional bits.
pub static HALF_LOG: [i16; 512] = table!("half_log");
/// Two to the power of 0 to 1, with 13 fractional bits.
pub static POWER: [i16; 512] = table!("power");
/// 2^18 over the square root of 32 to 128.
pub static INVERSE_ROOT: [u16; 97] = table!("inverse_root");
/// `(x - 1 + e^-x) / x²` at each 32nd from 0 to 12, with 30 fractional bits.
pub static DECAY: [i32; 385] = table!("decay");
