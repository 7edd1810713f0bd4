// The vector of three numbers. Static methods write to `out`; the others change the vector itself.

import { clamp, equals, lerp, random, TWO_PI } from './scalar';
import { type IMat4Like, type IVec3Like as Like, ValueType } from './value-type';
import { Vec2 } from './vec2';
import * as transforms from './vec3-transforms';
import { put } from './vec3-transforms';

/** Directions whose cosine is this near to 1 or -1 are taken to lie along one line. */
const IN_LINE = 1e-5;

const reciprocal = (value: number): number => (equals(value, 0) ? 0 : 1 / value);

export class Vec3 extends ValueType {
    static readonly ZERO = Object.freeze(new Vec3(0, 0, 0)) as Vec3;
    static readonly ONE = Object.freeze(new Vec3(1, 1, 1)) as Vec3;
    static readonly NEG_ONE = Object.freeze(new Vec3(-1, -1, -1)) as Vec3;
    static readonly UNIT_X = Object.freeze(new Vec3(1, 0, 0)) as Vec3;
    static readonly UNIT_Y = Object.freeze(new Vec3(0, 1, 0)) as Vec3;
    static readonly UNIT_Z = Object.freeze(new Vec3(0, 0, 1)) as Vec3;
    static readonly RIGHT = Object.freeze(new Vec3(1, 0, 0)) as Vec3;
    static readonly UP = Object.freeze(new Vec3(0, 1, 0)) as Vec3;
    static readonly FORWARD = Object.freeze(new Vec3(0, 0, -1)) as Vec3;

    static readonly transformMat3 = transforms.transformMat3;
    static readonly transformMat4 = transforms.transformMat4;
    static readonly transformMat4Normal = transforms.transformMat4Normal;
    static readonly transformAffine = transforms.transformAffine;
    static readonly transformQuat = transforms.transformQuat;
    static readonly transformRTS = transforms.transformRTS;
    static readonly transformInverseRTS = transforms.transformInverseRTS;
    static readonly rotateN = transforms.rotateN;

    declare x: number;
    declare y: number;
    declare z: number;

    /** Games make vectors by the thousand, so each part is written just once, and with no call. */
    constructor(x?: number | Like, y?: number, z?: number) {
        super();
        if (typeof x === 'object' && x) {
            put(this, x.x, x.y, x.z);
        } else {
            this.x = x || 0;
            this.y = y || 0;
            this.z = z || 0;
        }
    }

    static clone(a: Like): Vec3 {
        return new Vec3(a.x, a.y, a.z);
    }

    static copy<Out extends Like>(out: Out, a: Like): Out {
        return put(out, a.x, a.y, a.z);
    }

    static set<Out extends Like>(out: Out, x: number, y: number, z: number): Out {
        return put(out, x, y, z);
    }

    static add<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.x + b.x, a.y + b.y, a.z + b.z);
    }

    static subtract<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.x - b.x, a.y - b.y, a.z - b.z);
    }

    static multiply<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.x * b.x, a.y * b.y, a.z * b.z);
    }

    static divide<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.x / b.x, a.y / b.y, a.z / b.z);
    }

    static multiplyScalar<Out extends Like>(out: Out, a: Like, by: number): Out {
        return put(out, a.x * by, a.y * by, a.z * by);
    }

    static ceil<Out extends Like>(out: Out, a: Like): Out {
        return put(out, Math.ceil(a.x), Math.ceil(a.y), Math.ceil(a.z));
    }

    static floor<Out extends Like>(out: Out, a: Like): Out {
        return put(out, Math.floor(a.x), Math.floor(a.y), Math.floor(a.z));
    }

    static round<Out extends Like>(out: Out, a: Like): Out {
        return put(out, Math.round(a.x), Math.round(a.y), Math.round(a.z));
    }

    static min<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, Math.min(a.x, b.x), Math.min(a.y, b.y), Math.min(a.z, b.z));
    }

    static max<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, Math.max(a.x, b.x), Math.max(a.y, b.y), Math.max(a.z, b.z));
    }

    static scaleAndAdd<Out extends Like>(out: Out, a: Like, b: Like, by: number): Out {
        return put(out, a.x + b.x * by, a.y + b.y * by, a.z + b.z * by);
    }

    static negate<Out extends Like>(out: Out, a: Like): Out {
        return put(out, -a.x, -a.y, -a.z);
    }

    static invert<Out extends Like>(out: Out, a: Like): Out {
        return put(out, 1 / a.x, 1 / a.y, 1 / a.z);
    }

    static invertSafe<Out extends Like>(out: Out, a: Like): Out {
        return put(out, reciprocal(a.x), reciprocal(a.y), reciprocal(a.z));
    }

    static distance(a: Like, b: Like): number {
        return Math.sqrt(Vec3.squaredDistance(a, b));
    }

    static squaredDistance(a: Like, b: Like): number {
        return (b.x - a.x) ** 2 + (b.y - a.y) ** 2 + (b.z - a.z) ** 2;
    }

    static lerp<Out extends Like>(out: Out, a: Like, b: Like, t: number): Out {
        return put(out, lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t));
    }

    static dot(a: Like, b: Like): number {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }

    static len(a: Like): number {
        return Math.sqrt(Vec3.dot(a, a));
    }

    static lengthSqr(a: Like): number {
        return Vec3.dot(a, a);
    }

    static normalize<Out extends Like>(out: Out, a: Like): Out {
        const length = Vec3.len(a);
        return Vec3.multiplyScalar(out, a, length > 0 ? 1 / length : 0);
    }

    static strictEquals(a: Like, b: Like): boolean {
        return a.x === b.x && a.y === b.y && a.z === b.z;
    }

    static equals(a: Like, b: Like, within?: number): boolean {
        return equals(a.x, b.x, within) && equals(a.y, b.y, within) && equals(a.z, b.z, within);
    }

    static angle(a: Like, b: Like): number {
        const lengths = Math.sqrt(Vec3.dot(a, a) * Vec3.dot(b, b));
        return lengths === 0 ? 0 : Math.acos(clamp(Vec3.dot(a, b) / lengths, -1, 1));
    }

    static toArray(out: number[], a: Like, at = 0): number[] {
        [out[at], out[at + 1], out[at + 2]] = [a.x, a.y, a.z];
        return out;
    }

    static fromArray<Out extends Like>(out: Out, from: ArrayLike<number>, at = 0): Out {
        return put(out, from[at], from[at + 1], from[at + 2]);
    }

    static zero<Out extends Like>(out: Out): Out {
        return put(out, 0, 0, 0);
    }

    static cross<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return put(out, a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }

    static random<Out extends Like>(out: Out, length = 1): Out {
        const [turn, height] = [random() * TWO_PI, random() * 2 - 1];
        const radius = Math.sqrt(1 - height * height) * length;
        return put(out, Math.cos(turn) * radius, Math.sin(turn) * radius, height * length);
    }

    static rotateX<Out extends Like>(out: Out, a: Like, about: Like, radians: number): Out {
        return Vec3.rotateN(out, a, about, Vec3.UNIT_X, radians);
    }

    static rotateY<Out extends Like>(out: Out, a: Like, about: Like, radians: number): Out {
        return Vec3.rotateN(out, a, about, Vec3.UNIT_Y, radians);
    }

    static rotateZ<Out extends Like>(out: Out, a: Like, about: Like, radians: number): Out {
        return Vec3.rotateN(out, a, about, Vec3.UNIT_Z, radians);
    }

    static signedAngle(a: Like, b: Like, axis: Like): number {
        return Vec3.angle(a, b) * (Vec3.clone(a).cross(b).dot(axis) < 0 ? -1 : 1);
    }

    static project<Out extends Like>(out: Out, a: Like, onto: Like): Out {
        return Vec3.multiplyScalar(out, onto, Vec3.dot(a, onto) * reciprocal(Vec3.dot(onto, onto)));
    }

    static projectOnPlane<Out extends Like>(out: Out, a: Like, normal: Like): Out {
        return Vec3.subtract(out, a, Vec3.project(new Vec3(), a, normal));
    }

    static moveTowards<Out extends Like>(out: Out, from: Like, to: Like, step: number): Out {
        const gap = Vec3.distance(from, to);
        return gap === 0 || gap <= step ? Vec3.copy(out, to) : Vec3.lerp(out, from, to, step / gap);
    }

    static generateOrthogonal<Out extends Like>(out: Out, a: Like): Out {
        // The smallest part is dropped, so that what is left can't vanish.
        const [x, y, z] = [a.x, a.y, a.z].map(Math.abs);
        if (x < y && x < z) put(out, 0, a.z, -a.y);
        else if (y < z) put(out, a.z, 0, -a.x);
        else put(out, a.y, -a.x, 0);
        return Vec3.normalize(out, out);
    }

    /** The direction turns evenly, and the length changes evenly. */
    static slerp<Out extends Like>(out: Out, from: Like, to: Like, t: number): Out {
        const angle = Vec3.angle(from, to);
        if (Math.cos(angle) > 1 - IN_LINE) return Vec3.lerp(out, from, to, t);
        const axis = Vec3.clone(from).cross(to).normalize();
        if (Math.cos(angle) < IN_LINE - 1) Vec3.generateOrthogonal(axis, from);
        const growth = lerp(1, Vec3.len(to) / Vec3.len(from), t);
        return Vec3.multiplyScalar(
            out,
            Vec3.rotateN(out, from, Vec3.ZERO, axis, angle * t),
            growth,
        );
    }

    set(x?: number | Like, y?: number, z?: number): this {
        if (typeof x === 'object' && x) return put(this, x.x, x.y, x.z);
        this.x = x || 0;
        this.y = y || 0;
        this.z = z || 0;
        return this;
    }

    clone(): Vec3 {
        return Vec3.clone(this);
    }

    equals(other: Like, within?: number): boolean {
        return Vec3.equals(this, other, within);
    }

    strictEquals(other: Like): boolean {
        return Vec3.strictEquals(this, other);
    }

    equals3f(x: number, y: number, z: number, within?: number): boolean {
        return Vec3.equals(this, { x, y, z }, within);
    }

    strictEquals3f(x: number, y: number, z: number): boolean {
        return Vec3.strictEquals(this, { x, y, z });
    }

    add(other: Like): this {
        return Vec3.add(this, this, other);
    }

    add3f(x: number, y: number, z: number): this {
        return Vec3.add(this, this, { x, y, z });
    }

    subtract(other: Like): this {
        return Vec3.subtract(this, this, other);
    }

    subtract3f(x: number, y: number, z: number): this {
        return Vec3.subtract(this, this, { x, y, z });
    }

    multiply(other: Like): this {
        return Vec3.multiply(this, this, other);
    }

    multiply3f(x: number, y: number, z: number): this {
        return Vec3.multiply(this, this, { x, y, z });
    }

    divide(other: Like): this {
        return Vec3.divide(this, this, other);
    }

    divide3f(x: number, y: number, z: number): this {
        return Vec3.divide(this, this, { x, y, z });
    }

    multiplyScalar(by: number): this {
        return Vec3.multiplyScalar(this, this, by);
    }

    negative(): this {
        return Vec3.multiplyScalar(this, this, -1);
    }

    lerp(to: Like, t: number): this {
        return Vec3.lerp(this, this, to, t);
    }

    clampf(min: Like, max: Like): this {
        return put(
            this,
            clamp(this.x, min.x, max.x),
            clamp(this.y, min.y, max.y),
            clamp(this.z, min.z, max.z),
        );
    }

    dot(other: Like): number {
        return Vec3.dot(this, other);
    }

    length(): number {
        return Vec3.len(this);
    }

    lengthSqr(): number {
        return Vec3.dot(this, this);
    }

    normalize(): this {
        // `Vec3.ZERO` is frozen, and the engine lets games normalize it.
        return this.lengthSqr() > 0 ? Vec3.normalize(this, this) : this;
    }

    override toString(): string {
        return `(${[this.x, this.y, this.z].map((part) => part.toFixed(2)).join(', ')})`;
    }

    cross(other: Like): this {
        return Vec3.cross(this, this, other);
    }

    transformMat4(m: IMat4Like): this {
        return Vec3.transformMat4(this, this, m);
    }

    toVec2(): Vec2 {
        return new Vec2(this.x, this.y);
    }
}

export const v3 = (x?: number | Like, y?: number, z?: number): Vec3 => new Vec3(x, y, z);
