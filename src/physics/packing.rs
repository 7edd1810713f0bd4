//! A world in little room, for keeping many. Unpacking gives it back bit for bit.

use std::mem::take;

use super::World;

/// The parts of a world that change in every step.
#[derive(Debug)]
pub struct PackedMotion(Box<[u8]>);

impl PackedMotion {
    /// Leaves the world without them, until [`Self::put_back`].
    pub fn take_from(world: &mut World) -> Self {
        let parts = (
            take(&mut world.bodies),
            take(&mut world.contacts),
            take(&mut world.tree),
            take(&mut world.swept_boxes),
        );
        let plain = Vec::with_capacity(parts.0.bytes() + parts.1.bytes() + parts.2.bytes());
        let plain = postcard::to_extend(&parts, plain).expect("plain data can be written");
        Self(lz4_flex::compress_prepend_size(&plain).as_slice().into())
    }

    pub fn put_back(&self, world: &mut World) {
        let plain = lz4_flex::decompress_size_prepended(&self.0).expect("we packed it");
        (world.bodies, world.contacts, world.tree, world.swept_boxes) =
            postcard::from_bytes(&plain).expect("we wrote it");
        world.contacts.index_pairs();
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }
}
