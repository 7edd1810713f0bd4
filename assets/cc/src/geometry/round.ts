// The shapes that are all that lies within a radius: of a point, or of a segment.

import { Quat } from '../math/quat';
import { absMaxComponent } from '../math/scalar';
import type { IMat4Like, IQuatLike, IVec3Like } from '../math/value-type';
import { Vec3 } from '../math/vec3';
import { type AABB, boundaryOf } from './boxes';
import { ShapeType } from './shape-type';

export class Sphere {
    readonly type = ShapeType.SHAPE_SPHERE;
    center: Vec3;
    radius: number;

    constructor(x = 0, y = 0, z = 0, radius = 1) {
        this.center = new Vec3(x, y, z);
        this.radius = radius;
    }

    static create(...numbers: number[]): Sphere {
        return new Sphere(...numbers);
    }
    static clone(sphere: Sphere): Sphere {
        return new Sphere().copy(sphere);
    }
    static copy(out: Sphere, sphere: Sphere): Sphere {
        return out.copy(sphere);
    }
    static set(out: Sphere, ...numbers: number[]): Sphere {
        return out.copy(new Sphere(...numbers));
    }

    static fromPoints(out: Sphere, min: IVec3Like, max: IVec3Like): Sphere {
        out.radius = Vec3.distance(min, max) / 2;
        Vec3.lerp(out.center, min, max, 0.5);
        return out;
    }

    /** It holds nothing to release. */
    destroy(): void {}

    clone(): Sphere {
        return Sphere.clone(this);
    }

    copy(sphere: Sphere): this {
        this.center.set(sphere.center);
        this.radius = sphere.radius;
        return this;
    }

    getBoundary(min: IVec3Like, max: IVec3Like): void {
        Vec3.scaleAndAdd(min, this.center, Vec3.ONE, -this.radius);
        Vec3.scaleAndAdd(max, this.center, Vec3.ONE, this.radius);
    }

    transform(
        m: IMat4Like,
        _position: unknown,
        rotation: unknown,
        scale: IVec3Like,
        out: Sphere,
    ): void {
        this.translateAndRotate(m, rotation, out);
        this.setScale(scale, out);
    }
    translateAndRotate(m: IMat4Like, _rotation: unknown, out: Sphere): void {
        Vec3.transformMat4(out.center, this.center, m);
    }
    setScale(scale: IVec3Like, out: Sphere): void {
        out.radius = this.radius * Math.max(scale.x, scale.y, scale.z);
    }

    /** Grows towards the point, and keeps its far side. A negative radius means that it is empty. */
    mergePoint(point: IVec3Like): void {
        if (this.radius < 0) Sphere.fromPoints(this, point, point);
        const growth = (Vec3.distance(this.center, point) - this.radius) / 2;
        if (growth <= 0) return;
        this.radius += growth;
        Vec3.moveTowards(this.center, this.center, point, growth);
    }

    /** What it held before is forgotten, as in the engine. */
    mergePoints(points: readonly IVec3Like[]): void {
        if (points.length > 0) this.radius = -1;
        for (const point of points) this.mergePoint(point);
    }

    mergeAABB(box: AABB): void {
        for (const corner of boundaryOf(box)) this.mergePoint(corner);
    }
}

const AXES = [Vec3.UNIT_X, Vec3.UNIT_Y, Vec3.UNIT_Z];

export class Capsule {
    readonly type = ShapeType.SHAPE_CAPSULE;
    readonly center = new Vec3();
    readonly rotation = new Quat();
    /** The ends of its segment, as of the last `updateCache`. */
    readonly ellipseCenter0 = new Vec3();
    readonly ellipseCenter1 = new Vec3();

    constructor(
        public radius = 0.5,
        public halfHeight = 0.5,
        public axis = 1,
    ) {
        this.updateCache();
    }

    transform(
        m: IMat4Like,
        _position: unknown,
        rotation: IQuatLike,
        scale: IVec3Like,
        out: Capsule,
    ): void {
        const reach = (this.halfHeight + this.radius) * Math.abs(scale.y);
        out.radius = this.radius * Math.abs(absMaxComponent(scale));
        out.halfHeight = Math.max(reach - out.radius, 0);
        Vec3.transformMat4(out.center, this.center, m);
        Quat.multiply(out.rotation, this.rotation, rotation);
        out.updateCache();
    }

    updateCache(): void {
        this.updateLocalCenter();
        for (const end of [this.ellipseCenter0, this.ellipseCenter1])
            Vec3.transformRTS(end, end, this.rotation, this.center, Vec3.ONE);
    }

    updateLocalCenter(): void {
        Vec3.multiplyScalar(this.ellipseCenter0, AXES[this.axis], this.halfHeight);
        Vec3.negate(this.ellipseCenter1, this.ellipseCenter0);
    }
}
