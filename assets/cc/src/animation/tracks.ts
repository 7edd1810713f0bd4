// Tracks: a path to a property, and the curves that give its value. Fields have the names that
// files use.

import { Color, Size, ValueType, Vec2, Vec3, Vec4 } from '../math/index';
import { type KeyframeCurve, ObjectCurve } from './curves/keyframe-curve';
import { QuatCurve } from './curves/quat-curve';
import { RealCurve } from './curves/real-curve';
import { TrackPath } from './path';

export type AnyCurve = KeyframeCurve<unknown, never>;

export interface Range {
    min: number;
    max: number;
}

export interface Property {
    get?(): unknown;
    set(value: unknown): void;
}

/** Stands between a track and what its path leads to. */
export interface ValueProxy {
    forTarget?(target: unknown): Property | undefined;
}

export class Channel<Curve = AnyCurve> {
    constructor(
        public _curve: Curve,
        public name = '',
    ) {}

    get curve(): Curve {
        return this._curve;
    }
}

export function rangeOver(tracks: Track[]): Range {
    const curves = tracks.flatMap((track) => track.keyedCurves());
    return {
        min: Math.min(...curves.map((curve) => curve.rangeMin)),
        max: Math.max(...curves.map((curve) => curve.rangeMax)),
    };
}

export abstract class Track {
    _binding: { path: TrackPath; proxy?: ValueProxy } = { path: new TrackPath() };

    abstract channels(): Channel[];

    /** `current` reads the property, for the parts of it that have no keys. */
    abstract evaluate(time: number, current?: () => unknown): unknown;

    get path(): TrackPath {
        return this._binding.path;
    }
    set path(path: TrackPath) {
        this._binding.path = path;
    }
    get proxy(): ValueProxy | undefined {
        return this._binding.proxy;
    }
    set proxy(proxy: ValueProxy | undefined) {
        this._binding.proxy = proxy;
    }

    keyedCurves(): AnyCurve[] {
        return this.channels()
            .map(({ curve }) => curve)
            .filter((curve) => curve.keyFramesCount > 0);
    }
    range(): Range {
        return rangeOver([this]);
    }
}

abstract class SingleChannelTrack<Curve extends AnyCurve> extends Track {
    abstract _channel: Channel<Curve>;

    get channel(): Channel<Curve> {
        return this._channel;
    }
    channels(): Channel<Curve>[] {
        return [this._channel];
    }
    evaluate(time: number): unknown {
        return this._channel._curve.evaluate(time);
    }
}

export class RealTrack extends SingleChannelTrack<RealCurve> {
    _channel = new Channel(new RealCurve());
}

export class QuatTrack extends SingleChannelTrack<QuatCurve> {
    _channel = new Channel(new QuatCurve());
}

export class ObjectTrack<T = unknown> extends SingleChannelTrack<ObjectCurve<T>> {
    _channel = new Channel(new ObjectCurve<T>());
}

/** One curve for each part of a value. */
export abstract class CompoundTrack extends Track {
    _channels: Channel<RealCurve>[];

    constructor(...names: string[]) {
        super();
        this._channels = names.map((name) => new Channel(new RealCurve(), name));
    }

    /** The field that each channel sets. */
    abstract parts(): readonly (string | number)[];
    protected abstract blank(current?: () => unknown): object;

    channels(): Channel<RealCurve>[] {
        return this._channels;
    }

    evaluate(time: number, current?: () => unknown): object {
        const value = this.blank(current) as Record<string, unknown>;
        const parts = this.parts();
        let held: typeof value | undefined;
        for (let at = 0; at < parts.length; at++) {
            const curve = this._channels[at]?._curve;
            if (curve?._times.length) {
                value[parts[at]] = curve.evaluate(time);
            } else {
                held ??= current?.() as typeof held;
                if (held) value[parts[at]] = held[parts[at]];
            }
        }
        return value;
    }
}

const AXES = ['x', 'y', 'z', 'w'];
const AXES_BY_COUNT = AXES.map((_, count) => AXES.slice(0, count));

export class VectorTrack extends CompoundTrack {
    _nComponents = 4;

    constructor() {
        super('X', 'Y', 'Z', 'W');
    }

    get componentsCount(): number {
        return this._nComponents;
    }
    set componentsCount(count: number) {
        this._nComponents = count;
    }

    parts(): readonly string[] {
        return AXES_BY_COUNT[this._nComponents] ?? AXES;
    }

    protected blank(): object {
        if (this._nComponents === 4) return new Vec4();
        return this._nComponents === 3 ? new Vec3() : new Vec2();
    }
}

export class ColorTrack extends CompoundTrack {
    constructor() {
        super('Red', 'Green', 'Blue', 'Alpha');
    }

    parts(): string[] {
        return ['r', 'g', 'b', 'a'];
    }
    protected blank(): object {
        return new Color();
    }
}

export class SizeTrack extends CompoundTrack {
    constructor() {
        super('Width', 'Height');
    }

    parts(): string[] {
        return ['width', 'height'];
    }
    protected blank(): object {
        return new Size();
    }
}

export class RealArrayTrack extends CompoundTrack {
    parts(): number[] {
        return [...this._channels.keys()];
    }
    protected blank(): object {
        return [];
    }
}

export class UntypedChannel extends Channel<RealCurve> {
    constructor(public property = '') {
        super(new RealCurve());
    }
}

/** From before Creator 3.3. Its channels name their fields, and the property decides the type. */
export class UntypedTrack extends CompoundTrack {
    declare _channels: UntypedChannel[];

    parts(): string[] {
        return this._channels.map((channel) => channel.property);
    }
    protected blank(current?: () => unknown): object {
        const value = current?.();
        return value instanceof ValueType ? value.clone() : {};
    }
}
