// Just enough of 2D physics to put npm's Box2D where a Creator game has it.

import { withEvents } from './events.mjs';
import { Component, Size, Vec2 } from './scene.mjs';

const { b2CircleShape, b2ContactListener, b2PolygonShape, b2Vec2, b2World } = window.box2d;
const METRE = 32;
const inMetres = ({ x, y }) => new b2Vec2(x / METRE, y / METRE);

class Contact {
    disabled = false;
    disabledOnce = false;

    constructor(native) {
        this.native = native;
    }

    setFriction(friction) {
        this.native.SetFriction(friction);
    }

    setRestitution(restitution) {
        this.native.SetRestitution(restitution);
    }
}

class Listener extends b2ContactListener {
    _contactFixtures = [];

    BeginContact(native) {
        const fixtures = [native.GetFixtureA(), native.GetFixtureB()];
        native._shouldReport = fixtures.some((one) => this._contactFixtures.includes(one));
        native.m_userData = new Contact(native);
        native.colliders = fixtures.map((fixture) => fixture.m_userData.collider);
        tell('begin-contact', native);
    }

    PreSolve(native) {
        tell('pre-solve', native);
    }

    PostSolve(native) {
        tell('post-solve', native);
    }

    EndContact(native) {
        tell('end-contact', native);
    }
}

function tell(event, { _shouldReport, colliders, m_userData: contact }) {
    if (!_shouldReport) return;
    const [a, b] = colliders;
    if (a.body.enabledContactListener) a.emit(event, a, b, contact);
    if (b.body.enabledContactListener) b.emit(event, b, a, contact);
    system.emit(event, a, b, contact);
    if (contact.disabled) contact.native.SetEnabled(false);
}

export class PhysicsSystem2D extends withEvents(Object) {
    static get instance() {
        return system;
    }

    collisionMatrix = { 1: 1 };
    gravity = new Vec2(0, -320);
    enable = true;
    autoSimulation = true;
    fixedTimeStep = 1 / 60;
    maxSubSteps = 1;
    stepping = false;
    afterStep = [];
    listener = new Listener();
    physicsWorld = {
        impl: new b2World(new b2Vec2(0, -10)),
        syncPhysicsToScene() {
            for (let body = this.impl.GetBodyList(); body; body = body.GetNext()) {
                const { x, y } = body.GetPosition();
                body.m_userData.rigidBody.node.setPosition(x * METRE, y * METRE);
            }
        },
    };

    constructor() {
        super();
        this.physicsWorld.impl.SetContactListener(this.listener);
    }

    resetAccumulator() {}

    whenUnlocked(work) {
        if (this.stepping) this.afterStep.push(work);
        else work();
    }

    postUpdate() {
        this.stepping = true;
        this.physicsWorld.impl.Step(this.fixedTimeStep, 10, 10);
        for (const work of this.afterStep.splice(0)) work();
        this.physicsWorld.syncPhysicsToScene();
        this.stepping = false;
    }

    /** Always the closest. */
    raycast(from, to) {
        let hits = [];
        const report = (fixture, { x, y }, normal, fraction) => {
            const point = new Vec2(x * METRE, y * METRE);
            const { collider } = fixture.m_userData;
            hits = [{ collider, fixtureIndex: 0, point, normal: normal.Clone(), fraction }];
            return fraction;
        };
        this.physicsWorld.impl.RayCast(inMetres(from), inMetres(to), report);
        return hits;
    }
}

export const system = new PhysicsSystem2D();

export class RigidBody2D extends Component {
    type = 2;
    group = 1;
    enabledContactListener = false;
    allowSleep = true;
    gravityScale = 1;
    linearDamping = 0;
    angularDamping = 0;

    onEnable() {
        const position = inMetres(this.node.position);
        this.native = system.physicsWorld.impl.CreateBody({ type: this.type, position });
        this.native.m_userData = { rigidBody: this };
    }

    onDisable() {
        system.whenUnlocked(() => system.physicsWorld.impl.DestroyBody(this.native));
    }
}

export class Collider2D extends withEvents(Component) {
    tag = 0;
    sensor = false;
    density = 1;
    friction = 0.2;
    restitution = 0;
    offset = new Vec2();
    fixture = null;
    ownGroup = 1;

    get body() {
        return this.node._components.find((component) => component instanceof RigidBody2D);
    }

    get group() {
        return this.ownGroup;
    }

    set group(group) {
        this.ownGroup = group;
        const maskBits = system.collisionMatrix[group];
        this.fixture?.SetFilterData({ categoryBits: group, maskBits, groupIndex: 0 });
    }

    onEnable() {
        const { density, friction, restitution, body } = this;
        this.fixture = body.native.CreateFixture({
            shape: this.shape(),
            density,
            friction,
            restitution,
        });
        this.fixture.m_userData = { collider: this, getFixtureIndex: () => 0 };
        if (body.enabledContactListener) system.listener._contactFixtures.push(this.fixture);
        this.group = this.ownGroup;
    }
}

export class BoxCollider2D extends Collider2D {
    size = new Size(1, 1);

    shape() {
        return new b2PolygonShape().SetAsBox(
            this.size.width / METRE / 2,
            this.size.height / METRE / 2,
        );
    }
}

export class CircleCollider2D extends Collider2D {
    radius = 1;

    shape() {
        return new b2CircleShape(this.radius / METRE);
    }
}
