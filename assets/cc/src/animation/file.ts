// An `.anim` file: a list of objects that refer to each other by index.

import type { Constructor } from '../core/classes';
import { Color, Quat, Rect, Size, Vec2, Vec3, Vec4 } from '../math/index';
import { KeyframeCurve, ObjectCurve } from './curves/keyframe-curve';
import { QuatCurve, QuatKeyframeValue } from './curves/quat-curve';
import { RealCurve, RealKeyframeValue } from './curves/real-curve';
import type { ClipEvent } from './events';
import { type LegacyCurve, type LegacyTarget, tracksFromLegacy } from './legacy';
import { ComponentPath, HierarchyPath, isPropertyPath, type PathStep, TrackPath } from './path';
import {
    Channel,
    ColorTrack,
    ObjectTrack,
    QuatTrack,
    RealArrayTrack,
    RealTrack,
    SizeTrack,
    Track,
    UntypedChannel,
    UntypedTrack,
    VectorTrack,
} from './tracks';

export type Fields = Record<string, unknown>;

export interface SavedClip {
    _name?: string;
    _duration?: number;
    sample?: number;
    speed?: number;
    wrapMode?: number;
    enableTrsBlending?: boolean;
    _tracks?: Track[];
    _events?: ClipEvent[];
    _exoticAnimation?: object | null;
    _embeddedPlayers?: { playable?: { clip?: object | null } | null }[];
    // The rest are from before 3.3.
    events?: ClipEvent[];
    _keys?: number[][];
    _curves?: LegacyCurve[];
    _commonTargets?: LegacyTarget[];
    curveDatas?: object;
}

/** By the last part of a saved type's name. */
const TYPES: Record<string, unknown> = {
    Vec2,
    Vec3,
    Vec4,
    Quat,
    Size,
    Rect,
    Color,
    RealCurve,
    RealKeyframeValue,
    QuatCurve,
    QuatKeyframeValue,
    ObjectCurve,
    TrackPath,
    HierarchyPath,
    ComponentPath,
    Channel,
    RealTrack,
    QuatTrack,
    ObjectTrack,
    VectorTrack,
    ColorTrack,
    SizeTrack,
    RealArrayTrack,
    UntypedTrack,
    UntypedTrackChannel: UntypedChannel,
};

function blankFor(saved: Fields): Fields {
    if (Array.isArray(saved)) return [] as unknown as Fields;
    const type = TYPES[String(saved.__type__).replace(/^cc\.(animation\.)?/, '')] as
        Constructor<Fields> | undefined;
    return type ? new type() : {};
}

export function readClip(objects: Fields[], assetOf: (uuid: string) => unknown): SavedClip {
    const made = new Map<object, Fields>();
    const visit = (value: unknown): unknown => {
        if (typeof value !== 'object' || value === null) return value;
        const link = value as Fields;
        const saved = typeof link.__id__ === 'number' ? objects[link.__id__] : link;
        if (!saved) return null;
        if (typeof saved.__uuid__ === 'string') {
            // Clips may refer to each other, and one is not yet known while it is being read.
            return String(saved.__expectedType__).includes('AnimationClip')
                ? saved
                : assetOf(saved.__uuid__);
        }
        if (made.has(saved)) return made.get(saved);
        const object = blankFor(saved);
        made.set(saved, object);
        for (const [name, field] of Object.entries(saved)) {
            if (name !== '__type__' && name !== '__editorExtras__') object[name] = visit(field);
        }
        return object;
    };
    return (visit(objects[0]) ?? {}) as SavedClip;
}

export const listOf = <T>(saved: T[] | undefined): T[] => (Array.isArray(saved) ? saved : []);

function isWholeStep(step: PathStep): boolean {
    if (step instanceof HierarchyPath) return typeof step.path === 'string';
    return step instanceof ComponentPath
        ? typeof step.component === 'string'
        : isPropertyPath(step);
}

function isWholeCurve(curve: unknown): boolean {
    if (!(curve instanceof KeyframeCurve)) return false;
    const { _times, _values } = curve;
    if (!Array.isArray(_times) || !Array.isArray(_values) || _times.length !== _values.length)
        return false;
    return (
        _times.every(Number.isFinite) &&
        (curve instanceof ObjectCurve || _values.every((key) => key?.value !== undefined))
    );
}

function isWhole(track: unknown): boolean {
    if (!(track instanceof Track) || !(track._binding?.path instanceof TrackPath)) return false;
    const steps = track.path._paths;
    const channels = track.channels();
    return (
        Array.isArray(steps) &&
        steps.every(isWholeStep) &&
        Array.isArray(channels) &&
        channels.every((channel) => isWholeCurve(channel?.curve))
    );
}

/** Those of both forms. One that is damaged is undefined, so that the others still play. */
export function tracksOf(saved: SavedClip): (Track | undefined)[] {
    const tracks: (Track | undefined)[] = [...listOf(saved._tracks)];
    try {
        tracks.push(
            ...tracksFromLegacy(
                listOf(saved._keys),
                listOf(saved._curves),
                listOf(saved._commonTargets),
            ),
        );
    } catch {
        // Old curves refer to each other, so they stand or fall together.
        tracks.push(undefined);
    }
    return tracks.map((track) => (isWhole(track) ? track : undefined));
}
