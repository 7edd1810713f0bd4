// The animations that are moving, and their tick.

import { type Callback, guardedFrom } from '../core/guard';
import { System } from '../core/system';
import { applyBlends } from './blending';
import type { Playable } from './playable';

export class AnimationManager extends System {
    static readonly ID = 'animation';

    /** Where two set the same property, the later wins. */
    readonly animationStates: Playable[] = [];
    #crossFades = new Set<Playable>();
    #untold: (() => unknown)[] = [];

    addAnimation(state: Playable): void {
        if (!this.animationStates.includes(state)) this.animationStates.push(state);
    }

    /** The engine fills the gap with the last one. */
    removeAnimation(state: Playable): void {
        const at = this.animationStates.indexOf(state);
        if (at >= 0) this.animationStates.copyWithin(at, -1).pop();
    }

    addCrossFade(fade: Playable): void {
        this.#crossFades.add(fade);
    }
    removeCrossFade(fade: Playable): void {
        this.#crossFades.delete(fade);
    }

    /** It is called after every animation has moved on. */
    pushDelayEvent(callback: Callback, self: unknown, args: unknown[]): void {
        this.#untold.push(() => callback.apply(self, args));
    }

    override update(dt: number): void {
        for (const fade of this.#crossFades) fade.update(dt);
        for (const state of this.animationStates.slice()) {
            if (!state.isMotionless && !guardedFrom(0, () => state.update(dt))) state.stop();
        }
        applyBlends();
        for (const tell of this.#untold.slice()) guardedFrom(0, tell);
        // The engine loses those that the listeners cause: a `play` from `finished` sends no event.
        this.#untold.length = 0;
    }
}

export const animationManager = new AnimationManager();
