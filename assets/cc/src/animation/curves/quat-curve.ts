// A rotation that changes with time.

import { Quat } from '../../math/quat';
import type { IQuatLike } from '../../math/value-type';
import { eased, type EasingMethod, KeyframeCurve } from './keyframe-curve';

export enum QuatInterpolationMode {
    SLERP,
    CONSTANT,
}

export class QuatKeyframeValue {
    value: IQuatLike = new Quat();
    interpolationMode = QuatInterpolationMode.SLERP;
    easingMethod: EasingMethod = 0;
}

export class QuatCurve extends KeyframeCurve<QuatKeyframeValue, Partial<QuatKeyframeValue>> {
    evaluate(time: number, out = new Quat()): Quat {
        if (this.keyFramesCount === 0) return out;
        const { from, to, ratio } = this.around(time);
        if (from === to || from.interpolationMode === QuatInterpolationMode.CONSTANT)
            return out.set(from.value);
        return Quat.slerp(out, from.value, to.value, eased(from.easingMethod, ratio));
    }

    protected toKey(given: Partial<QuatKeyframeValue>): QuatKeyframeValue {
        return Object.assign(new QuatKeyframeValue(), given, { value: new Quat(given.value) });
    }
}
