// Whether the game's frames run, and how long scripts take them to be.

import { native } from '../native';

/** The engine has three ways to stop, and each is undone by itself. */
type Hold = 'director' | 'game' | 'animation';

const holds = new Set<Hold>();

export const isHeldBy = (hold: Hold): boolean => holds.has(hold);

/** A paused director still sends the events of each frame. A paused game does not. */
export const isLoopStopped = (): boolean => holds.has('game') || holds.has('animation');

export function setHold(hold: Hold, isOn: boolean): void {
    if (isOn) holds.add(hold);
    else holds.delete(hold);
    native.setWorld('paused', [holds.size > 0 ? 1 : 0]);
}

/** What a game's own `director.tick` has passed on to ours, while we are calling it. */
let ticked: { seconds: number } | undefined;

/** Gives the seconds that `loop` asks `director.tick` for. */
export function secondsTickedBy(loop: () => void): number {
    const count = { seconds: 0 };
    ticked = count;
    loop();
    ticked = undefined;
    return count.seconds;
}

/** False if it is not our own frame that asks. */
export function noteTick(dt: number): boolean {
    if (ticked) ticked.seconds += Number(dt) || 0;
    return ticked !== undefined;
}
