// A transform of the plane: (x, y) becomes (a x + c y + tx, b x + d y + ty).

import { boxAround, cornersOf, type Rect } from './rect';
import type { IMat4Like, ISizeLike, IVec2Like } from './value-type';
import { Vec2 } from './vec2';

function moved<Out extends IVec2Like>(out: Out, { x, y }: IVec2Like, t: AffineTransform): Out {
    return Vec2.set(out, t.a * x + t.c * y + t.tx, t.b * x + t.d * y + t.ty);
}

export class AffineTransform {
    constructor(
        public a = 1,
        public b = 0,
        public c = 0,
        public d = 1,
        public tx = 0,
        public ty = 0,
    ) {}

    static identity(): AffineTransform {
        return new AffineTransform();
    }

    static clone(t: AffineTransform): AffineTransform {
        return new AffineTransform(t.a, t.b, t.c, t.d, t.tx, t.ty);
    }

    static concat(out: AffineTransform, first: AffineTransform, second: AffineTransform): void {
        const origin = moved(new Vec2(), { x: first.tx, y: first.ty }, second);
        Object.assign(out, {
            a: second.a * first.a + second.c * first.b,
            b: second.b * first.a + second.d * first.b,
            c: second.a * first.c + second.c * first.d,
            d: second.b * first.c + second.d * first.d,
            tx: origin.x,
            ty: origin.y,
        });
    }

    static invert(out: AffineTransform, { a, b, c, d, tx, ty }: AffineTransform): void {
        const area = a * d - b * c;
        const unturn = new AffineTransform(d / area, -b / area, -c / area, a / area);
        AffineTransform.concat(out, new AffineTransform(1, 0, 0, 1, -tx, -ty), unturn);
    }

    static fromMat4(out: AffineTransform, m: IMat4Like): void {
        Object.assign(out, new AffineTransform(m.m00, m.m01, m.m04, m.m05, m.m12, m.m13));
    }

    static transformVec2(
        out: IVec2Like,
        ...given: [IVec2Like, AffineTransform] | [number, number, AffineTransform]
    ): void {
        if (given.length === 2) moved(out, given[0], given[1]);
        else moved(out, { x: given[0], y: given[1] }, given[2]);
    }

    static transformSize(out: ISizeLike, { width, height }: ISizeLike, t: AffineTransform): void {
        out.width = t.a * width + t.c * height;
        out.height = t.b * width + t.d * height;
    }

    static transformRect(out: Rect, box: Rect, t: AffineTransform): void {
        boxAround(
            cornersOf(box).map((corner) => moved(corner, corner, t)),
            out,
        );
    }

    static transformObb(
        bottomLeft: Vec2,
        topLeft: Vec2,
        topRight: Vec2,
        bottomRight: Vec2,
        box: Rect,
        t: AffineTransform,
        flipY = true,
    ): void {
        const outs = [bottomLeft, bottomRight, topRight, topLeft];
        if (flipY) outs.reverse();
        for (const [at, corner] of cornersOf(box).entries()) moved(outs[at], corner, t);
    }
}
