// The steps that a tween is made of, and the ways to combine them.
//
// Progress is handed down as a ratio, through pairs nested to the left. The engine divides time in
// the same way, and that decides in which frame a `call` lands.

/**
 * Plays a step up to a ratio. It returns true while a step of unknown length is still holding up
 * the rest.
 */
export type Player = (ratio: number) => boolean | void;

/** What to call if the tween is stopped now. */
export type Stops = Set<() => void>;

export interface Step {
    readonly duration: number;
    readonly id?: number;
    /** The steps that it joins, among which an id is looked for. */
    readonly parts?: readonly Step[];
    /** What it repeats for ever. That loops exactly only while this is a tween's one step. */
    readonly lap?: Step;
    begin(target: object, stops: Stops): Player;
    reversed(): Step;
}

/** What the engine makes of a duration of zero. */
const MOMENT = 0.0000001192092896;

export function timed(duration: number, begin: Step['begin'], reversed?: () => Step): Step {
    const step: Step = { duration: duration || MOMENT, begin, reversed: reversed ?? (() => step) };
    return step;
}

export function instant(run: (target: object) => void): Step {
    return until((target) => {
        run(target);
        return true;
    });
}

export function until(isOver: (target: object) => boolean): Step {
    const step: Step = {
        duration: 0,
        begin(target) {
            let over = false;
            return () => !(over ||= isOver(target));
        },
        reversed: () => step,
    };
    return step;
}

export const delay = (duration: number): Step => timed(duration, () => () => false);

function pair(first: Step, second: Step): Step {
    const duration = first.duration + second.duration || MOMENT;
    const split = first.duration / duration;
    const begin = (target: object, stops: Stops): Player => {
        let playFirst: Player | undefined;
        let playSecond: Player | undefined;
        return (ratio) => {
            if (playSecond && ratio < split) {
                // Time is running backwards, and the first step begins again.
                playFirst = undefined;
                playSecond = undefined;
            }
            if (!playSecond) {
                playFirst ??= first.begin(target, stops);
                if (ratio < split) return playFirst(ratio / split);
                if (playFirst(1)) return true;
                playSecond = second.begin(target, stops);
            }
            return playSecond(split === 1 ? 1 : (ratio - split) / (1 - split));
        };
    };
    const reversed = (): Step => pair(second.reversed(), first.reversed());
    return { duration, begin, reversed, parts: [first, second] };
}

export function sequence(steps: readonly Step[]): Step {
    return steps.length > 1
        ? steps.reduce(pair)
        : pair(
              steps[0] ?? delay(0),
              instant(() => {}),
          );
}

export function parallel(steps: readonly Step[]): Step {
    const duration = Math.max(0, ...steps.map((step) => step.duration));
    const padded = steps.map((step) =>
        step.duration < duration ? pair(step, delay(duration - step.duration)) : step,
    );
    const begin = (target: object, stops: Stops): Player => {
        let players = padded.map((step) => step.begin(target, stops));
        return (ratio) => {
            const holding = players.filter((play) => play(ratio));
            // Those that have ended must not end again while they wait for the rest.
            if (ratio === 1 && holding.length > 0) players = holding;
            return ratio === 1
                ? holding.length > 0
                : holding.length === players.length && players.length > 0;
        };
    };
    const reversed = (): Step => parallel(padded.map((step) => step.reversed()));
    return { ...timed(duration, begin, reversed), parts: steps };
}

export function repeated(step: Step, times: number): Step {
    const duration = step.duration * times || MOMENT;
    const share = step.duration / duration;
    const begin = (target: object, stops: Stops): Player => {
        let play = step.begin(target, stops);
        let done = 0;
        let lapEnd = share;
        return (ratio) => {
            if (ratio < lapEnd) return play((ratio * times) % 1);
            while (done < times && (ratio > lapEnd || ratio >= 1)) {
                if (play(1)) return true;
                lapEnd = Math.min(lapEnd + share, 1);
                if (++done < times) play = step.begin(target, stops);
            }
            // In the frame that starts a lap, the engine gives the lap a share of the whole, not of
            // itself.
            return done < times && play(ratio - (lapEnd - share));
        };
    };
    return timed(duration, begin, () => repeated(step.reversed(), times));
}

export function findStep(steps: readonly Step[], id: number): Step | undefined {
    for (const step of steps) {
        const found = step.id === id ? step : findStep(step.parts ?? [], id);
        if (found) return found;
    }
    return undefined;
}

export function backwards(step: Step): Step {
    const begin = (target: object, stops: Stops): Player => {
        const play = step.begin(target, stops);
        return (ratio) => play(1 - ratio);
    };
    return timed(step.duration, begin, () => step);
}

/** A step of another tween, which keeps that tween's target and speed. */
export function borrowed(step: Step, own: object | null, speed: number): Step {
    const reversed = (): Step => borrowed(step.reversed(), own, speed);
    const begin: Step['begin'] = (target, stops) => step.begin(own ?? target, stops);
    return { ...timed(step.duration / speed, begin, reversed), parts: [step] };
}
