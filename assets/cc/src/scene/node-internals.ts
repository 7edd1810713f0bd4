// Members of a node that the engine has deprecated or keeps to itself, and that games use anyway.

import type { ISizeLike, IVec2Like } from '../math/index';
import { Size, Vec2 } from '../math/index';
import type { UITransform } from '../ui/transform';
import type { Component } from './component';
import { Node } from './node';
import { persistent } from './registry';

class UIProperties {
    localOpacity = 1;
    colorDirty = true;
    #node: Node;

    constructor(node: Node) {
        this.#node = node;
    }

    get uiTransformComp(): UITransform | null {
        return this.#node.getComponent<UITransform>('cc.UITransform');
    }
    get uiComp(): Component | null {
        return this.#node.getComponent('cc.UIRenderer');
    }
    get opacity(): number {
        return this.localOpacity;
    }
    setOpacity(opacity: number): void {
        this.localOpacity = opacity;
    }
}

const uiProperties = new WeakMap<Node, UIProperties>();

/** As in the engine, the members that need one throw on a node that has none. */
const transformOf = (node: Node): UITransform =>
    node.getComponent<UITransform>('cc.UITransform') as UITransform;

const MEMBERS: object & ThisType<Node> = {
    get _uiProps(): UIProperties | undefined {
        if (!uiProperties.has(this)) uiProperties.set(this, new UIProperties(this));
        return uiProperties.get(this);
    },
    get _persistNode(): boolean {
        return persistent.has(this);
    },
    get childrenCount(): number {
        return this.children.length;
    },
    get _siblingIndex(): number {
        return this.getSiblingIndex();
    },
    getAnchorPoint(out = new Vec2()): Vec2 {
        return out.set(transformOf(this).anchorPoint);
    },
    setAnchorPoint(x: number | IVec2Like, y?: number): void {
        transformOf(this).setAnchorPoint(x, y);
    },
    getContentSize(out = new Size()): Size {
        return out.set(transformOf(this).contentSize);
    },
    setContentSize(width: number | ISizeLike, height?: number): void {
        transformOf(this).setContentSize(width, height);
    },
    /** It leaves the tree at once, though it stays valid until the end of the frame's updates. */
    _destroyImmediate(): void {
        this.destroy();
        this.removeFromParent();
    },
    _removeComponent(component: Component): void {
        component.destroy();
    },
};

const PUBLIC_NAMES = {
    _id: 'uuid',
    _lpos: 'position',
    _lrot: 'rotation',
    _lscale: 'scale',
    _euler: 'eulerAngles',
    _pos: 'worldPosition',
    _rot: 'worldRotation',
    _scale: 'worldScale',
    _mat: 'worldMatrix',
};

function define(name: string, member: PropertyDescriptor): void {
    Object.defineProperty(Node.prototype, name, {
        ...member,
        enumerable: false,
        configurable: true,
    });
}

function forward(name: string, to: string, holderOf: (node: Node) => object): void {
    define(name, {
        get(this: Node) {
            return Reflect.get(holderOf(this), to);
        },
        set(this: Node, value: unknown) {
            // A game's subclass may have a field of its own by the name of one that is read-only.
            if (!Reflect.set(holderOf(this), to, value)) Reflect.set({}, name, value, this);
        },
    });
}

export function addNodeInternals(): void {
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(MEMBERS)))
        define(name, member);
    for (const name of ['width', 'height', 'anchorX', 'anchorY']) forward(name, name, transformOf);
    for (const [name, shown] of Object.entries(PUBLIC_NAMES)) forward(name, shown, (node) => node);
}
