// The place in a sound or a film. It goes by the clock, so it runs on while the game is paused.

import { clamp } from '../math/index';
import { clockGlobals, totalTime } from '../platform/clock';

interface Track {
    /** Seconds. */
    readonly duration: number;
    readonly loop: boolean;
}

export class Playhead {
    readonly #track: Track;
    readonly #ended: () => void;
    /** Seconds into the track when it last started or stopped. */
    #offset = 0;
    /** The clock's time then, while it runs. */
    #since: number | undefined;
    #timer: number | undefined;

    constructor(track: Track, ended: () => void) {
        this.#track = track;
        this.#ended = ended;
    }

    get isRunning(): boolean {
        return this.#since !== undefined;
    }

    get time(): number {
        if (this.#since === undefined) return this.#offset;
        return Math.min(this.#offset + (totalTime() - this.#since) / 1000, this.#track.duration);
    }

    set time(seconds: number) {
        const wasRunning = this.isRunning;
        this.pause();
        this.#offset = clamp(seconds, 0, this.#track.duration) || 0;
        if (wasRunning) this.run();
    }

    run(): void {
        if (this.isRunning) return;
        this.#since = totalTime();
        const left = this.#track.duration - this.#offset;
        this.#timer = clockGlobals.setTimeout(() => this.#reachEnd(), left * 1000);
    }

    pause(): void {
        this.#offset = this.time;
        this.#since = undefined;
        clockGlobals.clearTimeout(this.#timer);
    }

    stop(): void {
        this.pause();
        this.#offset = 0;
    }

    #reachEnd(): void {
        this.stop();
        if (this.#track.loop) this.run();
        else this.#ended();
    }
}
