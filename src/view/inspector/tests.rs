//! The Inspector, as text.

use super::{
    ComponentForm, Condition, Field, FieldSwitch, Input, Inspected, KindNote, NodeFacts,
    SceneFacts, addable_components, addable_deeds, component_order, component_title, deed_field,
    has_listener_number, kinds_of_prefab, placement_fields, scene_fields, triggers,
};
use crate::{
    geometry::Vec2,
    rules::RuleSet,
    scene::{
        Component, Conditions, Edit, Handler, Joint, JointType, Node, Settings, Trigger, samples,
    },
    view::item_name,
    workspace::{
        Command, Item, Patience, Workspace, collisions,
        samples::{Shooter, with_scene},
    },
};

fn input_text(input: &Input) -> String {
    let pair = |value: Vec2| format!("({}, {})", value.x, value.y);
    match input {
        Input::Flag(value) => value.to_string(),
        Input::Number { value, .. } | Input::Amount { value, .. } | Input::Tag(value) => {
            value.to_string()
        }
        Input::Vector { value, .. } => pair(**value),
        Input::LinearVelocity(pixels) => pair(**pixels / 32.0),
        Input::AngularVelocity(degrees) => degrees.to_radians().to_string(),
        Input::Material { value, default } => value.unwrap_or(*default).to_string(),
        Input::Gravity { value, default } => pair(value.unwrap_or(*default)),
        Input::Count(count) => count.to_string(),
        Input::Text(text) | Input::CounterName(text) | Input::SceneName(text) => {
            format!("{text:?}")
        }
        Input::BodyType(kind) => kind.title().to_string(),
        Input::Group(group) => format!("row {}", group.row().unwrap()),
        Input::CategoryBits(group) => format!("bits {:#x}", group.bits()),
        Input::ConnectedBody(path) => format!("{path:?}"),
        Input::Points(points) => format!("{} points", points.len()),
        Input::Margin(margin) => format!("{margin:?}"),
        Input::Direction(direction) => format!("{direction:?}"),
        Input::Target(target) => format!("{target:?}"),
        Input::MaskChange(change) => format!("{change:?}"),
        Input::ReadOnly(text) => format!("<{text}>"),
    }
}

fn field_text(field: &Field) -> String {
    let mut words = vec![field.name.clone()];
    match &field.switch {
        Some(FieldSwitch::Automatic(is_on)) => words.push(format!("[auto {is_on}]")),
        Some(FieldSwitch::Enabled(is_on)) => words.push(format!("[{is_on}]")),
        None => {}
    }
    words.extend(field.inputs.iter().map(input_text));
    words.join(" ")
}

fn fields_text(fields: &[Field]) -> String {
    fields.iter().map(field_text).collect::<Vec<_>>().join("; ")
}

/// Of the components of a scene file, one line for each.
fn components_text(components: &str, rules: RuleSet) -> Vec<String> {
    let mut scene = samples::scene(&format!(
        r#"nodes: [(name: "A", components: [{components}])]"#
    ));
    let node = &mut scene.nodes[0];
    let mut lines = Vec::new();
    for index in component_order(node) {
        let component = &mut node.components[index];
        let mut line = format!("{}: ", component_title(component));
        let form = ComponentForm::of(component, rules, None);
        if let Some(note) = form.note {
            line += &note.to_string();
            if !form.fields.is_empty() {
                line += "; ";
            }
        }
        if form.masks.is_some() {
            line += "masks; ";
        }
        lines.push(line + &fields_text(&form.fields));
    }
    lines
}

fn facts_text(workspace: &Workspace) -> Vec<String> {
    let Inspected::Node(id) = Inspected::of(workspace) else {
        panic!("no node is selected");
    };
    let facts = NodeFacts::of(workspace, id);
    let mut lines = vec![facts.node.name.clone()];
    lines.extend(facts.scope.map(|scope| scope.to_string()));
    for item in &facts.selected {
        lines.push(format!("Selected {}", item_name(workspace, item)));
    }
    for note in facts.kind_notes {
        lines.push(match note {
            KindNote::Hint(text) => text.to_string(),
            KindNote::Link(id) => format!("All: {}", item_name(workspace, &Item::Kind(id))),
            KindNote::Warning(text) => format!("! {text}"),
        });
    }
    lines.push(facts.motion_title.to_string());
    lines.extend(facts.motion.iter().map(|line| line.text.to_string()));
    lines.push(facts.placement_title.to_string());
    for row in facts.contacts.touching.iter().flatten() {
        let other = item_name(workspace, &Item::Collider(row.other));
        lines.push(format!("Touching {other}"));
    }
    lines.extend(
        facts
            .changed_by_run
            .iter()
            .map(|change| format!("* {change}")),
    );
    lines
}

fn select(workspace: &mut Workspace, paths: &[&str]) {
    let nodes = paths.iter().map(|path| workspace.node_at(path).unwrap());
    workspace.send(Command::Select(nodes.map(Item::Node).collect()));
}

#[test]
fn a_body_and_a_collider_have_groups_or_masks_as_the_rules_have() {
    let components = "Collider(shape: Circle(radius: 9), friction: 0.7), Body(kind: Static)";
    let with_groups = [
        "RigidBody2D: Type Static; Group row 0; Contact listener false",
        "CircleCollider2D: Radius 9; Offset (0, 0); Group row 0; Sensor false; Density 1; \
         Friction 0.7; Restitution 0; Tag 0",
    ];
    let with_masks = [
        "RigidBody2D: Type Static",
        "CircleCollider2D: masks; Radius 9; Offset (0, 0); Sensor false; Density 0.1; \
         Friction 0.7; Restitution 0.5; Tag 0",
    ];
    for rules in RuleSet::ALL {
        let expected = if rules.filters_by_masks() {
            with_masks
        } else {
            with_groups
        };
        assert_eq!(components_text(components, rules), expected, "{rules:?}");
    }
}

#[test]
fn a_body_that_can_move_has_fields_for_that() {
    let expected = "RigidBody2D: Type Dynamic; Linear Velocity (3, 4); Angular Velocity 0; \
        Gravity Scale 1; Linear Damping 0; Angular Damping 0; Bullet true; Fixed Rotation false; \
        Allow Sleep true; Awake On Load true";
    let body = "Body(velocity: (3, 4), bullet: true)";
    assert_eq!(components_text(body, RuleSet::COCOS2DX), [expected]);

    let in_editors_units = components_text("Body(velocity: (64, 16))", RuleSet::CREATOR);
    assert!(in_editors_units[0].contains("Linear Velocity (2, 0.5)"));
}

#[test]
fn each_shape_and_joint_that_can_be_added_has_its_own_fields() {
    let mut shapes = Vec::new();
    for mut component in addable_components(&Node::default()) {
        if let Component::Collider(_) = component {
            let title = component_title(&component).to_owned();
            let text =
                fields_text(&ComponentForm::of(&mut component, RuleSet::CREATOR, None).fields);
            shapes.push(format!(
                "{title}: {}",
                text.split_once("; Offset").unwrap().0
            ));
        }
    }
    let expected = [
        "BoxCollider2D: Size (50, 50)",
        "CircleCollider2D: Radius 25",
        "PolygonCollider2D: Points 3 points",
        "EdgeBox (cocos2d-x): Size (400, 400); Border 1",
        "EdgeSegment (cocos2d-x): End (-50, 0); End (50, 0); Border 1",
    ];
    assert_eq!(shapes, expected);

    let shared = "Connected body None; Anchor (0, 0); Its anchor (0, 0); The two collide false; ";
    let own_fields = JointType::all().map(|kind| {
        let mut joint = Component::Joint(Joint {
            kind,
            ..Joint::default()
        });
        let text = fields_text(&ComponentForm::of(&mut joint, RuleSet::CREATOR, None).fields);
        text.strip_prefix(shared).unwrap().to_owned()
    });
    let expected = [
        "Length [auto true] 5",
        "Length [auto true] 10; Frequency 5; Damping ratio 0.7",
        "Limits [false] 0 0; Motor false; Motor speed 0; Motor strength 1000",
        "Angle [auto true] 0; Limits [false] 0 0; Motor false; Motor speed 1000; \
         Motor strength 1000",
        "Angle 90; Frequency 5; Damping ratio 0.7; Motor false; Motor speed 0; Motor strength 1000",
        "Frequency 0.7; Damping ratio 0.5",
        "Offset [auto true] (0, 0); Angle 0; Most force 5; Most torque 0.7; Correction 0.3",
        "Most force 1000; Frequency 5; Damping ratio 0.7",
    ];
    assert_eq!(own_fields, expected);
}

#[test]
fn scripts_come_before_layout_and_only_their_plain_values_can_be_edited() {
    let components = r#"
        Foreign(class: "cc.Sprite"),
        UiTransform(size: (8, 9)),
        Widget(left: Pixels(5)),
        Script(file: "assets/Gun.ts", properties: {
            "aim": Object("cc.Vec2", {"x": Number(1), "y": Number(2)}),
            "armed": Bool(true),
            "label": Text("Gun"),
            "owner": Node("A"),
            "shots": List([Null, Null]),
        }),
    "#;
    let expected = [
        r#"Gun.ts: Saved values, which the script starts from. They are not live.; aim 1 2; armed true; label "Gun"; owner <A>; shots <[2]>"#,
        "UITransform: Size (8, 9); Anchor (0.5, 0.5)",
        "Widget: left Some(Pixels(5.0)); horizontalCenter None; right None; bottom None; \
         verticalCenter None; top None",
        "Sprite: Physics does not read this component.",
    ];
    assert_eq!(components_text(components, RuleSet::CREATOR), expected);
}

#[test]
fn a_handler_is_offered_what_its_engine_has() {
    let deeds = |rules| {
        let mut deeds = addable_deeds(rules);
        fields_text(&deeds.iter_mut().map(deed_field).collect::<Vec<_>>())
    };
    let setters = "setFriction 0; setRestitution 1; setTangentSpeed 3";
    let others = "Add getImpulse() to \"damage\"; Add to counter \"count\" 1; \
        Set flag \"flag\" true; Destroy Own; Deactivate Own; Move Own (0, 0)";
    for rules in RuleSet::ALL {
        let [steering, regrouping] = if rules.filters_by_masks() {
            ["return false; ignore()", "Mask Own Collision(0)"]
        } else {
            [
                "disabled = true; disabledOnce = true",
                "Set group of Own row 0",
            ]
        };
        assert_eq!(
            deeds(rules),
            format!("{setters}; {steering}; {others}; {regrouping}")
        );
        assert_eq!(
            has_listener_number(&Handler::default(), rules),
            rules.filters_by_masks()
        );
    }

    let trigger_names = |rules| {
        let names = triggers(Trigger::Begin, rules)
            .into_iter()
            .map(|(_, name)| name);
        names.collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        trigger_names(RuleSet::CREATOR),
        "BEGIN_CONTACT, PRE_SOLVE, POST_SOLVE, END_CONTACT, At frame"
    );
    assert_eq!(
        trigger_names(RuleSet::COCOS2DX),
        "onContactBegin, onContactPreSolve, onContactPostSolve, onContactSeparate, At frame"
    );
}

#[test]
fn each_condition_is_added_with_a_usual_value_and_removed_again() {
    let mut when = Conditions::default();
    let mut lines = Vec::new();
    for condition in Condition::ALL {
        assert!(condition.input(&mut when, RuleSet::CREATOR).is_none());
        condition.add_to(&mut when);
        let input = condition.input(&mut when, RuleSet::COCOS2DX).unwrap();
        lines.push(format!("{} {}", condition.title(), input_text(&input)));
        condition.remove_from(&mut when);
        assert_eq!(when, Conditions::default());
    }
    let expected = [
        "if the other is in bits 0x1",
        "if the other's tag is 0",
        "if the normal points Up",
        "if the impulse is above 100",
        "only so many times 1",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_node_tells_how_it_moves_what_it_touches_and_what_the_run_has_changed() {
    let (mut workspace, _home) = with_scene(
        r#"settings: (gravity: (0, 0)), nodes: [
            (name: "Zone", components: [
                Body(kind: Static), Collider(shape: Box(size: (99, 99)), sensor: true),
            ]),
            (name: "Crate", components: [
                Body(velocity: (60, 0)), Collider(shape: Box(size: (32, 64))),
            ]),
        ], handlers: [(on: Frame(3), then: [Deactivate(Node("Zone")), Count("calls", 2)])]"#,
    );
    workspace.send(Command::Seek(2));
    select(&mut workspace, &["Crate"]);
    let expected = [
        "Crate",
        "In frame 2",
        "At 2.0, 0.0, turned 0.0°",
        "Moving 60.0, 0.0 px/s, spinning 0.0°/s",
        "2.00 kg, awake",
        "At the start",
        "Touching Zone",
    ];
    assert_eq!(facts_text(&workspace), expected);

    workspace.send(Command::Seek(4));
    select(&mut workspace, &["Crate", "Zone"]);
    let expected = [
        "Zone",
        "2 nodes are selected. Fields change in all.",
        "Selected Crate",
        "Selected Zone",
        "In frame 4",
        "At 0.0, 0.0, turned 0.0°",
        "At the start",
        "* Zone: set Node > Active to false (was true)",
    ];
    assert_eq!(facts_text(&workspace), expected);

    // Were the last line to go while the new run is made, the fields would move under the pointer.
    workspace.patience = Patience::Never;
    let edit = Edit::SetActive {
        node: "Zone".into(),
        active: false,
    };
    workspace.apply(edit.into());
    assert!(workspace.run.is_outdated());
    assert_eq!(facts_text(&workspace), expected);

    select(&mut workspace, &[]);
    assert_eq!(Inspected::of(&workspace), Inspected::Scene);
    assert_eq!(SceneFacts::of(&workspace).counters, ["calls = 2"]);
}

#[test]
fn a_spawned_node_leads_to_its_kind_and_a_prefab_lists_its_kinds() {
    let shot = "assets/prefabs/Shot.prefab";
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    workspace.send(collisions::Command::Spawn {
        name: Some(shot.into()),
        at: Vec2::ZERO,
        velocity: None,
    });
    let spawned = workspace.frame().nodes().max().unwrap();
    workspace.send(Command::Select(vec![Item::Node(spawned)]));
    let expected = [
        "Shot",
        "Spawned in this run. Changes hold from this frame on, and are not saved.",
        "All: Shot",
    ];
    assert_eq!(facts_text(&workspace)[..3], expected);

    let kinds = kinds_of_prefab(&workspace, shot).unwrap();
    assert_eq!(
        kinds.iter().map(|kind| &kind.name).collect::<Vec<_>>(),
        ["Shot"]
    );
}

#[test]
fn the_scene_shows_the_gravity_of_its_rules_until_it_has_its_own() {
    let mut name = "Level".to_owned();
    let mut settings = Settings::default();
    assert_eq!(
        fields_text(&scene_fields(&mut name, &mut settings, RuleSet::COCOS2DX)),
        r#"Name "Level"; Gravity (0, -98); Screen (1280, 720)"#
    );
    assert_eq!(
        fields_text(&placement_fields(&mut Node::default().placement())),
        "Position (0, 0); Angle 0; Scale (1, 1)"
    );
}
