// `geometry.intersect`: whether two shapes overlap. Some answer with 1 and 0, as the engine's do.

import { alias } from '../math/old-names';
import { clamp01 } from '../math/scalar';
import { Vec3 } from '../math/vec3';
import { axesOf, type Box, reachAlong } from './boxes';
import {
    lineBox,
    linePlane,
    lineSphere,
    lineTriangle,
    rayBox,
    rayCapsule,
    rayPlane,
    raySphere,
    rayTriangle,
} from './casts';
import { heightAbove, nearestInBox, nearestOnSegment, within } from './distance';
import type { Plane } from './flat';
import type { Capsule, Sphere } from './round';
import { ShapeType } from './shape-type';

/** -1 for a solid that is behind a plane, 0 for one in front, and 1 for one that it cuts. */
function sideOf(plane: Plane, center: Vec3, reach: number): number {
    const height = heightAbove(center, plane);
    if (height < -reach) return -1;
    return height > reach ? 0 : 1;
}

function boxPlane(box: Box, plane: Plane): number {
    return sideOf(plane, box.center, reachAlong(plane.n, axesOf(box), box.halfExtents));
}

function spherePlane(sphere: Sphere, plane: Plane): number {
    return sideOf(plane, sphere.center, sphere.radius * plane.n.length());
}

/** The axes on which two solids may be apart: those of each, and those across one of each. */
const partingAxes = (a: Vec3[], b: Vec3[]): Vec3[] => [
    ...a,
    ...b,
    ...a.flatMap((one) => b.map((other) => one.clone().cross(other))),
];

function boxBox(a: Box, b: Box): number {
    const gap = a.center.clone().subtract(b.center);
    const axesOfA = axesOf(a);
    const axesOfB = axesOf(b);
    const overlapsOn = (axis: Vec3): boolean =>
        Math.abs(gap.dot(axis)) <=
        reachAlong(axis, axesOfA, a.halfExtents) + reachAlong(axis, axesOfB, b.halfExtents);
    return Number(partingAxes(axesOfA, axesOfB).every(overlapsOn));
}

/** It tries only a few axes, as the engine does, so a near miss at a corner can count as a hit. */
function obbCapsule(box: Box, capsule: Capsule): number | boolean {
    const half = capsule.ellipseCenter0
        .clone()
        .subtract(capsule.ellipseCenter1)
        .multiplyScalar(0.5);
    if (half.lengthSqr() === 0) return sphereBox(capsule, box);
    const gap = capsule.center.clone().subtract(box.center);
    const axes = axesOf(box);
    const overlapsOn = (axis: Vec3): boolean =>
        Math.abs(gap.dot(axis)) <=
        reachAlong(axis, axes, box.halfExtents) + Math.abs(half.dot(axis)) + capsule.radius;
    return Number(
        [gap.clone().normalize(), ...partingAxes(axes, [half.clone().normalize()])].every(
            overlapsOn,
        ),
    );
}

function obbPoint(box: Box, point: Vec3): boolean {
    const { x, y, z } = within(box, point);
    const half = box.halfExtents;
    return Math.abs(x) < half.x && Math.abs(y) < half.y && Math.abs(z) < half.z;
}

function sphereBox({ center, radius }: Sphere | Capsule, box: Box): boolean {
    return Vec3.distance(center, nearestInBox(new Vec3(), center, box)) < radius;
}

function sphereCapsule({ center, radius }: Sphere, capsule: Capsule): boolean {
    const nearest = nearestOnSegment(center, capsule.ellipseCenter0, capsule.ellipseCenter1);
    return Vec3.distance(center, nearest) < radius + capsule.radius;
}

function capsuleWithCapsule(a: Capsule, b: Capsule): boolean {
    const alongA = a.ellipseCenter1.clone().subtract(a.ellipseCenter0);
    const alongB = b.ellipseCenter1.clone().subtract(b.ellipseCenter0);
    const normal = alongA.clone().cross(alongB);
    const gap = b.ellipseCenter0.clone().subtract(a.ellipseCenter0);
    // Start where the whole lines are nearest. One step to each segment then settles the ends.
    const share = clamp01(gap.cross(alongB).dot(normal) / (normal.lengthSqr() || Infinity));
    const guess = a.ellipseCenter0.clone().lerp(a.ellipseCenter1, share);
    const onB = nearestOnSegment(guess, b.ellipseCenter0, b.ellipseCenter1);
    const onA = nearestOnSegment(onB, a.ellipseCenter0, a.ellipseCenter1);
    return Vec3.distance(onA, onB) < a.radius + b.radius;
}

interface Shape {
    readonly type: ShapeType;
}

/** The part of a test's name that stands for a shape. */
const nameOf = ({ type }: Shape): string => ShapeType[type].replace('SHAPE_', '').toLowerCase();

/** Picks the test for any two shapes. */
function resolve(one: Shape, other: Shape, point: Vec3 | null = null): unknown {
    const [first, second] = one.type < other.type ? [one, other] : [other, one];
    const name = `${nameOf(first)}_${nameOf(second)}`;
    const test: unknown = Reflect.get(intersect, name);
    if (typeof test !== 'function')
        throw new TypeError(
            `intersect.resolve: there is no test of a ${nameOf(first)} with a ${nameOf(second)}`,
        );
    return test(first, second, point);
}

export const intersect = {
    raySphere,
    rayAABB: rayBox,
    rayOBB: rayBox,
    rayPlane,
    rayTriangle,
    rayCapsule,
    lineSphere,
    lineAABB: lineBox,
    lineOBB: lineBox,
    linePlane,
    lineTriangle,
    sphereWithSphere: (a: Sphere, b: Sphere): boolean =>
        Vec3.distance(a.center, b.center) < a.radius + b.radius,
    sphereAABB: sphereBox,
    sphereOBB: sphereBox,
    spherePlane,
    sphereCapsule,
    aabbWithAABB: (a: Box, b: Box): boolean =>
        (['x', 'y', 'z'] as const).every(
            (axis) =>
                Math.abs(a.center[axis] - b.center[axis]) <=
                a.halfExtents[axis] + b.halfExtents[axis],
        ),
    aabbWithOBB: boxBox,
    aabbPlane: boxPlane,
    obbWithOBB: boxBox,
    obbPlane: boxPlane,
    obbPoint,
    obbCapsule,
    capsuleWithCapsule,
    resolve,
};

// Each test once had a name like `aabb_obb`, which is also how `resolve` finds it.
for (const name of Object.keys(intersect)) {
    const old = name.replace(/(?:With)?([A-Z].*)/, '_$1').toLowerCase();
    if (old !== name) alias(intersect, { [old]: name });
}
