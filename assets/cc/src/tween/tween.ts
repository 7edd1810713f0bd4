// `tween`: a list of steps, built by chained calls and then started.

import { frameTime } from '../platform/clock';
import { Node } from '../scene/node';
import { type ITweenOption, moveProperties } from './properties';
import { actionManager, Run } from './runs';
import {
    backwards,
    borrowed,
    delay,
    findStep,
    instant,
    parallel,
    repeated,
    sequence,
    type Step,
    timed,
    until,
} from './steps';
import { isBefore } from './version';

type Props<T> = { [Key in keyof T]?: unknown };

/**
 * Creator 3.8.4 rewrote tweens. Before it they ran on while their node was inactive, a nested tween
 * took the outer one's target, and `repeatForever` did nothing unless it was the only step.
 */
const isOld = (): boolean => isBefore('3.8.4');

/** An old engine doesn't wrap a lone step, which so reads its first values in `start`. */
const chain = (steps: readonly Step[]): Step =>
    steps.length === 1 && isOld() ? steps[0] : sequence(steps);

function setDrawn(isDrawn: boolean): Step {
    const step = instant((target) => {
        if (!(target instanceof Node)) return;
        for (const renderer of target.getComponentsInChildren('cc.UIRenderer'))
            renderer.enabled = isDrawn;
    });
    return { ...step, reversed: () => setDrawn(!isDrawn) };
}

function removal(destroys: boolean): Step {
    return instant((target) => {
        if (!(target instanceof Node)) return;
        target.removeFromParent();
        if (destroys) target.destroy();
    });
}

export class Tween<T extends object = object> {
    #target: T | null;
    #steps: Step[] = [];
    #run: Run | undefined;
    #tag = -1;
    #speed = 1;
    #followsNode = !isOld();

    constructor(target?: T | null) {
        this.#target = target ?? null;
    }

    static stopAll(): void {
        actionManager.removeAllActions();
    }
    static stopAllByTarget(target?: object): void {
        if (target) actionManager.removeAllActionsFromTarget(target);
    }
    static stopAllByTag(tag: number, target?: object): void {
        actionManager.removeAllActionsByTag(tag, target);
    }
    static pauseAllByTarget(target: object): void {
        actionManager.pauseTarget(target);
    }
    static resumeAllByTarget(target: object): void {
        actionManager.resumeTarget(target);
    }
    static getRunningCount(target: object): number {
        return actionManager.getNumberOfRunningActionsInTarget(target);
    }

    get running(): boolean {
        return this.#run !== undefined && actionManager.isActionRunning(this.#run);
    }
    get duration(): number {
        return this.#run?.step.lap ? Infinity : (this.#run?.step.duration ?? 0);
    }
    getTarget(): T | null {
        return this.#target;
    }
    getTimeScale(): number {
        return this.#speed;
    }

    target(target: T): this {
        this.#target = target;
        return this;
    }

    tag(tag: number): this {
        this.#tag = tag;
        return this;
    }

    bindNodeState(isBound: boolean): this {
        this.#followsNode = isBound;
        return this;
    }

    id(id: number): this {
        return this.#wrapLast(undefined, (step) => ({ ...step, id }));
    }

    timeScale(speed: number): this {
        this.#speed = speed;
        if (this.#run) this.#run.options.speed = speed;
        return this;
    }

    to(duration: number, props: Props<T>, options?: ITweenOption<T>): this {
        return this.#add(moveProperties(duration, props, 0, options ?? {}));
    }

    by(duration: number, props: Props<T>, options?: ITweenOption<T>): this {
        return this.#add(moveProperties(duration, props, 1, options ?? {}));
    }

    set(props: Props<T>): this {
        const values = { ...props };
        return this.#add(instant((target) => Object.assign(target, values)));
    }

    delay(duration: number): this {
        return this.#add(delay(duration));
    }

    call(callback?: (target: T, data: unknown) => void, self?: unknown, data?: unknown): this {
        return this.#add(instant((target) => callback?.call(self, target as T, data)));
    }

    update(
        duration: number,
        callback: (target: T, ratio: number, ...rest: unknown[]) => void,
        ...rest: unknown[]
    ): this {
        return this.#add(
            timed(duration, (target) => (ratio) => void callback(target as T, ratio, ...rest)),
        );
    }

    updateUntil(
        isOver: (target: T, dt: number, ...rest: unknown[]) => boolean,
        ...rest: unknown[]
    ): this {
        return this.#add(until((target) => isOver(target as T, frameTime(), ...rest)));
    }

    // oxlint-disable-next-line unicorn/no-thenable -- the engine's name
    then(other: Tween): this {
        return this.#add(other.#lent());
    }
    sequence(...others: Tween[]): this {
        return this.#add(sequence(others.map((other) => other.#lent())));
    }
    parallel(...others: Tween[]): this {
        return this.#add(parallel(others.map((other) => other.#lent())));
    }
    show(): this {
        return this.#add(setDrawn(true));
    }
    hide(): this {
        return this.#add(setDrawn(false));
    }
    removeSelf(): this {
        return this.#add(removal(false));
    }
    destroySelf(): this {
        return this.#add(removal(true));
    }
    reverseTime(embedded?: Tween): this {
        return this.#wrapLast(embedded, backwards);
    }

    union(fromId?: number): this {
        const first =
            fromId === undefined ? 0 : this.#steps.findIndex((step) => step.id === fromId);
        return this.#steps.length > 0 ? this.#add(chain(this.#steps.splice(first))) : this;
    }

    /** Only the last step repeats, unless `union` has joined them. */
    repeat(times: number, embedded?: Tween): this {
        return times === Infinity
            ? this.repeatForever(embedded)
            : this.#wrapLast(embedded, (step) => repeated(step, times));
    }

    repeatForever(embedded?: Tween): this {
        return this.#wrapLast(embedded, (lap) => {
            const amongOthers = isOld()
                ? instant(() => {})
                : repeated(lap, Number.MAX_SAFE_INTEGER);
            return { ...amongOthers, lap };
        });
    }

    reverse(source?: Tween | number, id?: number): Tween<T> {
        if (source === undefined)
            return new Tween(this.#target)
                .timeScale(this.#speed)
                .#add(sequence(this.#steps).reversed());
        const owner = typeof source === 'number' ? this : source;
        const wanted = typeof source === 'number' ? source : id;
        const step = wanted === undefined ? sequence(owner.#steps) : findStep(owner.#steps, wanted);
        return step
            ? this.#add(borrowed(step.reversed(), owner === this ? null : owner.#target, 1))
            : this;
    }

    /** The copy's steps are joined, as by `union`. */
    clone<U extends object = T>(target?: U): Tween<U> {
        const copy = new Tween(target ?? (this.#target as unknown as U)).timeScale(this.#speed);
        copy.#steps = [...this.#steps];
        return this.#steps.length > 1 ? copy.union() : copy;
    }

    start(time = 0): this {
        if (this.#run) actionManager.removeAction(this.#run);
        if (!this.#target || this.#steps.length === 0) return this;
        const isEndless = this.#steps.length === 1 && this.#steps[0].lap;
        const options = { tag: this.#tag, speed: this.#speed, followsNode: this.#followsNode };
        this.#run = new Run(
            isEndless ? this.#steps[0] : chain(this.#steps),
            this.#target,
            options,
            Number(time) || 0,
        );
        actionManager.addAction(this.#run);
        return this;
    }

    stop(): this {
        const run = this.#run;
        if (!run) return this;
        this.#run = undefined;
        actionManager.removeAction(run);
        for (const tell of run.stops) tell();
        run.stops.clear();
        return this;
    }

    pause(): this {
        if (this.#run) this.#run.paused = true;
        return this;
    }

    resume(): this {
        if (this.#run) this.#run.paused = false;
        return this;
    }

    #add(step: Step): this {
        this.#steps.push(step);
        return this;
    }

    #wrapLast(embedded: Tween | undefined, wrap: (step: Step) => Step): this {
        const step = embedded ? chain(embedded.#steps) : this.#steps.pop();
        return step ? this.#add(wrap(step)) : this;
    }

    #lent(): Step {
        return isOld()
            ? chain(this.#steps)
            : borrowed(sequence(this.#steps), this.#target, this.#speed);
    }
}

export const tween = <T extends object = object>(target?: T): Tween<T> => new Tween(target);
