// `CurveRange`: a constant, a curve, or a choice between two of either. It was made for particles,
// but it is also the one way to draw a curve in a script's inspector.

import type { RealCurve } from '../animation/curves/real-curve';
import { approx, lerp } from '../math/scalar';
import { AnimationCurve, WrapModeMask } from './animation-curve';

enum Mode {
    Constant,
    Curve,
    TwoCurves,
    TwoConstants,
}

function level(): RealCurve {
    const curve = new AnimationCurve();
    curve.preWrapMode = WrapModeMask.Clamp;
    return curve._internalCurve;
}

export class CurveRange {
    static readonly Mode = Mode;

    mode = Mode.Constant;
    constant = 0;
    constantMin = 0;
    constantMax = 0;
    /** It scales only the curves. */
    multiplier = 1;
    spline = level();
    splineMin = level();
    splineMax = level();

    get curve(): AnimationCurve {
        return new AnimationCurve(this.spline);
    }
    set curve(curve: AnimationCurve) {
        this.spline = curve._internalCurve;
    }
    get curveMin(): AnimationCurve {
        return new AnimationCurve(this.splineMin);
    }
    set curveMin(curve: AnimationCurve) {
        this.splineMin = curve._internalCurve;
    }
    get curveMax(): AnimationCurve {
        return new AnimationCurve(this.splineMax);
    }
    set curveMax(curve: AnimationCurve) {
        this.splineMax = curve._internalCurve;
    }

    /** `choice` goes from the lower of two, at 0, to the upper, at 1. */
    evaluate(time: number, choice: number): number {
        switch (this.mode) {
            case Mode.Curve:
                return this.spline.evaluate(time) * this.multiplier;
            case Mode.TwoCurves:
                return (
                    lerp(this.splineMin.evaluate(time), this.splineMax.evaluate(time), choice) *
                    this.multiplier
                );
            case Mode.TwoConstants:
                return lerp(this.constantMin, this.constantMax, choice);
            default:
                return this.constant;
        }
    }

    getMax(): number {
        if (this.mode === Mode.Constant) return this.constant;
        return this.mode === Mode.TwoConstants ? this.constantMax : this.multiplier;
    }

    isZero(): boolean {
        return (
            approx(this.getMax(), 0) &&
            (this.mode !== Mode.TwoConstants || approx(this.constantMin, 0))
        );
    }
}
