// Hearing the JavaScript Box2D: the parts of its step, and every callback, heard by scripts or not.

import { putImpulse } from './box2d-rows';
import type { B2Contact, B2Fixture, B2Impulse } from './box2d-types';
import type { Box2dWorld } from './box2d-world';
import { type Piece, openCallback, unloggedCallback } from './callbacks';
import type { Collider, Contact } from './engine';
import { BEGIN, END, EVENTS } from './game';
import { type After, type AfterBusy, watch, watchBusy } from './guard';
import { Audience, NOT_LOGGED, Phase } from './journal';
import type { Recorder } from './recorder';

/** In the order of `EVENTS`. */
export const LISTENER_METHODS = ['BeginContact', 'PreSolve', 'PostSolve', 'EndContact'];

export function watchBox2d(backEnd: Box2dWorld): void {
    const { world } = backEnd;
    watch(world, 'Step', enterStep);
    watch(world, 'Solve', ({ journal }) => {
        journal.phase = Phase.Solve;
    });
    watch(world, 'SolveTOI', ({ journal }) => {
        journal.phase = Phase.TimeOfImpact;
    });
    const listener = world.m_contactManager.m_contactListener;
    if (backEnd.tellsAfterStep) {
        watchTellingAfterStep(backEnd, listener);
        return;
    }
    for (const [callback, method] of LISTENER_METHODS.entries()) {
        const hasImpulse = method === 'PostSolve';
        watchBusy<unknown, B2Contact, B2Impulse>(
            listener,
            method,
            (recorder, _self, contact, more) =>
                hear(recorder, backEnd, callback, contact, hasImpulse ? more : undefined),
        );
    }
}

/** An exception leaves the world locked, until a later step gets to its end. */
export function enterStep({ game, journal }: Recorder): After {
    const before = journal.phase;
    journal.steps++;
    journal.phase = Phase.Collide;
    journal.isLocked = true;
    return ({ threw }) => {
        journal.isLocked = threw;
        journal.phase = game.isStepping() && !threw ? Phase.Queued : before;
    };
}

function hear(
    recorder: Recorder,
    backEnd: Box2dWorld,
    callback: number,
    contact: B2Contact,
    impulse: B2Impulse | undefined,
): AfterBusy | void {
    const known = backEnd.known(contact);
    if (!known) return;
    known.refresh(recorder.journal, impulse);
    const count = impulse?.count ?? 0;
    let normalImpulse = 0;
    for (let index = 0; index < count; index++)
        normalImpulse += impulse?.normalImpulses[index] ?? 0;

    const open = openCallback(recorder, {
        callback,
        serial: known.serial,
        a: known.a,
        b: known.b,
        isFiltered: callback === END && !known.passesFilter(),
        normalImpulse,
        silence: Audience.ListenerLate,
    });
    if (open.index !== NOT_LOGGED) {
        known.putWithSides(recorder.rows);
        for (let index = 0; impulse && index < count; index++) {
            putImpulse(recorder, impulse.normalImpulses[index], impulse.tangentImpulses[index]);
        }
        recorder.rows.end();
    }
    return closeCallback;
}

function closeCallback({ journal }: Recorder): void {
    journal.close();
}

/** What 3.7.2 to 3.7.4 keep for each pair of colliders that touch. */
interface PairContact extends Contact {
    colliderA: Collider | null;
    colliderB: Collider | null;
    _b2contact?: B2Contact | null;
}

/** These releases tell scripts of each pair once a frame, with no PRE_SOLVE or POST_SOLVE. */
function watchTellingAfterStep(backEnd: Box2dWorld, listener: object): void {
    const serials = new WeakMap<PairContact, number>();
    watch(listener, 'finalizeContactEvent', ({ journal }) => {
        journal.phase = Phase.AfterPhysics;
        journal.isReportingStep = true;
        return () => {
            journal.isReportingStep = false;
        };
    });
    watch<unknown, [string, PairContact]>(listener, 'emit', (recorder, _self, [event, told]) => {
        const { colliderA, colliderB, _b2contact: contact } = told;
        const ids = [colliderA, colliderB].map((collider) => recorder.registry.idIfAny(collider));
        if (!colliderA || !colliderB || !contact || ids.includes(null)) return;
        const known = backEnd.known(contact);
        const serial = serials.get(told) ?? known?.serial;
        if (serial === undefined) return;
        serials.set(told, serial);
        const close = (): void => recorder.journal.close();

        // A STAY is no callback of ours, but its handlers and what they do are logged.
        const callback = EVENTS.indexOf(event);
        if (callback < 0) {
            recorder.journal.open(unloggedCallback(event, serial, colliderA, colliderB));
            return close;
        }
        const pieceOf = (fixture: B2Fixture, collider: Collider): Piece => {
            const piece = backEnd.pieceOf(fixture);
            return piece?.collider === collider ? piece : { collider, piece: 0 };
        };
        const open = openCallback(recorder, {
            callback,
            serial,
            a: pieceOf(contact.GetFixtureA(), colliderA),
            b: pieceOf(contact.GetFixtureB(), colliderB),
            isFiltered: false,
            normalImpulse: 0,
            silence: Audience.SwitchedOff,
        });
        if (open.index !== NOT_LOGGED) {
            // By an END, Box2D may have given its contact to another pair.
            if (callback === BEGIN && known) {
                known.refresh(recorder.journal);
                known.putWithSides(recorder.rows);
            }
            recorder.rows.end();
        }
        return close;
    });
}
