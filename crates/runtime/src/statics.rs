//! Static memory with no `static mut`.

#![allow(unsafe_code)]

use core::cell::{Cell, UnsafeCell};

/// Puts a constant in static memory and returns the one `&'static mut` to it.
///
/// The value is never copied through the stack, and if it is all zeros it takes no room in the
/// executable.
///
/// # Panics
///
/// If the same use of the macro runs twice.
#[macro_export]
macro_rules! static_mut {
    ($type:ty = $value:expr) => {{
        static CELL: $crate::TakeOnce<$type> = $crate::TakeOnce::new($value);
        CELL.take()
    }};
}

/// What [`static_mut!`] expands to.
#[derive(Debug)]
pub struct TakeOnce<T> {
    taken: Cell<bool>,
    value: UnsafeCell<T>,
}

// SAFETY: the console has one core and runs with interrupts off. On a PC, `take` refuses.
unsafe impl<T> Sync for TakeOnce<T> {}

impl<T> TakeOnce<T> {
    /// Holds `value` until it is taken.
    pub const fn new(value: T) -> Self {
        Self { taken: Cell::new(false), value: UnsafeCell::new(value) }
    }

    /// The value, once.
    #[track_caller]
    #[expect(clippy::mut_from_ref, reason = "the flag lets only one call return")]
    pub fn take(&'static self) -> &'static mut T {
        if cfg!(not(target_os = "psx")) {
            panic!("static_mut! is for the console, which has no threads");
        }
        assert!(!self.taken.replace(true), "this static_mut! has already run");
        // SAFETY: the flag shows that no other reference was made.
        unsafe { &mut *self.value.get() }
    }
}
