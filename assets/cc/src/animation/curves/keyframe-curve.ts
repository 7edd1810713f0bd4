// Values at times, in order, and how to find those around a time.

import { bezierByTime, type BezierControlPoints } from '../../math/bezier';
import { clamp, pingPong, repeat } from '../../math/scalar';
import { easing } from '../../tween/easing';

/** Times that are nearer than this are the same. */
export const SAME_TIME = 1e-6;

export enum ExtrapolationMode {
    LINEAR,
    CLAMP,
    LOOP,
    PING_PONG,
}

/** An index into the named easings, or a curve. */
export type EasingMethod = number | BezierControlPoints;

const EASINGS = Object.values(easing);

export function eased(method: EasingMethod, ratio: number): number {
    if (typeof method !== 'number') return bezierByTime(method, ratio);
    return (EASINGS[method] ?? easing.linear)(ratio);
}

/** The keys on either side of a time. On a key, or beyond the last, they are the same one. */
export interface Interval<Key> {
    from: Key;
    to: Key;
    span: number;
    ratio: number;
}

/** `Given` is what scripts may write for a key. */
export abstract class KeyframeCurve<Key, Given = Key> {
    _times: number[] = [];
    _values: Key[] = [];
    preExtrapolation = ExtrapolationMode.CLAMP;
    postExtrapolation = ExtrapolationMode.CLAMP;

    abstract evaluate(time: number): unknown;
    protected abstract toKey(given: Given): Key;

    get keyFramesCount(): number {
        return this._times.length;
    }
    get rangeMin(): number {
        return this._times[0];
    }
    get rangeMax(): number {
        return this._times[this._times.length - 1];
    }

    *[Symbol.iterator](): Generator<[number, Key]> {
        for (const [at, time] of this._times.entries()) yield [time, this._values[at]];
    }
    keyframes(): Iterable<[number, Key]> {
        return this;
    }
    times(): Iterable<number> {
        return this._times;
    }
    values(): Iterable<Key> {
        return this._values;
    }
    getKeyframeTime(index: number): number {
        return this._times[index];
    }
    getKeyframeValue(index: number): Key {
        return this._values[index];
    }

    /** If there is none at that time, the complement (`~`) of where one would go. */
    indexOfKeyframe(time: number): number {
        const times = this._times;
        let low = 0;
        let high = times.length;
        while (low < high) {
            const middle = (low + high) >> 1;
            const gap = times[middle] - time;
            if (gap <= SAME_TIME && gap >= -SAME_TIME) return middle;
            if (gap < 0) low = middle + 1;
            else high = middle;
        }
        return ~low;
    }

    /** A key that is already at that time stays. */
    addKeyFrame(time: number, given: Given): number {
        return this.#insert(time, this.toKey(given));
    }

    removeKeyframe(index: number): void {
        this._times.splice(index, 1);
        this._values.splice(index, 1);
    }

    updateTime(index: number, time: number): void {
        const key = this._values[index];
        this.removeKeyframe(index);
        this.#insert(time, key);
    }

    assignSorted(
        timesOrPairs: Iterable<[number, Given]> | readonly number[],
        values?: readonly Given[],
    ): void {
        const pairs = values
            ? (timesOrPairs as number[]).map((time, at) => [time, values[at]] as const)
            : Array.from(timesOrPairs as Iterable<[number, Given]>);
        this._times = pairs.map(([time]) => time);
        this._values = pairs.map(([, given]) => this.toKey(given));
    }

    clear(): void {
        this.assignSorted([]);
    }

    /** The curve must have a key. */
    around(time: number): Interval<Key> {
        const times = this._times;
        const values = this._values;
        const isInside = time >= times[0] && time <= times[times.length - 1];
        const inside = isInside ? time : this.#broughtInside(time);
        const found = this.indexOfKeyframe(inside);
        if (found >= 0) return { from: values[found], to: values[found], span: 0, ratio: 0 };
        const next = ~found;
        const span = times[next] - times[next - 1];
        const ratio = (inside - times[next - 1]) / span;
        return { from: values[next - 1], to: values[next], span, ratio };
    }

    #broughtInside(time: number): number {
        const first = this.rangeMin;
        const length = this.rangeMax - first;
        if (length === 0 || Number.isNaN(time)) return first;
        const mode = time < first ? this.preExtrapolation : this.postExtrapolation;
        if (mode === ExtrapolationMode.LOOP) return first + repeat(time - first, length);
        if (mode === ExtrapolationMode.PING_PONG) return first + pingPong(time - first, length);
        return clamp(time, first, this.rangeMax);
    }

    #insert(time: number, key: Key): number {
        const found = this.indexOfKeyframe(time);
        if (found >= 0) return found;
        this._times.splice(~found, 0, time);
        this._values.splice(~found, 0, key);
        return ~found;
    }
}

/** Each value holds until the next. */
export class ObjectCurve<T = unknown> extends KeyframeCurve<T> {
    evaluate(time: number): T | undefined {
        return this._times.length > 0 ? this.around(time).from : undefined;
    }

    protected toKey(given: T): T {
        return given;
    }
}
