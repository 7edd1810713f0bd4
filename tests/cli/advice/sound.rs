//! Games that are sound, and the rule that each could be mistaken for.

use super::{Advice, advice, scenery::*};
use crate::cases::on;

pub const ALL: &[Advice] = &[
    // Its centre skips the zone, but its edge is still inside after that step.
    advice(
        "tunnelling",
        "start() { cc.find('Zone').getComponent(Collider2D).on('begin-contact', () => this.n = 1); }",
        "t.n",
    )
    .with(&[("MORE", r#"(name: "Zone", position: (110, 200), components: [Body(kind: Static, listens: true), Collider(shape: Box(size: (4, 90)), sensor: true)]),
            (name: "Shot", position: (0, 200), components: [Body(velocity: (3600, 0)), Collider(shape: Circle(radius: 12))]),"#)]),
    advice(
        "missing-off",
        "start() { this.getComponent(Collider2D).on('begin-contact', this.hit, this); } hit() { this.n = 1; }",
        "t.n",
    ),
    advice(
        "needs-apply",
        on!("BEGIN_CONTACT", "if (!self.sensor) { self.sensor = true; this.scheduleOnce(() => self.apply(), 0.2); }"),
        "at('Level/Ball').y < 0",
    ),
    advice(
        "needs-apply",
        on!("BEGIN_CONTACT", "if (!self.sensor) { self.sensor = true; this.isDue = true; }", "update() { if (this.isDue) this.getComponent(Collider2D).apply(); this.isDue = false; }"),
        "at('Level/Ball').y < 0",
    ),
    advice(
        "needs-apply",
        on!("BEGIN_CONTACT", "if (!self.sensor) { self.sensor = true; cc.director.once(cc.Director.EVENT_AFTER_PHYSICS, () => self.apply()); }"),
        "at('Level/Ball').y < 0",
    ),
    advice(
        "needs-apply",
        "start() { PhysicsSystem2D.instance.collisionMatrix[2] = 0; }",
        "at('Level/Ball').y < 0",
    ),
    advice(
        "needs-apply",
        "update() { const coin = cc.find('Coin'); coin.getComponent(Collider2D).apply(); coin.translate(cc.v3(-4, 0, 0)); }",
        "at('Coin').x < 0",
    )
    .with(&[("MORE", r#"(name: "Coin", position: (200, 20), components: [Collider(shape: Circle(radius: 9), sensor: true)]),"#)]),
    advice(
        "kept-shared-object",
        "standing = new Set();
        start() { this.getComponent(Collider2D).on('begin-contact', this.land, this); this.getComponent(Collider2D).on('end-contact', this.leave, this); this.scheduleOnce(this.drop, 0.3); }
        land(self, other, contact) { this.standing.add(contact); }
        leave(self, other, contact) { this.standing.delete(contact); }
        drop() { for (const contact of this.standing) contact.disabled = true; }",
        "at('Level/Ball').y < 0",
    ),
    advice(
        "impulse-outside-post-solve",
        "start() { for (const type of ['begin-contact', 'post-solve']) this.getComponent(Collider2D).on(type, this.hit, this); }
        hit(self, other, contact) { this.n = contact.getImpulse()?.normalImpulses[0]; }",
        "t.n > 0",
    ),
    advice(
        "solve-callback-never-fires",
        "start() { this.getComponent(Collider2D).on('pre-solve', this.stub, this); } stub() {}",
        "at('Level/Ball').y < 0",
    )
    .with(&[SENSOR_BALL]),
    advice(
        "handler-not-registered",
        "onPreSolve(self, other, contact) {}",
        "t",
    ),
    advice(
        "sensor-has-no-manifold",
        on!("BEGIN_CONTACT", "const { points } = contact.getWorldManifold(); this.n = points.length > 0 ? points[0].x : 1;"),
        "t.n",
    )
    .with(&[COIN]),
    advice(
        "sensor-has-no-manifold",
        on!("BEGIN_CONTACT", "if (other.tag === 3) return; this.n = contact.getWorldManifold().points[0].x;"),
        "t.n",
    )
    .with(&[COIN]),
    advice(
        "sensor-has-no-manifold",
        on!("BEGIN_CONTACT", "const { normal } = contact.getWorldManifold(); if (other.tag === 0 && normal.y !== 0) this.n = 1;"),
        "t.n",
    )
    .with(&[COIN]),
    advice(
        "disabled-never-cleared",
        on!("PRE_SOLVE", "contact.disabled = this.isGhost;", "isGhost = true; start() { this.scheduleOnce(() => this.isGhost = false, 0.23); }"),
        "at('Level/Ball').y > 10",
    ),
    advice(
        "flag-for-many-contacts",
        "n = 0;
        start() { this.getComponent(Collider2D).on('begin-contact', this.land, this); this.getComponent(Collider2D).on('end-contact', this.leave, this); }
        land() { this.n++; this.grounded = true; }
        leave() { if (--this.n === 0) this.grounded = false; }",
        "t.grounded",
    )
    .with(OVER_TWO_TILES),
    advice(
        "moved-by-node",
        "update() { this.node.translate(cc.v3(2, 1, 0)); }",
        "at('Level/Ball').y < 900",
    )
    .with(&[IN_THE_AIR]),
    advice(
        "moved-by-node",
        "x = 0; update() { this.node.setPosition(this.x++, 90); }",
        "at('Level/Ball').y === 90",
    )
    .with(&[("listens: true", "gravity_scale: 0")]),
    advice(
        "collider-before-body",
        "start() { const node = new cc.Node(); const collider = node.addComponent(cc.CircleCollider2D);
        node.addComponent(RigidBody2D).enabledContactListener = true; collider.on('begin-contact', () => this.n = 1);
        node.setPosition(99, 20); node.parent = this.node.parent; }",
        "t.n",
    ),
    advice(
        "ray-starts-inside",
        "update() {
        const from = this.node.worldPosition;
        const hits = PhysicsSystem2D.instance.raycast(from, v2(from.x, from.y - 12));
        this.grounded = hits.length > 0;
        }",
        "!t.grounded",
    )
    .with(&[IN_THE_AIR]),
    advice(
        "ray-mask-skipped",
        ray_to_the_right!(", ERaycast2DType.Any, 1 << 1", "this.n = hits.length;"),
        "t.n === 0",
    )
    .with(&[GROUP_FOE, ("MORE", r#"(name: "Foe", position: (200, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)), group: "FOE")]), (name: "Friend", position: (-200, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)), group: "BALL")]),"#)]),
    advice(
        "ray-order-assumed",
        ray_to_the_right!(", ERaycast2DType.All", "let near = hits[0]; for (const hit of hits) if (hit.fraction < near.fraction) near = hit;
        this.n = near.collider.node.name;"),
        "t.n === 'Near'",
    )
    .with(&[THREE_IN_A_ROW]),
    advice(
        "ray-hits-self",
        "update() {
        const from = this.node.worldPosition;
        const hits = PhysicsSystem2D.instance.raycast(from, v2(from.x, from.y - 30), ERaycast2DType.All);
        this.grounded = hits.some((hit) => hit.collider.node !== this.node);
        }",
        "!t.grounded",
    )
    .with(&[FEET, IN_THE_AIR]),
    advice(
        "closest-point-overwritten",
        ray_to_the_right!(", ERaycast2DType.Closest, 1 << 2", "this.n = hits[0]?.collider.node.name;"),
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, FOE_THEN_WALL]),
    advice(
        "ray-arguments",
        "update() {
        const from = this.node.worldPosition; const end = v2(400, 0); end.x += from.x; end.y += from.y;
        const hits = PhysicsSystem2D.instance.raycast(from, end);
        this.n = hits[0]?.collider.node.name;
        }",
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, FOE]),
    advice(
        "query-result-is-array",
        ray_to_the_right!("", "if (hits && hits.length > 0) this.n = 1;"),
        "t.n",
    )
    .with(&[GROUP_FOE, FOE]),
    advice(
        "aabb-from-centre",
        "update() { const from = this.node.worldPosition; const area = cc.rect(from.x, from.y, 200, 200); area.center = from;
        this.n = PhysicsSystem2D.instance.testAABB(area).length; }",
        "t.n === 2",
    ),
    advice(
        "creator2-api",
        "start() { this.node.group = 'hero'; this.n = this.node.group === 'hero'; }",
        "t.n",
    ),
    advice(
        "handler-not-registered",
        "start() { const pool = new cc.NodePool('Test'); const parent = this.node.parent; pool.put(this.node); pool.get().parent = parent; }
        reuse() { this.getComponent(Collider2D).on('begin-contact', this.hit, this); } hit() { this.n = 1; }",
        "t.n",
    ),
    advice(
        "degenerate-shape",
        on!("BEGIN_CONTACT", "if (other.tag === 3) this.n = 1;"),
        "t.n",
    )
    .with(&[COIN, ("(20, 8)", "(-60, 8)")]),
    advice(
        "world-changed-in-callback",
        on!("BEGIN_CONTACT", "this.node.active = false;"),
        "!t.node.active",
    )
    .with(&[made_with!(3, 7, 2)]),
];

/// Each is worth a note, and no more.
pub const WITH_NOTE: &[Advice] = &[
    advice(
        "assumes-collider-order",
        "start() { PhysicsSystem2D.instance.on('begin-contact', this.hit, this); }
        hit(a, b) { if (a.node.name === 'Floor') this.n = 1; }",
        "t.n",
    ),
    advice(
        "nested-body",
        "update() { this.node.translate(cc.v3(2, 0, 0)); }",
        "at('Level/Ball/Mouth').x > 100",
    )
    .with(&[(r#"(name: "Ball","#, r#"(name: "Ball", children: [(name: "Mouth", components: [Body(kind: Kinematic), Collider(shape: Circle(radius: 3), sensor: true)])],"#)]),
    advice("nested-body", "", "at('Goal/Post').y === 500").with(&[(
        "MORE",
        r#"(name: "Goal", position: (90, 500), components: [Body(gravity_scale: 0), Collider(shape: Circle(radius: 9))],
            children: [(name: "Post", position: (40, 0), components: [Body(kind: Static), Collider(shape: Circle(radius: 9))])]),"#,
    )]),
    // A menu, whose one collider has nothing to meet.
    advice(
        "collider-without-body",
        "start() { PhysicsSystem2D.instance.on('begin-contact', () => this.n = 1, this); }
        update() { cc.find('Floor').setPosition(0, 50); }",
        "at('Floor').y === 50",
    )
    .with(&[("Body(kind: Static),", ""), ("Collider(shape: Circle(radius: 10)),", "")]),
    advice(
        "write-to-copy",
        "neverCalled() { this.getComponent(RigidBody2D).linearVelocity.y = 5; }",
        "t",
    ),
    advice(
        "script-error",
        "start() { const request = new XMLHttpRequest();
        request.onloadend = () => this.read(request.responseText);
        request.open('GET', 'scores'); request.send(); }
        read(text) { this.n = 1; JSON.parse(text); }",
        "t.n",
    ),
    advice(
        "script-error",
        "async start() { this.show(await fetch('scores').catch(() => null)); }
        show(scores) { this.n = 1; this.best = scores.best; }",
        "t.n",
    ),
];
