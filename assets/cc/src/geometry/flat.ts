// The shapes that have no volume: a segment, a plane and a triangle.

import { Mat4 } from '../math/mat4';
import type { IVec3Like } from '../math/value-type';
import { Vec3 } from '../math/vec3';
import { Vec4 } from '../math/vec4';
import { ShapeType } from './shape-type';

/** From the start `s` to the end `e`. */
export class Line {
    readonly type = ShapeType.SHAPE_LINE;
    s: Vec3;
    e: Vec3;

    constructor(sx = 0, sy = 0, sz = 0, ex = 0, ey = 0, ez = -1) {
        this.s = new Vec3(sx, sy, sz);
        this.e = new Vec3(ex, ey, ez);
    }

    static create(...numbers: number[]): Line {
        return new Line(...numbers);
    }
    static clone(line: Line): Line {
        return Line.copy(new Line(), line);
    }
    static copy(out: Line, line: Line): Line {
        return Line.fromPoints(out, line.s, line.e);
    }
    static set(out: Line, ...numbers: number[]): Line {
        return Line.copy(out, new Line(...numbers));
    }
    static len(line: Line): number {
        return Vec3.distance(line.s, line.e);
    }

    static fromPoints(out: Line, start: IVec3Like, end: IVec3Like): Line {
        out.s.set(start);
        out.e.set(end);
        return out;
    }

    length(): number {
        return Line.len(this);
    }
}

/** The points whose dot product with the normal `n` is `d`. */
export class Plane {
    readonly type = ShapeType.SHAPE_PLANE;
    n: Vec3;
    d: number;

    constructor(nx = 0, ny = 1, nz = 0, d = 0) {
        this.n = new Vec3(nx, ny, nz);
        this.d = d;
    }

    static create(...numbers: number[]): Plane {
        return new Plane(...numbers);
    }
    static clone(plane: Plane): Plane {
        return Plane.copy(new Plane(), plane);
    }
    static copy(out: Plane, plane: Plane): Plane {
        return Vec4.copy(out, plane);
    }
    static set(out: Plane, nx: number, ny: number, nz: number, d: number): Plane {
        return Vec4.set(out, nx, ny, nz, d);
    }

    static fromNormalAndPoint(out: Plane, normal: IVec3Like, point: IVec3Like): Plane {
        return Plane.set(out, normal.x, normal.y, normal.z, Vec3.dot(normal, point));
    }

    /** It faces the side from which the points run anticlockwise. */
    static fromPoints(out: Plane, a: IVec3Like, b: IVec3Like, c: IVec3Like): Plane {
        const normal = Vec3.clone(b).subtract(a).cross(Vec3.clone(c).subtract(a));
        return Plane.fromNormalAndPoint(out, normal.normalize(), a);
    }

    static normalize(out: Plane, plane: Plane): Plane {
        return Vec4.multiplyScalar(out, plane, 1 / (plane.n.length() || 1));
    }

    get x(): number {
        return this.n.x;
    }
    set x(value: number) {
        this.n.x = value;
    }
    get y(): number {
        return this.n.y;
    }
    set y(value: number) {
        this.n.y = value;
    }
    get z(): number {
        return this.n.z;
    }
    set z(value: number) {
        this.n.z = value;
    }
    get w(): number {
        return this.d;
    }
    set w(value: number) {
        this.d = value;
    }

    /** The coefficients of n · p - d = 0 go by the inverse transpose. */
    transform(m: Mat4): void {
        const coefficients = new Vec4(this.x, this.y, this.z, -this.d);
        const { x, y, z, w } = coefficients.transformMat4(new Mat4(m).invert().transpose());
        Plane.set(this, x, y, z, -w);
    }
}

export class Triangle {
    readonly type = ShapeType.SHAPE_TRIANGLE;
    a: Vec3;
    b: Vec3;
    c: Vec3;

    constructor(ax = 0, ay = 0, az = 0, bx = 1, by = 0, bz = 0, cx = 0, cy = 1, cz = 0) {
        this.a = new Vec3(ax, ay, az);
        this.b = new Vec3(bx, by, bz);
        this.c = new Vec3(cx, cy, cz);
    }

    /** Its defaults are not the constructor's, as in the engine. */
    static create(
        ax = 1,
        ay = 0,
        az = 0,
        bx = 0,
        by = 0,
        bz = 0,
        cx = 0,
        cy = 0,
        cz = 1,
    ): Triangle {
        return new Triangle(ax, ay, az, bx, by, bz, cx, cy, cz);
    }
    static clone(triangle: Triangle): Triangle {
        return Triangle.copy(new Triangle(), triangle);
    }
    static copy(out: Triangle, { a, b, c }: Triangle): Triangle {
        return Triangle.fromPoints(out, a, b, c);
    }
    static set(out: Triangle, ...numbers: number[]): Triangle {
        return Triangle.copy(out, new Triangle(...numbers));
    }

    static fromPoints(out: Triangle, a: IVec3Like, b: IVec3Like, c: IVec3Like): Triangle {
        out.a.set(a);
        out.b.set(b);
        out.c.set(c);
        return out;
    }
}
