// The Animation component. A cross-fade is a cut: clips are not blended.

import { Eventify } from '../core/events';
import { Component } from '../scene/component';
import { restore } from '../scene/registry';
import type { AnimationClip } from './clip';
import { AnimationEventType, AnimationState } from './state';

export class Animation extends Eventify(Component) {
    static readonly EventType = AnimationEventType;

    playOnLoad = false;
    _clips: (AnimationClip | null)[] = [];
    _defaultClip: AnimationClip | null = null;
    #states = new Map<string, AnimationState>();
    #current: AnimationState | undefined;

    get clips(): (AnimationClip | null)[] {
        return this._clips;
    }

    set clips(clips: (AnimationClip | null)[]) {
        for (const [name, state] of this.#states)
            if (this._clips.includes(state.clip)) this.removeState(name);
        for (const clip of clips) if (clip) this.createState(clip);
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

    play(name = this._defaultClip?.name): void {
        this.crossFade(name ?? '');
    }
    pause(): void {
        this.#current?.pause();
    }
    resume(): void {
        this.#current?.resume();
    }
    stop(): void {
        this.#current?.stop();
    }
    getState(name: string): AnimationState | null {
        return this.#states.get(name) ?? null;
    }

    crossFade(name: string): void {
        const state = this.#states.get(name);
        if (!state) return;
        this.stop();
        this.#current = state;
        state.play();
    }

    createState(clip: AnimationClip, name?: string): AnimationState {
        const state = new AnimationState(clip, name || clip.name, this);
        this.removeState(state.name);
        this.#states.set(state.name, state);
        return state;
    }

    removeState(name: string): void {
        this.#states.get(name)?.stop();
        this.#states.delete(name);
    }

    addClip(clip: AnimationClip, name?: string): AnimationState {
        if (!this._clips.includes(clip)) this._clips.push(clip);
        return this.createState(clip, name);
    }

    removeClip(clip: AnimationClip): void {
        for (const [name, state] of this.#states) if (state.clip === clip) this.removeState(name);
        this._clips = this._clips.filter((each) => each !== clip);
    }

    protected override onLoad(): void {
        this.clips = this._clips.slice();
    }
    protected override start(): void {
        if (this.playOnLoad && !this.#current) this.play();
    }
    protected override onEnable(): void {
        this.resume();
    }
    protected override onDisable(): void {
        this.pause();
    }
    protected override onDestroy(): void {
        for (const state of this.#states.values()) state.stop();
    }
}
