//! A hash that is the same on every machine.

use psx_particles::OtFrame;

/// Folds words into 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hash(pub u32);

impl Hash {
    /// Adds words, in order.
    pub fn add(&mut self, words: impl IntoIterator<Item = u32>) {
        for word in words {
            self.0 = (self.0.rotate_left(13) ^ word).wrapping_mul(0x9E37_79B1).wrapping_add(1);
        }
    }

    /// Adds all that a frame draws, in order.
    pub fn add_frame<const N: usize>(&mut self, frame: &OtFrame<'_, N>) {
        for node in frame.nodes() {
            self.add([node.slot() as u32]);
            self.add(node.words().iter().copied());
        }
    }
}
