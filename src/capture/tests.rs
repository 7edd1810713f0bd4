use std::{fmt::Write, sync::Arc};

use fastrand::Rng;

use super::{
    Capture, CaptureReader, CaptureWriter, Damage, MOST_FRAMES,
    packing::{Packer, Unpacker},
    real_numbers::{places_of_reals, write_real},
};
use crate::{
    frame::{Action, Actor, Frame, LogEntry, NodeId},
    geometry::Vec2,
    physics::TreeContent,
    rules::RuleSet,
    scene::{Scene, samples},
    simulation::{Detail, Simulation, Watch},
    timeline::Playback,
};

pub const WATCH: Watch = Watch {
    detail: Detail::All,
    taping: true,
    timing: false,
    snapshot_at: None,
};

/// All that can be asked of a frame, without the ids that a world gives out as it likes. Floats
/// print in full, so equal texts are equal bits.
pub fn described(frame: &Frame) -> String {
    let mut text = format!(
        "{} {:?} {:?}\n",
        frame.number(),
        frame.rules(),
        frame.matrix()
    );
    let system = frame.system();
    let times = [system.dt, system.time, system.accumulator];
    writeln!(
        text,
        "{times:?} {:?} {:?} {:?}",
        system.gravity,
        frame.handlers,
        frame.pull()
    )
    .unwrap();
    for id in (0..frame.next_node().0).map(NodeId) {
        writeln!(text, "{:?} {:?}", frame.node(id), frame.pose(id)).unwrap();
        for &component in &frame.node(id).components {
            let live = frame.component(component);
            writeln!(text, "  {:?} {} {:?}", live.data, live.is_on, live.link).unwrap();
        }
    }
    describe_world(frame, &mut text);
    for entry in frame.log() {
        let mut entry = entry.clone();
        // What lies beyond the count of points is left over from other contacts, and never read.
        if let LogEntry::Callback(callback) = &mut entry {
            callback.manifold.points[callback.manifold.count..].fill(Vec2::ZERO);
            callback.manifold.separations[callback.manifold.count..].fill(0.0);
            if let Some(impulses) = &mut callback.impulses {
                impulses.normal[impulses.count..].fill(0.0);
                impulses.tangent[impulses.count..].fill(0.0);
            }
        }
        writeln!(text, "{entry:?}").unwrap();
    }
    // A delta doesn't tell one zero from the other.
    text.replace("-0.0,", "0.0,")
        .replace("-0.0)", "0.0)")
        .replace("-0.0]", "0.0]")
        .replace("-0.0 ", "0.0 ")
}

fn describe_world(frame: &Frame, text: &mut String) {
    let world = frame.world();
    for (id, body) in frame.bodies() {
        writeln!(text, "{id:?} {:?}", body.state()).unwrap();
    }
    for collider in frame.colliders() {
        for &id in frame.fixtures_of(collider) {
            let marks = frame.marks(id);
            let fixture = world.fixture(id);
            writeln!(
                text,
                "{marks:?} {:?} {:?}",
                fixture.shape,
                world.fat_box(id)
            )
            .unwrap();
        }
    }
    for id in world.contacts() {
        let contact = world.contact(id);
        let colliders = contact
            .fixtures()
            .map(|fixture| frame.marks(fixture).collider);
        let manifold = frame.manifold(id);
        let points = &manifold.points[..manifold.count];
        write!(text, "{} {colliders:?} {points:?} ", contact.serial()).unwrap();
        writeln!(text, "{:?} {:?}", frame.material(id), frame.audience(id)).unwrap();
    }
    let touches = frame.touches().map(|touch| (touch.serial, touch.colliders));
    writeln!(text, "{:?}", Vec::from_iter(touches)).unwrap();
    writeln!(text, "{:?}", Vec::from_iter(frame.builtin_outlines())).unwrap();
    for (component, id, def) in frame.joints() {
        writeln!(
            text,
            "{component:?} {:?} {:?}",
            def.kind,
            world.joint_anchors(id)
        )
        .unwrap();
    }
    let mut waiting = Vec::from_iter(world.tree().root());
    while let Some(id) = waiting.pop() {
        let node = world.tree().node(id);
        writeln!(text, "{id:?} {:?} {}", node.aabb, node.height).unwrap();
        if let TreeContent::Children(children) = node.content {
            waiting.extend(children);
        }
    }
}

/// The capture, and its frames as they were live. The user pulls, destroys and spawns on the way.
pub fn captured(scene: &Scene, frames: u32) -> (Arc<Capture>, Vec<Frame>) {
    let mut simulation = Simulation::of(scene, WATCH);
    let mut writer = CaptureWriter::new(true);
    let mut live = Vec::new();
    for number in 0..=frames {
        if number > 0 {
            simulation.advance(&mut ());
        }
        let action = match number % 20 {
            3 => Some(Action::Grab(NodeId(number % 5 + 1), Vec2::ZERO)),
            5 => Some(Action::Drag(Vec2::new(90.0, 200.0))),
            9 => Some(Action::Destroy(NodeId(number / 20 + 1))),
            12 => Some(Action::Create {
                node: Arc::new(scene.nodes[0].clone()),
                parent: Some(NodeId::ROOT),
            }),
            _ => None,
        };
        if let Some(action) = action {
            simulation.act(&mut (), action, Actor::User);
        }
        let inputs = simulation.take_taped();
        writer.push(simulation.frame(), &inputs);
        live.push(simulation.frame().clone());
    }
    (Arc::new(writer.finish()), live)
}

pub fn random_scene(seed: u64) -> Scene {
    Scene {
        rules: RuleSet::ALL[seed as usize % RuleSet::ALL.len()],
        ..samples::jumble(&mut Rng::with_seed(seed), 10)
    }
}

/// The same capture with one record changed, dropped or moved. It is packed properly again, so it
/// is what a faulty or a hostile writer could send, and no checksum would catch.
pub fn tampered(capture: &Capture, random: &mut Rng) -> Capture {
    let mut tampered = capture.clone();
    let block = &mut tampered.blocks[random.usize(..capture.blocks.len())];
    let mut unpacker = Unpacker::new(block).unwrap();
    let mut records = Vec::new();
    while let Ok(record) = unpacker.next_message_pack() {
        records.push(record.to_vec());
    }
    // Half of the changes are to the start, since the keyframe has every kind of record.
    let reach = if random.bool() {
        records.len()
    } else {
        records.len().min(150)
    };
    let chosen = random.usize(..reach);
    match random.u8(0..8) {
        0 => records.truncate(chosen),
        1 => {
            records.remove(chosen);
        }
        2 => records.swap(chosen, random.usize(..reach)),
        3 | 4 => change_a_real(&mut records[chosen], random),
        _ => change_a_small_value(&mut records[chosen], random),
    }
    let mut packer = Packer::default();
    for record in &records {
        packer.push_message_pack(record);
    }
    *block = packer.finish(block.frames());
    tampered
}

fn change_a_real(record: &mut [u8], random: &mut Rng) {
    if let Some(place) = random.choice(places_of_reals(record).unwrap()) {
        let odd = [
            f64::NAN,
            f64::INFINITY,
            -f64::INFINITY,
            1e308,
            -1e30,
            0.0,
            -1.0,
            1e-300,
        ];
        write_real(record, place, random.choice(odd).unwrap());
    }
}

/// In MessagePack an id below 32 is one byte that is no letter. So is nothing, and so is a flag.
fn change_a_small_value(record: &mut [u8], random: &mut Rng) {
    const NIL: u8 = 0xc0;
    const FALSE: u8 = 0xc2;
    const TRUE: u8 = 0xc3;
    let reals = places_of_reals(record).unwrap();
    let is_in_real = |place: usize| {
        reals
            .iter()
            .any(|&start| (start..start + 8).contains(&place))
    };
    let places = (0..record.len())
        .filter(|&place| matches!(record[place], 0..32 | NIL | FALSE | TRUE) && !is_in_real(place));
    if let Some(place) = random.choice(Vec::from_iter(places)) {
        record[place] = match record[place] {
            FALSE => TRUE,
            TRUE => FALSE,
            _ => random.choice([0, 1, 2, 3, 5, 8, 13, 21, 127, NIL]).unwrap(),
        };
    }
}

#[test]
fn every_frame_reads_back_as_it_was_under_every_rule_set() {
    for seed in 0..samples::fuzz_seeds(6) {
        let (capture, live) = captured(&random_scene(seed), 45);
        let mut reader = CaptureReader::new(capture).unwrap();
        for frame in &live {
            assert_eq!(described(reader.frame()), described(frame), "seed {seed}");
            reader.advance().unwrap();
        }
        assert_eq!(reader.frame().number(), 45, "it stays at the last frame");
    }
}

#[test]
fn seeking_and_stepping_cross_from_block_to_block() {
    let (capture, live) = captured(&random_scene(0), 1220);
    assert_eq!(capture.blocks.len(), 3);
    let mut playback = Playback::read(capture, Default::default(), |reader| {
        if reader.frame().number() == 612 {
            assert!(matches!(reader.inputs(), [spawn] if spawn.frame == 612));
        }
    })
    .unwrap();
    for number in [599, 0, 601, 1220, 1199, 1200, 12, 1210] {
        playback.seek(number);
        assert_eq!(
            described(playback.shown()),
            described(&live[number as usize])
        );
        playback.step();
        let next = live.get(number as usize + 1).unwrap_or(&live[1220]);
        assert_eq!(described(playback.shown()), described(next));
    }
    playback.seek(u32::MAX);
    assert_eq!(playback.shown().number(), 1220);
}

#[test]
fn real_numbers_come_back_bit_for_bit() {
    let random = &mut Rng::with_seed(1);
    let mut values = vec![
        0.0,
        -0.0,
        f64::NAN,
        f64::INFINITY,
        f64::MIN,
        f64::MAX,
        5e-324,
    ];
    values.extend((0..500).map(|_| f64::from_bits(random.u64(..))));
    let mut packer = Packer::default();
    for value in &values {
        packer.push(&("name", value, 0xcb_u8));
    }
    let mut unpacker = Unpacker::new(&packer.finish(1)).unwrap();
    for value in &values {
        let (_, read, _): (String, f64, u8) = unpacker.next().unwrap();
        assert_eq!(read.to_bits(), value.to_bits());
    }
}

#[test]
fn steady_motion_takes_under_a_byte_a_number() {
    let mut packer = Packer::default();
    let mut position = Vec2::new(3.7, 900.1);
    let mut velocity = Vec2::new(0.31, 0.0);
    for _ in 0..300 {
        velocity.y -= 0.0107;
        position += velocity;
        packer.push(&position);
    }
    assert!(packer.finish(300).packed_bytes() < 2 * 300);
}

#[test]
fn declared_sizes_beyond_the_limits_are_refused_unread() {
    let (capture, _) = captured(&random_scene(0), 1);
    let mut endless = Capture::clone(&capture);
    endless.blocks[0] = Packer::default().finish(MOST_FRAMES + 2);
    assert_eq!(endless.check_limits(), Err(Damage::TooLarge));
    assert_eq!(capture.check_limits(), Ok(()));

    let bomb = super::compress(&vec![0; 1 << 20]);
    assert_eq!(super::decompress(&bomb, 1_000), Err(Damage::TooLarge));
}
