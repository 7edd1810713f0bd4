// A path through knots, or steered by them.

import { bezier } from '../math/bezier';
import { clamp01, lerp } from '../math/scalar';
import type { IVec3Like } from '../math/value-type';
import { Vec3 } from '../math/vec3';
import { ShapeType } from './shape-type';

export enum SplineMode {
    LINEAR,
    /** Each piece has four knots of its own. */
    BEZIER,
    CATMULL_ROM,
}

/** In place of the index of a piece. */
const WHOLE = 0xffffffff;

/** From `b` to `c`, leaving each at half the step between its neighbours. */
const catmullRom = (a: number, b: number, c: number, d: number, t: number): number =>
    bezier(b, b + (c - a) / 6, c - (d - b) / 6, c, t);

const CURVES = [
    (_a: number, b: number, c: number, _d: number, t: number) => lerp(b, c, t),
    bezier,
    catmullRom,
];

export class Spline {
    readonly type = ShapeType.SHAPE_SPLINE;
    mode = SplineMode.CATMULL_ROM;
    knots: Vec3[] = [];

    constructor(mode = SplineMode.CATMULL_ROM, knots: readonly IVec3Like[] = []) {
        this.setModeAndKnots(mode, knots);
    }

    static create(mode: SplineMode, knots?: readonly IVec3Like[]): Spline {
        return new Spline(mode, knots);
    }
    static clone(spline: Spline): Spline {
        return new Spline(spline.mode, spline.knots);
    }
    static copy(out: Spline, spline: Spline): Spline {
        out.setModeAndKnots(spline.mode, spline.knots);
        return out;
    }

    setModeAndKnots(mode: SplineMode, knots: readonly IVec3Like[]): void {
        this.mode = mode;
        this.knots = knots.map(Vec3.clone);
    }
    clearKnots(): void {
        this.knots.length = 0;
    }
    getKnotCount(): number {
        return this.knots.length;
    }
    addKnot(knot: IVec3Like): void {
        this.knots.push(Vec3.clone(knot));
    }
    insertKnot(index: number, knot: IVec3Like): void {
        this.knots.splice(index, 0, Vec3.clone(knot));
    }
    removeKnot(index: number): void {
        this.knots.splice(index, 1);
    }
    setKnot(index: number, knot: IVec3Like): void {
        this.knots[index].set(knot);
    }
    getKnot(index: number): Vec3 {
        return this.knots[index];
    }

    /** Each piece takes an equal share of the whole. Too few knots give the origin. */
    getPoint(share: number, piece = WHOLE): Vec3 {
        const count = this.#countPieces();
        if (count < 1) return new Vec3();
        let t = clamp01(share);
        if (piece === WHOLE) {
            piece = Math.floor(t * count);
            t = t * count - piece;
        }
        if (piece >= count) return this.knots[this.knots.length - 1].clone();
        const [a, b, c, d] = this.#knotsOf(piece);
        const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) =>
            CURVES[this.mode](a[axis], b[axis], c[axis], d[axis], t),
        );
        return new Vec3(x, y, z);
    }

    getPoints(count: number, piece = WHOLE): Vec3[] {
        return Array.from({ length: count }, (_, at) =>
            this.getPoint(at / (count - 1 || 1), piece),
        );
    }

    #countPieces(): number {
        if (this.mode !== SplineMode.BEZIER) return this.knots.length - 1;
        return this.knots.length % 4 === 0 ? this.knots.length / 4 : 0;
    }

    #knotsOf(piece: number): Vec3[] {
        if (this.mode === SplineMode.BEZIER) return this.knots.slice(4 * piece, 4 * piece + 4);
        const [from, to] = this.knots.slice(piece, piece + 2);
        return [this.knots[piece - 1] ?? from, from, to, this.knots[piece + 2] ?? to];
    }
}
