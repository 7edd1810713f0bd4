// An animation clip: its length, its events, and tracks that set properties.

import { Asset } from '../assets/asset';
import { classNamed, type Constructor } from '../core/classes';
import { notSimulated } from '../core/missing';
import { Color, Size, Vec2, Vec3, Vec4 } from '../math/index';
import type { Node } from '../scene/node';
import { type Curve, numberAt, rotationAt, valueAt } from './curve';

export const WrapMode = {
    Default: 0,
    Normal: 1,
    Loop: 2,
    PingPong: 22,
    Reverse: 36,
    LoopReverse: 38,
    PingPongReverse: 54,
} as const;

export interface ClipEvent {
    /** In seconds. */
    frame: number;
    func: string;
    params: unknown[];
}

type Step = string | number | { path: string } | { component: string };

interface Track {
    __type__: string;
    _binding: { path: { _paths: Step[] }; proxy?: unknown };
    _channel?: { _curve: Curve };
    _channels?: { _curve: Curve }[];
    _nComponents?: number;
}

type Fields = Record<string | number, unknown>;

/** Follows a file's links, and makes its vectors and assets. */
function linked(objects: Fields[], assetOf: (uuid: string) => unknown): Fields {
    const done = new Map<object, unknown>();
    const visit = (value: unknown): unknown => {
        if (typeof value !== 'object' || value === null) return value;
        const { __id__, __uuid__, __type__ } = value as Fields;
        if (typeof __id__ === 'number') return visit(objects[__id__]);
        if (typeof __uuid__ === 'string')
            return String((value as Fields).__expectedType__).includes('Clip')
                ? null
                : assetOf(__uuid__);
        if (done.has(value)) return done.get(value);
        const type = /^cc\.(Vec.|Quat|Size|Color|Rect)$/.test(String(__type__))
            ? (classNamed(String(__type__)) as Constructor)
            : undefined;
        const made = (type ? new type() : Array.isArray(value) ? [] : {}) as Fields;
        done.set(value, made);
        for (const [name, each] of Object.entries(value)) made[name] = visit(each);
        return made;
    };
    return visit(objects[0]) as Fields;
}

function follow(from: unknown, step: Step): unknown {
    if (from === null || from === undefined) return undefined;
    if (typeof step !== 'object') return (from as Fields)[step];
    return 'path' in step
        ? (from as Node).getChildByPath(step.path)
        : (from as Node).getComponent(step.component);
}

const COMPOUNDS: Record<string, (parts: number) => [Constructor, string[]]> = {
    'cc.animation.VectorTrack': (parts) => [
        [Vec2, Vec3, Vec4][parts - 2] ?? Vec4,
        ['x', 'y', 'z', 'w'].slice(0, parts),
    ],
    'cc.animation.SizeTrack': () => [Size, ['width', 'height']],
    'cc.animation.ColorTrack': () => [Color, ['r', 'g', 'b', 'a']],
};

const SINGLES: Record<string, (curve: Curve, time: number) => unknown> = {
    'cc.animation.RealTrack': numberAt,
    'cc.animation.QuatTrack': rotationAt,
    'cc.animation.ObjectTrack': valueAt,
};

function play(track: Track, root: Node, time: number): void {
    const steps = track._binding.path._paths;
    const [owner, name] = [
        steps.slice(0, -1).reduce(follow, root) as Fields | undefined,
        steps.at(-1),
    ];
    if (!owner || name === undefined || typeof name === 'object' || track._binding.proxy) return;
    const [single, compound] = [SINGLES[track.__type__], COMPOUNDS[track.__type__]];
    if (single) {
        if (track._channel?._curve._times.length) owner[name] = single(track._channel._curve, time);
    } else if (compound) {
        const [type, axes] = compound(track._nComponents ?? 4);
        const curves = axes
            .map((_, at) => track._channels?.[at]?._curve)
            .map((curve) => (curve?._times.length ? curve : undefined));
        // An axis with no keys keeps its value.
        const values = curves.map((curve, at) => [
            axes[at],
            curve ? numberAt(curve, time) : (owner[name] as Fields)?.[axes[at]],
        ]);
        if (curves.some(Boolean))
            owner[name] = Object.assign(new type(), Object.fromEntries(values));
    } else {
        notSimulated(track.__type__);
    }
}

export class AnimationClip extends Asset {
    static readonly WrapMode = WrapMode;

    sample = 60;
    speed = 1;
    wrapMode: number = WrapMode.Normal;
    duration = 0;
    events: ClipEvent[] = [];
    #tracks: Track[] = [];
    #hasOldCurves = false;

    static createWithSpriteFrames(frames: unknown[], sample: number): AnimationClip {
        const clip = new AnimationClip();
        [clip.sample, clip.duration] = [
            sample || clip.sample,
            frames.length / (sample || clip.sample),
        ];
        const _curve = { _times: frames.map((_, at) => at / clip.sample), _values: frames };
        const _binding = { path: { _paths: [{ component: 'cc.Sprite' }, 'spriteFrame'] } };
        clip.#tracks = [{ __type__: 'cc.animation.ObjectTrack', _binding, _channel: { _curve } }];
        return clip;
    }

    static fromFile(json: Fields | Fields[], assetOf: (uuid: string) => unknown): AnimationClip {
        const {
            _name,
            sample = 60,
            speed = 1,
            wrapMode = 1,
            _duration = 0,
            _events,
            events,
            _tracks = [],
            curveDatas,
            _curves,
        } = linked([json].flat(), assetOf);
        const clip = Object.assign(new AnimationClip(), {
            name: _name,
            sample,
            speed,
            wrapMode,
            duration: _duration,
            events: _events ?? events ?? [],
        });
        clip.#tracks = _tracks as Track[];
        clip.#hasOldCurves = [curveDatas, _curves].some(
            (curves) => Object.keys(curves ?? {}).length > 0,
        );
        return clip;
    }

    addTrack(): void {
        notSimulated('AnimationClip.addTrack');
    }
    updateEventDatas(): void {}

    /** Sets every property that the clip animates. */
    pose(root: Node, time: number): void {
        if (this.#hasOldCurves)
            notSimulated(`the curves of ${this.file}, saved before Creator 3.3`);
        for (const track of this.#tracks) if (root.isValid) play(track, root, time);
    }
}
