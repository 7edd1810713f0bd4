//! Scripts that fail, the engine's versions, and cocos2d-x.

use std::fs;

use super::{Advice, advice, scenery::*};
use crate::{
    cases::on,
    support::{Scratch, contact_lens},
};

pub const ALL: &[Advice] = &[
    advice(
        "script-error",
        "start() { this.n = this.«nothing¦node».name; }",
        "t.n",
    ),
    advice(
        "not-simulated",
        "update() { this.n = «PhysicsSystem.instance.raycastClosest()¦PhysicsSystem2D.instance.raycast(v2(90, 90), v2(90, -90)).length > 0»; }",
        "t.n === true",
    ),
    advice(
        "input-missed",
        "start() { cc.find('Go').addComponent(cc.Button).node.on('click', () => this.n = 1); }",
        "t.n",
    )
    .with(&[("MORE", r#"(name: "Go", position: (300, 300), components: [UiTransform(size: (90, 90))]),"#)])
    .with_files(&[("input.json", r#"{"version": 1, "inputs": [{"frame": 9, "press": "«Begin¦Go»"}]}"#)]),
    advice(
        "engine-version",
        on!("BEGIN_CONTACT", "this.node.destroy();"),
        "!t.isValid",
    )
    .with(&[made_with!(3, 8, 1)]),
    advice(
        "engine-version",
        on!("BEGIN_CONTACT", "this.n = (this.n ?? 0) + 1;"),
        "t.n === 1 && at('Level/Ball').y < 22",
    )
    .with(&[made_with!(3, 8, 3), ("Body(kind: Static),", "«¦Body(kind: Static),»")]),
    advice(
        "engine-version",
        "",
        "at('Level/Ball').y > 10",
    )
    .with(&[made_with!(3, 7, 1), ("Body(kind: Static),", "«¦Body(kind: Static),»")]),
    advice(
        "engine-version",
        "",
        "at('Level/Ball').y === 25",
    )
    .with(&[made_with!(3, 6, 2), ("listens: true", "enabled: false«¦, kind: Static»"), ("radius: 10)", "radius: 10)«¦, enabled: false»")]),
    advice(
        "engine-version",
        ray_to_the_right!(", ERaycast2DType.Closest, 1 << 2", "this.n = hits[0]?.collider.node.name;"),
        "t.n === 'Foe'",
    )
    .with(&[made_with!(3, 8, 4), GROUP_FOE, WALL_THEN_FOE]),
    advice(
        "one-sided-mask",
        "",
        "at('Level/Ball').y > 10",
    )
    .with(&[("RULES", r#"rules: "cocos2d-x","#), ("radius: 10)", "radius: 10), masks: (category: 2, collision: 1)"), ("(800, 20))", "(800, 20)), masks: (category: 1, collision: «0¦2»)")]),
    advice(
        "mask-change-ignored",
        "",
        "at('Level/Ball').y < 15",
    )
    .with(&[("RULES", r#"rules: "cocos2d-x","#), ("radius: 10)", "radius: 10), restitution: 0, masks: (contact_test: 1),
            handlers: [(on: «Frame(25), then: [SetMask(Own, Collision(0))]¦PreSolve, then: [ReturnFalse]»)]"), ("(800, 20))", "(800, 20)), masks: (contact_test: 1)")]),
    advice(
        "static-tiles-notify",
        "n = 0; start() { PhysicsSystem2D.instance.on('pre-solve', () => this.n++, this); }",
        "t.n === 0",
    )
    .with(&[("RULES", r#"rules: "cocos2d-x","#), ("(800, 20))", "(800, 20)), masks: (category: 2)"), ("radius: 10)", "radius: 10), masks: (category: 2)"), ("MORE", r#"(name: "Row", position: (300, 300), components: [Body(kind: Static), Collider(shape: Box(size: (32, 32)), offset: (0, 0), masks: (contact_test: «1¦0»)), Collider(shape: Box(size: (32, 32)), offset: (9, 0), masks: (contact_test: «1¦0»)), Collider(shape: Box(size: (32, 32)), offset: (18, 0), masks: (contact_test: «1¦0»))]),
            (name: "Row", position: (300, 330), components: [Body(kind: Static), Collider(shape: Box(size: (32, 32)), offset: (0, 0), masks: (contact_test: «1¦0»)), Collider(shape: Box(size: (32, 32)), offset: (9, 0), masks: (contact_test: «1¦0»)), Collider(shape: Box(size: (32, 32)), offset: (18, 0), masks: (contact_test: «1¦0»))]),"#)]),
];

#[test]
fn lost_settings_are_one_finding_until_they_are_back() {
    const SETTINGS: &str = "settings/v2/packages/project.json";
    let game = Scratch::with_shooter();
    let alarms = || {
        let found = contact_lens(&["check", &game.path(""), "--json"]).json();
        let found = found["findings"].as_array().unwrap().iter();
        let alarms = found.filter(|finding| finding["severity"] != "note");
        alarms
            .map(|finding| finding["rule"].to_string())
            .collect::<Vec<_>>()
    };
    let trace = || {
        contact_lens(&[
            "trace",
            &game.path("assets/scenes/Level2.scene"),
            "--frames",
            "90",
            "--scripts",
        ])
        .stdout
    };
    let settings = fs::read(game.path(SETTINGS)).unwrap();
    fs::remove_file(game.path(SETTINGS)).unwrap();
    assert_eq!(alarms(), [r#""settings-missing""#]);
    assert!(!trace().contains("BEGIN_CONTACT"));

    game.write(SETTINGS, settings);
    assert!(alarms().is_empty());
    assert!(trace().contains("BEGIN_CONTACT"));

    game.write(
        "settings/v2/packages/engine.json",
        r#"{"modules": {"includeModules": ["2d"]}}"#,
    );
    assert_eq!(alarms(), [r#""settings-missing""#]);
}

#[test]
fn a_missing_value_is_named_with_the_scene_that_lacks_it() {
    let game = Scratch::with_shooter();
    let level = game.path("assets/scenes/Level2.scene");
    for (code, advice) in [
        ("this.flag.active = true", "this.flag is an empty property."),
        ("instantiate(this.flag)", "this.flag is an empty property."),
        (
            "this.art = this.node.getChildByName('Art');\nthis.art.active = true",
            "this.node.getChildByName('Art') finds nothing.",
        ),
        (
            "this.never.active = true",
            "this.never is never given a value.",
        ),
        (
            "this.later.active = true; this.later = this.node",
            "this.later is still empty",
        ),
    ] {
        let script = format!(
            "import {{ _decorator, Component, Node, instantiate }} from 'cc';
            @_decorator.ccclass('Truce') export class Truce extends Component {{
                @_decorator.property({{
                    type: Node,
                }})
                flag: Node = null;
                start() {{ {code}; }}
            }}"
        );
        game.write("assets/scripts/Truce.ts", script);
        let found = contact_lens(&["check", &level, "--frames", "2", "--scripts", "--json"]).json();
        let fix = found["findings"][0]["fix"].as_str().unwrap();
        assert!(
            fix.starts_with(&format!("In Level2.scene, {advice}")),
            "{fix}"
        );
    }
}

#[test]
fn a_script_with_a_comment_in_another_encoding_runs() {
    let game = Scratch::with_shooter();
    let mut script = fs::read(game.path("assets/scripts/Gun.ts")).unwrap();
    // Windows-1251.
    script.extend(b"// \xEF\xF3\xEB\xFF \xFF\n");
    game.write("assets/scripts/Gun.ts", script);
    let level = game.path("assets/scenes/Level2.scene");
    let ran = contact_lens(&["check", &level, "--frames", "2", "--scripts"]);
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""), "{}", ran.stdout);
}
