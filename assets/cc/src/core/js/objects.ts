// The part of `js` that defines and copies properties.

type Getter = () => unknown;
type Setter = (value: unknown) => void;

export const isNumber = (value: unknown): boolean =>
    typeof value === 'number' || value instanceof Number;
export const isString = (value: unknown): boolean =>
    typeof value === 'string' || value instanceof String;
export const createMap = (): object => Object.create(null);
export const isEmptyObject = (object: unknown): boolean => namesIn(object).length === 0;

/** With those that it inherits. */
function namesIn(object: unknown): string[] {
    const names: string[] = [];
    for (const name in object as object) names.push(name);
    return names;
}

export function clear(object: object): void {
    for (const name of Object.keys(object)) Reflect.deleteProperty(object, name);
}

export function value(on: object, name: string, held: unknown, writable = false, listed = false) {
    const field = { value: held, writable, enumerable: listed, configurable: true };
    Object.defineProperty(on, name, field);
}

export function get(on: object, name: string, get: Getter, listed = false, configurable = false) {
    Object.defineProperty(on, name, { get, enumerable: listed, configurable });
}

export function set(on: object, name: string, set: Setter, listed = false, configurable = false) {
    Object.defineProperty(on, name, { set, enumerable: listed, configurable });
}

export function getset(
    on: object,
    name: string,
    get: Getter,
    setter?: Setter | boolean,
    enumerable = false,
    configurable = false,
): void {
    const set = typeof setter === 'function' ? setter : undefined;
    Object.defineProperty(on, name, { get, set, enumerable, configurable });
}

export function getPropertyDescriptor(object: object, name: string): PropertyDescriptor | null {
    for (let holder = object; holder; holder = Object.getPrototypeOf(holder)) {
        const found = Object.getOwnPropertyDescriptor(holder, name);
        if (found) return found;
    }
    return null;
}

/** An accessor is copied as an accessor. */
function copyProperty(source: object, target: object, name: string): void {
    Object.defineProperty(target, name, getPropertyDescriptor(source, name) ?? {});
}

export function copyAllProperties(source: object, target: object, excepts: string[]): void {
    for (const name of Object.getOwnPropertyNames(source)) {
        if (!excepts.includes(name)) copyProperty(source, target, name);
    }
}

export function mixin(object: object | undefined, ...sources: object[]): object {
    const target = object ?? {};
    for (const source of sources) {
        for (const name of namesIn(source)) copyProperty(source, target, name);
    }
    return target;
}

/** Like `mixin`, but keeps what the object has. */
export function addon(object: object | undefined, ...sources: object[]): object {
    const target = object ?? {};
    for (const source of sources) {
        for (const name of namesIn(source)) {
            if (!(name in target)) copyProperty(source, target, name);
        }
    }
    return target;
}

/** Makes an old name, such as `Class.old`, stand for a new one. */
export function obsolete(on: object, old: string, current: string, writable = false): void {
    const lastPart = (path: string): string => path.slice(path.lastIndexOf('.') + 1);
    function read(this: object): unknown {
        return Reflect.get(this, lastPart(current));
    }
    function write(this: object, held: unknown): void {
        Reflect.set(this, lastPart(current), held);
    }
    getset(on, lastPart(old), read, writable && write);
}

export function obsoletes(on: object, _owner: string, names: object, writable = false): void {
    for (const [old, current] of Object.entries(names)) obsolete(on, old, current, writable);
}
