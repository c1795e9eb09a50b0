//! Streams: the particles from one source, with all that the stages need to know of them.

mod event;
mod list;
mod particles;
mod reader;
mod records;
mod slot;

pub use event::{Cause, EventKind, Obstacle};
pub use list::{At, List, MAX_SLOTS, Pile};
pub use particles::{Fields, Floor, Stream};
pub use reader::Reader;
pub use records::RecordPool;
pub use slot::lend;
