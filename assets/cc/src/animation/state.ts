// One clip being played on one node.

import { EventTarget, listeners } from '../core/events';
import { guarded, guardedFrom } from '../core/guard';
import type { Node } from '../scene/node';
import { methodOf } from '../scene/schedule';
import { type AnimationClip, WrapMode } from './clip';

export const AnimationEventType = {
    PLAY: 'play',
    STOP: 'stop',
    PAUSE: 'pause',
    RESUME: 'resume',
    LASTFRAME: 'lastframe',
    FINISHED: 'finished',
} as const;

const [PING_PONG, REVERSE] = [16, 32];
const playing = new Set<AnimationState>();
/** The engine tells of events after it has moved every animation on. */
const untold: (() => void)[] = [];

interface Owner {
    readonly node: Node;
    readonly [listeners]: EventTarget[typeof listeners];
}

export class AnimationState extends EventTarget {
    speed: number;
    time = 0;
    delay = 0;
    weight = 1;
    repeatCount = 1;
    isPlaying = false;
    isPaused = false;
    #wrapMode: number = WrapMode.Normal;
    #owner: Owner;
    #waited = 0;
    /** Undefined until the first frame is shown, which takes no time. */
    #shown: number | undefined;

    constructor(
        readonly clip: AnimationClip,
        readonly name: string,
        owner: Owner,
    ) {
        super();
        [this.speed, this.wrapMode, this.#owner] = [clip.speed, clip.wrapMode, owner];
    }

    get duration(): number {
        return this.clip.duration;
    }
    get length(): number {
        return this.clip.duration;
    }
    get current(): number {
        return this.#timeInClip(this.time);
    }
    get ratio(): number {
        return this.duration === 0 ? 0 : this.current / this.duration;
    }
    get isMotionless(): boolean {
        return !this.isPlaying || this.isPaused;
    }
    get wrapMode(): number {
        return this.#wrapMode;
    }
    set wrapMode(mode: number) {
        [this.#wrapMode, this.time, this.repeatCount] = [
            mode,
            0,
            mode & WrapMode.Loop ? Infinity : 1,
        ];
    }

    setTime(time: number): void {
        [this.time, this.#shown] = [time || 0, undefined];
    }
    sample(): void {
        this.clip.pose(this.#owner.node, this.current);
    }

    play(): void {
        if (this.isPlaying) return this.resume();
        [this.isPlaying, this.#waited] = [true, 0];
        this.setTime(0);
        playing.add(this);
        this.#tell(AnimationEventType.PLAY);
    }

    stop(): void {
        if (this.isPlaying) this.#tell(AnimationEventType.STOP);
        [this.isPlaying, this.isPaused] = [false, false];
        playing.delete(this);
    }

    pause(): void {
        if (this.isMotionless) return;
        this.isPaused = true;
        this.#tell(AnimationEventType.PAUSE);
    }

    resume(): void {
        if (!this.isPaused) return;
        this.isPaused = false;
        this.#tell(AnimationEventType.RESUME);
    }

    update(dt: number): void {
        if ((this.#waited += dt) < this.delay) return;
        const before = this.#shown;
        if (before !== undefined) this.time += dt * this.speed;
        const [reached, end] = [Math.abs(this.time), this.duration * this.repeatCount || 0];
        this.#shown = Math.min(reached, end);
        this.sample();
        this.#passEvents(before ?? this.#shown - 1e-9, this.#shown);
        if (before !== undefined && this.#lap(reached) > this.#lap(before))
            this.#tell(AnimationEventType.LASTFRAME);
        if (reached < end || this.repeatCount === Infinity) return;
        this.stop();
        this.#tell(AnimationEventType.FINISHED);
    }

    #lap(time: number): number {
        return this.duration > 0 ? Math.floor(time / this.duration) : 0;
    }

    #isBackwards(lap: number): boolean {
        const turns = [
            this.#wrapMode & REVERSE,
            this.#wrapMode & PING_PONG && lap % 2,
            this.time < 0,
        ];
        return turns.filter(Boolean).length % 2 === 1;
    }

    #timeInClip(time: number): number {
        const reached = Math.min(Math.abs(time), this.duration * this.repeatCount || 0);
        const lap = Math.max(0, Math.ceil(reached / this.duration || 0) - 1);
        const within = reached - lap * this.duration;
        return this.#isBackwards(lap) ? this.duration - within : within;
    }

    #passEvents(after: number, until: number): void {
        const last = Math.min(this.#lap(until), Math.ceil(this.repeatCount) - 1);
        for (let lap = Math.max(this.#lap(after), last - 8, 0); lap <= last; lap++) {
            for (const { frame, func, params } of this.clip.events) {
                const time =
                    lap * this.duration + (this.#isBackwards(lap) ? this.duration - frame : frame);
                if (time > after && time <= until)
                    untold.push(() => this.#callComponents(func, params ?? []));
            }
        }
    }

    #callComponents(name: string, args: unknown[]): void {
        for (const component of this.#owner.node?.components.slice() ?? []) {
            const method = methodOf(component, name);
            if (method) guarded(method, component, ...args);
        }
    }

    #tell(type: string): void {
        untold.push(() =>
            [this, this.#owner].forEach((each) => each[listeners].announce(type, type, this)),
        );
    }
}

export function tickAnimations(dt: number): void {
    for (const state of Array.from(playing)) {
        if (!state.isMotionless && !guardedFrom(0, () => state.update(dt))) state.stop();
    }
    for (const tell of untold.splice(0)) tell();
}
