// Places in the game's code. Each is sent once, and then goes by its number.

import type { AnyFunction, Component } from './engine';
import { probe } from './guard';
import { LONGEST_NAME, LONGEST_TEXT, MOST_SITES } from './wire';

export const NO_SITE = -1;
/** A call may come by way of the engine's own methods. Each frame more costs time. */
const STACK_FRAMES = 4;
/** Enough of a function's text to find it in its script. */
const QUOTED_LETTERS = 300;

export type Site =
    { Stack: string } | { Function: { name: string; class: string; id: string; text: string } };

interface V8Error {
    stackTraceLimit?: number;
    captureStackTrace?(holder: object, above: unknown): void;
}

export class Sites {
    /** Those that are still to be sent. */
    fresh: Site[] = [];
    private readonly numbers = new Map<string, number>();
    private readonly ofFunctions = new WeakMap<AnyFunction, number>();

    /** The game's call of the wrapper that is running. */
    ofCaller(): number {
        const errors: V8Error = Error as V8Error;
        if (!errors.captureStackTrace) return this.ofStack(new Error().stack);
        const holder: { stack?: unknown } = {};
        const limit = errors.stackTraceLimit;
        errors.stackTraceLimit = STACK_FRAMES;
        errors.captureStackTrace(holder, probe.entry);
        errors.stackTraceLimit = limit;
        return this.ofStack(holder.stack);
    }

    ofStack(stack: unknown): number {
        if (typeof stack !== 'string') return NO_SITE;
        return this.numbers.get(stack) ?? this.add(stack, { Stack: stack.slice(0, LONGEST_TEXT) });
    }

    ofHandler(handler: AnyFunction, target: unknown): number {
        let number = this.ofFunctions.get(handler);
        if (number === undefined) {
            const [name, owner] = findMethod(handler, target);
            const described = {
                name: name.slice(0, LONGEST_NAME),
                class: String(owner?.__classname__ ?? '').slice(0, LONGEST_NAME),
                id: String(owner?.__cid__ ?? '').slice(0, LONGEST_NAME),
                text: Function.prototype.toString.call(handler).slice(0, QUOTED_LETTERS),
            };
            // Each instance has closures of its own, which are all one place.
            const key = JSON.stringify(described);
            number = this.numbers.get(key) ?? this.add(key, { Function: described });
            this.ofFunctions.set(handler, number);
        }
        return number;
    }

    private add(key: string, site: Site): number {
        if (this.numbers.size >= MOST_SITES) return NO_SITE;
        this.fresh.push(site);
        this.numbers.set(key, this.numbers.size);
        return this.numbers.size - 1;
    }
}

/** What stands in a class in the place of a method, with that method. */
export const wrappedMethods = new WeakMap<object, AnyFunction>();

/** A minified function has lost its own name, but its class still has it by the old one. */
function findMethod(handler: AnyFunction, target: unknown): [string, Partial<Component> | null] {
    const instance = typeof target === 'object' ? target : null;
    for (let owner = instance; owner; owner = Object.getPrototypeOf(owner)) {
        for (const name of Object.getOwnPropertyNames(owner)) {
            const value = Object.getOwnPropertyDescriptor(owner, name)?.value;
            if (value === handler || wrappedMethods.get(value) === handler) return [name, owner];
        }
    }
    return [handler.name.replace(/^bound /, ''), instance];
}
