// The tweens that are running, by target, and their tick.

import { callerSite, guardedFrom, type Site } from '../core/guard';
import { isValid } from '../core/object';
import { Node } from '../scene/node';
import type { Player, Step } from './steps';

export class Run {
    paused = false;
    readonly site: Site = callerSite();
    #elapsed: number | undefined;
    #play: Player;

    constructor(
        readonly step: Step,
        readonly target: object,
        readonly loops: boolean,
        readonly tag: number,
        public speed: number,
        private readonly startTime: number,
    ) {
        this.#play = step.begin(target);
    }

    /**
     * The first tick plays the start and takes no time. So does that of each lap, which drops the
     * time left over.
     */
    advance(dt: number): void {
        const before = this.#elapsed;
        this.#elapsed = before === undefined ? this.startTime : before + dt * this.speed;
        if (this.#play(Math.min(this.#elapsed / this.step.duration, 1))) {
            this.#elapsed = before ?? this.#elapsed;
        } else if (this.#elapsed >= this.step.duration) {
            if (!this.loops) return stopRun(this);
            [this.#elapsed, this.#play] = [0, this.step.begin(this.target)];
            this.#play(0);
        }
    }
}

interface Entry {
    readonly runs: Set<Run>;
    paused: boolean;
    wasActive: boolean;
}

const entries = new Map<object, Entry>();

const isActive = (target: object): boolean => !(target instanceof Node) || target.activeInHierarchy;

export function startRun(run: Run): void {
    const entry = entries.get(run.target) ?? {
        runs: new Set(),
        paused: false,
        wasActive: isActive(run.target),
    };
    entries.set(run.target, entry);
    entry.runs.add(run);
}

export function stopRun(run: Run): void {
    entries.get(run.target)?.runs.delete(run);
}

export function runsOf(target?: object): Run[] {
    return target
        ? [...(entries.get(target)?.runs ?? [])]
        : [...entries.values()].flatMap(({ runs }) => [...runs]);
}

export function pauseTarget(target: object, paused: boolean): void {
    const entry = entries.get(target);
    if (entry) entry.paused = paused;
}

export function tickTweens(dt: number): void {
    for (const [target, entry] of entries) {
        if (!isValid(target)) entry.runs.clear();
        else if (isActive(target) !== entry.wasActive)
            [entry.paused, entry.wasActive] = [entry.wasActive, !entry.wasActive];
        for (const run of entry.paused ? [] : entry.runs) {
            if (!run.paused && run.speed !== 0 && !guardedFrom(run.site, () => run.advance(dt)))
                stopRun(run);
        }
        if (entry.runs.size === 0) entries.delete(target);
    }
}
