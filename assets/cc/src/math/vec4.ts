// The vector of four numbers. Static methods write to `out`; the others change the vector itself.

import { clamp, equals, lerp } from './scalar';
import {
    type IColorLike,
    type IMat4Like,
    type IQuatLike,
    type IVec4Like as Like,
    ValueType,
} from './value-type';
import { Vec3 } from './vec3';

function put<Out extends Like>(out: Out, x: number, y: number, z: number, w: number): Out {
    out.x = x;
    out.y = y;
    out.z = z;
    out.w = w;
    return out;
}

function each<Out extends Like>(out: Out, a: Like, change: (part: number) => number): Out {
    return put(out, change(a.x), change(a.y), change(a.z), change(a.w));
}

function paired<Out extends Like>(
    out: Out,
    a: Like,
    b: Like,
    pick: (a: number, b: number) => number,
): Out {
    return put(out, pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z), pick(a.w, b.w));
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

    static ceil<Out extends Like>(out: Out, a: Like): Out {
        return each(out, a, Math.ceil);
    }

    static floor<Out extends Like>(out: Out, a: Like): Out {
        return each(out, a, Math.floor);
    }

    static round<Out extends Like>(out: Out, a: Like): Out {
        return each(out, a, Math.round);
    }

    static negate<Out extends Like>(out: Out, a: Like): Out {
        return each(out, a, (part) => -part);
    }

    static inverse<Out extends Like>(out: Out, a: Like): Out {
        return each(out, a, (part) => 1 / part);
    }

    static inverseSafe<Out extends Like>(out: Out, a: Like): Out {
        return each(out, a, (part) => (equals(part, 0) ? 0 : 1 / part));
    }

    static min<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return paired(out, a, b, Math.min);
    }

    static max<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return paired(out, a, b, Math.max);
    }

    static scaleAndAdd<Out extends Like>(out: Out, a: Like, b: Like, by: number): Out {
        return paired(out, a, b, (base, step) => base + step * by);
    }

    static distance(a: Like, b: Like): number {
        return Math.sqrt(Vec4.squaredDistance(a, b));
    }

    static squaredDistance(a: Like, b: Like): number {
        return Vec4.clone(a).subtract(b).lengthSqr();
    }

    /** It leaves w out, as `random`, `cross` and `transformQuat` do. */
    static angle(a: Like, b: Like): number {
        return Vec3.angle(a, b);
    }

    static random<Out extends Like>(out: Out, length = 1): Out {
        out.w = 0;
        return Vec3.random(out, length);
    }

    static fromColor<Out extends Like>(out: Out, { r, g, b, a }: IColorLike): Out {
        return put(out, r, g, b, a);
    }

    static transformMat4<Out extends Like>(out: Out, { x, y, z, w }: Like, m: IMat4Like): Out {
        return put(
            out,
            m.m00 * x + m.m04 * y + m.m08 * z + m.m12 * w,
            m.m01 * x + m.m05 * y + m.m09 * z + m.m13 * w,
            m.m02 * x + m.m06 * y + m.m10 * z + m.m14 * w,
            m.m03 * x + m.m07 * y + m.m11 * z + m.m15 * w,
        );
    }

    static transformAffine<Out extends Like>(out: Out, a: Like, m: IMat4Like): Out {
        const { w } = a;
        Vec4.transformMat4(out, a, m);
        out.w = w;
        return out;
    }

    static transformQuat<Out extends Like>(out: Out, a: Like, q: IQuatLike): Out {
        out.w = a.w;
        return Vec3.transformQuat(out, a, q);
    }

    static toArray(out: number[], a: Like, at = 0): number[] {
        Vec3.toArray(out, a, at);
        out[at + 3] = a.w;
        return out;
    }

    static fromArray<Out extends Like>(out: Out, from: ArrayLike<number>, at = 0): Out {
        return put(out, from[at], from[at + 1], from[at + 2], from[at + 3]);
    }

    set(x?: number | Like, y?: number, z?: number, w?: number): this {
        return typeof x === 'object' && x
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
        // `Vec4.ZERO` is frozen, and the engine lets games normalize it.
        return this.lengthSqr() > 0 ? Vec4.normalize(this, this) : this;
    }

    equals4f(x: number, y: number, z: number, w: number, within?: number): boolean {
        return this.equals({ x, y, z, w }, within);
    }

    strictEquals4f(x: number, y: number, z: number, w: number): boolean {
        return this.strictEquals({ x, y, z, w });
    }

    add4f(x: number, y: number, z: number, w: number): this {
        return this.add({ x, y, z, w });
    }

    subtract4f(x: number, y: number, z: number, w: number): this {
        return this.subtract({ x, y, z, w });
    }

    multiply4f(x: number, y: number, z: number, w: number): this {
        return this.multiply({ x, y, z, w });
    }

    divide4f(x: number, y: number, z: number, w: number): this {
        return this.divide({ x, y, z, w });
    }

    clampf(min: Like, max: Like): this {
        return put(
            this,
            clamp(this.x, min.x, max.x),
            clamp(this.y, min.y, max.y),
            clamp(this.z, min.z, max.z),
            clamp(this.w, min.w, max.w),
        );
    }

    cross(other: Like): this {
        return Vec3.cross(this, this, other);
    }

    transformMat4(m: IMat4Like): this {
        return Vec4.transformMat4(this, this, m);
    }

    override toString(): string {
        return `(${[this.x, this.y, this.z, this.w].map((part) => part.toFixed(2)).join(', ')})`;
    }
}

export const v4 = (x?: number | Like, y?: number, z?: number, w?: number): Vec4 =>
    new Vec4(x, y, z, w);
