// `geometry.AnimationCurve`: the older face of a `RealCurve`, which scripts edit in the inspector.

import { ExtrapolationMode } from '../animation/curves/keyframe-curve';
import {
    RealCurve,
    RealInterpolationMode,
    type RealKeyframeValue,
} from '../animation/curves/real-curve';
import { registerClass } from '../core/classes';
import { bezier } from '../math/bezier';

export enum WrapModeMask {
    Default = 0,
    Normal = 1,
    Loop = 2,
    ShouldWrap = 4,
    Clamp = 8,
    PingPong = 22,
    Reverse = 36,
}

export class Keyframe {
    time = 0;
    value = 0;
    inTangent = 0;
    outTangent = 0;
}

const REPEATING: [WrapModeMask, ExtrapolationMode][] = [
    [WrapModeMask.Loop, ExtrapolationMode.LOOP],
    [WrapModeMask.PingPong, ExtrapolationMode.PING_PONG],
];

const toMask = (mode: ExtrapolationMode): WrapModeMask =>
    REPEATING.find(([, each]) => each === mode)?.[0] ?? WrapModeMask.Clamp;
const fromMask = (mask: WrapModeMask): ExtrapolationMode =>
    REPEATING.find(([each]) => each === mask)?.[1] ?? ExtrapolationMode.CLAMP;

const cubicKey = (key: Keyframe): Partial<RealKeyframeValue> => ({
    interpolationMode: RealInterpolationMode.CUBIC,
    value: key.value,
    leftTangent: key.inTangent,
    rightTangent: key.outTangent,
});

export class AnimationCurve {
    _curve = new RealCurve();

    constructor(keys?: Keyframe[] | RealCurve | null) {
        if (keys instanceof RealCurve) {
            this._curve = keys;
            return;
        }
        this.preWrapMode = WrapModeMask.Loop;
        this.keyFrames = keys ?? [0, 1].map((time) => ({ ...new Keyframe(), time, value: 1 }));
    }

    get _internalCurve(): RealCurve {
        return this._curve;
    }

    get keyFrames(): Keyframe[] {
        return Array.from(this._curve, ([time, { value, leftTangent, rightTangent }]) =>
            Object.assign(new Keyframe(), {
                time,
                value,
                inTangent: leftTangent,
                outTangent: rightTangent,
            }),
        );
    }
    set keyFrames(keys: Keyframe[]) {
        this._curve.assignSorted(
            keys.map((key) => key.time),
            keys.map(cubicKey),
        );
    }
    get preWrapMode(): WrapModeMask {
        return toMask(this._curve.preExtrapolation);
    }
    set preWrapMode(mask: WrapModeMask) {
        this._curve.preExtrapolation = fromMask(mask);
    }
    get postWrapMode(): WrapModeMask {
        return toMask(this._curve.postExtrapolation);
    }
    set postWrapMode(mask: WrapModeMask) {
        this._curve.postExtrapolation = fromMask(mask);
    }

    addKey(key: Keyframe | null): void {
        if (key) this._curve.addKeyFrame(key.time, cubicKey(key));
        else this._curve.clear();
    }

    evaluate_slow(time: number): number {
        return this._curve.evaluate(time);
    }

    /** Unlike `evaluate_slow`, the engine's leaves a key by its in tangent and meets the next by its out. */
    evaluate(time: number): number {
        if (this._curve.keyFramesCount === 0) return 0;
        const { from, to, span, ratio } = this._curve.around(time);
        const leaving = from.value + (from.leftTangent * span) / 3;
        return bezier(
            from.value,
            leaving,
            to.value - (to.rightTangent * span) / 3,
            to.value,
            ratio,
        );
    }
}

registerClass('cc.Keyframe', Keyframe);
registerClass('cc.AnimationCurve', AnimationCurve);
