// PhysicsSystem2D: the world's settings, its queries, and the telling of contacts.

import { Eventify, type EventType, type Listeners, listeners } from '../core/events';
import { type Callback, originOf, siteOf } from '../core/guard';

import { notSimulated } from '../core/missing';
import { System } from '../core/system';
import { type IRectLike, type IVec2Like, Vec2 } from '../math/index';
import { type Id, native } from '../native';
import { Director, director } from '../scene/director';
import { components } from '../scene/registry';
import type { Collider2D } from './collider';
import { beginAnnouncing, contactOf, endAnnouncing } from './contact';
import { makeCollisionMatrix, PhysicsGroup2D } from './groups';
import { noteCall, noteSubscription } from './subscriptions';
import { worldOf } from './world';

export const ERaycast2DType = { Closest: 0, Any: 1, AllClosest: 2, All: 3 } as const;
export const EPhysics2DDrawFlags = {
    None: 0,
    Shape: 1,
    Joint: 2,
    Aabb: 4,
    Pair: 8,
    CenterOfMass: 16,
    Particle: 32,
    Controller: 64,
    All: 63,
} as const;

export interface RaycastResult2D {
    collider: Collider2D;
    fixtureIndex: number;
    point: Vec2;
    normal: Vec2;
    fraction: number;
}

const colliderOf = (id: Id): Collider2D => components.get(id) as Collider2D;

/** The one array that both area queries return. */
const found: Collider2D[] = [];

function share(ids: Id[]): readonly Collider2D[] {
    found.length = 0;
    for (const id of ids) found.push(colliderOf(id));
    return found;
}

let instance: PhysicsSystem2D | undefined;

export class PhysicsSystem2D extends Eventify(System) {
    static readonly ID = 'PHYSICS_2D';
    static readonly PhysicsGroup = PhysicsGroup2D;
    static readonly PHYSICS_NONE = false;
    static readonly PHYSICS_BOX2D_WASM = false;

    override id = PhysicsSystem2D.ID;
    debugDrawFlags = 0;
    /** The engine ignores it. */
    allowSleep = true;
    #matrix: Record<string, number> | undefined;
    /** Scripts all get this one vector. Changing it does nothing until it is assigned. */
    readonly #gravity = new Vec2();
    /** What the world had when that was last brought up to date. */
    #knownGravity: number[] = [];

    static get instance(): PhysicsSystem2D {
        return (instance ??= new PhysicsSystem2D());
    }
    static get PHYSICS_BUILTIN(): boolean {
        return native.settings().builtin;
    }
    static get PHYSICS_BOX2D(): boolean {
        return !native.settings().builtin;
    }

    /** The one instance is always there. */
    static constructAndRegister(): void {}

    get collisionMatrix(): Record<string, number> {
        return (this.#matrix ??= makeCollisionMatrix());
    }
    set collisionMatrix(masks: Record<string, number>) {
        const matrix = this.collisionMatrix;
        for (const group of Object.keys(matrix)) {
            const mask = masks[group] ?? 0;
            if (mask !== matrix[group]) matrix[group] = mask;
        }
    }
    get enable(): boolean {
        return native.world('enable')[0] === 1;
    }
    set enable(value: boolean) {
        native.setWorld('enable', [value ? 1 : 0]);
    }
    get autoSimulation(): boolean {
        return native.world('autoSimulation')[0] === 1;
    }
    set autoSimulation(value: boolean) {
        native.setWorld('autoSimulation', [value ? 1 : 0]);
    }
    get gravity(): Vec2 {
        const now = native.world('gravity');
        if (now.some((part, at) => part !== this.#knownGravity[at]))
            this.#gravity.set(now[0], now[1]);
        this.#knownGravity = now;
        return this.#gravity;
    }
    set gravity({ x, y }: IVec2Like) {
        native.setWorld('gravity', [Number(x) || 0, Number(y) || 0]);
        this.#knownGravity = native.world('gravity');
        this.#gravity.set(this.#knownGravity[0], this.#knownGravity[1]);
    }
    get fixedTimeStep(): number {
        return native.world('fixedTimeStep')[0];
    }
    set fixedTimeStep(value: number) {
        native.setWorld('fixedTimeStep', [Number(value)]);
    }
    get maxSubSteps(): number {
        return native.world('maxSubSteps')[0];
    }
    set maxSubSteps(value: number) {
        native.setWorld('maxSubSteps', [Number(value)]);
    }
    get velocityIterations(): number {
        return native.world('velocityIterations')[0];
    }
    set velocityIterations(value: number) {
        native.setWorld('iterations', [Number(value), this.positionIterations]);
    }
    get positionIterations(): number {
        return native.world('positionIterations')[0];
    }
    set positionIterations(value: number) {
        native.setWorld('iterations', [this.velocityIterations, Number(value)]);
    }
    get stepping(): boolean {
        return native.world('stepping')[0] === 1;
    }
    get physicsWorld(): object {
        return worldOf(this);
    }

    resetAccumulator(time = 0): void {
        native.setWorld('accumulator', [Number(time)]);
    }
    step(dt: number): void {
        native.setWorld('step', [Number(dt)]);
    }

    /** A game that calls this gets a frame's physics besides the usual one. */
    override postUpdate(dt: number): void {
        if (!this.enable || !this.autoSimulation) return;
        director.emit(Director.EVENT_BEFORE_PHYSICS);
        native.setWorld('nodesToBodies', []);
        let time = native.world('accumulator')[0] + dt;
        for (let steps = 0; steps < this.maxSubSteps && time > this.fixedTimeStep; steps++) {
            this.step(this.fixedTimeStep);
            time -= this.fixedTimeStep;
        }
        this.resetAccumulator(time);
        native.setWorld('bodiesToNodes', []);
        director.emit(Director.EVENT_AFTER_PHYSICS);
    }

    _callAfterStep(target: object, work: Callback): void {
        if (this.stepping) director.once(Director.EVENT_AFTER_PHYSICS, () => work.call(target));
        else work.call(target);
    }

    raycast(
        from: IVec2Like,
        to: IVec2Like,
        mode: number = ERaycast2DType.Closest,
        mask = 0xffffffff,
    ): readonly RaycastResult2D[] {
        if (Number(mode) > ERaycast2DType.All) native.observe('mask-for-mode', '', 0);
        const hits = native.raycast(
            [Number(from.x), Number(from.y)],
            [Number(to.x), Number(to.y)],
            Number(mode),
            mask >>> 0,
        );
        return hits.map(([id, fixtureIndex, x, y, normalX, normalY, fraction]) => ({
            collider: colliderOf(id),
            fixtureIndex,
            point: new Vec2(x, y),
            normal: new Vec2(normalX, normalY),
            fraction,
        }));
    }

    testPoint({ x, y }: IVec2Like): readonly Collider2D[] {
        return share(native.testPoint(Number(x), Number(y)));
    }
    testAABB({ x, y, width, height }: IRectLike): readonly Collider2D[] {
        return share(native.testAABB(Number(x), Number(y), Number(width), Number(height)));
    }

    override on<F extends Callback>(
        type: EventType,
        callback: F,
        target?: unknown,
        once = false,
    ): F {
        noteSubscription(this, type, callback, target);
        return super.on(type, callback, target, once);
    }
}

export const selector = {
    get id(): string {
        return PhysicsSystem2D.PHYSICS_BUILTIN ? 'builtin' : 'box2d';
    },
    get physicsWorld(): object {
        return PhysicsSystem2D.instance.physicsWorld;
    },
    switchTo(backEnd: string): void {
        if (backEnd !== selector.id) notSimulated(`selector.switchTo('${backEnd}')`);
    },
};

export type Audience = 'a' | 'b' | 'system';

/** Stands for a listener's exception, which is reported already. Later listeners are not told. */
const REPORTED = Symbol('reported');

/** The builtin back end has no contact, and so no key. */
export function tellOfContact(
    type: string,
    audience: Audience,
    idA: Id,
    idB: Id,
    key: number | undefined,
): void {
    const a = colliderOf(idA);
    const b = colliderOf(idB);
    if (!a || !b) return;
    const self = audience === 'b' ? b : a;
    const contact = key === undefined ? undefined : contactOf(key, a, b);
    const heard = (audience === 'system' ? PhysicsSystem2D.instance : self)[listeners];
    if (contact) beginAnnouncing();
    try {
        if (heard.mayHear(type)) tellListeners(heard, type, self, self === a ? b : a, contact);
    } catch (thrown) {
        if (thrown !== REPORTED) throw thrown;
    } finally {
        if (contact) endAnnouncing();
    }
}

function tellListeners(
    heard: Listeners,
    type: string,
    self: Collider2D,
    other: Collider2D,
    contact: object | undefined,
): void {
    const system = PhysicsSystem2D.instance[listeners];
    heard.visit(type, (listener) => {
        const { callback, target } = listener;
        const site = siteOf(callback);
        noteCall(listener, type, heard === system ? undefined : system);
        const hasReturned = native.handle(site, originOf(callback).name, () =>
            callback.call(target, self, other, contact),
        );
        if (!hasReturned && !native.isStopped(site)) throw REPORTED;
    });
}
