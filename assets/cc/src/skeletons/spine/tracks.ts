// Spine's AnimationState: what plays on each track, what is queued, and what is being mixed out.

import { guarded } from '../../core/guard';
import { Animation, type Event, type SkeletonData } from './data';
import { type Listener, NEVER, nextEndOf, OCCASIONS, passedBy, spanOf, TrackEntry } from './entry';
import { Notices } from './notices';

const EMPTY = new Animation('<empty>', [], 0);

export class AnimationStateData {
    defaultMix = 0;
    #mixes = new Map<string, number>();

    constructor(readonly skeletonData: SkeletonData) {}

    setMix(from: string, to: string, duration: number): void {
        this.#mixes.set(`${from}\n${to}`, duration);
    }
    setMixWith(from: Animation, to: Animation, duration: number): void {
        this.setMix(from.name, to.name, duration);
    }
    getMix(from: Animation, to: Animation): number {
        return this.#mixes.get(`${from.name}\n${to.name}`) ?? this.defaultMix;
    }
}

/** Makes the times that were applied last those that events are counted from. */
function settle(entry: TrackEntry): void {
    entry.animationLast = entry.nextAnimationLast;
    entry.trackLast = entry.nextTrackLast;
}

export class AnimationState {
    readonly tracks: (TrackEntry | null)[] = [];
    timeScale = 1;
    #notices = new Notices();

    constructor(readonly data: AnimationStateData) {}

    get listeners(): Listener[] {
        return this.#notices.listeners;
    }
    addListener(listener: Listener): void {
        this.listeners.push(listener);
    }
    /** It replaces the component's listeners, and hears every kind of event. */
    setListener(
        hear: (state: AnimationState, type: number, entry: TrackEntry, event?: Event) => void,
    ): void {
        const listener: Listener = {};
        for (const [type, occasion] of OCCASIONS.entries())
            listener[occasion] = (entry, event) =>
                guarded(hear, undefined, this, type, entry, event);
        this.listeners.splice(0, Infinity, listener);
    }
    removeListener(listener: Listener): void {
        const at = this.listeners.indexOf(listener);
        if (at >= 0) this.listeners.splice(at, 1);
    }
    clearListeners(): void {
        this.listeners.length = 0;
    }
    getCurrent(track: number): TrackEntry | null {
        return this.tracks[track] ?? null;
    }
    setAnimation(track: number, name: string, loop: boolean): TrackEntry {
        return this.setAnimationWith(track, this.#named(name), loop);
    }
    addAnimation(track: number, name: string, loop: boolean, delay = 0): TrackEntry {
        return this.addAnimationWith(track, this.#named(name), loop, delay);
    }

    setAnimationWith(track: number, animation: Animation, loop: boolean): TrackEntry {
        return this.#notices.during(() => {
            const current = this.getCurrent(track);
            const from = current && this.#interrupt(current);
            const entry = this.#entryAfter(from, track, animation, loop);
            this.#begin(entry, from);
            return entry;
        });
    }

    /** A delay of zero or less counts from the end of the entry before, less the mix. */
    addAnimationWith(track: number, animation: Animation, loop: boolean, delay = 0): TrackEntry {
        let last = this.getCurrent(track);
        while (last?.next) last = last.next;
        const entry = this.#entryAfter(last, track, animation, loop);
        entry.delay = delay;
        if (!last) {
            this.#notices.during(() => this.#begin(entry, null));
            return entry;
        }
        last.next = entry;
        if (delay > 0) return entry;
        if (spanOf(last) === 0) entry.delay = last.trackTime;
        else entry.delay += nextEndOf(last) - entry.mixDuration;
        return entry;
    }

    setEmptyAnimation(track: number, mixDuration = 0): TrackEntry {
        const entry = this.setAnimationWith(track, EMPTY, false);
        return Object.assign(entry, { mixDuration, trackEnd: mixDuration });
    }

    addEmptyAnimation(track: number, mixDuration = 0, delay = 0): TrackEntry {
        const wait = delay > 0 ? delay : delay - mixDuration;
        const entry = this.addAnimationWith(track, EMPTY, false, wait);
        return Object.assign(entry, { mixDuration, trackEnd: mixDuration });
    }

    setEmptyAnimations(mixDuration = 0): void {
        this.#forEachTrack((entry) => this.setEmptyAnimation(entry.trackIndex, mixDuration));
    }

    clearTracks(): void {
        this.#notices.during(() => {
            this.#forEachTrack((entry) => this.clearTrack(entry.trackIndex));
            this.tracks.length = 0;
        });
    }

    clearTrack(track: number): void {
        const current = this.getCurrent(track);
        if (!current) return;
        this.#notices.during(() => {
            this.tracks[track] = null;
            this.#notices.add('end', current);
            this.#dropQueue(current);
            this.#endMixes(current);
        });
    }

    /** Moves time on. Keys and completions are not told of until `apply`. */
    update(dt: number): void {
        this.#forEachTrack((entry) => this.#advance(entry, dt * this.timeScale));
    }

    apply(): void {
        this.#forEachTrack((entry) => {
            if (entry.delay > 0) return;
            this.#applyMixedOut(entry);
            this.#applyEntry(entry, true, true);
        });
    }

    #forEachTrack(visit: (current: TrackEntry) => void): void {
        if (this.tracks.length === 0) return;
        this.#notices.during(() => this.tracks.forEach((entry) => entry && visit(entry)));
    }

    #named(name: string): Animation {
        const animation = this.data.skeletonData.findAnimation(name);
        if (!animation) throw new Error(`Animation not found: ${name}`);
        return animation;
    }

    #entryAfter(
        last: TrackEntry | null,
        track: number,
        animation: Animation,
        loop: boolean,
    ): TrackEntry {
        const entry = new TrackEntry(track, animation, Boolean(loop));
        if (last) entry.mixDuration = this.data.getMix(last.animation, animation);
        return entry;
    }

    #begin(entry: TrackEntry, from: TrackEntry | null): void {
        this.tracks[entry.trackIndex] = entry;
        entry.mixingFrom = from;
        if (from) from.mixingTo = entry;
        this.#notices.add('start', entry);
    }

    /** Gives the entry to mix from. One that was never applied ends at once, and is passed over. */
    #interrupt(current: TrackEntry): TrackEntry | null {
        if (current.nextTrackLast !== NEVER) {
            this.#dropQueue(current);
            this.#notices.add('interrupt', current);
            return current;
        }
        this.#notices.add('interrupt', current);
        this.#notices.add('end', current);
        this.#dropQueue(current);
        return current.mixingFrom;
    }

    #dropQueue(entry: TrackEntry): void {
        for (let queued = entry.next; queued; queued = queued.next)
            this.#notices.add('dispose', queued);
        entry.next = null;
    }

    #advance(entry: TrackEntry, dt: number): void {
        settle(entry);
        let step = dt * entry.timeScale;
        if (entry.delay > 0) {
            const waited = Math.min(entry.delay, step);
            entry.delay -= waited;
            step -= waited;
            if (entry.delay > 0) return;
        }
        // These go by the time that was applied, so an entry completes a frame before it gives way.
        if (entry.next && entry.trackLast >= entry.next.delay) {
            this.#handOver(entry, entry.next, dt);
        } else if (!entry.next && !entry.mixingFrom && entry.trackLast >= entry.trackEnd) {
            this.clearTrack(entry.trackIndex);
        } else if (this.#advanceMix(entry, dt)) {
            this.#endMixes(entry);
        }
        entry.trackTime += step;
    }

    #handOver(entry: TrackEntry, next: TrackEntry, dt: number): void {
        const overrun = (entry.trackLast - next.delay) / entry.timeScale;
        if (entry.timeScale !== 0) next.trackTime += (overrun + dt) * next.timeScale;
        next.delay = 0;
        this.#notices.add('interrupt', entry);
        this.#begin(next, entry);
        for (let to = next; to.mixingFrom; to = to.mixingFrom) to.mixTime += dt;
    }

    /** True once every mix that leads to this entry is over. */
    #advanceMix(to: TrackEntry, dt: number): boolean {
        const from = to.mixingFrom;
        if (!from) return true;
        const areEarlierOver = this.#advanceMix(from, dt);
        settle(from);
        if (to.mixTime === 0 || to.mixTime < to.mixDuration) {
            from.trackTime += dt * from.timeScale;
            to.mixTime += dt;
            return false;
        }
        // Spine keeps an entry under later mixes while it keys a bone that the next one keys too.
        // We take it that any two animations have such a bone.
        if (to.mixDuration === 0 || to.animation === EMPTY || from.animation === EMPTY) {
            to.mixingFrom = from.mixingFrom;
            if (to.mixingFrom) to.mixingFrom.mixingTo = to;
            this.#notices.add('end', from);
        }
        return areEarlierOver;
    }

    #endMixes(to: TrackEntry): void {
        for (let from = to.mixingFrom; from; from = from.mixingFrom) this.#notices.add('end', from);
        to.mixingFrom = null;
    }

    /** An entry that is being mixed out still completes, unless the mix is a cut. */
    #applyMixedOut(to: TrackEntry): void {
        const from = to.mixingFrom;
        if (!from) return;
        this.#applyMixedOut(from);
        const isGradual = to.mixDuration > 0;
        const firesKeys = isGradual && to.mixTime / to.mixDuration < from.eventThreshold;
        this.#applyEntry(from, firesKeys, isGradual);
    }

    #applyEntry(entry: TrackEntry, firesKeys: boolean, completes: boolean): void {
        for (const passed of passedBy(entry)) {
            if (passed === 'complete' && completes) this.#notices.add('complete', entry);
            if (passed !== 'complete' && firesKeys) this.#notices.add('event', entry, passed);
        }
        entry.nextAnimationLast = entry.getAnimationTime();
        entry.nextTrackLast = entry.trackTime;
    }
}
