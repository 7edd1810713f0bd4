// The animations that are moving, and their tick.

import { type Callback, guardedFrom } from '../core/guard';
import { System } from '../core/system';
import { native } from '../native';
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
        if (this.#crossFades.size > 0) for (const fade of this.#crossFades) fade.update(dt);
        if (this.animationStates.length > 0) this.#updateStates(dt);
        applyBlends();
        if (this.#untold.length === 0) return;
        for (const tell of this.#untold.slice()) guardedFrom(0, tell);
        // The engine loses those that the listeners cause: a `play` from `finished` sends no event.
        this.#untold.length = 0;
    }

    #updateStates(dt: number): void {
        const states = this.animationStates.slice();
        for (let at = 0; at < states.length; at++) {
            const state = states[at];
            if (!state.isMotionless && !native.guardMethod(0, state.update, state, dt))
                state.stop();
        }
    }
}

export const animationManager = new AnimationManager();
