// Logging a contact callback, whichever back end fires it.

import { type Collider, type Contact, PIXELS_PER_METRE } from './engine';
import { END, EVENTS } from './game';
import { Audience, Ending, Listener, NOT_LOGGED, type OpenCallback } from './journal';
import type { Recorder } from './recorder';
import type { Registry } from './registry';
import { Tag } from './rows';
import type { Subject } from './wire';

/** One side of a contact. */
export interface Piece {
    collider: Collider;
    /** The fixture's index in its collider. */
    piece: number;
    /** The collider's id, to save looking it up, and who gave it. */
    id?: number;
    idFrom?: Registry;
}

export function idOfPiece(registry: Registry, piece: Piece): number {
    if (piece.idFrom !== registry || piece.id === undefined) {
        piece.id = registry.idOfLive(piece.collider);
        piece.idFrom = registry;
    }
    return piece.id;
}

/** The bits of a contact's row, and of a callback's. */
export enum ContactFlag {
    Sensor = 1,
    Enabled = 2,
    Disabled = 4,
    DisabledOnce = 8,
    Touching = 16,
    Reports = 32,
}

export function flagsOfScripts(contact: Contact | null | undefined): number {
    if (!contact) return 0;
    const once = contact.disabledOnce ? ContactFlag.DisabledOnce : 0;
    return (contact.disabled ? ContactFlag.Disabled : 0) | once;
}

export interface Firing {
    /** An index into `EVENTS`. */
    callback: number;
    serial: number;
    a: Piece;
    b: Piece;
    /** For an END inside a step: the filter no longer lets the two meet. */
    isFiltered: boolean;
    /** For a POST_SOLVE, summed, as Box2D has it. */
    normalImpulse: number;
    /** What keeps it from a body that listens, if anything does. */
    silence: Audience;
}

/**
 * Begins the callback's row. Unless its index is `NOT_LOGGED`, the caller adds what it knows of
 * the contact and ends the row. `journal.close()` must follow when all have been told.
 */
export function openCallback(recorder: Recorder, firing: Firing): OpenCallback {
    const { journal, registry, rows } = recorder;
    const { callback, serial, a, b } = firing;
    const listens =
        a.collider.body?.enabledContactListener || b.collider.body?.enabledContactListener;
    const open = unloggedCallback(EVENTS[callback], serial, a.collider, b.collider);
    open.index = journal.nextIndex();
    open.silence = listens ? firing.silence : Audience.ListenersOff;
    if (open.index !== NOT_LOGGED) {
        rows.begin(Tag.Callback, serial);
        open.audienceAt = rows.length;
        rows.put(open.silence);
        rows.put(callback);
        rows.put(journal.phase);
        rows.put(journal.steps);
        rows.put(idOfPiece(registry, a));
        rows.put(idOfPiece(registry, b));
        rows.put(a.piece);
        rows.put(b.piece);
        rows.put(callback === END ? endingOf(recorder, firing) : Ending.None);
    }
    journal.open(open);
    if (recorder.breakpoints.length > 0) checkBreakpoints(recorder, firing);
    return open;
}

export function unloggedCallback(
    event: string,
    serial: number,
    a: Collider,
    b: Collider,
): OpenCallback {
    return {
        event,
        serial,
        a,
        b,
        index: NOT_LOGGED,
        audienceAt: 0,
        told: Audience.ListenersOff,
        silence: Audience.ListenersOff,
        listener: Listener.System,
        isInHandler: false,
        endsWithB: false,
    };
}

function endingOf({ game, journal }: Recorder, { a, b, isFiltered }: Firing): Ending {
    const colliders = [a.collider, b.collider];
    if (colliders.some((collider) => isDoomed(collider))) return Ending.Destroyed;
    const isOff = (collider: Collider): boolean =>
        !collider.enabledInHierarchy || collider.body?.enabledInHierarchy === false;
    if (colliders.some(isOff) && !journal.isLocked) return Ending.SwitchedOff;
    if (isFiltered) return Ending.Filtered;
    return journal.isLocked || journal.isReportingStep ? Ending.Parted : Ending.Rebuilt;

    function isDoomed(collider: Collider): boolean {
        if (journal.isLocked) return false;
        for (let node = collider.node; node; node = node.parent as typeof node) {
            if (!game.cc.isValid(node, true)) return true;
        }
        return !game.cc.isValid(collider, true);
    }
}

/** The window checks the same, but would hear of it too late to stop the game in this frame. */
function checkBreakpoints(recorder: Recorder, firing: Firing): void {
    for (const { callback, impulse, subject } of recorder.breakpoints) {
        const isStrong = impulse === null || firing.normalImpulse * PIXELS_PER_METRE > impulse;
        if (callback === firing.callback && isStrong && covers(recorder, subject, firing)) {
            recorder.hasReachedBreakpoint = true;
        }
    }
}

function covers({ game, registry }: Recorder, subject: Subject, { a, b }: Firing): boolean {
    const isUnder = ({ collider }: Piece, top: string): boolean =>
        `${registry.pathOf(collider)}/`.startsWith(`${top}/`);
    if (subject === 'Any') return true;
    if ('Node' in subject) return isUnder(a, subject.Node) || isUnder(b, subject.Node);
    if ('Pair' in subject) {
        const [first, second] = subject.Pair;
        return (
            (isUnder(a, first) && isUnder(b, second)) || (isUnder(a, second) && isUnder(b, first))
        );
    }
    return (
        ((game.filteringGroup(a.collider) | game.filteringGroup(b.collider)) & subject.Group) !== 0
    );
}
