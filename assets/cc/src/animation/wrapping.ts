// From the time that a clip has played for to a place in the clip.

import type { Range } from './tracks';

export enum WrapMode {
    Default = 0,
    Normal = 1,
    Loop = 2,
    PingPong = 22,
    Reverse = 36,
    LoopReverse = 38,
    PingPongReverse = 54,
}

export const hasMode = (mode: WrapMode, part: WrapMode): boolean => (mode & part) === part;

export interface Playback {
    readonly duration: number;
    readonly playbackRange: Range;
    readonly wrapMode: WrapMode;
    readonly repeatCount: number;
    readonly speed: number;
}

export interface WrappedInfo {
    time: number;
    ratio: number;
    /** -1 while it moves towards the clip's start. */
    direction: number;
    /** How many laps it has played, with the fraction. */
    iterations: number;
    stopped: boolean;
}

/** Counted from 0. The moment between two laps belongs to the earlier. */
export const lapOf = (iterations: number): number => Math.max(Math.ceil(iterations) - 1, 0);

export function wrap(time: number, playback: Playback): WrappedInfo {
    const { playbackRange, repeatCount, wrapMode } = playback;
    const length = playbackRange.max - playbackRange.min;
    if (length === 0)
        return {
            time: 0,
            ratio: 0,
            direction: 1,
            iterations: 0,
            stopped: repeatCount !== Infinity,
        };
    const played = time - playbackRange.min;
    const iterations = Math.min(Math.abs(played) / length, repeatCount);
    const lap = lapOf(iterations);
    const isOnWayBack = hasMode(wrapMode, WrapMode.PingPong) && lap % 2 === 1;
    const isReversed = isOnWayBack !== hasMode(wrapMode, WrapMode.Reverse);
    // Time that has run below zero enters each lap from its end.
    const isFromEnd = played < 0 ? !isReversed : isReversed;
    const share = isFromEnd ? 1 - (iterations - lap) : iterations - lap;
    const place = playbackRange.min + share * length;
    return {
        time: place,
        ratio: place / playback.duration,
        direction: (isReversed ? -1 : 1) * (playback.speed < 0 ? -1 : 1),
        iterations,
        stopped: iterations >= repeatCount,
    };
}
