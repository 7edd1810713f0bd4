// Nodes: the tree, its components and its events.

import {
    type AbstractConstructor,
    classNamed,
    type Constructor,
    nameOf,
    traitsOf,
} from '../core/classes';
import { listeners } from '../core/events';
import { missingName, notSimulated } from '../core/missing';
import { blank, fate } from '../core/object';
import { type Id, native, SCENE_ID } from '../native';
import { Component, type Kind } from './component';
import { NodeEventType, NodeSpace, TransformBit } from './event';
import { Layers } from './layers';
import { activityChanged, Listening } from './node-events';
import {
    collectLent,
    components,
    fileOfClass,
    id,
    nodes,
    parts,
    persistent,
    pointerNodes,
} from './registry';
import { isMovedByPhysics } from './pose';

export { capturing, travel } from './node-events';
export const link = Symbol('link');
export const attach = Symbol('attach');
export const detach = Symbol('detach');
export const release = Symbol('release');

/** Components that `addComponent` has made, and that the simulation is about to give an id. */
const unnumbered: Component[] = [];

let isMakingBareNode = false;

/** The simulation reports every new node, but this one has its object already. */
function numberBareNode(name: string): Id {
    isMakingBareNode = true;
    try {
        return native.createNode(name);
    } finally {
        isMakingBareNode = false;
    }
}

export const hasItsObject = (): boolean => isMakingBareNode;

export function adopt(node: Node, component: Component, number: Id): void {
    component.node = node;
    component[id] = number;
    node[attach](component);
    components.set(number, component);
    native.adopted(number, component);
}

export function componentAdded(node: Id, number: Id): void {
    const owner = nodes.get(node);
    const component = unnumbered.pop();
    if (!owner || !component) return;
    adopt(owner, component, number);
}

function classOf<T>(type: Kind<T>): AbstractConstructor<T> | undefined {
    if (!type) throw new TypeError('getComponent: the type must not be empty');
    const found = typeof type === 'string' ? classNamed(type) : type;
    return found as AbstractConstructor<T> | undefined;
}

/** For a search of a node's components. */
function classToFind<T>(node: Node, type: Kind<T>): AbstractConstructor<T> | undefined {
    if (node[fate] === 'destroyed')
        throw new TypeError('cannot get a component of a node that is destroyed');
    const wanted = classOf(type);
    const lacking = wanted && missingName(wanted);
    if (lacking) notSimulated(lacking);
    return wanted;
}

function firstOf<T>(node: Node, type: AbstractConstructor<T>): T | null {
    const all = node[parts];
    for (let at = 0; at < all.length; at++) if (all[at] instanceof type) return all[at] as T;
    return null;
}

export class Node extends Listening {
    static readonly EventType = NodeEventType;
    static readonly NodeSpace = NodeSpace;
    static readonly TransformBit = TransformBit;
    static readonly TransformDirtyBit = TransformBit;

    #layer = Layers.Enum.DEFAULT;
    mobility = 0;
    readonly [parts]: Component[] = [];
    #parent: Node | null = null;
    #children: Node[] = [];
    /** Undefined until it is asked for, after each change of its components. */
    #hasBody: boolean | undefined;

    /** `existing` is for a node that the simulation has already made. */
    constructor(name = 'New Node', existing?: { [id]: Id }) {
        super(name);
        this[id] = existing?.[id] ?? numberBareNode(String(name));
        nodes.set(this[id], this);
    }

    static isNode(value: unknown): value is Node {
        return value instanceof Node && value.scene !== value;
    }

    override get name(): string {
        return this.isValid ? super.name : '';
    }

    override set name(value: string) {
        super.name = value;
        if (this.#isSimulated) native.rename(this[id], String(value));
    }

    get uuid(): string {
        return `Node.${this[id]}`;
    }
    get layer(): number {
        return this.#layer;
    }
    set layer(value: number) {
        if (value === this.#layer) return;
        this.#layer = value;
        this.emit(NodeEventType.LAYER_CHANGED, value);
    }
    get active(): boolean {
        return !this.#isSimulated ? this.isValid : native.isActive(this[id], false);
    }

    set active(value: boolean) {
        if (!this.#isSimulated || this.active === Boolean(value)) return;
        collectLent();
        this.#watchingActivity(() => native.setActive(this[id], Boolean(value)));
    }

    get activeInHierarchy(): boolean {
        return !this.#isSimulated ? this.isValid : native.isActive(this[id], true);
    }
    get parent(): Node | null {
        return this.#parent;
    }
    set parent(value: Node | null) {
        this.setParent(value);
    }
    get children(): Node[] {
        return this.isValid ? this.#children : (null as unknown as Node[]);
    }
    get components(): readonly Component[] {
        return this[parts];
    }
    get scene(): Node | null {
        return this.#parent?.scene ?? null;
    }
    get [isMovedByPhysics](): boolean {
        this.#hasBody ??=
            firstOf(this, classNamed('cc.RigidBody2D') as AbstractConstructor) !== null;
        return this.#hasBody;
    }
    get #isSimulated(): boolean {
        return this[id] !== SCENE_ID && this[fate] !== 'destroyed';
    }

    getParent(): Node | null {
        return this.#parent;
    }
    addChild(child: Node): void {
        child.setParent(this);
    }
    removeFromParent(): void {
        this.setParent(null);
    }
    removeChild(child: Node): void {
        if (child.parent === this) child.setParent(null);
    }
    removeAllChildren(): void {
        for (const child of this.children.toReversed()) child.setParent(null);
    }
    destroyAllChildren(): void {
        for (const child of this.children.slice()) child.destroy();
    }
    getChildByName(name: string): Node | null {
        return this.children.find((child) => child.name === name) ?? null;
    }
    getChildByUuid(uuid: string): Node | null {
        return this.children.find((child) => child.uuid === uuid) ?? null;
    }
    getSiblingIndex(): number {
        return this.#parent ? this.#parent.#children.indexOf(this) : 0;
    }
    isChildOf(other: Node | null): boolean {
        return this === other || (this.#parent?.isChildOf(other) ?? false);
    }

    /** Games sort `children` in place and then call this. */
    _updateSiblingIndex(): void {
        for (const [index, child] of this.#children.entries())
            native.setSiblingIndex(child[id], index);
        this.emit(NodeEventType.CHILDREN_ORDER_CHANGED);
    }

    attr(values: object): void {
        Object.assign(this, values);
    }
    getPathInHierarchy(): string {
        return Node.isNode(this.#parent)
            ? `${this.#parent.getPathInHierarchy()}/${this.name}`
            : this.name;
    }

    getChildByPath(path: string): Node | null {
        return path
            .split('/')
            .filter(Boolean)
            .reduce<Node | null>((node, name) => node?.getChildByName(name) ?? null, this);
    }

    setParent(parent: Node | null, keepWorldTransform = false): void {
        const old = this.#parent;
        const next = parent ?? null;
        if (old === next || !this.#isSimulated) return;
        if (next && !(next instanceof Node && next.isValid))
            throw new TypeError('the parent must be a node that is not destroyed');
        if (next?.isChildOf(this)) throw new Error('a node cannot be put inside itself');
        const kept = keepWorldTransform
            ? ([this.getWorldPosition(), this.getWorldRotation(), this.getWorldScale()] as const)
            : undefined;
        collectLent();
        this[link](next);
        this.invalidateChildren(TransformBit.TRS);
        persistent.delete(this);
        this.emit(NodeEventType.PARENT_CHANGED, old);
        old?.emit(NodeEventType.CHILDREN_ORDER_CHANGED);
        old?.emit(NodeEventType.CHILD_REMOVED, this);
        next?.emit(NodeEventType.CHILD_ADDED, this);
        this.#watchingActivity(() => native.setParent(this[id], this.#parent && this.#parent[id]));
        if (kept) [this.worldPosition, this.worldRotation, this.worldScale] = kept;
    }

    insertChild(child: Node, index: number): void {
        child.setParent(this);
        child.setSiblingIndex(index);
    }

    setSiblingIndex(index: number): void {
        if (!this.#parent) return;
        const siblings = this.#parent.#children;
        const place =
            Math.max(
                0,
                Math.min(index < 0 ? siblings.length + index : index, siblings.length - 1),
            ) || 0;
        if (siblings[place] === this) return;
        siblings.splice(place, 0, ...siblings.splice(siblings.indexOf(this), 1));
        native.setSiblingIndex(this[id], place);
        this.#parent.emit(NodeEventType.CHILDREN_ORDER_CHANGED);
    }

    walk(before?: (node: Node) => void, after?: (node: Node) => void): void {
        before?.(this);
        for (const child of this.#children.slice()) child.walk(before, after);
        after?.(this);
    }

    getComponent<T extends Component>(type: Kind<T>): T | null {
        const wanted = classToFind(this, type);
        return wanted ? firstOf(this, wanted) : null;
    }

    getComponents<T extends Component>(type: Kind<T>): T[] {
        const wanted = classToFind(this, type);
        return wanted
            ? this[parts].filter((component): component is T => component instanceof wanted)
            : [];
    }

    getComponentInChildren<T extends Component>(type: Kind<T>): T | null {
        for (const child of this.children) {
            const found = child.getComponent(type) ?? child.getComponentInChildren(type);
            if (found) return found;
        }
        return null;
    }

    /** Unlike `getComponentInChildren`, this looks at the node itself too. */
    getComponentsInChildren<T extends Component>(type: Kind<T>): T[] {
        return [
            ...this.getComponents(type),
            ...this.children.flatMap((child) => child.getComponentsInChildren(type)),
        ];
    }

    addComponent<T extends Component>(type: Constructor<T> | string): T {
        const wanted = classOf(type) as Constructor<T> | undefined;
        if (wanted && missingName(wanted)) return new wanted();
        if (!(wanted?.prototype instanceof Component) || !wanted)
            throw new TypeError(`addComponent: ${wanted?.name ?? type} is not a component`);
        if (!this.#isSimulated)
            throw new TypeError(
                'cannot add a component to the scene, or to a node that is destroyed',
            );
        for (const required of traitsOf(wanted).requires as Constructor<Component>[]) {
            if (!this.getComponent(required)) this.addComponent(required);
        }
        const component = new wanted();
        unnumbered.push(component);
        collectLent();
        native.addComponent(this[id], nameOf(wanted), fileOfClass.get(wanted));
        this.emit(NodeEventType.COMPONENT_ADDED, component);
        return component;
    }

    removeComponent(which: Component | Kind<Component>): void {
        (which instanceof Component ? which : this.getComponent(which))?.destroy();
    }

    override destroy(): boolean {
        if (this[id] === SCENE_ID || !super.destroy()) return false;
        this.#watchingActivity(() => native.destroyNode(this[id]));
        return true;
    }

    [attach](component: Component): void {
        this[parts].push(component);
        this.#hasBody = undefined;
    }

    [detach](component: Component): void {
        this[parts].splice(this[parts].indexOf(component), 1);
        this.#hasBody = undefined;
    }

    /** Changes only our picture of the tree. */
    [link](parent: Node | null): void {
        if (this.#parent)
            this.#parent.#children.splice(this.#parent.#children.lastIndexOf(this), 1);
        this.#parent = parent;
        if (parent) parent.#children.push(this);
    }

    /** The simulation has freed it. */
    [release](): void {
        const parent = this.#parent;
        this[listeners].announce(NodeEventType.NODE_DESTROYED, this);
        this[link](null);
        if (parent?.[fate] === 'alive') {
            parent[listeners].announce(NodeEventType.CHILDREN_ORDER_CHANGED);
            parent[listeners].announce(NodeEventType.CHILD_REMOVED, this);
        }
        this[listeners].clear();
        nodes.delete(this[id]);
        pointerNodes.delete(this);
        persistent.delete(this);
        blank(this);
    }

    #watchingActivity(change: () => void): void {
        const was = this.activeInHierarchy;
        change();
        if (this.activeInHierarchy !== was) this[activityChanged](!was);
    }
}

export function find(path: string, from?: Node | null): Node | null {
    return (from ?? nodes.get(SCENE_ID))?.getChildByPath(path) ?? null;
}
