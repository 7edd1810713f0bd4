// What the transpiler's output calls, to apply decorators and to define fields.

import { missingName } from './missing';

type Applied = (target: unknown, key?: string, descriptor?: unknown) => unknown;

/**
 * What the transpiler's output calls. `lookUp` is null for a method or an accessor, and undefined
 * for a field.
 */
export const transpilerHelpers = {
    decorate(decorators: Applied[], target: object, key?: string, lookUp?: null): unknown {
        let result: unknown =
            key === undefined
                ? target
                : lookUp === null
                  ? Object.getOwnPropertyDescriptor(target, key)
                  : undefined;
        for (const decorator of decorators.toReversed()) {
            const given = key === undefined ? decorator(result) : decorator(target, key, result);
            if (given && !missingName(given)) result = given;
        }
        if (key !== undefined && result) Object.defineProperty(target, key, result);
        return result;
    },
    decorateParam:
        (index: number, decorator: Applied): Applied =>
        (target, key) =>
            void decorator(target, key, index),
    defineProperty(target: object, key: string, value: unknown): void {
        Object.defineProperty(target, key, {
            value,
            enumerable: true,
            configurable: true,
            writable: true,
        });
    },
};
