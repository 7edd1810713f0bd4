// A half line, from the origin `o` in the direction `d`.

import type { IVec3Like } from '../math/value-type';
import { Vec3 } from '../math/vec3';
import { ShapeType } from './shape-type';

export class Ray {
    o: Vec3;
    d: Vec3;

    constructor(ox = 0, oy = 0, oz = 0, dx = 0, dy = 0, dz = -1) {
        this.o = new Vec3(ox, oy, oz);
        this.d = new Vec3(dx, dy, dz);
    }

    /** Its default direction is the opposite of the constructor's, as in the engine. */
    static create(ox = 0, oy = 0, oz = 0, dx = 0, dy = 0, dz = 1): Ray {
        return new Ray(ox, oy, oz, dx, dy, dz);
    }

    static clone(ray: Ray): Ray {
        return Ray.copy(new Ray(), ray);
    }

    static copy(out: Ray, ray: Ray): Ray {
        out.o.set(ray.o);
        out.d.set(ray.d);
        return out;
    }

    static fromPoints(out: Ray, origin: IVec3Like, target: IVec3Like): Ray {
        out.o.set(origin);
        out.d.set(target).subtract(origin).normalize();
        return out;
    }

    static set(out: Ray, ...numbers: ConstructorParameters<typeof Ray>): Ray {
        return Ray.copy(out, new Ray(...numbers));
    }

    get type(): ShapeType {
        return ShapeType.SHAPE_RAY;
    }

    computeHit(out: IVec3Like, distance: number): void {
        Vec3.scaleAndAdd(out, this.o, this.d.clone().normalize(), distance);
    }
}
