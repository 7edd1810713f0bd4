// Gives `cc` every name in the table that nobody has written. A class or a namespace that we lack
// is made when a game first asks for it.

import {
    type AbstractConstructor,
    type Constructor,
    findMoreClasses,
    isRegistered,
    registerClass,
} from '../core/classes';
import { Eventify } from '../core/events';
import { harmless, missingName } from '../core/missing';
import { CCObject, onFirstInstance } from '../core/object';
import { restore } from '../scene/registry';
import {
    descendsFrom,
    type Entry,
    entryOf,
    hasEntry,
    isClass,
    listsMember,
    type Member,
    nameIn,
    readMember,
} from './entries';
import { onlyShows, reportOnce, withoutReports } from './importance';
import {
    defineBackingField,
    defineField,
    defineLazily,
    defineLifeCycle,
    defineMethod,
    hold,
} from './members';

type Table = Record<string, unknown>;

/** The class, enum or namespace of each row, once there is one. */
const values = new Map<string, object>();
const rowOfPrototype = new Map<object, string>();
const completed = new Set<string>();

const isObject = (value: unknown): value is Table => Object(value) === value;

export function fillIn(cc: Table): void {
    const singletons: [object, string][] = [];
    noteWritten('cc', cc, singletons);
    // Completing one may make others, which are complete already.
    for (const [name, value] of Array.from(values)) {
        if (typeof value === 'function' && isClass(entryOf(name)))
            register(name, value as Constructor);
        if (!canWait(value)) complete(name);
    }
    onFirstInstance(completeClassOf);
    for (const [singleton, type] of singletons) {
        if (!isInstance(singleton, type)) addInstanceMembers(singleton, type);
    }
    findMoreClasses(classSavedAs);
}

/** Whether we have that class, and the object really inherits from it. */
function isInstance(object: object, row: string): boolean {
    const type = values.get(row);
    return (
        typeof type === 'function' && Object.prototype.isPrototypeOf.call(type.prototype, object)
    );
}

/** A component or an asset is completed when a game names it, or when the first is made. */
const canWait = (value: object): boolean => (value as Constructor).prototype instanceof CCObject;

function completeClassOf(type: object): object {
    const row = rowOf((type as Constructor).prototype);
    if (row) complete(row);
    return type;
}

function noteWritten(name: string, value: Table, singletons: [object, string][]): void {
    values.set(name, value);
    for (const word of entryOf(name).statics) {
        if (word.includes(':(') || word.includes(':=')) continue;
        // A getter may make what it gives, so it is left alone.
        const written: unknown = Object.getOwnPropertyDescriptor(value, nameIn(word))?.value;
        if (!isObject(written) || missingName(written)) continue;
        const member = readMember(word);
        if (!hasEntry(member.detail)) continue;
        if (member.form === 'property') singletons.push([written, member.detail]);
        else if (!values.has(member.detail)) noteWritten(member.detail, written, singletons);
        if (canWait(written)) defineLazily(value, member.name, () => completeClassOf(written));
    }
}

function complete(name: string): void {
    if (completed.has(name)) return;
    completed.add(name);
    const entry = entryOf(name);
    const value = values.get(name) as Table;
    if (isClass(entry) && typeof value === 'function')
        addInstanceMembers((value as unknown as Constructor).prototype, name);
    for (const word of entry.statics) {
        if (!(nameIn(word) in value)) addStatic(value, name, readMember(word));
    }
    if (entry.form === 'enum') addNamesOfNumbers(value, entry);
}

function addNamesOfNumbers(values: Table, entry: Entry): void {
    for (const word of entry.statics) {
        const name = nameIn(word);
        const number = values[name];
        if (typeof number === 'number') hold(values, String(number), name);
    }
}

function addStatic(on: object, owner: string, member: Member): void {
    const { name, form, detail } = member;
    if (!Object.isExtensible(on)) return;
    if (form === 'constant') hold(on, name, JSON.parse(detail));
    else if (form === 'row') defineLazily(on, name, () => valueOf(detail));
    else if (form === 'method') defineMethod(on, owner, member, makeInstance);
    else if (hasEntry(detail)) defineLazily(on, name, () => makeInstance(detail));
    else defineField(on, owner, member, makeInstance);
}

/** Those of the class and of its bases, up to a base that the object really has. */
function addInstanceMembers(on: object, type: string): void {
    const lacking: Entry[] = [];
    for (let name = type; name; name = entryOf(name).base) {
        if (name !== type && isInstance(on, name)) {
            complete(name);
            break;
        }
        lacking.push(entryOf(name));
    }
    // A setter would slow down the constructors that assign these, and a vector's must be quick.
    const sample = descendsFrom(type, 'ValueType') ? (makeInstance(type) as object) : on;
    const isComponent = descendsFrom(type, 'Component');
    for (const { name: owner, members } of lacking) {
        for (const word of members) {
            const name = nameIn(word);
            if (name in sample) continue;
            if (isComponent && defineLifeCycle(on, name)) continue;
            addInstanceMember(on, owner, readMember(word));
        }
    }
}

function addInstanceMember(on: object, owner: string, member: Member): void {
    const { name, form, detail } = member;
    if (form === 'constant') hold(on, name, JSON.parse(detail));
    else if (form === 'method') defineMethod(on, owner, member, makeInstance);
    else if (name[0] === '_' && hasProperty(on, owner, name.slice(1))) defineBackingField(on, name);
    else defineField(on, owner, member, makeInstance);
}

function hasProperty(on: object, owner: string, name: string): boolean {
    return name in on || listsMember(owner, name);
}

function makeInstance(name: string): unknown {
    let instance: unknown;
    withoutReports(() => (instance = new (valueOf(name) as Constructor)()));
    return instance;
}

function valueOf(name: string): object {
    const known = values.get(name);
    if (known) {
        complete(name);
        return known;
    }
    const entry = entryOf(name);
    let value: object = {};
    if (isClass(entry)) value = makeClass(entry);
    else if (entry.form === 'function') value = makeFunction(name);
    values.set(name, value);
    if (isClass(entry)) register(name, value as Constructor);
    complete(name);
    return value;
}

function makeFunction(name: string): object {
    return () => {
        reportOnce(name);
        return harmless(name);
    };
}

function makeClass({ name, form, base }: Entry): object {
    let parent = base ? (valueOf(base) as Constructor) : class {};
    if (form === 'emitter' && !('emit' in parent.prototype))
        parent = Eventify(parent) as unknown as Constructor;
    // Pictures and sounds are in most scenes, and are worth a remark only if a script uses them.
    const isRemarkable = descendsFrom(name, 'Component') && !onlyShows(name);
    class StandIn extends parent {
        constructor(...args: []) {
            super(...args);
            if (isRemarkable && new.target === StandIn) reportOnce(name);
        }

        /** One of our own classes may skip this base. */
        static [Symbol.hasInstance](value: unknown): boolean {
            if (this.prototype.isPrototypeOf(value as object)) return true;
            return this === StandIn && isObject(value) && descendsFrom(rowOf(value), name);
        }
    }
    Object.defineProperty(StandIn, 'name', { value: name.replace(/^.*(\.|__)/, '') });
    if (!(restore in StandIn.prototype))
        Object.defineProperty(StandIn.prototype, restore, { value: restoreFields });
    return StandIn;
}

/** Files save `volume` as `_volume`. */
function restoreFields(this: object, fields: object): void {
    for (const [saved, value] of Object.entries(fields)) {
        const name = saved.replace(/^_/, '');
        Reflect.set(this, name in this ? name : saved, value);
    }
}

/** Of the nearest class that the table has. */
function rowOf(instance: object): string {
    for (let each = instance; each; each = Object.getPrototypeOf(each)) {
        const row = rowOfPrototype.get(each);
        if (row) return row;
    }
    return '';
}

const savedNameOf = (row: string): string => (/^(sp|dragonBones)\./.test(row) ? row : `cc.${row}`);

function register(row: string, type: AbstractConstructor): void {
    if (!rowOfPrototype.has(type.prototype)) rowOfPrototype.set(type.prototype, row);
    if (!isRegistered(type)) registerClass(savedNameOf(row), type);
}

/** The class that files call `cc.Sprite`, `cc.SpriteComponent`, `cc.Bloom` or `sp.Skeleton`. */
function classSavedAs(saved: string): AbstractConstructor | undefined {
    const name = saved.replace(/^cc\./, '');
    if (savedNameOf(name) !== saved) return undefined;
    const row = [name, `postProcess.${name}`].find(hasEntry);
    const cc = values.get('cc') as Table;
    const found = row ? valueOf(row) : Object.hasOwn(cc, name) && cc[name];
    return typeof found === 'function' ? (found as AbstractConstructor) : undefined;
}
