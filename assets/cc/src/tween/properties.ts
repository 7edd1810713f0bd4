// The step behind `to` and `by`, which moves properties of the target.

import { lerp } from '../math/scalar';
import { type Easing, easingOf } from './easing';
import { delay, type Player, type Step, timed } from './steps';

type Fields = Record<string, unknown>;
type Numbers = Record<string, number>;
type Progress = (start: number, end: number, current: number, ratio: number) => number;

export interface ITweenOption<T = object> {
    easing?: string | Easing;
    progress?: Progress;
    onStart?(target: T): void;
    onUpdate?(target: T, ratio: number): void;
    onComplete?(target: T): void;
}

/** A property's goal. Scripts may give the bare value, a function for it, or all of this. */
interface Goal {
    value: unknown;
    easing?: string | Easing;
    progress?: Progress;
    toFixed?: number;
}

/** 0 moves to the value, 1 by it, and -1 back by it. */
export type Direction = 0 | 1 | -1;

const called = (value: unknown): unknown => (typeof value === 'function' ? value() : value);

function goalOf(given: unknown): Goal {
    const goal = called(given) as Goal;
    return goal.value === undefined ? { value: goal } : { ...goal, value: called(goal.value) };
}

/** The value of one property at each eased ratio, starting from what it holds now. */
function path(
    now: unknown,
    goal: Goal,
    direction: Direction,
    progress?: Progress,
): (ratio: number) => unknown {
    const between = (start: number, value: number): ((ratio: number) => number) => {
        const end = direction ? start + direction * value : value;
        let current = start;
        return (ratio) =>
            (current = progress ? progress(start, end, current, ratio) : lerp(start, end, ratio));
    };
    if (typeof now !== 'object' || now === null) {
        const at = between(Number(now), Number(goal.value));
        return typeof now === 'string' ? (ratio) => at(ratio).toFixed(goal.toFixed ?? 0) : at;
    }
    const current = new (now.constructor as new () => Numbers)();
    const moving = Object.entries(goal.value as Numbers).filter(
        ([key]) => typeof (now as Fields)[key] === 'number',
    );
    const parts = moving.map(
        ([key, value]) => [key, between((now as Numbers)[key], value)] as const,
    );
    return (ratio) => {
        for (const [key, at] of parts) current[key] = at(ratio);
        return current;
    };
}

export function moveProperties(
    duration: number,
    props: object,
    direction: Direction,
    options: ITweenOption,
): Step {
    const given = Object.entries(props).filter(
        ([, value]) => value !== null && value !== undefined,
    );
    const goals = given.map(([name, value]) => [name, goalOf(value)] as const);
    const begin = (target: object): Player => {
        const fields = target as Fields;
        const movable = goals.filter(([name]) =>
            ['number', 'object', 'string'].includes(typeof fields[name]),
        );
        const paths = movable.map(([name, goal]) => ({
            name,
            ease: easingOf(goal.easing ?? options.easing),
            at: path(fields[name], goal, direction, goal.progress ?? options.progress),
        }));
        options.onStart?.(target);
        return (ratio) => {
            for (const { name, ease, at } of paths) fields[name] = at(ease(ratio));
            options.onUpdate?.(target, ratio);
            if (ratio === 1) options.onComplete?.(target);
        };
    };
    const reversed = (): Step =>
        direction ? moveProperties(duration, props, -direction as Direction, options) : delay(0);
    return timed(duration, begin, reversed);
}
