// Every call from the engine into the game goes through here, so that one bad script can't take the
// rest down.

import { native } from '../native';

/** A script and a line of it, as one number. Zero is no place in the game's code. */
export type Site = number;

// A listener declares whatever arguments its event has.
// oxlint-disable-next-line typescript/no-explicit-any
export type Callback = (...args: any[]) => unknown;

/** What QuickJS knows of a function that was written in JavaScript. */
interface Located {
    fileName?: string;
    lineNumber?: number;
    columnNumber?: number;
}

const sites = new WeakMap<Callback, Site>();
const unbound = new WeakMap<Callback, Callback>();

/** A bound function forgets where it was written, so `bind` is made to keep a note. */
export function watchBinding(): void {
    const { bind } = Function.prototype;
    Function.prototype.bind = function (this: Callback, ...args: [unknown]) {
        const bound = bind.apply(this, args) as Callback;
        unbound.set(bound, originOf(this));
        return bound;
    };
}

export const originOf = (callback: Callback): Callback => unbound.get(callback) ?? callback;

/** The innermost line of the game's code that is running. */
export const callerSite = (): Site => native.callerSite();

export function siteOf(callback: Callback): Site {
    let site = sites.get(callback);
    if (site === undefined) {
        const { fileName = '', lineNumber = 0, columnNumber = 0 } = originOf(callback) as Located;
        sites.set(callback, (site = native.siteAt(fileName, lineNumber, columnNumber)));
    }
    return site;
}

/**
 * Runs work on behalf of a script. False if it threw, or if that script is stopped or switched off.
 */
export const guardedFrom = (site: Site, work: () => unknown): boolean => native.guard(site, work);

export function guarded(callback: Callback, self?: unknown, ...args: unknown[]): boolean {
    return guardedFrom(typeof callback === 'function' ? siteOf(callback) : 0, () =>
        callback.apply(self, args),
    );
}

const { toString } = Function.prototype;
const EMPTY_METHOD = /^\w+\(\w*\)\s*\{\s*\}$/;
const emptiness = new WeakMap<Callback, boolean>();

/** Creator's template for a script has an empty `update`, and games leave it in. */
export function doesNothing(method: Callback): boolean {
    let isEmpty = emptiness.get(method);
    if (isEmpty === undefined) {
        isEmpty = EMPTY_METHOD.test(toString.call(method));
        emptiness.set(method, isEmpty);
    }
    return isEmpty;
}
