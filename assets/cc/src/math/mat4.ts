// A 4 x 4 matrix. That of a node is a rotation, scale and shear, then a translation.

import { Mat3 } from './mat3';
import { Matrix } from './matrix';
import { frustum, lookAt, ortho, perspective } from './projections';
import { Quat } from './quat';
import { EPSILON } from './scalar';
import type { IMat4Like as Like, IQuatLike, IVec3Like } from './value-type';
import { Vec3 } from './vec3';

/** Without their last row. */
function columns(m: Like): [x: Vec3, y: Vec3, z: Vec3, origin: Vec3] {
    return [
        new Vec3(m.m00, m.m01, m.m02),
        new Vec3(m.m04, m.m05, m.m06),
        new Vec3(m.m08, m.m09, m.m10),
        new Vec3(m.m12, m.m13, m.m14),
    ];
}

/**
 * The 2 x 2 minors of the first two columns (`s`, `u`) and of the last two (`t`, `v`). The
 * determinant and the inverse are sums of their products (Laplace's expansion).
 */
function minors(m: Like): Record<'s' | 't' | 'u' | 'v', Vec3> {
    const [a, b, c, d] = columns(m);
    const s = Vec3.cross(new Vec3(), a, b);
    const t = Vec3.cross(new Vec3(), c, d);
    const u = Vec3.scaleAndAdd(a, a.multiplyScalar(m.m07), b, -m.m03);
    const v = Vec3.scaleAndAdd(c, c.multiplyScalar(m.m15), d, -m.m11);
    return { s, t, u, v };
}

/** The quick way for a node's matrix. The rows of the inverse are cross products of the axes. */
function invertAffine<Out extends Like>(out: Out, m: Like): Out {
    const { m00: ax, m01: ay, m02: az, m04: bx, m05: by, m06: bz, m08: cx, m09: cy, m10: cz } = m;
    const { m12: x, m13: y, m14: z } = m;
    const volume = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
    if (volume === 0) return Mat4.zero(out);
    out.m00 = (by * cz - bz * cy) / volume;
    out.m04 = (bz * cx - bx * cz) / volume;
    out.m08 = (bx * cy - by * cx) / volume;
    out.m01 = (cy * az - cz * ay) / volume;
    out.m05 = (cz * ax - cx * az) / volume;
    out.m09 = (cx * ay - cy * ax) / volume;
    out.m02 = (ay * bz - az * by) / volume;
    out.m06 = (az * bx - ax * bz) / volume;
    out.m10 = (ax * by - ay * bx) / volume;
    out.m12 = -(out.m00 * x + out.m04 * y + out.m08 * z);
    out.m13 = -(out.m01 * x + out.m05 * y + out.m09 * z);
    out.m14 = -(out.m02 * x + out.m06 * y + out.m10 * z);
    out.m03 = out.m07 = out.m11 = 0;
    out.m15 = 1;
    return out;
}

const isMirrored = (m: Like): boolean => Mat3.fromMat4(new Mat3(), m).determinant() < 0;

export class Mat4 extends Matrix {
    static readonly IDENTITY = Object.freeze(new Mat4()) as Mat4;
    static readonly frustum = frustum;
    static readonly perspective = perspective;
    static readonly ortho = ortho;
    static readonly lookAt = lookAt;

    override m05 = 1;
    m09 = 0;
    m10 = 1;
    m11 = 0;
    m12 = 0;
    m13 = 0;
    m14 = 0;
    m15 = 1;

    constructor(first?: Like | number, ...rest: number[]) {
        super();
        if (first !== undefined) this.set(first, ...rest);
    }

    static clone(a: Like): Mat4 {
        return new Mat4(a);
    }

    static zero<Out extends Like>(out: Out): Out {
        return Mat4.multiplyScalar(out, Mat4.IDENTITY, 0);
    }

    static fromRTS<Out extends Like>(
        out: Out,
        rotation: IQuatLike,
        origin: IVec3Like,
        scale: IVec3Like,
    ): Out {
        const axis = new Vec3();
        Vec3.transformQuat(axis, axis.set(scale.x, 0, 0), rotation);
        [out.m00, out.m01, out.m02, out.m03] = [axis.x, axis.y, axis.z, 0];
        Vec3.transformQuat(axis, axis.set(0, scale.y, 0), rotation);
        [out.m04, out.m05, out.m06, out.m07] = [axis.x, axis.y, axis.z, 0];
        Vec3.transformQuat(axis, axis.set(0, 0, scale.z), rotation);
        [out.m08, out.m09, out.m10, out.m11] = [axis.x, axis.y, axis.z, 0];
        [out.m12, out.m13, out.m14, out.m15] = [origin.x, origin.y, origin.z, 1];
        return out;
    }

    /** It turns and scales about the pivot. */
    static fromRTSOrigin<Out extends Like>(
        out: Out,
        rotation: IQuatLike,
        origin: IVec3Like,
        scale: IVec3Like,
        pivot: IVec3Like,
    ): Out {
        Mat4.fromRTS(out, rotation, Vec3.clone(origin).add(pivot), scale);
        return Mat4.transform(out, out, Vec3.clone(pivot).negative());
    }

    static fromRT<Out extends Like>(out: Out, rotation: IQuatLike, origin: IVec3Like): Out {
        return Mat4.fromRTS(out, rotation, origin, Vec3.ONE);
    }

    static fromQuat<Out extends Like>(out: Out, rotation: IQuatLike): Out {
        return Mat4.fromRT(out, rotation, Vec3.ZERO);
    }

    static fromTranslation<Out extends Like>(out: Out, origin: IVec3Like): Out {
        return Mat4.fromRT(out, Quat.IDENTITY, origin);
    }

    static fromScaling<Out extends Like>(out: Out, scale: IVec3Like): Out {
        return Mat4.fromRTS(out, Quat.IDENTITY, Vec3.ZERO, scale);
    }

    static fromRotation<Out extends Like>(out: Out, radians: number, axis: IVec3Like): Out | null {
        if (Vec3.len(axis) < EPSILON) return null;
        return Mat4.fromQuat(
            out,
            Quat.fromAxisAngle(new Quat(), Vec3.clone(axis).normalize(), radians),
        );
    }

    static fromXRotation<Out extends Like>(out: Out, radians: number): Out {
        return Mat4.fromQuat(out, Quat.fromAxisAngle(new Quat(), Vec3.UNIT_X, radians));
    }

    static fromYRotation<Out extends Like>(out: Out, radians: number): Out {
        return Mat4.fromQuat(out, Quat.fromAxisAngle(new Quat(), Vec3.UNIT_Y, radians));
    }

    static fromZRotation<Out extends Like>(out: Out, radians: number): Out {
        return Mat4.fromQuat(out, Quat.fromAxisAngle(new Quat(), Vec3.UNIT_Z, radians));
    }

    static rotateX<Out extends Like>(out: Out, a: Like, radians: number): Out {
        return Mat4.multiply(out, a, Mat4.fromXRotation(new Mat4(), radians));
    }

    static rotateY<Out extends Like>(out: Out, a: Like, radians: number): Out {
        return Mat4.multiply(out, a, Mat4.fromYRotation(new Mat4(), radians));
    }

    static rotateZ<Out extends Like>(out: Out, a: Like, radians: number): Out {
        return Mat4.multiply(out, a, Mat4.fromZRotation(new Mat4(), radians));
    }

    static rotate<Out extends Like>(
        out: Out,
        a: Like,
        radians: number,
        axis: IVec3Like,
    ): Out | null {
        const turn = Mat4.fromRotation(new Mat4(), radians, axis);
        return turn && Mat4.multiply(out, a, turn);
    }

    /** Moves along the matrix's own axes. */
    static transform<Out extends Like>(out: Out, a: Like, by: IVec3Like): Out {
        return Mat4.multiply(out, a, Mat4.fromTranslation(new Mat4(), by));
    }

    /** Moves along the axes of the space around it. */
    static translate<Out extends Like>(out: Out, a: Like, by: IVec3Like): Out {
        Mat4.copy(out, a);
        out.m12 += by.x;
        out.m13 += by.y;
        out.m14 += by.z;
        return out;
    }

    static scale<Out extends Like>(out: Out, a: Like, by: IVec3Like): Out {
        return Mat4.multiply(out, a, Mat4.fromScaling(new Mat4(), by));
    }

    static determinant(m: Like): number {
        const { s, t, u, v } = minors(m);
        return s.dot(v) + t.dot(u);
    }

    /** A matrix that has no inverse gives zeros. */
    static invert<Out extends Like>(out: Out, m: Like): Out {
        if (m.m03 === 0 && m.m07 === 0 && m.m11 === 0 && m.m15 === 1) return invertAffine(out, m);
        const { s, t, u, v } = minors(m);
        const determinant = s.dot(v) + t.dot(u);
        if (determinant === 0) return Mat4.zero(out);
        for (const minor of [s, t, u, v]) minor.multiplyScalar(1 / determinant);
        const row = (
            column: Vec3,
            last: number,
            crossed: Vec3,
            dotted: Vec3,
            sign: number,
        ): number[] => {
            const end = -column.dot(dotted);
            Vec3.scaleAndAdd(column, column.cross(crossed), dotted, last);
            return [sign * column.x, sign * column.y, sign * column.z, sign * end];
        };
        const [a, b, c, d] = columns(m);
        const rows = [
            row(b, m.m07, v, t, 1),
            row(a, m.m03, v, t, -1),
            row(d, m.m15, u, s, 1),
            row(c, m.m11, u, s, -1),
        ];
        return Mat4.transpose(out, Mat4.fromArray(out, rows.flat()));
    }

    /** The matrix for normals, which has no translation. */
    static inverseTranspose<Out extends Like>(out: Out, a: Like): Out | null {
        if (Mat4.determinant(a) === 0) return null;
        Mat4.transpose(out, Mat4.invert(out, a));
        return Object.assign(out, { m03: 0, m07: 0, m11: 0, m12: 0, m13: 0, m14: 0, m15: 1 });
    }

    static getTranslation<Out extends IVec3Like>(out: Out, a: Like): Out {
        return Vec3.set(out, a.m12, a.m13, a.m14);
    }

    /** A matrix that mirrors gets a negative x. */
    static getScaling<Out extends IVec3Like>(out: Out, a: Like): Out {
        const [x, y, z] = columns(a);
        return Vec3.set(out, isMirrored(a) ? -x.length() : x.length(), y.length(), z.length());
    }

    static getRotation<Out extends IQuatLike>(out: Out, a: Like): Out {
        const [x, y, z] = columns(a).map((axis) => axis.normalize());
        return Quat.fromAxes(out, isMirrored(a) ? x.negative() : x, y, z);
    }

    static toRTS(
        a: Like,
        rotation: IQuatLike | null,
        origin: IVec3Like | null,
        scale: IVec3Like | null,
    ): void {
        if (rotation) Mat4.getRotation(rotation, a);
        if (origin) Mat4.getTranslation(origin, a);
        if (scale) Mat4.getScaling(scale, a);
    }

    static toEuler(a: Like, out: IVec3Like): boolean {
        return Mat3.toEuler(Mat3.fromMat4(new Mat3(), a), out);
    }

    static readonly fromSRT = Mat4.fromRTS;
    static readonly fromSRTOrigin = Mat4.fromRTSOrigin;
    static readonly toSRT = Mat4.toRTS;

    clone(): Mat4 {
        return new Mat4(this);
    }
    zero(): this {
        return Mat4.zero(this);
    }
    invert(): this {
        return Mat4.invert(this, this);
    }
    determinant(): number {
        return Mat4.determinant(this);
    }
    translate(by: IVec3Like): this {
        return Mat4.translate(this, this, by);
    }
    transform(by: IVec3Like): this {
        return Mat4.transform(this, this, by);
    }
    scale(by: IVec3Like): this {
        return Mat4.scale(this, this, by);
    }
    rotate(radians: number, axis: IVec3Like): this | null {
        return Mat4.rotate(this, this, radians, axis);
    }
    getTranslation(out: Vec3): Vec3 {
        return Mat4.getTranslation(out, this);
    }
    getScale(out: Vec3): Vec3 {
        return Mat4.getScaling(out, this);
    }
    getRotation(out: Quat): Quat {
        return Mat4.getRotation(out, this);
    }
    fromRTS(rotation: IQuatLike, origin: IVec3Like, scale: IVec3Like): this {
        return Mat4.fromRTS(this, rotation, origin, scale);
    }
    fromSRT(rotation: IQuatLike, origin: IVec3Like, scale: IVec3Like): this {
        return this.fromRTS(rotation, origin, scale);
    }
    fromQuat(rotation: IQuatLike): this {
        return Mat4.fromQuat(this, rotation);
    }
}

export const mat4 = (first?: Like | number, ...rest: number[]): Mat4 => new Mat4(first, ...rest);
