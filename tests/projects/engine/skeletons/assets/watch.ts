// What the cases of this folder share.

import { type Asset, director, resources } from 'cc';
import { frames } from './checks';

/** It settles between two frames. */
export async function load<T extends Asset>(path: string, type: new () => T): Promise<T> {
    const asset = await new Promise<T>((done, fail) =>
        resources.load(path, type, (problem: Error | null, loaded: T) =>
            problem ? fail(problem) : done(loaded),
        ),
    );
    await frames(1);
    return asset;
}

/** Notes what happens with its frame, counted from the last `take`. Frame 0 is before the next. */
export class Diary {
    #lines: string[] = [];
    #frame = 0;

    constructor() {
        director.on('director_begin_frame', () => this.#frame++);
    }

    note(what: string): void {
        this.#lines.push(`${this.#frame} ${what}`);
    }

    async take(frameCount: number): Promise<string[]> {
        await frames(frameCount);
        this.#frame = 0;
        return this.#lines.splice(0);
    }
}
