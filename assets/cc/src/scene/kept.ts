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

export const amount: Form<number> = {
    read: (numbers) => numbers[0],
    write: (value) => [Number(value)],
};
export const flag: Form<boolean> = {
    read: (numbers) => numbers[0] !== 0,
    write: (value) => [value ? 1 : 0],
};
export const point: Form<Vec2> = {
    read: (numbers) => new Vec2(numbers[0], numbers[1]),
    write: ({ x, y }) => [x, y],
    isObject: true,
};
export const extent: Form<Size> = {
    read: (numbers) => new Size(numbers[0], numbers[1]),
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

function same(a: number[], b: number[]): boolean {
    if (a.length !== b.length) return false;
    for (let at = 0; at < a.length; at++) if (!Object.is(a[at], b[at])) return false;
    return true;
}

/** Scripts can pass anything for a number. */
function asNumbers(values: number[]): number[] {
    for (let at = 0; at < values.length; at++)
        if (typeof values[at] !== 'number') return values.map(Number);
    return values;
}

/** An object that a script was given, and what it held when the simulation last knew. */
interface Loan<T> {
    readonly owner: Component;
    readonly name: string;
    readonly form: Form<T>;
    readonly value: T;
    known: number[];
    collect(): void;
}

function newLoan<T>(
    owner: Component,
    name: string,
    form: Form<T>,
    value: T,
    known: number[],
): Loan<T> {
    return { owner, name, form, value, known, collect };
}

function collect<T>(this: Loan<T>): void {
    const now = this.form.write(this.value);
    if (same(now, this.known)) return;
    const owner = this.owner[id];
    if (owner === undefined || loansOf(this.owner).get(this.name) !== this) return;
    this.known = now;
    native.setField(owner, this.name, asNumbers(now));
}

const loans = new WeakMap<Component, Map<string, Loan<unknown>>>();

function loansOf(component: Component): Map<string, Loan<unknown>> {
    let own = loans.get(component);
    if (!own) loans.set(component, (own = new Map()));
    return own;
}

/** Also passes on changes to objects that a script has held since an earlier frame. */
export function collectLoans(component: Component): void {
    for (const loan of loansOf(component).values()) loan.collect();
}

export function readField<T>(owner: Component, name: string, form: Form<T>): T | null {
    const number = owner[id];
    if (number === undefined) return null;
    if (!form.isObject) return form.read(native.field(number, name));
    const own = loansOf(owner);
    let loan = own.get(name);
    const now = native.field(number, name);
    if (!loan || !same(loan.known, now)) {
        const value = form.read(now);
        loan = newLoan(owner, name, form, value, form.write(value));
        own.set(name, loan);
    }
    lend(loan);
    return loan.value as T;
}

export function writeField<T>(owner: Component, name: string, form: Form<T>, value: T): void {
    const number = owner[id];
    if (number === undefined) return;
    const numbers = form.write(value);
    native.setField(number, name, asNumbers(numbers));
    if (form.isObject) loansOf(owner).set(name, newLoan(owner, name, form, value, numbers));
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
    const number = component[id];
    if (number === undefined) return [];
    const numbers: number[] = [];
    for (let at = 0; at < values.length; at++) numbers.push(Number(values[at] ?? 0));
    return native.call(number, method, numbers);
}
