// UITransform: a node's rectangle, and whether a point of the screen is in it.

import { AABB } from '../geometry/boxes';
import {
    approx,
    type ISizeLike,
    type IVec2Like,
    Mat4,
    Rect,
    Size,
    Vec2,
    Vec3,
} from '../math/index';
import { Component } from '../scene/component';
import { NodeEventType } from '../scene/event';
import { extent, keep, point } from '../scene/kept';
import type { Node } from '../scene/node';
import { isBefore } from '../tween/version';
import { camerasShowing, windowCameras } from './camera';
import { refreshAt, Stage } from './refresh';
import { view } from './view';

/** The half depth that the engine gives a flat box. */
const HALF_DEPTH = 0.001;

/** Nodes whose children are to be put in the order of their priorities. */
const unsorted = new Set<Node>();

export class UITransform extends Component {
    static readonly EventType = NodeEventType;

    declare contentSize: Size;
    declare anchorPoint: Vec2;
    _priority = 0;

    get _contentSize(): Size {
        return this.contentSize;
    }
    get _anchorPoint(): Vec2 {
        return this.anchorPoint;
    }
    get width(): number {
        return this.contentSize.width;
    }
    set width(value: number) {
        this.contentSize = new Size(value, this.height);
    }
    get height(): number {
        return this.contentSize.height;
    }
    set height(value: number) {
        this.contentSize = new Size(this.width, value);
    }
    get anchorX(): number {
        return this.anchorPoint.x;
    }
    set anchorX(value: number) {
        this.setAnchorPoint(value, this.anchorY);
    }
    get anchorY(): number {
        return this.anchorPoint.y;
    }
    set anchorY(value: number) {
        this.setAnchorPoint(this.anchorX, value);
    }
    get visibility(): number {
        return camerasShowing(this.node)[0]?.visibility ?? 0;
    }
    get cameraPriority(): number {
        return camerasShowing(this.node)[0]?.priority ?? 0;
    }
    get priority(): number {
        return this._priority;
    }

    set priority(value: number) {
        if (value === this._priority || this.getComponent('cc.RenderRoot2D')) return;
        this._priority = value;
        this.#sortSiblings();
        this.node.on(NodeEventType.PARENT_CHANGED, this.#sortSiblings, this);
    }

    setContentSize(width: number | ISizeLike, height?: number): void {
        const size = new Size(width, height);
        if (!approx(size.width, this.width) || !approx(size.height, this.height))
            this.contentSize = size;
    }

    setAnchorPoint(x: number | IVec2Like, y?: number): void {
        this.anchorPoint = new Vec2(x, y);
    }

    convertToNodeSpaceAR(worldPoint: Vec3, out = new Vec3()): Vec3 {
        return this.node.inverseTransformPoint(out, worldPoint);
    }
    convertToWorldSpaceAR(localPoint: Vec3, out = new Vec3()): Vec3 {
        return Vec3.transformMat4(out, localPoint, this.node.worldMatrix);
    }

    /** In a scene that has no camera, the screen is taken to be the world. */
    hitTest({ x, y }: IVec2Like): boolean {
        if (windowCameras().length === 0) return covers(this, { x, y });
        return camerasShowing(this.node).some((camera) =>
            covers(this, camera.screenToWorld({ x, y })),
        );
    }

    /** For a point of the design resolution. It leaves out the cameras' zoom, as the engine does. */
    isHit({ x, y }: IVec2Like): boolean {
        if (windowCameras().length === 0) return covers(this, { x, y });
        const { width, height } = view.getVisibleSize();
        const fromCentre = new Vec3(x - width / 2, y - height / 2, 0);
        return camerasShowing(this.node).some(({ node }) => {
            const turned = Vec3.transformQuat(new Vec3(), fromCentre, node.worldRotation);
            return covers(this, turned.add(node.worldPosition));
        });
    }

    /** In the parent's space. */
    getBoundingBox(): Rect {
        const { rotation, position, scale } = this.node;
        return boxOf(this).transformMat4(Mat4.fromRTS(new Mat4(), rotation, position, scale));
    }

    /** Before 3.8.5 it takes in all active descendants, even those with no area. */
    getBoundingBoxToWorld(): Rect {
        if (!isBefore('3.8.5')) return this.getBoundingBoxTo(Mat4.IDENTITY);
        const bounds = boxOf(this).transformMat4(this.node.worldMatrix);
        for (const child of this.node.children) {
            const inner = child.active && child.getComponent(UITransform);
            if (inner) Rect.union(bounds, bounds, inner.getBoundingBoxToWorld());
        }
        return bounds;
    }

    /** With its active children, but not theirs. What has no area does not count. */
    getBoundingBoxTo(space: Mat4): Rect {
        const fromWorld = space.clone().invert();
        let bounds: Rect | undefined;
        for (const node of [...this.node.children.filter((child) => child.active), this.node]) {
            const transform = node.getComponent(UITransform);
            if (!transform?.width || !transform.height) continue;
            const toSpace = Mat4.multiply(new Mat4(), node.worldMatrix, fromWorld);
            const box = boxOf(transform).transformMat4(toSpace);
            bounds = bounds ? Rect.union(box, box, bounds) : box;
        }
        return bounds ?? new Rect();
    }

    getComputeAABB(out = new AABB()): AABB {
        const { center, width, height } = boxOf(this).transformMat4(this.node.worldMatrix);
        out.center.set(center.x, center.y, this.node.worldPosition.z);
        out.halfExtents.set(width / 2, height / 2, HALF_DEPTH);
        return out;
    }

    #sortSiblings(): void {
        if (this.node.parent) unsorted.add(this.node.parent);
    }
}

keep(UITransform, { contentSize: extent, anchorPoint: point });
emitOnChange('contentSize', (size) => new Size(size as Size), NodeEventType.SIZE_CHANGED);
emitOnChange('anchorPoint', (anchor) => new Vec2(anchor as Vec2), NodeEventType.ANCHOR_CHANGED);

/** Has a kept property take a copy of what it is given, and tell the node when that is new. */
function emitOnChange(name: string, copy: (value: unknown) => Size | Vec2, event: string): void {
    const kept = Object.getOwnPropertyDescriptor(UITransform.prototype, name);
    Object.defineProperty(UITransform.prototype, name, {
        ...kept,
        set(this: UITransform, value: unknown) {
            const next = copy(value);
            if (kept?.get?.call(this)?.equals(next) !== false) return;
            kept.set?.call(this, next);
            this.node.emit(event, next);
        },
    });
}

/** For a node that the engine requires to have one. */
export const transformOf = (node: Node): UITransform =>
    node.getComponent(UITransform) ?? node.addComponent(UITransform);

/** In the node's own space. */
export function boxOf({ contentSize, anchorPoint }: UITransform): Rect {
    const { width, height } = contentSize;
    return new Rect(-anchorPoint.x * width, -anchorPoint.y * height, width, height);
}

/** A point of the world in a node's own space. Undefined if the node is scaled to nothing. */
export function inSpaceOf(node: Node, { x, y }: IVec2Like): Vec2 | undefined {
    const toWorld = node.getWorldMatrix();
    if (toWorld.determinant() === 0) return undefined;
    const local = Vec3.transformMat4(new Vec3(), new Vec3(x, y, 0), toWorld.invert());
    return new Vec2(local.x, local.y);
}

/** Whether a point of the world is in the rectangle, and no Mask above it hides the point. */
export function covers(transform: UITransform, worldPoint: IVec2Like): boolean {
    const local = inSpaceOf(transform.node, worldPoint);
    if (!local || !boxOf(transform).contains(local)) return false;
    for (let node: Node | null = transform.node; node; node = node.parent) {
        const mask = node.getComponent<Component & Pick<UITransform, 'isHit'>>('cc.Mask');
        if (mask?.enabled && !mask.isHit(worldPoint)) return false;
    }
    return true;
}

refreshAt(Stage.SIBLINGS, {
    waiting: unsorted,
    run() {
        const priorityOf = (node: Node): number => node.getComponent(UITransform)?.priority ?? 0;
        for (const parent of unsorted) {
            unsorted.delete(parent);
            if (!parent.isValid) continue;
            const sorted = parent.children.toSorted((a, b) => priorityOf(a) - priorityOf(b));
            for (const [index, child] of sorted.entries()) child.setSiblingIndex(index);
        }
    },
});
