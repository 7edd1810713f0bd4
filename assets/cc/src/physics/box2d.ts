// Box2D's own body, which games reach as `body.impl.impl`. It works in metres and radians.

import { type IVec2Like, Vec2 } from '../math/index';
import { native } from '../native';
import { Director, director } from '../scene/director';
import { call } from '../scene/kept';
import type { Node } from '../scene/node';
import { components } from '../scene/registry';
import type { RigidBody2D } from './body';
import type { Collider2D } from './collider';
import { oncePerOwner, partial } from './partial';

export const PHYSICS_2D_PTM_RATIO = 32;

const KINEMATIC = 1;
const ANIMATED = 3;
/** A contact comes as its serial number, its two colliders, and whether it touches. */
const NUMBERS_PER_CONTACT = 4;

const inPixels = ({ x, y }: IVec2Like): Vec2 => new Vec2(x, y).multiplyScalar(PHYSICS_2D_PTM_RATIO);

function inMetres(pixels: IVec2Like, out: IVec2Like = new Vec2()): IVec2Like {
    out.x = pixels.x / PHYSICS_2D_PTM_RATIO;
    out.y = pixels.y / PHYSICS_2D_PTM_RATIO;
    return out;
}

function velocityOf(body: RigidBody2D): Vec2 {
    return body.linearVelocity.clone();
}

/** Where `SetTransform` has put a body whose node physics has yet to read. */
const placed = new WeakMap<RigidBody2D, { position: Vec2; angle: number }>();

/** It moves the node, and the body follows before the next step. */
function place(body: RigidBody2D, x: number, y: number, angle: number): void {
    if (native.world('stepping')[0]) throw new Error('the physics world is locked during a step');
    const pixels = inPixels({ x, y });
    body.node.setWorldPosition(pixels.x, pixels.y, 0);
    body.node.setWorldRotationFromEuler(0, 0, (angle * 180) / Math.PI);
    placed.set(body, { position: new Vec2(x, y), angle });
    director.once(Director.EVENT_BEFORE_PHYSICS, () => placed.delete(body));
}

function positionOf(body: RigidBody2D): IVec2Like {
    return placed.get(body)?.position ?? inMetres(body.getWorldPoint(Vec2.ZERO));
}

function angleOf(body: RigidBody2D): number {
    return placed.get(body)?.angle ?? call(body, 'getAngle')[0];
}

/** One object stands for all of a collider's fixtures. */
const fixtureOf = oncePerOwner((collider: Collider2D): object =>
    partial('b2Fixture', {
        get m_userData() {
            return collider.impl;
        },
        GetUserData: () => collider.impl,
        GetBody: () => (collider.body ? box2dBodyOf(collider.body) : ground),
        IsSensor: () => collider.sensor,
        GetDensity: () => collider.density,
        GetFriction: () => collider.friction,
        GetRestitution: () => collider.restitution,
        GetNext: () => nextFixture(collider),
        get m_next() {
            return nextFixture(collider);
        },
    }),
);

function builtColliders(node: Node): Collider2D[] {
    const all = node.getComponents('cc.Collider2D') as Collider2D[];
    return all.filter((collider) => call(collider, 'isBuilt')[0]);
}

/** A body lists its fixtures from the last collider to the first. */
function firstFixture(body: RigidBody2D): object | null {
    const last = builtColliders(body.node).at(-1);
    return last ? fixtureOf(last) : null;
}

function nextFixture(collider: Collider2D): object | null {
    const colliders = builtColliders(collider.node);
    const earlier = colliders[colliders.indexOf(collider) - 1];
    return earlier ? fixtureOf(earlier) : null;
}

/** A collider with no body is on the engine's hidden one, which has no user data. */
const ground = partial('b2Body', { m_userData: null, GetUserData: () => null, GetType: () => 0 });

interface ContactEdge {
    other: object;
    contact: object;
    prev: ContactEdge | null;
    next: ContactEdge | null;
}

/** The first of a linked list, newest first, as the contacts are now. */
function contactListOf(body: RigidBody2D): ContactEdge | null {
    const numbers = call(body, 'contacts');
    const edges: ContactEdge[] = [];
    for (let at = 0; at < numbers.length; at += NUMBERS_PER_CONTACT) {
        const a = components.get(numbers[at + 1]) as Collider2D;
        const b = components.get(numbers[at + 2]) as Collider2D;
        const other = a.body === body ? b.body : a.body;
        const contact = partial('b2Contact', {
            IsTouching: () => numbers[at + 3] === 1,
            GetFixtureA: () => fixtureOf(a),
            GetFixtureB: () => fixtureOf(b),
            m_fixtureA: fixtureOf(a),
            m_fixtureB: fixtureOf(b),
        });
        const prev = edges.at(-1) ?? null;
        const edge = { other: other ? box2dBodyOf(other) : ground, contact, prev, next: null };
        if (prev) prev.next = edge;
        edges.push(edge);
    }
    return edges[0] ?? null;
}

function placement(body: RigidBody2D): object {
    return {
        GetPosition: () => positionOf(body),
        GetAngle: () => angleOf(body),
        SetTransformXY: (x: number, y: number, angle: number) => place(body, x, y, angle),
        SetTransformVec: ({ x, y }: IVec2Like, angle: number) => place(body, x, y, angle),
        SetPosition: ({ x, y }: IVec2Like) => place(body, x, y, angleOf(body)),
        SetAngle: (angle: number) => place(body, positionOf(body).x, positionOf(body).y, angle),
        SetTransform({ p, q }: { p: IVec2Like; q: { s: number; c: number } }): void {
            place(body, p.x, p.y, Math.atan2(q.s, q.c));
        },
        GetTransform() {
            const angle = angleOf(body);
            const q = { s: Math.sin(angle), c: Math.cos(angle), GetAngle: () => angle };
            return partial('b2Transform', { p: positionOf(body), q });
        },
        GetWorldCenter: () => inMetres(body.getWorldCenter()),
        GetLocalCenter: () => inMetres(body.getLocalCenter()),
        GetWorldPoint: (at: IVec2Like, out?: IVec2Like) =>
            inMetres(body.getWorldPoint(inPixels(at)), out),
        GetLocalPoint: (at: IVec2Like, out?: IVec2Like) =>
            inMetres(body.getLocalPoint(inPixels(at)), out),
        GetWorldVector: (vector: IVec2Like, out?: Vec2) => body.getWorldVector(vector, out),
        GetLocalVector: (vector: IVec2Like, out?: Vec2) => body.getLocalVector(vector, out),
    };
}

function motion(body: RigidBody2D): object {
    return {
        GetLinearVelocity: () => velocityOf(body),
        SetLinearVelocity: ({ x, y }: IVec2Like) => void (body.linearVelocity = new Vec2(x, y)),
        GetAngularVelocity: () => call(body, 'getSpin')[0],
        SetAngularVelocity: (spin: number) => void (body.angularVelocity = spin),
        GetLinearVelocityFromWorldPoint: (at: IVec2Like, out?: IVec2Like) =>
            inMetres(body.getLinearVelocityFromWorldPoint(inPixels(at)), out),
        ApplyForce: (force: IVec2Like, at: IVec2Like, wake = true) =>
            body.applyForce(force, inPixels(at), wake),
        ApplyForceToCenter: (force: IVec2Like, wake = true) => body.applyForceToCenter(force, wake),
        ApplyTorque: (torque: number, wake = true) => body.applyTorque(torque, wake),
        ApplyLinearImpulse: (impulse: IVec2Like, at: IVec2Like, wake = true) =>
            body.applyLinearImpulse(impulse, inPixels(at), wake),
        // Unlike the component's, this one acts at the centre of mass.
        ApplyLinearImpulseToCenter: (impulse: IVec2Like, wake = true) =>
            body.applyLinearImpulse(impulse, body.getWorldCenter(), wake),
        ApplyAngularImpulse: (impulse: number, wake = true) =>
            body.applyAngularImpulse(impulse, wake),
        IsAwake: () => body.isAwake(),
        SetAwake: (isAwake: boolean) => (isAwake ? body.wakeUp() : body.sleep()),
    };
}

/** Box2D's getter and setter for each of the component's properties. */
const SETTINGS = {
    gravityScale: ['GetGravityScale', 'SetGravityScale'],
    linearDamping: ['GetLinearDamping', 'SetLinearDamping'],
    angularDamping: ['GetAngularDamping', 'SetAngularDamping'],
    bullet: ['IsBullet', 'SetBullet'],
    fixedRotation: ['IsFixedRotation', 'SetFixedRotation'],
    allowSleep: ['IsSleepingAllowed', 'SetSleepingAllowed'],
};

function settings(body: RigidBody2D): object {
    const methods: Record<string, unknown> = {};
    for (const [property, [getter, setter]] of Object.entries(SETTINGS)) {
        methods[getter] = () => Reflect.get(body, property);
        methods[setter] = (value: unknown) => void Reflect.set(body, property, value);
    }
    return methods;
}

export const box2dBodyOf = oncePerOwner((body: RigidBody2D): object =>
    partial('b2Body', {
        ...placement(body),
        ...motion(body),
        ...settings(body),
        GetMass: () => body.getMass(),
        GetInertia: () => body.getInertia(),
        GetType: () => (body.type === ANIMATED ? KINEMATIC : body.type),
        SetType: (type: number) => void (body.type = type),
        IsActive: () => call(body, 'isActive')[0] === 1,
        SetActive: (isActive: boolean) => void (body.enabled = isActive),
        GetUserData: () => body.impl,
        GetContactList: () => contactListOf(body),
        GetFixtureList: () => firstFixture(body),
        get m_fixtureList() {
            return firstFixture(body);
        },
        get m_userData() {
            return body.impl;
        },
        get m_contactList() {
            return contactListOf(body);
        },
        get m_mass() {
            return body.getMass();
        },
    }),
);
