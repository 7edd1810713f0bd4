// `tweenProgress`: goals that take a vector along a curve. The curve's first knot is where it is.

import { Spline, SplineMode } from '../geometry/spline';
import { Vec3 } from '../math/vec3';
import type { ITweenCustomProperty } from './properties';

function alongSpline(mode: SplineMode, knots: Vec3[]): ITweenCustomProperty<Vec3> {
    // One goal may be on its way for several targets, each from a start of its own.
    const splines = new WeakMap<Vec3, Spline>();
    return {
        value: knots.at(-1) ?? Vec3.ZERO,
        legacyProgress: false,
        clone: Vec3.clone,
        add: (a, b) => a.clone().add(b),
        sub: (a, b) => a.clone().subtract(b),
        onStart({ start, end, relative, reversed }) {
            const origin = reversed ? end : start;
            const points = [
                origin,
                ...knots.map((knot) => (relative ? origin.clone().add(knot) : knot)),
            ];
            splines.set(start, Spline.create(mode, reversed ? points.reverse() : points));
        },
        progress: (start, _end, current, ratio) => splines.get(start)?.getPoint(ratio) ?? current,
    };
}

export const tweenProgress = {
    bezier: (...knots: Vec3[]) => alongSpline(SplineMode.BEZIER, knots),
    catmullRom: (...knots: Vec3[]) => alongSpline(SplineMode.CATMULL_ROM, knots),
};
