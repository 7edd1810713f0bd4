// Objects from below the engine's public classes, of which we have only a part.

import { notSimulated, standIn } from '../core/missing';

/** What it lacks reads as a stand-in, and a write that no setter takes is reported. */
export function partial<T extends object>(name: string, members: T): T {
    return new Proxy(members, {
        get(_, key) {
            const isProbe = typeof key === 'symbol' || key === 'then' || key === 'toJSON';
            return isProbe || key in members
                ? Reflect.get(members, key)
                : standIn(`${name}.${key}`);
        },
        set(_, key, value) {
            const hasSetter = Object.getOwnPropertyDescriptor(members, key)?.set;
            if (!hasSetter) notSimulated(`${name}.${String(key)}`);
            Reflect.set(members, key, value);
            return true;
        },
    });
}

/** Makes each owner's object once, when it is first asked for. */
export function oncePerOwner<Owner extends object, T>(
    make: (owner: Owner) => T,
): (owner: Owner) => T {
    const made = new WeakMap<Owner, T>();
    return (owner) => {
        if (!made.has(owner)) made.set(owner, make(owner));
        return made.get(owner) as T;
    };
}
