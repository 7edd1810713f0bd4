//! Reading a capture's frames back, with no solver.

use std::{cmp::Ordering, collections::BTreeMap, mem::discriminant, sync::Arc};

use super::{
    Capture, Damage, Part, hierarchy, log_checks, mirroring::mirror_world, packing::Unpacker,
    records::Record, world_tables::WorldTables,
};
use crate::{
    frame::{ComponentId, Frame, LogEntry, Phase, SharedVec},
    simulation::Taped,
};

/// It stands at one frame, and goes forwards. After an error its frame must not be looked at.
pub struct CaptureReader {
    capture: Arc<Capture>,
    /// The block that the frame is in, and the number of that block's last frame.
    block: usize,
    block_end: u32,
    unpacker: Unpacker,
    frame: Frame,
    world: WorldTables,
    inputs: Vec<Taped>,
    /// What has changed since the frame was last checked.
    has_new_nodes: bool,
    new_components: Vec<ComponentId>,
}

impl CaptureReader {
    /// At this frame, or at the nearest that the capture has.
    pub fn at(capture: Arc<Capture>, number: u32) -> Result<Self, Damage> {
        let number = number.clamp(capture.start(), capture.end());
        let mut block = 0;
        let mut block_start = capture.start();
        while number >= block_start + capture.blocks[block].frames() {
            block_start += capture.blocks[block].frames();
            block += 1;
        }
        let mut reader = Self::at_keyframe(capture, block, block_start)?;
        reader.read_on_to(number)?;
        Ok(reader)
    }

    /// The frame has yet to be finished.
    fn at_keyframe(capture: Arc<Capture>, block: usize, number: u32) -> Result<Self, Damage> {
        let mut reader = Self {
            block,
            block_end: number + capture.blocks[block].frames() - 1,
            unpacker: Unpacker::new(&capture.blocks[block])?,
            capture,
            frame: Frame {
                phase: Phase::BetweenFrames,
                ..Frame::default()
            },
            world: WorldTables::default(),
            inputs: Vec::new(),
            has_new_nodes: true,
            new_components: Vec::new(),
        };
        reader.read_frame(number)?;
        // Without its settings a frame would have steps of no length.
        if reader.frame.system.fixed_time_step == 0.0 {
            return Err(Damage::Inconsistent(Part::Bodies));
        }
        Ok(reader)
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// What scripts and the user did in this frame.
    pub fn inputs(&self) -> &[Taped] {
        &self.inputs
    }

    /// Goes to the next frame. At the last one it stays.
    pub fn advance(&mut self) -> Result<(), Damage> {
        let next = self.frame.number + 1;
        if next <= self.block_end {
            return self.read_on_to(next);
        }
        if self.block + 1 == self.capture.blocks.len() {
            return Ok(());
        }
        let mut reader = Self::at_keyframe(self.capture.clone(), self.block + 1, next)?;
        // Lanes and findings keep ids from earlier frames, and look them up in later ones.
        if reader.frame.next_node() < self.frame.next_node()
            || reader.frame.next_component() < self.frame.next_component()
        {
            return Err(Damage::Inconsistent(Part::Nodes));
        }
        reader.finish_frame()?;
        *self = reader;
        Ok(())
    }

    /// Goes to any frame, by the shortest way.
    pub fn seek(&mut self, number: u32) -> Result<(), Damage> {
        if (self.frame.number..=self.block_end).contains(&number) {
            return self.read_on_to(number);
        }
        *self = Self::at(self.capture.clone(), number)?;
        Ok(())
    }

    /// Only the frame that it stops at is checked and given a world, which is most of the work.
    fn read_on_to(&mut self, number: u32) -> Result<(), Damage> {
        while self.frame.number < number {
            self.read_frame(self.frame.number + 1)?;
        }
        self.finish_frame()
    }

    fn read_frame(&mut self, number: u32) -> Result<(), Damage> {
        self.frame.number = number;
        self.frame.log.clear();
        self.inputs.clear();
        let mut callbacks = 0;
        loop {
            let record = self.unpacker.next()?;
            let is_last = matches!(record, Record::EndOfFrame(_));
            self.apply(record, &mut callbacks)?;
            if is_last {
                return Ok(());
            }
        }
    }

    /// `callbacks` counts those in the frame's log so far.
    fn apply(&mut self, record: Record, callbacks: &mut u32) -> Result<(), Damage> {
        let frame = &mut self.frame;
        let world = &mut self.world;
        match record {
            Record::Settings(settings) if settings.has_sound_times() => settings.write_to(frame),
            Record::Settings(_) => return Err(Damage::Inconsistent(Part::Bodies)),
            Record::Matrix(matrix) => frame.matrix = matrix,
            Record::Handlers(handlers) => frame.handlers = handlers.into_handlers(),
            Record::Node(id, node) => {
                put(&mut frame.nodes, id.into(), node.into_node())?;
                self.has_new_nodes = true;
            }
            Record::Pose(id, _) if id >= frame.next_node() => {
                return Err(Damage::Inconsistent(Part::Nodes));
            }
            Record::Pose(id, pose) => put(&mut frame.poses, id.into(), pose.into_pose())?,
            Record::Component(id, record) => {
                let component = record.into_component();
                // What was checked about other records rests on these two never changing.
                if let Some(old) = frame.components.get(id)
                    && (old.node != component.node
                        || discriminant(&*old.data) != discriminant(&*component.data))
                {
                    return Err(Damage::Inconsistent(Part::Nodes));
                }
                put(&mut frame.components, id.into(), component)?;
                self.new_components.push(id);
            }
            Record::Body(key, row) => put_or_remove(&mut world.bodies, key, row),
            Record::Fixture(key, row) => put_or_remove(&mut world.fixtures, key, row),
            Record::Tree(key, row) => put_or_remove(&mut world.tree, key, row),
            Record::TreeRoot(root) => world.tree_root = root,
            Record::Contact(key, row) => put_or_remove(&mut world.contacts, key, row),
            Record::Joint(key, row) => put_or_remove(&mut world.joints, key, row),
            Record::OverlapShape(key, row) => put_or_remove(&mut world.overlap_shapes, key, row),
            Record::Overlap(key, row) => put_or_remove(&mut world.overlaps, key, row),
            Record::Log(record) => {
                let entry = record
                    .into_entry(&frame.log, *callbacks)
                    .ok_or(Damage::Inconsistent(Part::Log))?;
                if matches!(entry, LogEntry::Callback(_)) {
                    *callbacks += 1;
                }
                frame.log.push(entry);
            }
            Record::Input(input) => self.inputs.push(input.into_taped(frame.number)),
            Record::EndOfFrame(clock) => clock.write_to(frame),
        }
        Ok(())
    }

    fn finish_frame(&mut self) -> Result<(), Damage> {
        let frame = &mut self.frame;
        if self.has_new_nodes && !hierarchy::is_sound(frame) {
            return Err(Damage::Inconsistent(Part::Nodes));
        }
        self.has_new_nodes = false;
        for id in self.new_components.drain(..) {
            if !hierarchy::is_sound_component(frame, frame.component(id)) {
                return Err(Damage::Inconsistent(Part::Nodes));
            }
        }
        if !frame
            .log()
            .iter()
            .all(|entry| log_checks::is_sound(frame, entry))
        {
            return Err(Damage::Inconsistent(Part::Log));
        }
        mirror_world(&self.world, frame)
    }
}

/// Replaces an item, or adds the next one.
fn put<T: Clone>(list: &mut SharedVec<T>, index: usize, item: T) -> Result<(), Damage> {
    match index.cmp(&list.len()) {
        Ordering::Less => list[index] = item,
        Ordering::Equal => list.push(item),
        Ordering::Greater => return Err(Damage::Inconsistent(Part::Nodes)),
    }
    Ok(())
}

fn put_or_remove<K: Ord, V>(table: &mut BTreeMap<K, V>, key: K, row: Option<V>) {
    match row {
        Some(row) => table.insert(key, row),
        None => table.remove(&key),
    };
}
