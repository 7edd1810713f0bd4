// The timers behind `schedule` and `scheduleOnce`.

import { type Callback, callerSite, guardedFrom, type Site, siteOf } from './guard';
import { System } from './system';

export const REPEAT_FOREVER = Number.MAX_VALUE - 1;

interface Timer {
    readonly callback: Callback;
    readonly site: Site;
    interval: number;
    delay: number;
    /** Calls left, after the next. */
    repeats: number;
    /** Undefined until the first tick, which only starts the clock. */
    elapsed?: number;
}

interface Entry {
    readonly timers: Set<Timer>;
    paused: boolean;
}

export interface ISchedulable {
    id?: string;
    uuid?: string;
    update?(dt: number): void;
}

export class Scheduler extends System {
    static readonly ID = 'scheduler';
    static readonly PRIORITY_SYSTEM = System.Priority.SCHEDULER;

    #entries = new Map<object, Entry>();
    #updated = new Map<ISchedulable, { priority: number; paused: boolean }>();
    #timeScale = 1;

    static enableForTarget(_target: object): void {}

    enableForTarget(_target: object): void {}

    setTimeScale(scale: number): void {
        this.#timeScale = scale;
    }
    getTimeScale(): number {
        return this.#timeScale;
    }

    /**
     * Scheduling a function again only changes its interval, even from inside its own last call.
     */
    schedule(
        first: Callback | object,
        second: Callback | object,
        interval: number,
        ...rest: [number?, number?, boolean?]
    ): void {
        // The target used to come first.
        const callback = (typeof first === 'function' ? first : second) as Callback;
        const target = typeof first === 'function' ? second : first;
        const [repeats = 0, delay = 0, paused = false] =
            rest.length < 3 ? [REPEAT_FOREVER, 0, Boolean(rest[0])] : rest;
        const entry = this.#entries.get(target) ?? { timers: new Set(), paused };
        this.#entries.set(target, entry);
        const known = this.#find(callback, target);
        if (known) known.interval = interval;
        else
            entry.timers.add({
                callback,
                site: siteOf(callback) || callerSite(),
                interval,
                delay,
                repeats,
            });
    }

    unschedule(callback: Callback, target: object): void {
        const timer = this.#find(callback, target);
        if (timer) this.#cancel(timer, target);
    }

    isScheduled(callback: Callback, target: object): boolean {
        return this.#find(callback, target) !== undefined;
    }

    scheduleUpdate(target: ISchedulable, priority = 0, paused = false): void {
        this.#updated.set(target, { priority, paused });
    }
    unscheduleUpdate(target: object): void {
        this.#updated.delete(target);
    }

    unscheduleAllForTarget(target: object): void {
        this.#entries.get(target)?.timers.clear();
        this.#entries.delete(target);
        this.unscheduleUpdate(target);
    }

    unscheduleAll(): void {
        this.unscheduleAllWithMinPriority(-Infinity);
    }
    unscheduleAllWithMinPriority(least: number): void {
        for (const target of this.#targets(least)) this.unscheduleAllForTarget(target);
    }
    pauseTarget(target: object): void {
        this.#pause(target, true);
    }
    resumeTarget(target: object): void {
        this.#pause(target, false);
    }
    resumeTargets(targets: object[]): void {
        targets.forEach((target) => this.resumeTarget(target));
    }
    isTargetPaused(target: object): boolean {
        return (this.#entries.get(target) ?? this.#updated.get(target))?.paused ?? false;
    }

    pauseAllTargets(): object[] {
        return this.pauseAllTargetsWithMinPriority(-Infinity);
    }

    pauseAllTargetsWithMinPriority(least: number): object[] {
        const targets = this.#targets(least);
        for (const target of targets) this.pauseTarget(target);
        return targets;
    }

    override update(frameTime: number): void {
        const dt = frameTime * this.#timeScale;
        if (this.#updated.size > 0) this.#updateTargets(dt);
        if (this.#entries.size === 0) return;
        this.#entries.forEach(({ timers, paused }, target) => {
            if (!paused) timers.forEach((timer) => this.#tick(timer, target, dt));
        });
    }

    #updateTargets(dt: number): void {
        const inOrder = [...this.#updated].sort(([, a], [, b]) => a.priority - b.priority);
        for (const [target, { paused }] of inOrder) {
            if (!paused && target.update)
                guardedFrom(siteOf(target.update), () => target.update?.(dt));
        }
    }

    #tick(timer: Timer, target: object, dt: number): void {
        const isFirst = timer.elapsed === undefined;
        const elapsed = (timer.elapsed = timer.elapsed === undefined ? 0 : timer.elapsed + dt);
        if (isFirst || elapsed < (timer.delay > 0 ? timer.delay : timer.interval)) return;
        guardedFrom(timer.site, () => timer.callback.call(target, elapsed));
        // Only the time past the delay is carried over, so an interval drifts by up to a frame each
        // time.
        timer.elapsed = timer.delay > 0 ? elapsed - timer.delay : 0;
        timer.delay = 0;
        if (--timer.repeats < 0) this.#cancel(timer, target);
    }

    #find(callback: Callback, target: object): Timer | undefined {
        for (const timer of this.#entries.get(target)?.timers ?? [])
            if (timer.callback === callback) return timer;
        return undefined;
    }

    #cancel(timer: Timer, target: object): void {
        const timers = this.#entries.get(target)?.timers;
        if (timers?.delete(timer) && timers.size === 0) this.#entries.delete(target);
    }

    #pause(target: object, paused: boolean): void {
        const timed = this.#entries.get(target);
        if (timed) timed.paused = paused;
        const updated = this.#updated.get(target);
        if (updated) updated.paused = paused;
    }

    /** Timers have no priority, so their targets always count. */
    #targets(leastPriority: number): object[] {
        const updated = [...this.#updated].filter(([, { priority }]) => priority >= leastPriority);
        return [...this.#entries.keys(), ...updated.map(([target]) => target)];
    }
}

export const scheduler = new Scheduler();
