//! What handlers do, and how they are subscribed.

use super::{Advice, advice, scenery::*};
use crate::cases::on;

pub const ALL: &[Advice] = &[
    advice(
        "contact-call-no-effect",
        on!("END_CONTACT", "contact.setFriction(0);"),
        "at('Level/Ball').x > 98",
    )
    .with(&[ROLLING]),
    advice(
        "contact-call-no-effect",
        on!("BEGIN_CONTACT", "other.friction = 0;"),
        "at('Level/Ball').x > 98",
    )
    .with(&[ROLLING]),
    advice(
        "contact-call-no-effect",
        "start() { this.getComponent(Collider2D).on('begin-contact', this.hit, this); }
        async hit(self, other, contact) {
        await 0;
        contact.disabled = true;
        }",
        "at('Level/Ball').y < -200",
    )
    .with(&[("listens: true", "listens: true, velocity: (0, -100)")]),
    advice(
        "contact-call-no-effect",
        on!("BEGIN_CONTACT", "«this.scheduleOnce(() => contact.setRestitution(1))¦contact.setRestitution(1)»;", "update() { this.top = Math.max(this.top ?? 0, this.getComponent(RigidBody2D).linearVelocity.y); }"),
        "t.top > 1",
    ),
    advice(
        "impulse-outside-post-solve",
        on!("BEGIN_CONTACT", "const impulse = contact.getImpulse();\n this.n = impulse.normalImpulses[0];"),
        "t.n > 0",
    ),
    advice(
        "solve-callback-never-fires",
        on!("PRE_SOLVE", "this.n = 1;"),
        "t.n",
    )
    .with(&[SENSOR_BALL]),
    advice(
        "solve-callback-never-fires",
        on!("POST_SOLVE", "if (other.tag === 3) this.n = 1;"),
        "t.n",
    )
    .with(&[COIN]),
    advice(
        "listener-off",
        on!("BEGIN_CONTACT", "this.n = 1;"),
        "t.n",
    )
    .with(&[("listens: true", "listens: «false¦true»")]),
    advice(
        "listener-late",
        on!("BEGIN_CONTACT", "this.n = 1;", "start() { this.scheduleOnce(() => {\nthis.getComponent(RigidBody2D).enabledContactListener = true;\n}, 0.05); }"),
        "t.n",
    )
    .with(&[("listens: true", "listens: false")]),
    advice(
        "listens-on-node",
        "start() { this.node.on('begin-contact', () => this.n = 1); }",
        "t.n",
    ),
    advice(
        "handler-not-registered",
        "onEndContact(self, other) { this.n = other.node.name; }
        onBeginContact() {}
        start() { this.getComponent(Collider2D).on('begin-contact', this.onBeginContact, this); }",
        "t.n === 'Coin' && at('Level/Ball').y < 25",
    )
    .with(&[("MORE", r#"(name: "Coin", position: (7, 37), components: [Body(kind: Static), Collider(shape: Box(size: (20, 8)), sensor: true)]),"#)]),
    advice(
        "handler-not-registered",
        "onBeginContact(self, other) { this.n = 1; }",
        "t.n",
    ),
    advice(
        "handler-not-registered",
        "onload() { this.getComponent(Collider2D).on('begin-contact', this.hit, this); } hit() { this.n = 1; }",
        "t.n",
    ),
    advice(
        "handler-not-registered",
        "«¦start() { this.listen(); }» listen() { this.getComponent(Collider2D).on('begin-contact', this.hit, this); } hit() { this.n = 1; }",
        "t.n",
    ),
    advice(
        "handler-not-registered",
        "start() { this.getComponent(Collider2D).on('onTriggerEnter', this.hit, this); } hit() { this.n = 1; }",
        "t.n",
    ),
    advice(
        "handler-not-registered",
        "start() { this.getComponent(Collider2D).on('begin-contact', this.hit, this); } hit() { this.n = 1; }",
        "t.n",
    )
    .with(&[("assets/Test.ts", "assets/Knight.ts")])
    .with_files(&[("assets/Knight.ts", "import { _decorator } from 'cc'; import { Test } from './Test';
            @_decorator.ccclass('Knight') export class Knight extends Test { start() { this.ready = true; } }")]),
    advice(
        "handler-registered-twice",
        on!("BEGIN_CONTACT", "this.n++;", "n = 0; «start() { PhysicsSystem2D.instance.on('begin-contact', this.hit, this); }¦»"),
        "t.n === 1",
    ),
    advice(
        "missing-off",
        "onEnable() { this.getComponent(Collider2D).on('begin-contact', this.hit, this); } start() { this.enabled = false; } hit() { this.n = 1; }
        «¦onDisable() { this.getComponent(Collider2D).off('begin-contact', this.hit, this); }»",
        "!t.n",
    ),
    advice(
        "callback-arguments",
        "start() { this.getComponent(Collider2D).on('pre-solve', (contact, self, other) => contact.setFriction(0)); }",
        "at('Level/Ball').x > 98",
    )
    .with(&[ROLLING]),
    advice(
        "callback-arguments",
        "start() { this.getComponent(Collider2D).on('begin-contact', this.hit); } hit() { this.n = 1; }",
        "t.n",
    ),
    advice(
        "contact-field-missing",
        on!("BEGIN_CONTACT", "this.n = contact.otherCollider.node.name;"),
        "t.n === 'Floor'",
    ),
    advice(
        "contact-field-missing",
        on!("PRE_SOLVE", "if (other.tag === 0) contact.enabled = false;"),
        "at('Level/Ball').y < 0",
    ),
    advice(
        "contact-field-missing",
        on!("PRE_SOLVE", "contact.disableOnce = true;"),
        "at('Level/Ball').y < 0",
    ),
    advice(
        "contact-field-missing",
        on!("PRE_SOLVE", "contact.friction = 0;"),
        "at('Level/Ball').x > 98",
    )
    .with(&[ROLLING]),
    advice(
        "assumes-collider-order",
        on!("BEGIN_CONTACT", "this.isGrounded = contact.getWorldManifold().normal.y «¦* (contact.colliderA === self ? 1 : -1) »< 0;"),
        "t.isGrounded",
    ),
    advice(
        "assumes-collider-order",
        "start() { PhysicsSystem2D.instance.on('begin-contact', this.hit, this); }
        hit(a, b) { if (b.node.name === 'Floor'«¦ || a.node.name === 'Floor'») this.n = 1; }",
        "t.n",
    ),
    advice(
        "kept-shared-object",
        on!("BEGIN_CONTACT", "if (other.tag === 3) this.coin = contact«¦.colliderA.node.name»;", "update() { this.n = this.coin«?.colliderA?.node.name¦»; }"),
        "t.n === 'Coin'",
    )
    .with(&[("MORE", r#"(name: "Coin", position: (7, 37), components: [Body(kind: Static), Collider(shape: Box(size: (20, 8)), sensor: true, tag: 3)]),"#)]),
    advice(
        "world-changed-in-callback",
        on!("BEGIN_CONTACT", "this.home();", "home() { this.node.setPosition(100, 900); }"),
        "at('Level/Ball').x > 100",
    ),
    advice(
        "repeated-begin",
        on!("BEGIN_CONTACT", "«¦if (this.isTaken) return; this.isTaken = true;» this.n++;", "n = 0;"),
        "t.n === 1",
    )
    .with(&[("Circle(radius: 10)", "«Polygon(points: [(-20, -10), (-10, -10), (0, 0), (10, -10), (20, -10), (0, 20)])¦Box(size: (40, 20))»")]),
    advice(
        "filter-in-callback",
        on!("PRE_SOLVE", "if (other.group === 1) contact.disabled = true; this.n = 1;"),
        "!t.n && at('Level/Ball').y < 0",
    )
    .with(&[(r#"["DEFAULT"]"#, r#"[«"DEFAULT"¦»]"#)]),
    advice(
        "heavy-callback",
        on!("PRE_SOLVE", "«this.work();¦this.isDue = true;»", "work() { for (let i = 0; i < 400000; i++) this.n = i; this.wasInStep = PhysicsSystem2D.instance.stepping; this.getComponent(RigidBody2D).sleep(); }\n update() { if (this.isDue && !this.n) this.work(); }"),
        "t.n && !t.wasInStep",
    ),
    advice(
        "damage-from-velocity",
        on!("«BEGIN_CONTACT¦POST_SOLVE»", "this.health -= «self.body.linearVelocity.length()¦contact.getImpulse().normalImpulses[0]»;", "health = 0;"),
        "t.health < -100",
    )
    .with(&[("radius: 10)", "radius: 10), density: 50"), ("listens: true", "listens: true, allow_sleep: false")]),
    advice(
        "sensor-has-no-manifold",
        on!("BEGIN_CONTACT", "const at = contact.getWorldManifold().points[0];\n this.n = at.x + 1;"),
        "t.n",
    )
    .with(&[SENSOR_BALL]),
    advice(
        "sensor-has-no-manifold",
        on!("BEGIN_CONTACT", "const at = contact.getWorldManifold().points[0];\n this.n = at.x + 1;\n if (other.tag) this.coin = 1;"),
        "t.coin",
    )
    .with(&[COIN]),
    advice(
        "return-false-ignored",
        on!("BEGIN_CONTACT", "if (other.tag === 0) return false;"),
        "at('Level/Ball').y < 0",
    ),
    advice(
        "return-false-ignored",
        "start() { this.getComponent(Collider2D).on('pre-solve', this.hit, this); }
        hit(self, other) { return other.tag !== 0; }",
        "at('Level/Ball').y < 0",
    ),
    advice(
        "disabled-never-cleared",
        on!("PRE_SOLVE", "if (this.isGhost) contact.disabled = true;", "isGhost = true; start() { this.scheduleOnce(() => this.isGhost = false, 0.23); }"),
        "at('Level/Ball').y > 10",
    ),
    advice(
        "flag-for-many-contacts",
        "start() { this.getComponent(Collider2D).on('begin-contact', this.land, this); this.getComponent(Collider2D).on('end-contact', this.leave, this); }
        land() { this.grounded = true; }
        leave() { this.grounded = false; }",
        "t.grounded",
    )
    .with(OVER_TWO_TILES),
    advice(
        "flag-for-many-contacts",
        "start() { this.getComponent(Collider2D).on('begin-contact', this.land, this); this.getComponent(Collider2D).on('end-contact', this.leave, this); }
        land(self, other) { this.isFalling = false; }
        leave(self, other) { if (other.tag === 0) this.isFalling = true; }",
        "!t.isFalling",
    )
    .with(OVER_TWO_TILES),
    advice(
        "handler-on-first-collider-only",
        on!("BEGIN_CONTACT", "if (self.tag === 1) this.n = 1;"),
        "t.n",
    )
    .with(&[FEET]),
    advice(
        "group-test-never-holds",
        on!("BEGIN_CONTACT", "if (other.group === 2) this.n = 1;"),
        "t.n",
    )
    .with(&[GROUP_FOE, ("(800, 20))", r#"(800, 20)), group: "FOE""#)]),
    advice(
        "group-test-never-holds",
        on!("BEGIN_CONTACT", "if (other.group === 1 << 2) this.n = 1;"),
        "t.n",
    )
    .with(&[GROUP_FOE, ("kind: Static", r#"kind: Static, group: "FOE""#)]),
    advice(
        "group-test-never-holds",
        on!("BEGIN_CONTACT", "switch (other.group) { case 'FOE': this.n = 1; }"),
        "t.n",
    )
    .with(&[GROUP_FOE, ("(800, 20))", r#"(800, 20)), group: "FOE""#)]),
    advice(
        "group-test-never-holds",
        on!("BEGIN_CONTACT", "if (other.group === 4) this.n = 1;"),
        "t.n",
    )
    .with(&[(r#"["DEFAULT"])"#, r#"["DEFAULT"]), (name: "FOE", meets: [«¦"BALL", »"DEFAULT"])"#), ("MORE", r#"(name: "Foe", position: (7, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 8)), sensor: true, group: "FOE")]),"#)]),
    advice(
        "flag-for-many-contacts",
        "start() { this.getComponent(Collider2D).on('begin-contact', this.land, this); this.getComponent(Collider2D).on('end-contact', this.leave, this); }
        n = 0; setGrounded(value) { this.grounded = value; }
        land() { this.n++; this.setGrounded(true); }
        leave() { this.setGrounded(«false¦--this.n > 0»); }",
        "t.grounded",
    )
    .with(OVER_TWO_TILES),
    advice(
        "callback-arguments",
        "start() { this.getComponent(Collider2D).on('begin-contact', this.hit); }
        hit() { this.n = 1; }",
        "t.n",
    ),
];
