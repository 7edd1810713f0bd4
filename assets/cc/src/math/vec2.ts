// The vector of two numbers. Static methods write to `out`; the others change the vector itself.

import { clamp, equals, lerp, random, TWO_PI } from './scalar';
import {
    type IMat3Like,
    type IMat4Like,
    type IVec2Like as Like,
    type IVec3Like,
    ValueType,
} from './value-type';
import { Vec3 } from './vec3';

function put<Out extends Like>(out: Out, x: number, y: number): Out {
    out.x = x;
    out.y = y;
    return out;
}

const reciprocal = (value: number): number => (equals(value, 0) ? 0 : 1 / value);

export class Vec2 extends ValueType {
    static readonly ZERO = Object.freeze(new Vec2(0, 0)) as Vec2;
    static readonly ONE = Object.freeze(new Vec2(1, 1)) as Vec2;
    static readonly NEG_ONE = Object.freeze(new Vec2(-1, -1)) as Vec2;
    static readonly UNIT_X = Object.freeze(new Vec2(1, 0)) as Vec2;
    static readonly UNIT_Y = Object.freeze(new Vec2(0, 1)) as Vec2;

    declare x: number;
    declare y: number;

    constructor(x?: number | Like, y?: number) {
        super();
        if (typeof x === 'object' && x) {
            put(this, x.x, x.y);
        } else {
            this.x = x || 0;
            this.y = y || 0;
        }
    }

    static clone(a: Like): Vec2 {
        return new Vec2(a.x, a.y);
    }

    static copy<Out extends Like>(out: Out, a: Like): Out {
        return put(out, a.x, a.y);
    }

    static set<Out extends Like>(out: Out, x: number, y: number): Out {
        return put(out, x, y);
    }

    static add<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.x + b.x, a.y + b.y);
    }

    static subtract<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.x - b.x, a.y - b.y);
    }

    static multiply<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.x * b.x, a.y * b.y);
    }

    static divide<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.x / b.x, a.y / b.y);
    }

    static multiplyScalar<Out extends Like>(out: Out, a: Like, by: number): Out {
        return put(out, a.x * by, a.y * by);
    }

    static ceil<Out extends Like>(out: Out, a: Like): Out {
        return put(out, Math.ceil(a.x), Math.ceil(a.y));
    }

    static floor<Out extends Like>(out: Out, a: Like): Out {
        return put(out, Math.floor(a.x), Math.floor(a.y));
    }

    static round<Out extends Like>(out: Out, a: Like): Out {
        return put(out, Math.round(a.x), Math.round(a.y));
    }

    static min<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, Math.min(a.x, b.x), Math.min(a.y, b.y));
    }

    static max<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, Math.max(a.x, b.x), Math.max(a.y, b.y));
    }

    static scaleAndAdd<Out extends Like>(out: Out, a: Like, b: Like, by: number): Out {
        return put(out, a.x + b.x * by, a.y + b.y * by);
    }

    static negate<Out extends Like>(out: Out, a: Like): Out {
        return put(out, -a.x, -a.y);
    }

    static inverse<Out extends Like>(out: Out, a: Like): Out {
        return put(out, 1 / a.x, 1 / a.y);
    }

    static inverseSafe<Out extends Like>(out: Out, a: Like): Out {
        return put(out, reciprocal(a.x), reciprocal(a.y));
    }

    static distance(a: Like, b: Like): number {
        return Math.sqrt(Vec2.squaredDistance(a, b));
    }

    static squaredDistance(a: Like, b: Like): number {
        return (b.x - a.x) ** 2 + (b.y - a.y) ** 2;
    }

    static lerp<Out extends Like>(out: Out, a: Like, b: Like, t: number): Out {
        return put(out, lerp(a.x, b.x, t), lerp(a.y, b.y, t));
    }

    static dot(a: Like, b: Like): number {
        return a.x * b.x + a.y * b.y;
    }

    static len(a: Like): number {
        return Math.sqrt(Vec2.dot(a, a));
    }

    static lengthSqr(a: Like): number {
        return Vec2.dot(a, a);
    }

    static normalize<Out extends Like>(out: Out, a: Like): Out {
        const length = Vec2.len(a);
        return Vec2.multiplyScalar(out, a, length > 0 ? 1 / length : 0);
    }

    static strictEquals(a: Like, b: Like): boolean {
        return a.x === b.x && a.y === b.y;
    }

    static equals(a: Like, b: Like, within?: number): boolean {
        return equals(a.x, b.x, within) && equals(a.y, b.y, within);
    }

    static angle(a: Like, b: Like): number {
        const lengths = Math.sqrt(Vec2.dot(a, a) * Vec2.dot(b, b));
        return lengths === 0 ? 0 : Math.acos(clamp(Vec2.dot(a, b) / lengths, -1, 1));
    }

    static toArray(out: number[], a: Like, at = 0): number[] {
        [out[at], out[at + 1]] = [a.x, a.y];
        return out;
    }

    static fromArray<Out extends Like>(out: Out, from: ArrayLike<number>, at = 0): Out {
        return put(out, from[at], from[at + 1]);
    }

    static cross(a: Like, b: Like): number;
    static cross<Out extends IVec3Like>(out: Out, a: Like, b: Like): Out;
    static cross(first: Like, second: Like, third?: Like): number | Like {
        if (third) return Vec3.set(first as IVec3Like, 0, 0, Vec2.cross(second, third));
        return first.x * second.y - first.y * second.x;
    }

    static random<Out extends Like>(out: Out, length = 1): Out {
        const turn = random() * TWO_PI;
        return put(out, Math.cos(turn) * length, Math.sin(turn) * length);
    }

    static transformMat3<Out extends Like>(out: Out, a: Like, m: IMat3Like): Out {
        return put(out, m.m00 * a.x + m.m03 * a.y + m.m06, m.m01 * a.x + m.m04 * a.y + m.m07);
    }

    static transformMat4<Out extends Like>(out: Out, a: Like, m: IMat4Like): Out {
        return put(out, m.m00 * a.x + m.m04 * a.y + m.m12, m.m01 * a.x + m.m05 * a.y + m.m13);
    }

    static str(a: Like): string {
        return `Vec2(${a.x}, ${a.y})`;
    }

    set(x?: number | Like, y?: number): this {
        return typeof x === 'object' && x ? put(this, x.x, x.y) : put(this, x || 0, y || 0);
    }

    clone(): Vec2 {
        return Vec2.clone(this);
    }

    equals(other: Like, within?: number): boolean {
        return Vec2.equals(this, other, within);
    }

    strictEquals(other: Like): boolean {
        return Vec2.strictEquals(this, other);
    }

    equals2f(x: number, y: number, within?: number): boolean {
        return Vec2.equals(this, { x, y }, within);
    }

    strictEquals2f(x: number, y: number): boolean {
        return Vec2.strictEquals(this, { x, y });
    }

    add(other: Like): this {
        return Vec2.add(this, this, other);
    }

    add2f(x: number, y: number): this {
        return Vec2.add(this, this, { x, y });
    }

    subtract(other: Like): this {
        return Vec2.subtract(this, this, other);
    }

    subtract2f(x: number, y: number): this {
        return Vec2.subtract(this, this, { x, y });
    }

    multiply(other: Like): this {
        return Vec2.multiply(this, this, other);
    }

    multiply2f(x: number, y: number): this {
        return Vec2.multiply(this, this, { x, y });
    }

    divide(other: Like): this {
        return Vec2.divide(this, this, other);
    }

    divide2f(x: number, y: number): this {
        return Vec2.divide(this, this, { x, y });
    }

    multiplyScalar(by: number): this {
        return Vec2.multiplyScalar(this, this, by);
    }

    negative(): this {
        return Vec2.multiplyScalar(this, this, -1);
    }

    lerp(to: Like, t: number): this {
        return Vec2.lerp(this, this, to, t);
    }

    clampf(min: Like, max: Like): this {
        return put(this, clamp(this.x, min.x, max.x), clamp(this.y, min.y, max.y));
    }

    dot(other: Like): number {
        return Vec2.dot(this, other);
    }

    length(): number {
        return Vec2.len(this);
    }

    lengthSqr(): number {
        return Vec2.dot(this, this);
    }

    normalize(): this {
        // `Vec2.ZERO` is frozen, and the engine lets games normalize it.
        return this.lengthSqr() > 0 ? Vec2.normalize(this, this) : this;
    }

    override toString(): string {
        return `(${[this.x, this.y].map((part) => part.toFixed(2)).join(', ')})`;
    }

    cross(other: Like): number {
        return Vec2.cross(this, other);
    }

    angle(other: Like): number {
        return Vec2.angle(this, other);
    }

    signAngle(other: Like): number {
        return Math.atan2(this.cross(other), this.dot(other));
    }

    rotate(radians: number): this {
        const [sine, cosine] = [Math.sin(radians), Math.cos(radians)];
        return put(this, cosine * this.x - sine * this.y, sine * this.x + cosine * this.y);
    }

    project(onto: Like): this {
        return Vec2.multiplyScalar(this, onto, this.dot(onto) / Vec2.dot(onto, onto));
    }

    transformMat4(m: IMat4Like): this {
        return Vec2.transformMat4(this, this, m);
    }

    toVec3(): Vec3 {
        return new Vec3(this.x, this.y, 0);
    }
}

export const v2 = (x?: number | Like, y?: number): Vec2 => new Vec2(x, y);
