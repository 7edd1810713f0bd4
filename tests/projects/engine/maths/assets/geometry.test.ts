import { _decorator, CurveRange, geometry, Mat4, Quat, v3, Vec3 } from 'cc';
import { alike, anyRotation, anyScale, anyVector, TRIALS } from './chance';
import { Case, near, same } from './checks';

const {
    AABB,
    AnimationCurve,
    Capsule,
    distance,
    intersect,
    Line,
    OBB,
    Plane,
    Ray,
    Sphere,
    Spline,
    SplineMode,
    Triangle,
} = geometry;

function capsuleAt(center: Vec3, rotation = new Quat()): geometry.Capsule {
    const capsule = new Capsule(1, 2);
    capsule.center.set(center);
    capsule.rotation.set(rotation);
    capsule.updateCache();
    return capsule;
}

function casts(): void {
    const right = new Ray(-5, 0, 0, 1, 0, 0);
    const diamond = new OBB();
    diamond.orientation.fromQuat(Quat.fromAngleZ(new Quat(), 45));
    near(intersect.rayAABB(right, new AABB()), 4);
    near(intersect.rayAABB(right, new AABB(-5, 0, 0, 2, 2, 2)), 2);
    near(intersect.rayAABB(right, new AABB(0, 3, 0)), 0);
    near(intersect.rayOBB(right, diamond), 5 - Math.SQRT2);
    near(intersect.raySphere(right, new Sphere(0, 3, 0, 5)), 1);
    near(intersect.raySphere(right, new Sphere(-9, 0, 0, 1)), 0);
    near(intersect.rayPlane(right, new Plane(1, 0, 0, 2)), 7);
    near(
        [0, 2.6, 3.1].map((y) => intersect.rayCapsule(right, capsuleAt(v3(0, y, 0)))),
        [4, 4.2, 0],
    );
    const upwards = new Ray(0.2, 0.2, -3, 0, 0, 1);
    near(
        [false, true].map((both) => intersect.rayTriangle(upwards, new Triangle(), both)),
        [0, 3],
    );
    near(
        [-2, 0].map((end) => intersect.lineAABB(new Line(-5, 0, 0, end, 0, 0), new AABB())),
        [0, 4],
    );
    near(intersect.linePlane(new Line(0, 1, 0, 0, -3, 0), new Plane()), 0.25);
    const point = v3();
    same(intersect.lineTriangle(new Line(0.2, 0.3, 1, 0.2, 0.3, -1), new Triangle(), point), 1);
    alike(point, [0.2, 0.3, 0]);
    near([intersect.resolve(new AABB(), right), intersect.ray_aabb(right, new AABB())], [4, 4]);
    same(
        [2.4, 2.5].map((x) => intersect.aabbWithOBB(new AABB(x, 0, 0), diamond)),
        [1, 0],
    );
}

/** A ray that is aimed at a solid from outside meets it on its surface. */
function hitsLieOnSurfaces(): void {
    for (let trial = 0; trial < TRIALS; trial++) {
        const box = new OBB();
        box.center.set(anyVector());
        box.halfExtents.set(anyScale());
        box.orientation.fromQuat(anyRotation());
        const ray = Ray.fromPoints(new Ray(), Vec3.random(v3(), 20), box.center);
        const at = (along: number) => Vec3.scaleAndAdd(v3(), ray.o, ray.d, along);
        const toBox = intersect.rayOBB(ray, box);
        same(
            [-1e-4, 1e-4].map((step) => intersect.obbPoint(box, at(toBox + step))),
            [false, true],
        );

        const capsule = capsuleAt(box.center, anyRotation());
        const toCapsule = intersect.rayCapsule(ray, capsule);
        const dotAt = ({ x, y, z }: Vec3) => new Sphere(x, y, z, 0);
        same(
            [-1e-4, 1e-4].map((step) =>
                intersect.sphereCapsule(dotAt(at(toCapsule + step)), capsule),
            ),
            [false, true],
        );
    }
}

function overlaps(): void {
    same(
        [2, 2.1].map((x) => intersect.aabbWithAABB(new AABB(), new AABB(x, 0, 0))),
        [true, false],
    );
    same(
        [5.1, 4.9].map((r) => intersect.sphereAABB(new Sphere(4, 5, 0, r), new AABB())),
        [true, false],
    );
    same(
        [-2, 2, 0.5].map((y) => intersect.aabbPlane(new AABB(0, y, 0), new Plane())),
        [-1, 0, 1],
    );
    const lying = Quat.fromAngleZ(new Quat(), 90);
    const touches = (center: Vec3) =>
        intersect.capsuleWithCapsule(capsuleAt(v3()), capsuleAt(center, lying));
    same([v3(0, 0, 1.9), v3(0, 0, 2.1), v3(3.9, 0, 0), v3(3.5, 3.5, 0)].map(touches), [
        true,
        false,
        true,
        false,
    ]);
    same(
        [1.9, 2.1].map((x) => intersect.obbCapsule(new OBB(), capsuleAt(v3(x, 0, 0)))),
        [1, 0],
    );
    alike(distance.pt_point_aabb(v3(), v3(5, 0.5, -3), new AABB()), [1, 0.5, -1]);
    alike(distance.pt_point_plane(v3(), v3(1, 5, 2), new Plane(0, 1, 0, 2)), [1, 2, 2]);
}

function shapes(): void {
    const merged = AABB.merge(new AABB(), new AABB(), new AABB(4, 0, 0));
    alike([merged.center.x, merged.halfExtents.x], [2, 3]);
    alike(
        AABB.transform(merged, merged, Mat4.fromZRotation(new Mat4(), Math.PI / 2)).halfExtents,
        [1, 3, 1],
    );
    const ball = new Sphere();
    ball.mergePoint(v3(5, 0, 0));
    alike([ball.center.x, ball.radius], [2, 3]);
    const floor = new Plane();
    floor.transform(Mat4.fromTranslation(new Mat4(), v3(0, 3, 0)));
    near(distance.point_plane(v3(), floor), -3);
}

function curves(): void {
    const knots = [v3(0, 0, 0), v3(0, 8, 0), v3(8, 8, 0), v3(8, 0, 0)];
    alike(Spline.create(SplineMode.LINEAR, knots).getPoint(0.5), [4, 8, 0]);
    alike(Spline.create(SplineMode.BEZIER, knots).getPoint(0.5), [4, 6, 0]);
    const smooth = Spline.create(SplineMode.CATMULL_ROM, knots);
    // Halfway, the weights of the four knots are -1, 9, 9 and -1 sixteenths.
    alike(smooth.getPoint(0.5), [4, 9, 0]);
    for (const [at, point] of smooth.getPoints(4).entries()) alike(point, knots[at]);
    const rise = new AnimationCurve(
        [0, 1].map((time) => ({ time, value: 32 * time, inTangent: 0, outTangent: 0 })),
    );
    near(
        [0.25, 2, -0.75].map((time) => rise.evaluate(time)),
        [5, 32, 5],
    );
    const range = Object.assign(new CurveRange(), {
        constantMin: 2,
        constantMax: 6,
        multiplier: 2,
    });
    range.curve = rise;
    range.curveMax = rise;
    const inMode = (mode: number) => Object.assign(range, { mode }).evaluate(0.25, 0.5);
    // Constant, Curve, TwoCurves and TwoConstants. A curve that was never set is 1 throughout.
    near([0, 1, 2, 3].map(inMode), [0, 10, 6, 4]);
}

@_decorator.ccclass('Geometry')
export class Geometry extends Case {
    run(): void {
        for (const check of [casts, hitsLieOnSurfaces, overlaps, shapes, curves]) check();
    }
}
