//! Every rule fires on a mistake, and stays quiet once it is mended.

use serde_json::Value;

use crate::{
    cases::{Case, SCENE, assert_cases, findings, in_scene, in_source, on},
    support::{Scratch, contact_lens, script},
};

const BALL: &str = "Circle(radius: 10)";
const COCOS2DX: (&str, &str) = ("RULES", r#"rules: "cocos2d-x","#);

const SEEN_IN_A_SCENE: &[Case] = &[
    in_scene(
        "solve-callback-never-fires",
        &[(
            BALL,
            r#"Circle(radius: 10), sensor: «true¦false», handlers: [(on: PreSolve, then: [Count("n", 1)])]"#,
        )],
    ),
    in_scene(
        "listener-off",
        &[
            ("listens: true", "listens: «false¦true»"),
            (
                BALL,
                r#"Circle(radius: 10), handlers: [(then: [Count("n", 1)])]"#,
            ),
        ],
    ),
    in_scene(
        "group-meets-nothing",
        &[(r#"group: "BALL""#, "group: «3¦2»")],
    ),
    in_scene("matrix-asymmetric", &[("meets", "«accepts¦meets»")]),
    in_scene(
        "group-hidden-by-collider",
        &[
            (
                "matrix: [",
                r#"matrix: [(name: "TOE", meets: ["DEFAULT"]), "#,
            ),
            (BALL, r#"Circle(radius: 10)«, group: "TOE"¦»"#),
        ],
    ),
    in_scene(
        "one-sided-mask",
        &[
            COCOS2DX,
            (BALL, "Circle(radius: 10), masks: (contact_test: 1)"),
            ("20))", "20))«¦, masks: (contact_test: 1)»"),
        ],
    ),
    in_scene(
        "collider-without-body",
        &[(
            "MORE",
            r#"(name: "Lift", position: (0, 200), components: [Body(kind: Kinematic, velocity: (9, 0))],
        children: [(name: "Step", components: [«¦Body(kind: Animated),» Collider(shape: Circle(radius: 9))])]),"#,
        )],
    ),
    in_scene(
        "nested-body",
        &[(
            "MORE",
            r#"(name: "Car", position: (90, 90), components: [Body(), Collider(shape: Circle(radius: 9))],
        children: [(name: "Wheel", components: [Body(), Collider(shape: Circle(radius: 9)), «¦Joint(kind: Hinge(), connected: "Car")»])]),"#,
        )],
    ),
    in_scene("degenerate-shape", &[("(800, 20)", "(800, «0¦20»)")]),
    in_scene("engine-version", &[("3.8.5", "«3.7.3¦3.8.5»")]),
    in_scene(
        "not-simulated",
        &[(
            "MORE",
            r#"(name: "Knight", components: [Foreign(class: "sp.Skeleton", properties: {
            "_sockets": List([Object("sp.Skeleton.SpineSocket", {"target": Node("Knight/«Hand¦Head»")})])})],
        children: [(name: "Head"), (name: "Hand", children: [(name: "Sword", components: [Collider(shape: Circle(radius: 9))])])]),"#,
        )],
    ),
];

const SEEN_IN_A_RUN: &[Case] = &[
    in_scene(
        "contact-call-no-effect",
        &[(
            BALL,
            "Circle(radius: 10), handlers: [(on: «PostSolve¦PreSolve», then: [SetRestitution(1)])]",
        )],
    ),
    in_scene(
        "impulse-outside-post-solve",
        &[(
            BALL,
            r#"Circle(radius: 10), handlers: [(on: «Begin¦PostSolve», then: [ReadImpulse("n")])]"#,
        )],
    ),
    in_scene(
        "world-changed-in-callback",
        &[(
            BALL,
            "Circle(radius: 10), handlers: [(on: «Begin¦Frame(20)», then: [Move(Own, (0, 900))])]",
        )],
    ),
    in_scene(
        "repeated-begin",
        &[(
            BALL,
            r#"«Polygon(points: [(-20, -10), (-10, -10), (0, 0), (10, -10), (20, -10), (0, 20)])¦Box(size: (40, 20))»,
        handlers: [(then: [Count("n", 1)])]"#,
        )],
    ),
    in_scene(
        "filter-in-callback",
        &[(
            BALL,
            r#"Circle(radius: 10), handlers: [(when: (other_group: "DEFAULT"«¦, normal: Up»), then: [Disable])]"#,
        )],
    ),
    in_scene(
        "mask-change-ignored",
        &[
            COCOS2DX,
            (
                BALL,
                "Circle(radius: 10), restitution: 0, handlers: [(on: Frame(«50¦2»), then: [SetMask(Own, Collision(0))])]",
            ),
            ("20))", "20))«¦, masks: (collision: 0)»"),
        ],
    ),
    in_scene(
        "tunnelling",
        &[(
            "MORE",
            r#"(name: "Zone", position: (90, 200), components: [Body(kind: Static, listens: true), Collider(shape: Box(size: («4¦80», 90)), sensor: true)]),
        (name: "Shot", position: (0, 200), components: [Body(velocity: (3600, 0)), Collider(shape: Circle(radius: 2))]),"#,
        )],
    ),
    in_scene(
        "speed-capped",
        &[("listens: true", "velocity: (0, «9000¦900»)")],
    ),
    in_scene(
        "tile-seam",
        &[(
            "MORE",
            r#"(name: "Tile", position: (0, 300), components: [Body(kind: Static), Collider(shape: Box(size: («100¦300», 20)), friction: 0)]),
        «(name: "Tile", position: (100, 300), components: [Body(kind: Static), Collider(shape: Box(size: (100, 20)), friction: 0)]),¦»
        (name: "Crate", position: (20, 320), components: [Body(velocity: (60, 0), fixed_rotation: true), Collider(shape: Box(size: (20, 20)))]),"#,
        )],
    ),
];

const SEEN_IN_SOURCE: &[Case] = &[
    in_source("script-error", "start() { this.n = «¦1»; }"),
    in_source("script-error", "start() { const n«¦ = 1»; }"),
    in_source("contact-call-no-effect", on!("«END_CONTACT¦PRE_SOLVE»", "contact.setFriction(0);")),
    in_source(
        "impulse-outside-post-solve",
        on!("«BEGIN_CONTACT¦POST_SOLVE»", "this.harm(contact);", "harm(it) { it.getImpulse(); }"),
    ),
    Case {
        scene: &[("listens: true", "listens: «false¦true»")],
        ..in_source("listener-off", on!("BEGIN_CONTACT", "this.n = 1;"))
    },
    Case {
        scene: &[("listens: true", "listens: false")],
        ..in_source(
            "listener-late",
            on!(
                "BEGIN_CONTACT",
                "this.n = 1;",
                "update() { this.getComponent(RigidBody2D).enabledContactListener = true; «¦this.getComponent(Collider2D).apply();» }"
            ),
        )
    },
    in_source("listens-on-node", "start() { this.«node¦getComponent(Collider2D)».on('begin-contact', () => this.n++); }"),
    in_source(
        "handler-not-registered",
        "«¦start() { this.getComponent(Collider2D).on('begin-contact', this.onBeginContact.bind(this)); }»
        onBeginContact(self, other) { this.n = 1; }",
    ),
    in_source(
        "handler-registered-twice",
        on!(
            "BEGIN_CONTACT",
            "this.n = 1;",
            "start() { «PhysicsSystem2D.instance.on(Contact2DType.BEGIN_CONTACT, this.hit, this);¦» }"
        ),
    ),
    in_source(
        "missing-off",
        "start() { PhysicsSystem2D.instance.on('begin-contact', «() => this.hit()¦this.hit, this»); } hit() { this.n = 1; }",
    ),
    in_source(
        "callback-arguments",
        "start() { this.getComponent(Collider2D).on('pre-solve', («contact, self, other¦self, other, contact») => contact.setFriction(0)); }",
    ),
    in_source("contact-field-missing", on!("BEGIN_CONTACT", "this.name = «contact.otherCollider¦other».node.name;")),
    in_source(
        "assumes-collider-order",
        on!(
            "BEGIN_CONTACT",
            "this.isGrounded = contact.getWorldManifold().normal.y «¦* (contact.colliderA === self ? 1 : -1) »< 0;"
        ),
    ),
    in_source(
        "kept-shared-object",
        on!("BEGIN_CONTACT", "this.last = «contact¦other»;", "update() { console.log(this.last?.«colliderA¦tag»); }"),
    ),
    in_source(
        "world-changed-in-callback",
        on!(
            "BEGIN_CONTACT",
            "«this.home();¦this.scheduleOnce(() => this.home());»",
            "home() { this.node.setPosition(0, 90); }"
        ),
    ),
        in_source("write-to-copy", "update() { this.getComponent(RigidBody2D).linearVelocity«.y = 5¦ = v2(0, 5)»; }"),
    in_source("needs-apply", "update() { const it = this.getComponent(Collider2D); it.sensor = true; «¦it.apply();» }"),
    in_source(
        "needs-apply",
        "update() {\n«¦// contact-lens-ignore needs-apply»\n this.getComponent(Collider2D).sensor = true; }",
    ),
    in_source("filter-in-callback", on!("PRE_SOLVE", "if (other.«group === 1¦tag === 1») contact.disabled = true;")),
    in_source("damage-from-velocity", on!("BEGIN_CONTACT", "this.health -= «other.body.linearVelocity.length()¦1»;")),
    in_source(
        "group-meets-nothing",
        "onLoad() { this.getComponent(Collider2D).group = «3¦2»; this.getComponent(Collider2D).apply(); }",
    ),
    in_source(
        "allclosest-missed",
        "update() { PhysicsSystem2D.instance.raycast(v2(0, 90), v2(0, -90), ERaycast2DType.«AllClosest¦All»); }",
    ),
    in_source(
        "local-coordinates",
        "update() { PhysicsSystem2D.instance.testPoint(this.node.«position¦worldPosition»); }",
    ),
    Case {
        scene: &[("RULES", r#"«rules: "creator-builtin",¦»"#)],
        ..in_source("query-unavailable", "update() { PhysicsSystem2D.instance.raycast(v2(0, 90), v2(0, -90)); }")
    },
];

const SEEN_IN_A_RUN_OF_SCRIPTS: &[Case] = &[
    in_source("script-error", "start() { this.«nothing¦node».name; }"),
    in_source(
        "script-error",
        "async start() { await 0; this.«nothing¦node».name; }",
    ),
    in_source("script-error", "start() { while («true¦false») {} }"),
    in_source(
        "heavy-callback",
        on!(
            "PRE_SOLVE",
            "for (let i = 0; i < «400000¦4»; i++) this.n = i;"
        ),
    ),
    in_source(
        "ray-starts-inside",
        "update() { PhysicsSystem2D.instance.raycast(v2(90, «5¦50»), v2(90, -50)); }",
    ),
    in_source(
        "many-queries",
        "update() { for (let i = 0; i < «50¦2»; i++) PhysicsSystem2D.instance.raycast(v2(90, 50), v2(i, -50)); }",
    ),
    in_source(
        "not-simulated",
        "start() { «PhysicsSystem.instance.emitEvents()¦v2()»; }",
    ),
];

/// A coin with no body, or with one in the broken version.
const COIN: (&str, &str) = (
    "MORE",
    r#"(name: "Coin", position: (7, 30), components: [«Body(kind: Static),¦» Collider(shape: Circle(radius: 9), sensor: true, tag: 3)]),"#,
);
const OLD_CREATOR: (&str, &str) = ("3.8.5", "3.8.1");

const fn with_coin(members: &str) -> Case<'_> {
    Case {
        scene: &[COIN],
        ..in_source("world-changed-in-callback", members)
    }
}

/// Each twin looks like its mistake, and is sound.
const LOOK_ALIKES: &[Case] = &[
    in_source(
        "write-to-copy",
        "update() { const body = this.getComponent(RigidBody2D); «¦body.linearVelocity = »v2(body.linearVelocity.x *= -1, 0); }",
    ),
    in_source(
        "group-meets-nothing",
        "onLoad() { const groups = { Hero: -1 }; «¦for (const name in groups) groups[name] = 2;» this.getComponent(Collider2D).group = groups.Hero; }",
    ),
    in_source(
        "group-meets-nothing",
        "onLoad() { const groups = { Hero: 3 }; «¦Object.assign(groups, this.saved);» this.getComponent(Collider2D).group = groups.Hero; }",
    ),
    in_source(
        "group-meets-nothing",
        "static HERO = -1; onLoad() { «¦Test.HERO = this.saved;» this.getComponent(Collider2D).group = Test.HERO; }",
    ),
    in_source(
        "assumes-collider-order",
        on!(
            "BEGIN_CONTACT",
            "this.isFlat = contact.getWorldManifold().normal.y «>¦!==» 0;"
        ),
    ),
    in_source(
        "assumes-collider-order",
        on!(
            "BEGIN_CONTACT",
            "const { y } = contact.getWorldManifold().normal; this.isFlat = y > 0.5«¦ || y < -0.5»;"
        ),
    ),
    in_source(
        "callback-arguments",
        "start() { this.getComponent(Collider2D).on('begin-contact', (contact, «self¦other») => { this.n = 1; }); }",
    ),
    in_source(
        "callback-arguments",
        "start() { this.getComponent(Collider2D).on('begin-contact', (contact) => { contact.«disabled = true¦node.name»; }); }",
    ),
    with_coin(on!(
        "BEGIN_CONTACT",
        "if (other.node.name == 'Coin') other.node.active = false;"
    )),
    with_coin(on!(
        "BEGIN_CONTACT",
        "if (other.tag !== 3 || this.isDead) return; other.node.active = false;"
    )),
    with_coin(on!(
        "BEGIN_CONTACT",
        "switch (other.tag) { case 3: other.node.active = false; }"
    )),
    with_coin(on!(
        "BEGIN_CONTACT",
        "const isCoin = other.node.name.startsWith('Co'); if (isCoin) other.node.active = false;"
    )),
    Case {
        scene: &[(
            "MORE",
            r#"(name: "Coin", components: [Collider(shape: Circle(radius: 9), tag: 3)]),"#,
        )],
        ..in_source(
            "world-changed-in-callback",
            on!(
                "BEGIN_CONTACT",
                "if (other.tag === 3 «||¦&&» this.isHungry) other.node.active = false;"
            ),
        )
    },
    in_source(
        "world-changed-in-callback",
        on!(
            "BEGIN_CONTACT",
            "Test.make(this.node);",
            "static make(parent) { const node = new cc.Node(); «node.addComponent(RigidBody2D);¦» parent.addChild(node); }"
        ),
    ),
    in_source(
        "world-changed-in-callback",
        on!(
            "BEGIN_CONTACT",
            "const node = new cc.Node(); node.parent = this.node; node.addComponent(«RigidBody2D¦cc.Sprite»);"
        ),
    ),
    Case {
        scene: &[OLD_CREATOR],
        ..in_source(
            "engine-version",
            on!(
                "BEGIN_CONTACT",
                "«self.node.destroy()¦this.scheduleOnce(() => self.node.destroy())»;"
            ),
        )
    },
    in_source(
        "write-to-copy",
        "update() { const body = this.getComponent(RigidBody2D); const v = body.linearVelocity; v.x += 1; «¦body.linearVelocity = v;» }",
    ),
    in_source(
        "write-to-copy",
        "update() { const body = this.getComponent(RigidBody2D); «¦body.linearVelocity = »body.linearVelocity.multiplyScalar(2); }",
    ),
    in_source(
        "write-to-copy",
        "update() { const body = this.getComponent(RigidBody2D); cc.Vec2.set(body.linearVelocity«¦.clone()», 1, 2); }",
    ),
    in_source(
        "write-to-copy",
        "start() { const system = PhysicsSystem2D.instance; system.gravity.y = -50; «¦system.gravity = system.gravity;» }",
    ),
];

#[test]
fn sound_code_that_looks_like_a_mistake_raises_no_alarm() {
    assert_cases(LOOK_ALIKES, false);
}

#[test]
#[cfg(feature = "scripts")]
fn a_run_too_lets_a_handler_switch_off_a_node_without_a_body() {
    let members = on!(
        "BEGIN_CONTACT",
        "if (other.tag === 3) other.node.active = false;"
    );
    assert_cases(&[with_coin(members)], true);
}

#[test]
fn a_hit_box_without_a_body_is_only_a_note_if_it_is_switched_on_for_each_blow() {
    let attack = "attack() { this.node.getChildByName('Fist').active = true; }";
    for (active, members, severity) in [
        (true, "", "warning"),
        (false, "", "note"),
        (true, attack, "note"),
    ] {
        let with_fist = format!(
            r#"(name: "Ball", children: [(name: "Fist", active: {active}, components: [Collider(shape: Circle(radius: 9))])],"#
        );
        let case = Case {
            rule: "collider-without-body",
            scene: &[(r#"(name: "Ball","#, &with_fist)],
            members,
        };
        let found = findings(case, true, false);
        assert_eq!(found.len(), 1, "{found:?}");
        assert_eq!(found[0]["rule"], case.rule);
        assert_eq!(found[0]["severity"], severity, "{active} {members}");
    }
}

#[test]
fn removing_a_body_in_a_callback_is_warned_of_at_its_line_in_the_versions_where_it_throws() {
    for (version, throws) in [
        ("3.6.2", true),
        ("3.7.3", false),
        ("3.8.4", true),
        ("3.8.5", false),
    ] {
        let case = Case {
            scene: &[("3.8.5", version)],
            ..in_source(
                "engine-version",
                on!("BEGIN_CONTACT", "other.node.destroy();"),
            )
        };
        let mut found = findings(case, true, false);
        found.retain(|finding| finding["rule"] == case.rule && finding["severity"] == "warning");
        let lines: Vec<_> = found.iter().map(|finding| &finding["line"]).collect();
        assert_eq!(lines, if throws { vec![4] } else { vec![] }, "{version}");
    }
}

#[test]
fn rules_of_a_scene() {
    assert_cases(SEEN_IN_A_SCENE, false);
}

#[test]
fn rules_of_a_run() {
    assert_cases(SEEN_IN_A_RUN, true);
}

#[test]
fn rules_of_source() {
    assert_cases(SEEN_IN_SOURCE, false);
}

#[test]
#[cfg(feature = "scripts")]
fn rules_of_a_run_of_scripts() {
    assert_cases(SEEN_IN_A_RUN_OF_SCRIPTS, true);
}

/// The `script-error` findings of a run of a class with these members, which start on line 2.
#[cfg(feature = "scripts")]
fn script_errors(members: &str) -> Vec<Value> {
    let mut found = findings(in_source("script-error", members), true, true);
    found.retain(|finding| finding["rule"] == "script-error");
    found
}

#[test]
#[cfg(feature = "scripts")]
fn a_line_that_throws_in_every_frame_is_one_error_with_a_count() {
    let found = script_errors("update() {\nthrow new Error('no map');\n}");
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!(found[0]["severity"], "error");
    assert_eq!(found[0]["line"], 3);
    assert_eq!(found[0]["count"], 60);
    assert!(found[0]["message"].as_str().unwrap().contains("no map"));
}

#[test]
#[cfg(feature = "scripts")]
fn a_syntax_error_that_reading_and_the_run_both_meet_is_one_finding() {
    let found = script_errors("start() { this.n = ; }");
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!(found[0]["line"], 2);
}

#[test]
#[cfg(feature = "scripts")]
fn an_error_is_a_note_only_just_after_a_stand_in_in_the_same_function() {
    let cases = [
        ("update() { GAP(); THROW }", "note"),
        ("update() {\nGAP(() => 1);\nTHROW\n}", "note"),
        (
            "n = 0; update() {\nGAP();\nif (++this.n > 9) THROW\n}",
            "note",
        ),
        ("start() { GAP(); }\nupdate() { THROW }", "error"),
        ("start() {\nGAP();\n}\nupdate() {\nTHROW\n}", "error"),
        (
            "n = 0; update() {\nif (++this.n > 9) THROW\nGAP();\n}",
            "error",
        ),
    ];
    for (members, severity) in cases {
        let members = members
            .replace("GAP", "PhysicsSystem.instance.emitEvents")
            .replace("THROW", "throw new Error('no map');");
        let found = script_errors(&members);
        assert_eq!(found.len(), 1, "{members}: {found:?}");
        assert_eq!(found[0]["severity"], severity, "{members}");
        let message = found[0]["message"].as_str().unwrap();
        assert_eq!(message.contains("emitEvents"), severity == "note");
    }
}

/// The rule, severity and place of each finding in `SCENE`, in a project with these files.
fn findings_with_files(files: &[(&str, &str)], more_arguments: &[&str]) -> Vec<String> {
    let scratch = Scratch::new();
    for (file, text) in files {
        scratch.write(file, text);
    }
    let scene = scratch.write("a.ron", SCENE.replace("RULES", "").replace("MORE", ""));
    let ran = contact_lens(&[&["check", &scene, "--json"], more_arguments].concat());
    let found = ran.json()["findings"].as_array().unwrap().clone();
    let line_of = |finding: &Value| {
        let [rule, severity, file, line] =
            ["rule", "severity", "file", "line"].map(|key| &finding[key]);
        format!("{rule} {severity} {file}:{line}").replace('"', "")
    };
    found.iter().map(line_of).collect()
}

#[test]
#[cfg(feature = "scripts")]
fn an_error_that_follows_from_a_package_that_is_not_installed_is_a_note() {
    let members = "start() {\nconst level = kit.level;\nthrow new Error('no level');\n}\nupdate() { this.nothing.name; }";
    let text = format!("import kit from 'kit'; {}", script("Test", members));
    let files = [
        ("package.json", r#"{"dependencies": {"kit": "1"}}"#),
        ("assets/Test.ts", &text),
    ];
    let mut found = findings_with_files(&files, &["--frames", "2", "--scripts"]);
    found.retain(|finding| finding.starts_with("script-error"));
    assert_eq!(
        found,
        [
            "script-error error assets/Test.ts:6",
            "script-error note assets/Test.ts:4"
        ]
    );
}

#[test]
fn an_extension_is_followed_into_and_only_the_game_is_blamed() {
    let library = "import { RigidBody2D } from 'cc';
        export function hide(node) { node.active = false; }
        export function kick(node) { node.getComponent(RigidBody2D).linearVelocity.y = 5; }";
    for specifier in ["db://kit/Tools", "tools"] {
        let members = on!("BEGIN_CONTACT", "hide(this.node);");
        let text = format!(
            "import {{ hide }} from '{specifier}'; {}",
            script("Test", members)
        );
        let files = [
            ("assets/Test.ts", text.as_str()),
            (
                "extensions/kit/package.json",
                r#"{"name": "kit", "contributions": {"asset-db": {"mount": {"path": "./assets"}}}}"#,
            ),
            ("extensions/kit/assets/Tools.ts", library),
            (
                "settings/v2/packages/project.json",
                r#"{"script": {"importMap": "project://map.json"}}"#,
            ),
            (
                "map.json",
                r#"{"imports": {"tools": "./extensions/kit/assets/Tools.ts"}}"#,
            ),
        ];
        assert_eq!(
            findings_with_files(&files, &[]),
            ["world-changed-in-callback warning assets/Test.ts:4"]
        );
    }
}

#[test]
fn disabling_once_in_begin_works_and_so_is_only_a_note() {
    let members = on!("BEGIN_CONTACT", "contact.disabledOnce = true;");
    let found = findings(in_source("contact-call-no-effect", members), true, false);
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!(found[0]["rule"], "contact-call-no-effect");
    assert_eq!(found[0]["severity"], "note");
}

#[test]
fn the_platformers_five_mistakes_are_shown_at_their_lines() {
    let ran = contact_lens(&["check", "scenes/platformer"]);
    let rules: Vec<_> = ran
        .stdout
        .lines()
        .filter_map(|line| line.split_once("]: ")?.0.split('[').nth(1))
        .collect();
    assert_eq!(
        rules,
        [
            "listener-off",
            "listens-on-node",
            "needs-apply",
            "local-coordinates",
            "contact-call-no-effect"
        ]
    );
    assert!(
        ran.stdout.contains("Spring.ts:15:9")
            && ran
                .stdout
                .contains("15 |         contact.setRestitution(1.3);")
    );
}

/// What `check` prints for `SCENE` with these members in its script, and the ball so named.
fn printed(members: &str, ball: &str) -> String {
    let scratch = Scratch::new();
    scratch.write("assets/Test.ts", script("Test", members));
    let scene = SCENE
        .replace("RULES", "")
        .replace("MORE", "")
        .replace("Ball", ball);
    contact_lens(&["check", &scratch.write("a.ron", scene)]).stdout
}

#[test]
fn the_mark_is_under_the_code_after_tabs_and_chinese() {
    let members = "\tupdate() { /* 传感器 */ this.getComponent(Collider2D).sensor = true; }";
    let text = printed(members, "Ball");
    let frame = [
        " --> assets/Test.ts:2:23",
        "  |",
        "2 |     update() { /* 传感器 */ this.getComponent(Collider2D).sensor = true; }",
        "  |                             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^",
    ];
    assert!(text.starts_with("warning[needs-apply]: "), "{text}");
    assert!(text.contains(&frame.join("\n")), "{text}");
    assert!(text.contains("\n  = fix: Call apply()"), "{text}");
}

#[test]
fn related_lines_are_shown_with_their_labels() {
    let members = on!(
        "BEGIN_CONTACT",
        "this.harm(contact);",
        "harm(hit) { hit.getImpulse(); }"
    );
    let text = printed(members, "Ball");
    assert!(text.contains("--> assets/Test.ts:5:13"), "{text}");
    assert!(text.contains("::: assets/Test.ts:4:29"), "{text}");
    assert!(text.contains(" ------------------ "), "{text}");
}

#[test]
fn a_pipe_gets_no_colour_and_no_control_characters() {
    let members = "update() { this.getComponent(Collider2D).sensor = '\x1b[2J\u{9b}\u{202e}'; }";
    let text = printed(members, r"B\u{1b}all");
    assert!(text.contains("[2J"), "{text}");
    assert!(!text.contains(['\x1b', '\u{9b}', '\u{202e}']), "{text:?}");
}
