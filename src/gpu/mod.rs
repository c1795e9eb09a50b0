//! GPU packets, the memory that they live in, and the table that orders them.
//!
//! A frame borrows its table and each of its packets for one lifetime, `'f`. Whoever hands the
//! frame to DMA keeps that borrow until the transfer ends, so safe code cannot free, move or
//! change anything that the hardware may still read.

mod arena;
pub mod command;
mod link;
mod mode;
mod packet;
mod sprite;
mod table;
mod target;
mod tim;
mod walk;

pub use arena::PrimitiveArena;
pub use mode::{Blend, DrawMode, Texture, TextureDepth};
pub use packet::{MAX_NODE_WORDS, Packet, RawPacket, RectFlat};
pub use sprite::{Frames, Sprite};
pub use table::{OrderingTable, OtFrame};
pub use target::{Order, Target};
pub use tim::{Tim, VramBlock};
pub use walk::{Node, Nodes};

pub(crate) use link::Link;
pub(crate) use table::Slots;
