// Rotations. Euler angles are in degrees and apply as the engine applies them: y, then z, then x.

import { clamp, toDegree, toRadian } from './scalar';
import { type IQuatLike as Like, type IVec3Like, ValueType } from './value-type';
import { Vec3 } from './vec3';
import { Vec4 } from './vec4';

/** Nearer than this to a quarter turn about z, the turns about x and y can't be told apart. */
const POLE = 0.499999;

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

    /** z stays within a quarter turn, so a node turned by 120 degrees reads as (180, 180, 60). */
    static toEuler<Out extends IVec3Like>(out: Out, { x, y, z, w }: Like): Out {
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
        return Vec3.set(out, about(x, y), about(y, x), toDegree(Math.asin(2 * rise)));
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

    static rotationTo<Out extends Like>(out: Out, from: IVec3Like, to: IVec3Like): Out {
        const axis = Vec3.clone(from).cross(to);
        return Quat.fromAxisAngle(
            out,
            axis.lengthSqr() > 0 ? axis.normalize() : Vec3.UNIT_Z,
            Vec3.angle(from, to),
        );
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
        const right = Vec3.clone(up).cross(view).normalize();
        return right.lengthSqr() > 0
            ? Quat.fromAxes(out, right, Vec3.clone(view).cross(right), view)
            : Quat.identity(out);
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

    static rotateTowards<Out extends Like>(out: Out, from: Like, to: Like, degrees: number): Out {
        const gap = toDegree(Quat.angle(from, to));
        return gap === 0
            ? Quat.copy(out, to)
            : Quat.slerp(out, from, to, Math.min(degrees / gap, 1));
    }

    set(x?: number | Like, y?: number, z?: number, w?: number): this {
        return typeof x === 'object'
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
}

export const quat = (x?: number | Like, y?: number, z?: number, w?: number): Quat =>
    new Quat(x, y, z, w);
