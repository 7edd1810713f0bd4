// Cubic Bézier curves.

/** The inner points of a curve from (0, 0) to (1, 1): x1, y1, x2, y2. */
export type BezierControlPoints = readonly number[];

/** Halving this often leaves an error of about 1e-12. */
const HALVINGS = 40;

export function bezier(a: number, b: number, c: number, d: number, t: number): number {
    const rest = 1 - t;
    return rest * rest * rest * a + 3 * t * rest * (rest * b + t * c) + t * t * t * d;
}

/** The parameter at which a curve that grows from 0 to 1 reaches `x`. */
export function parameterAt(x1: number, x2: number, x: number): number {
    if (x <= 0 || x >= 1) return x;
    let low = 0;
    let high = 1;
    for (let turn = 0; turn < HALVINGS; turn++) {
        const middle = (low + high) / 2;
        if (bezier(0, x1, x2, 1, middle) < x) low = middle;
        else high = middle;
    }
    return (low + high) / 2;
}

export function bezierByTime([x1, y1, x2, y2]: BezierControlPoints, x: number): number {
    return bezier(0, y1, y2, 1, parameterAt(x1, x2, x));
}
