// The game's contact handlers, as each of them runs.

import { noteThrown } from './console';
import { watchContact } from './contact-calls';
import type { AnyFunction, Collider, Contact } from './engine';
import { type After, type AfterBusy, watchBusy, watched } from './guard';
import { Listener, type OpenCallback } from './journal';
import type { Recorder } from './recorder';

/** One subscription, as 3.x keeps it. */
export interface CallbackInfo {
    callback: AnyFunction;
    target: unknown;
    check(): boolean;
}

export interface Emitter {
    _callbackTable?: Record<string, { callbackInfos: (CallbackInfo | null)[] } | undefined>;
}

/** A handler is about to run for the callback under way. */
export function enterHandler(
    recorder: Recorder,
    open: OpenCallback,
    site: number,
    contact: unknown,
): After {
    const { journal, registry } = recorder;
    let collider = -1;
    if (open.listener !== Listener.System) {
        collider = registry.idOfLive(open.listener === Listener.A ? open.a : open.b);
    }
    if (contact) watchContact(contact as Contact, open.serial);
    journal.handlerRuns(site, collider);
    open.isInHandler = true;
    return ({ threw, error }) => {
        if (threw) noteThrown(recorder, error, journal.isLocked);
        open.isInHandler = false;
    };
}

/** For 3.x. `holder` is the physics system, or the prototype of colliders. */
export function watchEmit(holder: object, isSystem: boolean): void {
    watchBusy<Emitter, string>(holder, 'emit', (recorder, emitter, event) => {
        const open = recorder.journal.current;
        if (!open || open.isInHandler || event !== open.event) return;
        if (isSystem) {
            open.listener = Listener.System;
        } else {
            open.listener = (emitter as Collider) === open.a ? Listener.A : Listener.B;
            open.told |= 1 << open.listener;
        }
        const infos = emitter._callbackTable?.[event]?.callbackInfos;
        if (!infos?.length && !open.endsWithB) return;
        return watchHandlers(infos ?? [], open);
    });
}

function watchHandlers(infos: (CallbackInfo | null)[], open: OpenCallback): AfterBusy {
    const standDown = standIn(infos, open);
    return ({ journal }, threw) => {
        standDown();
        if (open.endsWithB && (threw || open.listener === Listener.B)) journal.close();
    };
}

/**
 * Puts a wrapper in each handler's place, until the function that it returns is called. While a
 * handler runs they are all put back, since `off` and `on` find a handler by comparing it.
 */
function standIn(infos: (CallbackInfo | null)[], open: OpenCallback): () => void {
    const swaps: [info: CallbackInfo, real: AnyFunction, wrapper: AnyFunction][] = [];
    const arm = (): void => {
        for (const [info, real, wrapper] of swaps) {
            if (info.callback === real) info.callback = wrapper;
        }
    };
    const disarm = (): void => {
        for (const [info, real, wrapper] of swaps) {
            if (info.callback === wrapper) info.callback = real;
        }
    };
    for (const info of infos) {
        if (typeof info?.callback !== 'function') continue;
        const { callback, target } = info;
        const noting = watched<unknown, unknown[]>(callback, (recorder, _self, args) =>
            enterHandler(recorder, open, recorder.sites.ofHandler(callback, target), args[2]),
        );
        // This much happens even after a fault of ours.
        function wrapper(this: unknown, ...args: unknown[]): unknown {
            disarm();
            try {
                return noting.apply(this, args);
            } finally {
                arm();
            }
        }
        swaps.push([info, callback, wrapper]);
    }
    arm();
    return disarm;
}
