// Time and chance, as a browser offers them, but the same in every run.

import { type Callback, callerSite, guardedFrom, type Site } from '../core/guard';

/** The game always starts at noon on 1 January 2025, UTC. */
const EPOCH = Date.UTC(2025, 0, 1, 12);

interface Task {
    readonly run: () => unknown;
    readonly site: Site;
    readonly every?: number;
    due: number;
    /** A task never runs in the frame that made it, so a chain of them can't hold a frame up. */
    madeIn: number;
}

const tasks = new Map<number, Task>();
let dueNow: number[] = [];
let [frames, now, lastFrame, lastId] = [0, 0, 1 / 60, 0];

/** Milliseconds since the start. */
export const totalTime = (): number => now;
export const totalFrames = (): number => frames;
export const frameTime = (): number => lastFrame;

export function advanceClock(dt: number): void {
    [frames, now, lastFrame] = [frames + 1, now + dt * 1000, dt];
    const due = [...tasks].filter(([, task]) => task.due <= now + 1e-6 && task.madeIn < frames);
    dueNow = due
        .sort(([, a], [, b]) => a.due - b.due)
        .map(([id]) => id)
        .reverse();
}

function addTask(run: () => unknown, wait: number, repeats: boolean): number {
    const every = Math.max(Number(wait) || 0, 0);
    tasks.set(++lastId, {
        run,
        site: callerSite(),
        every: repeats ? every : undefined,
        due: now + every,
        madeIn: frames,
    });
    return lastId;
}

/** Runs just before the next frame, as the callbacks of things that load do. */
export function later(run: () => unknown): void {
    addTask(run, 0, false);
}

/** False when none is left for this frame. */
export function runNextTask(): boolean {
    const id = dueNow.pop();
    const task = id === undefined ? undefined : tasks.get(id);
    if (id !== undefined && task) {
        if (task.every === undefined) tasks.delete(id);
        else task.due = Math.max(task.due + task.every, now);
        guardedFrom(task.site, task.run);
    }
    return id !== undefined;
}

const clear = (id?: number): void => void tasks.delete(Number(id));

const SteadyDate = new Proxy(Date, {
    construct: (real, args, subclass) =>
        Reflect.construct(real, args.length > 0 ? args : [Date.now()], subclass),
    apply: (real) => new real(Date.now()).toString(),
});

export const clockGlobals = {
    Date: SteadyDate,
    performance: { now: totalTime, timeOrigin: EPOCH, mark() {}, measure() {} },
    setTimeout: (run: Callback, wait = 0, ...args: unknown[]): number =>
        addTask(() => run(...args), wait, false),
    setInterval: (run: Callback, wait = 0, ...args: unknown[]): number =>
        addTask(() => run(...args), wait, true),
    requestAnimationFrame: (run: Callback): number => addTask(() => run(now), 0, false),
    requestIdleCallback: (run: Callback): number =>
        addTask(() => run({ didTimeout: false, timeRemaining: () => 0 }), 0, false),
    cancelIdleCallback: clear,
    clearTimeout: clear,
    clearInterval: clear,
    cancelAnimationFrame: clear,
};

export function steadyDates(): void {
    Date.now = () => EPOCH + Math.floor(now);
}
