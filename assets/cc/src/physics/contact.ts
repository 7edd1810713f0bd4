// The contact that callbacks get. Like the engine's, it is pooled, and its manifolds and impulse
// are shared by all.

import { Vec2 } from '../math/index';
import { native } from '../native';
import type { Collider2D } from './collider';

export const Contact2DType = {
    None: 'none-contact',
    BEGIN_CONTACT: 'begin-contact',
    END_CONTACT: 'end-contact',
    PRE_SOLVE: 'pre-solve',
    POST_SOLVE: 'post-solve',
} as const;
export const Physics2DManifoldType = { Circles: 0, FaceA: 1, FaceB: 2 } as const;

export interface IPhysics2DWorldManifold {
    readonly points: Vec2[];
    readonly separations: number[];
    readonly normal: Vec2;
}

export interface IPhysics2DImpulse {
    normalImpulses: number[];
    tangentImpulses: number[];
}

/** How many contacts' callbacks are running, one inside the other. */
let announcing = 0;

const world = { points: [] as Vec2[], separations: [] as number[], normal: new Vec2() };
const worldPoints = [new Vec2(), new Vec2()];
let isWorldManifoldFresh = false;

/** Set while the manifold is a sensor's. Each kind of pair is told of once, so it has their tags. */
let sensorPair: string | undefined;

function readShared<T>(value: T): T {
    if (!isWorldManifoldFresh) native.observe('kept-manifold', '', 0);
    else if (sensorPair) native.observe('empty-manifold', sensorPair, 0);
    return value;
}

const worldManifold: IPhysics2DWorldManifold = {
    get points() {
        return readShared(world.points);
    },
    get separations() {
        return readShared(world.separations);
    },
    get normal() {
        return readShared(world.normal);
    },
};

const localPoints = [0, 1].map(() => ({
    localPoint: new Vec2(),
    normalImpulse: 0,
    tangentImpulse: 0,
}));
const manifold = {
    type: 0,
    localPoint: new Vec2(),
    localNormal: new Vec2(),
    points: localPoints.slice(),
};
const impulse: IPhysics2DImpulse = { normalImpulses: [], tangentImpulses: [] };

export type IPhysics2DManifold = typeof manifold;

const live = new Map<number, Contact>();
const pool: Contact[] = [];

class Contact {
    #key: number | undefined;
    #colliders: (Collider2D | null)[] = [null, null];

    static of(key: number, a: Collider2D, b: Collider2D): Contact {
        let contact = live.get(key);
        if (!contact) {
            contact = pool.pop() ?? new Contact();
            contact.#key = key;
            live.set(key, contact);
        }
        contact.#colliders[0] = a;
        contact.#colliders[1] = b;
        return contact;
    }

    static retire(key: number): void {
        const contact = live.get(key);
        if (!contact) return;
        contact.#key = undefined;
        contact.#colliders.fill(null);
        live.delete(key);
        pool.push(contact);
    }

    get colliderA(): Collider2D | null {
        return (this.#noteUse(), this.#colliders[0]);
    }
    get colliderB(): Collider2D | null {
        return (this.#noteUse(), this.#colliders[1]);
    }
    get selfCollider(): undefined {
        return void native.observe('contact-field-missing', 'selfCollider', 0);
    }
    get otherCollider(): undefined {
        return void native.observe('contact-field-missing', 'otherCollider', 0);
    }
    get disabled(): boolean {
        return this.#key !== undefined && this.#read('disabled')[0] === 1;
    }
    set disabled(value: boolean) {
        if (this.#key !== undefined) this.#write('disabled', value ? 1 : 0);
    }
    get disabledOnce(): boolean {
        return this.#key !== undefined && this.#read('disabledOnce')[0] === 1;
    }
    set disabledOnce(value: boolean) {
        if (this.#key !== undefined) this.#write('disabledOnce', value ? 1 : 0);
    }

    isTouching(): boolean {
        return this.#read('touching')[0] === 1;
    }
    setEnabled(value: boolean): void {
        this.#write('enabled', value ? 1 : 0);
    }
    getFriction(): number {
        return this.#read('friction')[0];
    }
    setFriction(value: number): void {
        this.#write('friction', value);
    }
    resetFriction(): void {
        this.#write('resetFriction', 0);
    }
    getRestitution(): number {
        return this.#read('restitution')[0];
    }
    setRestitution(value: number): void {
        this.#write('restitution', value);
    }
    resetRestitution(): void {
        this.#write('resetRestitution', 0);
    }
    getTangentSpeed(): number {
        return this.#read('tangentSpeed')[0];
    }
    setTangentSpeed(value: number): void {
        this.#write('tangentSpeed', value);
    }

    /** With no points, as for a sensor, the normal is left as the last contact had it. */
    getWorldManifold(): IPhysics2DWorldManifold {
        // The normal, and then a place and a separation for each point.
        const numbers = this.#read('worldManifold');
        const count = Math.max(numbers.length - 2, 0) / 3;
        world.points.length = world.separations.length = count;
        if (count > 0) world.normal.set(numbers[0], numbers[1]);
        for (let at = 0; at < count; at++) {
            const start = 2 + 3 * at;
            world.points[at] = worldPoints[at].set(numbers[start], numbers[start + 1]);
            world.separations[at] = numbers[start + 2];
        }
        const hasSensor = count === 0 && this.#colliders.some((side) => side?.sensor);
        sensorPair = hasSensor ? this.#colliders.map((side) => side?.tag).join() : undefined;
        isWorldManifoldFresh = true;
        return worldManifold;
    }

    getManifold(): IPhysics2DManifold {
        const [type, x, y, normalX, normalY, ...rest] = this.#read('manifold');
        [manifold.type, manifold.points.length] = [type, rest.length / 4];
        manifold.localPoint.set(x, y);
        manifold.localNormal.set(normalX, normalY);
        for (let at = 0; at < rest.length / 4; at++) {
            const [pointX, pointY, normalImpulse, tangentImpulse] = rest.slice(4 * at);
            manifold.points[at] = Object.assign(localPoints[at], { normalImpulse, tangentImpulse });
            localPoints[at].localPoint.set(pointX, pointY);
        }
        return manifold;
    }

    getImpulse(): IPhysics2DImpulse | null {
        const pairs = this.#key === undefined ? undefined : native.contact(this.#key, 'impulse');
        if (!pairs) return null;
        impulse.normalImpulses.splice(0, 2, ...pairs.filter((_, at) => at % 2 === 0));
        impulse.tangentImpulses.splice(0, 2, ...pairs.filter((_, at) => at % 2 === 1));
        return impulse;
    }

    /** A contact may be kept for as long as its two touch. */
    #noteUse(): void {
        if (this.#key === undefined) native.observe('kept-contact', '', 0);
    }

    #liveKey(): number {
        this.#noteUse();
        if (this.#key === undefined)
            throw new TypeError('this contact has ended, and the engine has taken it back');
        return this.#key;
    }

    #read(name: string): number[] {
        return native.contact(this.#liveKey(), name) ?? [];
    }
    #write(name: string, value: number): void {
        native.setContact(this.#liveKey(), name, Number(value));
    }
}

export type IPhysics2DContact = Contact;
export const { of: contactOf, retire: retireContact } = Contact;

/** Must be paired with `endAnnouncing`. */
export function beginAnnouncing(): void {
    announcing++;
}

export function endAnnouncing(): void {
    announcing--;
    isWorldManifoldFresh &&= announcing > 0;
}
