// `armature.animation`: the states that an armature is playing, and the ways to start one.

import { native } from '../../native';
import type { Armature } from './armature';
import type { AnimationData } from './data';
import {
    AnimationConfig,
    AnimationFadeOutMode,
    AnimationState,
    isGone,
    type StateOwner,
} from './state';

function displaces(config: AnimationConfig, state: AnimationState): boolean {
    const sharesLayer = state.layer === config.layer;
    const sharesGroup = state.group === config.group;
    switch (config.fadeOutMode) {
        case AnimationFadeOutMode.SameLayer:
            return sharesLayer;
        case AnimationFadeOutMode.SameGroup:
            return sharesGroup;
        case AnimationFadeOutMode.SameLayerAndGroup:
            return sharesLayer && sharesGroup;
        default:
            return config.fadeOutMode === AnimationFadeOutMode.All;
    }
}

export class Animation {
    timeScale = 1;
    animations: Record<string, AnimationData>;
    lastAnimationState: AnimationState | null = null;
    /** The highest layer comes first. */
    #states: AnimationState[] = [];
    #armature: Armature;
    #owner: StateOwner;

    constructor(armature: Armature, owner: StateOwner) {
        this.#armature = armature;
        this.#owner = owner;
        this.animations = { ...armature.armatureData.animations };
    }

    get animationNames(): string[] {
        return Object.keys(this.animations);
    }
    get _animationStates(): AnimationState[] {
        return this.#states;
    }
    get animationList(): string[] {
        return this.animationNames;
    }
    get animationDataList(): AnimationData[] {
        return Object.values(this.animations);
    }
    get animationConfig(): AnimationConfig {
        return new AnimationConfig();
    }
    get lastAnimationName(): string {
        return this.lastAnimationState?.name ?? '';
    }
    get isPlaying(): boolean {
        return this.#states.some((state) => state.isPlaying);
    }
    get isCompleted(): boolean {
        return this.#states.length > 0 && this.#states.every((state) => state.isCompleted);
    }
    hasAnimation(name: string): boolean {
        return Object.hasOwn(this.animations, name);
    }
    getState(name: string): AnimationState | null {
        return this.#states.findLast((state) => state.name === name) ?? null;
    }
    getStates(): AnimationState[] {
        return this.#states;
    }

    reset(): void {
        this.#states = [];
        this.lastAnimationState = null;
    }

    stop(name: string | null = null): void {
        const states = name === null ? this.#states : [this.getState(name)];
        for (const state of states) state?.stop();
    }

    /** With no name it resumes or repeats the last animation, or else plays the default one. */
    play(name: string | null = null, playTimes = -1): AnimationState | null {
        const last = this.lastAnimationState;
        const chosen = name || last?.name || this.#armature.armatureData.defaultAnimation?.name;
        if (!name && last && !last.isPlaying && !last.isCompleted) last.play();
        else if (chosen) this.gotoAndPlayByTime(chosen, 0, playTimes);
        return this.lastAnimationState;
    }

    fadeIn(
        name: string,
        fadeInTime = -1,
        playTimes = -1,
        layer = 0,
        group: string | null = null,
        fadeOutMode = AnimationFadeOutMode.SameLayerAndGroup,
    ): AnimationState | null {
        return this.#start(name, { fadeInTime, playTimes, layer, group: group ?? '', fadeOutMode });
    }

    gotoAndPlay(
        name: string,
        fadeInTime = -1,
        duration = -1,
        playTimes = -1,
        layer = 0,
        group: string | null = null,
        fadeOutMode = AnimationFadeOutMode.SameLayerAndGroup,
    ): AnimationState | null {
        const state = this.fadeIn(name, fadeInTime, playTimes, layer, group, fadeOutMode);
        if (state && duration > 0) state.timeScale = state.totalTime / duration;
        return state;
    }

    gotoAndPlayByTime(name: string, time = 0, playTimes = -1): AnimationState | null {
        return this.#start(name, { position: time, playTimes, fadeInTime: 0 });
    }
    gotoAndPlayByFrame(name: string, frame = 0, playTimes = -1): AnimationState | null {
        return this.gotoAndPlayByProgress(
            name,
            frame / this.animations[name]?.frameCount,
            playTimes,
        );
    }
    gotoAndPlayByProgress(name: string, progress = 0, playTimes = -1): AnimationState | null {
        const time = Math.max(0, progress) * this.animations[name]?.duration;
        return this.gotoAndPlayByTime(name, time, playTimes);
    }
    gotoAndStop(name: string, time = 0): AnimationState | null {
        return this.gotoAndStopByTime(name, time);
    }
    gotoAndStopByTime(name: string, time = 0): AnimationState | null {
        return stopped(this.gotoAndPlayByTime(name, time, 1));
    }
    gotoAndStopByFrame(name: string, frame = 0): AnimationState | null {
        return stopped(this.gotoAndPlayByFrame(name, frame, 1));
    }
    gotoAndStopByProgress(name: string, progress = 0): AnimationState | null {
        return stopped(this.gotoAndPlayByProgress(name, progress, 1));
    }

    playConfig(given: AnimationConfig): AnimationState | null {
        const name = given.animation;
        if (!this.hasAnimation(name)) {
            native.log('warn', `The armature ${this.#armature.name} has no animation ${name}`);
            return null;
        }
        const data = this.animations[name];
        const same = this.#states.find((state) => state.animationData === data);
        if (same && given.fadeOutMode === AnimationFadeOutMode.Single) return same;

        const config = { ...given };
        if (config.fadeInTime < 0) config.fadeInTime = data.fadeInTime;
        if (this.#states.length === 0) config.fadeInTime = 0;
        if (config.fadeOutTime < 0) config.fadeOutTime = config.fadeInTime;
        for (const old of this.#states)
            if (displaces(config, old)) old.fadeOut(config.fadeOutTime, config.pauseFadeOut);
        const state = new AnimationState(this.#owner, data, config);
        this.#states = [...this.#states, state].sort((a, b) => b.layer - a.layer);

        for (const { childArmature } of this.#armature.getSlots()) {
            const inner = childArmature?.inheritAnimation ? childArmature.animation : undefined;
            if (inner?.hasAnimation(name) && !inner.getState(name)) inner.fadeIn(name);
        }
        if (config.fadeInTime <= 0) this.#armature.advanceTime(0);
        this.lastAnimationState = state;
        return state;
    }

    advanceTime(dt: number): void {
        if (this.#states.some((state) => state[isGone])) {
            this.#states = this.#states.filter((state) => !state[isGone]);
            if (this.lastAnimationState?.[isGone])
                this.lastAnimationState = this.#states.at(-1) ?? null;
        }
        for (const state of this.#states) state.advanceTime(Math.abs(dt) * this.timeScale);
    }

    #start(animation: string, options: Partial<AnimationConfig>): AnimationState | null {
        return this.playConfig({ ...new AnimationConfig(), ...options, animation });
    }
}

function stopped(state: AnimationState | null): AnimationState | null {
    state?.stop();
    return state;
}
