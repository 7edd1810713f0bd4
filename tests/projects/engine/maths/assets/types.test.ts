import {
    _decorator,
    AffineTransform,
    bezier,
    bezierByTime,
    bits,
    Color,
    floatToHalf,
    halfToFloat,
    Intersection2D,
    Mat3,
    Mat4,
    math,
    Quat,
    Rect,
    Size,
    v2,
    v3,
    v4,
    Vec2,
    Vec3,
    Vec4,
} from 'cc';
import { alike, anyMatrix, anyRotation, anyScale, anyVector, TRIALS } from './chance';
import { Case, near, same } from './checks';

function vectors(): void {
    alike(v2(1, 0).rotate(Math.PI / 2), [0, 1]);
    near(v2(1, 0).signAngle(v2(0, -1)), -Math.PI / 2);
    alike(v2(3, 4).normalize(), [0.6, 0.8]);
    alike(v3().normalize(), [0, 0, 0]);
    alike(Vec2.ZERO.normalize(), [0, 0]);
    alike(Vec3.ZERO.normalize(), [0, 0, 0]);
    alike(new Vec3(null), [0, 0, 0]);
    alike(Vec3.moveTowards(v3(), v3(), v3(3, 4, 0), 2.5), [1.5, 2, 0]);
    alike(Vec3.slerp(v3(), v3(2, 0, 0), v3(0, 4, 0), 0.5), [3 * Math.SQRT1_2, 3 * Math.SQRT1_2, 0]);
    near(Vec3.slerp(v3(), v3(1, 0, 0), v3(-1, 0, 0), 0.5).x, 0);
    alike(Vec3.slerp(v3(), v3(), v3(0, 4, 0), 0.5), [0, 2, 0]);
    alike(Vec3.rotateZ(v3(), v3(2, 1, 0), v3(1, 1, 0), Math.PI / 2), [1, 2, 0]);
    alike(
        v4(1, 2, 3, 4)
            .add4f(1, 1, 1, 1)
            .clampf(v4(3, 0, 0, 0), v4(9, 9, 9, 4)),
        [3, 3, 4, 4],
    );
    alike(Vec4.inverseSafe(v4(), v4(0, 2, 4, -1)), [0, 0.5, 0.25, -1]);
    same([v2(3, 4).mag(), Vec3.dist(v3(), v3(0, 3, 4)), v4(1, 1, 1, 1).magSqr()], [5, 5, 4]);
    alike(Vec2.sub(v2(), v2(3, 4), v2(1, 1)), [2, 3]);
    same(String(v2(1, 2.345)), '(1.00, 2.35)');
}

function rotations(): void {
    alike(Quat.toEuler(v3(), Quat.fromAngleZ(new Quat(), 120), true), [0, 0, 120]);
    for (let trial = 0; trial < TRIALS; trial++) {
        const a = anyRotation();
        const b = anyRotation();
        const point = anyVector();
        const turned = Vec3.transformQuat(v3(), point, a);
        const isSameTurn = (other: Quat) => near(Math.abs(Quat.dot(a, other)), 1);
        const { x, y, z } = a.getEulerAngles(v3());
        isSameTurn(Quat.fromEuler(new Quat(), x, y, z));
        isSameTurn(Quat.fromMat3(new Quat(), new Mat3().fromQuat(a)));
        isSameTurn(Quat.fromViewUp(new Quat(), Quat.toAxisZ(v3(), a), Quat.toAxisY(v3(), a)));
        const radians = v3();
        if (Mat4.toEuler(new Mat4().fromQuat(a), radians)) {
            alike(
                new Mat4().fromQuat(a),
                Mat4.rotateZ(
                    new Mat4(),
                    Mat4.rotateX(new Mat4(), Mat4.fromYRotation(new Mat4(), radians.y), radians.x),
                    radians.z,
                ),
            );
        }
        alike(Vec3.transformMat3(v3(), point, new Mat3().fromQuat(a)), turned);
        const between = Quat.rotationTo(
            new Quat(),
            point.clone().normalize(),
            turned.clone().normalize(),
        );
        alike(Vec3.transformQuat(v3(), point, between), turned, 0.02);
        near(Quat.angle(a, a.clone().slerp(b, 0.25)), Quat.angle(a, b) / 4);
        near(Vec3.generateOrthogonal(v3(), point).dot(point), 0);
    }
}

function matrices(): void {
    for (let trial = 0; trial < TRIALS; trial++) {
        const a = anyMatrix();
        const b = anyMatrix();
        alike(a.clone().invert().multiply(a), Mat4.IDENTITY);
        near(a.clone().multiply(b).determinant(), a.determinant() * b.determinant());
        alike(
            a.clone().multiply(b).transpose(),
            b.clone().transpose().multiply(a.clone().transpose()),
        );
        const small = Mat3.fromMat4(new Mat3(), a);
        alike(small.clone().invert().multiply(small), Mat3.IDENTITY);

        const rotation = anyRotation();
        const origin = anyVector();
        const scale = anyScale();
        const point = anyVector();
        const m = new Mat4().fromRTS(rotation, origin, scale);
        const moved = point.clone().transformMat4(m);
        alike(Vec3.transformRTS(v3(), point, rotation, origin, scale), moved);
        alike(Vec3.transformInverseRTS(v3(), moved, rotation, origin, scale), point);
        alike(m.clone().invert().multiply(m), Mat4.IDENTITY);
        alike(m.getScale(v3()), scale);
        near(Math.abs(Quat.dot(m.getRotation(new Quat()), rotation)), 1);
        alike(
            point.clone().transformMat4(Mat4.fromRTSOrigin(m, rotation, Vec3.ZERO, scale, point)),
            point,
        );
    }
    const doubling = Mat4.fromScaling(new Mat4(), v3(2, 2, 2));
    same(
        [doubling.clone().translate(Vec3.UNIT_X).m12, doubling.clone().transform(Vec3.UNIT_X).m12],
        [1, 2],
    );
    same(Object.values(doubling.scale(Vec3.ZERO).invert()), Array(16).fill(0));
    alike(
        Vec2.transformMat3(
            v2(),
            v2(1, 0),
            Mat3.fromTranslation(new Mat3(), v2(5, 0)).rotate(Math.PI / 2),
        ),
        [5, 1],
    );
    alike(v3(8, 6, -1).transformMat4(Mat4.ortho(new Mat4(), 0, 8, 0, 6, 1, 9)), [1, 1, -1]);
    alike(
        v3(8, 6, -1).transformMat4(Mat4.ortho(new Mat4(), 0, 8, 0, 6, 1, 9, 0, -1, 1)),
        [1, 1, 0],
    );
    alike(
        v3(18, 9, -9).transformMat4(Mat4.perspective(new Mat4(), Math.PI / 2, 2, 1, 9)),
        [1, 1, 1],
    );
    alike(v3(2, 1, -1).transformMat4(Mat4.frustum(new Mat4(), 0, 2, 0, 1, 1, 9)), [1, 1, -1]);
    alike(v3().transformMat4(Mat4.lookAt(new Mat4(), v3(5, 0, 0), v3(), Vec3.UP)), [0, 0, -5]);
}

function plane(): void {
    const turn = new AffineTransform(0, 2, -2, 0, 10, 0);
    const back = new AffineTransform();
    AffineTransform.invert(back, turn);
    AffineTransform.concat(back, turn, back);
    alike(back, AffineTransform.identity());
    const box = new Rect();
    AffineTransform.transformRect(box, new Rect(0, 0, 3, 1), turn);
    alike(box, [8, 0, 2, 6]);
    alike(Rect.union(new Rect(), box, new Rect(0, 0, 1, 1)), [0, 0, 10, 6]);
    alike(Rect.intersection(new Rect(), box, new Rect(9, 5, 4, 4)), [9, 5, 1, 1]);
    same(
        [box.contains(v2(10, 6)), box.intersects({ x: 11, y: 0, width: 1, height: 1 })],
        [true, false],
    );
    alike(new Size(2, 2).lerp(new Size(4, 0), 0.5), [3, 1]);

    const triangle = [v2(0, 0), v2(4, 0), v2(0, 4)];
    same(
        [v2(1, 1), v2(3, 3)].map((point) => Intersection2D.pointInPolygon(point, triangle)),
        [true, false],
    );
    same(
        [1.5, 1.4].map((radius) => Intersection2D.polygonCircle(triangle, v2(3, 3), radius)),
        [true, false],
    );
    same(
        [2, 2.1].map((at) => Intersection2D.rectPolygon(new Rect(at, at, 1, 1), triangle)),
        [true, false],
    );
    same(Intersection2D.lineRect(v2(9, 1), v2(9, 2), box), false);
    near(
        [true, false].map((isSegment) =>
            Intersection2D.pointLineDistance(v2(7, 4), v2(), v2(4, 0), isSegment),
        ),
        [5, 4],
    );
}

function colours(): void {
    const bytes = ({ r, g, b, a }: Color) => [r, g, b, a];
    const fading = new Color('#f80');
    fading.a -= 300;
    same(bytes(fading), [255, 136, 0, 0]);
    same(
        [fading.toHEX('#rrggbbaa'), fading.toCSS('rgb'), fading.toRGBValue()],
        ['ff880000', 'rgb(255,136,0)', 0x0088ff],
    );
    same(bytes(new Color().fromHEX(0x102030)), [16, 32, 48, 255]);
    same(bytes(Color.BLACK.clone().lerp(Color.WHITE, 0.25)), [64, 64, 64, 255]);
    for (let trial = 0; trial < TRIALS; trial++) {
        const any = Color.fromUint32(new Color(), math.randomRangeInt(0, 2 ** 32));
        const { h, s, v } = any.toHSV();
        same(bytes(new Color(0, 0, 0, any.a).fromHSV(h, s, v)), bytes(any));
        same(bytes(Color.fromVec4(Color.toVec4(any))), bytes(any));
    }
}

function numbers(): void {
    same(
        [math.clamp(5, 3, 1), math.repeat(-1, 4), math.pingPong(5, 4), math.nextPow2(17)],
        [3, 3, 3, 32],
    );
    near(math.pseudoRandom(1), (9301 + 49297) / 233280);
    same([bits.popCount(-1), bits.log2(1023), bits.log10(1000), bits.prevPow2(17)], [32, 9, 3, 16]);
    same([bits.countTrailingZeros(40), bits.reverse(1 << 30), bits.isPow2(0)], [3, 2, false]);
    same([0b0011, 0b0110, 0b1001].map(bits.nextCombination), [0b0101, 0b1001, 0b1010]);
    same(
        [bits.interleave2(0b11, 0b01), bits.deinterleave3(bits.interleave3(5, -6, 7), 1)],
        [0b0111, -6],
    );
    same([1, -2, 65504, 2 ** -24, 0, 1e9].map(floatToHalf), [0x3c00, 0xc000, 0x7bff, 1, 0, 0x7c00]);
    same([0x3555, 1].map(halfToFloat), [1365 / 4096, 2 ** -24]);
    near(bezier(0, 8, 16, 8, 0.5), 10);
    // With x at thirds, x is the parameter.
    near(bezierByTime([1 / 3, 0, 2 / 3, 0], 0.5), 0.125);
}

@_decorator.ccclass('Types')
export class Types extends Case {
    run(): void {
        for (const check of [vectors, rotations, matrices, plane, colours, numbers]) check();
    }
}
