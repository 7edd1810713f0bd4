// `Intersection2D`: overlap tests on plain shapes, which know nothing of the physics world.

import { cornersOf, Rect } from './rect';
import { clamp, clamp01 } from './scalar';
import type { IRectLike, IVec2Like as Point } from './value-type';
import { Vec2 } from './vec2';

type Polygon = readonly Point[];

const between = (from: Point, to: Point): Vec2 => new Vec2(to.x - from.x, to.y - from.y);
const edges = (polygon: Polygon): Point[][] =>
    polygon.map((point, at) => [point, polygon[(at + 1) % polygon.length]]);

/** Parallel segments never cross. */
function lineLine(a1: Point, a2: Point, b1: Point, b2: Point): boolean {
    const [a, b, gap] = [between(a1, a2), between(b1, b2), between(a1, b1)];
    const area = a.cross(b);
    return (
        area !== 0 &&
        [gap.cross(b) / area, gap.cross(a) / area].every((share) => share >= 0 && share <= 1)
    );
}

function linePolygon(from: Point, to: Point, polygon: Polygon): boolean {
    return edges(polygon).some(([start, end]) => lineLine(from, to, start, end));
}

function pointInPolygon(point: Point, polygon: Polygon): boolean {
    const crossed = edges(polygon).filter(
        ([a, b]) =>
            a.y > point.y !== b.y > point.y &&
            point.x < a.x + ((b.x - a.x) * (point.y - a.y)) / (b.y - a.y),
    );
    return crossed.length % 2 === 1;
}

function polygonPolygon(a: Polygon, b: Polygon): boolean {
    return (
        edges(a).some(([from, to]) => linePolygon(from, to, b)) ||
        a.some((point) => pointInPolygon(point, b)) ||
        b.some((point) => pointInPolygon(point, a))
    );
}

function pointLineDistance(point: Point, start: Point, end: Point, isSegment: boolean): number {
    const line = between(start, end);
    const share = between(start, point).dot(line) / (line.lengthSqr() || 1);
    return Vec2.distance(point, line.multiplyScalar(isSegment ? clamp01(share) : share).add(start));
}

export const Intersection2D = {
    lineLine,
    linePolygon,
    pointInPolygon,
    polygonPolygon,
    pointLineDistance,
    lineRect: (from: Point, to: Point, box: IRectLike): boolean =>
        linePolygon(from, to, cornersOf(box)),
    rectRect: (a: IRectLike, b: IRectLike): boolean => new Rect(a).intersects(b),
    rectPolygon: (box: IRectLike, polygon: Polygon): boolean =>
        polygonPolygon(cornersOf(box), polygon),
    rectCircle: (box: IRectLike, center: Point, radius: number): boolean =>
        Vec2.distance(
            center,
            new Vec2(
                clamp(center.x, box.x, box.x + box.width),
                clamp(center.y, box.y, box.y + box.height),
            ),
        ) <= radius,
    circleCircle: (a: Point, radiusA: number, b: Point, radiusB: number): boolean =>
        Vec2.distance(a, b) < radiusA + radiusB,
    polygonCircle: (polygon: Polygon, center: Point, radius: number): boolean =>
        pointInPolygon(center, polygon) ||
        edges(polygon).some(([a, b]) => pointLineDistance(center, a, b, true) < radius),
};
