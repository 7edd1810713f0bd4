// `start`, `update` and `lateUpdate`, in the engine's order.

import { traitsOf } from '../core/classes';
import { type Callback, doesNothing, guarded, siteOf } from '../core/guard';
import { inertLifeCycle } from '../core/missing';
import { native } from '../native';
import type { Component } from './component';

type Method = 'start' | 'update' | 'lateUpdate';

const asMethod = (value: unknown): Callback | undefined =>
    typeof value === 'function' && value !== inertLifeCycle ? (value as Callback) : undefined;

export const methodOf = (component: Component, name: string): Callback | undefined =>
    asMethod((component as unknown as Record<string, unknown>)[name]);

export const orderOf = (component: Component): number =>
    traitsOf(component.constructor).executionOrder;

/** Components that have one method and one execution order. */
class Rank {
    readonly members: Component[] = [];
    at = -1;

    constructor(readonly order: number) {}

    /** For the default order the engine fills the gap with the last member. */
    remove(component: Component): void {
        const index = this.members.indexOf(component);
        if (index < 0) return;
        if (this.order !== 0) this.members.splice(index, 1);
        else this.members.copyWithin(index, -1).pop();
        if (index <= this.at) this.at--;
    }

    /** Neighbours mostly share their method, so what is known of it is kept from one to the next. */
    tick(name: Method, dt: number): void {
        const { members } = this;
        let known: unknown;
        let method: Callback | undefined;
        let site = 0;
        for (this.at = 0; this.at < members.length; this.at++) {
            const component = members[this.at];
            const own = (component as unknown as Record<Method, unknown>)[name];
            if (own !== known) {
                known = own;
                method = asMethod(own);
                if (method && doesNothing(method)) method = undefined;
                if (method) site = siteOf(method);
            }
            if (method) native.guardMethod(site, method, component, dt);
        }
        this.at = -1;
    }
}

class Phase {
    /** Replaced and never changed, since a component may join while the phase runs. */
    #ranks: Rank[] = [];

    constructor(readonly method: Method) {}

    add(component: Component): void {
        if (!methodOf(component, this.method)) return;
        const order = orderOf(component);
        let rank = this.#rank(order);
        if (!rank) {
            rank = new Rank(order);
            this.#ranks = [...this.#ranks, rank].sort((a, b) => a.order - b.order);
        }
        rank.members.push(component);
    }

    remove(component: Component): void {
        if (methodOf(component, this.method)) this.#rank(orderOf(component))?.remove(component);
    }

    tick(dt: number): void {
        const ranks = this.#ranks;
        for (let at = 0; at < ranks.length; at++) ranks[at].tick(this.method, dt);
    }

    /** Leaves the phase empty. */
    drain(call: (component: Component, method: Callback) => void): void {
        if (this.#ranks.length === 0) return;
        for (const rank of this.#ranks) {
            for (rank.at = 0; rank.at < rank.members.length; rank.at++) {
                const component = rank.members[rank.at];
                const method = methodOf(component, this.method);
                if (method) call(component, method);
            }
            rank.at = -1;
        }
        this.#ranks = [];
    }

    #rank(order: number): Rank | undefined {
        return this.#ranks.find((rank) => rank.order === order);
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
    starting.remove(component);
    updating.remove(component);
    lateUpdating.remove(component);
}

function start(component: Component, method: Callback): void {
    if (!started.has(component)) guarded(method, component);
    started.add(component);
}

function startWaiting(): void {
    if (waiting.size > 0) {
        waiting.forEach(join);
        waiting.clear();
    }
    starting.drain(start);
}

export function runUpdates(dt: number, tickSystems: (dt: number) => void): void {
    isUpdating = true;
    starting.drain(start);
    startWaiting();
    updating.tick(dt);
    tickSystems(dt);
    lateUpdating.tick(dt);
    isUpdating = false;
    startWaiting();
}
