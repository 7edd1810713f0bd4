// What compiled code calls to apply decorators. They work as Babel's legacy ones do, in Creator.

import { missingName } from './missing';

/** A field's has an `initializer`, which makes the value for each instance. */
interface Descriptor extends PropertyDescriptor {
    initializer?: ((this: object) => unknown) | null;
}

type Decorator = (target: unknown, key?: string, descriptor?: unknown) => unknown;

/** `rewrite.rs` hands over a decorated field as a method, named by this, a number and the field. */
const FIELD_MARK = '@field';
const PLAIN_FIELD = { configurable: true, enumerable: true, writable: true };

interface DecoratedField {
    name: string;
    descriptor: Descriptor;
}

/** The last decorator is applied first. What one returns replaces what it was given. */
function applyAll<T>(
    decorators: Decorator[],
    first: T,
    call: (each: Decorator, now: T) => unknown,
): T {
    let result = first;
    for (const decorator of decorators.toReversed()) {
        const given = call(decorator, result);
        if (given && !missingName(given)) result = given as T;
    }
    return result;
}

function describe(
    decorators: Decorator[],
    target: object,
    key: string,
    first: Descriptor,
): Descriptor {
    return applyAll(decorators, first, (decorator, now) => decorator(target, key, now));
}

function define(target: object, name: string, descriptor: Descriptor): void {
    const { enumerable, configurable, writable } = descriptor;
    const value = descriptor.initializer?.call(target);
    Object.defineProperty(target, name, { enumerable, configurable, writable, value });
}

function decorateField(decorators: Decorator[], prototype: object, method: string): void {
    const name = method.slice(method.indexOf(' ') + 1);
    const initializer = Reflect.get(prototype, method);
    Reflect.deleteProperty(prototype, method);
    const descriptor = describe(decorators, prototype, name, { ...PLAIN_FIELD, initializer });
    if (descriptor.initializer === undefined) {
        // It has become an accessor, or a value that all instances share.
        Object.defineProperty(prototype, name, descriptor);
    } else {
        const field: DecoratedField = { name, descriptor };
        Object.defineProperty(prototype, Symbol.for(method), { value: field });
    }
}

/** A static field already has its value. */
function decorateOtherField(decorators: Decorator[], target: object, key: string): void {
    const value = Object.getOwnPropertyDescriptor(target, key)?.value;
    const first = { ...PLAIN_FIELD, initializer: () => value };
    const descriptor = describe(decorators, target, key, first);
    if (descriptor.initializer === undefined) Object.defineProperty(target, key, descriptor);
    else if (typeof target === 'function') define(target, key, descriptor);
}

export const transpilerHelpers = {
    /** `lookUp` is null for a method or an accessor, and undefined for a field. */
    decorate(decorators: Decorator[], target: object, key?: string, lookUp?: null): unknown {
        if (key === undefined) return applyAll(decorators, target, (each, type) => each(type));
        if (lookUp === undefined) {
            decorateOtherField(decorators, target, key);
        } else if (String(key).startsWith(FIELD_MARK)) {
            decorateField(decorators, target, key);
        } else {
            const own = Object.getOwnPropertyDescriptor(target, key) ?? {};
            Object.defineProperty(target, key, describe(decorators, target, key, own));
        }
        return undefined;
    },

    /** Gives a new instance one of its decorated fields. */
    initialize(instance: Record<symbol, DecoratedField | undefined>, method: string): void {
        const field = instance[Symbol.for(method)];
        if (field) define(instance, field.name, field.descriptor);
    },

    decorateParam(index: number, decorator: Decorator): Decorator {
        return (target, key) => void decorator(target, key, index);
    },

    defineProperty(target: object, key: string, value: unknown): void {
        Object.defineProperty(target, key, { ...PLAIN_FIELD, value });
    },
};
