// Stand-ins for what we don't simulate. They do nothing, and say so when they are used.

import { native } from '../native';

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

/** Something that can be called, constructed, extended and read from, to any depth. */
export function standIn(name: string, onUse: (name: string) => void = notSimulated): unknown {
    const members = new Map<string, unknown>();
    const use = (): unknown => {
        onUse(name);
        return standIn(name, () => {});
    };
    const proxy: object = new Proxy(function () {}, {
        get(target, key) {
            if (key === Symbol.toPrimitive)
                return (hint: string) => (onUse(name), hint === 'string' ? '' : 0);
            if (key === Symbol.iterator) return () => (onUse(name), [].values());
            if (typeof key === 'symbol' || key === 'prototype') return Reflect.get(target, key);
            if (key === 'then' || key === 'toJSON') return undefined;
            if (!members.has(key)) members.set(key, standIn(`${name}.${key}`, onUse));
            return members.get(key);
        },
        set(_, key, value) {
            members.set(String(key), value);
            return true;
        },
        apply: use,
        construct(target, _, subclass) {
            const made = use() as object;
            return subclass === proxy ? made : Reflect.construct(target, [], subclass);
        },
    });
    names.set(proxy, name);
    return proxy;
}

/** For what only draws or plays, and so needs no remark. */
export const harmless = (name: string): unknown => standIn(name, () => {});

/** Makes the names that a table lacks read as stand-ins. */
export function withStandIns<T extends object>(table: T, name: string): T {
    const rest = standIn(name) as Record<string | symbol, unknown>;
    const get = (plain: object, key: string | symbol): unknown =>
        key in plain ? Reflect.get(plain, key) : rest[key];
    return Object.setPrototypeOf(table, new Proxy({}, { get }));
}
