// What the game's code does to a contact.

import type { AnyFunction, Contact } from './engine';
import { watch, watched } from './guard';
import type { Recorder } from './recorder';

/** Of the contact that each of the engine's pooled objects stood for last. */
const serialOfObject = new WeakMap<Contact, number>();
const FLAGS = ['disabled', 'disabledOnce'] as const;
const watchedPrototypes = new WeakSet<object>();

/** The class is hidden, so it is watched from the first contact that a handler is given. */
export function watchContact(contact: Contact, serial: number): void {
    if (!serialOfObject.has(contact)) {
        watchClass(Object.getPrototypeOf(contact));
        // One that was made before that has fields of its own, which would hide the class's.
        for (const flag of FLAGS) {
            if (!Object.getOwnPropertyDescriptor(contact, flag)) continue;
            const value = contact[flag];
            Reflect.deleteProperty(contact, flag);
            contact[flag] = value;
        }
    }
    serialOfObject.set(contact, serial);
}

function watchClass(prototype: object): void {
    if (watchedPrototypes.has(prototype)) return;
    watchedPrototypes.add(prototype);
    const logAs = (method: string, call: (value: unknown) => unknown): void =>
        watch<Contact>(prototype, method, (recorder, contact, [value]) =>
            noteCall(recorder, contact, call(value)),
        );
    logAs('setFriction', (value) => ({ SetFriction: Number(value) }));
    logAs('setRestitution', (value) => ({ SetRestitution: Number(value) }));
    logAs('setTangentSpeed', (value) => ({ SetTangentSpeed: Number(value) }));
    logAs('setEnabled', (value) => ({ SetEnabled: Boolean(value) }));
    logAs('resetFriction', () => 'ResetFriction');
    logAs('resetRestitution', () => 'ResetRestitution');
    logAs('getImpulse', () => 'ReadImpulse');
    watchFlags(prototype);
}

interface StoredFlags extends Contact {
    storedDisabled?: unknown;
    storedDisabledOnce?: unknown;
}

/** They are on the class, since the engine is slower with objects that have accessors of their own. */
function watchFlags(prototype: object): void {
    const noting = (call: string, store: (this: StoredFlags, value: unknown) => void) =>
        watched<Contact, [unknown]>(store as AnyFunction, (recorder, contact, [value]) =>
            noteCall(recorder, contact, { [call]: Boolean(value) }),
        );
    Object.defineProperty(prototype, 'disabled', {
        get(this: StoredFlags): unknown {
            return this.storedDisabled;
        },
        set: noting('SetDisabled', function (value) {
            this.storedDisabled = value;
        }),
    });
    Object.defineProperty(prototype, 'disabledOnce', {
        get(this: StoredFlags): unknown {
            return this.storedDisabledOnce;
        },
        set: noting('SetDisabledOnce', function (value) {
            this.storedDisabledOnce = value;
        }),
    });
}

function noteCall({ journal, sites }: Recorder, contact: Contact, call: unknown): void {
    const serial = serialOfObject.get(contact);
    // The engine makes the same calls as it fills and empties these objects.
    if (serial === undefined || !journal.isGamesTurn) return;
    journal.note(sites.ofCaller(), { ContactCall: [serial, call] });
}
