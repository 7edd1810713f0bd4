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
    frame::{
        ComponentId, Frame, Handlers, LiveComponent, LiveNode, NodeId, Pose, RealEngine, SharedVec,
    },
    geometry::Vec2,
    rules::Matrix,
    simulation::Taped,
};
use std::sync::Arc;

/// A seek reads from the start of a block, so a short one is quicker. But each spells out its
/// templates anew, so a long one is smaller.
const BLOCK_FRAMES: u32 = 600;

pub struct CaptureWriter {
    start: Option<u32>,
    has_inputs: bool,
    blocks: Vec<Block>,
    /// The block that is being written, and how many frames it has so far.
    packer: Packer,
    frames_in_block: u32,
    body_keys: BodyKeys,
    written: Written,
}

/// What a reader knows after the last frame. The next one is written as its changes from this.
#[derive(Default)]
struct Written {
    settings: Option<SettingsRecord>,
    matrix: Option<Arc<Matrix>>,
    real_engine: Option<Arc<RealEngine>>,
    game_view: Option<[Vec2; 4]>,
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
            packer: Packer::default(),
            frames_in_block: 0,
            written: Written::default(),
            body_keys: BodyKeys::default(),
        }
    }

    /// Takes the next frame. It must be whole, with every callback in its log.
    pub fn push(&mut self, frame: &Frame, inputs: &[Taped]) {
        self.start.get_or_insert(frame.number());
        if self.frames_in_block == BLOCK_FRAMES || self.packer.is_nearly_full() {
            self.end_block();
        }

        self.write_settings(frame);
        self.write_nodes(frame);
        let world = WorldTables::of(frame, &mut self.body_keys);
        for record in world.changes_since(&self.written.world) {
            self.packer.push(&record);
        }
        self.written.world = world;
        for (index, entry) in frame.log().iter().enumerate() {
            self.packer.push(&Record::Log(LogRecord::of(entry, index)));
        }
        if self.has_inputs {
            for taped in inputs {
                self.packer.push(&Record::Input(InputRecord::of(taped)));
            }
        }
        self.packer
            .push(&Record::EndOfFrame(ClockRecord::of(frame)));
        self.frames_in_block += 1;
    }

    /// Of the blocks that are finished.
    pub fn bytes(&self) -> usize {
        self.blocks.iter().map(Block::packed_bytes).sum()
    }

    /// The same, unpacked.
    pub fn record_bytes(&self) -> u64 {
        self.blocks.iter().map(Block::record_bytes).sum()
    }

    fn end_block(&mut self) {
        let packer = std::mem::take(&mut self.packer);
        self.blocks.push(packer.finish(self.frames_in_block));
        self.frames_in_block = 0;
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

    fn write_settings(&mut self, frame: &Frame) {
        let settings = SettingsRecord::of(frame);
        if self.written.settings != Some(settings) {
            self.packer.push(&Record::Settings(settings));
            self.written.settings = Some(settings);
        }
        if self.written.matrix.as_ref() != Some(&frame.matrix) {
            self.packer.push(&Record::Matrix(frame.matrix.clone()));
            self.written.matrix = Some(frame.matrix.clone());
        }
        if self.written.real_engine != frame.real_engine {
            self.packer
                .push(&Record::RealEngine(frame.real_engine.clone()));
            self.written.real_engine.clone_from(&frame.real_engine);
        }
        if self.written.game_view != frame.game_view {
            self.packer.push(&Record::GameView(frame.game_view));
            self.written.game_view = frame.game_view;
        }
        if self.written.handlers != frame.handlers {
            self.packer
                .push(&Record::Handlers(HandlersRecord::of(&frame.handlers)));
            self.written.handlers = frame.handlers.clone();
        }
    }

    fn write_nodes(&mut self, frame: &Frame) {
        for (index, record) in changed_records(&self.written.nodes, &frame.nodes, NodeRecord::of) {
            self.packer.push(&Record::Node(NodeId(index), record));
        }
        for (index, record) in changed_records(&self.written.poses, &frame.poses, PoseRecord::of) {
            self.packer.push(&Record::Pose(NodeId(index), record));
        }
        for (index, record) in changed_records(
            &self.written.components,
            &frame.components,
            ComponentRecord::of,
        ) {
            self.packer
                .push(&Record::Component(ComponentId(index), record));
        }
        self.written.nodes = frame.nodes.clone();
        self.written.poses = frame.poses.clone();
        self.written.components = frame.components.clone();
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
