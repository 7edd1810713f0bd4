// One clip being played on one node.

import { type EventTarget, listeners } from '../core/events';
import type { Callback } from '../core/guard';
import type { Node } from '../scene/node';
import type { AnimationClip, ClipEvaluator } from './clip';
import type { EventEvaluator } from './events';
import { animationManager } from './manager';
import { Playable } from './playable';
import type { Range } from './tracks';
import { hasMode, wrap, WrapMode, type WrappedInfo } from './wrapping';

export enum AnimationEventType {
    PLAY = 'play',
    STOP = 'stop',
    PAUSE = 'pause',
    RESUME = 'resume',
    LASTFRAME = 'lastframe',
    FINISHED = 'finished',
}

interface Audience {
    readonly isValid: boolean;
    readonly [listeners]: EventTarget[typeof listeners];
}

export class AnimationState extends Playable {
    readonly name: string;
    duration = 1;
    frameRate = 0;
    speed = 1;
    time = 0;
    weight = 1;
    repeatCount = 1;

    #wrapMode = WrapMode.Normal;
    #range: Range;
    #delay = 0;
    #delayLeft = 0;
    #audience: Audience | undefined;
    #curves: ClipEvaluator | undefined;
    #events: EventEvaluator | undefined;
    /** The first frame after a jump shows that time, and takes none. */
    #hasShownTime = false;
    #wholeLaps = 0;
    #tellsOfLaps = true;

    constructor(
        readonly clip: AnimationClip,
        name = '',
    ) {
        super();
        this.name = name || clip.name;
        this.#range = { min: 0, max: clip.duration };
    }

    get length(): number {
        return this.duration;
    }
    get current(): number {
        return wrap(this.time, this).time;
    }
    get ratio(): number {
        return wrap(this.time, this).ratio;
    }
    get curveLoaded(): boolean {
        return this.#curves !== undefined;
    }

    get wrapMode(): WrapMode {
        return this.#wrapMode;
    }
    set wrapMode(mode: WrapMode) {
        this.#wrapMode = mode;
        this.time = 0;
        this.repeatCount = hasMode(mode, WrapMode.Loop) ? Infinity : 1;
    }

    get delay(): number {
        return this.#delay;
    }
    set delay(seconds: number) {
        this.#delay = seconds;
        this.#delayLeft = seconds;
    }

    get playbackRange(): Range {
        return this.#range;
    }
    set playbackRange({ min, max }: Range) {
        this.#range = { min: Math.max(min, 0), max: Math.min(max, this.duration) };
        this.setTime(0);
    }

    /** It takes the clip's settings as they are now. Later changes to the clip don't reach it. */
    initialize(root: Node): void {
        if (this.curveLoaded) return;
        const { clip } = this;
        this.duration = clip.duration;
        this.speed = clip.speed;
        this.wrapMode = clip.wrapMode;
        this.frameRate = clip.sample;
        this.#range = { min: 0, max: clip.duration };
        this.#curves = clip.createEvaluator({ target: root, pose: this });
        if (clip.hasEvents()) this.#events = clip.createEventEvaluator(root);
    }

    destroy(): void {
        animationManager.removeAnimation(this);
        this.#curves = undefined;
    }

    /** A state has no listeners of its own. Those of its component hear of every state. */
    _setEventTarget(audience: Audience): void {
        this.#audience = audience;
    }
    on(type: string, callback: Callback, target?: unknown): void {
        this.#audience?.[listeners].add(type, callback, target);
    }
    once(type: string, callback: Callback, target?: unknown): void {
        this.#audience?.[listeners].add(type, callback, target, true);
    }
    off(type: string, callback?: Callback, target?: unknown): void {
        this.#audience?.[listeners].remove(type, callback, target);
    }
    allowLastFrameEvent(isAllowed: boolean): void {
        this.#tellsOfLaps = isAllowed;
    }
    emit(type: string, state: AnimationState = this): void {
        animationManager.pushDelayEvent(this.#tell, this, [type, state]);
    }

    setTime(time: number): void {
        this.time = time || 0;
        this.#hasShownTime = false;
        this.#events?.reset();
    }

    sample(): WrappedInfo {
        const info = wrap(this.time, this);
        // At the very end of a lap, a plain loop already shows the start of the next.
        const isRestart =
            this.#wrapMode === WrapMode.Loop &&
            this.repeatCount === Infinity &&
            Number.isInteger(info.iterations);
        this.#curves?.evaluate(isRestart ? this.#range.min : info.time);
        this.#events?.sample(info.ratio, info.direction, info.iterations);
        return info;
    }

    update(dt: number): void {
        if (this.#delayLeft > 0) this.#delayLeft -= dt;
        if (this.#delayLeft > 0) return;
        if (this.#hasShownTime) this.time += dt * this.speed;
        this.#hasShownTime = true;
        const { iterations, stopped } = this.sample();
        const isNewLap = Math.floor(iterations) > this.#wholeLaps;
        this.#wholeLaps = Math.floor(iterations);
        if (isNewLap && this.repeatCount > 1 && this.#tellsOfLaps)
            this.emit(AnimationEventType.LASTFRAME);
        if (!stopped) return;
        this.stop();
        this.emit(AnimationEventType.FINISHED);
    }

    protected onPlay(): void {
        this.setTime(this.#range.min);
        this.#delayLeft = this.#delay;
        animationManager.addAnimation(this);
        this.emit(AnimationEventType.PLAY);
    }

    protected onStop(): void {
        animationManager.removeAnimation(this);
        this.emit(AnimationEventType.STOP);
    }

    protected onPause(): void {
        animationManager.removeAnimation(this);
        this.emit(AnimationEventType.PAUSE);
    }

    protected onResume(): void {
        animationManager.addAnimation(this);
        this.emit(AnimationEventType.RESUME);
    }

    #tell(type: string, state: AnimationState): void {
        if (this.#audience?.isValid) this.#audience[listeners].announce(type, type, state);
    }
}
