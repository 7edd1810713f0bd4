// What `impl` gives: the engine's layer between a component and its back end.

import { standIn } from '../core/missing';
import { type IVec2Like, Vec2 } from '../math/index';
import { native } from '../native';
import type { Component } from '../scene/component';
import { call } from '../scene/kept';
import type { RigidBody2D } from './body';
import { box2dBodyOf } from './box2d';
import type { Collider2D } from './collider';
import type { Joint2D } from './joints';
import { oncePerOwner, partial } from './partial';

let hasBox2d: boolean | undefined;

export const isBox2d = (): boolean => (hasBox2d ??= !native.settings().builtin);

/** A component has no `impl` before its `onLoad`. */
export const isLoaded = (component: Component): boolean => call(component, 'isLoaded')[0] === 1;

const isBuilt = (component: Component): boolean => call(component, 'isBuilt')[0] === 1;

/** The component has these under the same names. */
const SHARED_WITH_BODY = [
    'wakeUp',
    'sleep',
    'getMass',
    'getInertia',
    'getLinearVelocityFromWorldPoint',
    'getLocalVector',
    'getWorldVector',
    'getLocalPoint',
    'getWorldPoint',
    'getLocalCenter',
    'getWorldCenter',
    'applyForce',
    'applyForceToCenter',
    'applyTorque',
    'applyLinearImpulse',
    'applyLinearImpulseToCenter',
    'applyAngularImpulse',
] as const;

const BODY_SETTERS = {
    setType: 'type',
    setLinearDamping: 'linearDamping',
    setAngularDamping: 'angularDamping',
    setGravityScale: 'gravityScale',
    setFixedRotation: 'fixedRotation',
    setAllowSleep: 'allowSleep',
    setAngularVelocity: 'angularVelocity',
    setActive: 'enabled',
};

export const implOfBody = oncePerOwner((body: RigidBody2D): object => {
    const methods: Record<string, unknown> = {};
    for (const name of SHARED_WITH_BODY) methods[name] = body[name].bind(body);
    for (const [name, property] of Object.entries(BODY_SETTERS))
        methods[name] = (value: unknown) => void Reflect.set(body, property, value);
    const box2dBody = (): object | null => (isBuilt(body) ? box2dBodyOf(body) : null);
    return partial('RigidBody2D.impl', {
        ...methods,
        rigidBody: body,
        get impl() {
            return box2dBody();
        },
        get _body() {
            return box2dBody();
        },
        get isAwake() {
            return body.isAwake();
        },
        get isSleeping() {
            return !body.isAwake();
        },
        isActive: () => call(body, 'isActive')[0] === 1,
        getAngularVelocity: () => body.angularVelocity,
        getLinearVelocity: (out: IVec2Like) => Vec2.copy(out, body.linearVelocity),
        setLinearVelocity: ({ x, y }: IVec2Like) => void (body.linearVelocity = new Vec2(x, y)),
    });
});

export const implOfCollider = oncePerOwner((collider: Collider2D): object =>
    partial('Collider2D.impl', {
        collider,
        get worldAABB() {
            return collider.worldAABB;
        },
        get worldPoints() {
            return Reflect.get(collider, 'worldPoints');
        },
        get worldPosition() {
            return Reflect.get(collider, 'worldPosition');
        },
        get worldRadius() {
            return Reflect.get(collider, 'worldRadius');
        },
        apply: () => collider.apply(),
        onGroupChanged: () => void Reflect.set(collider, 'group', collider.group),
        // The builtin back end's. Ours works the shape out at each read.
        update(): void {},
    }),
);

export const implOfJoint = oncePerOwner((joint: Joint2D): object =>
    partial('Joint2D.impl', {
        comp: joint,
        get body() {
            return joint.body;
        },
        get impl() {
            return isBuilt(joint) ? standIn('b2Joint') : null;
        },
        apply: () => joint.apply(),
    }),
);
