// RigidBody2D. Velocities are in metres and radians a second, and points in pixels, as in the
// engine.

import { traitsOf } from '../core/classes';

import { type IVec2Like, Vec2 } from '../math/index';
import { Component } from '../scene/component';
import { amount, call, flag, keep } from '../scene/kept';
import { id } from '../scene/registry';
import { native } from '../native';
import { implOfBody, isLoaded } from './impl';

export const ERigidBody2DType = { Static: 0, Kinematic: 1, Dynamic: 2, Animated: 3 } as const;

export class RigidBody2D extends Component {
    declare group: number;
    declare enabledContactListener: boolean;
    declare bullet: boolean;
    declare type: number;
    declare allowSleep: boolean;
    declare gravityScale: number;
    declare linearDamping: number;
    declare angularDamping: number;
    declare angularVelocity: number;
    declare fixedRotation: boolean;
    declare awakeOnLoad: boolean;

    /**
     * The engine keeps the very vector that it was given, and writes the velocity into it at each
     * read.
     */
    #velocity = new Vec2();

    get linearVelocity(): Vec2 {
        if (this[id] === undefined) return this.#velocity;
        if (Object.isFrozen(this.#velocity)) this.#velocity = new Vec2();
        const now = native.field(this[id], 'linearVelocity');
        this.#velocity.x = now[0];
        this.#velocity.y = now[1];
        return this.#velocity;
    }

    set linearVelocity(velocity: Vec2) {
        if (this[id] !== undefined)
            native.setField(this[id], 'linearVelocity', [Number(velocity.x), Number(velocity.y)]);
        this.#velocity = velocity;
    }

    get impl(): object | null {
        return isLoaded(this) ? implOfBody(this) : null;
    }
    get _body(): object | null {
        return this.impl;
    }

    isAwake(): boolean {
        return Boolean(call(this, 'isAwake')[0]);
    }
    wakeUp(): void {
        call(this, 'wakeUp');
    }
    sleep(): void {
        call(this, 'sleep');
    }
    getMass(): number {
        return call(this, 'getMass')[0] ?? 0;
    }
    getInertia(): number {
        return call(this, 'getInertia')[0] ?? 0;
    }
    applyForce(force: IVec2Like, at: IVec2Like, wake: boolean): void {
        call(this, 'applyForce', force.x, force.y, wake ?? true, at.x, at.y);
    }
    applyForceToCenter(force: IVec2Like, wake: boolean): void {
        call(this, 'applyForceToCenter', force.x, force.y, wake ?? true);
    }
    applyTorque(torque: number, wake: boolean): void {
        call(this, 'applyTorque', torque, 0, wake ?? true);
    }
    applyLinearImpulse(impulse: IVec2Like, at: IVec2Like, wake: boolean): void {
        call(this, 'applyLinearImpulse', impulse.x, impulse.y, wake ?? true, at.x, at.y);
    }
    applyLinearImpulseToCenter(impulse: IVec2Like, wake: boolean): void {
        call(this, 'applyLinearImpulseToCenter', impulse.x, impulse.y, wake ?? true);
    }
    applyAngularImpulse(impulse: number, wake: boolean): void {
        call(this, 'applyAngularImpulse', impulse, 0, wake ?? true);
    }
    getLinearVelocityFromWorldPoint(at: IVec2Like, out?: Vec2): Vec2 {
        return this.#ask('getLinearVelocityFromWorldPoint', at, out);
    }
    getLocalVector(vector: IVec2Like, out?: Vec2): Vec2 {
        return this.#ask('getLocalVector', vector, out);
    }
    getWorldVector(vector: IVec2Like, out?: Vec2): Vec2 {
        return this.#ask('getWorldVector', vector, out);
    }
    getLocalPoint(at: IVec2Like, out?: Vec2): Vec2 {
        return this.#ask('getLocalPoint', at, out);
    }
    getWorldPoint(at: IVec2Like, out?: Vec2): Vec2 {
        return this.#ask('getWorldPoint', at, out);
    }
    getLocalCenter(out?: Vec2): Vec2 {
        return this.#ask('getLocalCenter', Vec2.ZERO, out);
    }
    getWorldCenter(out?: Vec2): Vec2 {
        return this.#ask('getWorldCenter', Vec2.ZERO, out);
    }

    #ask(method: string, { x, y }: IVec2Like, out = new Vec2()): Vec2 {
        const answer = call(this, method, x, y);
        if (answer.length > 0) [out.x, out.y] = answer;
        return out;
    }
}

keep(RigidBody2D, {
    group: amount,
    enabledContactListener: flag,
    bullet: flag,
    type: amount,
    allowSleep: flag,
    gravityScale: amount,
    linearDamping: amount,
    angularDamping: amount,
    angularVelocity: amount,
    fixedRotation: flag,
    awakeOnLoad: flag,
});
traitsOf(RigidBody2D).saved.set('linearVelocity', 'linearVelocity');
