// Clips as Creator saved them before 3.3, and as scripts may still write them: shared lists of
// times, and curves that refer to one by its index.

import { Color, Quat, Size, Vec2, Vec3, Vec4 } from '../math/index';
import { easing } from '../tween/easing';
import type { EasingMethod } from './curves/keyframe-curve';
import { QuatInterpolationMode } from './curves/quat-curve';
import { type RealCurve, RealInterpolationMode } from './curves/real-curve';
import { type PathStep, TrackPath } from './path';
import {
    ColorTrack,
    type CompoundTrack,
    ObjectTrack,
    QuatTrack,
    RealTrack,
    SizeTrack,
    type Track,
    UntypedChannel,
    UntypedTrack,
    type ValueProxy,
    VectorTrack,
} from './tracks';

type LegacyEasing = string | number[] | null;

interface CurveData {
    /** Negative for one value that holds throughout. */
    keys: number;
    values: unknown[];
    interpolate?: boolean;
    easingMethod?: LegacyEasing;
    easingMethods?: Record<number, LegacyEasing>;
}

export interface LegacyTarget {
    modifiers: PathStep[];
    valueAdapter?: ValueProxy;
}

export interface LegacyCurve extends LegacyTarget {
    /** With this, it moves one field of a target that it shares with other curves. */
    commonTarget?: number;
    data: CurveData;
}

function easingAt(data: CurveData, at: number): EasingMethod {
    const method = (data.easingMethods ? data.easingMethods[at] : data.easingMethod) ?? 'linear';
    return typeof method === 'string' ? Math.max(Object.keys(easing).indexOf(method), 0) : method;
}

function fillCurve(
    curve: RealCurve,
    times: number[],
    data: CurveData,
    part?: string | number,
): void {
    const keys = data.values.map((value, at) => ({
        value: Number(part === undefined ? value : Reflect.get(value as object, part)),
        interpolationMode:
            data.interpolate === false
                ? RealInterpolationMode.CONSTANT
                : RealInterpolationMode.LINEAR,
        easingMethod: easingAt(data, at),
    }));
    curve.assignSorted(times, keys);
}

function compoundTrackFor(value: unknown): CompoundTrack | undefined {
    if (value instanceof Color) return new ColorTrack();
    if (value instanceof Size) return new SizeTrack();
    const vector = [Vec2, Vec3, Vec4].findIndex((type) => value instanceof type);
    return vector < 0
        ? undefined
        : Object.assign(new VectorTrack(), { componentsCount: vector + 2 });
}

function trackOf(times: number[], data: CurveData): Track {
    const [first] = data.values;
    if (typeof first === 'number') {
        const track = new RealTrack();
        fillCurve(track.channel.curve, times, data);
        return track;
    }
    if (first instanceof Quat) {
        const track = new QuatTrack();
        const interpolationMode =
            data.interpolate === false
                ? QuatInterpolationMode.CONSTANT
                : QuatInterpolationMode.SLERP;
        const keys = (data.values as Quat[]).map((value, at) => ({
            value,
            interpolationMode,
            easingMethod: easingAt(data, at),
        }));
        track.channel.curve.assignSorted(times, keys);
        return track;
    }
    const compound = compoundTrackFor(first);
    if (compound) {
        for (const [at, part] of compound.parts().entries())
            fillCurve(compound.channels()[at].curve, times, data, part);
        return compound;
    }
    const track = new ObjectTrack();
    track.channel.curve.assignSorted(times, data.values);
    return track;
}

function aimed<T extends Track>(track: T, { modifiers, valueAdapter }: LegacyTarget): T {
    track.path = new TrackPath([...modifiers]);
    track.proxy = valueAdapter;
    return track;
}

export function tracksFromLegacy(
    keys: number[][],
    curves: LegacyCurve[],
    commonTargets: LegacyTarget[],
): Track[] {
    const shared = commonTargets.map((target) => aimed(new UntypedTrack(), target));
    const tracks: Track[] = [...shared];
    for (const curve of curves) {
        const { data, commonTarget, modifiers } = curve;
        const times = (keys[data.keys] ?? [0]).slice(0, data.values.length);
        if (typeof commonTarget === 'number') {
            const channel = new UntypedChannel(String(modifiers[0]));
            fillCurve(channel.curve, times, data);
            shared[commonTarget].channels().push(channel);
        } else {
            tracks.push(aimed(trackOf(times, data), curve));
        }
    }
    return tracks;
}
