// The tweens that are running, by target, and their tick.

import { callerSite, type Site } from '../core/guard';
import { isValid } from '../core/object';
import { System } from '../core/system';
import { clamp } from '../math/scalar';
import { native } from '../native';
import { Node } from '../scene/node';
import type { Player, Step, Stops } from './steps';

export interface RunOptions {
    tag: number;
    speed: number;
    /** It waits while its node is inactive. */
    followsNode: boolean;
}

export class Run {
    paused = false;
    readonly site: Site = callerSite();
    readonly stops: Stops = new Set();
    /** What is timed: the whole step, or one lap of an endless one. */
    readonly #lap: Step;
    #elapsed: number | undefined;
    #play: Player;

    constructor(
        readonly step: Step,
        readonly target: object,
        readonly options: RunOptions,
        private readonly startTime: number,
    ) {
        this.#lap = step.lap ?? step;
        this.#play = this.#lap.begin(target, this.stops);
    }

    /**
     * The first tick plays the start and takes no time. So does that of each lap, which drops the
     * time left over.
     */
    advance(dt: number): void {
        const { duration } = this.#lap;
        const before = this.#elapsed;
        this.#elapsed =
            before === undefined
                ? clamp(this.startTime, 0, duration)
                : before + dt * this.options.speed;
        if (this.#play(clamp(this.#elapsed / duration, 0, 1))) {
            this.#elapsed = before ?? this.#elapsed;
        } else if (this.#elapsed >= duration) {
            if (!this.step.lap) return actionManager.removeAction(this);
            this.#elapsed = 0;
            this.#play = this.#lap.begin(this.target, this.stops);
            this.#play(0);
        }
    }
}

const isActive = (target: object): boolean => !(target instanceof Node) || target.activeInHierarchy;

/** The runs of one target. */
class Entry {
    readonly runs = new Set<Run>();
    paused = false;
    /** Its node has become inactive. One that was so from the start holds nothing up. */
    hidden = false;
    followsNode = false;
    #wasActive: boolean;

    constructor(readonly target: object) {
        this.#wasActive = isActive(target);
    }

    resume(): void {
        this.paused = false;
        this.hidden = false;
    }

    followNode(): void {
        if (isActive(this.target) === this.#wasActive) return;
        this.#wasActive = !this.#wasActive;
        if (this.#wasActive) this.resume();
        else this.hidden = true;
    }

    advance(dt: number): void {
        if (this.followsNode) this.followNode();
        if (this.paused) return;
        for (const run of this.runs) {
            if (run.paused || run.options.speed === 0 || (this.hidden && run.options.followsNode))
                continue;
            if (!native.guardMethod(run.site, run.advance, run, +dt)) this.runs.delete(run);
        }
    }
}

/** Games reach it as `TweenSystem.instance.ActionManager`, most often to pause everything. */
class ActionManager {
    #entries = new Map<object, Entry>();

    addAction(run: Run): void {
        const entry = this.#entries.get(run.target) ?? new Entry(run.target);
        this.#entries.set(run.target, entry);
        entry.runs.add(run);
        entry.followsNode ||= run.options.followsNode;
    }

    removeAction(run: Run): void {
        this.#entries.get(run.target)?.runs.delete(run);
    }

    removeAllActions(): void {
        for (const target of this.#entries.keys()) this.removeAllActionsFromTarget(target);
    }

    removeAllActionsFromTarget(target: object): void {
        this.#entries.get(target)?.runs.clear();
        this.#entries.delete(target);
    }

    /** Only the first of each target. */
    removeActionByTag(tag: number, target?: object): void {
        for (const [first] of this.#tagged(tag, target)) if (first) this.removeAction(first);
    }

    removeAllActionsByTag(tag: number, target?: object): void {
        for (const run of this.#tagged(tag, target).flat()) this.removeAction(run);
    }

    isActionRunning(run: Run): boolean {
        return this.#entries.get(run.target)?.runs.has(run) ?? false;
    }

    getNumberOfRunningActionsInTarget(target: object): number {
        return this.#entries.get(target)?.runs.size ?? 0;
    }

    pauseTarget(target: object): void {
        const entry = this.#entries.get(target);
        if (entry) entry.paused = true;
    }
    resumeTarget(target: object): void {
        this.#entries.get(target)?.resume();
    }
    pauseTargets(targets?: object[]): void {
        for (const target of targets ?? []) this.pauseTarget(target);
    }
    resumeTargets(targets?: object[]): void {
        for (const target of targets ?? []) this.resumeTarget(target);
    }

    /** It gives the targets that it paused, for `resumeTargets`. */
    pauseAllRunningActions(): object[] {
        const moving = [...this.#entries.values()].filter(
            ({ paused, hidden }) => !paused && !hidden,
        );
        const targets = moving.map(({ target }) => target);
        this.pauseTargets(targets);
        return targets;
    }

    update(dt: number): void {
        this.#entries.forEach((entry, target) => {
            if (isValid(target)) entry.advance(dt);
            else entry.runs.clear();
            // A callback may have stopped them all and started another, which has a new entry.
            if (entry.runs.size === 0 && this.#entries.get(target) === entry)
                this.#entries.delete(target);
        });
    }

    #tagged(tag: number, target?: object): Run[][] {
        const entries = target ? [this.#entries.get(target)] : [...this.#entries.values()];
        return entries.map((entry) =>
            [...(entry?.runs ?? [])].filter((run) => run.options.tag === tag),
        );
    }
}

export const actionManager = new ActionManager();

export class TweenSystem extends System {
    static readonly ID = 'TWEEN';
    static readonly instance = new TweenSystem();

    get ActionManager(): ActionManager {
        return actionManager;
    }
    override update(dt: number): void {
        actionManager.update(dt);
    }
}
