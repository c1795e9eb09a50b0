//! What kernels are written in: words, vectors, references and loops.
//!
//! All of it rests on a few primitives from `crate::machine`. In the library those compute. In
//! `crates/kernels` they record, and the record is compiled for the console. So a kernel may use Rust's own
//! `if` only on constants, and must use [`Machine::when`] on anything that it computes.

mod reference;
mod vector;
mod word;

use crate::machine::ops::Exit;
pub use crate::machine::{
    Machine, Var, Word,
    ops::{Flow, Table},
};
pub use reference::Ref;
pub use vector::{Vector, VectorVar};
pub use word::Condition;

impl Machine {
    /// A constant that stays in a register.
    #[inline(always)]
    pub fn hold(&self, constant: u32) -> Word {
        Word::of(constant as i32).held()
    }

    /// Runs `work` if the condition holds. The code is put out of line, so it costs a cycle when it does
    /// not run, and three more than its length when it does.
    #[inline(always)]
    pub fn when(&self, condition: Condition, work: impl FnOnce()) {
        _ = self.try_when(condition, || {
            work();
            Ok(())
        });
    }

    /// Runs `work` unless the condition holds, which is rare.
    #[inline(always)]
    pub fn try_unless(&self, condition: Condition, work: impl FnOnce() -> Flow) -> Flow {
        self.usually(|| self.try_when(condition.opposite(), work))
    }

    /// Runs `body` until it gives a condition that does not hold, or leaves.
    #[inline(always)]
    pub fn repeat(&self, body: impl FnMut() -> Flow<Condition>) {
        self.repeat_or(body, || Word::of(0).non_zero());
    }

    /// Goes to the innermost loop's code for a skipped round, if the condition holds.
    #[inline(always)]
    pub fn skip_if(&self, condition: Condition) -> Flow {
        self.exit_if(condition, Exit::Skip)
    }

    /// Ends the innermost loop's round here. There is another if the condition holds.
    #[inline(always)]
    pub fn end_round(&self, goes_on: Condition) -> Flow {
        self.exit_if(goes_on, Exit::Again)?;
        self.leave_if(Word::of(0).zero())
    }

    /// Ends the innermost loop, if the condition holds.
    #[inline(always)]
    pub fn leave_if(&self, condition: Condition) -> Flow {
        self.exit_if(condition, Exit::Leave)
    }
}

impl Var {
    /// Replaces its value with what `change` makes of that.
    #[inline(always)]
    pub fn update(&self, change: impl FnOnce(Word) -> Word) {
        self.set(change(self.get()));
    }
}
