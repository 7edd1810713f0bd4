// How to read the table of the engine's names.
//
// It has a row for each class, enum and namespace. The module itself is the row `cc`. A list of
// members is words with spaces between them:
//
//     stop:()   isPlaying:()boolean   volume:number   EVENT_HIDE:="game_on_hide"   Type:>MaskType
//
// Those are two methods, a property, a constant, and a member that has a row of its own.

import { OLDER } from './older';
import { TABLE } from './table';

/** An emitter is a class that has `on`, `off` and `emit` besides what its base has. */
export type Form = 'class' | 'emitter' | 'enum' | 'function' | 'object';

/** `statics` are also the members of whatever is not a class. */
export type Row = readonly [form: Form, base: string, statics: string, members: string];

export interface Member {
    name: string;
    form: 'method' | 'property' | 'constant' | 'row';
    /**
     * A constant as JSON, the name of a row, or a kind: boolean, number, string, array, null, this,
     * void or other.
     */
    detail: string;
}

export interface Entry {
    name: string;
    form: Form;
    base: string;
    statics: string[];
    members: string[];
}

const entries = new Map<string, Entry>();

const wordsOf = (list: string): string[] => (list ? list.split(' ') : []);

export const hasEntry = (name: string): boolean => Object.hasOwn(TABLE, name);
export const isClass = ({ form }: Entry): boolean => form === 'class' || form === 'emitter';

export const listsMember = (row: string, name: string): boolean =>
    ` ${TABLE[row][3]}`.includes(` ${name}:`);

export function entryOf(name: string): Entry {
    let entry = entries.get(name);
    if (!entry) {
        const [form, base, statics, members] = TABLE[name];
        const older = OLDER[name];
        entry = {
            name,
            form,
            base,
            statics: wordsOf(statics).concat(older?.statics?.split(/\s+/) ?? []),
            members: wordsOf(members).concat(older?.members?.split(/\s+/) ?? []),
        };
        entries.set(name, entry);
    }
    return entry;
}

// Thousands of words are read at each start, and a regular expression would take far longer.
export const nameIn = (word: string): string => word.slice(0, word.indexOf(':'));

export function readMember(word: string): Member {
    const name = nameIn(word);
    const rest = word.slice(name.length + 1);
    switch (rest[0]) {
        case '(':
            return { name, form: 'method', detail: rest.slice('()'.length) || 'void' };
        case '=':
            return { name, form: 'constant', detail: rest.slice(1) };
        case '>':
            return { name, form: 'row', detail: rest.slice(1) };
        default:
            return { name, form: 'property', detail: rest };
    }
}

export function descendsFrom(name: string, ancestor: string): boolean {
    for (let each = name; each; each = TABLE[each][1]) {
        if (each === ancestor) return true;
    }
    return false;
}
