// The steps that a tween is made of, and the ways to combine them.
//
// Progress is handed down as a ratio, through pairs nested to the left. The engine divides time in
// the same way, and that decides in which frame a `call` lands.

/**
 * Plays a step up to a ratio. It returns true while a step of unknown length is still holding up
 * the rest.
 */
export type Player = (ratio: number) => boolean | void;

export interface Step {
    readonly duration: number;
    readonly id?: number;
    begin(target: object): Player;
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
    const begin = (target: object): Player => {
        let playFirst: Player | undefined;
        let playSecond: Player | undefined;
        return (ratio) => {
            if (!playSecond) {
                playFirst ??= first.begin(target);
                if (ratio < split) return playFirst(ratio / split);
                if (playFirst(1)) return true;
                playSecond = second.begin(target);
            }
            return playSecond(split === 1 ? 1 : (ratio - split) / (1 - split));
        };
    };
    return timed(duration, begin, () => pair(second.reversed(), first.reversed()));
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
    const begin = (target: object): Player => {
        const players = padded.map((step) => step.begin(target));
        return (ratio) => players.map((play) => play(ratio)).includes(true);
    };
    return timed(duration, begin, () => parallel(padded.map((step) => step.reversed())));
}

export function repeated(step: Step, times: number): Step {
    const duration = step.duration * times || MOMENT;
    const share = step.duration / duration;
    const begin = (target: object): Player => {
        let play = step.begin(target);
        let [done, lapEnd] = [0, share];
        return (ratio) => {
            if (ratio < lapEnd) return play((ratio * times) % 1);
            while (done < times && (ratio > lapEnd || ratio >= 1)) {
                if (play(1)) return true;
                lapEnd = Math.min(lapEnd + share, 1);
                if (++done < times) play = step.begin(target);
            }
            // In the frame that starts a lap, the engine gives the lap a share of the whole, not of
            // itself.
            return done < times && play(ratio - (lapEnd - share));
        };
    };
    return timed(duration, begin, () => repeated(step.reversed(), times));
}

export function backwards(step: Step): Step {
    const begin = (target: object): Player => {
        const play = step.begin(target);
        return (ratio) => play(1 - ratio);
    };
    return timed(step.duration, begin, () => step);
}

/** A step of another tween, which keeps that tween's target and speed. */
export function borrowed(step: Step, own: object | null, speed: number): Step {
    const reversed = (): Step => borrowed(step.reversed(), own, speed);
    return timed(step.duration / speed, (target) => step.begin(own ?? target), reversed);
}
