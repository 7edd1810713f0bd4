// The states that one Animation component has started, and their weights while one replaces another.

import { clamp01 } from '../math/scalar';
import { animationManager } from './manager';
import { Playable } from './playable';
import type { AnimationState } from './state';

interface Fade {
    readonly state: AnimationState;
    readonly duration: number;
    elapsed: number;
}

export class CrossFade extends Playable {
    /** The newest first. Each takes its share of the weight that the newer ones leave. */
    #fades: Fade[] = [];

    crossFade(state: AnimationState, duration: number): void {
        this.play();
        if (duration === 0) this.clear();
        state.play();
        this.#fades.unshift({ state, duration: this.#fades.length > 0 ? duration : 0, elapsed: 0 });
        animationManager.addCrossFade(this);
    }

    clear(): void {
        this.#keepNewest(0);
    }

    update(dt: number): void {
        for (const { state } of this.#fades) state.weight = 0;
        let left = 1;
        for (const [at, fade] of this.#fades.entries()) {
            fade.elapsed += dt;
            const share = fade.duration === 0 ? 1 : clamp01(fade.elapsed / fade.duration);
            fade.state.weight += share * left;
            left *= 1 - share;
            if (share < 1) continue;
            this.#keepNewest(at + 1);
            break;
        }
        if (this.#fades.length < 2) animationManager.removeCrossFade(this);
    }

    protected onPlay(): void {
        animationManager.addCrossFade(this);
    }

    protected onStop(): void {
        this.clear();
    }

    protected onPause(): void {
        for (const { state } of this.#fades.toReversed()) state.pause();
        animationManager.removeCrossFade(this);
    }

    protected onResume(): void {
        for (const { state } of this.#fades.toReversed()) state.resume();
        animationManager.addCrossFade(this);
    }

    #keepNewest(count: number): void {
        for (const { state } of this.#fades.splice(count).reverse()) {
            if (!this.#fades.some((fade) => fade.state === state)) state.stop();
        }
    }
}
