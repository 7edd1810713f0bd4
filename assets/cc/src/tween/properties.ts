// The step behind `to` and `by`, which moves properties of the target.

import { lerp } from '../math/scalar';
import { type Easing, easingOf } from './easing';
import { delay, type Player, type Step, type Stops, timed } from './steps';

type Fields = Record<string, unknown>;
type Numbers = Record<string, number>;
type Progress<Value> = (start: Value, end: Value, current: Value, ratio: number) => Value;

export interface ITweenOption<T = object> {
    easing?: string | Easing;
    progress?: Progress<number>;
    onStart?(target: T): void;
    onUpdate?(target: T, ratio: number): void;
    onComplete?(target: T): void;
}

/** A property's goal. Scripts may give the bare value, a function for it, or all of this. */
export interface ITweenCustomProperty<Value = unknown> {
    value: Value;
    easing?: string | Easing;
    progress?(start: Value, end: Value, current: Value, ratio: number): Value;
    /** For text: how to read a number from it, and how many decimals to write. */
    convert?(text: string): number | string;
    toFixed?: number;
    /** When false, `progress` is given whole objects, which the next three work on. */
    legacyProgress?: boolean;
    clone?(value: Value): Value;
    add?(a: Value, b: Value): Value;
    sub?(a: Value, b: Value): Value;
    onStart?(leg: { relative: boolean; reversed: boolean; start: Value; end: Value }): void;
    onStop?(): void;
    onComplete?(): void;
}

type Goal = ITweenCustomProperty;

/** 0 moves to the value, 1 by it, and -1 back by it. */
export type Direction = 0 | 1 | -1;

/** The way of one property, from what it holds when the step begins. */
interface Path {
    start: unknown;
    end: unknown;
    at(easedRatio: number): unknown;
}

const called = (value: unknown): unknown => (typeof value === 'function' ? value() : value);
const straight: Progress<number> = (start, end, _, ratio) => lerp(start, end, ratio);

function goalOf(given: unknown): Goal {
    const goal = called(given) as Goal;
    return goal?.value === undefined ? { value: goal } : { ...goal, value: called(goal.value) };
}

function pathBetween<Value>(
    start: Value,
    end: Value,
    current: Value,
    progress: Progress<Value>,
): Path {
    return { start, end, at: (ratio) => (current = progress(start, end, current, ratio)) };
}

function numberPath(
    start: number,
    value: number,
    direction: Direction,
    progress: Progress<number>,
): Path {
    return pathBetween(start, direction ? start + direction * value : value, start, progress);
}

/** Text that holds no number stays as it is. */
function textPath(
    now: string,
    goal: Goal,
    direction: Direction,
    progress: Progress<number>,
): Path | undefined {
    const [start, value] = [now, goal.value].map((text) =>
        Number(typeof text === 'string' && goal.convert ? goal.convert(text) : text),
    );
    if (Number.isNaN(start + value)) return undefined;
    const path = numberPath(start, value, direction, progress);
    const written = (shown: unknown): unknown =>
        typeof shown === 'number' ? shown.toFixed(goal.toFixed ?? 0) : shown;
    return { ...path, at: (ratio) => written(path.at(ratio)) };
}

/** Each number of the goal moves by itself. Those that it lacks become the type's defaults. */
function fieldsPath(
    now: Numbers,
    goal: Goal,
    direction: Direction,
    progress: Progress<number>,
): Path {
    const wanted = goal.value as Numbers & { getModifiableProperties?(): string[] };
    const keys = (wanted.getModifiableProperties?.() ?? Object.keys(wanted)).filter(
        (key) => typeof now[key] === 'number',
    );
    const parts = keys.map((key) => numberPath(now[key], wanted[key], direction, progress));
    const blank = (): Fields => new (now.constructor as new () => Fields)();
    const filled = (out: Fields, value: (part: Path) => unknown): Fields => {
        for (let at = 0; at < keys.length; at++) out[keys[at]] = value(parts[at]);
        return out;
    };
    const current = blank();
    return {
        start: filled(blank(), (part) => part.start),
        end: filled(blank(), (part) => part.end),
        at(ratio) {
            for (let at = 0; at < keys.length; at++) current[keys[at]] = parts[at].at(ratio);
            return current;
        },
    };
}

/** It needs `clone`, and for `by` also `add` or `sub`. */
function objectPath(
    now: object,
    goal: Goal,
    direction: Direction,
    progress: Progress<unknown>,
): Path | undefined {
    const { clone, value } = goal;
    const shift = direction > 0 ? goal.add : goal.sub;
    const end = direction ? shift?.(now, value) : clone?.(value);
    return clone && end !== undefined
        ? pathBetween(clone(now), end, clone(now), progress)
        : undefined;
}

function pathOf(
    now: unknown,
    goal: Goal,
    direction: Direction,
    options: ITweenOption,
): Path | undefined {
    const progress = (goal.progress ?? options.progress ?? straight) as Progress<number>;
    if (typeof now === 'number') return numberPath(now, Number(goal.value), direction, progress);
    if (typeof now === 'string') return textPath(now, goal, direction, progress);
    if (typeof now !== 'object' || now === null) return undefined;
    if (goal.legacyProgress === false)
        return objectPath(now, goal, direction, progress as Progress<unknown>);
    return fieldsPath(now as Numbers, goal, direction, progress);
}

function moveToGoals(
    duration: number,
    goals: [string, Goal][],
    direction: Direction,
    options: ITweenOption,
): Step {
    const begin = (target: object, stops: Stops): Player => {
        const fields = target as Fields;
        const moves: { name: string; goal: Goal; path: Path; ease: Easing }[] = [];
        for (const [name, goal] of goals) {
            const path = pathOf(fields[name], goal, direction, options);
            if (!path) continue;
            moves.push({ name, goal, path, ease: easingOf(goal.easing ?? options.easing) });
            goal.onStart?.({
                relative: direction !== 0,
                reversed: direction < 0,
                start: path.start,
                end: path.end,
            });
        }
        const stop = (): void => {
            for (const { goal } of moves) goal.onStop?.();
        };
        stops.add(stop);
        options.onStart?.(target);
        return (ratio) => {
            for (let at = 0; at < moves.length; at++) {
                const { name, goal, path, ease } = moves[at];
                fields[name] = path.at(ease(ratio));
                if (ratio === 1) goal.onComplete?.();
            }
            options.onUpdate?.(target, ratio);
            if (ratio !== 1) return;
            options.onComplete?.(target);
            if (stops.delete(stop)) stop();
        };
    };
    // Only a move by an amount can be undone.
    const reversed = (): Step =>
        direction ? moveToGoals(duration, goals, -direction as Direction, options) : delay(0);
    return timed(duration, begin, reversed);
}

export function moveProperties(
    duration: number,
    props: object | null,
    direction: Direction,
    options: ITweenOption,
): Step {
    const goals = Object.entries(props ?? {}).map(([name, value]): [string, Goal] => [
        name,
        goalOf(value),
    ]);
    return moveToGoals(
        duration,
        goals.filter(([, { value }]) => value !== null && value !== undefined),
        direction,
        options,
    );
}
