// What every case uses. The test copies this file into the project's `assets`.

import { Component, Director, director } from 'cc';

export abstract class Case extends Component {
    /** It begins in frame 1. */
    abstract run(): void | Promise<void>;

    start(): void {
        // The node may be gone by the end, and the promise still settles.
        void Promise.resolve(this.run()).then(() => console.log('case passed'));
    }
}

/** Settles at the end of a frame. With 1, that is the frame that is running. */
export async function frames(count: number): Promise<void> {
    for (let passed = 0; passed < count; passed++) {
        await new Promise((done) => director.once(Director.EVENT_END_FRAME, done));
    }
}

/** Compares as JSON. */
export function same(actual: unknown, expected: unknown): void {
    const got = JSON.stringify(actual);
    const wanted = JSON.stringify(expected);
    if (got !== wanted) fail(`${got} is not ${wanted}`);
}

export function near(actual: number | number[], expected: number | number[], within = 1e-6): void {
    const got = [actual].flat();
    const wanted = [expected].flat();
    const isNear = got.every((value, at) => Math.abs(value - wanted[at]) <= within);
    if (!isNear || got.length !== wanted.length) fail(`${got} is not near ${wanted}`);
}

function fail(why: string): never {
    // The stack names the line of the case, and not only this one.
    throw new Error(`${why} ${new Error().stack?.match(/[^ (]*\.test\.ts:\d+/)?.[0] ?? ''}`);
}
