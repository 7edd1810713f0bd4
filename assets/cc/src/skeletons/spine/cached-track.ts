// The one track of a skeleton in a cached mode. It fires no keys, and ends at the end of each lap.

import { guarded } from '../../core/guard';
import { CACHED_FRAMES_A_SECOND, CachedPlay } from '../cached';
import type { Animation } from './data';
import type { Listener, Occasion } from './entry';

export class CachedTrack {
    name = '';
    #loop = false;
    #play: CachedPlay | undefined;
    #queue: { animation: Animation; loop: boolean; delay: number }[] = [];
    #waited = 0;

    constructor(readonly listener: Listener) {}

    set(animation: Animation, loop: boolean): void {
        const lastFrame = Math.max(1, Math.floor(animation.duration * CACHED_FRAMES_A_SECOND));
        this.name = animation.name;
        this.#loop = loop;
        this.#play = new CachedPlay(lastFrame + 1);
        this.#waited = 0;
    }

    add(animation: Animation, loop: boolean, delay: number): void {
        this.#queue.push({ animation, loop, delay });
    }

    advance(dt: number): void {
        if (this.#play?.isAtStart) this.#tell('start', this.name);
        if (!this.#play) return this.#waitForNext(dt);
        if (!this.#play.advance(dt)) return;
        if (!this.#loop) this.#play = undefined;
        const { name } = this;
        this.#tell('complete', name);
        this.#tell('end', name);
    }

    #waitForNext(dt: number): void {
        const [next] = this.#queue;
        if (!next) return;
        this.#waited += dt;
        if (this.#waited <= next.delay) return;
        this.#queue.shift();
        this.set(next.animation, next.loop);
    }

    #tell(occasion: Occasion, name: string): void {
        const callback = this.listener[occasion];
        if (callback) guarded(callback, this.listener, { animation: { name }, trackIndex: 0 });
    }
}
