//! What the kit's self test runs.

use crate::{Hash, looks_scene, pool_scene, soak, system_scene};

/// In the EXE, the hashes that a PC gives follow this.
pub const MARKER: [u8; 16] = *b"expected hashes:";

/// A name, and what gives its hash.
pub type Scene = (&'static str, fn() -> u32);

/// In the order that they are shown.
pub const SCENES: [Scene; 5] = [
    ("pool", || fold(&pool_scene::hashes())),
    ("2D system", || fold(&system_scene::hashes::<2>())),
    ("3D system", || fold(&system_scene::hashes::<3>())),
    ("looks", || fold(looks_scene::hashes().as_flattened())),
    ("stateless", || fold(&soak::stateless::hashes())),
];

fn fold(hashes: &[u32]) -> u32 {
    let mut hash = Hash::default();
    hash.add(hashes.iter().copied());
    hash.0
}
