// `CCObject`: something that can be destroyed, which takes effect at the end of the frame's
// updates.

export const fate = Symbol('fate');

/** The table of the engine's names adds those that only the engine reads. */
export const CCObjectFlags = {
    Destroyed: 1,
    ToDestroy: 4,
    DontSave: 8,
    EditorOnly: 16,
    DontDestroy: 64,
    LockedInEditor: 512,
    HideInHierarchy: 1024,
    IsOnLoadCalled: 16384,
};

const classesWithInstances = new Set<object>();
let prepareClass: (type: object) => void = () => {};

/** `prepare` is called for each class, as its first object is made. */
export function onFirstInstance(prepare: (type: object) => void): void {
    prepareClass = prepare;
    for (const type of classesWithInstances) prepare(type);
}

export class CCObject {
    static readonly Flags = CCObjectFlags;

    hideFlags = 0;
    [fate]: 'alive' | 'doomed' | 'destroyed' = 'alive';
    #name: string;

    constructor(name = '') {
        this.#name = name;
        if (classesWithInstances.has(new.target)) return;
        classesWithInstances.add(new.target);
        prepareClass(new.target);
    }

    get name(): string {
        return this.#name;
    }
    set name(value: string) {
        this.#name = value;
    }
    get isValid(): boolean {
        return this[fate] !== 'destroyed';
    }

    get _objFlags(): number {
        const ofFate = {
            alive: 0,
            doomed: CCObjectFlags.ToDestroy,
            destroyed: CCObjectFlags.Destroyed,
        };
        return this.hideFlags | ofFate[this[fate]];
    }
    set _objFlags(flags: number) {
        this.hideFlags = flags & ~(CCObjectFlags.ToDestroy | CCObjectFlags.Destroyed);
    }

    destroy(): boolean {
        if (this[fate] !== 'alive') return false;
        this[fate] = 'doomed';
        return true;
    }
}

/**
 * The engine blanks the fields of what it destroys, which is why a late timer finds `this.node`
 * null.
 */
export function blank(object: CCObject): void {
    object[fate] = 'destroyed';
    const keys = Object.keys(object);
    for (let at = 0; at < keys.length; at++) {
        const key = keys[at];
        const value = (object as unknown as Record<string, unknown>)[key];
        if (typeof value === 'string') Reflect.set(object, key, '');
        else if (typeof value === 'object' || typeof value === 'function')
            Reflect.set(object, key, null);
    }
}

export const isCCObject = (value: unknown): boolean => value instanceof CCObject;

export function isValid(value: unknown, strict = false): boolean {
    if (!(value instanceof CCObject)) return value !== null && value !== undefined;
    return strict ? value[fate] === 'alive' : value[fate] !== 'destroyed';
}
