//! What a machine can be lent.

/// The kinds of memory whose addresses a job can hold.
#[derive(Clone, Copy, Debug)]
pub enum Memory {
    Entries = 1,
    Slots,
    Spare,
    Rungs,
    Queue,
    Effects,
    Streams,
}
