// `tween`: a list of steps, built by chained calls and then started.

import { Node } from '../scene/node';
import { type ITweenOption, moveProperties } from './properties';
import { pauseTarget, Run, runsOf, startRun, stopRun } from './runs';
import {
    backwards,
    borrowed,
    delay,
    instant,
    parallel,
    repeated,
    sequence,
    type Step,
    timed,
    until,
} from './steps';
import { frameTime } from '../platform/clock';

type Props<T> = { [Key in keyof T]?: unknown };

export class Tween<T extends object = object> {
    #target: T | null;
    #steps: Step[] = [];
    /** A step that is repeated for ever. It loops exactly only while it is the tween's one step. */
    #endless: [whole: Step, lap: Step] | undefined;
    #run: Run | undefined;
    #tag = -1;
    #speed = 1;

    constructor(target?: T | null) {
        this.#target = target ?? null;
    }

    static stopAll(): void {
        runsOf().forEach(stopRun);
    }
    static stopAllByTarget(target?: object): void {
        if (target) runsOf(target).forEach(stopRun);
    }
    static stopAllByTag(tag: number, target?: object): void {
        runsOf(target)
            .filter((run) => run.tag === tag)
            .forEach(stopRun);
    }
    static pauseAllByTarget(target: object): void {
        pauseTarget(target, true);
    }
    static resumeAllByTarget(target: object): void {
        pauseTarget(target, false);
    }
    static getRunningCount(target: object): number {
        return runsOf(target).length;
    }

    get running(): boolean {
        return this.#run !== undefined && runsOf(this.#run.target).includes(this.#run);
    }
    get duration(): number {
        return this.#run?.step.duration ?? 0;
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

    id(id: number): this {
        return this.#wrapLast(undefined, (step) => ({ ...step, id }));
    }

    timeScale(speed: number): this {
        this.#speed = speed;
        if (this.#run) this.#run.speed = speed;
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
        return this.#add(instant(() => {}));
    }
    hide(): this {
        return this.show();
    }
    removeSelf(): this {
        return this.#add(instant((target) => target instanceof Node && target.removeFromParent()));
    }
    destroySelf(): this {
        return this.#add(instant((target) => target instanceof Node && target.destroy()));
    }
    reverseTime(embedded?: Tween): this {
        return this.#wrapLast(embedded, backwards);
    }

    union(fromId?: number): this {
        const first =
            fromId === undefined ? 0 : this.#steps.findIndex((step) => step.id === fromId);
        return this.#steps.length > 0 ? this.#add(sequence(this.#steps.splice(first))) : this;
    }

    /** Only the last step repeats, unless `union` has joined them. */
    repeat(times: number, embedded?: Tween): this {
        return times === Infinity
            ? this.repeatForever(embedded)
            : this.#wrapLast(embedded, (step) => repeated(step, times));
    }

    repeatForever(embedded?: Tween): this {
        return this.#wrapLast(embedded, (lap) => {
            this.#endless = [repeated(lap, Number.MAX_SAFE_INTEGER), lap];
            return this.#endless[0];
        });
    }

    reverse(source?: Tween | number, id?: number): Tween<T> {
        if (source === undefined)
            return new Tween(this.#target).#add(sequence(this.#steps).reversed());
        const [owner, wanted] = typeof source === 'number' ? [this, source] : [source, id];
        const step =
            wanted === undefined
                ? sequence(owner.#steps)
                : owner.#steps.find((each) => each.id === wanted);
        return step ? this.#add(borrowed(step.reversed(), owner.#target, 1)) : this;
    }

    clone<U extends object = T>(target?: U): Tween<U> {
        const copy = new Tween(target ?? (this.#target as unknown as U));
        [copy.#steps, copy.#endless, copy.#speed] = [[...this.#steps], this.#endless, this.#speed];
        return copy;
    }

    start(time = 0): this {
        this.stop();
        if (!this.#target || this.#steps.length === 0) return this;
        const lap =
            this.#steps.length === 1 && this.#steps[0] === this.#endless?.[0]
                ? this.#endless[1]
                : undefined;
        this.#run = new Run(
            lap ?? sequence(this.#steps),
            this.#target,
            lap !== undefined,
            this.#tag,
            this.#speed,
            time,
        );
        startRun(this.#run);
        return this;
    }

    stop(): this {
        if (this.#run) stopRun(this.#run);
        this.#run = undefined;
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
        const step = embedded ? sequence(embedded.#steps) : this.#steps.pop();
        return step ? this.#add(wrap(step)) : this;
    }

    #lent(): Step {
        return borrowed(sequence(this.#steps), this.#target, this.#speed);
    }
}

export const tween = <T extends object = object>(target?: T): Tween<T> => new Tween(target);
