// What the components of this folder share: how they are loaded, and how they show and report.

import { traitsOf } from '../core/classes';
import { Enum } from '../core/enums';
import { notShown } from '../core/missing';
import { native } from '../native';
import { Component } from '../scene/component';
import { id, restore } from '../scene/registry';

/** A component that the simulation only carries. All that it does is written in TypeScript. */
export class Inert extends Component {
    /** Files save `string` as `_string`. */
    [restore](fields: object): void {
        const renamed = this.savedNames();
        for (const saved of Object.keys(fields)) {
            const name = renamed?.[saved] ?? (saved[0] === '_' ? saved.slice(1) : saved);
            const backing = '_' + name;
            Reflect.set(this, backing in this ? backing : name, Reflect.get(fields, saved));
        }
    }

    /** The properties whose names in files differ by more than an underscore. */
    protected savedNames(): Record<string, string> | undefined {
        return undefined;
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

export function showNumbers(component: Component, numbers: Record<string, number>): void {
    if (component[id] !== undefined) native.showNumbers(component[id], numbers);
}

/** The window gets opacity in so many steps, so that a fade is not recorded in every frame. */
const OPACITY_STEPS = 4;
const inSteps = (opacity: number): number =>
    (Math.ceil((Math.floor(opacity) / 255) * OPACITY_STEPS) / OPACITY_STEPS) * 255;

/** Both are from 0 to 255. */
export function showOpacity(component: Component, former: number, opacity: number): void {
    if (inSteps(opacity) !== inSteps(former)) showNumbers(component, { opacity: inSteps(opacity) });
}

const reported = new Set<string>();

/** For calls that games make in every frame, where even reporting them would be slow. */
export function notShownOnce(what: string): void {
    if (reported.has(what)) return;
    reported.add(what);
    notShown(what);
}

/** Gives a class methods that change only what is drawn. */
export function undrawn(type: { prototype: object }, what: string, methods: string): void {
    const value = (): void => notShownOnce(what);
    for (const name of methods.split(/\s+/))
        Object.defineProperty(type.prototype, name, { value, writable: true, configurable: true });
}

/** Makes each name an accessor of the field `_name`, which calls `changed` for a new value. */
export function watch<C extends Component>(
    type: abstract new () => C,
    names: (keyof C & string)[],
    changed: (component: C) => void,
): void {
    for (const name of names) {
        const field = `_${name}`;
        Object.defineProperty(type.prototype, name, {
            get(this: C) {
                return Reflect.get(this, field);
            },
            set(this: C, value: unknown) {
                if (Reflect.get(this, field) === value) return;
                Reflect.set(this, field, value);
                changed(this);
            },
            configurable: true,
        });
    }
}

const CONTROL_ORDER = 110;

/** The engine's controls load and update after a game's own scripts. */
export function runsAfterScripts(type: object): void {
    traitsOf(type).executionOrder = CONTROL_ORDER;
}

/** An enum whose members count from zero. */
export const counted = (names: string): Record<string, number> =>
    Enum(Object.fromEntries(names.split(' ').map((name, at) => [name, at])));
