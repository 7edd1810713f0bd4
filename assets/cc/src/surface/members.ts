// Stand-ins for the methods and properties that nobody has written.

import { harmless, inertLifeCycle } from '../core/missing';
import type { Member } from './entries';
import { reportOnce, titleOf } from './importance';

/** Makes a value of a class that the table names. */
export type MakeInstance = (row: string) => unknown;

const LIFE_CYCLE = new Set(
    '__preload onLoad onEnable start update lateUpdate onDisable onDestroy'.split(' '),
);

/** Their methods and getters are known by the name of the function. */
export function isStandIn(object: object, name: string): boolean {
    for (let holder = object; holder; holder = Object.getPrototypeOf(holder)) {
        const found = Object.getOwnPropertyDescriptor(holder, name);
        if (found) return (found.get ?? found.value)?.name === 'standIn';
    }
    return false;
}

export function hold(object: object, name: string, value: unknown): void {
    const field = { value, writable: true, enumerable: true, configurable: true };
    Reflect.defineProperty(object, name, field);
}

/** A value that is made when it is first read. */
export function defineLazily(object: object, name: string, make: () => unknown): void {
    Object.defineProperty(object, name, {
        get() {
            hold(object, name, make());
            return Reflect.get(object, name);
        },
        set(this: object, value: unknown) {
            hold(this, name, value);
        },
        enumerable: true,
        configurable: true,
    });
}

function defaultOf(owner: string, member: Member, self: unknown, make: MakeInstance): unknown {
    switch (member.detail) {
        case 'void':
            return undefined;
        case 'boolean':
            return false;
        case 'number':
            return 0;
        case 'string':
            return '';
        case 'array':
            return [];
        case 'null':
            return null;
        case 'this':
            return self;
        case 'other':
            return harmless(titleOf(owner, member.name));
        default:
            return make(member.detail);
    }
}

export function defineMethod(on: object, owner: string, member: Member, make: MakeInstance): void {
    function standIn(this: unknown): unknown {
        reportOnce(owner, member.name);
        return defaultOf(owner, member, this, make);
    }
    Object.defineProperty(on, member.name, { value: standIn, writable: true, configurable: true });
}

/** A game's subclass may call `super.onLoad()`. The engine itself never calls these. */
export function defineLifeCycle(prototype: object, name: string): boolean {
    if (!LIFE_CYCLE.has(name)) return false;
    const method = { value: inertLifeCycle, writable: true, configurable: true };
    Object.defineProperty(prototype, name, method);
    return true;
}

/** Once it is read or set, it is a plain field of that one object. */
export function defineField(on: object, owner: string, member: Member, make: MakeInstance): void {
    function standIn(this: object): unknown {
        const value = defaultOf(owner, member, this, make);
        // Code that walks over a prototype must not give all instances one value.
        if (Object.hasOwn(this, 'constructor')) return value;
        reportOnce(owner, member.name);
        hold(this, member.name, value);
        return value;
    }
    function set(this: object, value: unknown): void {
        reportOnce(owner, member.name);
        hold(this, member.name, value);
    }
    Object.defineProperty(on, member.name, { get: standIn, set, configurable: true });
}

/**
 * The engine keeps `children` in `_children`, and games read that too. This goes to the engine
 * class's accessor, since a game's own accessor may itself use the underscored name.
 */
export function defineBackingField(prototype: object, name: string): void {
    const shown = name.slice(1);
    const holderOf = (self: object): object => (Object.hasOwn(self, shown) ? self : prototype);
    Object.defineProperty(prototype, name, {
        get(this: object) {
            return Reflect.get(holderOf(this), shown, this);
        },
        set(this: object, value: unknown) {
            if (!Reflect.set(holderOf(this), shown, value, this)) hold(this, name, value);
        },
        configurable: true,
    });
}
