// A node's transform. The simulation keeps it, and scripts hold vectors that stand for its parts.

import { CCObject } from '../core/object';
import type { Quat, Vec3 } from '../math/index';
import { type Id, native, SCENE_ID, type TransformPart } from '../native';
import { TransformBit } from './event';
import { id } from './registry';

export const read = Symbol('read');
export const write = Symbol('write');

const UNMOVED: Partial<Record<TransformPart, number[]>> = {
    scale: [1, 1, 1],
    worldScale: [1, 1, 1],
};

/**
 * The engine hands out its own vectors. So there is one for each part, which keeps a script's
 * scribbles until the part changes.
 */
interface Shown {
    readonly value: Vec3 | Quat;
    source: number[];
}

/** Nodes whose vectors a script may be holding. */
const watched = new Set<Posed>();
const refreshAll = Symbol('refreshAll');
export const changed = Symbol('changed');

export const isMovedByPhysics = Symbol('isMovedByPhysics');

export function refreshHeldVectors(): void {
    for (const node of watched) {
        if (node.isValid && node[isMovedByPhysics]) node[refreshAll]();
        else watched.delete(node);
    }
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
    #shown = new Map<TransformPart, Shown>();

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
        this.#passOnScribble('position', (bits & TransformBit.POSITION) !== 0);
        this.#passOnScribble('scale', (bits & TransformBit.SCALE) !== 0);
    }

    [refreshAll](): void {
        for (const [part, shown] of this.#shown) this.#refresh(part, shown);
    }

    abstract get parent(): Posed | null;
    abstract get [isMovedByPhysics](): boolean;
    abstract [changed](bit: number): void;

    #noteChange(bits: number): void {
        this.hasChangedFlags = bits | (this.#changeRound === changeRound ? this.#changes : 0);
    }

    /**
     * What a script writes into `position` or `scale` is the engine's own value, and counts from
     * the next change. Physics overwrites it first, unless that change is of the same part.
     */
    #passOnScribble(part: TransformPart, isPartChanged: boolean): void {
        const shown = this.#shown.get(part);
        if (!shown) return;
        const { value, source } = shown;
        if (value.x === source[0] && value.y === source[1] && value.z === source[2]) return;
        if (!isPartChanged && this[isMovedByPhysics]) return;
        // The part may have been changed in another way since.
        this.#refresh(part, shown);
        if (shown.source === source)
            native.setTransform(this[id], part, [value.x, value.y, value.z].map(Number));
    }

    protected [write](part: TransformPart, values: number[], bit: number): void {
        if (!this.isValid) throw new TypeError('cannot move a node that is destroyed');
        if (this[id] === SCENE_ID) return;
        if (bit !== TransformBit.POSITION) this.#passOnScribble('position', false);
        if (bit !== TransformBit.SCALE) this.#passOnScribble('scale', false);
        native.setTransform(this[id], part, values.map(Number));
        this.#noteChange(bit);
        const shown = this.#shown.get(part);
        if (shown) {
            shown.source = [];
            this.#refresh(part, shown);
        }
        this[changed](bit);
    }

    /** A destroyed node has null here, as in the engine. */
    protected [read]<T extends Vec3 | Quat>(part: TransformPart, type: new () => T): T {
        if (!this.isValid) return null as unknown as T;
        let shown = this.#shown.get(part);
        if (!shown) this.#shown.set(part, (shown = { value: new type(), source: [] }));
        watched.add(this);
        this.#refresh(part, shown);
        return shown.value as T;
    }

    #refresh(part: TransformPart, shown: Shown): void {
        const now =
            this[id] === SCENE_ID
                ? (UNMOVED[part] ?? [0, 0, 0, 1])
                : native.transform(this[id], part);
        const { source, value } = shown;
        if (
            now[0] === source[0] &&
            now[1] === source[1] &&
            now[2] === source[2] &&
            now[3] === source[3]
        )
            return;
        shown.source = now;
        value.set(now[0], now[1], now[2], now[3]);
    }
}
