// Something that is stopped, playing or paused.

export abstract class Playable {
    #isPlaying = false;
    #isPaused = false;

    abstract update(dt: number): void;
    protected abstract onPlay(): void;
    protected abstract onStop(): void;
    protected abstract onPause(): void;
    protected abstract onResume(): void;

    /** It stays true during a pause. */
    get isPlaying(): boolean {
        return this.#isPlaying;
    }
    get isPaused(): boolean {
        return this.#isPaused;
    }
    get isMotionless(): boolean {
        return !this.#isPlaying || this.#isPaused;
    }

    play(): void {
        if (this.#isPlaying) return this.resume();
        this.#isPlaying = true;
        this.onPlay();
    }

    stop(): void {
        if (!this.#isPlaying) return;
        this.#isPlaying = false;
        this.#isPaused = false;
        this.onStop();
    }

    pause(): void {
        if (this.isMotionless) return;
        this.#isPaused = true;
        this.onPause();
    }

    resume(): void {
        if (!this.#isPaused) return;
        this.#isPaused = false;
        this.onResume();
    }

    /** Despite its name, the engine's plays no single frame. */
    step(): void {
        if (this.#isPlaying) this.pause();
        else this.play();
    }
}
