// One playing of an animation: its time, its fades, and the keys that it passes.

import { notShown } from '../../core/missing';
import type { ActionKey, AnimationData } from './data';
import { EventObject } from './event';

export const AnimationFadeOutMode = {
    None: 0,
    SameLayer: 1,
    SameGroup: 2,
    SameLayerAndGroup: 3,
    All: 4,
    Single: 5,
};

/** Keeps a time on the right side of a frame's edge. */
const HAIR = 1e-6;

/** A negative time or count stands for the animation's own. */
export class AnimationConfig {
    animation = '';
    name = '';
    group = '';
    layer = 0;
    playTimes = -1;
    position = 0;
    duration = -1;
    timeScale: number | undefined = undefined;
    weight = 1;
    fadeInTime = -1;
    fadeOutTime = -1;
    autoFadeOutTime = -1;
    fadeOutMode = AnimationFadeOutMode.All;
    pauseFadeIn = true;
    pauseFadeOut = true;
    actionEnabled = true;
}

/** Whom a state tells of what happens. */
export interface StateOwner {
    tell(type: string, state: AnimationState): void;
    act(key: ActionKey, state: AnimationState): void;
}

/** Whether it has faded out and can be dropped. */
export const isGone = Symbol('isGone');

export class AnimationState {
    name: string;
    group: string;
    layer: number;
    playTimes: number;
    timeScale: number;
    weight: number;
    autoFadeOutTime: number;
    fadeTotalTime: number;
    actionEnabled: boolean;
    additiveBlending = false;
    displayControl = true;
    resetToPose = true;
    #owner: StateOwner;
    /** The part of the animation that it plays, in seconds. */
    #from = 0;
    #length: number;
    /** Over all laps. It is negative when playing backwards. */
    #time = 0;
    /** The time up to which keys have been passed. */
    #reached: number;
    #owesKeyAtReached = true;
    #progress: 'waiting' | 'playing' | 'completed' = 'waiting';
    #isStopped = false;
    #isHeldByFade: boolean;
    #fade: 'in' | 'none' | 'out' | 'gone' = 'in';
    #isFadeNew = true;
    #fadeLeft: number;

    constructor(
        owner: StateOwner,
        readonly animationData: AnimationData,
        config: AnimationConfig,
    ) {
        const { duration, frameCount } = animationData;
        this.#owner = owner;
        this.name = config.name || config.animation;
        this.group = config.group;
        this.layer = config.layer;
        this.weight = config.weight;
        this.actionEnabled = config.actionEnabled;
        this.autoFadeOutTime = config.autoFadeOutTime;
        this.timeScale = config.timeScale ?? 1 / animationData.scale;
        this.playTimes = config.playTimes < 0 ? animationData.playTimes : config.playTimes;
        this.fadeTotalTime = config.fadeInTime;
        this.#fadeLeft = config.fadeInTime;
        this.#isHeldByFade = config.pauseFadeIn;
        this.#length = duration;
        const position =
            config.position === duration ? duration - HAIR : Math.abs(config.position) % duration;
        if (frameCount <= 1) {
            // A still pose plays once, even if it is asked to loop.
            this.playTimes = 1;
        } else if (config.duration > 0) {
            this.#from = position;
            this.#length = Math.min(config.duration, duration - position);
        } else {
            this.#time = position;
        }
        if (this.timeScale < 0) this.#time = this.#time > 0 ? this.#time - duration : -HAIR;
        this.#reached = this.#time;
    }

    get isPlaying(): boolean {
        return !this.#isStopped && !this.isCompleted;
    }
    get isCompleted(): boolean {
        return this.#progress === 'completed';
    }
    get isFadeIn(): boolean {
        return this.#fade === 'in';
    }
    get isFadeOut(): boolean {
        return this.#fade === 'out' || this.#fade === 'gone';
    }
    get isFadeComplete(): boolean {
        return this.#fade === 'none';
    }
    get [isGone](): boolean {
        return this.#fade === 'gone';
    }
    get _animationData(): AnimationData {
        return this.animationData;
    }
    get totalTime(): number {
        return this.#length;
    }
    get currentPlayTimes(): number {
        return this.#lapAt(this.#reached);
    }
    get currentTime(): number {
        return this.#placeAt(this.#reached);
    }

    set currentTime(time: number) {
        const inside = time === this.#length ? time - HAIR : time % this.#length;
        this.#time = inside < 0 ? inside + this.#length : inside;
        this.#reached = this.#time;
        this.#owesKeyAtReached = true;
        if (this.isCompleted) this.#progress = 'playing';
    }

    play(): void {
        this.#isStopped = false;
        this.#isHeldByFade = false;
    }
    stop(): void {
        this.#isStopped = true;
    }

    addBoneMask(): void {
        notShown('dragonBones.AnimationState.addBoneMask');
    }
    removeBoneMask(): void {
        notShown('dragonBones.AnimationState.removeBoneMask');
    }

    fadeOut(fadeOutTime: number, pausePlayhead = true): void {
        if (pausePlayhead) this.#isHeldByFade = true;
        const time = Math.max(0, fadeOutTime);
        if (this.isFadeOut && time > this.#fadeLeft) return;
        if (!this.isFadeOut) {
            this.#fade = 'out';
            this.#isFadeNew = true;
        }
        this.fadeTotalTime = time;
        this.#fadeLeft = time;
    }

    advanceTime(dt: number): void {
        if (this.#fade !== 'none') this.#advanceFade(Math.abs(dt));
        const isMoving = !this.#isStopped && !this.#isHeldByFade;
        if (isMoving) this.#time += dt * this.timeScale;
        if (this.weight === 0) return;
        if (isMoving && !this.isCompleted) this.#catchUp();
        if (this.isCompleted && this.isFadeComplete && this.autoFadeOutTime >= 0)
            this.fadeOut(this.autoFadeOutTime);
    }

    #advanceFade(dt: number): void {
        const { isFadeIn } = this;
        if (this.#isFadeNew) this.#tell(isFadeIn ? EventObject.FADE_IN : EventObject.FADE_OUT);
        this.#isFadeNew = false;
        this.#fadeLeft -= dt;
        if (this.#fadeLeft > 0) return;
        this.#fade = isFadeIn ? 'none' : 'gone';
        if (isFadeIn) this.#isHeldByFade = false;
        this.#tell(isFadeIn ? EventObject.FADE_IN_COMPLETE : EventObject.FADE_OUT_COMPLETE);
    }

    #isPastEnd(time: number): boolean {
        return this.playTimes > 0 && Math.abs(time) >= this.playTimes * this.#length;
    }

    #lapAt(time: number): number {
        return this.#isPastEnd(time) ? this.playTimes : Math.floor(Math.abs(time) / this.#length);
    }

    /** The time within the animation. */
    #placeAt(time: number): number {
        if (this.#isPastEnd(time)) return this.#from + (time < 0 ? 0 : this.#length);
        return this.#from + (time % this.#length) + (time < 0 ? this.#length : 0);
    }

    #catchUp(): void {
        if (this.#progress === 'waiting') this.#tell(EventObject.START);
        const before = this.#reached;
        const now = this.#time;
        const hasEnded = this.#isPastEnd(now);
        const hasLapped = this.#lapAt(now) !== this.#lapAt(before) && !hasEnded;
        this.#reached = now;
        this.#progress = hasEnded ? 'completed' : 'playing';
        if (this.animationData.keys.length > 0) this.#passKeys(before, now, hasLapped);
        else if (hasLapped) this.#tell(EventObject.LOOP_COMPLETE);
        this.#owesKeyAtReached = false;
        if (!hasEnded) return;
        this.#tell(EventObject.LOOP_COMPLETE);
        this.#tell(EventObject.COMPLETE);
    }

    #passKeys(before: number, now: number, hasLapped: boolean): void {
        const { keys, parent } = this.animationData;
        const inFrames = (time: number): number => time * parent.frameRate + HAIR;
        const start = inFrames(this.#from);
        const end = inFrames(this.#from + this.#length);
        const last = inFrames(this.#placeAt(before)) - (this.#owesKeyAtReached ? 2 * HAIR : 0);
        const next = inFrames(this.#placeAt(now));
        const isBackwards = now < before;
        const pass = (above: number, upTo: number): void => {
            const passed = keys.filter(({ frame }) => frame > above && frame <= upTo);
            if (isBackwards) passed.reverse();
            for (const key of passed) if (this.actionEnabled) this.#owner.act(key, this);
        };
        if (!hasLapped) return isBackwards ? pass(next, last) : pass(last, next);
        if (isBackwards) {
            pass(start - 1, last);
            this.#tell(EventObject.LOOP_COMPLETE);
            return pass(next, end);
        }
        pass(last, end);
        // The keys of the first frame come before the end of the lap, unless they are the only ones.
        const split = keys.some(({ frame }) => frame > 0) ? start : start - 1;
        pass(start - 1, split);
        this.#tell(EventObject.LOOP_COMPLETE);
        pass(split, next);
    }

    #tell(type: string): void {
        this.#owner.tell(type, this);
    }
}
