// Time and chance, as a browser offers them, but the same in every run.

import { type Callback, callerSite, guardedFrom, type Site } from '../core/guard';

/** The game always starts at noon on 1 January 2025, UTC. */
const EPOCH = Date.UTC(2025, 0, 1, 12);

interface Task {
    readonly id: number;
    readonly run: () => unknown;
    readonly site: Site;
    readonly every?: number;
    due: number;
    /** A task never runs in the frame that made it, so a chain of them can't hold a frame up. */
    madeIn: number;
}

const tasks = new Map<number, Task>();
/** The next is last. */
let dueNow: Task[] = [];
let [frames, now, lastFrame, lastId] = [0, 0, 1 / 60, 0];

/** Milliseconds since the start. */
export const totalTime = (): number => now;
export const totalFrames = (): number => frames;
export const frameTime = (): number => lastFrame;

export function advanceClock(dt: number): void {
    frames++;
    now += dt * 1000;
    lastFrame = dt;
    dueNow = [];
    if (tasks.size === 0) return;
    tasks.forEach(noteIfDue);
    if (dueNow.length > 1) dueNow.sort((a, b) => a.due - b.due).reverse();
}

function noteIfDue(task: Task): void {
    if (task.due <= now + 1e-6 && task.madeIn < frames) dueNow.push(task);
}

function addTask(run: () => unknown, wait: number, repeats: boolean): number {
    const every = Math.max(Number(wait) || 0, 0);
    lastId++;
    tasks.set(lastId, {
        id: lastId,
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
    const task = dueNow.pop();
    if (!task) return false;
    // An earlier one may have cleared it.
    if (!tasks.has(task.id)) return true;
    if (task.every === undefined) tasks.delete(task.id);
    else task.due = Math.max(task.due + task.every, now);
    guardedFrom(task.site, task.run);
    return true;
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
