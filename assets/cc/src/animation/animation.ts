// The Animation component: a state for each clip, by name.

import { traitsOf } from '../core/classes';
import { Eventify } from '../core/events';
import { warn } from '../platform/console';
import { Component } from '../scene/component';
import { restore } from '../scene/registry';
import type { AnimationClip } from './clip';
import { CrossFade } from './cross-fade';
import { AnimationEventType, AnimationState } from './state';

/** It loads after the game's scripts, so a `play` in their `onLoad` finds no state yet. */
const EXECUTION_ORDER = 99;
const DEFAULT_FADE = 0.3;

export class Animation extends Eventify(Component) {
    static readonly EventType = AnimationEventType;

    playOnLoad = false;
    _clips: (AnimationClip | null)[] = [];
    _defaultClip: AnimationClip | null = null;
    #states: Record<string, AnimationState> = Object.create(null);
    #crossFade = new CrossFade();
    #hasBeenPlayed = false;

    /** Private in the engine, but games read it to list the states. */
    get _nameToState(): Record<string, AnimationState> {
        return this.#states;
    }

    get clips(): (AnimationClip | null)[] {
        return this._clips;
    }

    set clips(clips: (AnimationClip | null)[]) {
        this.#crossFade.clear();
        for (const { name, clip } of Object.values(this.#states)) {
            if (this._clips.includes(clip)) this.removeState(name);
        }
        for (const clip of clips) if (clip) this.createState(clip);
        if (!clips.includes(this._defaultClip)) this._defaultClip = null;
        this._clips = clips;
    }

    get defaultClip(): AnimationClip | null {
        return this._defaultClip;
    }

    set defaultClip(clip: AnimationClip | null) {
        this._defaultClip = clip;
        if (clip && !this._clips.includes(clip)) this.addClip(clip);
    }

    [restore]({ playOnLoad = false, _clips = [], _defaultClip = null }: Partial<Animation>): void {
        Object.assign(this, { playOnLoad, _clips, _defaultClip });
    }

    play(name?: string): void {
        this.#hasBeenPlayed = true;
        const wanted = name || this._defaultClip?.name;
        if (wanted !== undefined) this.crossFade(wanted, 0);
    }

    crossFade(name: string, duration = DEFAULT_FADE): void {
        this.#hasBeenPlayed = true;
        if (name in this.#states) this.#crossFade.crossFade(this.#states[name], duration);
    }

    // These three leave alone a state that a script has started by its own `play`.
    pause(): void {
        this.#crossFade.pause();
    }
    resume(): void {
        this.#crossFade.resume();
    }
    stop(): void {
        this.#crossFade.stop();
    }

    getState(name: string): AnimationState | null {
        return this.#states[name] ?? null;
    }
    getAnimationState(name: string): AnimationState | null {
        return this.getState(name);
    }

    createState(clip: AnimationClip, name?: string): AnimationState {
        const state = new AnimationState(clip, name);
        this.removeState(state.name);
        state._setEventTarget(this);
        if (this.node) state.initialize(this.node);
        this.#states[state.name] = state;
        return state;
    }

    removeState(name: string): void {
        this.#states[name]?.stop();
        delete this.#states[name];
    }

    addClip(clip: AnimationClip, name?: string): AnimationState {
        if (!this._clips.includes(clip)) this._clips.push(clip);
        return this.createState(clip, name);
    }

    removeClip(clip: AnimationClip, force = false): void {
        const state = Object.values(this.#states).find((each) => each.clip === clip);
        const isDefault = clip === this._defaultClip;
        if (!force && (isDefault || state?.isPlaying)) {
            warn(`The clip "${clip.name}" is in use. Pass true to removeClip to remove it anyway.`);
            return;
        }
        if (isDefault) this._defaultClip = null;
        if (state) this.removeState(state.name);
        this._clips = this._clips.filter((each) => each !== clip);
    }

    protected override onLoad(): void {
        this.clips = this._clips;
    }
    protected override start(): void {
        if (this.playOnLoad && !this.#hasBeenPlayed) this.play();
    }
    protected override onEnable(): void {
        this.#crossFade.resume();
    }
    protected override onDisable(): void {
        this.#crossFade.pause();
    }

    protected override onDestroy(): void {
        this.#crossFade.stop();
        for (const state of Object.values(this.#states)) state.destroy();
        this.#states = Object.create(null);
    }
}

traitsOf(Animation).executionOrder = EXECUTION_ORDER;
