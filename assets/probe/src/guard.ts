// Watching the game's calls, so that no fault of ours can reach it.
//
// Every line of the probe runs inside `safely`, and none of the game's does. After a fault the
// wrappers stay, and only pass calls on.

import type { AnyFunction } from './engine';
import type { Recorder } from './recorder';

export interface Outcome {
    result: unknown;
    threw: boolean;
    error: unknown;
}

/** Runs when the watched call has returned or thrown. */
export type After = (outcome: Outcome) => void;
export type Before<Self, Arguments> = (
    recorder: Recorder,
    self: Self,
    args: Arguments,
) => After | void;

export const probe = {
    /** Null while nobody is listening, and for good after a fault. */
    recorder: null as Recorder | null,
    hasFailed: false,
    onFault: (_error: unknown): void => {},
    /** The wrapper that the game has called last. A stack is cut off there. */
    entry: null as AnyFunction | null,
};

export function fail(error: unknown): void {
    if (probe.hasFailed) return;
    probe.hasFailed = true;
    probe.recorder = null;
    try {
        probe.onFault(error);
    } catch {
        // There is nobody left to tell.
    }
}

export function safely(work: () => void): void {
    if (probe.hasFailed) return;
    try {
        work();
    } catch (error) {
        fail(error);
    }
}

/** For what the probe itself asks of the engine. */
export function unrecorded<Result>(work: () => Result): Result {
    const recorder = probe.recorder;
    probe.recorder = null;
    try {
        return work();
    } finally {
        if (!probe.hasFailed) probe.recorder = recorder;
    }
}

export function watched<Self, Arguments>(
    original: AnyFunction,
    before: Before<Self, Arguments>,
): AnyFunction {
    return function wrapper(this: unknown, ...args: unknown[]): unknown {
        let after: After | void = undefined;
        if (probe.recorder) {
            try {
                probe.entry = wrapper;
                after = before(probe.recorder, this as Self, args as Arguments);
            } catch (error) {
                fail(error);
            }
        }
        if (!after) return original.apply(this, args);

        const outcome: Outcome = { result: undefined, threw: false, error: undefined };
        try {
            outcome.result = original.apply(this, args);
            return outcome.result;
        } catch (error) {
            outcome.threw = true;
            outcome.error = error;
            throw error;
        } finally {
            try {
                after(outcome);
            } catch (error) {
                fail(error);
            }
        }
    };
}

/** Does nothing if this version of the engine has no such method. */
export function watch<Self, Arguments = unknown[]>(
    holder: object,
    name: string,
    before: Before<Self, Arguments>,
): void {
    replaceMethod(holder, name, (original) => watched(original, before));
}

export type AfterBusy = (recorder: Recorder, threw: boolean) => void;

/** The same for a method that is called by the thousand in a frame. It makes no garbage. */
export function watchBusy<Self, First, Second = unknown>(
    holder: object,
    name: string,
    before: (recorder: Recorder, self: Self, first: First, second: Second) => AfterBusy | void,
): void {
    replaceMethod(holder, name, (original) => {
        return function wrapper(this: unknown, ...args: unknown[]): unknown {
            const { recorder } = probe;
            let after: AfterBusy | void = undefined;
            try {
                if (recorder)
                    after = before(recorder, this as Self, args[0] as First, args[1] as Second);
            } catch (error) {
                fail(error);
            }
            if (!recorder || !after) return original.apply(this, args);

            let threw = true;
            try {
                const result = original.apply(this, args);
                threw = false;
                return result;
            } finally {
                try {
                    after(recorder, threw);
                } catch (error) {
                    fail(error);
                }
            }
        };
    });
}

function replaceMethod(
    holder: object,
    name: string,
    wrap: (original: AnyFunction) => AnyFunction,
): void {
    const found = descriptorOf(holder, name);
    if (typeof found?.value !== 'function') return;
    const value = wrap(found.value);
    Object.defineProperty(holder, name, { ...found, value, configurable: true, writable: true });
}

export function watchSetter<Self, Value>(
    holder: object,
    name: string,
    before: Before<Self, [Value]>,
): void {
    const found = descriptorOf(holder, name);
    if (!found?.set) return;
    if (!found.configurable && Object.getOwnPropertyDescriptor(holder, name)) return;
    Object.defineProperty(holder, name, { ...found, set: watched(found.set, before) });
}

function descriptorOf(holder: object, name: string): PropertyDescriptor | undefined {
    for (let owner = holder; owner; owner = Object.getPrototypeOf(owner)) {
        const found = Object.getOwnPropertyDescriptor(owner, name);
        if (found) return found;
    }
    return undefined;
}
