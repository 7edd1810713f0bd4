// An upright rectangle, by its lower left corner and its size.

import { lerp } from './scalar';
import { Size } from './size';
import {
    type IMat4Like,
    type IRectLike,
    type ISizeLike,
    type IVec2Like,
    ValueType,
} from './value-type';
import { Vec2 } from './vec2';

const farCorner = (box: IRectLike): IVec2Like => ({ x: box.x + box.width, y: box.y + box.height });

export class Rect extends ValueType {
    x = 0;
    y = 0;
    width = 0;
    height = 0;

    constructor(x?: number | IRectLike, y?: number, width?: number, height?: number) {
        super();
        this.set(x, y, width, height);
    }

    static fromMinMax(out: Rect, a: IVec2Like, b: IVec2Like): Rect {
        return out.set(
            Math.min(a.x, b.x),
            Math.min(a.y, b.y),
            Math.abs(a.x - b.x),
            Math.abs(a.y - b.y),
        );
    }

    static lerp(out: Rect, from: Rect, to: Rect, t: number): Rect {
        const part = (key: keyof IRectLike): number => lerp(from[key], to[key], t);
        return out.set(part('x'), part('y'), part('width'), part('height'));
    }

    static intersection(out: Rect, a: IRectLike, b: IRectLike): Rect {
        const low = Vec2.max(new Vec2(), a, b);
        const high = Vec2.min(new Vec2(), farCorner(a), farCorner(b));
        return out.set(low.x, low.y, high.x - low.x, high.y - low.y);
    }

    static union(out: Rect, a: IRectLike, b: IRectLike): Rect {
        const low = Vec2.min(new Vec2(), a, b);
        const high = Vec2.max(new Vec2(), farCorner(a), farCorner(b));
        return out.set(low.x, low.y, high.x - low.x, high.y - low.y);
    }

    static equals(a: IRectLike, b: IRectLike): boolean {
        return Vec2.strictEquals(a, b) && Size.equals(a, b);
    }

    get xMin(): number {
        return this.x;
    }
    set xMin(value: number) {
        this.set(value, this.y, this.xMax - value, this.height);
    }
    get yMin(): number {
        return this.y;
    }
    set yMin(value: number) {
        this.set(this.x, value, this.width, this.yMax - value);
    }
    get xMax(): number {
        return this.x + this.width;
    }
    set xMax(value: number) {
        this.width = value - this.x;
    }
    get yMax(): number {
        return this.y + this.height;
    }
    set yMax(value: number) {
        this.height = value - this.y;
    }
    get z(): number {
        return this.width;
    }
    set z(value: number) {
        this.width = value;
    }
    get w(): number {
        return this.height;
    }
    set w(value: number) {
        this.height = value;
    }
    get center(): Vec2 {
        return new Vec2(this.x + this.width / 2, this.y + this.height / 2);
    }
    set center(value: IVec2Like) {
        Vec2.set(this, value.x - this.width / 2, value.y - this.height / 2);
    }
    get origin(): Vec2 {
        return new Vec2(this.x, this.y);
    }
    set origin(value: IVec2Like) {
        Vec2.copy(this, value);
    }
    get size(): Size {
        return new Size(this.width, this.height);
    }
    set size(value: ISizeLike) {
        this.set(this.x, this.y, value.width, value.height);
    }

    set(x?: number | IRectLike, y?: number, width?: number, height?: number): this {
        if (typeof x === 'object') return this.set(x.x, x.y, x.width, x.height);
        [this.x, this.y, this.width, this.height] = [x || 0, y || 0, width || 0, height || 0];
        return this;
    }

    clone(): Rect {
        return new Rect(this);
    }

    equals(other: IRectLike): boolean {
        return Rect.equals(this, other);
    }

    lerp(to: Rect, t: number): Rect {
        return Rect.lerp(this, this, to, t);
    }

    intersects(other: IRectLike): boolean {
        return (
            this.x <= other.x + other.width &&
            other.x <= this.xMax &&
            this.y <= other.y + other.height &&
            other.y <= this.yMax
        );
    }

    contains(point: IVec2Like): boolean {
        return (
            this.x <= point.x && point.x <= this.xMax && this.y <= point.y && point.y <= this.yMax
        );
    }

    containsRect(other: IRectLike): boolean {
        return this.contains(other) && this.contains(farCorner(other));
    }

    /** Becomes the box around its transformed corners. */
    transformMat4(m: IMat4Like): Rect {
        return boxAround(
            cornersOf(this).map((corner) => corner.transformMat4(m)),
            this,
        );
    }

    transformMat4ToPoints(
        m: IMat4Like,
        bottomLeft: Vec2,
        topLeft: Vec2,
        topRight: Vec2,
        bottomRight: Vec2,
    ): void {
        const outs = [bottomLeft, bottomRight, topRight, topLeft];
        for (const [at, corner] of cornersOf(this).entries())
            Vec2.transformMat4(outs[at], corner, m);
    }

    override toString(): string {
        const parts = [this.x, this.y, this.width, this.height];
        return `(${parts.map((part) => part.toFixed(2)).join(', ')})`;
    }
}

/** Anticlockwise from the lower left. */
export function cornersOf({ x, y, width, height }: IRectLike): Vec2[] {
    const xMax = x + width;
    const yMax = y + height;
    return [new Vec2(x, y), new Vec2(xMax, y), new Vec2(xMax, yMax), new Vec2(x, yMax)];
}

export function boxAround(points: readonly IVec2Like[], out = new Rect()): Rect {
    const low = points.reduce((a, b) => Vec2.min(new Vec2(), a, b));
    const high = points.reduce((a, b) => Vec2.max(new Vec2(), a, b));
    return Rect.fromMinMax(out, low, high);
}

export function rect(x?: number | IRectLike, y?: number, width?: number, height?: number): Rect {
    return new Rect(x, y, width, height);
}
