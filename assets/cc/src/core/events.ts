// Listeners by event type, in the engine's order.

import { native } from '../native';
import { type Callback, guarded, siteOf } from './guard';
import { CCObject, isValid } from './object';

export type EventType = string | number;

export interface Listener {
    readonly callback: Callback;
    readonly target: unknown;
    readonly once: boolean;
    removed: boolean;
}

const isLive = ({ removed, target }: Listener): boolean =>
    !removed && (!(target instanceof CCObject) || isValid(target, true));

const NO_LISTS = new Map<EventType, Listener[]>();

export class Listeners {
    /** Most nodes and colliders never get a listener, and share an empty one. */
    #lists = NO_LISTS;
    #emitting = 0;
    #hasGaps = false;

    /** The same function with the same target is only added once. */
    add(type: EventType, callback: Callback, target?: unknown, once = false): Listener | undefined {
        if (!callback || this.has(type, callback, target)) return undefined;
        if (this.#lists === NO_LISTS) this.#lists = new Map();
        const list = this.#lists.get(type) ?? [];
        const listener = { callback, target, once, removed: false };
        this.#lists.set(type, list);
        list.push(listener);
        return listener;
    }

    /** If not, nobody does. It is quick, and spares making an event ready. */
    mayHear(type: EventType): boolean {
        return this.#lists !== NO_LISTS && this.#lists.has(type);
    }

    of(type: EventType): Listener[] {
        return this.#lists.get(type)?.filter(isLive) ?? [];
    }

    has(type: EventType, callback?: Callback, target?: unknown): boolean {
        if (!this.mayHear(type)) return false;
        const matches = (each: Listener): boolean =>
            !callback || (each.callback === callback && each.target === target);
        return this.#lists.get(type)?.some((each) => matches(each) && isLive(each)) ?? false;
    }

    remove(type: EventType, callback?: Callback, target?: unknown): void {
        for (const listener of this.#lists.get(type) ?? []) {
            if (!callback || (listener.callback === callback && listener.target === target))
                this.#drop(listener);
        }
        this.#closeGaps();
    }

    removeAll(typeOrTarget: unknown): void {
        if (typeof typeOrTarget === 'string' || typeof typeOrTarget === 'number')
            return this.remove(typeOrTarget);
        for (const listener of [...this.#lists.values()].flat()) {
            if (typeOrTarget && listener.target === typeOrTarget) this.#drop(listener);
        }
        this.#closeGaps();
    }

    clear(): void {
        if (this.#lists === NO_LISTS) return;
        for (const type of this.#lists.keys()) this.remove(type);
    }

    /** For an event that a script sends. What a listener throws reaches that script. */
    emit(type: EventType, args: unknown[]): void {
        if (!this.mayHear(type)) return;
        this.visit(
            type,
            ({ callback, target }) =>
                native.isStopped(siteOf(callback)) || callback.apply(target, args),
        );
    }

    /** For an event that the engine sends. */
    announce(type: EventType, ...args: unknown[]): void {
        if (!this.mayHear(type)) return;
        this.visit(type, ({ callback, target }) => guarded(callback, target, ...args));
    }

    /** Listeners that are added meanwhile wait for the next event. */
    visit(type: EventType, call: (listener: Listener) => unknown): void {
        const list = this.#lists.get(type);
        if (!list) return;
        this.#emitting++;
        try {
            // Gaps are closed only afterwards, so the list can only grow meanwhile.
            for (let at = 0, count = list.length; at < count; at++) {
                const listener = list[at];
                const live = isLive(listener);
                if (listener.once || !live) this.#drop(listener);
                if (live) call(listener);
            }
        } finally {
            this.#emitting--;
            this.#closeGaps();
        }
    }

    #drop(listener: Listener): void {
        listener.removed = this.#hasGaps = true;
    }

    /** The engine fills a gap with the last listener, so `off` changes the order of the others. */
    #closeGaps(): void {
        if (this.#emitting > 0 || !this.#hasGaps) return;
        this.#hasGaps = false;
        for (const list of this.#lists.values()) {
            for (let at = list.length - 1; at >= 0; at--) {
                if (!list[at].removed) continue;
                list[at] = list[list.length - 1];
                list.pop();
            }
        }
    }
}

export const listeners = Symbol('listeners');

// oxlint-disable-next-line typescript/no-explicit-any -- TypeScript demands this of a mixin's base
type Base = abstract new (...args: any[]) => object;

export function Eventify<T extends Base>(base: T) {
    abstract class Eventified extends base {
        readonly [listeners] = new Listeners();

        on<F extends Callback>(type: EventType, callback: F, target?: unknown, once = false): F {
            this[listeners].add(type, callback, target, once);
            return callback;
        }

        once<F extends Callback>(type: EventType, callback: F, target?: unknown): F {
            return this.on(type, callback, target, true);
        }

        off(type: EventType, callback?: Callback, target?: unknown): void {
            this[listeners].remove(type, callback, target);
        }
        targetOff(typeOrTarget: unknown): void {
            this[listeners].removeAll(typeOrTarget);
        }
        removeAll(typeOrTarget: unknown): void {
            this[listeners].removeAll(typeOrTarget);
        }
        emit(type: EventType, ...args: unknown[]): void {
            this[listeners].emit(type, args);
        }

        hasEventListener(type: EventType, callback?: Callback, target?: unknown): boolean {
            return this[listeners].has(type, callback, target);
        }
    }
    return Eventified;
}

export class EventTarget extends Eventify(class {}) {
    clear(): void {
        this[listeners].clear();
    }
}
