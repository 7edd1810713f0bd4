//! Bodies, colliders and groups.

use super::{Advice, advice, scenery::*};
use crate::cases::on;

pub const ALL: &[Advice] = &[
    advice(
        "needs-apply",
        "start() { this.scheduleOnce(() => {
        this.getComponent(Collider2D).sensor = true;
        }, 0.05); }",
        "at('Level/Ball').y < 0",
    ),
    advice(
        "needs-apply",
        on!("BEGIN_CONTACT", "if (!self.sensor) self.sensor = true;"),
        "at('Level/Ball').y < 0",
    ),
    advice(
        "needs-apply",
        "start() { this.scheduleOnce(() => {
        this.getComponent(RigidBody2D).group = 4;
        }, 0.05); }",
        "at('Level/Ball').y < 0",
    )
    .with(&[(r#"["DEFAULT"])"#, r#"["DEFAULT"]), (name: "GHOST", meets: ["GHOST"])"#)]),
    advice(
        "write-to-copy",
        "update() { this.getComponent(RigidBody2D).linearVelocity.y = 5; }",
        "at('Level/Ball').y > 100",
    ),
    advice(
        "write-to-copy",
        "update() {
        const velocity = this.getComponent(RigidBody2D).linearVelocity;
        velocity.y = 5;
        }",
        "at('Level/Ball').y > 100",
    ),
    advice(
        "group-meets-nothing",
        "start() { const FOE = 2; this.getComponent(Collider2D).group = FOE; }",
        "t.getComponent('cc.Collider2D').group === 4 && at('Level/Ball').y > 10",
    )
    .with(&[GROUP_FOE]),
    advice(
        "group-meets-nothing",
        "",
        "at('Level/Ball').y > 10",
    )
    .with(&[(r#"group: "BALL""#, r#"group: «3¦"BALL"»"#)]),
    advice(
        "matrix-asymmetric",
        "",
        "at('Level/Ball').y > 10",
    )
    .with(&[("meets", "«accepts¦meets»")]),
    advice(
        "group-hidden-by-collider",
        "",
        "at('Level/Ball').y > 10",
    )
    .with(&[("matrix: [", r#"matrix: [(name: "TOE", meets: ["TOE"]), "#), ("radius: 10)", r#"radius: 10)«, group: "TOE"¦»"#)]),
    advice(
        "collider-without-body",
        "update() { cc.find('Coin').translate(cc.v3(-4, 0, 0)); }
        start() { this.getComponent(Collider2D).on('begin-contact', (_, other) => { if (other.tag === 3) this.n = 1; }); }",
        "t.n",
    )
    .with(&[("MORE", r#"(name: "Coin", position: (200, 20), components: [«¦Body(kind: Kinematic, allow_sleep: false),»
            Collider(shape: Circle(radius: 9), sensor: true, tag: 3)]),"#)]),
    advice(
        "nested-body",
        "",
        "at('Car/Wheel').y < 400",
    )
    .with(&[("MORE", r#"(name: "Car", position: (90, 500), components: [Body(), Collider(shape: Circle(radius: 9))],
            children: [(name: "Wheel", components: [«Body(kind: Static), Collider(shape: Circle(radius: 9), sensor: true)¦»])]),"#)]),
    advice(
        "degenerate-shape",
        "",
        "at('Level/Ball').y > 10",
    )
    .with(&[("(800, 20)", "(«0, 0¦800, 20»)"), ("position: (7, 0)", "position: (70, 0)")]),
    advice(
        "tunnelling",
        "start() { cc.find('Zone').getComponent(Collider2D).on('begin-contact', () => this.n = 1); }",
        "t.n",
    )
    .with(&[("MORE", r#"(name: "Zone", position: (90, 200), components: [Body(kind: Static, listens: true), Collider(shape: Box(size: («4¦80», 90)), sensor: true)]),
            (name: "Shot", position: (0, 200), components: [Body(velocity: (3600, 0)), Collider(shape: Circle(radius: 2))]),"#)]),
    advice(
        "speed-capped",
        "start() { this.getComponent(RigidBody2D).linearVelocity = v2(«320¦320 / 32», 0); }",
        "Math.abs(at('Level/Ball').x - 300) < 100",
    )
    .with(&[("listens: true", "gravity_scale: 0")]),
    advice(
        "tile-seam",
        "",
        "at('Crate').x > 65",
    )
    .with(&[("MORE", r#"(name: "Tile", position: (0, 300), components: [Body(kind: Static), Collider(shape: Box(size: («100¦300», 20)), friction: 0)]),
            «(name: "Tile", position: (100, 300), components: [Body(kind: Static), Collider(shape: Box(size: (100, 20)), friction: 0)]),¦»
            (name: "Crate", position: (20, 320), components: [Body(velocity: (60, 0), fixed_rotation: true), Collider(shape: Box(size: (20, 20)))]),"#)]),
    advice(
        "sleeping-pair",
        "start() {
        this.getComponent(Collider2D).on('begin-contact', (_, other) => { if (other.tag === 3) this.n = 1; });
        this.scheduleOnce(() => cc.find('Trap').setPosition(7, 20), 0.85);
        }",
        "t.n",
    )
    .with(&[("listens: true", "listens: true«¦, allow_sleep: false»"), ("MORE", r#"(name: "Trap", position: (200, 20), components: [Body(kind: Static), Collider(shape: Box(size: (9, 9)), sensor: true, tag: 3)]),"#)]),
    advice(
        "static-pair",
        on!("BEGIN_CONTACT", "this.n = 1;", "update() { this.node.translate(cc.v3(0, -0.15, 0)); }"),
        "t.n",
    )
    .with(&[("listens: true", "listens: true, «kind: Static¦kind: Kinematic, allow_sleep: false»")]),
    advice(
        "collider-before-body",
        "start() {
        const node = new cc.Node('Crate');
        node.setPosition(99, 20);
        node.parent = this.node.parent;
        const collider = node.addComponent(cc.CircleCollider2D);
        node.addComponent(RigidBody2D).enabledContactListener = true;
        collider.on('begin-contact', () => this.n = 1);
        }",
        "t.n",
    ),
    advice(
        "scale-rebuilds-collider",
        on!("BEGIN_CONTACT", "this.landings++;", "landings = 0; start() { this.schedule(() => {\nthis.node.setScale(-this.node.scale.x, 1, 1);\n}, 0.3); }"),
        "t.landings === 1",
    )
    .with(&[(r#"(name: "Ball","#, r#"(name: "Ball", children: [(name: "Art")],"#)]),
    advice(
        "moved-by-node",
        "x = 0; update() { «this.node.setPosition(this.x++, 90)¦this.getComponent(RigidBody2D).linearVelocity = v2(2, this.getComponent(RigidBody2D).linearVelocity.y)»; }",
        "at('Level/Ball').y < 22",
    )
    .with(&[("(800, 20)", "(800, 2)")]),
    advice(
        "moved-by-node",
        "x = 0; update() { «this.node.setPosition(this.x += 9, 25)¦this.getComponent(RigidBody2D).linearVelocity = v2(16, 0)»; }",
        "at('Level/Ball').x < 150",
    )
    .with(&[("listens: true", "gravity_scale: 0"), ("MORE", r#"(name: "Wall", position: (350, 50), components: [Body(kind: Static), Collider(shape: Box(size: (400, 70)))]),"#)]),
    advice(
        "collider-ignores-content-size",
        "start() {
        this.getComponent(cc.UITransform).setContentSize(20, 60);
        }",
        "at('Level/Ball').y > 35",
    )
    .with(&[("Collider(shape: Circle(radius: 10))", "UiTransform(size: (20, 20)), Collider(shape: Box(size: (20, 20)))"), ("(0, 25)", "(0, 45)")]),
    advice(
        "creator2-api",
        "start() { (this.node as any).group = 'GHOST'; }",
        "at('Level/Ball').y < 0",
    )
    .with(&[(r#"["DEFAULT"])"#, r#"["DEFAULT"]), (name: "GHOST", meets: ["GHOST"])"#)]),
    advice(
        "needs-apply",
        "start() { this.scheduleOnce(() => {
        this.getComponent(cc.BoxCollider2D).size.height = 60;
        }, 0.05); }",
        "at('Level/Ball').y > 35",
    )
    .with(&[("Circle(radius: 10)", "Box(size: (20, 20))")]),
];
