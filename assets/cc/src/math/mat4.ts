// The matrix of a node: a rotation, scale and shear, then a translation. Projections are not
// covered.

import { Quat } from './quat';
import { type IQuatLike, type IVec3Like, ValueType } from './value-type';
import { Vec3 } from './vec3';

type Columns = [x: Vec3, y: Vec3, z: Vec3, origin: Vec3];

function columns(m: Mat4): Columns {
    return [
        new Vec3(m.m00, m.m01, m.m02),
        new Vec3(m.m04, m.m05, m.m06),
        new Vec3(m.m08, m.m09, m.m10),
        new Vec3(m.m12, m.m13, m.m14),
    ];
}

function put(out: Mat4, [x, y, z, origin]: readonly IVec3Like[]): Mat4 {
    [out.m00, out.m01, out.m02] = [x.x, x.y, x.z];
    [out.m04, out.m05, out.m06] = [y.x, y.y, y.z];
    [out.m08, out.m09, out.m10] = [z.x, z.y, z.z];
    [out.m12, out.m13, out.m14] = [origin.x, origin.y, origin.z];
    return out;
}

export class Mat4 extends ValueType {
    static readonly IDENTITY = Object.freeze(new Mat4()) as Mat4;

    m00 = 1;
    m01 = 0;
    m02 = 0;
    m03 = 0;
    m04 = 0;
    m05 = 1;
    m06 = 0;
    m07 = 0;
    m08 = 0;
    m09 = 0;
    m10 = 1;
    m11 = 0;
    m12 = 0;
    m13 = 0;
    m14 = 0;
    m15 = 1;

    constructor(other?: Mat4) {
        super();
        if (typeof other === 'object') this.set(other);
    }

    static clone(a: Mat4): Mat4 {
        return new Mat4(a);
    }

    static copy(out: Mat4, a: Mat4): Mat4 {
        return Object.assign(out, a);
    }

    static identity(out: Mat4): Mat4 {
        return Mat4.copy(out, Mat4.IDENTITY);
    }

    static fromRTS(out: Mat4, rotation: IQuatLike, origin: IVec3Like, scale: IVec3Like): Mat4 {
        const axes = [new Vec3(scale.x, 0, 0), new Vec3(0, scale.y, 0), new Vec3(0, 0, scale.z)];
        return put(out, [...axes.map((axis) => Vec3.transformQuat(axis, axis, rotation)), origin]);
    }

    static fromRT(out: Mat4, rotation: IQuatLike, origin: IVec3Like): Mat4 {
        return Mat4.fromRTS(out, rotation, origin, Vec3.ONE);
    }

    static fromQuat(out: Mat4, rotation: IQuatLike): Mat4 {
        return Mat4.fromRT(out, rotation, Vec3.ZERO);
    }

    static fromTranslation(out: Mat4, origin: IVec3Like): Mat4 {
        return Mat4.fromRT(out, Quat.IDENTITY, origin);
    }

    static fromScaling(out: Mat4, scale: IVec3Like): Mat4 {
        return Mat4.fromRTS(out, Quat.IDENTITY, Vec3.ZERO, scale);
    }

    static fromZRotation(out: Mat4, radians: number): Mat4 {
        return Mat4.fromQuat(out, Quat.fromAxisAngle(new Quat(), Vec3.UNIT_Z, radians));
    }

    static multiply(out: Mat4, outer: Mat4, inner: Mat4): Mat4 {
        const [x, y, z, origin] = columns(inner);
        const axes = [x, y, z].map((axis) => Vec3.transformMat4Normal(axis, axis, outer));
        return put(out, [...axes, origin.transformMat4(outer)]);
    }

    static determinant(a: Mat4): number {
        const [x, y, z] = columns(a);
        return x.cross(y).dot(z);
    }

    /** A matrix that has no inverse gives zeros. */
    static invert(out: Mat4, a: Mat4): Mat4 {
        const [x, y, z, origin] = columns(a);
        const volume = Mat4.determinant(a);
        const rows = [y.clone().cross(z), z.clone().cross(x), x.clone().cross(y)];
        for (const row of rows) row.multiplyScalar(volume === 0 ? 0 : 1 / volume);
        const image = (of: IVec3Like): Vec3 =>
            new Vec3(rows[0].dot(of), rows[1].dot(of), rows[2].dot(of));
        return put(out, [
            image(Vec3.UNIT_X),
            image(Vec3.UNIT_Y),
            image(Vec3.UNIT_Z),
            image(origin).negative(),
        ]);
    }

    static getTranslation<Out extends IVec3Like>(out: Out, a: Mat4): Out {
        return Vec3.set(out, a.m12, a.m13, a.m14);
    }

    /** A matrix that mirrors gets a negative x. */
    static getScaling<Out extends IVec3Like>(out: Out, a: Mat4): Out {
        const [x, y, z] = columns(a);
        return Vec3.set(
            out,
            Mat4.determinant(a) < 0 ? -x.length() : x.length(),
            y.length(),
            z.length(),
        );
    }

    static getRotation<Out extends IQuatLike>(out: Out, a: Mat4): Out {
        const [x, y, z] = columns(a).map((axis) => axis.normalize());
        return Quat.fromAxes(out, Mat4.determinant(a) < 0 ? x.negative() : x, y, z);
    }

    static toRTS(
        a: Mat4,
        rotation: IQuatLike | null,
        origin: IVec3Like | null,
        scale: IVec3Like | null,
    ): void {
        if (rotation) Mat4.getRotation(rotation, a);
        if (origin) Mat4.getTranslation(origin, a);
        if (scale) Mat4.getScaling(scale, a);
    }

    static readonly fromSRT = Mat4.fromRTS;
    static readonly toSRT = Mat4.toRTS;

    clone(): Mat4 {
        return new Mat4(this);
    }

    set(other: Mat4): Mat4 {
        return Mat4.copy(this, other);
    }

    identity(): Mat4 {
        return Mat4.identity(this);
    }

    invert(): Mat4 {
        return Mat4.invert(this, this);
    }

    multiply(inner: Mat4): Mat4 {
        return Mat4.multiply(this, this, inner);
    }

    determinant(): number {
        return Mat4.determinant(this);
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
}

export const mat4 = (other?: Mat4): Mat4 => new Mat4(other);
