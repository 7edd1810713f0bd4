// The `js` namespace.

import {
    type AbstractConstructor,
    classNamed,
    classesByName,
    isRegistered,
    nameOf,
    registerAlias,
} from '../classes';

export * as array from './array';
export * as js from './index';
export * from './objects';
export { classNamed as getClassByName, registerClass as setClassName } from '../classes';
export { registerAlias as _setClassId, unregisterClass } from '../classes';

// The editor makes a script's id from its uuid. Here a class's id is its name.
export { classNamed as getClassById, classNamed as _getClassById } from '../classes';
export { classesByName as _nameToClass, classesByName as _idToClass } from '../classes';
export { classesByName as _registeredClassNames, classesByName as _registeredClassIds };

export function getClassName(value: unknown): string {
    const name = value && (value as object).constructor ? nameOf(value as object) : '';
    return name === 'Object' ? '' : name;
}

export function getClassId(value: object): string {
    const type = typeof value === 'function' ? value : value?.constructor;
    return isRegistered(type) ? nameOf(type) : '';
}

export { getClassId as _getClassId };

export function setClassAlias(type: AbstractConstructor, alias: string): void {
    if (!classNamed(alias)) registerAlias(alias, type);
}

export function getSuper(type: AbstractConstructor): unknown {
    return type.prototype && Object.getPrototypeOf(type.prototype)?.constructor;
}

export function isChildClassOf(type: unknown, base: unknown): boolean {
    if (typeof type !== 'function' || typeof base !== 'function') return false;
    return type === base || type.prototype instanceof base;
}

export function extend<T extends AbstractConstructor>(type: T, base: AbstractConstructor): T {
    Object.setPrototypeOf(type, base);
    Object.setPrototypeOf(type.prototype, base.prototype);
    return type;
}

export const shiftArguments = (_first: unknown, ...rest: unknown[]): unknown[] => rest;

/** `%s` takes any value, and `%d` a number. Values that find no place are added at the end. */
export function formatStr(...parts: unknown[]): string {
    let text = parts.length > 0 ? String(parts[0]) : '';
    for (const value of parts.slice(1)) {
        const place = typeof value === 'number' ? /%[ds]/ : /%s/;
        text = place.test(text) ? text.replace(place, () => String(value)) : `${text} ${value}`;
    }
    return text;
}

export class IDGenerator {
    static readonly global = new IDGenerator('global');

    id = 0;
    prefix: string;

    constructor(category?: string) {
        this.prefix = category ? `${category}.` : '';
    }

    getNewId(): string {
        return this.prefix + ++this.id;
    }
}

/** Returns false to keep the object out of the pool. */
type CleanUp<T> = (object: T) => unknown;

export class Pool<T> {
    #idle: T[] = [];
    #capacity: number;
    #cleanUp: CleanUp<T> | undefined;

    constructor(cleanUpOrSize: CleanUp<T> | number, size = 0) {
        this.#capacity = typeof cleanUpOrSize === 'number' ? cleanUpOrSize : size;
        if (typeof cleanUpOrSize === 'function') this.#cleanUp = cleanUpOrSize;
    }

    get count(): number {
        return this.#idle.length;
    }

    /** Games replace this with one that calls `_get`. */
    get(): T | null {
        return this._get();
    }
    _get(): T | null {
        return this.#idle.pop() ?? null;
    }
    put(object: T): void {
        if (this.count >= this.#capacity || this.#cleanUp?.(object) === false) return;
        this.#idle.push(object);
    }
    resize(capacity: number): void {
        if (capacity < 0) return;
        this.#capacity = capacity;
        this.#idle.length = Math.min(this.count, capacity);
    }
}
