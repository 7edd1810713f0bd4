// A node's transform. The simulation keeps it, and scripts hold vectors that stand for its parts.

import { CCObject, fate } from '../core/object';
import type { Quat, Vec3 } from '../math/index';
import {
    type Id,
    native,
    POSITION,
    SCALE,
    SCENE_ID,
    type TransformPart,
    WORLD_POSITION,
    WORLD_SCALE,
} from '../native';
import { TransformBit } from './event';
import { id } from './registry';

export const read = Symbol('read');
export const write = Symbol('write');

const { readout, readTransform, setTransform } = native;

/**
 * The engine hands out its own vectors. So there is one for each part, which keeps a script's
 * scribbles until the part changes.
 */
interface Shown {
    readonly part: TransformPart;
    readonly value: Vec3 | Quat;
    /** What the simulation had when `value` was last set. */
    x: number;
    y: number;
    z: number;
    w: number;
}

/** Gives it what is in the readout. */
function take(shown: Shown): void {
    shown.value.set(
        (shown.x = readout[0]),
        (shown.y = readout[1]),
        (shown.z = readout[2]),
        (shown.w = readout[3]),
    );
}

/** False if the part is as it was. */
function refresh(node: Id, shown: Shown): boolean {
    if (node !== SCENE_ID) readTransform(node, shown.part);
    else
        readout.set(
            shown.part === SCALE || shown.part === WORLD_SCALE ? [1, 1, 1, 0] : [0, 0, 0, 1],
        );
    if (
        shown.x === readout[0] &&
        shown.y === readout[1] &&
        shown.z === readout[2] &&
        shown.w === readout[3]
    )
        return false;
    take(shown);
    return true;
}

function bitOf(part: TransformPart): number {
    if (part === POSITION || part === WORLD_POSITION) return TransformBit.POSITION;
    return part === SCALE || part === WORLD_SCALE ? TransformBit.SCALE : TransformBit.ROTATION;
}

/** Most nodes are never read, and share this. */
const NOTHING_SHOWN: undefined[] = Array.from({ length: WORLD_SCALE + 1 });

/** Nodes whose vectors a script may be holding. */
let watched: Posed[] = [];
const refreshAfterPhysics = Symbol('refreshAfterPhysics');
export const changed = Symbol('changed');

export const isMovedByPhysics = Symbol('isMovedByPhysics');

export function refreshHeldVectors(): void {
    const nodes = watched;
    if (nodes.length === 0) return;
    watched = [];
    for (let at = 0; at < nodes.length; at++) nodes[at][refreshAfterPhysics]();
}

/** What `hasChangedFlags` says was changed in an earlier frame no longer counts. */
let changeRound = 0;

export function forgetChanges(): void {
    changeRound++;
}

export abstract class Posed extends CCObject {
    [id]: Id = SCENE_ID;
    #changes: number = TransformBit.TRS;
    #changeRound = changeRound;
    /** By part. */
    #shown: (Shown | undefined)[] = NOTHING_SHOWN;
    #isWatched = false;

    /** A change above a node moves it too. */
    get hasChangedFlags(): number {
        const own = this.#changeRound === changeRound ? this.#changes : 0;
        const above = this.parent?.hasChangedFlags ?? 0;
        return above ? own | above | TransformBit.POSITION : own;
    }
    set hasChangedFlags(bits: number) {
        this.#changes = bits;
        this.#changeRound = changeRound;
    }

    /** Games call this after they have changed `position` in place. */
    invalidateChildren(bits: number): void {
        this.#noteChange(bits);
        if (this[id] === SCENE_ID) return;
        const position = this.#shown[POSITION];
        const scale = this.#shown[SCALE];
        if (position) this.#passOnScribble(position, (bits & TransformBit.POSITION) !== 0);
        if (scale) this.#passOnScribble(scale, (bits & TransformBit.SCALE) !== 0);
    }

    [refreshAfterPhysics](): void {
        this.#isWatched = this[fate] !== 'destroyed' && this[isMovedByPhysics];
        if (!this.#isWatched) return;
        watched.push(this);
        const all = this.#shown;
        for (let part = POSITION; part <= WORLD_SCALE; part++) {
            const shown = all[part];
            if (shown) refresh(this[id], shown);
        }
    }

    abstract get parent(): Posed | null;
    abstract get [isMovedByPhysics](): boolean;
    abstract [changed](bit: number): void;

    #noteChange(bits: number): void {
        this.#changes = bits | (this.#changeRound === changeRound ? this.#changes : 0);
        this.#changeRound = changeRound;
    }

    /**
     * What a script writes into `position` or `scale` is the engine's own value, and counts from
     * the next change. Physics overwrites it first, unless that change is of the same part.
     */
    #passOnScribble(shown: Shown, isPartChanged: boolean): void {
        const { value } = shown;
        if (value.x === shown.x && value.y === shown.y && value.z === shown.z) return;
        if (!isPartChanged && this[isMovedByPhysics]) return;
        // The part may have been changed in another way since.
        if (!refresh(this[id], shown))
            setTransform(this[id], shown.part, +value.x, +value.y, +value.z, 0);
    }

    /** Only a rotation has a `w`. */
    protected [write](part: TransformPart, x: number, y: number, z: number, w: number): void {
        if (this[fate] === 'destroyed') throw new TypeError('cannot move a node that is destroyed');
        const node = this[id];
        if (node === SCENE_ID) return;
        const bit = bitOf(part);
        const all = this.#shown;
        if (all[POSITION] && bit !== TransformBit.POSITION)
            this.#passOnScribble(all[POSITION], false);
        if (all[SCALE] && bit !== TransformBit.SCALE) this.#passOnScribble(all[SCALE], false);
        // Scripts can pass anything for a number.
        setTransform(node, part, +x, +y, +z, +w);
        const shown = this.#shown[part];
        if (shown) take(shown);
        this.#noteChange(bit);
        this[changed](bit);
    }

    /** A destroyed node has null here, as in the engine. */
    protected [read]<T extends Vec3 | Quat>(part: TransformPart, type: new () => T): T {
        if (this[fate] === 'destroyed') return null as unknown as T;
        let shown = this.#shown[part];
        if (!shown) {
            if (this.#shown === NOTHING_SHOWN) this.#shown = NOTHING_SHOWN.slice();
            // NaN equals nothing, so it is taken to have changed.
            shown = { part, value: new type(), x: NaN, y: NaN, z: NaN, w: NaN };
            this.#shown[part] = shown;
        }
        if (!this.#isWatched) {
            this.#isWatched = true;
            watched.push(this);
        }
        refresh(this[id], shown);
        return shown.value as T;
    }
}
