// UITransform and Widget: a node's rectangle, and what aligns it.

import { type ISizeLike, type IVec2Like, Rect, Size, Vec2, Vec3 } from '../math/index';
import { Component } from '../scene/component';
import { NodeEventType } from '../scene/event';
import { amount, call, extent, flag, keep, point } from '../scene/kept';
import { screenToWorld } from './camera';

export class UITransform extends Component {
    static readonly EventType = NodeEventType;

    declare contentSize: Size;
    declare anchorPoint: Vec2;
    priority = 0;

    get width(): number {
        return this.contentSize.width;
    }
    set width(value: number) {
        this.setContentSize(value, this.height);
    }
    get height(): number {
        return this.contentSize.height;
    }
    set height(value: number) {
        this.setContentSize(this.width, value);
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

    setContentSize(width: number | ISizeLike, height?: number): void {
        const size = new Size(width, height);
        if (size.equals(this.contentSize)) return;
        this.contentSize = size;
        this.node.emit(NodeEventType.SIZE_CHANGED);
    }

    setAnchorPoint(x: number | IVec2Like, y?: number): void {
        this.anchorPoint = new Vec2(x, y);
        this.node.emit(NodeEventType.ANCHOR_CHANGED, this.anchorPoint);
    }

    convertToNodeSpaceAR(worldPoint: Vec3, out = new Vec3()): Vec3 {
        return this.node.inverseTransformPoint(out, worldPoint);
    }
    convertToWorldSpaceAR(localPoint: Vec3, out = new Vec3()): Vec3 {
        return Vec3.transformMat4(out, localPoint, this.node.worldMatrix);
    }
    hitTest(screenPoint: IVec2Like): boolean {
        return this.isHit(screenToWorld(screenPoint));
    }

    isHit({ x, y }: IVec2Like): boolean {
        const local = this.convertToNodeSpaceAR(new Vec3(x, y, this.node.worldPosition.z));
        return this.node.worldScale.x !== 0 && this.#box().contains(new Vec2(local.x, local.y));
    }

    /** In the parent's space. */
    getBoundingBox(): Rect {
        const fromWorld = this.node.parent?.worldMatrix.invert();
        return this.#box().transformMat4(
            fromWorld?.multiply(this.node.worldMatrix) ?? this.node.worldMatrix,
        );
    }

    /** With its active children. */
    getBoundingBoxToWorld(): Rect {
        const inner = this.node.children
            .filter((child) => child.active)
            .flatMap((child) => child.getComponent(UITransform) ?? []);
        return inner.reduce(
            (box, each) => Rect.union(box, box, each.getBoundingBoxToWorld()),
            this.#box().transformMat4(this.node.worldMatrix),
        );
    }

    #box(): Rect {
        const { width, height } = this.contentSize;
        return new Rect(-this.anchorX * width, -this.anchorY * height, width, height);
    }
}

keep(UITransform, { contentSize: extent, anchorPoint: point });

const SIDES = ['Left', 'Right', 'Top', 'Bottom', 'HorizontalCenter', 'VerticalCenter'];

export class Widget extends Component {
    static readonly AlignMode = { ONCE: 0, ALWAYS: 1, ON_WINDOW_RESIZE: 2 };

    updateAlignment(): void {
        call(this, 'updateAlignment');
    }
}

keep(
    Widget,
    Object.fromEntries([
        ['alignMode', amount],
        ...SIDES.flatMap((side) => [
            [`isAlign${side}`, flag],
            [side[0].toLowerCase() + side.slice(1), amount],
        ]),
    ]),
);
