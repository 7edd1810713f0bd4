// `start`, `update` and `lateUpdate`, in the engine's order.

import { traitsOf } from '../core/classes';
import { type Callback, guarded } from '../core/guard';
import { inertLifeCycle } from '../core/missing';
import type { Component } from './component';

type Method = 'start' | 'update' | 'lateUpdate';

export const methodOf = (component: Component, name: string): Callback | undefined => {
    const method: unknown = Reflect.get(component, name);
    return typeof method === 'function' && method !== inertLifeCycle
        ? (method as Callback)
        : undefined;
};

export const orderOf = (component: Component): number =>
    traitsOf(component.constructor).executionOrder;

/** Components that have one method and one execution order. */
class Rank {
    readonly members: Component[] = [];
    at = -1;

    /** For the default order the engine fills the gap with the last member. */
    remove(component: Component, keepsOrder: boolean): void {
        const index = this.members.indexOf(component);
        if (index < 0) return;
        if (keepsOrder) this.members.splice(index, 1);
        else this.members.copyWithin(index, -1).pop();
        if (index <= this.at) this.at--;
    }
}

class Phase {
    #ranks: [order: number, rank: Rank][] = [];

    constructor(readonly method: Method) {}

    add(component: Component): void {
        if (!methodOf(component, this.method)) return;
        const order = orderOf(component);
        if (!this.#rank(order))
            this.#ranks = [...this.#ranks, [order, new Rank()] as [number, Rank]].sort(
                ([a], [b]) => a - b,
            );
        this.#rank(order)?.members.push(component);
    }

    remove(component: Component): void {
        const order = orderOf(component);
        if (methodOf(component, this.method)) this.#rank(order)?.remove(component, order !== 0);
    }

    run(call: (component: Component, method: Callback) => void): void {
        for (const [, rank] of this.#ranks) {
            for (rank.at = 0; rank.at < rank.members.length; rank.at++) {
                const component = rank.members[rank.at];
                const method = methodOf(component, this.method);
                if (method) call(component, method);
            }
            rank.at = -1;
        }
    }

    clear(): void {
        this.#ranks = [];
    }

    #rank(order: number): Rank | undefined {
        return this.#ranks.find(([each]) => each === order)?.[1];
    }
}

const [starting, updating, lateUpdating] = [
    new Phase('start'),
    new Phase('update'),
    new Phase('lateUpdate'),
];
const started = new WeakSet<Component>();
/** Those that are enabled during the frame's updates join at the next pause between them. */
const waiting = new Set<Component>();
let isUpdating = false;

function join(component: Component): void {
    if (!started.has(component)) starting.add(component);
    updating.add(component);
    lateUpdating.add(component);
}

export function beginUpdating(component: Component): void {
    if (isUpdating) waiting.add(component);
    else join(component);
}

export function endUpdating(component: Component): void {
    if (waiting.delete(component)) return;
    for (const phase of [starting, updating, lateUpdating]) phase.remove(component);
}

function start(): void {
    starting.run((component, method) => {
        if (!started.has(component)) guarded(method, component);
        started.add(component);
    });
    starting.clear();
}

function startWaiting(): void {
    waiting.forEach(join);
    waiting.clear();
    start();
}

export function runUpdates(dt: number, tickSystems: () => void): void {
    isUpdating = true;
    start();
    startWaiting();
    updating.run((component, method) => guarded(method, component, dt));
    tickSystems();
    lateUpdating.run((component, method) => guarded(method, component, dt));
    isUpdating = false;
    startWaiting();
}
