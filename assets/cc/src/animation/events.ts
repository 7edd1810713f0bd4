// A clip's frame events, which call a method of each component on the animated node.

import { guarded } from '../core/guard';
import type { Node } from '../scene/node';
import { methodOf } from '../scene/schedule';
import { SAME_TIME } from './curves/keyframe-curve';
import { animationManager } from './manager';
import { lapOf } from './wrapping';

export interface ClipEvent {
    /** In seconds. */
    frame: number;
    func: string;
    params?: unknown[];
}

/** An event, and the share of the clip at which it lies. */
export type PlacedEvent = ClipEvent & { ratio: number };

interface Place {
    ratio: number;
    direction: number;
    lap: number;
}

export class EventEvaluator {
    #last: Place | undefined;

    /** The events must be in order. */
    constructor(
        private readonly node: Node,
        private readonly events: readonly PlacedEvent[],
    ) {}

    /** After a jump, which passes no event. */
    reset(): void {
        this.#last = undefined;
    }

    /** Fires the events since the last sample. However many laps went by, it counts one. */
    sample(ratio: number, direction: number, iterations: number): void {
        const last = this.#last;
        const lap = lapOf(iterations);
        this.#last = { ratio, direction, lap };
        if (!last) {
            // The engine fires these at once, and all others after every animation has moved.
            for (const event of this.events)
                if (Math.abs(event.ratio - ratio) <= SAME_TIME) this.#fire(event);
        } else if (lap === last.lap && (ratio - last.ratio) * direction >= 0) {
            this.#pass(last.ratio, ratio, direction);
        } else {
            const end = last.direction > 0 ? 1 : 0;
            this.#pass(last.ratio, end, last.direction);
            // A turn leaves the same end again, whose event has just been fired.
            this.#pass(
                direction === last.direction ? -direction * Infinity : end,
                ratio,
                direction,
            );
        }
    }

    /** Those after `from`, up to and with `to`. */
    #pass(from: number, to: number, direction: number): void {
        for (const event of direction > 0 ? this.events : this.events.toReversed()) {
            const isAhead = (event.ratio - from) * direction > SAME_TIME;
            const isReached = (event.ratio - to) * direction <= SAME_TIME;
            if (isAhead && isReached) animationManager.pushDelayEvent(this.#fire, this, [event]);
        }
    }

    #fire({ func, params }: ClipEvent): void {
        if (!this.node.isValid) return;
        for (const component of this.node.components.slice()) {
            const method = methodOf(component, func);
            if (method) guarded(method, component, ...(params ?? []));
        }
    }
}
