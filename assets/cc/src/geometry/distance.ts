// `geometry.distance`: from a point to a shape, and the nearest point of a shape.

import { clamp } from '../math/scalar';
import type { IVec3Like } from '../math/value-type';
import { Vec3 } from '../math/vec3';
import { axesOf, type Box } from './boxes';
import type { Plane } from './flat';

/** A point in the space of a box. */
export function within(box: Box, point: IVec3Like): Vec3 {
    const arm = Vec3.clone(point).subtract(box.center);
    const [x, y, z] = axesOf(box).map((axis) => axis.dot(arm));
    return new Vec3(x, y, z);
}

export function nearestInBox(out: Vec3, point: IVec3Like, box: Box): Vec3 {
    const local = within(box, point).clampf(box.halfExtents.clone().negative(), box.halfExtents);
    const [x, y, z] = axesOf(box);
    return out
        .set(box.center)
        .add(x.multiplyScalar(local.x))
        .add(y.multiplyScalar(local.y))
        .add(z.multiplyScalar(local.z));
}

/** How far along a line a point lies: 0 at its start, and 1 at its end. */
function shareAlong(point: IVec3Like, start: IVec3Like, end: IVec3Like): number {
    const line = Vec3.clone(end).subtract(start);
    return Vec3.clone(point).subtract(start).dot(line) / (line.lengthSqr() || 1);
}

export function nearestOnSegment(point: IVec3Like, start: IVec3Like, end: IVec3Like): Vec3 {
    return Vec3.clone(start).lerp(end, clamp(shareAlong(point, start, end), 0, 1));
}

/** Negative behind the plane. */
export const heightAbove = (point: IVec3Like, plane: Plane): number => plane.n.dot(point) - plane.d;

export const distance = {
    point_plane: heightAbove,
    pt_point_aabb: nearestInBox,
    pt_point_obb: nearestInBox,

    pt_point_plane(out: Vec3, point: IVec3Like, plane: Plane): Vec3 {
        return Vec3.scaleAndAdd(out, point, plane.n, -heightAbove(point, plane));
    },

    /** The engine measures away from the end, so all that lies beside the segment gives its start. */
    pt_point_line(out: Vec3, point: IVec3Like, start: IVec3Like, end: IVec3Like): void {
        const share = shareAlong(point, start, end);
        Vec3.lerp(out, start, end, share < -1 ? 1 : Math.min(share, 0));
    },
};
