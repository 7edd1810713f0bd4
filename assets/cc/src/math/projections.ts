// The static methods of `Mat4` that make a camera's matrices.

import { Matrix } from './matrix';
import type { IMat4Like as Like, IVec3Like } from './value-type';
import { Vec3 } from './vec3';

/** The 2 x 2 rotation of a screen that is turned by no quarter, one, two and three. */
export const preTransforms = [
    [1, 0, 0, 1],
    [0, 1, -1, 0],
    [-1, 0, 0, -1],
    [0, -1, 1, 0],
] as const;

/** Flips the picture if `signY` is -1, and then turns it. */
function orient<Out extends Like>(out: Out, signY: number, quarters: number): Out {
    const [a, b, c, d] = preTransforms[quarters];
    const screen = Matrix.set({ ...out }, a, b, 0, 0, c * signY, d * signY, 0, 0);
    return Matrix.multiply(out, screen, out);
}

export function frustum<Out extends Like>(
    out: Out,
    left: number,
    right: number,
    bottom: number,
    top: number,
    near: number,
    far: number,
): Out {
    Matrix.identity(out);
    out.m00 = (2 * near) / (right - left);
    out.m05 = (2 * near) / (top - bottom);
    out.m08 = (right + left) / (right - left);
    out.m09 = (top + bottom) / (top - bottom);
    out.m10 = (far + near) / (near - far);
    out.m11 = -1;
    out.m14 = (2 * far * near) / (near - far);
    out.m15 = 0;
    return out;
}

/** Depths from `near` to `far` become those from `minClipZ` to 1. */
export function perspective<Out extends Like>(
    out: Out,
    fov: number,
    aspect: number,
    near: number,
    far: number,
    isVertical = true,
    minClipZ = -1,
    signY = 1,
    quarters = 0,
): Out {
    const focal = 1 / Math.tan(fov / 2);
    Matrix.identity(out);
    out.m00 = isVertical ? focal / aspect : focal;
    out.m05 = isVertical ? focal : focal * aspect;
    out.m10 = (far - minClipZ * near) / (near - far);
    out.m11 = -1;
    out.m14 = ((1 - minClipZ) * far * near) / (near - far);
    out.m15 = 0;
    return orient(out, signY, quarters);
}

export function ortho<Out extends Like>(
    out: Out,
    left: number,
    right: number,
    bottom: number,
    top: number,
    near: number,
    far: number,
    minClipZ = -1,
    signY = 1,
    quarters = 0,
): Out {
    Matrix.identity(out);
    out.m00 = 2 / (right - left);
    out.m05 = 2 / (top - bottom);
    out.m10 = (1 - minClipZ) / (near - far);
    out.m12 = (left + right) / (left - right);
    out.m13 = (bottom + top) / (bottom - top);
    out.m14 = (near - minClipZ * far) / (near - far);
    return orient(out, signY, quarters);
}

/** From the world to the space of an eye, which looks along -z. */
export function lookAt<Out extends Like>(
    out: Out,
    eye: IVec3Like,
    center: IVec3Like,
    up: IVec3Like,
): Out {
    const back = Vec3.clone(eye).subtract(center).normalize();
    const right = Vec3.clone(up).cross(back).normalize();
    const above = back.clone().cross(right);
    const rows = [right, above, back].flatMap((axis) => [axis.x, axis.y, axis.z, -axis.dot(eye)]);
    return Matrix.transpose(out, Matrix.set(out, ...rows));
}
