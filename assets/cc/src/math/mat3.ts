// A 3 x 3 matrix: a rotation in space, or a transform of the plane.

import { Matrix } from './matrix';
import { Quat } from './quat';
import { EPSILON, HALF_PI } from './scalar';
import type { IMat3Like as Like, IMat4Like, IQuatLike, IVec2Like, IVec3Like } from './value-type';
import { Vec3 } from './vec3';

/** Beyond this sine of the turn about x, the turns about y and z can't be told apart. */
const POLE = 0.999;

export function columnsOf(m: Like): Vec3[] {
    return [
        new Vec3(m.m00, m.m01, m.m02),
        new Vec3(m.m03, m.m04, m.m05),
        new Vec3(m.m06, m.m07, m.m08),
    ];
}

function put<Out extends Like>(out: Out, x: IVec3Like, y: IVec3Like, z: IVec3Like): Out {
    return Matrix.set(out, x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z);
}

export class Mat3 extends Matrix {
    static readonly IDENTITY = Object.freeze(new Mat3()) as Mat3;

    constructor(first?: Like | number, ...rest: number[]) {
        super();
        this.set(first, ...rest);
    }

    static clone(a: Like): Mat3 {
        return new Mat3(a);
    }

    static determinant(a: Like): number {
        const [x, y, z] = columnsOf(a);
        return x.cross(y).dot(z);
    }

    /** A matrix that has no inverse gives zeros. */
    static invert<Out extends Like>(out: Out, a: Like): Out {
        const volume = Mat3.determinant(a);
        const [x, y, z] = columnsOf(a);
        put(out, y.clone().cross(z), z.clone().cross(x), x.clone().cross(y));
        return Mat3.multiplyScalar(out, Mat3.transpose(out, out), volume === 0 ? 0 : 1 / volume);
    }

    static inverseTransposeMat4<Out extends Like>(out: Out, a: IMat4Like): Out | null {
        const axes = Mat3.fromMat4(new Mat3(), a);
        return axes.determinant() === 0 ? null : Mat3.transpose(out, axes.invert());
    }

    static fromMat4<Out extends Like>(out: Out, a: IMat4Like): Out {
        return Mat3.set(out, a.m00, a.m01, a.m02, a.m04, a.m05, a.m06, a.m08, a.m09, a.m10);
    }

    static fromTranslation<Out extends Like>(out: Out, by: IVec2Like): Out {
        return Mat3.set(out, 1, 0, 0, 0, 1, 0, by.x, by.y, 1);
    }

    static fromScaling<Out extends Like>(out: Out, by: IVec2Like): Out {
        return Mat3.set(out, by.x, 0, 0, 0, by.y, 0, 0, 0, 1);
    }

    static fromRotation<Out extends Like>(out: Out, radians: number): Out {
        const sine = Math.sin(radians);
        const cosine = Math.cos(radians);
        return Mat3.set(out, cosine, sine, 0, -sine, cosine, 0, 0, 0, 1);
    }

    static fromQuat<Out extends Like>(out: Out, q: IQuatLike): Out {
        return put(
            out,
            Quat.toAxisX(new Vec3(), q),
            Quat.toAxisY(new Vec3(), q),
            Quat.toAxisZ(new Vec3(), q),
        );
    }

    static fromViewUp<Out extends Like>(out: Out, view: IVec3Like, up: IVec3Like = Vec3.UP): Out {
        const right = Vec3.clone(up).cross(view).normalize();
        if (Vec3.len(view) < EPSILON || right.length() < EPSILON) return Mat3.identity(out);
        return put(out, right, Vec3.clone(view).cross(right), view);
    }

    static multiplyMat4<Out extends Like>(out: Out, a: Like, b: IMat4Like): Out {
        return Mat3.multiply(out, a, Mat3.fromMat4(new Mat3(), b));
    }

    static translate<Out extends Like>(out: Out, a: Like, by: IVec2Like): Out {
        return Mat3.multiply(out, a, Mat3.fromTranslation(new Mat3(), by));
    }

    static readonly transform = Mat3.translate;

    static scale<Out extends Like>(out: Out, a: Like, by: IVec2Like): Out {
        return Mat3.multiply(out, a, Mat3.fromScaling(new Mat3(), by));
    }

    static rotate<Out extends Like>(out: Out, a: Like, radians: number): Out {
        return Mat3.multiply(out, a, Mat3.fromRotation(new Mat3(), radians));
    }

    /** Radians about y, then x, then z. False if other angles would do as well. */
    static toEuler(m: Like, out: IVec3Like): boolean {
        const rise = -m.m07;
        if (Math.abs(rise) >= POLE) {
            const side = Math.sign(rise);
            Vec3.set(out, side * HALF_PI, Math.atan2(side * m.m03, m.m00), 0);
            return false;
        }
        Vec3.set(out, Math.asin(rise), Math.atan2(m.m06, m.m08), Math.atan2(m.m01, m.m04));
        return true;
    }

    clone(): Mat3 {
        return new Mat3(this);
    }
    invert(): this {
        return Mat3.invert(this, this);
    }
    determinant(): number {
        return Mat3.determinant(this);
    }
    scale(by: IVec2Like): this {
        return Mat3.scale(this, this, by);
    }
    rotate(radians: number): this {
        return Mat3.rotate(this, this, radians);
    }
    fromQuat(q: IQuatLike): this {
        return Mat3.fromQuat(this, q);
    }
}
