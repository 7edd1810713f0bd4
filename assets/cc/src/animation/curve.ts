// The curves of a clip, as its file has them.

import { lerp, Quat } from '../math/index';
import { easing } from '../tween/easing';

interface Keyframe<T> {
    value: T;
    interpolationMode?: number;
    easingMethod?: number | number[];
    tangentWeightMode?: number;
    rightTangent?: number;
    rightTangentWeight?: number;
    leftTangent?: number;
    leftTangentWeight?: number;
}

export interface Curve<T = unknown> {
    _times: number[];
    _values: T[];
}

const [CONSTANT, CUBIC] = [1, 2];
const [LEFT_WEIGHTED, RIGHT_WEIGHTED] = [1, 2];
const EASINGS = Object.values(easing);

/** The last key at or before the time, or the first. */
const keyAt = ({ _times }: Curve, time: number): number =>
    Math.max(
        0,
        _times.findLastIndex((each) => each <= time + 1e-6),
    );

const bezier = ([a, b, c, d]: number[], t: number): number =>
    (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t ** 3 * d;

/** The height of a Bézier curve whose x grows with its parameter. */
function heightAt(xs: number[], ys: number[], x: number): number {
    let [low, high] = [0, 1];
    for (let turn = 0; turn < 40; turn++) {
        const middle = (low + high) / 2;
        [low, high] = bezier(xs, middle) < x ? [middle, high] : [low, middle];
    }
    return bezier(ys, (low + high) / 2);
}

function eased({ easingMethod = 0 }: Keyframe<unknown>, ratio: number): number {
    if (!Array.isArray(easingMethod)) return (EASINGS[easingMethod] ?? easing.linear)(ratio);
    return heightAt(
        [0, easingMethod[0], easingMethod[2], 1],
        [0, easingMethod[1], easingMethod[3], 1],
        ratio,
    );
}

function cubic(from: Keyframe<number>, to: Keyframe<number>, span: number, ratio: number): number {
    const run = (slope: number, weight: number | undefined): number =>
        weight === undefined ? span / 3 : weight / Math.hypot(1, slope);
    const [leaving, arriving] = [from.rightTangent ?? 0, to.leftTangent ?? 0];
    const out = run(
        leaving,
        (from.tangentWeightMode ?? 0) & RIGHT_WEIGHTED ? from.rightTangentWeight : undefined,
    );
    const back = run(
        arriving,
        (to.tangentWeightMode ?? 0) & LEFT_WEIGHTED ? to.leftTangentWeight : undefined,
    );
    return heightAt(
        [0, out, span - back, span],
        [from.value, from.value + out * leaving, to.value - back * arriving, to.value],
        ratio * span,
    );
}

function between<T>(
    curve: Curve<Keyframe<T>>,
    time: number,
    mix: (from: Keyframe<T>, to: Keyframe<T>, span: number, ratio: number) => T,
): T {
    const at = keyAt(curve, time);
    const [from, to, span] = [
        curve._values[at],
        curve._values[at + 1],
        curve._times[at + 1] - curve._times[at],
    ];
    if (!to || time <= curve._times[at] || from.interpolationMode === CONSTANT) return from.value;
    return mix(from, to, span, (time - curve._times[at]) / span);
}

export function numberAt(curve: Curve, time: number): number {
    return between(curve as Curve<Keyframe<number>>, time, (from, to, span, ratio) =>
        from.interpolationMode === CUBIC
            ? cubic(from, to, span, ratio)
            : lerp(from.value, to.value, eased(from, ratio)),
    );
}

export function rotationAt(curve: Curve, time: number): Quat {
    return between(curve as Curve<Keyframe<Quat>>, time, (from, to, _, ratio) =>
        Quat.slerp(new Quat(), from.value, to.value, eased(from, ratio)),
    );
}

export const valueAt = (curve: Curve, time: number): unknown => curve._values[keyAt(curve, time)];
