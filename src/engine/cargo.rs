//! The game's own data, whose type the engine does not know.

use super::events::{Event, Tally};

/// Where a stream's label comes from. That is the data that its births are stamped with.
#[derive(Clone, Copy)]
pub enum Label {
    /// The place that the game has given.
    Given,
    /// The first that was [kept](Cargo::keep), which is then let go.
    Kept,
    /// Another stream.
    Stream(usize),
}

pub trait Cargo<'a> {
    /// With no `stream`, the label is only let go.
    fn label(&mut self, stream: Option<usize>, from: Label);
    /// Gives a slot its stream's data for that point or segment of the region.
    fn stamp(&mut self, stream: usize, slot: usize, point: usize);
    /// Keeps a slot's data for the particles that it sets off.
    fn keep(&mut self, slot: usize);
    /// Logs an event with the data of its slot.
    fn record(&mut self, tally: &mut Tally, event: &Event<'a>);
}
