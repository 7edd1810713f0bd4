// Properties that the simulation keeps, as accessors of the components that scripts see.

import { traitsOf } from '../core/classes';
import { Size, Vec2 } from '../math/index';
import { native } from '../native';
import { Component } from './component';
import { components, id, lend } from './registry';

/** How a value crosses to the simulation, as numbers. */
export interface Form<T> {
    read(numbers: number[]): T;
    write(value: T): number[];
    /** Scripts can change it in place. */
    isObject?: boolean;
}

export const amount: Form<number> = { read: ([value]) => value, write: (value) => [Number(value)] };
export const flag: Form<boolean> = {
    read: ([value]) => value !== 0,
    write: (value) => [value ? 1 : 0],
};
export const point: Form<Vec2> = {
    read: ([x, y]) => new Vec2(x, y),
    write: ({ x, y }) => [x, y],
    isObject: true,
};
export const extent: Form<Size> = {
    read: ([x, y]) => new Size(x, y),
    write: ({ width, height }) => [width, height],
    isObject: true,
};

export const outline: Form<Vec2[]> = {
    read: (numbers) =>
        Array.from(
            { length: numbers.length / 2 },
            (_, at) => new Vec2(numbers[2 * at], numbers[2 * at + 1]),
        ),
    write: (points) => points.flatMap(point.write),
    isObject: true,
};

/** A reference to another component. */
export const reference: Form<Component | null> = {
    read: ([number]) => components.get(number) ?? null,
    write: (component) => (component?.[id] === undefined ? [] : [component[id]]),
};

const same = (a: number[], b: number[]): boolean =>
    a.length === b.length && a.every((value, at) => Object.is(value, b[at]));

/** An object that a script was given, and what it held when the simulation last knew. */
class Loan<T> {
    known: number[];

    constructor(
        readonly owner: Component,
        readonly name: string,
        readonly form: Form<T>,
        readonly value: T,
    ) {
        this.known = form.write(value);
    }

    collect(): void {
        const [now, owner] = [this.form.write(this.value), this.owner[id]];
        if (
            same(now, this.known) ||
            owner === undefined ||
            loansOf(this.owner).get(this.name) !== this
        )
            return;
        this.known = now;
        native.setField(owner, this.name, now.map(Number));
    }
}

const loans = new WeakMap<Component, Map<string, Loan<unknown>>>();

function loansOf(component: Component): Map<string, Loan<unknown>> {
    if (!loans.has(component)) loans.set(component, new Map());
    return loans.get(component) as Map<string, Loan<unknown>>;
}

/** Also passes on changes to objects that a script has held since an earlier frame. */
export function collectLoans(component: Component): void {
    for (const loan of loansOf(component).values()) loan.collect();
}

export function readField<T>(owner: Component, name: string, form: Form<T>): T | null {
    const number = owner[id];
    if (number === undefined) return null;
    if (!form.isObject) return form.read(native.field(number, name));
    let loan = loansOf(owner).get(name);
    const now = native.field(number, name);
    if (!loan || !same(loan.known, now))
        loansOf(owner).set(name, (loan = new Loan(owner, name, form, form.read(now))));
    lend(loan);
    return loan.value as T;
}

export function writeField<T>(owner: Component, name: string, form: Form<T>, value: T): void {
    if (owner[id] === undefined) return;
    native.setField(owner[id], name, form.write(value).map(Number));
    if (form.isObject) loansOf(owner).set(name, new Loan(owner, name, form, value));
}

/** Gives a class the accessors that it has declared. `instantiate` copies them. */
export function keep<C extends Component>(
    type: abstract new () => C,
    forms: { [Name in keyof C]?: Form<C[Name]> },
): void {
    for (const [name, form] of Object.entries(forms) as [string, Form<unknown>][]) {
        traitsOf(type).saved.set(name, name);
        Object.defineProperty(type.prototype, name, {
            get(this: Component) {
                return readField(this, name, form);
            },
            set(this: Component, value: unknown) {
                writeField(this, name, form, value);
            },
            configurable: true,
        });
    }
}

/** Calls a method that the simulation has. Nothing happens for a component that is destroyed. */
export function call(
    component: Component,
    method: string,
    ...values: (number | boolean | undefined)[]
): number[] {
    return component[id] === undefined
        ? []
        : native.call(
              component[id],
              method,
              values.map((value) => Number(value ?? 0)),
          );
}
