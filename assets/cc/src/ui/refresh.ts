// What the UI puts off until the frame's updates are over.

import { guardedFrom } from '../core/guard';
import { Director, director } from '../scene/director';

interface Refreshed {
    /** Those that wait for the next pass. */
    readonly waiting: Set<unknown>;
    run(): void;
}

/** In the engine's order. */
export const Stage = { SIBLINGS: 0, WIDGETS: 1, LAYOUTS: 2 } as const;

const stages: (Refreshed | undefined)[] = [];

export function refreshAt(stage: number, refreshed: Refreshed): void {
    stages[stage] = refreshed;
}

director.on(Director.EVENT_AFTER_UPDATE, () => {
    for (const stage of stages) {
        if (stage && stage.waiting.size > 0) guardedFrom(0, stage.run);
    }
});
