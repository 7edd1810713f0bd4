// Components that only draw or play. They hold what scripts put in them, and do nothing.

import { native } from '../native';
import { Component } from '../scene/component';
import { id, restore } from '../scene/registry';

export class Inert extends Component {
    /** Files save `string` as `_string`. */
    [restore](fields: object): void {
        for (const [saved, value] of Object.entries(fields)) {
            const name = saved.replace(/^_/, '');
            Reflect.set(this, `_${name}` in this ? `_${name}` : name, value);
        }
    }
}

export function show(
    component: Component,
    isText: boolean,
    content: string,
    rectangle: number[] = [],
): void {
    if (component[id] !== undefined)
        native.show(component[id], isText, content, rectangle.map(Number));
}

/** Gives a class methods that do nothing. */
export function ignoring(type: { prototype: object }, methods: string): void {
    for (const name of methods.split(/\s+/)) {
        Object.defineProperty(type.prototype, name, {
            value: () => {},
            writable: true,
            configurable: true,
        });
    }
}

/** An enum whose members count from zero. */
export const counted = (names: string): Record<string, number> =>
    Object.fromEntries(names.split(' ').map((name, at) => [name, at]));
