//! Writing frames, one after another, as a capture.

use super::{
    Capture,
    log_records::{InputRecord, LogRecord},
    packing::{Block, Packer},
    records::{
        ClockRecord, ComponentRecord, HandlersRecord, NodeRecord, PoseRecord, Record,
        SettingsRecord,
    },
    world_tables::{BodyKeys, WorldTables},
};
use crate::{
    frame::{ComponentId, Frame, Handlers, LiveComponent, LiveNode, NodeId, Pose, SharedVec},
    rules::Matrix,
    simulation::Taped,
};
use std::sync::Arc;

// A seek reads from the start of a block, so blocks should be short. But each begins with a
// keyframe, so one is not ended before its changes have taken as much room as that.
const SHORTEST_BLOCK: u32 = 300;
const LONGEST_BLOCK: u32 = 1_800;

pub struct CaptureWriter {
    start: Option<u32>,
    has_inputs: bool,
    blocks: Vec<Block>,
    block: OpenBlock,
    body_keys: BodyKeys,
}

/// The block that is being written, and what its reader knows after its last frame.
#[derive(Default)]
struct OpenBlock {
    packer: Packer,
    frames: u32,
    keyframe_bytes: usize,
    settings: Option<SettingsRecord>,
    matrix: Option<Arc<Matrix>>,
    handlers: Handlers,
    nodes: SharedVec<LiveNode>,
    poses: SharedVec<Pose>,
    components: SharedVec<LiveComponent>,
    world: WorldTables,
}

impl CaptureWriter {
    /// With `has_inputs` the first frame must be frame 0, and each must be given its inputs.
    pub fn new(has_inputs: bool) -> Self {
        Self {
            start: None,
            has_inputs,
            blocks: Vec::new(),
            block: OpenBlock::default(),
            body_keys: BodyKeys::default(),
        }
    }

    /// Takes the next frame. It must be whole, with every callback in its log.
    pub fn push(&mut self, frame: &Frame, inputs: &[Taped]) {
        self.start.get_or_insert(frame.number());
        if self.block.is_long_enough() {
            self.end_block();
        }

        let block = &mut self.block;
        block.write_settings(frame);
        block.write_nodes(frame);
        let world = WorldTables::of(frame, &mut self.body_keys);
        for record in world.changes_since(&block.world) {
            block.packer.push(&record);
        }
        block.world = world;
        for (index, entry) in frame.log().iter().enumerate() {
            block.packer.push(&Record::Log(LogRecord::of(entry, index)));
        }
        if self.has_inputs {
            for taped in inputs {
                block.packer.push(&Record::Input(InputRecord::of(taped)));
            }
        }
        block
            .packer
            .push(&Record::EndOfFrame(ClockRecord::of(frame)));

        if block.frames == 0 {
            block.keyframe_bytes = block.packer.plain_bytes();
        }
        block.frames += 1;
    }

    /// Of the blocks that are finished.
    pub fn bytes(&self) -> usize {
        self.blocks.iter().map(Block::packed_bytes).sum()
    }

    fn end_block(&mut self) {
        let block = std::mem::take(&mut self.block);
        self.blocks.push(block.packer.finish(block.frames));
    }

    /// It must have been given a frame.
    pub fn finish(mut self) -> Capture {
        self.end_block();
        Capture {
            start: self.start.unwrap_or_default(),
            has_inputs: self.has_inputs,
            blocks: self.blocks,
        }
    }
}

impl OpenBlock {
    fn is_long_enough(&self) -> bool {
        let has_earned_keyframe = self.packer.plain_bytes() >= 2 * self.keyframe_bytes;
        (self.frames >= SHORTEST_BLOCK && has_earned_keyframe)
            || self.frames >= LONGEST_BLOCK
            || self.packer.is_nearly_full()
    }

    fn write_settings(&mut self, frame: &Frame) {
        let settings = SettingsRecord::of(frame);
        if self.settings != Some(settings) {
            self.packer.push(&Record::Settings(settings));
            self.settings = Some(settings);
        }
        if self.matrix.as_ref() != Some(&frame.matrix) {
            self.packer.push(&Record::Matrix(frame.matrix.clone()));
            self.matrix = Some(frame.matrix.clone());
        }
        if self.handlers != frame.handlers {
            self.packer
                .push(&Record::Handlers(HandlersRecord::of(&frame.handlers)));
            self.handlers = frame.handlers.clone();
        }
    }

    fn write_nodes(&mut self, frame: &Frame) {
        for (index, record) in changed_records(&self.nodes, &frame.nodes, NodeRecord::of) {
            self.packer.push(&Record::Node(NodeId(index), record));
        }
        for (index, record) in changed_records(&self.poses, &frame.poses, PoseRecord::of) {
            self.packer.push(&Record::Pose(NodeId(index), record));
        }
        for (index, record) in
            changed_records(&self.components, &frame.components, ComponentRecord::of)
        {
            self.packer
                .push(&Record::Component(ComponentId(index), record));
        }
        self.nodes = frame.nodes.clone();
        self.poses = frame.poses.clone();
        self.components = frame.components.clone();
    }
}

/// The records of the items that are new or changed, each with its index.
fn changed_records<T: Clone, R: PartialEq>(
    old: &SharedVec<T>,
    new: &SharedVec<T>,
    record_of: fn(&T) -> R,
) -> Vec<(u32, R)> {
    let mut changed = Vec::new();
    for index in new.changed_since(old) {
        let record = record_of(&new[index]);
        if old.get(index).is_none_or(|item| record_of(item) != record) {
            changed.push((index as u32, record));
        }
    }
    changed
}
