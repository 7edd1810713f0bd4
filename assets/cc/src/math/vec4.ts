// The vector of four numbers. Static methods write to `out`; the others change the vector itself.

import { equals, lerp } from './scalar';
import { type IVec4Like as Like, ValueType } from './value-type';

function put<Out extends Like>(out: Out, x: number, y: number, z: number, w: number): Out {
    out.x = x;
    out.y = y;
    out.z = z;
    out.w = w;
    return out;
}

export class Vec4 extends ValueType {
    static readonly ZERO = Object.freeze(new Vec4(0, 0, 0, 0)) as Vec4;
    static readonly ONE = Object.freeze(new Vec4(1, 1, 1, 1)) as Vec4;
    static readonly NEG_ONE = Object.freeze(new Vec4(-1, -1, -1, -1)) as Vec4;
    static readonly UNIT_X = Object.freeze(new Vec4(1, 0, 0, 0)) as Vec4;
    static readonly UNIT_Y = Object.freeze(new Vec4(0, 1, 0, 0)) as Vec4;
    static readonly UNIT_Z = Object.freeze(new Vec4(0, 0, 1, 0)) as Vec4;
    static readonly UNIT_W = Object.freeze(new Vec4(0, 0, 0, 1)) as Vec4;

    x = 0;
    y = 0;
    z = 0;
    w = 0;

    constructor(x?: number | Like, y?: number, z?: number, w?: number) {
        super();
        this.set(x, y, z, w);
    }

    static clone(a: Like): Vec4 {
        return new Vec4(a.x, a.y, a.z, a.w);
    }

    static copy<Out extends Like>(out: Out, a: Like): Out {
        return put(out, a.x, a.y, a.z, a.w);
    }

    static set<Out extends Like>(out: Out, x: number, y: number, z: number, w: number): Out {
        return put(out, x, y, z, w);
    }

    static add<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
    }

    static subtract<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
    }

    static multiply<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w);
    }

    static divide<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w);
    }

    static multiplyScalar<Out extends Like>(out: Out, a: Like, by: number): Out {
        return put(out, a.x * by, a.y * by, a.z * by, a.w * by);
    }

    static lerp<Out extends Like>(out: Out, a: Like, b: Like, t: number): Out {
        return put(out, lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t), lerp(a.w, b.w, t));
    }

    static dot(a: Like, b: Like): number {
        return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    }

    static len(a: Like): number {
        return Math.sqrt(Vec4.dot(a, a));
    }

    static lengthSqr(a: Like): number {
        return Vec4.dot(a, a);
    }

    static normalize<Out extends Like>(out: Out, a: Like): Out {
        const length = Vec4.len(a);
        return Vec4.multiplyScalar(out, a, length > 0 ? 1 / length : 0);
    }

    static strictEquals(a: Like, b: Like): boolean {
        return a.x === b.x && a.y === b.y && a.z === b.z && a.w === b.w;
    }

    static equals(a: Like, b: Like, within?: number): boolean {
        return (['x', 'y', 'z', 'w'] as const).every((axis) => equals(a[axis], b[axis], within));
    }

    set(x?: number | Like, y?: number, z?: number, w?: number): this {
        return typeof x === 'object'
            ? put(this, x.x, x.y, x.z, x.w)
            : put(this, x || 0, y || 0, z || 0, w || 0);
    }

    clone(): Vec4 {
        return Vec4.clone(this);
    }

    equals(other: Like, within?: number): boolean {
        return Vec4.equals(this, other, within);
    }

    strictEquals(other: Like): boolean {
        return Vec4.strictEquals(this, other);
    }

    add(other: Like): this {
        return Vec4.add(this, this, other);
    }

    subtract(other: Like): this {
        return Vec4.subtract(this, this, other);
    }

    multiply(other: Like): this {
        return Vec4.multiply(this, this, other);
    }

    divide(other: Like): this {
        return Vec4.divide(this, this, other);
    }

    multiplyScalar(by: number): this {
        return Vec4.multiplyScalar(this, this, by);
    }

    negative(): this {
        return Vec4.multiplyScalar(this, this, -1);
    }

    lerp(to: Like, t: number): this {
        return Vec4.lerp(this, this, to, t);
    }

    dot(other: Like): number {
        return Vec4.dot(this, other);
    }

    length(): number {
        return Vec4.len(this);
    }

    lengthSqr(): number {
        return Vec4.dot(this, this);
    }

    normalize(): this {
        return Vec4.normalize(this, this);
    }

    override toString(): string {
        return `(${[this.x, this.y, this.z, this.w].map((part) => part.toFixed(2)).join(', ')})`;
    }
}

export const v4 = (x?: number | Like, y?: number, z?: number, w?: number): Vec4 =>
    new Vec4(x, y, z, w);
