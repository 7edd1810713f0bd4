// Boxes, by their centre and half their size: upright (`AABB`) and turned (`OBB`).

import { columnsOf, Mat3 } from '../math/mat3';
import type { IMat3Like, IMat4Like, IQuatLike, IVec3Like } from '../math/value-type';
import { Vec3 } from '../math/vec3';
import type { Sphere } from './round';
import { ShapeType } from './shape-type';

export type Box = AABB | OBB;

export const axesOf = (box: Box): Vec3[] =>
    columnsOf(box instanceof OBB ? box.orientation : Mat3.IDENTITY);

/** How far a box with these axes reaches from its centre along a direction. */
export function reachAlong(direction: IVec3Like, axes: Vec3[], halfExtents: IVec3Like): number {
    const [x, y, z] = axes.map((axis) => Math.abs(axis.dot(direction)));
    return Vec3.dot({ x, y, z }, halfExtents);
}

function uprightExtents(halfExtents: Vec3, orientation: IMat3Like): Vec3 {
    const axes = columnsOf(orientation);
    const [x, y, z] = columnsOf(Mat3.IDENTITY).map((unit) => reachAlong(unit, axes, halfExtents));
    return new Vec3(x, y, z);
}

function span<Out extends Box>(out: Out, min: IVec3Like, max: IVec3Like): Out {
    const half = Vec3.clone(max).subtract(min).multiplyScalar(0.5);
    Vec3.add(out.center, min, half);
    out.halfExtents.set(half);
    return out;
}

export class AABB {
    readonly type = ShapeType.SHAPE_AABB;
    center: Vec3;
    halfExtents: Vec3;

    constructor(x = 0, y = 0, z = 0, halfWidth = 1, halfHeight = 1, halfLength = 1) {
        this.center = new Vec3(x, y, z);
        this.halfExtents = new Vec3(halfWidth, halfHeight, halfLength);
    }

    static create(...numbers: number[]): AABB {
        return new AABB(...numbers);
    }
    static clone(box: AABB): AABB {
        return new AABB().copy(box);
    }
    static copy(out: AABB, box: AABB): AABB {
        return out.copy(box);
    }
    static set(out: AABB, ...numbers: number[]): AABB {
        return out.copy(new AABB(...numbers));
    }
    static fromPoints(out: AABB, min: IVec3Like, max: IVec3Like): AABB {
        return span(out, min, max);
    }

    static merge(out: AABB, a: AABB, b: AABB): AABB {
        const corners = boundaryOf(b);
        out.copy(a).mergePoints(corners);
        return out;
    }

    static toBoundingSphere(out: Sphere, box: AABB): Sphere {
        out.center.set(box.center);
        out.radius = box.halfExtents.length();
        return out;
    }

    /** The upright box around the transformed one. */
    static transform(out: AABB, box: AABB, m: IMat4Like): AABB {
        Vec3.transformMat4(out.center, box.center, m);
        out.halfExtents.set(uprightExtents(box.halfExtents, Mat3.fromMat4(new Mat3(), m)));
        return out;
    }

    clone(): AABB {
        return AABB.clone(this);
    }

    copy(box: AABB): this {
        this.center.set(box.center);
        this.halfExtents.set(box.halfExtents);
        return this;
    }

    getBoundary(min: IVec3Like, max: IVec3Like): void {
        Vec3.subtract(min, this.center, this.halfExtents);
        Vec3.add(max, this.center, this.halfExtents);
    }

    transform(
        m: IMat4Like,
        _position: unknown,
        _rotation: unknown,
        _scale: unknown,
        out: AABB,
    ): void {
        AABB.transform(out, this, m);
    }

    mergePoint(point: IVec3Like): void {
        const [min, max] = boundaryOf(this);
        span(this, Vec3.min(min, min, point), Vec3.max(max, max, point));
    }
    mergePoints(points: readonly IVec3Like[]): void {
        for (const point of points) this.mergePoint(point);
    }
    mergeFrustum(frustum: { vertices: Vec3[] }): void {
        this.mergePoints(frustum.vertices);
    }
}

export function boundaryOf(box: Box): [min: Vec3, max: Vec3] {
    const min = new Vec3();
    const max = new Vec3();
    box.getBoundary(min, max);
    return [min, max];
}

export class OBB {
    readonly type = ShapeType.SHAPE_OBB;
    center: Vec3;
    halfExtents: Vec3;
    orientation: Mat3;

    constructor(
        x = 0,
        y = 0,
        z = 0,
        halfWidth = 1,
        halfHeight = 1,
        halfLength = 1,
        ...axes: number[]
    ) {
        this.center = new Vec3(x, y, z);
        this.halfExtents = new Vec3(halfWidth, halfHeight, halfLength);
        this.orientation = new Mat3(...axes);
    }

    static create(...numbers: number[]): OBB {
        return new OBB(...numbers);
    }
    static clone(box: OBB): OBB {
        return OBB.copy(new OBB(), box);
    }
    static set(out: OBB, ...numbers: number[]): OBB {
        return OBB.copy(out, new OBB(...numbers));
    }

    static copy(out: OBB, box: OBB): OBB {
        out.center.set(box.center);
        out.halfExtents.set(box.halfExtents);
        out.orientation.set(box.orientation);
        return out;
    }

    static fromPoints(out: OBB, min: IVec3Like, max: IVec3Like): OBB {
        out.orientation.identity();
        return span(out, min, max);
    }

    getBoundary(min: IVec3Like, max: IVec3Like): void {
        const half = uprightExtents(this.halfExtents, this.orientation);
        Vec3.subtract(min, this.center, half);
        Vec3.add(max, this.center, half);
    }

    transform(
        m: IMat4Like,
        _position: unknown,
        rotation: IQuatLike,
        scale: IVec3Like,
        out: OBB,
    ): void {
        this.translateAndRotate(m, rotation, out);
        this.setScale(scale, out);
    }

    translateAndRotate(m: IMat4Like, rotation: IQuatLike, out: OBB): void {
        Vec3.transformMat4(out.center, this.center, m);
        out.orientation.fromQuat(rotation);
    }

    setScale(scale: IVec3Like, out: OBB): void {
        Vec3.multiply(out.halfExtents, this.halfExtents, scale);
    }
}
