// `instantiate`, and the pool that games keep its results in.

import { Prefab } from '../assets/asset';
import { type Constructor, traitsOf } from '../core/classes';
import { native } from '../native';
import { withoutReports } from '../surface/importance';
import type { Component, Kind } from './component';
import { copyOf } from './loading';
import { Node } from './node';
import { fileOfClass, nodes } from './registry';
import { methodOf } from './schedule';

function cloneTree(source: Node, twins: Map<object, unknown>): Node {
    const node = new Node(source.name);
    twins.set(source, node);
    [node.active, node.layer] = [source.active, source.layer];
    node.setRTS(source.eulerAngles, source.position, source.scale);
    for (const component of source.components) {
        const type = component.constructor as Constructor<Component>;
        // One may have come already, because another requires it.
        const early = node.components.find(
            (each) => each.constructor === type && ![...twins.values()].includes(each),
        );
        twins.set(component, early ?? node.addComponent(type));
    }
    for (const child of source.children) node.addChild(cloneTree(child, twins));
    return node;
}

function copyProperties(source: Component, twins: Map<object, unknown>): void {
    const twin = twins.get(source) as Component;
    const own = fileOfClass.has(source.constructor)
        ? []
        : Object.keys(source).filter((name) => name !== 'node');
    for (const name of new Set([...traitsOf(source.constructor).saved.keys(), ...own])) {
        Reflect.set(twin, name, copyOf(Reflect.get(source, name), twins));
    }
    twin.enabled = source.enabled;
}

export function instantiate(original: Prefab): Node;
export function instantiate<T>(original: T): T;
export function instantiate(original: unknown): unknown {
    if (typeof original !== 'object' || original === null)
        throw new TypeError(`instantiate: cannot make a copy of ${original}`);
    if (original instanceof Prefab) {
        // One that a script has made has no file.
        return original.file
            ? nodes.get(native.instantiate(original.file))
            : instantiate(original.data);
    }
    const twins = new Map<object, unknown>();
    if (!(original instanceof Node)) return copyOf(original, twins);
    const copy = cloneTree(original, twins);
    original.walk((node) => {
        for (const component of node.components)
            withoutReports(() => copyProperties(component, twins));
    });
    return copy;
}

export class NodePool {
    #idle: Node[] = [];

    /** The component whose `unuse` and `reuse` are called. */
    constructor(public poolHandlerComp?: Kind<Component>) {}

    size(): number {
        return this.#idle.length;
    }
    clear(): void {
        for (const node of this.#idle.splice(0)) node.destroy();
    }

    put(node: Node): void {
        if (!node || this.#idle.includes(node)) return;
        node.removeFromParent();
        this.#tell(node, 'unuse', []);
        this.#idle.push(node);
    }

    get(...args: unknown[]): Node | null {
        const node = this.#idle.pop();
        // The engine passes its arguments on as one list.
        if (node) this.#tell(node, 'reuse', [args]);
        return node ?? null;
    }

    #tell(node: Node, method: string, args: unknown[]): void {
        const handler = this.poolHandlerComp && node.getComponent(this.poolHandlerComp);
        if (handler) methodOf(handler, method)?.apply(handler, args);
    }
}
