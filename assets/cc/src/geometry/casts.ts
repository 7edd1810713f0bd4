// Rays and segments against shapes. Each gives how far along the hit is, or 0 for a miss. From
// inside a solid, the hit is where the ray leaves.

import { Vec3 } from '../math/vec3';
import { axesOf, type Box } from './boxes';
import { heightAbove, within } from './distance';
import { type Line, Plane, type Triangle } from './flat';
import { Ray } from './ray';
import type { Capsule, Sphere } from './round';

/** The part of a ray's whole line that lies inside a solid. */
type Stretch = [enter: number, leave: number];

const NOWHERE: Stretch = [Infinity, -Infinity];
const EVERYWHERE: Stretch = [-Infinity, Infinity];

const shared = (a: Stretch, b: Stretch): Stretch => [Math.max(a[0], b[0]), Math.min(a[1], b[1])];

function firstHit([enter, leave]: Stretch): number {
    if (enter > leave || leave < 0) return 0;
    return enter > 0 ? enter : leave;
}

/** Where |start + t speed| <= half. */
function throughSlab(start: number, speed: number, half: number): Stretch {
    if (speed === 0) return Math.abs(start) <= half ? EVERYWHERE : NOWHERE;
    const middle = -start / speed;
    return [middle - half / Math.abs(speed), middle + half / Math.abs(speed)];
}

/** Where |start + t velocity| <= radius. */
function throughBall(start: Vec3, velocity: Vec3, radius: number): Stretch {
    const speedSquared = velocity.lengthSqr();
    if (speedSquared === 0) return start.length() <= radius ? EVERYWHERE : NOWHERE;
    const middle = -start.dot(velocity) / speedSquared;
    const room = radius ** 2 - Vec3.scaleAndAdd(new Vec3(), start, velocity, middle).lengthSqr();
    if (room < 0) return NOWHERE;
    const half = Math.sqrt(room / speedSquared);
    return [middle - half, middle + half];
}

export function raySphere(ray: Ray, sphere: Sphere): number {
    return firstHit(throughBall(ray.o.clone().subtract(sphere.center), ray.d, sphere.radius));
}

export function rayBox(ray: Ray, box: Box): number {
    const starts = Vec3.toArray([], within(box, ray.o));
    const halves = Vec3.toArray([], box.halfExtents);
    const slabs = axesOf(box).map((axis, at) =>
        throughSlab(starts[at], axis.dot(ray.d), halves[at]),
    );
    return firstHit(slabs.reduce(shared));
}

/** A capsule is convex, so its stretch runs over those of its two balls and its barrel. */
export function rayCapsule(
    ray: Ray,
    { ellipseCenter0: top, ellipseCenter1: bottom, radius }: Capsule,
): number {
    const direction = ray.d.clone().normalize();
    const parts = [top, bottom].map((end) =>
        throughBall(ray.o.clone().subtract(end), direction, radius),
    );
    if (!top.equals(bottom)) {
        const axis = top.clone().subtract(bottom).normalize();
        const start = ray.o.clone().subtract(top.clone().lerp(bottom, 0.5));
        const across = (vector: Vec3): Vec3 => Vec3.projectOnPlane(new Vec3(), vector, axis);
        const length = throughSlab(
            start.dot(axis),
            direction.dot(axis),
            Vec3.distance(top, bottom) / 2,
        );
        parts.push(shared(length, throughBall(across(start), across(direction), radius)));
    }
    const met = parts.filter(([enter, leave]) => enter <= leave);
    return firstHit([
        Math.min(...met.map(([enter]) => enter)),
        Math.max(...met.map(([, leave]) => leave)),
    ]);
}

export function rayPlane(ray: Ray, plane: Plane): number {
    const climb = ray.d.dot(plane.n);
    return Math.abs(climb) < Number.EPSILON ? 0 : Math.max(-heightAbove(ray.o, plane) / climb, 0);
}

export function rayTriangle(
    ray: Ray,
    { a, b, c }: Triangle,
    isDoubleSided?: boolean | null,
): number {
    const plane = Plane.fromPoints(new Plane(), a, b, c);
    if (!isDoubleSided && ray.d.dot(plane.n) > 0) return 0;
    const along = rayPlane(ray, plane);
    const point = Vec3.scaleAndAdd(new Vec3(), ray.o, ray.d, along);
    const isLeftOf = (from: Vec3, to: Vec3): boolean =>
        to.clone().subtract(from).cross(point.clone().subtract(from)).dot(plane.n) >= 0;
    return isLeftOf(a, b) && isLeftOf(b, c) && isLeftOf(c, a) ? along : 0;
}

function cutToLength<Shape>(
    cast: (ray: Ray, shape: Shape) => number,
): (line: Line, shape: Shape) => number {
    return (line, shape) => {
        const along = cast(Ray.fromPoints(new Ray(), line.s, line.e), shape);
        return along <= line.length() ? along : 0;
    };
}

export const lineSphere = cutToLength(raySphere);
export const lineBox = cutToLength(rayBox);

/** It gives a share of the segment, and not a distance. */
export function linePlane(line: Line, plane: Plane): number {
    return cutToLength(rayPlane)(line, plane) / (line.length() || 1);
}

/** It gives 1 for a hit on the front. */
export function lineTriangle(line: Line, triangle: Triangle, point?: Vec3 | null): number {
    const along = cutToLength<Triangle>(rayTriangle)(line, triangle);
    if (along === 0) return 0;
    if (point) Vec3.moveTowards(point, line.s, line.e, along);
    return 1;
}
