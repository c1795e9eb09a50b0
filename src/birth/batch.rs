//! How many are born, and when.

/// Births spread over a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Batch {
    pub count: u32,
    /// How far through the tick the first is born, and the time from each to the next.
    pub first: i32,
    pub interval: i32,
}

impl Batch {
    pub fn at_once(count: u32) -> Self {
        Self { count, first: 0, interval: 0 }
    }
}
