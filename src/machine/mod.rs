//! What runs a [kernel](crate::kernel).
//!
//! On the console that is the CPU itself, and the kernel is the assembly that `crates/kernels` made of it.
//! Anywhere else the kernel's own source runs, on a [`Machine`] that checks every address. So each tuned
//! loop has a plain twin which cannot drift from it, and the host's tests prove its addresses right.

#[cfg(target_os = "psx")]
mod console;
mod memory;
#[cfg(not(target_os = "psx"))]
pub mod ops;
#[cfg(not(target_os = "psx"))]
mod portable;

#[cfg(target_os = "psx")]
pub(crate) use console::{Kernel, Machine, assembled, kernels};
pub(crate) use memory::Memory;
#[cfg(not(target_os = "psx"))]
pub(crate) use portable::kernels;
#[cfg(not(target_os = "psx"))]
pub use portable::{Arguments, Kernel, Machine, Var, Word};

impl<J, C, S> Clone for Kernel<J, C, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<J, C, S> Copy for Kernel<J, C, S> {}
