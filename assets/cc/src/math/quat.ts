// Rotations. Euler angles are in degrees and apply as the engine applies them: y, then z, then x.

import { columnsOf, Mat3 } from './mat3';
import { clamp, EPSILON, toDegree, toRadian } from './scalar';
import { type IMat3Like, type IQuatLike as Like, type IVec3Like, ValueType } from './value-type';
import { Vec3 } from './vec3';
import { Vec4 } from './vec4';

/** Nearer than this to a quarter turn about z, the turns about x and y can't be told apart. */
const POLE = 0.499999;

/** Unit vectors whose dot product is beyond this lie along one line. */
const IN_LINE = 0.999999;

const turn = (axis: IVec3Like, radians: number): Quat =>
    Quat.fromAxisAngle(new Quat(), axis, radians);

export class Quat extends ValueType {
    static readonly set = Vec4.set;
    static readonly copy = Vec4.copy;
    static readonly dot = Vec4.dot;
    static readonly len = Vec4.len;
    static readonly lengthSqr = Vec4.lengthSqr;
    static readonly lerp = Vec4.lerp;
    static readonly normalize = Vec4.normalize;
    static readonly multiplyScalar = Vec4.multiplyScalar;
    static readonly scaleAndAdd = Vec4.scaleAndAdd;
    static readonly toArray = Vec4.toArray;
    static readonly fromArray = Vec4.fromArray;
    static readonly equals = Vec4.equals;
    static readonly strictEquals = Vec4.strictEquals;
    static readonly IDENTITY = Object.freeze(new Quat()) as Quat;

    x = 0;
    y = 0;
    z = 0;
    w = 1;

    constructor(x?: number | Like, y?: number, z?: number, w?: number) {
        super();
        this.set(x, y, z, w);
    }

    static clone(a: Like): Quat {
        return new Quat(a);
    }

    static identity<Out extends Like>(out: Out): Out {
        return Quat.set(out, 0, 0, 0, 1);
    }

    static multiply<Out extends Like>(out: Out, a: Like, b: Like): Out {
        const axis = Vec3.cross(new Vec3(), a, b);
        Vec3.scaleAndAdd(axis, Vec3.scaleAndAdd(axis, axis, a, b.w), b, a.w);
        return Quat.set(out, axis.x, axis.y, axis.z, a.w * b.w - Vec3.dot(a, b));
    }

    static conjugate<Out extends Like>(out: Out, a: Like): Out {
        return Quat.set(out, -a.x, -a.y, -a.z, a.w);
    }

    static invert<Out extends Like>(out: Out, a: Like): Out {
        const size = Quat.lengthSqr(a);
        return Quat.multiplyScalar(out, Quat.conjugate(out, a), size ? 1 / size : 0);
    }

    static fromAxisAngle<Out extends Like>(out: Out, axis: IVec3Like, radians: number): Out {
        out.w = Math.cos(radians / 2);
        return Vec3.multiplyScalar(out, axis, Math.sin(radians / 2));
    }

    static getAxisAngle(axis: IVec3Like, q: Like): number {
        const half = Math.acos(clamp(q.w, -1, 1));
        if (Math.sin(half) === 0) Vec3.copy(axis, Vec3.UNIT_X);
        else Vec3.multiplyScalar(axis, q, 1 / Math.sin(half));
        return 2 * half;
    }

    static fromAngleZ<Out extends Like>(out: Out, degrees: number): Out {
        const half = toRadian(degrees) / 2;
        return Quat.set(out, 0, 0, Math.sin(half), Math.cos(half));
    }

    static fromEuler<Out extends Like>(out: Out, x: number, y: number, z: number): Out {
        if (x === 0 && y === 0) return Quat.fromAngleZ(out, z);
        return Quat.rotateX(
            out,
            Quat.rotateZ(out, turn(Vec3.UNIT_Y, toRadian(y)), toRadian(z)),
            toRadian(x),
        );
    }

    /**
     * z stays within a quarter turn, so a node turned by 120 degrees reads as (180, 180, 60). With
     * `outerZ` it stays outside one.
     */
    static toEuler<Out extends IVec3Like>(out: Out, { x, y, z, w }: Like, outerZ = false): Out {
        const rise = x * y + z * w;
        if (Math.abs(rise) > POLE) {
            return Vec3.set(
                out,
                0,
                Math.sign(rise) * toDegree(2 * Math.atan2(x, w)),
                Math.sign(rise) * 90,
            );
        }
        const about = (own: number, other: number): number =>
            toDegree(Math.atan2(2 * own * w - 2 * other * z, 1 - 2 * own * own - 2 * z * z));
        Vec3.set(out, about(x, y), about(y, x), toDegree(Math.asin(2 * rise)));
        if (!outerZ) return out;
        const halfTurn = (degrees: number): number => (degrees < -EPSILON ? -180 : 180);
        return Vec3.set(
            out,
            out.x - halfTurn(out.x),
            out.y - halfTurn(out.y),
            halfTurn(out.z) - out.z,
        );
    }

    static toEulerInYXZOrder(out: IVec3Like, q: Like): void {
        Mat3.toEuler(new Mat3().fromQuat(q), out);
        Vec3.multiplyScalar(out, out, toDegree(1));
    }

    static toAxisX<Out extends IVec3Like>(out: Out, q: Like): Out {
        return Vec3.transformQuat(out, Vec3.UNIT_X, q);
    }

    static toAxisY<Out extends IVec3Like>(out: Out, q: Like): Out {
        return Vec3.transformQuat(out, Vec3.UNIT_Y, q);
    }

    static toAxisZ<Out extends IVec3Like>(out: Out, q: Like): Out {
        return Vec3.transformQuat(out, Vec3.UNIT_Z, q);
    }

    static calculateW<Out extends Like>(out: Out, a: Like): Out {
        return Quat.set(out, a.x, a.y, a.z, Math.sqrt(Math.abs(1 - Vec3.lengthSqr(a))));
    }

    static fromMat3<Out extends Like>(out: Out, m: IMat3Like): Out {
        const [x, y, z] = columnsOf(m);
        return Quat.fromAxes(out, x, y, z);
    }

    static rotateX<Out extends Like>(out: Out, a: Like, radians: number): Out {
        return Quat.rotateAroundLocal(out, a, Vec3.UNIT_X, radians);
    }

    static rotateY<Out extends Like>(out: Out, a: Like, radians: number): Out {
        return Quat.rotateAroundLocal(out, a, Vec3.UNIT_Y, radians);
    }

    static rotateZ<Out extends Like>(out: Out, a: Like, radians: number): Out {
        return Quat.rotateAroundLocal(out, a, Vec3.UNIT_Z, radians);
    }

    static rotateAroundLocal<Out extends Like>(
        out: Out,
        a: Like,
        axis: IVec3Like,
        radians: number,
    ): Out {
        return Quat.multiply(out, a, turn(axis, radians));
    }

    static rotateAround<Out extends Like>(
        out: Out,
        a: Like,
        axis: IVec3Like,
        radians: number,
    ): Out {
        return Quat.multiply(out, turn(axis, radians), a);
    }

    /** Both directions must have a length of 1. */
    static rotationTo<Out extends Like>(out: Out, from: IVec3Like, to: IVec3Like): Out {
        const cosine = Vec3.dot(from, to);
        if (cosine > IN_LINE) return Quat.identity(out);
        if (cosine < -IN_LINE) {
            // Any axis across them would do. The engine's is across x too, or failing that across y.
            const axis = Vec3.UNIT_X.clone().cross(from);
            if (axis.length() < EPSILON) Vec3.cross(axis, Vec3.UNIT_Y, from);
            return Quat.fromAxisAngle(out, axis.normalize(), Math.PI);
        }
        const { x, y, z } = Vec3.clone(from).cross(to);
        return Quat.normalize(out, { x, y, z, w: 1 + cosine });
    }

    /** The rotation that takes the three unit vectors to these axes. */
    static fromAxes<Out extends Like>(
        out: Out,
        right: IVec3Like,
        up: IVec3Like,
        back: IVec3Like,
    ): Out {
        const multiples = [
            new Vec4(1 + right.x - up.y - back.z, right.y + up.x, back.x + right.z, up.z - back.y),
            new Vec4(right.y + up.x, 1 - right.x + up.y - back.z, up.z + back.y, back.x - right.z),
            new Vec4(back.x + right.z, up.z + back.y, 1 - right.x - up.y + back.z, right.y - up.x),
            new Vec4(up.z - back.y, back.x - right.z, right.y - up.x, 1 + right.x + up.y + back.z),
        ];
        return Quat.normalize(
            out,
            multiples.reduce((a, b) => (a.lengthSqr() > b.lengthSqr() ? a : b)),
        );
    }

    static fromViewUp<Out extends Like>(out: Out, view: IVec3Like, up: IVec3Like = Vec3.UP): Out {
        return Quat.fromMat3(out, Mat3.fromViewUp(new Mat3(), view, up));
    }

    static angle(a: Like, b: Like): number {
        return 2 * Math.acos(Math.min(Math.abs(Quat.dot(a, b)), 1));
    }

    static slerp<Out extends Like>(out: Out, a: Like, b: Like, t: number): Out {
        const near = Vec4.clone(b).multiplyScalar(Quat.dot(a, b) < 0 ? -1 : 1);
        const arc = Quat.angle(a, b) / 2;
        if (arc < 1e-3) return Quat.lerp(out, a, near, t);
        const weight = (share: number): number => Math.sin(share * arc) / Math.sin(arc);
        return Vec4.add(
            out,
            Vec4.clone(a).multiplyScalar(weight(1 - t)),
            near.multiplyScalar(weight(t)),
        );
    }

    /** From `a` to `d`, drawn towards `b` and `c` on the way. */
    static sqlerp<Out extends Like>(out: Out, a: Like, b: Like, c: Like, d: Like, t: number): Out {
        return Quat.slerp(
            out,
            Quat.clone(a).slerp(d, t),
            Quat.clone(b).slerp(c, t),
            2 * t * (1 - t),
        );
    }

    static rotateTowards<Out extends Like>(out: Out, from: Like, to: Like, degrees: number): Out {
        const gap = toDegree(Quat.angle(from, to));
        return gap === 0
            ? Quat.copy(out, to)
            : Quat.slerp(out, from, to, Math.min(degrees / gap, 1));
    }

    set(x?: number | Like, y?: number, z?: number, w?: number): this {
        return typeof x === 'object' && x
            ? Quat.copy(this, x)
            : Quat.set(this, x || 0, y || 0, z || 0, w ?? 1);
    }

    clone(): Quat {
        return new Quat(this);
    }

    equals(other: Like, within?: number): boolean {
        return Quat.equals(this, other, within);
    }

    strictEquals(other: Like): boolean {
        return Quat.strictEquals(this, other);
    }

    getEulerAngles(out: Vec3): Vec3 {
        return Quat.toEuler(out, this);
    }

    lerp(to: Like, t: number): this {
        return Quat.lerp(this, this, to, t);
    }

    slerp(to: Like, t: number): this {
        return Quat.slerp(this, this, to, t);
    }

    length(): number {
        return Quat.len(this);
    }

    lengthSqr(): number {
        return Quat.lengthSqr(this);
    }

    override toString(): string {
        return `(${this.x}, ${this.y}, ${this.z}, ${this.w})`;
    }
}

export const quat = (x?: number | Like, y?: number, z?: number, w?: number): Quat =>
    new Quat(x, y, z, w);
