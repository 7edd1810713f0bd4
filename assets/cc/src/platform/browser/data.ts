// `structuredClone` and `crypto`.

import { standIn } from '../../core/missing';
import { domError } from './events';

type Copies = Map<object, unknown>;

/** An empty one of the same kind, or a whole copy of what holds no other objects. */
function shellOf(value: object): object {
    if (Array.isArray(value)) return Array.from({ length: value.length });
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    if (value instanceof Date) return new Date(value.getTime());
    if (value instanceof RegExp) return new RegExp(value);
    if (value instanceof Error) return new Error(value.message);
    if (value instanceof ArrayBuffer) return value.slice(0);
    if (value instanceof DataView)
        return new DataView(value.buffer.slice(0), value.byteOffset, value.byteLength);
    return ArrayBuffer.isView(value) ? (value as Uint8Array).slice() : {};
}

function clone(value: unknown, copies: Copies): unknown {
    if (typeof value === 'function' || typeof value === 'symbol')
        throw domError('DataCloneError', `structuredClone: a ${typeof value} cannot be cloned`);
    if (typeof value !== 'object' || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    const copy = shellOf(value);
    copies.set(value, copy);
    if (value instanceof Map && copy instanceof Map) {
        for (const [key, each] of value) copy.set(clone(key, copies), clone(each, copies));
    } else if (value instanceof Set && copy instanceof Set) {
        for (const each of value) copy.add(clone(each, copies));
    } else if (!ArrayBuffer.isView(value)) {
        for (const [key, each] of Object.entries(value))
            Reflect.set(copy, key, clone(each, copies));
    }
    return copy;
}

export const structuredClone = (value: unknown): unknown => clone(value, new Map());

/** From `Math.random`, which is seeded, so that a run repeats. */
const randomBelow = (limit: number): number => Math.floor(Math.random() * limit);

export const crypto = {
    subtle: standIn('crypto.subtle'),

    getRandomValues<T extends ArrayBufferView>(array: T): T {
        const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
        for (let at = 0; at < bytes.length; at++) bytes[at] = randomBelow(256);
        return array;
    },

    /** Version 4, whose `y` is 8, 9, a or b. */
    randomUUID(): string {
        const digit = (place: string): number =>
            place === 'x' ? randomBelow(16) : 8 + randomBelow(4);
        const form = 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx';
        return form.replace(/[xy]/g, (place) => digit(place).toString(16));
    },
};
