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

/** Rounding must not cost a frame. */
const SLACK_SECONDS = 1e-9;

/** Time that scripts have had, and physics has not. */
let owed = 0;
let isPhysicsHeld = false;

/**
 * The simulation gives physics a whole frame or none. So in slow motion it sits some frames out, as
 * the engine's fixed steps do, and at a higher speed the excess goes into its accumulator.
 */
export function pacePhysics(seconds: number, dt: number): void {
    if (!native.world('autoSimulation')[0]) return;
    owed += seconds;
    if (owed < dt - SLACK_SECONDS) {
        isPhysicsHeld = true;
        native.setWorld('autoSimulation', [0]);
        return;
    }
    owed -= dt;
    if (seconds < dt) return;
    native.setWorld('accumulator', [native.world('accumulator')[0] + owed]);
    owed = 0;
}

export function releasePhysics(): void {
    if (isPhysicsHeld) native.setWorld('autoSimulation', [1]);
    isPhysicsHeld = false;
}
