// The nodes and components that matter to physics, each with an id, and what was last said of them.
//
// A game's other nodes are never looked at, so its size costs nothing.

import type { Body, Collider, Component, Joint, Node } from './engine';
import type { Game, Role } from './game';
import { originOf } from './origins';
import { type Asset, LONGEST_NAME } from './wire';

/** The id of the scene itself. */
const ROOT = 0;

export interface NodeReport {
    id: number;
    name: string;
    /** Null until it has been in a scene. */
    path: string | null;
    parent: number | null;
    active: boolean;
    active_in_hierarchy: boolean;
    destroyed: boolean;
    /** It came with a scene. */
    in_scene_file: boolean;
    asset: Asset | null;
    /** The root of its prefab, and its path from there. */
    in_prefab: [number, string] | null;
}

export interface TrackedNode {
    node: Node;
    report: NodeReport;
    /** As the node has it, however long. */
    name: string;
    parent: Node | null;
    isSent: boolean;
}

export interface TrackedComponent {
    id: number;
    component: Component;
    role: Role;
    node: number;
    /** Its switches when it was last described, or -1 if it is due to be described. */
    switches: number;
    /** The description that was last sent. */
    sent: string;
}

export class Registry {
    readonly nodes = new Map<Node, TrackedNode>();
    readonly components = new Map<Component, TrackedComponent>();
    private readonly game: Game;
    /** Ids outlive their objects here, since an END can name a collider that is being destroyed. */
    private readonly ids = new WeakMap<object, number>();
    private lastNode = ROOT;
    private nextComponent = 0;

    constructor(game: Game) {
        this.game = game;
    }

    get idsGiven(): number {
        return this.lastNode + this.nextComponent;
    }

    /** Takes in all that has to do with physics at or below a node, inactive or not. */
    addTree(top: Node): void {
        for (const component of top._components ?? []) {
            const role = this.game.roleOf(component);
            if (role && role !== 'script') this.idOf(component);
        }
        for (const child of top.children) this.addTree(child);
    }

    /** A component is being switched on. What came into the scene with it is taken in too. */
    addAround(component: Component): void {
        let top = component.node;
        if (this.nodes.get(top)?.report.path) {
            this.idOf(component);
            return;
        }
        while (
            top.parent &&
            !this.isScene(top.parent) &&
            !this.nodes.get(top.parent)?.report.path
        ) {
            top = top.parent;
        }
        this.addTree(top);
    }

    idOf(component: Component): number {
        const node = this.nodes.get(component.node);
        if (node?.report.path === null) this.fixPath(node);
        if (!this.ids.has(component)) this.addComponent(component, this.idOfNode(component.node));
        return this.ids.get(component) as number;
    }

    /** The same, for one that has been in the world, and so has its path. */
    idOfLive(component: Component): number {
        return this.ids.get(component) ?? this.idOf(component);
    }

    /** Null for one that was destroyed before we met it. */
    idIfAny(component: Component | null): number | null {
        if (!component) return null;
        return this.ids.get(component) ?? (component.node ? this.idOf(component) : null);
    }

    idOfNode(node: Node): number {
        const known = this.ids.get(node);
        if (known !== undefined) return known;
        if (this.isScene(node)) return ROOT;

        const parent = node.parent ? this.idOfNode(node.parent) : null;
        const id = ++this.lastNode;
        this.ids.set(node, id);
        const origin = originOf(node);
        const report: NodeReport = {
            id,
            name: nameOf(node),
            path: null,
            parent,
            active: node.active,
            active_in_hierarchy: false,
            destroyed: false,
            in_scene_file: origin?.root === null,
            asset: origin?.asset ?? null,
            in_prefab: origin?.root ? this.placeInPrefab(node, ...origin.root) : null,
        };
        const tracked = { node, report, name: node.name, parent: node.parent, isSent: false };
        this.nodes.set(node, tracked);
        this.fixPath(tracked);
        for (const component of node._components ?? []) this.addComponent(component, id);
        return id;
    }

    pathOf(component: Component): string {
        return this.nodes.get(component.node)?.report.path ?? '';
    }

    describeAgain(component: Component): void {
        const tracked = this.components.get(component);
        if (tracked) tracked.switches = -1;
    }

    all(role: 'body'): Body[];
    all(role: 'collider'): Collider[];
    all(role: 'joint'): Joint[];
    all(role: Role): Component[] {
        const found: Component[] = [];
        for (const tracked of this.components.values()) {
            if (tracked.role === role && tracked.component.isValid) found.push(tracked.component);
        }
        return found;
    }

    anyActiveCollider(): Component | null {
        for (const { role, component } of this.components.values()) {
            if (role === 'collider' && component.isValid && component.enabledInHierarchy) {
                return component;
            }
        }
        return null;
    }

    /** A path is fixed when its node is first in a scene, as it is in traces. */
    fixPath(tracked: TrackedNode): void {
        const { node, report } = tracked;
        if (report.path !== null || !node.parent) return;
        if (this.isScene(node.parent)) {
            report.path = labelOf(node);
        } else {
            this.idOfNode(node.parent);
            const parent = this.nodes.get(node.parent);
            if (parent) this.fixPath(parent);
            if (!parent?.report.path) return;
            report.path = `${parent.report.path}/${labelOf(node)}`;
        }
        tracked.isSent = false;
    }

    private addComponent(component: Component, node: number): void {
        const role = this.game.roleOf(component);
        if (!role || this.ids.has(component)) return;
        const id = this.nextComponent++;
        this.ids.set(component, id);
        this.components.set(component, { id, component, role, node, switches: -1, sent: '' });
    }

    private placeInPrefab(node: Node, root: Node, rootName: string): [number, string] | null {
        const steps: string[] = [];
        for (let above: Node | null = node; above !== root; above = above.parent) {
            if (!above) return null;
            steps.unshift(labelOf(above));
        }
        return [this.idOfNode(root), [rootName.slice(0, LONGEST_NAME), ...steps].join('/')];
    }

    private isScene(node: Node): boolean {
        return node instanceof this.game.cc.Scene;
    }
}

export function nameOf(node: Node): string {
    return String(node.name ?? '').slice(0, LONGEST_NAME);
}

/** Siblings that share a name all get a number. */
function labelOf(node: Node): string {
    const name = node.name;
    let namesakes = 0;
    let place = 0;
    for (const sibling of node.parent?.children ?? []) {
        if (sibling === node) place = namesakes;
        if (sibling.name === name) namesakes++;
    }
    return namesakes > 1 ? `${nameOf(node)}[${place}]` : nameOf(node);
}
