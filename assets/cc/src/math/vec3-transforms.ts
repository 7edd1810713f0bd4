// The static methods of `Vec3` that take a vector into another space.

import {
    type IMat3Like,
    type IMat4Like,
    type IQuatLike,
    type IVec3Like as Like,
} from './value-type';

export function put<Out extends Like>(out: Out, x: number, y: number, z: number): Out {
    out.x = x;
    out.y = y;
    out.z = z;
    return out;
}

export function transformMat3<Out extends Like>(out: Out, { x, y, z }: Like, m: IMat3Like): Out {
    return put(
        out,
        m.m00 * x + m.m03 * y + m.m06 * z,
        m.m01 * x + m.m04 * y + m.m07 * z,
        m.m02 * x + m.m05 * y + m.m08 * z,
    );
}

/** `w` is 1 for a point and 0 for a direction. */
function apply<Out extends Like>(
    out: Out,
    { x, y, z }: Like,
    w: number,
    m: IMat4Like,
    scale: number,
): Out {
    return put(
        out,
        (m.m00 * x + m.m04 * y + m.m08 * z + m.m12 * w) * scale,
        (m.m01 * x + m.m05 * y + m.m09 * z + m.m13 * w) * scale,
        (m.m02 * x + m.m06 * y + m.m10 * z + m.m14 * w) * scale,
    );
}

/** The perspective divide, which is left out where it would be by zero. */
const perspective = (a: Like, w: number, m: IMat4Like): number =>
    1 / (m.m03 * a.x + m.m07 * a.y + m.m11 * a.z + m.m15 * w || 1);

export function transformMat4<Out extends Like>(out: Out, a: Like, m: IMat4Like): Out {
    return apply(out, a, 1, m, perspective(a, 1, m));
}

export function transformMat4Normal<Out extends Like>(out: Out, a: Like, m: IMat4Like): Out {
    return apply(out, a, 0, m, perspective(a, 0, m));
}

export function transformAffine<Out extends Like>(out: Out, a: Like, m: IMat4Like): Out {
    return apply(out, a, 1, m, 1);
}

/** a + w t + q × t, where t = 2 q × a. */
export function transformQuat<Out extends Like>(out: Out, { x, y, z }: Like, q: IQuatLike): Out {
    const twistX = 2 * (q.y * z - q.z * y);
    const twistY = 2 * (q.z * x - q.x * z);
    const twistZ = 2 * (q.x * y - q.y * x);
    return put(
        out,
        q.y * twistZ - q.z * twistY + x + twistX * q.w,
        q.z * twistX - q.x * twistZ + y + twistY * q.w,
        q.x * twistY - q.y * twistX + z + twistZ * q.w,
    );
}

export function transformRTS<Out extends Like>(
    out: Out,
    a: Like,
    rotation: IQuatLike,
    origin: Like,
    scale: Like,
): Out {
    const arm = { x: a.x * scale.x, y: a.y * scale.y, z: a.z * scale.z };
    transformQuat(arm, arm, rotation);
    return put(out, arm.x + origin.x, arm.y + origin.y, arm.z + origin.z);
}

export function transformInverseRTS<Out extends Like>(
    out: Out,
    a: Like,
    rotation: IQuatLike,
    origin: Like,
    scale: Like,
): Out {
    const arm = { x: a.x - origin.x, y: a.y - origin.y, z: a.z - origin.z };
    transformQuat(arm, arm, { x: -rotation.x, y: -rotation.y, z: -rotation.z, w: rotation.w });
    return put(out, arm.x / scale.x, arm.y / scale.y, arm.z / scale.z);
}

/** Turns a point about a line. The axis must have a length of 1. */
export function rotateN<Out extends Like>(
    out: Out,
    a: Like,
    about: Like,
    axis: Like,
    radians: number,
): Out {
    const sine = Math.sin(radians / 2);
    const turn = { x: axis.x * sine, y: axis.y * sine, z: axis.z * sine, w: Math.cos(radians / 2) };
    const arm = { x: a.x - about.x, y: a.y - about.y, z: a.z - about.z };
    transformQuat(arm, arm, turn);
    return put(out, arm.x + about.x, arm.y + about.y, arm.z + about.z);
}
