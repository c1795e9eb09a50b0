//! Calling compiled kernels. `portable` has the same methods, and says what each one does.

#![allow(unsafe_code)]

use super::memory::Memory;
use crate::{gpu::Link, gte::Gte};
use core::{marker::PhantomData, ptr};

pub struct Machine;

impl Machine {
    #[inline(always)]
    pub fn new() -> Self {
        Self
    }

    #[inline(always)]
    pub fn lend<T>(&self, _: Memory, items: &[T]) -> u32 {
        items.as_ptr().expose_provenance() as u32
    }

    #[inline(always)]
    pub fn lend_mut<T>(&self, _: Memory, items: &mut [T]) -> u32 {
        items.as_mut_ptr().expose_provenance() as u32
    }

    /// In the segment at zero, an address is its own link.
    #[inline(always)]
    pub fn lend_packets(&self, words: &mut [u32], _: Link) {
        words.as_mut_ptr().expose_provenance();
    }

    #[inline(always)]
    pub fn lend_gte(&self, _: &Gte<'_>) {}
}

pub struct Kernel<J, C, S>(
    unsafe extern "C" fn(u32, u32, u32, u32) -> u32,
    PhantomData<fn(&mut J, &C, &S)>,
);

impl<J, C, S> Kernel<J, C, S> {
    pub const fn new(function: unsafe extern "C" fn(u32, u32, u32, u32) -> u32) -> Self {
        Self(function, PhantomData)
    }

    /// # Safety
    ///
    /// As in `portable`.
    #[inline(always)]
    pub unsafe fn run(self, _: &Machine, job: &mut J, effect: &C, stream: &S, first: u32) -> u32 {
        let (job, effect, stream) =
            (ptr::from_mut(job), ptr::from_ref(effect), ptr::from_ref(stream));
        let [a, b, c] =
            [job.expose_provenance(), effect.expose_provenance(), stream.expose_provenance()];
        // SAFETY: as the caller promises.
        unsafe { self.0(a as u32, b as u32, c as u32, first) }
    }
}

/// A function whose body is one of the files in `kernels`.
macro_rules! assembled {
    ($function:ident, $name:ident, $ending:literal) => {{
        #[unsafe(naked)]
        unsafe extern "C" fn $function(_: u32, _: u32, _: u32, _: u32) -> u32 {
            // Each operand must be used, and one that is only in a comment links nothing.
            core::arch::naked_asm!(
                ".set push\n.set noreorder\n.set noat # {Sine} {OtherSide} {HalfLog} {Power} {Decay}",
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/kernels/", stringify!($name), $ending)),
                ".set pop",
                Sine = sym crate::math::tables::SINE,
                OtherSide = sym crate::math::tables::OTHER_SIDE,
                HalfLog = sym crate::math::tables::HALF_LOG,
                Power = sym crate::math::tables::POWER,
                Decay = sym crate::math::tables::DECAY,
            )
        }
        $function
    }};
}

/// Defines a constant for each kernel: the pair of its functions for 2D and 3D.
macro_rules! kernels {
    ($($name:ident: $type:ty = $($path:ident)::+ $(<$($choice:tt),+>)?;)*) => {$(
        #[allow(unsafe_code, reason = "each function is the assembly of a safe kernel")]
        pub const $name: [$type; 2] = [
            <$type>::new(crate::machine::assembled!(in_2d, $name, "_2D.s")),
            <$type>::new(crate::machine::assembled!(in_3d, $name, "_3D.s")),
        ];
    )*};
}

pub(crate) use {assembled, kernels};
