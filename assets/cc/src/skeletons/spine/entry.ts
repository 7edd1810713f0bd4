// One playing of an animation on a track.

import type { Callback } from '../../core/guard';
import type { Animation, Event } from './data';

/** In the order of their numbers. */
export const OCCASIONS = ['start', 'interrupt', 'end', 'dispose', 'complete', 'event'] as const;
export type Occasion = (typeof OCCASIONS)[number];
export type Listener = Partial<Record<Occasion, Callback | null>>;

/** Of the fields that end in Last, before the entry has been applied. */
export const NEVER = -1;

export class TrackEntry {
    next: TrackEntry | null = null;
    mixingFrom: TrackEntry | null = null;
    mixingTo: TrackEntry | null = null;
    listener: Listener | null = null;
    /** In a queue, it is the track time of the entry before at which this one takes over. */
    delay = 0;
    timeScale = 1;
    trackTime = 0;
    trackEnd = Number.MAX_VALUE;
    animationStart = 0;
    animationEnd: number;
    /** Events are those after the last time. The next ones become the last at each update. */
    animationLast = NEVER;
    nextAnimationLast = NEVER;
    trackLast = NEVER;
    nextTrackLast = NEVER;
    mixTime = 0;
    mixDuration = 0;
    /** While it is mixed out, it fires events up to this share of the mix. */
    eventThreshold = 0;
    attachmentThreshold = 0;
    drawOrderThreshold = 0;
    alpha = 1;
    mixBlend = 2;
    holdPrevious = false;

    constructor(
        readonly trackIndex: number,
        public animation: Animation,
        public loop: boolean,
    ) {
        this.animationEnd = animation.duration;
    }

    getAnimationTime(): number {
        if (!this.loop) return Math.min(this.animationStart + this.trackTime, this.animationEnd);
        return this.animationStart + (this.trackTime % spanOf(this) || 0);
    }
    setAnimationLast(time: number): void {
        this.animationLast = time;
        this.nextAnimationLast = time;
    }
    isComplete(): boolean {
        return this.trackTime >= spanOf(this);
    }
}

export const spanOf = (entry: TrackEntry): number => entry.animationEnd - entry.animationStart;

function hasCompleted(entry: TrackEntry): boolean {
    const { animationEnd, animationLast, trackLast, trackTime } = entry;
    if (!entry.loop)
        return animationLast < animationEnd && entry.getAnimationTime() >= animationEnd;
    const span = spanOf(entry);
    return span === 0 || trackLast % span > trackTime % span;
}

/** What an entry has passed since the update before this one, in order. */
export function passedBy(entry: TrackEntry): (Event | 'complete')[] {
    const { animationStart, animationEnd, animationLast } = entry;
    const now = entry.getAnimationTime();
    const completion = hasCompleted(entry) ? (['complete'] as const) : [];
    const keys = entry.animation.timelines[0]?.events ?? [];
    const between = (after: number, until: number): Event[] =>
        keys.filter(({ time }) => time > after && time <= until && time >= animationStart);
    if (animationLast <= now) return [...between(animationLast, now), ...completion];
    return [...between(animationLast, animationEnd), ...completion, ...between(NEVER, now)];
}

/** The track time of `last` at which it next reaches its end. */
export function nextEndOf(last: TrackEntry): number {
    const span = spanOf(last);
    if (last.loop) return span * (Math.trunc(last.trackTime / span) + 1);
    return Math.max(span, last.trackTime);
}
