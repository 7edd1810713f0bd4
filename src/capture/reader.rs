//! Reading a capture's frames back, with no solver.

use std::{cmp::Ordering, collections::BTreeMap, mem::discriminant, sync::Arc};

use super::{
    Capture, Damage, Part, Unchecked, check_log, packing::Unpacker, records::Record,
    world_tables::WorldTables,
};
use crate::{
    frame::{Frame, LogEntry, Phase, SharedVec},
    simulation::Taped,
};

/// It stands at one frame, and goes forwards. After an error its frame must not be looked at.
pub struct CaptureReader {
    capture: Arc<Capture>,
    next_block: usize,
    /// How many frames of the present block are still to be read.
    frames_left: u32,
    unpacker: Unpacker,
    frame: Frame,
    world: WorldTables,
    inputs: Vec<Taped>,
    unchecked: Unchecked,
}

/// All that a reader knows at the end of a block, so that another can go on from there. It shares
/// with the bookmarks before it the nodes that have not changed since.
#[derive(Clone)]
pub struct Bookmark {
    next_block: usize,
    frame: Frame,
    world: WorldTables,
}

impl Bookmark {
    pub fn number(&self) -> u32 {
        self.frame.number
    }
}

impl CaptureReader {
    /// At the first frame.
    pub fn new(capture: Arc<Capture>) -> Result<Self, Damage> {
        let start = capture.start();
        let nothing = Bookmark {
            next_block: 0,
            frame: Frame {
                phase: Phase::BetweenFrames,
                ..Frame::default()
            },
            world: WorldTables::default(),
        };
        let mut reader = Self::at_bookmark(capture, nothing);
        reader.read_frame(start)?;
        // Without its settings a frame would have steps of no length.
        if reader.frame.system.fixed_time_step == 0.0 {
            return Err(Damage::Inconsistent(Part::Bodies));
        }
        reader.unchecked.has_nodes = true;
        reader.finish_frame()?;
        Ok(reader)
    }

    /// The bookmark must be of this capture. The inputs of its own frame are not kept.
    pub fn at_bookmark(capture: Arc<Capture>, bookmark: Bookmark) -> Self {
        Self {
            capture,
            next_block: bookmark.next_block,
            frames_left: 0,
            unpacker: Unpacker::default(),
            frame: bookmark.frame,
            world: bookmark.world,
            inputs: Vec::new(),
            unchecked: Unchecked::default(),
        }
    }

    /// None in the middle of a block.
    pub fn bookmark(&self) -> Option<Bookmark> {
        if self.frames_left > 0 {
            return None;
        }
        Some(Bookmark {
            next_block: self.next_block,
            frame: self.frame.clone(),
            world: self.world.clone(),
        })
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The number of its capture's last frame.
    pub fn end(&self) -> u32 {
        self.capture.end()
    }

    /// What scripts and the user did in this frame.
    pub fn inputs(&self) -> &[Taped] {
        &self.inputs
    }

    /// Goes to the next frame. At the last one it stays.
    pub fn advance(&mut self) -> Result<(), Damage> {
        self.read_on_to(self.frame.number + 1)
    }

    /// Goes on to a later frame, or else the last. Only the frame that it stops at is checked and
    /// given a world, which is much of the work.
    pub fn read_on_to(&mut self, number: u32) -> Result<(), Damage> {
        while self.frame.number < number && self.has_next_frame() {
            self.read_frame(self.frame.number + 1)?;
        }
        self.finish_frame()
    }

    fn has_next_frame(&self) -> bool {
        self.frames_left > 0 || self.next_block < self.capture.blocks.len()
    }

    fn read_frame(&mut self, number: u32) -> Result<(), Damage> {
        if self.frames_left == 0 {
            let block = &self.capture.blocks[self.next_block];
            self.unpacker = Unpacker::new(block)?;
            self.frames_left = block.frames();
            self.next_block += 1;
        }
        self.frames_left -= 1;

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
            Record::RealEngine(engine) => frame.real_engine = engine,
            Record::GameView(corners) => frame.game_view = corners,
            Record::Handlers(handlers) => frame.handlers = handlers.into_handlers(),
            Record::Node(id, node) => {
                put(&mut frame.nodes, id.into(), node.into_node())?;
                self.unchecked.has_nodes = true;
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
                self.unchecked.components.push(id);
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
        self.unchecked
            .check_and_mirror(&mut self.frame, &self.world)?;
        check_log(&self.frame)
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
