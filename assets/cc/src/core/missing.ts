// Stand-ins for what we don't simulate. They do nothing, and say so when they are used.

import { native } from '../native';
import { later } from '../platform/clock';

type Report = (name: string) => void;

const names = new WeakMap<object, string>();

/** For what may change how the game plays. The window's banner lists it. */
export function notSimulated(what: string): void {
    native.observe('not-simulated', what, 0);
}

/** For what changes only how the game looks or sounds. */
export function notShown(what: string): void {
    native.observe('not-shown', what, 0);
}

/** The name that a stand-in stands for. */
export const missingName = (value: object): string | undefined => names.get(value);

/** A life-cycle method that the engine has and we don't need. It is never scheduled. */
export function inertLifeCycle(): void {}

const silently: Report = () => {};

/** An object is always truthy, so a call that sounds like a question gets a plain "no". */
function answerTo(name: string): false | -1 | undefined {
    if (/\.(indexOf|lastIndexOf|findIndex|search)$/.test(name)) return -1;
    const isQuestion = /\.((is|has|can|should)([A-Z]\w*)?|includes|startsWith|endsWith|test|some)$/;
    return isQuestion.test(name) ? false : undefined;
}

/** It settles a frame later, so that a loop of awaits can't hold a frame up. */
function promiseOf(name: string): Promise<unknown> {
    return new Promise((resolve) => later(() => resolve(proxyOf(name, silently, false))));
}

function proxyOf(name: string, onUse: Report, isAwaitable: boolean): object {
    const members = new Map<string, unknown>();
    let hasReported = false;

    function report(): void {
        if (!hasReported) onUse(name);
        hasReported = true;
    }

    function toPrimitive(hint: string): unknown {
        report();
        return hint === 'string' ? '' : 0;
    }

    function iterate(): Iterator<unknown> {
        report();
        return [].values();
    }

    function chain(method: 'then' | 'catch' | 'finally', args: unknown[]): unknown {
        report();
        return Reflect.apply(Promise.prototype[method], promiseOf(name), args);
    }

    function read(key: string | symbol): unknown {
        if (key === Symbol.toPrimitive) return toPrimitive;
        if (key === Symbol.iterator) return iterate;
        if (typeof key === 'symbol' || key === 'toJSON') return undefined;
        if (members.has(key)) return members.get(key);
        if (key === 'then' || key === 'catch' || key === 'finally')
            return isAwaitable ? (...args: unknown[]) => chain(key, args) : undefined;
        if (key === 'length') return toPrimitive('number');
        members.set(key, standIn(`${name}.${key}`, onUse));
        return members.get(key);
    }

    // A game's subclass inherits stand-ins, but its private fields must start undefined.
    const inherit = (key: string | symbol): unknown =>
        typeof key === 'string' && !/^_|^(then|instance)$/.test(key) ? read(key) : undefined;
    const target = function () {};
    Object.setPrototypeOf(target.prototype, new Proxy({}, { get: getterOr(inherit) }));

    const proxy: object = new Proxy(target, {
        get(_, key, receiver) {
            if (key === 'prototype' || key === Symbol.hasInstance) return Reflect.get(target, key);
            return receiver === proxy ? read(key) : inherit(key);
        },
        set(_, key, value, receiver) {
            if (receiver !== proxy) return Reflect.set({}, key, value, receiver);
            members.set(String(key), value);
            return true;
        },
        apply() {
            report();
            return answerTo(name) ?? harmless(name);
        },
        construct(_, __, subclass) {
            report();
            return subclass === proxy
                ? (harmless(name) as object)
                : Object.create(subclass.prototype);
        },
    });
    names.set(proxy, name);
    return proxy;
}

/** A proxy's `get` that keeps what every object has, such as `hasOwnProperty`. */
function getterOr(fallback: (key: string | symbol) => unknown) {
    return (plain: object, key: string | symbol): unknown =>
        key in plain ? Reflect.get(plain, key) : fallback(key);
}

/** Something that can be called, constructed, extended, awaited and read from, to any depth. */
export function standIn(name: string, onUse: Report = notSimulated): unknown {
    return proxyOf(name, onUse, true);
}

/** For what has been reported already. */
export const harmless = (name: string): unknown => standIn(name, silently);

/** Makes the names that a table lacks read as stand-ins. */
export function withStandIns<T extends object>(table: T, name: string, onUse = notSimulated): T {
    const rest = proxyOf(name, onUse, false);
    const get = getterOr((key) => Reflect.get(rest, key));
    return Object.setPrototypeOf(table, new Proxy({}, { get }));
}
