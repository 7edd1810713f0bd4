// In the cached modes the engine plays recorded frames, and has only a counter for their time.

export const AnimationCacheMode = { REALTIME: 0, SHARED_CACHE: 1, PRIVATE_CACHE: 2 };

export const CACHED_FRAMES_A_SECOND = 60;
const LONGEST_RECORDING_SECONDS = 30;

export class CachedPlay {
    laps = 0;
    #time = 0;
    #frames: number;

    constructor(frames: number) {
        this.#frames = Math.min(frames, LONGEST_RECORDING_SECONDS * CACHED_FRAMES_A_SECOND);
    }

    get isAtStart(): boolean {
        return this.#time === 0 && this.laps === 0;
    }

    /** True if a lap has ended. The time that is left over is lost, as in the engine. */
    advance(dt: number): boolean {
        this.#time += dt;
        if (this.#time * CACHED_FRAMES_A_SECOND < this.#frames) return false;
        this.#time = 0;
        this.laps++;
        return true;
    }
}
