// What happens at each moment of a frame.

import { listeners } from '../core/events';
import { guarded } from '../core/guard';
import { advanceClock } from '../platform/clock';
import { Director, director, DirectorEvent } from './director';
import { Game, game } from './game';
import { notePosesBeforePhysics, tellOfMovesByPhysics } from './node-events';
import { isLoopStopped, pacePhysics, releasePhysics, secondsTickedBy } from './pace';
import { runUpdates } from './schedule';
import { forgetChanges, refreshHeldVectors } from './pose';
import { postUpdateSystems, updateSystems } from './systems';

const END_OF_FRAME = [
    DirectorEvent.BEFORE_DRAW,
    DirectorEvent.BEFORE_COMMIT,
    DirectorEvent.BEFORE_RENDER,
    DirectorEvent.AFTER_RENDER,
    DirectorEvent.AFTER_DRAW,
];

const { tick } = Director.prototype;
const { _calculateDT } = Game.prototype;

/** How long scripts take this frame to be. */
let seconds = 0;
let isLoopRunning = true;
/** With physics switched off, the simulation tells of no moment between the update and the end. */
let awaitsPostUpdate = false;

const directorListeners = director[listeners];

function announce(event: string): void {
    if (directorListeners.mayHear(event)) directorListeners.announce(event);
}

function secondsOfFrame(dt: number): number {
    if (director.tick === tick && game._calculateDT === _calculateDT) return dt;
    return secondsTickedBy(() => guarded(() => director.tick(game._calculateDT())));
}

export const PHASES: Record<string, (dt: number) => void> = {
    loaded() {
        directorListeners.announce(DirectorEvent.AFTER_SCENE_LAUNCH, director.getScene());
    },

    clock: advanceClock,

    begin(dt) {
        isLoopRunning = !isLoopStopped();
        seconds = isLoopRunning ? secondsOfFrame(dt) : dt;
        if (isLoopRunning) announce(DirectorEvent.BEGIN_FRAME);
    },

    update(dt) {
        announce(DirectorEvent.BEFORE_UPDATE);
        runUpdates(seconds, updateSystems);
        announce(DirectorEvent.AFTER_UPDATE);
        awaitsPostUpdate = true;
        if (seconds !== dt) pacePhysics(seconds, dt);
    },

    beforePhysics() {
        if (awaitsPostUpdate) postUpdateSystems(seconds, 'beforePhysics');
        announce(DirectorEvent.BEFORE_PHYSICS);
        notePosesBeforePhysics();
    },

    afterPhysics() {
        refreshHeldVectors();
        tellOfMovesByPhysics();
        announce(DirectorEvent.AFTER_PHYSICS);
        if (awaitsPostUpdate) postUpdateSystems(seconds, 'afterPhysics');
        awaitsPostUpdate = false;
    },

    end() {
        releasePhysics();
        if (awaitsPostUpdate) {
            postUpdateSystems(seconds, 'beforePhysics');
            postUpdateSystems(seconds, 'afterPhysics');
            awaitsPostUpdate = false;
        }
        if (!isLoopRunning) return;
        for (let at = 0; at < END_OF_FRAME.length; at++) announce(END_OF_FRAME[at]);
        forgetChanges();
        announce(DirectorEvent.END_FRAME);
    },
};
