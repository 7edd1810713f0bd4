// What a skeleton's listeners have yet to hear. A listener that changes tracks adds to the end.

import { guarded } from '../../core/guard';
import { native } from '../../native';
import type { Event } from './data';
import type { Listener, Occasion, TrackEntry } from './entry';

/** A listener can cause its own event again, as by replaying an animation of no length. */
const MOST_AT_ONCE = 10_000;

export class Notices {
    readonly listeners: Listener[] = [];
    #waiting: { occasion: Occasion; entry: TrackEntry; event?: Event }[] = [];
    #isHeld = false;

    add(occasion: Occasion, entry: TrackEntry, event?: Event): void {
        this.#waiting.push({ occasion, entry, event });
        if (occasion === 'end') this.add('dispose', entry);
    }

    /** Listeners hear nothing until the outermost change is whole. */
    during<T>(change: () => T): T {
        if (this.#isHeld) return change();
        this.#isHeld = true;
        try {
            const result = change();
            this.#deliver();
            return result;
        } finally {
            this.#waiting.length = 0;
            this.#isHeld = false;
        }
    }

    #deliver(): void {
        for (const { occasion, entry, event } of this.#waiting) {
            if (this.#waiting.length > MOST_AT_ONCE) {
                const { name } = entry.animation;
                native.log('error', `The listeners of ${name} set each other off without end`);
                return;
            }
            for (const listener of [entry.listener, ...this.listeners]) {
                const callback = listener?.[occasion];
                if (callback) guarded(callback, listener, ...(event ? [entry, event] : [entry]));
            }
        }
    }
}
