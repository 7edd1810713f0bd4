// Tells the window what a map's components show. src/view/sprites/maps.rs draws it.

import type { Component } from '../scene/component';
import { Director, director } from '../scene/director';
import { id } from '../scene/registry';
import { mapNative } from './native';

/** A layer of a file, and the cells that scripts have changed in it. */
export class ShownTiles {
    /** The new gid, by the cell's place in the layer. */
    readonly #changes = new Map<number, number>();
    #isDue = false;

    constructor(
        readonly layer: Component,
        readonly mapUuid: string,
        readonly layerIndex: number,
    ) {}

    /** All of a frame's changes go as one action. */
    change(cell: number, gid: number): void {
        this.#changes.set(cell, gid);
        if (this.#isDue) return;
        this.#isDue = true;
        director.once(Director.EVENT_BEFORE_DRAW, () => {
            if (this.#isDue) this.send();
        });
    }

    send(): void {
        this.#isDue = false;
        const component = this.layer[id];
        if (component === undefined) return;
        mapNative.showTiles(
            component,
            this.mapUuid,
            this.layerIndex,
            this.#runs().flat().join(' '),
        );
    }

    /** For when the layer has been given another map. */
    cancel(): void {
        this.#isDue = false;
    }

    #runs(): [first: number, count: number, gid: number][] {
        const runs: [number, number, number][] = [];
        for (const cell of Uint32Array.from(this.#changes.keys()).toSorted()) {
            const gid = this.#changes.get(cell) ?? 0;
            const last = runs.at(-1);
            if (last && last[0] + last[1] === cell && last[2] === gid) last[1]++;
            else runs.push([cell, 1, gid]);
        }
        return runs;
    }
}
