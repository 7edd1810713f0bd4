// Moves every armature on among the scheduler's updates, and only then delivers their events.

import { Listeners, listeners } from '../../core/events';
import type { Callback } from '../../core/guard';
import { scheduler } from '../../core/scheduler';
import { System } from '../../core/system';
import { native } from '../../native';
import type { Armature } from './armature';
import { EventObject } from './event';

/** A listener can cause its own event again, as by playing an animation whenever one starts. */
const MOST_EVENTS_A_FRAME = 100_000;

/** What holds an armature's listeners. */
export class CCArmatureDisplay {
    [listeners] = new Listeners();

    hasDBEventListener(type: string): boolean {
        return this[listeners].has(type);
    }
    addDBEventListener(type: string, listener: Callback, target?: unknown): void {
        this[listeners].add(type, listener, target);
    }
    removeDBEventListener(type: string, listener?: Callback, target?: unknown): void {
        this[listeners].remove(type, listener, target);
    }
    dispatchDBEvent(type: string, event: EventObject): void {
        this[listeners].announce(type, event);
    }
}

export class WorldClock {
    time = 0;
    timeScale = 1;
    #armatures = new Set<Armature>();

    add(armature: Armature): void {
        this.#armatures.add(armature);
    }
    remove(armature: Armature): void {
        this.#armatures.delete(armature);
    }
    contains(armature: Armature): boolean {
        return this.#armatures.has(armature);
    }
    clear(): void {
        this.#armatures.clear();
    }

    advanceTime(dt: number): void {
        const scaled = dt * this.timeScale;
        if (scaled === 0) return;
        this.time += Math.abs(scaled);
        for (const armature of this.#armatures) armature.advanceTime(scaled);
    }
}

export const clock = new WorldClock();
/** It hears the sounds of every armature. */
export const soundEvents = new CCArmatureDisplay();
export const undelivered: EventObject[] = [];
export const disposed = new WeakSet<Armature>();

const ticker = {
    id: 'CCFactory',
    update(dt: number): void {
        clock.advanceTime(dt);
        const due = undelivered.filter((event) => !disposed.has(event.armature));
        undelivered.splice(0, Infinity, ...due);
        for (const event of undelivered) {
            if (undelivered.length > MOST_EVENTS_A_FRAME) {
                const { name } = event.armature;
                native.log('error', `The listeners of ${name} set each other off without end`);
                break;
            }
            event.armature.eventDispatcher.dispatchDBEvent(event.type, event);
            if (event.type === EventObject.SOUND_EVENT)
                soundEvents.dispatchDBEvent(event.type, event);
        }
        undelivered.length = 0;
    },
};

let isTicking = false;

export function startClock(): void {
    if (!isTicking) scheduler.scheduleUpdate(ticker, System.Priority.HIGH, false);
    isTicking = true;
}
