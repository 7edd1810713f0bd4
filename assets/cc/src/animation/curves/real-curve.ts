// A number that changes with time.

import { registerClass } from '../../core/classes';
import { bezier, parameterAt } from '../../math/bezier';
import { approx, inverseLerp, lerp } from '../../math/scalar';
import {
    eased,
    type EasingMethod,
    ExtrapolationMode,
    type Interval,
    KeyframeCurve,
} from './keyframe-curve';

export enum RealInterpolationMode {
    LINEAR,
    CONSTANT,
    CUBIC,
}

export enum TangentWeightMode {
    NONE,
    LEFT,
    RIGHT,
    BOTH,
}

export class RealKeyframeValue {
    value = 0;
    interpolationMode = RealInterpolationMode.LINEAR;
    easingMethod: EasingMethod = 0;
    tangentWeightMode = TangentWeightMode.NONE;
    leftTangent = 0;
    leftTangentWeight = 0;
    rightTangent = 0;
    rightTangentWeight = 0;
}

/** A Bézier curve whose handles follow the tangents. A weight is the length of a handle. */
function cubic({ from, to, span, ratio }: Interval<RealKeyframeValue>): number {
    const isLeavingWeighted = from.tangentWeightMode & TangentWeightMode.RIGHT;
    const isArrivingWeighted = to.tangentWeightMode & TangentWeightMode.LEFT;
    const leaving = isLeavingWeighted
        ? from.rightTangentWeight / Math.hypot(1, from.rightTangent)
        : span / 3;
    const arriving = isArrivingWeighted
        ? to.leftTangentWeight / Math.hypot(1, to.leftTangent)
        : span / 3;
    // Handles a third of the way along make time itself the parameter.
    const t =
        isLeavingWeighted || isArrivingWeighted
            ? parameterAt(leaving / span, 1 - arriving / span, ratio)
            : ratio;
    return bezier(
        from.value,
        from.value + leaving * from.rightTangent,
        to.value - arriving * to.leftTangent,
        to.value,
        t,
    );
}

export class RealCurve extends KeyframeCurve<
    RealKeyframeValue,
    number | Partial<RealKeyframeValue>
> {
    evaluate(time: number): number {
        const count = this._times.length;
        if (count < 2) return this._values[0]?.value ?? 0;
        if (this.preExtrapolation === ExtrapolationMode.LINEAR && time < this.rangeMin)
            return this.#extended(0, time);
        if (this.postExtrapolation === ExtrapolationMode.LINEAR && time > this.rangeMax)
            return this.#extended(count - 2, time);
        const interval = this.around(time);
        const { from, to, ratio } = interval;
        if (from === to || from.interpolationMode === RealInterpolationMode.CONSTANT)
            return from.value;
        if (from.interpolationMode === RealInterpolationMode.CUBIC) return cubic(interval);
        return lerp(from.value, to.value, eased(from.easingMethod, ratio));
    }

    isConstant(tolerance: number): boolean {
        return this._values.every(({ value }) => approx(value, this._values[0].value, tolerance));
    }

    protected toKey(given: number | Partial<RealKeyframeValue>): RealKeyframeValue {
        const fields = Object.entries(typeof given === 'number' ? { value: given } : given);
        return Object.assign(
            new RealKeyframeValue(),
            Object.fromEntries(fields.filter(([, value]) => value !== undefined)),
        );
    }

    /** Along the straight line through a key and the next. */
    #extended(at: number, time: number): number {
        const ratio = inverseLerp(this._times[at], this._times[at + 1], time);
        return lerp(this._values[at].value, this._values[at + 1].value, ratio);
    }
}

// A script's property may hold a curve, whose keys are then made by this name.
registerClass('cc.RealKeyframeValue', RealKeyframeValue);
